"""A print-on-demand interior: its margins, the printer's rules, and the cover that it needs."""

from math import dist
from typing import NamedTuple

from gridproof._output.options import INCH, MILLIMETRE, Paper

BLEED = 0.125 * INCH
OUTER, TOP, BOTTOM = 0.5 * INCH, 0.6 * INCH, 0.8 * INCH  # the page number sits in the bottom one
MOST_PAGES = 828
SMALLEST_TRIM, LARGEST_TRIM = (4, 6), (8.5, 11.69)
ROUNDING = 0.03  # inches: Letter is often given as 216x279 mm
SMALLEST_TYPE = 7
# Books of up to so many pages need a gutter of so many inches.
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, MOST_PAGES: 0.875}
BEYOND_GUTTER = 0.25 * INCH  # room for a pencil, clear of the fold


class Stock(NamedTuple):
    """A paper that a book is printed on."""

    label: str
    inches: float  # of spine, for each page
    least_pages: int
    most_pages: int
    most_by_trim: dict[tuple[float, float], int]  # the trims, in inches, that allow fewer


def _large_trims(small_square: int, letter: int, a4: int) -> dict[tuple[float, float], int]:
    return {(8.25, 8.25): small_square, (8.5, 8.5): letter, (8.5, 11): letter, (8.27, 11.69): a4}


STOCKS = {
    "white": Stock("White", 0.002252, 24, MOST_PAGES, _large_trims(800, 590, 780)),
    "cream": Stock("Cream", 0.0025, 24, 776, _large_trims(750, 550, 730)),
    "standard-colour": Stock("Standard colour", 0.002252, 72, 600, {}),
    "colour": Stock("Premium colour", 0.002347, 24, MOST_PAGES, _large_trims(800, 590, 590)),
}


def gutter_for(pages: int) -> float:
    """Return the gutter, in points, that printers ask of a book with so many pages."""
    return INCH * next(gutter for most, gutter in GUTTERS.items() if min(pages, MOST_PAGES) <= most)


class InteriorPage(NamedTuple):
    """The measurements of a book's page, in points."""

    trim: Paper
    bleed: bool
    gutter: float

    @property
    def size(self) -> Paper:
        """The trim, with any bleed added on the three edges that are cut."""
        extra = BLEED * self.bleed
        return Paper(self.trim.width + extra, self.trim.height + 2 * extra)

    @property
    def margins(self) -> dict[str, float]:
        cut = {"outside": OUTER, "top": TOP, "bottom": BOTTOM}
        with_bleed = {edge: margin + BLEED * self.bleed for edge, margin in cut.items()}
        return with_bleed | {"inside": self.gutter + BEYOND_GUTTER}

    @property
    def text(self) -> Paper:
        """The room inside the margins."""
        width, height = self.trim
        return Paper(width - OUTER - self.gutter - BEYOND_GUTTER, height - TOP - BOTTOM)


def broken_rules(trim: Paper, pages: int, stock: str) -> list[str]:
    """Return a message for each printer's limit on size or length that the book is outside."""
    inches, broken = [side / INCH for side in trim], []
    sides = zip(SMALLEST_TRIM, inches, LARGEST_TRIM, strict=True)
    if not all(least - ROUNDING <= side <= most + ROUNDING for least, side, most in sides):
        broken.append(
            f"The trim is {inches[0]:.4g}x{inches[1]:.4g} in, and printers take 4 to 8.5 in wide "
            "and 6 to 11.69 in high. Give another `trim`."
        )
    paper = STOCKS[stock]
    near = (most for size, most in paper.most_by_trim.items() if dist(size, inches) <= ROUNDING)
    most = next(near, paper.most_pages)
    if pages < paper.least_pages:
        broken.append(
            f"The book has {pages} pages, and printers ask for {paper.least_pages} or more "
            f"on {stock} paper. Add puzzles."
        )
    if pages > most:
        broken.append(
            f"The book has {pages:,} pages, and this trim allows {most} on {stock} paper. "
            "Make two volumes."
        )
    return broken


class CoverSize(NamedTuple):
    """The size of a cover: its back, spine and front side by side, with bleed all round."""

    trim: Paper
    pages: int
    stock: str

    @property
    def spine(self) -> float:
        return self.pages * STOCKS[self.stock].inches * INCH

    @property
    def whole(self) -> Paper:
        return Paper(2 * (self.trim.width + BLEED) + self.spine, self.trim.height + 2 * BLEED)

    def __str__(self) -> str:
        width, height = self.whole
        return (
            f"{width / INCH:.3f} x {height / INCH:.3f} in ({width / MILLIMETRE:.1f} x "
            f"{height / MILLIMETRE:.1f} mm) with bleed; the spine is {self.spine / INCH:.3f} in "
            f"on {self.stock} paper"
        )
