"""Plain text: clear away what is not the list, then tell how its lines are laid out."""

import re

from gridproof._language.wordlist import Item

from . import marks
from .account import Account
from .clues import alternating, read_alternating, read_clued, weak_mark
from .commas import followed_by_clues, read_halves, read_listed, read_words
from .headers import names_asked_for
from .marks import CLUE_MARK, COMMA, EN_DASH, LISTING, SEMICOLON, has_clue, pieces
from .numbering import split_run, strip_markers
from .rows import Line, most, sample
from .signs import is_clue_like
from .titles import CONTEXT, MOST_TITLES, count_titles, find_headings, pass_over, without_comments

_RUN_MARK = re.compile(" [-–—/|] ")


def read_lines(lines: list[Line], account: Account, whole_cells: bool = False) -> list[Item]:
    """With `whole_cells` the lines are a table's only column, so a comma is part of its cell."""
    separator = None if whole_cells else account.settings.separator
    lines = without_comments(lines, account)
    if account.settings.header and not names_asked_for(account):
        lines = lines[1:]
    if not lines:
        return []
    if not separator:
        lines = _unfolded(lines, account)
    texts, numbered = strip_markers([text for _, text in lines], account)
    lines = [(line[0], text) for line, text in zip(lines, _without_blanks(texts), strict=True)]
    if account.settings.skip is None:
        marked = numbered if separator or any(numbered) else _entries(lines, whole_cells)
        lines = _without_titles(lines, marked, any(numbered), account)
    if separator:
        return _as_told(lines, separator, account)
    return _as_they_look(lines, account, whole_cells)


def _unfolded(lines: list[Line], account: Account) -> list[Line]:
    """Quizlet can put all its cards on one line, and worksheets several numbered words."""
    if len(lines) == 1:
        number, text = lines[0]
        cards = [card.strip() for card in SEMICOLON.split(text) if card.strip()]
        if len(cards) > 1 and all(CLUE_MARK.search(card) or COMMA.search(card) for card in cards):
            account.decided("semicolons")
            return [(number, card) for card in cards]
    if not any(len(split_run(text)) > 1 for text in sample(lines)):
        return lines
    return [(number, part) for number, text in lines for part in split_run(text)]


def _without_blanks(texts: list[str]) -> list[str]:
    """Without the line to write on after each word. A blank in a clue stays."""

    def bare(text: str) -> str:
        word = text.rstrip("_ :-–—=")
        return word if word and not has_clue(word) and not is_clue_like(word) else text

    return [bare(text) if text.endswith("__") else text for text in texts]


def _any_clue(lines: list[Line]) -> bool:
    texts = [text for _, text in lines]
    # One search of the whole text spares a plain list a search of each line.
    return bool(CLUE_MARK.search("\n".join(texts))) and any(map(has_clue, texts))


def _entries(lines: list[Line], whole_cells: bool) -> list[bool]:
    """Which lines look like the list proper: those with a clue, or else those with commas."""
    clued = [has_clue(text) for _, text in lines] if _any_clue(lines) else [False] * len(lines)
    if any(clued) or whole_cells:
        return clued
    top = MOST_TITLES + CONTEXT
    return [bool(LISTING.search(text)) for _, text in lines[:top]] + clued[top:]


def _without_titles(
    lines: list[Line], marked: list[bool], numbered: bool, account: Account
) -> list[Line]:
    count = count_titles(lines, marked)
    if count == 0 and _titles_alternating_lines(lines):
        count = 1
    pass_over(sample(lines[:count]), account)
    lines, marked = lines[count:], marked[count:]
    headings = {} if alternating(lines) else find_headings(lines, marked, numbered)
    pass_over(headings.values(), account)
    return [line for i, line in enumerate(lines) if i not in headings]


def _titles_alternating_lines(lines: list[Line]) -> bool:
    """Whether the first line stands apart above words and clues that take turns."""
    if not alternating(lines[1:]):
        return False
    title, word, clue = (number for number, _ in lines[:3])
    return word > title + 1 and clue == word + 1


def _is_one_run(lines: list[Line], mark: re.Pattern[str]) -> bool:
    """Whether the whole list is one line like "otter / heron / stoat"."""
    parts = pieces(lines[0][1], mark) if len(lines) == 1 else []
    return len(parts) > 2 and not most(map(is_clue_like, parts[1:]))


def _as_told(lines: list[Line], separator: str, account: Account) -> list[Item]:
    mark, clues = marks.named(separator), account.settings.clues
    if clues is None and separator in ("comma", "semicolon"):
        clues = followed_by_clues(lines, mark)
    elif clues is None:
        clues = separator not in ("space", "line") and not _is_one_run(lines, mark)
    return read_halves(lines, mark, account) if clues else read_words(lines, mark, account)


def _as_they_look(lines: list[Line], account: Account, whole_cells: bool) -> list[Item]:
    wanted = account.settings.clues
    if not wanted and _is_one_run(lines, _RUN_MARK):
        account.decided("all on one line")
        return read_words(lines, _RUN_MARK, account)
    if wanted is not False and alternating(lines):
        return read_alternating(lines, account)
    if _any_clue(lines):
        return read_clued(lines, account)
    if len(lines) > 1 and all(EN_DASH.search(text) for _, text in lines):
        account.decided("dashes")
        return (read_words if wanted is False else read_halves)(lines, EN_DASH, account)
    if mark := weak_mark(lines, account):
        return read_halves(lines, mark, account)
    if whole_cells and len(lines) > 1:
        return [Item(text, None, number) for number, text in lines]
    return read_listed(lines, account)
