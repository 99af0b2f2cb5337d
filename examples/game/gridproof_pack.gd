# Loads a pack of any kind from the file that `gridproof render PACK -o pack.json` writes.
# It uses only what Godot 3 and Godot 4 share, so your own code parses the file:
#     var pack = preload("res://gridproof_pack.gd").new()
#     pack.read(JSON.parse_string(FileAccess.get_file_as_string("res://pack.json")))  # Godot 4
#     pack.read(parse_json(file.get_as_text()))  # Godot 3, with an open File

var title = ""
var notice = ""  # Show this in the game's credits.
# Each stage has an id, a rating, a tier, a tone and a puzzle. Save progress under its id.
# Godot reads every JSON number as a float, so pass a row or a column through int().
var stages = []

var _words = {}
var _between_letters = ""


# Takes the parsed file, and returns whether it is a pack.
func read(pack):
	if typeof(pack) != TYPE_DICTIONARY or pack.get("kind") != "pack" or pack.get("format") != 1:
		push_error("This is not a Gridproof pack of format 1.")
		return false
	title = pack.get("title", "")
	notice = pack.get("notice", "")
	stages = pack["stages"]
	_words = {}
	for word in pack.get("dictionary", []):
		_words[word] = true
		_between_letters = " " if " " in word else ""
	return true


# Returns a stage's rows of letters, with null for an empty cell. A kind with no grid has no rows.
func grid(stage):
	return stage["puzzle"].get("grid", [])


# Returns whether the letters, each as a cell holds it, spell a word of the dictionary.
func is_word(letters):
	var word = ""
	for letter in letters:
		word += letter if word == "" else _between_letters + letter
	return _words.has(word)
