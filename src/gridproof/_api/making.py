"""The public functions that make puzzles and books, and that list what is built in."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from gridproof._books.book import Book, book_of
from gridproof._core.errors import InputError
from gridproof._core.options import declared, one_of, parsed
from gridproof._core.options import path as file_path
from gridproof._core.progress import OnNote, Progress, logged, quietly
from gridproof._core.puzzle import Puzzle
from gridproof._engine import making
from gridproof._engine.editing import recipe_for
from gridproof._files.disk import PathLike
from gridproof._files.inputs import Inputs, guarding
from gridproof._inputs.words import Words, list_in_file, with_ban_files, wordlist_of
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._kinds import KINDS, crossword, wordsearch
from gridproof._kinds.crossword.value import Crossword
from gridproof._kinds.kind import Kind, Recipe
from gridproof._kinds.options import AlternativeOptions, CopyOptions, LetterOptions
from gridproof._kinds.wordsearch.shapes import drawings
from gridproof._kinds.wordsearch.value import WordSearch
from gridproof._language import themes as shipped
from gridproof._language.languages import LANGUAGES
from gridproof._language.wordlist import WordList
from gridproof._lists.options import ReadOptions
from gridproof._packs.build import Build
from gridproof._packs.folder import room_for_pack
from gridproof._packs.pack import Pack
from gridproof._sheets.options import SheetOptions

P = TypeVar("P", bound=Puzzle)


def _recipe(
    kind: Kind[P, Any], words: Words | None, given: Mapping[str, object]
) -> tuple[Recipe[P], Inputs]:
    if misplaced := [name for name in given if name in declared(SheetOptions)]:
        raise InputError(
            f"`{misplaced[0]}` is about how a puzzle is shown. Give it to the puzzle's save()."
        )
    with guarding() as inputs:
        options = kind.options.of(with_ban_files(given))
        wordlist = None if words is None else wordlist_of(words, options.language)
        named = {name: value for name, value in given.items() if value is not None}
        return recipe_for(kind, options, wordlist, named), inputs


def _one(recipe: Recipe[P], inputs: Inputs, progress: Progress) -> P:
    if len(recipe.levels) > 1:
        raise InputError("This makes one puzzle. For several levels, call gridproof.make_puzzles.")
    puzzle = making.make(recipe, recipe.seed, progress)
    return puzzle._labelled(notes=recipe.notes)._made_from(inputs)


def make_wordsearch(
    words: Words | None = None, *, progress: Progress = quietly, **options: object
) -> WordSearch:
    """A word search with every word placed, and no reading that its key lacks.

    The options are those of `gridproof wordsearch`, such as `size=15, directions="easy", seed=1`.
    Raises `InputError` for a bad list or option, and `NoPuzzleError` if the words do not fit.
    """
    return _one(*_recipe(wordsearch.KIND, words, options), progress)


def make_crossword(
    words: Words | None = None, *, progress: Progress = quietly, **options: object
) -> Crossword:
    """A crossword of every word, from a mapping of word to clue. Plain words make a fill-in.

    The options are those of `gridproof crossword`, such as `size=15, prefer="crossings", seed=1`.
    Raises `InputError` for a bad list or option, and `NoPuzzleError` if the words do not join.
    """
    return _one(*_recipe(crossword.KIND, words, options), progress)


def make_crossword_alternatives(
    words: Words | None, count: int, *, progress: Progress = quietly, **options: object
) -> list[Crossword]:
    """`count` really different layouts of one list, best first; fewer if it has no more."""
    count = parsed("`count`", declared(AlternativeOptions)["alternatives"].parse, count)
    recipe, inputs = _recipe(crossword.KIND, words, options)
    return [
        each._labelled(notes=recipe.notes)._made_from(inputs)
        for each in making.alternatives(recipe, count, progress)
    ]


def make_puzzles(
    kind: str, words: Words | None = None, *, progress: Progress = quietly, **options: object
) -> list[Puzzle]:
    """Different puzzles of any kind from one list, as for a class: `copies=25`.

    It uses one process unless `jobs` says more, which needs `if __name__ == "__main__":`.
    """
    wanted, running = CopyOptions.among(options).copies, RunOptions.among(options)
    taken = declared(CopyOptions) | declared(RunOptions)
    own = {name: value for name, value in options.items() if name not in taken}
    recipe, inputs = _recipe(KINDS[parsed("`kind`", one_of(*KINDS), kind)], words, own)
    puzzles = []
    with Runner(running, jobs=1) as runner:
        for puzzle in making.copies(recipe, wanted, runner):
            puzzles.append(puzzle._labelled(notes=recipe.notes)._made_from(inputs))
            progress(len(puzzles) / (wanted * len(recipe.each_level())))
    return puzzles


def make_book(
    source: PathLike | Mapping[str, Any], *, progress: Progress = quietly, **options: object
) -> Book:
    """A book from a book file, a mapping with its keys, a folder of lists or a spreadsheet.

    An option takes the place of the same key at the top of the book. It uses one process unless
    `jobs` says more.
    """
    overrides = {
        k: v for k, v in options.items() if k not in declared(RunOptions) and v is not None
    }
    with guarding(), Runner(RunOptions.among(options), jobs=1) as runner:
        return book_of(source, overrides, runner, progress)


def make_pack(
    kind: str | None,
    folder: PathLike,
    lists: Iterable[Words] = (),
    *,
    progress: Progress = quietly,
    on_note: OnNote = logged,
    **options: object,
) -> Pack:
    """Build a campaign in `folder`, as `gridproof pack build` does: `theme="ocean", stages=40`.

    It uses one process unless `jobs` says more, which needs `if __name__ == "__main__":`.
    """
    if isinstance(lists, str | os.PathLike | Mapping | WordList):
        raise InputError("Give the lists in a list, even if there is only one.")
    running = RunOptions.among(options)
    with guarding(), room_for_pack(Path(folder)) as room, Runner(running, jobs=1) as runner:
        return Build(room, kind, options, runner, on_note, list(lists)).run(progress)


def read_words(path: PathLike, *, language: str | None = None, **options: object) -> WordList:
    """Read a list from a text, CSV, TSV, xlsx, ods or docx file.

    `language` helps to tell a legacy encoding; the other options overrule what would be guessed.
    """
    code = LetterOptions.of({"language": language or None}).language
    return list_in_file(parsed("The path", file_path, path), ReadOptions.of(options), code)


def themes() -> dict[str, WordList]:
    """The built-in word lists, by the names that `theme` takes."""
    return {name: shipped.theme(name).words for name in shipped.names()}


def shapes() -> tuple[str, ...]:
    """The names that a word search's `shape` takes."""
    return tuple(drawings())


def languages() -> dict[str, str]:
    """The codes that `language` takes, each with the language's name in English."""
    return {code: language.name for code, language in sorted(LANGUAGES.items())}
