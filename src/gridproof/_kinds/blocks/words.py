"""Which words a board may hold: those that score, build, are featured, or are kept out."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import Self

from gridproof._base import limits
from gridproof._base.errors import InputError, listing, quoted
from gridproof._base.geometry import Letters, Size
from gridproof._base.reading import is_file, name_of, read_bytes
from gridproof._puzzle.supply import words_in
from gridproof._words import blocklists
from gridproof._words.dictionary import (
    SHORTEST,
    Dictionary,
    Stock,
    english,
    english_stock,
    stock_of,
    with_frequencies,
)
from gridproof._words.languages import writing_of
from gridproof._words.lists.given import typed_list
from gridproof._words.lists.load import read_list
from gridproof._words.lists.options import ReadOptions
from gridproof._words.themes import theme

from .options import BoardOptions

CELLS_PER_FEATURED, MOST_NEEDED = 21, 3  # so an 8x8 holds three, and no board needs more
MOST_NAMED = 30


def _featured_texts(options: BoardOptions) -> list[str]:
    """Return the words of the `theme` and `feature` options, as they were written."""
    texts = [item.text for name in options.theme for item in theme(name).words.items]
    source, reading = options.feature or (), ReadOptions()
    if isinstance(source, tuple):
        return [*texts, *source]
    if is_file(source) or "," not in source or os.sep in source:
        listed = read_list(read_bytes(source), name_of(source), reading, options.language)
    else:
        listed = typed_list(source, "`feature`", reading, options.language)
    return [*texts, *(item.form or item.text for item in listed.items)]


@lru_cache(maxsize=2)
def _within(stock: Stock, dictionary: Dictionary) -> Stock:
    """Return the stock without the words that the dictionary lacks."""
    words = dictionary.words
    if words.issuperset(stock.bands):
        return stock
    return Stock.of({word: band for word, band in stock.bands.items() if word in words})


@dataclass(frozen=True)
class BoardWords:
    dictionary: Dictionary  # the words that score
    stock: Stock  # the words that grids are built from
    language: str  # as given, or else as the letters suggest
    rude: frozenset[Letters]  # in no line, either way round
    unsuitable: frozenset[Letters]  # in no line, read forwards
    own_stock: Stock | None  # the user's, before any frequencies but theirs were added
    notes: tuple[str, ...]
    featured: frozenset[Letters] = frozenset()  # A barred word may lie wholly inside one of these.

    @classmethod
    def of(
        cls, options: BoardOptions, fixed: Dictionary | None = None, stock: Stock | None = None
    ) -> Self:
        """Read the words that the options name. An old pack gives its dictionary and stock."""
        common, speller = options.open_dictionary(options.common), options.speller
        given = options.own_dictionary()
        dictionary = fixed or given or common or english()
        source = common or (None if stock else given or dictionary)
        if source and (common or not source.is_shipped):
            stock = stock_of(source)
        own = None if stock == english_stock() else stock
        if own:
            stock, note = with_frequencies(own, options.language, speller)
        else:
            stock, note = _within(english_stock(), dictionary), ""
        language = options.language or writing_of(stock.text[-2000:].upper()).language
        name = language.partition("-")[0]
        rude = banned = frozenset(filter(None, map(speller.spell, options.ban)))
        if name in blocklists.available():
            rude |= blocklists.current(name, speller)[0]
        notes = [*speller.notes, *filter(None, [note])]
        if source and source.listed and (lost := len(source.words - source.listed.ordinary)):
            notes.append(f"No grid is built from names or abbreviations: {lost:,} in the list.")
        unsuitable = blocklists.unsuitable(name, speller)
        words = cls(dictionary, stock, language, rude, unsuitable, own, tuple(notes))
        return words._featuring(options, banned)

    @property
    def unwanted(self) -> frozenset[Letters]:
        return self.rude | self.unsuitable

    @cached_property
    def barred(self) -> frozenset[Letters]:
        """The words that no new line may hold, with the rude ones backwards too."""
        return self.unwanted | {word[::-1] for word in self.rude}

    def barred_in(self, line: Sequence[Letters]) -> list[str]:
        """Return the barred words along a line of entries, but for those inside a featured one."""
        letters, barred = sum(line, ()), self.barred
        owners = [number for number, entry in enumerate(line) for _ in entry]
        return sorted(
            "".join(letters[first : last + 1])
            for first, last in combinations_with_replacement(range(len(letters)), 2)
            if letters[first : last + 1] in barred
            and not (owners[first] == owners[last] and line[owners[first]] in self.featured)
        )

    def _objections(self, word: Letters, banned: frozenset[Letters]) -> list[str]:
        """Return the barred words that keep a word from being featured.

        A word that is known to be innocent, as SPOON is, answers only to the user's own bans.
        """
        is_english = self.language.partition("-")[0] == "en"
        if is_english and word in english("innocent").words and word not in self.unwanted:
            return words_in([word], banned | {each[::-1] for each in banned})
        return words_in([word], self.barred)

    def _featuring(self, options: BoardOptions, banned: frozenset[Letters]) -> Self:
        """Return these words with the featured ones added, and a note on any that cannot be."""
        if not (options.theme or options.feature is not None):
            return self
        spelled = {text: options.speller.spell(text) for text in _featured_texts(options)}
        notes = list(self.notes)
        unfit = [t for t, word in spelled.items() if not SHORTEST <= len(word) <= limits.BOARD_SIDE]
        if unfit:
            lengths = f"under {SHORTEST} or over {limits.BOARD_SIDE} letters"
            notes.append(f"Not featured, with {lengths}: {listing(unfit, MOST_NAMED)}.")
        inner = {
            t: held[0] for t, word in spelled.items() if (held := self._objections(word, banned))
        }
        if inner:
            named = ", ".join(
                f"{quoted(t)} ({held})" for t, held in list(inner.items())[:MOST_NAMED]
            )
            notes.append(
                "Not featured, since each holds a banned word, or holds a rude or grim one and is "
                f"not known to be innocent: {named}. Only a grid of your own can have them."
            )
        spelled = {text: word for text, word in spelled.items() if text not in {*unfit, *inner}}
        return replace(self, notes=tuple(notes))._with_featured(frozenset(spelled.values()))

    def _with_featured(self, featured: frozenset[Letters]) -> Self:
        if not featured:
            raise InputError(" ".join(["No word can be featured. Give others.", *self.notes]))
        return replace(self, featured=featured)

    def scoring_only(self) -> Self:
        """Return these words without any featured word that the dictionary lacks."""
        missing = self.featured - self.dictionary.words
        if not missing:
            return self
        named = listing(sorted(map("".join, missing)), MOST_NAMED)
        note = f"Not featured, since the dictionary lacks them: {named}. A new pack can add them."
        return replace(self, notes=(*self.notes, note))._with_featured(self.featured - missing)

    def suits(self, size: Size) -> bool:
        """Return False if words are featured, and none fits a board of this size."""
        return not self.featured or bool(self._featured_fitting(size))

    def featured_needed(self, size: Size) -> int:
        """Return how many featured words a board of this size must hold."""
        if not self.featured:
            return 0
        share = min(MOST_NEEDED, size.rows * size.columns // CELLS_PER_FEATURED)
        return max(1, min(share, self._featured_fitting(size)))

    def _featured_fitting(self, size: Size) -> int:
        """Count the featured words that fill a line, or leave room in it for another word."""
        return sum(
            any(len(word) == side or len(word) + SHORTEST <= side for side in size)
            for word in self.featured
        )
