"""A page as plain text, for a terminal or a .txt file."""

import textwrap
from unicodedata import bidirectional, category, east_asian_width

from gridproof._core.errors import counted
from gridproof._core.puzzle import Puzzle
from gridproof._kinds.blocks.value import Board
from gridproof._kinds.crossword.value import Crossword
from gridproof._kinds.wordsearch.value import WordSearch

from .page import Figure, Listing, Page

WIDTH = 78
# A terminal that reorders right-to-left text would mirror each row, and the key with it.
_KEEP_ORDER = "\u202d{}\u202c"


def printable(text: str) -> str:
    """A document from elsewhere may hold escape sequences."""
    return "".join(" " if category(c) == "Cc" else c for c in text)


def width(text: str) -> int:
    """Columns in a terminal: two for a wide character, none for a mark."""
    return sum(
        0 if category(c) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(c) in "WF") for c in text
    )


def _padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def _grid(figure: Figure) -> list[str]:
    shown = {
        at: "·" if ink == "faint" else printable(letter)
        for at, (letter, ink) in figure.glyphs.items()
    }
    shown = {at: figure.labels.get(at, "_") for at in figure.boxes} | shown
    cell = max(map(width, shown.values()), default=1)
    rows = [
        " ".join(
            _padded(shown.get((row, column), ""), cell) for column in range(figure.size.columns)
        ).rstrip()
        for row in range(figure.size.rows)
    ]
    if any(bidirectional(letter[0]) in ("R", "AL") for letter in shown.values()):
        return list(map(_KEEP_ORDER.format, rows))
    return rows


def _listing(listing: Listing) -> list[str]:
    items = [
        printable(f"{label} {text}".strip().replace("\xa0", " ")) for label, text in listing.items
    ]
    if listing.sentences and len(items) == 1:
        items = textwrap.wrap(items[0], WIDTH)
    elif not listing.sentences:
        cell = max(map(width, items)) + 3
        height = -(-len(items) // max(1, WIDTH // cell))
        items = [
            "".join(_padded(i, cell) for i in items[row::height]).rstrip() for row in range(height)
        ]
    return [*filter(None, [listing.heading]), *items]


def _places(puzzle: WordSearch) -> Listing:
    def place(at: tuple[int, int], direction: str) -> str:
        return f"row {at[0] + 1}, column {at[1] + 1}, {direction}"

    cell = max(width(entry.text) for entry in puzzle.entries) + 1
    items = [
        (_padded(e.text, cell), "; also ".join(place(*r) for r in [(e.at, e.direction), *e.also]))
        for e in puzzle.entries
    ]
    return Listing("", items, sentences=True)


def _block_map(board: Board) -> Listing:
    """The number of each cell's block."""
    numbers = {cell: str(n) for n, block in enumerate(board.blocks, 1) for cell in block}
    rows = _grid(Figure(board.size, {cell: (number, "plain") for cell, number in numbers.items()}))
    return Listing("", [("", row) for row in rows], sentences=True)


def measures(puzzle: Crossword) -> str:
    return f"{puzzle.size}, density {puzzle.density}%, {counted(puzzle.crossings, 'crossing')}"


def page_text(puzzle: Puzzle, page: Page, key: bool) -> str:
    intro, listings = page.intro, page.listings
    if key and isinstance(puzzle, WordSearch):  # Text has no outlines, so say where words lie.
        intro, listings = "", [_places(puzzle)]
    heading = [
        printable(" · ".join(filter(None, [page.title, page.tag]))),
        *textwrap.wrap(intro, WIDTH),
    ]
    if key and isinstance(puzzle, Board):
        listings = [_block_map(puzzle), *listings]
    closing = textwrap.wrap(printable(page.closing), WIDTH)
    if not key and page.figure.loops:
        starts = (f"{row + 1},{column + 1}" for (row, column), _, _ in page.figure.loops)
        closing += textwrap.wrap("First letters (row,column): " + "  ".join(sorted(starts)), WIDTH)
    foot = [page.code]
    if isinstance(puzzle, Crossword):
        foot[:0] = [measures(puzzle), *(printable(f"Left out: {w.text}") for w in puzzle.left_out)]
    parts = [heading, _grid(page.figure), *map(_listing, listings), closing, foot]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"
