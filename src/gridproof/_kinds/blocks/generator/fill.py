"""Source grids: every row and column is a run of whole words, and no entry is used twice."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from gridproof._core.chance import Stream
from gridproof._core.geometry import Letter, Letters, Size

from . import beam as kernels
from .beam import DEAD, Beam, Floats, Tables
from .trie import Ints, trie_of

# Each entry multiplies a grid's weight by this. Smaller buys longer words, and more dead ends.
ENTRY_WEIGHTS = (0.04, 0.02, 0.08)
# Each word's weight is scaled by up to this much, or every grid would start the same way.
NOISE = 30.0
WIDTH_PER_CELL = 150
ATTEMPTS = 9
MOST_WIDTH = 30_000
CANDIDATES_PER_GRID = 40
MOST_REWINDS, REWOUND_ROWS, KEPT_FOR_REWINDS = 12, 4, 500
# From 10x10 up, the least mean length of an entry, in tenths of a letter.
LARGE_CELLS, LEAST_MEAN_LENGTH = 100, 42


class Filled(NamedTuple):
    grid: tuple[Letters, ...]
    lines: list[list[Letters]]  # the entries of each row, and then of each column

    @property
    def entries(self) -> int:
        return sum(map(len, self.lines))


@lru_cache(maxsize=4)
def _rude_automaton(words: frozenset[Letters], rude: frozenset[Letters]) -> Ints:
    """Aho-Corasick over the rude words, both ways round."""
    numbers = trie_of(words)[1]
    spellable = [word for word in rude if all(letter in numbers for letter in word)]
    moves: list[dict[int, int]] = [{}]
    matches = set()
    for word in sorted(spellable + [word[::-1] for word in spellable]):
        state = 0
        for letter in word:
            state = moves[state].setdefault(numbers[letter], len(moves))
            if state == len(moves):
                moves.append({})
        matches.add(state)
    table = np.zeros((len(moves), len(numbers)), np.int32)
    queue = deque([(0, 0)])
    while queue:
        state, fallback = queue.popleft()
        table[state] = table[fallback]
        for number, after in moves[state].items():
            shorter = int(table[state, number])
            table[state, number] = -1 if after in matches or shorter < 0 else after
            if table[state, number] >= 0:
                queue.append((after, shorter))
    return table


def _log(values: Floats) -> Ints:
    """256 times a rough log2, read from the float's bits so that every machine agrees."""
    return np.where(values > 0, (values.view(np.int64) >> 44) - (1023 << 8), DEAD).astype(np.int32)


def _tables(
    words: frozenset[Letters], rude: frozenset[Letters], size: Size, weight: float, stream: Stream
) -> Tables:
    trie, _ = trie_of(words)
    noise = np.zeros(len(trie.letter))
    noise[trie.is_word > 0] = [stream.fraction() for _ in words]
    weights = trie.is_word * weight * (1 + (NOISE - 1) * noise * noise * noise) / (NOISE / 4)
    counts = np.bincount(trie.letter[1:])
    ways = kernels.completions(trie, weights, counts / counts.sum(), max(size))
    return Tables(trie, _log(ways), _log(weights), _rude_automaton(words, rude))


def _empty_beam(width: int, size: Size) -> Beam:
    shapes = [
        (),
        (size.columns + 1,),
        (size.columns + 1,),
        (2 * size.rows * size.columns // 3 + 2,),
    ]
    return Beam(*(np.zeros((width, *shape), np.int32) for shape in shapes))


def _best(scores: Ints, width: int) -> Ints:
    """The indices of the highest scores. Ties go to the earliest, whatever NumPy's sort does."""
    if len(scores) <= width:
        return np.arange(len(scores), dtype=np.int32)
    bar = np.partition(scores, -width)[-width]
    above = np.flatnonzero(scores > bar)
    return np.concatenate([above, np.flatnonzero(scores == bar)[: width - len(above)]]).astype(
        np.int32
    )


def _traced(tables: Tables, history: list[Ints], grid: int) -> list[tuple[int, int]]:
    path = []
    for step in reversed(history):
        grid, node, ends = map(int, step[:, grid])
        path.append((int(tables.trie.letter[node]), ends))
    return path[::-1]


def _search(
    fresh_tables: Callable[[], Tables], size: Size, width: int
) -> list[tuple[int, int]] | None:
    """The letter of each cell, and which words end there.

    A beam that dies, as wide ones do in their last row, goes back some rows with fresh noise.
    """
    tables, stores = fresh_tables(), [_empty_beam(width, size), _empty_beam(width, size)]
    beam = Beam(*(array[:1] for array in stores[1]))
    out = np.empty((5, CANDIDATES_PER_GRID * width), np.int32)
    history: list[Ints] = []
    row_starts: dict[int, tuple[Ints, Beam]] = {}  # the best few grids, and their places
    rewinds = 0
    while (cell := len(history)) < size.rows * size.columns:
        row, column = divmod(cell, size.columns)
        if not column:
            best = _best(beam.scores, KEPT_FOR_REWINDS)
            row_starts[row] = best, Beam(*(array[best] for array in beam))
        across, down = size.columns - column - 1, size.rows - row - 1
        count = kernels.expand(tables, beam, column + 1, across, down, out)
        chosen = np.ascontiguousarray(out[:, _best(out[kernels.SCORE, :count], width)])
        count = kernels.advance(tables, beam, column + 1, not across, chosen, stores[cell % 2])
        if count:
            beam = Beam(*(array[:count] for array in stores[cell % 2]))
            history.append(chosen[[kernels.PARENT, kernels.ROW_NODE, kernels.ENDS], :count])
            continue
        rewinds += 1
        row -= REWOUND_ROWS + rewinds // 2
        if row < 1 or rewinds > MOST_REWINDS:
            return None
        tables, (best, beam) = fresh_tables(), row_starts[row]
        del history[row * size.columns :]
        history[-1] = history[-1][:, best]
    return _traced(tables, history, int(np.argmax(beam.scores)))


def _entries(line: list[tuple[Letter, int]], flag: int) -> list[Letters]:
    stops = [i + 1 for i, (_, ends) in enumerate(line) if ends & flag]
    letters = tuple(letter for letter, _ in line)
    return [letters[start:stop] for start, stop in zip([0, *stops], stops, strict=False)]


def _filled(path: list[tuple[Letter, int]], size: Size, turned: bool) -> Filled:
    rows = [
        _entries(path[first : first + size.columns], kernels.ENDS_ROW)
        for first in range(0, len(path), size.columns)
    ]
    columns = [
        _entries(path[first :: size.columns], kernels.ENDS_COLUMN) for first in range(size.columns)
    ]
    if turned:
        rows, columns = columns, rows
    return Filled(tuple(sum(entries, ()) for entries in rows), rows + columns)


def fill(
    size: Size, words: frozenset[Letters], rude: frozenset[Letters], seed: int
) -> Filled | None:
    """A grid, with entries as long as we aim for if the words allow. None if none was found."""
    stream, alphabet = Stream(seed, "fill", size), list(trie_of(words)[1])
    # Short rows let a mistake in a column show up sooner.
    tall, cells = Size(max(size), min(size)), size.rows * size.columns
    best: Filled | None = None
    for attempt in range(ATTEMPTS):
        width = min(MOST_WIDTH, WIDTH_PER_CELL * cells * (1 + attempt // 2))
        weight = ENTRY_WEIGHTS[attempt % len(ENTRY_WEIGHTS)]
        if path := _search(partial(_tables, words, rude, tall, weight, stream), tall, width):
            filled = _filled([(alphabet[n], ends) for n, ends in path], tall, tall != size)
            best = filled if not best or filled.entries < best.entries else best
            if cells < LARGE_CELLS or 20 * cells >= LEAST_MEAN_LENGTH * best.entries:
                break
    return best
