"""Ordering puzzles into a campaign that climbs, with a rhythm.

Anything here that changes which rule a slot is said to bend needs a new VERSION.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gridproof._base.geometry import Size

VERSION = 2
_TONES = {".": "comfort", "+": "challenge", "-": "recovery", "!": "milestone"}
RHYTHM = [_TONES[mark] for mark in "....+..+.+-..+..+!-."]
# Each tone aims at a percentile of the boards that remain, rising from the first to the second.
AIMS = {"comfort": (1, 30), "challenge": (10, 70), "recovery": (0, 0), "milestone": (22, 100)}
# Version 1 aimed its comfort stages so high that small boards were left over for the very end.
LATER_AIMS = AIMS | {"comfort": (0, 6)}
# Ratings are in tenths here.
MOST_RISE, MOST_DROP = 22, 34
OPENING, MOST_OPENING_RISE = 5, 10  # the first stages never fall, and rise gently
SMALL_STAGES, SMALL_CELLS = 3, 16  # from version 2, so many stages open with boards this small
NEAR = 5  # a milestone is the hardest within this many stages on either side
# What bending each rule costs, in tenths of a rating away from the aim.
COSTS = {"small": 0, "rise": 200, "drop": 200, "start": 100, "milestone": 100, "shape": 50}
LOOKED_AT = 60  # candidates on either side of the aim


class Level(NamedTuple):
    tenths: int
    id: str
    size: Size | None  # for boards alone: other kinds have no rules about shape


def tone_of(slot: int) -> str:
    return RHYTHM[slot % len(RHYTHM)]


def _is_large(level: Level) -> bool:
    return level.size is not None and level.size.rows * level.size.columns > SMALL_CELLS


def bent_rules(before: Sequence[Level], slot: int, level: Level, version: int) -> tuple[str, ...]:
    """The rules that `level` would break in this slot. Only the stages before it count."""
    too_large = version > 1 and slot < SMALL_STAGES and _is_large(level)
    if not slot:
        return ("small",) if too_large else ()
    step = level.tenths - before[slot - 1].tenths
    near = range(max(0, slot - NEAR), slot)
    if tone_of(slot) == "milestone":
        outdone = any(before[i].tenths > level.tenths for i in near)
    else:
        outdone = any(tone_of(i) == "milestone" and level.tenths > before[i].tenths for i in near)
    broken = {
        "rise": step > MOST_RISE,
        "drop": -step > MOST_DROP,
        "start": slot < OPENING and not 0 <= step <= MOST_OPENING_RISE,
        "milestone": outdone,
        "shape": level.size is not None and level.size == before[slot - 1].size,
        "small": too_large,
    }
    return tuple(rule for rule, is_broken in broken.items() if is_broken)


def _next(campaign: list[Level], left: list[Level], first: int, version: int) -> Level:
    slot = len(campaign)
    if version > 1 and slot < SMALL_STAGES and not all(map(_is_large, left)):
        small = (level for level in left if not _is_large(level))
        return min(
            small,
            key=lambda level: level.tenths + 3 * len(bent_rules(campaign, slot, level, version)),
        )
    low, high = (LATER_AIMS if version > 1 else AIMS)[tone_of(slot)]
    done, total = slot - first, slot - first + len(left)
    aim = (
        0
        if slot < OPENING - 1
        else (len(left) - 1) * (low * total + (high - low) * done) // (100 * total)
    )
    ahead = range(slot + 1, slot + len(left))
    if any(tone_of(i) == "milestone" for i in ahead[: len(RHYTHM)]):
        left = left[:-1]  # The hardest board is saved for a milestone.
    elif tone_of(slot) == "milestone":
        # It must outdo the stages just after it, and little is left to choose them from.
        aim = max(aim, min(len(left) - 1, NEAR))
    if version > 1 and tone_of(slot) == "challenge":
        aim = max(aim, 1)  # However few are left, the stage after it can then be easier.
    aim = min(aim, len(left) - 1)

    def cost(level: Level) -> int:
        bends = sum(COSTS[rule] for rule in bent_rules(campaign, slot, level, version))
        return abs(level.tenths - left[aim].tenths) + bends

    return min(left[max(0, aim - 4 * LOOKED_AT) : aim + LOOKED_AT], key=cost)


def ordered(kept: Sequence[Level], new: Sequence[Level], version: int = VERSION) -> list[Level]:
    """The new levels, to follow the kept ones."""
    campaign, left = list(kept), sorted(new)
    while left:
        campaign.append(_next(campaign, left, len(kept), version))
        left.remove(campaign[-1])
    return campaign[len(kept) :]
