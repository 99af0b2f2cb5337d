"""The keys of a book file: those of the book, and those that an entry of any kind may have."""

import re

from gridproof._base.options import (
    Control,
    Options,
    choice,
    flag,
    option,
    path,
    short_text,
    switch,
    whole,
)
from gridproof._kinds import KINDS, list_kinds
from gridproof._output.options import (
    PAPERS,
    LookOptions,
    Paper,
    PuzzleLookOptions,
    dots_per_inch,
    paper_size,
)
from gridproof._puzzle.options import CopyOptions, SeedOptions
from gridproof._words.options import collection_name

from .cover_options import CoverOptions, paragraphs

_TRIMS = {"8x10": "8 x 10 in", "6x9": "6 x 9 in", "a4": "A4", "a5": "A5"}


def _isbn(value: object) -> str:
    written = short_text(str(whole(0, 10**13)(value)) if isinstance(value, int) else value)
    digits = [int(digit) for digit in re.findall("[0-9]", written)]
    total = sum(digits[::2]) + 3 * sum(digits[1::2])
    if re.search("[^-0-9 ]", written) or len(digits) != 13 or total % 10:
        raise ValueError("the 13 digits of an ISBN, with the right check digit last")
    return written


class InteriorOptions(LookOptions):
    title: str | None = option(
        short_text, "The book's title.", "TEXT", control=Control("Book title")
    )
    subtitle: str | None = option(
        short_text, "A line under the title.", "TEXT", control=Control("Subtitle")
    )
    author: str | None = option(
        short_text, "For the title page.", "TEXT", control=Control("Author")
    )
    year: int | None = option(whole(1000, 9999), "Of the copyright, if not this year.", "YEAR")
    copyright: tuple[str, ...] = option(
        paragraphs(2_000), "A copyright notice of your own.", "TEXT", default=()
    )
    introduction: tuple[str, ...] = option(
        paragraphs(20_000), "A page of your own before the puzzles.", "TEXT", default=()
    )
    isbn: str | None = option(_isbn, "For the copyright page.", "TEXT")
    trim: Paper = option(
        paper_size,
        "The page size once cut.",
        "8.5x11|8x10|6x9|a4",
        default=PAPERS["letter"],
        control=Control("Page size", unset="8.5 x 11 in", choices=_TRIMS),
    )
    bleed: bool = flag("Add 0.125 in on the edges that are cut.")
    keys_per_page: int = option(whole(1, 9), "The most keys on a page.", "N", default=4)
    contents: bool = flag("Include a contents page.", default=True)
    how_to_play: bool = flag("Include a how-to-play page.", default=True)


class PrintOptions(CoverOptions, InteriorOptions):
    """The options for printing a book and its cover, once its puzzles are made."""


class BookOptions(SeedOptions, PrintOptions):
    collection: str | None = option(
        collection_name,
        "A puzzle for each list of one; see `gridproof themes --collections`.",
        "NAME",
    )
    repeats: bool = flag("Allow a word to be in more than one puzzle.", default=True)
    graded: bool = flag(
        "Rise through the levels, in order of rating.", Control("Rise through the levels")
    )
    strict: bool = flag("Fail if a printer's rule is not met.")


class ExtraOptions(Options):
    """What may be written beside the interior."""

    cover: str | None = option(path, "Write the wraparound cover too.", "FILE.pdf")
    parts: str | None = option(path, "Write each grid, key and list there, numbered.", "DIR")
    part_format: str = choice("Of those parts.", "png", "svg", "pdf", default="png")
    dpi: int | None = option(dots_per_inch, "Of those parts. [default: 300]", "N")


class KindOptions(Options):
    kind: str = choice(
        "The kind of puzzle.",
        *KINDS,
        default=next(iter(KINDS)),
        control=Control(
            "Make each list a", choices={n: k.puzzle.label for n, k in list_kinds().items()}
        ),
    )


class EntryOptions(PuzzleLookOptions, CopyOptions, KindOptions):
    section: str | None = option(short_text, "Starts a section, which runs on.")
    graded: bool | None = option(switch, "Rise through the levels, from here to the section's end.")


class SourceOptions(Options):
    """Where an entry's puzzles come from."""

    list: str | None = option(path, "A word list.", names_file=True)
    words: object = option(lambda value: value, "The words, or a table of word = clue.")
    folder: str | None = option(path, "A folder of lists, one puzzle from each.", names_file=True)
    columns: str | None = option(
        path, "A spreadsheet with a list for each puzzle.", names_file=True
    )
    document: str | None = option(path, "A saved puzzle, printed as it is.", names_file=True)
