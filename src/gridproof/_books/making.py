"""Making every puzzle of a book: none twice, each fitted to its page, and graded if asked."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple, cast

from gridproof._base.chance import Deck, derive
from gridproof._base.documents import fingerprint
from gridproof._base.errors import InputError, NoPuzzleError
from gridproof._base.geometry import Size
from gridproof._base.options import declared
from gridproof._base.progress import Progress
from gridproof._base.workers import Runner
from gridproof._output.options import PuzzleLookOptions
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.options import LEVELS
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import MOST_REPEATS, Recipe, attempt, fits_in

from .bookfile import BookEntry, Mistakes
from .manuscript import BookPuzzle
from .options import BookOptions

STRICT_RETRIES = 3  # After so many repeats, a short list gets a looser layout.
# A new grid may reorder its clues, or a graded section, and so change the room on a page.
MOST_FITTINGS = 3


class Slot(NamedTuple):
    """One puzzle's place in a book, and what will fill it."""

    entry: BookEntry
    source: Recipe[Any, Any] | Puzzle  # the entry's, at one level and with one pick of words
    seed: int
    section: str
    run: int | None  # Graded slots with the same number rise through the levels together.


class Made(NamedTuple):
    slot: Slot
    content: BookPuzzle


def _slots(entries: Sequence[BookEntry], book_seed: int, is_graded: bool) -> Iterator[Slot]:
    """Yield a slot for each copy and level of each entry.

    A seed depends on what its entry asks for, so editing another entry cannot change it.
    """
    alike, decks = Counter[str](), dict[str, Deck]()
    section, run = "", 0 if is_graded else None
    for number, entry in enumerate(entries, 1):
        _, source, options = entry
        if options.section is not None and options.section != section:
            section, run = options.section, 0 if is_graded else None
        if options.graded is not None and options.graded != bool(run):
            run = number if options.graded else None
        if isinstance(source, Puzzle):
            yield Slot(entry, source, 0, section, run)
            continue
        asked, own_seed = fingerprint(source.signature()), source.options.seed
        alike[asked] += 1
        first = derive(book_seed, asked, alike[asked]) if own_seed is None else own_seed
        seeds = [derive(first, "copy", copy) if copy else first for copy in range(options.copies)]
        # An entry with a seed of its own gives the same puzzles in any book.
        own_decks = decks if own_seed is None else {}
        sampled = [(source.with_word_sample(own_decks, seed), seed) for seed in seeds]
        for level in source.levels if source.levels and run is None else [None]:
            for recipe, seed in sampled:
                yield Slot(entry, recipe.at_level(level) if level else recipe, seed, section, run)


def _with_levels(slots: list[Slot]) -> Iterator[Slot]:
    """Share each graded run's slots evenly among all the levels, or those that an entry names."""
    totals, done = Counter(slot.run for slot in slots), Counter[int | None]()
    for slot in slots:
        if slot.run is not None and isinstance(slot.source, Recipe):
            levels, last = sorted(slot.source.levels or LEVELS), totals[slot.run] - 1
            if last < len(levels):  # Even a short run ends on the highest level.
                step = done[slot.run] * (len(levels) - 1) // max(1, last)
            else:
                step = done[slot.run] * len(levels) // totals[slot.run]
            slot = slot._replace(source=slot.source.at_level(levels[step]))
        done[slot.run] += 1
        yield slot


def _grade(made: Made) -> tuple[int, float]:
    """Return a sort key of level and then rating. Kinds that have no levels come last."""
    puzzle = made.content.puzzle
    if not isinstance(puzzle, ListPuzzle):
        return max(LEVELS) + 1, 0
    return puzzle.level or 0, puzzle.difficulty or 0


def _in_order(made: list[Made]) -> list[Made]:
    ordered: list[Made] = []
    for (run, _), group in groupby(made, lambda each: (each.slot.run, each.slot.section)):
        puzzles = list(group)
        ordered += puzzles if run is None else sorted(puzzles, key=_grade)
    return ordered


def _first_attempt(job: tuple[Recipe[Any, Any] | Puzzle, int]) -> Puzzle | NoPuzzleError:
    source, seed = job
    return source if isinstance(source, Puzzle) else attempt((source, seed))


def _new_puzzle(slot: Slot, puzzle: Puzzle | NoPuzzleError, seen: dict[object, str]) -> Puzzle:
    """Return the slot's first puzzle or, if the book has that already, one from another seed."""
    if isinstance(puzzle, NoPuzzleError):
        raise puzzle
    source, retries = slot.source, 0
    while place := seen.get(puzzle.duplicate_key()):
        repeats = f"it only repeats the puzzle of {place}. Change or remove one."
        if isinstance(source, Puzzle):
            raise InputError(repeats)
        if retries == MOST_REPEATS:
            raise NoPuzzleError(repeats)
        if retries == STRICT_RETRIES:
            source = source.loosened()
        puzzle = cast(Puzzle, source.make(derive(slot.seed, "again", retries)))
        retries += 1
    return puzzle


def make_entries(
    entries: Sequence[BookEntry],
    seed: int,
    options: BookOptions,
    runner: Runner,
    mistakes: Mistakes,
    progress: Progress,
) -> list[Made]:
    """Return the entries' puzzles in the book's order. An entry that fails goes in `mistakes`."""
    slots = list(_with_levels(list(_slots(entries, seed, options.graded))))
    made: list[Made] = []
    seen: dict[object, str] = {}  # the place of each puzzle so far
    failed: set[str] = set()
    firsts = runner.map(_first_attempt, ((slot.source, slot.seed) for slot in slots))
    for done, (slot, first) in enumerate(zip(slots, firsts, strict=True), 1):
        progress(done / len(slots))
        place, _, own = slot.entry
        if place in failed:
            continue
        try:
            puzzle = _new_puzzle(slot, first, seen)
        except (InputError, NoPuzzleError) as error:
            mistakes.add(place, error)
            failed.add(place)
        else:
            seen[puzzle.duplicate_key()] = place
            look = replace(options, **{k: getattr(own, k) for k in declared(PuzzleLookOptions)})
            made.append(Made(slot, BookPuzzle(puzzle, look, slot.section, place)))
    return _in_order(made)


def _fitted(job: tuple[Slot, Puzzle, list[Size]]) -> tuple[Recipe[Any, Any] | Puzzle, Puzzle]:
    (_, source, seed, _, _), puzzle, rooms = job
    return (source, puzzle) if isinstance(source, Puzzle) else source.fitted(puzzle, rooms, seed)


def fitted_to_pages(
    made: list[Made], rooms_of: Callable[[Sequence[BookPuzzle]], list[list[Size]]], runner: Runner
) -> list[BookPuzzle]:
    """Return the book's puzzles, with any that is too large for its page made again, smaller.

    `rooms_of` gives, for each puzzle, the sizes that its grid should keep within, best first.
    """
    seen = {each.puzzle.duplicate_key(): each.place for _, each in made}
    tried: set[object] = set()
    for _ in range(MOST_FITTINGS if made else 0):
        jobs = {}
        for index, rooms in enumerate(rooms_of([each.content for each in made])):
            slot, puzzle = made[index].slot, made[index].content.puzzle
            if rooms and not fits_in(puzzle.size, rooms[0]) and (puzzle.id, *rooms) not in tried:
                tried.add((puzzle.id, *rooms))
                jobs[index] = slot, puzzle, rooms
        if not jobs:
            break
        for index, (source, puzzle) in zip(jobs, runner.map(_fitted, jobs.values()), strict=True):
            slot, content = made[index]
            if puzzle.id != content.puzzle.id:
                with suppress(NoPuzzleError):  # If it only repeats another, the large one stays.
                    puzzle = _new_puzzle(slot._replace(source=source), puzzle, seen)
                    seen[puzzle.duplicate_key()] = content.place
                    made[index] = Made(slot, content._replace(puzzle=puzzle))
        made = _in_order(made)
    return [each.content for each in made]
