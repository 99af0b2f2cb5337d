"""The search that `tilings.py` explains, compiled by numba. Importing this imports numba.

A set of placements is a row of 64-bit words. A cell is a number, `row * STRIDE + column`.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from ..resources import Budget
from .tilings import CutBoard, Tiling

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

STRIDE = 32
NONE = -1
# The compiled search returns this often, so that Python can see Ctrl-C and the budget.
STEPS_A_SLICE = 50_000_000
_STEPS_A_CALL = 5_000
# These three affect only speed.
_PASSES = 2
_SCARCE = 32  # An outline with no more placements than this is worth reasoning from.
_STEPS_A_PLACEMENT = 10_000


class _BoardArrays:
    """Holds a board as the arrays that `search` reads, and that its parameters explain."""

    def __init__(self, board: CutBoard, budget: Budget) -> None:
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
        """Return `count` sets of placements, with each member put in the set of its owner."""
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
                steps = narrow(self.compatible, number, sets[rows])
                budget.spend(steps + _STEPS_A_PLACEMENT // 2)


def compiled_tilings(board: CutBoard, budget: Budget) -> Iterator[Tiling]:
    """Yield every tiling, by running the compiled search a slice at a time."""
    arrays = _BoardArrays(board, budget)
    blocks = sum(board.copies)
    left = np.array(board.copies, np.int64)
    possible = np.zeros((blocks + 1, arrays.words), np.int64)
    possible[0] = arrays.everything
    empty = np.zeros((blocks + 1, board.rows + 2), np.int64)
    empty[0] = np.bitwise_or.reduce(arrays.footprint)
    branch = np.full(blocks + 1, NONE, np.int64)
    made = np.full(blocks + 1, NONE, np.int64)

    depth = 0
    while depth >= 0:
        depth, steps, tiled = search(
            arrays.covering,
            arrays.spans,
            arrays.of_outline,
            left,
            arrays.outline_of,
            arrays.footprint,
            arrays.compatible,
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


def _compile(function: F) -> F:
    try:
        return cast(F, njit(cache=True)(function))
    except RuntimeError:  # There is no folder that numba can write its cache to.
        return cast(F, njit(function))


def _popcount(_context: Any, _word: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


# The bits set in a word. The lowest one's position is `_count(~word & (word - 1))`.
_count = cast(Callable[[int], int], intrinsic(_popcount))


@_compile
def narrow(compatible: Array, number: int, needs: Array) -> int:
    """Rule out partners of placement `number`, and return the steps taken.

    Each of `needs` is a set that `number` isn't in, and that every tiling takes a member of.
    So a partner must either be such a member or be compatible with one, and that member must
    be compatible with `number`.
    """
    words = compatible.shape[1]
    supported = np.empty(words, np.int64)
    steps = 0
    for need in range(len(needs)):
        for w in range(words):
            supported[w] = needs[need, w]
        for w in range(words):
            members = needs[need, w] & compatible[number, w]
            while members != 0:
                member = 64 * w + _count(~members & (members - 1))
                members &= members - 1
                for i in range(words):
                    supported[i] |= compatible[member, i]
                steps += 5 + words // 4
        for w in range(words):
            lost = compatible[number, w] & ~supported[w]
            compatible[number, w] ^= lost
            while lost != 0:
                partner = 64 * w + _count(~lost & (lost - 1))
                lost &= lost - 1
                compatible[partner, number // 64] &= ~(1 << number % 64)
                steps += 3
        steps += 3 * words
    return steps


@_compile
def search(
    covering: Array,  # For each cell, the placements that cover it,
    spans: Array,  # and the range of words that they lie in.
    of_outline: Array,  # For each outline, its placements,
    left: Array,  # and how many of its blocks are still to place.
    outline_of: Array,  # For each placement, its outline,
    footprint: Array,  # its cells, laid out like `empty`,
    compatible: Array,  # and the placements that may share a tiling with it.
    possible: Array,  # For each depth, the placements that are allowed and untried,
    empty: Array,  # the empty cells as one word a row, between two rows that have none,
    branch: Array,  # the cell being branched on, or NONE,
    made: Array,  # and the placement being tried there, or NONE.
    depth: int,
    allowance: int,
) -> tuple[int, int, bool]:
    """Search until `made` is a tiling or the allowance is spent. All state is in the arguments.

    Returns the depth to resume at (-1 at the end), the steps taken, and whether it tiled.
    """
    words, rows, blocks = possible.shape[1], empty.shape[1], len(made) - 1
    steps = 0
    while depth >= 0 and steps < allowance:
        if depth == blocks:
            return depth - 1, steps, True

        if branch[depth] == NONE:
            # Any empty cell would do. Corners have the fewest options, and there is always one.
            fewest = 64 * words + 1
            for row in range(1, rows - 1):
                here = empty[depth, row]
                corners = here & ~(here << 1 & here >> 1)
                corners &= ~(empty[depth, row - 1] & empty[depth, row + 1])
                while corners != 0 and fewest > 0:
                    cell = (row - 1) * STRIDE + _count(~corners & (corners - 1))
                    corners &= corners - 1
                    options = 0
                    for w in range(spans[cell, 0], spans[cell, 1]):
                        options += _count(covering[cell, w] & possible[depth, w])
                    steps += 10 + words // 8
                    if options < fewest:
                        fewest = options
                        branch[depth] = cell
        else:
            left[outline_of[made[depth]]] += 1

        cell = branch[depth]
        made[depth] = NONE
        for w in range(spans[cell, 0], spans[cell, 1]):
            untried = covering[cell, w] & possible[depth, w]
            if untried != 0:
                made[depth] = 64 * np.int64(w) + _count(~untried & (untried - 1))
                possible[depth, w] ^= untried & -untried
                break
        number = made[depth]
        if number == NONE:
            branch[depth] = NONE
            depth -= 1
            continue

        outline = outline_of[number]
        left[outline] -= 1
        for i in range(words):
            possible[depth + 1, i] = possible[depth, i] & compatible[number, i]
        if left[outline] == 0:
            for i in range(words):
                possible[depth + 1, i] &= ~of_outline[outline, i]
        for row in range(rows):
            empty[depth + 1, row] = empty[depth, row] & ~footprint[number, row]
        depth += 1
        steps += 70 + words
    return depth, steps, False
