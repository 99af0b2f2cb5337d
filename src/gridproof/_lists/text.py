"""The way in for any list: decide whether it is columns or lines, and read it as that."""

import re

from gridproof._language.wordlist import Item, visible

from . import delimited, tabs
from .account import Account
from .clues import with_asides_as_clues
from .lines import read_lines
from .marks import has_clue
from .rows import SAMPLE, Row, filled_columns, most, tidy_lines, tidy_rows
from .table import read_table

_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_MARKDOWN_BOLD = re.compile(r"\*\*([^*\n]++)\*\*")
_MARKDOWN_TABLE = re.compile(r"(?m)^\|? ?:?-{3,}+:? ?\|")
_JOINERS = {",": ", ", ";": "; "}


def read_rows(rows: list[Row], account: Account, joiner: str = "") -> list[Item]:
    """Words from cells, as a spreadsheet or a CSV file has them."""
    rows = tidy_rows(rows, account.settings.skip or 0)
    if len(filled_columns(rows)) == 1 and not account.settings.word_column:
        items = read_lines([(line, cells[-1]) for line, cells in rows], account, whole_cells=True)
    else:
        items = read_table(rows, account, joiner)
    return with_asides_as_clues(items, account)


def read_text(text: str, account: Account, columns: bool = False) -> list[Item]:
    """With `columns`, as for a .csv file, commas make columns and not a run of words."""
    text = _LINE_END.sub("\n", text)
    account.require_short(text)
    text = tabs.with_plain_bullets(visible(text))
    text = _MARKDOWN_BOLD.sub(r"\1", text)
    separator = account.settings.separator
    if not separator and (delimited.is_anki(text) or delimited.has_markup(text)):
        return read_rows(delimited.anki_rows(text, account), account)
    mark, text = delimited.declared_mark(text)
    columns = columns or _is_asked_for_columns(text, account)
    if separator:
        mark = _given_mark(separator, columns)
    elif columns:
        mark = mark or delimited.likeliest_mark(text) or ","
    elif tabs.has_tabs(text):
        mark, text = "\t", tabs.with_single_tabs(text)
    elif "|" in text and _MARKDOWN_TABLE.search(text):
        mark = "|"
    elif tabs.has_gaps(text):
        account.remark("wide gaps divide each line (--separator line keeps it whole)")
        return read_rows(delimited.split_rows(tabs.gaps_as_tabs(text), "\t"), account)
    if mark:
        rows = delimited.split_rows(text, mark)
        delimited.note_mark(rows, mark, account)
        return read_rows(rows, account, _JOINERS.get(mark, ""))
    items = read_lines(tidy_lines(text, account.settings.skip or 0), account)
    return with_asides_as_clues(items, account)


def _is_asked_for_columns(text: str, account: Account) -> bool:
    """`--word-column` makes columns of commas, but not where each line is "word - clue"."""
    if not account.settings.word_column:
        return False
    lines = filter(str.strip, text.split("\n", SAMPLE)[:SAMPLE])
    return not most(map(has_clue, lines))


def _given_mark(separator: str, columns: bool) -> str | None:
    """The separator that was asked for, if it makes columns."""
    mark = delimited.MARKS.get(separator, separator)
    return mark if (columns or mark == "\t") and len(mark) == 1 and mark not in '"\n\r' else None
