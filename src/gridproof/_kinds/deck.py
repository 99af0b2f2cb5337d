"""Dealing words from a list, so that all are used before any is used again."""

from collections.abc import Iterable
from itertools import islice

from gridproof._core.chance import Stream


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
