"""`Recipe`, the base class of every kind's maker, where a draft meets the checker."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from gridproof._base.chance import Deck, seed_or_random
from gridproof._base.documents import Document
from gridproof._base.errors import InputError, NoPuzzleError
from gridproof._base.geometry import Size
from gridproof._base.progress import Progress, quietly
from gridproof._checker import Report
from gridproof._words.wordlist import WordList

from .options import ListOptions, PuzzleOptions
from .puzzle import Puzzle
from .supply import Supply

P = TypeVar("P", bound=Puzzle)
OptionsT = TypeVar("OptionsT", bound=PuzzleOptions)

# Seeds in a row that may give a puzzle already made, before the search for more ends.
MOST_REPEATS = 200


def fits_in(size: Size, room: Size) -> bool:
    return size.rows <= room.rows and size.columns <= room.columns


class Recipe(ABC, Generic[P, OptionsT]):
    """Words and options, made ready to give a puzzle for any seed. It can travel to a worker.

    The subclass stands for its kind in the table of kinds.
    """

    puzzle: ClassVar[type[Puzzle]]  # the class that it makes
    option_group: ClassVar[type[PuzzleOptions]]
    about: ClassVar[str]  # its command's help
    example: ClassVar[str] = ""  # arguments for its command
    # Options for the tiny puzzle that shows how to play, in a book.
    example_options: ClassVar[Mapping[str, object]] = {}
    # A kind that needs one of the package's extras brings its own commands.
    extra: ClassVar[str] = ""
    # What makes and rates its packs. None is for a kind whose packs come from word lists.
    supply: ClassVar[type[Supply] | None] = None
    has_alternatives: ClassVar[bool] = False
    set_by_level: ClassVar[tuple[str, ...]] = ()  # the options that a level fills in
    # Readers of other programs' files, by extension, and of .ipuz files, by ipuz's kind.
    imports: ClassVar[Mapping[str, Callable[[bytes, str], tuple[Document, list[str]]]]] = {}
    ipuz_imports: ClassVar[Mapping[str, Any]] = {}

    levels: tuple[int, ...] = ()  # those asked for
    is_edit = False  # An edit of an earlier puzzle gives that one puzzle and no others.
    inputs: tuple[Path, ...] = ()  # the files that it was read from
    default_title = ""  # It is no part of the signature, so renaming a file moves no grid.

    def __init__(self, words: WordList | None, options: OptionsT) -> None:
        self.options = options
        self.seed = seed_or_random(options.seed)
        self.notes: list[str] = []  # what the user should know, whatever the seed

    @classmethod
    def takes_list(cls) -> bool:
        """Return whether the kind is made from a word list. Any other is given None for one."""
        return issubclass(cls.option_group, ListOptions)

    @abstractmethod
    def drafts(self, seed: int, progress: Progress) -> Iterator[P]:
        """Yield puzzles for the checker. It asks for another only if it could not decide the last.

        Raises `NoPuzzleError` when there is none to give.
        """

    @abstractmethod
    def signature(self) -> object:
        """Return what it asks for, as JSON data. A book derives each entry's seed from this."""

    def alternative_drafts(self, count: int, progress: Progress) -> list[P]:
        """Return up to `count` really different drafts for one seed, best first."""
        raise InputError("This kind of puzzle has no `alternatives`. Leave that out.")

    def checking_effort(self, draft_number: int) -> float:
        """Return the share of its usual budget that the checker may spend on a draft."""
        return 1.0

    def at_level(self, level: int) -> Self:
        """Return the same recipe for just one level."""
        return self

    def with_word_sample(self, decks: dict[str, Deck], seed: int) -> Self:
        """Return it with its own pick of the words. The `decks` remember earlier picks."""
        return self

    def loosened(self) -> Self:
        """Return a less demanding recipe, for when a short list's best puzzles are used up."""
        return self

    def size_within(self, room: Size, usual: Size) -> Size | None:
        """Return the `size` to ask for, when the `usual` grid is more than a page has room for.

        It is None if the user has settled the size, or if the words need more room.
        """
        return None

    def resized(self, size: Size) -> Self:
        """Return the same recipe with a `size` that `size_within` gave."""
        twin, changes = copy(self), dict[str, Any](size=size)
        twin.options = replace(self.options, **changes)
        return twin

    def fitted(self, puzzle: P, rooms: Sequence[Size], seed: int) -> tuple[Self, P]:
        """Return a recipe and its puzzle for the first of the rooms that can hold one.

        `puzzle` is this recipe's own. It is kept if it fits, or if nothing smaller can be made.
        """
        for room in rooms:
            if self.is_edit or fits_in(puzzle.size, room):
                break
            if min(room) > 0 and (size := self.size_within(room, puzzle.size)):
                with suppress(NoPuzzleError):
                    smaller = self.resized(size)
                    return smaller, smaller.make(seed)
        return self, puzzle

    def each_level(self) -> list[Self]:
        return [self.at_level(level) for level in self.levels] or [self]

    def make(self, seed: int | None = None, progress: Progress = quietly) -> P:
        """Return the proven puzzle for a seed, which is the recipe's own if none is given."""
        seed = self.seed if seed is None else seed
        for number, draft in enumerate(self.drafts(seed, progress)):
            report = draft.check(self.checking_effort(number))
            if report.verdict != "undecided":
                break
        return self._accepted(draft, report, seed)

    def alternatives(self, count: int, progress: Progress = quietly) -> list[P]:
        """Return up to `count` proven puzzles of the same words, best first."""
        self.require_one_if_edit(count)
        if len(self.levels) > 1:
            raise InputError("Give one `level` with `alternatives`, or several without.")
        drafts = self.alternative_drafts(count, progress)
        return [self._accepted(draft, draft.check(), self.seed) for draft in drafts]

    def _accepted(self, draft: P, report: Report, seed: int) -> P:
        puzzle = draft.proven(f"The puzzle for seed {seed} (please report this)", report)
        warnings = [warning.message for warning in report.warnings]
        return puzzle.relabelled(notes=warnings, inputs=self.inputs)

    def require_one_if_edit(self, count: int) -> None:
        if self.is_edit and (count > 1 or len(self.levels) > 1):
            raise InputError(
                "`keep` edits one puzzle. Leave out `copies` and `alternatives`, and give one "
                "`level`."
            )


Kind = type[Recipe[Any, Any]]  # an entry in the table of kinds


def attempt(job: tuple[Recipe[P, Any], int]) -> P | NoPuzzleError:
    """Make a recipe's puzzle for a seed. An error is returned, so that other jobs can go on."""
    recipe, seed = job
    try:
        return recipe.make(seed)
    except NoPuzzleError as error:
        return error
