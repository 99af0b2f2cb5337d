"""For lists that cross poorly: drawing words that do join, and setting out several pieces.

A *piece* is a set of words that all connect. Both jobs rest on one quick step, which grows a piece
from a first word by adding whatever will cross it. That proves its words can be laid out together.
"""

from collections.abc import Sequence
from math import isqrt

from gridproof._base.bitboard import Cells, around, members, rectangle
from gridproof._base.chance import Stream
from gridproof._base.geometry import Position, Size

from .layout import ACROSS, DOWN, Layout, Sketch, Spelled, Spot
from .search import extent, page_area, transposed

ROOM_PER_LETTER = 8  # cells; generous, since words that cross poorly form long chains
MOST_STARTS, IN_ORDER = 200, 40
WIDTHS_TRIED = 24


def grown(
    words: Sequence[Spelled], order: Sequence[int], most: int, cap: Size, stream: Stream
) -> Sketch:
    """A piece of up to `most` words. Those early in the order are preferred."""
    first, *others = order
    lengths = [len(words[word]) for word in order[:most]]
    side = 2 * max(lengths) + isqrt(ROOM_PER_LETTER * sum(lengths))
    rows, columns = sorted((min(side, cap.rows), min(side, cap.columns)))
    layout = Layout(words, Size(rows, columns))
    layout.put(first, ACROSS, rows // 2 * layout.steps[DOWN] + (columns - lengths[0]) // 2)
    passed_over: list[int] = []
    for word in others:
        waiting = [word]
        while waiting and len(layout.masks) < most:
            trying = waiting.pop(0)
            if layout.put_crossing(trying, stream):  # That gives the earliest refused a new chance.
                waiting, passed_over = passed_over[:most] + waiting, passed_over[most:]
            else:
                passed_over.append(trying)
        if len(layout.masks) == most:
            break
    return layout.sketch()


def draw(words: Sequence[Spelled], count: int, cap: Size, stream: Stream) -> Sketch:
    """`count` words that join, or as many as were found to. Earlier words are preferred."""
    best: Sketch = {}
    for attempt in range(MOST_STARTS):
        first = attempt % len(words)
        order = [first, *(word for word in range(len(words)) if word != first)]
        if attempt >= min(len(words), IN_ORDER):  # The early words may be what blocks the rest.
            order = stream.shuffled(order)
        best = max(best, grown(words, order, count, cap, stream), key=len)
        if len(best) == count:
            break
    return best


def _split(words: Sequence[Spelled], order: list[int], cap: Size, stream: Stream) -> list[Sketch]:
    pieces = []
    while order:
        pieces.append(grown(words, order, len(order), cap, stream))
        order = [word for word in order if word not in pieces[-1]]
    return pieces


def fewest_pieces(
    words: Sequence[Spelled], largest: Sketch, cap: Size, tries: int, stream: Stream
) -> list[Sketch]:
    """`largest` is the best single piece so far. Taking it whole may strand words that need it."""

    def faults(pieces: list[Sketch]) -> tuple[int, int]:
        return len(pieces), sum(len(piece) == 1 for piece in pieces)

    rest = [word for word in range(len(words)) if word not in largest]
    best = [largest, *_split(words, rest, cap, stream)]
    for _ in range(tries):
        # Words of the smallest pieces go first, to take their pick of partners.
        order = [word for piece in sorted(best, key=len) for word in stream.shuffled(piece)]
        if stream.below(2):
            order = stream.shuffled(order)
        best = min(best, _split(words, order, cap, stream), key=faults)
    return best


def _cells(piece: Sketch, words: Sequence[Spelled]) -> set[Position]:
    return {
        (row, column + i) if axis == ACROSS else (row + i, column)
        for word, (row, column, axis) in piece.items()
        for i in range(len(words[word]))
    }


def _packed(pieces: list[Sketch], words: Sequence[Spelled], room: Size) -> Sketch | None:
    """Each piece, either way round, as high as it goes with a clear cell all round it."""
    stride = room.columns + 1
    free: Cells = rectangle(room, stride)
    whole: Sketch = {}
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
        down, across = divmod(start, stride)
        whole |= {word: Spot(r + down, c + across, axis) for word, (r, c, axis) in turned.items()}
    return whole


def set_out(pieces: list[Sketch], words: Sequence[Spelled], cap: Size) -> Sketch | None:
    """All the pieces in the grid that takes least of a page. None if the cap cannot hold them."""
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
