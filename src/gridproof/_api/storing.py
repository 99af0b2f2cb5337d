"""The public functions that load, verify and save."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from gridproof._checker import Report
from gridproof._core.errors import InputError
from gridproof._core.progress import OnNote, Progress, logged, quietly
from gridproof._core.puzzle import Puzzle
from gridproof._engine import checking
from gridproof._engine.checking import puzzle_in, source_in
from gridproof._files.disk import PathLike
from gridproof._files.inputs import forget, guarding
from gridproof._inputs.documents import read_documents
from gridproof._inputs.words import Words, wordlist_of
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._kinds.options import DictionaryOptions, LetterOptions
from gridproof._outputs import save_as
from gridproof._packs.folder import is_pack, proven_pack, read_pack
from gridproof._packs.pack import Pack


def load(source: Mapping[str, Any] | PathLike, **options: object) -> Puzzle:
    """Open a saved puzzle, or a document. Raises `NotProvenError` unless the checker proves it."""
    with guarding() as inputs:
        puzzle = puzzle_in(source, DictionaryOptions.of(options).own_dictionary())
        if isinstance(source, str | os.PathLike):
            forget(source)
    return puzzle._made_from(inputs)


def load_all(path: PathLike, **options: object) -> Iterator[Puzzle]:
    """Each puzzle of a .jsonl file or a folder of documents, proven as it is reached."""
    dictionary = DictionaryOptions.of(options).own_dictionary()
    return (checking.opened(source.scored_by(dictionary)) for source in read_documents(path))


def load_pack(path: PathLike, **options: object) -> Pack:
    """Open a pack's folder. Raises `NotProvenError` unless the checker proves all of it."""
    with Runner(RunOptions.of(options), jobs=1) as runner:
        return proven_pack(path, runner)


def verify(puzzle: Puzzle | Mapping[str, Any] | PathLike, **options: object) -> Report:
    """Check every claim of a puzzle, document, file or pack. The report lists each fault.

    A block board made with a dictionary of one's own needs that `dictionary`.
    """
    dictionary = DictionaryOptions.of(options).own_dictionary()
    if (
        isinstance(puzzle, str | os.PathLike)
        and not str(puzzle).startswith("{")
        and is_pack(puzzle)
    ):
        with Runner(RunOptions(), jobs=1) as runner:
            return checking.merged(read_pack(puzzle, dictionary).reports(runner))
    return checking.check(source_in(puzzle, dictionary))


def audit(grid: str, words: Words, **options: object) -> Report:
    """Check someone else's word search: its grid as text, one row a line, against its words."""
    if not isinstance(grid, str):
        raise InputError("Give the grid as text, with one row on each line.")
    letters = LetterOptions.of(options)
    return checking.audit(grid, "The grid", wordlist_of(words, letters.language), letters)[0]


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
    return save_as(path, listed, options, progress=progress, on_note=on_note)
