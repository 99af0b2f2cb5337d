"""Make a crossword from words, or say why there is none. Also make edits and alternatives."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, cycle, islice
from math import isqrt
from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.chance import Stream
from gridproof._base.errors import InputError, NoPuzzleError, listing
from gridproof._base.geometry import Letter, Size
from gridproof._base.progress import Progress
from gridproof._words.wordlist import PlacedWord, Word

from ..grid import LeftOut
from ..puzzle import Crossword, crossword_of
from .editing import Editor
from .exhaustive import OutOfStepsError, any_layout
from .layout import (
    ACROSS,
    DOWN,
    Spelled,
    Spot,
    Spots,
    extent,
    fits,
    page_area,
    tall_area,
    transposed,
)
from .pieces import arranged, fewest_pieces, joining_piece
from .search import Search

# The budget is this many steps times n^1.5 for n words. A step is one try at placing a word.
# Three times as many would make a grid only about two hundredths smaller.
STEPS = 400
LEAST_STEPS_PER_WORD, LEAST_WORDS = 3_000, 10  # A short list is quick anyway, so it gets more.
MOST_STEPS = 350_000
MOST_CROSSING_STEPS = 440_000
# Packing takes this much of the budget: the least for a long list, where a beam search does most.
PACKING_TENTHS = 5, 13
PLACING_STEPS = 200_000  # at the least, before a list is given up on
QUICK_STEPS_PER_WORD = 1_000  # for a first try, where there is something to fall back on
# A list this short is searched exhaustively, from each of a few words in turn.
SHORT_LIST, EXHAUSTIVE_STEPS, STARTS = 20, 240_000, 3
SPLITTING_STEPS, MOST_SPLITS = 200_000, 600  # one split of n words takes about n^2
# Layouts that have more of their crossings in common than this look like one layout.
MOST_ALIKE = 0.5
TRIES_PER_ALTERNATIVE = 3
MOST_GROUPS_NAMED = 6
_OR_PARTIAL = "or give `partial=True` to make a puzzle from the rest."
_OR_GROUPS = (
    "or give `groups=True` to keep every word in separate pieces, "
    "or `partial=True` to leave out what does not fit."
)


class Plan(NamedTuple):
    aim: str = "compact"  # or "crossings", "tall", "branching"
    cap: Size = Size(limits.GRID_SIDE, limits.GRID_SIDE)  # the largest grid allowed
    partial: bool = False
    effort: float = 1.0
    rtl: bool = False
    groups: bool = False  # words that cannot join may lie in pieces of their own


class Draw(NamedTuple):
    """Holds the words to lay out, and one layout of them if that is known."""

    words: Sequence[Word]
    known: Spots | None = None


def _spelled(words: Sequence[Word]) -> list[Spelled]:
    numbers: dict[Letter, int] = {}
    return [tuple(numbers.setdefault(c, len(numbers)) for c in word.letters) for word in words]


def _letter_groups(words: Sequence[Word]) -> list[list[Word]]:
    """Return the words in groups that share no letter with each other, the largest first."""
    groups: dict[int, list[int]] = {}  # by their letters, with one bit for each
    for index, spelled in enumerate(_spelled(words)):
        letters, members = sum({1 << letter for letter in spelled}), [index]
        for other in [other for other in groups if other & letters]:
            members += groups.pop(other)
            letters |= other
        groups[letters] = members
    found = [[words[index] for index in group] for group in sorted(map(sorted, groups.values()))]
    return sorted(found, key=lambda group: (-len(group), -sum(len(w.letters) for w in group)))


def _joinable(words: Sequence[Word], plan: Plan) -> tuple[list[Word], list[LeftOut]]:
    """Return the words to lay out, and those that can never join, which only `partial` allows."""
    cap = plan.cap
    short = [word.text for word in words if len(word.letters) < 2]
    long = [word.text for word in words if len(word.letters) > max(cap)]
    usable = [word for word in words if 2 <= len(word.letters) <= max(cap)]
    main, *others = [usable] if plan.groups or not usable else _letter_groups(usable)
    apart = [[word.text for word in group] for group in others]
    if plan.partial and main:
        return main, [
            *(LeftOut(text, "it has only one letter") for text in short),
            *(LeftOut(text, f"it cannot fit within {cap}") for text in long),
            *(LeftOut(text, "it shares no letter with the puzzle") for text in chain(*apart)),
        ]
    if short:
        cause = f"A crossword cannot hold a one-letter word: {listing(short)}."
        raise InputError(f"{cause} Remove it, {_OR_PARTIAL}", short)
    if long:
        longest = max(len(word.letters) for word in words)
        cause = f"{listing(long)} cannot fit within {cap}. Give a `size` of {longest} or more"
        raise NoPuzzleError(f"{cause}, {_OR_PARTIAL}", long, impossible=True)
    if apart:
        raise _no_shared_letter([word.text for word in main], apart)
    return main, []


def _no_shared_letter(main: list[str], apart: list[list[str]]) -> NoPuzzleError:
    causes = [
        f"{listing(group)} share no letter with {listing(main)}"
        if len(group) > 1
        else f"{listing(group)} shares no letter with any other word"
        for group in apart[:MOST_GROUPS_NAMED]
    ]
    if more := list(chain(*apart[MOST_GROUPS_NAMED:])):
        causes.append(f"{listing(more)} cannot join either")
    message = f"{'; '.join(causes)}. Add a word that links them, {_OR_GROUPS}"
    return NoPuzzleError(message, list(chain(*apart)), impossible=True)


def joining(candidates: Sequence[Word], count: int, plan: Plan, seed: int) -> Draw:
    """Pick `count` candidates that form a crossword, the earliest as far as that allows."""
    usable = [word for word in candidates if 2 <= len(word.letters) <= max(plan.cap)]
    linked = {word for group in _letter_groups(usable) if len(group) >= count for word in group}
    pool = [word for word in usable if word in linked]
    piece = joining_piece(_spelled(pool), count, plan.cap, Stream(seed, "draw")) if pool else {}
    if len(piece) == count:
        return Draw([pool[word] for word in piece], dict(enumerate(piece.values())))
    preferred = dict.fromkeys([*(pool[word] for word in piece), *usable, *candidates])
    return Draw(list(preferred)[:count])


def generate(drawn: Draw, plan: Plan, seed: int, progress: Progress) -> Crossword:
    """Return a crossword of the words.

    Words that cannot join form separate pieces if `plan.groups`, are left out if `plan.partial`,
    and are otherwise named in an error.
    """
    words, left_out = _joinable(drawn.words, plan)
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
        spots = _in_groups(search, piece, plan, steps)
    elif missing and not plan.partial:
        raise _no_layout(missing, plan, impossible)
    else:
        spots = _improved(search, piece, plan, steps)
    return _crossword(words, _turned(spots, extent(spots, spelled), plan), plan.rtl, left_out)


def edit(drawn: Draw, old: Crossword, plan: Plan, seed: int, progress: Progress) -> Crossword:
    """Return a crossword in which the words that `old` has too stay put, as far as they can."""
    words, left_out = _joinable(drawn.words, plan)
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
    if spots and (edited := editor.with_fewest_moves(wanted, plan.partial)):
        return _crossword(words, edited, plan.rtl, left_out)
    return generate(drawn, plan, seed, progress)


def _largest_piece(
    search: Search, words: list[Word], known: Spots | None, plan: Plan, steps: int
) -> tuple[Spots, bool]:
    """Return the largest layout found, and whether it is proven that none has every word."""
    apart, short = len(_letter_groups(words)) > 1, len(words) <= SHORT_LIST
    if known or apart or short:  # These have a quicker way than a long search.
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


def _improved(search: Search, piece: Spots, plan: Plan, steps: int) -> Spots:
    """Return a layout of the same words that better meets the plan's aim."""
    if plan.aim == "crossings":
        crossing_steps = min(2 * steps, int(plan.effort * MOST_CROSSING_STEPS))
        return search.interlock(search.pack(piece, steps // 6), crossing_steps)
    if plan.aim == "branching":
        return search.shrink(piece, steps // 70)
    least, most = PACKING_TENTHS
    steps = steps * max(least, min(most, most * LEAST_WORDS // len(piece))) // 10
    return search.pack(piece, steps, tall_area if plan.aim == "tall" else page_area)


def _in_groups(search: Search, largest: Spots, plan: Plan, steps: int) -> Spots:
    """Return a layout of every word, in as few separate pieces as were found."""
    words = search.words
    tries = 1 + int(plan.effort * SPLITTING_STEPS) // len(words) ** 2
    pieces = [
        _improved(search, piece, plan, steps * len(piece) // len(words))
        if len(piece) > 2
        else piece
        for piece in fewest_pieces(words, largest, plan.cap, min(tries, MOST_SPLITS), search.stream)
    ]
    if whole := arranged(pieces, words, plan.cap):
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
        f"letters, {_OR_GROUPS}",
        missing,
        impossible,
    )


def _turned(spots: Spots, size: Size, plan: Plan) -> Spots:
    """Turn the layout to be wide, which leaves room for clues, unless the plan says otherwise."""
    other = Size(size.columns, size.rows)
    wanted = size.columns > size.rows if plan.aim == "tall" else size.rows > size.columns
    turn = not fits(size, plan.cap) or (wanted and fits(other, plan.cap))
    return transposed(spots) if turn else spots


def _crossword(
    words: Sequence[Word], spots: Spots, rtl: bool, left_out: list[LeftOut]
) -> Crossword:
    """Return the puzzle for a layout. Any word that has no spot is added to those left out."""
    placed = []
    for index, (row, column, axis) in spots.items():
        direction = "S" if axis != ACROSS else "W" if rtl else "E"
        (text, letters, clue, picture, _), at = words[index], (row, -column if rtl else column)
        placed.append(PlacedWord(text, letters, at, direction, clue, picture=picture))
    missing = (word.text for index, word in enumerate(words) if index not in spots)
    unplaced = (LeftOut(text, "no place was found for it") for text in missing)
    return replace(crossword_of(placed, rtl), left_out=(*left_out, *unplaced))


def _crossings(puzzle: Crossword) -> set[frozenset[tuple[str, int]]]:
    """Return which letter of which word crosses which. Turning a layout does not change that."""
    pairs = (pair.items() for pair in puzzle.words_at.values() if len(pair) == 2)
    return {frozenset((puzzle.words[word].text, index) for word, index in pair) for pair in pairs}


def _likeness(one: Crossword, other: Crossword) -> float:
    """Return the share of two layouts' crossings that both have, from 0 to 1."""
    ours, theirs = _crossings(one), _crossings(other)
    return len(ours & theirs) / len(ours | theirs) if ours | theirs else 1.0


def alternatives(
    drawn: Draw, plan: Plan, seed: int, count: int, progress: Progress
) -> list[Crossword]:
    """Return up to `count` different layouts, best first, or fewer if the words have no more."""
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
