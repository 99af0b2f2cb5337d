"""A list of words as it was read, and the same list spelled into letters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from gridproof._base import limits
from gridproof._base.errors import InputError, listing, quoted
from gridproof._base.geometry import Direction, Letters, Position, run
from gridproof._base.images import IMAGE, IMAGE_FILE

from .pictures import emoji_in
from .spelling import Speller


class Word(NamedTuple):
    """Holds a listed word, both as it was typed and as the letters that a grid will hold."""

    text: str
    letters: Letters
    clue: str | None = None
    picture: str | None = None
    sentence: str | None = None


class Start(NamedTuple):
    """Says where a reading of a word begins, and which way it runs."""

    at: Position
    direction: Direction


class PlacedWord(NamedTuple):
    """Holds a word together with its place in a grid."""

    text: str
    letters: Letters
    at: Position
    direction: Direction
    clue: str | None = None
    also: tuple[Start, ...] = ()  # where it reads inside another listed word
    number: int | None = None
    bonus: bool = False  # in the key, but not on the printed list
    scramble: Letters = ()
    given: tuple[int, ...] = ()  # which of its letters are printed beside its clue or scramble
    picture: str | None = None  # an emoji, or an image as a data: address

    @property
    def cells(self) -> list[Position]:
        return run(self.at, self.direction, len(self.letters))


AnyWord = Word | PlacedWord

# Terminal colours and invisible characters. Joiners stay: they shape Persian and Indic text.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u2800\u3164\ufdd0-\ufdef\ufeff\uffa0\ufffc\ufffe\uffff]"
)
# The last two are what is left of ñ or é once a spreadsheet has opened UTF-8 as Windows-1252.
_DAMAGED = re.compile("[\ud800-\udfff\ufffd]|(?<=[a-z])Ã[¡-¿]|Ã[¡-¿][a-z]")
# Normalising a pile of marks takes quadratic time. What is left of one is still too long to use.
_SIGN = r"[^\w\s\x00-\x7f]"
_PILE = re.compile(f"(?<!{_SIGN})({_SIGN}{{{limits.CLUE_CHARACTERS + 1}}}){_SIGN}+")
_MOST_NOTES = 10


def visible(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    return text if text.isascii() else _PILE.sub(r"\1", text)


def tidy(text: str) -> str:
    """Return the text with single spaces, no invisible characters, and its accents composed."""
    if not (text.isascii() and text.isprintable()):
        text = normalize("NFC", visible(text)).strip("\u200c\u200d")
    return " ".join(text.split())


class Item(NamedTuple):
    text: str
    clue: str | None = None
    line: int | None = None
    form: str | None = None  # what goes in the grid, if not all the text: "petit" for "petit(e)"
    picture: str | None = None  # as in a document; or a file's name, until that has been read
    sentence: str | None = None  # an example of its use, with the word itself or with ____

    @classmethod
    def of(cls, word: AnyWord) -> "Item":
        """Return the entry that gives this word again, with the same letters."""
        sentence = word.sentence if isinstance(word, Word) else None
        return cls(word.text, word.clue, None, "".join(word.letters), word.picture, sentence)

    def spelled(self, speller: Speller) -> Letters:
        return speller.spell((self.form or self.text)[: limits.CLUE_CHARACTERS])


@dataclass(frozen=True)
class WordList:
    """Holds the words that were read from a file. Iterating gives `(word, clue or None)`.

    `notes` says how the file was read, where anything had to be decided.
    """

    items: tuple[Item, ...]
    notes: tuple[str, ...] = ()
    name: str = ""  # of its file, for messages
    files: tuple[Path, ...] = field(default=(), compare=False)  # that it was read from
    title: str = field(default="", compare=False)  # a line above the words that looked like one

    def __iter__(self) -> Iterator[tuple[str, str | None]]:
        return ((item.text, item.clue) for item in self.items)

    def __len__(self) -> int:
        return len(self.items)


def names_image(clue: str) -> bool:
    """Return whether a clue is an image file's name. One that ends in a bare " .jpg" is not."""
    extension = IMAGE_FILE.search(clue)
    return extension is not None and bool(clue[: extension.start()][-1:].strip())


def _error_in(source: str, item: Item, letters: Letters) -> InputError | None:
    if _DAMAGED.search(item.text + (item.clue or "")):
        problem = "has a damaged character. Retype it, or name the file's `encoding`"
    elif not letters:
        problem = "has no letters or digits. Remove it, or retype it and save the list as UTF-8"
    elif len(letters) > limits.WORD_LETTERS:
        cut = " or more" if len(item.text) > limits.CLUE_CHARACTERS else ""
        problem = (
            f"has {len(letters):,}{cut} letters, past the limit of {limits.WORD_LETTERS}. "
            "If it is several words, put each on its own line or give `separator`"
        )
    elif len(item.text) > limits.CLUE_CHARACTERS or len(item.clue or "") > limits.CLUE_CHARACTERS:
        problem = f"or its clue is past {limits.CLUE_CHARACTERS:,} characters. Shorten it"
    elif item.picture and not (emoji_in(item.picture) or IMAGE.fullmatch(item.picture)):
        problem = (
            f"has the picture {quoted(item.picture)}, which cannot be drawn. Give one emoji, or, "
            "in a list that is a file, the name of a PNG or JPEG beside it"
        )
    elif item.clue and names_image(item.clue):
        problem = (
            f"has a picture file, {quoted(item.clue)}, in place of a clue. Give it as the word's "
            "picture, or end it with a full stop if it is a clue"
        )
    else:
        return None
    place = ", ".join(filter(None, [source, f"line {item.line}" if item.line else ""]))
    return InputError(f"{place + ': ' if place else ''}{quoted(item.text)} {problem}.", [item.text])


def _picture(item: Item) -> str | None:
    """Return the item's picture. A clue that is one emoji counts as a picture too."""
    return emoji_in(item.picture or item.clue or "") or item.picture or None


def spell_list(
    wordlist: WordList, speller: Speller, enough: int | None = None
) -> tuple[list[Word], list[str]]:
    """Return up to `enough` words in list order, with repeats merged, and notes on those.

    Raises `InputError` for an entry that cannot be spelled, or an empty list.
    """
    words: dict[Letters, Word] = {}
    repeats: dict[Letters, list[Item]] = {}
    for item in wordlist.items:
        if len(words) == enough:
            break
        letters = item.spelled(speller)
        if fault := _error_in(wordlist.name, item, letters):
            raise fault
        if first := words.get(letters):
            repeats.setdefault(letters, [Item(first.text, first.clue)]).append(item)
            words[letters] = first._replace(
                clue=first.clue or item.clue or None, picture=first.picture or _picture(item)
            )
        else:
            words[letters] = Word(
                item.text, letters, item.clue or None, _picture(item), item.sentence or None
            )
    if not words:
        raise InputError(f"{wordlist.name or 'The list'} has no words. Give at least one.")
    merged = list(repeats.items())
    notes = [_note_on_repeats(letters, items) for letters, items in merged[:_MOST_NOTES]]
    if more := merged[_MOST_NOTES:]:
        notes.append(f"Also listed more than once: {listing(items[0].text for _, items in more)}.")
    return list(words.values()), [*speller.notes, *notes]


def _note_on_repeats(letters: Letters, items: list[Item]) -> str:
    spelled = "".join(letters)
    # Not casefold, which would take Maße and Masse for one word.
    texts = {item.text.lower(): item.text for item in reversed(items)}
    if len(texts) > 1:
        note = (
            f"{listing(reversed(texts.values()))} become the same letters, {spelled}; "
            f"only {quoted(items[0].text)} is used"
        )
    else:
        times = {2: "twice", 3: "three times"}.get(len(items), f"{len(items):,} times")
        note = f"{spelled} was listed {times}; it is used once"
    clues = {item.clue for item in items if item.clue}
    return note + (", with its first clue." if len(clues) > 1 else ".")
