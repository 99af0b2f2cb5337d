"""Choosing the best few of many word searches of one list, so that no two are alike."""

from collections import Counter
from collections.abc import Iterable

from .puzzle import WordSearch


def best_and_different(puzzles: Iterable[WordSearch], count: int) -> list[WordSearch]:
    """Return up to `count` of the puzzles, best first, leaving out any that is like a better."""
    chosen: list[WordSearch] = []
    for puzzle in sorted(puzzles, key=_rank):
        if len(chosen) < count and not any(_are_alike(puzzle, other) for other in chosen):
            chosen.append(puzzle)
    return chosen


def _rank(puzzle: WordSearch) -> tuple[int, ...]:
    """Return a key that is lower for a better puzzle.

    A message should take all the leftover cells. After that, a smaller grid is better, then one
    with more shared cells, and then one whose words run in more directions.
    """
    has_spare_cells = bool(puzzle.message and not puzzle.message.exact)
    return has_spare_cells, len(puzzle.cells), -puzzle.shared_cells, -puzzle.directions_used


def _are_alike(one: WordSearch, other: WordSearch) -> bool:
    """Return whether most words lie the same way in both, even if they have all moved together."""
    shifts = Counter(
        (ours.at[0] - theirs.at[0], ours.at[1] - theirs.at[1])
        for ours, theirs in zip(one.words, other.words, strict=True)
        if ours.direction == theirs.direction
    )
    return 2 * max(shifts.values(), default=0) > len(one.words)
