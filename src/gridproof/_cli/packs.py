"""`gridproof pack`: campaigns of any kind. `gridproof blocks` has these commands too."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from gridproof import blocks as stages
from gridproof._base.errors import counted
from gridproof._base.options import Options, declared
from gridproof._base.workers import Runner, RunOptions, all_cores
from gridproof._base.writing import require_not_input, require_writable
from gridproof._kinds import KINDS, plain_kinds
from gridproof._kinds.blocks.puzzle import Board
from gridproof._packs.board_supply import BoardSupplyOptions
from gridproof._packs.build import ONE_PUZZLE_ONLY, Build, PackOptions
from gridproof._packs.folder import require_outside_pack, room_for_pack
from gridproof._packs.report import write_report
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.lists.options import ReadOptions

from .console import note, note_seed, note_written, progress_bar
from .flags import flags, folder_flag, options_of, present
from .grouping import GroupedCommand

report_flag = click.option(
    "--report", metavar="FILE.html", type=Path, help="Also write a page for reviewing the pack."
)
_GROUPS: tuple[type[Options], ...] = (
    PackOptions,
    *(kind.option_group for kind in plain_kinds().values()),
    BoardSupplyOptions,
    ReadOptions,
)
_NAMES = tuple(
    dict.fromkeys(n for group in _GROUPS for n in declared(group) if n not in ONE_PUZZLE_ONLY)
)


@click.group(epilog="Example: gridproof pack build --kind wordsearch --theme ocean -o pack")
def pack() -> None:
    """Build, compare and review level packs of any kind."""


def summary(puzzles: Sequence[Puzzle], dropped: Counter[str], are_boards: bool = True) -> str:
    jigsaws = sum(isinstance(puzzle, Board) and puzzle.fillings == 1 for puzzle in puzzles)
    ways = [
        f"  {jigsaws:,} fit together one way only",
        f"  {len(puzzles) - jigsaws:,} fit several ways, and none beats the intended one",
    ]
    lines = [
        f"{counted(len(puzzles), 'board' if are_boards else 'puzzle')} proven",
        *(ways if are_boards else ()),
        f"{dropped.total():,} dropped",
        *(f"  {count:,}: {reason}" for reason, count in sorted(dropped.items())),
    ]
    return "\n".join(lines)


def run_build(
    kind: str | None,
    folder: Path,
    report: Path | None,
    given: dict[str, Any],
    lists: Sequence[str] = (),
    grids: Sequence[str] = (),
) -> None:
    if report:
        require_writable(report)
        require_outside_pack(report, folder)
    with room_for_pack(folder) as room, Runner(options_of(RunOptions, given)) as runner:
        job = Build(room, kind, given, runner, note, list(map(Path, lists)), grids)
        if report:
            require_not_input(report, job.inputs)
        note_seed(job.given_seed, job.seed)
        with progress_bar("Building") as progress:
            built = job.run(progress)
    print(summary(job.made, job.dropped, bool(job.kind.extra)))
    note(f"Wrote {folder}, with {counted(len(built.stages), 'stage')}.")
    if report:
        write_report(built, report)
        note_written([report])


@pack.command(
    cls=GroupedCommand,
    epilog="Example: gridproof pack build --kind crossword farm.txt --stages 30 -o pack",
)
@click.argument("lists", metavar="[LIST]...", nargs=-1)
@click.option("--kind", type=click.Choice(list(KINDS)), help="What the stages are.")
@folder_flag
@report_flag
@flags(*_GROUPS, only=_NAMES)
def build(
    lists: tuple[str, ...], kind: str | None, folder: Path, report: Path | None, **given: Any
) -> None:
    """Build a rated, paced and proven campaign from lists or themes.

    Boards are built around the words given. Each kind takes the options of its own command.
    """
    given = present(given)
    if len(given.get("size", ())) == 1:  # Only boards take several.
        given["size"] = given["size"][0]
    run_build(kind, folder, report, given, lists)


@pack.command(epilog="Example: gridproof pack diff pack-1.0 pack-1.1")
@click.argument("old")
@click.argument("new")
def diff(old: str, new: str) -> None:
    """Say what a player's saved progress would notice."""
    print("\n".join(stages.diff(old, new)) or "Nothing changed.")


@pack.command(epilog="Example: gridproof pack report pack -o report.html")
@click.argument("pack")
@click.option("-o", "--output", metavar="FILE.html", required=True, type=Path, help="The page.")
@flags(RunOptions)
def report(pack: str, output: Path, **given: Any) -> None:
    """Verify a pack, and write a page for reviewing it."""
    stages.report(pack, output, **{"jobs": all_cores(), **present(given)})
    note_written([output])
