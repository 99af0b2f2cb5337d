"""Rating how hard a word search is for a model solver, which docs/difficulty.md describes.

The sums use only whole numbers, so that the checker gets the same answer on any machine.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from gridproof._base.geometry import STEPS, Direction, Grid, Letters
from gridproof._words.wordlist import PlacedWord

from .readings import offsets

GAP = "\0"
BEGINNING = 3  # letters that a run must share with a word to be a false start
FALSE_START_LOOKS = 30
# Weights, in quarters.
PLAIN, DIAGONAL, BACKWARD = 4, 2, 3
LISTS = {"words": 4, "scrambled": 6, "clues": 7, "none": 8}
EASIEST_LOOKS, TENTHS_PER_DOUBLING = 30, 17


class Rating(NamedTuple):
    value: float  # from 0 to 10
    looks: int  # cells looked at
    false_starts: int


def beginnings(words: Sequence[Letters]) -> list[Letters]:
    """Return the first three letters of each word that is longer than that."""
    return [letters[:BEGINNING] for letters in words if len(letters) > BEGINNING]


def _is_backward(direction: Direction, rtl: bool) -> bool:
    down, across = STEPS[direction]
    if not across:
        return down < 0
    return across > 0 if rtl else across < 0


def _count(text: str, beginning: str) -> int:
    """Count a beginning in a text. Only one such as ERE can overlap itself."""
    return len(offsets(text, beginning)) if beginning[0] == beginning[-1] else text.count(beginning)


def _false_starts(text: str, stride: int, words: Sequence[PlacedWord], spelled: list[str]) -> int:
    """Count the runs that begin like a listed word, but lie inside no word's place."""
    steps = (1, stride - 1, stride, stride + 1) if stride > 2 else (stride,)
    lines = GAP.join([text[first::step] for step in steps for first in range(step)])
    # Two words on one line may share a run, so each run is known by its middle and its line.
    inside: dict[tuple[int, int], str] = {}
    for word, each in zip(words, spelled, strict=True):
        (row, column), (down, across) = word.at, STEPS[word.direction]
        first, step = row * stride + column, down * stride + across
        for i in range(1, len(each) - 1):
            inside[first + i * step, abs(step)] = each[i - 1 : i + 2]
    in_words = GAP.join(inside.values())
    lines, in_words = lines + GAP + lines[::-1], in_words + GAP + in_words[::-1]
    wanted = [each[:BEGINNING] for each in spelled if len(each) > BEGINNING]
    return sum([_count(lines, each) - _count(in_words, each) for each in wanted])


def _coded(grid: Grid, words: Sequence[PlacedWord]) -> tuple[list[str], list[str]]:
    """Return the grid's rows and the words as texts, with one character for each cell."""
    with suppress(TypeError):  # which a cell outside the puzzle raises
        rows = list(map("".join, cast("Sequence[Letters]", grid)))
        if sum(map(len, rows)) == len(grid) * len(grid[0]):
            return rows, ["".join(word.letters) for word in words]
    codes = {None: GAP} | {c: chr(n) for n, c in enumerate(filter(None, set().union(*grid)), 1)}
    rows = ["".join(map(codes.__getitem__, row)) for row in grid]
    return rows, ["".join([codes.get(letter, GAP) for letter in word.letters]) for word in words]


def rating_of(
    grid: Grid, words: Sequence[PlacedWord], ways: int, show: str, hints: bool, rtl: bool
) -> Rating:
    """Return a word search's rating. `ways` is the number of directions that words may take."""
    rows, spelled = _coded(grid, words)
    stride = len(grid[0]) + 1
    # With a gap after each row, slices of the text are the grid's lines.
    text = GAP.join(rows) + GAP
    scan = GAP.join([row[::-1] for row in rows]) if rtl else text
    looks = weighed = 0
    for word, each in zip(words, spelled, strict=True):
        row, column = word.at
        seen = scan[: row * stride + (stride - 1 - column if rtl else column + 1)]
        own = len(seen) - seen.count(GAP) + ways * seen.count(each[0])
        weight = (
            PLAIN
            + DIAGONAL * (len(word.direction) == 2)
            + BACKWARD * _is_backward(word.direction, rtl)
        )
        looks, weighed = looks + own, weighed + weight * own
    false_starts = _false_starts(text, stride, words, spelled)
    effort = (weighed + PLAIN * FALSE_START_LOOKS * false_starts) * LISTS[show]
    easiest = EASIEST_LOOKS * len(words) * PLAIN * LISTS["words"] * (2 if hints else 1)
    # The whole part of TENTHS_PER_DOUBLING * log2(effort / easiest).
    tenths = (effort**TENTHS_PER_DOUBLING // easiest**TENTHS_PER_DOUBLING).bit_length() - 1
    return Rating(min(100, max(0, tenths)) / 10, looks, false_starts)
