"""`make_book`, which leads from a book file to a typeset `Book`, and saving that book."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

from gridproof._base.chance import derive, seed_or_random
from gridproof._base.errors import InputError, as_keys
from gridproof._base.options import declared, parsed
from gridproof._base.options import path as file_path
from gridproof._base.progress import OnNote, Progress, between, logged, quietly
from gridproof._base.reading import PathLike, real_path
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import Transaction, require_writable
from gridproof._output.saving import no_effect_notes
from gridproof._puzzle.puzzle import Puzzle

from .bookfile import BookFile
from .interior import CoverSize
from .making import fitted_to_pages, make_entries
from .manuscript import BookPuzzle, too_large
from .options import ExtraOptions, PrintOptions
from .repeats import notes_on_repeats, repeated_words
from .reprinting import BOOK_FILE, save_documents


@dataclass(frozen=True, kw_only=True, repr=False)
class Book:
    """A book's interior, made and typeset. Get one from `make_book`."""

    pages: int
    cover_size: str  # what the printer will ask of the cover, in words
    seed: int
    notes: tuple[str, ...]  # how its lists were read, and each printer's rule that it breaks
    _contents: Sequence[BookPuzzle]
    _options: PrintOptions
    _given: Mapping[str, Any]  # those options as the user wrote them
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
        from .printing import print_parts

        output, extras = Path(parsed("The path", file_path, path)), ExtraOptions.of(options)
        folder = None if documents is None else Path(parsed("`documents`", file_path, documents))
        require_outputs(output, extras, folder)
        contents, saved = self._contents, []
        with Transaction(self._inputs) as transaction:
            transaction.write(output, [self._pdf])
            if extras.cover:
                cover = print_cover(contents, self._options, self.pages, on_note)
                transaction.write(Path(extras.cover), [cover])
            if extras.parts:
                for name, part in print_parts(contents, self._options, extras):
                    transaction.write(Path(extras.parts, name), [part])
            if folder:
                saved = save_documents(
                    contents, self._options, self._given, folder, output, on_note
                )
        return [*transaction.paths, *saved]

    def __repr__(self) -> str:
        return f"<Book of {len(self._contents)} puzzles, {self.pages} pages>"


def require_outputs(interior: Path, extras: ExtraOptions, documents: Path | None) -> None:
    """Raise `InputError` if any of a book's files could not be written where it is asked for."""
    for output in (interior, *map(Path, filter(None, [extras.cover]))):
        if output.suffix.lower() != ".pdf":
            raise InputError(f"A book is a PDF, so end {output} in .pdf.")
        require_writable(output)
    if extras.cover and real_path(Path(extras.cover)) == real_path(interior):
        raise InputError("The `cover` is a file of its own. Give it another name.")
    if extras.parts:
        require_writable(Path(extras.parts, f"1.{extras.part_format}"))
    if documents:
        require_writable(documents / BOOK_FILE)


def make_book(
    source: PathLike | Mapping[str, Any] | None = None,
    *,
    progress: Progress = quietly,
    on_note: OnNote = quietly,
    **options: object,
) -> Book:
    """Make a book from a book file, a mapping with its keys, a folder of lists or a spreadsheet.

    With a `collection`, no source is needed.
    An option takes the place of the same key at the top of the book. `on_note` hears each of the
    book's `notes` as it arises. It uses one process unless `jobs` says more.
    """
    from .fitting import PageMeasures  # Typst is slow to load, and a browser may not have it.
    from .printing import print_book

    notes: dict[str, None] = {}

    def note(*messages: str) -> None:
        for message in map(as_keys, messages):
            if message not in notes:
                notes[message] = None
                on_note(message)

    runner = Runner(RunOptions.among(options), jobs=1)
    given = {k: v for k, v in options.items() if k not in declared(RunOptions) and v is not None}
    if source is None and "collection" not in given:
        raise InputError("Give a book file, a folder of lists, a spreadsheet or a `collection`.")
    file = BookFile({} if source is None else source, given)
    book = replace(file.options, year=file.options.year or date.today().year)
    note(*file.notes)
    file.mistakes.raise_any()

    seed = seed_or_random(book.seed)
    if book.seed is None and book.collection:  # So a new cover does not bring new puzzles.
        seed = derive(book.collection, book.title)
    elif book.seed is None and not all(isinstance(entry.source, Puzzle) for entry in file.entries):
        note(f"Seed {seed}. To keep these puzzles, give --seed {seed}, or seed = {seed} in a file.")
    measures = PageMeasures(book)
    with runner:
        made = make_entries(
            file.entries, seed, book, runner, file.mistakes, between(progress, 0, 0.4)
        )
        contents = fitted_to_pages(made, measures.rooms, runner)
    forbidden = [] if book.repeats else repeated_words(contents)
    file.mistakes.raise_any(*too_large(contents, book), *forbidden)
    note(*notes_on_repeats(contents), *measures.notes(contents))
    note(*(f"{each.place}: {message}" for each in contents for message in each.puzzle.notes))
    supported = {name for each in contents for name in each.puzzle.supported_sheet_options()}
    note(*no_effect_notes(book, [".pdf"], supported))

    pdf, pages, broken_rules = print_book(contents, book, between(progress, 0.5, 1), measures)
    if book.strict:
        file.mistakes.raise_any(*broken_rules)
    note(*(f"Warning: {rule}" for rule in broken_rules))
    progress(1)
    top = {**file.top.values, **given, "year": book.year}
    return Book(
        pages=pages,
        cover_size=str(CoverSize(book.trim, pages, book.stock)),
        seed=seed,
        notes=tuple(notes),
        _contents=contents,
        _options=book,
        _given={key: value for key, value in top.items() if key in declared(PrintOptions)},
        _pdf=pdf,
        _inputs=(*file.inputs, *book.files()),
    )
