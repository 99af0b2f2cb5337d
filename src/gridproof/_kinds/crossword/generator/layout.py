"""Layouts of crossing words: where a word may go, and how to put it there and lift it off.

A word is known by its index in the list. A *piece* is a set of words that all connect, and a *box*
is a rectangle that a layout must stay inside.

A set of cells holds the box twice: as it is, and then with its rows and columns swapped. So every
word runs along a row in one *view* and down a column in the other, and a single pass over a word's
letters tries it in every place, both across and down. A word's *start* is its first cell in the
view where it runs along a row.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from gridproof._base.bitboard import Cells, line, pick, rectangle
from gridproof._base.chance import Stream
from gridproof._base.geometry import Size

Spelled = tuple[int, ...]  # a word, with a small number for each letter
ACROSS, DOWN = 0, 1
# A grid longer than this, against its width, wastes the page and counts as if it were padded.
PAGE_SHAPE = 1.5


class Spot(NamedTuple):
    row: int
    column: int
    axis: int


Spots = dict[int, Spot]  # a layout with no box: where each word starts, and which way it runs


def fits(size: Size, cap: Size) -> bool:
    return size.rows <= cap.rows and size.columns <= cap.columns


def fits_either_way(size: Size, cap: Size) -> bool:
    return fits(size, cap) or fits(Size(size.columns, size.rows), cap)


def end_of(spot: Spot, length: int) -> Size:
    """Return the smallest grid that holds a word of this length at this spot."""
    row, column, axis = spot
    return Size(row + 1, column + length) if axis == ACROSS else Size(row + length, column + 1)


def extent(spots: Spots, words: Sequence[Spelled]) -> Size:
    ends = [end_of(spot, len(words[word])) for word, spot in spots.items()]
    return Size(max(row for row, _ in ends), max(column for _, column in ends))


def shifted(spots: Spots, down: int, across: int) -> Spots:
    return {word: Spot(r + down, c + across, axis) for word, (r, c, axis) in spots.items()}


def trimmed(spots: Spots) -> Spots:
    top, left = min(s.row for s in spots.values()), min(s.column for s in spots.values())
    return shifted(dict(sorted(spots.items())), -top, -left)


def transposed(spots: Spots) -> Spots:
    return {word: Spot(column, row, 1 - axis) for word, (row, column, axis) in spots.items()}


def page_area(size: Size) -> tuple[int, int]:
    """Return the grid's area once it is padded to the page's shape, and its own area."""
    short, long = sorted(size)
    return long * max(short, ceil(long / PAGE_SHAPE)), long * short


def tall_area(size: Size) -> tuple[int, int]:
    """Return the grid's area once it is padded to be twice as long as wide, and its own area."""
    short, long = sorted(size)
    return max(long, 2 * short) * max(short, ceil(long / 2)), long * short


@cache
def _doublings(length: int) -> tuple[int, ...]:
    """Return the shifts that spread one cell over `length`: for 7 they are 1, 2 and 3."""
    return tuple(min(1 << i, length - (1 << i)) for i in range((length - 1).bit_length()))


class Box:
    """Numbers the cells of a box in both views. An unused row lies between the two."""

    def __init__(self, size: Size) -> None:
        self.size = rows, columns = size
        self.stride = stride = max(size) + 1
        self.second = (rows + 1) * stride  # the first cell of the second view
        turned = rectangle(Size(columns, rows), stride)
        self.cells = rectangle(size, stride) | turned << self.second
        self.everything = (1 << self.second + (columns + 1) * stride) - 1

    def start(self, spot: Spot) -> int:
        cell = spot.row * self.stride + spot.column
        return cell if spot.axis == ACROSS else self.twin(cell)

    def spot(self, start: int) -> Spot:
        axis = ACROSS if start < self.second else DOWN
        return Spot(*divmod(start if axis == ACROSS else self.twin(start), self.stride), axis)

    def twin(self, cell: int) -> int:
        """Return the same cell's number in the other view."""
        stride, second = self.stride, self.second
        if cell < second:
            return second + cell % stride * stride + cell // stride
        return cell % stride * stride + (cell - second) // stride


class BoxedLayout:
    """Holds words in a box as sets of cells, so that a word can be tried everywhere at once."""

    __slots__ = ("_room", "along", "athwart", "box", "holding", "starts", "words")

    def __init__(self, words: Sequence[Spelled], size: Size, spots: Spots) -> None:
        self.words, self.box = words, Box(size)
        self.starts: dict[int, int] = {}  # of the words that are placed
        self.along = self.athwart = 0  # the cells of the words in rows, and of those in columns
        self.holding = [0] * (1 + max(map(max, words)))  # the cells of each letter in `athwart`
        self._room: tuple[Cells, Cells] | None = None  # It is kept until the next change.
        for word, spot in spots.items():
            self.put(word, self.box.start(spot))

    def copy(self) -> "BoxedLayout":
        other = object.__new__(BoxedLayout)
        other.words, other.box, other._room = self.words, self.box, self._room
        other.along, other.athwart = self.along, self.athwart
        other.starts, other.holding = self.starts.copy(), self.holding.copy()
        return other

    def with_word(self, word: int, start: int) -> "BoxedLayout":
        other = self.copy()
        other.put(word, start)
        return other

    @property
    def crossings(self) -> int:
        return (self.along & self.athwart).bit_count() // 2

    def put(self, word: int, start: int) -> None:
        """Put a word where it is known to fit."""
        letters, holding, stride = self.words[word], self.holding, self.box.stride
        twin = self.box.twin(start)
        self.along |= (1 << len(letters)) - 1 << start
        self.athwart |= line(stride, len(letters)) << twin
        for letter in letters:
            holding[letter] |= 1 << twin
            twin += stride
        self.starts[word], self._room = start, None

    def lift(self, words: Iterable[int]) -> None:
        box, holding, athwart = self.box, self.holding, self.athwart
        letters: set[int] = set()
        for word in words:
            start, length = self.starts.pop(word), len(self.words[word])
            self.along ^= (1 << length) - 1 << start
            athwart ^= line(box.stride, length) << box.twin(start)
            letters.update(self.words[word])
        for letter in letters:
            holding[letter] &= athwart
        self.athwart, self._room = athwart, None

    def room(self) -> tuple[Cells, Cells]:
        """Return the empty cells, and those of them that a new word along a row may take."""
        box, used = self.box, self.along | self.athwart
        empty = box.everything ^ used
        self._room = empty, box.cells ^ box.cells & (used | used << box.stride | used >> box.stride)
        return self._room

    def places(self, word: int) -> list[tuple[int, int]]:
        """Return each place where the word fits and crosses: how many it crosses, and its start."""
        letters, holding, athwart = self.words[word], self.holding, self.athwart
        empty, free = self._room or self.room()
        starts = empty
        for letter in reversed(letters):
            starts = starts >> 1 & (free | holding[letter])
        if not starts:
            return []
        crossing = athwart
        for shift in _doublings(len(letters)):
            crossing |= crossing >> shift
        starts &= crossing & (empty << 1 | 1)
        found, span = [], (1 << len(letters)) - 1
        while starts:
            start = starts.bit_length() - 1
            starts ^= 1 << start
            count = (athwart >> start & span).bit_count()
            # A word that crosses two may lie over a shorter word that also crosses both.
            if count == 1 or not self.along >> start & span:
                found.append((count, start))
        return found

    def put_crossing(self, word: int, stream: Stream) -> bool:
        """Put the word where it crosses the most others. Return False if it can cross none."""
        if not (places := self.places(word)):
            return False
        most, start = max(places)
        if len(places) > 1:
            start = stream.choice([start for count, start in places if count == most])
        self.put(word, start)
        return True

    def openings(self, word: int, start: int) -> int:
        """Return how much room for other words there would be, with this word put here.

        It counts the runs of four cells that a word could take, and those that cross count thrice.
        """
        box, length = self.box, len(self.words[word])
        along = self.along | (1 << length) - 1 << start
        used = along | self.athwart | line(box.stride, length) << box.twin(start)
        crossable, empty = used ^ along, box.everything ^ used
        runs = box.cells ^ box.cells & (used | used << box.stride | used >> box.stride) | crossable
        runs &= runs >> 1
        runs &= runs >> 2 & empty >> 4 & (empty << 1 | 1)
        crossable |= crossable >> 1
        return runs.bit_count() + 2 * (runs & (crossable | crossable >> 2)).bit_count()

    def in_the_way_of(self, word: int, stream: Stream) -> Cells:
        """Pick a place where this word nearly fits, and return the letters that block it."""
        letters, holding, box = self.words[word], self.holding, self.box
        empty, free = self._room or self.room()
        # These are the starts that have no blocked cell, at most one, and at most two.
        none, one, two, crossing = empty, box.everything, box.everything, 0
        for letter in reversed(letters):
            fitting = free | holding[letter]
            two = (two >> 1 & fitting | one >> 1) & box.cells
            one = (one >> 1 & fitting | none >> 1) & box.cells
            none = none >> 1 & fitting
            crossing = crossing >> 1 | holding[letter]
        before = empty << 1 | 1
        starts = (one & before | none) & crossing
        if not starts or stream.below(2):
            starts = (two & before | one) & crossing
        if not starts:
            return 0
        start = pick(starts, stream)
        fitting = free
        for cell, letter in enumerate(letters, start):
            fitting |= holding[letter] & 1 << cell
        blocked = (1 << len(letters)) - 1 << start & ~fitting
        ends, grazed = (1 << len(letters) + 1 | 1) << start >> 1, blocked & empty
        return (blocked | ends | grazed << box.stride | grazed >> box.stride) & ~empty

    def touching(self) -> Cells:
        """Return the cells that have a letter to their right, with no word through both."""
        used = self.along | self.athwart
        return used & used >> 1 & (used ^ self.along)

    def spots(self) -> Spots:
        return trimmed({word: self.box.spot(start) for word, start in self.starts.items()})
