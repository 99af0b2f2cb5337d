"""What the kernels share: how they are compiled, and a dictionary as a trie in flat arrays."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from gridproof._base.geometry import Letter, Letters

F = TypeVar("F", bound=Callable[..., Any])
Ints = NDArray[np.int32]
Bits = NDArray[np.uint64]


def kernel(function: F) -> F:
    """Compile a function with numba, and cache the result on disk if there is a place for it."""
    try:
        return cast(F, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # There is nowhere to write the cache.
        return cast(F, numba.njit(nogil=True)(function))


def _lowest_bit(context: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 0))

    return numba.uint64(numba.uint64), emit


# The index of the lowest set bit, or 64: one machine instruction, which numba does not expose.
lowest_bit: Callable[[Any], Any] = intrinsic(_lowest_bit)


class Trie(NamedTuple):
    """Nodes are numbered breadth first from the root, 0, so a node's children are consecutive."""

    first_child: Ints  # node i's children are first_child[i] up to first_child[i + 1]
    letter: Ints  # on the edge into each node, rising among siblings
    is_word: Ints


@lru_cache(maxsize=4)
def trie_of(words: frozenset[Letters]) -> tuple[Trie, dict[Letter, int]]:
    """Return the trie of some words, and the number that stands for each letter in it."""
    alphabet = sorted({letter for word in words for letter in word})
    numbers = {letter: number for number, letter in enumerate(alphabet)}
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


def nodes_of(words: frozenset[Letters]) -> dict[Letters, int]:
    """Return the node where each word ends."""
    trie, numbers = trie_of(words)
    alphabet, letters = list(numbers), trie.letter.tolist()
    spelled: list[Letters] = [()]
    for node, (first, after) in enumerate(pairwise(trie.first_child.tolist())):
        spelled += [(*spelled[node], alphabet[letter]) for letter in letters[first:after]]
    return {spelled[node]: node for node in np.flatnonzero(trie.is_word).tolist()}


@kernel
def child(trie: Trie, node: int, letter: int) -> int:
    """Return the node one letter on, or 0 if no word goes that way."""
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
