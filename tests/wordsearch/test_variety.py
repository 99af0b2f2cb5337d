import pytest
from PIL import Image, ImageDraw
from support import RIVER, assert_key_is_right, pdf_texts, place_of

from gridproof import InputError, NoPuzzleError, load, make_crossword, make_wordsearch
from gridproof._kinds.wordsearch.shapes import drawings
from gridproof._words import themes

PETS = ["cat", "dog", "rabbit", "mouse"]


def mask(puzzle):
    return ["".join("#" if cell else "." for cell in row) for row in puzzle.to_dict()["grid"]]


def leftovers(document, step=1):
    used = set().union(*map(place_of, document["words"]))
    rows = (
        [x for c, x in enumerate(row) if x and (r, c) not in used]
        for r, row in enumerate(document["grid"])
    )
    return "".join("".join(row[::step]) for row in rows)


def test_the_shapes_all_differ_and_each_grows_until_the_words_fit():
    masks = set()
    for name in drawings():
        puzzle = make_wordsearch(RIVER, shape=name, seed=1)
        assert_key_is_right(puzzle.to_dict())
        masks.add(tuple(mask(puzzle)))
    assert len(masks) == len(drawings())


@pytest.mark.parametrize(
    "text", ["..##..\n######\n######\n..##..\n", "\n    X X\nX X X X X X\nX X X X X X\n    X X\n"]
)
def test_a_mask_drawn_as_text(tmp_path, text):
    (tmp_path / "plus.txt").write_text(text)
    puzzle = make_wordsearch(["cat", "dog"], shape=tmp_path / "plus.txt", seed=1)
    assert mask(puzzle) == ["..##..", "######", "######", "..##.."]
    assert load(*puzzle.save(tmp_path / "a.ipuz")).id == puzzle.id
    assert len(mask(make_wordsearch(RIVER, shape=tmp_path / "plus.txt", seed=1))) > 4


@pytest.mark.parametrize(
    ("mode", "paper", "ink"),
    [("L", 255, 0), ("L", 0, 255), ("RGB", "white", "gold"), ("RGBA", (0, 0, 0, 0), "white")],
)
def test_a_mask_from_a_png(tmp_path, mode, paper, ink):
    image = Image.new(mode, (300, 300), paper)
    ImageDraw.Draw(image).polygon([(50, 50), (250, 50), (50, 250)], ink)
    image.save(tmp_path / "corner.png")
    rows = mask(make_wordsearch(PETS, shape=tmp_path / "corner.png", seed=1))
    assert [row.count("#") for row in rows] == pytest.approx(range(len(rows), 0, -1), abs=1)


def test_bad_shapes(tmp_path):
    Image.new("L", (9, 9), 255).save(tmp_path / "blank.png")
    Image.new("1", (5000, 5000)).save(tmp_path / "huge.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "huge.png").read_bytes()[:20])
    for shape, message in [
        ("hart", 'Did you mean "heart"'),
        ("blank.png", "no shape in it"),
        ("huge.png", "20 MB"),
        ("cut.png", "damaged"),
    ]:
        with pytest.raises(InputError, match=message):
            make_wordsearch(PETS, shape=tmp_path / shape if "." in shape else shape)


@pytest.mark.parametrize("seed", range(4))
def test_with_no_size_the_leftover_cells_are_exactly_the_message(seed):
    document = make_wordsearch(RIVER, message="Rivers run to the sea!", seed=seed).to_dict()
    assert (leftovers(document), document["message"]["exact"]) == ("RIVERSRUNTOTHESEA", True)
    assert_key_is_right(document)


def test_with_a_size_the_sheet_says_how_many_to_read(tmp_path):
    puzzle = make_wordsearch(PETS, message="Well done", size=10, seed=1)
    assert leftovers(puzzle.to_dict()).startswith("WELLDONE")
    sheet, key = pdf_texts(*puzzle.save(tmp_path / "a.pdf"))
    assert (
        "first 8 letters" in sheet,
        sheet.count("___"),
        "Well done" in sheet,
        "Well done" in key,
    ) == (True, 8, False, True)


def test_a_right_to_left_message():
    document = make_wordsearch(["כלב", "חתול"], message="תודה רבה", size=6, seed=1).to_dict()
    assert leftovers(document, -1).startswith("תודהרבה")


@pytest.mark.parametrize(
    ("word", "message", "impossible"), [("a", "a treat", True), ("cat", "cat " * 12, False)]
)
def test_a_message_that_spells_a_listed_word_names_it(word, message, impossible):
    with pytest.raises(NoPuzzleError, match=f'message spells the listed word "{word}"') as caught:
        make_wordsearch([word, "dog"], message=message, size=10, seed=1)
    assert caught.value.impossible == impossible


def test_bonus_words_are_in_the_key_but_not_on_the_list(tmp_path):
    sheet, key = pdf_texts(*make_wordsearch(PETS, bonus="hamster", seed=1).save(tmp_path / "a.pdf"))
    assert ("hamster" in sheet, "hamster" in key) == (False, True)
    with pytest.raises(InputError, match="on the list"):
        make_wordsearch(PETS, bonus="Cat")


@pytest.mark.parametrize("show", ["clues", "scrambled"])
def test_the_list_can_hide_the_words(show):
    puzzle = make_wordsearch(RIVER, show=show, seed=1)
    words = puzzle.to_dict()["words"]
    assert "kingfisher" not in str(puzzle).lower()
    assert all(
        (word["clue"] if show == "clues" else "".join(word["scramble"])) in str(puzzle)
        for word in words
    )


def test_clues_are_needed_to_show_them():
    with pytest.raises(InputError, match='needs a clue for "cat"'):
        make_wordsearch(PETS, show="clues")


def test_there_are_fifty_themes(cli):
    assert len(cli("themes").out.splitlines()) == 50
    assert {name for name in themes.names() if len(themes.theme(name).words) < 25} == {
        "days",
        "months",
        "planets",
    }
    assert "such as ocean" in cli("wordsearch", "--theme", "oceans").err


@pytest.mark.parametrize("name", themes.names())
def test_each_theme_makes_both_puzzles(name):
    title, words, _ = themes.theme(name)
    assert all(clue and f" {word.lower()} " not in f" {clue.lower()} " for word, clue in words)
    for puzzle in (
        make_wordsearch(theme=name, seed=1),
        make_crossword(theme=name, effort=0.01, seed=1),
    ):
        assert (puzzle.to_dict()["title"], len(puzzle.to_dict()["words"]), puzzle.notes) == (
            title,
            len(words),
            (),
        )


def test_lower_case_keeps_the_spelling_of_the_list(tmp_path):
    def listed(words):
        puzzle = make_wordsearch(words, seed=1)
        (path,) = puzzle.save(tmp_path / "a.txt", lowercase=True)
        return path.read_text("utf-8").split("\n\n")[2].split()

    assert listed(["I", "TV", "Sam", "go"]) == ["I", "TV", "Sam", "go"]
    assert listed(["I", "GO"]) == ["I", "go"]
