"""Making every puzzle of a book, with none twice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from gridproof._core.chance import derive
from gridproof._core.errors import GridproofError, InputError, NoPuzzleError
from gridproof._core.kinds import from_document
from gridproof._core.progress import Progress
from gridproof._core.puzzle import Document
from gridproof._engine.checking import Proven
from gridproof._engine.recipe import MOST_REPEATS, Recipe
from gridproof._jobs.runner import Runner
from gridproof._kinds.blocks.recipe import BoardRecipe, identity

from .bookfile import Mistakes
from .entries import Entry

STRICT_RETRIES = 3  # before a short list settles for a looser layout


class Made(NamedTuple):
    entry: Entry
    document: Document
    notes: tuple[str, ...]


def _attempt(job: tuple[Recipe | BoardRecipe | Document, int]) -> Proven | NoPuzzleError:
    maker, seed = job
    return Proven(maker) if isinstance(maker, dict) else maker.attempt(seed)


def _sameness(document: Document) -> object:
    """Two cuts of one grid are one puzzle to a reader."""
    if document["kind"] == "blocks":
        return identity(document["grid"])
    return from_document(document).id


def _seeds(entries: Sequence[Entry], seed: int) -> Iterator[tuple[Entry, int]]:
    """A seed hangs on what its entry asks for, and not on where the entry stands."""
    alike = Counter[str]()
    for entry in entries:
        alike[entry.signature] += 1
        first = (
            derive(seed, entry.signature, alike[entry.signature])
            if entry.seed is None
            else entry.seed
        )
        for copy in range(entry.settings["copies"]):
            yield entry, derive(first, "copy", copy) if copy else first


def _unseen(
    entry: Entry, seed: int, result: Proven | NoPuzzleError, seen: dict[object, str]
) -> Proven:
    """The first attempt's puzzle, or, if the book has that already, a later attempt's."""
    maker = entry.maker
    for retry in count():
        if isinstance(result, NoPuzzleError):
            raise result
        if not (twin := seen.get(_sameness(result.document))):
            break
        if isinstance(maker, dict) or retry == MOST_REPEATS:
            error = InputError if isinstance(maker, dict) else NoPuzzleError
            raise error(f"it only repeats the puzzle of {twin}. Change or remove one.")
        if isinstance(maker, Recipe) and retry == STRICT_RETRIES:
            maker = maker.loosened()
        result = maker.attempt(derive(seed, "again", retry))
    assert isinstance(result, Proven)
    return result


def make_puzzles(
    entries: Sequence[Entry], seed: int, runner: Runner, mistakes: Mistakes, progress: Progress
) -> list[Made]:
    jobs = list(_seeds(entries, seed))
    made: list[Made] = []
    seen: dict[object, str] = {}
    failed: set[str] = set()
    firsts = runner.map(_attempt, ((entry.maker, each) for entry, each in jobs))
    for done, ((entry, each), first) in enumerate(zip(jobs, firsts, strict=True), 1):
        progress(done / len(jobs))
        if entry.place in failed:
            continue
        try:
            document, notes = _unseen(entry, each, first, seen)
        except GridproofError as error:
            mistakes.add(entry.place, error)
            failed.add(entry.place)
        else:
            seen[_sameness(document)] = entry.place
            made.append(Made(entry, document, notes))
    return made
