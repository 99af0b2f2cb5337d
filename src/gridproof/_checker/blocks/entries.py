"""A board's entries: each reads where it is said to, is a word, and has its cells to itself."""

from typing import NamedTuple

from ..common import fields
from ..common.fields import Record
from ..common.geometry import Cell, Grid, Letters, on_grid, run_from
from ..common.later_fields import later_field
from ..common.report import Fault, Findings, position, quote
from ..common.resources import Dictionary

MAX_ENTRIES = 800


class Entry(NamedTuple):
    text: str
    at: Cell
    direction: str
    featured: bool


def _read_entry(value: object, name: str) -> Entry:
    entry = Record(value, name)
    return Entry(
        entry.required("text", fields.string),
        entry.required("at", fields.pair),
        entry.required("direction", fields.string),
        entry.optional("featured", fields.boolean) or False,
    )


def _read_entries(value: object, name: str) -> list[Entry]:
    return fields.list_of(_read_entry)(fields.list_up_to(MAX_ENTRIES, "entries")(value, name), name)


def read_entries(document: Record, found: Findings) -> list[Entry]:
    return later_field(document, "entries", _read_entries, found) or []


def _reading(entry: Entry, grid: Grid) -> dict[Cell, str]:
    """The cells that spell it, with their letters. Empty if none do."""
    if entry.direction not in ("E", "S") or not on_grid(grid, (entry.at,)):
        return {}
    letters: dict[Cell, str] = {}
    for row, column in on_grid(grid, run_from(entry.at, entry.direction, len(grid) + len(grid[0]))):
        letters[row, column] = (grid[row][column] or " ").upper()
        if "".join(letters.values()) == entry.text.upper():
            return letters
    return {}


def check_entries_in_place(entries: list[Entry], grid: Grid, found: Findings) -> list[Letters]:
    """Returns the letters of those that are."""
    taken: set[tuple[Cell, str]] = set()
    words = []
    for entry in entries:
        name, reading = f"The entry {quote(entry.text)}", _reading(entry, grid)
        places = {(cell, entry.direction) for cell in reading}
        if not reading:
            message = f"{name} doesn't read {quote(entry.direction)} from {position(entry.at)}."
            found.faults.add(Fault("wrong-entry", message, on_grid(grid, (entry.at,))))
        elif places & taken:
            message = f"{name} shares cells with another that runs the same way."
            found.faults.add(Fault("entries-overlap", message, tuple(reading)))
        else:
            words.append(tuple(reading.values()))
        taken |= places
    return words


def check_entries_are_words(words: list[Letters], dictionary: Dictionary, found: Findings) -> None:
    for word in words:
        if word not in dictionary:
            message = f"The entry {quote(''.join(word))} isn't in the dictionary."
            found.faults.add(Fault("entry-not-a-word", message))
