"""From a recipe to proven puzzles: one, several alternatives, or many that all differ."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import TypeVar

from gridproof._checker import Report
from gridproof._core.chance import derive
from gridproof._core.errors import InputError, NoPuzzleError
from gridproof._core.progress import Progress, quietly
from gridproof._core.puzzle import Puzzle
from gridproof._jobs.runner import Runner
from gridproof._kinds.deck import Deck
from gridproof._kinds.kind import Recipe

from .checking import check, require_proven, source_of
from .editing import require_one_if_edit

P = TypeVar("P", bound=Puzzle)

# Seeds in a row that may give a puzzle already made, or none, before the search for more ends.
MOST_REPEATS = 200
MOST_FAILURES = 5


def _accepted(draft: P, report: Report, seed: int) -> P:
    require_proven(report, f"The puzzle for seed {seed} (please report this)")
    return draft._mark_proven()._labelled(notes=[warning.message for warning in report.warnings])


def make(recipe: Recipe[P], seed: int, progress: Progress = quietly) -> P:
    for number, draft in enumerate(recipe.drafts(seed, progress)):
        report = check(source_of(draft), recipe.checking_effort(number))
        if report.verdict != "undecided":
            break
    return _accepted(draft, report, seed)


def attempt(recipe: Recipe[P], seed: int) -> P | NoPuzzleError:
    """For a job among many, where one seed that fails should not stop the rest."""
    try:
        return make(recipe, seed)
    except NoPuzzleError as error:
        return error


def alternatives(recipe: Recipe[P], wanted: int, progress: Progress = quietly) -> list[P]:
    require_one_if_edit(recipe, wanted)
    if len(recipe.levels) > 1:
        raise InputError("Give one `level` with `alternatives`, or several without.")
    return [
        _accepted(draft, check(source_of(draft)), recipe.seed)
        for draft in recipe.alternatives(wanted, progress)
    ]


def _turns(recipe: Recipe[P], wanted: int) -> Iterator[tuple[Recipe[P], int]]:
    """Each copy records a seed and options of its own, which make it again from its words."""
    decks: dict[str, Deck] = {}
    for number in count():
        seed = derive(recipe.seed, "copy", number) if number else recipe.seed
        dealt = recipe.dealt(decks, seed)
        yield dealt if number < 2 * wanted else dealt.loosened(), seed


def _attempt(turn: tuple[Recipe[P], int]) -> P | NoPuzzleError:
    return attempt(*turn)


def copies(recipe: Recipe[P], wanted: int, runner: Runner) -> Iterator[P]:
    """So many at each level. Every level deals the same words in the same order."""
    require_one_if_edit(recipe, wanted)
    for graded in recipe.each_level():
        attempts = runner.map(_attempt, _turns(graded, wanted))
        yield from islice(_different(attempts, wanted), wanted)


def _different(attempts: Iterable[P | NoPuzzleError], wanted: int) -> Iterator[P]:
    seen: set[object] = set()
    repeats = failures = 0
    for made in attempts:
        if isinstance(made, NoPuzzleError):
            failures += 1
            if not seen or failures > MOST_FAILURES:
                raise made
        elif made._sameness() in seen:
            repeats += 1
            if repeats > MOST_REPEATS:
                raise NoPuzzleError(
                    f"only {len(seen):,} different puzzles came out, not {wanted:,}. "
                    "Ask for fewer, or allow more room or more words."
                )
        else:
            seen.add(made._sameness())
            repeats = failures = 0
            yield made
