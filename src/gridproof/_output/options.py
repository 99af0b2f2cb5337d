"""The options that change how a puzzle is shown, never the puzzle itself."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from gridproof._base import limits
from gridproof._base.options import (
    Control,
    Options,
    Section,
    choice,
    flag,
    labelled,
    one_of,
    option,
    pairs,
    path,
    switch,
    text,
    whole,
)
from gridproof._words import wording
from gridproof._words.languages import known_code
from gridproof._words.options import language_names
from gridproof._words.wordlist import tidy

from . import style as styles

INCH = 72
MILLIMETRE = INCH / 25.4

PRINTED = (".pdf", ".png", ".svg")
PAGED = (*PRINTED, ".docx")
PLAYED = (".html", ".zip")
SHOWN = (*PAGED, *PLAYED, ".txt")  # where an option has effect, unless it names its `formats`

SHEET = Section.SHEET
_SHOWN_OR_NOT = {"true": "Shown", "false": "Hidden"}
_ORDER_NAMES = dict(zip(styles.ORDERS, ("As typed", "A to Z", "By length"), strict=True))
_KEYS_APART = {"separate": "In its own file", "none": "Left out"}
_PER_PAGE = {"1": "One", "2": "Two", "4": "Four"}


class Paper(NamedTuple):
    width: float  # in points
    height: float

    def __str__(self) -> str:
        """Return its name, or its size, as the `paper` option takes it."""
        named = (name for name, paper in PAPERS.items() if paper == self)
        return next(named, f"{self.width / INCH:g}x{self.height / INCH:g}")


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


def _sheet_languages() -> dict[str, str]:
    return {code: name for code, name in language_names().items() if code in wording.available()}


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


def _paths(value: object) -> tuple[str, ...]:
    return tuple(map(path, value if isinstance(value, list | tuple) else [value]))


def _note(value: object) -> str:
    if len(text(value)) > limits.CLUE_CHARACTERS:
        raise ValueError(f"at most {limits.CLUE_CHARACTERS:,} characters")
    return tidy(text(value))


dots_per_inch = whole(30, 1200)


def _per_page(value: object) -> int:
    return int(one_of(*_PER_PAGE)(str(whole(1, 4)(value)) if isinstance(value, int) else value))


def either(option: bool | None, own: bool) -> bool:
    """Return the option if it is given, or else the puzzle's `own` setting."""
    return own if option is None else option


class PuzzleLookOptions(Options):
    """The sheet options that may differ from one puzzle of a book to the next."""

    grid_lines: bool = flag(
        "Rule lines in a word search.", Control("Grid lines", SHEET), formats=PAGED
    )
    hints: bool | None = option(
        switch,
        "Show each word's first letter. A level may too.",
        control=Control("First letters", SHEET, "By level", _SHOWN_OR_NOT),
    )
    word_bank: bool | None = option(
        switch,
        "List the answers on the sheet. A level may too.",
        control=Control("Word bank", SHEET, "By level", _SHOWN_OR_NOT),
    )
    list_order: str | None = choice(
        "The order of the word list, if not the style's.",
        control=Control("List order", SHEET, "By style", _ORDER_NAMES),
    )
    list_case: str | None = choice("The case of the word list, if not the style's.", *styles.CASES)
    translations: bool = flag(
        "List each word with its clue or translation.",
        Control("List each word with its clue", SHEET),
    )
    note: str = option(
        _note,
        "A fact or a quotation, to print under the puzzle.",
        "TEXT",
        default="",
        control=Control("A note under the puzzle", SHEET),
    )
    wording: tuple[tuple[str, str], ...] = option(
        _wording, "Reword the sheet, as in name=Pupil.", "KEY=TEXT", default=(), repeats=True
    )


class LookOptions(PuzzleLookOptions):
    style: str = option(
        path,
        "The look of the pages; see `gridproof styles`.",
        "NAME|FILE.toml",
        default="plain",
        names_file=True,
        built_in=styles.names,
        control=Control("Style", SHEET, choices=lambda: labelled(styles.names())),
    )
    logo: str | None = option(
        path, "A picture for the foot of each page.", "FILE", names_file=True, formats=PAGED
    )
    large_print: bool = flag(
        "Grid and lists in 16 pt or more.", Control("Large print", SHEET), formats=(*PAGED, *PLAYED)
    )
    lowercase: bool = flag(
        "Small letters, in a face made for early readers.", Control("Lower case", SHEET)
    )
    reveal: bool | None = option(
        switch,
        "Give a game hints and the key. [default: an .html page has them, and a .zip does not]",
        control=Control("Hints in the playable game", SHEET, "Except in a course", _SHOWN_OR_NOT),
        formats=PLAYED,
    )
    sheet_language: str | None = option(
        _sheet_language,
        "The language of the instructions, if not the words'.",
        "CODE",
        control=Control("Instructions in", SHEET, "Automatic", _sheet_languages),
    )
    font: tuple[str, ...] = option(
        _paths,
        "A .ttf or .otf font to print in. Repeat it for the bold.",
        "FILE",
        default=(),
        repeats=True,
        names_file=True,
        formats=PRINTED,
    )

    @cached_property
    def styled(self) -> styles.Style:
        return styles.open_style(self.style)

    def for_game(self, is_marked: bool = False) -> Self:
        """Return the options with `reveal` settled. By default a marked game holds no key."""
        return replace(self, reveal=either(self.reveal, not is_marked))

    def files(self, *except_for: str) -> list[Path]:
        faces = (self.styled.title_face, self.styled.text_face, self.styled.grid_face)
        fonts = (Path(face).absolute() for face in faces if face not in styles.FACES)
        return [*super().files(*except_for), *fonts]


class SheetOptions(LookOptions):
    paper: Paper = option(
        paper_size,
        "The page size.",
        "letter|a4|WIDTHxHEIGHT",
        default=PAPERS["letter"],
        formats=PAGED,
        control=Control("Paper", SHEET, choices=labelled(PAPERS)),
    )
    keys: str | None = choice(
        "Where answer keys go. A .pdf or .docx has them after the puzzles; the rest have none.",
        *("after", *_KEYS_APART, "only"),
        formats=(*PAGED, ".txt"),
        control=Control("Answer key", SHEET, "After the puzzles", _KEYS_APART),
    )
    per_page: int = option(
        _per_page,
        "Sheets to a page, with lines to cut along.",
        "1|2|4",
        default=1,
        formats=PRINTED,
        control=Control("Sheets to a page", SHEET, choices=_PER_PAGE),
    )
    part: str | None = choice(
        "Just this part, on a clear ground, for a layout program.", "grid", "list", formats=PRINTED
    )
    dpi: int | None = option(
        dots_per_inch,
        "Pixels to the inch. [default: 300 for a part, or 200]",
        "N",
        formats=(".png",),
    )
