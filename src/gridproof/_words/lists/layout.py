"""How a list is laid out, and the steps that take its lines to rows under that layout."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from .arrangements import Arrangement
from .dividers import LABELLED_RUNS, PLAIN, Divider
from .marks import SEMICOLON, Mark, halves, has_clue, split, unmarked
from .rows import Cells, Line, Row, squeezed
from .signs import is_clue_like
from .titles import Habits, find_headings


@dataclass(frozen=True)
class Layout:
    """Every decision about a list, in the order that they apply. Comments name the options."""

    skip: int = 0  # `skip`: the lines that the user passes over,
    start: int = 0  # the list's first line, after any titles,
    end: int | None = None  # the first line of a farewell,
    comments: Mark | None = None  # and what else is passed over: comments,
    habits: Habits | None = None  # and headings that break the list's habits
    arrangement: Arrangement | None = None  # `separator`
    divider: Divider = PLAIN  # `separator` and `clues`
    markers: tuple[Mark, ...] = ()  # `numbering`, at the start of a line or a cell,
    numbering_column: bool = False  # or in a column of its own
    header: Cells = ()  # `header`
    spilled_column: int | None = None  # The cells to its right are the rest of its clue.
    blocks: tuple[int, ...] = ()  # the first columns of lists that stand side by side
    columns: tuple[int, ...] = ()  # those that hold anything but numbering
    word_column: int | None = 0  # `word_column`; None if every cell is a word
    clue_column: int | None = 1  # `clue_column`
    picture_column: int | None = None  # `picture_column`
    asides: bool = False  # The bracket of "abate (v.)" goes to the clue.
    first_form: bool = True  # `first_form`


def list_lines(layout: Layout, lines: Iterable[Line]) -> tuple[list[Line], list[Line]]:
    """The list's own lines, one for each entry, and the titles and comments passed over."""
    kept: list[Line] = []
    passed: list[Line] = []
    start, end, comments = layout.start, layout.end or math.inf, layout.comments
    for line in (line for line in lines if line[0] > layout.skip):
        inside = start <= line[0] < end and not (comments and comments.match(line[1].strip()))
        (kept if inside else passed).append(line)
    return layout.arrangement.regroup(kept) if layout.arrangement else kept, passed


def cut(layout: Layout, lines: list[Line]) -> list[Row]:
    divider, rows = layout.divider, []
    markers = () if divider.is_table else layout.markers  # A table's are taken off its cells.
    closing = ";" if SEMICOLON in divider.marks else ""  # "sol;sun;"
    for number, whole in lines:
        if divider is PLAIN and whole.isalpha():  # The usual line of a long list, made quick.
            rows.append(Row(number, whole, (whole, ""), False))
            continue
        bare = unmarked(whole, markers) if markers else whole
        text = squeezed(bare)
        if divider.columns:
            cells = _cells(bare if divider.is_table else bare.strip(), divider.columns)
            divided = len(cells) - cells.count("") > 1
        else:
            text = _without_blank(text) if text.endswith("__") else text
            cells = halves(text.rstrip(closing) or text, *divider.marks)
            divided = bool(cells[1] or (divider.run and divider.run.search(text)))
            if divider is LABELLED_RUNS:
                cells = (cells[1] or cells[0], "")
        if any(cells):
            rows.append(Row(number, text, cells, bare != whole if markers else divided))
    return rows


def _cells(text: str, mark: Mark) -> Cells:
    """Without empty cells at the end, or blanks to write on."""
    parts = text.split("\t") if mark.pattern == "\t" else split(text, mark)
    cells = [squeezed(part) if part.strip("_ ") else "" for part in parts]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _without_blank(text: str) -> str:
    """Without the line to write on after a word. A blank in a clue stays."""
    word = text.rstrip("_ :-–—=")
    return word if word and not has_clue(word) and not is_clue_like(word) else text


def entry_rows(layout: Layout, rows: list[Row], joiner: str) -> tuple[list[Row], list[Line]]:
    """A row for each entry, and the headings that were passed over."""
    if layout.header:
        rows = [row for row in rows if row.cells != layout.header]
    headings = find_headings(rows, layout.habits) if layout.habits else set()
    passed = [(rows[i].line, rows[i].text) for i in headings]
    rows = [row for i, row in enumerate(rows) if i not in headings] if headings else rows
    if (last := layout.spilled_column) is not None:
        rows = [_rejoined(row, last, joiner) if len(row.cells) > last + 1 else row for row in rows]
    if layout.blocks:
        spans = pairwise([*layout.blocks, None])
        parts = (row._replace(cells=row.cells[start:end]) for start, end in spans for row in rows)
        rows = [row for row in parts if any(row.cells)]
    return rows, passed


def _rejoined(row: Row, last: int, joiner: str) -> Row:
    return row._replace(cells=(*row.cells[:last], joiner.join(filter(None, row.cells[last:]))))
