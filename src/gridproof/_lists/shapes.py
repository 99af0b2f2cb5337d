"""Putting a table that was laid out for the page into one row for each word."""

from collections import Counter
from itertools import pairwise

from .account import Account
from .headers import Header
from .numbering import is_number_mark
from .rows import SAMPLE, Row, cell, filled, most
from .signs import CLUE_HEADINGS, heading, is_clue_like, is_sentence_case, share_clue_like

_MOST_BLOCKS = 10


def with_overflow_joined(rows: list[Row], header: Header, joiner: str) -> list[Row]:
    """A clue with an unquoted separator in it spills into further cells: join them again."""
    counts = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    width = len(header) or min(counts, default=0)
    if width < 2 or max(counts, default=0) <= width:
        return rows
    last = width - 1
    if header:
        ends_in_clues = heading(header[-1]) in CLUE_HEADINGS
    else:
        ends_in_clues = most(_start_a_clue(row.cells[last:]) for row in rows[:SAMPLE])
    if not ends_in_clues:
        return rows
    return [
        Row(line, (*cells[:last], joiner.join(filter(None, cells[last:])))) for line, cells in rows
    ]


def _start_a_clue(cells: tuple[str, ...]) -> bool:
    return any(is_clue_like(text) or is_sentence_case(text) for text in cells)


def stacked(header: Header, rows: list[Row], account: Account) -> tuple[Header, list[Row]]:
    """Blocks that stand side by side, each with its own headings or numbers, one below another."""
    if header:
        first = next(filter(None, header))
        starts = [i for i, text in enumerate(header) if text == first]
    elif account.settings.numbering is not False:
        starts = [i for i, text in enumerate(rows[0].cells) if is_number_mark(text)]
    else:
        starts = []
    if not 2 <= len(starts) <= _MOST_BLOCKS:
        return header, rows
    account.decided("lists side by side")
    blocks: list[list[Row]] = [[] for _ in starts]
    for line, cells in rows:
        for block, (start, end) in zip(blocks, pairwise([*starts, None]), strict=True):
            if any(cells[start:end]):
                block.append(Row(line, cells[start:end]))
    return header[starts[0] : starts[1]], [row for block in blocks for row in block]


def upright(rows: list[Row], account: Account) -> list[Row]:
    """A row of words above a row of their clues, turned into two columns."""
    if len(rows) != 2 or len(filled(rows[0])) < 3:
        return rows
    words, clues = rows
    if share_clue_like(filled(words)) or share_clue_like(filled(clues)) < 0.75:
        return rows
    account.decided("clues below their words")
    width = max(len(words.cells), len(clues.cells))
    return [Row(words.line, (cell(words, i), cell(clues, i))) for i in range(width)]
