"""A crossword's content, its measures and rating, and its fields in a document."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from gridproof._base.documents import Document
from gridproof._base.geometry import Position
from gridproof._puzzle.list_puzzle import WordGrid
from gridproof._words.wordlist import PlacedWord

POINTS_PER_TENTH = 8  # for a mean word, where one that is reached wholly blank has 1,000


class Rating(NamedTuple):
    value: float  # from 0 to 10
    blank: int  # the percentage of a word that is still blank when it is reached, on average


class LeftOut(NamedTuple):
    text: str
    reason: str


class Solution(NamedTuple):
    text: str
    cells: tuple[Position, ...]  # whose letters spell it


class CrossingWords(WordGrid):
    """Holds a crossword's content. Its subclass `Crossword` adds how it is shown and exported."""

    given: tuple[Position, ...] = ()  # letters printed on the sheet
    fill_in: bool = False  # the words fit the grid only one way, so it needs no clues
    left_out: tuple[LeftOut, ...] = ()
    word_bank: bool = False  # the sheet lists every answer
    solution: Solution | None = None

    @cached_property
    def words_at(self) -> dict[Position, dict[int, int]]:
        """Map each cell to the index of each word through it, and the cell's index in that word."""
        found: dict[Position, dict[int, int]] = {}
        for number, word in enumerate(self.words):
            for index, cell in enumerate(word.cells):
                found.setdefault(cell, {})[number] = index
        return found

    @property
    def marks(self) -> dict[Position, int]:
        """Map each cell of the solution to its number there, from 1."""
        return {at: n for n, at in enumerate(self.solution.cells, 1)} if self.solution else {}

    def listed_words(self, word_bank: bool) -> list[PlacedWord]:
        """Return the answers that a sheet lists: all of them, or only those that have no clue."""
        lists_all = self.fill_in or word_bank
        return [word for word in self.words if lists_all or not (word.clue or word.picture)]

    @cached_property
    def rating(self) -> Rating:
        """Rate it for a solver who takes the best-known word next. See docs/difficulty.md."""
        words, listed = self.words, set(self.listed_words(self.word_bank))
        order = sorted(range(len(words)), key=lambda index: _clue_order(words[index]))
        known = dict.fromkeys(order, 0)  # the letters written in each word that is not yet solved
        unwritten = dict(self.words_at)

        def write(cells: Iterable[Position]) -> None:
            for cell in cells:
                for index in known.keys() & unwritten.pop(cell, {}).keys():
                    known[index] += 1

        write(self.given)
        points = percents = 0
        while known:
            index = max(known, key=known.__getitem__)
            word = words[index]
            length = len(word.letters)
            blank = length - known.pop(index)
            percents += 100 * blank // length
            points += (500 if word in listed else 1000) * blank**2 // length**2
            write(word.cells)
        tenths = min(100, points // (POINTS_PER_TENTH * len(words)))
        return Rating(tenths / 10, percents // len(words))

    @property
    def difficulty(self) -> float:
        return self.rating.value

    @property
    def across(self) -> tuple[PlacedWord, ...]:
        return tuple(sorted((w for w in self.words if w.direction != "S"), key=_clue_order))

    @property
    def down(self) -> tuple[PlacedWord, ...]:
        return tuple(sorted((w for w in self.words if w.direction == "S"), key=_clue_order))

    @property
    def crossings(self) -> int:
        return sum(len(word.letters) for word in self.words) - len(self.cells)

    @property
    def density(self) -> int:
        """Return the percentage of the grid that holds letters, rounded down."""
        return 100 * len(self.cells) // (self.size.rows * self.size.columns)

    @property
    def groups(self) -> int:
        """Return how many separate pieces the letters form."""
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


def _clue_order(word: PlacedWord) -> tuple[bool, int]:
    return word.direction == "S", word.number or 0
