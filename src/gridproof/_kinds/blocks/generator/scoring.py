"""The kernel that scores every way to deal a tiling's places among the blocks that fit them."""

from typing import NamedTuple

import numpy as np

from ..puzzle import SHORTEST_RUN
from .trie import Ints, Trie, child, kernel


class Hand(NamedTuple):
    """The blocks, grouped by outline. Blocks of one kind have the same letters too."""

    first: Ints  # [outline]: its first block; one more item ends the last group
    kinds: Ints  # [block], rising within each group
    letters: Ints  # [kind, i]
    offsets: Ints  # [outline, i]: from the outline's first cell, as the tiler sees the board
    sizes: Ints  # [outline]
    home: Ints  # [the tiler's cell]: the same cell on the board as the player sees it


@kernel
def score(trie: Trie, grid: Ints, rows: int, columns: int) -> int:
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
    """Step a range to its next distinct permutation. After the last, sort it and say False."""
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
    outlines = len(hand.sizes)
    grid = np.zeros(rows * columns, np.int32)
    starts, dealt = np.zeros(len(hand.kinds), np.int32), np.zeros(outlines, np.int32)
    cell = 0
    for turn in range(len(hand.kinds)):
        outline = tiling[turn]
        while grid[cell]:
            cell += 1
        starts[hand.first[outline] + dealt[outline]] = cell
        dealt[outline] += 1
        for i in range(hand.sizes[outline]):
            grid[cell + hand.offsets[outline, i]] = 1
    changed = outlines - 1  # The groups turn like an odometer; those up to this one have moved.
    while changed < outlines:
        for outline in range(changed + 1):
            for block in range(hand.first[outline], hand.first[outline + 1]):
                for i in range(hand.sizes[outline]):
                    cell = hand.home[starts[block] + hand.offsets[outline, i]]
                    grid[cell] = hand.letters[hand.kinds[block], i]
        if score(trie, grid, rows, columns) > target:
            return True
        changed = 0
        while changed < outlines and not _next_order(
            hand.kinds, hand.first[changed], hand.first[changed + 1]
        ):
            changed += 1
    return False
