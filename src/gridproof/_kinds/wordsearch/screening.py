"""What a word search keeps out of its grid, and the claims by which its document says so."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Self

from gridproof._base.documents import Document, fingerprint
from gridproof._base.geometry import Letters
from gridproof._words import blocklists
from gridproof._words.avoiding import Lists
from gridproof._words.languages import is_written_in
from gridproof._words.spelling import Speller

Hashed = tuple[int, str]  # a banned word's length and hash
_SHORTEST_UNWELCOME = 3  # Words and messages can hardly avoid a pair, such as the Turkish AM.


class Screen(NamedTuple):
    """The words that may read only inside a listed word."""

    exact: frozenset[Letters] = frozenset()  # the bans, and the words' own list if it is not Latin
    hashed: frozenset[Hashed] = frozenset()  # the bans of the puzzle that is being edited
    # These two are in plain letters, so they are found under accents and across digraphs.
    plain: frozenset[Letters] = frozenset()
    in_filler: frozenset[Letters] = frozenset()  # only a reading with a filler cell counts

    def is_spelled_in(self, letters: Letters) -> bool:
        """Return whether one of the words reads forwards in these letters."""
        lengths = {length for length, _ in self.hashed}
        return any(
            run in self.exact or (len(run) in lengths and hashed(run) in self.hashed)
            for run in _runs(letters)
        ) or any(
            run in self.plain or run in self.in_filler for run in _runs(blocklists.plain(letters))
        )


def _runs(letters: Letters) -> Iterable[Letters]:
    return (letters[i:j] for j in range(len(letters) + 1) for i in range(j))


def hashed(letters: Letters) -> Hashed:
    return len(letters), fingerprint(letters)


def bans_in(document: Document) -> list[Hashed]:
    return [(ban["length"], ban["hash"].lower()) for ban in document.get("banned", ())]


def _is_latin(language: str) -> bool:
    return is_written_in(language, "LATIN")


@lru_cache(maxsize=32)
def _plain_screen(
    lists: Lists, own: str | None, speller: Speller, lenient: bool
) -> tuple[Screen, frozenset[str]]:
    """Return the words to find in plain letters, and the lists that only filler is clear of."""
    anywhere, in_filler, excusing = set[Letters](), set[Letters](), set[str]()
    for name in (*lists.rude, *lists.unwelcome):
        if name == own and not _is_latin(name):
            continue
        for word in map(blocklists.plain, blocklists.current(name, speller)[0]):
            if name in lists.unwelcome and (lenient or len(word) < _SHORTEST_UNWELCOME):
                in_filler.add(word)
                excusing.add(name)
            else:
                anywhere.add(word)
    return Screen(plain=frozenset(anywhere), in_filler=frozenset(in_filler)), frozenset(excusing)


class Screening(NamedTuple):
    """A screen, with the fields of a document that claim it."""

    screen: Screen
    claims: Document

    @classmethod
    def of(cls, own: str | None, lists: Lists, speller: Speller, lenient: bool) -> Self:
        """`own` is the list of the words' language. With `lenient`, the words and the message
        may spell what is only unwelcome, though filler may not.
        """
        claims: Document = {}
        exact = frozenset[Letters]()
        if own:
            exact, version = blocklists.current(own, speller)
            claims["blocklist"] = {"name": own, "version": version}
        names = [name for name in (*lists.rude, *lists.unwelcome) if name != own]
        screen, excusing = _plain_screen(lists, own, speller, lenient)
        if names:
            claims["avoids"] = [
                {"name": name, "version": blocklists.current(name, speller)[1]}
                | ({"filler_only": True} if name in excusing else {})
                for name in names
            ]
        if own and not _is_latin(own):
            screen = screen._replace(exact=exact)
        return cls(screen, claims)

    def banning(self, words: list[Letters], inherited: list[Hashed]) -> Self:
        """Bans are claimed as hashes, so that a file handed to a class does not spell them out."""
        spelled = list(map(hashed, words))
        if not (bans := dict.fromkeys([*inherited, *spelled])):
            return self
        screen = self.screen._replace(
            exact=self.screen.exact.union(words), hashed=frozenset(inherited).difference(spelled)
        )
        banned = [{"length": length, "hash": digest} for length, digest in bans]
        return self._replace(screen=screen, claims=self.claims | {"banned": banned})
