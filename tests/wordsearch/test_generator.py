from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import STEPS, assert_key_is_right, listed, place_of, process, readings, spelled

import gridproof
from gridproof import InputError, NoPuzzleError, make_wordsearch
from gridproof._kinds.wordsearch import recipe

EARLY = (
    "a I am an and at as be by do go he if in is it me my no of on or so to up us we the".split()
)


def letters_of(document):
    return Counter(letter for row in document["grid"] for letter in row)


def shared(document):
    counts = Counter(cell for word in document["words"] for cell in place_of(word))
    return sum(count > 1 for count in counts.values())


@given(
    st.lists(st.text("abcd", min_size=1, max_size=5), min_size=1, max_size=7, unique=True),
    st.sets(st.sampled_from(sorted(STEPS)), min_size=1),
    st.sampled_from(["prefer", "forbid"]),
    st.sampled_from(["blend", "uniform"]),
    st.integers(0, 10**6),
)
def test_a_naive_reader_agrees_with_every_key(words, directions, crossings, fill, seed):
    puzzle = make_wordsearch(
        words, directions=directions, crossings=crossings, fill=fill, seed=seed
    )
    document = puzzle.to_dict()
    assert [word["text"] for word in document["words"]] == words
    assert {word["direction"] for word in document["words"]} <= directions
    assert crossings == "prefer" or not shared(document)
    assert_key_is_right(document)


@pytest.mark.parametrize(
    "words",
    [
        ["rain", "rainbow", "bow", "dog", "god", "kayak", "level", "ox"],
        "cat bat hat mat rat sat pat fat vat at that chat".split(),
        EARLY,
        ["a"],
        ["aa", "aaa", "aaaa"],
        ["on", "no"],
        list("abcdefghijklmnopqrstuvwxyz"),
        ["New York", "T-rex", "1984"],
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_real_lists(words, seed):
    document = make_wordsearch(words, seed=seed).to_dict()
    assert [word["text"] for word in document["words"]] == words
    assert_key_is_right(document)


@pytest.mark.parametrize("size", [(1, 9), (9, 1), (3, 12), (12, 2)])
def test_rectangles(size):
    grid = make_wordsearch(["cat", "dog"], size=size, seed=1).to_dict()["grid"]
    assert (len(grid), len(grid[0])) == size


def test_directions_get_fair_shares():
    puzzles = [make_wordsearch(listed("animals"), size=13, seed=seed) for seed in range(60)]
    counts = Counter(word["direction"] for p in puzzles for word in p.to_dict()["words"])
    assert len(counts) == 8
    assert max(counts.values()) < 1.25 * min(counts.values())


def test_crossings_are_preferred():
    puzzles = [make_wordsearch(listed("animals"), size=30, seed=seed) for seed in range(5)]
    assert all(shared(puzzle.to_dict()) >= 6 for puzzle in puzzles)


def test_filler_follows_the_lists_own_letters():
    counts = letters_of(make_wordsearch(["banana", "bandana"], size=60, seed=1).to_dict())
    assert set(counts) == set("BAND")
    assert counts["A"] / counts.total() == pytest.approx(6 / 13, abs=0.04)
    assert (
        len(letters_of(make_wordsearch(["banana"], size=30, fill="uniform", seed=1).to_dict()))
        == 26
    )


def test_the_alphabet_widens_only_when_it_must():
    assert len(letters_of(make_wordsearch(["ab"], size=10, seed=1).to_dict())) > 2
    assert set(letters_of(make_wordsearch(["cat", "dog"], size=10, seed=1).to_dict())) == set(
        "CATDOG"
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_full_grid_where_most_layouts_spell_a_word_twice(seed):
    puzzle = make_wordsearch(["cow", "ape", "tin", "cat"], size="4x3", directions="E", seed=seed)
    assert_key_is_right(puzzle.to_dict())


def test_rude_words_are_kept_out_unless_inside_a_listed_word():
    def count(**options):
        puzzle = make_wordsearch(["class", "salsa"], size=20, seed=1, **options)
        return len(readings(puzzle.to_dict()["grid"], "ASS"))

    assert count() == 1
    assert count(blocklist=False) > 1


def test_a_rude_word_that_starts_a_longer_one_is_mended_too():
    for seed in range(30):
        grid = make_wordsearch(["yes", "axes"], size=15, seed=seed).to_dict()["grid"]
        assert len(readings(grid, "SEX")) == 1


def test_bans_are_kept_and_checked_but_not_spelled_out():
    document = make_wordsearch(["cat", "dog"], size=15, ban=["cog", "to"], seed=1).to_dict()
    assert not readings(document["grid"], "COG") | readings(document["grid"], "TO")
    assert "cog" not in str(document).lower()
    free = make_wordsearch(["cat", "dog"], size=15, seed=1).to_dict() | {
        "banned": document["banned"]
    }
    assert {fault.code for fault in gridproof.verify(free).faults} == {"banned-word"}


def test_tight_goes_below_its_starting_size():
    square = ["cat", "ore", "wed", "cow", "are", "ted"]
    assert len(make_wordsearch(square, tight=True, seed=1).to_dict()["grid"]) == 3


@pytest.mark.parametrize(("name", "side"), [("months", 9), ("animals", 10)])
def test_tight_reaches_the_best_peer(name, side):
    document = make_wordsearch(listed(name), tight=True, seed=1).to_dict()
    assert len(document["grid"]) == side
    assert shared(document) >= shared(make_wordsearch(listed(name), size=side, seed=1).to_dict())
    assert_key_is_right(document)


def test_a_word_that_is_too_long_is_named_with_a_size_that_works():
    with pytest.raises(NoPuzzleError, match=r'Impossible: "elephant".*`size=8`') as caught:
        make_wordsearch(["cat", "elephant"], size=5, seed=1)
    assert (caught.value.impossible, caught.value.words) == (True, ("elephant",))
    with pytest.raises(NoPuzzleError, match="longest allowed line has 3"):
        make_wordsearch(["horse"], size="3x10", directions="S")


def test_not_found_is_not_called_impossible():
    words = ["abab", "baab", "aabb", "aaab", "abbb", "aaaa", "bbbb", "abba"]
    with pytest.raises(NoPuzzleError, match=r"Not found.*`size=\d+`") as caught:
        make_wordsearch(words, size=4, directions="E", seed=1)
    assert not caught.value.impossible
    size = str(caught.value).split("`size=")[1].split("`")[0]
    assert len(spelled(make_wordsearch(words, size=size, directions="E", seed=1))) == len(words)


def test_a_generator_fault_never_reaches_the_user(monkeypatch):
    real = recipe.generate

    def careless(*arguments):
        puzzle = real(*arguments)
        return replace(puzzle, grid=(*puzzle.grid, tuple("CATCATCA")))

    monkeypatch.setattr(recipe, "generate", careless)
    with pytest.raises(gridproof.NotProvenError, match="can also be read"):
        make_wordsearch(["cat"], seed=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 201}, "from 1 to 200"),
        ({"size": "3x"}, "ROWSxCOLUMNS"),
        ({"size": True}, "`size`"),
        ({"directions": "up"}, "easy, medium, hard"),
        ({"directions": []}, "easy, medium, hard"),
        ({"sise": 5}, 'Did you mean "size"'),
        ({"seed": 10**5000}, "`seed`"),
        ({"size": 9, "tight": True}, "not both"),
        ({"pick": 2}, "only 1"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        make_wordsearch(["cat"], **options)


def test_the_same_seed_under_different_hash_seeds():
    words = ",".join([*EARLY, "καλό"])
    arguments = ["wordsearch", "--words", words, "--ban", "tap", "--seed", 5, "--key"]
    outputs = {process(*arguments, env={"PYTHONHASHSEED": s}, check=True).stdout for s in "12"}
    assert len(outputs) == 1
