"""Try every layout of a short list, so that "impossible" can be said when it is true.

One word is laid across, since any crossword can be turned and moved to put it there. Then the
search settles one question at a time, in every way:

- If two letters lie side by side and no word yet runs through them, some unplaced word must cover
  both, or the grid would hold a run that is not listed.
- Otherwise take an *open* cell, which only one word passes through. Either some unplaced word
  crosses there, or none ever does and the cell is *closed*.

Every crossword answers each question in exactly one way, so none is missed or met twice. A branch
ends early when some unplaced word can no longer be reached from the open cells' letters.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gridproof._base.geometry import Position, Size

from .layout import ACROSS, DOWN, Spelled, Spot, Spots, fits_either_way, trimmed


class OutOfStepsError(Exception):
    """The search used up its steps before it could tell whether there is a layout."""


class _State(NamedTuple):
    spots: Spots
    letters: dict[Position, int]
    covered: frozenset[tuple[Position, int]]  # each cell, with the axis of each word through it
    open: dict[Position, int]  # the axis on which a word could still cross
    ends: frozenset[Position]  # the cells just before and after each word, which stay empty


def _moved(cell: Position, axis: int, steps: int) -> Position:
    return (cell[0], cell[1] + steps) if axis == ACROSS else (cell[0] + steps, cell[1])


class _Exhaustive:
    def __init__(self, words: Sequence[Spelled], cap: Size, steps: int) -> None:
        self._words, self._cap, self._left = words, cap, steps
        self._letter_sets = [sum({1 << letter for letter in word}) for word in words]

    def with_word(self, state: _State, word: int, start: Position, axis: int) -> _State | None:
        """Return the state with the word added, or None if no crossword can have it there."""
        self._left -= 1
        if self._left < 0:
            raise OutOfStepsError
        spelled = self._words[word]
        ends = _moved(start, axis, -1), _moved(start, axis, len(spelled))
        if ends[0] in state.letters or ends[1] in state.letters:
            return None
        run = {_moved(start, axis, i): letter for i, letter in enumerate(spelled)}
        for cell, letter in run.items():
            if cell in state.letters:
                if state.letters[cell] != letter or state.open.get(cell) != axis:
                    return None
            elif cell in state.ends:
                return None
        letters = state.letters | run
        height, width = (max(line) - min(line) + 1 for line in zip(*letters, strict=True))
        if not fits_either_way(Size(height, width), self._cap):
            return None
        still_open = {cell: way for cell, way in state.open.items() if cell not in run}
        still_open |= {cell: 1 - axis for cell in run if cell not in state.letters}
        covered = state.covered.union((cell, axis) for cell in run)
        spots = state.spots | {word: Spot(*start, axis)}
        return _State(spots, letters, covered, still_open, state.ends.union(ends))

    def _crossing(self, state: _State, cell: Position, axis: int) -> Iterator[_State]:
        """Yield the state for each legal way to lay an unplaced word through the cell."""
        for word, spelled in enumerate(self._words):
            if word in state.spots:
                continue
            for index, letter in enumerate(spelled):
                if letter != state.letters[cell]:
                    continue
                if after := self.with_word(state, word, _moved(cell, axis, -index), axis):
                    yield after

    def _uncovered_pair(self, state: _State) -> tuple[Position, int] | None:
        for cell in state.letters:
            for axis in (ACROSS, DOWN):
                if (cell, axis) not in state.covered and _moved(cell, axis, 1) in state.letters:
                    return cell, axis
        return None

    def _all_in_reach(self, state: _State, unplaced: list[int]) -> bool:
        """Return whether shared letters link every unplaced word to an open cell."""
        reach = sum({1 << state.letters[cell] for cell in state.open})
        while joined := [word for word in unplaced if self._letter_sets[word] & reach]:
            for word in joined:
                reach |= self._letter_sets[word]
            unplaced = [word for word in unplaced if word not in joined]
        return not unplaced

    def completed(self, state: _State) -> Spots | None:
        """Return a layout of every word that extends this state, or None if there is none."""
        unplaced = [word for word in range(len(self._words)) if word not in state.spots]
        if pair := self._uncovered_pair(state):
            return next(filter(None, map(self.completed, self._crossing(state, *pair))), None)
        if not unplaced:
            return state.spots

        def users(cell: Position) -> int:
            return sum(self._letter_sets[word] >> state.letters[cell] & 1 for word in unplaced)

        # The cells that the fewest words could use come first, since they decide the most.
        for cell in sorted(state.open, key=users):
            if not self._all_in_reach(state, unplaced):
                return None
            for after in self._crossing(state, cell, state.open[cell]):
                if found := self.completed(after):
                    return found
            state = state._replace(open={c: way for c, way in state.open.items() if c != cell})
        return None


def any_layout(
    words: Sequence[Spelled], cap: Size, awkward: Sequence[int], steps: int
) -> Spots | None:
    """Return a layout of every word, or None if there is none. It may raise `OutOfStepsError`.

    What rules a list out usually lies among a few `awkward` words, so each gets a turn to go first.
    """
    empty = _State({}, {}, frozenset(), {}, frozenset())
    for word in awkward:
        search = _Exhaustive(words, cap, steps // len(awkward))
        with suppress(OutOfStepsError):
            first = search.with_word(empty, word, (0, 0), ACROSS)
            found = first and search.completed(first)
            return found and trimmed(found)
    raise OutOfStepsError
