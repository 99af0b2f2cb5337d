"""Laying a ring's words out as a small crossword.

Each attempt goes through the words in order, and puts each where it crosses most and enlarges the
grid least. A word with no place waits for the others. A ring's words share their letters, so
nearly every word has a place, and the best of a few attempts is compact. Of the best few, the
one whose sheet prints the fewest letters is taken. A sheet that would print a whole word is not.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gridproof._base.chance import Stream
from gridproof._base.geometry import STEPS, Direction, Letter, Letters, Position, Size, run

from .given import letters_to_print

MOST_SIDE = 10
ATTEMPTS = 12  # in a round
ROUNDS = 4  # while no attempt has held the words that it must, and suited a sheet
COMPARED = 3  # layouts, for the one whose sheet prints the fewest letters
CROSSING = 12  # what one is worth, in cells of the grid's area


class Place(NamedTuple):
    letters: Letters
    at: Position
    direction: Direction


class Layout:
    """The words placed so far. The first lies across from (0, 0), and others on any side of it."""

    def __init__(self, first: Letters) -> None:
        self.places: list[Place] = []
        self._letters: dict[Position, Letter] = {}
        self._taken: set[tuple[Position, Direction]] = set()
        self._box = 0, 0, 0, 0  # top, left, bottom, right
        self.add(Place(first, (0, 0), "E"))

    def add(self, place: Place) -> None:
        cells = run(place.at, place.direction, len(place.letters))
        self.places.append(place)
        self._letters.update(zip(cells, place.letters, strict=True))
        self._taken.update((cell, place.direction) for cell in cells)
        self._box = self._box_with(cells[0], cells[-1])

    def _box_with(self, first: Position, last: Position) -> tuple[int, int, int, int]:
        top, left, bottom, right = self._box
        return min(top, first[0]), min(left, first[1]), max(bottom, last[0]), max(right, last[1])

    def _cost_of(self, place: Place) -> int | None:
        """Return what the grid would cost with the word there, or None if it cannot go there."""
        (row, column), (down, across) = place.at, STEPS[place.direction]
        length, held, crossings = len(place.letters), self._letters, 0
        before, *cells, after = run((row - down, column - across), place.direction, length + 2)
        size = _size_of(self._box_with(cells[0], cells[-1]))
        if before in held or after in held or max(size) > MOST_SIDE:
            return None
        for (row, column), letter in zip(cells, place.letters, strict=True):
            if (row, column) in held:
                if held[row, column] != letter or ((row, column), place.direction) in self._taken:
                    return None
                crossings += 1
            elif (row - across, column - down) in held or (row + across, column + down) in held:
                return None
        return _area_cost(size) - CROSSING * crossings

    def places_for(self, word: Letters) -> Iterator[tuple[int, Place]]:
        """Yield each place where the word crosses another, with its cost."""
        for (row, column), letter in self._letters.items():
            direction = "S" if ((row, column), "E") in self._taken else "E"
            down, across = STEPS[direction]
            for index in (index for index, own in enumerate(word) if own == letter):
                place = Place(word, (row - down * index, column - across * index), direction)
                if (cost := self._cost_of(place)) is not None:
                    yield cost, place

    def cost(self) -> tuple[int, int]:
        """Return a sort key that puts the most words first, and then the tightest grid."""
        crossings = len(self._taken) - len(self._letters)
        return -len(self.places), _area_cost(_size_of(self._box)) - CROSSING * crossings

    def lacks(self, words: Sequence[Letters]) -> list[bool]:
        """Say of each word whether it has no place."""
        placed = {place.letters for place in self.places}
        return [word not in placed for word in words]

    def letters_given(self, spelled: Collection[Letters], hints: bool) -> int | None:
        """Return how many letters its sheet prints, or None if they make a whole word."""
        places = [run(at, direction, len(letters)) for letters, at, direction in self.places]
        firsts = [cells[0] for cells in places if hints]
        printed = letters_to_print(places, self._letters, spelled, firsts).keys()
        return None if any(printed >= set(cells) for cells in places) else len(printed)

    def finished(self, rtl: bool) -> list[Place]:
        """Return the places from the grid's corner. It is made wide, to leave room for the ring."""
        (top, left, _, _), size = self._box, _size_of(self._box)
        places = []
        for letters, (row, column), direction in self.places:
            row, column, is_down = row - top, column - left, direction == "S"
            if size.rows > size.columns:
                row, column, is_down = column, row, not is_down
            at = row, max(size) - 1 - column if rtl else column
            places.append(Place(letters, at, "S" if is_down else "W" if rtl else "E"))
        return places


def _size_of(box: tuple[int, int, int, int]) -> Size:
    top, left, bottom, right = box
    return Size(bottom - top + 1, right - left + 1)


def _area_cost(size: Size) -> int:
    return size.rows * size.columns + 2 * max(size)


def _attempt(words: Sequence[Letters], most: int, stream: Stream) -> Layout:
    layout, waiting = Layout(words[0]), list(words[1:])
    while len(layout.places) < most:
        options = next(filter(None, (list(layout.places_for(word)) for word in waiting)), None)
        if not options:
            break
        _, place = min(options, key=lambda option: option[0] + stream.below(CROSSING))
        layout.add(place)
        waiting.remove(place.letters)
    return layout


def _best(
    layouts: Sequence[Layout], wished: Sequence[Letters], spelled: Collection[Letters]
) -> Layout | None:
    """Return a layout that suits a sheet, with the first `wished` words and few letters given."""
    in_order = sorted(layouts, key=lambda layout: (layout.lacks(wished), layout.cost()))
    suited = (
        (layout.lacks(wished), -len(layout.places), given, number)
        for number, layout in enumerate(in_order)
        if (given := layout.letters_given(spelled, hints=False)) is not None
        and layout.letters_given(spelled, hints=True) is not None
    )
    best = min(islice(suited, COMPARED), default=None)
    return in_order[best[-1]] if best else None


def lay_out(
    needed: Sequence[Letters],
    others: Sequence[Letters],
    spelled: Collection[Letters],
    most: int,
    stream: Stream,
) -> Layout | None:
    """Return a layout of all the `needed` words and the first `others` that fit, up to `most`.

    `spelled` is every word of the ring, since a solver with a sheet may try any of them.
    """
    wanted = max(0, most - len(needed))
    for _ in range(ROUNDS):
        layouts = []
        for number in range(ATTEMPTS):
            first = sorted(stream.shuffled(others[:wanted]), key=len, reverse=number % 2 == 0)
            words = [*stream.shuffled(needed), *first, *others[wanted:]]
            layout = _attempt(words, len(needed) + wanted, stream)
            if not any(layout.lacks(needed)):
                layouts.append(layout)
        if best := _best(layouts, others[:wanted], spelled):
            return best
    return None
