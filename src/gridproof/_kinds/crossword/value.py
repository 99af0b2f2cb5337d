"""The crossword value."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from gridproof._core.geometry import Grid, Position
from gridproof._core.puzzle import Document, Entry, WordPuzzle


class LeftOut(NamedTuple):
    text: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Crossword(WordPuzzle):
    kind = "crossword"

    given: tuple[Position, ...] = ()  # letters printed on the sheet
    fill_in: bool = False  # the words fit the grid only one way, so it needs no clues
    left_out: tuple[LeftOut, ...] = ()

    @classmethod
    def of(cls, entries: Iterable[Entry], rtl: bool = False) -> Self:
        """The entries on a grid trimmed to their letters, numbered in reading order."""
        entries = list(entries)
        cells = {at: c for e in entries for at, c in zip(e.cells, e.letters, strict=True)}
        top, left = min(r for r, _ in cells), min(c for _, c in cells)
        rows = range(top, max(r for r, _ in cells) + 1)
        columns = range(left, max(c for _, c in cells) + 1)
        grid: Grid = tuple(tuple(cells.get((r, c)) for c in columns) for r in rows)
        starts = sorted({e.at for e in entries}, key=lambda at: (at[0], -at[1] if rtl else at[1]))
        numbers = {at: number for number, at in enumerate(starts, 1)}
        moved = (
            e._replace(at=(e.at[0] - top, e.at[1] - left), number=numbers[e.at]) for e in entries
        )
        return cls(grid=grid, entries=tuple(moved), rtl=rtl)

    @property
    def across(self) -> list[Entry]:
        return sorted((e for e in self.entries if e.direction != "S"), key=_number)

    @property
    def down(self) -> list[Entry]:
        return sorted((e for e in self.entries if e.direction == "S"), key=_number)

    @property
    def crossings(self) -> int:
        return sum(len(entry.letters) for entry in self.entries) - len(self.cells)

    @property
    def density(self) -> int:
        """The percentage of the grid that holds letters, rounded down."""
        return 100 * len(self.cells) // (self.size.rows * self.size.columns)

    def _claims(self) -> Document:
        optional = {
            "fill_in": self.fill_in,
            "given": list(map(list, self.given)),
            "left_out": [word._asdict() for word in self.left_out],
        }
        measures = {"size": list(self.size), "density": self.density, "crossings": self.crossings}
        present = {name: value for name, value in optional.items() if value}
        return {**super()._claims(), **present, "measures": measures}

    @classmethod
    def _fields(cls, document: Document) -> dict[str, Any]:
        return super()._fields(document) | {
            "rtl": any(word["direction"] == "W" for word in document["words"])
            or document.get("rtl", False),
            "given": tuple(map(tuple, document.get("given", ()))),
            "fill_in": document.get("fill_in", False),
            "left_out": tuple(
                LeftOut(w["text"], w["reason"]) for w in document.get("left_out", ())
            ),
        }


def _number(entry: Entry) -> int:
    return entry.number or 0
