"""A letter wheel, with its sheet, key and game."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple, Self

from gridproof._base.chance import Stream
from gridproof._base.documents import Document, present
from gridproof._base.errors import counted
from gridproof._base.geometry import Direction, Letter, Letters, Position, Size, run
from gridproof._output.game import Game, seal
from gridproof._output.look import Look
from gridproof._output.page import (
    MARGIN,
    RING_SIDE,
    Figure,
    Listing,
    Page,
    Ring,
    Strokes,
    boxes,
    outline,
)
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.dictionary import BOOK_CREDIT, english
from gridproof._words.languages import known_code
from gridproof._words.spelling import speller_for

from .given import letters_to_print
from .ring import ring_of, safe_orders
from .words import rude_words

ORDERS = 6  # that a game's shuffle goes through
MOST_IN_COLUMNS = 48  # bonus words on a key. More run on as a paragraph, which takes less room.


class WheelWord(NamedTuple):
    """A word of a wheel's grid."""

    text: str
    letters: Letters
    at: Position
    direction: Direction
    featured: bool = False  # It is a theme's word.

    @property
    def cells(self) -> list[Position]:
        return run(self.at, self.direction, len(self.letters))


def rating_of(ring: Letters, words: Sequence[WheelWord], bonus: Sequence[str]) -> float:
    """Return a rating from 0 to 10. Bonus words count, since each is a guess that fills nothing."""
    letters = sum(len(word.letters) for word in words)
    tenths = 10 * (len(ring) - 3) + 2 * len(words) + letters // 4 + min(10, len(bonus) // 6) - 6
    return min(100, max(0, tenths)) / 10


class Wheel(Puzzle):
    """A ring of letters. Some of its words fill the grid, and all the others are in `bonus`."""

    kind = "wheel"
    label = "Letter wheel"
    script = Path(__file__).with_name("game.js")

    letters: Letters  # clockwise from the top
    words: tuple[WheelWord, ...]
    bonus: tuple[str, ...]  # in capitals, sorted
    rating: float | None = None
    dictionary_hash: str | None = None

    def answer_key(self) -> object:
        return [sorted(self.letters), sorted((w.letters, w.at, w.direction) for w in self.words)]

    def own_fields(self) -> Document:
        words = [
            present(
                text=word.text,
                letters=list(word.letters),
                at=list(word.at),
                direction=word.direction,
                featured=word.featured or None,
            )
            for word in self.words
        ]
        return present(
            letters=list(self.letters),
            words=words,
            bonus=list(self.bonus),
            rating=present(value=self.rating) or None,
            proof=present(dictionary=self.dictionary_hash) or None,
        )

    @classmethod
    def read_fields(cls, document: Document) -> dict[str, Any]:
        def word(fields: Document) -> WheelWord:
            letters, at = tuple(fields["letters"]), tuple(fields["at"])
            featured = fields.get("featured") is True
            return WheelWord(fields["text"], letters, at, fields["direction"], featured)

        return {
            "letters": tuple(document["letters"]),
            "words": tuple(map(word, document["words"])),
            "bonus": tuple(document["bonus"]),
            "rating": document.get("rating", {}).get("value"),
            "dictionary_hash": document.get("proof", {}).get("dictionary"),
        }

    def _figure(self, printed: dict[Position, Letter], with_ring: bool) -> Figure:
        """Return the grid with these letters in it, centred over the ring or its place."""
        rows, columns = self.size
        indent = max(0, RING_SIDE - columns + 1) // 2
        cells = [(row, column + indent) for row, column in self.cells]
        size = Size(rows, columns + 2 * indent)
        figure = Figure(
            size,
            {(row, column + indent): (c, "plain") for (row, column), c in printed.items()},
            [Strokes("thin", boxes(cells)), Strokes("thick", outline(cells))],
            shaded=[at for at in product(range(rows), range(size.columns)) if at not in cells],
            panel=size,
            margin=MARGIN,
            boxes=cells,
        )
        if with_ring:
            figure.size = Size(rows + 1 + RING_SIDE, size.columns)
            figure.ring = Ring(self.letters, (size.columns / 2, rows + 1 + RING_SIDE / 2))
        return figure

    def sheet(self, look: Look) -> Page:
        ring = [letter.upper() for letter in self.letters]
        bonus = [letters for text in self.bonus for letters in _spellings(text.upper(), ring)]
        as_in_grid = {letter.upper(): letter for letter in self.cells.values()}
        words = [tuple(map(as_in_grid.__getitem__, letters)) for letters in bonus]
        words += (tuple(map(self.cells.__getitem__, word.cells)) for word in self.words)
        firsts = [word.at for word in self.words if look.options.hints]
        printed = letters_to_print([word.cells for word in self.words], self.cells, words, firsts)
        figure = self._figure(printed, with_ring=True)
        closing = look.say("bonus-left", count=len(self.bonus)) if self.bonus else ""
        return look.page(figure, [look.say("spell")], [], key=False, closing=closing)

    def key(self, look: Look) -> Page:
        bonus, runs_on = list(map(look.cased, self.bonus)), len(self.bonus) > MOST_IN_COLUMNS
        texts = [look.say("comma").join(bonus)] if runs_on else bonus
        listing = Listing(look.say("bonus"), [("", text) for text in texts], sentences=runs_on)
        return look.page(self._figure(self.cells, with_ring=False), [], [listing], key=True)

    def game(self, look: Look) -> Game:
        spelled = ["".join(word.letters).upper() for word in self.words]
        language = known_code(self.language) or "en"
        rude = rude_words(language, speller_for(language)) | rude_words("en", speller_for("en"))
        orders = safe_orders(self.letters, spelled, rude, Stream(self.id, "game"))
        own = {
            "rings": list(dict.fromkeys([self.letters, *islice(orders, ORDERS - 1)])),
            "words": [
                {"cells": word.cells, "sealed": seal(text, "word")}
                for word, text in zip(self.words, spelled, strict=True)
            ],
            "bonus": sorted(seal(text.upper(), "+") for text in self.bonus),
        }
        return self.as_game(look, look.say("spell"), own)

    @classmethod
    def shared_by_games(cls, wheels: Sequence[Self]) -> Document:
        return {"notice": english().notice if wheels[0].credit else ""}

    def supported_sheet_options(self) -> Collection[str]:
        return ("hints",)

    def describe(self) -> str:
        bonus = counted(len(self.bonus), "bonus word")
        return f"{len(self.letters)} letters, {counted(len(self.words), 'word')}, {bonus}"

    def duplicate_key(self) -> object:
        """Return the same value for any grid of this ring."""
        return ring_of(self.letters)

    def source_words(self) -> list[tuple[str, bool]]:
        return [("".join(word.letters), word.featured) for word in self.words]

    def reading_lines(self) -> list[list[Letter | None]]:
        return [list(word.letters) for word in self.words]

    def sample_letters(self) -> Letters:
        return self.letters

    @property
    def difficulty(self) -> float | None:
        return self.rating

    @property
    def credit(self) -> str:
        return BOOK_CREDIT if (self.dictionary or english()).is_shipped else ""


def _spellings(text: str, ring: list[Letter]) -> Iterator[Letters]:
    """Yield each way to spell a text with a ring's letters, which may be several characters."""
    if not text:
        yield ()
    for letter in dict.fromkeys(filter(text.startswith, ring)):
        rest = ring.copy()
        rest.remove(letter)
        yield from ((letter, *tail) for tail in _spellings(text.removeprefix(letter), rest))
