"""A board's rating. Its walks follow from the board, but its value and tier only from a pack.

A walk follows the answer, and at each step counts the blocks in hand that fit at the first empty
cell. A letter walk counts only those that leave each line's start a possible run of words.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ..common import fields
from ..common.fields import Record
from ..common.geometry import Cell, Cells, Grid, Run, run_from
from ..common.report import Fault, Findings
from ..common.resources import Dictionary
from .tilings import moved

read_value = fields.within(fields.number, 0, 10)
read_tier = fields.within(fields.integer, 1, 5)


class Rating(NamedTuple):
    """Only what is claimed, so a walk may lack any of its figures."""

    value: float | None
    tier: int | None
    walk: dict[str, float]
    letter_walk: dict[str, float]


def read_rating(document: Record) -> Rating:
    rating = document.optional("rating", Record) or Record({})
    return Rating(
        rating.optional("value", read_value),
        rating.optional("tier", read_tier),
        rating.optional("walk", _read_walk) or {},
        rating.optional("letter_walk", _read_walk) or {},
    )


def _read_walk(value: object, name: str) -> dict[str, float]:
    record = Record(value, name)
    figures = {key: record.optional(key, fields.number) for key in ("forced", "mean")}
    figures |= {key: record.optional(key, fields.integer) for key in ("worst", "sum")}
    return {key: figure for key, figure in figures.items() if figure is not None}


def check_walk(rating: Rating, blocks: list[Cells], found: Findings) -> None:
    if rating.walk:
        _compare_walks("walk", rating.walk, walk(blocks), found)


def check_letter_walk(
    rating: Rating, grid: Grid, blocks: list[Cells], dictionary: Dictionary, found: Findings
) -> None:
    if rating.letter_walk:
        _compare_walks(
            "letter_walk", rating.letter_walk, letter_walk(grid, blocks, dictionary), found
        )


def _compare_walks(
    name: str, claimed: dict[str, float], actual: dict[str, float], found: Findings
) -> None:
    for key, figure in claimed.items():
        if figure != actual[key]:
            message = f"The board gives rating.{name}.{key} as {figure}, but it is {actual[key]}."
            found.faults.add(Fault(f"wrong-{name.replace('_', '-')}", message))


def walk(blocks: list[Cells]) -> dict[str, float]:
    return _walk_figures([1 + len(others) for _, others in _steps(blocks)])


def letter_walk(grid: Grid, blocks: list[Cells], dictionary: Dictionary) -> dict[str, float]:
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
    """Each step's right block, and the others that fit, each with the cells that it would take."""
    empty = {cell for block in blocks for cell in block}
    # Once sorted, each block starts on the first cell that those before it leave empty.
    hand = sorted(blocks)
    while hand:
        right = hand.pop(0)
        tries = [(block, moved(block, right[0])) for block in hand]
        yield right, [(block, place) for block, place in tries if empty.issuperset(place)]
        empty.difference_update(right)


def _walk_figures(choices: list[int]) -> dict[str, float]:
    return {
        "forced": rounded(1000 * choices.count(1), len(choices)) / 1000,
        "mean": rounded(1000 * sum(choices), len(choices)) / 1000,
        "worst": max(choices),
        "sum": sum(choices),
    }


def rounded(numerator: int, denominator: int) -> int:
    """Half up, and exactly, so that no verdict depends on floating point."""
    return (2 * numerator + denominator) // (2 * denominator)


def in_parts(number: float, parts: int) -> int:
    """A number as it is written, in whole tenths if `parts` is 10."""
    return rounded(*(Fraction(str(number)) * parts).as_integer_ratio())
