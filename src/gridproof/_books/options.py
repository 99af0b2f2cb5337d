"""The keys of a book file: those of the book, and those that an entry of any kind may have."""

import re

from gridproof._base.options import (
    Options,
    Parser,
    choice,
    one_of,
    option,
    path,
    short_text,
    switch,
    text,
    whole,
)
from gridproof._kinds import KINDS
from gridproof._output.options import (
    PAPERS,
    LookOptions,
    Paper,
    PuzzleLookOptions,
    dots_per_inch,
    paper_size,
)
from gridproof._puzzle.options import CopyOptions, SeedOptions
from gridproof._words.wordlist import tidy

from .interior import PAGE_INCHES


def _paragraphs(most: int) -> Parser[tuple[str, ...]]:
    def parse(value: object) -> tuple[str, ...]:
        if len(text(value)) > most:
            raise ValueError(f"at most {most:,} characters")
        return tuple(tidy(line) for line in text(value).splitlines() if line.strip())

    return parse


def _isbn(value: object) -> str:
    written = short_text(str(whole(0, 10**13)(value)) if isinstance(value, int) else value)
    digits = [int(digit) for digit in re.findall("[0-9]", written)]
    total = sum(digits[::2]) + 3 * sum(digits[1::2])
    if re.search("[^-0-9 ]", written) or len(digits) != 13 or total % 10:
        raise ValueError("the 13 digits of an ISBN, with the right check digit last")
    return written


def _kind(value: object) -> str:
    return one_of(*KINDS)(value)


class InteriorOptions(LookOptions):
    title: str | None = option(short_text, "The book's title.", "TEXT")
    subtitle: str | None = option(short_text, "A line under the title.", "TEXT")
    author: str | None = option(short_text, "For the title page.", "TEXT")
    year: int | None = option(whole(1000, 9999), "Of the copyright, if not this year.", "YEAR")
    copyright: tuple[str, ...] = option(
        _paragraphs(2_000), "A copyright notice of your own.", "TEXT", default=()
    )
    introduction: tuple[str, ...] = option(
        _paragraphs(20_000), "A page of your own before the puzzles.", "TEXT", default=()
    )
    isbn: str | None = option(_isbn, "For the copyright page.", "TEXT")
    trim: Paper = option(
        paper_size, "The page size once cut.", "8.5x11|8x10|6x9|a4", default=PAPERS["letter"]
    )
    bleed: bool = option(switch, "Add 0.125 in on the edges that are cut.", default=False)
    keys_per_page: int = option(whole(1, 9), "The most keys on a page.", "N", default=4)
    contents: bool = option(switch, "Include a contents page.", default=True)
    how_to_play: bool = option(switch, "Include a how-to-play page.", default=True)


class CoverOptions(Options):
    stock: str = choice("The paper, which sets the spine's width.", *PAGE_INCHES, default="white")
    blurb: tuple[str, ...] = option(_paragraphs(1_500), "For the back cover.", "TEXT", default=())
    cover_image: str | None = option(
        path, "A picture for the front cover.", "FILE", names_file=True
    )
    cover_title: bool = option(switch, "Print the title over that picture.", default=True)


class PrintOptions(CoverOptions, InteriorOptions):
    """All that shapes a book once its puzzles are made."""


class BookOptions(SeedOptions, PrintOptions):
    graded: bool = option(switch, "Rise through the levels, in order of rating.", default=False)
    strict: bool = option(switch, "Fail if a printer's rule is not met.", default=False)


class ExtraOptions(Options):
    """What may be written beside the interior."""

    cover: str | None = option(path, "Write the wraparound cover too.", "FILE.pdf")
    parts: str | None = option(path, "Write each grid, key and list there, numbered.", "DIR")
    part_format: str = choice("Of those parts.", "png", "svg", "pdf", default="png")
    dpi: int | None = option(dots_per_inch, "Of those parts. [default: 300]", "N")


class KindOptions(Options):
    kind: str = option(_kind, "The kind of puzzle.", "|".join(KINDS), default=next(iter(KINDS)))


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
