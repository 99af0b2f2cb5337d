"""`Puzzle`, the base class of every kind.

A kind says how it becomes a document and back, and how it is shown: as a sheet, a key and a game.
This class adds what is the same for all of them: labels, proving, comparing and saving.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self, dataclass_transform

from gridproof._base.documents import FORMAT, Document, fingerprint, present
from gridproof._base.errors import InputError
from gridproof._base.geometry import Grid, Letter, Position, Size
from gridproof._base.progress import quietly
from gridproof._base.reading import PathLike
from gridproof._checker import Report
from gridproof._output.game import Game
from gridproof._output.look import Look
from gridproof._output.markup import page_html
from gridproof._output.options import LookOptions
from gridproof._output.page import Page
from gridproof._output.saving import save, terminal_text
from gridproof._words.dictionary import Dictionary
from gridproof._words.languages import is_written_in, known_code, writing_of
from gridproof._words.wording import Wording

from .checking import check, require_proven


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False)
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Puzzle(ABC):
    """A puzzle of any kind. One from a `make_` function or from `load` is proven.

    A copy made with `dataclasses.replace` goes to the checker before it is saved or shown.
    Each subclass is made a frozen dataclass.
    """

    kind: ClassVar[str]  # its name in documents and commands: "wordsearch"
    label: ClassVar[str]  # its name in menus and messages: "Word search"
    # English for what the wording files lack: at least the kind's name, and `how-` with that name.
    phrases: ClassVar[Mapping[str, str]] = {}
    script: ClassVar[Path | None] = None  # the JavaScript module that plays its `game`, if any
    exports: ClassVar[tuple[str, ...]] = ()  # the extensions that `export` writes

    grid: Grid = ()  # empty, for a kind that has none
    title: str = ""
    language: str = "en"
    rtl: bool = False
    seed: int | None = None
    level: int | None = None  # from 1 to 5, if one was asked for
    notes: tuple[str, ...] = ()  # what its maker should know, such as how the list was read
    # Fields of the document that say how it was made, such as `options`.
    records: Mapping[str, object] = field(default_factory=dict)
    # The document that it was loaded from, which may have fields that we do not know.
    loaded_from: Document | None = None
    # The words that its claims refer to, if any. None stands for the shipped dictionary.
    dictionary: Dictionary | None = None
    # The files that it was made from, which saving it must not replace.
    inputs: tuple[Path, ...] = ()
    # The sheet options that it was last saved with, and the folder that it was saved in.
    saved_look: Mapping[str, object] = field(default_factory=dict)
    folder: Path | None = None
    # `replace` does not copy this, so an edited puzzle is not taken for a proven one.
    _proven: bool = field(default=False, init=False)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)

    def __new__(cls, *unnamed: object, **fields: object) -> Self:
        if unnamed:
            raise InputError("A Puzzle comes from a make_ function, or from gridproof.load.")
        return super().__new__(cls)

    # What every kind defines.

    @abstractmethod
    def answer_key(self) -> object:
        """Return the answer as JSON data in a fixed order, for the id to hash."""

    @abstractmethod
    def own_fields(self) -> Document:
        """Return the fields that this kind adds to a document."""

    @classmethod
    @abstractmethod
    def read_fields(cls, document: Document) -> dict[str, Any]:
        """Return this kind's attributes from a document. It undoes `own_fields`."""

    @abstractmethod
    def sheet(self, look: Look) -> Page:
        """Return the page that a solver is given."""

    @abstractmethod
    def key(self, look: Look) -> Page:
        """Return the page of answers."""

    # What a kind may define.

    def game(self, look: Look) -> Game:
        """Return the data that its `script` plays. This default refuses, for a kind with no game.

        Pupils' links store the data, so its fields must stay readable.
        """
        raise InputError(f"A {self.label.lower()} has no game. Save it as .pdf instead.")

    @classmethod
    def shared_by_games(cls, puzzles: Sequence[Self]) -> Document:
        """Return the data that a web page holds once, however many of these games it has."""
        return {}

    def text_page(self, page: Page) -> Page:
        """Return its sheet or key for plain text, with words in place of any outlines."""
        return page

    def export(self, suffix: str) -> tuple[bytes, list[str]]:
        """Return the puzzle as another program's file, and notes on what that file loses."""
        raise NotImplementedError

    def supported_sheet_options(self) -> Collection[str]:
        """Name the `PuzzleLookOptions` that change its pages, beside `note` and `wording`."""
        return ()

    def look_notes(self, options: LookOptions) -> list[str]:
        """Return what the user should know before showing it under these options."""
        return []

    def describe(self) -> str:
        """Return one line that tells it from other puzzles of the same words."""
        return str(self.size) if self.grid else ""

    @property
    def difficulty(self) -> float | None:
        """Its rating from 0 to 10, or None if it has none."""
        return None

    @property
    def credit(self) -> str:
        """The line that a book must print for the data that the puzzle uses."""
        return ""

    def duplicate_key(self) -> object:
        """Return a value that is equal for two puzzles that a solver would take for one."""
        return self.id, self.level

    def source_words(self) -> list[tuple[str, bool]]:
        """Return the words that it was made from, each with whether it is featured."""
        return []

    def reading_lines(self) -> list[list[Letter | None]]:
        """Return the lines of letters that a solver reads along."""
        return [*map(list, self.grid), *map(list, zip(*self.grid, strict=True))]

    def sample_letters(self) -> Iterable[Letter]:
        """Return enough of its letters to tell their script."""
        return filter(None, self.grid[len(self.grid) // 2]) if self.grid else ()

    # Its grid and its document.

    @property
    def size(self) -> Size:
        return Size(len(self.grid), len(self.grid[0]) if self.grid else 0)

    @property
    def cells(self) -> dict[Position, Letter]:
        """The grid's letters, row by row."""
        return {
            (row, column): letter
            for row, letters in enumerate(self.grid)
            for column, letter in enumerate(letters)
            if letter is not None
        }

    @cached_property
    def id(self) -> str:
        """A hash of the grid and its key, which a new title or clue does not change."""
        return fingerprint([self.kind, self.grid, self.answer_key()])

    @property
    def recorded_options(self) -> Mapping[str, object]:
        """The options that it was made with, as far as its document records them."""
        recorded = (self.loaded_from or self.records).get("options")
        return recorded if isinstance(recorded, dict) else {}

    def to_dict(self) -> dict[str, Any]:
        """Return a copy of the puzzle's document."""
        return deepcopy(self.document())

    def document(self) -> Document:
        """Return the document, which must not be changed.

        A loaded puzzle gives back the one that it came from, with only its own changes made.
        """
        now = self._fresh_document()
        if self.loaded_from is None:
            return now
        loaded = self.from_document(self.loaded_from)._fresh_document()
        if now == loaded:
            return self.loaded_from
        removed = loaded.keys() - now.keys()
        kept = {name: value for name, value in self.loaded_from.items() if name not in removed}
        changed = {name: value for name, value in now.items() if value != loaded.get(name)}
        return kept | {"id": self.id} | changed

    def _fresh_document(self) -> Document:
        return present(
            format=FORMAT,
            kind=self.kind,
            id=self.id,
            title=self.title,
            language=self.language,
            rtl=self.rtl or None,
            seed=self.seed,
            level=self.level,
            look=dict(self.saved_look) or None,
            **self.records,
            grid=list(map(list, self.grid)) or None,
            **self.own_fields(),
        )

    @classmethod
    def from_document(cls, document: Document, **context: Any) -> Self:
        """Return the puzzle in a document that the checker has found well formed."""
        labels = ("title", "language", "rtl", "seed")
        fields: dict[str, Any] = {name: document[name] for name in labels if name in document}
        # An older document may use these two names for something else.
        if document.get("level") in range(1, 6):
            fields["level"] = document["level"]
        if isinstance(document.get("look"), dict):
            fields["saved_look"] = document["look"]
        grid = tuple(map(tuple, document.get("grid", ())))
        return cls(grid=grid, loaded_from=document, **fields | cls.read_fields(document) | context)

    # Proving it.

    def check(self, effort: float = 1.0) -> Report:
        """Return the checker's verdict on the puzzle's document."""
        return check(self.document(), self.dictionary, effort=effort)

    def proven(self, name: str = "The puzzle", report: Report | None = None) -> Self:
        """Return the puzzle once the checker has passed it, or raise `NotProvenError`.

        The checker is asked only once. A caller that has its `report` already may give that.
        """
        if not self._proven:
            require_proven(report or self.check(), name)
            object.__setattr__(self, "_proven", True)
        return self

    def relabelled(
        self, title: str = "", notes: Sequence[str] = (), inputs: Sequence[Path] = ()
    ) -> Self:
        """Return it with another title, or more notes or inputs. It stays proven."""
        if not (title or notes or inputs):
            return self
        twin = replace(
            self,
            title=title or self.title,
            notes=(*notes, *self.notes),
            inputs=(*inputs, *self.inputs),
        )
        object.__setattr__(twin, "_proven", self._proven)
        return twin

    # Showing and saving it.

    @classmethod
    def wording(cls, language: str, options: LookOptions) -> Wording:
        """Return what its sheets say in their own voice, in the sheet's language."""
        return Wording(options.sheet_language or language, dict(options.wording), cls.phrases)

    def look(self, options: LookOptions, number: int | None = None) -> Look:
        """Return all that decides how it is shown. `number` is its place in a set or a book."""
        say, writing = self.wording(self.language, options), writing_of(self.sample_letters())
        own = known_code(self.language) or self.language
        return Look(
            options=options,
            say=say,
            number=number,
            kind=self.kind,
            id=self.id,
            title=self.title or say(self.kind),
            level=self.level,
            language=self.language,
            words_language=own if is_written_in(own, writing.scripts[0]) else writing.language,
            rtl=self.rtl,
        )

    def page(self, options: LookOptions, key: bool = False, number: int | None = None) -> Page:
        """Return its sheet or its key, under these options."""
        return (self.key if key else self.sheet)(self.look(options, number))

    def as_game(self, look: Look, intro: str, own: Document, shows_grid: bool = False) -> Game:
        """Return a game of the kind's `own` data, and of what the player needs for any kind."""
        assert self.script
        is_shown = shows_grid or look.options.reveal
        shared = {
            "kind": self.kind,
            "id": self.id,
            "title": look.title,
            "language": self.language,
            "rtl": self.rtl,
            "grid": self.grid if is_shown else [[int(bool(c)) for c in row] for row in self.grid],
            "wide": any(len(letter) > 1 for letter in self.cells.values()),
            "reveals": look.options.reveal,
            "intro": intro,
            "note": look.options.note,
        }
        return Game(self.script, shared | own, look)

    def playable(self, options: LookOptions) -> Game:
        """Return its game with all the data that a web page of this one puzzle needs."""
        game = self.game(self.look(options.for_game()))
        return game._replace(data=game.data | self.shared_by_games([self]))

    def save(self, path: PathLike, **options: object) -> list[Path]:
        """Write the format that the extension names, and return the files written."""
        return save([self], [path], options)

    def __str__(self) -> str:
        return "".join(terminal_text([self], {}, quietly))

    def _repr_html_(self) -> str:
        """Draw the sheet in a notebook, with the key folded away below it."""
        sheet, key = (page_html(self.proven().page(LookOptions(), key)) for key in (False, True))
        return f"{sheet}<details><summary>Answers</summary>{key}</details>"

    def __repr__(self) -> str:
        return f"<Puzzle {self.kind} {self.size} {self.id}>"

    def __eq__(self, other: object) -> bool:
        """Compare two puzzles' documents, apart from the look that each was saved with."""
        no_look = {"look": None}
        return isinstance(other, Puzzle) and self.document() | no_look == other.document() | no_look

    def __hash__(self) -> int:
        return hash(self.id)
