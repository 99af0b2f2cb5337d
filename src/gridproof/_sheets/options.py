"""The options that change how a puzzle is shown, never the puzzle itself."""

import re
from collections.abc import Mapping
from os import PathLike
from typing import Annotated, NamedTuple, TypedDict

from gridproof._core import limits
from gridproof._core.options import (
    Option,
    _old_choice,
    pairs,
    path,
    short_text,
    switch,
    text,
    whole,
)
from gridproof._language import wording
from gridproof._language.languages import known_code
from gridproof._language.wordlist import tidy

INCH = 72
MILLIMETRE = INCH / 25.4


class Paper(NamedTuple):
    width: float  # in points
    height: float


PAPERS = {
    "letter": Paper(8.5 * INCH, 11 * INCH),
    "legal": Paper(8.5 * INCH, 14 * INCH),
    "a3": Paper(297 * MILLIMETRE, 420 * MILLIMETRE),
    "a4": Paper(210 * MILLIMETRE, 297 * MILLIMETRE),
    "a5": Paper(148 * MILLIMETRE, 210 * MILLIMETRE),
}


def paper(value: object) -> Paper:
    name = text(value).lower().replace(" ", "")
    if match := re.fullmatch(r"([0-9]+\.?[0-9]*)[x×]([0-9]+\.?[0-9]*)(in|mm)?", name):
        unit = MILLIMETRE if match[3] == "mm" else INCH
        size = Paper(float(match[1]) * unit, float(match[2]) * unit)
        if min(size) >= 4 * INCH and max(size) <= 60 * INCH:
            return size
    if name not in PAPERS:
        raise ValueError(f"{', '.join(PAPERS)}, or WIDTHxHEIGHT from 4 to 60 inches, such as 6x9")
    return PAPERS[name]


def _sheet_language(value: object) -> str:
    code = known_code(text(value))
    if not code or code not in wording.available():
        raise ValueError("one of " + " ".join(wording.available()))
    return code


def _wording(value: object) -> dict[str, str]:
    overrides = pairs(value)
    if not overrides.keys() <= wording.phrases("en").keys():
        raise ValueError("KEY=TEXT, with a key from " + ", ".join(wording.phrases("en")))
    return overrides


def _paragraphs(value: object) -> list[str]:
    if len(text(value)) > limits.CLUE_CHARACTERS * 2:
        raise ValueError(f"at most {limits.CLUE_CHARACTERS * 2:,} characters")
    return [tidy(line) for line in text(value).splitlines() if line.strip()]


def _isbn(value: object) -> str:
    written = short_text(str(whole(0, 10**13)(value)) if isinstance(value, int) else value)
    digits = re.sub("[- ]", "", written)
    checked = (
        re.fullmatch("[0-9]{13}", digits) and not sum(map(int, digits + 2 * digits[1::2])) % 10
    )
    if not checked:
        raise ValueError("the 13 digits of an ISBN, with the right check digit last")
    return written


class PuzzleLookOptions(TypedDict, total=False):
    """What may differ from one puzzle of a book to the next."""

    grid_lines: Annotated[bool, Option(switch, "Rule lines in a word search.", default=False)]
    hints: Annotated[bool, Option(switch, "Show each word's first letter.", default=False)]
    word_bank: Annotated[
        bool, Option(switch, "List a crossword's words on its sheet.", default=False)
    ]


class LookOptions(PuzzleLookOptions, total=False):
    large_print: Annotated[bool, Option(switch, "Grid and lists in 16 pt or more.", default=False)]
    lowercase: Annotated[
        bool, Option(switch, "Small letters, in a face made for early readers.", default=False)
    ]
    sheet_language: Annotated[
        str | None,
        Option(_sheet_language, "The language of the instructions, if not the words'.", "CODE"),
    ]
    wording: Annotated[
        Mapping[str, str] | None,
        Option(_wording, "Reword the sheet, as in name=Pupil.", "KEY=TEXT", {}, repeats=True),
    ]
    font: Annotated[
        str | PathLike[str] | None, Option(path, "A .ttf or .otf font to print in.", "FILE")
    ]


class SheetOptions(LookOptions, total=False):
    paper: Annotated[
        str | None, Option(paper, "The page size.", "letter|a4|WIDTHxHEIGHT", PAPERS["letter"])
    ]
    keys: Annotated[
        str | None,
        _old_choice(
            "Where answer keys go. A PDF has them after the puzzles; the rest leave them out.",
            *("after", "separate", "none", "only"),
        ),
    ]


class InteriorOptions(LookOptions, total=False):
    title: Annotated[str | None, Option(short_text, "The book's title.", "TEXT")]
    subtitle: Annotated[str | None, Option(short_text, "A line under the title.", "TEXT")]
    author: Annotated[str | None, Option(short_text, "For the title page.", "TEXT")]
    copyright: Annotated[str | None, Option(_paragraphs, "The copyright notice.", "TEXT")]
    isbn: Annotated[str | None, Option(_isbn, "For the copyright page.", "TEXT")]
    trim: Annotated[
        str, Option(paper, "The page size once cut.", "8.5x11|8x10|6x9|a4", PAPERS["letter"])
    ]
    bleed: Annotated[bool, Option(switch, "Add 0.125 in on the edges that are cut.", default=False)]
    keys_per_page: Annotated[int, Option(whole(1, 9), "The most keys on a page.", "N", 4)]
    contents: Annotated[bool, Option(switch, "Include a contents page.", default=True)]
    how_to_play: Annotated[bool, Option(switch, "Include a how-to-play page.", default=True)]
