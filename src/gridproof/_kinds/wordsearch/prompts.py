"""Making the scrambles that a sheet lists, and choosing letters that tell answers apart."""

from collections.abc import Iterable, Iterator
from functools import cache

from gridproof._base.chance import Stream
from gridproof._base.geometry import Letters
from gridproof._words.clues import seen_as
from gridproof._words.dictionary import common_english
from gridproof._words.wordlist import PlacedWord

from .puzzle import WordSearch
from .screening import Screen

SHUFFLES = 50
COMMON_WORDS = "common-en"  # the name by which a document claims that no anagram of them reads


@cache
def _common_by_letters(length: int) -> dict[Letters, list[Letters]]:
    """Return the common English words of this length, grouped by their sorted letters."""
    found: dict[Letters, list[Letters]] = {}
    for word in sorted(common_english(length)):
        found.setdefault(tuple(sorted(word)), []).append(word)
    return found


def anagrams(letters: Letters) -> list[Letters]:
    """Return the other common English words that these letters make.

    The word's reverse is not among them, because it reads in the very cells that the key shows.
    """
    alike = _common_by_letters(len(letters)).get(tuple(sorted(letters)), [])
    return [word for word in alike if word not in (letters, letters[::-1])]


def _scrambled(
    letters: Letters, listed: set[Letters], screen: Screen, english: bool, stream: Stream
) -> Letters:
    """Return a shuffle of the letters that is no word, or else the least faulty one tried."""
    common = common_english(len(letters)) if english else frozenset()

    def faults(trial: Letters) -> tuple[bool, ...]:
        """Return whether the shuffle has each possible fault, the worst fault first."""
        return (
            trial == letters,
            screen.is_spelled_in(trial),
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
    screen: Screen,
    english: bool,
    seed: int,
    earlier: Iterable[PlacedWord] = (),
) -> tuple[PlacedWord, ...]:
    """Return the words with scrambles. Each keeps its `earlier` one, if that is harmless."""
    stream, listed = Stream(seed, "scramble"), {word.letters for word in words}
    kept = {
        word.letters: word.scramble
        for word in earlier
        if word.scramble not in listed and not screen.is_spelled_in(word.scramble)
    }
    return tuple(
        word._replace(
            scramble=kept.get(word.letters)
            or _scrambled(word.letters, listed, screen, english, stream)
        )
        for word in words
    )


def look_alikes(words: Iterable[PlacedWord], show: str) -> Iterator[list[PlacedWord]]:
    """Yield each group of listed words that their clues or scrambles do not tell apart."""
    sets: dict[object, list[PlacedWord]] = {}
    for word in words:
        if not word.bonus:
            scramble = tuple(sorted(word.letters))
            prompt = seen_as(word.clue, word.picture) if show == "clues" else scramble
            sets.setdefault((len(word.letters), prompt), []).append(word)
    return (alike for alike in sets.values() if len(alike) > 1)


def _telling_places(letters: Letters, rivals: list[Letters]) -> tuple[int, ...]:
    """Return the indexes of a few letters which, once printed, rule out every rival word."""
    given = []
    while rivals:
        agreeing = [[rival for rival in rivals if rival[i] == c] for i, c in enumerate(letters)]
        rivals = min(agreeing, key=len)
        given.append(agreeing.index(rivals))
    return tuple(sorted(given))


def with_given_letters(puzzle: WordSearch, show: str, english: bool) -> tuple[PlacedWord, ...]:
    """Return the words, with letters that rule out each other answer that reads in the grid.

    That is a listed word with the same clue or letters, or an anagram that the generator could
    not keep out, as the ACT in TRACTOR is for CAT.
    """
    rivals = {
        word: [other.letters for other in alike if other != word]
        for alike in look_alikes(puzzle.words, show)
        for word in alike
    }
    if show == "scrambled" and english:
        lines = (" ".join(filter(None, line)) for line in puzzle.reading_lines())
        text = f" {' . '.join(lines)} "
        for word in (word for word in puzzle.words if not word.bonus):
            rivals.setdefault(word, []).extend(
                other for other in anagrams(word.letters) if f" {' '.join(other)} " in text
            )
    return tuple(
        word._replace(given=_telling_places(word.letters, rivals.get(word, [])))
        for word in puzzle.words
    )
