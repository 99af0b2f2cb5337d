"""The way from a claim in the manual to its code, and from a kind's name to its checker."""

import hashlib
import re
from importlib import import_module
from inspect import isfunction
from pathlib import Path

import pytest
from checker.handmade import codes, words

from gridproof._checker import MalformedError, check, check_pack, fields
from gridproof._checker.kinds import KINDS, Checker
from gridproof._checker.resources import claimed_dictionary
from gridproof._puzzle import checking
from gridproof._words.dictionary import of_words

PAGE = (Path(__file__).parents[2] / "docs" / "proofs.md").read_text("utf-8")
TABLES = re.findall(r"\| Claim \| Checked by \|\n.*\n((?:\|.*\n)+)", PAGE)
NAMED = [row.split("|")[-2].strip(" `") for table in TABLES for row in table.splitlines()]


def test_every_kind_and_packs_have_claims_in_the_manual():
    assert {name.split(".")[0] for name in NAMED} >= {*KINDS, "pack"}


@pytest.mark.parametrize("path", NAMED)
def test_each_claim_names_a_function_where_it_is_defined(path):
    module, name = f"gridproof._checker.{path}".rsplit(".", 1)
    function = getattr(import_module(module), name)
    assert isfunction(function)
    assert function.__module__ == module


def check_tally(document, grid, resources, found):
    letter = document.required("letter", fields.string)
    claimed = document.required("count", fields.integer)
    actual = sum(row.count(letter) for row in grid)
    if claimed != actual:
        found.refute("wrong-count", f"The grid has {actual}, not {claimed}.")
    return [letter, claimed]


def test_a_kind_is_added_with_one_entry_in_the_table(monkeypatch):
    document = {"format": 1, "kind": "tally", "grid": [["A", "B", "A"]], "letter": "A", "count": 2}
    document["id"] = hashlib.sha256(b'["tally",[["A","B","A"]],["A",2]]').hexdigest()[:16]
    with pytest.raises(MalformedError, match="kind is 'tally'"):
        check(document)
    monkeypatch.setitem(KINDS, "tally", Checker(check_tally))
    assert check(document).verdict == "proven"
    faults = check(document | {"count": 3}).faults
    assert [fault.code for fault in faults] == ["wrong-count", "wrong-id"]


def check_guess(document, grid, resources, found):
    """A kind that needs a dictionary, and rates itself by its word's length."""
    word = document.required("word", fields.string)
    dictionary = claimed_dictionary(document.optional("hash", fields.string), resources, found)
    if dictionary and tuple(word) not in dictionary:
        found.refute("not-a-word", "The dictionary lacks it.")
    fields.check_rating(document, 10 * len(word), found)
    return word


def guess(word):
    document = {"format": 1, "kind": "guess", "word": word, "rating": {"value": len(word)}}
    return document | {"grid": [list(word)], "hash": words("CAT HERON").hash}


@pytest.mark.parametrize(("word", "verdict"), [("CAT", "proven"), ("DOG", "refuted")])
def test_a_new_kind_is_given_the_dictionary_that_it_asks_for(monkeypatch, word, verdict):
    monkeypatch.setitem(KINDS, "guess", Checker(check_guess))
    assert checking.check(guess(word), of_words(["cat", "heron"], "")).verdict == verdict
    assert codes(checking.check(guess(word)).warnings) == ["wrong-dictionary"]


@pytest.mark.parametrize(("has_grid", "repeat"), [(True, "grid"), (False, "answer")])
def test_a_pack_of_a_new_kind_is_checked_with_no_more_code(monkeypatch, has_grid, repeat):
    monkeypatch.setitem(KINDS, "guess", Checker(check_guess, has_grid=has_grid))
    named = words("CAT HERON").hash

    def faults(word, actual_hash=named, **claims):
        stages = [{"file": "a", "rating": 3, "tier": 2, "bent": []}, {"file": "b"} | claims]
        catalog = {"format": 1, "kind": "pack", "stage_kind": "guess", "stages": stages}
        catalog |= {"dictionary": named, "ordering": 2}
        report = check_pack(catalog, {"a": guess("CAT"), "b": guess(word)}, actual_hash)
        assert report.warnings == ()
        return codes(report.faults)

    grid = '[["H","E","R","O","N"]]' if has_grid else "[]"
    true_id = hashlib.sha256(f'["guess",{grid},"HERON"]'.encode()).hexdigest()[:16]
    assert faults("HERON", id=true_id, rating=5, tier=3, bent=["start"]) == []
    assert faults("HERON", id="0" * 16, tier=4) == ["wrong-id", "wrong-tier"]
    assert faults("HERON", actual_hash="0" * 16) == ["wrong-dictionary"]
    assert faults("CAT") == [f"repeated-{repeat}"]
