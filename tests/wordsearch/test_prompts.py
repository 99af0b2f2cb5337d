"""Clues and scrambles each lead to one listed word."""

from dataclasses import replace

import pytest
from support import listed

import gridproof
from gridproof import make_wordsearch
from gridproof._words.dictionary import english


def test_words_with_one_clue_are_told_apart_by_a_letter():
    puzzle = make_wordsearch(
        {"cat": "A pet", "cow": "a pet!", "otter": "A pet"}, show="clues", seed=1
    )
    assert [word.given for word in puzzle.words] == [(1,), (1,), ()]
    assert all(text in str(puzzle) for text in ("A pet (_ A _)", "a pet! (_ O _)", "A pet (5)"))
    bare = tuple(word._replace(given=()) for word in puzzle.words)
    assert gridproof.verify(replace(puzzle, words=bare)).verdict == "refuted"


@pytest.mark.parametrize("seed", range(5))
def test_anagrams_are_named_and_told_apart(seed):
    puzzle = make_wordsearch(["lemon", "melon", "pear"], show="scrambled", seed=seed)
    assert puzzle.notes == (
        '"lemon" and "melon" are anagrams, so the sheet gives a letter of each.',
    )
    assert ("(L _ _ _ _)" in str(puzzle).replace("\xa0", " "), puzzle.words[2].given) == (True, ())


def test_a_scramble_is_not_another_common_word_or_a_rude_one():
    for seed in range(40):
        puzzle = make_wordsearch(["flea", "post", "meat", "this"], show="scrambled", seed=seed)
        scrambles = {word.scramble for word in puzzle.words}
        assert scrambles.isdisjoint(english("common").words | {tuple("SHIT")})


def test_a_tight_search_reports_its_progress():
    done = []
    make_wordsearch(listed("months")[:6], tight=True, seed=1, progress=done.append)
    assert len(done) > 2
    assert done == sorted(done)
    assert 0.9 < done[-1] <= 1
