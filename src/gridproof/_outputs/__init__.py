"""Saving and showing puzzles, in the format that each file's extension names."""

import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import ExitStack
from dataclasses import replace
from glob import escape
from itertools import chain
from pathlib import Path

from gridproof._core.errors import InputError
from gridproof._core.options import declared, parsed
from gridproof._core.options import path as file_path
from gridproof._core.progress import OnNote, Progress, between, logged, quietly
from gridproof._core.puzzle import Puzzle
from gridproof._engine.checking import proven
from gridproof._files.disk import PathLike, Transaction, require_writable, writing
from gridproof._files.inputs import guarding, input_at, remember
from gridproof._kinds import page_of
from gridproof._sheets.markup import page_html
from gridproof._sheets.options import PuzzleLookOptions, SheetOptions
from gridproof._sheets.remembered import recall_look, record_look

from .notes import tiny_letters_warning, with_notes
from .writers import File, Sheet, Writer, pdf, require_room, terminal_text, writers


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


def _with_looks(
    puzzles: Iterable[Puzzle], given: Mapping[str, object], folder: Path, on_note: OnNote
) -> tuple[SheetOptions, Iterator[Sheet]]:
    """Return the options for a whole file, and each puzzle with its own.

    What is not `given` is as each puzzle was last saved. The first one sets what a file shares.
    """
    puzzles = iter(puzzles)
    first = next(puzzles)
    shared = recall_look(first._look, first._folder, given, on_note)
    shared = {name: shared[name] for name in shared if name not in declared(PuzzleLookOptions)}

    def sheets() -> Iterator[Sheet]:
        look, options, recorded = None, SheetOptions(), {}
        for puzzle in chain([first], puzzles):
            if puzzle._look != look:
                look = puzzle._look
                own = {name: look[name] for name in look if name in declared(PuzzleLookOptions)}
                options = SheetOptions.of(shared | recall_look(own, None, given, on_note))
                recorded = record_look(options, folder)
            yield Sheet(puzzle if recorded == look else puzzle._with(_look=recorded), options)

    return SheetOptions.of(shared), sheets()


def _beside(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{escape(path.stem)}-*{escape(path.suffix)}"))


def _outdated(path: Path, written: Sequence[Path]) -> list[Path]:
    """Return the keys and further pages that lie under the name of a sheet just written."""
    stems, extra = {file.stem for file in written}, re.compile("(-key)?(-page[0-9]+)?$")
    return [
        file
        for file in _beside(path)
        if file.stem not in stems and extra.sub("", file.stem) in stems and file.is_file()
    ]


def _files(
    writer: Writer, puzzles: Iterable[Sheet], count: int, options: SheetOptions, progress: Progress
) -> Iterator[File]:
    """A PDF takes all its puzzles before the work begins. The rest work as they take each one."""

    def counting() -> Iterator[Sheet]:
        for done, puzzle in enumerate(puzzles):
            progress(done / count)
            yield puzzle

    if writer is pdf:
        return pdf(puzzles, options, progress)
    return writer(counting() if count else puzzles, options)


def save(
    puzzles: Iterable[Puzzle],
    paths: Sequence[Path],
    given: Mapping[str, object],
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
    notes: list[str] = []
    with guarding(), ExitStack() as stack, Transaction() as transaction:
        if (len(paths) > 1 or _beside(paths[0])) and not isinstance(puzzles, Sequence):
            puzzles = _Spool(puzzles, stack)
        count = len(puzzles) if isinstance(puzzles, Sized) else 0  # Whoever streams them counts.
        suffixes = [path.suffix.lower() for path in paths]
        for done, (path, suffix) in enumerate(zip(paths, suffixes, strict=True)):
            checked: Iterable[Puzzle] = map(proven, puzzles)
            if not done:
                checked = with_notes(checked, suffixes, SheetOptions.of(given), on_note)
            options, stream = _with_looks(checked, given, path.parent, quietly if done else on_note)
            for font in options.font:
                remember(font)
            share, written = between(progress, done / len(paths), (done + 1) / len(paths)), []
            for file in _files(table[suffix], stream, count, options, share):
                written.append(path.with_stem(path.stem + file.ending))
                transaction.write(written[-1], file.chunks, source)
                if file.tiny_letters:
                    tiny.append(file.tiny_letters)
            outdated = [f for f in _outdated(path, written) if not (f in paths or input_at(f))]
            if outdated and suffix in declared(SheetOptions)["keys"].formats:
                _, again = _with_looks(puzzles, {**given, "keys": "only"}, path.parent, quietly)
                keys = table[suffix](again, replace(options, keys="only"))
                right = {b"".join(key.chunks) for key in keys}
                outdated = [file for file in outdated if file.read_bytes() not in right]
            if kept := transaction.keep_unnamed(path, written, outdated):
                notes.append(f"The earlier files of {path} are kept in {kept}.")
    for note in notes:
        on_note(note)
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
    paths = output_paths(
        [parsed("The path", file_path, path)], len(puzzles), SheetOptions.of(given)
    )
    with guarding(*(puzzle._inputs for puzzle in puzzles)):
        return save(puzzles, paths, given, special, progress, on_note)


def for_terminal(
    puzzles: Iterable[Puzzle], given: Mapping[str, object], on_note: OnNote
) -> Iterator[str]:
    noted = with_notes(map(proven, puzzles), [".txt"], SheetOptions.of(given), on_note)
    options, sheets = _with_looks(noted, given, Path(), on_note)
    return terminal_text(sheets, options)


def as_text(puzzle: Puzzle) -> str:
    return "".join(for_terminal([puzzle], {}, quietly))


def for_notebook(puzzle: Puzzle) -> str:
    """The sheet, with the key folded away below it."""
    sheet, key = (page_html(page_of(proven(puzzle), SheetOptions(), key)) for key in (False, True))
    return f"{sheet}<details><summary>Answers</summary>{key}</details>"
