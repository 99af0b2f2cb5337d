"""Ordering boards into a campaign that climbs, with a rhythm.

Anything here that changes which rule a slot is said to bend needs a new VERSION.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gridproof._core.geometry import Size

VERSION = 1
_TONES = {".": "comfort", "+": "challenge", "-": "recovery", "!": "milestone"}
RHYTHM = [_TONES[mark] for mark in "....+..+.+-..+..+!-."]
# Each tone aims at a percentile of the boards that remain, rising from the first to the second.
AIMS = {"comfort": (1, 30), "challenge": (10, 70), "recovery": (0, 0), "milestone": (22, 100)}
# Ratings are in tenths here.
MOST_RISE, MOST_DROP = 22, 34
OPENING, MOST_OPENING_RISE = 5, 10  # the first stages never fall, and rise gently
NEAR = 5  # a milestone is the hardest within this many stages on either side
# What bending each rule costs, in tenths of a rating away from the aim.
COSTS = {"rise": 200, "drop": 200, "start": 100, "milestone": 100, "shape": 50}
LOOKED_AT = 60  # candidates on either side of the aim


class Level(NamedTuple):
    tenths: int
    id: str
    size: Size


def tone_of(slot: int) -> str:
    return RHYTHM[slot % len(RHYTHM)]


def bent_rules(before: Sequence[Level], level: Level) -> tuple[str, ...]:
    """The rules that `level` would break as the next stage."""
    if not before:
        return ()
    slot, step = len(before), level.tenths - before[-1].tenths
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
        "shape": level.size == before[-1].size,
    }
    return tuple(rule for rule, is_broken in broken.items() if is_broken)


def _next(campaign: list[Level], left: list[Level], first: int) -> Level:
    slot = len(campaign)
    low, high = AIMS[tone_of(slot)]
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
    aim = min(aim, len(left) - 1)

    def cost(level: Level) -> int:
        bends = sum(COSTS[rule] for rule in bent_rules(campaign, level))
        return abs(level.tenths - left[aim].tenths) + bends

    return min(left[max(0, aim - 4 * LOOKED_AT) : aim + LOOKED_AT], key=cost)


def ordered(kept: Sequence[Level], new: Sequence[Level]) -> list[tuple[Level, tuple[str, ...]]]:
    """The new levels, to follow the kept ones, each with the rules that its slot bends."""
    campaign, left, slots = list(kept), sorted(new), []
    while left:
        level = _next(campaign, left, len(kept))
        slots.append((level, bent_rules(campaign, level)))
        campaign.append(level)
        left.remove(level)
    return slots
