"""What a crossword holds: its words, its given letters and the measures of its grid."""

from functools import cached_property
from typing import Any, NamedTuple

from gridproof._base.documents import Document
from gridproof._base.geometry import Position
from gridproof._puzzle.list_puzzle import WordGrid
from gridproof._words.wordlist import PlacedWord

from .rating import Rating, rating_of


class LeftOut(NamedTuple):
    text: str
    reason: str


class Solution(NamedTuple):
    text: str
    cells: tuple[Position, ...]  # whose letters spell it


class CrossingWords(WordGrid):
    """A crossword's content. `Crossword` adds how it is shown."""

    given: tuple[Position, ...] = ()  # letters printed on the sheet
    fill_in: bool = False  # the words fit the grid only one way, so it needs no clues
    left_out: tuple[LeftOut, ...] = ()
    word_bank: bool = False  # the sheet lists every answer
    solution: Solution | None = None

    @cached_property
    def rating(self) -> Rating:
        everything = self.fill_in or self.word_bank
        listed = {word for word in self.words if everything or not (word.clue or word.picture)}
        return rating_of(self.across + self.down, self.given, listed)

    @property
    def difficulty(self) -> float:
        return self.rating.value

    @property
    def across(self) -> tuple[PlacedWord, ...]:
        return tuple(sorted((w for w in self.words if w.direction != "S"), key=_number))

    @property
    def down(self) -> tuple[PlacedWord, ...]:
        return tuple(sorted((w for w in self.words if w.direction == "S"), key=_number))

    @property
    def crossings(self) -> int:
        return sum(len(word.letters) for word in self.words) - len(self.cells)

    @property
    def density(self) -> int:
        """The percentage of the grid that holds letters, rounded down."""
        return 100 * len(self.cells) // (self.size.rows * self.size.columns)

    @property
    def groups(self) -> int:
        """How many separate pieces the letters form."""
        unseen, count = set(self.cells), 0
        while unseen:
            edge, count = [unseen.pop()], count + 1
            while edge:
                row, column = edge.pop()
                near = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
                edge += near & unseen
                unseen -= near
        return count

    def edit_options(self) -> dict[str, object]:
        own = {"solution": self.solution and self.solution.text, "groups": self.groups > 1}
        return super().edit_options() | own

    def own_fields(self) -> Document:
        groups = self.groups
        optional = {
            "groups": groups if groups > 1 else None,
            "fill_in": self.fill_in,
            "word_bank": self.word_bank,
            "given": list(map(list, self.given)),
            "solution": self.solution
            and {"text": self.solution.text, "cells": list(map(list, self.solution.cells))},
            "left_out": [word._asdict() for word in self.left_out],
        }
        measures = {"size": list(self.size), "density": self.density, "crossings": self.crossings}
        present = {name: value for name, value in optional.items() if value}
        return {
            **super().own_fields(),
            **present,
            "rating": {"value": self.rating.value},
            "measures": measures | {"blank": self.rating.blank},
        }

    @classmethod
    def read_fields(cls, document: Document) -> dict[str, Any]:
        hidden = document.get("solution")
        return super().read_fields(document) | {
            "solution": Solution(hidden["text"], tuple(map(tuple, hidden["cells"])))
            if isinstance(hidden, dict)
            else None,
            "rtl": any(word["direction"] == "W" for word in document["words"])
            or document.get("rtl", False),
            "given": tuple(map(tuple, document.get("given", ()))),
            "word_bank": document.get("word_bank") is True,
            "fill_in": document.get("fill_in", False),
            "left_out": tuple(
                LeftOut(w["text"], w["reason"]) for w in document.get("left_out", ())
            ),
        }


def _number(word: PlacedWord) -> int:
    return word.number or 0
