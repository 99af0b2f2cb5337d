"""A word search's bonus words, scrambles, clues, message and shape."""

import hashlib

import pytest
from checker.handmade import assert_every_mutation_is_answered, check, puzzle

from gridproof._checker import BlockList, MalformedError, Report


def word(letters, row=0, **more):
    entry = {"text": letters.lower(), "letters": list(letters), "at": [row, 0], "direction": "E"}
    return entry | more


def example(cat=(), dog=(), **more):
    """H, I, Y, O and U are left over."""
    return puzzle("CATH I.YO DOGU", word("CAT", **dict(cat)), word("DOG", 2, **dict(dog)), **more)


def message(letters, exact=False, text=None):
    return {"text": text or letters.lower(), "letters": list(letters), "exact": exact}


def shape(rows):
    return {"name": "ring", "mask": rows.split()}


CAT = (0, 0), (0, 1), (0, 2)
DOG = (2, 0), (2, 1), (2, 2)
LEFTOVER = (0, 3), (1, 0), (1, 2), (1, 3), (2, 3)
BONUS = {"bonus": True}


@pytest.mark.parametrize(
    "document",
    [
        example({"bonus": False}, BONUS, show="words"),
        example({"clue": "Purrs"}, BONUS, show="clues"),
        example({"scramble": list("TCA")}, BONUS, show="scrambled"),
        puzzle("AA", word("AA", scramble=list("AA"))),
        example(message=message("HIYOU", True, "Hi, you!")),
        example(message=message("HIYOU")),
        example(message=message("HI"), dog=BONUS),
        example(message=message("HOYIU", True), rtl=True),
        example(message=message("HIYOU", text="hi ü"), spelling={"ü": "YOU"}),
        example(shape=shape("#### #.## ####")),
    ],
)
def test_true_claims_are_proven(document):
    assert check(document) == Report("proven")


@pytest.mark.parametrize(
    ("document", "code", "cells"),
    [
        (example(BONUS, BONUS), "all-bonus", ()),
        (puzzle("CAT DOG DOG", word("CAT"), word("DOG", 1, **BONUS)), "extra-reading", DOG),
        (example({"scramble": list("CAT")}), "wrong-scramble", CAT),
        (example({"scramble": list("TAX")}), "wrong-scramble", CAT),
        (example({"scramble": list("TACT")}), "wrong-scramble", CAT),
        (example({"scramble": ["TA", "C"]} | BONUS), "wrong-scramble", CAT),
        (example({"scramble": list("TCA")}, show="scrambled"), "missing-scramble", DOG),
        (example({"clue": "Purrs"}, show="clues"), "missing-clue", DOG),
        (example({"clue": "Purrs"}, {"clue": " \n"}, show="clues"), "missing-clue", DOG),
        (example(message=message("HI", text="ho")), "message-misspelled", LEFTOVER[:2]),
        (example(message=message("HAYO")), "wrong-message", ((1, 0),)),
        (example(message=message("HIYOU"), rtl=True), "wrong-message", ((1, 3), (1, 0))),
        (example(message=message("HIYOUR")), "message-too-long", LEFTOVER),
        (example(message=message("HIY", True)), "message-inexact", LEFTOVER[3:]),
        (example(shape=shape("#### #### ###.")), "wrong-shape", ((1, 1), (2, 3))),
        (example(shape=shape("#### #.##")), "wrong-shape", ()),
        (example(shape=shape("#### #.##. ####")), "wrong-shape", ()),
    ],
)
def test_planted_faults(document, code, cells):
    assert [(fault.code, fault.cells) for fault in check(document).faults] == [(code, cells)]


def test_the_message_excuses_no_rude_or_banned_word():
    document = example(
        message=message("HIYOU", True),
        blocklist={"name": "en", "version": 1},
        banned=[{"length": 2, "hash": hashlib.sha256(b'["Y","O"]').hexdigest()[:16]}],
    )
    report = check(document, blocklist=BlockList("en", {tuple("HOU"): 1}))
    assert {fault.code for fault in report.faults} == {"rude-word", "banned-word"}


def test_a_message_can_fill_the_largest_grid():
    rows = " ".join(["CAT" + "X" * 197] + ["X" * 200] * 199)
    assert check(puzzle(rows, word("CAT"), message=message("X" * 39_997, True))).ok


@pytest.mark.parametrize(
    ("document", "named"),
    [
        (example({"bonus": 1}), "words[0].bonus"),
        (example({"scramble": "TCA"}), "words[0].scramble"),
        (example(show="pictures"), "show"),
        (example(message="hi"), "message"),
        (example(message={"text": "hi"}), "message.letters is missing"),
        (example(message=message("X" * 40_001)), "limit of 40,000"),
        (example(message=message("HI", "yes")), "message.exact"),
        (example(shape={"name": 1}), "shape.name"),
        (example(shape=shape("#### #x## ####")), "shape.mask[1]"),
    ],
)
def test_wrong_shapes_name_the_field(document, named):
    with pytest.raises(MalformedError) as caught:
        check(document)
    assert named in str(caught.value)


def test_any_mutation_gives_a_report_or_a_malformed_error():
    claims = {"message": message("HIYOU", True), "shape": shape("#### #.## ####"), "rtl": False}
    document = example({"clue": "Purrs", "scramble": list("TCA")}, BONUS, show="clues", **claims)
    assert_every_mutation_is_answered(document)
