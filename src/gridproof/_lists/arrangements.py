"""Lists where an entry is not one line, and putting them into a line for each."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise, zip_longest
from typing import NamedTuple

from . import signs
from .dividers import is_one_run
from .marks import (
    BULLET,
    CLUE_MARK,
    COMMA,
    NUMBER,
    SEMICOLON,
    halves,
    has_clue,
    is_listing,
    pieces,
    unmarked,
)
from .rows import Line, most, squeezed
from .signs import differ_in_script, is_clue_like, label, mostly_clues

_RUN_MARK = re.compile(" [-–—/|] ")
_NOTE_LABELS = signs.CLUE_HEADINGS | signs.NOTE_HEADINGS | {"part of speech"}
_LETTER = re.compile(r"\s*[a-z][.)] ")


class Arrangement(NamedTuple):
    name: str  # as the note has it
    example: str
    fits: Callable[[list[Line]], bool]
    regroup: Callable[[list[Line]], list[Line]]
    flag: str = '`separator="line"` reads each line as a word'


def _bare(text: str) -> str:
    return squeezed(unmarked(text, (BULLET, NUMBER)))


def _is_cards(lines: list[Line]) -> bool:
    """Quizlet can put all its cards on one line."""
    cards = pieces(lines[0][1], SEMICOLON) if len(lines) == 1 else []
    divided = (
        card.count("\t") == 1 or CLUE_MARK.search(card) or COMMA.search(card) for card in cards
    )
    return len(cards) > 1 and all(divided)


def _unfolded(mark: re.Pattern[str]) -> Callable[[list[Line]], list[Line]]:
    return lambda lines: [(number, part) for number, text in lines for part in pieces(text, mark)]


def _is_sideways(lines: list[Line]) -> bool:
    if len(lines) != 2:
        return False
    words, clues = (list(filter(None, text.split("\t"))) for _, text in lines)
    return len(words) > 2 and not any(map(is_clue_like, words)) and _nearly_all_clues(clues)


def _upright(lines: list[Line]) -> list[Line]:
    pairs = zip_longest(*(text.split("\t") for _, text in lines), fillvalue="")
    return [(lines[0][0], "\t".join(pair)) for pair in pairs if any(pair)]


def _nearly_all_clues(texts: list[str]) -> bool:
    return 4 * sum(map(is_clue_like, texts)) >= 3 * len(texts)


def takes_turns(texts: list[str]) -> bool:
    """Whether every other line is a word, and the lines between are clues or translations."""
    if len(texts) < 6 or len(texts) % 2:
        return False
    odd, even = texts[::2], texts[1::2]
    for words, clues in ((odd, even), (even, odd)):
        if any(has_clue(word) or len(pieces(word)) > 1 or "\t" in word for word in words):
            continue
        if all(map(differ_in_script, words, clues)):
            return len({signs.scripts(word)[0] for word in words}) == 1
        if not any(map(is_clue_like, words)) and _nearly_all_clues(clues):
            return True
    return False


def _is_in_turns(lines: list[Line]) -> bool:
    texts = [text if "\t" in text.strip() else _bare(text) for _, text in lines]
    # Cards of two lines each, with an empty line between one card and the next.
    gaps = [below - above > 1 for (above, _), (below, _) in pairwise(lines)]
    cards = len(lines) >= 8 and gaps == [False, True] * (len(lines) // 2 - 1) + [False]
    plain = not any(has_clue(text) or "\t" in text or is_listing(text, 2) for text in texts[::2])
    return takes_turns(texts) or (cards and plain and mostly_clues(texts[1::2]))


def _paired(lines: list[Line]) -> list[Line]:
    pairs = zip_longest(lines[::2], lines[1::2], fillvalue=(0, ""))
    return [(number, f"{squeezed(word)}\t{_bare(clue)}") for (number, word), (_, clue) in pairs]


def _families(lines: list[Line]) -> list[tuple[Line, list[Line]]]:
    """Each line, with those under it: indented ones, or ones like "Example: ..." that recur."""
    labels = [label(_bare(text)) for _, text in lines]
    recurring = {name for name, count in Counter(labels).items() if count > 1} & _NOTE_LABELS
    families: list[tuple[Line, list[Line]]] = []
    margin = 0
    for line, name in zip(lines, labels, strict=True):
        text = line[1].expandtabs(4)
        indent = len(text) - len(text.lstrip())
        if families and (indent > margin + 1 or name in recurring):
            families[-1][1].append(line)
        else:
            families.append((line, []))
            margin = indent
    return families


def _has_notes(lines: list[Line]) -> bool:
    families = _families(lines)
    notes = [_bare(text) for _, below in families for _, text in below]
    with_notes = sum(bool(below) for _, below in families)
    clued = most(has_clue(squeezed(text)) for (_, text), _ in families)
    if len(families) < 2 or (with_notes < 2 and not clued):
        return False
    if most(label(text) in _NOTE_LABELS for text in notes):
        return True
    if most(has_clue(text) or is_listing(text) for text in notes) or "\t" in lines[-1][1].strip():
        return False
    return (
        mostly_clues(notes) or (clued and bool(notes)) or len(notes) == with_notes == len(families)
    )


def _without_notes(lines: list[Line]) -> list[Line]:
    """An entry with no clue takes one from its notes, and a wrapped clue is joined up."""
    entries = []
    for (number, text), below in _families(lines):
        notes = [_bare(unmarked(note, (_LETTER,))) for _, note in below]
        if label(_bare(text)) in signs.WORD_HEADINGS and notes:
            text = halves(text, CLUE_MARK)[1]
        if has_clue(squeezed(text)) or "\t" in _bare_start(text):
            rest = (note for _, note in below if not (BULLET.match(note) or label(note)))
            text = " ".join([text, *(note.strip() for note in rest if note.lstrip()[0].islower())])
        elif notes:
            named = [
                halves(note, CLUE_MARK)[1] for note in notes if label(note) in signs.CLUE_HEADINGS
            ]
            text = f"{text.rstrip(' :')}: {(named or notes)[0]}"
        entries.append((number, text))
    return entries


def _bare_start(text: str) -> str:
    return unmarked(text, (BULLET, NUMBER)).strip()


def _is_outline(lines: list[Line]) -> bool:
    families = _families(lines)
    headed = all(len(below) > 1 and not has_clue(text) for (_, text), below in families)
    return headed and len(families) > 1 and not any("\t" in text.strip() for _, text in lines)


def _outlined(lines: list[Line]) -> list[Line]:
    return [line for head, below in _families(lines) for line in below or [head]]


ARRANGEMENTS = (
    Arrangement("cards on one line", "owl,Hoots;bee,Hums", _is_cards, _unfolded(SEMICOLON)),
    Arrangement(
        "all on one line",
        "otter / heron / stoat",
        lambda lines: is_one_run([text for _, text in lines], _RUN_MARK),
        _unfolded(_RUN_MARK),
    ),
    Arrangement(
        "clues below their words",
        "owl\tbee\then\nHoots at night\tMakes our honey\tLays our eggs",
        _is_sideways,
        _upright,
        "`clues=False` reads every cell as a word",
    ),
    Arrangement(
        "notes under the entries",
        "owl: Hoots\n  - Example: An owl flew by.",
        _has_notes,
        _without_notes,
    ),
    Arrangement("words and clues take turns", "owl\nHoots at night", _is_in_turns, _paired),
    Arrangement("words under headings", "Birds\n  owl\n  wren", _is_outline, _outlined),
)
