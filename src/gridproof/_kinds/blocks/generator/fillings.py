"""Searching all the fillings of a cut for one that scores more than the intended answer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, product
from math import factorial, prod

import numpy as np

from gridproof._core.geometry import Letter, Letters, Size

from ..value import Block
from .compiled import Ints
from .outcome import Outcome
from .scoring import Hand, is_beaten, score
from .trie import trie_of
from .views import View, easiest_view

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
