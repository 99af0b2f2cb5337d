"""Rating boards from 0 to 10, by counting a player's choices along the intended answer.

A board has several measures. Each is placed among the same measure of the pack's first boards, and
the rating is the weighted mean of those percentiles. Boards added later are placed in the same
tables, so that no shipped rating ever moves.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self, cast

from gridproof._base.documents import Document
from gridproof._base.geometry import Letter, Letters, Position, Size, run
from gridproof._puzzle.supply import Scale

from .puzzle import SHORTEST_RUN, Block, Board, Rating, Walk, outline_of

VERSION = 3  # From this version, a catalogue stores its weights.
WEIGHTS = {"guessing": 30, "choice": 35, "reading": 20, "alike": 15}  # in hundredths
UNSTORED_WEIGHTS = {  # by version
    1: {"choice": 35, "worst": 25, "blocks": 25, "alike": 15},
    2: {"cells": 45, "blocks": 20, "reading": 15, "guessing": 10, "alike": 10},
}
TIER_PERCENTILES = (25, 50, 75, 90)

Measures = dict[str, int]
Placed = Mapping[Position, Letter]


@lru_cache(maxsize=2)
def _beginnings(words: frozenset[Letters]) -> frozenset[Letters]:
    return frozenset(word[:length] for word in words for length in range(len(word)))


def _could_be_words(start: Letters, whole: bool, words: frozenset[Letters]) -> bool:
    """Return whether a line that starts so, or is `whole` already, can be a run of words."""
    stops = [0]
    for stop in range(SHORTEST_RUN, len(start) + 1):
        if any(start[before:stop] in words for before in stops):
            stops.append(stop)
    if whole or stops[-1] == len(start):
        return stops[-1] == len(start)
    return any(start[stop:] in _beginnings(words) for stop in stops)


def _reads_well(added: Placed, placed: Placed, size: Size, words: frozenset[Letters]) -> bool:
    """Return whether each line that the added letters touch could still be a run of words."""
    letters = {**placed, **added}
    lines = [run((row, 0), "E", size.columns) for row in {row for row, _ in added}]
    lines += [run((0, column), "S", size.rows) for column in {column for _, column in added}]
    for line in lines:
        known = next((i for i, cell in enumerate(line) if cell not in letters), len(line))
        start = tuple(letters[cell].upper() for cell in line[:known])
        if not _could_be_words(start, known == len(line), words):
            return False
    return True


def _choices(board: Board, words: frozenset[Letters]) -> Iterator[tuple[int, int]]:
    """Yield, for each step of the answer, how many blocks fit and how many also read well."""
    letters, hand = board.cells, sorted(board.blocks)
    placed: dict[Position, Letter] = {}

    def moved(block: Block, to: Position) -> Placed:
        down, across = to[0] - block[0][0], to[1] - block[0][1]
        return {(row + down, column + across): letters[row, column] for row, column in block}

    for step, right in enumerate(hand):
        trials = (moved(block, right[0]) for block in hand[step + 1 :])
        fitting = [t for t in trials if all(cell in letters and cell not in placed for cell in t)]
        yield 1 + len(fitting), 1 + sum(_reads_well(t, placed, board.size, words) for t in fitting)
        placed |= moved(right, right[0])


def _thousandths(part: int, whole: int) -> float:
    return (2000 * part + whole) // (2 * whole) / 1000


def _summary(choices: tuple[int, ...]) -> Walk:
    forced, mean = (_thousandths(n, len(choices)) for n in (choices.count(1), sum(choices)))
    return Walk(forced, mean, max(choices), sum(choices))


def with_walks(board: Board) -> Board:
    """Return the board with its choices counted, and with no value or tier from a pack."""
    by_shape, by_letters = zip(*_choices(board, board.scoring_words), strict=True)
    return replace(board, rating=Rating(walk=_summary(by_shape), letter_walk=_summary(by_letters)))


def measures_of(board: Board) -> Measures:
    """Return each of a board's measures that a scale may weigh."""
    walks = board.rating or Rating()
    if not (walks.walk and walks.letter_walk) or None in (*walks.walk, *walks.letter_walk):
        walks = with_walks(board).rating or walks  # Another program's board may lack some figures.
    (forced, _, worst, fitting), (_, _, _, reading_well) = cast(Any, walks)[2:]
    outlines = Counter(map(outline_of, board.blocks))
    return {
        "choice": 1000 - round(1000 * forced),
        "worst": worst,
        "blocks": len(board.blocks),
        "alike": sum(count for count in outlines.values() if count > 1),
        "cells": len(board.cells),
        "reading": fitting - reading_well,  # wrong blocks that only their letters rule out
        "guessing": reading_well - len(board.blocks),  # and those that even their letters do not
    }


@dataclass
class BoardScale(Scale):
    """The weights and the tables of measures that a pack's first build freezes."""

    boards: int  # how many the tables count
    tables: dict[str, list[list[int]]]  # for each measure: [a value, how many boards had it]
    weights: Mapping[str, int]
    tiers: Sequence[float]

    @classmethod
    def of_measures(cls, boards: Sequence[Measures], weights: Mapping[str, int] = WEIGHTS) -> Self:
        tables = {
            name: sorted(map(list, Counter(board[name] for board in boards).items()))
            for name in weights
        }
        scale = cls(len(boards), tables, weights, [])
        ratings = sorted(map(scale.rating, boards))
        scale.tiers = [ratings[(len(boards) * p - 1) // 100] for p in TIER_PERCENTILES]
        return scale

    @classmethod
    def for_new_pack(cls, puzzles: Sequence[Board]) -> Self:
        return cls.of_measures(list(map(measures_of, puzzles)))

    @classmethod
    def from_catalog(cls, catalog: Document) -> Self | None:
        scale = catalog.get("scale", {})
        version, tables = scale.get("version", 1), scale.get("tables", {})
        weights = UNSTORED_WEIGHTS.get(version) or scale.get("weights")
        if "tiers" in scale and version <= VERSION and weights and weights.keys() <= tables.keys():
            return cls(scale["boards"], tables, weights, scale["tiers"])
        return None

    def rating(self, measures: Measures) -> float:
        """Return the rating for some measures. A tie with another board counts as half.

        The sums are in whole numbers, so that every machine rounds the same way.
        """
        halves = 0
        for name, weight in self.weights.items():
            below = sum(count for value, count in self.tables[name] if value < measures[name])
            equal = sum(count for value, count in self.tables[name] if value == measures[name])
            halves += weight * (2 * below + equal)
        tenths = (halves + self.boards) // (2 * self.boards)
        return tenths / 10

    def rated(self, puzzle: Board) -> Board:
        assert puzzle.rating
        value = self.rating(measures_of(puzzle))
        return replace(puzzle, rating=puzzle.rating._replace(value=value, tier=self.tier(value)))

    def fields(self) -> Document:
        return vars(self) | {"weights": dict(self.weights), "version": VERSION}

    def measures(self, puzzle: Board) -> Measures:
        return measures_of(puzzle)
