"""The stock: the words that block grids are built from, in bands from rare to everyday.

A word's *Zipf frequency* is the logarithm of its uses in a billion words: "the" has 7.7, "otter"
3.4 and "deaves" 1. Most players know the words from 3 up.
"""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.util import find_spec
from math import log10
from typing import Self

from gridproof._base.documents import fingerprint
from gridproof._base.geometry import Letters

from .dictionary import ENGLISH, Dictionary, packed, unpack
from .spelling import Speller

BAND_STARTS = (3.0, 3.5, 4.0)  # in Zipf. Band 0 is all below the first.
UNKNOWN = len(BAND_STARTS)  # the band of every word, where no frequencies are known
ENOUGH_EVERYDAY = 12_000  # with so many, grids fill without the rare words
LARGE = 5_000  # a shorter list was chosen by hand, and needs no weeding by frequency
BORROWED = 0.7  # a word whose Zipf is this much higher in English is mostly quoted, or a name
_BETWEEN_BANDS = "#\n"


@dataclass(frozen=True)
class Stock:
    """Holds the words that grids are built from, as one packed text for each frequency band."""

    text: str = field(repr=False)

    @classmethod
    def of(cls, bands: Mapping[Letters, int]) -> Self:
        each = ([word for word in bands if bands[word] == n] for n in range(UNKNOWN + 1))
        return cls(_BETWEEN_BANDS.join(map(packed, each)))

    @property
    def bands(self) -> Mapping[Letters, int]:
        return _bands(self.text)

    @property
    def hash(self) -> str:
        return fingerprint(self.text)

    @property
    def has_frequencies(self) -> bool:
        return not self.text.startswith(_BETWEEN_BANDS * UNKNOWN)


@lru_cache(maxsize=4)
def _bands(text: str) -> dict[Letters, int]:
    parts = text.split(_BETWEEN_BANDS)[: UNKNOWN + 1]
    return {word: band for band, part in enumerate(parts) for word in unpack(part)}


@cache
def english_stock() -> Stock:
    return Stock((ENGLISH / "stock.txt").read_text("utf-8"))


def banded(zipfs: Mapping[Letters, float]) -> Stock:
    """Return a stock of the words by Zipf frequency. The rare go if there are enough others."""
    # Rounded, so that no band hangs on a float's last bit.
    bands = {word: bisect_right(BAND_STARTS, round(zipf, 2)) for word, zipf in zipfs.items()}
    everyday = {word: band for word, band in bands.items() if band}
    return Stock.of(everyday if len(everyday) >= ENOUGH_EVERYDAY else bands)


def stock_of(dictionary: Dictionary) -> Stock:
    """Return a stock of a dictionary's ordinary words, banded by its counts if it has any."""
    listed = dictionary.listed
    if not listed:
        return Stock.of(dict.fromkeys(dictionary.words, UNKNOWN))
    if not listed.counts:
        return Stock.of(dict.fromkeys(listed.ordinary, UNKNOWN))
    total = sum(listed.counts.values()) or 1
    shares = {word: listed.counts[word] / total for word in listed.ordinary}
    return banded({word: 9 + log10(share) if share else 0 for word, share in shares.items()})


def with_frequencies(stock: Stock, language: str | None, speller: Speller) -> tuple[Stock, str]:
    """Return a large stock banded by wordfreq if it has no bands yet, and a note or ""."""
    if stock.has_frequencies or len(stock.bands) < LARGE:
        return stock, ""
    code = (language or "").partition("-")[0]
    lacking = "Rare words are as likely as everyday ones. Put a count after each word"
    if not (code and find_spec("wordfreq")):
        extra = 'pip install ".[frequencies]"'
        return stock, f"{lacking}, or give `language` and install the extra: {extra}"
    import wordfreq

    if code not in wordfreq.available_languages():
        return stock, f"{lacking}."
    english = {} if code == "en" else wordfreq.get_frequency_dict("en", "small")
    zipfs = dict.fromkeys(stock.bands, 0.0)
    for text, share in wordfreq.get_frequency_dict(code, "small").items():
        word = speller.spell(text)
        if word in zipfs and english.get(text, 0) < share * 10**BORROWED:
            zipfs[word] = max(zipfs[word], 9 + log10(share))
    return banded(zipfs), "Word frequencies are from wordfreq. None of its data is in the output."
