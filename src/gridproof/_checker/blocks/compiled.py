"""Running the search for tilings in the numba kernel. Importing this imports numpy and numba."""

from collections.abc import Iterator

import numpy as np

from ..common.budget import Budget
from . import kernel
from .kernel import STRIDE, Array
from .tilings import Board, Tiling

# The kernel comes back this often, so that Python can see Ctrl-C and the budget.
STEPS_A_SLICE = 50_000_000
_STEPS_A_CALL = 5_000
# These three affect only speed.
_PASSES = 2
_SCARCE = 32  # An outline with no more placements than this is worth reasoning from.
_STEPS_A_PLACEMENT = 10_000


class Tables:
    """A board as the arrays that the kernel reads. `kernel.search` says what each one holds."""

    def __init__(self, board: Board, budget: Budget) -> None:
        count = len(board.placements)
        budget.spend(count * _STEPS_A_PLACEMENT)
        self._board = board
        self._cells = [[r * STRIDE + c for r, c in p.cells] for p in board.placements]
        self.words = (count + 63) // 64  # Of 64 bits, in a set of placements.
        self.outline_of = np.array([p.outline for p in board.placements], np.int64)

        # One item for each cell of each placement.
        cells = np.array([cell for cells in self._cells for cell in cells], np.int64)
        numbers = np.repeat(np.arange(count), [len(cells) for cells in self._cells])
        self.covering = self._sets(board.rows * STRIDE, cells, numbers)
        self.of_outline = self._sets(len(board.copies), self.outline_of, np.arange(count))
        self.everything: Array = np.bitwise_or.reduce(self.of_outline)
        self.footprint = np.zeros((count, board.rows + 2), np.int64)
        np.bitwise_or.at(self.footprint, (numbers, cells // STRIDE + 1), 1 << cells % STRIDE)

        used = self.covering != 0
        spans = np.stack([used.argmax(1), self.words - used[:, ::-1].argmax(1)], 1)
        self.spans = spans.astype(np.uint64)  # Unsigned, so that numba can vectorise over them.

        self.compatible = np.empty((count, self.words), np.int64)
        for number, placement in enumerate(board.placements):
            clashing = np.bitwise_or.reduce(self.covering[self._cells[number]])
            if board.copies[placement.outline] == 1:
                clashing |= self.of_outline[placement.outline]
            self.compatible[number] = self.everything & ~clashing
        self._narrow(budget)

    def _sets(self, count: int, owners: Array, members: Array) -> Array:
        """`count` sets of placements, with each member in its owner's."""
        sets = np.zeros((count, self.words), np.int64)
        np.bitwise_or.at(sets, (owners, members // 64), np.int64(1) << members % 64)
        return sets

    def _narrow(self, budget: Budget) -> None:
        """Rule out pairs that leave a cell beside them, or a scarce outline, with no placement."""
        inside = {r * STRIDE + c for r, c in self._board.cells}
        scarce = np.flatnonzero(np.bincount(self.outline_of) <= _SCARCE).tolist()
        sets = np.concatenate([self.covering, self.of_outline])
        needs = []
        for cells, placement in zip(self._cells, self._board.placements, strict=True):
            beside = {cell + step for cell in cells for step in (-STRIDE, -1, 1, STRIDE)}
            outlines = [len(self.covering) + o for o in scarce if o != placement.outline]
            needs.append(sorted(beside.intersection(inside).difference(cells)) + outlines)
        for _ in range(_PASSES):
            for number, rows in enumerate(needs):
                steps = kernel.narrow(self.compatible, number, sets[rows])
                budget.spend(steps + _STEPS_A_PLACEMENT // 2)


def compiled_tilings(board: Board, budget: Budget) -> Iterator[Tiling]:
    tables = Tables(board, budget)
    blocks = sum(board.copies)
    left = np.array(board.copies, np.int64)
    possible = np.zeros((blocks + 1, tables.words), np.int64)
    possible[0] = tables.everything
    empty = np.zeros((blocks + 1, board.rows + 2), np.int64)
    empty[0] = np.bitwise_or.reduce(tables.footprint)
    branch = np.full(blocks + 1, kernel.NONE, np.int64)
    made = np.full(blocks + 1, kernel.NONE, np.int64)

    depth = 0
    while depth >= 0:
        depth, steps, tiled = kernel.search(
            tables.covering,
            tables.spans,
            tables.of_outline,
            left,
            tables.outline_of,
            tables.footprint,
            tables.compatible,
            possible,
            empty,
            branch,
            made,
            depth,
            STEPS_A_SLICE,
        )
        budget.spend(steps + _STEPS_A_CALL)
        if tiled:
            yield frozenset(made[:blocks].tolist())
