"""What a crossword file says, before it is judged."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gridproof._base.geometry import STEPS, Direction, Grid, Letter, Position
from gridproof._puzzle.exchange.extras import Extras


class Clue(NamedTuple):
    heading: str  # "Across" or "Down"
    label: str  # its number, as the file has it
    text: str
    cells: tuple[Position, ...] = ()  # if the file lists them
    answer: str = ""
    enumeration: str = ""
    continued: tuple[tuple[str, str], ...] = ()  # further runs: label, and heading or ""


@dataclass(kw_only=True)
class Draft:
    rows: int
    columns: int
    title: str = ""
    letters: dict[Position, Letter] = field(default_factory=dict)
    labels: dict[Position, str] = field(default_factory=dict)
    given: dict[Position, Letter] = field(default_factory=dict)
    clues: list[Clue] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # the file's notes and introduction
    left: set[str] = field(default_factory=set)  # what a document has no place for
    extras: Extras = field(default_factory=Extras)

    def grid(self, rows: range, columns: range) -> Grid:
        return tuple(tuple(self.letters.get((r, c)) for c in columns) for r in rows)

    def run_from(self, at: Position, direction: Direction) -> Iterator[Position]:
        down, across = STEPS[direction]
        while at in self.letters:
            yield at
            at = at[0] + down, at[1] + across

    def starts_run(self, at: Position, direction: Direction) -> bool:
        (row, column), (down, across) = at, STEPS[direction]
        before, after = (row - down, column - across), (row + down, column + across)
        return at in self.letters and after in self.letters and before not in self.letters

    def runs(self, across: Direction = "E") -> list[tuple[Position, str]]:
        """The start and heading of every run of two or more cells, row by row."""
        ways = {"Across": across, "Down": "S"}
        return [
            (at, h) for at in sorted(self.letters) for h in ways if self.starts_run(at, ways[h])
        ]
