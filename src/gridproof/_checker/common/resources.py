"""What the checker is handed beside a document: block lists, dictionaries and an effort."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from .geometry import Letters
from .hashes import digest
from .lines import GAP, Lines, as_read, codes_for, plain_letters

SHORTEST_SCORING_WORD = 3
_LONGEST_STEM = 5  # Bounds the nesting of a block list's pattern, however long its words are.


class BlockList:
    """Each rude word, as letters, with the version of the list that added it.

    The words' first letters, or stems, are compiled into one pattern, so that one pass over a
    grid clears nearly all of them. That takes milliseconds, so build one and reuse it.
    """

    def __init__(self, name: str, words: Mapping[tuple[str, ...], int], sort: str = "rude") -> None:
        """`sort` is what a fault calls the words: "rude" or "grim"."""
        self.name, self.sort = name, sort
        self.words: Mapping[Letters, int] = dict(words)
        self.version = max(self.words.values(), default=0)
        self._codes = codes_for(sorted(set(chain.from_iterable(self.words))))
        self._by_stem: dict[str, list[tuple[str, Letters]]] = {}

    @cached_property
    def plain(self) -> "BlockList":
        """The same list with no accents or digraphs."""
        latest_first = sorted(self.words.items(), key=lambda entry: -entry[1])
        words = {tuple(chain(*map(plain_letters, word))): since for word, since in latest_first}
        return BlockList(self.name, words, self.sort)

    @cached_property
    def _stems(self) -> re.Pattern[str]:
        coded = [("".join(self._codes[c] for c in word), word) for word in self.words if word]
        coded += [(code[::-1], word) for code, word in coded]
        return re.compile(self._trie("", coded) if coded else "(?!)")

    def _trie(self, stem: str, coded: list[tuple[str, Letters]]) -> str:
        """A pattern for what can follow `stem`, as far as the first whole word."""
        if len(stem) == _LONGEST_STEM or any(code == stem for code, _ in coded):
            self._by_stem[stem] = coded
            return ""
        branches: dict[str, list[tuple[str, Letters]]] = {}
        for code, word in coded:
            branches.setdefault(code[len(stem)], []).append((code, word))
        options = [re.escape(c) + self._trie(stem + c, rest) for c, rest in branches.items()]
        return f"(?:{'|'.join(options)})"

    def candidates(self, lines: Lines) -> list[Letters]:
        """Every word that reads in `lines`."""
        text = lines.text.translate(
            {ord(lines.codes[c]): self._codes.get(as_read(c), GAP) for c in lines.letters}
        )
        words = set()
        start = 0
        while match := self._stems.search(text, start):
            start = match.start()
            for code, word in self._by_stem[match[0]]:
                if text.startswith(code, start):
                    words.add(word)
            start += 1  # Not to its end: words may overlap.
        return sorted(words)


class Dictionary:
    """Words as upper-case letters, without those too short to score. Build one and reuse it."""

    def __init__(self, words: Iterable[tuple[str, ...]]) -> None:
        self._words = frozenset(word for word in words if len(word) >= SHORTEST_SCORING_WORD)

    @cached_property
    def hash(self) -> str:
        """What a board's proof names its dictionary by."""
        return digest("\n".join(sorted(map(" ".join, self._words))))

    def __contains__(self, word: Letters) -> bool:
        return word in self._words

    def words_in(self, line: Letters) -> list[Letters]:
        """Each occurrence of a word in an unbroken line of letters, read forwards."""
        return [
            line[start:stop]
            for start in range(len(line))
            for stop in range(start + SHORTEST_SCORING_WORD, len(line) + 1)
            if line[start:stop] in self._words
        ]

    def splits(self, run: Letters, *, unfinished: bool) -> bool:
        """Whether `run` is whole words end to end. If `unfinished`, the last may be cut short."""
        ends = [0]
        for stop in range(SHORTEST_SCORING_WORD, len(run) + 1):
            if any(run[start:stop] in self._words for start in ends):
                ends.append(stop)
        if len(run) in ends:
            return True
        return unfinished and any(self._starts_a_word(run[end:]) for end in ends)

    def _starts_a_word(self, stem: Letters) -> bool:
        i = bisect_left(self._sorted, stem)
        return i < len(self._sorted) and self._sorted[i][: len(stem)] == stem

    @cached_property
    def _sorted(self) -> list[Letters]:
        return sorted(self._words)


class CommonWords:
    """The words that a solver might make of a scramble. Build one and reuse it."""

    def __init__(self, name: str, packed: str) -> None:
        """Each line of `packed` is a length, "=", and the words of that length in lower case."""
        self.name = name
        self._lines = {int(n): words for n, words in re.findall(r"(?m)^(\d+)=(.*)$", packed)}
        self._by_length: dict[int, dict[Letters, list[Letters]]] = {}

    def made_of(self, letters: Letters) -> list[Letters]:
        length = len(letters)
        if length not in self._by_length:
            line, index = self._lines.get(length, ""), dict[Letters, list[Letters]]()
            for start in range(0, len(line), length):
                word = tuple(line[start : start + length])
                index.setdefault(tuple(sorted(word)), []).append(word)
            self._by_length[length] = index
        return self._by_length[length].get(tuple(sorted(letters)), [])


class Resources(NamedTuple):
    blocklist: BlockList | None  # the one that `blocklist` names
    dictionary: Dictionary | None
    effort: float
    further: Mapping[str, BlockList]  # those that `avoids` names, and any to warn of
    common: CommonWords | None
