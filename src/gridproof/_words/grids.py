"""Grids typed as text: one row a line, with or without something between the letters."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from gridproof._base import limits
from gridproof._base.errors import InputError, counted
from gridproof._base.geometry import Grid, Letter, Letters

from .spelling import Speller, clusters
from .wordlist import tidy

_BETWEEN = re.compile(r"[\s,;|│\"]+")
_BORDER = re.compile(r"[-+=|: \u2500-\u257f]*")
_LONGEST_LINE = 20 * limits.GRID_SIDE
_MOST_LINES = 2 * (limits.GRID_SIDE + limits.WORDSEARCH_WORDS)


def bounded_lines(text: str, source: str) -> list[str]:
    """Return the text's lines, or raise `InputError` at once if it is too large to be a grid."""
    lines = [] if text.count("\n") > _MOST_LINES else text.splitlines()
    if (text and not 0 < len(lines) <= _MOST_LINES) or any(len(x) > _LONGEST_LINE for x in lines):
        raise InputError(
            f"{source} is past the limit of {limits.GRID_SIDE} cells a side. Use a smaller grid."
        )
    return lines


def spreadsheet_cells(lines: list[str]) -> list[list[str]] | None:
    """Return the cells of a grid that was saved or pasted from a spreadsheet, or else None."""
    for mark in "\t;,":
        rows = [[tidy(cell).strip('"') for cell in line.split(mark)] for line in lines if line]
        if len({len(row) for row in rows}) == 1 < len(rows[0]) and all(map(_is_grid_row, rows)):
            used = [i for i, column in enumerate(zip(*rows, strict=True)) if any(column)]
            return [row[used[0] : used[-1] + 1] for row in rows] if used else None
    return None


def _row(line: str, speller: Speller) -> tuple[Letter | None, ...]:
    pieces = list(filter(None, _BETWEEN.split(line)))
    if len(pieces) == 1:
        pieces = clusters(pieces[0])
    return tuple("".join(speller.spell(piece)) or None for piece in pieces)


def _is_grid_row(row: Sequence[Letter | None]) -> bool:
    return all(len(clusters(cell)) <= 2 for cell in row if cell)


def parse_grid(
    text: str, source: str, speller: Speller, among_text: bool = False
) -> tuple[Grid, list[str]]:
    """Return the grid in a text, and notes. `among_text` allows other paragraphs around it."""
    raw = bounded_lines(text, source)
    if table := spreadsheet_cells(raw):  # Dropping an empty cell would shift its neighbours.
        spaced = (" ".join(cell or "." for cell in row) if any(row) else "" for row in table)
        raw = [next(spaced) if line else "" for line in raw]
    lines = [(number, tidy(line)) for number, line in enumerate(raw, 1)]
    lines = [(number, line) for number, line in lines if not (line and _BORDER.fullmatch(line))]
    if not any(line for _, line in lines):
        raise InputError(f"{source} is empty. Type the grid with one row on each line.")
    blocks = [
        [(number, _row(line, speller)) for number, line in block]
        for is_filled, block in groupby(lines, key=lambda pair: bool(pair[1]))
        if is_filled
    ]
    rows = [row for block in blocks for row in block]
    notes = []
    if among_text and len({len(row) for _, row in rows}) > 1:
        likeliest = max(blocks, key=lambda block: sum(len(r) for _, r in block if _is_grid_row(r)))
        if 1 < len(likeliest) < len(rows):
            rows = likeliest
            notes.append(f"{source}: took lines {rows[0][0]} to {rows[-1][0]} as the grid.")
    ((width, _),) = Counter(len(row) for _, row in rows).most_common(1)
    for number, row in rows:
        if len(row) != width or not _is_grid_row(row):
            raise InputError(
                f"{source}, line {number}: this row has {counted(len(row), 'cell')} where others "
                f"have {width}, or a cell with several letters. Give each row one letter a cell, "
                "with a space between all of them or none."
            )
    return tuple(row for _, row in rows), notes


def grid_text(grid: Sequence[Letters]) -> str:
    between = " " if any(len(letter) > 1 for row in grid for letter in row) else ""
    return "".join(between.join(row) + "\n" for row in grid)
