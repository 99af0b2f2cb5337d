"""Lists whose words could change places, or hardly cross."""

import json
import random
from dataclasses import replace
from itertools import product
from pathlib import Path

import naive
import pytest
from support import cells_of, listed

import gridproof
from gridproof import NoPuzzleError, make_crossword
from gridproof._base.geometry import Size
from gridproof._kinds.crossword.generator.exhaustive import OutOfStepsError, any_layout
from gridproof._output.options import SheetOptions

FIRST_WORDS = (
    "cat hat bat rat tap pot top sun bun bus fox box pig wig hen pen jug mud elk ivy".split()
)
SIGHT_WORDS = "park said thin little was they hen pig".split()


def solved(puzzle, clued):
    return naive.solutions(puzzle.page(SheetOptions(), False), naive.answers_in(clued))


@pytest.mark.parametrize("clue", [None, "A pet"])
def test_two_words_that_look_alike_cannot_change_places(clue):
    clued = {"tomato": "A red fruit", "cat": clue, "rat": clue}
    puzzles = [make_crossword(clued, seed=seed, effort=0.1) for seed in range(8)]
    assert all(solved(puzzle, clued) == [puzzle.cells] for puzzle in puzzles)
    helped = next(puzzle for puzzle in puzzles if puzzle.given)
    assert any("a letter is given" in note for note in helped.notes)
    assert len(solved(replace(helped, given=()), clued)) == 2
    assert gridproof.verify(replace(helped, given=())).verdict == "refuted"


def test_a_naive_solver_finds_one_answer_whatever_clues_are_missing():
    rng = random.Random(1)
    for seed in range(25):
        clued = naive.vague_list(rng, listed("short-words"))
        puzzle = make_crossword(clued, seed=seed, effort=0.02, groups=True)
        assert solved(puzzle, clued) == [puzzle.cells]


def test_distinct_clues_need_no_letters():
    assert make_crossword({"tomato": "Red", "cat": "Purrs", "rat": "Squeaks"}, seed=1).given == ()


def test_a_clue_that_holds_its_answer_is_named():
    notes = make_crossword({"Hotel": "hotel", "Strand": "beach"}, seed=1).notes
    assert ["Hotel" in note for note in notes] == [True]


@pytest.mark.parametrize("seed", range(10))
def test_pick_draws_words_that_join(seed):
    puzzle = make_crossword(FIRST_WORDS, pick=6, seed=seed, effort=0.05)
    assert (len(puzzle.words), puzzle.groups) == (6, 1)


def test_pick_finds_the_few_words_that_join_in_a_long_list():
    strangers = [chr(0x4E00 + 2 * i) + chr(0x4E01 + 2 * i) for i in range(800)]
    puzzle = make_crossword([*strangers, *listed("months")], pick=8, seed=1, effort=0.05)
    assert {word.text for word in puzzle.words} <= set(listed("months"))


def test_a_list_that_cannot_join_is_called_impossible_and_offered_groups(cli):
    result = cli("crossword", "--words", ",".join(SIGHT_WORDS))
    assert (result.status, "Impossible" in result.err, "--groups" in result.err) == (3, True, True)
    assert "effort" not in result.err


@pytest.mark.parametrize(
    ("words", "groups"),
    [(SIGHT_WORDS, 2), (["사과", "과자", "나무", "학교", "교실"], 3), (["otter", "heron"], 1)],
)
def test_groups_keep_every_word_apart_on_one_sheet(words, groups, tmp_path):
    puzzle = make_crossword(words, groups=True, seed=1, effort=0.1)
    assert (sorted(w.text for w in puzzle.words), puzzle.groups) == (sorted(words), groups)
    assert max(puzzle.size) <= 2 * min(puzzle.size) + 1
    assert gridproof.load(*puzzle.save(tmp_path / "a.ipuz")).groups == groups
    assert (
        json.loads(Path(*puzzle.save(tmp_path / "a.json")).read_bytes()).get("groups", 1) == groups
    )


def test_groups_respect_the_largest_size():
    words = ["ab", "cd", "ef", "gh"]
    assert max(make_crossword(words, groups=True, size=5, seed=1).size) <= 5
    with pytest.raises(NoPuzzleError, match="4 groups of words did not fit within 3x3"):
        make_crossword([*words[:3], "ghi"], groups=True, size=3, seed=1)


def is_a_crossword(words, places):
    cells = {}
    for word, run in zip(words, places, strict=True):
        if any(
            cells.setdefault(at, letter) != letter for at, letter in zip(run, word, strict=True)
        ):
            return False
    runs = [run for step in ((0, 1), (1, 0)) for run in naive._runs(cells, step)]
    joined = set(places[0])
    for run in places * len(places):
        joined |= set(run) if joined & set(run) else set()
    return sorted(runs) == sorted(places) and joined == set(cells)


def test_the_exhaustive_search_agrees_with_trying_every_place():
    rng, outcomes, box = random.Random(1), [], Size(3, 3)
    for _ in range(60):
        lengths = [rng.choice([2, 3, 3]) for _ in range(rng.randint(2, 4))]
        words = [tuple(rng.choices(range(3), k=length)) for length in lengths]
        runs = [
            [cells_of(at, way, n) for at in product(range(3), repeat=2) for way in "ES"]
            for n in lengths
        ]
        inside = [[run for run in each if max(run[-1]) < 3] for each in runs]
        exists = any(is_a_crossword(words, list(places)) for places in product(*inside))
        found = any_layout(words, box, [rng.randrange(len(words))], 10**6)
        assert bool(found) == exists, words
        if found:
            places = [
                cells_of(spot[:2], "ES"[spot.axis], len(words[w])) for w, spot in found.items()
            ]
            assert is_a_crossword(words, places)
        outcomes.append(exists)
    assert 10 < sum(outcomes) < 50


def test_a_search_that_runs_out_of_steps_does_not_say_impossible():
    with pytest.raises(OutOfStepsError):
        any_layout([(0, 1), (1, 2), (2, 3)], Size(9, 9), [0], steps=1)
