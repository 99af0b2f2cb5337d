"""The commands that make puzzles from a list, one for each kind, and `gridproof render`."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from gridproof._core.errors import InputError
from gridproof._core.puzzle import Puzzle
from gridproof._engine import making
from gridproof._engine.checking import opened
from gridproof._engine.editing import recipe_for
from gridproof._files.inputs import require_not_input
from gridproof._inputs.documents import read_documents
from gridproof._inputs.words import with_ban_files
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._kinds.kind import Kind
from gridproof._kinds.options import AlternativeOptions, CopyOptions, DictionaryOptions
from gridproof._lists.options import ReadOptions
from gridproof._outputs import for_terminal, output_paths, save
from gridproof._outputs.writers import Writer
from gridproof._sheets.options import SheetOptions

from .console import note, note_seed, note_written, progress_bar, tracked
from .flags import Given, flags, options_of, output_flags, present, sheet_options, wordlist_from
from .grouping import GroupedCommand


def _with_notes(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    said: set[str] = set()
    for puzzle in puzzles:
        note(*(each for each in puzzle.notes if each not in said))
        said.update(puzzle.notes)
        yield puzzle


def _deliver(
    puzzles: Iterable[Puzzle],
    paths: list[Path],
    sheet: Given,
    special: Mapping[str, Writer] | None = None,
    source: str | None = None,
) -> None:
    # A list stays a list, since its length gives the progress.
    puzzles = list(_with_notes(puzzles)) if isinstance(puzzles, list) else _with_notes(puzzles)
    if not paths:
        sys.stdout.writelines(for_terminal(puzzles, sheet, note))
        return
    with progress_bar("Writing", at_once=False) as progress:
        written = save(puzzles, paths, sheet, special, progress, note, source)
    note_written(written)


def _make(kind: Kind[Any, Any], given: Given) -> None:
    copies = options_of(CopyOptions, given).copies
    alternatives = options_of(AlternativeOptions, given).alternatives
    if alternatives and given["copies"] is not None:
        raise InputError("Give --alternatives to choose a layout, or --copies, but not both.")
    options, sheet = kind.options.among(with_ban_files(present(given))), sheet_options(given)
    total = copies * max(1, len(options.level))
    paths = output_paths(given["outputs"], alternatives or total, SheetOptions.of(sheet))
    wordlist = wordlist_from(given, options.language)
    recipe = recipe_for(kind, options, wordlist, present(given))
    for path in paths:  # Before the work. Each file is checked again when it is written.
        require_not_input(path)
    note(*recipe.notes)
    recipe.notes.clear()
    if not recipe.is_edit:
        note_seed(options.seed, recipe.seed)

    if total > 1 and not alternatives:
        with Runner(options_of(RunOptions, given)) as runner:
            stream = making.copies(recipe, copies, runner)
            _deliver(tracked(stream, total, "Making puzzles") if paths else stream, paths, sheet)
        return
    with progress_bar("Laying out") as progress:
        if alternatives:
            puzzles = making.alternatives(recipe, alternatives, progress)
        else:
            puzzles = [making.make(recipe, recipe.seed, progress)]
    note(*recipe.notes)
    _deliver(puzzles, paths, sheet)
    if alternatives and paths and kind.describe:
        for number, puzzle in enumerate(puzzles, 1):
            print(f"{number}. {kind.describe(puzzle)}")


def command_for(kind: Kind[Any, Any]) -> click.Command:
    @click.command(
        kind.name,
        cls=GroupedCommand,
        help=kind.about,
        epilog=f"Example: gridproof {kind.name} {kind.example}",
    )
    @flags(*([AlternativeOptions] if kind.describe else []))
    @click.argument("list", required=False)
    @click.option("--words", metavar='"A,B,C"', help="The words, in place of LIST.")
    @flags(kind.options, CopyOptions)
    @output_flags
    @flags(ReadOptions, RunOptions)
    def command(**given: Any) -> None:
        _make(kind, given)

    return command


@click.command(
    cls=GroupedCommand, epilog="Example: gridproof render puzzle.json --paper a4 -o sheet.pdf"
)
@click.argument("file", metavar="FILE|PACK")
@output_flags
@flags(DictionaryOptions, RunOptions)
def render(file: str, **given: Any) -> None:
    """Check a saved puzzle or pack again, and print it in any format."""
    from gridproof._packs.folder import is_pack, proven_pack  # Making a puzzle needs none of that.

    sheet, dictionary = sheet_options(given), options_of(DictionaryOptions, given).own_dictionary()
    paths = output_paths(given["outputs"], 1, SheetOptions.of(sheet))
    if not is_pack(file):
        sources = (source.scored_by(dictionary) for source in read_documents(file))
        _deliver(map(opened, sources), paths, sheet, source=file)
        return
    with Runner(options_of(RunOptions, given)) as runner:
        pack = proven_pack(file, runner, dictionary)
    _deliver(pack._puzzles(), paths, sheet, pack._writers())
