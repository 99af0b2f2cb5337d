"""Ratings from 0 to 10, as percentiles in tables that a pack's first build freezes.

A board has several measures. Each is placed among the same measure of the pack's first boards, and
the rating is the weighted mean of those places. Boards added later are placed in the same tables,
so that no shipped rating ever moves. Other kinds have ratings of their own, and need no scale.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gridproof._base.documents import Document, present
from gridproof._kinds.blocks.puzzle import Board
from gridproof._kinds.blocks.walks import Measures, measures_of

VERSION = 2
WEIGHTS = {  # by version, in hundredths
    1: {"choice": 35, "worst": 25, "blocks": 25, "alike": 15},
    2: {"cells": 45, "blocks": 20, "reading": 15, "guessing": 10, "alike": 10},
}
TIER_PERCENTILES = (25, 50, 75, 90)
FIXED_TIERS = (2, 4, 6, 8)  # for a pack with no scale


def tier_of(rating: float, tiers: Sequence[float] = FIXED_TIERS) -> int:
    return 1 + sum(rating > bound for bound in tiers)


class Scale(NamedTuple):
    boards: int
    tables: dict[str, list[list[int]]]  # for each measure: [a value, how many boards had it]
    tiers: list[float]  # the highest rating of each tier but the last
    version: int = VERSION

    def rating(self, measures: Measures) -> float:
        """In whole numbers, so that every machine rounds the same way. A tie counts as half."""
        halves = 0
        for name, weight in WEIGHTS[self.version].items():
            below = sum(count for value, count in self.tables[name] if value < measures[name])
            equal = sum(count for value, count in self.tables[name] if value == measures[name])
            halves += weight * (2 * below + equal)
        tenths = (halves + self.boards) // (2 * self.boards)
        return tenths / 10

    def rated(self, board: Board) -> Board:
        assert board.rating
        value = self.rating(measures_of(board))
        rating = board.rating._replace(value=value, tier=tier_of(value, self.tiers))
        return replace(board, rating=rating)

    def fields(self) -> Document:
        return present(**self._asdict() | {"version": self.version if self.version > 1 else None})


def scale_of(boards: Sequence[Measures], version: int = VERSION) -> Scale:
    tables = {
        name: sorted(map(list, Counter(board[name] for board in boards).items()))
        for name in WEIGHTS[version]
    }
    scale = Scale(len(boards), tables, [], version)
    ratings = sorted(map(scale.rating, boards))
    return scale._replace(tiers=[ratings[(len(boards) * p - 1) // 100] for p in TIER_PERCENTILES])


def frozen_scale(catalog: Document) -> Scale | None:
    """Another program's pack may be proven without its tables."""
    scale = catalog.get("scale", {})
    version = scale.get("version", 1)
    if "tiers" in scale and WEIGHTS.get(version, {"": 0}).keys() <= scale.get("tables", {}).keys():
        return Scale(scale["boards"], scale["tables"], scale["tiers"], version)
    return None
