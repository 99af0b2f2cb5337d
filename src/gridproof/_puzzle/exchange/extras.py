"""Write and read Gridproof's own field, which holds what a format has no standard place for.

Another program may edit the puzzle and keep this field as it was. So it never overrules a standard
field, and a part that is malformed or no longer fits is ignored.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar
from unicodedata import category, normalize

from gridproof._base import limits
from gridproof._base.documents import Document
from gridproof._base.geometry import STEPS, Direction, Grid, Letters, Position
from gridproof._puzzle.list_puzzle import WordGrid, word_fields
from gridproof._words.languages import Writing, known_code, writing_of
from gridproof._words.spelling import Speller, speller_for
from gridproof._words.wordlist import PlacedWord, Start

from .refusals import is_text

IPUZ_FIELD = "gridproof:puzzle"
XML_NAMESPACE = "urn:gridproof"

T = TypeVar("T")


def extras_of(puzzle: WordGrid, omitted: tuple[str, ...] = (), **own: object) -> Document:
    """Return the field for a puzzle, without the words' `omitted` fields, which the file has."""
    omitted = (*omitted, "picture")
    # These were spelled by their maker's own rules: {"C++": "CPP"}.
    custom = (w for w in puzzle.words if not spells(w.text, w.letters, puzzle.language))
    optional = {"rtl": puzzle.rtl, "spelling": {w.text: "".join(w.letters) for w in custom}, **own}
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


def _is_position(value: object) -> bool:
    return list(map(type, _of_type(list, value))) == [int, int]


class Extras:
    """Gives the well-formed parts of a file's own field. It is false if the file has none."""

    def __init__(self, value: object = None) -> None:
        self._fields = _of_type(dict, value)
        self._spelling = _of_type(dict, self._fields.get("spelling"))
        self._words: dict[Letters, list[Document]] = {}
        words = _of_type(list, self._fields.get("words"))[: limits.WORDSEARCH_WORDS]
        for rank, word in enumerate(words):
            letters = _of_type(list, _of_type(dict, word).get("letters"))
            if letters and all(isinstance(letter, str) for letter in letters):
                self._words.setdefault(tuple(letters), []).append(word | {"rank": rank})

    def __bool__(self) -> bool:
        return bool(self._fields)

    def writing(self, grid: Grid) -> Writing:
        """Return the language and direction that the field gives, or else that the letters show."""
        told = writing_of(letter for row in grid for letter in row if letter)
        language = _text(self._fields.get("language")) or told.language
        return told._replace(language=language, rtl=self.says("rtl") if self else told.rtl)

    def says(self, flag: str) -> bool:
        return self._fields.get(flag) is True

    def describes(self, puzzle: WordGrid) -> bool:
        """Return whether the grid and key are as we wrote them, so that the field still applies."""
        return bool(self._fields.get("id") == puzzle.id)

    def directions(self) -> list[Direction]:
        return list(filter(_is_direction, _of_type(list, self._fields.get("directions"))))

    def solution(self) -> tuple[str, tuple[Position, ...]]:
        """Return the text and the cells of a crossword's solution word, or empty ones."""
        text, cells, *_ = [*_of_type(list, self._fields.get("solution")), None, None]
        return _text(text) or "", tuple(map(tuple, filter(_is_position, _of_type(list, cells))))

    def also(self, word: PlacedWord) -> tuple[Start, ...]:
        """Return the other places where the field says that this word can be read."""
        return tuple(
            Start(tuple(each["at"]), each["direction"])
            for each in _of_type(list, self._saved(word).get("also"))
            if _is_position(_of_type(dict, each).get("at")) and _is_direction(each.get("direction"))
        )

    def clue(self, word: PlacedWord) -> str | None:
        return _text(self._saved(word).get("clue"))

    def restored(self, words: Iterable[PlacedWord], language: str) -> tuple[PlacedWord, ...]:
        """Return the words with their texts as typed, in the order of their list."""
        ordered = sorted(words, key=lambda word: self._saved(word)["rank"])
        return tuple(self._restored(word, language) for word in ordered)

    def _saved(self, word: PlacedWord) -> Document:
        """Return the saved fields of a word. Its place tells repeats apart: "Polish", "polish"."""
        alike = self._words.get(word.letters, [{"rank": limits.WORDSEARCH_WORDS}])
        place = [list(word.at), word.direction]
        return max(alike, key=lambda saved: [saved.get("at"), saved.get("direction")] == place)

    def _restored(self, word: PlacedWord, language: str) -> PlacedWord:
        saved = self._saved(word)
        # One cell shows no direction, but the id depends on it.
        if len(word.letters) == 1 and _is_direction(saved.get("direction")):
            word = word._replace(direction=saved["direction"])
        text = _text(saved.get("text"))
        # A standard field that contradicts the grid stays, for the checker to see.
        if text is None or not spells(word.text, word.letters, language):
            return word
        respelled = self._spelling.get(text) == "".join(word.letters)
        fits = respelled or spells(text, word.letters, language)
        return word._replace(text=text) if fits else word

    def document(self, puzzle: WordGrid) -> Document:
        """Return an imported puzzle's document. A text that no rule explains is left to fail."""
        language = puzzle.language
        changed = [w for w in puzzle.words if not spells_plainly(w.text, w.letters)]
        ruled = [w for w in changed if spells(w.text, w.letters, language)]
        if custom := [w for w in changed if self._spelling.get(w.text) == "".join(w.letters)]:
            # Use whole words, so that one word's substitution cannot apply inside another.
            spelling = {w.text: "".join(w.letters) for w in ruled + custom}
        else:
            spelling = speller_of(language).substitutions(w.text for w in ruled)
        document = replace(puzzle, spelling=spelling).document()
        # The file claimed no measures or rating, so the document claims none.
        return {name: v for name, v in document.items() if name not in ("measures", "rating")}


def speller_of(language: str) -> Speller:
    return speller_for(known_code(language))


def _folded(text: str) -> str:
    text = normalize("NFKD", normalize("NFKD", text).casefold()).replace("ı", "i")
    return "".join(c for c in text if not category(c).startswith(("M", "Z", "P", "Cc", "Cf")))


def spells_plainly(text: str, letters: Letters) -> bool:
    """Return whether the text is these letters, apart from case, marks, spaces and punctuation."""
    return _folded(text) == _folded("".join(letters))


def spells(text: str, letters: Letters, language: str) -> bool:
    """Return whether the text gives these letters, plainly or by the language's rules."""
    return spells_plainly(text, letters) or speller_of(language).spell(text) == letters
