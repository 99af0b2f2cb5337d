"""Trying every layout of a short list, so that "impossible" can be said when it is true.

One word is laid across, since any crossword can be turned and moved to put it there. Then the
search settles one question at a time, in every way:

- Two letters side by side that no word yet runs through are a *debt*. Some unplaced word must cover
  both, or the grid would hold a run that is not listed.
- With no debt, take an *open* cell, which only one word passes through. Either some unplaced word
  crosses there, or none ever does and the cell is *closed*.

Every crossword answers each question in exactly one way, so none is missed or met twice. A branch
ends early when some unplaced word can no longer be reached from the open cells' letters.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridproof._base.geometry import Position, Size

from .layout import ACROSS, DOWN, Sketch, Spelled, Spot, fits_either_way, trimmed

_STEP = {ACROSS: (0, 1), DOWN: (1, 0)}


class OutOfStepsError(Exception):
    """The search settled nothing."""


class _State(NamedTuple):
    spots: Sketch
    letters: dict[Position, int]
    covered: frozenset[tuple[Position, int]]  # each cell, with the axis of each word through it
    open: dict[Position, int]  # the axis on which a word could still cross
    ends: frozenset[Position]  # the cells just before and after each word, which stay empty


def _moved(cell: Position, axis: int, steps: int) -> Position:
    down, across = _STEP[axis]
    return cell[0] + down * steps, cell[1] + across * steps


class _Search:
    def __init__(self, words: Sequence[Spelled], cap: Size, steps: int) -> None:
        self._words, self._cap, self._left = words, cap, steps
        self._sets = [sum({1 << letter for letter in word}) for word in words]

    def _with(self, state: _State, word: int, start: Position, axis: int) -> _State | None:
        """None if the word could be part of no crossword there."""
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
        for word, spelled in enumerate(self._words):
            if word in state.spots:
                continue
            for index, letter in enumerate(spelled):
                if letter != state.letters[cell]:
                    continue
                if after := self._with(state, word, _moved(cell, axis, -index), axis):
                    yield after

    def _debt(self, state: _State) -> tuple[Position, int] | None:
        for cell in state.letters:
            for axis in (ACROSS, DOWN):
                if (cell, axis) not in state.covered and _moved(cell, axis, 1) in state.letters:
                    return cell, axis
        return None

    def _all_in_reach(self, state: _State, unplaced: list[int]) -> bool:
        reach = sum({1 << state.letters[cell] for cell in state.open})
        while joined := [word for word in unplaced if self._sets[word] & reach]:
            for word in joined:
                reach |= self._sets[word]
            unplaced = [word for word in unplaced if word not in joined]
        return not unplaced

    def completed(self, state: _State) -> Sketch | None:
        unplaced = [word for word in range(len(self._words)) if word not in state.spots]
        if debt := self._debt(state):
            return next(filter(None, map(self.completed, self._crossing(state, *debt))), None)
        if not unplaced:
            return state.spots

        def takers(cell: Position) -> int:
            return sum(self._sets[word] >> state.letters[cell] & 1 for word in unplaced)

        # The cells that the fewest words could use come first, since they decide the most.
        for cell in sorted(state.open, key=takers):
            if not self._all_in_reach(state, unplaced):
                return None
            for after in self._crossing(state, cell, state.open[cell]):
                if found := self.completed(after):
                    return found
            state = state._replace(open={c: way for c, way in state.open.items() if c != cell})
        return None

    def starting_with(self, word: int) -> Sketch | None:
        first = self._with(_State({}, {}, frozenset(), {}, frozenset()), word, (0, 0), ACROSS)
        return first and self.completed(first)


def any_layout(
    words: Sequence[Spelled], cap: Size, awkward: Sequence[int], steps: int
) -> Sketch | None:
    """A layout of every word, or None if there is none. Raises `OutOfStepsError` if it cannot tell.

    What rules a list out usually lies among a few `awkward` words, so each gets a turn to go first.
    """
    for word in awkward:
        try:
            found = _Search(words, cap, steps // len(awkward)).starting_with(word)
        except OutOfStepsError:
            continue
        return found and trimmed(found)
    raise OutOfStepsError
