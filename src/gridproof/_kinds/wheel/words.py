"""Which words a wheel may have: those that count, fill its grid, are featured, or are kept out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Self

from gridproof._base.errors import InputError, listing
from gridproof._base.geometry import Letters
from gridproof._puzzle.supply import words_in
from gridproof._words import blocklists
from gridproof._words.dictionary import (
    Dictionary,
    Stock,
    english,
    english_stock,
    stock_of,
    with_frequencies,
)
from gridproof._words.languages import writing_of
from gridproof._words.spelling import Speller
from gridproof._words.themes import theme

from .options import SIZES, WordOptions
from .ring import Anagrams, anagrams, spelled_by

MOST_NAMED = 30
# The English endings that drop a letter. Any other form holds all the letters of its word.
_ENDINGS = (("E", "ING"), ("IE", "YING"), ("Y", "IES"), ("Y", "IED"), ("Y", "IER"), ("Y", "ILY"))


def rude_words(language: str, speller: Speller) -> frozenset[Letters]:
    """Return the words of a language's block list, if it has one."""
    name = language.partition("-")[0]
    return blocklists.current(name, speller)[0] if name in blocklists.available() else frozenset()


def _inflections(words: Iterable[Letters]) -> Iterator[Letters]:
    """Yield the forms that English words may have, such as HATING of HATE."""
    for word in words:
        for old, new in _ENDINGS:
            if word[-len(old) :] == tuple(old):
                yield (*word[: -len(old)], *new)


@cache
def _left_out_of_english() -> frozenset[Letters]:
    """Return the real words that the shipped dictionary lacks, and its first edition had."""
    return english("dictionary-1").words - english().words


@lru_cache(maxsize=2)
def _anagrams_in(dictionary: Dictionary) -> Anagrams:
    return anagrams(dictionary.words)


@lru_cache(maxsize=2)
def _everyday(stock: Stock, dictionary: Dictionary, grim: frozenset[Letters]) -> dict[Letters, int]:
    """Return the band of each word that suits a grid. The rare words, in band 0, do not."""
    known = dictionary.words
    return {
        word: band
        for word, band in stock.bands.items()
        if band and len(word) in SIZES and word in known and not words_in([word], grim)
    }


@dataclass(frozen=True)
class WheelWords:
    dictionary: Dictionary  # every word that a player may find
    stock: Stock  # the words that grids are built from
    language: str  # as given, or else as the letters suggest
    rtl: bool
    rude: frozenset[Letters]
    banned: frozenset[Letters]
    grim: frozenset[Letters]  # A player may find these, but no grid asks for one.
    featured: frozenset[Letters]
    notes: tuple[str, ...]

    @classmethod
    def of(
        cls,
        options: WordOptions,
        listed: Iterable[str] = (),
        fixed: Dictionary | None = None,
        stock: Stock | None = None,
    ) -> Self:
        """Read the words that the options name, and feature those `listed` too.

        A pack that is being extended gives its dictionary and its stock.
        """
        common, speller = options.open_dictionary(options.common), options.speller
        given = options.own_dictionary()
        dictionary = given or common or english()
        if common or not (stock or dictionary.is_shipped):
            stock = stock_of(common or dictionary)
        stock, note = with_frequencies(stock or english_stock(), options.language, speller)
        writing = writing_of(stock.text[-2000:].upper())
        language = options.language or writing.language
        dictionary = dictionary.for_pack(language, speller)
        if fixed and given and fixed.hash not in (given.hash, dictionary.hash):
            raise InputError(
                "The old pack was proven under another dictionary. Leave out `dictionary`."
            )
        dictionary, notes = fixed or dictionary, [*speller.notes, *filter(None, [note])]
        banned = frozenset(filter(None, map(speller.spell, options.ban)))
        texts = [
            *(item.text for name in options.theme for item in theme(name).words.items),
            *listed,
        ]
        spelled, usable = {text: speller.spell(text) for text in texts}, dictionary.words - banned
        featured = frozenset(w for w in spelled.values() if len(w) in SIZES and w in usable)
        if unfit := [text for text, word in spelled.items() if word not in featured]:
            notes.append(
                f"Not featured, since a wheel's words have {min(SIZES)} to {max(SIZES)} letters, "
                f"are in its dictionary and are not banned: {listing(unfit, MOST_NAMED)}."
            )
        if texts and not featured:
            raise InputError(f"No word can be featured. Give others. {notes[-1]}")
        return cls(
            dictionary=dictionary,
            stock=stock,
            language=language,
            rtl=writing.rtl,
            rude=rude_words(language, speller),
            banned=banned,
            grim=blocklists.unsuitable(language.partition("-")[0], speller),
            featured=featured,
            notes=tuple(notes),
        )

    @property
    def bands(self) -> dict[Letters, int]:
        """The everyday words. Those of a higher band are commoner."""
        return _everyday(self.stock, self.dictionary, self.grim)

    @cached_property
    def _barred(self) -> Anagrams:
        """The words that no chosen ring spells: rude, banned, or real but not in the dictionary."""
        known, barred = self.dictionary.words, self.rude | self.banned
        if self.language.partition("-")[0] == "en":
            barred |= known.intersection(_inflections(barred))
        lacking = _left_out_of_english() if self.dictionary.is_shipped else frozenset()
        return anagrams(barred | ((self.grim | lacking) - known))

    def barred_in(self, ring: Letters) -> list[str]:
        """Return the barred words that the ring spells in any order, sorted."""
        return list(map("".join, spelled_by(ring, self._barred)))

    def notes_on_choosing(self) -> list[str]:
        """Return a note that names the featured words which no chosen ring can have, if any."""
        lost = sorted("".join(word) for word in self.featured if self.barred_in(word))
        reason = "Not featured, since their letters also spell a rude, grim or banned word"
        return [f"{reason}: {listing(lost, MOST_NAMED)}."] if lost else []

    def spelled_by(self, ring: Letters) -> list[Letters]:
        """Return every word of the dictionary that the ring spells, sorted."""
        return spelled_by(ring, _anagrams_in(self.dictionary))
