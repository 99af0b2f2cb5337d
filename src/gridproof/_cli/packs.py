"""`gridproof blocks`: the commands that make and compare packs."""

import json
from pathlib import Path
from typing import Any

import click

from gridproof._api.boards import read_grids
from gridproof._core.errors import counted
from gridproof._engine.options import DictionaryOptions
from gridproof._files.disk import Transaction, require_writable
from gridproof._files.documents import json_file
from gridproof._jobs.runner import Runner, RunOptions, all_cores
from gridproof._packs import stages
from gridproof._packs.build import Build

from .boards import cut, folder_flag, grids, summary
from .console import note, note_seed, note_written, progress_bar
from .flags import flags, present, settings_of

board_files = click.argument("files", metavar="BOARD...", nargs=-1, required=True)


@click.command(epilog="Example: gridproof blocks build --boards 40 --size 5x5 --size 7x6 -o pack")
@click.argument("files", metavar="[GRID...]", nargs=-1)
@folder_flag
@click.option("--report", metavar="FILE.html", type=Path, help="Also write a page of plots.")
@flags(stages.PackOptions)
def build(files: tuple[str, ...], folder: Path, report: Path | None, **given: Any) -> None:
    """Build a pack that a game can ship. If it is stopped, run it again to resume."""
    settings = settings_of(stages.PackOptions, given)
    if report:
        require_writable(report)
    named = list(read_grids(files, settings))
    with Runner(settings) as runner:
        job = Build(folder, settings, runner, note)
        note_seed(settings["seed"], job.seed)
        with progress_bar("Building") as progress:
            pack = job.run(named, progress)
    print(summary([board["proof"]["fillings"] for board in job.boards], job.dropped))
    note(f"Wrote {folder}, with {counted(len(pack.boards), 'stage')}.")
    if report:
        stages.write_report(pack.catalog, pack.boards, pack.dictionary, report)
        note_written([report])


@click.command(epilog="Example: gridproof blocks rate boards")
@board_files
@flags(DictionaryOptions)
def rate(files: tuple[str, ...], **given: Any) -> None:
    """Rate boards against one another, and print one JSON line for each."""
    for rating in stages.rate(files, **present(given)):
        print(json.dumps(rating))


@click.command(epilog="Example: gridproof blocks tray board.json -o laid-out")
@board_files
@folder_flag
@flags(DictionaryOptions)
def tray(files: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Lay out each board's loose blocks for a phone."""
    with Transaction() as transaction:
        for file in stages.board_files(files):
            board = stages.lay_out(file, **present(given))
            transaction.write(folder / Path(str(file)).name, [json_file(board.to_dict())])
    note_written(transaction.paths)


@click.command(epilog="Example: gridproof blocks order boards -o pack")
@board_files
@folder_flag
@flags(DictionaryOptions)
def order(files: tuple[str, ...], folder: Path, **given: Any) -> None:
    """Rate boards that are cut already, and order them into a pack."""
    catalog = stages.order(files, folder, **present(given))
    note(f"Wrote {folder}, with {counted(len(catalog['stages']), 'stage')}.")


@click.command(epilog="Example: gridproof blocks diff pack-1.0 pack-1.1")
@click.argument("old")
@click.argument("new")
def diff(old: str, new: str) -> None:
    """Say what a player's saved progress would notice."""
    print("\n".join(stages.diff(old, new)) or "Nothing changed.")


@click.command(epilog="Example: gridproof blocks report pack -o report.html")
@click.argument("pack")
@click.option("-o", "--output", metavar="FILE.html", required=True, type=Path, help="The page.")
@flags(RunOptions)
def report(pack: str, output: Path, **given: Any) -> None:
    """Verify a pack, and write a page of plots about it."""
    stages.report(pack, output, **{"jobs": all_cores(), **present(given)})
    note_written([output])


@click.group(
    commands=[grids, cut, rate, tray, order, build, diff, report],
    epilog="Example: gridproof blocks build -o pack",
)
def blocks() -> None:
    """Make word-block boards and level packs."""
