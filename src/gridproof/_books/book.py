"""A whole book, from its file to its PDF."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

from gridproof._base.chance import seed_of
from gridproof._base.errors import InputError, as_keys, quoted
from gridproof._base.options import declared, nearest, parsed
from gridproof._base.options import path as file_path
from gridproof._base.progress import OnNote, Progress, between, logged, quietly
from gridproof._base.reading import PathLike, input_path, is_folder, read_bytes, real_path
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import Transaction, require_writable
from gridproof._output.options import PuzzleLookOptions
from gridproof._output.page import require_page_count
from gridproof._output.saving import idle_options
from gridproof._output.style import open_style
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.lists.given import title_from
from gridproof._words.lists.load import SUFFIXES

from .bookfile import Mistakes, Table, read_tables, tables_of
from .entries import EntryReader, inherited_keys
from .interior import CoverSize
from .making import Slot, make_entries
from .manuscript import BookPuzzle, too_large
from .options import BookOptions, ExtraOptions, PrintOptions
from .parts import parts_of
from .reprinting import save_documents


@dataclass(frozen=True, kw_only=True, repr=False)
class Book:
    """A book's interior, made and typeset. Get one from `make_book`."""

    pages: int
    cover_size: str  # what the printer will ask of the cover, in words
    seed: int
    notes: tuple[str, ...]  # how its lists were read, and each printer's rule that it breaks
    _contents: Sequence[BookPuzzle]
    _options: PrintOptions
    _top: Mapping[str, Any]  # the keys of those options, as they were given
    _pdf: bytes
    _inputs: tuple[Path, ...] = field(compare=False)  # the files that it was made from

    @property
    def puzzles(self) -> tuple[Puzzle, ...]:
        return tuple(each.puzzle for each in self._contents)

    def save(
        self,
        path: PathLike,
        *,
        documents: PathLike | None = None,
        on_note: OnNote = logged,
        **options: object,
    ) -> list[Path]:
        """Write the PDF, and in the folder `documents` all that is needed to print it again.

        `cover` names a PDF for the cover, and `parts` a folder for each grid, key and list.
        """
        from .cover import print_cover  # Typst is slow to load.

        output, extras = Path(parsed("The path", file_path, path)), ExtraOptions.of(options)
        require_outputs(output, extras)
        saved = []
        with Transaction(self._inputs) as transaction:
            transaction.write(output, [self._pdf])
            if extras.cover:
                cover = print_cover(self._contents, self._options, self.pages, on_note)
                transaction.write(Path(extras.cover), [cover])
            for name, part in parts_of(self._contents, self._options, extras):
                transaction.write(Path(extras.parts or "", name), [part])
            if documents is not None:
                folder = Path(parsed("`documents`", file_path, documents))
                saved = save_documents(
                    self._contents, self._options, self._top, folder, output, on_note
                )
        return [*transaction.paths, *saved]

    def __repr__(self) -> str:
        return f"<Book of {len(self._contents)} puzzles, {self.pages} pages>"


def require_outputs(interior: Path, extras: ExtraOptions) -> None:
    for output in (interior, *map(Path, filter(None, [extras.cover]))):
        if output.suffix.lower() != ".pdf":
            raise InputError(f"A book is a PDF, so end {output} in .pdf.")
        require_writable(output)
    if extras.cover and real_path(Path(extras.cover)) == real_path(interior):
        raise InputError("The `cover` is a file of its own. Give it another name.")
    if extras.parts:
        require_writable(Path(extras.parts, f"1.{extras.part_format}"))


def _tables(source: PathLike | Mapping[str, Any]) -> tuple[str, list[Table]]:
    """The book's name in messages, its top and its entries."""
    if isinstance(source, Mapping):
        return "The book", tables_of(source, "The book")
    path = Path(parsed("The path", file_path, source))
    if not (is_folder(path) or path.suffix.lower() in SUFFIXES):
        return str(path), read_tables(path)
    # A folder of lists, or a spreadsheet, is a book of one entry.
    key, name = "folder" if is_folder(path) else "columns", real_path(path).name
    return str(path), [Table({"title": title_from(Path(name))}), Table({key: str(path)}, name)]


def _report_unknown_keys(top: Table, mistakes: Mistakes) -> None:
    known = [*declared(BookOptions), *sorted(inherited_keys()), "puzzles"]
    for key in top.without(*known).values:
        error = InputError(f"a book has no key {quoted(str(key))}. {nearest(key, known)}")
        mistakes.add(top.place(key), error)


def _book_puzzle(slot: Slot, puzzle: Puzzle, options: BookOptions) -> BookPuzzle:
    own = {key: getattr(slot.entry.options, key) for key in declared(PuzzleLookOptions)}
    look = replace(options, **own)
    return BookPuzzle(puzzle, look, slot.section, slot.entry.place)


def book_of(
    source: PathLike | Mapping[str, Any],
    overrides: Mapping[str, Any],
    runner: Runner,
    progress: Progress,
    on_note: OnNote = quietly,
) -> Book:
    """`overrides` take the place of keys at the top of the file."""
    from .printing import print_book  # Typst is slow to load, and a browser may not have it.

    notes: dict[str, None] = {}

    def say(*messages: str) -> None:
        for message in map(as_keys, messages):
            if message not in notes:
                notes[message] = None
                on_note(message)

    name, (top, *tables) = _tables(source)
    mistakes, tops = Mistakes(name), [top.without(*overrides), Table(overrides)]
    for each in tops:
        _report_unknown_keys(each, mistakes)
    options, reader = mistakes.options(BookOptions, *tops), EntryReader(tops, mistakes)
    options = replace(options, year=options.year or date.today().year)
    for key, check in (("style", open_style), ("logo", read_bytes), ("cover_image", read_bytes)):
        with mistakes.at(top.place(key)):  # Before the work, and with any other mistakes.
            if file := getattr(options, key):
                check(file)
    entries = [entry for table in tables for entry in reader.entries(table)]
    say(*reader.notes)
    with mistakes.at(""):
        require_page_count(sum(entry.options.copies for entry in entries))
    mistakes.raise_any()

    seed = seed_of(options.seed)
    if options.seed is None and not all(isinstance(entry.maker, Puzzle) for entry in entries):
        say(f"Seed {seed}. Put seed = {seed} in the book to keep these puzzles.")
    made = make_entries(entries, seed, options.graded, runner, mistakes, between(progress, 0, 0.5))
    contents = [_book_puzzle(slot, puzzle, options) for slot, puzzle in made]
    for problem in too_large(contents, options):
        mistakes.add("", InputError(problem))
    mistakes.raise_any()
    say(*(f"{each.place}: {note}" for each in contents for note in each.puzzle.notes))
    say(
        *idle_options(
            options,
            [".pdf"],
            {n for each in contents for n in each.puzzle.supported_sheet_options()},
        )
    )

    pdf, pages, broken_rules = print_book(contents, options, between(progress, 0.5, 1))
    for rule in broken_rules:
        if options.strict:
            mistakes.add("", InputError(rule))
        else:
            say(f"Warning: {rule}")
    mistakes.raise_any()
    progress(1)
    given = {**top.values, **overrides, "year": options.year}
    inputs = (*([] if isinstance(source, Mapping) else [input_path(source)]), *reader.inputs)
    return Book(
        pages=pages,
        cover_size=str(CoverSize(options.trim, pages, options.stock)),
        seed=seed,
        notes=tuple(notes),
        _contents=contents,
        _options=options,
        _top={key: value for key, value in given.items() if key in declared(PrintOptions)},
        _pdf=pdf,
        _inputs=(*inputs, *options.files()),
    )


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
    with Runner(RunOptions.among(options), jobs=1) as runner:
        return book_of(source, overrides, runner, progress)
