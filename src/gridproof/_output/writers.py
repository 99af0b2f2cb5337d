"""The table of output formats. A writer turns puzzles into the files of one format.

Writers know no kind of puzzle. They ask each one for its `Page`, its `Game` or its document.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, Protocol, Self

from gridproof._base import limits
from gridproof._base.documents import Document, json_file, json_line
from gridproof._base.errors import InputError
from gridproof._base.geometry import Size
from gridproof._base.progress import Progress, between, quietly

from .game import Game, course_package, game_page
from .options import PLAYED, LookOptions, SheetOptions
from .page import Page, require_page_count
from .printing import print_pages
from .text import page_text

SHEET, KEY = False, True


class Showable(Protocol):
    """What saving needs of a puzzle. `Puzzle` explains each member."""

    label: ClassVar[str]
    exports: ClassVar[tuple[str, ...]]

    @property
    def inputs(self) -> tuple[Path, ...]: ...
    @property
    def saved_look(self) -> Mapping[str, object]: ...
    @property
    def folder(self) -> Path | None: ...
    def proven(self) -> Self: ...
    def document(self) -> Document: ...
    def page(self, options: LookOptions, key: bool, number: int | None) -> Page: ...
    def text_page(self, page: Page) -> Page: ...
    def playable(self, options: LookOptions) -> Game: ...
    def export(self, suffix: str) -> tuple[bytes, list[str]]: ...
    def supported_sheet_options(self) -> Collection[str]: ...
    def look_notes(self, options: LookOptions) -> list[str]: ...


@dataclass(frozen=True)
class Shown:
    """A puzzle, with the options that it is shown under."""

    puzzle: Showable
    options: SheetOptions
    look: Document | None = None  # those options, for its document to remember

    def document(self) -> Document:
        document = self.puzzle.document()
        if self.look is None or self.look == self.puzzle.saved_look:
            return document
        return document | {"look": self.look}

    def page(self, key: bool, number: int | None = None) -> Page:
        """Return its sheet or key. As a `part`, both get the same room, so they can be swapped."""
        if not self.options.part:
            return self.puzzle.page(self.options, key, number)
        pages = [self.puzzle.page(self.options, side, number) for side in (SHEET, KEY)]
        figures = [page.figure for page in pages if page.figure]
        if not (figures if self.options.part == "grid" else pages[SHEET].listings):
            other = "list" if self.options.part == "grid" else "grid"
            label = self.puzzle.label.lower()
            raise InputError(f'A {label} has no {self.options.part}. Give `part="{other}"`.')
        if len(figures) < len(pages):
            return pages[key]
        size = Size(*map(max, *(figure.size for figure in figures)))
        margin = max(figure.margin for figure in figures)
        return replace(pages[key], figure=replace(figures[key], size=size, margin=margin))


class File(NamedTuple):
    ending: str  # goes after the stem of the name that was asked for: "-key"
    chunks: Iterable[bytes]
    notes: Collection[str] = ()


# The options are those that a whole file shares, such as its paper.
Writer = Callable[[Iterable[Shown], SheetOptions], Iterator[File]]


def _numbered(puzzles: Iterable[Shown]) -> Iterator[tuple[int | None, Shown]]:
    """Yield each puzzle with its number, or with None if it is the only one."""
    puzzles = iter(puzzles)
    first = list(islice(puzzles, 2))
    if len(first) == 1:
        yield None, first[0]
    else:
        yield from enumerate(chain(first, puzzles), 1)


def _ending(number: int | None) -> str:
    return f"-{number}" if number else ""


def _sides_by_file(options: SheetOptions, default: str) -> dict[str, list[bool]]:
    """Return, for each file's ending, whether it holds the sheets, the keys or both."""
    return {
        "after": {"": [SHEET, KEY]},
        "separate": {"": [SHEET], "-key": [KEY]},
        "none": {"": [SHEET]},
        "only": {"": [KEY]},
    }[options.keys or default]


def sides_shown(options: SheetOptions) -> list[bool]:
    """Return the sheet, the key or both, for an output that has no key unless asked."""
    return [side for sides in _sides_by_file(options, "none").values() for side in sides]


def text_pages(puzzles: Iterable[Shown], sides: list[bool]) -> Iterator[str]:
    """Yield the text of each puzzle's `sides`, which are its sheet, its key or both."""
    gap = ""
    for number, shown in _numbered(puzzles):
        for key in sides:
            page = shown.puzzle.page(shown.options, key, number)
            yield gap + page_text(shown.puzzle.text_page(page))
            gap = "\n\n"


def _txt(puzzles: Iterable[Shown], options: SheetOptions) -> Iterator[File]:
    files = _sides_by_file(options, "none")
    puzzles = list(puzzles) if len(files) > 1 else puzzles
    for ending, sides in files.items():
        yield File(ending, map(str.encode, text_pages(puzzles, sides)))


def pdf(
    puzzles: Iterable[Shown], options: SheetOptions, progress: Progress = quietly
) -> Iterator[File]:
    numbered = list(_numbered(islice(puzzles, limits.PAGES + 1)))
    files = _sides_by_file(options, "after")
    for done, (ending, sides) in enumerate(files.items()):
        share = between(progress, done / len(files), (done + 1) / len(files))
        pages = [partial(shown.page, key, number) for key in sides for number, shown in numbered]
        yield File(ending, *print_pages(pages, options, "pdf", share))


def _docx(puzzles: Iterable[Shown], options: SheetOptions) -> Iterator[File]:
    from .word import word_file  # It is slow to load.

    numbered = list(_numbered(islice(puzzles, limits.PAGES + 1)))
    for ending, sides in _sides_by_file(options, "after").items():
        require_page_count(len(numbered) * len(sides))
        pages = (each.puzzle.page(each.options, key, n) for key in sides for n, each in numbered)
        yield File(ending, [word_file(pages, options)])


def _images(
    format: Literal["png", "svg"], puzzles: Iterable[Shown], options: SheetOptions
) -> Iterator[File]:
    sides = sides_shown(options)
    numbered, per_page = _numbered(puzzles), 1 if options.part else options.per_page
    while group := list(islice(numbered, per_page)):
        for key in sides:
            ending = _ending(group[0][0]) + ("-key" if key and len(sides) > 1 else "")
            pages = [partial(shown.page, key, number) for number, shown in group]
            images, notes = print_pages(pages, options, format)
            for page, image in enumerate(images, 1):
                yield File(ending + (f"-page{page}" if page > 1 else ""), [image], notes)


def game_file(suffix: str, game_of: Callable[[LookOptions], Game], options: LookOptions) -> bytes:
    """Return a game as a web page or, for .zip, as a course's package."""
    is_marked = suffix == ".zip"
    game = game_of(options.for_game(is_marked))
    return course_package(game) if is_marked else game_page(game)


def _played(suffix: str, puzzles: Iterable[Shown], options: SheetOptions) -> Iterator[File]:
    for number, shown in _numbered(puzzles):
        yield File(_ending(number), [game_file(suffix, shown.puzzle.playable, shown.options)])


def _exported(suffix: str, puzzles: Iterable[Shown], options: SheetOptions) -> Iterator[File]:
    for number, shown in _numbered(puzzles):
        puzzle = shown.puzzle
        if suffix not in puzzle.exports:
            raise InputError(
                f"A {suffix or 'nameless'} file cannot hold a {puzzle.label.lower()}. End its "
                f"name in {', '.join([*WRITERS, *puzzle.exports])}."
            )
        data, notes = puzzle.export(suffix)
        yield File(_ending(number), [data], notes)


def _json(puzzles: Iterable[Shown], options: SheetOptions) -> Iterator[File]:
    for number, shown in _numbered(puzzles):
        yield File(_ending(number), [json_file(shown.document())])


def _jsonl(puzzles: Iterable[Shown], options: SheetOptions) -> Iterator[File]:
    yield File("", (json_line(shown.document()) for shown in puzzles))


def require_room(suffix: str, count: int, options: SheetOptions) -> None:
    """Refuse more puzzles than one file of this format can hold."""
    if suffix == ".pdf":
        require_page_count(count * len(_sides_by_file(options, "after")[""]))


WRITERS: dict[str, Writer] = {
    ".pdf": pdf,
    ".png": partial(_images, "png"),
    ".svg": partial(_images, "svg"),
    ".docx": _docx,
    **{suffix: partial(_played, suffix) for suffix in PLAYED},
    ".txt": _txt,
    ".json": _json,
    ".jsonl": _jsonl,
}


def writer_for(suffix: str) -> Writer:
    """Return the writer of a format. Any that is not in the table is for the puzzle to export."""
    return WRITERS.get(suffix) or partial(_exported, suffix)
