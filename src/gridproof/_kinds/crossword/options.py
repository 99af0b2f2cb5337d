"""The options of a crossword, and what each level sets."""

from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.geometry import Size
from gridproof._base.options import (
    Control,
    Section,
    choice,
    flag,
    labelled,
    option,
    short_text,
    size_up_to,
    whole,
)
from gridproof._puzzle.options import EffortOptions, ListOptions


class LevelSettings(NamedTuple):
    """What a level sets. An option that is given overrules it."""

    prefer: str
    given: int  # the percentage of the letters
    word_bank: bool = False


LEVELS = {
    None: LevelSettings("compact", 0),
    1: LevelSettings("crossings", 35, word_bank=True),
    2: LevelSettings("crossings", 12, word_bank=True),
    3: LevelSettings("crossings", 22),
    4: LevelSettings("compact", 10),
    5: LevelSettings("compact", 0),
}
_PREFERENCES = labelled(["compact", "crossings", "tall", "branching"])
_PREFERENCES["crossings"] = "Most crossings"


class CrosswordOptions(EffortOptions, ListOptions):
    size: Size | None = option(
        size_up_to(limits.GRID_SIDE),
        "The largest grid allowed.",
        "LARGEST",
        control=Control("Size", Section.LAYOUT, "Automatic"),
    )
    prefer: str | None = choice(
        "The smallest grid, the most interlocked, an upright one, or a loose one. [default: "
        "compact]",
        control=Control("Layout", Section.LAYOUT, "By level", _PREFERENCES),
    )
    partial: bool = flag(
        "Leave out words that cannot join, and list them.",
        Control("Leave out words that cannot join"),
    )
    groups: bool = flag(
        "Keep every word, in separate pieces if they cannot all join.",
        Control("Allow separate groups"),
    )
    given: int | None = option(
        whole(0, 10_000),
        "Print N letters in the grid.",
        "N",
        control=Control("Letters given", unset="By level"),
    )
    solution: str | None = option(
        short_text,
        "Mark cells that spell this word or phrase.",
        "TEXT",
        control=Control("Solution word"),
    )
    fill_in: bool = flag(
        "List the words by length, as for a list with no clues.", Control("Fill-in, with no clues")
    )
