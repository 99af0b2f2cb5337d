"""The two shapes a list takes while it is read: lines of text, and rows of cells."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

from gridproof._language.wordlist import tidy

# A line's number and its text. A plain tuple, since a long list makes several for each word.
Line = tuple[int, str]


class Row(NamedTuple):
    line: int  # from 1, as an editor or a spreadsheet counts
    cells: tuple[str, ...]


SAMPLE = 200  # A list's layout is told from this many lines.
_RULE = re.compile(r"[-=_*~—–#|: ]{3,}|```\w*")


def most(answers: Iterable[object]) -> bool:
    """Whether more than half are true."""
    truths = list(map(bool, answers))
    return 2 * sum(truths) > len(truths)


def sample(lines: list[Line]) -> list[str]:
    return [text for _, text in lines[:SAMPLE]]


def cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def filled(row: Row) -> list[str]:
    return list(filter(None, row.cells))


def filled_columns(rows: list[Row]) -> list[int]:
    unseen = set(range(max((len(row.cells) for row in rows), default=0)))
    columns = unseen.copy()
    for row in rows:
        unseen.difference_update(i for i, text in enumerate(row.cells) if text)
        if not unseen:
            break
    return sorted(columns - unseen)


def _is_rule(text: str) -> bool:
    """A line drawn with dashes."""
    return not text[0].isalnum() and bool(_RULE.fullmatch(text))


def tidy_lines(text: str, skip: int) -> list[Line]:
    """The lines after the first `skip`, without stray spaces, empty lines or rules."""
    raw = normalize("NFC", text).split("\n")[skip:]
    texts = [" ".join(line.split()).strip(" \u200c\u200d") for line in raw]
    return [line for line in enumerate(texts, skip + 1) if line[1] and not _is_rule(line[1])]


def tidy_rows(rows: list[Row], skip: int) -> list[Row]:
    """The same for rows, which also lose the empty cells at their ends."""
    kept = []
    for row in rows:
        cells = tuple(map(tidy, row.cells))
        end = len(cells)
        while end and not cells[end - 1]:
            end -= 1
        cells = cells[:end]
        if cells and row.line > skip and not _is_rule("".join(cells)):
            kept.append(row if cells == row.cells else Row(row.line, cells))
    return kept
