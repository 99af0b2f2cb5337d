"""The word-block board value."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridproof._core import limits
from gridproof._core.geometry import Direction, Letter, Letters, Position, run
from gridproof._core.puzzle import Document, Puzzle

Block = tuple[Position, ...]  # its cells on the solved board, in reading order
Outline = tuple[Position, ...]  # the same, from the corner of the box round it
SHORTEST_RUN = 3


class Rung(NamedTuple):
    """The range of block sizes that a board was cut to."""

    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.least}-{self.most}"


class Run(NamedTuple):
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


def scoring_runs(cells: Mapping[Position, Letter], words: Container[Letters]) -> Iterator[Run]:
    for direction in ("E", "S"):
        for at in cells:
            letters: Letters = ()
            for cell in run(at, direction, limits.BOARD_SIDE):
                if cell not in cells:
                    break
                letters += (cells[cell],)
                if len(letters) >= SHORTEST_RUN and letters in words:
                    yield Run(letters, at, direction)


@dataclass(frozen=True, kw_only=True)
class Board(Puzzle):
    kind = "blocks"

    blocks: tuple[Block, ...]
    score: int
    rung: Rung | None = None
    dictionary: str | None = None  # its hash
    fillings: int | None = None

    def _key(self) -> object:
        return sorted(map(sorted, self.blocks))

    def _claims(self) -> Document:
        proof = {"dictionary": self.dictionary, "fillings": self.fillings}
        return {
            "blocks": [{"cells": list(map(list, block))} for block in self.blocks],
            "score": self.score,
            **({"rung": list(self.rung)} if self.rung else {}),
            "proof": {name: value for name, value in proof.items() if value is not None},
        }

    @classmethod
    def _fields(cls, document: Document) -> dict[str, Any]:
        return {
            "blocks": tuple(tuple(sorted(map(tuple, b["cells"]))) for b in document["blocks"]),
            "score": document["score"],
            "rung": Rung(*document["rung"]) if "rung" in document else None,
            "dictionary": document.get("proof", {}).get("dictionary"),
            "fillings": document.get("proof", {}).get("fillings"),
        }
