"""What the checker needs beside a document: lists of words, and a budget for its searches."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from .blocklists import BlockList
from .fields import Record, positive, short_hash, string
from .grids import Letters
from .report import Findings, quote

SHORTEST_SCORING_WORD = 3


class Dictionary:
    """Holds the words that are long enough to score, as capitals. Build one and reuse it."""

    def __init__(self, words: Iterable[tuple[str, ...]]) -> None:
        self._words = frozenset(word for word in words if len(word) >= SHORTEST_SCORING_WORD)
        self._by_length: dict[int, dict[Letters, list[Letters]]] = {}

    @cached_property
    def hash(self) -> str:
        """Return the hash by which a document names this dictionary."""
        return short_hash("\n".join(sorted(map(" ".join, self._words))))

    def __contains__(self, word: Letters) -> bool:
        return word in self._words

    def made_of(self, letters: Letters) -> list[Letters]:
        """Return the words that have just these letters, in any order."""
        length = len(letters)
        if length not in self._by_length:
            index: dict[Letters, list[Letters]] = {}
            for word in sorted(word for word in self._words if len(word) == length):
                index.setdefault(tuple(sorted(word)), []).append(word)
            self._by_length[length] = index
        return self._by_length[length].get(tuple(sorted(letters)), [])

    def words_in(self, line: Letters) -> list[Letters]:
        """Return each occurrence of a word in an unbroken line of letters, read forwards."""
        return [
            line[start:stop]
            for start in range(len(line))
            for stop in range(start + SHORTEST_SCORING_WORD, len(line) + 1)
            if line[start:stop] in self._words
        ]

    def splits(self, run: Letters, *, unfinished: bool) -> bool:
        """Return whether `run` is words end to end. If `unfinished`, the last may be cut short."""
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
    """Holds the words that a solver might make of a scramble. Build one and reuse it."""

    def __init__(self, packed: str) -> None:
        """Take text whose lines are each a length, "=", and the words of that length, joined."""
        self._lines = {int(n): words for n, words in re.findall(r"(?m)^(\d+)=(.*)$", packed)}
        self._by_length: dict[int, dict[Letters, list[Letters]]] = {}

    def made_of(self, letters: Letters) -> list[Letters]:
        """Return the words that have just these lower-case letters, in any order."""
        length = len(letters)
        if length not in self._by_length:
            line, index = self._lines.get(length, ""), dict[Letters, list[Letters]]()
            for start in range(0, len(line), length):
                word = tuple(line[start : start + length])
                index.setdefault(tuple(sorted(word)), []).append(word)
            self._by_length[length] = index
        return self._by_length[length].get(tuple(sorted(letters)), [])


class Resources:
    """Fetches the data that a document's claims name. This base class has none to give.

    `effort` scales the steps that a block board's search may take; 1 is roughly a CPU minute.
    It decides only where the search is cut off, so more effort never undoes a proof.
    """

    def __init__(self, effort: float = 1.0) -> None:
        if not effort >= 0:
            raise ValueError(f"effort is {effort}, but must be 0 or more.")
        self.effort = effort

    def blocklist(self, name: str) -> BlockList | None:
        """Return the block list of that name, spelled as the document's words are."""
        return None

    def usual_blocklists(self) -> Iterable[str]:
        """Name the block lists that a new puzzle in the document's language would avoid."""
        return ()

    def common_words(self, name: str | None) -> CommonWords | None:
        """Return the common words of that name or, with no name, of the document's language."""
        return None

    def dictionary(self, claimed_hash: str | None) -> Dictionary | None:
        """Return the likeliest dictionary. Checks call `claimed_dictionary`, which tests it."""
        return None

    def latest_dictionary(self) -> Dictionary | None:
        """Return the dictionary that a new puzzle would be made with."""
        return self.dictionary(None)


def claimed_dictionary(
    claimed_hash: str | None, resources: Resources, found: Findings, *, or_latest: bool = False
) -> Dictionary | None:
    """Return the dictionary that a document names. If it is lacking, leave the claims undecided.

    A document that names none gets the first edition or, with `or_latest`, the latest.
    """
    if claimed_hash is None and or_latest:
        dictionary = resources.latest_dictionary()
    else:
        dictionary = resources.dictionary(claimed_hash)
    if dictionary is None:
        message = "The checker wasn't given a dictionary, so the puzzle's words can't be checked."
        found.cannot_decide("dictionary-unavailable", message)
    elif claimed_hash is not None and claimed_hash.lower() != dictionary.hash:
        found.cannot_decide(
            "wrong-dictionary",
            f"This is the wrong dictionary: the puzzle was made with {quote(claimed_hash)}, but "
            f"the checker was given '{dictionary.hash}'. Verify it with the one it was made with.",
        )
        return None
    return dictionary


class ListClaim(NamedTuple):
    name: str
    version: int
    filler_only: bool = False


def read_list_claim(value: object, name: str) -> ListClaim:
    claim = Record(value, name)
    return ListClaim(claim.required("name", string), claim.required("version", positive))


def check_at_hand(claim: ListClaim, blocklist: BlockList | None, found: Findings) -> None:
    """Leave the puzzle undecided if the claimed list is lacking, or is older than claimed."""
    name, version, _ = claim
    if blocklist is None:
        found.cannot_decide(
            "blocklist-unavailable",
            f"The puzzle was made with the block list {quote(name)}, which the checker wasn't "
            "given, so it can't be cleared of rude words.",
        )
    elif version > blocklist.version:
        found.cannot_decide(
            "blocklist-outdated",
            f"The puzzle was made with version {version} of the block list {quote(name)}, but "
            f"the checker has only version {blocklist.version}. Upgrade Gridproof.",
        )


def claimed_blocklist(claim: ListClaim, resources: Resources, found: Findings) -> BlockList | None:
    """Return the list of rude words that a document names, or leave the claim undecided."""
    blocklist = resources.blocklist(claim.name)
    if blocklist and blocklist.sort != "rude":
        blocklist = None
    check_at_hand(claim, blocklist, found)
    return blocklist


class BudgetError(Exception):
    """The steps ran out."""


class Budget:
    """Limits a search by counting steps, not seconds, so that every machine agrees.

    Nothing can ask how much is left, so a search takes the same path at any effort.
    """

    def __init__(self, steps: float) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise BudgetError
