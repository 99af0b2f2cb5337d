"""The options for filling grids, cutting them into boards, and packs of boards."""

from gridproof._base import limits
from gridproof._base.geometry import Size
from gridproof._base.options import option, path, size_up_to
from gridproof._puzzle.options import EffortOptions, PuzzleOptions, SeedOptions
from gridproof._puzzle.supply import theme_names
from gridproof._words.options import BanOptions, DictionaryOptions, WordSource, word_source

from .grids import GridLike


def _sizes(value: object) -> tuple[Size, ...]:
    """Read one size, or a list of them. Two numbers in a tuple are one size."""
    size = size_up_to(limits.BOARD_SIDE)
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], int):
        return (size(value),)
    return tuple(map(size, value if isinstance(value, list | tuple) else [value]))


def _grids(value: object) -> tuple[GridLike, ...]:
    return tuple(value) if isinstance(value, list | tuple) else (path(value),)


class GridOptions(BanOptions, DictionaryOptions, SeedOptions):
    common: WordSource | None = option(
        word_source, "The words to build grids from.", "FILE", names_file=True
    )
    theme: tuple[str, ...] = option(
        theme_names, "Use a list from `gridproof themes`.", "NAME", default=(), repeats=True
    )
    feature: WordSource | None = option(
        word_source, "Build around the words of this list.", "LIST", names_file=True
    )


class CutOptions(EffortOptions, DictionaryOptions, PuzzleOptions):
    pass


class BoardOptions(GridOptions, CutOptions):
    """The options for filling a grid and then cutting it."""


class OneBoardOptions(BoardOptions):
    size: Size = option(
        size_up_to(limits.BOARD_SIDE), "The board's shape.", "SIZE", default=Size(6, 6)
    )
    grid: str | None = option(path, "A text grid to cut into blocks.", "FILE", names_file=True)


class BoardPackOptions(BoardOptions):
    size: tuple[Size, ...] = option(
        _sizes, "A shape to use. May repeat.", "SIZE", default=(), repeats=True
    )
    grid: tuple[GridLike, ...] = option(
        _grids, "A text grid to cut into blocks.", "FILE", default=(), repeats=True, names_file=True
    )
