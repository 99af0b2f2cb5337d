"""A *walk* is a series of moves inside one box, which seeks places for the missing words.

It has one *move*: lift a few words and any that this cuts off, and put each lifted or missing word
where it crosses the most others. A layout's *cost* is its missing words less its crossings, and a
move is kept if the cost does not rise, or now and then if it rises a little. More crossings mean
fewer cells, which makes room for the missing words. No loop in a move runs over every word, so a
long list's steps stay cheap.
"""

from math import inf

from gridproof._base.chance import Stream

from .layout import ACROSS, DOWN, BoxedLayout, Spot
from .links import Links

MOST_CHOSEN = 5  # words, when a move chooses them at random
MOST_LIFTED = 9  # With more words than this cut off or chosen, a move is not worth finishing.
WORSE_ODDS = 0.2  # of tolerating one crossing fewer
MISSING_WORD = 2  # in crossings
MISSING_LETTER = 0.5  # and so much more for each of its letters
WAITING = 1 / 16  # and for each move that has tried to place it
HOPE = 4  # A move is given up once the words with no place put it so many crossings behind.
NEAR_ODDS = 0.8  # that the next word lifted crosses the last one
AIMED_ODDS = 0.3  # that a move clears a place for a missing word. At 0.85 the layout never settles.
MOST_TRIED = 2  # of the missing words, in one move
ORDER_NOISE = 6  # a word may go before one that is up to this many letters longer


class Walk:
    """Holds a layout and its missing words, and changes them one move at a time."""

    def __init__(self, layout: BoxedLayout, wanted: list[int], stream: Stream) -> None:
        self.layout, self._stream = layout, stream
        self._lengths = {word: len(layout.words[word]) for word in wanted}
        # A word that stays missing costs more and more, until it displaces others.
        self._costs = {word: MISSING_WORD + MISSING_LETTER * n for word, n in self._lengths.items()}
        self.steps = 0
        missing = self._long_first([word for word in wanted if word not in layout.starts])
        if not layout.starts:
            self._put_first(missing.pop(0))
        self.missing = self._put_back(layout, missing, inf) or []
        self._links = Links(layout)

    def _put_first(self, word: int) -> None:
        """Put a word near the middle."""
        box, stream, length = self.layout.box, self._stream, self._lengths[word]
        rows, columns = box.size
        axis = stream.choice([a for a, room in ((ACROSS, columns), (DOWN, rows)) if length <= room])
        spare = (rows, columns - length + 1) if axis == ACROSS else (rows - length + 1, columns)
        row, column = ((stream.below(room) + room // 2) // 2 for room in spare)
        self.layout.put(word, box.start(Spot(row, column, axis)))

    def _long_first(self, words: list[int]) -> list[int]:
        lengths, fraction = self._lengths, self._stream.fraction
        return sorted(words, key=lambda word: ORDER_NOISE * fraction() - lengths[word])

    def _put_back(self, layout: BoxedLayout, words: list[int], most: float) -> list[int] | None:
        """Put the words in, and return those with no place, or None once they cost over `most`."""
        stream, costs = self._stream, self._costs
        failed: list[int] = []
        stale, cost = 0, 0.0  # So many of the failed words were tried before the last one went in.
        for word in words:
            self.steps += 1
            if layout.put_crossing(word, stream):
                stale = len(failed)
            else:
                failed.append(word)
                cost += costs[word]
                if cost > most:
                    return None
        while stale:  # Each word that goes in gives the others a new chance.
            self.steps += 1
            word, stale = failed.pop(0), stale - 1
            if layout.put_crossing(word, stream):
                stale = len(failed)
            else:
                failed.append(word)
        return failed

    def _neighbours(self) -> list[int]:
        """Return a random word and some that cross it, or now and then one from elsewhere."""
        crossed, stream = self._links.crossed, self._stream
        placed = list(crossed)
        chosen = [word := stream.choice(placed)]
        for _ in range(stream.below(MOST_CHOSEN)):
            near = crossed[word]
            word = stream.choice(near if near and stream.fraction() < NEAR_ODDS else placed)
            if word not in chosen:
                chosen.append(word)
        return chosen

    def move(self) -> bool:
        """Lift a few words and put them back with the missing ones. Return True if that is kept."""
        before, stream, links, costs = self.layout, self._stream, self._links, self._costs
        self.steps += 2
        # The missing words take turns, or a step would cost more the longer the list is.
        tried, resting = self.missing[:MOST_TRIED], self.missing[MOST_TRIED:]
        self.missing = resting + tried[1:] + tried[:1]
        # Lift either the words that block a place for a missing word, or some at random.
        aimed = tried and stream.fraction() < AIMED_ODDS
        chosen = (
            links.through(before.in_the_way_of(tried[0], stream)) if aimed else self._neighbours()
        )
        lifted = links.with_cut_off(chosen, MOST_LIFTED)
        if not lifted:
            return False
        trial = before.copy()
        trial.lift(lifted)
        if trial.touching():
            return False
        allowed: float = stream.heads_in_a_row(WORSE_ODDS)
        for word in tried:
            costs[word] += WAITING
            allowed += costs[word]
        if aimed and not trial.put_crossing(tried[0], stream):
            return False
        words = self._long_first(lifted + (tried[1:] if aimed else tried))
        failed = self._put_back(trial, words, allowed + HOPE)
        if failed is None:
            return False
        if sum(map(costs.__getitem__, failed)) + before.crossings - trial.crossings > allowed:
            return False
        self.layout, self.missing = trial, resting + failed
        links.follow(trial, lifted + tried)
        return True
