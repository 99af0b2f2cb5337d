"""What the puzzle values have in common, and how they become documents."""

import hashlib
import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from .geometry import Direction, Grid, Letter, Letters, Position, Size, run

FORMAT = 1
Document = dict[str, Any]

_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def fingerprint(value: object) -> str:
    return hashlib.sha256(_compact(value).encode()).hexdigest()[:16]


class Word(NamedTuple):
    """A listed word: as it was typed, and as it lies in a grid."""

    text: str
    letters: Letters
    clue: str | None = None


class Reading(NamedTuple):
    at: Position
    direction: Direction


class Entry(NamedTuple):
    """A word in its place."""

    text: str
    letters: Letters
    at: Position
    direction: Direction
    clue: str | None = None
    also: tuple[Reading, ...] = ()
    number: int | None = None
    bonus: bool = False  # in the key, but not on the printed list
    scramble: Letters = ()

    @property
    def cells(self) -> list[Position]:
        return run(self.at, self.direction, len(self.letters))

    def to_document(self) -> Document:
        document: Document = {
            "text": self.text,
            "letters": list(self.letters),
            "at": list(self.at),
            "direction": self.direction,
        }
        if self.number is not None:
            document["number"] = self.number
        if self.clue is not None:
            document["clue"] = self.clue
        if self.bonus:
            document["bonus"] = True
        if self.scramble:
            document["scramble"] = list(self.scramble)
        if self.also:
            document["also"] = [{"at": list(at), "direction": way} for at, way in self.also]
        return document

    @classmethod
    def from_document(cls, document: Document) -> Self:
        return cls(
            document["text"],
            tuple(document["letters"]),
            tuple(document["at"]),
            document["direction"],
            document.get("clue"),
            tuple(Reading(tuple(r["at"]), r["direction"]) for r in document.get("also", ())),
            document.get("number"),
            document.get("bonus", False),
            tuple(document.get("scramble", ())),
        )


@dataclass(frozen=True, kw_only=True)
class Puzzle(ABC):
    kind: ClassVar[str]

    grid: Grid
    title: str = ""
    language: str = "en"
    rtl: bool = False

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

    @property
    def id(self) -> str:
        return fingerprint([self.kind, self.grid, self._key()])

    def to_document(self, **records: object) -> Document:
        """`records` say how the puzzle was made; the engine knows that, the value does not."""
        return {
            "format": FORMAT,
            "kind": self.kind,
            "id": self.id,
            "title": self.title,
            "language": self.language,
            **({"rtl": True} if self.rtl else {}),
            **records,
            "grid": list(map(list, self.grid)),
            **self._claims(),
        }

    @classmethod
    def from_document(cls, document: Document) -> Self:
        """The value of a document that the checker has found well formed."""
        common = {name: document[name] for name in ("title", "language", "rtl") if name in document}
        return cls(grid=tuple(map(tuple, document["grid"])), **common | cls._fields(document))

    @abstractmethod
    def _key(self) -> object:
        """The answer, as the id hashes it."""

    @abstractmethod
    def _claims(self) -> Document:
        """The document's fields that belong to this kind."""

    @classmethod
    @abstractmethod
    def _fields(cls, document: Document) -> dict[str, Any]:
        """The inverse of `_claims`."""


@dataclass(frozen=True, kw_only=True)
class WordPuzzle(Puzzle):
    """A puzzle whose answer is where its words lie."""

    entries: tuple[Entry, ...]

    def _key(self) -> object:
        return sorted((entry.letters, entry.at, entry.direction) for entry in self.entries)

    def _claims(self) -> Document:
        return {"words": [entry.to_document() for entry in self.entries]}

    @classmethod
    def _fields(cls, document: Document) -> dict[str, Any]:
        return {"entries": tuple(map(Entry.from_document, document["words"]))}
