"""All that the rest of Gridproof may know about a kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Self, TypeVar

from gridproof._core.errors import InputError
from gridproof._core.progress import Progress
from gridproof._core.puzzle import Document, Puzzle
from gridproof._exchange.ipuz import IpuzReader
from gridproof._exchange.refusals import Reader
from gridproof._language.wordlist import WordList
from gridproof._sheets.page import Look, Page

from .deck import Deck
from .options import PuzzleOptions

P = TypeVar("P", bound=Puzzle)
OptionsT = TypeVar("OptionsT", bound=PuzzleOptions)


class Recipe(ABC, Generic[P]):
    """Words and options, made ready to give a puzzle for any seed. It travels to workers."""

    seed: int  # the one asked for, or a fresh one
    notes: list[str]  # what the maker should know, whatever the seed
    levels: tuple[int, ...] = ()  # those asked for
    is_edit = False  # of an earlier puzzle, so it gives that one puzzle and no others

    @abstractmethod
    def drafts(self, seed: int, progress: Progress) -> Iterator[P]:
        """Puzzles for the checker. The next is wanted only if it could not decide the last.

        Raises `NoPuzzleError` when there is none to give.
        """

    @abstractmethod
    def signature(self) -> object:
        """What it asks for, as JSON data. A book derives each entry's seed from this."""

    def checking_effort(self, draft_number: int) -> float:
        """The share of its usual budget that the checker may spend on a draft."""
        return 1.0

    def at_level(self, level: int) -> Self:
        return self

    def each_level(self) -> list[Self]:
        return [self.at_level(level) for level in self.levels] or [self]

    def dealt(self, decks: dict[str, Deck], seed: int) -> Self:
        """For one puzzle of several, with its own draw. `decks` remember the earlier draws."""
        return self

    def loosened(self) -> Self:
        """For further copies, once the best puzzles of a short list are used up."""
        return self

    def alternatives(self, count: int, progress: Progress) -> list[P]:
        """Really different drafts for one seed, best first."""
        raise InputError("This kind of puzzle has no `alternatives`. Leave that out.")


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[P, OptionsT]):
    label: str  # in English, for menus and messages: "Word search"
    about: str  # its command's help
    example: str = ""  # arguments for its command

    # Making
    puzzle: type[P]
    options: type[OptionsT]
    recipe: Callable[[WordList | None, OptionsT], Recipe[P]]
    from_list: bool = True  # it is made from the user's words
    scored: bool = False  # its claims refer to a dictionary
    set_by_level: tuple[str, ...] = ()  # options that a level fills in, and a document records
    # Options for a tiny puzzle that shows how to play. A list kind is given a few short words.
    example_options: Mapping[str, object] = field(default_factory=dict)
    # One line that tells alternatives apart, for a kind that has them.
    describe: Callable[[P], str] | None = None

    # Showing
    # English for what the wording files lack: at least its name and `how-` with its name.
    phrases: Mapping[str, str] = field(default_factory=dict)
    sheet: Callable[[P, Look], Page]
    key: Callable[[P, Look], Page]
    # Plain text has no outlines, so a kind may say in words what its sheet or key draws.
    for_text: Callable[[P, Page, bool], Page] | None = None
    game: Callable[[P, Look], Document] | None = None  # the data for its `script`
    script: Path | None = None  # a JavaScript module that exports `play`
    # Data that a page holds once, however many of these games it has.
    shared_by_games: Callable[[Sequence[P]], Document] = lambda _: {}
    # The `PuzzleLookOptions` that change how this puzzle is shown. Giving another earns a note.
    heeds: Callable[[P], Collection[str]] = lambda _: ()

    # Other programs' files
    exports: Mapping[str, Callable[[P], bytes]] = field(default_factory=dict)  # by extension
    # What other programs may get wrong in such a file, by extension.
    export_warnings: Mapping[str, Callable[[P], list[str]]] = field(default_factory=dict)
    imports: Mapping[str, Reader] = field(default_factory=dict)  # by extension
    ipuz_imports: Mapping[str, IpuzReader] = field(default_factory=dict)  # by ipuz's name for it

    @property
    def name(self) -> str:
        return self.puzzle.kind
