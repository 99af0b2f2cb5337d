"""How hard a word search is for a model solver. docs/difficulty.md has the model in words.

It is all in whole numbers, so that the checker gets the same answer on any machine.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from gridproof._core.geometry import STEPS, Direction, Grid, Letters, Position
from gridproof._core.puzzle import PlacedWord

BEGINNING = 3  # letters that a run must share with a word to be a false start
FALSE_START_LOOKS = 30
# Weights, in quarters.
PLAIN, DIAGONAL, BACKWARD = 4, 2, 3
LISTS = {"words": 4, "scrambled": 6, "clues": 7}
EASIEST_LOOKS, TENTHS_PER_DOUBLING = 30, 17


class Rating(NamedTuple):
    value: float  # from 0 to 10
    looks: int  # cells looked at
    false_starts: int


def beginnings(words: Sequence[Letters]) -> list[Letters]:
    """Of the words that are long enough to have false starts."""
    return [letters[:BEGINNING] for letters in words if len(letters) > BEGINNING]


def _is_backward(direction: Direction, rtl: bool) -> bool:
    down, across = STEPS[direction]
    if not across:
        return down < 0
    return across > 0 if rtl else across < 0


def _both_ways(lines: str, beginning: str) -> int:
    count = 0
    for text in (beginning, beginning[::-1]):
        found = lines.find(text)
        while found >= 0:
            count += 1
            found = lines.find(text, found + 1)
    return count


def _false_starts(grid: Grid, words: Sequence[PlacedWord]) -> int:
    """All the runs that spell a beginning, less those that lie inside a word's place."""
    # One character a letter, with a gap after each row, so that slices of the text are lines.
    flat = [letter for row in grid for letter in (*row, None)]
    codes = {letter: chr(number) for number, letter in enumerate({None, *flat})}
    text, gap, stride = "".join(map(codes.__getitem__, flat)), codes[None], len(grid[0]) + 1
    steps = (1, stride - 1, stride, stride + 1) if stride > 2 else (stride,)
    lines = gap.join([text[first::step] for step in steps for first in range(step)])
    spelled = {word: "".join([codes.get(c, gap) for c in word.letters]) for word in words}
    wanted = [each[:BEGINNING] for each in spelled.values() if len(each) > BEGINNING]
    # Two words on one line may share a run, so each run is known by its cells.
    inside: dict[tuple[Position, Position], str] = {}
    for word, each in spelled.items():
        cells = word.cells
        for i in range(len(each) - 2):
            inside[min(cells[i], cells[i + 2]), cells[i + 1]] = each[i : i + BEGINNING]
    in_words = gap.join(inside.values())
    return sum(_both_ways(lines, each) - _both_ways(in_words, each) for each in wanted)


def rating_of(
    grid: Grid, words: Sequence[PlacedWord], ways: int, show: str, hints: bool, rtl: bool
) -> Rating:
    rows = [row[::-1] for row in grid] if rtl else grid
    scan, width = list(chain.from_iterable(rows)), len(grid[0])
    looks = weighed = 0
    for word in words:
        row, column = word.at
        seen = scan[: row * width + (width - 1 - column if rtl else column) + 1]
        own = len(seen) - seen.count(None) + ways * seen.count(word.letters[0])
        weight = (
            PLAIN
            + DIAGONAL * (len(word.direction) == 2)
            + BACKWARD * _is_backward(word.direction, rtl)
        )
        looks, weighed = looks + own, weighed + weight * own
    false_starts = _false_starts(grid, words)
    effort = (weighed + PLAIN * FALSE_START_LOOKS * false_starts) * LISTS[show]
    easiest = EASIEST_LOOKS * len(words) * PLAIN * LISTS["words"] * (2 if hints else 1)
    # The whole part of TENTHS_PER_DOUBLING * log2(effort / easiest).
    tenths = (effort**TENTHS_PER_DOUBLING // easiest**TENTHS_PER_DOUBLING).bit_length() - 1
    return Rating(min(100, max(0, tenths)) / 10, looks, false_starts)
