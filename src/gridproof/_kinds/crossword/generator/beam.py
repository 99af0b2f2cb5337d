"""A first tight layout, by a beam search.

The words go in one at a time, the longest first. After each, only the most promising layouts are
kept: those with many crossings, and many openings left for the words to come. A word that has no
place in a layout is passed over, at a cost.
"""

from operator import itemgetter

from gridproof._base.bitboard import members
from gridproof._base.chance import Stream

from .layout import BoxedLayout

CROSSING, MISSING_WORD = 20, 80  # what each is worth, in openings


class Beam:
    """Keeps the `width` most promising layouts of the words that it has been given so far."""

    def __init__(self, empty: BoxedLayout, width: int, stream: Stream) -> None:
        self._width, self._stream = width, stream
        # Each has its promise, and its worth, which is the promise less the openings.
        self._kept = [(0, 0, empty)]

    @property
    def best(self) -> BoxedLayout:
        return self._kept[0][2]

    def _first_places(self, word: int) -> list[tuple[int, int]]:
        """Return some random places for the first word, which has nothing to cross."""
        starts = self.best.box.cells
        for _ in self.best.words[word][1:]:
            starts &= starts >> 1
        return [(0, start) for start in self._stream.shuffled(members(starts))[: self._width]]

    def add(self, word: int) -> int:
        """Put the word into each layout in every way, and keep the best. Return the steps taken."""
        ways: list[tuple[int, int, BoxedLayout, int | None]] = []
        for promise, worth, layout in self._kept:
            places = layout.places(word) if layout.starts else self._first_places(word)
            for count, start in places:
                more = worth + CROSSING * count
                ways.append((more + layout.openings(word, start), more, layout, start))
            if not places:
                ways.append((promise - MISSING_WORD, worth - MISSING_WORD, layout, None))
        ways.sort(key=itemgetter(0), reverse=True)
        self._kept = [
            (promise, worth, layout if start is None else layout.with_word(word, start))
            for promise, worth, layout, start in ways[: self._width]
        ]
        return len(self._kept) + len(ways) // 3
