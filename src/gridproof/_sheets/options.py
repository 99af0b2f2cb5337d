"""The options that change how a puzzle is shown, never the puzzle itself."""

import re
from typing import NamedTuple

from gridproof._core.options import Options, choice, option, pairs, path, switch, text
from gridproof._language import wording
from gridproof._language.languages import known_code

INCH = 72
MILLIMETRE = INCH / 25.4

PRINTED = (".pdf", ".png", ".svg")
SHOWN = (*PRINTED, ".html", ".txt")  # where an option has effect, unless it names its `formats`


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


def paper_size(value: object) -> Paper:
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


def _wording(value: object) -> tuple[tuple[str, str], ...]:
    overrides = pairs(value)
    if not dict(overrides).keys() <= wording.phrases("en").keys():
        raise ValueError("KEY=TEXT, with a key from " + ", ".join(wording.phrases("en")))
    return overrides


def either(option: bool | None, own: bool) -> bool:
    """An option that is given overrules the help that the puzzle itself asks for."""
    return own if option is None else option


class PuzzleLookOptions(Options):
    """What may differ from one puzzle of a book to the next. A `Kind` says which it `heeds`."""

    grid_lines: bool = option(
        switch, "Rule lines in a word search.", default=False, formats=PRINTED
    )
    hints: bool | None = option(switch, "Show each word's first letter. A level may too.")
    word_bank: bool | None = option(switch, "List the answers on the sheet. A level may too.")


class LookOptions(PuzzleLookOptions):
    large_print: bool = option(
        switch, "Grid and lists in 16 pt or more.", default=False, formats=PRINTED
    )
    lowercase: bool = option(
        switch, "Small letters, in a face made for early readers.", default=False
    )
    sheet_language: str | None = option(
        _sheet_language, "The language of the instructions, if not the words'.", "CODE"
    )
    wording: tuple[tuple[str, str], ...] = option(
        _wording, "Reword the sheet, as in name=Pupil.", "KEY=TEXT", default=(), repeats=True
    )
    font: str | None = option(
        path, "A .ttf or .otf font to print in.", "FILE", names_file=True, formats=PRINTED
    )


class SheetOptions(LookOptions):
    paper: Paper = option(
        paper_size,
        "The page size.",
        "letter|a4|WIDTHxHEIGHT",
        default=PAPERS["letter"],
        formats=PRINTED,
    )
    keys: str | None = choice(
        "Where answer keys go. A PDF has them after the puzzles; the rest leave them out.",
        *("after", "separate", "none", "only"),
        formats=(*PRINTED, ".txt"),
    )
