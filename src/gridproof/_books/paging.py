"""What goes on each of a book's pages, as far as that is known without the typesetter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from gridproof._base.geometry import Size
from gridproof._output.options import Paper
from gridproof._output.page import MARGIN, Page
from gridproof._output.printing import LARGE_PRINT
from gridproof._output.writers import KEY, SHEET
from gridproof._puzzle.recipe import fits_in

from .interior import SMALLEST_TYPE, InteriorPage, gutter_for
from .manuscript import MOST_TYPE_IN_A_CELL, BookPuzzle
from .options import InteriorOptions

KEY_GRIDS = {9: (3, 3), 6: (3, 2), 4: (2, 2), 2: (2, 1), 1: (1, 1)}  # keys a page: rows, columns
KEY_GAP, KEY_CAPTION, KEY_CLOSING, KEYS_HEADING = 18, 26, 14, 40  # points
LARGE_KEY_TYPE = 12
SMALLEST_KEY_CELL = 11  # points: room for 7 pt letters inside their outlines
KEY_CHARACTER_AREA = 90  # square points for each character of a key's lists, with its spacing


def least_type(options: InteriorOptions) -> int:
    return LARGE_PRINT if options.large_print else SMALLEST_TYPE


def key_type(options: InteriorOptions) -> int:
    return LARGE_KEY_TYPE if options.large_print else SMALLEST_TYPE


def shared_instructions(contents: Sequence[BookPuzzle], options: InteriorOptions) -> dict[str, str]:
    """Return the instructions for How to Play, of each kind whose grids all have the same ones."""
    intros: dict[str, set[str]] = {}
    for puzzle, look, _, _ in contents if options.how_to_play else ():
        if puzzle.grid and len(seen := intros.setdefault(puzzle.kind, set())) < 2:
            seen.add(puzzle.page(look).intro)
    return {kind: seen.pop() for kind, seen in intros.items() if len(seen) == 1}


def repeated_instructions(
    contents: Sequence[BookPuzzle], options: InteriorOptions
) -> Iterator[int]:
    """Yield the index of each puzzle whose instructions the style leaves out as a repeat."""
    if options.styled.instructions == "each":
        return
    last = shared_instructions(contents, options)
    for index, (puzzle, look, _, _) in enumerate(contents):
        intro = puzzle.page(look).intro
        if last.get(puzzle.kind) == intro:
            yield index
        last[puzzle.kind] = intro


def page_in_book(each: BookPuzzle, index: int, has_instructions: bool, key: bool = SHEET) -> Page:
    page = each.puzzle.page(each.look, key, None if key else index + 1)
    intro = page.intro if has_instructions else ""
    return replace(page, blanks=[], stars=each.puzzle.level or 0, intro=intro)


def key_shares(room: Paper, options: InteriorOptions) -> dict[int, Paper]:
    """Return the room that one key has, for each count of keys that a page may hold."""
    return {
        count: Paper(
            (room.width - KEY_GAP * (columns - 1)) / columns,
            (room.height - KEYS_HEADING - KEY_GAP * (rows - 1)) / rows - KEY_CAPTION,
        )
        for count, (rows, columns) in KEY_GRIDS.items()
        if count <= options.keys_per_page
    }


def largest_key(room: Paper, options: InteriorOptions) -> Size:
    """Return the largest grid whose key can be read in a room."""
    cell = max(SMALLEST_KEY_CELL, key_type(options) / MOST_TYPE_IN_A_CELL)
    return Size(int(room.height / cell - 2 * MARGIN), int(room.width / cell - 2 * MARGIN))


def key_pages(
    contents: Sequence[BookPuzzle], room: Paper, options: InteriorOptions
) -> Iterator[tuple[int, range]]:
    """Yield how many keys each page has room for, and which. It takes as many as stay legible."""

    @lru_cache(maxsize=max(KEY_GRIDS))
    def key_of(index: int) -> Page:
        return contents[index].puzzle.page(contents[index].look, KEY)

    def is_legible(index: int, share: Paper) -> bool:
        """Return whether a key, which is a grid or else lists, can be read in a share of a page."""
        key = key_of(index)
        width, height = share.width, share.height - KEY_CLOSING * bool(key.closing)
        if key.figure:
            return fits_in(key.figure.size, largest_key(Paper(width, height), options))
        lengths = [len(label + text) + 4 for each in key.listings for label, text in each.items]
        area = KEY_CHARACTER_AREA * max(1, key_type(options) / 9) ** 2
        return len(lengths) * max(lengths, default=0) * area <= width * height

    first = 0
    while first < len(contents):
        for count, share in key_shares(room, options).items():
            indexes = range(first, min(first + count, len(contents)))
            if count == 1 or all(is_legible(index, share) for index in indexes):
                yield count, indexes
                first += count
                break


def fewest_pages(contents: Sequence[BookPuzzle], options: InteriorOptions) -> int:
    """Return the book's length if no list or front matter runs on to a further page."""
    pages = 2 + options.contents + bool(options.introduction) + options.how_to_play
    for section, puzzles in groupby(contents, lambda each: each.section):
        if section:  # It opens with a right-hand page of its own.
            pages += pages % 2 + 1
        pages += len(list(puzzles))
    room = InteriorPage(options.trim, options.bleed, gutter_for(pages)).text
    return pages + len(list(key_pages(contents, room, options)))
