"""Counting a player's decisions along the intended answer."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from gridproof._base.geometry import Letter, Letters, Position, Size, run

from .puzzle import SHORTEST_RUN, Block, Board, Rating, Walk, outline_of

Measures = dict[str, int]
Placed = Mapping[Position, Letter]


@lru_cache(maxsize=2)
def _beginnings(words: frozenset[Letters]) -> frozenset[Letters]:
    return frozenset(word[:length] for word in words for length in range(len(word)))


def _could_be_words(start: Letters, whole: bool, words: frozenset[Letters]) -> bool:
    """Whether a line that starts so can be a run of words."""
    stops = [0]
    for stop in range(SHORTEST_RUN, len(start) + 1):
        if any(start[before:stop] in words for before in stops):
            stops.append(stop)
    if whole or stops[-1] == len(start):
        return stops[-1] == len(start)
    return any(start[stop:] in _beginnings(words) for stop in stops)


def _reads_well(added: Placed, placed: Placed, size: Size, words: frozenset[Letters]) -> bool:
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
    """At each step, how many blocks fit, and how many of those could still spell words."""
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
    """Any value and tier go, since they belong to the pack that the board was in."""
    by_shape, by_letters = zip(*_choices(board, board.scoring_words), strict=True)
    return replace(board, rating=Rating(walk=_summary(by_shape), letter_walk=_summary(by_letters)))


def measures_of(board: Board) -> Measures:
    """All that any version of a pack's scale weighs."""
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
