"""Filling a grid so that every row and column is a run of whole words, none used twice."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from gridproof._base.chance import Stream
from gridproof._base.geometry import Letter, Letters, Size
from gridproof._puzzle.supply import words_in
from gridproof._words.dictionary import Stock

from ..grids import FilledGrid
from ..words import BoardWords
from . import beam as kernels
from .beam import DEAD, Beam, BeamTables, Floats
from .trie import Ints, child, nodes_of, trie_of

# Each entry multiplies a grid's weight by this. Smaller buys longer words, and more dead ends.
ENTRY_WEIGHTS = (0.06, 0.03, 0.12)
# Each word's weight is scaled by up to this much, or every grid would start the same way.
NOISE = 30.0
BAND_WEIGHTS = (0.002, 0.6, 0.9, 1.0)  # from rare to everyday
REPEAT_COST = 200  # A word that another board has gets this many times less weight.
# Past so many entries, all the words that cross well are used, and avoiding them makes fills fail.
ENTRIES_WITHOUT_REPEATS = 600
# A long featured word is far harder to cross than a short one, so its weight grows with its length.
FEATURED_PER_LETTER = 6
WIDTH_PER_CELL = 50  # in the first attempt. Each later one is wider.
ATTEMPTS = 9
MOST_WIDTH = 30_000
CANDIDATES_PER_GRID = 40
MOST_REWINDS, REWOUND_ROWS, KEPT_FOR_REWINDS = 12, 4, 500
# From 10x10 up, the least mean length of an entry, in tenths of a letter.
LARGE_CELLS, LEAST_MEAN_LENGTH = 100, 40


class _WordNodes(NamedTuple):
    all: frozenset[Letters]
    featured: frozenset[Letters]
    nodes: dict[Letters, int]  # where each ends in their trie
    weights: Floats  # [node]
    spared: Ints  # as in `BeamTables`


@lru_cache(maxsize=2)
def _word_nodes(
    stock: Stock, featured: frozenset[Letters], barred: frozenset[Letters]
) -> _WordNodes:
    """Return the words to build from, with their weights and their places in a trie.

    A barred word is spared along the start of a featured word that holds it. So another word
    with the same start is left out, or it would be spared too.
    """
    innocent = [word for word in featured if words_in([word], barred)]
    starts = {word[:length] for word in innocent for length in range(1, len(word) + 1)}
    unsafe, bands = {start for start in starts if words_in([start], barred)}, stock.bands
    lengths = set(map(len, unsafe))
    words = featured.union(w for w in bands if not any(w[:n] in unsafe for n in lengths))
    trie, numbers = trie_of(words)
    nodes, weights = nodes_of(words), np.zeros(len(trie.letter))
    for word, node in nodes.items():
        weights[node] = 1.0 if word in featured else BAND_WEIGHTS[bands[word]]
    spared = np.zeros(len(trie.letter), np.int32)
    for word in innocent:
        node = 0
        for length, letter in enumerate(word, 1):
            node = child(trie, node, numbers[letter])
            spared[node] = length
    return _WordNodes(words, featured, nodes, weights, spared)


def _weights(words: _WordNodes, used: Mapping[Letters, int], boost: int, attempt: int) -> Floats:
    """Return each node's weight: more for a featured word, and less for one that is used."""
    weights = words.weights.copy()
    ease = max(1, sum(used.values()) / ENTRIES_WITHOUT_REPEATS)
    cost = REPEAT_COST / (ease * ease * ease * (1 + attempt * attempt))
    for word, count in used.items():
        if word in words.nodes:
            weights[words.nodes[word]] /= 1 + cost * count
    for word in words.featured:
        weights[words.nodes[word]] *= boost * FEATURED_PER_LETTER ** min(len(word), 9) / 20
    return weights


@lru_cache(maxsize=4)
def _rude_automaton(words: frozenset[Letters], rude: frozenset[Letters]) -> tuple[Ints, Ints]:
    """Return an Aho-Corasick table of the barred words, and each state's longest match."""
    numbers = trie_of(words)[1]
    spellable = [word for word in rude if all(letter in numbers for letter in word)]
    moves: list[dict[int, int]] = [{}]
    lengths = {}
    for word in sorted(spellable):
        state = 0
        for letter in word:
            state = moves[state].setdefault(numbers[letter], len(moves))
            if state == len(moves):
                moves.append({})
        lengths[state] = len(word)
    table = np.zeros((len(moves), len(numbers)), np.int32)
    matched = np.zeros(len(moves), np.int32)
    queue = deque([(0, 0)])
    while queue:
        state, fallback = queue.popleft()
        table[state] = table[fallback]
        matched[state] = lengths.get(state, matched[fallback])
        for number, after in moves[state].items():
            queue.append((after, int(table[state, number])))
            table[state, number] = after
    return table, matched


def _log(values: Floats) -> Ints:
    """Return 256 times a rough log2, read from the float's bits so that every machine agrees."""
    return np.where(values > 0, (values.view(np.int64) >> 44) - (1023 << 8), DEAD).astype(np.int32)


def _tables(
    words: _WordNodes, rude: frozenset[Letters], size: Size, plain: Floats, stream: Stream
) -> BeamTables:
    """Return the tables for one search, with fresh noise in the words' weights."""
    trie, _ = trie_of(words.all)
    noise = np.zeros(len(trie.letter))
    noise[trie.is_word > 0] = [stream.fraction() for _ in words.all]
    weights = plain * (1 + (NOISE - 1) * noise * noise * noise) / (NOISE / 4)
    counts = np.bincount(trie.letter[1:])
    ways = kernels.completions(trie, weights, counts / counts.sum(), max(size))
    automaton = _rude_automaton(words.all, rude)
    return BeamTables(trie, _log(ways), _log(weights), *automaton, words.spared)


def _empty_beam(width: int, size: Size) -> Beam:
    lines, most_entries = size.columns + 1, 2 * size.rows * size.columns // 3 + 2
    shapes = [(), (lines,), (lines,), (most_entries,)]
    return Beam(*(np.zeros((width, *shape), np.int32) for shape in shapes))


def _best(scores: Ints, width: int) -> Ints:
    """Return the indices of the highest scores. Ties go to the earliest, on every machine."""
    if len(scores) <= width:
        return np.arange(len(scores), dtype=np.int32)
    bar = np.partition(scores, -width)[-width]
    above = np.flatnonzero(scores > bar)
    tied = np.flatnonzero(scores == bar)[: width - len(above)]
    return np.concatenate([above, tied]).astype(np.int32)


def _traced(tables: BeamTables, history: list[Ints], grid: int) -> list[tuple[int, int]]:
    """Follow a finished grid back through its parents, and return its cells from the first."""
    path = []
    for step in reversed(history):
        grid, node, ends = map(int, step[:, grid])
        path.append((int(tables.trie.letter[node]), ends))
    return path[::-1]


def _search(
    fresh_tables: Callable[[], BeamTables], size: Size, width: int
) -> list[tuple[int, int]] | None:
    """Return each cell's letter and which words end there, or None if the search fails.

    When no grid in the beam can go on, the search goes back some rows with fresh noise.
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


def _entries(line: list[tuple[Letter, int]], flag: int) -> tuple[Letters, ...]:
    """Split a line after each cell that has this flag for the end of a word."""
    stops = [i + 1 for i, (_, ends) in enumerate(line) if ends & flag]
    letters = tuple(letter for letter, _ in line)
    return tuple(letters[start:stop] for start, stop in zip([0, *stops], stops, strict=False))


def _filled(path: list[tuple[Letter, int]], size: Size, turned: bool) -> FilledGrid:
    rows = [
        _entries(path[first : first + size.columns], kernels.ENDS_ROW)
        for first in range(0, len(path), size.columns)
    ]
    columns = [
        _entries(path[first :: size.columns], kernels.ENDS_COLUMN) for first in range(size.columns)
    ]
    if turned:
        rows, columns = columns, rows
    return FilledGrid(tuple(sum(entries, ()) for entries in rows), (*rows, *columns))


def fill(
    size: Size, allowed: BoardWords, seed: int, used: Mapping[Letters, int]
) -> FilledGrid | None:
    """Return a grid, with long entries if the words allow, or None if none was found.

    `used` counts the entries of other boards, which this grid avoids.
    """
    words = _word_nodes(allowed.stock, allowed.featured, allowed.barred)
    stream, alphabet = Stream(seed, "fill", size), list(trie_of(words.all)[1])
    # Short rows let a mistake in a column show up sooner.
    tall, cells = Size(max(size), min(size)), size.rows * size.columns
    best: FilledGrid | None = None
    boost = 1
    for attempt in range(ATTEMPTS):
        width = min(MOST_WIDTH, WIDTH_PER_CELL * cells * (1 + 2 * attempt))
        entry_weight = ENTRY_WEIGHTS[attempt % len(ENTRY_WEIGHTS)]
        weights = _weights(words, used, boost, attempt) * entry_weight
        tables = partial(_tables, words, allowed.barred, tall, weights, stream)
        if path := _search(tables, tall, width):
            filled = _filled([(alphabet[n], ends) for n, ends in path], tall, tall != size)
            if len(words.featured.intersection(filled.entries)) < allowed.featured_needed(size):
                boost *= FEATURED_PER_LETTER
                continue
            best = filled if not best or len(filled.entries) < len(best.entries) else best
            if cells < LARGE_CELLS or 20 * cells >= LEAST_MEAN_LENGTH * len(best.entries):
                break
    return best
