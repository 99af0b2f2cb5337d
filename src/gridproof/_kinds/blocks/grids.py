"""Source grids: the full rectangles of letters that boards are cut from."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.errors import InputError
from gridproof._base.geometry import Letters, Size
from gridproof._base.options import parsed, size_up_to
from gridproof._base.reading import PathLike, files_in, is_folder, name_of, read_bytes
from gridproof._words.decoding import decode
from gridproof._words.dictionary import SHORTEST
from gridproof._words.grids import parse_grid
from gridproof._words.options import LetterOptions

SourceGrid = tuple[Letters, ...]
GridLike = PathLike | Iterable[str] | Iterable[Iterable[str]]


class NamedGrid(NamedTuple):
    name: str
    grid: SourceGrid


class Filled(NamedTuple):
    grid: SourceGrid
    lines: tuple[tuple[Letters, ...], ...]  # the entries of each row, and then of each column

    @property
    def entries(self) -> list[Letters]:
        return [entry for line in self.lines for entry in line]


def size_of(grid: Sequence[Sequence[object]]) -> Size:
    return Size(len(grid), len(grid[0]))


def runs_in(grid: SourceGrid) -> set[Letters]:
    """Every stretch of every row and column."""
    lines = [*grid, *zip(*grid, strict=True)]
    return {line[i:j] for line in lines for j in range(len(line) + 1) for i in range(j)}


def grid_size(value: object) -> Size:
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
    """Each is a text file, a folder of them, or rows of letters, in a list or in one text."""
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
