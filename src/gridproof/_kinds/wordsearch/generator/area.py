"""The cells that a word search may use, and the lines through them."""

from functools import lru_cache
from typing import NamedTuple

from gridproof._core.bitboard import Cells, rectangle
from gridproof._core.geometry import STEPS, Direction, Position, Size

from ..shapes import INSIDE, Shape

OUTSIDE = "\n"  # in the flat text of a grid, a cell that is not in the puzzle


class Way(NamedTuple):
    """A direction on a bitboard: words that run up or left are laid backwards."""

    direction: Direction
    step: int
    backwards: bool


class Area:
    def __init__(self, size: Size, shape: Shape | None = None) -> None:
        self.size = size
        self.stride = stride = size.columns + 1
        self.cells: Cells = rectangle(size, stride)
        if shape:
            self.cells = int(
                "0".join(shape.mask(size)).replace(INSIDE, "1").replace(".", "0")[::-1], 2
            )
        self.span = span = size.rows * stride
        self.outside = [cell for cell in range(span) if not self.cells >> cell & 1]
        self.ways = {
            direction: Way(direction, abs(down * stride + across), (down, across) < (0, 0))
            for direction, (down, across) in STEPS.items()
        }
        self.steps = (1, stride - 1, stride, stride + 1)
        # Lines wrap through the unused column, so a few slices hold all of them.
        self._slices = [slice(first, None, step) for step in self.steps for first in range(step)]
        self.cell_at = [cell for part in self._slices for cell in (*range(span)[part], -1)]

    def lines(self, flat: str) -> str:
        """Every row, column and diagonal in one text, which `cell_at` maps back to cells."""
        return OUTSIDE.join([flat[part] for part in self._slices])

    def position(self, cell: int) -> Position:
        return divmod(cell, self.stride)

    def longest_run(self, directions: tuple[Direction, ...]) -> int:
        longest = 0
        for step in {self.ways[direction].step for direction in directions}:
            starts, length = self.cells, 0
            while starts:
                starts, length = starts & starts >> step, length + 1
            longest = max(longest, length)
        return longest


area_of = lru_cache(maxsize=32)(Area)
