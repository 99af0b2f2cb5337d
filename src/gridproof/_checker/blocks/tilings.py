"""Every tiling of a board, by exact cover. Letters play no part in where blocks fit.

An outline is a block's shape, and a placement is an outline at one place on the board. A tiling
is a set of placements that covers each cell once, and uses each outline once for each block that
has it. The search takes an empty cell, tries in turn each placement that could cover it, and
drops those that clash with that one. A tiling covers the cell with exactly one placement, so it
lies down exactly one branch: none is missed, and none is met twice.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..common.budget import Budget, BudgetError
from ..common.geometry import Cell, Cells

# The search in Python gives way to the compiled one after this many steps, which is well under
# the time that it takes to load numba.
PLAIN_STEPS = 150_000_000
_STEPS_A_NODE = 6_000

Tiling = frozenset[int]  # Its placements, by their numbers.


class Placement(NamedTuple):
    """An outline, by its number, at one place. The cells are in reading order."""

    outline: int
    cells: Cells


class Board:
    """A soundly cut board, as outlines and the places where they fit."""

    def __init__(self, blocks: list[Cells]) -> None:
        self.cells = sorted(cell for block in blocks for cell in block)
        self.rows = 1 + max(row for row, _ in self.cells)
        self.columns = 1 + max(column for _, column in self.cells)
        outlines = Counter(outline_of(block) for block in blocks)
        self.copies = list(outlines.values())  # How many blocks have each outline.

        inside = set(self.cells)
        self.placements: list[Placement] = []
        # In this order, the placements that cover any one cell have nearby numbers.
        by_column = sorted(self.cells, key=lambda cell: cell[::-1])
        for row, column in self.cells if self.rows >= self.columns else by_column:
            for number, outline in enumerate(outlines):
                cells = tuple([(row + down, column + across) for down, across in outline])
                if inside.issuperset(cells):
                    self.placements.append(Placement(number, cells))

        given = set(blocks)
        self.intended: Tiling = frozenset(
            number for number, placement in enumerate(self.placements) if placement.cells in given
        )


def outline_of(block: Cells) -> Cells:
    return moved(block, (0, 0))


def moved(block: Cells, first: Cell) -> Cells:
    """The block, moved so that its first cell is at `first`."""
    down, across = first[0] - block[0][0], first[1] - block[0][1]
    return tuple([(row + down, column + across) for row, column in block])


class NoKernelError(Exception):
    """The board needs the compiled search, and numba can't be imported."""


def tilings(board: Board, budget: Budget) -> Iterator[Tiling]:
    """Each tiling once, the intended one first, from the cheapest search that can finish."""
    yield board.intended
    seen = {board.intended}
    try:
        # This has an allowance of its own, the same at any effort.
        for tiling in plain_tilings(board, Budget(PLAIN_STEPS)):
            if tiling not in seen:
                seen.add(tiling)
                yield tiling
    except BudgetError:
        try:
            from .compiled import compiled_tilings
        except ImportError as error:
            raise NoKernelError from error
        yield from (tiling for tiling in compiled_tilings(board, budget) if tiling not in seen)


def plain_tilings(board: Board, budget: Budget) -> Iterator[Tiling]:
    """The search in pure Python. A set of cells or of placements is an int, with a bit for each."""
    stride = board.columns + 1  # The spare column keeps rows from touching.
    spots = [[r * stride + c for r, c in placement.cells] for placement in board.placements]
    covering = [0] * (board.rows * stride)  # For each cell, the placements that cover it.
    of_outline = [0] * len(board.copies)
    for number, placement in enumerate(board.placements):
        of_outline[placement.outline] |= 1 << number
        for spot in spots[number]:
            covering[spot] |= 1 << number

    # A node is the empty cells, the placements still possible, and the placements made.
    everywhere = sum(1 << (r * stride + c) for r, c in board.cells)
    stack = [(everywhere, (1 << len(spots)) - 1, 0)]
    while stack:
        empty, possible, made = stack.pop()
        if not empty:
            yield frozenset(_members(made))
            continue
        # Any empty cell would do. Corners have the fewest options, and there is always one.
        mid_row, mid_column = empty << 1 & empty >> 1, empty << stride & empty >> stride
        corners = empty & ~mid_row & ~mid_column
        options = min((covering[spot] & possible for spot in _members(corners)), key=int.bit_count)
        budget.spend(options.bit_count() * (_STEPS_A_NODE + 3 * len(spots)))
        for number in _members(options):
            still_empty, still_possible, now_made = empty, possible, made | 1 << number
            for spot in spots[number]:
                still_empty ^= 1 << spot
                still_possible &= ~covering[spot]
            outline = board.placements[number].outline
            if (now_made & of_outline[outline]).bit_count() == board.copies[outline]:
                still_possible &= ~of_outline[outline]
            stack.append((still_empty, still_possible, now_made))


def _members(bits: int) -> Iterator[int]:
    while bits:
        highest = bits.bit_length() - 1
        yield highest
        bits ^= 1 << highest
