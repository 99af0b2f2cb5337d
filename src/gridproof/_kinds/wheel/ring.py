"""A ring's letters: the words that they spell, and safe orders to show them in."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations

from gridproof._base.chance import Stream
from gridproof._base.geometry import Letters

from .options import SIZES

Anagrams = Mapping[Letters, list[Letters]]  # words, by their letters in sorted order
SHUFFLES = 200  # tried for one order


def ring_of(letters: Letters) -> Letters:
    """Return the letters sorted, which is the same for every order of one ring."""
    return tuple(sorted(letters))


def anagrams(words: Iterable[Letters]) -> Anagrams:
    """Group the words that a ring is large enough to spell."""
    groups = defaultdict(list)
    for word in words:
        if len(word) in SIZES:
            groups[ring_of(word)].append(word)
    return dict(groups)


def spelled_by(ring: Letters, words: Anagrams) -> list[Letters]:
    """Return the words that the ring spells, sorted."""
    ring = ring_of(ring)
    parts = {part for size in SIZES for part in combinations(ring, size)}
    return sorted(word for part in parts for word in words.get(part, ()))


def readings(ring: Letters) -> set[Letters]:
    """Return all that can be read round the ring, from any letter and in either direction."""
    size = len(ring)
    return {
        twice[start : start + length]
        for twice in (ring * 2, ring[::-1] * 2)
        for start in range(size)
        for length in range(1, size + 1)
    }


def safe_orders(
    ring: Letters, answers: Collection[str], barred: frozenset[Letters], stream: Stream
) -> Iterator[Letters]:
    """Yield different orders that spell no barred word round the ring, and no answer from the top.

    Those in which no answer reads round the whole ring come first. Three letters have none such.
    """
    tried, telling = set(), []
    for _ in range(SHUFFLES):
        order = tuple(stream.shuffled(ring))
        if order in tried or "".join(order) in answers:
            continue
        tried.add(order)
        if barred.isdisjoint(read := readings(order)):
            if any(len(each) == len(ring) and "".join(each) in answers for each in read):
                telling.append(order)
            else:
                yield order
    yield from telling
