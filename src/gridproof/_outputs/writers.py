"""The table of output formats. A writer turns proven puzzles into the files of one format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from gridproof._core import limits
from gridproof._core.errors import InputError
from gridproof._core.geometry import Size
from gridproof._core.progress import Progress, between, quietly
from gridproof._core.puzzle import Puzzle
from gridproof._exchange.refusals import cannot_hold, without_pictures
from gridproof._files.documents import json_file, json_line
from gridproof._kinds import KINDS, game_of, look_of, page_of
from gridproof._player.course import course_package
from gridproof._player.page import Game, game_page
from gridproof._printing.pages import print_pages
from gridproof._sheets.options import SheetOptions
from gridproof._sheets.page import Look, Page, require_page_count
from gridproof._sheets.text import page_text

if TYPE_CHECKING:
    from gridproof._printing.typeset import Format

SHEET, KEY = False, True


class File(NamedTuple):
    ending: str  # goes after the stem of the name that was asked for: "-key"
    chunks: Iterable[bytes]
    tiny_letters: float = 0  # in points, if a grid's letters came out too small to read


class Sheet(NamedTuple):
    """A puzzle, with the options that it is shown under."""

    puzzle: Puzzle
    options: SheetOptions


# The options are those that a whole file shares, such as its paper.
Writer = Callable[[Iterable[Sheet], SheetOptions], Iterator[File]]


def _numbered(puzzles: Iterable[Sheet]) -> Iterator[tuple[int | None, Sheet]]:
    """A puzzle by itself has no number."""
    puzzles = iter(puzzles)
    first = list(islice(puzzles, 2))
    if len(first) == 1:
        yield None, first[0]
    else:
        yield from enumerate(chain(first, puzzles), 1)


def _ending(number: int | None) -> str:
    return f"-{number}" if number else ""


def _sides_by_file(options: SheetOptions, default: str) -> dict[str, list[bool]]:
    """For each file's ending, whether it holds the sheets, the keys or both."""
    return {
        "after": {"": [SHEET, KEY]},
        "separate": {"": [SHEET], "-key": [KEY]},
        "none": {"": [SHEET]},
        "only": {"": [KEY]},
    }[options.keys or default]


def _all_sides(options: SheetOptions) -> list[bool]:
    return [side for sides in _sides_by_file(options, "none").values() for side in sides]


def _text_pages(
    puzzles: Iterable[Sheet], options: SheetOptions, sides: list[bool]
) -> Iterator[str]:
    between = ""
    for number, (puzzle, own) in _numbered(puzzles):
        for key in sides:
            page, for_text = page_of(puzzle, own, key, number), KINDS[puzzle.kind].for_text
            yield between + page_text(for_text(puzzle, page, key) if for_text else page)
            between = "\n\n"


def terminal_text(puzzles: Iterable[Sheet], options: SheetOptions) -> Iterator[str]:
    return _text_pages(puzzles, options, _all_sides(options))


def _txt(puzzles: Iterable[Sheet], options: SheetOptions) -> Iterator[File]:
    files = _sides_by_file(options, "none")
    puzzles = list(puzzles) if len(files) > 1 else puzzles
    for ending, sides in files.items():
        yield File(ending, map(str.encode, _text_pages(puzzles, options, sides)))


def pdf(
    puzzles: Iterable[Sheet], options: SheetOptions, progress: Progress = quietly
) -> Iterator[File]:
    numbered = list(_numbered(islice(puzzles, limits.PAGES + 1)))
    files = _sides_by_file(options, "after")
    for done, (ending, sides) in enumerate(files.items()):
        share = between(progress, done / len(files), (done + 1) / len(files))
        pages = [_page(*p, key, number) for key in sides for number, p in numbered]
        yield File(ending, *print_pages(pages, options, "pdf", share))


def _page(
    puzzle: Puzzle, options: SheetOptions, key: bool, number: int | None
) -> Callable[[], Page]:
    draw = part_of if options.part else page_of
    return partial(draw, puzzle, options, key, number)


def part_of(puzzle: Puzzle, options: SheetOptions, key: bool, number: int | None = None) -> Page:
    """A grid and its key get the same room, so that one can take the other's place."""
    pages = [page_of(puzzle, options, side, number) for side in (SHEET, KEY)]
    if options.part == "list" and not pages[SHEET].listings:
        label = KINDS[puzzle.kind].label.lower()
        raise InputError(f'A {label} has no list. Give `part="grid"`.')
    size = Size(*map(max, *(page.figure.size for page in pages)))
    margin = max(page.figure.margin for page in pages)
    return replace(pages[key], figure=replace(pages[key].figure, size=size, margin=margin))


def _docx(puzzles: Iterable[Sheet], options: SheetOptions) -> Iterator[File]:
    from gridproof._printing.word import word_file  # Slow to load, and a browser cannot.

    numbered = list(_numbered(islice(puzzles, limits.PAGES + 1)))
    for ending, sides in _sides_by_file(options, "after").items():
        require_page_count(len(numbered) * len(sides))
        pages = (page_of(*p, key, number) for key in sides for number, p in numbered)
        yield File(ending, [word_file(pages, options)])


def _images(format: "Format", puzzles: Iterable[Sheet], options: SheetOptions) -> Iterator[File]:
    sides = _all_sides(options)
    numbered, per_page = _numbered(puzzles), 1 if options.part else options.per_page
    while group := list(islice(numbered, per_page)):
        for key in sides:
            ending = _ending(group[0][0]) + ("-key" if key and len(sides) > 1 else "")
            pages = [_page(*sheet, key, number) for number, sheet in group]
            images, tiny = print_pages(pages, options, format)
            for page, image in enumerate(images, 1):
                yield File(ending + (f"-page{page}" if page > 1 else ""), [image], tiny)


def _cannot_hold(suffix: str, puzzle: Puzzle) -> InputError:
    kind = KINDS[puzzle.kind]
    return cannot_hold(suffix, f"a {kind.label.lower()}", next(iter(kind.exports), ".json"))


# The formats that hold a game, and what makes each.
PLAYERS: dict[str, Callable[[Game, Look], bytes]] = {".html": game_page, ".zip": course_package}


def _played(suffix: str, puzzles: Iterable[Sheet], options: SheetOptions) -> Iterator[File]:
    for number, (puzzle, own) in _numbered(puzzles):
        game, look = KINDS[puzzle.kind].game, look_of(puzzle, own)
        if not game:
            raise _cannot_hold(suffix, puzzle)
        yield File(_ending(number), [PLAYERS[suffix](game_of(look), look)])


def _exported(suffix: str, puzzles: Iterable[Sheet], options: SheetOptions) -> Iterator[File]:
    for number, (puzzle, _) in _numbered(puzzles):
        export = KINDS[puzzle.kind].exports.get(suffix)
        if not export:
            raise _cannot_hold(suffix, puzzle)
        yield File(_ending(number), [export(without_pictures(puzzle, suffix))])


def _json(puzzles: Iterable[Sheet], options: SheetOptions) -> Iterator[File]:
    first, *others = islice(puzzles, 2)
    require_room(".json", 1 + len(others), options)
    yield File("", [json_file(first.puzzle._document())])


def _jsonl(puzzles: Iterable[Sheet], options: SheetOptions) -> Iterator[File]:
    yield File("", (json_line(puzzle._document()) for puzzle, _ in puzzles))


def require_room(suffix: str, count: int, options: SheetOptions) -> None:
    if suffix == ".json" and count > 1:
        raise InputError("A .json file holds one puzzle. For several, write a .jsonl file.")
    if suffix == ".pdf":
        require_page_count(count * len(_sides_by_file(options, "after")[""]))


# These suit every kind of puzzle. The kinds add formats of their own.
COMMON: dict[str, Writer] = {
    ".pdf": pdf,
    ".png": partial(_images, "png"),
    ".svg": partial(_images, "svg"),
    ".docx": _docx,
    **{suffix: partial(_played, suffix) for suffix in PLAYERS},
    ".txt": _txt,
    ".json": _json,
    ".jsonl": _jsonl,
}


def writers() -> dict[str, Writer]:
    suffixes = (suffix for kind in KINDS.values() for suffix in kind.exports)
    return COMMON | {suffix: partial(_exported, suffix) for suffix in suffixes}
