"""Auditing a word search that comes without a key.

With no places given, a reading counts unless it lies inside a reading of another listed word.
Words are looked for longest first, so by a word's turn every reading that could hold it is known.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gridproof._checker import fields

from ..blocklists import BlockList
from ..fields import Record
from ..grids import STEPS, Cell, Letters, Lines, Run
from ..report import MAX_SHOWN, Fault, Findings, Reading, Report, quote, where
from ..words import MAX_WORDS, ListedWord, duplicate_fault
from .forbidden import forbidden_word_faults, plain_readings
from .places import Places, check_difficulty

_DIRECTIONS = {step: name for name, step in STEPS.items()}


class _Hit(NamedTuple):
    """Gives a reading as a slice of the lines. A grid can hold too many to spell each one out."""

    start: int
    stop: int
    step: int
    inside: str | None  # The listed word that it lies within.


class _OutermostReadings:
    """Keeps the readings so far that lie inside no other. Words must be added longest first."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._starts: list[int] = []
        self._spans: dict[int, tuple[int, str]] = {}  # start -> (stop, word)
        self._cells: dict[Cell, str] | None = None

    def add(self, readings: list[tuple[_Hit, str]]) -> None:
        self._spans.update((hit.start, (hit.stop, word)) for hit, word in readings)
        self._starts = sorted(self._spans)
        self._cells = None

    def run(self, hit: _Hit) -> Run:
        return self._lines.cells[hit.start : hit.stop][:: hit.step]

    def hits(self, letters: Letters) -> Iterator[_Hit]:
        """Yield all of a word's readings that count, and the first MAX_SHOWN inside others."""
        inner = 0
        seen: set[Cell] = set()
        for sought, step in self._lines.search_texts(letters):
            start = -1
            while (start := self._lines.text.find(sought, start + 1)) >= 0:
                stop = start + len(sought)
                if len(sought) > 1:
                    reach, outer = self._span_around(start, stop)
                elif (cell := self._lines.cells[start]) in seen:
                    continue
                else:
                    # A lone cell is on four lines, and a word on any of them holds it.
                    seen.add(cell)
                    reach, outer = stop, self._word_at_cells().get(cell)
                if outer is not None:
                    inner += 1
                if outer is None or inner <= MAX_SHOWN:
                    yield _Hit(start, stop, step, outer)
                else:
                    start = reach - len(sought)  # Skip the rest inside this word.

    def _span_around(self, start: int, stop: int) -> tuple[int, str | None]:
        """Return the end and the word of a reading that holds this slice, or `stop` and None."""
        # No span holds another, so the last one to start by here reaches furthest.
        if i := bisect_right(self._starts, start):
            span = self._spans[self._starts[i - 1]]
            if span[0] >= stop:
                return span
        return stop, None

    def _word_at_cells(self) -> dict[Cell, str]:
        """Return, for each cell of a reading so far, a word that reads through it."""
        if self._cells is None:
            self._cells, done = {}, 0
            for start in self._starts:
                stop, word = self._spans[start]
                self._cells.update(dict.fromkeys(self._lines.cells[max(start, done) : stop], word))
                done = stop
        return self._cells


def audit(
    grid: Sequence[Sequence[str | None]],
    words: Sequence[tuple[str, Sequence[str]]],
    *,
    blocklist: BlockList | None = None,
    further: Sequence[BlockList] = (),
    rtl: bool = False,
) -> Report:
    """Prove that each word, given as (text, letters), reads exactly once.

    Readings inside another listed word don't count. The report holds up to 100 readings of
    each word that count, then up to 100 that don't. Rude and grim words are only warnings.
    The rating takes each word's first reading that counts, so every word needs one.
    """
    rows = [_as_list(row) for row in fields.array(_as_list(grid), "grid")]
    cells = fields.grid(rows, "grid")
    lines = Lines.of_grid(cells)
    found = Findings()
    texts = _read_word_pairs(words, found)

    outermost = _OutermostReadings(lines)
    hits: dict[Letters, list[_Hit]] = {}
    for _, group in groupby(sorted(texts, key=len, reverse=True), key=len):
        # A length at a time, so that a word and its reverse don't hide each other.
        batch = {letters: sorted(outermost.hits(letters)) for letters in group}
        outermost.add([(h, texts[word]) for word in batch for h in batch[word] if h.inside is None])
        hits |= batch

    readings, placed = [], []
    for letters, text in texts.items():
        own = [hit for hit in hits[letters] if hit.inside is None]
        inner = [hit for hit in hits[letters] if hit.inside is not None]
        reverse = letters[::-1]
        if own and reverse != letters and reverse in texts:
            # DOG and GOD read on the same lines, in the same order. Each gives one line up to
            # the other, which leaves each with one exactly when there are two.
            gives_first = letters > reverse or len(own) == 1
            given_up = own.pop(0 if gives_first else 1)
            inner.insert(0, given_up._replace(inside=texts[reverse]))
        found.faults.add_alike(_audit_faults(text, own, inner, outermost))
        for hit in own[:MAX_SHOWN] + inner[:MAX_SHOWN]:
            run = outermost.run(hit)
            readings.append(Reading(text, run[0], _direction_of(run), run, hit.inside))
        if own:
            run = outermost.run(own[0])
            placed.append(ListedWord(text, letters, _direction_of(run), run, cells, Record({})))
    places = Places(placed, lines)
    if len(placed) == len(texts):
        check_difficulty(Record({"rtl": rtl}), cells, places, found)

    if blocklist:
        for word in blocklist.candidates(lines):
            runs = (outermost.run(hit) for hit in outermost.hits(word) if hit.inside is None)
            found.warnings.add_alike(forbidden_word_faults("rude", word, runs))
    for holders, word, outside in plain_readings(further, places):
        found.warnings.add_alike(forbidden_word_faults(holders[0].sort, word, outside))
    return found.report(readings)


def _as_list(value: object) -> object:
    """Return any sequence, such as a row given as a string, as a list. Leave other values."""
    return list(value) if isinstance(value, Sequence) else value


def _read_word_pairs(words: object, found: Findings) -> dict[Letters, str]:
    """Return each word's text by its letters, and refute any word that is listed twice."""
    texts: dict[Letters, str] = {}
    for i, word in enumerate(fields.bounded(_as_list(words), "words", MAX_WORDS, "words")):
        if not isinstance(word, list | tuple) or len(word) != 2:
            raise fields.wrong_value(word, f"words[{i}]", "a pair of text and letters")
        text = fields.string(word[0], f"words[{i}].text")
        letters = fields.letters(_as_list(word[1]), f"words[{i}].letters")
        if letters in texts:
            found.faults.add(duplicate_fault(text, texts[letters]))
        else:
            texts[letters] = text
    return texts


def _audit_faults(
    text: str, own: list[_Hit], inner: list[_Hit], outermost: _OutermostReadings
) -> Iterator[Fault]:
    """Yield a word's faults: it reads more than once, only inside another, or nowhere."""
    if len(own) > 1:
        for run in map(outermost.run, own):
            message = f"{quote(text)} can be read in {len(own):,} places. One is {where(run)}."
            yield Fault("repeated-word", message, run, text)
    elif not own and inner:
        run = outermost.run(inner[0])
        message = (
            f"{quote(text)} has no place of its own: it reads only inside another listed word, "
            f"as in {quote(inner[0].inside or '')} {where(run)}."
        )
        yield Fault("no-own-place", message, run, text)
    elif not own:
        yield Fault("missing-word", f"{quote(text)} isn't in the grid.", (), text)


def _direction_of(run: Run) -> str:
    if len(run) == 1:
        return "E"
    return _DIRECTIONS[run[1][0] - run[0][0], run[1][1] - run[0][1]]
