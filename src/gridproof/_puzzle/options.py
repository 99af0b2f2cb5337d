"""The groups of options that several kinds of puzzle share.

A dataclass lists the fields of its last base first, and that is their order in `--help`.
"""

import re
from datetime import date
from os import PathLike
from typing import Self

from gridproof._base import limits
from gridproof._base.chance import derive
from gridproof._base.documents import Document
from gridproof._base.options import (
    Control,
    Options,
    Section,
    number,
    option,
    path,
    short_text,
    switch,
    text,
    texts,
    whole,
)
from gridproof._words.options import LetterOptions, theme_name

from .puzzle import Puzzle

LEAST_EFFORT = 0.01
LEVELS = (1, 2, 3, 4, 5)
_AUDIENCES = ("a five-year-old", "easy", "medium", "hard", "expert")
LEVEL_NAMES = {str(level): f"{level}: {name}" for level, name in enumerate(_AUDIENCES, 1)}


def _seed(value: object) -> int:
    """Return the seed as a number. Text, such as a date, is hashed to one."""
    if isinstance(value, date):
        value = value.isoformat()
    if (
        isinstance(value, str)
        and value.strip()
        and not re.fullmatch(r"-?[0-9]{1,16}", value.strip())
    ):
        return derive("seed", text(value).strip())
    try:
        return whole(-limits.SEED, limits.SEED)(value)
    except ValueError as error:
        raise ValueError(f"some text, or {error}") from None


def _levels(value: object) -> tuple[int, ...]:
    given = texts(value) if isinstance(value, str) else value
    several = given if isinstance(given, list | tuple | range) else [given]
    return tuple(dict.fromkeys(map(whole(min(LEVELS), max(LEVELS)), several)))


def _earlier_puzzle(value: object) -> str | Puzzle | Document:
    if isinstance(value, Puzzle | dict):
        return value
    if not isinstance(value, str | PathLike):
        raise ValueError("a saved puzzle's path, or the puzzle")
    return path(value)


class TitleOptions(Options):
    title: str = option(
        short_text,
        "The heading on the sheet.",
        "TEXT",
        default="",
        control=Control("Title", Section.TOP),
    )


class SeedOptions(Options):
    seed: int | None = option(
        _seed,
        "The same seed gives the same result. Any text will do.",
        "TEXT",
        control=Control("Seed", Section.LAYOUT),
    )


class PuzzleOptions(LetterOptions, SeedOptions, TitleOptions):
    """The options that every kind of puzzle takes."""

    def for_readers_of(self, language: str | None) -> Self:
        """Return the options for a sheet whose instructions are in this language."""
        return self


class ClueOptions(Options):
    suggest_clues: bool | None = option(switch, "Fill in missing clues from the English clue bank.")


class ListOptions(ClueOptions, PuzzleOptions):
    level: tuple[int, ...] = option(
        _levels,
        "From 1, for a five-year-old, to 5. Repeat it for the same words at several levels.",
        "1-5",
        default=(),
        repeats=True,
        control=Control("Level", Section.TOP, "None set", LEVEL_NAMES, new_grid=True),
    )
    theme: str | None = option(theme_name, "Use a list from `gridproof themes`.", "NAME")
    pick: int | None = option(
        whole(1, limits.WORDSEARCH_WORDS),
        "Draw N words from the list.",
        "N",
        control=Control("Use only this many words", Section.LAYOUT, "All"),
    )
    pictures: bool | None = option(switch, "Find a line drawing for each word, by its name.")
    keep: str | Puzzle | Document | None = option(
        _earlier_puzzle,
        "Edit this puzzle: its words stay in place, and its options are the defaults.",
        "OLD.json",
        names_file=True,
    )


class EffortOptions(Options):
    effort: float = option(
        number(LEAST_EFFORT, 100),
        "How long to search: 0.2 is quick, 5 is thorough.",
        "X",
        default=1.0,
        control=Control("Search", Section.LAYOUT, "Usual", {"0.2": "Quick", "4": "Thorough"}),
    )


class AlternativeOptions(Options):
    alternatives: int | None = option(
        whole(1, 100), "Give N really different layouts, best first.", "N"
    )


class CopyOptions(Options):
    copies: int = option(whole(1, limits.PUZZLES), "Make N different puzzles.", "N", default=1)
