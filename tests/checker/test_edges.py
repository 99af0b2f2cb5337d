"""Boundaries, orderings and caps, where a slip of one would otherwise go unseen."""

import hashlib
import random
import re
from importlib import import_module
from itertools import islice

import pytest
from checker.handmade import board, check, codes, puzzle

from gridproof import Board
from gridproof._checker import BlockList, Dictionary, MalformedError, audit, check_pack
from gridproof._checker.blocks.tilings import CutBoard
from gridproof._checker.report import MAX_SHOWN
from gridproof._checker.resources import Budget, BudgetError
from gridproof._kinds.blocks.rating import UNSTORED_WEIGHTS, WEIGHTS, BoardScale, measures_of

NO_WORDS = Dictionary([])


def word(text, at=(0, 0), direction="E", **more):
    return {"text": text, "letters": list(text), "at": list(at), "direction": direction} | more


def pack(stages, boards, **more):
    stages = [{"file": str(i)} | stage for i, stage in enumerate(stages)]
    catalog = {"format": 1, "kind": "pack", "stages": stages} | more
    return check_pack(catalog, {str(i): each for i, each in enumerate(boards)}, "")


@pytest.mark.parametrize("order", [1, -1])
def test_a_walk_counts_no_block_that_would_cover_an_earlier_one(order):
    document = board("ABC DEF GHI", "abb adc ddc", rating={"walk": {"sum": 3 + 2 + 2 + 1}})
    document["blocks"] = document["blocks"][::order]
    assert check(document, dictionary=NO_WORDS).ok


@pytest.mark.parametrize(
    ("start", "at", "size"), [([-4, -5], [-4, -5], [6, 8]), ([4, 5], [0, 0], [6, 8])]
)
def test_a_trays_box_holds_the_whole_board(start, at, size):
    document = board("ABC DEF", "aaa aaa", tray={"starts": [start], "at": at, "size": size})
    assert check(document, dictionary=NO_WORDS).ok


def test_a_block_may_join_up_from_below():
    assert check(board("..A B.C DEF", "..a a.a aaa"), dictionary=NO_WORDS).ok
    assert check(board("A.B CDE", "a.a aaa"), dictionary=NO_WORDS).ok


def test_messages_number_blocks_from_one():
    faults = check(board("ABC", "aba", rung=[1, 1]), dictionary=NO_WORDS).faults
    assert [fault.message.lower().count("block 1 ") for fault in faults] == [1, 1]


def test_a_run_is_words_end_to_end_and_perhaps_the_start_of_another():
    words = Dictionary([tuple("CAT"), tuple("DOG")])
    assert words.splits(tuple("CATDOGCAT"), unfinished=False)
    assert words.splits(tuple("CATDO"), unfinished=True)
    assert not words.splits(tuple("CATDO"), unfinished=False)


def test_words_after_a_duplicate_are_still_searched_for():
    document = puzzle("OXQOX ZZZZZ ABQAB", word("OX"), word("OX", (0, 3)), word("AB", (2, 0)))
    assert ("extra-reading", "AB") in [(f.code, f.word) for f in check(document).faults]


def test_an_unfinished_count_does_not_refute_the_number_that_it_has_reached():
    def checked(claim):
        document = board("ABCDEFGHIJKL", "abcdefghijkl", proof={"fillings": claim})
        return check(document, dictionary=NO_WORDS, effort=1e-4)

    reached = int(re.search(r"at least ([\d,]+)", checked(0).faults[0].message)[1].replace(",", ""))
    assert [checked(n).verdict for n in (reached - 1, reached)] == ["refuted", "undecided"]


@pytest.mark.parametrize(("module", "search"), [("tilings", "plain"), ("compiled", "compiled")])
def test_each_search_for_tilings_spends_its_budget(module, search):
    if search == "compiled":
        pytest.importorskip("numba")
    flat = [((r, c), (r, c + 1)) for r in range(4) for c in range(0, 8, 2)]
    upright = [((r, c), (r + 1, c)) for r in (4, 6) for c in range(8)]
    tilings = getattr(import_module(f"gridproof._checker.blocks.{module}"), f"{search}_tilings")
    with pytest.raises(BudgetError):
        list(islice(tilings(CutBoard(flat + upright), Budget(10_000_000)), 2_001))


def test_a_negative_effort_is_refused():
    with pytest.raises(ValueError, match="effort"):
        check(board("A", "a"), effort=-1)


@pytest.mark.parametrize(("first", "rows"), [("A", "'TAC'"), ("IJ", "'T IJ C'")])
def test_a_better_filling_is_shown_letter_by_letter(first, rows):
    document = board("CAT", "abc", grid=[["C", first, "T"]])
    (fault,) = check(document, dictionary=Dictionary([("T", first, "C")])).faults
    assert f"Its rows are {rows}." in fault.message


def test_a_dictionarys_hash_is_of_its_words_in_order():
    words = [(letter, "A", "T") for letter in "BCEFHMOPRSTV"]
    text = "\n".join(map(" ".join, words))
    assert Dictionary(words[::-1]).hash == hashlib.sha256(text.encode()).hexdigest()[:16]


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("count", [4, 20, 103])
def test_the_scale_agrees_with_the_builders_in_any_order(count, version):
    rng, boards = random.Random(count), []
    for i in range(count):
        cut = "".join(name * rng.randint(1, 3) for name in "abcdef"[: rng.randint(1, 6)])
        walk = {"forced": rng.randrange(1000) / 1000, "worst": rng.randint(1, 9)}
        walk |= {"mean": 1, "sum": rng.randint(20, 30)}
        walks = {"walk": walk, "letter_walk": walk | {"sum": rng.randint(6, 20)}}
        boards.append(board(chr(0x4E00 + i) * len(cut), cut, rating=walks))
        rng.shuffle(boards[-1]["blocks"])
    values = list(map(Board.from_document, boards))
    measures = list(map(measures_of, values))
    scale = BoardScale.of_measures(measures, UNSTORED_WEIGHTS.get(version, WEIGHTS))
    stages = [
        {"id": value.id, "rating": rating, "tier": scale.tier(rating)}
        for value, rating in zip(values, [scale.rating(m) for m in measures], strict=True)
    ]
    assert pack(stages, boards, scale=scale.fields() | {"version": version}).faults == ()


def test_a_stage_that_claims_nothing_does_not_excuse_those_after_it():
    boards = [board(letter, "a") for letter in "ABCDEFGH"]
    stages = [{}, {"bent": []}, *[{"rating": 1}] * 5, {"rating": 1, "tone": "comfort", "bent": []}]
    report = pack(stages, boards, ordering=1)
    assert codes(report.faults) == ["wrong-tone", "wrong-bent"]
    assert codes(report.warnings) == ["bent-unchecked"]


def test_the_first_stage_bends_nothing_even_without_a_rating():
    assert pack([{"bent": []}], [board("A", "a")], ordering=1).ok


def test_a_grid_with_holes_repeats_as_its_transpose():
    report = pack([{}, {}], [board("AB .C", "aa .a"), board("A. BC", "a. aa")])
    assert codes(report.faults) == ["repeated-grid"]
    assert "transpose" in report.faults[0].message


def test_a_puzzle_made_with_the_latest_block_list_is_proven():
    rude = BlockList("en", {("X", "Y"): 1, ("Y", "Z"): 2})
    document = puzzle("CAT", word("CAT"), blocklist={"name": "en", "version": 2})
    assert check(document, blocklist=rude).ok


def test_a_word_of_two_letters_is_no_scramble_of_itself():
    assert codes(check(puzzle("OX", word("OX", scramble=["O", "X"]))).faults) == ["wrong-scramble"]


def test_a_fill_in_whose_layout_is_false_is_not_searched_for_rivals():
    words = word("AB", number=1), word("AC", direction="S", number=1)
    document = puzzle("AB X.", *words, kind="crossword", fill_in=True)
    assert codes(check(document).faults) == ["wrong-letters"]


def test_an_unlisted_run_is_spelled_out():
    report = check(puzzle("OX W.", word("OX", number=1), kind="crossword"))
    assert report.faults[0].message.startswith("'OW' can be read")


@pytest.mark.parametrize("extra", [MAX_SHOWN, MAX_SHOWN + 1, MAX_SHOWN + 30])
def test_faults_past_the_cap_become_one(extra):
    faults = check(puzzle("A" * (1 + extra), word("A"))).faults
    capped = extra > MAX_SHOWN
    assert [bool(fault.cells) for fault in faults] == [True] * MAX_SHOWN + [False] * capped
    assert ("more faults like this for 'A'" in faults[-1].message) == capped


def test_an_audit_finds_a_words_own_place_after_many_inside_others():
    rows = ["A" * 80 + "B", "C" * 81, "A" * 78 + "DAA"]
    report = audit(rows, [(text, text) for text in (rows[0], rows[2][:-2], "AA")])
    inside = [reading.inside is not None for reading in report.readings if reading.word == "AA"]
    assert (report.ok, inside) == (True, [False] + [True] * MAX_SHOWN)


def test_an_audit_sees_every_cell_of_a_one_letter_word():
    report = audit(["AB", "BA"], [("a", "A")])
    assert [fault.cells for fault in report.faults] == [((0, 0),), ((1, 1),)]


@pytest.mark.parametrize("entry", ["at", ("cat", "CAT", "pet")])
def test_an_audit_takes_only_pairs(entry):
    with pytest.raises(MalformedError, match="a pair"):
        audit(["CAT"], [entry])


def test_a_report_is_plain_data():
    reading = {"word": "ox", "at": [0, 1], "direction": "W", "cells": [[0, 1], [0, 0]]}
    assert audit(["XO"], [("ox", "OX")]).to_dict() == {
        "ok": True,
        "verdict": "proven",
        "faults": [],
        "warnings": [],
        "readings": [reading | {"inside": None}],
        "rating": 0.0,
    }


def test_each_limit_is_itself_allowed():
    longest = "A" + "B" * 99
    ban = {"length": 100, "hash": "0" * 16}
    assert check(puzzle(longest + "C" * 100, word(longest), banned=[ban])).ok


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (board("A", "a", rating={"value": True}), "rating.value is true, .* a number"),
        (board("A", "a", rating={"value": "3"}), "rating.value is '3', .* a number"),
        (board("A", "a", rating={"value": 10.5}), "rating.value is 10.5,"),
        (board("A", "a", rating={"tier": 6}), "rating.tier is 6,"),
        (puzzle("OX", word("OX", direction=["E"])), "direction is a list of 1"),
        (puzzle("OX", word("OX", at=(0.0, 0.0))), r"at\[0\] is 0.0"),
        (puzzle("OX", word("OX", at=(0, 10**400))), r"at\[1\] is a huge number"),
        (puzzle("OX", word("OX"), grid=[["O", 5]]), r"grid\[0\]\[1\] is 5"),
        (puzzle("OX", word("OX"), show="x" * 121), "show is '" + "x" * 120 + "…'"),
        ([], "The document is a list of 0"),
    ],
)
def test_a_wrong_value_is_shown_and_named(document, said):
    with pytest.raises(MalformedError, match=said):
        check(document)
