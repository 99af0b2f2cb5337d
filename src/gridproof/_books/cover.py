"""A book's wraparound cover."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from gridproof._base.images import read_image
from gridproof._base.progress import OnNote
from gridproof._output.options import INCH
from gridproof._output.page import Page
from gridproof._output.printing import page_data
from gridproof._output.typeset import typesetter_for

from .interior import BLEED, CoverSize
from .manuscript import BookPuzzle, title_data, twin_of
from .options import PrintOptions

LEAST_LETTERED_SPINE = 0.2145 * INCH  # for 7 pt type, a sixteenth of an inch clear of each fold
SHARP_DPI = 300
MOST_LOOPS = 5  # words shown found in the front's grid


def _sample(contents: Sequence[BookPuzzle]) -> Page:
    """Return a sheet for the front: partly solved if it is not the book's own, or else unsolved."""
    alike = [each for each in contents[:20] if each.puzzle.kind == contents[0].puzzle.kind]
    puzzle, look, _, _ = min(alike, key=lambda each: abs(max(each.puzzle.size) - 10))
    twin = twin_of(puzzle)
    sheet = (twin or puzzle).page(look)
    figure, solved = sheet.figure, twin and twin.page(look, key=True).figure
    if figure and solved and figure.boxes:
        top_half = {at: c for at, c in solved.glyphs.items() if at[0] < solved.size.rows // 2}
        figure = replace(solved, glyphs=top_half)
    elif figure and solved:
        figure = replace(
            figure, loops=[loop for loop in solved.loops if not loop.dashed][:MOST_LOOPS]
        )
    return replace(sheet, figure=figure, listings=[] if figure else sheet.listings, drawings=())


def _front_image(options: PrintOptions, on_note: OnNote) -> dict[str, object] | None:
    """Return the user's picture for the front, if any, and warn if it will print blurred."""
    if not options.cover_image:
        return None
    width, height = options.trim.width + BLEED, options.trim.height + 2 * BLEED
    image = read_image(options.cover_image, int(2 * SHARP_DPI * max(width, height) / INCH))
    dpi = INCH * min(image.width / width, image.height / height)
    if dpi < 0.95 * SHARP_DPI:
        pixels = "x".join(str(round(side / INCH * SHARP_DPI)) for side in (width, height))
        on_note(
            f"Warning: the `cover_image` prints at {dpi:.0f} dpi. A sharp one has {pixels} pixels."
        )
    return {"svg": image.svg, "titled": options.cover_title}


def print_cover(
    contents: Sequence[BookPuzzle], options: PrintOptions, pages: int, on_note: OnNote
) -> bytes:
    """Return the PDF of a cover that fits an interior of so many pages."""
    size, sample = CoverSize(options.trim, pages, options.stock), _sample(contents)
    # Without a blurb, the back says what is inside.
    sections = (each.section for each in contents if each.section)
    inside = list(dict.fromkeys(sections) or dict.fromkeys(e.puzzle.title for e in contents))
    inside = [] if options.blurb else list(filter(None, inside))[:12]
    if size.spine < LEAST_LETTERED_SPINE:
        enough = 2 * ceil(pages * LEAST_LETTERED_SPINE / size.spine / 2)
        on_note(
            f"The cover's spine is too thin for text, which takes {enough} pages of this paper."
        )
    data = {
        **title_data(contents, options),
        **size.whole._asdict(),
        "spine": size.spine,
        "bleed": BLEED,
        "spine-text": size.spine >= LEAST_LETTERED_SPINE,
        "blurb": options.blurb,
        "inside": inside,
        "sample": page_data(sample),
        "image": _front_image(options, on_note),
    }
    names = (data[name] for name in ("title", "subtitle", "author"))
    with typesetter_for([*names, *options.blurb, *inside, *sample.texts()], options) as typesetter:
        (pdf,), _ = typesetter.run("cover.typ", data)
    return pdf
