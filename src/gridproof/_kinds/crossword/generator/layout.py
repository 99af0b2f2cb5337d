"""Layouts of crossing words: where a word may go, and how to put it there and lift it off.

A word is known by its index in the list. A *piece* is a set of words that all connect, and a *box*
is a rectangle that a layout must stay inside.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from gridproof._base.bitboard import Cells, line, members, pick, rectangle
from gridproof._base.chance import Stream
from gridproof._base.geometry import Size

Spelled = tuple[int, ...]  # a word, with a small number for each letter
WordSet = int  # one bit for each word
ACROSS, DOWN = 0, 1
MOST_ROUNDS = 9  # Pieces that have not met after growing for so long are taken to be apart.
# A grid longer than this, against its width, wastes the page and counts as if it were padded.
PAGE_SHAPE = 1.5
# An axis, its step, the cells in use, those that a new letter may take, and those it may cross.
_Room = tuple[int, int, Cells, Cells, Cells]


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


class BoxedLayout:
    """Holds words in a box as sets of cells, so that a word can be tried everywhere at once."""

    __slots__ = (
        *("_room", "along", "box", "holding", "links", "masks", "owners", "placed"),
        *("size", "steps", "words"),
    )

    def __init__(self, words: Sequence[Spelled], size: Size, spots: Spots) -> None:
        self.words, self.size = words, size
        self.steps = (1, size.columns + 1)
        self.box = rectangle(size, size.columns + 1)
        self.placed: WordSet = 0
        self.masks: dict[int, Cells] = {}  # the cells of each word that is placed
        self.links: dict[int, WordSet] = {}  # the words that each word crosses
        self.along = [0, 0]  # the cells of across words, and of down words
        self.holding = [0] * (1 + max(map(max, words)))  # the cells of each letter
        # For each axis and cell, the last word that was put through it.
        self.owners = [[0] * (size.rows * (size.columns + 1)) for _ in (ACROSS, DOWN)]
        self._room: list[_Room] = []  # worked out when it is needed, until the next change
        for word, (row, column, axis) in spots.items():
            self.put(word, axis, row * self.steps[DOWN] + column)

    def copy(self) -> "BoxedLayout":
        other = object.__new__(BoxedLayout)
        other.words, other.size, other.steps, other.box = (
            self.words,
            self.size,
            self.steps,
            self.box,
        )
        other.placed, other.masks, other.links = self.placed, self.masks.copy(), self.links.copy()
        other.along, other.holding, other._room = self.along[:], self.holding[:], self._room
        other.owners = [self.owners[ACROSS][:], self.owners[DOWN][:]]
        return other

    @property
    def used(self) -> Cells:
        return self.along[ACROSS] | self.along[DOWN]

    @property
    def crossings(self) -> int:
        return (self.along[ACROSS] & self.along[DOWN]).bit_count()

    def put(self, word: int, axis: int, start: int) -> None:
        """Put a word along an axis from the cell `start`, where it is known to fit."""
        step, holding, letters = self.steps[axis], self.holding, self.words[word]
        mask = line(step, len(letters)) << start
        cell = 1 << start
        for letter in letters:
            holding[letter] |= cell
            cell <<= step
        self.owners[axis][start : start + step * len(letters) : step] = [word] * len(letters)
        crossed, links, shared = 0, self.links, mask & self.along[1 - axis]
        while shared:
            last = shared.bit_length() - 1
            other = self.owners[1 - axis][last]
            crossed |= 1 << other
            links[other] |= 1 << word
            shared ^= 1 << last
        self.masks[word], links[word] = mask, crossed
        self.along[axis] |= mask
        self.placed |= 1 << word
        self._room = []

    def put_crossing(self, word: int, stream: Stream) -> bool:
        """Put the word where it crosses the most others. Return False if it can cross none."""
        letters, holding = self.words[word], self.holding
        if not self._room:
            (across, down), stride, box = self.along, self.steps[DOWN], self.box
            used = across | down
            self._room = [
                (ACROSS, 1, used, box & ~(used | used << stride | used >> stride), used ^ across),
                (DOWN, stride, used, box & ~(used | used << 1 | used >> 1), used ^ down),
            ]
        most, choices = 0, []
        for axis, step, used, free, crossable in self._room:
            starts = ~(used << step | used >> step * len(letters))
            shift = 0
            for letter in letters:
                starts &= (free | holding[letter] & crossable) >> shift
                if not starts:
                    break
                shift += step
            else:
                # A word that fits crosses another on each of its cells that is in use.
                once = twice = thrice = 0
                for _ in letters:
                    hit = crossable & starts
                    if hit:
                        thrice |= twice & hit
                        twice |= once & hit
                        once |= hit
                    crossable >>= step
                count, best = (3, thrice) if thrice else (2, twice) if twice else (bool(once), once)
                if count > most:
                    most, choices = count, [(axis, best)]
                elif count == most > 0:
                    choices.append((axis, best))
        if choices:
            axis, best = stream.choice(choices)
            self.put(word, axis, pick(best, stream))
        return bool(choices)

    def in_the_way_of(self, word: int, stream: Stream) -> WordSet:
        """Pick a place where this word nearly fits, and return the words that block it."""
        letters, axis, used = self.words[word], stream.below(2), self.used
        step, side = self.steps[axis], self.steps[1 - axis]
        free, crossable = ~(used | used << side | used >> side), used ^ self.along[axis]
        before, after = used << step, used >> step * len(letters)
        inside, crossing = self.box, 0
        once, twice, thrice = before | after, before & after, 0  # starts with so many blocked cells
        for place, letter in enumerate(letters):
            held = self.holding[letter] & crossable
            blocked = ~(free | held) >> place * step
            inside &= self.box >> place * step
            crossing |= held >> place * step
            thrice |= twice & blocked
            twice |= once & blocked
            once |= blocked
        starts = inside & crossing & ~thrice
        starts = starts & ~twice or starts if stream.below(2) else starts
        if not starts:
            return 0
        start = pick(starts, stream)
        zone = (1 << start) >> step | 1 << start + step * len(letters)
        for place, letter in enumerate(letters):
            cell = 1 << start + place * step
            if not cell & (free | self.holding[letter] & crossable):
                zone |= cell if cell & used else cell << side | cell >> side
        blockers = 0
        for way in (ACROSS, DOWN):
            for cell in members(zone & self.along[way]):
                blockers |= 1 << self.owners[way][cell]
        return blockers

    def cut_off_by(self, lifted: WordSet, most: int) -> WordSet | None:
        """Return the words that lifting these would cut off, or None if that seems over `most`.

        A piece grows from each word beside the gap, all at one pace, and pieces that meet join. The
        last one still growing is the rest of the layout, so the search never has to cover that.
        """
        links, beside = self.links, 0
        for word in members(lifted):
            beside |= links[word]
        pieces = [(1 << word, 1 << word) for word in members(beside & ~lifted)]  # (all, its edge)
        lost = 0
        for _ in range(MOST_ROUNDS):
            if len(pieces) < 2:
                return lost if pieces and lost.bit_count() <= most else None
            grown: list[tuple[WordSet, WordSet]] = []
            for piece, edge in pieces:
                reached = 0
                while edge:
                    last = edge.bit_length() - 1
                    reached |= links[last]
                    edge ^= 1 << last
                edge = reached & ~(piece | lifted)
                piece |= edge
                for other in [other for other in grown if other[0] & piece]:
                    grown.remove(other)
                    piece, edge = piece | other[0], edge | other[1]
                grown.append((piece, edge))
            growing = [each for each in grown if each[1]]
            pieces = growing or [max(grown, key=lambda each: each[0].bit_count())]
            for each in grown:
                if each not in pieces:
                    lost |= each[0]
            if lost.bit_count() > most:
                return None
        return None

    def keep_largest_piece(self) -> None:
        """Lift every word that is not part of the largest piece."""
        links, unseen, best = self.links, self.placed, 0
        while unseen.bit_count() > best.bit_count():
            piece = edge = unseen & -unseen
            while edge:
                lowest = edge & -edge
                new = links[lowest.bit_length() - 1] & ~piece
                piece |= new
                edge = edge ^ lowest | new
            unseen ^= piece
            best = max(best, piece, key=int.bit_count)
        self.lift(members(self.placed ^ best))

    def lift(self, words: Iterable[int]) -> None:
        words = list(words)
        for word in words:
            mask = self.masks.pop(word)
            self.placed ^= 1 << word
            self.along[self.axis_of(mask)] ^= mask
            for other in members(self.links.pop(word)):
                self.links[other] ^= 1 << word
        used, holding, self._room = self.used, self.holding, []
        for word in words:
            for letter in self.words[word]:
                holding[letter] &= used

    def axis_of(self, mask: Cells) -> int:
        return ACROSS if mask & mask >> 1 else DOWN

    def touching(self) -> Cells:
        """Return the cells that have a letter to the right or below with no word through both."""
        across, down = self.along
        used, stride = across | down, self.steps[DOWN]
        return used & (used >> 1 & ~across | used >> stride & ~down)

    def spots(self) -> Spots:
        spots = {}
        for word, mask in self.masks.items():
            row, column = divmod(next(members(mask)), self.steps[DOWN])
            spots[word] = Spot(row, column, self.axis_of(mask))
        return trimmed(spots)
