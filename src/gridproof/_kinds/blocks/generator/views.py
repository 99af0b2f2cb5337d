"""A cut as the tiler sees it. The same cut can take ten times the steps from another corner."""

from collections.abc import Sequence
from itertools import product

from gridproof._core.geometry import Position, Size

from ..value import Block, Outline, outline_of
from .tiler import Tiler, can_hold

# The steps taken to fill this many rows in every way foretell the steps for the whole board.
PROBED_ROWS = 2


class View:
    def __init__(
        self, size: Size, blocks: Sequence[Block], turn: bool, flips: tuple[bool, ...]
    ) -> None:
        self._board, self._turn, self._flips = size, turn, flips
        self.size = Size(size.columns, size.rows) if turn else size
        # Each block keeps its own cells, but in this view's reading order.
        self.groups: dict[Outline, list[Block]] = {}
        for block in blocks:
            ordered = tuple(sorted(block, key=self.seen))
            self.groups.setdefault(outline_of(tuple(map(self.seen, ordered))), []).append(ordered)

    def seen(self, cell: Position) -> Position:
        row = self._board.rows - 1 - cell[0] if self._flips[0] else cell[0]
        column = self._board.columns - 1 - cell[1] if self._flips[1] else cell[1]
        return (column, row) if self._turn else (row, column)

    def tiler(self, prune: bool = True) -> Tiler:
        return Tiler(self.size, list(self.groups), list(map(len, self.groups.values())), prune)

    def probe(self, budget: int) -> int:
        if not can_hold(self.size, list(self.groups)):
            return budget
        return self.tiler().probe(min(PROBED_ROWS, self.size.rows) * self.size.columns, budget)


def plain_view(size: Size, blocks: Sequence[Block]) -> View:
    return View(size, blocks, size.columns > size.rows, (False, False))


def easiest_view(size: Size, blocks: Sequence[Block], budget: int) -> View | None:
    """Always along a short side. None if the tiler cannot hold the cut."""
    turns = (False, True) if size.rows == size.columns else (size.columns > size.rows,)
    best = None
    for turn, *flips in product(turns, (False, True), (False, True)):
        view = View(size, blocks, turn, tuple(flips))
        if can_hold(view.size, list(view.groups)):
            steps = view.probe(budget)
            if best is None or steps < budget:
                best, budget = view, steps
            if budget < 1000:  # Too easy for the corner to matter.
                break
    return best
