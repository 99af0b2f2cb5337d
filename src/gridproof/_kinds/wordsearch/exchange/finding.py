"""Finding in a word search what other programs do not record."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from unicodedata import category, normalize

from gridproof._base.geometry import DIRECTIONS, STEPS, Direction, Letter, Letters, Position
from gridproof._words.wordlist import PlacedWord, Start


def plain(text: str) -> str:
    """Without case, spaces and punctuation. Marks stay: Ñ is not N."""
    folded = normalize("NFC", text.upper().casefold())
    return "".join(c for c in folded if not category(c).startswith(("Z", "P", "Cc")))


def _offsets(text: str, part: str) -> Iterator[int]:
    offset = text.find(part)
    while offset >= 0:
        yield offset
        offset = text.find(part, offset + 1)


class Finder:
    """Every line of a grid, in every direction, as one string to search."""

    def __init__(self, letters: dict[Position, Letter]) -> None:
        self._letters = letters
        # A cell can hold several characters, so matches must begin and end on these offsets.
        self._starts: dict[int, tuple[Position, Direction]] = {}
        self._ends: dict[int, Position] = {}
        forms = {letter: plain(letter) or "\n" for letter in set(letters.values())}
        pieces, offset = [], 0
        for direction, (down, across) in STEPS.items():
            for row, column in letters:
                if (row - down, column - across) in letters:
                    continue
                at = row, column
                while at in letters:
                    pieces.append(forms[letters[at]])
                    self._starts[offset] = at, direction
                    offset += len(pieces[-1])
                    self._ends[offset] = at
                    at = at[0] + down, at[1] + across
                pieces.append("\n")
                offset += 1
        self._text = "".join(pieces)

    def places(self, text: str, form: str) -> Iterator[PlacedWord]:
        for offset in _offsets(self._text, form) if form else ():
            if offset in self._starts and (end := self._ends.get(offset + len(form))):
                (row, column), direction = self._starts[offset]
                down, across = STEPS[direction]
                length = max(abs(end[0] - row), abs(end[1] - column)) + 1
                cells = ((row + down * i, column + across * i) for i in range(length))
                yield PlacedWord(
                    text, tuple(self._letters[at] for at in cells), (row, column), direction
                )


class Places:
    """The places taken so far."""

    def __init__(self, entries: Iterable[PlacedWord]) -> None:
        self._owners: dict[Position, set[PlacedWord]] = defaultdict(set)
        for entry in entries:
            self.add(entry)

    def add(self, entry: PlacedWord) -> None:
        for at in entry.cells:
            self._owners[at].add(entry)

    def hides(self, entry: PlacedWord) -> bool:
        """Whether it lies wholly inside one of them. Both are straight, so its ends decide."""
        return not self._owners[entry.at].isdisjoint(self._owners[entry.cells[-1]])


def with_forced_readings(entries: tuple[PlacedWord, ...]) -> tuple[PlacedWord, ...]:
    """Adds the readings that lie wholly inside another listed word, and no others."""
    found: dict[Letters, dict[frozenset[Position], Start]] = {e.letters: {} for e in entries}
    lengths = sorted(set(map(len, found)))
    for host in entries:
        down, across = STEPS[host.direction]
        forwards = host.letters, host.cells, host.direction
        backwards = host.letters[::-1], host.cells[::-1], DIRECTIONS[-down, -across]
        for letters, cells, direction in (forwards, backwards):
            for length in lengths:
                for i in range(len(letters) - length + 1):
                    if (readings := found.get(letters[i : i + length])) is not None:
                        # By its ends, because a palindrome's two ways round are one reading.
                        ends = frozenset((cells[i], cells[i + length - 1]))
                        readings.setdefault(ends, Start(cells[i], direction))
    for entry in entries:
        found[entry.letters].pop(frozenset((entry.at, entry.cells[-1])), None)
    also = {letters: tuple(sorted(readings.values())) for letters, readings in found.items()}
    return tuple(entry._replace(also=also[entry.letters]) for entry in entries)
