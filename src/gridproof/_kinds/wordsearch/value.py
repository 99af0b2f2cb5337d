"""The word search value."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from gridproof._core.geometry import STEPS, Direction, Letter, Letters, Position
from gridproof._core.puzzle import Document, WordPuzzle

from .rating import Rating, rating_of


class Message(NamedTuple):
    text: str
    letters: Letters
    exact: bool  # the leftover cells hold nothing else


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class WordSearch(WordPuzzle):
    """Words hidden in a grid of letters."""

    kind = "wordsearch"

    directions: tuple[Direction, ...]
    show: str = "words"  # what the sheet lists: "words", "clues" or "scrambled"
    message: Message | None = None
    shape: str = ""
    hints: bool = False  # the sheet circles each word's first letter

    @cached_property
    def rating(self) -> Rating:
        ways = len(self.directions)
        return rating_of(self.grid, self.words, ways, self.show, self.hints, self.rtl)

    @property
    def leftovers(self) -> list[Position]:
        """The cells in no word's place, in reading order."""
        used = {cell for word in self.words for cell in word.cells}
        return sorted(
            self.cells.keys() - used, key=lambda at: (at[0], -at[1] if self.rtl else at[1])
        )

    def _lines(self) -> list[list[Letter | None]]:
        diagonals: dict[tuple[str, int], list[Letter | None]] = {}
        for row, letters in enumerate(self.grid):
            for column, letter in enumerate(letters):
                diagonals.setdefault(("SE", row - column), []).append(letter)
                diagonals.setdefault(("SW", row + column), []).append(letter)
        return [*super()._lines(), *diagonals.values()]

    def _made_with(self) -> dict[str, object]:
        return {
            "directions": self.directions,
            **super()._made_with(),
            "tight": False,  # It keeps its size.
            "show": self.show,
            "message": self.message and self.message.text,
            "bonus": [word.text for word in self.words if word.bonus],
        }

    def _claims(self) -> Document:
        claims: Document = {"directions": list(self.directions), **super()._claims()}
        if self.show != "words":
            claims["show"] = self.show
        if self.message:
            claims["message"] = self.message._asdict() | {"letters": list(self.message.letters)}
        if self.shape:
            mask = ["".join("#" if letter else "." for letter in row) for row in self.grid]
            claims["shape"] = {"name": self.shape, "mask": mask}
        if self.hints:
            claims["hints"] = True
        value, looks, false_starts = self.rating
        measures = {"looks": looks, "false_starts": false_starts}
        return claims | {"rating": {"value": value}, "measures": measures}

    @classmethod
    def _fields(cls, document: Document) -> dict[str, Any]:
        used = document.get("directions") or [word["direction"] for word in document["words"]]
        hidden = document.get("message")
        return super()._fields(document) | {
            "directions": tuple(direction for direction in STEPS if direction in used),
            "hints": document.get("hints") is True,
            "show": document.get("show", "words"),
            "message": hidden
            and Message(hidden["text"], tuple(hidden["letters"]), hidden.get("exact", False)),
            "shape": document.get("shape", {}).get("name", ""),
        }
