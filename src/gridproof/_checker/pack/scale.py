"""A pack's scale, and the ratings and tiers that follow from it. Ratings are in whole tenths.

A board's rating blends the percentiles of four measures among the pack's first boards, whose
values the scale's tables list. Its tier is how many of four cut-off ratings it exceeds, plus one.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from typing import NamedTuple

from ..blocks.rating import in_parts, rounded, walk
from ..blocks.tilings import outline_of
from ..common import fields
from ..common.fields import Record
from ..common.report import Fault, Findings
from .catalog import Stage, StoredBoard

WEIGHTS = {"choice": 35, "worst": 25, "blocks": 25, "alike": 15}  # In hundredths.
TIER_PERCENTILES = 25, 50, 75, 90


class Scale(NamedTuple):
    boards: int
    tables: dict[str, list[list[float]] | None]
    tiers: list[float] | None


def read_scale(value: object, name: str) -> Scale:
    scale = Record(value, name)
    tables = scale.optional("tables", Record) or Record({})
    read_table = fields.list_of(fields.exactly(2, fields.number, "a value and its count"))
    return Scale(
        scale.required("boards", fields.positive),
        {measure: tables.optional(measure, read_table) for measure in WEIGHTS},
        scale.optional("tiers", fields.exactly(4, fields.number, "four ratings")),
    )


def check_scale(
    scale: Scale, stages: list[Stage], boards: list[StoredBoard | None], found: Findings
) -> None:
    n = scale.boards
    if n > len(stages):
        message = f"The scale is made from {n:,} boards, but the pack has only {len(stages):,}."
        found.faults.add(Fault("wrong-scale", message))
        return
    if not all(boards[:n]):
        return  # That is a fault already, and the scale can't be derived without the board.
    present = [(stage, board) for stage, board in zip(stages, boards, strict=True) if board]
    measured = [_measures(board) for _, board in present]
    samples = {name: sorted(measures[name] for measures in measured[:n]) for name in WEIGHTS}
    ratings = [_rating(measures, samples, n) for measures in measured]
    ranked = sorted(ratings[:n])
    cuts = [ranked[(n * percent + 99) // 100 - 1] for percent in TIER_PERCENTILES]
    check_tables(scale, samples, cuts, found)
    for (stage, board), rating in zip(present, ratings, strict=True):
        check_rating_and_tier(stage, board, rating, cuts, found)


def check_tables(
    scale: Scale, samples: dict[str, list[int]], cuts: list[int], found: Findings
) -> None:
    n = scale.boards
    for name, table in scale.tables.items():
        if table is not None and table != [list(row) for row in Counter(samples[name]).items()]:
            message = f"The scale's '{name}' table isn't the histogram of the first {n:,} stages."
            found.faults.add(Fault("wrong-table", message))
    if scale.tiers is not None and scale.tiers != (tiers := [cut / 10 for cut in cuts]):
        message = f"The scale's tiers are {scale.tiers}, but the first {n:,} stages give {tiers}."
        found.faults.add(Fault("wrong-tiers", message))


def check_rating_and_tier(
    stage: Stage, board: StoredBoard, rating: int, cuts: list[int], found: Findings
) -> None:
    for name, claims, due in (
        ("rating", {stage.rating, board.rating.value}, rating / 10),
        ("tier", {stage.tier, board.rating.tier}, 1 + sum(rating > cut for cut in cuts)),
    ):
        for claim in sorted(claim for claim in claims if claim is not None and claim != due):
            predicate = f"has the {name} {claim}, but the scale makes it {due}"
            found.faults.add(stage.fault(f"wrong-{name}", predicate))


def _measures(board: StoredBoard) -> dict[str, int]:
    # A stored walk is checked with its own board.
    figures = board.rating.walk
    if not {"forced", "worst"} <= figures.keys():
        figures = walk(board.blocks)
    copies = Counter(map(outline_of, board.blocks)).values()
    return {
        "choice": 1000 - in_parts(figures["forced"], 1000),
        "worst": int(figures["worst"]),
        "blocks": len(board.blocks),
        "alike": sum(count for count in copies if count > 1),
    }


def _rating(measures: dict[str, int], samples: dict[str, list[int]], n: int) -> int:
    total = 0
    for name, value in measures.items():
        # Twice the count below plus the count equal, so the percentile is this over 2n.
        halves = bisect_left(samples[name], value) + bisect_right(samples[name], value)
        total += WEIGHTS[name] * halves
    return rounded(total, 2 * n)
