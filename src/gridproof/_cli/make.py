"""The commands that make puzzles from a list."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from gridproof._api.make import recipe_of
from gridproof._core.errors import InputError
from gridproof._core.puzzle import Document
from gridproof._engine.checking import Proven
from gridproof._engine.options import AlternativeOptions, CopyOptions
from gridproof._engine.recipe import Recipe, different
from gridproof._files.disk import real_path
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._kinds.crossword.recipe import CrosswordRecipe
from gridproof._kinds.crossword.value import Crossword
from gridproof._kinds.wordsearch.recipe import WordSearchRecipe
from gridproof._lists.options import ReadOptions
from gridproof._outputs.saving import output_paths
from gridproof._sheets.text import measures

from .console import note, note_seed, progress_bar, tracked
from .flags import F, Given, flags, output_flags, settings_of, sheet_settings, wordlist_from
from .render import deliver

R = TypeVar("R", bound=Recipe)


def _list_flags(kind: type[Recipe]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        command = flags(kind.options, CopyOptions)(
            output_flags(flags(ReadOptions, RunOptions)(command))
        )
        command = click.option("--words", metavar='"A,B,C"', help="The words, in place of LIST.")(
            command
        )
        return click.argument("list", required=False)(command)

    return decorate


def _with_notes(puzzles: Iterable[Proven]) -> Iterator[Document]:
    said: set[str] = set()
    for document, notes in puzzles:
        note(*(each for each in notes if each not in said))
        said.update(notes)
        yield document


def _start(kind: type[R], given: Given, count: int) -> tuple[R, list[Path]]:
    settings = settings_of(kind.options, given)
    paths = output_paths(given["outputs"], count, sheet_settings(given))
    if given["list"] and real_path(Path(given["list"])) in map(real_path, paths):
        raise InputError(f"{given['list']} is the list, and would be lost. Give -o another name.")
    recipe = recipe_of(kind, wordlist_from(given, settings["language"]), settings)
    note(*recipe.notes)
    recipe.notes.clear()
    note_seed(settings["seed"], recipe.seed)
    return recipe, paths


def _make(kind: type[Recipe], given: Given) -> None:
    copies = settings_of(CopyOptions, given)["copies"]
    recipe, paths = _start(kind, given, copies)
    if copies == 1:
        with progress_bar("Laying out") as progress:
            puzzle = recipe.make(recipe.seed, progress)
        deliver(_with_notes([puzzle]), paths, sheet_settings(given))
        return
    with Runner(settings_of(RunOptions, given)) as runner:
        puzzles = different(runner.map(partial(recipe.copy, copies), itertools.count()), copies)
        puzzles = tracked(puzzles, copies, "Making puzzles") if paths else puzzles
        deliver(_with_notes(puzzles), paths, sheet_settings(given))


def _make_alternatives(count: int, given: Given) -> None:
    if given["copies"] is not None:
        raise InputError("Give --alternatives to choose a layout, or --copies, but not both.")
    recipe, paths = _start(CrosswordRecipe, given, count)
    with progress_bar("Laying out") as progress:
        puzzles = recipe.alternatives(count, progress)
    note(*recipe.notes)
    deliver(_with_notes(puzzles), paths, sheet_settings(given))
    for number, (document, _) in enumerate(puzzles if paths else (), 1):
        print(f"{number}. {measures(Crossword.from_document(document))}")


@click.command(epilog="Example: gridproof wordsearch words.txt --directions easy -o sheet.pdf")
@_list_flags(WordSearchRecipe)
def wordsearch(**given: Any) -> None:
    """Make a word search from LIST: a text, CSV, xlsx, ods or docx file, or - for a pipe."""
    _make(WordSearchRecipe, given)


@click.command(epilog="Example: gridproof crossword clues.csv --word-bank -o sheet.pdf")
@flags(AlternativeOptions)
@_list_flags(CrosswordRecipe)
def crossword(**given: Any) -> None:
    """Make a crossword from LIST, with a clue after each word. Words alone make a fill-in."""
    if count := settings_of(AlternativeOptions, given)["alternatives"]:
        _make_alternatives(count, given)
    else:
        _make(CrosswordRecipe, given)
