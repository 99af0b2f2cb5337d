"""The shapes that a list takes while it is read: a source of lines, then rows of cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from gridproof._base import limits
from gridproof._base.errors import InputError, counted, quoted
from gridproof._words.wordlist import Item

T = TypeVar("T")
SAMPLE = 200  # What is usual in a list is told from this many rows.
Cells = tuple[str, ...]
Line = tuple[int, str]  # a line's number, as an editor counts, and its text, which is never blank
Choice = dict[str, object]  # names and values of ReadOptions


@dataclass(frozen=True)
class Source:
    """A file's lines, with tabs between a table's cells, and what its format says about them."""

    name: str
    lines: tuple[Line, ...] = ()
    is_table: bool = False  # Its cells came divided, so a comma in one is part of that cell.
    is_csv: bool = False  # Its commas or semicolons make columns.
    is_extract: bool = False  # Its columns came out of a wider sheet, so no note counts them.
    has_header: bool | None = None
    facts: tuple[str, ...] = ()  # such as "it is an Anki export"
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


class Role(Enum):
    ENTRY = auto()
    HEADING = auto()  # or a title, a comment, an instruction or a farewell
    NOTE = auto()  # about the entry above it
    ODD = auto()


@dataclass(slots=True)
class Row:
    """One line of a list. Every row is an entry until a step gives it another role."""

    line: int
    typed: str
    text: str  # what follows its marker
    marker: str = ""
    after_gap: bool = False  # An empty line or a heading stands above it.
    role: Role = Role.ENTRY
    cells: Cells = ()
    is_divided: bool = False  # It has the mark that divides the list's lines.
    is_labelled: bool = False  # It starts with a label that recurs, such as "Example:".
    sentence: str = ""  # from an "Example:" note under it

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


class Doubt(Exception):  # noqa: N818
    """A row that cannot be read in just one way, with the options that would each settle it."""

    def __init__(self, line: int, problem: str, choices: Iterable[Choice]) -> None:
        self.line, self.problem, self.choices = line, problem, list(choices)


def entries(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row.role is Role.ENTRY]


def sample(things: Sequence[T]) -> Sequence[T]:
    """Return a few hundred things from all along the sequence, at both odd and even places."""
    return things[:: len(things) // SAMPLE | 1]


def share(answers: Iterable[object]) -> float:
    """Return the fraction of the answers that are true, or 0 if there are none."""
    truths = list(map(bool, answers))
    return sum(truths) / len(truths) if truths else 0


def most(answers: Iterable[object]) -> bool:
    return share(answers) > 0.5


def nearly_all(answers: Iterable[object]) -> bool:
    return share(answers) >= 0.8


def squeezed(text: str) -> str:
    return " ".join(text.split())


def note_on(name: str, *clauses: str) -> str:
    """Return a note about a file, with a sentence for each clause that is not empty."""
    return " ".join([f"{name}:", *(f"{each[0].upper()}{each[1:]}." for each in clauses if each)])


def described(items: list[Item], source: Source, facts: list[str], remarks: list[str]) -> str:
    """Return the note that gives a list's count, its first and last entries, and the remarks."""
    count = counted(len(items), "word")
    if clued := sum(item.clue is not None for item in items):
        count += " with clues" if clued == len(items) else f" ({clued:,} with clues)"
    clue = f", with the clue {quoted(items[0].clue)}" if items[0].clue else ""
    ends = [f"the first word is {quoted(items[0].text)}{clue}"]
    ends += [f"the last word is {quoted(items[-1].text)}"] if items[1:] else []
    return note_on(
        source.name, f"read {count}", *source.facts, *facts, *ends, *source.remarks, *remarks
    )
