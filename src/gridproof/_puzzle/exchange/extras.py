"""Our namespaced field, for what the standard fields have no place for.

Another program may edit the puzzle and keep this field as it was. So it never overrules a standard
field, and a part that is malformed or no longer fits is ignored.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from gridproof._base import limits
from gridproof._base.documents import Document
from gridproof._base.geometry import STEPS, Direction, Grid, Letters, Position
from gridproof._puzzle.list_puzzle import WordGrid, word_fields
from gridproof._words.languages import Writing, writing_of
from gridproof._words.wordlist import PlacedWord, Start

from .texts import respellings, spelling_of, spells
from .values import is_text

IPUZ_FIELD = "gridproof:puzzle"
XML_NAMESPACE = "urn:gridproof"

T = TypeVar("T")


def extras_of(puzzle: WordGrid, omitted: tuple[str, ...] = (), **own: object) -> Document:
    """`omitted` are the fields of a word that the format's standard fields hold already."""
    omitted = (*omitted, "picture")
    optional = {"rtl": puzzle.rtl, "spelling": respellings(puzzle.words, puzzle.language), **own}
    words = map(word_fields, puzzle.words)
    return {
        "id": puzzle.id,
        "language": puzzle.language,
        **{name: value for name, value in optional.items() if value},
        "words": [{name: v for name, v in word.items() if name not in omitted} for word in words],
    }


def _of_type(kind: type[T], value: object) -> T:
    return value if isinstance(value, kind) else kind()


def _text(value: Any) -> str | None:
    return value if is_text(value) and len(value) <= limits.CLUE_CHARACTERS else None


def _is_direction(value: object) -> bool:
    return isinstance(value, str) and value in STEPS


def _is_reading(value: object) -> bool:
    fields = _of_type(dict, value)
    at = _of_type(list, fields.get("at"))
    return list(map(type, at)) == [int, int] and _is_direction(fields.get("direction"))


class Extras:
    """The field as it was read. False if the file has none."""

    def __init__(self, value: object = None) -> None:
        self._fields = _of_type(dict, value)
        self._spelling = _of_type(dict, self._fields.get("spelling"))
        self._words: dict[Letters, list[tuple[int, Document]]] = {}
        words = _of_type(list, self._fields.get("words"))[: limits.WORDSEARCH_WORDS]
        for rank, word in enumerate(words):
            letters = _of_type(list, _of_type(dict, word).get("letters"))
            if letters and all(isinstance(letter, str) for letter in letters):
                self._words.setdefault(tuple(letters), []).append((rank, word))

    def __bool__(self) -> bool:
        return bool(self._fields)

    def writing(self, grid: Grid) -> Writing:
        told = writing_of(letter for row in grid for letter in row if letter)
        language = _text(self._fields.get("language")) or told.language
        return told._replace(language=language, rtl=self.says("rtl") if self else told.rtl)

    def says(self, flag: str) -> bool:
        return self._fields.get(flag) is True

    def describes(self, puzzle: WordGrid) -> bool:
        """Whether the grid and key are as we wrote them, so that claims about them still stand."""
        return bool(self._fields.get("id") == puzzle.id)

    def directions(self) -> list[Direction]:
        return list(filter(_is_direction, _of_type(list, self._fields.get("directions"))))

    def solution(self) -> tuple[str, tuple[Position, ...]]:
        text, cells, *_ = [*_of_type(list, self._fields.get("solution")), None, None]
        pairs = (_of_type(list, cell) for cell in _of_type(list, cells))
        return _text(text) or "", tuple(
            (p[0], p[1]) for p in pairs if list(map(type, p)) == [int, int]
        )

    def also(self, entry: PlacedWord) -> tuple[Start, ...]:
        readings = _of_type(list, self._word(entry).get("also"))
        return tuple(Start(tuple(r["at"]), r["direction"]) for r in readings if _is_reading(r))

    def clue(self, entry: PlacedWord) -> str | None:
        return _text(self._word(entry).get("clue"))

    def restored(self, entries: Iterable[PlacedWord], language: str) -> tuple[PlacedWord, ...]:
        """With their texts as typed, and in the order of their list."""
        ordered = sorted(entries, key=lambda entry: self._ranked(entry)[0])
        return tuple(self._restored(entry, language) for entry in ordered)

    def _ranked(self, entry: PlacedWord) -> tuple[int, Document]:
        """Found by its letters. The place only tells repeats apart: "Polish" and "polish"."""
        alike = self._words.get(entry.letters, [(limits.WORDSEARCH_WORDS, {})])
        place = [list(entry.at), entry.direction]
        return max(alike, key=lambda word: [word[1].get("at"), word[1].get("direction")] == place)

    def _word(self, entry: PlacedWord) -> Document:
        return self._ranked(entry)[1]

    def _restored(self, entry: PlacedWord, language: str) -> PlacedWord:
        word = self._word(entry)
        # One cell shows no direction, but the id depends on it.
        if len(entry.letters) == 1 and _is_direction(word.get("direction")):
            entry = entry._replace(direction=word["direction"])
        text = _text(word.get("text"))
        # A standard field that contradicts the grid stays, for the checker to see.
        if text is None or not spells(entry.text, entry.letters, language):
            return entry
        respelled = self._spelling.get(text) == "".join(entry.letters)
        fits = respelled or spells(text, entry.letters, language)
        return entry._replace(text=text) if fits else entry

    def document(self, puzzle: WordGrid) -> Document:
        spelling = spelling_of(puzzle.words, puzzle.language, self._spelling)
        document = replace(puzzle, spelling=spelling).document()
        # The file made no such claims.
        return {name: v for name, v in document.items() if name not in ("measures", "rating")}
