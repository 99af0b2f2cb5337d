"""What a crossword may be asked to be."""

from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.geometry import Size
from gridproof._base.options import choice, option, short_text, size_up_to, switch, whole
from gridproof._puzzle.options import EffortOptions, ListOptions


class Level(NamedTuple):
    """What a level sets. An option that is given overrules it."""

    prefer: str
    given: int  # the percentage of the letters
    word_bank: bool = False


LEVELS = {
    None: Level("compact", 0),
    1: Level("crossings", 35, word_bank=True),
    2: Level("crossings", 12, word_bank=True),
    3: Level("crossings", 22),
    4: Level("compact", 10),
    5: Level("compact", 0),
}


class CrosswordOptions(EffortOptions, ListOptions):
    size: Size | None = option(size_up_to(limits.GRID_SIDE), "The largest grid allowed.", "LARGEST")
    prefer: str | None = choice(
        "The smallest grid, the most interlocked, an upright one, or a loose one. [default: "
        "compact]",
        *("compact", "crossings", "tall", "branching"),
    )
    partial: bool = option(
        switch, "Leave out words that cannot join, and list them.", default=False
    )
    groups: bool = option(
        switch, "Keep every word, in separate pieces if they cannot all join.", default=False
    )
    given: int | None = option(whole(0, 10_000), "Print N letters in the grid.", "N")
    solution: str | None = option(short_text, "Mark cells that spell this word or phrase.", "TEXT")
    fill_in: bool = option(
        switch, "List the words by length, as for a list with no clues.", default=False
    )
