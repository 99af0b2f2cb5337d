"""The public functions that make, load and save puzzles, and that list what is built in."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, cast

from gridproof._base.documents import present
from gridproof._base.errors import InputError
from gridproof._base.options import declared, parsed
from gridproof._base.options import path as file_path
from gridproof._base.progress import OnNote, Progress, logged, quietly
from gridproof._base.reading import PathLike
from gridproof._base.workers import Runner, RunOptions
from gridproof._checker import Report
from gridproof._kinds import kind_named
from gridproof._kinds.crossword.puzzle import Crossword
from gridproof._kinds.wheel.puzzle import Wheel
from gridproof._kinds.wordsearch.puzzle import WordSearch
from gridproof._kinds.wordsearch.shapes import drawings
from gridproof._kinds.worksheet.puzzle import Worksheet
from gridproof._output import saving
from gridproof._output.options import SheetOptions
from gridproof._puzzle import checking
from gridproof._puzzle.options import AlternativeOptions, CopyOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Recipe
from gridproof._words import themes as shipped
from gridproof._words.clue_bank import with_suggestions
from gridproof._words.languages import LANGUAGES
from gridproof._words.lists.given import Words, list_in_file, wordlist_of
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import DictionaryOptions, LetterOptions
from gridproof._words.wordlist import WordList

from .documents import open_puzzle, read_documents
from .recipes import copies, recipe_for
from .week import Week


def _recipe(kind: str, words: Words | None, given: Mapping[str, object]) -> Recipe[Any, Any]:
    if misplaced := [name for name in given if name in declared(SheetOptions)]:
        raise InputError(
            f"`{misplaced[0]}` is about how a puzzle is shown. Give it to the puzzle's save()."
        )
    return recipe_for(kind_named(kind), words, present(**given))


def make_one(
    kind: str, words: Words | None, given: Mapping[str, object], progress: Progress
) -> Puzzle:
    """Return one proven puzzle of the named kind, with the notes on how its list was read."""
    recipe = _recipe(kind, words, given)
    if len(recipe.levels) > 1:
        raise InputError("This makes one puzzle. For several levels, call gridproof.make_puzzles.")
    return cast(Puzzle, recipe.make(progress=progress)).relabelled(notes=recipe.notes)


def make_wordsearch(
    words: Words | None = None, *, progress: Progress = quietly, **options: object
) -> WordSearch:
    """Make a word search with every word placed, and no reading that its key lacks.

    The options are those of `gridproof wordsearch`, such as `size=15, directions="easy", seed=1`.
    Raises `InputError` for a bad list or option, and `NoPuzzleError` if the words do not fit.
    """
    return cast(WordSearch, make_one(WordSearch.kind, words, options, progress))


def make_crossword(
    words: Words | None = None, *, progress: Progress = quietly, **options: object
) -> Crossword:
    """Make a crossword of every word, from a mapping of word to clue. Plain words make a fill-in.

    The options are those of `gridproof crossword`, such as `size=15, prefer="crossings", seed=1`.
    Raises `InputError` for a bad list or option, and `NoPuzzleError` if the words do not join.
    """
    return cast(Crossword, make_one(Crossword.kind, words, options, progress))


def make_worksheet(
    words: Words | None = None, *, progress: Progress = quietly, **options: object
) -> Worksheet:
    """Make a worksheet on which each prompt has one answer among the words.

    The options are those of `gridproof worksheet`, such as `activity="match", level=2, seed=1`.
    """
    return cast(Worksheet, make_one(Worksheet.kind, words, options, progress))


def make_wheel(
    letters: str | None = None, *, progress: Progress = quietly, **options: object
) -> Wheel:
    """Make a ring of letters, a small crossword of its words, and a list of all its other words.

    The options are those of `gridproof wheel`, such as `size=5, theme="ocean", seed=1`.
    """
    return cast(Wheel, make_one(Wheel.kind, None, {"letters": letters, **options}, progress))


def make_crossword_alternatives(
    words: Words | None, count: int, *, progress: Progress = quietly, **options: object
) -> list[Crossword]:
    """Make `count` really different layouts of one list, best first, or as many as it has."""
    count = parsed("`count`", declared(AlternativeOptions)["alternatives"].parse, count)
    recipe = _recipe(Crossword.kind, words, options)
    return [each.relabelled(notes=recipe.notes) for each in recipe.alternatives(count, progress)]


def make_puzzles(
    kind: str, words: Words | None = None, *, progress: Progress = quietly, **options: object
) -> list[Puzzle]:
    """Make different puzzles of any kind from one list, as for a class: `copies=25`.

    It uses one process unless `jobs` says more, which needs `if __name__ == "__main__":`.
    """
    wanted, running = CopyOptions.among(options).copies, RunOptions.among(options)
    taken = declared(CopyOptions) | declared(RunOptions)
    recipe = _recipe(kind, words, {k: v for k, v in options.items() if k not in taken})
    puzzles = []
    with Runner(running, jobs=1) as runner:
        for puzzle in copies(recipe, wanted, runner):
            puzzles.append(puzzle.relabelled(notes=recipe.notes))
            progress(len(puzzles) / (wanted * len(recipe.each_level())))
    return puzzles


def make_week(
    words: Words | None = None, *, progress: Progress = quietly, **options: object
) -> list[Puzzle]:
    """Make five or six different sheets of one list, from recognising the words to using them.

    The options are those of `gridproof week`, such as `level=2, suggest_clues=True, copies=25`.
    """
    wanted, running = CopyOptions.among(options).copies, RunOptions.among(options)
    taken = declared(CopyOptions) | declared(RunOptions)
    week = Week(words, {k: v for k, v in present(**options).items() if k not in taken})
    sheets = []
    with Runner(running, jobs=1) as runner:
        for sheet in week.make(wanted, runner):
            sheets.append(sheet.relabelled(notes=week.notes))
            progress(len(sheets) / week.count(wanted))
    return sheets


def load(source: Mapping[str, Any] | PathLike, **options: object) -> Puzzle:
    """Open a saved puzzle, or a document. Raises `NotProvenError` unless the checker proves it."""
    scoring = DictionaryOptions.of(options)
    return open_puzzle(source, scoring.own_dictionary()).relabelled(inputs=scoring.files())


def load_all(path: PathLike, **options: object) -> Iterator[Puzzle]:
    """Yield each puzzle of a .jsonl file or a folder of documents, proven as it is reached."""
    dictionary = DictionaryOptions.of(options).own_dictionary()
    found = (each.with_dictionary(dictionary) for each in read_documents(path))
    return (each.opened() for each in found)


def save(
    puzzles: Puzzle | Iterable[Puzzle],
    path: PathLike,
    *,
    progress: Progress = quietly,
    on_note: OnNote = logged,
    **options: object,
) -> list[Path]:
    """Write puzzles of any kinds in the format that the extension names, and return the files.

    Notes and warnings go to the "gridproof" logger, unless `on_note` takes them.
    """
    listed = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if not listed or not all(isinstance(puzzle, Puzzle) for puzzle in listed):
        raise InputError("Give one puzzle or more, each from a make_ function or from load.")
    return saving.save(listed, [path], options, progress=progress, on_note=on_note, source=path)


def audit(grid: str, words: Words, **options: object) -> Report:
    """Check someone else's word search: its grid as text, one row a line, against its words."""
    if not isinstance(grid, str):
        raise InputError("Give the grid as text, with one row on each line.")
    letters = LetterOptions.of(options)
    return checking.audit(grid, "The grid", wordlist_of(words, letters.language), letters)[0]


def read_words(
    path: PathLike, *, language: str | None = None, suggest_clues: bool = False, **options: object
) -> WordList:
    """Read a list from a text, CSV, TSV, xlsx, ods or docx file.

    `language` helps to tell a legacy encoding. The other options say how the list is laid out.
    """
    code = LetterOptions.of({"language": language or None}).language
    words = list_in_file(parsed("The path", file_path, path), ReadOptions.of(options), code)
    return with_suggestions(words, code) if suggest_clues else words


def themes() -> dict[str, WordList]:
    """Return the built-in word lists, by the names that `theme` takes."""
    return {name: shipped.theme(name).words for name in shipped.names()}


def shapes() -> tuple[str, ...]:
    """Return the names that a word search's `shape` takes."""
    return tuple(drawings())


def languages() -> dict[str, str]:
    """Return the codes that `language` takes, each with the language's name in English."""
    return {code: language.name for code, language in sorted(LANGUAGES.items())}
