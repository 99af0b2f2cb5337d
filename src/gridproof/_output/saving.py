"""Saving puzzles in the format that each file's extension names, with nothing lost on the way."""

import pickle
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import ExitStack
from dataclasses import replace
from glob import escape
from itertools import chain
from pathlib import Path

from gridproof._base.options import declared, parsed
from gridproof._base.options import path as file_path
from gridproof._base.progress import OnNote, Progress, between, logged, once, quietly
from gridproof._base.reading import PathLike
from gridproof._base.writing import Transaction, input_at, require_writable, writing

from .options import SHOWN, LookOptions, PuzzleLookOptions, SheetOptions
from .remembered import REMEMBERED, recall_look, record_look
from .writers import (
    File,
    Showable,
    Shown,
    Writer,
    pdf,
    require_room,
    sides_shown,
    text_pages,
    writer_for,
)

Given = Mapping[str, object]  # sheet options, as the user gave them


def output_paths(names: Iterable[object], count: int, given: Given) -> list[Path]:
    """Return the files to write `count` puzzles to. It refuses now what would be refused later."""
    paths = list(dict.fromkeys(Path(parsed("The path", file_path, name)) for name in names))
    for path in paths:
        require_room(path.suffix.lower(), count, SheetOptions.of(given))
        require_writable(path)
    return paths


def save(
    puzzles: Iterable[Showable],
    names: Iterable[PathLike],
    given: Given,
    *,
    writers: Mapping[str, Writer] = {},
    progress: Progress = quietly,
    on_note: OnNote = logged,
    source: PathLike | None = None,
) -> list[Path]:
    """Write every file or none, and return them all, since some formats need more than one.

    Any `writers` take the place of the usual ones, as a pack's do for its campaign.
    `source` is the file that the puzzles are all from, which may be saved over itself.
    """
    count = len(puzzles) if isinstance(puzzles, Sized) else 0  # Whoever streams them counts.
    paths, on_note, kept = output_paths(names, count, given), once(on_note), {}
    with ExitStack() as stack, Transaction() as transaction:
        if (len(paths) > 1 or _beside(paths[0])) and not isinstance(puzzles, Sequence):
            puzzles = _Spool(puzzles, stack)
            count = len(puzzles)
        suffixes = [path.suffix.lower() for path in paths]
        for done, (path, suffix) in enumerate(zip(paths, suffixes, strict=True)):
            writer, written = writers.get(suffix) or writer_for(suffix), []
            checked = _checked(puzzles, suffixes, given, on_note, transaction.inputs)
            options, shown = _with_looks(checked, given, path.parent, on_note)
            transaction.inputs.update(options.files())
            share = between(progress, done / len(paths), (done + 1) / len(paths))
            for file in _files(writer, shown, count, options, share):
                written.append(path.with_stem(path.stem + file.ending))
                transaction.write(written[-1], file.chunks, source)
                for note in file.notes:
                    on_note(note)
            beside = [
                f for f in _beside(path) if not (f in paths or input_at(f, transaction.inputs))
            ]
            if outdated := _outdated(beside, written):
                right = _right_keys(puzzles, given, suffix)
                outdated = [file for file in outdated if file.read_bytes() not in right]
            # Keys alone are no replacement for the sheets that the file may hold.
            named = None if options.keys == "only" else path
            kept[path] = transaction.keep_old(path, written, outdated, named)
    for path, folder in kept.items():
        if folder:
            on_note(f"The earlier files of {path} are kept in {folder}.")
    progress(1)
    return transaction.paths


def terminal_text(puzzles: Iterable[Showable], given: Given, on_note: OnNote) -> Iterator[str]:
    """Yield the puzzles as plain text, piece by piece."""
    checked = _checked(puzzles, [".txt"], given, once(on_note), set())
    _, shown = _with_looks(checked, given, Path(), on_note)
    return text_pages(shown, sides_shown(SheetOptions.of(given)))


def idle_options(
    options: LookOptions, suffixes: Collection[str], supported: Collection[str]
) -> Iterator[str]:
    """Yield a note for each option that was set, and changes none of the files or the puzzles."""
    if getattr(options, "part", None) and getattr(options, "per_page", 1) > 1:
        yield "`per_page` has no effect on a `part`."
    for name, option in declared(SheetOptions).items():
        if getattr(options, name, option.default) == option.default:
            continue
        formats = option.formats or SHOWN
        is_remembered = name in REMEMBERED and not {".json", ".jsonl"}.isdisjoint(suffixes)
        if name in declared(PuzzleLookOptions) and name not in (*supported, "note", "wording"):
            yield f"`{name}` has no effect on this kind of puzzle."
        elif set(formats).isdisjoint(suffixes) and not is_remembered:
            yield f"`{name}` has no effect on this output. It is for {', '.join(formats)} files."


class _Spool:
    """Puzzles kept in a temporary file, so that several outputs can each stream them."""

    def __init__(self, puzzles: Iterable[Showable], stack: ExitStack) -> None:
        self._count = 0
        with writing(Path(tempfile.gettempdir())):
            self._file = stack.enter_context(tempfile.SpooledTemporaryFile(10**7))  # noqa: SIM115
            for puzzle in puzzles:
                pickle.dump(puzzle, self._file)
                self._count += 1
            self._file.flush()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Showable]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))


def _checked(
    puzzles: Iterable[Showable],
    suffixes: Collection[str],
    given: Given,
    on_note: OnNote,
    inputs: set[Path],
) -> Iterator[Showable]:
    """Yield each puzzle once it is proven. Its files join `inputs`, and idle options are noted."""
    options, supported = SheetOptions.of(given), set[str]()
    for puzzle in puzzles:
        supported.update(puzzle.proven().supported_sheet_options())
        inputs.update(puzzle.inputs)
        for note in puzzle.look_notes(options):
            on_note(note)
        yield puzzle
    for note in idle_options(options, suffixes, supported):
        on_note(note)


def _with_looks(
    puzzles: Iterable[Showable], given: Given, folder: Path, on_note: OnNote
) -> tuple[SheetOptions, Iterator[Shown]]:
    """Return the options for a whole file, and each puzzle with its own.

    What is not `given` is as each puzzle was last saved. The first one sets what a file shares.
    """
    puzzles, per_puzzle = iter(puzzles), declared(PuzzleLookOptions)
    first = next(puzzles)
    shared = recall_look(first.saved_look, first.folder, given, on_note)
    shared = {name: value for name, value in shared.items() if name not in per_puzzle}

    def each_shown() -> Iterator[Shown]:
        last = None
        for puzzle in chain([first], puzzles):
            if puzzle.saved_look != last:
                last = puzzle.saved_look
                own = {name: value for name, value in last.items() if name in per_puzzle}
                options = SheetOptions.of(shared | recall_look(own, None, given, on_note))
                recorded = record_look(options, folder)
            yield Shown(puzzle, options, recorded)

    return SheetOptions.of(shared), each_shown()


def _files(
    writer: Writer, puzzles: Iterable[Shown], count: int, options: SheetOptions, progress: Progress
) -> Iterator[File]:
    """Run a writer and report its progress. Only a PDF takes all its puzzles before it begins."""

    def counting() -> Iterator[Shown]:
        for done, puzzle in enumerate(puzzles):
            progress(done / count)
            yield puzzle

    if writer is pdf:
        return pdf(puzzles, options, progress)
    return writer(counting() if count else puzzles, options)


def _beside(path: Path) -> list[Path]:
    """Return the files that may have been written with an earlier `path`, such as its key."""
    return sorted(path.parent.glob(f"{escape(path.stem)}-*{escape(path.suffix)}"))


def _outdated(files: Iterable[Path], written: Sequence[Path]) -> list[Path]:
    """Return the old keys and further pages that lie under the name of a sheet just written."""
    stems, ending = {file.stem for file in written}, re.compile("(-key)?(-page[0-9]+)?$")
    return [
        file
        for file in files
        if file.stem not in stems and ending.sub("", file.stem) in stems and file.is_file()
    ]


def _right_keys(puzzles: Iterable[Showable], given: Given, suffix: str) -> set[bytes]:
    """Return the bytes of the puzzles' keys in this format, to tell a right key from an old one."""
    if suffix not in declared(SheetOptions)["keys"].formats:
        return set()
    options, shown = _with_looks(puzzles, given, Path(), quietly)
    return {
        b"".join(key.chunks) for key in writer_for(suffix)(shown, replace(options, keys="only"))
    }
