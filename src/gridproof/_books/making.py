"""Making every puzzle of a book: none twice, and graded where that is asked for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from gridproof._base.chance import Deck, derive
from gridproof._base.documents import fingerprint
from gridproof._base.errors import InputError, NoPuzzleError
from gridproof._base.progress import Progress
from gridproof._base.workers import Runner
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.options import LEVELS
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import MOST_REPEATS, Recipe, attempt

from .bookfile import Mistakes
from .entries import Entry

STRICT_RETRIES = 3  # before a short list settles for a looser layout


class Slot(NamedTuple):
    """The place of one puzzle in a book."""

    entry: Entry
    maker: Recipe[Any, Any] | Puzzle
    seed: int
    section: str
    rise: int | None  # which rise through the levels it is part of, if it is graded


def _first_attempt(job: tuple[Recipe[Any, Any] | Puzzle, int]) -> Puzzle | NoPuzzleError:
    maker, seed = job
    return maker if isinstance(maker, Puzzle) else attempt((maker, seed))


def _slots(entries: Sequence[Entry], book_seed: int, graded_book: bool) -> Iterator[Slot]:
    """A seed hangs on what its entry asks for, so that editing another entry cannot change it."""
    alike, decks = Counter[str](), dict[str, Deck]()
    section, rise = "", 0 if graded_book else None
    for number, entry in enumerate(entries, 1):
        maker, options = entry.maker, entry.options
        if options.section is not None and options.section != section:
            section, rise = options.section, 0 if graded_book else None
        if options.graded is not None and options.graded != bool(rise):
            rise = number if options.graded else None
        if isinstance(maker, Puzzle):
            yield Slot(entry, maker, 0, section, rise)
            continue
        asked = fingerprint(maker.signature())
        alike[asked] += 1
        first = derive(book_seed, asked, alike[asked]) if entry.seed is None else entry.seed
        seeds = [derive(first, "copy", copy) if copy else first for copy in range(options.copies)]
        # An entry with a seed of its own gives the same puzzles in any book.
        own_decks = decks if entry.seed is None else {}
        hands = [(maker.with_word_sample(own_decks, seed), seed) for seed in seeds]
        for level in maker.levels if maker.levels and rise is None else [None]:
            for hand, seed in hands:
                yield Slot(entry, hand.at_level(level) if level else hand, seed, section, rise)


def _with_levels(slots: list[Slot]) -> Iterator[Slot]:
    """Each rise shares its puzzles evenly among all the levels, or those its entries name."""
    totals, done = Counter(slot.rise for slot in slots), Counter[int | None]()
    for slot in slots:
        if slot.rise is not None and isinstance(slot.maker, Recipe):
            levels, last = sorted(slot.maker.levels or LEVELS), totals[slot.rise] - 1
            if last < len(levels):  # So few must still end on the highest.
                step = done[slot.rise] * (len(levels) - 1) // max(1, last)
            else:
                step = done[slot.rise] * len(levels) // totals[slot.rise]
            slot = slot._replace(maker=slot.maker.at_level(levels[step]))
        done[slot.rise] += 1
        yield slot


def _grade(puzzle: Puzzle) -> tuple[int, float]:
    if not isinstance(puzzle, ListPuzzle):
        return max(LEVELS) + 1, 0
    return puzzle.level or 0, puzzle.difficulty or 0


def _in_order(made: list[tuple[Slot, Puzzle]]) -> Iterator[tuple[Slot, Puzzle]]:
    """Within a section, graded puzzles go by level and then by rating. Unrated kinds follow."""
    for (_, rise), group in groupby(made, key=lambda pair: (pair[0].section, pair[0].rise)):
        if rise is None:
            yield from group
        else:
            yield from sorted(group, key=lambda pair: _grade(pair[1]))


def _unseen(slot: Slot, puzzle: Puzzle, seen: dict[object, str]) -> Puzzle:
    """The puzzle, or, if the book has it already, one from a later attempt."""
    maker, retries = slot.maker, 0
    while twin := seen.get(puzzle.duplicate_key()):
        repeats = f"it only repeats the puzzle of {twin}. Change or remove one."
        if isinstance(maker, Puzzle):
            raise InputError(repeats)
        if retries == MOST_REPEATS:
            raise NoPuzzleError(repeats)
        if retries == STRICT_RETRIES:
            maker = maker.loosened()
        puzzle = maker.make(derive(slot.seed, "again", retries))
        retries += 1
    return puzzle


def make_entries(
    entries: Sequence[Entry],
    seed: int,
    graded: bool,
    runner: Runner,
    mistakes: Mistakes,
    progress: Progress,
) -> list[tuple[Slot, Puzzle]]:
    slots = list(_with_levels(list(_slots(entries, seed, graded))))
    made: list[tuple[Slot, Puzzle]] = []
    seen: dict[object, str] = {}  # the place of each puzzle so far
    failed: set[str] = set()
    firsts = runner.map(_first_attempt, ((slot.maker, slot.seed) for slot in slots))
    for done, (slot, first) in enumerate(zip(slots, firsts, strict=True), 1):
        progress(done / len(slots))
        place = slot.entry.place
        if place in failed:
            continue
        try:
            if isinstance(first, NoPuzzleError):
                raise first
            puzzle = _unseen(slot, first, seen)
        except (InputError, NoPuzzleError) as error:
            mistakes.add(place, error)
            failed.add(place)
        else:
            seen[puzzle.duplicate_key()] = place
            made.append((slot, puzzle))
    return list(_in_order(made))
