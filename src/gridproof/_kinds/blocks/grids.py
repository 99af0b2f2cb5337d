"""The full grids that boards are cut from, and their *entries*: the words that make each line."""

import os
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.errors import InputError
from gridproof._base.geometry import Direction, Letters, Position, Size
from gridproof._base.options import parsed, size_up_to
from gridproof._base.reading import PathLike, files_in, is_folder, name_of, read_bytes
from gridproof._words.decoding import decode
from gridproof._words.dictionary import SHORTEST
from gridproof._words.grids import parse_grid
from gridproof._words.options import LetterOptions

FullGrid = tuple[Letters, ...]
GridLike = PathLike | Iterable[str] | Iterable[Iterable[str]]


class NamedGrid(NamedTuple):
    name: str
    grid: FullGrid


class FilledGrid(NamedTuple):
    """A grid, with the words that its lines are made of."""

    grid: FullGrid
    lines: tuple[tuple[Letters, ...], ...]  # the entries of each row, and then of each column

    @property
    def entries(self) -> list[Letters]:
        return [entry for line in self.lines for entry in line]


class BoardEntry(NamedTuple):
    text: str  # its letters, joined
    at: Position
    direction: Direction
    featured: bool = False  # it is one of a theme's words


def size_of(grid: Sequence[Sequence[object]]) -> Size:
    return Size(len(grid), len(grid[0]))


def runs_in(grid: FullGrid) -> set[Letters]:
    """Return every run of letters in every row and column."""
    lines = [*grid, *zip(*grid, strict=True)]
    return {line[i:j] for line in lines for j in range(len(line) + 1) for i in range(j)}


def _split_line(line: Letters, *choices: Container[Letters]) -> list[Letters]:
    """Split a line into the fewest words, from the first set that can make it, or return []."""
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
    """Return the words of each row, and then of each column."""
    return [_split_line(line, *choices) for line in (*grid, *zip(*grid, strict=True))]


def placed_entries(
    lines: Sequence[Sequence[Letters]],
    rows: int,
    scoring: Container[Letters],
    featured: Container[Letters] = (),
) -> Iterator[BoardEntry]:
    """Yield each word of the rows and columns with its place, unless it does not score."""
    for number, words in enumerate(lines):
        along = 0
        for word in words:
            if word in scoring and number < rows:
                yield BoardEntry("".join(word), (number, along), "E", word in featured)
            elif word in scoring:
                yield BoardEntry("".join(word), (along, number - rows), "S", word in featured)
            along += len(word)


def grid_size(value: object) -> Size:
    """Read the size of a grid to fill, and refuse one that is too narrow for a word."""
    size = parsed("`size`", size_up_to(limits.BOARD_SIDE), value)
    if min(size) < SHORTEST:
        raise InputError(f"A {size} grid has no room for words. Give sides of {SHORTEST} or more.")
    return size


def _parsed(text: str, name: str, options: LetterOptions) -> NamedGrid:
    grid, _ = parse_grid(text, name, options.speller)
    if max(size_of(grid)) > limits.BOARD_SIDE:
        raise InputError(
            f"{name} is {size_of(grid)}, past the limit of {limits.BOARD_SIDE} cells a side. Use a "
            "smaller grid."
        )
    if gaps := [number for number, row in enumerate(grid, 1) if None in row]:
        raise InputError(
            f"{name}, row {gaps[0]}: a cell has no letter. A board's grid must be full."
        )
    return NamedGrid(name, tuple(tuple(filter(None, row)) for row in grid))


def read_grids(grids: Iterable[GridLike], options: LetterOptions) -> Iterator[NamedGrid]:
    """Yield the grids in text files, folders of them, lists of rows, or texts of rows."""
    for number, given in enumerate(grids, 1):
        given = given.splitlines() if isinstance(given, str) and "\n" in given else given
        if not isinstance(given, str | os.PathLike):
            try:
                text = "\n".join(row if isinstance(row, str) else " ".join(row) for row in given)
            except TypeError:
                raise InputError(f"Grid {number} must be a path, or rows of letters.") from None
            yield _parsed(text, f"Grid {number}", options)
            continue
        files = files_in(given, "*.txt") if is_folder(given) else [given]
        if not files:
            raise InputError(f"{given} has no .txt files. Put one grid in each.")
        for file in files:
            text, _ = decode(read_bytes(file), name_of(file), None, options.language)
            yield _parsed(text, name_of(file), options)
