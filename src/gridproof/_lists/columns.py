"""Which of a table's columns holds the words, and which the clues."""

import re
from typing import NamedTuple

from gridproof._core.errors import listing, quoted

from .account import Account
from .headers import Header, names_lists
from .rows import SAMPLE, Row, cell, most
from .signs import (
    CLUE_HEADINGS,
    LANGUAGE_NAMES,
    WORD_HEADINGS,
    heading,
    is_sentence_case,
    share_clue_like,
)

_MOST_COLUMNS = 50  # that are looked into


class Table(NamedTuple):
    header: Header
    rows: list[Row]
    columns: list[int]  # those with something in them, other than numbering

    def texts(self, column: int) -> list[str]:
        """The first of a column's cells that are not empty."""
        return list(filter(None, (cell(row, column) for row in self.rows[:SAMPLE])))

    def heading(self, column: int) -> str:
        return heading(self.header[column]) if column < len(self.header) else ""

    def headed(self, headings: frozenset[str], but: int | None) -> int | None:
        return next((i for i in self.columns if i != but and self.heading(i) in headings), None)

    def name(self, column: int) -> str:
        return quoted(self.header[column]) if self.heading(column) else str(column + 1)


def choose_columns(
    table: Table, account: Account, clues: bool | None
) -> tuple[int, int | None] | None:
    """The word and clue columns, or None if every cell is a word. `clues` is None if not known."""
    word = _given_column("word_column", table, account)
    clue = _given_column("clue_column", table, account)
    if word is None:
        word = table.headed(WORD_HEADINGS, but=clue)
    if clues is False:
        return None if word is None else (word, None)
    if clue is None:
        clue = table.headed(CLUE_HEADINGS, but=word)
    others = [i for i in table.columns if i not in (word, clue)][:_MOST_COLUMNS]
    sentences = [i for i in others if share_clue_like(table.texts(i)) >= 0.5]
    if word is None:
        if not others:
            raise account.error("there are clues but no words. Give --word-column.")
        if clue is None and not clues and not sentences and _is_word_bank(table, account):
            return None
        word = next((i for i in others if i not in sentences), others[0])
    if clue is None:
        clue = next((i for i in sentences if i != word), None)
    if clue is None and (clues or _pairs_up(table, word)):
        clue = next((i for i in others if i != word), None)
        if clue is not None and not clues and not table.header:
            account.remark("the other column is taken as clues (--no-clues reads it as words)")
    return word, clue


def _given_column(option: str, table: Table, account: Account) -> int | None:
    name: str | None = getattr(account.settings, option)
    if name is None:
        return None
    column = _named_column(name, table.header, account)
    if not any(cell(row, column) for row in table.rows):
        flag = "--" + option.replace("_", "-")
        raise account.error(f"column {table.name(column)} is empty. Give another {flag}.")
    return column


def _named_column(name: str, header: Header, account: Account) -> int:
    headings = [text.lower() for text in header]
    if name.lower() in headings:
        return headings.index(name.lower())
    if name.isdecimal() and len(name) < 7 and int(name):
        return int(name) - 1
    if re.fullmatch("[A-Za-z]", name):
        return ord(name.upper()) - ord("A")
    known = f"one of {listing(filter(None, header))}, or " if header else ""
    raise account.error(f"no column is called {quoted(name)}. Give {known}a letter or number.")


def _is_word_bank(table: Table, account: Account) -> bool:
    """Whether columns of short entries are all words. It is an error if that cannot be told."""
    if names_lists(table.header) or (len(table.rows) == 1 and not table.header):
        return len(table.columns) > 1
    if len(table.columns) < 3:
        return False
    if table.header or any(_is_notes(table.texts(i)) for i in table.columns[:_MOST_COLUMNS]):
        raise account.error(
            f"it has {len(table.columns)} columns of short entries, which could all be words, or "
            "be words and notes. Give --no-clues to take every cell as a word, or "
            "--word-column (and --clue-column) to choose."
        )
    account.remark("no column reads as clues (--word-column takes the words from just one)")
    return True


def _is_notes(texts: list[str]) -> bool:
    """Levels, scores and short clues repeat, or are numbers or sentences, as words seldom do."""
    repeats = 4 * len(set(texts)) <= 3 * len(texts)
    return repeats or all(map(str.isdecimal, texts)) or most(map(is_sentence_case, texts))


def _pairs_up(table: Table, word: int) -> bool:
    """Whether short entries beside the words are clues, as translations are and "Level" is not."""
    if LANGUAGE_NAMES.issuperset(map(table.heading, table.columns)):
        return True
    return len(table.columns) == 2 and table.heading(word) not in WORD_HEADINGS
