"""Trying to make the puzzle at one size: laying the words out, filling, and saying why not."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from string import ascii_uppercase, digits
from typing import NamedTuple

from gridproof._base.chance import Stream
from gridproof._base.errors import NoPuzzleError, counted, listing, quoted
from gridproof._base.geometry import Direction, Letters, Size
from gridproof._words.wordlist import Word

from ..rating import beginnings
from ..screening import Screen
from ..shapes import Shape
from .decoys import plant_decoys
from .filler import Hit, draw_filler, filler_cells, mend, read_back, write_message
from .layout import Area, Layout, Way, area_of
from .lexicon import RUDE, Code, Lexicon
from .placing import Budget, Packer, scatter


class Plan(NamedTuple):
    directions: tuple[Direction, ...]
    alphabet: Letters  # for a uniform or a widened fill
    size: Size | None = None
    tight: bool = False
    crossings: bool = True
    uniform: bool = False
    screen: Screen = Screen()
    rivals: tuple[Letters, ...] = ()  # other words that the scrambles make
    lenient: bool = False  # the words and the message may spell a rival, though filler may not
    shape: Shape | None = None
    message: Letters = ()  # for the first leftover cells
    rtl: bool = False
    room: int = 20  # cells for every ten letters, where the size is ours to choose
    false_starts: int | None = None  # for each word: none at all, or at least so many


SCATTERS = 6  # fresh layouts before packing or growing
FILLS = 3  # fresh fills from one pool of letters before widening it
PACKED_FILLS = 20  # packed layouts that may fail to fill before giving up
WITH_MESSAGE = 10  # times as many of each, since a message's letters cannot be mended


class Filled(NamedTuple):
    layout: Layout
    flat: list[Code]
    forced: list[Hit]


class Attempts:
    def __init__(self, words: Sequence[Word], plan: Plan, seed: int) -> None:
        self.words, self.plan, self.seed = words, plan, seed
        spelled = [word.letters for word in words]
        unwanted = beginnings(spelled) if plan.false_starts == 0 else []
        if plan.lenient:
            self.lexicon = Lexicon(spelled, plan.screen, unwanted, plan.rivals)
        else:
            self.lexicon = Lexicon(spelled, plan.screen, [*unwanted, *plan.rivals])
        self.letters = "".join(self.lexicon.words)
        self.message = self.lexicon.codes.spell(plan.message)
        self.longest = max(map(len, self.lexicon.words))
        self._left_out: list[int] = []
        self._spelled_by_message = Counter[int]()

    def area(self, size: Size) -> Area:
        return area_of(size, self.plan.shape)

    def ways(self, area: Area) -> list[Way]:
        return [area.ways[direction] for direction in self.plan.directions]

    def at(self, size: Size, budget: Budget, exact: bool = False) -> Filled | None:
        """With `exact`, the leftover cells must be the message and nothing more."""
        area = self.area(size)
        room = area.longest_run(self.plan.directions) if self.plan.shape else max(size)
        if self.longest > room or self._least_cells() > area.cells.bit_count():
            return None
        # A stream for each size makes the advice "it works with this size" exact.
        stream, ways = Stream(self.seed, size), self.ways(area)
        tries = WITH_MESSAGE if self.message else 1
        layout = snug = Layout(area, self.lexicon, self.plan.crossings, snug=True)
        scatters = 0 if exact else SCATTERS * tries
        for _ in range(scatters):
            layout = Layout(area, self.lexicon, self.plan.crossings)
            scatter(layout, ways, stream, layout.missing())
            if missing := layout.missing():
                self._left_out = missing
                if len(missing) > 1:
                    break
            elif filled := self.fill(layout, stream):
                return filled
        # Mending the last scatter keeps its words spread out, where packing afresh would knot them.
        for word, place in list(layout.places.items()):
            snug.put(word, place.way, min(place.cells))
        packer = Packer(snug, ways, stream, len(self.message), exact)
        for layout in islice(packer.layouts(budget), PACKED_FILLS * tries):
            if filled := self.fill(layout, stream):
                return filled
        self._left_out = packer.left_out or self._left_out
        return None

    def _pools(self) -> Iterator[str]:
        """Letters to fill from, each pool wider than the last."""
        spell = self.lexicon.codes.spell
        yield "" if self.plan.uniform else self.letters + self.message
        alphabet = "".join(dict.fromkeys(spell(self.plan.alphabet) + self.letters))
        yield alphabet
        yield alphabet + spell(ascii_uppercase + digits)

    def fill(
        self, layout: Layout, stream: Stream, earlier: Mapping[int, Code] | None = None
    ) -> Filled | None:
        """The `earlier` filler stays in its cells, unless it has to be mended."""
        lone = self.lexicon.lone_letters
        if layout.empty.bit_count() < len(self.message):
            return None
        for pool in self._pools():
            if lone:
                pool = "".join(code for code in pool if code not in lone)
            for _ in range(FILLS if pool else 0):
                flat = draw_filler(layout, pool, stream, earlier or {})
                free = write_message(layout, flat, self.message, self.plan.rtl)
                forced, strays = read_back(layout, flat, free)
                if fixed := [stray for stray in strays if not filler_cells(free, stray)]:
                    guilty = (
                        s.word for s in fixed if len(filler_cells(layout.empty, s)) == len(s.cells)
                    )
                    self._spelled_by_message.update(guilty)
                    return None
                if not mend(layout, flat, free, strays, pool, stream):
                    continue
                if not self.plan.false_starts:
                    return Filled(layout, flat, forced)
                enough = plant_decoys(layout, flat, free, self.plan.false_starts, pool, stream)
                # A size of the user's choosing takes what decoys it has room for.
                if enough or (enough is not None and (self.plan.size or self.plan.tight)):
                    return Filled(layout, flat, forced)
                if enough is not None:
                    return None
        return None

    def _least_cells(self) -> int:
        """Fewer cells than this cannot hold the list, however its words cross."""
        return len(self.message) + len(set(self.letters) if self.plan.crossings else self.letters)

    def require_possible_message(self) -> None:
        """No word can break up a single letter."""
        lone = [
            w.text for w in self.words if len(w.letters) == 1 and w.letters[0] in self.plan.message
        ]
        if lone:
            cause = f"the message spells the listed word {listing(lone)}, which would read twice."
            raise Failure(cause, lone, True).error("Reword the message, or take that off the list.")

    def failure(self, size: Size) -> "Failure":
        area = self.area(size)
        room, cells = area.longest_run(self.plan.directions), area.cells.bit_count()
        everything = [word.text for word in self.words]
        if too_long := [word for word in self.words if len(word.letters) > room]:
            worst = max(too_long, key=lambda word: len(word.letters))
            texts = [word.text for word in too_long]
            cause = (
                f"{listing(texts)} cannot fit a {size} grid: {quoted(worst.text)} has "
                f"{len(worst.letters)} letters, and the longest allowed line has {room}."
            )
            return Failure(cause, texts, True)
        if self._least_cells() > cells:
            cause = (
                f"{listing(everything)}{', with the message,' if self.message else ''} need at "
                f"least {counted(self._least_cells(), 'cell')}, and a {size} grid has {cells:,}."
            )
            return Failure(cause, everything, True)
        if self._spelled_by_message:
            ((word, _),) = self._spelled_by_message.most_common(1)
            texts = [] if word == RUDE else [self.words[word].text]
            what = f"the listed word {listing(texts)}" if texts else "a blocked word"
            cause = f"the message spells {what}, and no layout broke it up."
            return Failure(cause, texts, False)
        texts = [self.words[word].text for word in self._left_out] or everything
        what = listing(texts) + (" and the message," if self.message else "")
        return Failure(
            f"no {size} layout had room for {what} with every word reading only once.", texts, False
        )


class Failure(NamedTuple):
    cause: str
    words: list[str]
    impossible: bool

    def error(self, advice: str) -> NoPuzzleError:
        return NoPuzzleError(f"{self.cause} {advice}", self.words, self.impossible)
