"""The options of a word search, and what each level sets."""

import re
from dataclasses import replace
from typing import NamedTuple, Self

from gridproof._base import limits
from gridproof._base.geometry import STEPS, Direction, Size
from gridproof._base.options import (
    Control,
    Section,
    choice,
    flag,
    labelled,
    option,
    path,
    short_text,
    size_up_to,
    texts,
)
from gridproof._puzzle.options import ListOptions
from gridproof._words.languages import language_code
from gridproof._words.options import BanOptions

from .shapes import drawings

DIRECTION_SETS: dict[str, tuple[Direction, ...]] = {
    "easy": ("E", "S"),
    "medium": ("E", "SE", "S", "NE"),
    "hard": tuple(STEPS),
}
_SET_NAMES = {"easy": "Across and down", "medium": "Diagonals too", "hard": "All eight"}
_SHOWN = {"words": "Words", "clues": "Clues", "scrambled": "Scrambled", "none": "Nothing"}


class LevelSettings(NamedTuple):
    """What a level sets. An option that is given overrules it."""

    directions: str | tuple[Direction, ...]  # as for a script that runs left to right
    crossings: str
    fill: str
    room: int  # cells for every ten letters of the list
    hints: bool = False
    false_starts: int | None = None  # for each word: none at all, or at least so many


LEVELS = {
    None: LevelSettings("hard", "prefer", "blend", 20),
    1: LevelSettings("easy", "forbid", "uniform", 16, hints=True, false_starts=0),
    2: LevelSettings(("E", "SE", "S"), "prefer", "uniform", 17),
    3: LevelSettings("medium", "prefer", "blend", 21),
    4: LevelSettings("hard", "prefer", "blend", 24),
    5: LevelSettings("hard", "prefer", "blend", 32, false_starts=3),
}


def _directions(value: object) -> str | tuple[Direction, ...]:
    names = re.split("[, ]+", ",".join(texts(value)).upper())
    if len(names) == 1 and names[0].lower() in DIRECTION_SETS:
        return names[0].lower()
    if not set(names) <= set(STEPS):
        raise ValueError(f"easy, medium, hard, or some of {','.join(STEPS)}")
    return tuple(direction for direction in STEPS if direction in names)


def _languages(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(language_code, texts(value))))


class WordSearchOptions(BanOptions, ListOptions):
    size: Size | None = option(
        size_up_to(limits.GRID_SIDE),
        "15, or ROWSxCOLUMNS. Chosen if left out.",
        "SIZE",
        control=Control("Size", Section.LAYOUT, "Automatic"),
    )
    tight: bool = flag("Find the smallest square.", Control("Smallest square", Section.LAYOUT))
    directions: str | tuple[Direction, ...] | None = option(
        _directions,
        "Which ways words run. [default: hard]",
        "easy|medium|hard|E,S,...",
        control=Control("Directions", Section.LAYOUT, "By level", _SET_NAMES),
    )
    crossings: str | None = choice(
        "Whether words share cells, or as many as can be found. [default: prefer]",
        "prefer",
        "forbid",
        "most",
    )
    fill: str | None = choice(
        "Filler from the list's own letters, or evenly from the alphabet. [default: blend]",
        "blend",
        "uniform",
    )
    shape: str | None = option(
        path,
        "A shape from `gridproof shapes`, or a text or PNG file.",
        "NAME|FILE",
        names_file=True,
        built_in=drawings,
        control=Control("Shape", Section.LAYOUT, "Square", lambda: labelled(drawings())),
    )
    message: str | None = option(
        short_text, "Hide this in the leftover cells.", "TEXT", control=Control("Hidden message")
    )
    bonus: tuple[str, ...] = option(
        texts,
        "A word for the key, but not the list.",
        "WORD",
        default=(),
        repeats=True,
        control=Control("Bonus words"),
    )
    show: str = choice(
        "What the sheet lists. With none, it says how many words to find.",
        default="words",
        control=Control("The sheet lists", choices=_SHOWN),
    )
    blocklist: bool = flag("Keep rude and grim words out of the grid.", default=True)
    avoid_language: tuple[str, ...] = option(
        _languages, "Keep this language's rude words out too.", "CODE", default=(), repeats=True
    )

    def for_readers_of(self, language: str | None) -> Self:
        """Return the options with this language's rude words kept out of the grid too."""
        if not language or language in ("en", self.language, *self.avoid_language):
            return self
        return replace(self, avoid_language=(*self.avoid_language, language))
