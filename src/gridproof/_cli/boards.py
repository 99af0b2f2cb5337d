"""`gridproof blocks`: the stages that make boards."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import click

from gridproof._api.boards import board_maker, different_grids, grid_size, read_grids
from gridproof._core import limits
from gridproof._core.chance import seed_of
from gridproof._core.errors import NoPuzzleError, counted
from gridproof._core.puzzle import fingerprint
from gridproof._engine.options import CutOptions, GridOptions
from gridproof._files.disk import Transaction
from gridproof._files.documents import json_file
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._kinds.blocks.recipe import BoardMaker, Dropped
from gridproof._language.grids import grid_text

from .console import note, note_seed, note_written, tracked
from .flags import Given, flags, settings_of

folder_flag = click.option(
    "-o", "--output", "folder", metavar="DIR", required=True, type=Path, help="The folder to write."
)


def prepare(group: type, given: Given) -> tuple[BoardMaker, int, Runner]:
    settings = settings_of(group, given)
    maker, seed = board_maker(settings), seed_of(settings["seed"])
    note_seed(settings["seed"], seed)
    return maker, seed, Runner(settings_of(RunOptions, given))


@click.command(epilog="Example: gridproof blocks grids --size 6x6 --count 5 -o grids")
@click.option("--size", metavar="SIZE", required=True, help="10, or ROWSxCOLUMNS.")
@click.option("--count", type=click.IntRange(1, limits.PUZZLES), default=1, help="How many.")
@folder_flag
@flags(GridOptions, RunOptions)
def grids(size: str, count: int, folder: Path, **given: Any) -> None:
    """Fill grids whose every row and column is a run of whole words."""
    shape = grid_size(size)
    maker, seed, runner = prepare(GridOptions, given)
    with runner, Transaction() as transaction:
        for grid in tracked(different_grids(maker, shape, count, seed, runner), count, "Filling"):
            name = f"{shape}-{fingerprint(grid)[:10]}.txt"
            transaction.write(folder / name, [grid_text(grid).encode()])
    note_written(transaction.paths)


def summary(fillings: list[int], dropped: Counter[str]) -> str:
    lines = [
        f"{counted(len(fillings), 'board')} proven",
        f"  {fillings.count(1):,} fit together one way only",
        f"  {len(fillings) - fillings.count(1):,} fit several ways, and none beats the "
        "intended one",
        f"{dropped.total():,} dropped",
        *(f"  {count:,}: {reason}" for reason, count in sorted(dropped.items())),
    ]
    return "\n".join(lines)


@click.command(epilog="Example: gridproof blocks cut grids -o boards")
@click.argument("files", metavar="GRID...", nargs=-1, required=True)
@folder_flag
@flags(CutOptions, RunOptions)
def cut(files: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Cut each text grid, or folder of them, into blocks that no other filling beats."""
    maker, seed, runner = prepare(CutOptions, given)
    named = list(read_grids(files, maker.settings))
    note(*(f"Warning: {name}: {each}" for name, grid in named for each in maker.warnings(grid)))
    fillings, dropped, stems = [], [], Counter[str]()
    with runner, Transaction() as transaction:
        results = runner.map(partial(maker.cut, seed=seed), [grid for _, grid in named])
        for (name, _), made in zip(named, tracked(results, len(named), "Cutting"), strict=True):
            if isinstance(made, Dropped):
                note(f"Dropped {name}: {made.reason}.")
                dropped.append(made)
                continue
            stem = Path(name).stem
            stems[stem.lower()] += 1
            ending = f"-{made.document['id']}" if stems[stem.lower()] > 1 else ""
            transaction.write(folder / f"{stem}{ending}.json", [json_file(made.document)])
            fillings.append(made.document["proof"]["fillings"])
    print(summary(fillings, Counter(each.reason for each in dropped)))
    if not fillings:
        impossible = all(each.impossible for each in dropped)
        advice = "Use other shapes." if impossible else "Try another --seed, or more --effort."
        raise NoPuzzleError(f"no grid gave a board. {advice}", impossible=impossible)
    note_written(transaction.paths)
