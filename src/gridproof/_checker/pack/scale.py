"""A pack's scale, and the ratings and tiers that follow from it. Ratings are in whole tenths.

A board's rating blends the percentiles of several measures among the pack's first boards, whose
values the scale's tables list. Its tier is how many of four cut-off ratings it exceeds, plus one.
A first board that has been retired still counts, by the measures that the catalog kept.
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

WEIGHTS = {  # By version, in hundredths.
    1: {"choice": 35, "worst": 25, "blocks": 25, "alike": 15},
    2: {"cells": 45, "blocks": 20, "reading": 15, "guessing": 10, "alike": 10},
}
OWN_CUTS = [20, 40, 60, 80]  # For the kinds whose documents rate themselves.
TIER_PERCENTILES = 25, 50, 75, 90


class Scale(NamedTuple):
    boards: int
    tables: dict[str, list[list[float]] | None]
    tiers: list[float] | None
    version: int


class Retired(NamedTuple):
    stage: int
    measures: dict[str, int]


def read_retired(value: object, name: str) -> Retired:
    record = Record(value, name)
    measures = record.optional("measures", fields.map_of(fields.integer))
    return Retired(record.required("stage", fields.positive), measures or {})


def read_scale(value: object, name: str) -> Scale:
    scale = Record(value, name)
    tables = scale.optional("tables", Record) or Record({})
    read_table = fields.list_of(fields.exactly(2, fields.number, "a value and its count"))
    version = scale.optional("version", fields.positive) or 1
    return Scale(
        scale.required("boards", fields.positive),
        {measure: tables.optional(measure, read_table) for measure in WEIGHTS.get(version, ())},
        scale.optional("tiers", fields.exactly(4, fields.number, "four ratings")),
        version,
    )


def check_scale(
    scale: Scale,
    stages: list[Stage],
    boards: list[StoredBoard | None],
    retired: list[Retired],
    found: Findings,
) -> None:
    n, weights = scale.boards, WEIGHTS.get(scale.version)
    if not weights:
        message = f"The ratings are by scale {scale.version}, which is too new. Upgrade Gridproof."
        found.warnings.add(Fault("scale-unchecked", message))
        return
    if n > len(stages):
        message = f"The scale is made from {n:,} boards, but the pack has only {len(stages):,}."
        found.faults.add(Fault("wrong-scale", message))
        return
    if not all(boards[:n]):
        return  # That is a fault already, and the scale can't be derived without the board.
    present = [(stage, board) for stage, board in zip(stages, boards, strict=True) if board]
    measured = [_measures(board) for _, board in present]
    firsts = measured[:n]
    for number, measures in reversed(retired):  # Of several in one stage, the earliest counts.
        if number <= n and weights.keys() <= measures.keys():
            firsts[number - 1] = measures
    if not all(weights.keys() <= measures.keys() for measures in measured):
        found.cannot_decide("scale-unchecked", "A board has no letter walk, which the scale needs.")
        return
    samples = {name: sorted(measures[name] for measures in firsts) for name in weights}
    ratings = [_rating(measures, weights, samples) for measures in measured]
    ranked = sorted(_rating(measures, weights, samples) for measures in firsts)
    cuts = [ranked[(n * percent + 99) // 100 - 1] for percent in TIER_PERCENTILES]
    check_tables(scale, samples, cuts, found)
    for (stage, board), rating in zip(present, ratings, strict=True):
        check_rating_and_tier(stage, board, rating, cuts, found)


def check_own_ratings(
    stages: list[Stage], boards: list[StoredBoard | None], found: Findings
) -> None:
    """A document's own rating is checked with the document."""
    for stage, board in zip(stages, boards, strict=True):
        if board and board.rating.value is not None:
            check_rating_and_tier(stage, board, in_parts(board.rating.value, 10), OWN_CUTS, found)
        elif board and stage.rating is not None:
            found.faults.add(stage.fault("rating-differs", "has a rating, but its file has none"))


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
    figures, blocks = board.rating.walk, board.blocks or []
    if not {"forced", "worst", "sum"} <= figures.keys():
        figures = walk(blocks)
    copies = Counter(map(outline_of, blocks)).values()
    measures = {
        "choice": 1000 - in_parts(figures["forced"], 1000),
        "worst": int(figures["worst"]),
        "blocks": len(blocks),
        "alike": sum(count for count in copies if count > 1),
        "cells": sum(map(len, blocks)),
    }
    if (by_letters := board.rating.letter_walk.get("sum")) is not None:
        measures["reading"] = int(figures["sum"] - by_letters)
        measures["guessing"] = int(by_letters - len(blocks))
    return measures


def _rating(
    measures: dict[str, int], weights: dict[str, int], samples: dict[str, list[int]]
) -> int:
    total, n = 0, len(samples["blocks"])
    for name, weight in weights.items():
        value = measures[name]
        # Twice the count below plus the count equal, so the percentile is this over 2n.
        halves = bisect_left(samples[name], value) + bisect_right(samples[name], value)
        total += weight * halves
    return rounded(total, 2 * n)
