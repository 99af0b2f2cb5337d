"""The routes of the book's screen: making one puzzle to fit its page, and binding the book."""

import tempfile
from dataclasses import replace
from datetime import date
from math import sqrt
from pathlib import Path

from gridproof._api.recipes import recipe_for
from gridproof._base import limits
from gridproof._base.errors import InputError
from gridproof._base.options import parsed, short_text, whole
from gridproof._base.progress import quietly
from gridproof._books.bookfile import LEAST_WIDTH_FOR_CAPITALS
from gridproof._books.interior import gutter_for
from gridproof._books.manuscript import BookPuzzle, too_large
from gridproof._books.options import PrintOptions
from gridproof._books.repeats import notes_on_repeats
from gridproof._output.markup import figure_svg
from gridproof._output.options import PuzzleLookOptions

from .files import attached, file_stem
from .requests import (
    Reply,
    Request,
    given_in,
    kind_in,
    list_in,
    objects_in,
    options_in,
    puzzle_from,
)

USUAL_FRONT_PAGES = 10
# The preview of a thick book has coarser pages, so that all of them fit in memory.
MOST_DPI, DPI_OF_ONE_PAGE = 110, 900
_EACH_PAGE = """#set page(width: auto, height: auto, margin: 0pt)
#for number in range(int(sys.inputs.pages)) { page(image("book.pdf", page: number + 1)) }"""


def _options_in(request: Request) -> PrintOptions:
    """Return the book's options. A collection's long words are not in capitals on a narrow page."""
    options = options_in(PrintOptions, request, "book")
    if request.get("collection") and options.trim.width < LEAST_WIDTH_FOR_CAPITALS:
        options = replace(options, list_case="typed")
    return replace(options, year=options.year or date.today().year)


def _with_look(options: PrintOptions, look: Request) -> PrintOptions:
    """Return the book's options with one puzzle's own note, hints and so on."""
    return replace(options, **vars(PuzzleLookOptions.among(look)))


def fit(request: Request) -> Reply:
    """Make a puzzle that fits a page of the book. A `document` that already fits is kept.

    It is measured alone, so that no other puzzle of the book can change it.
    """
    from gridproof._books.fitting import PageMeasures  # Typst is slow to load.

    options, given = _options_in(request), given_in(request, "options")
    recipe = recipe_for(kind_in(request), list_in(request), given, None, options.sheet_language)
    puzzle = puzzle_from(request["document"]) if request.get("document") else recipe.make()
    # A page alone has the narrowest gutter, so it gives up what the whole book's gutter adds.
    count = parsed("count", whole(1, limits.PAGES), request.get("count", 1))
    pages = USUAL_FRONT_PAGES + count + count // options.keys_per_page
    trim = options.trim._replace(width=options.trim.width - gutter_for(pages) + gutter_for(1))
    look = _with_look(options, given_in(request, "look"))
    (rooms,) = PageMeasures(replace(options, trim=trim)).rooms([BookPuzzle(puzzle, look, "", "")])
    _, puzzle = recipe.fitted(puzzle, rooms, recipe.seed)
    return {
        "document": puzzle.document(),
        "figure": figure_svg(puzzle.page(look)),
        "notes": [*recipe.notes, *puzzle.notes],
    }


def _contents_in(request: Request, options: PrintOptions) -> list[BookPuzzle]:
    documents, looks = objects_in(request, "documents"), objects_in(request, "looks")
    if len(looks) != len(documents):
        raise InputError('Give one of "looks" for each of "documents".')
    contents = []
    for number, (document, look) in enumerate(zip(documents, looks, strict=True), 1):
        section = parsed("section", short_text, look.get("section") or "")
        own = _with_look(options, look)
        contents.append(BookPuzzle(puzzle_from(document), own, section, f"Puzzle {number}"))
    return contents


def _images_of(name: str, pdf: bytes, pages: int) -> dict[str, bytes]:
    """Return each page of a PDF as a PNG file, since a phone's browser cannot show the PDF."""
    import typst

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "book.pdf").write_bytes(pdf)
        Path(folder, "pages.typ").write_text(_EACH_PAGE, "utf-8")
        drawn = typst.compile(
            Path(folder, "pages.typ"),
            format="png",
            ppi=min(MOST_DPI, DPI_OF_ONE_PAGE / sqrt(pages)),
            ignore_system_fonts=True,
            sys_inputs={"pages": str(pages)},
        )
    images = [drawn] if isinstance(drawn, bytes) else drawn
    return {f"{name}-{number}.png": image for number, image in enumerate(images, 1)}


def book(request: Request) -> Reply:
    """Return a book's interior and cover or, for a `preview`, an image of each page."""
    from gridproof._books.cover import print_cover  # Typst is slow to load.
    from gridproof._books.fitting import PageMeasures
    from gridproof._books.printing import print_book

    options = _options_in(request)
    contents, measures = _contents_in(request, options), PageMeasures(options)
    if problems := too_large(contents, options):
        raise InputError(problems[0])
    interior, pages, broken_rules = print_book(contents, options, quietly, measures)
    notes = [*broken_rules, *measures.notes(contents), *notes_on_repeats(contents)]
    cover = print_cover(contents, options, pages, notes.append)
    if request.get("preview"):
        made = _images_of("cover", cover, 1) | _images_of("page", interior, pages)
    else:
        stem = file_stem(options.title or "", "book")
        made = {f"{stem}.pdf": interior, f"{stem}-cover.pdf": cover}
    return {"files": attached(made), "notes": notes}
