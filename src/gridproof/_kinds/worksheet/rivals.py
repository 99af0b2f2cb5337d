"""The other words that a prompt could lead to: listed ones, everyday ones and rude ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from gridproof._base.geometry import Letter, Letters
from gridproof._words import blocklists
from gridproof._words.dictionary import common_english
from gridproof._words.spelling import Speller

from .item import WorksheetItem
from .writing import HIDDEN

_SHORTEST = 3  # The common words start at this length, and no shorter run counts as rude.


class WordIndex:
    """Finds the words that fit a pattern of letters and blanks."""

    def __init__(self, words: Iterable[Letters]) -> None:
        self._by_length: dict[int, list[Letters]] = defaultdict(list)
        self._by_letter: dict[tuple[int, int, Letter], set[Letters]] = defaultdict(set)
        for word in words:
            self._by_length[len(word)].append(word)
            for place, letter in enumerate(word):
                self._by_letter[len(word), place, letter].add(word)

    def fitting(self, pattern: Letters) -> set[Letters]:
        shown = (
            self._by_letter.get((len(pattern), place, letter), set())
            for place, letter in enumerate(pattern)
            if letter != HIDDEN
        )
        sets = sorted(shown, key=len) or [set(self._by_length.get(len(pattern), ()))]
        return sets[0].intersection(*sets[1:])


@cache
def _common_index(length: int) -> WordIndex:
    return WordIndex(common_english(length))


@cache
def _common_by_letters(length: int) -> dict[Letters, list[Letters]]:
    found: dict[Letters, list[Letters]] = {}
    for word in common_english(length):
        found.setdefault(tuple(sorted(word)), []).append(word)
    return found


def _is_plain_english(letters: Letters) -> bool:
    """Return whether the common words can tell what else these letters might spell."""
    return len(letters) >= _SHORTEST and all(len(c) == 1 and "A" <= c <= "Z" for c in letters)


def is_common(letters: Letters) -> bool:
    text = "".join(letters)
    return tuple(text) in common_english(len(text))


def may_fit_another(pattern: Letters, answer: Letters) -> bool:
    """Return whether an everyday English word other than the answer may fit the pattern."""
    if pattern == answer:
        return False
    if not _is_plain_english(answer):
        return True
    return bool(_common_index(len(answer)).fitting(pattern) - {answer})


def may_spell_another(answer: Letters, given: int) -> bool:
    """Return whether the letters may spell another everyday English word that opens the same."""
    if not _is_plain_english(answer):
        return len(set(answer[given:])) > 1
    anagrams = _common_by_letters(len(answer)).get(tuple(sorted(answer)), [])
    return any(word != answer and word[:given] == answer[:given] for word in anagrams)


class Blocked:
    """Holds the words of some block lists, in plain letters."""

    def __init__(self, names: Sequence[str], speller: Speller) -> None:
        lists = (blocklists.current(name, speller)[0] for name in names)
        self._words = {blocklists.plain(word) for words in lists for word in words}
        self._index, self._speller = WordIndex(self._words), speller

    def _plain(self, cells: Letters) -> Letters:
        spelled = ((c,) if c == HIDDEN else blocklists.plain(self._speller.spell(c)) for c in cells)
        return tuple(letter for letters in spelled for letter in letters)

    def is_spelled_in(self, cells: Letters) -> bool:
        letters = self._plain(cells)
        return letters in self._words or any(run in self._words for run in _runs(letters))

    def is_invited_by(self, pattern: Letters, answer: Letters) -> bool:
        """Return whether a blocked word fits the pattern, or is left standing between blanks."""
        plain = self._plain(pattern)
        shown = (tuple(run) for _, run in groupby(plain, HIDDEN.__eq__))
        standing = {run for run in shown if len(run) >= _SHORTEST} & self._words
        return bool((standing | self._index.fitting(plain)) - {self._plain(answer)})


def _runs(letters: Letters) -> Iterator[Letters]:
    ends = range(_SHORTEST, len(letters) + 1)
    return (letters[start:end] for end in ends for start in range(end - _SHORTEST + 1))


blocked_words = lru_cache(maxsize=16)(Blocked)


def must_cross_off(items: Sequence[WorksheetItem]) -> bool:
    """Return whether some word with missing letters is settled only by the other answers."""
    index = WordIndex(item.letters for item in items)
    return any(len(index.fitting(item.cells)) > 1 for item in items)
