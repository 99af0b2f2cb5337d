"""Read and write the parts of an .ipuz file that all kinds share. Version 1 is only read."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any

from gridproof._base import limits
from gridproof._base.documents import Document, json_file, parse_json
from gridproof._base.errors import quoted
from gridproof._base.geometry import Position
from gridproof._puzzle.list_puzzle import WordGrid
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.wordlist import PlacedWord

from .extras import IPUZ_FIELD, Extras
from .refusals import (
    Imported,
    array,
    cell_name,
    check_size,
    damaged,
    number,
    record,
    text,
    unsupported,
    within,
)

# These fields have no place in a document. Each is given with its name in the import's note.
_LEFT_BEHIND = {
    **{name: name for name in "author editor copyright publisher publication date".split()},
    **{name: name for name in "explanation difficulty zones".split()},
    "answer": "final answer",
    "answers": "final answer",
    "misses": "hints",
    "saved": "saved progress",
    "time": "time limit",
    "useall": "the rule to use every letter",
}
_STANDARD_KIND = re.compile(r"https?://(?:www\.)?ipuz\.org/([^#]*)")
MOST_MARKUP = 10_000  # tags and entities in one text


def to_html(plain: str) -> str:
    return html.escape(plain, quote=False).replace("\n", "<br/>")


def from_html(value: object, name: str, left: set[str]) -> str:
    """Return a field's HTML as plain text, and add to `left` what that cannot keep."""
    from gridproof._words.html_text import tags_in, text_of_html  # It is slow to load.

    markup = text(value, name)
    within(markup.count("<") + markup.count("&"), MOST_MARKUP, f"tags and entities in {name}")
    lost = tags_in(markup) - {"br", "div", "p", "sub", "sup"}
    left.update("pictures" if tag == "img" else "text formatting" for tag in lost)
    return text_of_html(markup, keep_struck=True)  # A clue may be a pun on its being struck.


class IpuzFile:
    """Reads the fields that every kind has. `left` names what a document has no place for."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        size = record(fields.get("dimensions"), "dimensions")
        self.rows = number(size.get("height"), "the height")
        self.columns = number(size.get("width"), "the width")
        check_size(self.rows, self.columns)
        self.block = text(fields.get("block"), "block") or "#"
        self.empty = text(fields.get("empty"), "empty") or "0"
        self._unread_styles = dict(record(fields.get("styles") or {}, "styles"))
        self.extras = Extras(fields.get(IPUZ_FIELD))
        self.left = {thing for name, thing in _LEFT_BEHIND.items() if fields.get(name)}
        self.title = from_html(fields.get("title"), "the title", self.left)
        within(len(self.title), limits.TITLE_CHARACTERS, "characters in its title")
        self.remarks = [from_html(fields.get(name), name, set()) for name in ("intro", "notes")]

    def cells(self, name: str) -> Iterator[tuple[Position, Any]]:
        """Yield each position and cell of the grid in the field `name`, noting any styles."""
        rows = array(self.fields.get(name), name)
        widths = (len(array(row, f"a row of {name}")) for row in rows)
        if len(rows) != self.rows or any(width != self.columns for width in widths):
            raise damaged(f"{name} is not {self.rows}x{self.columns}, as its dimensions say")
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, dict):
                    self._read_style(cell.get("style"))
                yield (row, column), cell

    def letter(self, cell: object, at: Position) -> str | None:
        """Return a cell's letter, "" if it is not filled in, or None for a block or no cell."""
        if isinstance(cell, dict):
            if "Across" in cell or "Down" in cell:
                feature = "a cell that reads differently across and down"
                raise unsupported(f"{feature} ({cell_name(at)})")
            cell = cell.get("value", "")
        if isinstance(cell, list):
            if len(cell) != 1:
                raise unsupported(f"a cell with several answers ({cell_name(at)})")
            cell = cell[0]
        letter = text(cell, "a cell").strip()
        within(len(letter), limits.WORD_LETTERS, "characters in one cell")
        if cell is None or letter == self.block:
            return None
        return "" if letter == self.empty else letter

    def _read_style(self, style: object) -> None:
        if isinstance(style, str):
            style = self._unread_styles.pop(style, None)
        for name, value in record(style or {}, "a cell's style").items():
            if value and name == "barred":
                raise unsupported("bars between cells")
            if value:
                self.left.add("circles" if value == "circle" else "cell styles")


def positions(value: object, name: str) -> tuple[Position, ...]:
    """Return ipuz's [column, row] pairs as positions, still counted from the file's 0 or 1."""
    pairs = array(value, name)
    within(len(pairs), limits.WORD_LETTERS, "cells in one word")
    if any(len(array(pair, f"one of {name}")) != 2 for pair in pairs):
        raise damaged(f"{name} are not [column, row] pairs")
    return tuple((number(row, "a row"), number(column, "a column")) for column, row in pairs)


def rebased(cells: tuple[Position, ...], base: int) -> tuple[Position, ...]:
    return tuple((row - base, column - base) for row, column in cells)


def read_ipuz(
    readers: Mapping[str, Callable[[IpuzFile], Imported]], data: bytes, source: str
) -> Imported:
    """Read a file with the reader for its kind of puzzle, and return a document and notes."""
    if call := re.match(rb"(?:\xef\xbb\xbf)?\s*\w+\s*\(", data):  # Version 1 is `ipuz({...})`.
        data = data[call.end() :].rstrip(b"; \t\r\n").removesuffix(b")")
    fields = record(parse_json(data, source), "the file")
    listed = [fields["kind"]] if isinstance(fields.get("kind"), str) else fields.get("kind")
    kinds = [text(kind, "kind") for kind in array(listed, "kind")]
    standard = [match[1].strip("/") for kind in kinds if (match := _STANDARD_KIND.match(kind))]
    if not kinds:
        raise damaged("it does not say what kind of puzzle it is")
    for kind in standard or kinds:
        if kind not in readers:
            raise unsupported(f"a puzzle of the kind {quoted(kind)}")
    file = IpuzFile(fields)
    if standard and len(standard) < len(kinds):
        file.left.add("the rules of a custom puzzle kind")
    return readers[(standard or kinds)[0]](file)


def ipuz_bytes(puzzle: WordGrid, body: Document, extras: Document) -> bytes:
    """Return a whole file, from a kind's own fields and the contents of Gridproof's field."""
    return json_file(
        {
            "version": "http://ipuz.org/v2",
            "kind": [f"http://ipuz.org/{puzzle.kind}#1"],
            "origin": "Gridproof",
            "title": to_html(puzzle.title),
            "dimensions": {"width": puzzle.size.columns, "height": puzzle.size.rows},
            **marks_of(puzzle),
            **body,
            IPUZ_FIELD: {"cell_base": 0, **extras},
        }
    )


def marks_of(puzzle: Puzzle) -> dict[str, str]:
    """Return other signs for "block" and "empty" if the grid holds the usual ones, as in 007."""
    letters = set(puzzle.cells.values())
    unused = ("_" * length for length in count(1) if "_" * length not in letters)
    usual = {"block": "#", "empty": "0"}
    return {name: next(unused) for name, mark in usual.items() if mark in letters}


def cell_pairs(word: PlacedWord) -> list[list[int]]:
    return [[column, row] for row, column in word.cells]
