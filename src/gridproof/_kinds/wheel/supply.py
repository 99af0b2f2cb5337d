"""New wheels for a pack: rings that grow, none twice, with few words in common."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import cast

from gridproof._base.chance import Stream, derive
from gridproof._base.documents import present
from gridproof._base.errors import NoPuzzleError, listing
from gridproof._base.geometry import Letters
from gridproof._base.progress import Progress
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.supply import BuildContext, NamedList, PackMetadata, Supply, recorded
from gridproof._words.dictionary import Stock, english_stock

from .maker import WORD_COUNTS, Plan, WheelMaker
from .options import SIZES, WheelPackOptions
from .puzzle import Wheel
from .ring import ring_of
from .words import WheelWords

# The size of ring for each equal part of a campaign, after its opening stages.
CAMPAIGN = (4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8)
OPENING = (3, 3)
COMPARED = 12  # rings, for the one that repeats the fewest words
WORDS_PER_REPEAT = 400  # A word may be used once more for every so many in the pack.
FEWER_WORDS = 3  # An extension's grids have at most so many words fewer than the old last stage.
CANDIDATES = 24  # for a retired stage
NO_GRID = "the ring had no grid of enough words, or no safe order"


def _identity(letters: Letters) -> str:
    return " ".join(ring_of(letters))


def _places_of(words: Sequence[str], wheel: Wheel) -> str:
    """Say which of the words a player must find, which score, and which the ring only spells."""
    grid, bonus = {"".join(word.letters) for word in wheel.words}, set(wheel.bonus)
    places = {
        "has {} in its grid": grid.intersection(words),
        "has {} among its bonus words": bonus.intersection(words),
        "can spell {}, which it does not accept": set(words) - grid - bonus,
    }
    return ", and ".join(say.format(listing(sorted(some))) for say, some in places.items() if some)


class WheelSupply(Supply):
    """Chooses rings and lays out their grids. The words of any lists are featured."""

    option_group = WheelPackOptions
    noun = "wheel"
    ships_dictionary = True
    avoids_repeated_words = True
    unwanted = frozenset()  # A ring spells in any order, so the supply gives its own warnings.

    def __init__(
        self, context: BuildContext, given: Mapping[str, object], lists: Sequence[NamedList]
    ) -> None:
        self.options = options = WheelPackOptions.of(given)
        self._context, self._sizes, old = context, options.size, context.old
        listed = [item.form or item.text for _, words in lists for item in words.items]
        if old:
            earlier, kept = old.catalog.get("featured"), old.sources.get("stock")
            if isinstance(earlier, list) and not (listed or options.theme):
                listed = list(map(str, earlier))
            stock = Stock(kept) if isinstance(kept, str) else english_stock()
            words = WheelWords.of(options, listed, old.dictionary, stock)
        else:
            words = WheelWords.of(options, listed)
        notes = [note for each in lists for note in each.words.notes]
        for note in (*notes, *words.notes, *words.notes_on_choosing()):
            context.say(note)
        self._maker = WheelMaker(options, words)
        self._last = cast(Wheel, context.kept[-1]) if context.kept else None
        self._retired: set[str] = set()
        featured = sorted(map("".join, words.featured)) or None
        fields = present(language=words.language, made=recorded(options), featured=featured)
        sources = {} if words.stock == english_stock() else {"stock": words.stock.text}
        self.metadata = PackMetadata(fields, words.dictionary, words.dictionary.notice, sources)
        self._used = Counter(w.letters for each in context.kept for w in cast(Wheel, each).words)
        self._stream = Stream(context.seed, "rings", len(context.kept))
        self._plans = {size: self._new_plans(size) for size in self._sizes or SIZES}
        self._waiting: dict[int, list[Plan]] = {size: [] for size in self._plans}

    def _new_plans(self, size: int) -> Iterator[Plan]:
        plans = self._maker.plans(size, self._stream)
        return (plan for plan in plans if _identity(plan.ring) not in self._context.seen)

    def _sizes_to_go_through(self) -> Sequence[int]:
        """Return the sizes of the new rings in order, or none for a whole campaign.

        An extension goes on from the size of the last stage, unless it is given other sizes.
        """
        old, sizes = self._context.old, self._sizes
        if not (old and self._last):
            return sizes
        made = old.catalog.get("made")
        if sizes and not (isinstance(made, dict) and made.get("size") == list(sizes)):
            return sizes
        return [size for size in sizes or CAMPAIGN if size >= len(self._last.letters)] or sizes

    def _size_for(self, number: int, wanted: int) -> int:
        """Return the size of ring for one of the new stages."""
        if sizes := self._sizes_to_go_through():
            # A short extension does not reach the largest rings.
            parts = wanted if self._sizes else max(len(sizes), wanted)
            return sizes[number * len(sizes) // parts]
        if number < len(OPENING):
            return OPENING[number]
        # A short pack does not reach the largest rings, since it would have to leap to them.
        parts = max(len(CAMPAIGN), wanted - len(OPENING))
        return CAMPAIGN[(number - len(OPENING)) * len(CAMPAIGN) // parts]

    def _uses(self, plan: Plan) -> list[int]:
        """Return how often earlier stages have each of the ring's words, as a grid takes them."""
        used, standing = self._used, self._maker.standing
        others = sorted(plan.others, key=lambda word: (standing(word), -used[word]), reverse=True)
        return [used[word] for word in (*plan.needed, *others)]

    def _repeats(self, plan: Plan) -> int:
        """Return how often earlier stages have the words of the ring's smallest grid."""
        return sum(self._uses(plan)[: self._fewest_words(plan)])

    def _fewest_words(self, plan: Plan) -> int:
        """Return the fewest words to ask of a grid. Every featured word should have room."""
        fewest, most = WORD_COUNTS[len(plan.ring)]
        first = len(plan.needed) + len(self._maker.words.featured.intersection(plan.others))
        carried_on = len(self._last.words) - FEWER_WORDS if self._last else 0
        return min(most, max(fewest, first, carried_on))

    def _wheel(self, plan: Plan, count: int) -> Wheel | None:
        seed = derive(self._context.seed, "wheel", *plan.ring)
        wheel = self._maker.draft(plan, count, seed, self._used)
        if wheel and len(wheel.words) >= WORD_COUNTS[len(plan.ring)][0]:
            return wheel.proven(f"The wheel of {''.join(plan.ring)} (please report this)")
        self._context.dropped[NO_GRID] += 1
        return None

    def _next_wheel(self, size: int) -> Wheel | None:
        """Return a wheel of this size, or None if its rings are used up."""
        waiting, (_, most) = self._waiting[size], WORD_COUNTS[size]
        while True:
            waiting += islice(self._plans[size], COMPARED - len(waiting))
            if not waiting:
                return None
            plan = min(waiting, key=self._repeats)
            waiting.remove(plan)
            if _identity(plan.ring) in self._context.seen:  # It has replaced a retired stage.
                continue
            # The grid is made no larger than its seldom used words can fill.
            seldom = self._used.total() // WORDS_PER_REPEAT
            fewest, uses = self._fewest_words(plan), self._uses(plan)
            fresh = fewest + len(list(takewhile(seldom.__ge__, uses[fewest:])))
            count = min(fresh, fewest + self._stream.below(most - fewest + 1))
            if wheel := self._wheel(plan, count):
                return wheel

    def _warn_of_old_stages(self) -> None:
        """Name each old stage that stays, and whose ring would not be chosen now."""
        ids, say = [], self._context.say
        for number, wheel in enumerate(self._context.kept, 1):
            barred = self._maker.words.barred_in(cast(Wheel, wheel).letters)
            if barred and wheel.id not in self._retired:
                ids.append(wheel.id)
                places = _places_of(barred, cast(Wheel, wheel))
                say(f"Warning: stage {number} ({wheel.id}) {places}.")
        if ids:
            say(f'Old stages stay. To replace, give `retire="{",".join(ids)}"`.')

    def new_puzzles(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        assert wanted is not None
        self._warn_of_old_stages()
        wheels: list[Puzzle] = []
        for number in range(wanted):
            size = self._size_for(number, wanted)
            nearest = sorted(self._plans, key=lambda other: abs(other - size))
            wheel = next(filter(None, map(self._next_wheel, nearest)), None)
            if not wheel:
                raise NoPuzzleError(
                    f"the words gave only {number:,} new rings. Ask for fewer `stages`, or allow "
                    "more sizes or more words."
                )
            self._context.seen.add(self.identity(wheel))
            self._used.update(word.letters for word in wheel.words)
            wheels.append(wheel)
            progress(len(wheels) / wanted)
        return wheels

    def replacements(self, retired: Puzzle) -> Iterator[Puzzle]:
        """Yield wheels with as many letters and words as the retired one, or the nearest."""
        assert isinstance(retired, Wheel)
        self._retired.add(retired.id)
        sizes = sorted(self._plans, key=lambda size: abs(size - len(retired.letters)))
        plans = (plan for size in sizes for plan in self._new_plans(size))
        wheels = (self._wheel(plan, len(retired.words)) for plan in plans)
        return islice(filter(None, wheels), CANDIDATES)

    @staticmethod
    def identity(puzzle: Puzzle) -> str:
        return _identity(cast(Wheel, puzzle).letters)

    @staticmethod
    def charts(puzzles: Sequence[Wheel]) -> Mapping[str, Mapping[str, int]]:
        sizes = sorted(len(wheel.letters) for wheel in puzzles)
        return {"Rings": Counter(f"{size} letters" for size in sizes)}
