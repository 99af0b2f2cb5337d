"""A puzzle's listed words and their clues, and the claims about them that kinds share."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import category, name, normalize

from . import fields
from .fields import Record
from .grids import NOT_LETTERS, Cell, Cells, Grid, Letters, Run, grid_spells, on_grid, run_from
from .report import Fault, Findings, StageFacts, position, quote, where

MAX_WORDS = 1000
_KEPT = "LNMS"  # Unicode's classes for letters, digits, marks and symbols.
_ASCII_DROPPED = bytes(code for code in range(128) if category(chr(code))[0] not in _KEPT)
# Accents, Hebrew and Arabic vowel points, and variation selectors. Other marks, such as the
# vowels of Thai and Hindi, are part of the spelling.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670\ufe00-\ufe0f]"
)
# How Unicode's names start in the scripts that are written without spaces.
_UNSPACED = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
PICTURE = re.compile(
    "data:image/(png;base64,iVBORw0KGg|jpeg;base64,/9j/)[A-Za-z0-9+/]+={0,2}"
    "|[0-9#*]?[©®\u200d\u203c-\u2bff\u3030\u303d\u3297\u3299\ufe0e\ufe0f\U0001f000-\U0001faff]{1,16}"
)


class ListedWord(NamedTuple):
    text: str
    letters: Letters
    direction: str
    place: Run  # As the key claims it, so it may leave the grid.
    grid: Grid
    record: Record  # For the fields that only one kind has.

    def fault(self, code: str, predicate: str, cells: Cells | None = None) -> Fault:
        """Return a fault that says `predicate` of the word. Its `cells` default to the place."""
        shown = on_grid(self.grid, self.place if cells is None else cells)
        return Fault(code, f"{quote(self.text)} {predicate}.", shown, self.text)


def read_words(document: Record, grid: Grid, limit: int = MAX_WORDS) -> list[ListedWord]:
    """Return a document's words, each with the place that its key claims."""
    words = []
    for record in document.required("words", fields.list_of(Record, limit, "words")):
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


def read_listed_stage(document: Record, grid: Grid) -> StageFacts:
    """Return what a pack needs to know of a puzzle whose answer key is its words' places."""
    return StageFacts(answer_key(read_words(document, grid)))


def check_place(grid: Grid, word: ListedWord, found: Findings) -> bool:
    """Check that a word is where the key says, and return whether it is."""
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
        found.faults.add(
            word.fault("wrong-letters", describe_wrong_letter(grid, wrong[0], wanted), wrong)
        )
    return False


def describe_wrong_letter(grid: Grid, cell: Cell, wanted: dict[Cell, str]) -> str:
    actual = grid[cell[0]][cell[1]] or ""
    return f"needs {quote(wanted[cell])} at {position(cell)}, but the grid has {quote(actual)}"


def duplicate_fault(text: str, earlier: str, cells: Cells = ()) -> Fault:
    message = f"{quote(text)} has the same letters as {quote(earlier)}, which is already listed."
    return Fault("duplicate-word", message, cells, text)


def check_spelling(document: Record, words: list[ListedWord], found: Findings) -> None:
    """Check that each word's letters spell its text."""
    spelling = Spelling(document)
    for word in words:
        if not spelling.spells(word.letters, word.text):
            predicate = f"isn't what its letters, {quote(''.join(word.letters))}, spell"
            found.faults.add(word.fault("misspelled", predicate))


class Spelling:
    """Tells whether letters spell a text, given the substitutions that a document records."""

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
        """Yield the text's bare letters piece by piece, with the longest substitutions first."""
        at = 0
        while at < len(text):
            starts = (text[at : at + length] for length in self._lengths)
            key = next((start for start in starts if start in self._substitutes), "")
            yield self._substitutes[key] if key else _bare(text[at])
            at += len(key) or 1


def _bare(text: str) -> str:
    """Return the text without case, marks, spaces, punctuation and invisible characters."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return "".join(c for c in folded(text) if not category(c).startswith(NOT_LETTERS))


def folded(text: str) -> str:
    """Return the text without case, and with each mark as a character of its own."""
    # casefold turns ẞ into ss and ς into σ, and the dot of İ becomes a mark. That leaves ı.
    return normalize("NFKD", normalize("NFKD", text).casefold()).replace("ı", "i")


def _matchable(text: str) -> str:
    # Composed, so that the key "a" leaves ä alone. Not casefold, so that "ß" leaves ss alone.
    return normalize("NFC", text.lower().replace("ς", "σ"))


def clue_of(word: ListedWord) -> str:
    return word.record.optional("clue", fields.string) or ""


def picture_of(word: ListedWord) -> str:
    """Return a word's picture, or an empty string if it has no emoji, PNG or JPEG."""
    picture = word.record.fields.get("picture")
    return picture if isinstance(picture, str) and PICTURE.fullmatch(picture) else ""


def warn_of_odd_pictures(words: Iterable[ListedWord], found: Findings) -> None:
    for word in words:
        if "picture" in word.record.fields and not picture_of(word):
            predicate = "has a picture that is no emoji, PNG or JPEG, so it was passed over"
            found.warnings.add(word.fault("field-passed-over", predicate))


def prompt_of(clue: str, word: ListedWord) -> str:
    """Return a word's clue, or else its picture, in a form that is equal for prompts alike."""
    picture = picture_of(word)
    return gist(clue) or (picture if picture.startswith("data:") else gist(picture))


def gist(clue: str) -> str:
    """Return a clue without case, spaces and punctuation, for comparing it with others."""
    return letters_and_digits(normalize("NFKC", clue).casefold())


def letters_and_digits(text: str) -> str:
    if text.isascii():  # The same result, many times sooner.
        return text.encode().translate(None, _ASCII_DROPPED).decode()
    # An emoji that is newer than this Python's Unicode tables is unassigned, or Cn.
    return "".join([c for c in text if category(c)[0] in _KEPT or category(c) == "Cn"])


def warn_of_clues_that_hold_answers(words: Iterable[ListedWord], found: Findings) -> None:
    for word in words:
        clue = clue_of(word)
        if clue and holds_word(unaccented(clue), unaccented(word.text)):
            predicate = f"is given away by its own clue, {quote(clue)}"
            found.warnings.add(word.fault("clue-holds-answer", predicate))


def unaccented(text: str) -> str:
    return text.lower() if text.isascii() else normalize("NFC", _ACCENTS.sub("", folded(text)))


def _breaks(text: str) -> tuple[set[int], set[int]]:
    """Return where a word may end, and where a space is, counting only letters and digits.

    So "cat's" holds both CAT and CATS, but "a lone wolf" doesn't hold ALONE.
    """
    word_ends, spaces, at = {0}, set(), 0
    for c in text:
        if category(c)[0] not in _KEPT:
            word_ends.add(at)
            if c.isspace():
                spaces.add(at)
            continue
        if category(c)[0] == "S" or name(c, "").startswith(_UNSPACED):
            word_ends.update((at, at + 1))
        at += 1
    return word_ends | {at}, spaces


def holds_word(clue: str, answer: str) -> bool:
    """Return whether the answer is a whole word or phrase of the clue."""
    letters, sought = letters_and_digits(clue), letters_and_digits(answer)
    if not sought or sought not in letters:
        return False
    clue_ends, clue_spaces = _breaks(clue)
    answer_ends, answer_spaces = _breaks(answer)
    joined = set(range(len(sought))) - answer_ends
    return any(
        letters.startswith(sought, start)
        and start + len(sought) in clue_ends
        and all(start + i in clue_ends for i in answer_spaces)
        and not any(start + i in clue_spaces for i in joined)
        for start in clue_ends
    )
