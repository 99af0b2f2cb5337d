"""A board's rating. Its walks follow from the board, but its value and tier only from a pack.

A walk follows the answer, and at each step counts the blocks in hand that fit at the first empty
cell. A letter walk counts only those that leave each line's start a possible run of words.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gridproof._checker import fields

from ..fields import Record, in_parts, rounded
from ..grids import Cell, Cells, Grid, Run, run_from
from ..report import Findings
from ..resources import Dictionary
from .tilings import moved, outline_of

SCALE_WEIGHTS = {  # By version, in hundredths. Empty where the catalog stores them.
    1: {"choice": 35, "worst": 25, "blocks": 25, "alike": 15},
    2: {"cells": 45, "blocks": 20, "reading": 15, "guessing": 10, "alike": 10},
    3: {},
}


class Rating(NamedTuple):
    """Holds what a board claims of its rating, so a walk may lack any of its figures."""

    tier: int | None
    walk: dict[str, float]
    letter_walk: dict[str, float]


def read_rating(document: Record) -> Rating:
    rating = document.part("rating")
    rating.optional("value", fields.rating)  # Only a pack can check it.
    return Rating(
        rating.optional("tier", fields.one_to_five),
        rating.optional("walk", _read_walk) or {},
        rating.optional("letter_walk", _read_walk) or {},
    )


def _read_walk(value: object, name: str) -> dict[str, float]:
    record = Record(value, name)
    figures = {key: record.optional(key, fields.number) for key in ("forced", "mean")}
    figures |= {key: record.optional(key, fields.integer) for key in ("worst", "sum")}
    return {key: figure for key, figure in figures.items() if figure is not None}


def check_walk(
    name: str, claimed: dict[str, float], actual: dict[str, float], found: Findings
) -> None:
    """Check each figure that is claimed for the walk of that name."""
    for key, figure in claimed.items():
        code = "wrong-" + name.replace("_", "-")
        found.compare(code, f"rating.{name}.{key}", figure, actual[key])


def walk(blocks: list[Cells]) -> dict[str, float]:
    return _walk_figures([1 + len(others) for _, others in _steps(blocks)])


def letter_walk(grid: Grid, blocks: list[Cells], dictionary: Dictionary) -> dict[str, float]:
    """Return the figures of a walk that counts only the blocks whose letters could be right."""
    letters = {(r, c): (grid[r][c] or "").upper() for block in blocks for r, c in block}
    rows = [run_from((r, 0), "E", len(grid[0])) for r in range(len(grid))]
    columns = [run_from((0, c), "S", len(grid)) for c in range(len(grid[0]))]
    splits = cache(dictionary.splits)
    filled: dict[Cell, str] = {}

    def reads_well(line: Run, tried: dict[Cell, str]) -> bool:
        run = []
        for cell in line:
            if not (letter := tried.get(cell) or filled.get(cell)):
                break
            run.append(letter)
        return splits(tuple(run), unfinished=len(run) < len(line))

    def looks_right(block: Cells, place: Cells) -> bool:
        tried = {cell: letters[home] for home, cell in zip(block, place, strict=True)}
        touched = {rows[r] for r, _ in place} | {columns[c] for _, c in place}
        return all(reads_well(line, tried) for line in touched)

    choices = []
    for right, others in _steps(blocks):
        choices.append(1 + sum(looks_right(block, place) for block, place in others))
        filled.update((cell, letters[cell]) for cell in right)
    return _walk_figures(choices)


def _steps(blocks: list[Cells]) -> Iterator[tuple[Cells, list[tuple[Cells, Cells]]]]:
    """Yield each step's right block, and the others that fit, with the cells they would take."""
    empty = {cell for block in blocks for cell in block}
    # Once sorted, each block starts on the first cell that those before it leave empty.
    hand = sorted(blocks)
    while hand:
        right = hand.pop(0)
        tries = [(block, moved(block, right[0])) for block in hand]
        yield right, [(block, place) for block, place in tries if empty.issuperset(place)]
        empty.difference_update(right)


def _walk_figures(choices: list[int]) -> dict[str, float]:
    """Sum up the choices at each step: the share that are forced, the mean, most and total."""
    return {
        "forced": rounded(1000 * choices.count(1), len(choices)) / 1000,
        "mean": rounded(1000 * sum(choices), len(choices)) / 1000,
        "worst": max(choices),
        "sum": sum(choices),
    }


def measures_of(blocks: list[Cells], rating: Rating) -> dict[str, int]:
    """Return the measures that a pack's scale rates a board by."""
    figures = rating.walk  # A stored walk is checked with its own board.
    if not {"forced", "worst", "sum"} <= figures.keys():
        figures = walk(blocks)
    copies = Counter(map(outline_of, blocks)).values()
    measures = {
        "choice": 1000 - in_parts(figures["forced"], 1000),
        "worst": int(figures["worst"]),
        "blocks": len(blocks),
        "alike": sum(count for count in copies if count > 1),
        "cells": sum(map(len, blocks)),
    }
    if (by_letters := rating.letter_walk.get("sum")) is not None:
        measures["reading"] = int(figures["sum"] - by_letters)
        measures["guessing"] = int(by_letters - len(blocks))
    return measures
