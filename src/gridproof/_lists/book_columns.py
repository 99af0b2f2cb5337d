"""One spreadsheet with a column for each puzzle, which is how publishers keep their lists."""

from dataclasses import replace
from typing import Any

from gridproof._core import limits
from gridproof._core.errors import listing, quoted
from gridproof._files.archive import is_zip, unzip
from gridproof._files.decoding import decode
from gridproof._language.wordlist import WordList

from . import delimited
from .account import Account
from .load import OLD_OFFICE
from .options import ReadOptions
from .rows import Row, cell, filled, filled_columns, tidy_rows
from .signs import CLUE_HEADINGS, heading
from .spreadsheet import chosen_sheet, workbook_sheets
from .text import read_rows
from .titles import MOST_TITLES


def _rows(data: bytes, account: Account, language: str | None) -> list[Row]:
    name = account.source
    if is_zip(data) or data.startswith(OLD_OFFICE):
        parts = unzip(data, name) if is_zip(data) else {}
        return chosen_sheet(workbook_sheets(data, parts, name), account)
    text, account.encoding = decode(data, name, account.settings.encoding, language)
    mark, text = delimited.declared_mark(text.replace("\r\n", "\n").replace("\r", "\n"))
    account.require_short(text)
    return delimited.split_rows(text, mark or delimited.likeliest_mark(text) or ",")


def _titles(rows: list[Row]) -> int:
    """How many rows stand above the columns' own titles: lone cells, or those before a gap."""
    widths = [len(filled(row)) for row in rows[: MOST_TITLES + 2]]
    for count in range(1, len(widths)):
        gap, above = rows[count].line > rows[count - 1].line + 1, max(widths[:count])
        # One wider row further down is more likely a note beside a word.
        below = widths[count] if count == 1 else min(widths[count : count + 2])
        if below > above and (above == 1 or gap):
            return count
    return 0


def read_columns(
    data: bytes, name: str, settings: ReadOptions, language: str | None
) -> tuple[list[tuple[str, WordList]], list[str]]:
    """Each column's title and list, and notes. A column headed "Clues" serves the one before it."""
    account = Account(name, settings)
    rows = tidy_rows(_rows(data, account, language), settings.skip or 0)
    for _ in range(_titles(rows)):
        account.remark(f"passed over {quoted(' '.join(filled(rows.pop(0))))} as a title")
    if len(rows) < 2:
        raise account.error("put a title at the top of each column, and its words below.")
    header, *body = rows
    lists = []
    columns = filled_columns(rows)
    if len(columns) > 2 * limits.PAGES:  # Half of them may be clues.
        raise account.error(
            f"it is past the limit of {limits.PAGES:,} puzzles in a book. Split it."
        )
    if untitled := [str(column + 1) for column in columns if not cell(header, column)]:
        account.remark(f"line {header.line} has no title for column {', '.join(untitled[:8])}")
    clues = {column for column in columns[1:] if heading(cell(header, column)) in CLUE_HEADINGS}
    for column in (column for column in columns if column not in clues):
        title, paired = cell(header, column), column + 1 in clues
        taken: dict[str, Any] = {"word_column": "1", "clue_column": "2"} if paired else {}
        own = Account(
            f"{name}, column {column + 1}", replace(settings, skip=0, header=False, **taken)
        )
        cells = [
            Row(row.line, tuple(cell(row, column + i) for i in range(1 + paired))) for row in body
        ]
        lists.append((title, own.wordlist(read_rows(cells, own))))
    facts = [
        f"{len(lists)} lists, one a column ({listing(title for title, _ in lists)})",
        *filter(None, [account.encoding]),
        *account.remarks,
    ]
    return lists, [f"{name}: {'; '.join(facts)}."]
