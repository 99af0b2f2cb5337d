"""Writing .ipuz, version 2."""

from itertools import count

from gridproof._core.geometry import Position
from gridproof._core.puzzle import Document, Entry, Puzzle, WordPuzzle
from gridproof._files.documents import json_file
from gridproof._kinds.crossword.exchange.wordbank import word_bank
from gridproof._kinds.crossword.value import Crossword
from gridproof._kinds.wordsearch.value import WordSearch

from .extras import IPUZ_FIELD, extras_of
from .markup import to_html
from .refusals import crossword_for


def write_ipuz(puzzle: Puzzle) -> bytes:
    if isinstance(puzzle, WordSearch):
        return _file(puzzle, _wordsearch(puzzle))
    crossword = crossword_for(".ipuz", puzzle)
    return _file(crossword, _crossword(crossword))


def _file(puzzle: WordPuzzle, body: Document) -> bytes:
    return json_file(
        {
            "version": "http://ipuz.org/v2",
            "kind": [f"http://ipuz.org/{puzzle.kind}#1"],
            "origin": "Gridproof",
            "title": to_html(puzzle.title),
            "dimensions": {"width": puzzle.size.columns, "height": puzzle.size.rows},
            **_marks(puzzle),
            **body,
            IPUZ_FIELD: {"cell_base": 0, **extras_of(puzzle)},
        }
    )


def _marks(puzzle: Puzzle) -> dict[str, str]:
    """Other signs for "block" and "empty", where the usual ones are letters, as in 007."""
    letters = set(puzzle.cells.values())
    unused = (mark for mark in map("_".__mul__, count(1)) if mark not in letters)
    usual = {"block": "#", "empty": "0"}
    return {name: next(unused) for name, mark in usual.items() if mark in letters}


def _cells(entry: Entry) -> list[list[int]]:
    return [[column, row] for row, column in entry.cells]


def _wordsearch(puzzle: WordSearch) -> Document:
    solution: Document = {}
    for entry in puzzle.entries:
        word = "".join(entry.letters)
        while word in solution:  # Welsh N, G and NG are different letters that join alike.
            word += " "
        solution[word] = {"cells": _cells(entry)}
    return {"puzzle": list(map(list, puzzle.grid)), "solution": solution}


def _crossword(puzzle: Crossword) -> Document:
    marks = _marks(puzzle)
    block, empty = marks.get("block", "#"), marks.get("empty", 0)
    numbers, given = {entry.at: entry.number for entry in puzzle.entries}, set(puzzle.given)

    def cell(at: Position, letter: str | None) -> object:
        if at in given:
            return {"cell": numbers.get(at, str(empty)), "value": letter}
        return numbers.get(at, empty) if letter else block

    # Some programs show only the one, and some only the other.
    bank = to_html(word_bank(puzzle, puzzle.language))
    return {
        **({"intro": bank, "notes": bank} if bank else {}),
        "puzzle": [
            [cell((r, c), letter) for c, letter in enumerate(row)]
            for r, row in enumerate(puzzle.grid)
        ],
        "solution": [[letter or block for letter in row] for row in puzzle.grid],
        "clues": {
            "Across": [_clue(entry, puzzle.rtl) for entry in puzzle.across],
            "Down": [_clue(entry, puzzle.rtl) for entry in puzzle.down],
        },
    }


def _clue(entry: Entry, rtl: bool) -> object:
    text = to_html(entry.clue or "")
    # Readers disagree on the base of `cells`, but nothing else can say that Across runs leftward.
    if rtl:
        return {"number": entry.number, "clue": text, "cells": _cells(entry)}
    return [entry.number, text]
