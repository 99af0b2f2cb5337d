"""Finding where words read in a finished grid."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from gridproof._base.geometry import DIRECTIONS, STEPS, Direction, Letters, Position
from gridproof._words.wordlist import PlacedWord, Start

FORWARDS = ("E", "SE", "S", "SW")  # Every line of a grid runs in one of these directions.


def offsets(text: str, part: str) -> list[int]:
    """Return every offset at which the part starts, even if two overlap as ERE does in ERERE."""
    found, offset = [], text.find(part)
    while offset >= 0:
        found.append(offset)
        offset = text.find(part, offset + 1)
    return found


def straight_lines(cells: Collection[Position], direction: Direction) -> Iterator[list[Position]]:
    """Yield each unbroken line of the cells that runs in this direction."""
    down, across = STEPS[direction]
    for row, column in cells:
        if (row - down, column - across) not in cells:
            line = []
            while (row, column) in cells:
                line.append((row, column))
                row, column = row + down, column + across
            yield line


class Coverage:
    """Records which words lie on each cell."""

    def __init__(self, words: Iterable[PlacedWord]) -> None:
        self._words_at: dict[Position, set[PlacedWord]] = defaultdict(set)
        for word in words:
            self.add(word)

    def add(self, word: PlacedWord) -> None:
        for at in word.cells:
            self._words_at[at].add(word)

    def contains(self, run: Sequence[Position]) -> bool:
        """Return whether a straight run of cells lies wholly inside one of the words."""
        return not self._words_at[run[0]].isdisjoint(self._words_at[run[-1]])


def with_inner_readings(words: tuple[PlacedWord, ...]) -> tuple[PlacedWord, ...]:
    """Return the words, each with the places where it reads inside another, as RAIN in RAINBOW."""
    text = " ".join(["".join(word.letters[::way]) for word in words for way in (1, -1)])
    found: dict[Letters, dict[frozenset[Position], Start]] = {
        word.letters: {} for word in words if text.count("".join(word.letters)) > 1
    }
    lengths = sorted(set(map(len, found)))
    for host in words if found else ():
        down, across = STEPS[host.direction]
        for way, direction in ((1, host.direction), (-1, DIRECTIONS[-down, -across])):
            letters, cells = host.letters[::way], host.cells[::way]
            for length in lengths:
                for i in range(len(letters) - length + 1):
                    if (readings := found.get(letters[i : i + length])) is not None:
                        # A reading is known by its ends, so a palindrome's two ways count once.
                        ends = frozenset((cells[i], cells[i + length - 1]))
                        readings.setdefault(ends, Start(cells[i], direction))
    for word in words:
        if word.letters in found:
            found[word.letters].pop(frozenset((word.at, word.cells[-1])), None)
    also = {letters: tuple(sorted(readings.values())) for letters, readings in found.items()}
    return tuple(w._replace(also=also[w.letters]) if w.letters in also else w for w in words)
