"""The words that must not read by chance, with one code point a letter so `str` can search."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from gridproof._base.geometry import Letter, Letters
from gridproof._words.blocklists import plain

from ..screening import Screen, hashed

Code = str  # one code point that stands for a letter
_PRIVATE_USE = "\U000f0000"
OUTSIDE = "\n"  # in the flat text of a grid, a cell that is not in the puzzle
# These stand in place of a listed word's index.
RUDE = -1
RUDE_IN_FILLER = -2  # Only a reading that has a filler cell counts.
_REMEMBERED_RUNS = 2**18

Span = tuple[int, int]


class Codes(dict[Letter, Code]):
    """Most letters stand for themselves; clusters and digraphs get a private-use code point."""

    def __missing__(self, letter: Letter) -> Code:
        plain = len(letter) == 1 and letter < _PRIVATE_USE
        code = self[letter] = letter if plain else chr(ord(_PRIVATE_USE) + len(self))
        return code

    def spell(self, letters: Iterable[Letter]) -> str:
        return "".join(map(self.__getitem__, letters))

    def letter_of(self, code: Code) -> Letter:
        return code if code < _PRIVATE_USE else next(k for k, v in self.items() if v == code)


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

    def find(self, text: str) -> Iterator[Span]:
        search = self.pattern.search
        match = search(text)
        while match:
            start = match.start()
            for end in range(start + 1, match.end() + 1):
                if text[start:end] in self.both_ways:
                    yield start, end
            match = search(text, start + 1)


_compiled = lru_cache(maxsize=16)(RudeWords)


class _PlainWords:
    """A block list in plain letters, which finds SHIP in the cells S, H, Î and PH."""

    def __init__(self, words: frozenset[Letters], codes: Codes) -> None:
        self.words = compiled = _compiled(words)

        @cache
        def parts_of(code: Code) -> str:
            parts = plain((codes.letter_of(code),))
            return "".join(compiled.codes.get(part, OUTSIDE) for part in parts)

        self._parts_of = parts_of

    def find(self, text: str) -> Iterator[Span]:
        if text.isascii():
            yield from self.words.find(text)
            return
        cells = list(map(self._parts_of, text))
        # A line that is read backwards still has each cell's own letters forwards.
        for view in dict.fromkeys(["".join(cells), "".join([cell[::-1] for cell in cells])]):
            if spans := list(self.words.find(view)):
                index = [i for i, cell in enumerate(cells) for _ in cell]
                yield from ((index[start], index[end - 1] + 1) for start, end in spans)


class _HashedWords:
    """Banned words of which only the lengths and hashes are known, so every run is hashed."""

    def __init__(self, screen: Screen, codes: Codes) -> None:
        self.lengths = sorted({length for length, _ in screen.hashed})

        @lru_cache(maxsize=_REMEMBERED_RUNS)
        def is_banned(run: str) -> bool:
            letters = tuple(map(codes.letter_of, run))
            return hashed(letters) in screen.hashed or hashed(letters[::-1]) in screen.hashed

        self._is_banned = is_banned

    def find(self, text: str) -> Iterator[Span]:
        for length in self.lengths:
            for start in range(len(text) - length + 1):
                run = text[start : start + length]
                if OUTSIDE not in run and self._is_banned(run):
                    yield start, start + length


class Lexicon:
    def __init__(
        self,
        words: Sequence[Letters],
        screen: Screen,
        unwanted: Sequence[Letters] = (),
        unwanted_in_filler: Sequence[Letters] = (),
    ) -> None:
        """The unwanted words are kept out just as the screen's are, but differ with each list."""
        exact = _compiled(screen.exact)
        self.codes = Codes(exact.codes)
        self.words = [self.codes.spell(word) for word in words]
        anywhere = _PlainWords(screen.plain, self.codes)
        in_filler = _PlainWords(screen.in_filler, self.codes)
        banned = _HashedWords(screen, self.codes)
        finders = [
            (screen.exact, exact.find, RUDE),
            (screen.plain, anywhere.find, RUDE),
            (screen.in_filler, in_filler.find, RUDE_IN_FILLER),
            (screen.hashed, banned.find, RUDE),
        ]
        self._finders = [(find, sort) for wanted, find, sort in finders if wanted]
        self.longest = max(
            *(each.longest for each in (exact, anywhere.words, in_filler.words)),
            *banned.lengths,
            *map(len, self.words),
        )
        self._targets = [
            (target, index)
            for index, word in enumerate(self.words)
            for target in ((word,) if word == word[::-1] else (word, word[::-1]))
        ]
        for some, sort in ((unwanted, RUDE), (unwanted_in_filler, RUDE_IN_FILLER)):
            for word in dict.fromkeys(map(self.codes.spell, some)):
                self._targets += [(word, sort), (word[::-1], sort)]
        short = [word for word in self.words if len(word) <= 2] + exact.short
        short += filter(str.isascii, anywhere.words.short)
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
        for find, sort in self._finders:
            for start, end in find(text):
                yield start, end, sort
