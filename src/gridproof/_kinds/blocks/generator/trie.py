"""A dictionary as a trie in flat arrays, for the kernels."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gridproof._core.geometry import Letter, Letters

from .compiled import Ints, kernel


class Trie(NamedTuple):
    """Nodes are numbered breadth first from the root, 0, so a node's children are consecutive."""

    first_child: Ints  # node i's children are first_child[i] up to first_child[i + 1]
    letter: Ints  # on the edge into each node, rising among siblings
    is_word: Ints


def numbering(letters: Iterable[Letter]) -> dict[Letter, int]:
    return {letter: number for number, letter in enumerate(sorted(set(letters)))}


@lru_cache(maxsize=4)
def trie_of(words: frozenset[Letters]) -> tuple[Trie, dict[Letter, int]]:
    numbers = numbering(letter for word in words for letter in word)
    lengths = np.fromiter(map(len, words), np.int64)
    flat = np.fromiter((numbers[letter] for word in words for letter in word), np.int64)
    starts = np.cumsum(lengths) - lengths
    nodes = np.zeros(len(words), np.int64)  # where each word has got to
    edges, ends, count = [np.array([-1])], [], 1
    for depth in range(int(lengths.max(initial=0))):
        keys = nodes * len(numbers) + flat[starts + depth]
        level, index = np.unique(keys, return_inverse=True)
        nodes, going = count + index, lengths > depth + 1
        edges.append(level)
        ends.append(nodes[~going])
        count += len(level)
        nodes, starts, lengths = nodes[going], starts[going], lengths[going]
    parent, letter = np.divmod(np.concatenate(edges), max(1, len(numbers)))
    is_word = np.zeros(count, np.int32)
    for finished in ends:
        is_word[finished] = 1
    first_child = np.searchsorted(parent, np.arange(count + 1))
    return Trie(first_child.astype(np.int32), letter.astype(np.int32), is_word), numbers


@kernel
def child(trie: Trie, node: int, letter: int) -> int:
    """The node one letter on, or 0 if no word goes that way."""
    low, high = trie.first_child[node], trie.first_child[node + 1]
    while low < high:
        middle = (low + high) >> 1
        if trie.letter[middle] == letter:
            return int(middle)
        if trie.letter[middle] < letter:
            low = middle + 1
        else:
            high = middle
    return 0
