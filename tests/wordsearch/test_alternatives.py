"""Asking for the most crossings, and for several layouts to choose from."""

import json
from dataclasses import replace
from itertools import combinations

import pytest
from support import assert_key_is_right, cells_of

from gridproof import make_wordsearch
from gridproof._kinds.wordsearch.alternatives import best_and_different

WORDS = ["otter", "heron", "trout", "reed", "stream", "newt"]


def shared(document):
    words = document["words"]
    places = [set(cells_of(w["at"], w["direction"], len(w["letters"]))) for w in words]
    return len({cell for one, other in combinations(places, 2) for cell in one & other})


@pytest.mark.parametrize("options", [{}, {"size": 9}, {"level": 1}, {"level": 5}], ids=str)
def test_the_most_crossings_beat_the_usual_in_a_grid_of_the_same_size(options):
    done = []
    usual = make_wordsearch(WORDS, crossings="prefer", seed=1, **options)
    most = make_wordsearch(WORDS, crossings="most", seed=1, progress=done.append, **options)
    assert_key_is_right(most.document())
    assert most.size == usual.size
    assert most.shared_cells == shared(most.document()) > shared(usual.document())
    assert done == sorted(done)


def test_the_most_crossings_leave_just_the_message():
    usual, most = (
        make_wordsearch(WORDS, crossings=crossings, message="Rivers run home", seed=1)
        for crossings in ("prefer", "most")
    )
    assert most.message.exact
    assert most.shared_cells > usual.shared_cells


def test_alternatives_have_the_same_words_in_other_places_and_come_best_first(cli, tmp_path):
    path = tmp_path / "choices.jsonl"
    options = "--theme", "pets", "--pick", 8, "--size", 12, "--seed", 1
    result = cli("wordsearch", *options, "--alternatives", 4, "-o", path)
    documents = list(map(json.loads, path.read_text("utf-8").splitlines()))
    counts = list(map(shared, documents))
    assert (len(counts), counts) == (4, sorted(counts, reverse=True))
    for number, count in enumerate(counts, 1):
        assert f"{number}. 12x12, {count} shared cell" in result.out
    for one, other in combinations(documents, 2):
        pairs = list(zip(one["words"], other["words"], strict=True))
        assert all(a["text"] == b["text"] for a, b in pairs)
        assert sum((a["at"], a["direction"]) == (b["at"], b["direction"]) for a, b in pairs) <= 4


def test_a_layout_that_has_only_moved_is_no_alternative():
    puzzle = make_wordsearch(WORDS, seed=1)
    lower = tuple(word._replace(at=(word.at[0] + 1, word.at[1])) for word in puzzle.words)
    assert len(best_and_different([puzzle, replace(puzzle, words=lower)], 2)) == 1


def test_a_note_says_when_there_are_too_few_layouts(cli):
    result = cli("wordsearch", "--words", "cat", "--directions", "E", "--alternatives", 3)
    assert "only 1 of 3 different layouts" in result.err
