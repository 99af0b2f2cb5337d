"""What the values of all puzzles have in common, and how they become documents and back."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self

from .errors import InputError
from .geometry import Direction, Grid, Letter, Letters, Position, Size, run
from .pictures import is_picture

if TYPE_CHECKING:
    from gridproof._language.dictionary import Dictionary

FORMAT = 1

Document = dict[str, Any]  # JSON data: for the disk, the wire and the checker

_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def fingerprint(value: object) -> str:
    return hashlib.sha256(_compact(value).encode()).hexdigest()[:16]


def present(**fields: object) -> Document:
    """The fields that have a value. A document leaves the others out."""
    return {name: value for name, value in fields.items() if value is not None}


class Word(NamedTuple):
    """A listed word: as it was typed, and as it will lie in a grid."""

    text: str
    letters: Letters
    clue: str | None = None
    picture: str | None = None


class Start(NamedTuple):
    """Where a reading of a word begins, and which way it runs."""

    at: Position
    direction: Direction


class PlacedWord(NamedTuple):
    """A word in its place."""

    text: str
    letters: Letters
    at: Position
    direction: Direction
    clue: str | None = None
    also: tuple[Start, ...] = ()  # where it reads inside another listed word
    number: int | None = None
    bonus: bool = False  # in the key, but not on the printed list
    scramble: Letters = ()
    given: tuple[int, ...] = ()  # which of its letters are printed beside its clue or scramble
    picture: str | None = None  # an emoji, or an image as a data: address

    @property
    def cells(self) -> list[Position]:
        return run(self.at, self.direction, len(self.letters))


def word_fields(word: PlacedWord) -> Document:
    fields: Document = {
        "text": word.text,
        "letters": list(word.letters),
        "at": list(word.at),
        "direction": word.direction,
    }
    if word.number is not None:
        fields["number"] = word.number
    if word.clue is not None:
        fields["clue"] = word.clue
    if word.picture:
        fields["picture"] = word.picture
    if word.bonus:
        fields["bonus"] = True
    if word.scramble:
        fields["scramble"] = list(word.scramble)
    if word.given:
        fields["given"] = list(word.given)
    if word.also:
        fields["also"] = [{"at": list(at), "direction": way} for at, way in word.also]
    return fields


def _placed_word(fields: Document) -> PlacedWord:
    return PlacedWord(
        fields["text"],
        tuple(fields["letters"]),
        tuple(fields["at"]),
        fields["direction"],
        fields.get("clue"),
        tuple(Start(tuple(each["at"]), each["direction"]) for each in fields.get("also", ())),
        fields.get("number"),
        fields.get("bonus", False),
        tuple(fields.get("scramble", ())),
        tuple(fields.get("given", ())),
        fields["picture"] if is_picture(fields.get("picture")) else None,
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Puzzle(ABC):
    """A puzzle of any kind. One from a `make_` function or from `load` is proven.

    A copy made with `dataclasses.replace` goes to the checker before it is saved or shown.
    """

    kind: ClassVar[str]

    grid: Grid
    title: str = ""
    language: str = "en"
    rtl: bool = False
    seed: int | None = None
    notes: tuple[str, ...] = ()  # what its maker should know, such as how the list was read

    # Fields of the document that say how it was made, which only the checker reads.
    _records: Mapping[str, object] = field(default_factory=dict)
    # The document that it was loaded from, which may have fields that we do not know.
    _source: Document | None = None
    # The words that score, for a kind that has a score. None is the shipped dictionary.
    _dictionary: "Dictionary | None" = None
    # The files that it was made from, which saving it must not replace.
    _inputs: Mapping[object, str] = field(default_factory=dict)
    # The look that it was last saved with, and the folder that any files in that count from.
    _look: Mapping[str, object] = field(default_factory=dict)
    _folder: Path | None = None
    # `replace` does not copy this, so an edited puzzle is not taken for a proven one.
    _proven: bool = field(default=False, init=False)

    def __new__(cls, *unnamed: object, **fields: object) -> Self:
        if unnamed:
            raise InputError("A Puzzle comes from a make_ function, or from gridproof.load.")
        return super().__new__(cls)

    @property
    def size(self) -> Size:
        return Size(len(self.grid), len(self.grid[0]))

    @property
    def cells(self) -> dict[Position, Letter]:
        """The puzzle's letters, row by row."""
        return {
            (row, column): letter
            for row, letters in enumerate(self.grid)
            for column, letter in enumerate(letters)
            if letter is not None
        }

    @cached_property
    def id(self) -> str:
        """A hash of the grid and its key, which a new title or clue does not change."""
        return fingerprint([self.kind, self.grid, self._key()])

    def to_dict(self) -> dict[str, Any]:
        """The puzzle's document. Changing it does not change the puzzle."""
        return self._written() if self._source is None else deepcopy(self._document())

    # The outputs know every kind of puzzle, so these three cannot import them at the top.

    def save(self, path: str | PathLike[str], **options: object) -> list[Path]:
        """Write the format that the extension names, and return the files written."""
        from gridproof import _outputs

        return _outputs.save_as(path, [self], options)

    def __str__(self) -> str:
        from gridproof import _outputs

        return _outputs.as_text(self)

    def _repr_html_(self) -> str:
        from gridproof import _outputs

        return _outputs.for_notebook(self)

    def __repr__(self) -> str:
        return f"<Puzzle {self.kind} {self.size} {self.id}>"

    def __eq__(self, other: object) -> bool:
        """Two puzzles are equal if their documents are, whatever look each was saved with."""
        unlooked = {"look": None}
        return (
            isinstance(other, Puzzle)
            and self._document() | unlooked == other._document() | unlooked
        )

    def __hash__(self) -> int:
        return hash(self.id)

    def _mark_proven(self) -> Self:
        """For the engine alone, once the checker has passed this very value."""
        object.__setattr__(self, "_proven", True)
        return self

    def _labelled(self, title: str = "", notes: Sequence[str] = ()) -> Self:
        """With another title, or with notes before its own. Neither touches a proof."""
        if not (title or notes):
            return self
        return self._with(title=title or self.title, notes=(*notes, *self.notes))

    def _with(self, **labels: Any) -> Self:
        """Return a copy that differs only in what no claim rests on, and so is still proven."""
        twin = replace(self, **labels)
        return twin._mark_proven() if self._proven else twin

    def _made_from(self, inputs: Mapping[object, str]) -> Self:
        if inputs == self._inputs:
            return self
        return self._with(_inputs=inputs)

    def _document(self) -> Document:
        """A loaded puzzle gives back the document it came from, with only its changes made."""
        now = self._written()
        if self._source is None:
            return now
        loaded = self._read(self._source)._written()
        if now == loaded:
            return self._source
        removed = loaded.keys() - now.keys()
        kept = {name: value for name, value in self._source.items() if name not in removed}
        changed = {name: value for name, value in now.items() if value != loaded.get(name)}
        return kept | {"id": self.id} | changed

    def _written(self) -> Document:
        return {
            "format": FORMAT,
            "kind": self.kind,
            "id": self.id,
            "title": self.title,
            "language": self.language,
            **present(rtl=self.rtl or None, seed=self.seed, look=dict(self._look) or None),
            **json.loads(_compact(self._records)),  # a copy
            **self._preamble(),
            "grid": list(map(list, self.grid)),
            **self._claims(),
        }

    @classmethod
    def _read(cls, document: Document, **context: Any) -> Self:
        """The value of a document that the checker has found well formed."""
        labels = {n: document[n] for n in ("title", "language", "rtl", "seed") if n in document}
        if isinstance(document.get("look"), dict):
            context["_look"] = document["look"]
        grid = tuple(map(tuple, document["grid"]))
        return cls(grid=grid, _source=document, **(labels | cls._fields(document) | context))

    def _options_used(self) -> Mapping[str, object]:
        """As its document records them, if it does."""
        recorded = (self._source or self._records).get("options")
        return recorded if isinstance(recorded, dict) else {}

    def _sameness(self) -> object:
        """Equal for two puzzles that a solver would take for one."""
        return self.id

    def _difficulty(self) -> tuple[int, float] | None:
        """Its level and rating, for a kind that has them without a pack."""
        return None

    def _listed(self) -> list[tuple[str, bool]]:
        """The words that it was made from, each with whether it is featured."""
        return []

    def _lines(self) -> list[list[Letter | None]]:
        """The lines that a solver reads along."""
        return [*map(list, self.grid), *map(list, zip(*self.grid, strict=True))]

    def _preamble(self) -> Document:
        """The kind's own fields that stand before the grid in a document."""
        return {}

    @abstractmethod
    def _key(self) -> object:
        """The answer, as the id hashes it."""

    @abstractmethod
    def _claims(self) -> Document:
        """The kind's own fields in a document."""

    @classmethod
    @abstractmethod
    def _fields(cls, document: Document) -> dict[str, Any]:
        """The kind's own fields in the value: the inverse of `_claims`."""


class _Rated(Protocol):
    @property
    def value(self) -> float: ...


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class WordPuzzle(Puzzle):
    """A puzzle whose answer is where its words lie."""

    words: tuple[PlacedWord, ...]
    level: int | None = None  # from 1 to 5, if one was asked for
    _spelling: Mapping[str, str] = field(default_factory=dict)  # {"ä": "AE"}
    _unique: bool = False  # it claims that what the sheet shows has only one right answer

    def _sameness(self) -> object:
        return self.id, self.level

    def _difficulty(self) -> tuple[int, float]:
        return self.level or 0, self.rating.value

    @property
    @abstractmethod
    def rating(self) -> "_Rated": ...

    def _listed(self) -> list[tuple[str, bool]]:
        return [(word.text, False) for word in self.words]

    def _made_with(self) -> dict[str, object]:
        """The options that would make one like it, for an edit that keeps its words in place."""
        own = {"title": self.title, "seed": self.seed, "level": self.level}
        return {**self._options_used(), **own}

    def _key(self) -> object:
        return sorted((word.letters, word.at, word.direction) for word in self.words)

    def _preamble(self) -> Document:
        return present(level=self.level, spelling=dict(self._spelling) or None)

    def _claims(self) -> Document:
        return present(words=list(map(word_fields, self.words)), unique=self._unique or None)

    @classmethod
    def _fields(cls, document: Document) -> dict[str, Any]:
        words = tuple(map(_placed_word, document["words"]))
        spelling, unique = document.get("spelling", {}), document.get("unique", False)
        level = document["level"] if document.get("level") in range(1, 6) else None
        return {"words": words, "level": level, "_spelling": spelling, "_unique": unique}
