"""Saving and showing puzzles, in the format that each file's extension names."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import ExitStack
from pathlib import Path

from gridproof._core.errors import InputError
from gridproof._core.options import parsed
from gridproof._core.options import path as file_path
from gridproof._core.progress import OnNote, Progress, between, logged, quietly
from gridproof._core.puzzle import Puzzle
from gridproof._engine.checking import proven
from gridproof._files.disk import PathLike, Transaction, require_writable, writing
from gridproof._files.inputs import guarding, remember
from gridproof._kinds import page_of
from gridproof._sheets.markup import page_html
from gridproof._sheets.options import SheetOptions

from .notes import tiny_letters_warning, with_notes
from .writers import File, Writer, pdf, require_room, terminal_text, writers


def output_paths(names: Iterable[PathLike], count: int, options: SheetOptions) -> list[Path]:
    """Refuses before the work what would otherwise be refused after it."""
    paths = list(dict.fromkeys(map(Path, names)))
    for path in paths:
        if path.suffix.lower() not in writers():
            raise InputError(
                f"Cannot tell what to write to {path}. End it in {', '.join(writers())}."
            )
        require_room(path.suffix.lower(), count, options)
        require_writable(path)
    return paths


class _Spool:
    """Puzzles kept in a file of our own, so that several outputs can each stream them."""

    def __init__(self, puzzles: Iterable[Puzzle], stack: ExitStack) -> None:
        self._count = 0
        with writing(Path(tempfile.gettempdir())):
            self._file = stack.enter_context(tempfile.SpooledTemporaryFile(10**7))  # noqa: SIM115
            for puzzle in puzzles:
                pickle.dump(puzzle, self._file)
                self._count += 1
            self._file.flush()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Puzzle]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))


def _files(
    writer: Writer, puzzles: Iterable[Puzzle], count: int, options: SheetOptions, progress: Progress
) -> Iterator[File]:
    """A PDF takes all its puzzles before the work begins. The rest work as they take each one."""

    def counting() -> Iterator[Puzzle]:
        for done, puzzle in enumerate(puzzles):
            progress(done / count)
            yield puzzle

    if writer is pdf:
        return pdf(puzzles, options, progress)
    return writer(counting() if count else puzzles, options)


def save(
    puzzles: Iterable[Puzzle],
    paths: Sequence[Path],
    options: SheetOptions,
    special: Mapping[str, Writer] | None = None,
    progress: Progress = quietly,
    on_note: OnNote = logged,
    source: PathLike | None = None,
) -> list[Path]:
    """Write every file or none. Returns them all: some formats need more than one.

    `special` writers take the place of the usual ones, as a pack's does for its playable page.
    `source` is the file that the puzzles are all from, which may be saved over itself.
    """
    table = writers() | dict(special or {})
    tiny: list[float] = []
    with guarding(), ExitStack() as stack, Transaction() as transaction:
        for font in options.font:
            remember(font)
        if len(paths) > 1 and not isinstance(puzzles, Sequence):
            puzzles = _Spool(puzzles, stack)
        count = len(puzzles) if isinstance(puzzles, Sized) else 0  # Whoever streams them counts.
        suffixes = [path.suffix.lower() for path in paths]
        for done, (path, suffix) in enumerate(zip(paths, suffixes, strict=True)):
            stream: Iterable[Puzzle] = map(proven, puzzles)
            if not done:
                stream = with_notes(stream, suffixes, options, on_note)
            share = between(progress, done / len(paths), (done + 1) / len(paths))
            for file in _files(table[suffix], stream, count, options, share):
                transaction.write(path.with_stem(path.stem + file.ending), file.chunks, source)
                if file.tiny_letters:
                    tiny.append(file.tiny_letters)
    if tiny:
        on_note(tiny_letters_warning(min(tiny)))
    progress(1)
    return transaction.paths


def save_as(
    path: PathLike,
    puzzles: Sequence[Puzzle],
    given: Mapping[str, object],
    special: Mapping[str, Writer] | None = None,
    progress: Progress = quietly,
    on_note: OnNote = logged,
) -> list[Path]:
    """`save`, for a path and options as a program gave them."""
    options = SheetOptions.of(given)
    paths = output_paths([parsed("The path", file_path, path)], len(puzzles), options)
    with guarding(*(puzzle._inputs for puzzle in puzzles)):
        return save(puzzles, paths, options, special, progress, on_note)


def as_text(puzzle: Puzzle) -> str:
    return "".join(terminal_text([proven(puzzle)], SheetOptions()))


def for_notebook(puzzle: Puzzle) -> str:
    """The sheet, with the key folded away below it."""
    sheet, key = (page_html(page_of(proven(puzzle), SheetOptions(), key)) for key in (False, True))
    return f"{sheet}<details><summary>Answers</summary>{key}</details>"
