"""A book's wraparound cover: its design, its colours and its words."""

from collections.abc import Iterable, Sequence
from math import ceil

from gridproof._base.chance import derive
from gridproof._base.images import read_image
from gridproof._base.progress import OnNote
from gridproof._output.options import INCH
from gridproof._output.printing import LARGE_PRINT, drawn, page_data
from gridproof._output.typeset import typesetter_for
from gridproof._words.wording import Wording

from .cover_options import DESIGNS, PALETTES, Palette
from .cover_samples import sample_pages, showpiece, topic_drawings
from .interior import BLEED, CoverSize, InteriorPage, gutter_for
from .manuscript import BookPuzzle, title_data
from .options import PrintOptions

LEAST_LETTERED_SPINE = 0.225 * INCH  # for 7 pt type, a sixteenth of an inch clear of each fold
SHARP_DPI = 300
MOST_LISTED = 12  # sections or titles on the back
VARIED_STYLES = ("plain", "classic", "playful")  # Any other style keeps its own cover colours.


def _chosen_by(title: str, names: Iterable[str]) -> str:
    """Return one of the names, always the same for a title, whatever their order."""
    return max(names, key=lambda name: derive("cover", title, name))


def palette_for(options: PrintOptions, title: str) -> Palette:
    """Return the colours that were asked for, or else the style's own, or else the title's."""
    if colour := options.cover_colour:
        return PALETTES.get(colour) or Palette(colour, options.styled.cover_accent, colour)
    if options.style.lower() in VARIED_STYLES:
        return PALETTES[_chosen_by(title, PALETTES)]
    return Palette(options.styled.cover, options.styled.cover_accent, options.styled.cover)


def _inside(contents: Sequence[BookPuzzle], say: Wording) -> list[str]:
    """Return the book's sections, or else its titles. A list that is cut short says so."""
    sections = dict.fromkeys(each.section for each in contents if each.section)
    names = list(sections or dict.fromkeys(filter(None, (e.puzzle.title for e in contents))))
    if len(names) <= MOST_LISTED:
        return names
    return [*names[: MOST_LISTED - 1], say("and-more", count=len(names) - MOST_LISTED + 1)]


def _front_image(options: PrintOptions, ground: str, on_note: OnNote) -> dict[str, object] | None:
    """Return the user's picture for the front, if any, and warn if it will print blurred."""
    if not options.cover_image:
        return None
    width, height = options.trim.width + BLEED, options.trim.height + 2 * BLEED
    image = read_image(options.cover_image, int(2 * SHARP_DPI * max(width, height) / INCH), ground)
    dpi = INCH * min(image.width / width, image.height / height)
    if dpi < 0.95 * SHARP_DPI:
        pixels = "x".join(str(round(side / INCH * SHARP_DPI)) for side in (width, height))
        on_note(
            f"Warning: the `cover_image` prints at {dpi:.0f} dpi. A sharp one has {pixels} pixels."
        )
    return {"file": image, "titled": options.cover_title}


def print_cover(
    contents: Sequence[BookPuzzle], options: PrintOptions, pages: int, on_note: OnNote
) -> bytes:
    """Return the PDF of a cover that fits an interior of so many pages."""
    size, names = CoverSize(options.trim, pages, options.stock), title_data(contents, options)
    if size.spine < LEAST_LETTERED_SPINE:
        enough = 2 * ceil(pages * LEAST_LETTERED_SPINE / size.spine / 2)
        on_note(
            f"The cover's spine is too thin for text, which takes {enough} pages of this paper."
        )
    title, say = names["title"], contents[0].puzzle.look(options).say
    design = options.cover_design or _chosen_by(title, DESIGNS)
    palette = palette_for(options, title)
    firsts = {each.puzzle.kind: each.puzzle for each in contents}.items()
    kinds = " · ".join(
        puzzle.wording(contents[0].puzzle.language, options)(kind) for kind, puzzle in firsts
    )
    labels = {
        "kinds": "" if kinds.casefold() in title.casefold() else kinds,
        "large-print": say("large-print") if options.large_print else "",
        "count": say("puzzle-count", count=len(contents)) if len(contents) > 1 else "",
        "with-answers": say("with-answers"),
    }
    inside = [] if options.blurb else _inside(contents, say)
    (front, found), samples = showpiece(contents, options), sample_pages(contents, options)
    data = {
        **names,
        **size.whole._asdict(),
        "spine": size.spine,
        "bleed": BLEED,
        "spine-text": size.spine >= LEAST_LETTERED_SPINE,
        "design": design,
        "palette": palette._asdict(),
        "drawings": drawn(options.cover_drawings or topic_drawings(contents, title)),
        "labels": labels,
        "count": str(len(contents)),
        "blurb": options.blurb,
        "inside": inside,
        "showpiece": page_data(front),
        "found": found,
        "samples": list(map(page_data, samples)),
        "text-room": InteriorPage(options.trim, False, gutter_for(pages)).text,
        "least": LARGE_PRINT if options.large_print else 0,
        "image": _front_image(options, palette.ground, on_note),
    }
    texts = [title, names["subtitle"], names["author"], *labels.values(), *options.blurb, *inside]
    texts += (text for page in (front, *samples) for text in page.texts())
    has_face = options.style.lower() != "plain" or options.font or options.lowercase
    faces = {} if has_face else {"cover": DESIGNS[design]}
    with typesetter_for(texts, options, **faces) as typesetter:
        (pdf,), _ = typesetter.run("cover.typ", data)
    return pdf
