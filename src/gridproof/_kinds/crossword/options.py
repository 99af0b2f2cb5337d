"""What a crossword may be asked to be."""

from gridproof._core import limits
from gridproof._core.geometry import Size
from gridproof._core.options import choice, option, size_up_to, switch, whole
from gridproof._kinds.options import EffortOptions, ListOptions


class CrosswordOptions(EffortOptions, ListOptions):
    size: Size | None = option(size_up_to(limits.GRID_SIDE), "The largest grid allowed.", "LARGEST")
    prefer: str = choice(
        "The smallest grid, or the most interlocked.", "compact", "crossings", default="compact"
    )
    partial: bool = option(
        switch, "Leave out words that cannot join, and list them.", default=False
    )
    groups: bool = option(
        switch, "Keep every word, in separate pieces if they cannot all join.", default=False
    )
    given: int = option(whole(0, 10_000), "Print N letters in the grid.", "N", default=0)
    fill_in: bool = option(
        switch, "List the words by length, as for a list with no clues.", default=False
    )
