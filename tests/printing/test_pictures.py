"""Pictures: finding them, naming them in a list, keeping them, and showing them."""

import json
from io import BytesIO
from pathlib import Path

import docx
import pytest
from PIL import Image
from support import pdf_pages, pdf_texts

import gridproof
from gridproof import InputError, make_crossword, make_wordsearch
from gridproof._maker.service import answer
from gridproof._output.options import SheetOptions
from gridproof._words import pictures, themes, wording


def pictures_of(puzzle):
    return {word.text: word.picture for word in puzzle.words}


def red_pixels(page):
    image = page.render(scale=1).to_pil().convert("RGB")
    return dict(map(reversed, image.getcolors(10**6))).get((255, 0, 0), 0)


@pytest.mark.parametrize(
    ("text", "language", "picture"),
    [
        ("Cat", "en", "🐈"),
        ("apple", "en", "🍎"),
        ("polar bear", "en", "🐻‍❄"),
        ("el gato", "es", "🐈"),
        ("l'arbre", "fr", "🌳"),
        ("die Katze", "de", "🐈"),
        ("ねこ", "ja", "🐈"),
        ("貓", "zh-TW", "🐈"),
        ("pet", "en", None),
        ("cancer", "en", None),
        ("chat", "en", None),
        ("cat", "eo", None),
    ],
)
def test_a_drawing_is_found_by_its_name_alone(text, language, picture):
    assert pictures.find(text, language) == picture


def test_every_language_with_wording_has_names_and_each_name_has_a_drawing():
    for language in wording.available():
        found = set(pictures._names(language).values())
        assert (len(found) > 1000, all(map(pictures.emoji_in, found))) == (True, True), language
    for name in themes.names():
        assert all(map(pictures.emoji_in, themes.theme(name).pictures.values())), name


def test_words_with_no_picture_are_named_and_none_is_found_unasked():
    puzzle = make_wordsearch(["cat", "justice"], pictures=True, seed=1)
    assert pictures_of(puzzle) == {"cat": "🐈", "justice": None}
    assert 'No picture for "justice"' in puzzle.notes[0]
    assert puzzle.id == make_wordsearch(["cat", "justice"], seed=1).id
    assert pictures_of(make_wordsearch(["cat"], seed=1)) == {"cat": None}


def test_a_theme_has_pictures_for_its_own_meanings():
    assert pictures_of(make_wordsearch(theme="computers", pictures=True))["mouse"] == "🖱"
    assert not any(pictures_of(make_wordsearch(theme="colors", pictures=True)).values())


def test_a_child_who_cannot_read_can_do_the_crossword():
    puzzle = make_crossword(theme="farm", pictures=True, pick=8, effort=0.05, seed=1)
    across, down = puzzle.page(SheetOptions(), key=False).listings
    assert (puzzle.fill_in, all([*across.pictures, *down.pictures])) == (False, True)
    assert not any(c.isalpha() for _, text in across.items + down.items for c in text)


@pytest.mark.parametrize(
    ("theme", "word", "keeps_clue"),
    [
        ("jungle", "anaconda", True),
        ("clothes", "cap", True),
        ("fairy-tales", "frog", True),
        ("geography", "globe", True),
        ("jungle", "tiger", False),
    ],
)
def test_a_themes_picture_stands_alone_only_for_its_own_name_with_no_rival(theme, word, keeps_clue):
    puzzle = make_wordsearch(theme=theme, pictures=True, show="clues", seed=1)
    (found,) = (each for each in puzzle.words if each.text == word)
    assert (bool(found.picture), bool(found.clue)) == (True, keeps_clue)


def test_every_rival_name_belongs_to_a_drawing():
    assert all(pictures.emoji_in(emoji) == emoji for emoji, _ in pictures._entries("rivals", "en"))


@pytest.mark.parametrize(("other", "letters"), [("bat", ["C"]), ("pig", [])])
def test_a_letter_tells_cap_from_hat_unless_a_crossing_does(other, letters):
    puzzle = make_crossword(["cap", other], pictures=True, seed=1)
    figure = puzzle.page(SheetOptions(), key=False).figure
    assert [letter for letter, _ in figure.glyphs.values()] == letters


def test_a_search_tells_cap_from_hat_too():
    puzzle = make_wordsearch(["cap", "zebra"], pictures=True, show="clues", seed=1)
    (clues,) = puzzle.page(SheetOptions(), key=False).listings
    assert [text for _, text in clues.items] == ["(C\xa0_\xa0_)", "(5)"]


@pytest.mark.parametrize(
    ("make", "options", "drawn"),
    [
        (make_wordsearch, {}, {"🐈", "🐕"}),
        (make_wordsearch, {"bonus": "horse"}, {"🐈", "🐕"}),
        (make_wordsearch, {"show": "scrambled"}, set()),
        (make_wordsearch, {"show": "clues"}, set()),
        (make_crossword, {}, set()),
    ],
)
def test_a_sheet_is_decorated_only_with_words_that_it_prints(make, options, drawn):
    puzzle = make({"cat": "Purrs", "dog": "Barks", "taco dough": "Rolled"}, seed=1, **options)
    assert set(puzzle.page(SheetOptions(style="playful"), key=False).drawings) == drawn


def test_a_puz_file_has_a_themes_clues_for_its_pictures(cli):
    made = cli("crossword", "--theme", "farm", "--pictures", "--pick", "6", "-o", "a.puz")
    assert made.status == 0
    clues = {text.upper(): clue for text, clue in themes.theme("farm").words}
    assert all(word.clue == clues[word.text] for word in gridproof.load("a.puz").words)


def test_a_puz_file_refuses_a_lone_picture_and_promises_nothing(cli):
    made = cli("crossword", "--words", "cat,ant", "--pictures", "-o", "a.puz")
    assert (made.status != 0, Path("a.puz").exists()) == (True, False)
    assert 'picture for "cat"' in made.err
    assert "stands in" not in made.err


def test_two_words_with_one_picture_are_told_apart():
    words = [("tomato", "Red", None), ("cat", None, "🐈"), ("rat", None, "🐈")]
    document = make_crossword(words, seed=1).to_dict()
    assert document.pop("given")
    assert "rival-answer" in [fault.code for fault in gridproof.verify(document).faults]


@pytest.mark.parametrize(
    "text",
    [
        "cat 🐈\ndog 🐕\nhen 🐔",
        "🐈 cat\n🐕 dog\n🐔 hen",
        "cat: 🐈\ndog: 🐕\nhen: 🐔",
        "cat,🐈\ndog,🐕\nhen,🐔",
        "Word,Picture\ncat,🐈\ndog,🐕\nhen,🐔",
        "Emoji\tWord\tClue\n🐈\tcat\tPurrs\n🐕\tdog\tBarks\n🐔\then\tClucks",
        "word,clue,picture\ncat,Purrs,🐈\ndog,Barks,🐕\nhen,Clucks,🐔",
        "cat 🐈: Purrs\ndog 🐕: Barks\nhen 🐔: Clucks",
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_list_names_emoji(text, name, tmp_path):
    (tmp_path / name).write_text(text, "utf-8")
    puzzle = make_wordsearch(tmp_path / name, seed=1)
    assert pictures_of(puzzle) == {"cat": "🐈", "dog": "🐕", "hen": "🐔"}
    assert ("Purrs" in text) == (puzzle.words[0].clue == "Purrs")


@pytest.mark.parametrize(
    "text", ["word,picture\ncat,art/c.png\ntap,", "cat: art/c.png\ntap: Drips"]
)
def test_an_image_is_kept_in_the_document(text, cli):
    Path("lists/art").mkdir(parents=True)
    Image.new("RGB", (900, 600), "red").save("lists/art/c.png")
    Path("lists/a.csv").write_text(text)
    assert cli("crossword", "lists/a.csv", "-o", "a.json").status == 0
    Path("lists/art/c.png").unlink()
    assert cli("render", "a.json", "-o", "a.pdf", "-o", "a.html", "-o", "a.docx").status == 0
    assert red_pixels(pdf_pages("a.pdf")[0]) > 500
    assert pictures_of(gridproof.load("a.json"))["cat"] in Path("a.html").read_text("utf-8")
    assert 'picture for "cat"' in cli("render", "a.json", "-o", "a.ipuz").err


def test_a_bad_picture_is_named(cli):
    Path("text.png").write_text("Not a picture")
    Image.new("1", (8000, 8000)).save("huge.png")
    for name, cause in [
        ("gone.png", "Cannot read the picture"),
        ("text.png", "damaged"),
        ("huge.png", "limit"),
    ]:
        with pytest.raises(InputError, match=cause):
            make_wordsearch([("cat", None, name)])
    with pytest.raises(InputError, match='"kitty", which cannot be drawn'):
        make_wordsearch([("cat", None, "kitty")])


def test_a_request_to_the_maker_opens_no_file(cli):
    Image.new("RGB", (9, 9)).save("own.png")
    for words in ([["cat", None, "own.png"]], "word\tpicture\ncat\town.png", "cat: own.png"):
        _, reply = answer("make", json.dumps({"kind": "wordsearch", "words": words}))
        assert "base64" not in reply


def test_an_older_documents_own_picture_field_is_passed_over(tmp_path):
    document = make_wordsearch(["cat"], seed=1).to_dict()
    document["words"][0]["picture"] = '"><script>'
    puzzle = gridproof.load(document)
    assert (puzzle.words[0].picture, puzzle.to_dict()) == (None, document)
    assert "passed over" in puzzle.notes[0]


def test_emoji_print_in_titles_and_clues_and_a_logo_at_the_foot(tmp_path):
    Image.new("RGB", (60, 30), "red").save(tmp_path / "logo.png")
    puzzle = make_crossword({"cat": "Purrs 😺", "tap": "👩🏽‍🚒 uses one"}, title="Pets ❤️🐾", seed=1)
    (file,) = puzzle.save(tmp_path / "a.pdf", logo=tmp_path / "logo.png")
    assert {"🐾", "😺"} <= set(pdf_texts(file)[0])
    assert all(red_pixels(page) > 500 for page in pdf_pages(file))


def test_a_sheet_never_shows_the_picture_of_the_one_before(tmp_path):
    """The typesetter remembers its work, and both pictures reach it under one name."""
    reds = []
    for colour in ("red", "blue", "red"):
        Image.new("RGB", (40, 40), colour).save(tmp_path / "cat.png")
        puzzle = make_wordsearch([("cat", None, tmp_path / "cat.png"), ("dog", None, None)], seed=1)
        reds.append(red_pixels(pdf_pages(puzzle.save(tmp_path / "a.pdf")[0])[0]))
    assert reds[0] == reds[2] > reds[1] == 0


def test_a_word_file_holds_a_picture_once_and_each_page_has_its_own_code(cli):
    for name, colour in {"cat.png": "red", "logo.png": "blue"}.items():
        Image.new("RGB", (40, 20), colour).save(name)
    Path("list.txt").write_text("cat: cat.png\ndog\nowl")
    flags = "--copies", 3, "--seed", 1, "--logo", "logo.png", "-o", "a.docx", "-o", "a.jsonl"
    assert cli("wordsearch", "list.txt", *flags).status == 0
    file, lines = docx.Document("a.docx"), Path("a.jsonl").read_text("utf-8").splitlines()
    assert len(file.part.package.image_parts) == 2
    numbers = file.element.xpath("//wp:docPr/@id")
    assert len(set(numbers)) == len(numbers) >= 3
    footers = [each.footer for each in file.sections if not each.footer.is_linked_to_previous]
    codes = [footer.paragraphs[0].text.split()[-1].replace("-", "") for footer in footers]
    assert codes == [json.loads(line)["id"][:8].upper() for line in lines] * 2
    for footer in footers:
        (name,) = footer.part.element.xpath("//a:blip/@r:embed")
        assert Image.open(BytesIO(footer.part.related_parts[name].blob)).getcolors()[0][1][2] == 255
