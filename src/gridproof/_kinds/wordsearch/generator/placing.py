"""Two ways to place a list: scatter it in one pass, or pack it by lifting and putting back.

A *place* is a start cell and a direction. To *scatter* is to give each word, longest first, a
random legal place, which is enough whenever about half the grid is filler.

When words are left over, the *packer* takes over. One move lifts the words that lie across a short
line through an empty cell, and puts them and the missing words back where each shares the most
cells. The move is kept if it leaves no fewer cells empty, counting a missing word against it, or
now and then even if it does. Shared cells are what make room, so the layout tightens until all fit;
the occasional worse move keeps it from settling in a dead end.
"""

from collections.abc import Iterator

from gridproof._base.bitboard import Cells, around, line, most_often, pick
from gridproof._base.chance import Stream
from gridproof._base.progress import Progress, quietly

from .filler import strays_without_filler
from .layout import Layout, Way

# Taking every crossing on offer would knot the words together and leave corners bare.
CROSSING_ODDS = 0.65
# A missing word costs its letters, and one more for each this many moves that it has spent
# missing. So an awkward word forces its way in, and an easier one takes its turn outside.
PATIENCE = 300
# The odds of tolerating one more used cell. Lower gets stuck; higher never settles.
SLACK_ODDS = 0.4
LANE = 9  # the length of the line that a move clears
MOST_LIFTED = 14
# When packing, a word may go before one that is up to this many letters longer.
DISORDER = 6
REPORT_EVERY = 2_000  # steps


class Budget:
    """Counts effort in steps, never seconds, so that a seed means the same on every machine."""

    def __init__(self, steps: int, progress: Progress = quietly) -> None:
        self.left, self._steps, self._progress = steps, steps, progress

    def spend(self, steps: int) -> None:
        before, self.left = self.left, self.left - steps
        if before // REPORT_EVERY != self.left // REPORT_EVERY:
            self._progress(min(1.0, 1 - self.left / max(1, self._steps)))


def _longest_first(
    layout: Layout, words: list[int], stream: Stream, disorder: int = 1
) -> list[int]:
    spelled = layout.finder.words
    return sorted(words, key=lambda word: disorder * stream.fraction() - len(spelled[word]))


def _uncrowded_starts(layout: Layout, word: int, way: Way) -> Cells:
    """Return the starts that put the word's middle clear of the other words."""
    crowded = around(layout.area.cells ^ layout.empty, layout.area.stride)
    return ~(crowded >> way.step * (len(layout.finder.words[word]) // 2))


def scatter(layout: Layout, ways: list[Way], stream: Stream, words: list[int]) -> None:
    """Give each of the words a random place, crossing another where it can.

    Directions take turns in a shuffled queue, and one that has no room stays first for the next
    word. That keeps their shares even, although long words fit less often on a diagonal.
    """
    queue: list[Way] = []
    for word in _longest_first(layout, words, stream):
        openings = layout.openings(word)
        if len(queue) < len(ways):
            queue += stream.shuffled(ways)
        for way in queue + ways:
            starts, crossing = layout.starts(openings, way)
            if starts:
                crosses = 0
                if stream.fraction() < CROSSING_ODDS:
                    for hits in crossing:
                        crosses |= hits
                chosen = starts & crosses or starts & _uncrowded_starts(layout, word, way) or starts
                layout.put(word, way, pick(chosen, stream))
                if way in queue:
                    queue.remove(way)
                break


def _put_tightly(layout: Layout, word: int, ways: list[Way], stream: Stream) -> None:
    """Put the word where it shares the most cells, if it fits anywhere."""
    openings = layout.openings(word)
    most = 0
    choices: list[tuple[Way, Cells]] = []
    for way in ways:
        starts, crossing = layout.starts(openings, way)
        if starts and len(crossing) >= most:
            count, best = most_often(crossing, starts)
            if count > most:
                most, choices = count, []
            if count == most:
                choices.append((way, best))
    if choices:
        way, best = stream.choice(choices)
        layout.put(word, way, pick(best, stream))


def _put_anywhere(layout: Layout, word: int, ways: list[Way], stream: Stream) -> None:
    """Put the word anywhere that it fits, for a search that must not cross too much."""
    openings = layout.openings(word)
    for way in stream.shuffled(ways):
        if starts := layout.starts(openings, way)[0]:
            layout.put(word, way, pick(starts, stream))
            return


def _words_across_a_gap(layout: Layout, stream: Stream) -> list[int]:
    """Return some words that cross a line through an empty cell. Lifting them makes room."""
    step = stream.choice(layout.area.steps)
    gap = pick(layout.empty or layout.area.cells, stream)
    lane = line(step, LANE) << gap >> step * stream.below(LANE)
    across = [word for word, place in layout.places.items() if place.mask & lane]
    return stream.shuffled(across or layout.places)[: 1 + stream.below(MOST_LIFTED)]


class Packer:
    """Fits words into a crowded grid by lifting a few at a time and putting them back."""

    def __init__(
        self, layout: Layout, ways: list[Way], stream: Stream, spare: int = 0, exact: bool = False
    ) -> None:
        """Aim to leave at least `spare` cells empty, or just that many if `exact` is set."""
        self._spare, self._exact = spare, exact
        self._layout, self._ways, self._stream = layout, ways, stream
        self._missing = layout.missing()
        self._penalty = [PATIENCE * (len(word) + 1) for word in layout.finder.words]
        self.left_out: list[int] = []  # the fewest words that were ever missing
        # Arithmetic on a larger board is slower, so a step there is charged more.
        self._price = 1 + layout.area.span // 2500 + len(layout.finder.words) // 250

    def layouts(self, budget: Budget) -> Iterator[Layout]:
        """Yield complete layouts that spell no stray word, for as long as the budget lasts."""
        self._missing = self._put_back(self._layout, self._missing, budget)
        changed = True
        while True:
            if changed and not self._missing and not self._off_target(self._layout, []):
                if self._lift_strays(budget):
                    self._missing = self._layout.missing()
                else:
                    yield self._layout
            if self._missing and not 0 < len(self.left_out) <= len(self._missing):
                self.left_out = self._missing
            if budget.left <= 0:
                return
            changed = self._move(budget)

    def _put_back(self, layout: Layout, words: list[int], budget: Budget) -> list[int]:
        """Place as many of the words as will fit, and return the others."""
        for word in _longest_first(layout, words, self._stream, DISORDER):
            if self._exact and self._stream.below(2):
                _put_anywhere(layout, word, self._ways, self._stream)
            else:
                _put_tightly(layout, word, self._ways, self._stream)
        budget.spend(self._price * (1 + len(words)))
        return [word for word in words if word not in layout.places]

    def _off_target(self, layout: Layout, missing: list[int]) -> int:
        """Return how far the count of empty cells is from the aim, if the missing words fit."""
        empty = layout.empty.bit_count() - sum(len(layout.finder.words[word]) for word in missing)
        return abs(empty - self._spare) if self._exact else max(0, self._spare - empty)

    def _cost(self, layout: Layout, missing: list[int]) -> int:
        penalty = sum(self._penalty[word] // PATIENCE for word in missing)
        if self._exact:
            return penalty + self._off_target(layout, missing)
        return penalty - layout.empty.bit_count()

    def _move(self, budget: Budget) -> bool:
        """Lift and replace a few words, and return whether the layout changed."""
        before, stream = self._layout, self._stream
        trial = before.copy()
        lifted = _words_across_a_gap(trial, stream)
        trial.lift(lifted)
        for word in self._missing:
            self._penalty[word] += 1
        missing = self._put_back(trial, lifted + self._missing, budget)
        allowed = self._cost(before, self._missing) + stream.heads_in_a_row(SLACK_ODDS)
        if self._cost(trial, missing) > allowed:
            return False
        changed = any(trial.places.get(word) != before.places[word] for word in lifted)
        changed |= len(missing) != len(self._missing)
        self._layout, self._missing = trial, missing
        return changed

    def _lift_strays(self, budget: Budget) -> bool:
        """Lift words that spell another by chance, and return whether there were any."""
        layout = self._layout
        budget.spend(10 + layout.area.span // 40 * self._price)
        strays = strays_without_filler(layout)
        if strays:
            layout = self._layout = layout.copy()
        for stray in strays:
            cell = self._stream.choice(stray.cells)
            layout.lift([word for word, place in layout.places.items() if cell in place.cells])
        return bool(strays)
