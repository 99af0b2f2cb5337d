"""Measuring a book's pages before it is printed: the room for each grid, and its letters' size."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import prod

from gridproof._base.errors import counted
from gridproof._base.geometry import Size
from gridproof._output.options import Paper
from gridproof._output.page import require_page_count
from gridproof._output.printing import Measure, measure_sheets

from .interior import InteriorPage, gutter_for
from .manuscript import BookPuzzle
from .options import InteriorOptions
from .paging import (
    fewest_pages,
    key_shares,
    largest_key,
    least_type,
    page_in_book,
    repeated_instructions,
)

SPARE_PAGES = 4  # The front matter may run on, and the page count decides the gutter.
# In large print, a grid gives up some cells so that its key can share a page and still be read.
LEAST_KEY_SIDE, LEAST_SHARE_FOR_KEY = 13, 0.66
LEAST_COMMON_LETTERS = 11  # points. A grid with smaller letters does not set the size for others.
MOST_NAMED = 5


class PageMeasures:
    """Asks the typesetter about a book's sheets, and remembers its answer for each."""

    def __init__(self, options: InteriorOptions) -> None:
        self._options = options
        self._known: dict[object, Measure] = {}
        self._last: tuple[list[str], Paper, dict[int, Measure]] | None = None

    def _measured(self, contents: Sequence[BookPuzzle]) -> tuple[Paper, dict[int, Measure]]:
        """Return the room inside the margins, and by its index each grid's measure."""
        options, ids = self._options, [each.puzzle.id for each in contents]
        if self._last and self._last[0] == ids:
            return self._last[1:]
        require_page_count(pages := fewest_pages(contents, options))
        room = InteriorPage(options.trim, options.bleed, gutter_for(pages + SPARE_PAGES)).text
        bare = set(repeated_instructions(contents, options))
        names = {i: (ids[i], i in bare, room) for i, e in enumerate(contents) if e.puzzle.grid}
        if new := [index for index, name in names.items() if name not in self._known]:
            sheets = [partial(page_in_book, contents[i], i, i not in bare) for i in new]
            found = measure_sheets(sheets, options, room, least_type(options))
            self._known.update(zip((names[index] for index in new), found, strict=True))
        self._last = ids, room, {index: self._known[name] for index, name in names.items()}
        return self._last[1:]

    def rooms(self, contents: Sequence[BookPuzzle]) -> list[list[Size]]:
        """Return, for each puzzle, the sizes that its grid should keep within, best first."""
        (room, measures), options = self._measured(contents), self._options
        keys = (largest_key(share, options) for share in key_shares(room, options).values())
        key = next((size for size in keys if min(size) >= LEAST_KEY_SIDE), None)
        rooms: list[list[Size]] = [[] for _ in contents]
        for index, measure in measures.items():
            rooms[index] = [measure.with_lists, measure.alone]
            if key and options.large_print:
                both = Size(*map(min, measure.with_lists, key))
                if prod(both) >= LEAST_SHARE_FOR_KEY * prod(contents[index].puzzle.size):
                    rooms[index].insert(0, both)
        return rooms

    def letter_sizes(self, contents: Sequence[BookPuzzle]) -> dict[str, float]:
        """Return, for each kind, the largest size of letter that suits all its grids."""
        sizes: dict[str, float] = {}
        for index, measure in self._measured(contents)[1].items():
            kind = contents[index].puzzle.kind
            sizes[kind] = min(sizes.get(kind, measure.letters), measure.letters)
        return {kind: max(size, LEAST_COMMON_LETTERS) for kind, size in sizes.items()}

    def notes(self, contents: Sequence[BookPuzzle]) -> Iterator[str]:
        """Yield a note that names the puzzles whose lists need a page of their own, if any do."""
        measures = self._measured(contents)[1]
        if numbers := [index + 1 for index, measure in measures.items() if measure.is_continued]:
            named = ", ".join(map(str, numbers[:MOST_NAMED])) + ", ..." * (
                len(numbers) > MOST_NAMED
            )
            yield (
                f"The grid and list of {counted(len(numbers), 'puzzle')} (No. {named}) cannot "
                "share a page, so each list goes on the facing page. Use fewer words, a smaller "
                "`size` or a larger `trim`."
            )
