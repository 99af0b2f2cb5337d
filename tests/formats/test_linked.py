"""Clues whose answer fills several runs, and given letters, as other programs write them."""

import pytest
from formats.samples import faults, ipuz_file, jpz_file, key, read

import gridproof

LINKED = [(1, "E", "CAT", "Both"), (2, "S", "TOP", "See 1")]
DOWN = [{"direction": "Down", "number": 2}]
CELLS = [[0, 0], [1, 0], [2, 0], [2, 0], [2, 1], [2, 2]]
BOTH_RUNS = ('x="1-3" y="1"/>', 'x="1-3" y="1"><cells x="3" y="1-3"/></word>', "Purrs", "Both")
SEE = ("Summit", "See 1")


def alone(clue):
    return ipuz_file(clues={"Across": [clue]})


@pytest.mark.parametrize(
    ("suffix", "data"),
    [
        (".ipuz", ipuz_file({"number": 1, "clue": "Both", "continued": DOWN}, [2, "See 1"])),
        (".ipuz", ipuz_file({"number": 1, "clue": "Both", "continued": DOWN}, [2, ""])),
        (".ipuz", alone({"number": 1, "clue": "Both", "continued": DOWN, "enumeration": "3,3"})),
        (".ipuz", alone({"numbers": [1, 2], "clue": "Both", "answer": "CAT TOP"})),
        (".ipuz", alone({"number": "1/2", "clue": "Both", "continued": DOWN})),
        (".ipuz", alone({"number": 1, "clue": "Both", "cells": CELLS})),
        *((".ipuz", alone([label, "Both"])) for label in ("1/2", "1, 2 Down", "1a & 2d")),
        (".jpz", jpz_file(*BOTH_RUNS, *SEE, 'word="d"', 'word="d" is-link="1"')),
        (".jpz", jpz_file(*BOTH_RUNS, *SEE, 'word="d"', 'word="none" is-link="1"')),
    ],
)
def test_each_run_of_a_linked_clue_becomes_a_word(suffix, data):
    document, notes = read(data, suffix)
    assert key(document) == LINKED
    assert not faults(document)
    assert "links between clues" in notes[-1]


def test_an_enumeration_is_shared_out_between_the_runs():
    document, _ = read(alone(["1/2", "Both", "1,2,2-1"]), ".ipuz")
    assert [word["text"] for word in document["words"]] == ["C AT", "TO-P"]


def test_a_linked_answer_that_the_grid_contradicts_is_refuted():
    document, _ = read(alone({"numbers": [1, 2], "clue": "Both", "answer": "CAT TIP"}), ".ipuz")
    assert faults(document)


def test_a_jpz_clue_cell_with_a_letter_is_a_given_letter():
    document, notes = read(jpz_file('"A"', '"A" solve-state="A" type="clue"'), ".jpz")
    assert (document["given"], notes) == ([[0, 1]], [])
    assert gridproof.verify(document).ok


def test_a_grid_in_two_pieces_is_read_whole():
    data = ipuz_file(
        puzzle=[[1, 0, 0], ["#"] * 3, [2, 0, 0]],
        solution=[list("CAT"), list("###"), list("DOG")],
        clues={"Across": [[1, "Purrs"], [2, "Barks"]]},
    )
    assert key(read(data, ".ipuz")[0]) == [(1, "E", "CAT", "Purrs"), (2, "E", "DOG", "Barks")]
