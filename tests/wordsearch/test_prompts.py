"""Clues and scrambles each lead to one listed word."""

from dataclasses import replace

import pytest
from support import listed, pdf_texts

import gridproof
from gridproof import make_wordsearch
from gridproof._output.options import LookOptions
from gridproof._output.style import names as style_names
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


def test_a_scrambled_key_pairs_each_scramble_with_its_answer(tmp_path):
    puzzle = make_wordsearch(["otter", "heron", "water vole"], show="scrambled", seed=1)
    pairs = [f"{''.join(word.scramble)} = {word.text}" for word in puzzle.words]
    _, key = pdf_texts(puzzle.save(tmp_path / "a.pdf")[0])
    in_text = puzzle.text_page(puzzle.key(puzzle.look(LookOptions()))).listings[0]
    assert all(pair in key for pair in pairs)
    assert [label.strip() for label, _ in in_text.items] == pairs


@pytest.mark.parametrize("style", style_names())
def test_with_no_list_the_sheet_and_game_give_only_the_count(style):
    words = ["rabbit", "horse", "turtle"]
    puzzle = make_wordsearch(words, show="none", pictures=True, seed=1)
    assert all(word.picture for word in puzzle.words)
    look = puzzle.look(LookOptions.of({"style": style, "word_bank": True}))
    sheet, key = puzzle.sheet(look), puzzle.key(look)
    assert "Words to find: 3." in sheet.intro
    assert (sheet.listings, list(sheet.drawings)) == ([], [])
    assert sorted(text.lower() for _, text in key.listings[0].items) == sorted(words)
    game = puzzle.game(look).data
    assert "Words to find: 3." in game["intro"]
    assert not any({"prompt", "picture"} & word.keys() for word in game["words"])
    assert game["bank"] == []


def test_no_list_is_saved_and_rates_harder_than_clues(tmp_path):
    clues = {"otter": "It swims", "heron": "It wades"}
    unlisted, clued = (
        make_wordsearch(clues, show=show, size=15, seed=1) for show in ("none", "clues")
    )
    assert gridproof.load(unlisted.save(tmp_path / "a.json")[0]).show == "none"
    assert (unlisted.unique, unlisted.difficulty > clued.difficulty) == (False, True)


def test_bonus_words_need_a_list_to_be_left_off():
    with pytest.raises(gridproof.InputError, match="Put it with the other words"):
        make_wordsearch(["otter"], show="none", bonus=["heron"])
