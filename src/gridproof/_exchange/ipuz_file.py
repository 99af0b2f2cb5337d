"""What ipuz crosswords and word searches have in common."""

from collections.abc import Iterator
from typing import Any

from gridproof._core import limits
from gridproof._core.geometry import Position

from .extras import IPUZ_FIELD, Extras
from .markup import from_html
from .refusals import cell_name, check_size, damaged, unsupported, within
from .values import array, number, record, text

_LEFT_BEHIND = {
    **{name: name for name in "author editor copyright publisher publication date".split()},
    "explanation": "explanation",
    "difficulty": "difficulty",
    "zones": "zones",
    "answer": "final answer",
    "answers": "final answer",
    "misses": "hints",
    "saved": "saved progress",
    "time": "time limit",
    "useall": "the rule to use every letter",
}


class IpuzFile:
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
        rows = array(self.fields.get(name), name)
        if len(rows) != self.rows or any(
            len(array(r, f"a row of {name}")) != self.columns for r in rows
        ):
            raise damaged(f"{name} is not {self.rows}x{self.columns}, as its dimensions say")
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, dict):
                    self._read_style(cell.get("style"))
                yield (row, column), cell

    def letter(self, cell: object, at: Position) -> str | None:
        """None for a block or a cell outside the puzzle, and "" for one that is not filled in."""
        if isinstance(cell, dict):
            if "Across" in cell or "Down" in cell:
                raise unsupported(
                    f"a cell that reads differently across and down ({cell_name(at)})"
                )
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
    """ipuz puts the column first. The base, 0 or 1, is still the file's."""
    pairs = array(value, name)
    within(len(pairs), limits.WORD_LETTERS, "cells in one word")
    if any(len(array(pair, f"one of {name}")) != 2 for pair in pairs):
        raise damaged(f"{name} are not [column, row] pairs")
    return tuple((number(row, "a row"), number(column, "a column")) for column, row in pairs)


def rebased(cells: tuple[Position, ...], base: int) -> tuple[Position, ...]:
    return tuple((row - base, column - base) for row, column in cells)
