"""The shapes that a list takes while it is read: a source of lines, then rows of cells."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.errors import InputError

SAMPLE = 200  # A list's layout is told from this many lines.
Cells = tuple[str, ...]
# A line's number, as an editor or a spreadsheet counts, and its text, which is never blank.
# A plain tuple, since a long list makes several for each word.
Line = tuple[int, str]


class Row(NamedTuple):
    line: int
    text: str  # all of it but its marker
    cells: Cells
    marked: bool  # It looks like the list proper: it had a marker, or it was divided.

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


@dataclass(frozen=True)
class Source:
    """A file's lines, and what its format says about them."""

    name: str
    lines: tuple[Line, ...] = ()
    is_table: bool = False  # Its cells came divided, so a comma in one is part of that cell.
    is_extract: bool = False  # Its columns came out of a wider sheet, so no note counts them.
    has_header: bool | None = None
    joiner: str = ""  # what divided a CSV file's cells, to mend a clue that lacked its quotes
    facts: tuple[str, ...] = ()  # "semicolons", "Windows-1252"
    remarks: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()  # the names of a workbook's sheets

    def error(self, problem: str, line: int | None = None) -> InputError:
        notes = "".join(f" Note: {remark}." for remark in self.remarks)
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {problem}{notes}")

    def require_within_limits(self, lines: int, cells: int) -> None:
        for count, limit, things in (
            (lines, limits.LIST_LINES, "lines"),
            (cells, limits.LIST_PIECES, "words or cells"),
        ):
            if count > limit:
                raise self.error(f"it is past the limit of {limit:,} {things}. Split the list.")


def most(answers: Iterable[object]) -> bool:
    """Whether more than half are true."""
    truths = list(map(bool, answers))
    return 2 * sum(truths) > len(truths)


def squeezed(text: str) -> str:
    return " ".join(text.split())
