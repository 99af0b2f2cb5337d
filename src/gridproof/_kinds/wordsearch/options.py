"""What a word search may be asked to be."""

import re

from gridproof._core import limits
from gridproof._core.geometry import STEPS, Direction, Size
from gridproof._core.options import choice, option, path, short_text, size_up_to, switch, texts
from gridproof._kinds.options import BanOptions, ListOptions

from .shapes import drawings

DIRECTION_SETS: dict[str, tuple[Direction, ...]] = {
    "easy": ("E", "S"),
    "medium": ("E", "SE", "S", "NE"),
    "hard": tuple(STEPS),
}


def _directions(value: object) -> str | tuple[Direction, ...]:
    names = re.split("[, ]+", ",".join(texts(value)).upper())
    if len(names) == 1 and names[0].lower() in DIRECTION_SETS:
        return names[0].lower()
    if not set(names) <= set(STEPS):
        raise ValueError(f"easy, medium, hard, or some of {','.join(STEPS)}")
    return tuple(direction for direction in STEPS if direction in names)


class WordSearchOptions(BanOptions, ListOptions):
    size: Size | None = option(
        size_up_to(limits.GRID_SIDE), "15, or ROWSxCOLUMNS. Chosen if left out.", "SIZE"
    )
    tight: bool = option(switch, "Find the smallest square.", default=False)
    directions: str | tuple[Direction, ...] = option(
        _directions, "Which ways words run.", "easy|medium|hard|E,S,...", default="hard"
    )
    crossings: str = choice("Whether words share cells.", "prefer", "forbid", default="prefer")
    fill: str = choice(
        "Filler from the list's own letters, or evenly from the alphabet.",
        "blend",
        "uniform",
        default="blend",
    )
    shape: str | None = option(
        path,
        "A shape from `gridproof shapes`, or a text or PNG file.",
        "NAME|FILE",
        names_file=True,
        built_in=drawings,
    )
    message: str | None = option(short_text, "Hide this in the leftover cells.", "TEXT")
    bonus: tuple[str, ...] = option(
        texts, "A word for the key, but not the list.", "WORD", default=(), repeats=True
    )
    show: str = choice("What the sheet lists.", "words", "clues", "scrambled", default="words")
    blocklist: bool = option(switch, "Keep rude words out of the grid.", default=True)
