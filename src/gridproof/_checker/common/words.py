"""A puzzle's listed words, and the claims about them that hold for any kind that has words."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category, normalize

from . import fields
from .fields import Record
from .geometry import Cell, Cells, Grid, Letters, Run, grid_spells, on_grid, run_from
from .report import Fault, Findings, position, quote, where


class ListedWord(NamedTuple):
    text: str
    letters: Letters
    direction: str
    place: Run  # As the key claims it, so it may leave the grid.
    grid: Grid
    record: Record  # For the fields that only one kind has.

    def fault(self, code: str, predicate: str, cells: Cells | None = None) -> Fault:
        """`predicate` ends a sentence that starts with the word. `cells` default to its place."""
        shown = on_grid(self.grid, self.place if cells is None else cells)
        return Fault(code, f"{quote(self.text)} {predicate}.", shown, self.text)


def read_words(document: Record, grid: Grid, limit: int) -> list[ListedWord]:
    words = []
    for i, item in enumerate(document.required("words", fields.list_up_to(limit, "words"))):
        record = Record(item, f"words[{i}]")
        text = record.required("text", fields.string)
        letters = record.required("letters", fields.letters)
        at = record.required("at", fields.pair)
        direction = record.required("direction", fields.direction)
        record.optional("clue", fields.string)
        record.optional("number", fields.integer)
        place = run_from(at, direction, len(letters))
        words.append(ListedWord(text, letters, direction, place, grid, record))
    return words


def answer_key(words: list[ListedWord]) -> object:
    return sorted([(word.letters, word.place[0], word.direction) for word in words])


def check_place(grid: Grid, word: ListedWord, found: Findings) -> bool:
    """Returns whether the word is where the key says."""
    if grid_spells(grid, word.place, word.letters):
        return True
    cells = on_grid(grid, word.place)
    if cells != word.place:
        predicate = f"runs off the grid: the key has it {where(word.place)}"
        found.faults.add(word.fault("off-grid", predicate))
    if nulls := tuple((r, c) for r, c in cells if grid[r][c] is None):
        predicate = f"runs over {position(nulls[0])}, which is outside the puzzle"
        found.faults.add(word.fault("null-cell", predicate, nulls))
    wanted = dict(zip(word.place, word.letters, strict=True))
    if wrong := tuple((r, c) for r, c in cells if grid[r][c] not in (None, wanted[r, c])):
        found.faults.add(word.fault("wrong-letters", needs_letter(grid, wrong[0], wanted), wrong))
    return False


def needs_letter(grid: Grid, cell: Cell, wanted: dict[Cell, str]) -> str:
    actual = grid[cell[0]][cell[1]] or ""
    return f"needs {quote(wanted[cell])} at {position(cell)}, but the grid has {quote(actual)}"


def duplicate_fault(text: str, earlier: str, cells: Cells = ()) -> Fault:
    message = f"{quote(text)} has the same letters as {quote(earlier)}, which is already listed."
    return Fault("duplicate-word", message, cells, text)


def check_spelling(document: Record, words: list[ListedWord], found: Findings) -> None:
    spelling = Spelling(document)
    for word in words:
        if not spelling.spells(word.letters, word.text):
            predicate = f"isn't what its letters, {quote(''.join(word.letters))}, spell"
            found.faults.add(word.fault("misspelled", predicate))


class Spelling:
    """Whether letters spell a text, given the substitutions that a document records."""

    def __init__(self, document: Record) -> None:
        given = document.optional("spelling", fields.map_of(fields.string)) or {}
        self._substitutes = {_matchable(key): _bare(value) for key, value in given.items() if key}
        self._lengths = sorted(set(map(len, self._substitutes)), reverse=True)

    def spells(self, letters: Letters, text: str) -> bool:
        wanted = _bare("".join(letters))
        if _bare(text) == wanted:
            return True
        # Piece by piece, so that long substitutions can't multiply into a huge string.
        done = 0
        for piece in self._substituted(_matchable(text)):
            if not wanted.startswith(piece, done):
                return False
            done += len(piece)
        return done == len(wanted)

    def _substituted(self, text: str) -> Iterator[str]:
        at = 0
        while at < len(text):
            starts = (text[at : at + length] for length in self._lengths)
            key = next((start for start in starts if start in self._substitutes), "")
            yield self._substitutes[key] if key else _bare(text[at])
            at += len(key) or 1


def _bare(text: str) -> str:
    """What is left without case, marks, spaces, punctuation and invisible characters."""
    if text.isascii() and text.isalnum():
        return text.lower()
    # casefold turns ẞ into ss and ς into σ, and İ loses its dot as a mark. That leaves ı.
    text = normalize("NFKD", normalize("NFKD", text).casefold()).replace("ı", "i")
    return "".join(c for c in text if not category(c).startswith(("M", "Z", "P", "Cc", "Cf")))


def _matchable(text: str) -> str:
    # Composed, so that the key "a" leaves ä alone. Not casefold, so that "ß" leaves ss alone.
    return normalize("NFC", text.lower().replace("ς", "σ"))
