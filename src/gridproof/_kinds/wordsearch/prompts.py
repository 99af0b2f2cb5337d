"""What the sheet lists in place of the words: scrambles, and letters that settle any doubt."""

from collections.abc import Callable, Iterable, Iterator

from gridproof._core.chance import Stream
from gridproof._core.geometry import Letters
from gridproof._core.puzzle import PlacedWord
from gridproof._language.clues import seen_as
from gridproof._language.dictionary import common_english

SHUFFLES = 50


def _scrambled(
    letters: Letters, listed: set[Letters], rude: frozenset[Letters], english: bool, stream: Stream
) -> Letters:
    common = common_english(len(letters)) if english else frozenset()

    def faults(trial: Letters) -> tuple[bool, ...]:
        """The worst first."""
        runs = (trial[i:j] for j in range(len(trial) + 1) for i in range(j))
        return (
            trial == letters,
            not rude.isdisjoint(runs),
            trial in listed,
            trial in common,
            trial[::-1] == letters,
            trial[0] == letters[0],
        )

    best = letters[1:] + letters[:1]
    for _ in range(SHUFFLES):
        trial = tuple(stream.shuffled(letters))
        if not any(faults(trial)):
            return trial
        best = min(best, trial, key=faults)
    return best


def with_scrambles(
    words: tuple[PlacedWord, ...],
    rude: frozenset[Letters],
    english: bool,
    seed: int,
    earlier: Iterable[PlacedWord] = (),
) -> tuple[PlacedWord, ...]:
    """A word that was scrambled in an `earlier` version of the puzzle stays as it was."""
    stream, listed = Stream(seed, "scramble"), {word.letters for word in words}
    kept = {word.letters: word.scramble for word in earlier if word.scramble not in listed}
    return tuple(
        word._replace(
            scramble=kept.get(word.letters)
            or _scrambled(word.letters, listed, rude, english, stream)
        )
        for word in words
    )


_SEEN_AS: dict[str, Callable[[PlacedWord], object]] = {
    "clues": lambda word: (len(word.letters), seen_as(word.clue, word.picture)),
    "scrambled": lambda word: tuple(sorted(word.letters)),
}


def look_alikes(words: Iterable[PlacedWord], show: str) -> Iterator[list[PlacedWord]]:
    """The sets of listed words that their clues or scrambles do not tell apart."""
    sets: dict[object, list[PlacedWord]] = {}
    for word in words:
        if not word.bonus:
            sets.setdefault(_SEEN_AS[show](word), []).append(word)
    return (alike for alike in sets.values() if len(alike) > 1)


def _telling(letters: Letters, rivals: list[Letters]) -> tuple[int, ...]:
    """A few places, each ruling out the most rivals, at which no rival has all these letters."""
    given = []
    while rivals:
        agreeing = [[rival for rival in rivals if rival[i] == c] for i, c in enumerate(letters)]
        rivals = min(agreeing, key=len)
        given.append(agreeing.index(rivals))
    return tuple(sorted(given))


def with_given_letters(words: tuple[PlacedWord, ...], show: str) -> tuple[PlacedWord, ...]:
    given = {
        word: _telling(word.letters, [other.letters for other in alike if other != word])
        for alike in look_alikes(words, show)
        for word in alike
    }
    return tuple(word._replace(given=given.get(word, ())) for word in words)
