"""Fitting a changed list into an old grid, moving as few words as possible.

The old words go back in their places and the new ones round them. If that fails, the grid grows at
its right and foot, where the size is ours to choose, since growing moves nothing. Only then are old
words lifted: each by itself, then more and more at random. The old filler stays where it can.
"""

from collections.abc import Iterator

from gridproof._base import limits
from gridproof._base.chance import Stream
from gridproof._base.geometry import Position, Size, run
from gridproof._words.wordlist import PlacedWord

from ..puzzle import WordSearch
from .attempts import Attempts
from .filler import FilledGrid, strays_without_filler
from .layout import Layout, Way
from .placing import scatter

TRIES = 12  # with nothing lifted, at each size
LIFTING_TRIES = 60  # for each number of words lifted
MOST_GROWTH = 6  # rows and columns, beyond what the longest word needs


def with_fewest_moves(attempts: Attempts, old: WordSearch) -> FilledGrid | None:
    """Return a grid of the new list that is much like the old one, or None if none is found."""
    plan, stream = attempts.plan, Stream(attempts.seed, "edit")
    attempts.require_possible_message()
    sizes = [plan.size or old.size]
    if not (plan.size or plan.shape):
        most = max(0, attempts.longest - min(old.size)) + MOST_GROWTH + max(old.size) // 2
        grown = (Size(old.size.rows + n, old.size.columns + n) for n in range(1, most + 1))
        sizes += [size for size in grown if max(size) <= limits.GRID_SIDE]
    for size in sizes:
        editor = _Editor(attempts, old, size, stream)
        for number in range(TRIES):
            if filled := editor.attempt([], reuse_places=number == 0):
                return filled
    editor = _Editor(attempts, old, sizes[0], stream)
    return next(filter(None, map(editor.attempt, editor.choices_to_lift())), None)


class _Editor:
    """Holds the old words in their places on a grid of one size, and fits the new ones in."""

    def __init__(self, attempts: Attempts, old: WordSearch, size: Size, stream: Stream) -> None:
        self._attempts, self._stream = attempts, stream
        self._area = area = attempts.area(size)
        self._ways = attempts.ways(area)
        indexes = {word.letters: index for index, word in enumerate(attempts.words)}
        self._removed = [word for word in old.words if word.letters not in indexes]
        self._places: dict[int, tuple[Way, int]] = {}
        self._kept = kept = Layout(area, attempts.finder, attempts.plan.crossings, snug=True)
        for word in old.words:
            place = self._place_like(word, len(word.letters))
            if word.letters not in indexes or not place:
                continue
            if kept.crossings or all(kept.empty >> self._cell(at) & 1 for at in word.cells):
                self._places[indexes[word.letters]] = place
                kept.put(indexes[word.letters], *place)
        # A removed word's letters and the old message are not kept, since they would still read.
        filler = old.leftovers[len(old.message.letters) if old.message else 0 :]
        codes, letters = attempts.finder.codes, old.cells
        self._filler = {self._cell(at): codes[letters[at]] for at in filler if self._has_cell(at)}

    def _cell(self, at: Position) -> int:
        return at[0] * self._area.stride + at[1]

    def _has_cell(self, at: Position) -> bool:
        inside = 0 <= at[0] < self._area.size.rows and 0 <= at[1] < self._area.size.columns
        return inside and bool(self._area.cells >> self._cell(at) & 1)

    def _place_like(self, word: PlacedWord, length: int) -> tuple[Way, int] | None:
        """Return a place of this length that starts where the word did, if the plan allows it."""
        cells, way = run(word.at, word.direction, length), self._area.ways[word.direction]
        allowed = way in self._ways and all(map(self._has_cell, cells))
        return (way, min(map(self._cell, cells))) if allowed else None

    def choices_to_lift(self) -> Iterator[list[int]]:
        """Yield sets of old words that might be moved, the smallest sets first."""
        kept = list(self._places)
        # Old words that spell a new one by chance are the first suspects.
        strays = {cell for stray in strays_without_filler(self._kept) for cell in stray.cells}
        suspects = [word for word in kept if not strays.isdisjoint(self._kept.places[word].cells)]
        for word in (suspects + self._stream.shuffled(kept))[: 3 * LIFTING_TRIES]:
            yield [word]
        count = 2
        while count < len(kept):
            for _ in range(LIFTING_TRIES):
                yield list({*suspects[:count:2], *self._stream.shuffled(kept)[:count]})
            count += 1 + count // 3

    def attempt(self, lifted: list[int], reuse_places: bool = False) -> FilledGrid | None:
        """Try to finish the grid, moving no old words but the `lifted` ones.

        With `reuse_places`, a new word starts where a removed one did, as suits a corrected typo.
        """
        layout = self._kept.copy()
        layout.lift(lifted)
        new = [word for word in layout.missing() if word not in lifted]
        for word in new if reuse_places else ():
            length = len(layout.finder.words[word])
            places = filter(None, (self._place_like(old, length) for old in self._removed))
            any(_put_if_free(layout, word, *place) for place in places)
        scatter(layout, self._ways, self._stream, [w for w in new if w not in layout.places])
        for word in lifted:
            _put_if_free(layout, word, *self._places[word])
        scatter(layout, self._ways, self._stream, layout.missing())
        return None if layout.missing() else self._attempts.fill(layout, self._stream, self._filler)


def _put_if_free(layout: Layout, word: int, way: Way, start: int) -> bool:
    free = bool(layout.starts(layout.openings(word), way)[0] >> start & 1)
    if free:
        layout.put(word, way, start)
    return free
