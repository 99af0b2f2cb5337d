"""Telling whether two clues are the same to a solver."""

import re
from collections.abc import Container
from unicodedata import category, normalize

from gridproof._base.geometry import Letters
from gridproof._base.images import is_image

from .pictures import emoji_in
from .wordlist import AnyWord


def _gist(clue: str | None) -> str:
    """Return the clue without its case, spaces and punctuation."""
    kept = ("L", "M", "N", "S", "Cn")  # The last has any emoji that is newer than this Python.
    return "".join(
        c for c in normalize("NFKC", clue or "").casefold() if category(c).startswith(kept)
    )


def seen_as(clue: str | None, picture: str | None) -> str:
    """Return a key that is equal for two clues, or lone pictures, that look the same."""
    shown = picture or ""
    return _gist(clue) or (shown if is_image(shown) else _gist(shown))


def lone_picture(word: AnyWord) -> str:
    """Return the word's picture if that is all its clue, and otherwise an empty string."""
    is_alone = not word.clue or emoji_in(word.clue) == word.picture
    return word.picture if word.picture and is_alone else ""


def pattern(letters: Letters, given: Container[int]) -> str:
    """Return (C _ _), for a word that needs a letter to tell it from another."""
    return "({})".format("\xa0".join(c if i in given else "_" for i, c in enumerate(letters)))


def without_enumeration(clue: str, cells: int) -> str:
    """Return the clue without a closing length, such as (3,4), that adds up to `cells`."""
    closing = re.search(r"\(([-0-9, ]+)\)\s*$", normalize("NFKC", clue))
    if closing and sum(map(int, re.findall("[0-9]+", closing[1]))) == cells:
        return closing.string[: closing.start()]
    return clue
