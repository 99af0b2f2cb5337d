"""The commands that make puzzles, one for each kind, and where the puzzles go."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from gridproof._api.recipes import copies, recipe_for
from gridproof._base.errors import InputError
from gridproof._base.options import declared
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import require_not_input
from gridproof._kinds import output_suffixes
from gridproof._output.options import PRINTED, Paper, SheetOptions
from gridproof._output.printing import LARGE_PRINT, SHEET_FOOT, margin_of, measure_sheets
from gridproof._output.saving import output_paths, save, terminal_text
from gridproof._output.writers import WRITERS, Writer
from gridproof._puzzle.options import AlternativeOptions, CopyOptions, ListOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Kind, Recipe
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import LetterOptions

from .console import note, note_seed, note_written, progress_bar, tracked
from .flags import (
    Given,
    GroupedCommand,
    flags,
    list_arguments,
    options_of,
    output_flags,
    present,
    sheet_options,
    wordlist_from,
)


def _with_notes(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Yield each puzzle after showing those of its notes that are new."""
    said: set[str] = set()
    for puzzle in puzzles:
        note(*(each for each in puzzle.notes if each not in said))
        said.update(puzzle.notes)
        yield puzzle


def requested_paths(given: Given, count: int) -> list[Path]:
    """Return the files that -o names. It refuses now what would be refused after the work."""
    for name in given["outputs"]:
        suffix = Path(name).suffix.lower()
        if suffix not in WRITERS and suffix not in output_suffixes():  # The second loads all kinds.
            known = ", ".join(output_suffixes())
            raise InputError(f"Cannot tell what to write to {name}. End it in {known}.")
    return output_paths(given["outputs"], count, sheet_options(given))


def deliver(
    puzzles: Iterable[Puzzle],
    paths: list[Path],
    given: Given,
    writers: Mapping[str, Writer] = {},
    source: str | None = None,
) -> None:
    """Save the puzzles, or print them to the terminal if there are no `paths`."""
    # A list stays a list, since its length gives the progress.
    puzzles = list(_with_notes(puzzles)) if isinstance(puzzles, list) else _with_notes(puzzles)
    sheet = sheet_options(given)
    if not paths:
        sys.stdout.writelines(terminal_text(puzzles, sheet, note))
        return
    with progress_bar("Writing", at_once=False) as progress:
        written = save(
            puzzles, paths, sheet, writers=writers, progress=progress, on_note=note, source=source
        )
    note_written(written)


def _fitted_to_paper(recipe: Recipe[Any, Any], sheet: SheetOptions) -> Recipe[Any, Any]:
    """Return the recipe with a size at which its grid and list share a large-print page."""
    if sheet.part or sheet.per_page > 1 or recipe.levels[1:] or not (usual := recipe.make()).grid:
        return recipe
    margins = 2 * margin_of(sheet.paper)
    room = Paper(sheet.paper.width - margins, sheet.paper.height - margins - SHEET_FOOT)
    (measure,) = measure_sheets([lambda: usual.page(sheet, number=1)], sheet, room, LARGE_PRINT)
    return recipe.fitted(usual, [measure.with_lists, measure.alone], recipe.seed)[0]


def _make(kind: Kind, given: Given) -> None:
    """Make and deliver the puzzle, copies or alternatives that a kind's command asks for."""
    wanted = options_of(CopyOptions, given).copies
    alternatives = options_of(AlternativeOptions, given).alternatives
    if alternatives and given["copies"] is not None:
        raise InputError("Give --alternatives to choose a layout, or --copies, but not both.")
    own = {k: v for k, v in present(given).items() if k in declared(kind.option_group)}
    total = wanted * max(1, len(ListOptions.among({"level": own.get("level")}).level))
    paths = requested_paths(given, alternatives or total)
    language = options_of(LetterOptions, given).language
    words = wordlist_from(given, language) if kind.takes_list() else None
    recipe = recipe_for(kind, words, own, sheet_language=given["sheet_language"])
    for path in paths:  # Each file is checked again when it is written.
        require_not_input(path, recipe.inputs)
    note(*recipe.notes)
    recipe.notes.clear()
    if not recipe.is_edit:
        note_seed(recipe.options.seed, recipe.seed)
    if given["large_print"] and any(path.suffix.lower() in PRINTED for path in paths):
        recipe = _fitted_to_paper(recipe, SheetOptions.of(sheet_options(given)))
    if total > 1 and not alternatives:
        with Runner(options_of(RunOptions, given)) as runner:
            stream = copies(recipe, wanted, runner)
            deliver(tracked(stream, total, "Making puzzles") if paths else stream, paths, given)
        return
    with progress_bar("Laying out") as progress:
        if alternatives:
            puzzles = recipe.alternatives(alternatives, progress)
        else:
            puzzles = [recipe.make(progress=progress)]
    note(*recipe.notes)
    deliver(puzzles, paths, given)
    for number, puzzle in enumerate(puzzles if alternatives and paths else (), 1):
        print(f"{number}. {puzzle.describe()}")


def command_for(kind: Kind) -> click.Command:
    """Return the command that makes a kind, with a flag for each of its options."""

    @click.command(
        kind.puzzle.kind,
        cls=GroupedCommand,
        help=kind.about,
        epilog=f"Example: gridproof {kind.puzzle.kind} {kind.example}",
    )
    @flags(*([AlternativeOptions] if kind.has_alternatives else []))
    @(list_arguments if kind.takes_list() else flags())
    @flags(kind.option_group, CopyOptions)
    @output_flags(kind)
    @flags(*([ReadOptions] if kind.takes_list() else []), RunOptions)
    def command(**given: Any) -> None:
        _make(kind, given)

    return command
