"""Lines that give a word and its clue."""

import re

from gridproof._core.errors import listing, quoted
from gridproof._language.wordlist import Item

from .account import Account
from .commas import read_words
from .marks import CLUE_MARK, HYPHEN_AND_CAPITAL, LISTING, WEAK_MARKS, halves, has_clue, pieces
from .rows import SAMPLE, Line, Row, most, sample
from .signs import WORD_HEADINGS, heading, is_clue_like, is_titled, share_clue_like
from .table import read_pairs

_ANY_MARK = re.compile(f"{CLUE_MARK.pattern}|{LISTING.pattern}")


def read_clued(lines: list[Line], account: Account) -> list[Item]:
    """Some or all of the lines have a colon, a dash or the like before a clue."""
    found = [match for text in sample(lines) if (match := CLUE_MARK.search(text, 1))]
    kinds = [match.lastgroup or "" for match in found] or ["colons"]
    account.decided(max(kinds, key=kinds.count))
    if account.settings.clues is False:
        return read_words(lines, _ANY_MARK, account)
    rows = [Row(number, halves(text, CLUE_MARK)) for number, text in lines]
    if account.settings.clues is None and _are_labelled_lists(rows):
        return _read_labelled_lists(rows, account)
    if 2 * len(found) < len(lines[:SAMPLE]):
        return read_pairs(_with_runs_split(rows), account)
    return read_pairs(_mended(rows, account), account)


def _with_runs_split(rows: list[Row]) -> list[Row]:
    """Where few lines have clues, the others may well list several words each."""
    return [
        Row(line, (word, clue))
        for line, (text, clue) in rows
        for word in ([text] if clue else pieces(text))
    ]


def _mended(rows: list[Row], account: Account) -> list[Row]:
    """Where the words are short, a sentence with no mark has lost its space or been wrapped."""
    words = [row.cells[0] for row in rows[:SAMPLE] if row.cells[1]]
    if any(map(is_clue_like, words)) or all(row.cells[1] for row in rows):
        return rows
    mended: list[Row] = []
    wrapped: dict[int, list[str]] = {}  # by the place in `mended` of the clue that they continue
    for row in rows:
        text, clue = row.cells
        if clue or not is_clue_like(text):
            mended.append(row)
        elif HYPHEN_AND_CAPITAL.search(text):
            mended.append(Row(row.line, halves(text, HYPHEN_AND_CAPITAL)))
        elif text[0].islower() and mended and mended[-1].cells[1]:
            wrapped.setdefault(len(mended) - 1, []).append(text)
        else:
            mended.append(row)
    for i, rest in wrapped.items():
        line, (word, clue) = mended[i]
        mended[i] = Row(line, (word, " ".join([clue, *rest])))
    if wrapped:
        shown = listing((rest[0] for rest in wrapped.values()), 3)
        account.remark(f"joined {shown} to the clue above (naming the --separator keeps it apart)")
    return mended


def _is_listing(text: str) -> bool:
    parts = pieces(text)
    return len(parts) >= 3 and all(part.count(" ") < 2 for part in parts)


def _are_labelled_lists(rows: list[Row]) -> bool:
    tails = [row.cells[1] for row in rows if row.cells[1]]
    return bool(tails) and all(map(_is_listing, tails))


def _read_labelled_lists(rows: list[Row], account: Account) -> list[Item]:
    """A list follows "Spelling words:", but "big: large, huge, vast" may be a word and its clue."""
    labelled = [row for row in rows if row.cells[1]]
    for line, (label, rest) in labelled:
        if not (heading(label) in WORD_HEADINGS or is_titled(label)):
            raise account.error(
                f"{quoted(rest)} could be the clue for {quoted(label)}, or more words. "
                "Give --clues or --no-clues.",
                line,
            )
    labels = listing((row.cells[0] for row in labelled), 3)
    account.remark(f"passed over the label {labels} (--clues makes it a word)")
    return read_words([(line, rest or text) for line, (text, rest) in rows], LISTING, account)


def weak_mark(lines: list[Line], account: Account) -> re.Pattern[str] | None:
    """A mark that parts most lines into something short and something that reads as a clue."""
    if account.settings.clues is False or len(lines) < 2:
        return None
    for name, mark in WEAK_MARKS:
        if most(_is_word_and_clue(*halves(text, mark)) for text in sample(lines)):
            account.decided(name)
            account.remark("each line is a word and its clue (--separator line keeps it whole)")
            return mark
    return None


def _is_word_and_clue(head: str, tail: str) -> bool:
    word, clue = (tail, head) if head.endswith("?") else (head, tail)
    return bool(word) and _is_bare_word(word) and is_clue_like(clue)


def _is_bare_word(text: str) -> bool:
    return not (is_clue_like(text) or has_clue(text) or LISTING.search(text))


def alternating(lines: list[Line]) -> bool:
    """Whether every other line is a word, and the lines between are their clues."""
    if len(lines) < 6 or len(lines) % 2:
        return False
    texts = sample(lines)
    return any(
        all(map(_is_bare_word, words)) and share_clue_like(clues) >= 0.75
        for words, clues in [(texts[::2], texts[1::2]), (texts[1::2], texts[::2])]
    )


def read_alternating(lines: list[Line], account: Account) -> list[Item]:
    account.remark("words and clues take turns, line by line (--separator line reads all as words)")
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return read_pairs([Row(line, (first, second)) for (line, first), (_, second) in pairs], account)


def with_asides_as_clues(items: list[Item], account: Account) -> list[Item]:
    """Keep the bracket of "abate (v.)" or "Mercury (the planet)" out of the grid."""
    if account.settings.separator:
        return items
    moved = [_aside_as_clue(item) if item.text.endswith(")") else item for item in items]
    if moved != items:
        account.remark("brackets after a word go to its clue (naming the --separator keeps them)")
    return moved


def _aside_as_clue(item: Item) -> Item:
    word, _, aside = item.text[:-1].partition(" (")
    if not aside or ")" in aside:
        return item
    return Item(word, f"({aside}) {item.clue}" if item.clue else aside, item.line)
