"""The order of a campaign: each stage's tone, and the rules that it admits to bending."""

from typing import NamedTuple

from ..blocks.rating import in_parts
from ..common.report import Fault, Findings, quote
from .catalog import Stage, StoredBoard

ORDERINGS = 1, 2  # The versions of the rules below. The second adds "small".
TONES = {".": "comfort", "+": "challenge", "-": "recovery", "!": "milestone"}
RHYTHM = "....+..+.+-..+..+!-."  # The tones of twenty stages, repeated through the pack.
LOOK_BACK = 5


class _Summary(NamedTuple):
    """What the rules need to know of a stage."""

    tenths: int  # The rating.
    size: tuple[int, int] | None  # Only a block board's shape matters.
    milestone: bool


def check_tones(version: int | None, stages: list[Stage], found: Findings) -> None:
    for i, stage in enumerate(stages):
        if stage.tone is None:
            continue
        if stage.tone not in TONES.values():
            predicate = f"has the tone {quote(stage.tone)}, not one of {', '.join(TONES.values())}"
            found.faults.add(stage.fault("unknown-tone", predicate))
        elif version in ORDERINGS and stage.tone != _tone(i):
            predicate = f"has the tone '{stage.tone}', but its position makes it '{_tone(i)}'"
            found.faults.add(stage.fault("wrong-tone", predicate))


def check_bent_rules(
    version: int | None, stages: list[Stage], boards: list[StoredBoard | None], found: Findings
) -> None:
    if version is None:
        return
    if version not in ORDERINGS:
        message = (
            f"The stages were ordered by model {version}, but the checker knows only up to model "
            f"{max(ORDERINGS)}, so their order wasn't checked. Upgrade Gridproof."
        )
        found.warnings.add(Fault("ordering-unchecked", message))
        return
    summaries = list(map(_summary, stages, boards))
    for i, stage in enumerate(stages):
        if stage.bent is None:
            continue
        recent = summaries[max(0, i - LOOK_BACK) : i + 1]
        if i > 0 and None in recent:
            found.cannot_decide(
                "bent-unchecked",
                f"The rules that stage {stage.label} bends can't be checked: it, or one of the "
                f"{LOOK_BACK} stages before it, has no rating or no board.",
            )
            continue
        broken = _broken_rules(i, [one for one in recent if one]) if i > 0 else []
        size = (summaries[i] or _Summary(0, None, False)).size
        if version > 1 and i < 3 and size and size[0] * size[1] > 16:
            broken.append("small")
        if sorted(stage.bent) != sorted(broken):
            listed = quote(", ".join(stage.bent)) if stage.bent else "no rule"
            actual = quote(", ".join(broken)) if broken else "none"
            predicate = f"is said to bend {listed}, but it breaks {actual}"
            found.faults.add(stage.fault("wrong-bent", predicate))


def _broken_rules(i: int, recent: list[_Summary]) -> list[str]:
    """The rules that stage i breaks. It is the last of `recent`."""
    *before, this = recent
    change = this.tenths - before[-1].tenths
    if this.milestone:
        outdone = any(other.tenths > this.tenths for other in before)
    else:
        outdone = any(other.milestone and this.tenths > other.tenths for other in before)
    rules = {
        "rise": change > 22,
        "drop": change < -34,
        "start": i < 5 and not 0 <= change <= 10,
        "shape": this.size is not None and this.size == before[-1].size,
        "milestone": outdone,
    }
    return [rule for rule, broken in rules.items() if broken]


def _tone(i: int) -> str:
    return TONES[RHYTHM[i % len(RHYTHM)]]


def _summary(stage: Stage, board: StoredBoard | None) -> _Summary | None:
    if board is None:
        return None
    rating = board.rating.value if stage.rating is None else stage.rating
    if rating is None:
        return None
    size = (len(board.grid), len(board.grid[0])) if board.blocks else None
    return _Summary(in_parts(rating, 10), size, _tone(stage.number - 1) == "milestone")
