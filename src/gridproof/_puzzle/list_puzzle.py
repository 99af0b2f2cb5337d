"""The base classes of puzzles that are made from a word list."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import Any, Self

from gridproof._base.documents import Document, present
from gridproof._base.errors import InputError, counted, listing, quoted
from gridproof._base.geometry import Letter, Letters
from gridproof._base.images import is_image, is_picture
from gridproof._output.look import Look
from gridproof._output.options import LookOptions
from gridproof._words import pictures, themes
from gridproof._words.clues import lone_picture, pattern
from gridproof._words.languages import known_code
from gridproof._words.wordlist import AnyWord, Item, PlacedWord, Start, Word, WordList

from .puzzle import Puzzle

MOST_NAMED = 30


class ListPuzzle(Puzzle):
    """A puzzle that keeps the words it was made from, so that it can be edited."""

    words: tuple[AnyWord, ...]
    spelling: Mapping[str, str] = field(default_factory=dict)  # {"ä": "AE"}

    def own_fields(self) -> Document:
        words = list(map(word_fields, self.words))
        return present(spelling=dict(self.spelling) or None, words=words)

    @classmethod
    def read_fields(cls, document: Document) -> dict[str, Any]:
        words = tuple(map(_read_word, document.get("words", ())))
        return {"words": words, "spelling": document.get("spelling", {})}

    def source_words(self) -> list[tuple[str, bool]]:
        return [(word.text, False) for word in self.words]

    def reading_lines(self) -> list[list[Letter | None]]:
        return super().reading_lines() or [list(word.letters) for word in self.words]

    def sample_letters(self) -> Iterable[Letter]:
        return (letter for word in self.words[:20] for letter in word.letters)

    def look(self, options: LookOptions, number: int | None = None) -> Look:
        theme = str(self.recorded_options.get("theme"))
        return super().look(options, number)._replace(spelling=self.spelling, theme=theme)

    def word_list(self) -> WordList:
        """Return the list that would make it again."""
        return WordList(tuple(map(Item.of, self.words)))

    def edit_options(self) -> dict[str, object]:
        """Return the options that an edit of it inherits."""
        labels = {"title": self.title, "seed": self.seed, "level": self.level}
        return {**self.recorded_options, **labels, "language": known_code(self.language)}

    def changes_since(self, old: Self) -> list[str]:
        """Return phrases that tell the user what an edit of `old` has changed."""
        before, now = ({word.letters for word in each.words} for each in (old, self))
        changes = {
            "added": [word.text for word in self.words if word.letters not in before],
            "removed": [word.text for word in old.words if word.letters not in now],
        }
        named = (f"{what} {listing(texts, MOST_NAMED)}" for what, texts in changes.items() if texts)
        return [f"Kept {counted(len(before & now), 'word')}", *named]


class WordGrid(ListPuzzle):
    """A puzzle whose answer is where its words lie in a grid."""

    words: tuple[PlacedWord, ...]
    unique: bool = False  # It claims that what the sheet shows has only one right answer.

    def answer_key(self) -> object:
        return sorted((word.letters, word.at, word.direction) for word in self.words)

    def own_fields(self) -> Document:
        return super().own_fields() | present(unique=self.unique or None)

    @classmethod
    def read_fields(cls, document: Document) -> dict[str, Any]:
        words = tuple(map(_read_placed_word, document["words"]))
        spelling, unique = document.get("spelling", {}), document.get("unique", False)
        return {"words": words, "spelling": spelling, "unique": unique}

    def word_list(self) -> WordList:
        return WordList(tuple(Item.of(word) for word in self.words if not word.bonus))

    def changes_since(self, old: Self) -> list[str]:
        stayed, before = self._unmoved_since(old), {word.letters for word in old.words}
        moved = [w.text for w in self.words if w.letters in before and w.letters not in stayed]
        return [
            f"Kept {counted(len(stayed), 'word')} in place",
            *([f"moved {listing(moved, MOST_NAMED)}"] if moved else []),
            *super().changes_since(old)[1:],
            *([f"the grid is now {self.size}"] if self.size != old.size else []),
        ]

    def _unmoved_since(self, old: Self) -> set[Letters]:
        """Return the words that lie as they did. A new row at the top moves none of them."""
        before, shifts = {word.letters: word for word in old.words}, {}
        for word in self.words:
            if (was := before.get(word.letters)) and was.direction == word.direction:
                shifts[word.letters] = word.at[0] - was.at[0], word.at[1] - was.at[1]
        is_trimmed = {at for word in self.words for at in word.cells} == self.cells.keys()
        usual = Counter(shifts.values()).most_common(1)[0][0] if is_trimmed and shifts else (0, 0)
        return {letters for letters, shift in shifts.items() if shift == usual}

    def without_pictures(self, suffix: str, needs_clues: bool) -> tuple[Self, list[str]]:
        """Return the puzzle for a format that has no pictures, and a note if it had any."""
        if not any(word.picture for word in self.words):
            return self, []
        words = []
        for word in self.words:
            picture = lone_picture(word)
            clue = self._clue_in_place_of_picture(word, suffix) if picture else word.clue
            if picture and not clue and needs_clues:
                instead = ".html or .pdf" if is_image(picture) else ".ipuz or .jpz"
                raise InputError(
                    f"A {suffix} file cannot hold the picture for {quoted(word.text)}, which is "
                    f"its only clue. Give the word a clue, or save it as {instead} instead."
                )
            words.append(word._replace(clue=clue, picture=None))
        note = f"A {suffix} file holds no pictures. Text stands in for a lone picture."
        return replace(self, words=tuple(words)), [note]

    def _clue_in_place_of_picture(self, word: PlacedWord, suffix: str) -> str | None:
        picture, theme = lone_picture(word), str(self.recorded_options.get("theme"))
        if suffix != ".puz" and not is_image(picture):  # Latin-1 has no emoji.
            language = known_code(self.language) or "en"
            given = pictures.telling_places(picture, word.letters, language)
            return f"{picture} {pattern(word.letters, given)}" if given else picture
        return dict(themes.theme(theme).words).get(word.text) if theme in themes.names() else None


def word_fields(word: AnyWord) -> Document:
    fields: Document = {"text": word.text, "letters": list(word.letters)}
    if isinstance(word, PlacedWord):
        fields["at"], fields["direction"] = list(word.at), word.direction
        if word.number is not None:
            fields["number"] = word.number
    if word.clue is not None:
        fields["clue"] = word.clue
    if word.picture:
        fields["picture"] = word.picture
    if isinstance(word, PlacedWord) and (word.bonus or word.scramble or word.given or word.also):
        optional = {
            "bonus": word.bonus,
            "scramble": list(word.scramble),
            "given": list(word.given),
            "also": [{"at": list(at), "direction": way} for at, way in word.also],
        }
        fields |= {name: value for name, value in optional.items() if value}
    return fields


def _read_word(fields: Document) -> Word:
    picture = fields["picture"] if is_picture(fields.get("picture")) else None
    return Word(fields["text"], tuple(fields["letters"]), fields.get("clue"), picture)


def _read_placed_word(fields: Document) -> PlacedWord:
    word = _read_word(fields)
    return PlacedWord(
        text=word.text,
        letters=word.letters,
        at=tuple(fields["at"]),
        direction=fields["direction"],
        clue=word.clue,
        also=tuple(Start(tuple(each["at"]), each["direction"]) for each in fields.get("also", ())),
        number=fields.get("number"),
        bonus=fields.get("bonus", False),
        scramble=tuple(fields.get("scramble", ())),
        given=tuple(fields.get("given", ())),
        picture=word.picture,
    )
