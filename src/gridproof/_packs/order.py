"""Ordering puzzles so that stages get harder, with an easier one now and then.

A *slot* is a place in the campaign, from 0. Its *tone* says how hard it should be beside the stages
near it. A *finale* is the last stage that a build adds, and should be the hardest up to there. Any
change to the rules that a stage is said to bend needs a new VERSION.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gridproof._base.geometry import Size
from gridproof._puzzle.supply import SMALL_CELLS, SMALL_STAGES

VERSION = 3
FIRST_WITH_FINALES = 3
_TONES = {".": "comfort", "+": "challenge", "-": "recovery", "!": "milestone"}
RHYTHM = [_TONES[mark] for mark in "....+..+.+-..+..+!-."]
# Each tone aims at a percentile of the puzzles that remain. It rises between these two.
AIMS = {"comfort": (1, 30), "challenge": (10, 70), "recovery": (0, 0), "milestone": (22, 100)}
# Version 1 aimed its comfort stages so high that small boards were left over for the very end.
LATER_AIMS = AIMS | {"comfort": (0, 6)}
# Ratings are in tenths here.
MOST_RISE, MOST_DROP = 22, 34
OPENING, MOST_OPENING_RISE = 5, 10  # the first stages never fall, and rise gently
NEAR = 5  # a milestone is the hardest within this many stages on either side
# What bending each rule costs, in tenths of a rating away from the aim.
COSTS = {"small": 0, "rise": 200, "drop": 200, "start": 100, "milestone": 100, "shape": 50}
MOST_LEAD = 15  # of an easy stage, over the easiest puzzle that is left
LOOKED_AT = 60  # candidates on either side of the aim


class RatedPuzzle(NamedTuple):
    tenths: int  # its rating
    id: str
    size: Size | None  # None, for a kind that has no rules about shape


def tone_of(slot: int) -> str:
    return RHYTHM[slot % len(RHYTHM)]


def _is_large(puzzle: RatedPuzzle) -> bool:
    return puzzle.size is not None and puzzle.size.rows * puzzle.size.columns > SMALL_CELLS


def bent_rules(
    before: Sequence[RatedPuzzle], slot: int, puzzle: RatedPuzzle, version: int
) -> tuple[str, ...]:
    """Name the rules that a puzzle would break in this slot, given the stages before it."""
    too_large = version > 1 and slot < SMALL_STAGES and _is_large(puzzle)
    if not slot:
        return ("small",) if too_large else ()
    step = puzzle.tenths - before[slot - 1].tenths
    near = range(max(0, slot - NEAR), slot)
    if tone_of(slot) == "milestone":
        outdone = any(before[i].tenths > puzzle.tenths for i in near)
    else:
        outdone = any(tone_of(i) == "milestone" and puzzle.tenths > before[i].tenths for i in near)
    broken = {
        "rise": step > MOST_RISE,
        "drop": -step > MOST_DROP,
        "start": slot < OPENING and not 0 <= step <= MOST_OPENING_RISE,
        "milestone": outdone,
        "shape": puzzle.size is not None and puzzle.size == before[slot - 1].size,
        "small": too_large,
    }
    return tuple(rule for rule, is_broken in broken.items() if is_broken)


def bent_by_finale(campaign: Sequence[RatedPuzzle], slot: int, version: int) -> tuple[str, ...]:
    """Name the rules that a finale breaks. It may outdo a milestone, and must outdo every stage."""
    puzzle = campaign[slot]
    bent = [rule for rule in bent_rules(campaign, slot, puzzle, version) if rule != "milestone"]
    is_outdone = any(other.tenths > puzzle.tenths for other in campaign[:slot])
    return (*bent, "finale") if is_outdone else tuple(bent)


def _best_for_next_slot(
    campaign: list[RatedPuzzle], left: list[RatedPuzzle], first: int, version: int
) -> RatedPuzzle:
    """Return the puzzle left whose rating is nearest the slot's aim, and that bends few rules."""
    slot = len(campaign)
    if version > 1 and slot < SMALL_STAGES and not all(map(_is_large, left)):
        small = (puzzle for puzzle in left if not _is_large(puzzle))
        return min(
            small,
            key=lambda puzzle: puzzle.tenths + 3 * len(bent_rules(campaign, slot, puzzle, version)),
        )
    low, high = (LATER_AIMS if version > 1 else AIMS)[tone_of(slot)]
    done, total = slot - first, slot - first + len(left)
    aim = (len(left) - 1) * (low * total + (high - low) * done) // (100 * total)
    if slot < OPENING - 1:
        aim = 0
    ahead = range(slot + 1, slot + len(left))
    if any(tone_of(i) == "milestone" for i in ahead[: len(RHYTHM)]):
        left = left[:-1]  # The hardest puzzle is saved for a milestone.
    elif tone_of(slot) == "milestone":
        # It must outdo the stages just after it, and little is left to choose them from.
        aim = max(aim, min(len(left) - 1, NEAR))
    if version > 1 and tone_of(slot) == "challenge":
        aim = max(aim, 1)  # However few are left, the stage after it can then be easier.
    if version > 2 and slot >= OPENING and tone_of(slot) in ("comfort", "recovery"):
        # Otherwise the stages would climb away from the easiest puzzle, and leave it for the end.
        left = [puzzle for puzzle in left if puzzle.tenths <= left[0].tenths + MOST_LEAD]
    aim = min(aim, len(left) - 1)

    def cost(puzzle: RatedPuzzle) -> int:
        bends = sum(COSTS[rule] for rule in bent_rules(campaign, slot, puzzle, version))
        return abs(puzzle.tenths - left[aim].tenths) + bends

    return min(left[max(0, aim - 4 * LOOKED_AT) : aim + LOOKED_AT], key=cost)


def ordered(
    kept: Sequence[RatedPuzzle], new: Sequence[RatedPuzzle], version: int = VERSION
) -> list[RatedPuzzle]:
    """Return the new puzzles in the order in which they should follow the kept ones."""
    campaign, left = list(kept), sorted(new)
    finale = [left.pop()] if left and version >= FIRST_WITH_FINALES else []
    while left:
        campaign.append(_best_for_next_slot(campaign, left, len(kept), version))
        left.remove(campaign[-1])
    return campaign[len(kept) :] + finale
