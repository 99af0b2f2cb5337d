"""The worksheet's checker, on documents written by hand."""

import random
from contextlib import suppress
from itertools import permutations, product

import pytest
from checker.handmade import ODD, check, codes, sha

from gridproof._checker import MalformedError


def sheet(activity, *items, **more):
    """Return a worksheet. Each item is a prompt, an answer and, if it has any, further fields."""
    listed = [{"prompt": prompt, "answer": answer} | dict(*rest) for prompt, answer, *rest in items]
    return {"format": 1, "kind": "worksheet", "activity": activity, "items": listed} | more


def blanks(*items, **more):
    return sheet("missing-letters", *items, **more)


PETS = ("It purrs", "cat"), ("It barks", "dog")
SHIP = {"letters": ["SH", "I", "P"], "cells": ["_", "I", "P"]}
PROVEN = [
    blanks(("sh_p", "ship"), ("s_ock", "shock"), bank=["shock", "ship"]),
    blanks(("c_t", "cat"), ("h_t", "hat"), ("_ot", "cot"), ("_ap", "cap")),
    blanks(("_ip", "ship", SHIP), ("I_e cr_am", "ice-cream")),
    blanks(("_ल्ली", "बिल्ली"), ("λόγ_ς", "ΛΌΓΟΣ")),
    blanks(("i_i", "iki", {"letters": ["İ", "K", "İ"], "cells": ["İ", "_", "İ"]})),
    sheet("unscramble", ("tca", "cat", {"given": "c"}), ("tac", "act", {"given": "A"})),
    sheet("unscramble", ("leo", "öl", {"letters": list("OEL")}), spelling={"ö": "oe"}),
    sheet("match", *PETS, bank=["dog", "cat"], level=1, rating={"value": 1.9}),
    sheet("match", PETS[0], bank=["cat"]),
    sheet("match", ("", "cat", {"picture": "🐈"}), ("", "dog", {"picture": "🐕"})),
    sheet("match", ("A pet", "cat", {"given": "c"}), ("A pet", "dog", {"given": "d"})),
    sheet("sentences", ("The ____ can catch mice.", "cat"), bank=["cat"]),
]
REFUTED = [
    ("ambiguous-prompt", blanks(("c_t", "cat"), ("_ot", "cot"))),
    ("ambiguous-prompt", blanks(("_", "a"), ("_", "I"))),
    ("ambiguous-prompt", blanks(("_ip", "ship", SHIP), ("l_p", "lip"))),
    ("ambiguous-prompt", sheet("unscramble", ("tca", "cat", {"given": "c"}), ("tac", "act"))),
    ("ambiguous-prompt", sheet("match", ("A pet", "cat"), ("a pet!", "dog"))),
    ("ambiguous-prompt", sheet("match", *[("", w, {"picture": "🐈"}) for w in ("cat", "pet")])),
    (
        "ambiguous-prompt",
        sheet("sentences", *[("A ____.", w, {"given": "c"}) for w in ("cat", "cow")]),
    ),
    ("wrong-prompt", blanks(("d_g", "cat"))),
    ("wrong-prompt", blanks(("c_", "cat"))),
    ("wrong-prompt", blanks(("cat", "cat"))),
    ("wrong-cells", blanks(("i_p", "ship", SHIP))),
    ("wrong-scramble", sheet("unscramble", ("cat", "cat"))),
    ("wrong-scramble", sheet("unscramble", ("tta", "cat"))),
    ("wrong-given", sheet("unscramble", ("tca", "cat", {"given": "a"}))),
    ("misspelled", blanks(("_ip", "chip", SHIP))),
    ("duplicate-word", blanks(("c_t", "cat"), ("_at", "Cat"))),
    ("wrong-bank", sheet("match", *PETS, bank=["dog"])),
    ("wrong-bank", sheet("match", *PETS, bank=["dog", "cat", "cat"])),
    ("beside-own-prompt", sheet("match", *PETS, bank=["cat", "dog"])),
    ("missing-clue", sheet("match", (" ", "cat"))),
    ("missing-gap", sheet("sentences", ("It purrs.", "cat"))),
    ("clue-holds-answer", sheet("match", ("A CAT's name", "cat"))),
    ("clue-holds-answer", sheet("sentences", ("A cat is a ____.", "cat"))),
    ("wrong-rating", sheet("match", *PETS, rating={"value": 1.9})),
    ("wrong-id", sheet("match", *PETS, id="0" * 16)),
]


@pytest.mark.parametrize("document", PROVEN)
def test_a_true_worksheet_is_proven(document):
    report = check(document)
    assert (report.verdict, report.faults, report.warnings) == ("proven", (), ())


@pytest.mark.parametrize(("code", "document"), REFUTED)
def test_each_false_claim_is_refuted(code, document):
    assert set(codes(check(document).faults)) == {code}


def test_the_id_hashes_the_cells_in_capitals_and_a_matching_sheets_bank():
    key = '["missing-letters",[[["C","A","T"],["C","_","T"]]]]'
    assert check(blanks(("c_t", "cat"), id=sha(f'["worksheet",[],{key}]')))
    key = '["match",[[["C","A","T"],""],[["D","O","G"],""]],["dog","cat"]]'
    assert check(sheet("match", *PETS, bank=["dog", "cat"], id=sha(f'["worksheet",[],{key}]')))


def test_the_rating_rounds_down_and_stops_at_ten():
    assert check(sheet("match", PETS[0], ("It hops", "frog"))).rating == 4.0
    assert check(sheet("match", ("Long", "a" * 30), level=5)).rating == 10


def test_blanks_are_proven_just_when_trying_every_order_finds_one_answer():
    def fits(prompt, word):
        return all(shown in ("_", letter) for shown, letter in zip(prompt, word, strict=True))

    def patterns(word):
        return ["_" + word[1], word[0] + "_"]

    chance, by_elimination = random.Random(1), 0
    for _ in range(400):
        words = chance.sample([a + b for a, b in product("abc", "xyz")], chance.randint(2, 4))
        prompts = [chance.choice(patterns(word)) for word in words]
        telling = {p for w in words for p in patterns(w) if sum(fits(p, x) for x in words) == 1}
        shared = [w for p, w in zip(prompts, words, strict=True) if p not in telling]
        avoidable = any(telling.intersection(patterns(word)) for word in shared)
        ways = sum(all(map(fits, prompts, order)) for order in permutations(words))
        proven = check(blanks(*zip(prompts, words, strict=True))).ok
        assert proven == (ways == 1 and not avoidable), (prompts, words)
        by_elimination += proven and bool(shared)
    assert by_elimination


def test_more_items_than_the_limit_are_refused():
    with pytest.raises(MalformedError, match="limit of 200"):
        check(blanks(*[("c_t", "cat")] * 201))


@pytest.mark.parametrize("field", ["prompt", "answer", "letters", "cells"])
def test_an_odd_value_is_refused_or_refuted(field):
    for value in ODD:
        with suppress(MalformedError):
            assert check(blanks(("_ip", "ship", SHIP | {field: value}))).verdict == "refuted"
