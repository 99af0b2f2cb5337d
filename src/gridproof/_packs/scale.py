"""Ratings from 0 to 10, as percentiles in tables that a pack's first build freezes.

A board has four measures. Each is placed among the same measure of the pack's first boards, and
the rating is the weighted mean of the four places. Boards added later are placed in the same
tables, so that no shipped rating ever moves.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gridproof._core.puzzle import Document
from gridproof._kinds.blocks.value import Board, outline_of

WEIGHTS = {"choice": 35, "worst": 25, "blocks": 25, "alike": 15}  # in hundredths
TIER_PERCENTILES = (25, 50, 75, 90)

Measures = dict[str, int]  # by the names in WEIGHTS


class Scale(NamedTuple):
    boards: int
    tables: dict[str, list[list[int]]]  # for each measure: [a value, how many boards had it]
    tiers: list[float]  # the highest rating of each tier but the last

    def rating(self, measures: Measures) -> float:
        """In whole numbers, so that every machine rounds the same way. A tie counts as half."""
        halves = 0
        for name, weight in WEIGHTS.items():
            below = sum(count for value, count in self.tables[name] if value < measures[name])
            equal = sum(count for value, count in self.tables[name] if value == measures[name])
            halves += weight * (2 * below + equal)
        tenths = (halves + self.boards) // (2 * self.boards)
        return tenths / 10

    def tier(self, rating: float) -> int:
        return 1 + sum(rating > bound for bound in self.tiers)

    def rated(self, board: Board) -> Board:
        assert board.rating
        value = self.rating(measures_of(board))
        return replace(board, rating=board.rating._replace(value=value, tier=self.tier(value)))


def measures_of(board: Board) -> Measures:
    """The board must have its walks."""
    walk = board.rating and board.rating.walk
    assert walk and walk.forced is not None and walk.worst is not None
    outlines = Counter(map(outline_of, board.blocks))
    return {
        "choice": 1000 - round(1000 * walk.forced),
        "worst": walk.worst,
        "blocks": len(board.blocks),
        "alike": sum(count for count in outlines.values() if count > 1),
    }


def scale_of(boards: Sequence[Measures]) -> Scale:
    tables = {
        name: sorted(map(list, Counter(board[name] for board in boards).items()))
        for name in WEIGHTS
    }
    ratings = sorted(map(Scale(len(boards), tables, []).rating, boards))
    return Scale(
        len(boards), tables, [ratings[(len(boards) * p - 1) // 100] for p in TIER_PERCENTILES]
    )


def frozen_scale(catalog: Document) -> Scale | None:
    """Another program's pack may be proven without its tables."""
    scale = catalog.get("scale", {})
    if "tiers" in scale and WEIGHTS.keys() <= scale.get("tables", {}).keys():
        return Scale(scale["boards"], scale["tables"], scale["tiers"])
    return None
