"""`gridproof pack`: campaigns of any kind. `gridproof blocks` has these commands too."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from gridproof._base.errors import counted
from gridproof._base.options import Options, declared
from gridproof._base.workers import Runner, RunOptions, all_cores
from gridproof._base.writing import require_not_input, require_writable
from gridproof._kinds import KINDS
from gridproof._packs import report as reviewing
from gridproof._packs.build import Build, PackOptions
from gridproof._packs.folder import held_for_pack, require_outside_pack
from gridproof._packs.list_supply import supply_for
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.lists.options import ReadOptions

from .console import note, note_seed, note_written, progress_bar
from .flags import F, GroupedCommand, flags, folder_flag, options_of, present

report_flag = click.option(
    "--report", metavar="FILE.html", type=Path, help="Also write a page for reviewing the pack."
)


def _flags_of_every_kind(command: F) -> F:
    """Add a flag for each option that some kind's pack takes. It may repeat if any kind's does."""
    groups: list[type[Options]] = [PackOptions]
    for name, kind in KINDS.items():
        groups += [kind.option_group, supply_for(name).option_group]
    owners: dict[str, type[Options]] = {}
    for group in (*groups, ReadOptions):
        for name, option in declared(group).items():
            if name not in ("keep", "boards") and (name not in owners or option.repeats):
                owners[name] = group
    for name, group in reversed(owners.items()):
        command = flags(group, only=(name,))(command)
    return command


@click.group(epilog="Example: gridproof pack build --kind wordsearch --theme ocean -o pack")
def pack() -> None:
    """Build, compare and review level packs of any kind."""


def summary(kind: str, puzzles: Sequence[Puzzle], dropped: Counter[str]) -> str:
    """Return lines that count the puzzles proven, and the attempts dropped for each reason."""
    supply = supply_for(kind)
    lines = [
        f"{counted(len(puzzles), supply.noun)} proven",
        *(f"  {count:,} {claim}" for claim, count in supply.tallies(puzzles).items()),
        *([f"{counted(dropped.total(), 'attempt')} dropped"] if dropped else []),
        *(f"  {count:,}: {reason}" for reason, count in sorted(dropped.items())),
    ]
    return "\n".join(lines)


def run_build(
    kind: str | None, lists: Sequence[str], folder: Path, report: Path | None, **given: Any
) -> None:
    """Build a pack as the flags ask, and print its summary."""
    given = present(given)
    if len(given.get("size", ())) == 1:  # The flag may repeat, but most kinds take one size.
        given["size"] = given["size"][0]
    if report:
        require_writable(report)
        require_outside_pack(report, folder)
    with held_for_pack(folder) as held, Runner(options_of(RunOptions, given)) as runner:
        job = Build(held, kind, given, list(map(Path, lists)), runner, note)
        if report:
            require_not_input(report, job.inputs)
        if not job.context.old:  # An extension has the old pack's seed.
            note_seed(job.given_seed, job.context.seed)
        with progress_bar("Building") as progress:
            built = job.run(progress)
    print(summary(built.kind, job.made, job.context.dropped))
    note(f"Wrote {folder}, with {counted(len(built.stages), 'stage')}.")
    if report:
        reviewing.write_report(built, report)
        note_written([report])


@pack.command(
    cls=GroupedCommand,
    epilog="Example: gridproof pack build --kind crossword farm.txt --stages 30 -o pack",
)
@click.argument("lists", metavar="[LIST]...", nargs=-1)
@click.option("--kind", type=click.Choice(list(KINDS)), help="What the stages are.")
@folder_flag
@report_flag
@_flags_of_every_kind
def build(**given: Any) -> None:
    """Build a rated, paced and proven campaign from lists or themes.

    Boards are built around the words given. Each kind takes the options of its own command.
    """
    run_build(**given)


@pack.command(epilog="Example: gridproof pack diff pack-1.0 pack-1.1")
@click.argument("old")
@click.argument("new")
def diff(old: str, new: str) -> None:
    """Say what a player's saved progress would notice."""
    print("\n".join(reviewing.diff(old, new)) or "Nothing changed.")


@pack.command(epilog="Example: gridproof pack report pack -o report.html")
@click.argument("pack")
@click.option("-o", "--output", metavar="FILE.html", required=True, type=Path, help="The page.")
@flags(RunOptions)
def report(pack: str, output: Path, **given: Any) -> None:
    """Verify a pack, and write a page for reviewing it."""
    reviewing.report(pack, output, **{"jobs": all_cores(), **present(given)})
    note_written([output])
