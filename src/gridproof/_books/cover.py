"""A book's wraparound cover."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from gridproof._base.images import read_image
from gridproof._base.progress import OnNote
from gridproof._output.options import INCH
from gridproof._output.page import Figure
from gridproof._output.printing import drawn, figure_data, language_of
from gridproof._output.typeset import typesetter_for

from .example import twin_of
from .interior import BLEED, CoverSize
from .manuscript import BookPuzzle, drawings_of
from .options import PrintOptions

LEAST_LETTERED_SPINE = 0.2145 * INCH  # for 7 pt type, a sixteenth of an inch clear of each fold
SHARP_DPI = 300
MOST_LOOPS = 5  # words shown found in the front's grid


def _begun(contents: Sequence[BookPuzzle]) -> Figure:
    """A grid like one of the book's smaller ones, as if someone had started to solve it."""
    kind = contents[0].puzzle.kind
    alike = [each for each in contents[:20] if each.puzzle.kind == kind]
    puzzle, look, _, _ = min(alike, key=lambda each: abs(max(each.puzzle.size) - 10))
    if not (twin := twin_of(puzzle)):
        return puzzle.page(look, key=False).figure
    sheet, key = (twin.page(look, side).figure for side in (False, True))
    if sheet.boxes:
        half = key.size.rows // 2
        return replace(key, glyphs={at: glyph for at, glyph in key.glyphs.items() if at[0] < half})
    return replace(sheet, loops=[loop for loop in key.loops if not loop.dashed][:MOST_LOOPS])


def _front_image(options: PrintOptions, say: OnNote) -> dict[str, object] | None:
    if not options.cover_image:
        return None
    width, height = options.trim.width + BLEED, options.trim.height + 2 * BLEED
    image = read_image(options.cover_image, int(2 * SHARP_DPI * max(width, height) / INCH))
    dpi = INCH * min(image.width / width, image.height / height)
    if dpi < 0.95 * SHARP_DPI:
        pixels = "x".join(str(round(side / INCH * SHARP_DPI)) for side in (width, height))
        say(f"Warning: the `cover_image` prints at {dpi:.0f} dpi. A sharp one has {pixels} pixels.")
    return {"svg": image.svg, "titled": options.cover_title}


def print_cover(
    contents: Sequence[BookPuzzle], options: PrintOptions, pages: int, say: OnNote
) -> bytes:
    size, first = CoverSize(options.trim, pages, options.stock), contents[0].puzzle
    wording, figure = first.look(options).say, _begun(contents)
    names = {
        "title": options.title or wording(first.kind),
        "subtitle": options.subtitle or "",
        "author": options.author or "",
    }
    # Without a blurb, the back says what is inside.
    sections = (each.section for each in contents if each.section)
    inside = list(dict.fromkeys(sections) or dict.fromkeys(e.puzzle.title for e in contents))
    inside = [] if options.blurb else list(filter(None, inside))[:12]
    if size.spine < LEAST_LETTERED_SPINE:
        enough = 2 * ceil(pages * LEAST_LETTERED_SPINE / size.spine / 2)
        say(f"The cover's spine is too thin for text, which takes {enough} pages of this paper.")
    data = {
        **names,
        **size.whole._asdict(),
        "spine": size.spine,
        "bleed": BLEED,
        "spine-text": size.spine >= LEAST_LETTERED_SPINE,
        "blurb": options.blurb,
        "inside": inside,
        "figure": figure_data(figure),
        "drawings": drawn(drawings_of(contents)),
        "image": _front_image(options, say),
        "language": language_of(wording.code),
        "rtl": all(each.puzzle.rtl for each in contents),
    }
    letters = (letter for letter, _ in figure.glyphs.values())
    with typesetter_for(
        [*names.values(), *options.blurb, *inside, *letters], options
    ) as typesetter:
        (pdf,), _ = typesetter.run("cover.typ", data)
    return pdf
