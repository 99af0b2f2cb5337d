"""From words to a finished crossword, or to several that really differ."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from math import isqrt
from typing import NamedTuple

from gridproof._core import limits
from gridproof._core.chance import Stream
from gridproof._core.errors import NoPuzzleError, listing
from gridproof._core.geometry import Letter, Position, Size
from gridproof._core.progress import Progress
from gridproof._core.puzzle import PlacedWord, Word

from ..value import Crossword, LeftOut, crossword_of
from .layout import ACROSS, Sketch
from .screening import joinable
from .search import Search, extent, fits, page_area, tall_area, transposed

# The budget is this many steps times n^1.5 for n words. A step is one try at placing a word.
STEPS = 1_250
MOST_STEPS = 950_000
MOST_CROSSING_STEPS = 360_000  # fewer, since a step that seeks crossings is slower
PLACING_STEPS = 200_000  # at the least, before a list is given up on
# Layouts that have more of their crossings in common than this look like one layout.
MOST_ALIKE = 0.5
TRIES_PER_ALTERNATIVE = 3


class Plan(NamedTuple):
    aim: str = "compact"  # or "crossings", "tall", "branching"
    cap: Size = Size(limits.GRID_SIDE, limits.GRID_SIDE)
    partial: bool = False
    effort: float = 1.0
    rtl: bool = False


def generate(words: Sequence[Word], plan: Plan, seed: int, progress: Progress) -> Crossword:
    words, left_out = joinable(words, plan.cap, plan.partial)
    numbers: dict[Letter, int] = {}
    spelled = [tuple(numbers.setdefault(c, len(numbers)) for c in word.letters) for word in words]
    steps = int(plan.effort * min(MOST_STEPS, STEPS * isqrt(len(words) ** 3)))
    spent = 0

    def spend(more: int) -> None:
        nonlocal spent
        spent += more
        progress(min(1.0, spent / max(1, steps)))

    search = Search(spelled, plan.cap, Stream(seed, plan.aim), spend)
    sketch = search.place_all(max(steps, PLACING_STEPS))
    if missing := [word.text for index, word in enumerate(words) if index not in sketch]:
        if not plan.partial:
            raise _not_found(missing, plan)
        left_out += [LeftOut(text, "no place was found for it") for text in missing]
    if plan.aim == "crossings":
        crossing_steps = min(steps * 2 // 3, int(plan.effort * MOST_CROSSING_STEPS))
        sketch = search.interlock(search.shrink(sketch, steps // 16), crossing_steps)
    elif plan.aim == "branching":
        sketch = search.shrink(sketch, steps // 200)
    else:
        sketch = search.shrink(sketch, steps, tall_area if plan.aim == "tall" else page_area)
    sketch = _turned(sketch, extent(sketch, spelled), plan)
    return replace(_puzzle(words, sketch, plan.rtl), left_out=tuple(left_out))


def _not_found(missing: list[str], plan: Plan) -> NoPuzzleError:
    capped = plan.cap != Plan().cap
    return NoPuzzleError(
        f"no layout{f' within {plan.cap}' if capped else ''} had a place for {listing(missing)}. "
        f"Try {'a larger `size`, ' if capped else ''}more `effort`, more words that share letters, "
        "or `partial=True` to leave out what does not fit.",
        missing,
    )


def _turned(sketch: Sketch, size: Size, plan: Plan) -> Sketch:
    """Wide leaves the most room for clues below, unless the cap or the aim says otherwise."""
    other = Size(size.columns, size.rows)
    wanted = size.columns > size.rows if plan.aim == "tall" else size.rows > size.columns
    turn = not fits(size, plan.cap) or (wanted and fits(other, plan.cap))
    return transposed(sketch) if turn else sketch


def _puzzle(words: Sequence[Word], sketch: Sketch, rtl: bool) -> Crossword:
    entries = []
    for index, (row, column, axis) in sketch.items():
        direction = "S" if axis != ACROSS else "W" if rtl else "E"
        text, letters, clue = words[index]
        entries.append(
            PlacedWord(text, letters, (row, -column if rtl else column), direction, clue)
        )
    return crossword_of(entries, rtl)


def _joints(puzzle: Crossword) -> set[tuple[tuple[str, int], ...]]:
    """Which letter of which word crosses which: the same for a shifted or transposed layout."""
    through: dict[Position, list[tuple[str, int]]] = {}
    for entry in puzzle.words:
        for index, cell in enumerate(entry.cells):
            through.setdefault(cell, []).append((entry.text, index))
    return {tuple(sorted(pair)) for pair in through.values() if len(pair) == 2}


def _likeness(one: Crossword, other: Crossword) -> float:
    ours, theirs = _joints(one), _joints(other)
    return len(ours & theirs) / len(ours | theirs) if ours | theirs else 1.0


def alternatives(
    words: Sequence[Word], plan: Plan, seed: int, count: int, progress: Progress
) -> list[Crossword]:
    """Up to `count` layouts, best first. Fewer come back when the words have no more."""
    others = [aim for aim in ("compact", "crossings", "tall", "branching") if aim != plan.aim]
    aims = islice(cycle([plan.aim, *others]), TRIES_PER_ALTERNATIVE * count + 8)
    found: list[Crossword] = []
    spares: list[Crossword] = []
    for attempt, aim in enumerate(aims):
        if len(found) == count:
            break
        # The best layouts of a short list are few, so later tries settle for looser ones.
        aimed = plan._replace(aim=aim if attempt < 2 * count else "branching")
        try:
            puzzle = generate(
                words, aimed, seed + attempt, lambda s: progress((len(found) + s) / count)
            )
        except NoPuzzleError:
            if not found:
                raise
            continue
        unlike = all(_likeness(puzzle, other) <= MOST_ALIKE for other in found)
        (found if unlike else spares).append(puzzle)
    for puzzle in spares:
        if len(found) < count and all(_likeness(puzzle, other) < 1 for other in found):
            found.append(puzzle)

    def rank(puzzle: Crossword) -> tuple[object, ...]:
        crossings = -puzzle.crossings if plan.aim == "crossings" else 0
        return len(puzzle.left_out), crossings, page_area(puzzle.size), -puzzle.crossings

    return sorted(found, key=rank)
