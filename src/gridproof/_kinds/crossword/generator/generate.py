"""From words to a finished crossword, or to several that really differ."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from math import isqrt
from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.chance import Stream
from gridproof._base.errors import NoPuzzleError, listing
from gridproof._base.geometry import Letter, Position, Size
from gridproof._base.progress import Progress
from gridproof._words.wordlist import PlacedWord, Word

from ..grid import LeftOut
from ..puzzle import Crossword, crossword_of
from .editing import Editor
from .exhaustive import OutOfStepsError, any_layout
from .layout import ACROSS, DOWN, Sketch, Spelled, Spot, fits
from .pieces import draw, fewest_pieces, set_out
from .screening import WAYS_OUT, islands, joinable
from .search import Search, extent, page_area, tall_area, transposed

# The budget is this many steps times n^1.5 for n words. A step is one try at placing a word.
# Three times as many would make a grid only one or two hundredths smaller.
STEPS = 400
LEAST_STEPS_PER_WORD, LEAST_WORDS = 3_000, 10  # A short list is quick anyway, so it gets more.
MOST_STEPS = 350_000
MOST_CROSSING_STEPS = 360_000
PLACING_STEPS = 200_000  # at the least, before a list is given up on
QUICK_STEPS_PER_WORD = 1_000  # for a first try, where there is something to fall back on
# A list this short is searched exhaustively, from each of a few words in turn.
SHORT_LIST, EXHAUSTIVE_STEPS, STARTS = 20, 240_000, 3
SPLITTING_STEPS, MOST_SPLITS = 200_000, 600  # one split of n words takes about n^2
# Layouts that have more of their crossings in common than this look like one layout.
MOST_ALIKE = 0.5
TRIES_PER_ALTERNATIVE = 3
_NO_PLACE = "no place was found for it"


class Plan(NamedTuple):
    aim: str = "compact"  # or "crossings", "tall", "branching"
    cap: Size = Size(limits.GRID_SIDE, limits.GRID_SIDE)
    partial: bool = False
    effort: float = 1.0
    rtl: bool = False
    groups: bool = False  # words that cannot join may lie in pieces of their own


class Draw(NamedTuple):
    """Words to lay out, with one way to do it if that is known."""

    words: Sequence[Word]
    known: Sketch | None = None


def _spelled(words: Sequence[Word]) -> list[Spelled]:
    numbers: dict[Letter, int] = {}
    return [tuple(numbers.setdefault(c, len(numbers)) for c in word.letters) for word in words]


def joining(candidates: Sequence[Word], count: int, plan: Plan, seed: int) -> Draw:
    """`count` of the candidates that form a crossword, the earliest as far as that allows."""
    usable = [word for word in candidates if 2 <= len(word.letters) <= max(plan.cap)]
    roomy = {word for island in islands(usable) if len(island) >= count for word in island}
    pool = [word for word in usable if word in roomy]
    piece = draw(_spelled(pool), count, plan.cap, Stream(seed, "draw")) if pool else {}
    if len(piece) == count:
        return Draw([pool[word] for word in piece], dict(enumerate(piece.values())))
    preferred = dict.fromkeys([*(pool[word] for word in piece), *usable, *candidates])
    return Draw(list(preferred)[:count])


def generate(drawn: Draw, plan: Plan, seed: int, progress: Progress) -> Crossword:
    words, left_out = joinable(drawn.words, plan.cap, plan.partial, plan.groups)
    spelled = _spelled(words)
    least = LEAST_STEPS_PER_WORD * min(len(words), LEAST_WORDS)
    steps = int(plan.effort * max(least, min(MOST_STEPS, STEPS * isqrt(len(words) ** 3))))
    spent = 0

    def spend(more: int) -> None:
        nonlocal spent
        spent += more
        progress(min(1.0, spent / max(1, steps)))

    search = Search(spelled, plan.cap, Stream(seed, plan.aim), spend)
    piece, impossible = _largest_piece(search, words, drawn.known, plan, steps)
    missing = [word.text for index, word in enumerate(words) if index not in piece]
    if missing and plan.groups:
        sketch = _in_groups(search, piece, plan, steps)
    elif missing and not plan.partial:
        raise _no_layout(missing, plan, impossible)
    else:
        left_out += [LeftOut(text, _NO_PLACE) for text in missing]
        sketch = _improved(search, piece, plan, steps)
    sketch = _turned(sketch, extent(sketch, spelled), plan)
    return replace(_puzzle(words, sketch, plan.rtl), left_out=tuple(left_out))


def edit(drawn: Draw, old: Crossword, plan: Plan, seed: int, progress: Progress) -> Crossword:
    """With the words that `old` has too where they were, as far as that can be."""
    words, left_out = joinable(drawn.words, plan.cap, plan.partial, plan.groups)
    places = {word.letters: word for word in old.words}
    spots = {}
    for index, word in enumerate(words):
        if was := places.get(word.letters):
            row, column = was.at
            column = old.size.columns - 1 - column if old.rtl else column
            spots[index] = Spot(row, column, DOWN if was.direction == "S" else ACROSS)
    still_out = {text for text, _ in old.left_out if plan.partial}
    wanted = [index for index, word in enumerate(words) if word.text not in still_out]
    editor = Editor(_spelled(words), spots, old.size, plan.cap, plan.groups, Stream(seed, "edit"))
    sketch = editor.with_fewest_moves(wanted, plan.partial) if spots else None
    if not sketch:
        return generate(drawn, plan, seed, progress)
    left_out += [LeftOut(w.text, _NO_PLACE) for i, w in enumerate(words) if i not in sketch]
    return replace(_puzzle(words, sketch, plan.rtl), left_out=tuple(left_out))


def _largest_piece(
    search: Search, words: list[Word], known: Sketch | None, plan: Plan, steps: int
) -> tuple[Sketch, bool]:
    """The most words that were joined, and whether it is proven that not all can be."""
    apart, short = len(islands(words)) > 1, len(words) <= SHORT_LIST
    if known or apart or short:  # Something better than walking on is at hand.
        piece = search.place_all(QUICK_STEPS_PER_WORD * len(words))
        if len(piece) == len(words) or apart:
            return piece, apart
        if known:
            return known, False
        missing_first = sorted(range(len(words)), key=piece.__contains__)
        with suppress(OutOfStepsError):
            budget = int(EXHAUSTIVE_STEPS * max(1, plan.effort))
            whole = any_layout(search.words, plan.cap, missing_first[:STARTS], budget)
            return whole or piece, not whole
    return search.place_all(max(2 * steps, PLACING_STEPS)), False


def _improved(search: Search, piece: Sketch, plan: Plan, steps: int) -> Sketch:
    if plan.aim == "crossings":
        crossing_steps = min(steps * 3 // 2, int(plan.effort * MOST_CROSSING_STEPS))
        return search.interlock(search.shrink(piece, steps // 6), crossing_steps)
    if plan.aim == "branching":
        return search.shrink(piece, steps // 70)
    return search.shrink(piece, steps, tall_area if plan.aim == "tall" else page_area)


def _in_groups(search: Search, largest: Sketch, plan: Plan, steps: int) -> Sketch:
    words = search.words
    tries = 1 + int(plan.effort * SPLITTING_STEPS) // len(words) ** 2
    pieces = [
        _improved(search, piece, plan, steps * len(piece) // len(words))
        if len(piece) > 2
        else piece
        for piece in fewest_pieces(words, largest, plan.cap, min(tries, MOST_SPLITS), search.stream)
    ]
    if whole := set_out(pieces, words, plan.cap):
        return whole
    raise NoPuzzleError(
        f"the {len(pieces)} groups of words did not fit within {plan.cap}. Try a larger `size`, "
        "or fewer words."
    )


def _no_layout(missing: list[str], plan: Plan, impossible: bool) -> NoPuzzleError:
    capped = plan.cap != Plan().cap
    within = f" within {plan.cap}" if capped else ""
    lack = f"had no place for {listing(missing)}."
    if impossible:
        cause = f"these words form no crossword{within}. The best try {lack}"
    else:
        cause = f"no layout{within} held every word. The best {lack}"
    return NoPuzzleError(
        f"{cause} {'Try a larger `size`, or add' if capped else 'Add'} words that share their "
        f"letters, {WAYS_OUT}",
        missing,
        impossible,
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
        (text, letters, clue, picture, _), at = words[index], (row, -column if rtl else column)
        entries.append(PlacedWord(text, letters, at, direction, clue, picture=picture))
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
    drawn: Draw, plan: Plan, seed: int, count: int, progress: Progress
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
                drawn, aimed, seed + attempt, lambda s: progress((len(found) + s) / count)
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
