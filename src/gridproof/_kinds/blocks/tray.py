"""Placing the loose blocks round the board, so that both are drawn large on a phone."""

from dataclasses import replace
from itertools import product

from gridproof._base.bitboard import Cells, around, beside, members, pick, rectangle
from gridproof._base.chance import Stream
from gridproof._base.geometry import Position, Size

from .puzzle import Board, Outline, Tray, corner, extent, outline_of

SCREEN = Size(700, 390)  # in pixels
SHUFFLES = 6


class _Screen:
    """The screen in cells, with the board in the middle."""

    def __init__(self, board: Board, size: Size, spaced: bool) -> None:
        self.stride = stride = size.columns + 1
        self.top = (size.rows - board.size.rows) // 2
        self.left = (size.columns - board.size.columns) // 2
        screen = rectangle(size, stride)
        middle = rectangle(board.size, stride) << self.top * stride + self.left
        self.free, self._spaced = screen & ~around(middle, stride), spaced
        rows = rectangle(Size(board.size.rows, size.columns), stride) << self.top * stride
        columns = rectangle(Size(size.rows, board.size.columns), stride) << self.left
        west, north = rectangle(Size(size.rows, self.left), stride), (1 << self.top * stride) - 1
        self.sides = [rows & west, rows & ~west, columns & north, columns & ~north]
        self.rings = [middle]
        while self.rings[-1] != screen:
            self.rings.append(around(self.rings[-1], stride) & screen)

    def starts(self, outline: Outline, within: Cells) -> Cells:
        """Return the cells where an outline's first cell could go, for it to lie `within`."""
        starts, room = -1, self.free & within
        for row, column in outline:
            starts &= room >> row * self.stride + column - outline[0][1]
        return starts

    def put(self, outline: Outline, within: Cells, stream: Stream, tidy: bool) -> Position | None:
        """Place an outline as near the board as it goes. Return its corner, from the board's."""
        for ring in self.rings:
            if starts := self.starts(outline, within & ring):
                start = next(members(starts)) if tidy else pick(starts, stream)
                cells = sum(1 << start + r * self.stride + c - outline[0][1] for r, c in outline)
                self.free &= ~(cells | beside(cells, self.stride) if self._spaced else cells)
                row, column = divmod(start, self.stride)
                return row - self.top, column - outline[0][1] - self.left
        return None


def _arrange(
    area: _Screen, outlines: list[Outline], four_sides: bool, stream: Stream
) -> list[Position] | None:
    """Return a start for each outline, or None if they do not all fit on this screen."""
    waiting = sorted(stream.shuffled(range(len(outlines))), key=lambda i: -len(outlines[i]))
    starts: dict[int, Position | None] = {}
    sides = area.sides if four_sides else []
    for side in sides:
        block = next((i for i in stream.shuffled(waiting) if area.starts(outlines[i], side)), None)
        if block is None:
            return None
        waiting.remove(block)
        starts[block] = area.put(outlines[block], side, stream, tidy=False)
    for block in waiting:
        starts[block] = area.put(outlines[block], -1, stream, tidy=True)
        if starts[block] is None:
            return None
    return [start for _, start in sorted(starts.items()) if start is not None]


def _gives_away(board: Board, starts: list[Position]) -> bool:
    """Return whether two neighbours in the answer start just as they lie there."""
    shift = {
        cell: (row - corner(block)[0], column - corner(block)[1], number)
        for number, (block, (row, column)) in enumerate(zip(board.blocks, starts, strict=True))
        for cell in block
    }
    pairs = ((shift[r, c], shift.get(near)) for r, c in shift for near in ((r + 1, c), (r, c + 1)))
    return any(other and one[:2] == other[:2] and one != other for one, other in pairs)


def _tray(board: Board, starts: list[Position]) -> Tray:
    """Return the tray with these starts, and the area and cell size that they need."""
    extents = (extent(outline_of(block)) for block in board.blocks)
    boxes = [((0, 0), board.size), *zip(starts, extents, strict=True)]
    top, left = (min(at[axis] for at, _ in boxes) for axis in (0, 1))
    bottom, right = (max(at[axis] + span[axis] for at, span in boxes) for axis in (0, 1))
    size = Size(bottom - top, right - left)
    cell = min(SCREEN.rows // size.rows, SCREEN.columns // size.columns)
    return Tray(tuple(starts), (top, left), size, cell)


def with_tray(board: Board) -> Board:
    """Return the board with the largest tray found.

    To keep the cells big enough, it stops using all four sides, and then closes the gaps.
    """
    stream, outlines = Stream(board.id, "tray"), list(map(outline_of, board.blocks))
    floor = 20 if max(board.size) <= 10 else 14  # pixels a cell
    largest = min(SCREEN.rows // board.size.rows, SCREEN.columns // board.size.columns)
    for spaced, four_sides in product((True, False), repeat=2):
        smallest = floor if spaced or four_sides else 1
        pixels = range(largest, smallest - 1, -1)
        screens = (Size(SCREEN.rows // each, SCREEN.columns // each) for each in pixels)
        for size in dict.fromkeys(screens):
            for _ in range(SHUFFLES):
                starts = _arrange(_Screen(board, size, spaced), outlines, four_sides, stream)
                if starts and not _gives_away(board, starts):
                    return replace(board, tray=_tray(board, starts))
    raise AssertionError("One pixel a cell has room for any board.")
