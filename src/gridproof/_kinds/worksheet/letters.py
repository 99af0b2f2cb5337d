"""Choosing the letters that a word hides, or the order that it is scrambled in.

Each choice is the least faulty of some random tries. A blank must rule out every other listed
word. A word that has no such blank waits until the words that would fit have blanks of their own,
so that a solver can always cross those off first.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from gridproof._base.chance import Stream
from gridproof._base.errors import NoPuzzleError, listing
from gridproof._base.geometry import Letters
from gridproof._words.wordlist import Word

from .options import Help
from .rivals import Blocked, WordIndex, is_common, may_fit_another
from .writing import HIDDEN, written

SHUFFLES = 40
TRIES = 8  # for each number of hidden letters


class Readers(NamedTuple):
    """Says what the solvers might read into a prompt."""

    rude: Blocked
    unwelcome: Blocked
    english: bool


def scramble(word: Word, listed: Collection[Letters], readers: Readers, seed: int) -> Letters:
    """Return the word's letters in an order that spells nothing. Each part keeps its own."""
    letters, stream = word.letters, Stream(seed, "scramble", *word.letters)
    parts = written(word.text, letters).parts()
    if all(len(set(letters[part])) == 1 for part in parts):
        parts = [slice(None)]

    def faults(trial: Letters) -> tuple[bool, ...]:
        """Return whether the order has each possible fault, the worst first."""
        return (
            trial == letters,
            readers.rude.is_spelled_in(trial),
            trial in listed,
            readers.unwelcome.is_spelled_in(trial),
            readers.english and any(is_common(trial[part]) for part in parts),
            any(trial[part] == letters[part] for part in parts if len(set(trial[part])) > 1),
            trial[0] == letters[0],
        )

    best = tuple(c for part in parts for c in (*letters[part][1:], letters[part][0]))
    for _ in range(SHUFFLES):
        trial = tuple(c for part in parts for c in stream.shuffled(letters[part]))
        if not any(faults(trial)):
            return trial
        best = min(best, trial, key=faults)
    return best


def _patterns(letters: Letters, help: Help, stream: Stream) -> Iterator[Letters]:
    """Yield patterns with as many blanks as the level asks, then fewer, and last every single."""
    length = len(letters)
    wanted = min(length - 1, (length * help.hidden + 50) // 100)
    counts = dict.fromkeys(count for count in (wanted, wanted - 1, wanted // 2, 2) if count > 1)
    first = int(help.bank)  # The easier levels show the letter that a word is looked up by.
    choices = [
        [first + place for place in stream.sample(length - first, count)]
        for count in counts
        for _ in range(TRIES if count <= wanted else 0)
    ]
    for hidden in [*choices, *([place] for place in stream.shuffled(range(length)))]:
        yield tuple(HIDDEN if place in hidden else c for place, c in enumerate(letters))


def _best_pattern(word: Word, patterns: Sequence[Letters], help: Help, readers: Readers) -> Letters:
    letters, parts = word.letters, written(word.text, word.letters).parts()

    def faults(pattern: Letters) -> tuple[int, ...]:
        pieces = dict.fromkeys((pattern[part], letters[part]) for part in [*parts, slice(None)])
        needs_help = readers.english and not help.bank and may_fit_another(pattern, letters)
        return (
            any(readers.rude.is_invited_by(*piece) for piece in pieces),
            any(readers.unwelcome.is_invited_by(*piece) for piece in pieces),
            -pattern.count(HIDDEN),
            help.bank and pattern[0] == HIDDEN,
            needs_help,
            (HIDDEN,) * 3 in zip(pattern, pattern[1:], pattern[2:], strict=False),
        )

    return min(patterns, key=faults)


def blanks(
    words: Sequence[Word], help: Help, readers: Readers, seed: int
) -> dict[Letters, Letters]:
    """Return a pattern for each word, such that together they have only one solution."""
    index = WordIndex(word.letters for word in words)
    waiting = {
        word: {
            pattern: index.fitting(pattern) - {word.letters}
            for pattern in _patterns(word.letters, help, Stream(seed, "blanks", *word.letters))
        }
        for word in words
    }
    chosen: dict[Letters, Letters] = {}
    while waiting:
        settled = set(chosen)
        for word, patterns in list(waiting.items()):
            if usable := [pattern for pattern, rivals in patterns.items() if rivals <= settled]:
                chosen[word.letters] = _best_pattern(word, usable, help, readers)
                del waiting[word]
        if len(chosen) == len(settled):
            texts = [word.text for word in waiting]
            raise NoPuzzleError(
                f"whichever letters are hidden, {listing(texts)} could change places. Leave one "
                "of them out, or choose another `activity`.",
                texts,
                impossible=True,
            )
    return chosen
