"""Printing pages: turning them into the data that the templates read, and running those.

Typst keeps all that it lays out, at megabytes a page, until it is done. So a thick PDF is set in
parts, which are then bound.
"""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from gridproof._base.geometry import Size
from gridproof._base.progress import Progress, quietly
from gridproof._words.pictures import svg_of

from .options import INCH, LookOptions, Paper, SheetOptions
from .page import (
    GAP,
    RING_LETTER,
    RING_SIDE,
    Figure,
    Listing,
    Page,
    Ring,
    require_page_count,
    stretches,
)

if TYPE_CHECKING:
    from .typeset import Format

T = TypeVar("T")

LARGE_PRINT = 16
PART_DPI = 300
SHEET_FOOT = 12  # points, as in sheets.typ

# A page's weight is the memory that Typst needs for it, counted in grid cells.
# A part of this weight takes about 170 MB.
PART_WEIGHT = 32_000
ITEM_WEIGHT = 12
SENTENCE_WEIGHT = 30  # It has a label, and may wrap. Each of its characters adds one more.
ROW_WEIGHT = 150
KEPT_PAGES = 8
TYPESETTING = 0.9  # the share of the time that passes before binding


@dataclass(frozen=True)
class Picture:
    """An emoji or an image's address. The typesetter draws it once, however many pages have it."""

    source: str

    @property
    def svg(self) -> str:
        return svg_of(self.source)


class PdfPart(NamedTuple):
    pdf: bytes
    pages: range  # those of its pages that go into the whole


class Measure(NamedTuple):
    """What the typesetter finds of a sheet with a grid. Sizes are in cells that are easy to use."""

    with_lists: Size  # the largest grid that leaves room for the lists on its page
    alone: Size  # the largest when the lists go on another page
    letters: float  # the size of its own grid's letters, in points
    is_continued: bool  # Its lists go on another page.


def margin_of(paper: Paper) -> float:
    return min(0.6 * INCH, paper.width / 12)


def weight_of(page: Page) -> int:
    """Estimate the memory that Typst needs for a page, counted in grid cells."""
    figure = page.figure or Figure(Size(0, 0))
    items = sum(len(listing.items) for listing in page.listings) + len(figure.labels)
    items += sum(2 * len(each.items) for each in page.listings if any(each.pictures) or each.rules)
    sentences = [text for each in page.listings if each.sentences for _, text in each.items]
    return (
        figure.size.rows * figure.size.columns
        + ITEM_WEIGHT * (items + 5)
        + ROW_WEIGHT * sum(len(listing.rows) for listing in page.listings)
        + sum(SENTENCE_WEIGHT + len(text) for text in sentences)
    )


def in_parts(items: Iterable[T], weight: Callable[[T], int]) -> Iterator[list[T]]:
    """Yield the items in order, in groups that are light enough to typeset at once."""
    part: list[T] = []
    total = 0
    for item in items:
        if part and total + weight(item) > PART_WEIGHT:
            yield part
            part, total = [], 0
        part.append(item)
        total += weight(item)
    if part:
        yield part


def bind(parts: list[PdfPart], even: bool = False) -> bytes:
    """Join parts into one PDF. If `even`, a blank page is added to an odd number of them."""
    if len(parts) == 1 and not even:
        return parts[0].pdf
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter(clone_from=io.BytesIO(parts[0].pdf))
    for pdf, pages in parts[1:]:
        reader = PdfReader(io.BytesIO(pdf))
        for number in pages:
            writer.add_page(reader.pages[number])
        writer.reset_translation(reader)  # or the writer keeps a second copy of every part
    if even and len(writer.pages) % 2:
        writer.add_blank_page()
    whole = io.BytesIO()
    writer.write(whole)
    return whole.getvalue()


def _ring_data(ring: Ring) -> dict[str, Any]:
    radii = {"radius": RING_SIDE / 2, "disc": RING_LETTER}
    return {"centre": ring.centre, "places": ring.places(), **radii}


def figure_data(figure: Figure) -> dict[str, Any]:
    # Each distinct glyph is built once and used by number, which keeps a thick book small.
    numbers = {glyph: i for i, glyph in enumerate(dict.fromkeys(figure.glyphs.values()))}
    rows = [[-1] * figure.size.columns for _ in range(figure.size.rows)]
    for (row, column), glyph in figure.glyphs.items():
        rows[row][column] = numbers[glyph]
    drawing = {
        "rows": rows,
        "strokes": figure.strokes,
        "loops": [
            (dashed, [loop.path() for loop in figure.loops if loop.dashed == dashed])
            for dashed in (False, True)
        ],
        "labels": [(*at, label) for at, label in figure.labels.items()],
        "marks": [(*at, mark) for at, mark in figure.marks.items()],
        "squares": stretches(figure.boxes) if figure.panel else [],
    }
    return {
        # Typst hashes each argument of each call, which is far quicker for one text.
        "drawing": json.dumps(drawing),
        "glyphs": list(numbers),
        "size": figure.size,
        "has-loops": bool(figure.loops),
        "panel": figure.panel,
        "ring": figure.ring and _ring_data(figure.ring),
        **_locale(figure.language),
        "margin": figure.margin,
        "lower": any(letter.islower() for letter, _ in figure.in_cells().glyphs.values()),
        "writing": bool(figure.boxes),
    }


def language_of(tag: str) -> str:
    """Return the bare language code in a tag, which is all that Typst takes: "zh" for "zh-TW"."""
    match = re.match("[a-z]{2,3}(?![a-z])", tag.lower())
    return match.group() if match else "en"


def _locale(tag: str) -> dict[str, str | None]:
    return {"language": language_of(tag), "region": "TW" if tag == "zh-TW" else None}


def drawn(pictures: Iterable[str]) -> list[Picture | str]:
    """Return each picture as a template's data holds it. An empty one stays empty."""
    return [picture and Picture(picture) for picture in pictures]


def _listing_data(listing: Listing) -> dict[str, Any]:
    rows = [row._asdict() | {"pieces": row.text.split(GAP)} for row in listing.rows]
    return listing._asdict() | {"pictures": drawn(listing.pictures), "rows": rows}


def page_data(page: Page) -> dict[str, Any]:
    return vars(page) | {
        **_locale(page.words_language),
        "figure": page.figure and figure_data(page.figure),
        "listings": list(map(_listing_data, page.listings)),
        "drawings": drawn(page.drawings),
        "style": None,  # Every template has it already.
    }


def _made_once(pages: Sequence[Callable[[], Page]]) -> Sequence[Callable[[], Page]]:
    """Keep the first pages, since each is read for its fonts and then set. All would not fit."""
    return [*map(cache, pages[:KEPT_PAGES]), *pages[KEPT_PAGES:]]


def _by_paper(pages: Iterable[Callable[[], Page]], per_page: int) -> Iterator[list[Page]]:
    """Yield the pages that share each piece of paper. A key never shares one with a sheet."""
    for _, alike in groupby((page() for page in pages), key=lambda page: page.is_key):
        while group := list(islice(alike, per_page)):
            yield group


def print_pages(
    pages: Sequence[Callable[[], Page]],
    options: SheetOptions,
    format: "Format",
    progress: Progress = quietly,
) -> tuple[list[bytes], list[str]]:
    """Return one PDF, or an image of each page, and any warnings.

    Each page is given as a function that makes it, since thousands would fill the memory.
    """
    from .typeset import page_count, typesetter_for

    require_page_count(len(pages))
    progress(0)
    pages = _made_once(pages)
    width, height = options.paper
    layout = {
        "width": width,
        "height": height,
        "margin": margin_of(options.paper),
        "least": LARGE_PRINT if options.large_print else 0,
        "part": options.part,
        "per-page": options.per_page,
    }
    template = "parts.typ" if options.part else "sheets.typ" if options.per_page == 1 else "cut.typ"
    dpi = options.dpi or (PART_DPI if options.part else None)
    tiny: list[int] = []
    with typesetter_for((text for page in pages for text in page().texts()), options) as typesetter:
        printed, total, done = [], 0, 0
        for batch in in_parts(_by_paper(pages, options.per_page), lambda g: sum(map(weight_of, g))):
            part = [page for group in batch for page in group]
            content = {"pages": list(map(page_data, part)), "alone": not done}
            files, facts = typesetter.run(template, layout | content, format, dpi)
            tiny += (fact["tiny"] for fact in facts if "tiny" in fact)
            total += page_count(facts)
            require_page_count(total)
            printed += [PdfPart(file, range(page_count(facts))) for file in files]
            done += len(part)
            progress(TYPESETTING * done / len(pages))
    files = [bind(printed)] if format == "pdf" else [image for image, _ in printed]
    return files, [_tiny_letters_warning(min(tiny) / 10)] if tiny else []


def measure_sheets(
    sheets: Sequence[Callable[[], Page]], look: LookOptions, room: Paper, least: float
) -> Iterator[Measure]:
    """Yield each sheet's measure within a page's margins, in type of at least `least` points."""
    from .typeset import typesetter_for

    layout, sheets = room._asdict() | {"least": least}, _made_once(sheets)
    with typesetter_for((text for sheet in sheets for text in sheet().texts()), look) as typesetter:
        for part in in_parts((sheet() for sheet in sheets), weight_of):
            _, facts = typesetter.run("measure.typ", layout | {"pages": list(map(page_data, part))})
            for fact in facts:
                sizes = (Size(fact[rows], fact["columns"]) for rows in ("rows", "rows-alone"))
                yield Measure(next(sizes), next(sizes), fact["tenths"] / 10, bool(fact["further"]))


def _tiny_letters_warning(points: float) -> str:
    return (
        f"Warning: a grid's letters print at {points:g} pt, and under 7 pt is hard to read. "
        "Use fewer words, a smaller `size` or larger `paper`."
    )


def small_letter_warnings(page: Page, options: SheetOptions) -> list[str]:
    """Return a warning if the grid's letters would print too small.

    It is an estimate, for the maker's preview, which cannot wait for the typesetter to download.
    """
    if not (figure := page.figure):
        return []
    # These follow puzzle.typ: a border's two sides, a heading, and a letter's share of a cell.
    border, heading, share = 36 * options.styled.border, 110, 0.82
    (width, height), margins = options.paper, 2 * margin_of(options.paper) + border
    if options.per_page == 2:
        width, height, margins = max(width, height) / 2, min(width, height), margins / 2
    elif options.per_page == 4:
        width, height, margins = width / 2, height / 2, margins / 2
    rows, columns = (side + 2 * figure.margin for side in figure.size)
    points = share * min((width - margins) / columns, (height - margins - heading) / rows)
    if options.large_print and points < LARGE_PRINT:
        return [
            f"A {figure.panel or figure.size} grid is too big for `large_print` on this page. "
            "Use fewer words, a smaller `size` or larger `paper`."
        ]
    return [_tiny_letters_warning(round(points, 1))] if points < 7 else []
