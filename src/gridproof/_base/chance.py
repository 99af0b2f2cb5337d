"""Seeded randomness that is the same on every platform and Python version."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from itertools import islice, repeat
from math import floor
from typing import TypeVar

T = TypeVar("T")


def derive(*labels: object) -> int:
    """Return a 48-bit seed that depends on the labels alone."""
    text = "/".join(map(str, labels)).encode()
    return int.from_bytes(hashlib.sha256(text).digest()[:6], "big")


def seed_or_random(given: int | None) -> int:
    """Return the seed given, or a fresh one that is short enough to type again."""
    return random.SystemRandom().randrange(1, 10**9) if given is None else given


class Stream:
    """Makes seeded choices. It uses only `random()`, whose sequence Python promises to keep."""

    def __init__(self, *labels: object) -> None:
        self.fraction = random.Random(derive(*labels)).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def choices(self, items: Sequence[T], count: int) -> list[T]:
        fraction, bound = self.fraction, float(len(items))
        return [items[floor(fraction() * bound)] for _ in repeat(None, count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        fraction = self.fraction
        return sorted(items, key=lambda _: fraction())

    def sample(self, bound: int, count: int) -> list[int]:
        """Return different numbers below the bound, in rising order (Floyd's method)."""
        chosen: set[int] = set()
        for top in range(bound - count, bound):
            number = self.below(top + 1)
            chosen.add(top if number in chosen else number)
        return sorted(chosen)

    def heads_in_a_row(self, odds: float) -> int:
        """Return how many tries succeed before one fails, if each succeeds at these odds."""
        count = 0
        while self.fraction() < odds:
            count += 1
        return count


class Deck:
    """Picks places in a list at random, and uses every place once before it repeats any."""

    def __init__(self, size: int, first_hand: int, seed: int, on_top: Iterable[int] = ()) -> None:
        """Start with the places `on_top`, and then `first_hand` random ones in the list's order."""
        self._size, self._stream = size, Stream(seed, "pick")
        first = self._stream.sample(size, first_hand)
        rest = sorted(set(range(size)).difference(first))
        # Dictionaries, for their order. A place moves from the first to the second when it is used.
        self._fresh = dict.fromkeys([*on_top, *first, *self._stream.shuffled(rest)])
        self._used: dict[int, None] = {}

    def top(self, count: int) -> list[int]:
        """Return the next `count` places, unused ones first, without marking them as used."""
        places = list(islice(self._fresh, count))
        if len(places) < count:
            places += self._stream.shuffled(self._used)[: count - len(places)]
        return places

    def take(self, places: Iterable[int]) -> None:
        """Mark these places as used."""
        places = list(places)
        again = [place for place in places if place in self._used]
        for place in places:
            self._fresh.pop(place, None)
            self._used[place] = None
        if not self._fresh:  # A new round starts, of which those taken again are the first.
            self._used = dict.fromkeys(again)
            others = (place for place in range(self._size) if place not in self._used)
            self._fresh = dict.fromkeys(self._stream.shuffled(others))
