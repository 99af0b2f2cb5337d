"""Choosing rings, and the words of each one's grid."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from gridproof._base.chance import Stream
from gridproof._base.documents import present
from gridproof._base.geometry import Letters, run
from gridproof._puzzle.supply import recorded
from gridproof._words import blocklists
from gridproof._words.dictionary import english_stock
from gridproof._words.themes import theme

from .layout import Place, lay_out
from .options import WordOptions
from .puzzle import Wheel, WheelWord, rating_of
from .ring import anagrams, ring_of, safe_orders, spelled_by
from .words import WheelWords

# The fewest and the most words in a grid, by the size of its ring.
WORD_COUNTS = {3: (2, 3), 4: (3, 6), 5: (4, 8), 6: (6, 10), 7: (7, 12), 8: (8, 14)}
MOST_WHOLE = 5  # words that use the whole ring, which a grid must hold
# Within its band, a word's worth to a grid is its length and some chance, less its repeats.
REPEAT_COST, CHANCE = 4, 3
_SPELLING_OPTIONS = ("rule", "no_rule", "spell", "one_cell")


class Plan(NamedTuple):
    """A ring, and the words that its grid may have."""

    ring: Letters  # sorted
    spelled: list[Letters]  # all its words
    needed: list[Letters]
    others: list[Letters]


def _singulars(word: Letters) -> set[Letters]:
    """Return what the word would be the plural of, by an added S or ES."""
    return {word[: -len(end)] for end in (("S",), ("E", "S")) if word[-len(end) :] == end}


class WheelMaker:
    """Makes drafts of wheels from one set of words."""

    def __init__(self, options: WordOptions, words: WheelWords) -> None:
        self._options, self.words = options, words

    def plan(self, ring: Letters, named: Collection[Letters] = ()) -> Plan:
        """Return the words for a ring's grid. It needs a `named` or featured whole-ring word.

        It also needs the commonest word that uses the whole ring. Bands do not tell that from
        others that are nearly as common, so it needs all those of the highest band.
        """
        words, bands = self.words, self.words.bands
        spelled, own = words.spelled_by(ring), {*named, *words.featured}
        barred = words.barred_in(ring)
        fit = [w for w in spelled if (w in bands or w in own) and "".join(w) not in barred]
        whole = [word for word in fit if len(word) == len(ring)]
        highest = max((bands.get(word, 0) for word in whole), default=0)
        commonest = [word for word in whole if bands.get(word, 0) == highest][:MOST_WHOLE]
        needed = [word for word in whole if word in commonest or word in own]
        first = {*needed, *words.featured.intersection(fit)}
        singulars = {singular for word in first for singular in _singulars(word)}
        others = [
            word
            for word in fit
            if word not in needed
            and word not in singulars
            and (word in first or _singulars(word).isdisjoint(fit))
        ]
        return Plan(ring_of(ring), spelled, needed, others)

    @cached_property
    def _rings(self) -> list[Letters]:
        """The rings of the everyday words, apart from plurals."""
        everyday = self.words.bands.keys()
        return sorted(anagrams(w for w in everyday if everyday.isdisjoint(_singulars(w))))

    def plans(self, size: int | None, stream: Stream) -> Iterator[Plan]:
        """Yield a plan for each good ring of this size, or of any, in a random order.

        With featured words, their own rings come first, and then rings that spell one of them.
        """
        featured = anagrams(self.words.featured)
        own = stream.shuffled(ring for ring in sorted(featured) if size in (None, len(ring)))
        others = stream.shuffled(ring for ring in self._rings if size in (None, len(ring)))
        for ring in dict.fromkeys([*own, *others]):
            if (featured and not spelled_by(ring, featured)) or self.words.barred_in(ring):
                continue
            plan = self.plan(ring)
            count = len(plan.needed) + len(plan.others)
            is_fair = ring in featured or self._has_commonest(plan)
            if plan.needed and count >= WORD_COUNTS[len(ring)][0] and is_fair:
                yield plan

    def _has_commonest(self, plan: Plan) -> bool:
        """Return False if the grid might have to leave out one of the ring's commonest words.

        A needed plural, such as CARS, keeps out its singular. And the shipped stock leaves out some
        common words, such as HATE and BRAD, with the rarest, so a whole-ring word that it lacks may
        be the commonest. A user's own stock is taken as it is.
        """
        stock, everyday = self.words.stock, self.words.bands.keys()
        if stock != english_stock():
            return True
        if not all(everyday.isdisjoint(_singulars(word)) for word in plan.needed):
            return False
        whole = (word for word in plan.spelled if len(word) == len(plan.ring))
        return all(word in stock.bands for word in whole)

    def standing(self, word: Letters) -> tuple[bool, int]:
        """Return a sort key that is highest for featured words, and then for the commonest."""
        return word in self.words.featured, self.words.bands.get(word, 0)

    def ranked(self, plan: Plan, used: Mapping[Letters, int], stream: Stream) -> list[Letters]:
        """Return a plan's other words, best first. `used` counts the words of earlier wheels."""

        def worth(word: Letters) -> tuple[tuple[bool, int], int]:
            own = len(word) + stream.below(CHANCE)
            return self.standing(word), own - REPEAT_COST * used.get(word, 0)

        return sorted(stream.shuffled(plan.others), key=worth, reverse=True)

    def draft(
        self, plan: Plan, count: int, seed: int, used: Mapping[Letters, int] = {}
    ) -> Wheel | None:
        """Return a wheel of up to `count` words, or None if the ring has no grid or safe order."""
        words, stream = self.words, Stream(seed, "wheel", *plan.ring)
        ranked = self.ranked(plan, used, stream)
        # The featured words lead the ranking. The grid takes as many of them as it can hold.
        featured = len(words.featured.intersection(ranked[: max(0, count - len(plan.needed))]))
        layouts = (
            lay_out([*plan.needed, *ranked[:held]], ranked[held:], plan.spelled, count, stream)
            for held in range(featured, -1, -1)
        )
        layout = next(filter(None, layouts), None)
        if not layout or len(layout.places) < 2:
            return None
        places = sorted(layout.finished(words.rtl), key=lambda p: (len(p.letters), p.at, p))
        in_grid = {place.letters for place in places}
        answers, barred = set(map("".join, in_grid)), words.rude | words.banned
        # A bonus word or a grim one is kept off the ring too, if the letters allow that.
        strict = set(map("".join, plan.spelled)), barred | words.grim
        for rules in strict, (answers, barred):
            if order := next(safe_orders(plan.ring, *rules, stream), None):
                bonus = sorted("".join(word) for word in plan.spelled if word not in in_grid)
                return self._wheel(order, places, bonus, seed)
        return None

    def _wheel(self, ring: Letters, places: list[Place], bonus: list[str], seed: int) -> Wheel:
        options, words = self._options, self.words
        cells = {
            cell: letter
            for letters, at, direction in places
            for cell, letter in zip(run(at, direction, len(letters)), letters, strict=True)
        }
        rows, columns = (range(1 + max(side)) for side in zip(*cells, strict=True))
        # Another language's small letters may not follow from its capitals.
        as_text = str.lower if words.language == "en" else str
        placed = tuple(
            WheelWord(as_text("".join(letters)), letters, at, direction, letters in words.featured)
            for letters, at, direction in places
        )
        name, blocklist = words.language.partition("-")[0], None
        if words.rude:
            blocklist = {"name": name, "version": blocklists.current(name, options.speller)[1]}
        spelling = {k: v for k, v in recorded(options).items() if k in _SPELLING_OPTIONS}
        return Wheel(
            grid=tuple(tuple(cells.get((row, column)) for column in columns) for row in rows),
            letters=ring,
            words=placed,
            bonus=tuple(bonus),
            rating=rating_of(ring, placed, bonus),
            title=options.title or (theme(*options.theme).title if len(options.theme) == 1 else ""),
            language=words.language,
            rtl=words.rtl,
            seed=seed,
            records=present(options=spelling or None, blocklist=blocklist),
            dictionary=words.dictionary,
            dictionary_hash=words.dictionary.hash,
        )
