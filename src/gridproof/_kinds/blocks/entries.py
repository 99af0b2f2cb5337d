"""A board's entries: the words that its rows and columns are runs of."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from gridproof._base.geometry import Direction, Letters, Position


class Entry(NamedTuple):
    text: str  # its letters, joined
    at: Position
    direction: Direction
    featured: bool = False  # it is one of a theme's words


def split(line: Letters, *choices: Container[Letters]) -> list[Letters]:
    """The line as the fewest words, of the first choice that can make it. Empty if none can."""
    for words in choices:
        best: dict[int, list[Letters]] = {0: []}  # by how many letters they cover
        for stop in range(1, len(line) + 1):
            ways = [[*best[n], line[n:stop]] for n in best if line[n:stop] in words]
            if ways:
                best[stop] = min(ways, key=len)
        if len(line) in best:
            return best[len(line)]
    return []


def split_grid(grid: Sequence[Letters], *choices: Container[Letters]) -> list[list[Letters]]:
    """The words of each row, and then of each column."""
    return [split(line, *choices) for line in (*grid, *zip(*grid, strict=True))]


def placed(
    lines: Sequence[Sequence[Letters]],
    rows: int,
    scoring: Container[Letters],
    featured: Container[Letters] = (),
) -> Iterator[Entry]:
    """A word that does not score is left out, since a game could not light it."""
    for number, words in enumerate(lines):
        along = 0
        for word in words:
            if word in scoring and number < rows:
                yield Entry("".join(word), (number, along), "E", word in featured)
            elif word in scoring:
                yield Entry("".join(word), (along, number - rows), "S", word in featured)
            along += len(word)
