"""Seeded randomness that is the same on every platform and Python version."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from itertools import repeat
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
