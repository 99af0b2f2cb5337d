"""A pack's stages: their ratings and tiers, and the rules for their order.

Ratings are in whole tenths. Most kinds' documents rate themselves. The others are rated by the
pack's scale, which blends the percentiles of several measures among the pack's first puzzles. A
first puzzle that has been retired still counts, by the measures that the catalog kept. A tier is
how many of four cut-off ratings a stage exceeds, plus one.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from gridproof._checker import fields

from ..fields import Record, in_parts, rounded
from ..grids import Grid
from ..report import Fault, Findings, StageFacts, quote

OWN_CUTS = [20, 40, 60, 80]  # For the kinds whose documents rate themselves.
TIER_PERCENTILES = 25, 50, 75, 90
ORDERINGS = 1, 2, 3  # The versions of the rules below. They add "small", and then "finale".
TONES = {".": "comfort", "+": "challenge", "-": "recovery", "!": "milestone"}
RHYTHM = "....+..+.+-..+..+!-."  # The tones of twenty stages, repeated through the pack.
LOOK_BACK = 5

Retired = tuple[int, dict[str, int]]  # A stage's number, and the measures of its former puzzle.


class StageFile(NamedTuple):
    """Holds what a pack's claims need from the document that a stage names."""

    id: str
    grid: Grid
    rating: float | None
    facts: StageFacts


class Stage(NamedTuple):
    """Holds what the catalog says of one stage, and then what its file says."""

    number: int  # From 1.
    file: str
    id: str | None
    rating: float | None
    tier: int | None
    tone: str | None
    bent: list[str] | None  # The ordering rules that it admits to breaking.
    puzzle: StageFile | None = None  # None if its file is missing or malformed.
    is_finale: bool = False  # It ends the pack, or did before an extension.

    @property
    def label(self) -> str:
        return f"{self.number} ({quote(self.file)})"

    @property
    def rhythm_tone(self) -> str:
        return TONES[RHYTHM[(self.number - 1) % len(RHYTHM)]]

    @property
    def due_tone(self) -> str:
        return "milestone" if self.is_finale else self.rhythm_tone

    def fault(self, code: str, predicate: str) -> Fault:
        return Fault(code, f"Stage {self.label} {predicate}.")


class Scale(NamedTuple):
    boards: int
    tables: dict[str, list[list[float]] | None]
    tiers: list[float] | None
    version: int
    weights: Mapping[str, int] | None  # In hundredths. None if the version is unknown.


def read_retired(value: object, name: str) -> Retired:
    record = Record(value, name)
    measures = record.optional("measures", fields.map_of(fields.integer))
    return record.required("stage", fields.positive), measures or {}


def read_scale(catalog: Record, by_version: Mapping[int, Mapping[str, int]]) -> Scale | None:
    """Read a catalog's scale, if it has one, given the weights that early versions left out."""
    if (scale := catalog.optional("scale", Record)) is None:
        return None
    version = scale.optional("version", fields.positive) or 1
    weights, tables = by_version.get(version), scale.part("tables")
    if weights == {}:
        weights = scale.optional("weights", fields.map_of(fields.positive)) or {}
    read_table = fields.list_of(fields.exactly(2, fields.number, "a value and its count"))
    return Scale(
        scale.required("boards", fields.positive),
        {measure: tables.optional(measure, read_table) for measure in weights or ()},
        scale.optional("tiers", fields.exactly(4, fields.number, "four ratings")),
        version,
        weights,
    )


def check_scale(scale: Scale, stages: list[Stage], retired: list[Retired], found: Findings) -> None:
    """Work out the scale from the pack's first puzzles, and check it and every rating by it."""
    n, weights = scale.boards, scale.weights
    if weights is None:
        message = f"The ratings are by scale {scale.version}, which is too new. Upgrade Gridproof."
        found.warn("scale-unchecked", message)
        return
    if (total := sum(weights.values())) != 100:
        found.refute("wrong-scale", f"The scale's weights add up to {total:,}, and not to 100.")
        return
    if n > len(stages):
        message = f"The scale is made from {n:,} boards, but the pack has only {len(stages):,}."
        found.refute("wrong-scale", message)
        return
    if not all(stage.puzzle for stage in stages[:n]):
        return  # That is a fault already, and the scale can't be derived without the puzzle.
    present = [(stage, stage.puzzle) for stage in stages if stage.puzzle]
    measured = [puzzle.facts.measures for _, puzzle in present]
    firsts = measured[:n]
    for number, measures in reversed(retired):  # Of several in one stage, the earliest counts.
        if number <= n and weights.keys() <= measures.keys():
            firsts[number - 1] = measures
    if not all(weights.keys() <= measures.keys() for measures in measured):
        found.cannot_decide("scale-unchecked", "A stage lacks a measure that the scale needs.")
        return
    samples = {name: sorted(measures[name] for measures in firsts) for name in weights}
    ranked = sorted(_rating(measures, weights, samples) for measures in firsts)
    cuts = [ranked[(n * percent + 99) // 100 - 1] for percent in TIER_PERCENTILES]
    check_tables(scale, samples, cuts, found)
    for stage, puzzle in present:
        rating = _rating(puzzle.facts.measures, weights, samples)
        check_rating_and_tier(stage, puzzle, rating, cuts, found)


def check_own_ratings(stages: list[Stage], found: Findings) -> None:
    """Check that each stage has the rating of its own document, and that rating's tier."""
    for stage in stages:
        if (puzzle := stage.puzzle) and puzzle.rating is not None:
            check_rating_and_tier(stage, puzzle, in_parts(puzzle.rating, 10), OWN_CUTS, found)
        elif puzzle and stage.rating is not None:
            found.faults.add(stage.fault("rating-differs", "has a rating, but its file has none"))


def check_tables(
    scale: Scale, samples: dict[str, list[int]], cuts: list[int], found: Findings
) -> None:
    """Check that the scale's tables and cut-offs are those that the first stages give."""
    n = scale.boards
    for name, table in scale.tables.items():
        if table is not None and table != [list(row) for row in Counter(samples[name]).items()]:
            message = f"The scale's '{name}' table isn't the histogram of the first {n:,} stages."
            found.refute("wrong-table", message)
    if scale.tiers is not None and scale.tiers != (tiers := [cut / 10 for cut in cuts]):
        message = f"The scale's tiers are {scale.tiers}, but the first {n:,} stages give {tiers}."
        found.refute("wrong-tiers", message)


def check_rating_and_tier(
    stage: Stage, puzzle: StageFile, rating: int, cuts: list[int], found: Findings
) -> None:
    """Check the rating and tier that the catalog and the file claim, against the true rating."""
    for name, claims, due in (
        ("rating", {stage.rating, puzzle.rating}, rating / 10),
        ("tier", {stage.tier, puzzle.facts.tier}, 1 + sum(rating > cut for cut in cuts)),
    ):
        for claim in sorted(claim for claim in claims if claim is not None and claim != due):
            predicate = f"has the {name} {claim}, but the scale makes it {due}"
            found.faults.add(stage.fault(f"wrong-{name}", predicate))


def _rating(
    measures: Mapping[str, int], weights: Mapping[str, int], samples: dict[str, list[int]]
) -> int:
    """Return a rating in tenths: the weighted percentiles of the measures among the samples."""
    total, n = 0, len(next(iter(samples.values())))
    for name, weight in weights.items():
        value = measures[name]
        # Twice the count below plus the count equal, so the percentile is this over 2n.
        halves = bisect_left(samples[name], value) + bisect_right(samples[name], value)
        total += weight * halves
    return rounded(total, 2 * n)


def with_finales(catalog: Record, version: int | None, stages: list[Stage]) -> list[Stage]:
    """Return the stages with the finales marked: the last, and any that the catalog lists."""
    if version not in ORDERINGS[2:]:
        return stages
    numbers = {len(stages), *(catalog.optional("finales", fields.list_of(fields.positive)) or ())}
    return [stage._replace(is_finale=stage.number in numbers) for stage in stages]


def check_tones(version: int | None, stages: list[Stage], found: Findings) -> None:
    """Check that each stage's tone is the one for its position."""
    for stage in stages:
        if stage.tone is None:
            continue
        if stage.tone not in TONES.values():
            predicate = f"has the tone {quote(stage.tone)}, not one of {', '.join(TONES.values())}"
            found.faults.add(stage.fault("unknown-tone", predicate))
        elif version in ORDERINGS and stage.tone != stage.due_tone:
            predicate = f"has the tone '{stage.tone}', but its position makes it '{stage.due_tone}'"
            found.faults.add(stage.fault("wrong-tone", predicate))


def check_bent_rules(version: int | None, stages: list[Stage], found: Findings) -> None:
    """Check that each stage lists exactly the ordering rules that it breaks."""
    if version is None:
        return
    if version not in ORDERINGS:
        message = (
            f"The stages were ordered by model {version}, but the checker knows only up to model "
            f"{max(ORDERINGS)}, so their order wasn't checked. Upgrade Gridproof."
        )
        found.warn("ordering-unchecked", message)
        return
    ratings = {stage.number: tenths for stage in stages if (tenths := _tenths(stage)) is not None}
    hardest = 0
    for i, stage in enumerate(stages):
        hardest = max(hardest, ratings.get(stage.number, 0))
        if stage.bent is None:
            continue
        before = stages[max(0, i - LOOK_BACK) : i]
        if before and not all(each.number in ratings for each in (*before, stage)):
            found.cannot_decide(
                "bent-unchecked",
                f"The rules that stage {stage.label} bends can't be checked: it, or one of the "
                f"{LOOK_BACK} stages before it, has no rating or no puzzle.",
            )
            continue
        broken = _broken_rules(stage, before, ratings) if before else []
        size = _size(stage) if stage.number in ratings else None
        if version > 1 and i < 3 and size and size[0] * size[1] > 16:
            broken.append("small")
        if stage.is_finale and ratings.get(stage.number, 0) < hardest:
            broken.append("finale")
        if sorted(stage.bent) != sorted(broken):
            listed = quote(", ".join(stage.bent)) if stage.bent else "no rule"
            actual = quote(", ".join(broken)) if broken else "none"
            predicate = f"is said to bend {listed}, but it breaks {actual}"
            found.faults.add(stage.fault("wrong-bent", predicate))


def _broken_rules(stage: Stage, before: list[Stage], ratings: dict[int, int]) -> list[str]:
    """Return the rules that a stage breaks, given those just before it and ratings by number."""
    rating = ratings[stage.number]
    change = rating - ratings[stage.number - 1]
    if stage.is_finale:
        outdone = False  # Its own rule asks more.
    elif stage.rhythm_tone == "milestone":
        outdone = any(ratings[other.number] > rating for other in before)
    else:
        outdone = any(o.rhythm_tone == "milestone" and rating > ratings[o.number] for o in before)
    rules = {
        "rise": change > 22,
        "drop": change < -34,
        "start": stage.number <= 5 and not 0 <= change <= 10,
        "shape": _size(stage) is not None and _size(stage) == _size(before[-1]),
        "milestone": outdone,
    }
    return [rule for rule, broken in rules.items() if broken]


def _size(stage: Stage) -> tuple[int, int] | None:
    return stage.puzzle.facts.size if stage.puzzle else None


def _tenths(stage: Stage) -> int | None:
    """Return a stage's claimed rating in tenths, or None if it has no file or no rating."""
    if stage.puzzle is None:
        return None
    rating = stage.puzzle.rating if stage.rating is None else stage.rating
    return None if rating is None else in_parts(rating, 10)
