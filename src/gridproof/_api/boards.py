"""The first two stages of a pack, each by itself: filling grids and cutting them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from gridproof._core import limits
from gridproof._core.chance import derive, seed_of
from gridproof._core.errors import InputError, NoPuzzleError
from gridproof._core.geometry import Size
from gridproof._core.options import Settings, SizeLike, parsed, resolve
from gridproof._core.options import size_up_to as size_parser
from gridproof._engine.checking import speller_of
from gridproof._engine.options import BoardOptions, CutOptions, GridOptions
from gridproof._engine.recipe import MOST_REPEATS
from gridproof._files.decoding import decode
from gridproof._files.disk import PathLike, is_folder, name_of, read_bytes
from gridproof._jobs.runner import Runner
from gridproof._kinds.blocks.recipe import (
    BoardMaker,
    BoardRecipe,
    SourceGrid,
    identity,
    require_board_size,
    require_extra,
)
from gridproof._language.dictionary import SHORTEST, Dictionary, english
from gridproof._language.grids import parse_grid

from .inputs import dictionary_of
from .puzzle import Puzzle

GridLike = os.PathLike[str] | Iterable[str] | Iterable[Iterable[str]]


class NamedGrid(NamedTuple):
    name: str
    grid: SourceGrid


def board_maker(settings: Settings, fixed: Dictionary | None = None) -> BoardMaker:
    require_extra()
    settings = resolve(BoardOptions, {}) | settings
    dictionary, common = (
        dictionary_of(settings[name], settings) for name in ("dictionary", "common")
    )
    dictionary = fixed or dictionary or common or english()
    common = common or (english("common") if dictionary.hash == english().hash else dictionary)
    return BoardMaker(dictionary, common, settings | {"dictionary": None, "common": None})


def grid_size(value: object) -> Size:
    size: Size = parsed("--size", size_parser(limits.BOARD_SIDE), value)
    if min(size) < SHORTEST:
        raise InputError(f"A {size} grid has no room for words. Give sides of {SHORTEST} or more.")
    return size


def different_grids(
    maker: BoardMaker, size: Size, wanted: int, seed: int, runner: Runner
) -> Iterator[SourceGrid]:
    seen: set[SourceGrid] = set()
    seeds = (derive(seed, "grid", number) for number in count())
    idle = 0
    while len(seen) < wanted:
        for grid in runner.map(partial(maker.fill, size), islice(seeds, wanted - len(seen))):
            if identity(grid) not in seen:
                seen.add(identity(grid))
                idle = 0
                yield grid
            elif (idle := idle + 1) > MOST_REPEATS:
                raise NoPuzzleError(
                    f"only {len(seen):,} different {size} grids came out. Ask for fewer."
                )


def _source_grid(text: str, name: str, settings: Settings) -> NamedGrid:
    grid, _ = parse_grid(text, name, speller_of(settings))
    require_board_size(Size(len(grid), len(grid[0])), name)
    if gaps := [number for number, row in enumerate(grid, 1) if None in row]:
        raise InputError(
            f"{name}, row {gaps[0]}: a cell has no letter. A board's grid must be full."
        )
    return NamedGrid(name, tuple(tuple(filter(None, row)) for row in grid))


def read_grids(grids: Iterable[GridLike | PathLike], settings: Settings) -> Iterator[NamedGrid]:
    """Each is a text file, a folder of them, or rows of letters, in a list or in one text."""
    for number, given in enumerate(grids, 1):
        given = given.splitlines() if isinstance(given, str) and "\n" in given else given
        if not isinstance(given, str | os.PathLike):
            try:
                text = "\n".join(row if isinstance(row, str) else " ".join(row) for row in given)
            except TypeError:
                raise InputError(f"Grid {number} must be a path, or rows of letters.") from None
            yield _source_grid(text, f"Grid {number}", settings)
            continue
        files = sorted(Path(given).glob("*.txt")) if is_folder(given) else [given]
        if not files:
            raise InputError(f"{given} has no .txt files. Put one grid in each.")
        for file in files:
            text, _ = decode(read_bytes(file), name_of(file), None, settings["language"])
            yield _source_grid(text, name_of(file), settings)


def _prepared(group: type, options: Mapping[str, Any]) -> tuple[BoardMaker, int]:
    settings = resolve(group, options)
    return board_maker(settings), seed_of(settings["seed"])


def make_grid(size: SizeLike, **options: Unpack[GridOptions]) -> list[list[str]]:
    """A grid whose every row and column is a run of whole words, as rows of letters."""
    maker, seed = _prepared(GridOptions, options)
    return list(map(list, maker.fill(grid_size(size), derive(seed, "grid", 0))))


def cut(grid: GridLike | PathLike, **options: Unpack[CutOptions]) -> Puzzle:
    """A proven board from a text file or rows of letters. Raises `NoPuzzleError` if none stands."""
    maker, seed = _prepared(CutOptions, options)
    (name, letters), *others = read_grids([grid], maker.settings)
    if others:
        raise InputError(f"{grid} holds several grids. Cut each by itself.")
    made = BoardRecipe(maker, Size(len(letters), len(letters[0])), letters).attempt(seed)
    if isinstance(made, NoPuzzleError):
        raise made
    notes = tuple(f"{name}: {warning}" for warning in maker.warnings(letters))
    return Puzzle(made._replace(notes=notes), maker.dictionary)
