"""The kernel that finds every way to tile a board with a hand of outlines.

It always fills the first empty cell. All cells before that one are full, so the board is just a
128-bit window that starts there. One table lookup for each byte of the window gives the set of
outlines that fit, with no loop over outlines.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gridproof._base.geometry import Size

from ..puzzle import Outline
from .trie import Bits, Ints, kernel, lowest_bit

MOST_OUTLINES = 64
WINDOW = 128
STEPS_PER_CALL = 5_000_000  # a tenth of a second, after which Python can notice Ctrl-C
TILINGS_PER_CALL = 256
_ONE, _BYTE, _ALL = np.uint64(1), np.uint64(255), np.uint64(2**64 - 1)
_0, _8, _63, _64 = (np.uint64(n) for n in (0, 8, 63, 64))
LOW, HIGH, UNTRIED, CELL, PLACED = range(5)  # the fields of a stack frame
DEPTH, HAND, STEPS = range(3)  # the fields of the registers


# numba's cache holds this class by name, so renaming it breaks a cache that an upgrade leaves.
class TilerTables(NamedTuple):
    shapes: Bits  # [outline]: its low and high window words, from its first cell
    inside: Bits  # [cell]: the outlines that stay on the board from here
    clear: Bits  # [byte of the window, its value]: the outlines that miss those cells
    edges: Bits  # [cell]: the window's cells that are not in the first column; not in the last
    width: int
    smallest: int  # a sealed hole smaller than the smallest block is a dead end


@kernel
def _fill_tables(cells: Ints, rows: int, tables: TilerTables) -> None:
    """Fill the tables in place. Each row of `cells` is (outline, down, across) from its start."""
    shapes, inside, clear, edges, width, _ = tables
    for i in range(len(cells)):
        outline, down, across = cells[i, 0], cells[i, 1], cells[i, 2]
        offset, others = down * width + across, ~(_ONE << np.uint64(outline))
        shapes[outline, offset >> 6] |= _ONE << np.uint64(offset & 63)
        for value in range(256):
            if value >> (offset & 7) & 1:
                clear[offset >> 3, value] &= others
        for cell in range(rows * width):
            if cell // width + down >= rows or not 0 <= cell % width + across < width:
                inside[cell] &= others
    for cell in range(len(edges)):
        for bit in range(64):
            column = (cell + bit) % width
            edges[cell, 0] |= np.uint64(column > 0) << np.uint64(bit)
            edges[cell, 1] |= np.uint64(column < width - 1) << np.uint64(bit)


@kernel
def _has_hole(
    low: np.uint64, not_first: np.uint64, not_last: np.uint64, width: np.uint64, smallest: int
) -> bool:
    """Return whether the window has a sealed hole of up to three cells that no block can fill.

    Cells past its low word count as empty.
    """
    empty = ~low
    west, east = empty << _ONE & not_first, ~(low >> _ONE) & not_last
    north, south = empty << width, ~(low >> width)
    holes = empty & ~(west | east | north | south)
    if smallest > 2:
        two_or_more = west & east | north & south | (west | east) & (north | south)
        tips = empty & ~two_or_more
        # An empty cell whose empty neighbours are all tips is, with them, the whole hole.
        leads_on = west & ~(tips << _ONE) | east & ~(tips >> _ONE)
        leads_on |= north & ~(tips << width) | south & ~(tips >> width)
        three_or_more = west & east & (north | south) | north & south & (west | east)
        holes = empty & ~leads_on & ~(three_or_more if smallest > 3 else two_or_more)
    return bool(smallest > 1 and holes)


@kernel
def _run(
    tables: TilerTables,
    counts: Ints,
    stack: Bits,
    registers: Bits,
    stop: int,
    budget: int,
    found: Ints,
) -> int:
    """Go on until `budget` steps are spent or `found` is full, and return how many it holds.

    A placement that reaches cell `stop` ends its branch; at the board's end that is a tiling.
    """
    shapes, inside, clear, edges, width, smallest = tables
    depth, hand = int(registers[DEPTH]) - 1, registers[HAND]
    steps = tilings = 0
    while depth >= 0 and steps < budget and tilings < len(found):
        untried = stack[depth, UNTRIED]
        if not untried:
            depth -= 1
            if depth >= 0:
                counts[stack[depth, PLACED]] += 1
                hand |= _ONE << stack[depth, PLACED]
            continue
        outline = lowest_bit(untried)
        stack[depth, UNTRIED], stack[depth, PLACED] = untried & (untried - _ONE), outline
        low, high = stack[depth, LOW] | shapes[outline, 0], stack[depth, HIGH] | shapes[outline, 1]
        cell = stack[depth, CELL]
        steps += 1
        if low == _ALL:
            low, high, cell = high, _0, cell + _64
        full = lowest_bit(~low)
        low, high, cell = low >> full | high << (_63 - full) << _ONE, high >> full, cell + full
        if cell >= stop:
            if cell == len(inside):
                for i in range(depth + 1):
                    found[tilings, i] = stack[i, PLACED]
                tilings += 1
            continue
        rest = hand ^ np.uint64(counts[outline] == 1) << outline
        fitting = rest & inside[cell]
        for byte in range(8):
            fitting &= clear[byte, low >> np.uint64(8 * byte) & _BYTE]
        byte, window = 8, high
        while window:
            fitting &= clear[byte, window & _BYTE]
            byte, window = byte + 1, window >> _8
        if fitting and not _has_hole(
            low, edges[cell, 0], edges[cell, 1], np.uint64(width), smallest
        ):
            counts[outline] -= 1
            hand = rest
            depth += 1
            stack[depth, LOW], stack[depth, HIGH] = low, high
            stack[depth, UNTRIED], stack[depth, CELL] = fitting, cell
    registers[DEPTH], registers[HAND] = depth + 1, hand
    registers[STEPS] += np.uint64(steps)
    return tilings


def can_hold(size: Size, outlines: Sequence[Outline]) -> bool:
    """Return whether the outlines are few enough, and short enough, for the tiler's window."""
    spans = ((o[-1][0] - o[0][0]) * size.columns + o[-1][1] - o[0][1] for o in outlines)
    return len(outlines) <= MOST_OUTLINES and max(spans) < WINDOW - 1


class Tiler:
    """Finds the tilings of one board. A tiling lists its outlines in the order they are placed."""

    def __init__(
        self, size: Size, outlines: Sequence[Outline], counts: Sequence[int], prune: bool = True
    ) -> None:
        cells, everything = size.rows * size.columns, 2 ** len(outlines) - 1
        self._counts = np.array(counts, np.int32)
        self._tables = TilerTables(
            np.zeros((len(outlines), 2), np.uint64),
            np.full(cells, everything, np.uint64),
            np.full((WINDOW // 8, 256), everything, np.uint64),
            np.zeros((cells, 2), np.uint64),
            size.columns,
            min(map(len, outlines)) if prune else 1,
        )
        # An outline too wide for the board has cells before its first; it fits nowhere anyway.
        offsets = [
            (i, row - o[0][0], column - o[0][1])
            if max(c for _, c in o) < size.columns
            else (i, size.rows, -size.rows * size.columns)
            for i, o in enumerate(outlines)
            for row, column in o
        ]
        _fill_tables(np.array(offsets, np.int32), size.rows, self._tables)
        self._everything, self._cells = everything, cells
        self.steps, self.finished = 0, False

    def tilings(self, budget: int, stop: int | None = None) -> Iterator[Ints]:
        """Yield batches of tilings. Afterwards, `finished` says whether that was all of them."""
        counts = self._counts.copy()
        stack = np.zeros((self._cells + 1, 5), np.uint64)
        stack[0, UNTRIED] = self._tables.inside[0]
        registers = np.array([1, self._everything, 0], np.uint64)
        self.steps, self.finished = 0, False
        while not self.finished and self.steps < budget:
            found = np.empty((TILINGS_PER_CALL, self._cells), np.int32)
            allowed = min(STEPS_PER_CALL, budget - self.steps)
            count = _run(
                self._tables, counts, stack, registers, stop or self._cells, allowed, found
            )
            self.steps, self.finished = int(registers[STEPS]), not registers[DEPTH]
            if count:
                yield found[:count]

    def probe(self, stop: int, budget: int) -> int:
        """Return the steps needed to fill the board up to cell `stop` in every way."""
        for _ in self.tilings(budget, stop):
            pass
        return self.steps
