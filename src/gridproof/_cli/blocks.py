"""`gridproof blocks`: building a pack of boards, and each step of that by itself."""

import json
from collections import Counter
from copy import copy
from pathlib import Path
from typing import Any

import click

from gridproof import blocks as api
from gridproof._base import limits
from gridproof._base.documents import fingerprint, json_file
from gridproof._base.errors import NoPuzzleError, counted
from gridproof._base.options import declared
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import Transaction
from gridproof._kinds.blocks.grids import grid_size, read_grids
from gridproof._kinds.blocks.maker import IMPOSSIBLE, BoardMaker
from gridproof._kinds.blocks.options import BoardOptions, BoardPackOptions, CutOptions, GridOptions
from gridproof._kinds.blocks.puzzle import Board
from gridproof._kinds.blocks.recipe import BoardRecipe
from gridproof._packs.build import PackOptions
from gridproof._words.grids import grid_text
from gridproof._words.lists.given import with_ban_files
from gridproof._words.options import DictionaryOptions

from . import packs
from .console import note, note_seed, note_written, tracked
from .flags import Given, flags, folder_flag, options_of, present

board_arguments = click.argument("files", metavar="BOARD...", nargs=-1, required=True)


@click.group(help=BoardRecipe.about, epilog="Example: gridproof blocks build -o pack")
def blocks() -> None:
    pass


def _prepare(given: Given) -> tuple[BoardMaker, Runner]:
    maker = BoardMaker(BoardOptions.among(with_ban_files(present(given))[0]))
    note_seed(maker.options.seed, maker.seed)
    return maker, Runner(options_of(RunOptions, given))


@blocks.command(epilog="Example: gridproof blocks grids --size 6x6 --count 5 -o grids")
@click.option("--size", metavar="SIZE", required=True, help="10, or ROWSxCOLUMNS.")
@click.option("--count", type=click.IntRange(1, limits.PUZZLES), default=1, help="How many.")
@folder_flag
@flags(GridOptions, RunOptions)
def grids(size: str, count: int, folder: Path, **given: Any) -> None:
    """Fill grids whose every row and column is a run of whole words."""
    shape = grid_size(size)
    maker, runner = _prepare(given)
    note(*maker.notes)
    with runner, Transaction() as transaction:
        for grid in tracked(maker.different_grids(shape, count, runner), count, "Filling"):
            name = f"{shape}-{fingerprint(grid)[:10]}.txt"
            transaction.write(folder / name, [grid_text(grid).encode()])
    note_written(transaction.paths)


@blocks.command(epilog="Example: gridproof blocks cut grids -o boards")
@click.argument("files", metavar="GRID...", nargs=-1, required=True)
@folder_flag
@flags(CutOptions, RunOptions)
def cut(files: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Cut each text grid, or folder of them, into blocks that no other filling beats."""
    maker, runner = _prepare(given)
    named = list(read_grids(files, options_of(CutOptions, given)))
    note(*(f"Warning: {name}: {each}" for name, grid in named for each in maker.warnings(grid)))
    jobs = [(maker.as_filled(grid), maker.seed) for _, grid in named]
    boards, dropped, stems = [], [], set()
    with runner, Transaction(map(Path, files)) as transaction:
        results = tracked(runner.map(maker.try_cut, jobs), len(jobs), "Cutting")
        for (name, _), made in zip(named, results, strict=True):
            if isinstance(made, str):
                note(f"Dropped {name}: {made}.")
                dropped.append(made)
                continue
            stem = Path(name).stem
            ending = f"-{made.id}" if stem.lower() in stems else ""
            stems.add(stem.lower())
            transaction.write(folder / f"{stem}{ending}.json", [json_file(made.document())])
            boards.append(made)
    print(packs.summary(Board.kind, boards, Counter(dropped)))
    if not boards:
        impossible = all(reason in IMPOSSIBLE for reason in dropped)
        advice = "Use other shapes." if impossible else "Try another --seed, or more --effort."
        raise NoPuzzleError(f"no grid gave a board. {advice}", impossible=impossible)
    note_written(transaction.paths)


@blocks.command(epilog="Example: gridproof blocks build --boards 40 --size 5x5 --size 7x6 -o pack")
@click.argument("grid", metavar="[GRID...]", nargs=-1)
@folder_flag
@packs.report_flag
@flags(BoardPackOptions, only=tuple(name for name in declared(BoardPackOptions) if name != "grid"))
@flags(PackOptions)
def build(**given: Any) -> None:
    """Build a pack that a game can ship. If it is stopped, run it again to resume."""
    packs.run_build(Board.kind, (), **given)


@blocks.command(epilog="Example: gridproof blocks rate boards")
@board_arguments
@flags(DictionaryOptions)
def rate(files: tuple[str, ...], **given: Any) -> None:
    """Rate boards against one another, and print one JSON line for each."""
    for rating in api.rate(files, **present(given)):
        print(json.dumps(rating))


@blocks.command(epilog="Example: gridproof blocks tray board.json -o laid-out")
@board_arguments
@folder_flag
@flags(DictionaryOptions)
def tray(files: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Lay out each board's loose blocks for a phone."""
    with Transaction() as transaction:
        for file in api._each_board(files):
            board = api.lay_out(file, **present(given))
            name = str(file)
            transaction.write(folder / Path(name).name, [json_file(board.document())], name)
    note_written(transaction.paths)


@blocks.command(epilog="Example: gridproof blocks order boards -o pack")
@board_arguments
@folder_flag
@flags(DictionaryOptions)
def order(files: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Rate boards that are cut already, and order them into a pack."""
    catalog = api.order(files, folder, on_note=note, **present(given))
    note(f"Wrote {folder}, with {counted(len(catalog['stages']), 'stage')}.")


for shared in copy(packs.diff), copy(packs.report):
    shared.epilog = (shared.epilog or "").replace("gridproof pack", "gridproof blocks")
    blocks.add_command(shared)
