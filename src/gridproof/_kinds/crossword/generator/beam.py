"""A first tight layout, by a beam search.

The words go in one at a time, the longest first. After each, only the most promising layouts are
kept: those with many crossings, and many openings left for the words to come. A word that has no
place in a layout is passed over, at a cost.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from gridproof._base.bitboard import members
from gridproof._base.chance import Stream

from .layout import BoxedLayout

CROSSING, MISSING_WORD = 20, 80  # what each is worth, in openings


def packed(
    empty: BoxedLayout, order: Sequence[int], width: int, stream: Stream
) -> Iterator[tuple[BoxedLayout, int]]:
    """Keep `width` layouts at a time. After each word, yield the best and the steps just taken."""
    first, *others = order
    starts = empty.box.cells
    for _ in empty.words[first][1:]:
        starts &= starts >> 1
    chosen = stream.shuffled(members(starts))[:width]
    # Each has its promise, the part of that which is not openings, and its layout.
    beam = [(0, 0, empty.with_word(first, start)) for start in chosen]
    yield beam[0][2], len(beam)
    for word in others:
        ways: list[tuple[int, int, BoxedLayout, int | None]] = []
        for promise, worth, layout in beam:
            places = layout.places(word)
            for count, start in places:
                more = worth + CROSSING * count
                ways.append((more + layout.openings(word, start), more, layout, start))
            if not places:
                ways.append((promise - MISSING_WORD, worth - MISSING_WORD, layout, None))
        ways.sort(key=itemgetter(0), reverse=True)
        beam = [
            (promise, worth, layout if start is None else layout.with_word(word, start))
            for promise, worth, layout, start in ways[:width]
        ]
        yield beam[0][2], len(beam) + len(ways) // 3
