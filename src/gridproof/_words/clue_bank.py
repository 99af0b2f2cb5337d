"""The clue bank: model-written clues and gap sentences for words that children and learners meet.

`data/clues` has a file for each first letter, and only the files that a list needs are read.
A line is one sense of a word, and the commonest sense comes first:

    colour/color | art | Red, blue or green is one | My favourite ____ is sky blue.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from gridproof._base.errors import InputError, listing, quoted

from .languages import DATA
from .wordlist import Item, WordList

FOLDER = DATA / "clues"
GAP = "____"
MOST_NAMED = 30
# These topics hold words of every subject, so they say little about what a list is about.
_BROAD_TOPICS = frozenset({"actions", "describing", "grammar", "ideas"})


class Sense(NamedTuple):
    spellings: tuple[str, ...]
    topic: str
    clue: str
    sentence: str


def senses_in(letter: str) -> Iterator[Sense]:
    """Yield each line of one letter's file, if there is one."""
    file = FOLDER / f"{letter}.txt"
    for line in file.read_text("utf-8").splitlines() if file.exists() else ():
        words, topic, clue, sentence = line.split(" | ")
        yield Sense(tuple(words.split("/")), topic, clue, sentence)


@cache
def _index(letter: str) -> dict[str, list[Sense]]:
    index: dict[str, list[Sense]] = {}
    for sense in senses_in(letter):
        for spelling in sense.spellings:
            index.setdefault(spelling.lower(), []).append(sense)
    return index


def senses_of(text: str) -> list[Sense]:
    """Return a word's senses. If it is capitalised as one of them is, as May is, that is first."""
    word = text.lower().replace("’", "'")
    found = _index(word[0]).get(word, []) if re.match("[a-z]", word) else []
    return sorted(found, key=lambda sense: text not in sense.spellings)


def _likeliest(senses: Sequence[Sense], topics: Counter[str], words: set[str]) -> Sense:
    """Return the sense that best fits the other words of a list, and their topics."""

    def fit(sense: Sense) -> float:
        mentioned = words.intersection(re.findall("[a-z]{4,}", f"{sense.clue} {sense.sentence}"))
        # The commonest sense starts a vote ahead, so that one stray word cannot displace it.
        return topics[sense.topic] + len(mentioned) / 2 + (sense is senses[0])

    return max(senses, key=fit)


def with_suggestions(words: WordList, language: str | None) -> WordList:
    """Fill in each missing clue from the bank. Notes name the words that had a choice, or none.

    A word with a clue of its own gets no sentence, unless it has only one sense.
    """
    if language not in (None, "en"):
        raise InputError("The clue bank is for English words. Leave out `suggest_clues`.")
    senses = [senses_of(item.form or item.text) for item in words.items]
    votes = [
        Counter({s.topic: 1 / len(each) for s in each if s.topic not in _BROAD_TOPICS})
        for each in senses
    ]
    topics, texts = sum(votes, Counter[str]()), {item.text.lower() for item in words.items}
    items: list[Item] = []
    filled, chosen, lacking = 0, [], []
    for item, options, own in zip(words.items, senses, votes, strict=True):
        if not options:
            lacking += [] if item.clue or item.picture else [item.text]
        elif not item.clue:
            sense = _likeliest(options, topics - own, texts)
            item = item._replace(clue=sense.clue, sentence=item.sentence or sense.sentence)
            chosen += [f"{quoted(item.text)} ({sense.topic})"] if len(options) > 1 else []
            filled += 1
        elif len(options) == 1:
            item = item._replace(sentence=item.sentence or options[0].sentence)
        items.append(item)
    notes = [f"Suggested {filled:,} of {len(items):,} clues. They are model-written."]
    if chosen:
        named = ", ".join(chosen[:MOST_NAMED]) + ", and more" * (len(chosen) > MOST_NAMED)
        notes.append(
            f"Where a word has several meanings, took the one that suits the list: {named}."
        )
    if lacking:
        notes.append(f"The clue bank has no entry for {listing(lacking, MOST_NAMED)}.")
    return replace(words, items=tuple(items), notes=(*words.notes, *notes))
