"""A page as plain data, which every writer of sheets reads.

Its grid is a `Figure`, whose lengths are in cells from the top left corner.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain
from math import cos, sin, tau
from operator import or_, xor
from typing import Literal, NamedTuple

from gridproof._base import limits
from gridproof._base.errors import InputError
from gridproof._base.geometry import Position, Size

from .style import Style

MARGIN = 0.3  # round a grid that has a panel
GAP = "____"  # stands for a missing word in a text
RING_SIDE = 5  # the cells that a ring takes, each way
RING_LETTER = 0.6  # the radius of the disc that each of its letters is on
_KAPPA = 0.5523  # how far a cubic curve's handles reach, to draw a quarter circle

Point = tuple[float, float]  # (x, y)
Line = tuple[Point, Point]
Ink = Literal["plain", "strong", "faint"]
Glyph = tuple[str, Ink]


class Loop(NamedTuple):
    """The outline round a word, from the centre of one cell to the centre of another."""

    start: Position
    end: Position
    dashed: bool = False

    def path(self) -> list[list[Point]]:
        """Return its segments: a start, then lines of one point and cubic curves of three."""
        start, end = (complex(column + 0.5, row + 0.5) for row, column in (self.start, self.end))
        # Neighbouring diagonals lie closer than neighbouring rows, so their loops are slimmer.
        slanted = start.real != end.real and start.imag != end.imag
        radius = ((0.7 if slanted else 0.8) - 0.14 * self.dashed) / 2
        along = radius * ((end - start) / abs(end - start) if end != start else 1)
        segments = [[start - along * 1j]]
        for centre, forward in ((end, along), (start, -along)):
            segments.append([centre - forward * 1j])
            for begin in (-forward * 1j, forward):
                finish = begin * 1j
                handles = [begin + _KAPPA * finish, finish + _KAPPA * begin, finish]
                segments.append([centre + handle for handle in handles])
        return [[(round(p.real, 3), round(p.imag, 3)) for p in points] for points in segments]


class Strokes(NamedTuple):
    weight: Literal["thin", "thick", "heavy"]
    paths: Sequence[Line]


class Ring(NamedTuple):
    """Up to eight letters round a circle, clockwise from the top."""

    letters: Sequence[str]
    centre: Point

    def offsets(self, radius: float) -> list[Point]:
        """Return each letter's place from the centre, on a circle of this radius."""
        turns = (tau * index / len(self.letters) for index in range(len(self.letters)))
        return [(radius * sin(turn), -radius * cos(turn)) for turn in turns]

    def places(self) -> list[tuple[str, Point]]:
        """Return each letter with the centre of its disc."""
        (x, y), offsets = self.centre, self.offsets(RING_SIDE / 2 - 1.35 * RING_LETTER)
        points = ((round(x + across, 3), round(y + down, 3)) for across, down in offsets)
        return list(zip(self.letters, points, strict=True))


@dataclass
class Figure:
    size: Size
    glyphs: dict[Position, Glyph] = field(default_factory=dict)
    strokes: list[Strokes] = field(default_factory=list)
    loops: list[Loop] = field(default_factory=list)
    labels: dict[Position, str] = field(default_factory=dict)  # small, in a cell's corner
    marks: dict[Position, str] = field(default_factory=dict)  # the same, in the opposite corner
    shaded: list[Position] = field(default_factory=list)  # the gaps among cells to write in
    panel: Size | None = None  # the rectangle that the style frames, or shades behind those cells
    language: str = "en"  # of its letters, since Chinese and Japanese draw some differently
    margin: float = 0.0  # what the strokes take beyond the cells
    boxes: list[Position] = field(default_factory=list)  # cells to write in, with room for a pencil
    ring: Ring | None = None  # It lies within `size`, where there are no cells.

    def in_cells(self) -> "Figure":
        """Return it with any ring's letters in the nearest cells, for formats that cannot draw."""
        if not self.ring:
            return self
        (x, y), glyphs = self.ring.centre, dict(self.glyphs)
        offsets = self.ring.offsets(RING_SIDE // 2)
        for letter, (across, down) in zip(self.ring.letters, offsets, strict=True):
            glyphs[int(y) + round(down), int(x) + round(across)] = letter, "strong"
        return replace(self, glyphs=glyphs, ring=None)


class Cell(NamedTuple):
    """One letter of a row. A key's `answer` is a box with its letter written in."""

    text: str
    form: Literal["plain", "box", "answer"] = "plain"


class Row(NamedTuple):
    """One line of an exercise. Its parts follow the item's label and picture, in this order.

    `gap` and `line` hold what is already written there, and None stands for no such place.
    """

    letters: Sequence[Cell] = ()  # to read
    cells: Sequence[Cell] = ()  # to write among
    text: str = ""
    gap: str | None = None  # Each GAP in the text is a line to write on.
    line: str | None = None  # a line to write on, after the text
    opposite: str = ""  # in a second column, which the solver joins to the first
    joins: int | None = None  # On a key, its line ends this many rows further down.
    with_next: bool = False  # It stays on one page with the next row.

    def texts(self) -> list[str]:
        letters = (cell.text for cell in (*self.letters, *self.cells))
        return [*letters, self.text, self.gap or "", self.line or "", self.opposite]


class Listing(NamedTuple):
    """A list on a page.

    One that has `rows` is an exercise, which takes the page's whole width and spreads down it.
    Its items' texts are then its short form, for a place as small as a book's key.
    """

    heading: str
    items: list[tuple[str, str]]  # (label, text)
    sentences: bool = False  # clues wrap; words do not
    pictures: Sequence[str] = ()  # as in a document, one for each item, with "" for none
    ticks: bool = False  # each item has a box to tick
    rules: bool = False  # each item has a line to write on
    framed: bool = False  # Its words run on inside a frame, as in a word bank.
    rows: Sequence[Row] = ()  # one for each item

    def joined_labels(self) -> list[str]:
        """Return the label that a key joins to each opposite text, for formats without lines."""
        ends = {
            index + row.joins: label
            for index, ((label, _), row) in enumerate(zip(self.items, self.rows, strict=True))
            if row.joins is not None
        }
        return [ends.get(index, "") for index in range(len(self.rows))]


@dataclass
class Page:
    title: str
    figure: Figure | None  # None for a puzzle that has no grid
    code: str
    language: str
    words_language: str  # as in `Look`
    rtl: bool
    is_key: bool = False
    tag: str = ""  # "No. 3", "Answers"
    blanks: list[str] = field(default_factory=list)  # "Name", "Date"
    intro: str = ""
    shaded_intro: str = ""  # the same, for a format that shades cells where others circle them
    picture_label: str = ""  # "Picture", for a screen reader
    listings: list[Listing] = field(default_factory=list)
    closing: str = ""  # a line across the foot: a hidden message, or blanks for it
    stars: int = 0  # of five
    note: str = ""  # a fact or a quotation, under everything else
    drawings: Sequence[str] = ()  # pictures to decorate the page with
    overleaf: str = ""  # what it says when its lists need a further page
    again: str = ""  # and that page's heading
    style: Style = Style()  # noqa: RUF009

    def texts(self) -> list[str]:
        """Return every text on the page, so that fonts can be chosen for them."""
        texts = [self.title, self.code, self.tag, self.intro, self.closing, self.note, *self.blanks]
        texts += self.overleaf, self.again, self.style.head, self.style.foot
        for listing in self.listings:
            texts += listing.heading, *chain.from_iterable(listing.items)
            texts += chain.from_iterable(row.texts() for row in listing.rows)
        if self.figure:
            texts += {letter for letter, _ in self.figure.in_cells().glyphs.values()}
        return texts


def require_page_count(count: int) -> None:
    if count > limits.PAGES:
        raise InputError(
            f"{count:,} pages is past the limit of {limits.PAGES:,} in one PDF. Make "
            "fewer at a time."
        )


def stretches(cells: Iterable[Position]) -> list[list[int]]:
    """Return each run of neighbouring cells in a row, as [row, first column, count]."""
    found: list[list[int]] = []
    after = None
    for row, column in sorted(cells):
        if (row, column) == after:
            found[-1][2] += 1
        else:
            found.append([row, column, 1])
        after = row, column + 1
    return found


@lru_cache(maxsize=128)  # A sheet and its key have the same, and a book asks for each many times.
def _sides(
    upright: frozenset[Position], merge: Callable[[Set[Position], Set[Position]], Set[Position]]
) -> Sequence[Line]:
    """Join the sides of cells into the fewest straight lines. `merge` says which of them count."""
    turned = {(column, row) for row, column in upright}
    level, plumb = (
        stretches(merge(near, {(line + 1, along) for line, along in near}))
        for near in (upright, turned)
    )
    lines = [((x, y), (x + count, y)) for y, x, count in level]
    return (*lines, *(((x, y), (x, y + count)) for x, y, count in plumb))


def boxes(cells: Iterable[Position]) -> Sequence[Line]:
    """Return the lines that draw a box round each of the cells."""
    return _sides(frozenset(cells), or_)


def outline(cells: Iterable[Position]) -> Sequence[Line]:
    """Return the lines that part these cells from all others."""
    return _sides(frozenset(cells), xor)
