"""Suggested clues, and the whole bank's soundness."""

import json
import runpy
from pathlib import Path

import pytest
from support import ROOT

import gridproof
from gridproof._words.clue_bank import Sense, senses_in, senses_of

CHECKS = runpy.run_path(str(ROOT / "scripts/check_clues.py"))


def suggested(cli, words):
    result = cli("words", "--words", words, "--suggest-clues", "--json")
    return {entry["text"]: entry for entry in json.loads(result.out)}, result.err


def test_the_bank_is_large_and_has_no_giveaway_repeat_or_rude_word():
    words = {s.spellings for letter in "abcdefghijklmnopqrstuvwxyz" for s in senses_in(letter)}
    assert len(words) >= 6_000
    assert list(CHECKS["faults"]()) == []


@pytest.mark.parametrize(
    ("word", "clue"),
    [("hopped", "Did a hop"), ("teacher", "One who teaches"), ("rainbow", "Seen after rain")],
)
def test_the_script_finds_a_giveaway(word, clue):
    sense = Sense((word,), "school", clue, "This is the gap, ____, in a sentence.")
    assert "gives it away" in next(CHECKS["faults_of"](sense, word[0]))


def test_the_rest_of_the_list_picks_the_sense(cli):
    pets, note = suggested(cli, "mouse,hamster,rabbit,kitten")
    computers, _ = suggested(cli, "mouse,keyboard,screen,laptop")
    by_topic = {sense.topic: sense.clue for sense in senses_of("mouse")}
    assert pets["mouse"]["clue"] == by_topic["animals"]
    assert computers["mouse"]["clue"] == by_topic["computers"]
    assert '"mouse" (animals)' in note


def test_only_missing_clues_are_filled_and_nothing_is_made_up(cli):
    Path("a.txt").write_text("otter: My own clue\ncolor:\ncolour:\nzzyzx:\n")
    words = gridproof.read_words("a.txt", suggest_clues=True)
    clues = dict(words)
    assert (clues["otter"], clues["zzyzx"]) == ("My own clue", None)
    assert clues["color"] == clues["colour"] is not None
    assert 'no entry for "zzyzx"' in words.notes[-1]


def test_the_printed_list_reads_back_the_same(cli):
    command = ["words", "--words", "habitat,predator,migrate,burrow", "--suggest-clues"]
    Path("a.tsv").write_text(cli(*command).out, "utf-8")
    assert cli("words", "a.tsv", "--json").out == cli(*command, "--json").out


def test_a_command_that_needs_clues_names_the_flag(cli):
    for command in (["crossword"], ["wordsearch", "--show", "clues"], ["week"]):
        assert "--suggest-clues" in cli(*command, "--words", "otter,heron,stoat").err


def test_another_language_gets_no_english_clues():
    with pytest.raises(gridproof.InputError, match="for English words"):
        gridproof.make_crossword(["chat", "table"], language="fr", suggest_clues=True)
