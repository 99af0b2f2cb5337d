"""A page as plain text, for a terminal or a .txt file."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from unicodedata import bidirectional, category, east_asian_width

from gridproof._base.images import is_image

from .page import GAP, Cell, Figure, Listing, Page

WIDTH = 78
LINE = 14  # the length of a line to write on
# A terminal that reorders right-to-left text would mirror each row, and the key with it.
_KEEP_ORDER = "\u202d{}\u202c"


def printable(text: str) -> str:
    """Return the text with a space for each control character, such as a terminal's escape."""
    return "".join(" " if category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in text)


def width(text: str) -> int:
    """Return the columns that a text takes: two for a wide character, and none for a mark."""
    return sum(
        0 if category(c) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(c) in "WF") for c in text
    )


def is_rtl(text: str) -> bool:
    return any(bidirectional(character) in ("R", "AL") for character in text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def grid_rows(figure: Figure) -> list[str]:
    """Return a grid as lines of text. A faint letter is a dot, and an empty box is _."""
    shown = {
        at: "·" if ink == "faint" else printable(letter)
        for at, (letter, ink) in figure.glyphs.items()
    }
    shown = {at: figure.labels.get(at, "_") for at in figure.boxes} | shown
    cell = max(map(width, shown.values()), default=1)
    rows = [
        " ".join(
            padded(shown.get((row, column), ""), cell) for column in range(figure.size.columns)
        ).rstrip()
        for row in range(figure.size.rows)
    ]
    if is_rtl("".join(shown.values())):
        return list(map(_KEEP_ORDER.format, rows))
    return rows


def _spaced(cells: Sequence[Cell]) -> str:
    return " ".join(cell.text or "_" for cell in cells)


def _exercise(listing: Listing) -> list[str]:
    """Return a line for each row, with its parts in columns. A key gives labels for its joins."""
    table = []
    pictures = ("[picture]" if is_image(picture) else picture for picture in listing.pictures)
    for (label, _), row, picture, joined in zip_longest(
        listing.items, listing.rows, pictures, listing.joined_labels()
    ):
        text = row.text if row.gap is None else row.text.replace(GAP, row.gap.ljust(LINE, "_"))
        line = "" if row.line is None else row.line.ljust(LINE, "_")
        opposite = row.opposite and f"({joined or '  '}) {row.opposite}"
        parts = [label, picture or "", _spaced(row.letters), _spaced(row.cells), text, line]
        table.append(list(map(printable, [*parts, opposite])))
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(padded(part, n) for part, n in zip(parts, widths, strict=True) if n).rstrip()
        for parts in table
    ]


def _listing(listing: Listing) -> list[str]:
    if listing.rows:
        return [*filter(None, [listing.heading]), *_exercise(listing)]
    shown = ("[picture]" if is_image(picture) else picture for picture in listing.pictures)
    items = [
        printable(" ".join(filter(None, [label, picture, text])).strip().replace("\xa0", " "))
        for (label, text), picture in zip_longest(listing.items, shown)
    ]
    if listing.sentences and len(items) == 1:
        items = textwrap.wrap(items[0], WIDTH)
    elif not listing.sentences:
        cell = max(map(width, items)) + 3
        height = -(-len(items) // max(1, WIDTH // cell))
        items = [
            "".join(padded(i, cell) for i in items[row::height]).rstrip() for row in range(height)
        ]
    return [*filter(None, [listing.heading]), *items]


def page_text(page: Page) -> str:
    title = printable(" · ".join(filter(None, [page.title, page.tag])))
    closing = [
        line for text in page.closing.split("\n") for line in textwrap.wrap(printable(text), WIDTH)
    ]
    parts = [
        [title, *textwrap.wrap(page.intro, WIDTH)],
        grid_rows(page.figure.in_cells()) if page.figure else [],
        *map(_listing, page.listings),
        closing,
        textwrap.wrap(printable(page.note), WIDTH),
        page.code.split("\n"),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"
