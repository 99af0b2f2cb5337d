"""Lists where an entry is not one line, and putting them into a line for each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from . import signs
from .marks import BULLET, CLUE_MARK, COMMA, NUMBER, SEMICOLON, halves, has_clue, pieces, unmarked
from .rows import Line, Row, most, squeezed
from .signs import differ_in_script, is_clue_like, is_listing, is_one_run, label, mostly_clues

_RUN_MARK = re.compile(" [-–—/|] ")
_NOTE_MARKER = re.compile(r"\s*+(?:[a-z][.)]|:) ")
_NOTE_LABELS = signs.CLUE_HEADINGS | signs.NOTE_HEADINGS | {"part of speech"}
_INITIALS = {"q": "question", "a": "answer"}


class Arrangement(NamedTuple):
    name: str  # as the note has it
    fits: Callable[[list[Line]], bool]
    regroup: Callable[[list[Line]], list[Line]]
    flag: str = "naming the `separator` reads each line by itself"
    has_clues: bool = True


def _bare(text: str) -> str:
    return squeezed(unmarked(text, (BULLET, NUMBER)))


def _is_cards(lines: list[Line]) -> bool:
    """Quizlet can put all its cards on one line."""
    cards = pieces(lines[0][1], SEMICOLON) if len(lines) == 1 else []
    divided = (c.count("\t") == 1 or CLUE_MARK.search(c) or COMMA.search(c) for c in cards)
    return len(cards) > 1 and all(divided)


def _is_run(lines: list[Line]) -> bool:
    return is_one_run([text for _, text in lines], _RUN_MARK)


def _unfolded(mark: re.Pattern[str]) -> Callable[[list[Line]], list[Line]]:
    return lambda lines: [(number, part) for number, text in lines for part in pieces(text, mark)]


def _words_and_clues(words: list[str], clues: list[str]) -> bool:
    if any(has_clue(word) or len(pieces(word)) > 1 or "\t" in word for word in words):
        return False
    if all(map(differ_in_script, words, clues)):
        return not any(differ_in_script(words[0], word) for word in words)
    return not any(map(is_clue_like, words)) and 4 * sum(map(is_clue_like, clues)) >= 3 * len(clues)


def _is_sideways(lines: list[Line]) -> bool:
    rows = [list(filter(None, text.split("\t"))) for _, text in lines[:3]]
    return len(rows) == 2 and min(map(len, rows)) > 2 and _words_and_clues(*rows)


def _upright(lines: list[Line]) -> list[Line]:
    pairs = zip_longest(*(text.split("\t") for _, text in lines), fillvalue="")
    return [(lines[0][0], "\t".join(pair)) for pair in pairs if any(pair)]


def takes_turns(lines: Sequence[Line | Row]) -> bool:
    """Whether every other line is a word, and the lines between are clues or translations."""
    texts = [unmarked(line[1], (BULLET, NUMBER)).strip() for line in lines]
    odd, even = texts[::2], texts[1::2]
    if len(even) < 3 or len(odd) > len(even):
        return False
    return _words_and_clues(odd, even) or _words_and_clues(even, odd)


def _paired(lines: list[Line]) -> list[Line]:
    pairs = zip_longest(lines[::2], lines[1::2], fillvalue=(0, ""))
    return [(number, f"{_bare(word)}\t{_note(clue)}") for (number, word), (_, clue) in pairs]


def _labels(lines: list[Line]) -> list[str]:
    return [_INITIALS.get(name, name) for name in (label(_bare(text)) for _, text in lines)]


def _is_records(lines: list[Line]) -> bool:
    """As "Word: brisk", then "Meaning: quick", and so on for each word."""
    labels = _labels(lines)
    recurring = {name for name, count in Counter(labels).items() if count > 1}
    named = recurring & signs.WORD_HEADINGS and labels[0] in recurring
    return bool(named) and len(recurring) > 1 and all(labels)


def _tabulated(lines: list[Line]) -> list[Line]:
    labels, records = _labels(lines), list[tuple[int, dict[str, str]]]()
    for (number, text), name in zip(lines, labels, strict=True):
        if name == labels[0]:
            records.append((number, {}))
        records[-1][1][name] = halves(_bare(text), CLUE_MARK)[1]
    names = list(dict.fromkeys(labels))[:20]
    rows = [(number, "\t".join(each.get(name, "") for name in names)) for number, each in records]
    return [(lines[0][0], "\t".join(names)), *rows]


def _families(lines: list[Line]) -> list[tuple[Line, list[str]]]:
    """Each line, with those that belong under it.

    They are indented, or have a label that recurs ("Example: ..."), or are the end of a wrapped
    clue, or share a card: a few lines between empty ones, of which the first is a word.
    """
    labels = _labels(lines)
    recurring = {name for name, count in Counter(labels).items() if count > 1} & _NOTE_LABELS
    starts = [0, *(i for i in range(1, len(lines)) if lines[i][0] > lines[i - 1][0] + 1)]
    cards = [[_bare(text) for _, text in lines[i:j]] for i, j in pairwise([*starts, len(lines)])]
    firsts = set(starts) if len(cards) > 2 and all(map(_is_card, cards)) else None
    families: list[tuple[Line, list[str]]] = []
    margin, after_clue = 0, False
    for i, (number, text) in enumerate(lines):
        indent = len(text.expandtabs(4)) - len(text.lstrip().expandtabs(4))
        word, clue = halves(squeezed(text), CLUE_MARK)
        wrapped = after_clue and not clue and word[:1].islower() and is_clue_like(word)
        under = indent > margin + 1 or labels[i] in recurring or (firsts and i not in firsts)
        if families and (under or (wrapped and not _NOTE_MARKER.match(text))):
            families[-1][1].append(text)
        else:
            families.append(((number, text), []))
            margin, after_clue = indent, bool(clue) and not is_clue_like(_bare(word))
    return families


def _is_card(texts: list[str]) -> bool:
    word, *rest = texts
    plain = not (is_clue_like(word) or signs.is_titled(word) or CLUE_MARK.search(word))
    return plain and len(rest) < 5 and any(is_clue_like(t) and not is_listing(t) for t in rest)


def _note(text: str) -> str:
    return _bare(unmarked(text, (_NOTE_MARKER,)))


def _has_notes(lines: list[Line]) -> bool:
    families = _families(lines)
    notes = [_note(text) for _, below in families for text in below]
    with_notes = sum(bool(below) for _, below in families)
    clued = most(has_clue(squeezed(text)) for (_, text), _ in families)
    if len(families) < 2 or with_notes < (1 if clued else 2):
        return False
    if most(label(text) in _NOTE_LABELS for text in notes):
        return True
    tabbed = any("\t" in unmarked(text, (BULLET, NUMBER)).strip() for _, text in lines)
    if tabbed or most(has_clue(text) or (is_listing(text) and not clued) for text in notes):
        return False
    return clued or len(notes) == with_notes == len(families) or _one_clue_each(families)


def _one_clue_each(families: list[tuple[Line, list[str]]]) -> bool:
    return most(mostly_clues(list(map(_note, below[-2:]))) for _, below in families)


def _without_notes(lines: list[Line]) -> list[Line]:
    """An entry with no clue takes one from its notes, and a wrapped clue is joined up."""
    entries = []
    for (number, text), below in _families(lines):
        if has_clue(squeezed(text)):
            ends = (note.strip() for note in below if _note(note) == squeezed(note))
            text = " ".join([text, *(end for end in ends if end[0].islower() and not label(end))])
        elif notes := list(map(_note, below)):
            named = [halves(n, CLUE_MARK)[1] for n in notes if label(n) in signs.CLUE_HEADINGS]
            text = f"{text.rstrip(' :')}: {[*named, *filter(is_clue_like, notes), *notes][0]}"
        entries.append((number, text))
    return entries


def _is_outline(lines: list[Line]) -> bool:
    families = _families(lines)
    headed = all(len(below) > 1 and not has_clue(text) for (_, text), below in families)
    return headed and len(families) > 1 and not any("\t" in text.strip() for _, text in lines)


def _outlined(lines: list[Line]) -> list[Line]:
    heads = {head for head, below in _families(lines) if below}
    return [line for line in lines if line not in heads]


# The first that fits is taken. Each must fit the whole list, so they need not compete.
ARRANGEMENTS = (
    Arrangement("cards on one line", _is_cards, _unfolded(SEMICOLON)),
    Arrangement("all on one line", _is_run, _unfolded(_RUN_MARK), has_clues=False),
    Arrangement("clues below their words", _is_sideways, _upright, "`clues=False` undoes that"),
    Arrangement("each line is labelled", _is_records, _tabulated),
    Arrangement("words and clues take turns", takes_turns, _paired),
    Arrangement("the lines under an entry belong to it", _has_notes, _without_notes),
    Arrangement("passed over the outline's headings", _is_outline, _outlined, has_clues=False),
)
