"""Check the collections for size, repeats, nested words, spelling and unsuitable words.

python scripts/check_collections.py [NAME...]
"""

import re
import sys
from collections.abc import Iterator
from functools import cache

import wordfreq

from gridproof._words import collections
from gridproof._words.collections import TopicList
from gridproof._words.dictionary import english
from gridproof._words.languages import DATA
from gridproof._words.pictures import emoji_in

LISTS, FEWEST_WORDS = 100, 20
# Within these, a list and its grid fit one large-print page of 6 by 9 inches.
SHORTEST, LONGEST, MOST_LETTERS, LONGEST_TITLE = 3, 12, 150, 30
LEAST_ZIPF = 1.5  # for a word that the dictionary lacks, such as a place, to count as spelled right


@cache
def dictionary() -> set[str]:
    return {"".join(word).lower() for word in english().words}


@cache
def rude_words() -> set[str]:
    return set((DATA / "blocklists" / "en.txt").read_text("utf-8").lower().splitlines())


def letters_of(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def is_spelled_right(word: str) -> bool:
    return word in dictionary() or wordfreq.zipf_frequency(word, "en") >= LEAST_ZIPF


def faults_of(topic: TopicList) -> Iterator[str]:
    words = {text: letters_of(text) for text, _ in topic.words}
    if len(words) < FEWEST_WORDS:
        yield f"it has only {len(words)} words"
    if (total := sum(map(len, words.values()))) > MOST_LETTERS:
        yield f"its words have {total} letters, over {MOST_LETTERS}"
    if len(topic.title) > LONGEST_TITLE or not topic.section:
        yield "its title is too long, or it is in no section"
    for text, letters in words.items():
        parts = re.findall("[a-z]+", text.lower())
        if not (SHORTEST <= len(letters) <= LONGEST and text.isascii()):
            yield f"{text} is too short, too long or not in plain letters"
        if not all(map(is_spelled_right, parts)):
            yield f"{text} is misspelled or very rare"
        if rude_words().intersection([text.lower(), *parts]):
            yield f"{text} is unsuitable"
        for other in (other for other in words if other != text):
            if letters in words[other] or letters[::-1] in words[other]:
                yield f"{text} lies inside {other}"


def faults(name: str) -> Iterator[str]:
    """Yield a line for each fault in one collection."""
    _, drawings, lists = collections.collection(name)
    if len({topic.title for topic in lists}) != LISTS or len(lists) != LISTS:
        yield f"there must be {LISTS} lists with different titles, and there are {len(lists)}"
    yield from (f"there is no drawing of {each}" for each in drawings if not emoji_in(each))
    first_use: dict[str, str] = {}
    for topic in lists:
        yield from (f"{topic.title}: {fault}" for fault in faults_of(topic))
        for text, _ in topic.words:
            stem = letters_of(text).removesuffix("s")  # A plural is a repeat too.
            if stem in first_use:
                yield f"{topic.title}: {text} is in {first_use[stem]} already"
            first_use.setdefault(stem, topic.title)


if __name__ == "__main__":
    found = [fault for name in sys.argv[1:] or collections.names() for fault in faults(name)]
    print(*found, f"{len(found):,} faults", sep="\n")
    sys.exit(bool(found))
