"""For lists that cross poorly: pick words that do join, or arrange several pieces in one grid.

Both jobs grow a piece from a first word, by adding whatever will cross it.
"""

from collections.abc import Sequence
from math import isqrt

from gridproof._base.bitboard import Cells, around, members, rectangle
from gridproof._base.chance import Stream
from gridproof._base.geometry import Position, Size

from .layout import (
    ACROSS,
    BoxedLayout,
    Spelled,
    Spot,
    Spots,
    extent,
    page_area,
    shifted,
    transposed,
)

ROOM_PER_LETTER = 8  # cells; generous, since words that cross poorly form long chains
MOST_STARTS, IN_ORDER = 200, 40  # tries at picking words, and how many keep the list's order
WIDTHS_TRIED = 24


def _grown(
    words: Sequence[Spelled], order: Sequence[int], most: int, cap: Size, stream: Stream
) -> Spots:
    """Return a piece of up to `most` words, preferring those that come early in `order`."""
    first, *others = order
    lengths = [len(words[word]) for word in order[:most]]
    side = 2 * max(lengths) + isqrt(ROOM_PER_LETTER * sum(lengths))
    rows, columns = sorted((min(side, cap.rows), min(side, cap.columns)))
    middle = Spot(rows // 2, (columns - lengths[0]) // 2, ACROSS)
    layout = BoxedLayout(words, Size(rows, columns), {first: middle})
    passed_over: list[int] = []
    for word in others:
        waiting = [word]
        while waiting and len(layout.starts) < most:
            trying = waiting.pop(0)
            if layout.put_crossing(trying, stream):  # That gives the earliest refused a new chance.
                waiting, passed_over = passed_over[:most] + waiting, passed_over[most:]
            else:
                passed_over.append(trying)
        if len(layout.starts) == most:
            break
    return layout.spots()


def joining_piece(words: Sequence[Spelled], count: int, cap: Size, stream: Stream) -> Spots:
    """Return a layout of `count` words, or of as many as were found to join, early ones first."""
    best: Spots = {}
    for attempt in range(MOST_STARTS):
        first = attempt % len(words)
        order = [first, *(word for word in range(len(words)) if word != first)]
        if attempt >= min(len(words), IN_ORDER):  # The early words may be what blocks the rest.
            order = stream.shuffled(order)
        best = max(best, _grown(words, order, count, cap, stream), key=len)
        if len(best) == count:
            break
    return best


def _split(words: Sequence[Spelled], order: list[int], cap: Size, stream: Stream) -> list[Spots]:
    """Return pieces that hold all the words, growing each from those that are left."""
    pieces = []
    while order:
        pieces.append(_grown(words, order, len(order), cap, stream))
        order = [word for word in order if word not in pieces[-1]]
    return pieces


def fewest_pieces(
    words: Sequence[Spelled], largest: Spots, cap: Size, tries: int, stream: Stream
) -> list[Spots]:
    """Return all the words in the fewest pieces found, starting from the `largest` known piece."""

    def cost(pieces: list[Spots]) -> tuple[int, int]:
        return len(pieces), sum(len(piece) == 1 for piece in pieces)

    rest = [word for word in range(len(words)) if word not in largest]
    best = [largest, *_split(words, rest, cap, stream)]
    for _ in range(tries):
        # The words of the smallest pieces go first, while others are still free to cross them.
        order = [word for piece in sorted(best, key=len) for word in stream.shuffled(piece)]
        if stream.below(2):
            order = stream.shuffled(order)
        best = min(best, _split(words, order, cap, stream), key=cost)
    return best


def _cells(piece: Spots, words: Sequence[Spelled]) -> set[Position]:
    return {
        (row, column + i) if axis == ACROSS else (row + i, column)
        for word, (row, column, axis) in piece.items()
        for i in range(len(words[word]))
    }


def _packed(pieces: list[Spots], words: Sequence[Spelled], room: Size) -> Spots | None:
    """Put each piece as high in the room as it goes, a cell apart. Return None if one won't fit."""
    stride = room.columns + 1
    free: Cells = rectangle(room, stride)
    whole: Spots = {}
    for piece in pieces:
        places = []
        for turned in (piece, transposed(piece)):
            rows, columns = extent(turned, words)
            if rows > room.rows or columns > room.columns:
                continue
            offsets = [row * stride + column for row, column in _cells(turned, words)]
            starts = rectangle(Size(room.rows - rows + 1, room.columns - columns + 1), stride)
            for offset in offsets:
                starts &= free >> offset
            if starts:
                start = next(members(starts))
                places.append((start // stride + rows, start, offsets, turned))
        if not places:
            return None
        _, start, offsets, turned = min(places, key=lambda place: place[:2])
        free &= ~around(sum(1 << start + offset for offset in offsets), stride)
        whole |= shifted(turned, *divmod(start, stride))
    return whole


def arranged(pieces: list[Spots], words: Sequence[Spelled], cap: Size) -> Spots | None:
    """Return all the pieces in the grid that takes least of a page, or None if none is in `cap`."""
    pieces = sorted(pieces, key=lambda piece: -len(_cells(piece, words)))
    sizes = [extent(piece, words) for piece in pieces]
    narrowest = max(map(min, sizes))
    widest = max(*map(max, sizes), 2 * isqrt(sum((r + 1) * (c + 1) for r, c in sizes)))
    tallest = sum(max(size) + 1 for size in sizes)
    gap = 1 + (widest - narrowest) // WIDTHS_TRIED
    widths = {min(width, cap.columns) for width in range(widest, narrowest - 1, -gap)}
    trials = (_packed(pieces, words, Size(min(tallest, cap.rows), w)) for w in sorted(widths))
    return min(
        filter(None, trials), key=lambda whole: page_area(extent(whole, words)), default=None
    )
