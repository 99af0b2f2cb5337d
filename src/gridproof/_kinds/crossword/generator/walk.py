"""The one move of the search: lift a few words, keep the largest piece, and put the rest back.

A *walk* is a run of such moves inside one box. Each lifted or missing word goes back where it
crosses the most others. A layout's *cost* is its missing words less its crossings, and a move is
kept if the cost does not rise, or now and then if it rises a little. More crossings mean fewer
cells, which is what makes room for the missing words. A word that stays missing costs more and
more, until it is worth turning out an easier one.

The words to lift are a few neighbours, chosen at random, or those that block a place where a
missing word nearly fits. No loop in a move runs over every word, so a long list's steps stay cheap.
"""

from gridproof._base.bitboard import members
from gridproof._base.chance import Stream

from .layout import ACROSS, DOWN, Layout

MOST_LIFTED = 4
MOST_LOST = 8  # a move that would cut off more words than this is not worth finishing
SLACK_ODDS = 0.2  # of tolerating one crossing fewer
MISSING_WORD = 2  # in crossings
MISSING_LETTER = 0.5  # and so much more for each of its letters
NEAR_ODDS = 0.8  # that the next word lifted crosses the last one
AIMED_ODDS = 0.4  # that a move clears a place for a missing word. At 0.85 the layout never settles.
MOST_TRIED = 2  # of the other missing words, in one move
PATIENCE = 40  # moves spent missing that make a word cost one crossing more
DISORDER = 6  # a word may go before one that is up to this many letters longer


class Walk:
    def __init__(self, layout: Layout, wanted: list[int], stream: Stream) -> None:
        self.layout, self._stream = layout, stream
        self._waited = dict.fromkeys(wanted, 0)
        self.steps = 0
        missing = [word for word in wanted if word not in layout.masks]
        if not layout.masks:
            missing = self._start(missing)
        self.missing = self._put_back(layout, missing)

    def _start(self, missing: list[int]) -> list[int]:
        layout, stream = self.layout, self._stream
        rows, columns = layout.size
        first, *others = self._ordered(missing)
        length = len(layout.words[first])
        axis = stream.choice([a for a, room in ((ACROSS, columns), (DOWN, rows)) if length <= room])
        spare = (rows, columns - length + 1) if axis == ACROSS else (rows - length + 1, columns)
        row, column = ((stream.below(room) + room // 2) // 2 for room in spare)
        layout.put(first, axis, row * layout.steps[DOWN] + column)
        return others

    def _ordered(self, words: list[int]) -> list[int]:
        spelled, fraction = self.layout.words, self._stream.fraction
        return sorted(words, key=lambda word: DISORDER * fraction() - len(spelled[word]))

    def _put_back(self, layout: Layout, words: list[int]) -> list[int]:
        """Put the words in, and return those that found no place."""
        waiting, stream = self._ordered(words), self._stream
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

    def _cost(self, layout: Layout, missing: list[int]) -> float:
        spelled, waited = layout.words, self._waited
        penalty = sum(
            MISSING_WORD + MISSING_LETTER * len(spelled[w]) + waited[w] // PATIENCE for w in missing
        )
        return penalty - layout.crossings

    def _chosen(self) -> int:
        """A word and some that cross it, or now and then one from elsewhere."""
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
        """Whether the move was kept."""
        before = self.layout
        self.steps += 2
        aimed = self.missing and self._stream.fraction() < AIMED_ODDS
        first = self._stream.choice(self.missing) if aimed else None
        chosen = self._chosen() if first is None else before.in_the_way_of(first, self._stream)
        cut_off = before.cut_off_by(chosen, MOST_LOST - chosen.bit_count())
        if cut_off is None:
            return False
        trial, lifted = before.copy(), list(members(chosen | cut_off))
        trial.lift(lifted)
        if trial.touching():
            return False
        for word in self.missing:
            self._waited[word] += 1
        if first is not None and not trial.put_crossing(first, self._stream):
            return False
        # The missing words take turns, or a step would cost more the longer the list is.
        others = [word for word in self.missing if word != first]
        missing = others[MOST_TRIED:] + self._put_back(trial, lifted + others[:MOST_TRIED])
        self.missing = self.missing[MOST_TRIED:] + self.missing[:MOST_TRIED]
        allowed = self._cost(before, self.missing) + self._stream.heads_in_a_row(SLACK_ODDS)
        if self._cost(trial, missing) > allowed:
            return False
        self.layout, self.missing = trial, missing
        return True
