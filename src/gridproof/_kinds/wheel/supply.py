"""New wheels for a pack: rings that grow, none twice, with few words in common."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import cast

from gridproof._base.chance import Stream, derive
from gridproof._base.documents import present
from gridproof._base.errors import NoPuzzleError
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
CANDIDATES = 24  # for a retired stage
NO_GRID = "the ring had no grid of enough words, or no safe order"


def _identity(letters: Letters) -> str:
    return " ".join(ring_of(letters))


class WheelSupply(Supply):
    """Chooses rings and lays out their grids. The words of any lists are featured."""

    option_group = WheelPackOptions
    noun = "wheel"
    ships_dictionary = True
    avoids_repeated_words = True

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
        for note in (*(note for each in lists for note in each.words.notes), *words.notes):
            context.say(note)
        self._maker, self.unwanted = WheelMaker(options, words), words.banned | words.grim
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

    def _size_for(self, number: int, wanted: int) -> int:
        """Return the size of ring for one of the new stages. A pack that grows gets larger ones."""
        if self._sizes:
            return self._sizes[number * len(self._sizes) // wanted]
        if self._context.kept:
            later = CAMPAIGN[len(CAMPAIGN) // 2 :]
            return later[number * len(later) // wanted]
        if number < len(OPENING):
            return OPENING[number]
        # A short pack does not reach the largest rings, since it would have to leap to them.
        parts = max(len(CAMPAIGN), wanted - len(OPENING))
        return CAMPAIGN[(number - len(OPENING)) * len(CAMPAIGN) // parts]

    def _repeats(self, plan: Plan) -> int:
        """Return how often earlier stages have the words of the ring's smallest grid."""
        more = max(0, WORD_COUNTS[len(plan.ring)][0] - len(plan.needed))
        others = sorted(self._used[word] for word in plan.others)[:more]
        return sum(self._used[word] for word in plan.needed) + sum(others)

    def _wheel(self, plan: Plan, count: int) -> Wheel | None:
        seed = derive(self._context.seed, "wheel", *plan.ring)
        wheel = self._maker.draft(plan, count, seed, self._used)
        if wheel and len(wheel.words) >= WORD_COUNTS[len(plan.ring)][0]:
            return wheel.proven(f"The wheel of {''.join(plan.ring)} (please report this)")
        self._context.dropped[NO_GRID] += 1
        return None

    def _next_wheel(self, size: int) -> Wheel | None:
        """Return a wheel of this size, or None if its rings are used up."""
        waiting, (fewest, most) = self._waiting[size], WORD_COUNTS[size]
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
            fresh = len(plan.needed) + sum(self._used[word] <= seldom for word in plan.others)
            count = max(fewest, min(fresh, fewest + self._stream.below(most - fewest + 1)))
            if wheel := self._wheel(plan, count):
                return wheel

    def new_puzzles(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        assert wanted is not None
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
