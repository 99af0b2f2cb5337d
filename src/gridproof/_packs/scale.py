"""Ratings from 0 to 10, as percentiles in tables that a pack's first build freezes."""

from collections import Counter
from collections.abc import Sequence

from gridproof._core.puzzle import Document
from gridproof._kinds.blocks.value import Board, outline_of

WEIGHTS = {"choice": 35, "worst": 25, "blocks": 25, "alike": 15}  # in hundredths
TIER_PERCENTILES = (25, 50, 75, 90)

Measures = dict[str, int]


def measures_of(board: Board, walk: Document) -> Measures:
    outlines = Counter(map(outline_of, board.blocks))
    return {
        "choice": 1000 - round(1000 * walk["forced"]),
        "worst": walk["worst"],
        "blocks": len(board.blocks),
        "alike": sum(count for count in outlines.values() if count > 1),
    }


def rating_of(measures: Measures, scale: Document) -> float:
    """Whole numbers throughout, so that every machine rounds the same way."""
    halves = sum(
        weight * count * ((value < measures[name]) + (value <= measures[name]))
        for name, weight in WEIGHTS.items()
        for value, count in scale["tables"][name]
    )
    tenths: int = (halves + scale["boards"]) // (2 * scale["boards"])
    return tenths / 10


def tier_of(rating: float, scale: Document) -> int:
    return 1 + sum(rating > bound for bound in scale["tiers"])


def scale_of(boards: Sequence[Measures]) -> Document:
    tables = {
        name: sorted(map(list, Counter(board[name] for board in boards).items()))
        for name in WEIGHTS
    }
    scale: Document = {"boards": len(boards), "tables": tables}
    ratings = sorted(rating_of(board, scale) for board in boards)
    return scale | {"tiers": [ratings[-(-len(boards) * p // 100) - 1] for p in TIER_PERCENTILES]}
