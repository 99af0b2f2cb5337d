"""The word-block board value, and the geometry of its blocks."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridproof._core import limits
from gridproof._core.geometry import Direction, Letter, Letters, Position, Size, run
from gridproof._core.puzzle import Document, Puzzle, present
from gridproof._language.dictionary import english_named

from .entries import Entry, placed, split_grid

Block = tuple[Position, ...]  # its cells on the solved board, in reading order
Outline = tuple[Position, ...]  # the same, from the corner of the box round it
SHORTEST_RUN = 3


class Rung(NamedTuple):
    """The range of block sizes that a board was cut to."""

    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.least}-{self.most}"


class ScoringRun(NamedTuple):
    letters: Letters
    at: Position
    direction: Direction


def corner(block: Block) -> Position:
    return min(row for row, _ in block), min(column for _, column in block)


def outline_of(block: Block) -> Outline:
    top, left = corner(block)
    return tuple(sorted((row - top, column - left) for row, column in block))


def extent(outline: Outline) -> Position:
    """Its height and width."""
    return 1 + max(row for row, _ in outline), 1 + max(column for _, column in outline)


def scoring_runs(
    cells: Mapping[Position, Letter], words: Container[Letters]
) -> Iterator[ScoringRun]:
    for direction in ("E", "S"):
        for at in cells:
            letters: Letters = ()
            for cell in run(at, direction, limits.BOARD_SIDE):
                if cell not in cells:
                    break
                letters += (cells[cell],)
                if len(letters) >= SHORTEST_RUN and letters in words:
                    yield ScoringRun(letters, at, direction)


class Walk(NamedTuple):
    """How many blocks could go down at each step of the answer, summed up."""

    forced: float | None = None  # the share of steps with only one
    mean: float | None = None
    worst: int | None = None
    sum: int | None = None


class Rating(NamedTuple):
    """Only a board in a pack has a value and a tier, since they compare it with the others."""

    value: float | None = None
    tier: int | None = None
    walk: Walk | None = None  # counting every block that fits
    letter_walk: Walk | None = None  # counting those that could also spell words


class Tray(NamedTuple):
    """Where the loose blocks start. Positions count from the board's corner, so may be negative."""

    starts: tuple[Position, ...]  # for each block, the corner of the box round it
    at: Position | None = None  # the corner of the area that holds the board and every block
    size: Size | None = None  # of that area
    cell: int | None = None  # in pixels, on a portrait phone


def rating_fields(rating: Rating) -> Document:
    walk, letter_walk = (w and present(**w._asdict()) for w in (rating.walk, rating.letter_walk))
    return present(value=rating.value, tier=rating.tier, walk=walk, letter_walk=letter_walk)


def _rating(fields: Document) -> Rating:
    def walk(name: str) -> Walk | None:
        return Walk(*map(fields[name].get, Walk._fields)) if name in fields else None

    return Rating(fields.get("value"), fields.get("tier"), walk("walk"), walk("letter_walk"))


def _tray_fields(tray: Tray) -> Document:
    at, size = (pair and list(pair) for pair in (tray.at, tray.size))
    return present(starts=list(map(list, tray.starts)), at=at, size=size, cell=tray.cell)


def _tray(fields: Document) -> Tray:
    at = tuple(fields["at"]) if "at" in fields else None
    size = Size(*fields["size"]) if "size" in fields else None
    return Tray(tuple(map(tuple, fields["starts"])), at, size, fields.get("cell"))


def _entry_fields(entry: Entry) -> Document:
    text, at, direction, featured = entry
    return present(text=text, at=list(at), direction=direction, featured=featured or None)


def _entries(listed: Any) -> tuple[Entry, ...]:
    """An older document may have a field of its own by this name, which the checker passed over."""
    try:
        return tuple(
            Entry(e["text"], (e["at"][0], e["at"][1]), e["direction"], e.get("featured") is True)
            for e in listed
        )
    except (TypeError, LookupError):
        return ()


def identity(grid: Sequence[Sequence[Letter]]) -> tuple[Letters, ...]:
    """The same for a grid and its transpose."""
    return min(tuple(map(tuple, grid)), tuple(zip(*grid, strict=True)))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Board(Puzzle):
    """A full grid cut into blocks. No way of fitting them together scores more than this one."""

    kind = "blocks"

    grid: tuple[Letters, ...]
    blocks: tuple[Block, ...]
    score: int
    entries: tuple[Entry, ...] = ()  # the words that its grid was built from
    rung: Rung | None = None
    fillings: int | None = None  # the ways that the blocks fit, where all were counted
    rating: Rating | None = None
    tray: Tray | None = None
    _dictionary_hash: str | None = None

    @property
    def _scoring_words(self) -> frozenset[Letters]:
        return (self._dictionary or english_named(self._dictionary_hash)).words

    def _listed(self) -> list[tuple[str, bool]]:
        words = self._scoring_words
        entries = self.entries or placed(split_grid(self.grid, words), len(self.grid), words)
        return [(entry.text, entry.featured) for entry in entries]

    def _sameness(self) -> object:
        """Two cuts of one grid are one puzzle to a solver."""
        return identity(self.grid)

    def _key(self) -> object:
        return sorted(map(sorted, self.blocks))

    def _claims(self) -> Document:
        return present(
            blocks=[{"cells": list(map(list, block))} for block in self.blocks],
            score=self.score,
            entries=list(map(_entry_fields, self.entries)) or None,
            rung=self.rung and list(self.rung),
            proof=present(dictionary=self._dictionary_hash, fillings=self.fillings),
            rating=self.rating and rating_fields(self.rating),
            tray=self.tray and _tray_fields(self.tray),
        )

    @classmethod
    def _fields(cls, document: Document) -> dict[str, Any]:
        proof = document.get("proof", {})
        return {
            "blocks": tuple(tuple(sorted(map(tuple, b["cells"]))) for b in document["blocks"]),
            "score": document["score"],
            "entries": _entries(document.get("entries", ())),
            "rung": Rung(*document["rung"]) if "rung" in document else None,
            "fillings": proof.get("fillings"),
            "rating": _rating(document["rating"]) if "rating" in document else None,
            "tray": _tray(document["tray"]) if "tray" in document else None,
            "_dictionary_hash": proof.get("dictionary"),
        }
