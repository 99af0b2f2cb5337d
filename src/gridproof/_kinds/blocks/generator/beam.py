"""The kernels that fill a grid: a beam search, cell by cell, over the row's and columns' tries.

A *beam* is the best few thousand part-filled grids. Each grows by one letter in every way that
both its row and its column can go on spelling words, and the best are kept. A line's *outlook* is
the weight of all the ways to finish it, with letters weighted by how common they are, since the
crossing lines must agree to them. A grid's score is the weight of its finished words plus the
outlook of each open line, so the beam drops grids that are heading for a dead end early.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .trie import Ints, Trie, kernel

Floats = NDArray[np.float64]
DEAD = -(2**28)  # the outlook of a line that cannot be completed
# The fields of a candidate: whose child it is, the nodes it reaches, and which words it ends.
PARENT, ROW_NODE, COLUMN_NODE, ENDS, SCORE = range(5)
ENDS_ROW, ENDS_COLUMN = 1, 2


class BeamTables(NamedTuple):
    """What the kernels know about the words."""

    trie: Trie
    outlook: Ints  # [cells left, node]: the log of the weight of all ways to finish the line
    worth: Ints  # [node]: the log of the weight of the word that ends there
    rude: Ints  # [state, letter]: the next state of the rude-word automaton
    matched: Ints  # [state]: the length of the longest rude word that ends there, or 0
    spared: Ints  # [node]: the length of the featured word's start that it spells, or 0


class Beam(NamedTuple):
    """Partial grids. Line 0 is the current row, and line 1 + c is column c."""

    scores: Ints
    nodes: Ints  # [grid, line]
    rude: Ints  # [grid, line]
    used: Ints  # [grid, i]: item 0 counts the entries so far, and the rest are their nodes


@kernel
def completions(trie: Trie, weights: Floats, frequency: Floats, longest: int) -> Floats:
    """Return, by cells left and node, the total weight of the ways to finish a line.

    Each letter to come is weighted by its frequency, since the crossing line must agree to it.
    """
    ways = np.zeros((longest + 1, len(weights)))
    ways[0, 0] = 1.0
    for left in range(1, longest + 1):
        for node in range(len(weights)):
            total = 0.0
            for after in range(trie.first_child[node], trie.first_child[node + 1]):
                onward = ways[left - 1, after] + weights[after] * ways[left - 1, 0]
                total += frequency[trie.letter[after]] * onward
            ways[left, node] = total
    return ways


@kernel
def expand(tables: BeamTables, beam: Beam, line: int, across: int, down: int, out: Ints) -> int:
    """Write each way to add one letter to `out`, and return their count.

    `across` and `down` are the cells left in the row and the column after that letter.
    """
    trie, outlook, worth, rude, matched, spared = tables
    count = 0
    for grid in range(len(beam.scores)):
        row, column = beam.nodes[grid, 0], beam.nodes[grid, line]
        base = beam.scores[grid] - outlook[across + 1, row] - outlook[down + 1, column]
        a, b = trie.first_child[row], trie.first_child[column]
        while a < trie.first_child[row + 1] and b < trie.first_child[column + 1]:
            letter, other = trie.letter[a], trie.letter[b]
            # A rude word may end here only if it lies wholly inside a featured word.
            if (
                letter == other
                and matched[rude[beam.rude[grid, 0], letter]] <= spared[a]
                and matched[rude[beam.rude[grid, line], letter]] <= spared[b]
            ):
                for ends in range(4):
                    one = worth[a] + outlook[across, 0] if ends & ENDS_ROW else outlook[across, a]
                    two = worth[b] + outlook[down, 0] if ends & ENDS_COLUMN else outlook[down, b]
                    if min(one, two) > DEAD // 2 and count < out.shape[1]:
                        out[PARENT, count], out[ENDS, count] = grid, ends
                        out[ROW_NODE, count], out[COLUMN_NODE, count] = a, b
                        out[SCORE, count] = base + one + two
                        count += 1
            a += letter <= other
            b += other <= letter
    return count


@kernel
def _is_used(used: Ints, grid: int, node: int) -> bool:
    found = False
    for i in range(1, used[grid, 0] + 1):
        found |= used[grid, i] == node
    return found


@kernel
def advance(tables: BeamTables, beam: Beam, line: int, last: bool, chosen: Ints, new: Beam) -> int:
    """Write the chosen candidates that repeat no entry to `new`, and return their count.

    Those candidates are also moved to the front of `chosen`.
    """
    count = 0
    for i in range(chosen.shape[1]):
        grid, ends = chosen[PARENT, i], chosen[ENDS, i]
        row, column = chosen[ROW_NODE, i], chosen[COLUMN_NODE, i]
        if ends & ENDS_ROW and _is_used(beam.used, grid, row):
            continue
        if ends & ENDS_COLUMN and (
            _is_used(beam.used, grid, column) or (ends & ENDS_ROW and row == column)
        ):
            continue
        for k in range(beam.nodes.shape[1]):
            new.nodes[count, k], new.rude[count, k] = beam.nodes[grid, k], beam.rude[grid, k]
        for k in range(beam.used[grid, 0] + 1):
            new.used[count, k] = beam.used[grid, k]
        for k, node, ended in ((0, row, ends & ENDS_ROW), (line, column, ends & ENDS_COLUMN)):
            new.rude[count, k] = tables.rude[beam.rude[grid, k], tables.trie.letter[node]]
            new.nodes[count, k] = 0 if ended else node
            if ended:
                new.used[count, 0] += 1
                new.used[count, new.used[count, 0]] = node
        if last:
            new.rude[count, 0] = 0
        new.scores[count] = chosen[SCORE, i]
        for k in range(chosen.shape[0]):
            chosen[k, count] = chosen[k, i]
        count += 1
    return count
