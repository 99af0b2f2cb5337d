"""Judging a layout's shape, and moving a layout into another box."""

from collections.abc import Sequence
from math import ceil

from gridproof._core.bitboard import members
from gridproof._core.chance import Stream
from gridproof._core.geometry import Size

from .layout import ACROSS, DOWN, Layout, Sketch, Spelled, Spot

# A grid longer than this, against its width, wastes the page and counts as if it were padded.
PAGE_SHAPE = 1.5
OFFSETS_TRIED = 3


def _end(spot: Spot, length: int) -> tuple[int, int]:
    row, column, axis = spot
    return (row + 1, column + length) if axis == ACROSS else (row + length, column + 1)


def extent(sketch: Sketch, words: Sequence[Spelled]) -> Size:
    ends = [_end(spot, len(words[word])) for word, spot in sketch.items()]
    return Size(max(row for row, _ in ends), max(column for _, column in ends))


def transposed(sketch: Sketch) -> Sketch:
    return {word: Spot(column, row, 1 - axis) for word, (row, column, axis) in sketch.items()}


def page_area(size: Size) -> tuple[int, int]:
    """The room that a grid takes on a page, and then its own area."""
    short, long = sorted(size)
    return long * max(short, ceil(long / PAGE_SHAPE)), long * short


def tall_area(size: Size) -> tuple[int, int]:
    """The same, for a space that is twice as long as it is wide."""
    short, long = sorted(size)
    return max(long, 2 * short) * max(short, ceil(long / 2)), long * short


def fits(size: Size, cap: Size) -> bool:
    return size.rows <= cap.rows and size.columns <= cap.columns


def reboxed(sketch: Sketch, words: Sequence[Spelled], size: Size, stream: Stream) -> Layout:
    """As much of the sketch as the box can hold, in one legal piece."""
    rows, columns = extent(sketch, words)

    def offset(spare: int) -> int:
        return min(0, spare) + stream.below(abs(spare) + 1)

    def held(down: int, across: int) -> Sketch:
        moved = {word: Spot(r + down, c + across, axis) for word, (r, c, axis) in sketch.items()}
        return {
            word: spot
            for word, spot in moved.items()
            if min(spot.row, spot.column) >= 0 and fits(Size(*_end(spot, len(words[word]))), size)
        }

    trials = [
        held(offset(size.rows - rows), offset(size.columns - columns)) for _ in range(OFFSETS_TRIED)
    ]
    layout = Layout(words, size)
    for word, (row, column, axis) in max(trials, key=len).items():
        layout.put(word, axis, row * layout.steps[DOWN] + column)
    while True:
        placed = sum(1 << word for word in layout.masks)
        layout.lift(members(placed ^ layout.largest_piece(placed)))
        touching = layout.touching()
        if not touching:
            return layout
        layout.lift([word for word, mask in layout.masks.items() if mask & touching][:1])
