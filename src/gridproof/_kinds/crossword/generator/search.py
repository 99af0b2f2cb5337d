"""The search for a layout: place every word, and then shrink the box or add crossings.

It has one *move*: lift a few words, keep the largest piece, and put each lifted or missing word
where it crosses the most others. A *walk* is a series of moves inside one box. A layout's *cost* is
its missing words less its crossings, and a move is kept if the cost does not rise, or now and then
if it rises a little. More crossings mean fewer cells, which makes room for the missing words. No
loop in a move runs over every word, so a long list's steps stay cheap.

First a walk in a roomy box places every word. To *shrink*, the best layout so far is moved into a
slightly smaller box, which cuts off a few words, and a walk tries to fit them in again. Most of the
layout survives each cut, so each box is a small problem.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isqrt

from gridproof._base.bitboard import members
from gridproof._base.chance import Stream
from gridproof._base.geometry import Size

from .layout import (
    ACROSS,
    DOWN,
    BoxedLayout,
    Spelled,
    Spots,
    end_of,
    extent,
    fits,
    fits_either_way,
    page_area,
    shifted,
    transposed,
)

MOST_LIFTED = 4
MOST_LOST = 8  # a move that would cut off more words than this is not worth finishing
WORSE_ODDS = 0.2  # of tolerating one crossing fewer
MISSING_WORD = 2  # in crossings
MISSING_LETTER = 0.5  # and so much more for each of its letters
NEAR_ODDS = 0.8  # that the next word lifted crosses the last one
AIMED_ODDS = 0.4  # that a move clears a place for a missing word. At 0.85 the layout never settles.
MOST_TRIED = 2  # of the other missing words, in one move
MOVES_PER_PENALTY = 40  # moves spent missing that make a word cost one crossing more
ORDER_NOISE = 6  # a word may go before one that is up to this many letters longer

ROOMY = 3.2  # cells for each letter in the first box
FIRST_TRIES = 8  # fresh starts that share the budget for placing every word
OFFSETS_TRIED = 3  # when a layout is moved into a new box
BOX_SHARE = 12  # one box may take this fraction of the shrinking budget
# and this many steps, plus 2n² for n words. A box that will fit mostly does so early, so many
# short tries beat a few long ones.
BOX_STEPS = 700
SPARE_LINES = 3  # extra rows and columns when seeking crossings
REPORT_EVERY = 2_000  # steps

Score = Callable[[Size], tuple[int, int]]  # lower is better


class Walk:
    """Holds a layout and its missing words, and changes them one move at a time."""

    def __init__(self, layout: BoxedLayout, wanted: list[int], stream: Stream) -> None:
        self.layout, self._stream = layout, stream
        self._waited = dict.fromkeys(wanted, 0)
        self.steps = 0
        missing = [word for word in wanted if word not in layout.masks]
        if not layout.masks:
            missing = self._put_first(missing)
        self.missing = self._put_back(layout, missing)

    def _put_first(self, missing: list[int]) -> list[int]:
        """Put one of the longer words near the middle, and return the others."""
        layout, stream = self.layout, self._stream
        rows, columns = layout.size
        first, *others = self._long_first(missing)
        length = len(layout.words[first])
        axis = stream.choice([a for a, room in ((ACROSS, columns), (DOWN, rows)) if length <= room])
        spare = (rows, columns - length + 1) if axis == ACROSS else (rows - length + 1, columns)
        row, column = ((stream.below(room) + room // 2) // 2 for room in spare)
        layout.put(first, axis, row * layout.steps[DOWN] + column)
        return others

    def _long_first(self, words: list[int]) -> list[int]:
        spelled, fraction = self.layout.words, self._stream.fraction
        return sorted(words, key=lambda word: ORDER_NOISE * fraction() - len(spelled[word]))

    def _put_back(self, layout: BoxedLayout, words: list[int]) -> list[int]:
        """Put the words in, and return those that found no place."""
        waiting, stream = self._long_first(words), self._stream
        failures = 0
        while failures < len(waiting):  # Each word that goes in gives the others a new chance.
            word = waiting.pop(0)
            self.steps += 1
            if layout.put_crossing(word, stream):
                failures = 0
            else:
                waiting.append(word)
                failures += 1
        return waiting

    def _cost(self, layout: BoxedLayout, missing: list[int]) -> float:
        """Return the layout's cost. A word that stays missing costs more, to displace others."""
        spelled, waited = layout.words, self._waited
        penalty = sum(
            MISSING_WORD + MISSING_LETTER * len(spelled[w]) + waited[w] // MOVES_PER_PENALTY
            for w in missing
        )
        return penalty - layout.crossings

    def _neighbours(self) -> int:
        """Return a random word and some that cross it, or now and then one from elsewhere."""
        links, stream = self.layout.links, self._stream
        placed = list(links)
        word = stream.choice(placed)
        chosen = 1 << word
        for _ in range(stream.below(MOST_LIFTED)):
            near = list(members(links[word] & ~chosen))
            word = stream.choice(near if near and stream.fraction() < NEAR_ODDS else placed)
            chosen |= 1 << word
        return chosen

    def move(self) -> bool:
        """Lift a few words and put them back with the missing ones. Return True if that is kept."""
        before, stream = self.layout, self._stream
        self.steps += 2
        # Lift either the words that block a place for a missing word, or some at random.
        aimed = self.missing and stream.fraction() < AIMED_ODDS
        first = stream.choice(self.missing) if aimed else None
        chosen = self._neighbours() if first is None else before.in_the_way_of(first, stream)
        cut_off = before.cut_off_by(chosen, MOST_LOST - chosen.bit_count())
        if cut_off is None:
            return False
        trial, lifted = before.copy(), list(members(chosen | cut_off))
        trial.lift(lifted)
        if trial.touching():
            return False
        for word in self.missing:
            self._waited[word] += 1
        if first is not None and not trial.put_crossing(first, stream):
            return False
        # The missing words take turns, or a step would cost more the longer the list is.
        others = [word for word in self.missing if word != first]
        missing = others[MOST_TRIED:] + self._put_back(trial, lifted + others[:MOST_TRIED])
        self.missing = self.missing[MOST_TRIED:] + self.missing[:MOST_TRIED]
        allowed = self._cost(before, self.missing) + stream.heads_in_a_row(WORSE_ODDS)
        if self._cost(trial, missing) > allowed:
            return False
        self.layout, self.missing = trial, missing
        return True


@dataclass
class Search:
    """Runs walks for one list of words, and tells `spent` of the steps that they take."""

    words: Sequence[Spelled]
    cap: Size  # the largest grid allowed
    stream: Stream
    spent: Callable[[int], None]

    def _in_box(self, spots: Spots, box: Size) -> BoxedLayout:
        """Return as much of a layout as the box can hold, in one legal piece."""
        words, (rows, columns) = self.words, extent(spots, self.words)

        def offset(spare: int) -> int:
            return min(0, spare) + self.stream.below(abs(spare) + 1)

        def trial() -> Spots:
            moved = shifted(spots, offset(box.rows - rows), offset(box.columns - columns))
            return {
                word: spot
                for word, spot in moved.items()
                if min(spot.row, spot.column) >= 0 and fits(end_of(spot, len(words[word])), box)
            }

        layout = BoxedLayout(words, box, max((trial() for _ in range(OFFSETS_TRIED)), key=len))
        while True:
            layout.keep_largest_piece()
            if not (touching := layout.touching()):
                return layout
            layout.lift([word for word, mask in layout.masks.items() if mask & touching][:1])

    def _walk(self, walk: Walk, steps: int, done: Callable[[Walk], bool]) -> int:
        """Move until `done` or out of steps, and return the steps taken."""
        reported = 0
        finished = done(walk)
        while not finished and walk.steps < steps:
            finished = walk.move() and done(walk)
            if walk.steps > reported + REPORT_EVERY:
                self.spent(walk.steps - reported)
                reported = walk.steps
        self.spent(walk.steps - reported)
        return walk.steps + len(self.words)

    def place_all(self, steps: int) -> Spots:
        """Return a layout of every word, or else the one that held the most words."""
        side = max(max(map(len, self.words)) + 1, isqrt(int(ROOMY * sum(map(len, self.words)))))
        best: Spots = {}

        def done(walk: Walk) -> bool:
            nonlocal best
            if len(walk.layout.masks) > len(best):
                best = walk.layout.spots()
            return not walk.missing

        for attempt in range(FIRST_TRIES):
            wide = side + side * attempt // 3
            rows = min(self.cap.rows, max(wide, wide * wide // self.cap.columns))
            size = Size(rows, min(self.cap.columns, max(wide, wide * wide // rows)))
            # Small lists gain from a fresh start; large ones from keeping what they have.
            layout = self._in_box(best, size) if attempt % 2 else BoxedLayout(self.words, size, {})
            walk = Walk(layout, list(range(len(self.words))), self.stream)
            self._walk(walk, steps // FIRST_TRIES, done)
            if not walk.missing:
                break
        return best

    def _smaller_boxes(self, size: Size, longest: int, score: Score) -> list[Size]:
        """Return, for each width near this one's, the tallest box that scores better."""
        boxes = []
        reach = 3 if max(size) < 30 else 1
        for columns in range(max(1, size.columns - reach), size.columns + reach + 1):
            heights = range(size.rows + reach, max(0, size.rows - reach - 1), -1)
            better = (Size(rows, columns) for rows in heights)
            box = next(
                (b for b in better if score(b) < score(size) and fits_either_way(b, self.cap)), None
            )
            if box and max(box) >= longest:
                boxes.append(box)
        return boxes

    def shrink(self, best: Spots, steps: int, score: Score = page_area) -> Spots:
        """Return a layout of the same words in the best-scoring box that the steps reach."""
        longest = max(len(self.words[word]) for word in best)
        left, each = steps, min(steps // BOX_SHARE, BOX_STEPS + 2 * len(best) ** 2)
        while left > 0:
            size = extent(best, self.words)
            boxes = self._smaller_boxes(size, longest, score)
            if not boxes:
                break
            # Take the gentler of two cuts, so that most steps are small but none is ruled out.
            box = max(self.stream.choices(boxes, 2), key=score)
            walk = Walk(self._in_box(best, box), list(best), self.stream)
            left -= self._walk(walk, min(left, each), lambda walk: not walk.missing)
            if not walk.missing:
                best = walk.layout.spots()
        return best

    def interlock(self, best: Spots, steps: int) -> Spots:
        """Walk on in a roomy box, and return the complete layout with the most crossings."""
        rows, columns = size = extent(best, self.words)
        if not fits(size, self.cap):
            best, rows, columns = transposed(best), columns, rows
        box = Size(*map(min, self.cap, (rows + SPARE_LINES, columns + SPARE_LINES)))
        walk = Walk(self._in_box(best, box), list(best), self.stream)
        most = 0

        def done(walk: Walk) -> bool:
            nonlocal best, most
            if not walk.missing and walk.layout.crossings > most:
                best, most = walk.layout.spots(), walk.layout.crossings
            return False

        self._walk(walk, steps, done)
        return best
