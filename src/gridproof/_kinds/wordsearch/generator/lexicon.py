"""The words that must not read by chance, with one code point a letter so `str` can search."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from gridproof._core.geometry import Letter, Letters

Code = str  # one code point that stands for a letter
_PRIVATE_USE = "\U000f0000"
RUDE = -1  # in place of a listed word's index


class Codes(dict[Letter, Code]):
    """Most letters stand for themselves; clusters and digraphs get a private-use code point."""

    def __missing__(self, letter: Letter) -> Code:
        plain = len(letter) == 1 and letter < _PRIVATE_USE
        code = self[letter] = letter if plain else chr(ord(_PRIVATE_USE) + len(self))
        return code

    def spell(self, letters: Iterable[Letter]) -> str:
        return "".join(map(self.__getitem__, letters))


def _trie(words: list[str]) -> str:
    """A pattern for the longest of the sorted words. `re` tries flat alternatives one by one."""
    branches = [
        re.escape(first) + _trie([word[1:] for word in group])
        for first, group in groupby(filter(None, words), key=lambda word: word[0])
    ]
    if not branches:
        return ""
    if words[0]:
        return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
    return f"(?:{'|'.join(branches)})?"


class RudeWords:
    """A block list, compiled once for all the puzzles that use it."""

    def __init__(self, words: frozenset[Letters]) -> None:
        self.codes = Codes()
        spelled = [self.codes.spell(word) for word in sorted(words)]
        self.both_ways = {*spelled, *(word[::-1] for word in spelled)}
        self.pattern = re.compile(_trie(sorted(self.both_ways)) or "(?!)")
        self.short = [word for word in spelled if len(word) <= 2]
        self.longest = max(map(len, spelled), default=0)


_compiled = lru_cache(maxsize=16)(RudeWords)


class Lexicon:
    def __init__(
        self, words: Sequence[Letters], rude: frozenset[Letters], unwanted: Sequence[Letters] = ()
    ) -> None:
        """The `unwanted` are kept out just as rude words are, but differ from list to list."""
        self._rude = _compiled(rude)
        self.codes = Codes(self._rude.codes)
        self.words = [self.codes.spell(word) for word in words]
        self.longest = max(self._rude.longest, *map(len, self.words))
        self._targets = [
            (target, index)
            for index, word in enumerate(self.words)
            for target in ((word,) if word == word[::-1] else (word, word[::-1]))
        ]
        for word in dict.fromkeys(map(self.codes.spell, unwanted)):
            self._targets += [(word, RUDE), (word[::-1], RUDE)]
        short = [word for word in self.words if len(word) <= 2] + self._rude.short
        self.lone_letters = {word for word in short if len(word) == 1}
        # Letters that spell a two-letter word when they touch.
        self.partners: dict[Code, list[Code]] = {}
        for word in short:
            if len(word) == 2:
                self.partners.setdefault(word[0], []).append(word[1])
                self.partners.setdefault(word[1], []).append(word[0])

    def find(self, text: str) -> Iterator[tuple[int, int, int]]:
        """(start, end, word) for each reading in the text, forwards or backwards."""
        for target, index in [pair for pair in self._targets if pair[0] in text]:
            start = text.find(target)
            while start >= 0:
                yield start, start + len(target), index
                start = text.find(target, start + 1)
        search = self._rude.pattern.search
        match = search(text)
        while match:
            start = match.start()
            for end in range(start + 1, match.end() + 1):
                if text[start:end] in self._rude.both_ways:
                    yield start, end, RUDE
            match = search(text, start + 1)
