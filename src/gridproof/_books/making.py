"""Making every puzzle of a book, with none twice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from gridproof._core.chance import derive
from gridproof._core.errors import InputError, NoPuzzleError
from gridproof._core.progress import Progress
from gridproof._core.puzzle import Puzzle, fingerprint
from gridproof._engine.making import MOST_REPEATS, attempt, make
from gridproof._jobs.runner import Runner
from gridproof._kinds.kind import Recipe

from .bookfile import Mistakes
from .entries import Entry

STRICT_RETRIES = 3  # before a short list settles for a looser layout


def _first_attempt(job: tuple[Recipe[Any] | Puzzle, int]) -> Puzzle | NoPuzzleError:
    maker, seed = job
    return maker if isinstance(maker, Puzzle) else attempt(maker, seed)


def _seeds(entries: Sequence[Entry], book_seed: int) -> Iterator[tuple[Entry, int]]:
    """A seed hangs on what its entry asks for, so that editing another entry cannot change it."""
    alike = Counter[str]()
    for entry in entries:
        asked = fingerprint(entry.maker.signature()) if isinstance(entry.maker, Recipe) else ""
        alike[asked] += 1
        first = derive(book_seed, asked, alike[asked]) if entry.seed is None else entry.seed
        for copy in range(entry.options.copies):
            yield entry, derive(first, "copy", copy) if copy else first


def _unseen(entry: Entry, seed: int, puzzle: Puzzle, seen: dict[object, str]) -> Puzzle:
    """The puzzle, or, if the book has it already, one from a later attempt."""
    maker, retries = entry.maker, 0
    while twin := seen.get(puzzle._sameness()):
        repeats = f"it only repeats the puzzle of {twin}. Change or remove one."
        if isinstance(maker, Puzzle):
            raise InputError(repeats)
        if retries == MOST_REPEATS:
            raise NoPuzzleError(repeats)
        if retries == STRICT_RETRIES:
            maker = maker.loosened()
        puzzle = make(maker, derive(seed, "again", retries))
        retries += 1
    return puzzle


def make_entries(
    entries: Sequence[Entry], seed: int, runner: Runner, mistakes: Mistakes, progress: Progress
) -> list[tuple[Entry, Puzzle]]:
    jobs = list(_seeds(entries, seed))
    made: list[tuple[Entry, Puzzle]] = []
    seen: dict[object, str] = {}  # the place of each puzzle so far
    failed: set[str] = set()
    firsts = runner.map(_first_attempt, ((entry.maker, each) for entry, each in jobs))
    for done, ((entry, each), first) in enumerate(zip(jobs, firsts, strict=True), 1):
        progress(done / len(jobs))
        if entry.place in failed:
            continue
        try:
            if isinstance(first, NoPuzzleError):
                raise first
            puzzle = _unseen(entry, each, first, seen)
        except (InputError, NoPuzzleError) as error:
            mistakes.add(entry.place, error)
            failed.add(entry.place)
        else:
            seen[puzzle._sameness()] = entry.place
            made.append((entry, puzzle))
    return made
