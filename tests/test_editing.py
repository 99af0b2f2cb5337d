"""`keep`: a changed list in an old puzzle."""

import json
import random
from pathlib import Path

import pytest
from PIL import Image
from support import assert_key_is_right, pdf_texts

import gridproof
from gridproof import InputError, make_crossword, make_wordsearch

FARM = dict(gridproof.themes()["farm"])
TWENTY = dict(list(FARM.items())[:20])


def crossword(words=None, **options):
    return make_crossword(words, **{"effort": 0.05} | options)


both = pytest.mark.parametrize("make", [make_wordsearch, crossword])


def stayed(old, new):
    """How many words are where they were, once the whole grid is shifted to suit most of them."""
    before = {word.text: word for word in old.words}
    shifts = [
        (word.at[0] - was.at[0], word.at[1] - was.at[1])
        for word in new.words
        if (was := before.get(word.text)) and was.direction == word.direction
    ]
    return max(map(shifts.count, shifts))


@pytest.mark.parametrize(
    ("make", "options"),
    [
        (make_wordsearch, {}),
        (make_wordsearch, {"level": 1}),
        (make_wordsearch, {"level": 5, "size": 13}),
        (make_wordsearch, {"shape": "heart", "bonus": "plough", "directions": "easy"}),
        (make_wordsearch, {"message": "Up with the lark", "show": "scrambled"}),
        (crossword, {}),
        (crossword, {"level": 1, "solution": "cart"}),
        (crossword, {"size": 9, "partial": True}),
    ],
)
def test_a_new_clue_or_title_keeps_the_whole_puzzle(make, options):
    old = make(TWENTY, seed=1, title="Old", **options)
    new = make(TWENTY | {"cow": "Gives milk"}, keep=old, title="New")
    assert (new.id, new.title, new.level, new.rating) == (old.id, "New", old.level, old.rating)
    assert [word.scramble for word in new.words] == [word.scramble for word in old.words]
    assert {word.clue for word in new.words if word.text == "cow"} <= {"Gives milk"}


@both
@pytest.mark.parametrize("seed", range(6))
def test_a_word_is_added_and_the_rest_stay(make, seed):
    old = make(TWENTY, seed=seed)
    new = make(TWENTY | {"wheat": "Grain"}, keep=old.to_dict())
    # A compact crossword may have no free letter for it to cross.
    assert (len(new.words), stayed(old, new) >= 20 - (make is crossword)) == (21, True)
    assert 'added "wheat"' in new.notes[0]


def test_a_mended_typo_takes_the_old_place_and_the_filler_stays():
    old = make_wordsearch(["otter", "heron", "stoet"], size=9, seed=1)
    new = make_wordsearch(["otter", "heron", "stoat"], keep=old)
    assert [at for at, letter in old.cells.items() if new.cells[at] != letter] == [
        old.words[2].cells[3]
    ]


@both
@pytest.mark.parametrize("seed", range(12))
def test_any_edit_is_proven_and_the_note_is_true(make, seed):
    rng = random.Random(seed)
    before = rng.sample(sorted(FARM), 14)
    after = rng.sample(before, 11) + rng.sample(sorted(set(FARM) - set(before)), 3)
    old = make(before, seed=seed, **({"size": 9} if make is make_wordsearch else {}))
    new = make(after, keep=old)
    assert [word.text for word in new.words] == after
    assert f"Kept {stayed(old, new)} word" in new.notes[0]
    assert ("; moved" in new.notes[0]) == (stayed(old, new) < 11)
    if make is make_wordsearch:
        assert_key_is_right(new.to_dict())


def test_a_right_to_left_crossword_keeps_its_id():
    words = ["שלום", "מלון", "לחם", "חלון"]
    old = crossword(words, seed=1)
    assert crossword(words, keep=old).id == old.id


def test_a_new_level_moves_only_the_words_that_it_forbids():
    old = make_wordsearch(TWENTY, level=4, seed=1)
    new = make_wordsearch(keep=old, level=2)
    assert {word.direction for word in new.words} <= {"E", "S", "SE"}
    assert stayed(old, new) == sum(word.direction in ("E", "S", "SE") for word in old.words)


@both
def test_a_pick_draws_the_old_words_again(make):
    old = make(theme="farm", pick=8, seed=1)
    assert make(theme="farm", pick=8, keep=old, seed=2).id == old.id


def test_the_command_saves_over_the_old_file_and_a_book_takes_it(cli):
    cli("wordsearch", "--words", "otter,heron", "--title", "River", "-o", "a.json")
    result = cli("wordsearch", "--words", "otter,heron,newt", "--keep", "a.json", "-o", "a.json")
    assert (result.status, 'added "newt"' in result.err) == (0, True)
    puzzle = gridproof.load("a.json")
    assert (puzzle.title, len(puzzle.words)) == ("River", 3)
    book = gridproof.make_book({"puzzles": [{"keep": "a.json", "words": "otter,heron,newt"}]})
    assert book.puzzles[0].id == puzzle.id


def test_what_cannot_be_kept_is_named():
    old = make_wordsearch(["otter", "heron"], seed=1)
    with pytest.raises(InputError, match="is a word search, which cannot be edited as a crossword"):
        crossword(["otter", "heron"], keep=old)
    with pytest.raises(InputError, match="edits one puzzle"):
        gridproof.make_puzzles("wordsearch", keep=old, copies=2)


def test_a_kept_word_keeps_what_the_new_list_does_not_replace(cli):
    Image.new("RGB", (8, 8), "red").save("otter.png")
    words = [("otter", "Swims", "otter.png"), ("heron", "Wades", None), ("stoat", "Hunts", None)]
    old = crossword(words, seed=1)
    old.save("c.json")
    Path("new.txt").write_text("Otter\nHeron: Fishes\nStoat\nNewt: Crawls\n")
    assert cli("crossword", "new.txt", "--keep", "c.json", "-o", "c.json").status == 0
    new = {word.text: (word.clue, word.picture) for word in gridproof.load("c.json").words}
    assert new == {
        "Otter": ("Swims", old.words[0].picture),
        "Heron": ("Fishes", None),
        "Stoat": ("Hunts", None),
        "Newt": ("Crawls", None),
    }


@pytest.mark.parametrize(
    "command",
    [
        "wordsearch --theme computers --pictures --pick 12 --ban zzz --style playful --paper a4",
        "wordsearch --words cat,dog,owl --tight --lowercase --wording name=Pupil",
        "crossword --words cat,tea,ox --partial --effort 0.05 --paper 6x9",
    ],
)
def test_a_new_title_changes_only_the_title(cli, command):
    kind, *flags = command.split()
    cli(kind, *flags, "-o", "a.json")
    assert cli(kind, "--keep", "a.json", "--title", "New", "-o", "b.json").status == 0
    old, new = (json.loads(Path(name).read_text("utf-8")) for name in ("a.json", "b.json"))
    assert new == old | {"title": "New"}


def test_an_edit_finds_pictures_only_for_new_words():
    old = make_wordsearch(theme="computers", pictures=True, pick=4, seed=1)
    old = make_wordsearch([*(word.text for word in old.words), "bug"], keep=old, pictures=False)
    old = make_wordsearch(keep=old.to_dict() | {"options": {"pictures": True}}, title="Bugs")
    new = make_wordsearch([*(word.text for word in old.words), "cat"], keep=old)
    assert [word.picture for word in new.words[-2:]] == [None, "🐈"]


def test_an_edit_and_a_reprint_keep_the_look(cli):
    Path("work").mkdir()
    Image.new("RGB", (8, 8), "red").save("work/logo.png")
    look = ["--style", "playful", "--paper", "a4", "--large-print", "--logo", "work/logo.png"]
    made = cli("wordsearch", "--words", "otter,heron", *look, "-o", "work/a.json")
    assert "no effect" not in made.err
    edit = ["wordsearch", "--words", "otter,heron,newt", "--keep", "work/a.json"]
    cli(*edit, "-o", "work/b.json", "-o", "kept.pdf")
    cli(*edit, *look, "-o", "given.pdf")
    cli("render", "work/b.json", "-o", "again.pdf")
    assert len({Path(f"{name}.pdf").read_bytes() for name in ("kept", "given", "again")}) == 1

    cli("render", "work/b.json", "--no-large-print", "--paper", "letter", "-o", "work/c.json")
    assert gridproof.load("work/c.json").to_dict()["look"] == {
        "style": "playful",
        "logo": "logo.png",
    }


def test_each_saved_puzzle_keeps_its_own_note(cli):
    Path("set").mkdir()
    for name, note in (("a", "Owls hoot."), ("b", ""), ("c", "Cats purr.")):
        make_wordsearch(["cat", "owl"]).save(f"set/{name}.json", note=note)
    out = cli("render", "set").out
    assert (out.count("Owls hoot."), out.count("Cats purr.")) == (1, 1)


def test_a_document_cannot_name_a_file_outside_its_folder(cli):
    Image.new("RGB", (8, 8), "red").save("private.png")
    Path("sent").mkdir()
    document = make_wordsearch(["cat"]).to_dict() | {"look": {"logo": "../private.png", "paper": 7}}
    Path("sent/a.json").write_text(json.dumps(document))
    result = cli("render", "sent/a.json", "-o", "a.svg")
    assert "Give --logo again" in result.err
    assert "<image" not in Path("a.svg").read_text("utf-8")


def test_the_sheets_language_adds_its_rude_words(cli):
    cli("wordsearch", "--words", "cat,dog", "--sheet-language", "de", "-o", "a.json")
    book = gridproof.make_book({"sheet_language": "de", "puzzles": [{"words": "cat,dog"}]})
    for puzzle in (gridproof.load("a.json"), *book.puzzles):
        assert "de" in [each["name"] for each in puzzle.to_dict()["avoids"]]


def test_a_reprint_keeps_the_key_off_the_pupils_file(cli):
    cli("wordsearch", "--theme", "days", "--keys", "separate", "-o", "a.json")
    cli("wordsearch", "--keep", "a.json", "--title", "Days", "-o", "a.json", "-o", "a.pdf")
    assert (len(pdf_texts("a.pdf")), len(pdf_texts("a-key.pdf"))) == (1, 1)
    assert "Answers" not in cli("render", "a.json").out


def test_a_list_of_only_new_words_does_not_wipe_a_saved_puzzle(cli):
    cli("wordsearch", "--words", "otter,heron", "-o", "a.json")
    result = cli("wordsearch", "--words", "newt", "--keep", "a.json", "-o", "a.json")
    assert (result.status, len(gridproof.load("a.json").words)) == (2, 2)
