"""Seeded randomness that is the same on every platform and Python version."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from itertools import islice, repeat
from math import floor
from typing import TypeVar

T = TypeVar("T")


def derive(*labels: object) -> int:
    """A 48-bit seed that depends on the labels alone."""
    text = "/".join(map(str, labels)).encode()
    return int.from_bytes(hashlib.sha256(text).digest()[:6], "big")


def seed_of(given: int | None) -> int:
    """The seed given, or a fresh one that is short enough to type again."""
    return random.SystemRandom().randrange(1, 10**9) if given is None else given


class Stream:
    """Built on `random()` alone, the one method whose sequence Python promises to keep."""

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
        """Different numbers below the bound, in rising order (Floyd's method)."""
        chosen: set[int] = set()
        for top in range(bound - count, bound):
            number = self.below(top + 1)
            chosen.add(top if number in chosen else number)
        return sorted(chosen)

    def heads_in_a_row(self, odds: float) -> int:
        """A geometric draw: the slack with which a search now and then accepts a worse state."""
        count = 0
        while self.fraction() < odds:
            count += 1
        return count


class Deck:
    """Its cards are places in a list."""

    def __init__(self, size: int, first_hand: int, seed: int, on_top: Iterable[int] = ()) -> None:
        self._size, self._stream = size, Stream(seed, "pick")
        first = self._stream.sample(size, first_hand)
        rest = sorted(set(range(size)).difference(first))
        # Dictionaries, for their order. A card moves from the first to the second when it is used.
        self._fresh = dict.fromkeys([*on_top, *first, *self._stream.shuffled(rest)])
        self._used: dict[int, None] = {}

    def top(self, count: int) -> list[int]:
        """The unused cards first. They stay in the deck until they are taken."""
        cards = list(islice(self._fresh, count))
        if len(cards) < count:
            cards += self._stream.shuffled(self._used)[: count - len(cards)]
        return cards

    def take(self, cards: Iterable[int]) -> None:
        cards = list(cards)
        again = [card for card in cards if card in self._used]
        for card in cards:
            self._fresh.pop(card, None)
            self._used[card] = None
        if not self._fresh:  # A new round starts, of which those taken again are the first.
            self._used = dict.fromkeys(again)
            others = (card for card in range(self._size) if card not in self._used)
            self._fresh = dict.fromkeys(self._stream.shuffled(others))
