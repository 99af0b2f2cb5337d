"""Crossing words inside a box: where one may go, and putting and lifting it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridproof._base.bitboard import Cells, line, members, pick, rectangle
from gridproof._base.chance import Stream
from gridproof._base.geometry import Size

Spelled = tuple[int, ...]  # a word, with a small number for each letter
WordSet = int  # one bit for each word
ACROSS, DOWN = 0, 1
MOST_ROUNDS = 9  # Pieces that have not met after growing for so long are taken to be apart.
# For an axis: its step, the cells in use, those that a new letter may take, and those it may cross.
_Room = tuple[int, int, Cells, Cells, Cells]


class Spot(NamedTuple):
    """Where a word lies, in any box."""

    row: int
    column: int
    axis: int


Sketch = dict[int, Spot]  # a layout without its box, trimmed to the top left


def _count(piece: tuple[WordSet, WordSet]) -> int:
    return piece[0].bit_count()


class Layout:
    __slots__ = (
        *("_room", "along", "box", "holding", "links", "masks", "owners", "placed"),
        *("size", "steps", "words"),
    )

    def __init__(self, words: Sequence[Spelled], size: Size) -> None:
        self.words, self.size = words, size
        self.steps = (1, size.columns + 1)
        self.box = rectangle(size, size.columns + 1)
        self.placed: WordSet = 0
        self.masks: dict[int, Cells] = {}
        self.links: dict[int, WordSet] = {}  # the words that each word crosses
        self.along = [0, 0]  # the cells of across words, and of down words
        self.holding = [0] * (1 + max(map(max, words)))  # the cells of each letter
        # For each axis and cell, the last word that was put through it.
        self.owners = [[0] * (size.rows * (size.columns + 1)) for _ in (ACROSS, DOWN)]
        self._room: list[_Room] = []  # worked out when it is needed, until the next change

    def copy(self) -> "Layout":
        twin = object.__new__(Layout)
        twin.words, twin.size, twin.steps, twin.box = self.words, self.size, self.steps, self.box
        twin.placed, twin.masks, twin.links = self.placed, self.masks.copy(), self.links.copy()
        twin.along, twin.holding, twin._room = self.along[:], self.holding[:], self._room
        twin.owners = [self.owners[ACROSS][:], self.owners[DOWN][:]]
        return twin

    @property
    def used(self) -> Cells:
        return self.along[ACROSS] | self.along[DOWN]

    @property
    def crossings(self) -> int:
        return (self.along[ACROSS] & self.along[DOWN]).bit_count()

    def put(self, word: int, axis: int, start: int) -> None:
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
        """Put the word where it crosses the most others. False if it can cross none."""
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
        """The words that block one of the places where this word nearly fits."""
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
        """The words that would lose touch with the rest. None if they seem to be more than `most`.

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
            pieces = [each for each in grown if each[1]] or [max(grown, key=_count)]
            for each in grown:
                if each not in pieces:
                    lost |= each[0]
            if lost.bit_count() > most:
                return None
        return None

    def largest_piece(self, among: WordSet) -> WordSet:
        """The largest connected set of the words `among`."""
        links, best, most = self.links, 0, 0
        while among.bit_count() > most:
            piece = edge = among & -among
            while edge:
                lowest = edge & -edge
                new = links[lowest.bit_length() - 1] & among & ~piece
                piece |= new
                edge = edge ^ lowest | new
            among ^= piece
            if piece.bit_count() > most:
                best, most = piece, piece.bit_count()
        return best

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
        """Cells side by side with no word through both, as lifting that word can leave."""
        across, down = self.along
        used, stride = across | down, self.steps[DOWN]
        return used & (used >> 1 & ~across | used >> stride & ~down)

    def sketch(self) -> Sketch:
        spots = {}
        for word, mask in self.masks.items():
            row, column = divmod(next(members(mask)), self.steps[DOWN])
            spots[word] = Spot(row, column, self.axis_of(mask))
        return trimmed(spots)


def fits(size: Size, cap: Size) -> bool:
    return size.rows <= cap.rows and size.columns <= cap.columns


def fits_either_way(size: Size, cap: Size) -> bool:
    return fits(size, cap) or fits(Size(size.columns, size.rows), cap)


def trimmed(spots: Sketch) -> Sketch:
    top, left = min(s.row for s in spots.values()), min(s.column for s in spots.values())
    return {word: Spot(r - top, c - left, axis) for word, (r, c, axis) in sorted(spots.items())}
