"""A new kind needs its folder and one entry in each of two tables, and nothing else."""

import ast
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from kinds import tally
from kinds.tally.proof import check_tally
from support import ROOT, pdf_texts

import gridproof
from gridproof import _checker, _kinds
from gridproof._maker import service

SOURCE = ROOT / "src" / "gridproof"
NAMES = set(_kinds.KINDS)


@pytest.fixture
def fourth(monkeypatch):
    monkeypatch.setitem(_kinds.KINDS, "tally", tally.KIND)
    monkeypatch.setitem(_checker.kinds.KINDS, "tally", check_tally)


def test_it_has_a_command_and_is_checked_and_printed(fourth, cli):
    made = cli("tally", "--words", "ab,ba", "--side", 5, "--seed", 1, "-o", "a.json", "-o", "a.pdf")
    assert made.status == 0, made.err
    puzzle = gridproof.load("a.json")
    assert (type(puzzle), puzzle.size) == (tally.Tally, (5, 5))
    sheet, key = pdf_texts("a.pdf")
    assert f"How many times is {puzzle.letter} in the grid?" in sheet
    assert f"It is there {puzzle.count} times." in key
    assert "Letter Tally" in cli("render", "a.json", "--sheet-language", "fr").out
    assert "cannot hold a tally. Save it as .json" in cli("render", "a.json", "-o", "a.puz").err
    Path("a.json").write_text(json.dumps(replace(puzzle, count=99).to_dict()))
    assert cli("verify", "a.json").status == 1


def test_it_goes_in_a_book_beside_the_others(fourth, tmp_path):
    entries = [{"kind": "tally", "words": "ab,ba", "copies": 2}, {"words": ["cat", "dog"]}]
    book = gridproof.make_book({"side": 3, "seed": 1, "puzzles": entries})
    assert [(p.kind, p.size) for p in book.puzzles[:2]] == [("tally", (3, 3))] * 2
    book.save(tmp_path / "a.pdf")
    text = " ".join(pdf_texts(tmp_path / "a.pdf"))
    assert ("Count one letter." in text, text.count("It is there")) == (True, 2)


def test_the_maker_offers_it(fourth):
    assert service.choices()["kinds"]["tally"]["label"] == "Tally"
    status, reply = service.answer("make", '{"kind": "tally", "words": ["ab"]}')
    assert (status, json.loads(reply)["puzzles"][0]["verdict"]) == (200, "proven")


def test_a_kind_with_no_checker_gives_no_puzzle(monkeypatch):
    monkeypatch.setitem(_kinds.KINDS, "tally", tally.KIND)
    with pytest.raises(gridproof.InputError, match="kind"):
        gridproof.make_puzzles("tally", ["ab"])


def test_the_two_tables_hold_the_same_kinds():
    assert list(_kinds.KINDS) == list(_checker.kinds.KINDS)


def outside_the_kinds(suffix):
    files = SOURCE.rglob(f"*{suffix}")
    return [file for file in files if not {"_kinds", "_checker"} & set(file.parts)]


def test_no_other_module_branches_on_a_kinds_name():
    def tests(node):
        if isinstance(node, ast.Compare | ast.MatchValue | ast.Subscript):
            yield from ast.walk(node)

    found = [
        f"{file.name}:{inner.lineno}"
        for file in outside_the_kinds(".py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        for inner in tests(node)
        if isinstance(inner, ast.Constant) and inner.value in NAMES
    ]
    quoted = re.compile(f"[\"'`]({'|'.join(NAMES)})[\"'`]")
    found += [
        file.name for file in outside_the_kinds(".js") if quoted.search(file.read_text("utf-8"))
    ]
    assert found == []
