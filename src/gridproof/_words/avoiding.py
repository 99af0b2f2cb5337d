"""Choosing the block lists that a grid avoids, from its words and the languages of its readers."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from . import blocklists
from .dictionary import is_english
from .languages import is_written_in
from .wordlist import Word

_SAMPLE = 200  # words, which are enough to tell whether a list is English
_ENGLISH_SHARE = 0.8  # Half of a French list may be English words too: chat, table, lion.


class Lists(NamedTuple):
    """Names the block lists that one grid avoids."""

    rude: tuple[str, ...]  # the rude words of English, and of the readers' known languages
    # Grim words, and the rude words of languages that are only possible. No list is refused
    # because its own words spell one of these where they meet.
    unwelcome: tuple[str, ...]


def _are_english(words: Sequence[Word]) -> bool:
    text = " ".join(word.text for word in words[:_SAMPLE]).lower()
    parts = re.findall(r"[^\W\d_]{3,}", text)
    return bool(parts) and sum(map(is_english, parts)) >= _ENGLISH_SHARE * len(parts)


def possible_languages(words: Sequence[Word], scripts: Sequence[str]) -> list[str]:
    """Return the languages with a block list that words of no stated language may be in."""
    if _are_english(words):
        return []
    return [
        code
        for code in sorted(blocklists.available())
        if any(is_written_in(code, script) for script in scripts)
    ]


def lists_for(known: Iterable[str], possible: Iterable[str] = ()) -> Lists:
    """Return the lists for readers of these languages. English is always among them."""
    certain = dict.fromkeys(code.partition("-")[0] for code in ("en", *known))
    guessed = [code for code in dict.fromkeys(possible) if code not in certain]
    grim = (name for code in (*certain, *guessed) for name in blocklists.grim_lists(code))
    rude = tuple(code for code in certain if code in blocklists.available())
    return Lists(rude, (*guessed, *grim))
