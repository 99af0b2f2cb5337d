"""The way from a claim in the manual to its code, and from a kind's name to its checker."""

import hashlib
import re
from importlib import import_module
from inspect import isfunction
from pathlib import Path

import pytest

from gridproof._checker import Fault, MalformedError, check
from gridproof._checker.common import fields
from gridproof._checker.kinds import KINDS, Checker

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
        found.faults.add(Fault("wrong-count", f"The grid has {actual}, not {claimed}."))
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
