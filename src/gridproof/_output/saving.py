"""Saving puzzles in the format that each file's extension names, with nothing lost on the way.

A saved puzzle remembers its style, paper and the like in its `look` field, and is shown that way
again unless other options are given.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import ExitStack, suppress
from dataclasses import replace
from glob import escape
from itertools import chain
from pathlib import Path

from gridproof._base.documents import Document
from gridproof._base.options import declared, parsed
from gridproof._base.options import path as file_path
from gridproof._base.progress import OnNote, Progress, between, logged, once, quietly
from gridproof._base.reading import PathLike, is_file, real_path
from gridproof._base.writing import Transaction, input_at, require_writable, writing

from .options import SHOWN, LookOptions, PuzzleLookOptions, SheetOptions
from .writers import Showable, Shown, Writer, pdf, require_room, sides_shown, text_pages, writer_for

Given = Mapping[str, object]  # sheet options, as the user gave them

# The other sheet options choose which files to write, which is for each run to say.
REMEMBERED = {
    name: declared(SheetOptions)[name] for name in (*declared(LookOptions), "paper", "keys")
}
_KEYS_KEPT_APART = ("separate", "none")  # A reprint must not put the key in with the sheet again.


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
    paths, on_note, kept = output_paths(names, 1 if writers else count, given), once(on_note), {}
    companions = {path: _companions(path) for path in paths}
    with ExitStack() as stack, Transaction() as transaction:
        suffixes = [path.suffix.lower() for path in paths]
        checked: Iterable[Showable]
        checked = _checked(puzzles, suffixes, given, on_note, transaction.inputs)
        if len(paths) > 1 or any(companions.values()):  # The puzzles are read more than once.
            checked = list(checked) if isinstance(puzzles, Sequence) else _Spool(checked, stack)
            count = len(checked)
        for done, (path, suffix) in enumerate(zip(paths, suffixes, strict=True)):
            options, shown = _with_looks(checked, given, path.parent, on_note)
            transaction.inputs.update(options.files())
            share = between(progress, done / len(paths), (done + 1) / len(paths))
            writer, written = writers.get(suffix) or writer_for(suffix), []
            if writer is pdf:  # It takes all its puzzles at once, and reports its own progress.
                files = pdf(shown, options, share)
            else:
                files = writer(_reporting(shown, count, share), options)
            for file in files:
                written.append(path.with_stem(path.stem + file.ending))
                transaction.write(written[-1], file.chunks, source)
                for note in file.notes:
                    on_note(note)
            outdated = _outdated(companions[path], written, checked, given)
            outdated = [f for f in outdated if not (f in paths or input_at(f, transaction.inputs))]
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


def no_effect_notes(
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
        import pickle  # Both are slow to load.
        import tempfile

        self._count, self._load = 0, pickle.load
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
        return (self._load(self._file) for _ in range(self._count))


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
    for note in no_effect_notes(options, suffixes, supported):
        on_note(note)


def _reporting(puzzles: Iterable[Shown], count: int, progress: Progress) -> Iterator[Shown]:
    """Yield the puzzles, and report progress if their `count` is known."""
    for done, puzzle in enumerate(puzzles):
        if count:
            progress(done / count)
        yield puzzle


def _companions(path: Path) -> list[Path]:
    """Return the files that may have been written with an earlier `path`, such as its key."""
    return sorted(path.parent.glob(f"{escape(path.stem)}-*{escape(path.suffix)}"))


def _outdated(
    files: Iterable[Path], written: Sequence[Path], puzzles: Iterable[Showable], given: Given
) -> list[Path]:
    """Return the `files` that are named as keys or further pages of a sheet just written.

    A key that answers these very puzzles is not outdated.
    """
    stems, ending = {file.stem for file in written}, re.compile("(-key)?(-page[0-9]+)?$")
    old = [f for f in files if f.stem not in stems and ending.sub("", f.stem) in stems]
    old = list(filter(Path.is_file, old))
    if not old or (suffix := old[0].suffix.lower()) not in declared(SheetOptions)["keys"].formats:
        return old
    options, shown = _with_looks(puzzles, given, Path(), quietly)
    keys = writer_for(suffix)(shown, replace(options, keys="only"))
    right = {b"".join(key.chunks) for key in keys}
    return [file for file in old if file.read_bytes() not in right]


def _with_looks(
    puzzles: Iterable[Showable], given: Given, folder: Path, on_note: OnNote
) -> tuple[SheetOptions, Iterator[Shown]]:
    """Return the options for a whole file in `folder`, and each puzzle with its own.

    What is not `given` is as each puzzle was last saved. The first one sets what a file shares.
    """
    puzzles, per_puzzle = iter(puzzles), declared(PuzzleLookOptions)
    first = next(puzzles)
    given = {name: value for name, value in given.items() if value is not None}
    names = [name for name in REMEMBERED if name not in given]
    shared = recall_look(first, [name for name in names if name not in per_puzzle], on_note)

    def each_shown() -> Iterator[Shown]:
        last = None
        for puzzle in chain([first], puzzles):
            if puzzle.saved_look != last:
                last = puzzle.saved_look
                own = recall_look(puzzle, [name for name in names if name in per_puzzle], on_note)
                options = SheetOptions.of(shared | own | given)
                recorded = record_look(options, folder)
            yield Shown(puzzle, options, recorded)

    return SheetOptions.of(shared | given), each_shown()


def _files_named(name: str, value: object) -> tuple[str, ...]:
    """Return the files that this value of an option names."""
    option = REMEMBERED[name]
    if not option.names_file or str(value).lower() in option.built_in():
        return ()
    return value if isinstance(value, tuple) else (str(value),)


def record_look(options: SheetOptions, folder: Path) -> Document:
    """Return the options that differ from their defaults, for a document saved in `folder`."""

    def relative(file: str) -> str:
        path, home = real_path(Path(file)), real_path(folder)
        return path.relative_to(home).as_posix() if path.is_relative_to(home) else path.name

    look: Document = {}
    values = vars(options) | {"wording": dict(options.wording), "paper": str(options.paper)}
    for name, option in REMEMBERED.items():
        is_set = getattr(options, name) != option.default
        if is_set and (name != "keys" or options.keys in _KEYS_KEPT_APART):
            files = list(map(relative, _files_named(name, values[name])))
            look[name] = (files if option.repeats else files[0]) if files else values[name]
    return look


def recall_look(puzzle: Showable, names: Iterable[str], on_note: OnNote) -> Document:
    """Return the options of these names that a puzzle was saved with.

    A document may come from a stranger, so it can name only files in its own folder, or below.
    """
    options: Document = {}
    look, folder = puzzle.saved_look, puzzle.folder
    for name in (name for name in names if name in look):
        option, value = REMEMBERED[name], look[name]
        with suppress(ValueError):  # Another program's field may hold anything.
            named = _files_named(name, option.parse(value))
            files = [folder / each for each in named if folder and _is_in(folder / each, folder)]
            if len(files) < len(named):
                on_note(
                    f"The puzzle was saved with the {name} {', '.join(named)}, which is not beside "
                    f"it, so it is left off. Give `{name}` again."
                )
            else:
                options[name] = (files if option.repeats else files[0]) if files else value
    return options


def _is_in(file: Path, folder: Path) -> bool:
    return is_file(file) and real_path(file).is_relative_to(real_path(folder))
