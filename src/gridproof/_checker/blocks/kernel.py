"""The inner loops of the search that `tilings.py` explains, compiled by numba.

A set of placements is a row of 64-bit words. A cell is a number, `row * STRIDE + column`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

STRIDE = 32
NONE = -1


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
    """Cells until `made` is a tiling or the allowance is spent. All state is in the arguments.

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
