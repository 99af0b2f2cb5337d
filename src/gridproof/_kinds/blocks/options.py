"""What source grids and boards may be asked to be."""

from gridproof._base import limits
from gridproof._base.geometry import Size
from gridproof._base.options import option, parsed, path, size_up_to, texts
from gridproof._puzzle.options import EffortOptions, PuzzleOptions, SeedOptions
from gridproof._words.options import (
    BanOptions,
    DictionaryOptions,
    WordSource,
    theme_name,
    word_source,
)


def _themes(value: object) -> tuple[str, ...]:
    return tuple(parsed("`theme`", theme_name, name) for name in texts(value))


class GridOptions(BanOptions, DictionaryOptions, SeedOptions):
    common: WordSource | None = option(
        word_source, "The words to build grids from.", "FILE", names_file=True
    )
    theme: tuple[str, ...] = option(
        _themes, "Build around a list from `gridproof themes`.", "NAME", default=(), repeats=True
    )
    feature: WordSource | None = option(
        word_source, "Build around the words of this list.", "LIST", names_file=True
    )


class CutOptions(EffortOptions, DictionaryOptions, PuzzleOptions):
    pass


class BoardOptions(GridOptions, CutOptions):
    """For filling and cutting both."""


class OneBoardOptions(BoardOptions):
    size: Size = option(
        size_up_to(limits.BOARD_SIDE), "The board's shape.", "SIZE", default=Size(6, 6)
    )
    grid: str | None = option(path, "A text grid to cut into blocks.", "FILE", names_file=True)
