"""The words that a word search keeps out of its grid, and how they are found.

There is one rule: a listed or blocked word may read only inside a listed word's place. The rule
has one exception. Some blocked words count only if a filler cell is part of them, so that the
listed words and the message may spell them where they meet.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from gridproof._base.documents import Document, fingerprint
from gridproof._base.geometry import Letter, Letters
from gridproof._words import blocklists
from gridproof._words.avoiding import Lists
from gridproof._words.spelling import Speller

from .readings import offsets

Ban = tuple[int, str]  # a banned word's length and hash, which is all that a document records
Code = str  # one code point that stands for a letter, so that `str` can search a grid
Match = tuple[int, int, int]  # a word's start and end in a text, and its index in the list

BLOCKED, BLOCKED_IN_FILLER = -1, -2  # These stand in place of a listed word's index.
OUTSIDE = "\n"  # the code of a cell that is not in the puzzle
_PRIVATE_USE = "\U000f0000"
_SHORTEST_UNWELCOME = 3  # Words and messages can hardly avoid a pair, such as the Turkish AM.
_REMEMBERED_RUNS = 2**18
_CLASSES = 32  # Codes are sorted into so many classes, which is enough to tell A to Z apart.
_CLASS_OF = bytes(byte % _CLASSES for byte in range(256))


class Screen(NamedTuple):
    """Holds the words that a grid must not spell by chance."""

    # Block lists are in plain letters, so their words are found under accents and across digraphs.
    blocked: frozenset[Letters] = frozenset()
    blocked_in_filler: frozenset[Letters] = frozenset()
    # The user's bans are matched as typed. An edited puzzle's own are known only by their hashes.
    banned: frozenset[Letters] = frozenset()
    inherited_bans: frozenset[Ban] = frozenset()

    def is_spelled_in(self, letters: Letters) -> bool:
        """Return whether one of the screened words reads forwards in these letters."""
        plain = set(_runs(blocklists.plain(letters)))
        if plain & self.blocked or plain & self.blocked_in_filler:
            return True
        lengths = {length for length, _ in self.inherited_bans}
        return any(
            run in self.banned or (len(run) in lengths and ban_of(run) in self.inherited_bans)
            for run in _runs(letters)
        )


def _runs(letters: Letters) -> Iterator[Letters]:
    return (letters[i:j] for j in range(len(letters) + 1) for i in range(j))


def ban_of(letters: Letters) -> Ban:
    return len(letters), fingerprint(letters)


@lru_cache(maxsize=32)
def screen_for(lists: Lists, speller: Speller, lenient: bool) -> tuple[Screen, list[Document]]:
    """Return a screen of the lists' words, and what a document may claim about each list.

    With `lenient`, the words of the lists that are only unwelcome are blocked in filler alone.
    """
    blocked, in_filler, claims = set[Letters](), set[Letters](), list[Document]()
    for name in (*lists.rude, *lists.unwelcome):
        words, version = blocklists.current(name, speller)
        claims.append({"name": name, "version": version})
        for word in map(blocklists.plain, words):
            if name in lists.unwelcome and (lenient or len(word) < _SHORTEST_UNWELCOME):
                in_filler.add(word)
                claims[-1]["filler_only"] = True
            else:
                blocked.add(word)
    return Screen(frozenset(blocked), frozenset(in_filler)), claims


class Codes(dict[Letter, Code]):
    """Maps letters to codes. Most stand for themselves, and digraphs get a private code point."""

    def __missing__(self, letter: Letter) -> Code:
        is_single = len(letter) == 1 and letter < _PRIVATE_USE
        code = self[letter] = letter if is_single else chr(ord(_PRIVATE_USE) + len(self))
        return code

    def spell(self, letters: Iterable[Letter]) -> str:
        return "".join(map(self.__getitem__, letters))

    def letter_of(self, code: Code) -> Letter:
        return code if code < _PRIVATE_USE else next(k for k, v in self.items() if v == code)


def _classes(text: str) -> bytes:
    return (text.encode() if text.isascii() else text.encode("utf-32-le")[::4]).translate(_CLASS_OF)


class _Pattern:
    """Finds any of many blocked words in a text, forwards or backwards.

    A *stem* is the classes of four letters in a row, read as one 32-bit number. One pass over a
    text's stems rules out nearly every word, and only the rest are searched for.
    """

    def __init__(self, blocked: frozenset[str], in_filler: frozenset[str] = frozenset()) -> None:
        self._sorts = {
            way: sort
            for words, sort in ((in_filler, BLOCKED_IN_FILLER), (blocked, BLOCKED))
            for word in words
            for way in (word, word[::-1])
        }
        self._stemless = {word for word in self._sorts if len(word) <= 2}
        self._by_stem: dict[int, list[str]] = {}
        for word in self._sorts.keys() - self._stemless:
            start = _classes(word[:4])
            if len(word) == 3:  # Any letter may follow it.
                start = b"".join([start + bytes([last]) for last in range(_CLASSES)])
            for stem in array("I", start):
                self._by_stem.setdefault(stem, []).append(word)
        self._stems = frozenset(self._by_stem)
        self.short = [word for word in blocked if len(word) <= 2]
        self.longest = max(map(len, self._sorts), default=0)

    def find(self, text: str) -> list[Match]:
        if not self._sorts:
            return []
        padded, size = _classes(text) + bytes(7), len(text) // 4 * 4 + 4
        every = padded[:size] + padded[1 : size + 1] + padded[2 : size + 2] + padded[3 : size + 3]
        suspects = [self._by_stem[stem] for stem in self._stems.intersection(array("I", every))]
        return [
            (start, start + len(word), self._sorts[word])
            for word in sorted(self._stemless.union(*suspects))
            for start in offsets(text, word)
        ]


_cached_pattern = lru_cache(maxsize=16)(_Pattern)


@lru_cache(maxsize=16)
def _compiled(screen: Screen) -> tuple[Codes, _Pattern, _Pattern]:
    """Return the codes of a screen's letters, and patterns for its block lists and its bans."""
    codes = Codes()
    blocked, in_filler, banned = (
        frozenset(map(codes.spell, sorted(words)))
        for words in (screen.blocked, screen.blocked_in_filler, screen.banned)
    )
    return codes, _cached_pattern(blocked, in_filler), _Pattern(banned)


class Finder:
    """Finds a puzzle's listed words and its screened words in a text of letter codes."""

    def __init__(
        self,
        words: Sequence[Letters],
        screen: Screen,
        blocked: Iterable[Letters] = (),
        blocked_in_filler: Iterable[Letters] = (),
    ) -> None:
        """`blocked` and `blocked_in_filler` add a few words that depend on the list."""
        codes, self._blocked, self._banned = _compiled(screen)
        self.codes = Codes(codes)
        self.words = [self.codes.spell(word) for word in words]
        sought = list(enumerate(self.words))
        for sort, some in ((BLOCKED, blocked), (BLOCKED_IN_FILLER, blocked_in_filler)):
            sought += [(sort, word) for word in dict.fromkeys(map(self.codes.spell, some))]
        self._targets = [
            (way, index)
            for index, word in sought
            for way in ((word,) if word == word[::-1] else (word, word[::-1]))
        ]
        self._inherited_bans = screen.inherited_bans
        self._inherited_lengths = sorted({length for length, _ in screen.inherited_bans})
        lengths = [*self._inherited_lengths, *map(len, self.words)]
        self.longest = max(self._blocked.longest, self._banned.longest, *lengths)
        short = [word for word in self.words if len(word) <= 2]
        short += self._blocked.short + self._banned.short
        self.one_letter_words = {word for word in short if len(word) == 1}
        # For each letter, those that would spell a two-letter word by touching it.
        self.partners: dict[Code, list[Code]] = {}
        for word in short:
            if len(word) == 2:
                self.partners.setdefault(word[0], []).append(word[1])
                self.partners.setdefault(word[1], []).append(word[0])

    def find(self, text: str) -> list[Match]:
        """Return each listed or screened word that reads in the text, forwards or backwards."""
        found = [
            (start, start + len(target), index)
            for target, index in self._targets
            if target in text
            for start in offsets(text, target)
        ]
        found += self._banned.find(text)
        found += self._blocked.find(text) if text.isascii() else self._find_as_plain(text)
        for length in self._inherited_lengths:
            for start in range(len(text) - length + 1):
                run = text[start : start + length]
                if OUTSIDE not in run and self._is_inherited_ban(run):
                    found.append((start, start + length, BLOCKED))
        return found

    def _find_as_plain(self, text: str) -> Iterator[Match]:
        """Yield the block lists' words in the text's plain letters, as SHIP is in S, H, Î, PH."""
        cells = list(map(self._plain, text))
        if len(view := "".join(cells)) == len(text):  # Each cell is one plain letter.
            yield from self._blocked.find(view)
            return
        # A line that is read backwards still has each cell's own letters forwards.
        for view in dict.fromkeys(["".join(cells), "".join([cell[::-1] for cell in cells])]):
            if matches := self._blocked.find(view):
                index = [i for i, cell in enumerate(cells) for _ in cell]
                yield from ((index[start], index[end - 1] + 1, s) for start, end, s in matches)

    @cached_property
    def _plain(self) -> Callable[[Code], str]:
        """A cached function that returns the codes of a cell's plain letters."""
        codes = self.codes
        return cache(lambda code: codes.spell(blocklists.plain((codes.letter_of(code),))))

    @cached_property
    def _is_inherited_ban(self) -> Callable[[str], bool]:
        """A cached function that hashes a run both ways round, and looks it up in the bans."""
        codes, bans = self.codes, self._inherited_bans

        @lru_cache(maxsize=_REMEMBERED_RUNS)
        def is_banned(run: str) -> bool:
            letters = tuple(map(codes.letter_of, run))
            return ban_of(letters) in bans or ban_of(letters[::-1]) in bans

        return is_banned
