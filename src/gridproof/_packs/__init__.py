"""Level packs: proven puzzles of one kind, rated and in order, in a folder that a game ships."""
