"""Searching all the fillings of a cut for one that scores more than the intended answer.

A *tiling* says where each outline goes, and a *filling* also deals the blocks of each outline among
its places. The tiler finds every tiling and `is_beaten` tries every deal, so none is missed. A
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

from ..puzzle import SHORTEST_RUN, Block, Outline, outline_of
from .tiler import Tiler, can_hold
from .trie import Ints, Trie, child, kernel, trie_of


class Outcome(NamedTuple):
    verdict: Literal["proven", "beaten", "undecided"]
    fillings: int = 0  # all of them, when proven
    steps: int = 0


# The steps taken to fill this many rows in every way foretell the steps for the whole board.
PROBED_ROWS = 2


class View:
    """A cut as the tiler sees it, turned or mirrored."""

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
        """Return where a cell of the board is in this view."""
        row = self._board.rows - 1 - cell[0] if self._flips[0] else cell[0]
        column = self._board.columns - 1 - cell[1] if self._flips[1] else cell[1]
        return (column, row) if self._turn else (row, column)

    def tiler(self, prune: bool = True) -> Tiler:
        return Tiler(self.size, list(self.groups), list(map(len, self.groups.values())), prune)

    def probe(self, budget: int) -> int:
        """Return the steps that the first rows take to tile in every way, up to the budget."""
        if not can_hold(self.size, list(self.groups)):
            return budget
        return self.tiler().probe(min(PROBED_ROWS, self.size.rows) * self.size.columns, budget)


def plain_view(size: Size, blocks: Sequence[Block]) -> View:
    """Return the view whose rows lie along the board's short side, with no mirroring."""
    return View(size, blocks, size.columns > size.rows, (False, False))


def easiest_view(size: Size, blocks: Sequence[Block], budget: int) -> View | None:
    """Return the view that looks cheapest to search, or None if the tiler can hold none."""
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


class Hand(NamedTuple):
    """The blocks, grouped by outline. Blocks of one *pattern* have the same letters too."""

    first: Ints  # [outline]: its first block; one more item ends the last group
    patterns: Ints  # [block]: its pattern, rising within each group
    letters: Ints  # [pattern, i]
    offsets: Ints  # [outline, i]: from the outline's first cell, as the tiler sees the board
    sizes: Ints  # [outline]
    home: Ints  # [the tiler's cell]: the same cell on the board as the player sees it


@kernel
def score(trie: Trie, grid: Ints, rows: int, columns: int) -> int:
    """Count the runs, across and down, that are words. The grid is flat, row by row."""
    total = 0
    for start in range(rows * columns):
        for step, room in ((1, columns - start % columns), (columns, rows - start // columns)):
            node = 0
            for i in range(room if room >= SHORTEST_RUN else 0):
                node = child(trie, node, grid[start + i * step])
                if not node:
                    break
                total += trie.is_word[node]
    return total


@kernel
def _next_order(items: Ints, first: int, stop: int) -> bool:
    """Step a range to its next distinct permutation. After the last, sort it and return False."""
    i = stop - 2
    while i >= first and items[i] >= items[i + 1]:
        i -= 1
    if i >= first:
        j = stop - 1
        while items[j] <= items[i]:
            j -= 1
        items[i], items[j] = items[j], items[i]
    low, high = i + 1, stop - 1
    while low < high:
        items[low], items[high] = items[high], items[low]
        low, high = low + 1, high - 1
    return i >= first


@kernel
def is_beaten(trie: Trie, hand: Hand, tiling: Ints, rows: int, columns: int, target: int) -> bool:
    """Return whether any way to deal the blocks into this tiling scores more than `target`."""
    outlines = len(hand.sizes)
    grid = np.zeros(rows * columns, np.int32)
    starts, dealt = np.zeros(len(hand.patterns), np.int32), np.zeros(outlines, np.int32)
    cell = 0
    for turn in range(len(hand.patterns)):
        outline = tiling[turn]
        while grid[cell]:
            cell += 1
        starts[hand.first[outline] + dealt[outline]] = cell
        dealt[outline] += 1
        for i in range(hand.sizes[outline]):
            grid[cell + hand.offsets[outline, i]] = 1
    changed = outlines - 1  # The groups up to this one are in a new order.
    while changed < outlines:
        for outline in range(changed + 1):
            for block in range(hand.first[outline], hand.first[outline + 1]):
                for i in range(hand.sizes[outline]):
                    cell = hand.home[starts[block] + hand.offsets[outline, i]]
                    grid[cell] = hand.letters[hand.patterns[block], i]
        if score(trie, grid, rows, columns) > target:
            return True
        changed = 0
        while changed < outlines and not _next_order(
            hand.patterns, hand.first[changed], hand.first[changed + 1]
        ):
            changed += 1
    return False


# Scoring a filling takes about as long as this many of the tiler's steps for each cell.
STEPS_PER_SCORED_CELL = 2
PROBE_SHARE = 100


def _padded(rows: Sequence[Sequence[int]]) -> Ints:
    width = max(map(len, rows))
    return np.array([[*row, *[0] * (width - len(row))] for row in rows], np.int32)


def _hand(view: View, grid: Sequence[Letters], numbers: Mapping[Letter, int]) -> tuple[Hand, int]:
    """Return the hand, and the number of different ways to deal it into any one tiling."""
    patterns: list[int] = []
    letters: list[list[int]] = []
    deals = 1
    for blocks in view.groups.values():
        alike = Counter(tuple(grid[row][column] for row, column in block) for block in blocks)
        deals *= factorial(len(blocks)) // prod(map(factorial, alike.values()))
        for spelled, count in alike.items():
            patterns += [len(letters)] * count
            letters.append([numbers.get(letter, -1) for letter in spelled])
    width, columns = view.size.columns, len(grid[0])
    offsets = [[(r - o[0][0]) * width + c - o[0][1] for r, c in o] for o in view.groups]
    cells = sorted(product(range(len(grid)), range(columns)), key=view.seen)
    hand = Hand(
        first=np.array([0, *accumulate(map(len, view.groups.values()))], np.int32),
        patterns=np.array(patterns, np.int32),
        letters=_padded(letters),
        offsets=_padded(offsets),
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
    """Try every filling of a cut, within a budget of steps, for one that beats the answer."""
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
    if not tiler.finished:
        return Outcome("undecided", steps=steps)
    return Outcome("proven", tilings * deals, steps)
