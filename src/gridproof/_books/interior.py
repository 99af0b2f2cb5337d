"""A print-on-demand interior: its margins, the printer's rules, and the cover that it needs."""

from typing import NamedTuple

from gridproof._sheets.options import INCH, MILLIMETRE, PAPERS, Paper

BLEED = 0.125 * INCH
OUTER, TOP, BOTTOM = 0.5 * INCH, 0.6 * INCH, 0.8 * INCH  # the page number sits in the bottom one
LEAST_PAGES, MOST_PAGES, MOST_LETTER_PAGES = 24, 828, 590
SMALLEST_TYPE = 7
GUTTERS = {
    150: 0.375,
    300: 0.5,
    500: 0.625,
    700: 0.75,
    MOST_PAGES: 0.875,
}  # inches, up to so many pages
BEYOND_GUTTER = 0.25 * INCH  # room for a pencil, clear of the fold
SPINE_PER_PAGE = 0.002252 * INCH  # white paper


def gutter_for(pages: int) -> float:
    return INCH * next(
        (inches for most, inches in GUTTERS.items() if pages <= most), GUTTERS[MOST_PAGES]
    )


class Interior(NamedTuple):
    trim: Paper
    bleed: bool
    gutter: float

    @property
    def page(self) -> Paper:
        """Bleed is added on the three edges that are cut."""
        extra = BLEED * self.bleed
        return Paper(self.trim.width + extra, self.trim.height + 2 * extra)

    @property
    def margins(self) -> dict[str, float]:
        extra = BLEED * self.bleed
        inside = self.gutter + BEYOND_GUTTER
        return {
            "inside": inside,
            "outside": OUTER + extra,
            "top": TOP + extra,
            "bottom": BOTTOM + extra,
        }

    @property
    def text(self) -> Paper:
        return Paper(
            self.trim.width - OUTER - self.gutter - BEYOND_GUTTER, self.trim.height - TOP - BOTTOM
        )


def broken_rules(trim: Paper, pages: int) -> list[str]:
    most = MOST_LETTER_PAGES if trim == PAPERS["letter"] else MOST_PAGES
    if pages < LEAST_PAGES:
        return [
            f"The book has {pages} pages, and printers ask for {LEAST_PAGES} or more. Add puzzles."
        ]
    if pages > most:
        return [f"The book has {pages:,} pages, and this trim allows {most}. Make two volumes."]
    return []


def cover_for(trim: Paper, pages: int) -> str:
    spine = pages * SPINE_PER_PAGE
    width, height = 2 * (trim.width + BLEED) + spine, trim.height + 2 * BLEED
    return (
        f"{width / INCH:.3f} x {height / INCH:.3f} in ({width / MILLIMETRE:.1f} x "
        f"{height / MILLIMETRE:.1f} mm) with bleed; the spine is {spine / INCH:.3f} in "
        "on white paper"
    )
