"""Crossing words inside a box: where one may go, and putting and lifting it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridproof._core.bitboard import Cells, line, members, most_often, pick, rectangle
from gridproof._core.chance import Stream
from gridproof._core.geometry import Size

Spelled = tuple[int, ...]  # a word, with a small number for each letter
WordSet = int  # one bit for each word
ACROSS, DOWN = 0, 1


class Spot(NamedTuple):
    """Where a word lies, in any box."""

    row: int
    column: int
    axis: int


Sketch = dict[int, Spot]  # a layout without its box, trimmed to the top left


class Layout:
    __slots__ = ("along", "box", "holding", "links", "masks", "size", "steps", "words")

    def __init__(self, words: Sequence[Spelled], size: Size) -> None:
        self.words, self.size = words, size
        self.steps = (1, size.columns + 1)
        self.box = rectangle(size, size.columns + 1)
        self.masks: dict[int, Cells] = {}
        self.links: dict[int, WordSet] = {}  # the words that each word crosses
        self.along = [0, 0]  # the cells of across words, and of down words
        self.holding = [0] * (1 + max(map(max, words)))

    def copy(self) -> "Layout":
        twin = object.__new__(Layout)
        twin.words, twin.size, twin.steps, twin.box = self.words, self.size, self.steps, self.box
        twin.masks, twin.links = self.masks.copy(), self.links.copy()
        twin.along, twin.holding = self.along[:], self.holding[:]
        return twin

    @property
    def used(self) -> Cells:
        return self.along[ACROSS] | self.along[DOWN]

    @property
    def crossings(self) -> int:
        return (self.along[ACROSS] & self.along[DOWN]).bit_count()

    def put(self, word: int, axis: int, start: int) -> None:
        step, holding = self.steps[axis], self.holding
        mask = line(step, len(self.words[word])) << start
        cell = 1 << start
        for letter in self.words[word]:
            holding[letter] |= cell
            cell <<= step
        crossed, links = 0, self.links
        if shared := mask & self.along[1 - axis]:
            for other, cells in self.masks.items():
                if cells & shared:
                    crossed |= 1 << other
                    links[other] |= 1 << word
        self.masks[word], links[word] = mask, crossed
        self.along[axis] |= mask

    def put_crossing(self, word: int, stream: Stream) -> bool:
        """Put the word where it crosses the most others. False if it can cross none."""
        letters, holding, along = self.words[word], self.holding, self.along
        used = along[ACROSS] | along[DOWN]
        most, choices = 0, []
        for axis in (ACROSS, DOWN):
            step, side = self.steps[axis], self.steps[1 - axis]
            free = self.box & ~(used | used << side | used >> side)
            crossable = used ^ along[axis]
            starts = ~(used << step | used >> step * len(letters))
            shift, crossing = 0, []
            for letter in letters:
                held = holding[letter] & crossable
                starts &= (free | held) >> shift
                if not starts:
                    break
                if held:
                    crossing.append(held >> shift)
                shift += step
            else:
                count, best = most_often(crossing, starts)
                if count > most:
                    most, choices = count, [(axis, best)]
                elif count == most > 0:
                    choices.append((axis, best))
        if choices:
            axis, best = stream.choice(choices)
            self.put(word, axis, pick(best, stream))
        return bool(choices)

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
            self.along[self.axis_of(mask)] ^= mask
            for other in members(self.links.pop(word)):
                self.links[other] ^= 1 << word
        used, holding = self.used, self.holding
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
