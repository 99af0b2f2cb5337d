"""`keep`: a changed list in an old puzzle."""

import random

import pytest
from support import assert_key_is_right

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
