"""Searching all the fillings of a cut for one that scores more than the intended answer.

A *tiling* says where each outline goes, and a *filling* also deals the blocks of each outline among
its places. The tiler finds every tiling and the scorer tries every deal, so nothing is missed. A
*view* is the board turned or mirrored for the tiler's sake: the same cut can take ten times the
steps from another corner, and the steps spent on the first two rows foretell which is cheapest.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, product
from math import factorial, prod
from typing import Literal, NamedTuple

import numpy as np

from gridproof._base.geometry import Letter, Letters, Position, Size

from ..puzzle import Block, Outline, outline_of
from .scoring import Hand, is_beaten, score
from .tiler import Tiler, can_hold
from .trie import Ints, trie_of


class Outcome(NamedTuple):
    verdict: Literal["proven", "beaten", "undecided"]
    fillings: int = 0  # all of them, when proven
    steps: int = 0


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


# Scoring a filling takes about as long as this many of the tiler's steps for each cell.
STEPS_PER_SCORED_CELL = 2
PROBE_SHARE = 100


def _table(rows: Sequence[Sequence[int]]) -> Ints:
    width = max(map(len, rows))
    return np.array([[*row, *[0] * (width - len(row))] for row in rows], np.int32)


def _hand(view: View, grid: Sequence[Letters], numbers: Mapping[Letter, int]) -> tuple[Hand, int]:
    """The hand, and the number of different ways to deal it into any one tiling."""
    kinds: list[int] = []
    letters: list[list[int]] = []
    deals = 1
    for blocks in view.groups.values():
        alike = Counter(tuple(grid[row][column] for row, column in block) for block in blocks)
        deals *= factorial(len(blocks)) // prod(map(factorial, alike.values()))
        for spelled, count in alike.items():
            kinds += [len(letters)] * count
            letters.append([numbers.get(letter, -1) for letter in spelled])
    width, columns = view.size.columns, len(grid[0])
    offsets = [[(r - o[0][0]) * width + c - o[0][1] for r, c in o] for o in view.groups]
    cells = sorted(product(range(len(grid)), range(columns)), key=view.seen)
    hand = Hand(
        first=np.array([0, *accumulate(map(len, view.groups.values()))], np.int32),
        kinds=np.array(kinds, np.int32),
        letters=_table(letters),
        offsets=_table(offsets),
        sizes=np.array(list(map(len, view.groups)), np.int32),
        home=np.array([row * columns + column for row, column in cells], np.int32),
    )
    return hand, deals


def score_of(grid: Sequence[Letters], words: frozenset[Letters]) -> int:
    trie, numbers = trie_of(words)
    flat = np.array([numbers.get(letter, -1) for row in grid for letter in row], np.int32)
    return score(trie, flat, len(grid), len(grid[0]))


def search(
    grid: Sequence[Letters], blocks: Sequence[Block], words: frozenset[Letters], budget: int
) -> Outcome:
    rows, columns = size = Size(len(grid), len(grid[0]))
    view = easiest_view(size, blocks, budget // PROBE_SHARE + 1)
    if view is None:
        return Outcome("undecided")
    trie, numbers = trie_of(words)
    hand, deals = _hand(view, grid, numbers)
    price, target = deals * rows * columns * STEPS_PER_SCORED_CELL, score_of(grid, words)
    tiler, tilings = view.tiler(), 0
    for batch in tiler.tilings(budget if price <= budget else 0):
        for tiling in batch:
            tilings += 1
            if tilings * price > budget:
                return Outcome("undecided", steps=tiler.steps + budget)
            if is_beaten(trie, hand, tiling, rows, columns, target):
                return Outcome("beaten", steps=tiler.steps + tilings * price)
    steps = tiler.steps + tilings * price
    return (
        Outcome("proven", tilings * deals, steps)
        if tiler.finished
        else Outcome("undecided", steps=steps)
    )
