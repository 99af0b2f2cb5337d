"""`gridproof blocks`: a whole pack, and each stage of one by itself."""

import json
from collections import Counter
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

import click

from gridproof import blocks as stages
from gridproof._base import limits
from gridproof._base.chance import seed_of
from gridproof._base.documents import fingerprint, json_file
from gridproof._base.errors import NoPuzzleError, counted
from gridproof._base.options import declared
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import Transaction
from gridproof._kinds.blocks.grids import grid_size, read_grids
from gridproof._kinds.blocks.options import BoardOptions, CutOptions, GridOptions
from gridproof._kinds.blocks.puzzle import Board
from gridproof._kinds.blocks.recipe import BoardMaker, BoardRecipe, Dropped
from gridproof._packs.board_supply import Job, different_grids, run_job
from gridproof._packs.build import BuildOptions
from gridproof._packs.cut_boards import board_files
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


def _prepare(given: Given) -> tuple[BoardMaker, int, Runner]:
    options = BoardOptions.among(with_ban_files(present(given))[0])
    maker, seed = BoardMaker.of(options), seed_of(options.seed)
    note_seed(options.seed, seed)
    return maker, seed, Runner(options_of(RunOptions, given))


@blocks.command(epilog="Example: gridproof blocks grids --size 6x6 --count 5 -o grids")
@click.option("--size", metavar="SIZE", required=True, help="10, or ROWSxCOLUMNS.")
@click.option("--count", type=click.IntRange(1, limits.PUZZLES), default=1, help="How many.")
@folder_flag
@flags(GridOptions, RunOptions)
def grids(size: str, count: int, folder: Path, **given: Any) -> None:
    """Fill grids whose every row and column is a run of whole words."""
    shape = grid_size(size)
    maker, seed, runner = _prepare(given)
    note(*maker.words.notes)
    with runner, Transaction() as transaction:
        for grid in tracked(different_grids(maker, shape, count, seed, runner), count, "Filling"):
            name = f"{shape}-{fingerprint(grid)[:10]}.txt"
            transaction.write(folder / name, [grid_text(grid).encode()])
    note_written(transaction.paths)


@blocks.command(epilog="Example: gridproof blocks cut grids -o boards")
@click.argument("files", metavar="GRID...", nargs=-1, required=True)
@folder_flag
@flags(CutOptions, RunOptions)
def cut(files: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Cut each text grid, or folder of them, into blocks that no other filling beats."""
    maker, seed, runner = _prepare(given)
    named = list(read_grids(files, maker.options))
    note(*(f"Warning: {name}: {each}" for name, grid in named for each in maker.warnings(grid)))
    jobs = [Job(name, seed, maker.as_filled(grid)) for name, grid in named]
    boards, dropped, stems = [], [], set()
    with runner, Transaction(map(Path, files)) as transaction:
        results = tracked(runner.map(partial(run_job, maker), jobs), len(jobs), "Cutting")
        for job, made in zip(jobs, results, strict=True):
            if isinstance(made, Dropped):
                note(f"Dropped {job.name}: {made.reason}.")
                dropped.append(made)
                continue
            stem = Path(job.name).stem
            ending = f"-{made.id}" if stem.lower() in stems else ""
            stems.add(stem.lower())
            transaction.write(folder / f"{stem}{ending}.json", [json_file(made.document())])
            boards.append(made)
    print(packs.summary(boards, Counter(each.reason for each in dropped)))
    if not boards:
        impossible = all(each.impossible for each in dropped)
        advice = "Use other shapes." if impossible else "Try another --seed, or more --effort."
        raise NoPuzzleError(f"no grid gave a board. {advice}", impossible=impossible)
    note_written(transaction.paths)


@blocks.command(epilog="Example: gridproof blocks build --boards 40 --size 5x5 --size 7x6 -o pack")
@click.argument("files", metavar="[GRID...]", nargs=-1)
@folder_flag
@packs.report_flag
@flags(BuildOptions, only=tuple(name for name in declared(BuildOptions) if name != "stages"))
def build(files: tuple[str, ...], folder: Path, report: Path | None, **given: Any) -> None:
    """Build a pack that a game can ship. If it is stopped, run it again to resume."""
    packs.run_build(Board.kind, folder, report, {"boards": None} | present(given), grids=files)


@blocks.command(epilog="Example: gridproof blocks rate boards")
@board_arguments
@flags(DictionaryOptions)
def rate(files: tuple[str, ...], **given: Any) -> None:
    """Rate boards against one another, and print one JSON line for each."""
    for rating in stages.rate(files, **present(given)):
        print(json.dumps(rating))


@blocks.command(epilog="Example: gridproof blocks tray board.json -o laid-out")
@board_arguments
@folder_flag
@flags(DictionaryOptions)
def tray(files: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Lay out each board's loose blocks for a phone."""
    with Transaction() as transaction:
        for file in board_files(files):
            board = stages.lay_out(file, **present(given))
            name = str(file)
            transaction.write(folder / Path(name).name, [json_file(board.document())], name)
    note_written(transaction.paths)


@blocks.command(epilog="Example: gridproof blocks order boards -o pack")
@board_arguments
@folder_flag
@flags(DictionaryOptions)
def order(files: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Rate boards that are cut already, and order them into a pack."""
    catalog = stages.order(files, folder, on_note=note, **present(given))
    note(f"Wrote {folder}, with {counted(len(catalog['stages']), 'stage')}.")


for shared in copy(packs.diff), copy(packs.report):
    shared.epilog = (shared.epilog or "").replace("gridproof pack", "gridproof blocks")
    blocks.add_command(shared)
