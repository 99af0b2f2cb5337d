"""Choose letters to print in a crossword: as help, and so that its words fit only one way.

A *slot* is a word's run of squares, and its *choices* are the words that might still go there: at
first, all of its length that the sheet cannot tell from the right one. To *narrow* is to strike out
a choice that a crossing slot cannot agree with, or that another slot must have. If slots are still
open, we guess and narrow again. A *rival* is a wrong word that this could not rule out. Printing a
letter where it differs from the right word removes it for good, so in the end no rival is left.
"""

from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import permutations

from gridproof._base.bitboard import members
from gridproof._base.chance import Stream
from gridproof._base.geometry import Letter, Position
from gridproof._words.clues import seen_as, without_enumeration

from ..puzzle import Crossword

Choices = list[int]  # for each slot, a bit for each word that may still go there
# A puzzle that takes more guesses than this to settle gets another letter: no solver wants it.
MOST_GUESSES = 200
MOST_OPEN_SLOTS = 100


class _Slots:
    """Works out which words could go in which slots. Slot i is where word i belongs."""

    def __init__(self, puzzle: Crossword, alike: list[list[int]]) -> None:
        self.words, self.words_at = puzzle.words, puzzle.words_at
        self.peers = {slot: group for group in alike for slot in group}
        # For a word length and an index, these are the words that have each letter there.
        self.having: dict[tuple[int, int], dict[Letter, int]] = {}
        for slot, word in enumerate(self.words):
            for index, letter in enumerate(word.letters):
                having = self.having.setdefault((len(word.letters), index), {})
                having[letter] = having.get(letter, 0) | 1 << slot
        self.crossings: list[list[tuple[int, int, int]]] = [[] for _ in self.words]
        for cell in self.words_at.values():
            for (slot, index), (other, at) in permutations(cell.items(), 2):
                self.crossings[slot].append((index, other, at))

    def _letters(self, slot: int, index: int) -> dict[Letter, int]:
        return self.having[len(self.words[slot].letters), index]

    def reveal(self, choices: Choices, cell: Position) -> None:
        """Strike out the choices that disagree with the right letter for this cell."""
        for slot, index in self.words_at[cell].items():
            choices[slot] &= self._letters(slot, index)[self.words[slot].letters[index]]

    def narrow(self, choices: Choices, changed: Iterable[int]) -> bool:
        """Strike out what crossings and used words forbid. Return False if a slot is left empty."""
        queue = dict.fromkeys(changed)
        while queue:
            slot, _ = queue.popitem()
            words = choices[slot]
            if not words:
                return False
            limits = []
            for index, other, at in self.crossings[slot]:
                theirs, ours = self._letters(other, at), self._letters(slot, index)
                limits.append((other, sum(theirs.get(c, 0) for c in ours if ours[c] & words)))
            if words.bit_count() == 1:
                limits += [(peer, ~words) for peer in self.peers[slot] if peer != slot]
            for other, allowed in limits:
                if choices[other] & ~allowed:
                    choices[other] &= allowed
                    queue[other] = None
        return True

    def rival(self, start: Choices) -> tuple[int, int] | None:
        """Return a slot and a wrong word that could not be ruled out of it, or None."""
        stack = [start]
        # With this many slots open, a search would be slow and would settle nothing.
        too_open = sum(words.bit_count() > 1 for words in start) > MOST_OPEN_SLOTS
        guesses = 0
        while stack:
            choices = stack.pop()
            open_slots = [slot for slot, words in enumerate(choices) if words.bit_count() > 1]
            if not open_slots or too_open or guesses > MOST_GUESSES:
                left = choices if not open_slots else start
                wrong = [(s, w & ~(1 << s)) for s, w in enumerate(left) if w != 1 << s]
                if wrong:
                    slot, words = max(wrong, key=lambda pair: start[pair[0]].bit_count())
                    return slot, next(members(words))
                continue
            slot = min(open_slots, key=lambda slot: choices[slot].bit_count())
            for word in members(choices[slot]):
                guesses += 1
                guess = [*choices[:slot], 1 << word, *choices[slot + 1 :]]
                if self.narrow(guess, [slot]):
                    stack.append(guess)
        return None


def spread_letters(
    puzzle: Crossword, count: int, marked: Container[Position], seed: int
) -> list[Position]:
    """Return up to `count` unmarked cells, spread evenly over the words, that finish no word."""
    stream, given = Stream(seed, "starters"), set[Position]()
    runs = [word.cells for word in puzzle.words]
    words = stream.shuffled(runs)

    def spare(cell: Position) -> bool:
        unused = cell not in given and cell not in marked
        return unused and all(len(set(runs[word]) - given) > 1 for word in puzzle.words_at[cell])

    while words and len(given) < count:
        cells = min(words, key=lambda cells: len(given.intersection(cells)) / len(cells))
        # A first letter is the most use to a young solver.
        if choices := list(filter(spare, [cells[0], *stream.shuffled(cells[1:])])):
            given.add(choices[0])
        else:
            words.remove(cells)
    return sorted(given)


def random_letters(
    puzzle: Crossword, count: int, marked: Container[Position], seed: int
) -> list[Position]:
    cells = [cell for cell in puzzle.cells if cell not in marked]
    return [cells[i] for i in Stream(seed, "starters").sample(len(cells), min(count, len(cells)))]


def with_given_letters(
    puzzle: Crossword, wanted: list[Position], marked: Container[Position], fill_in: bool
) -> Crossword:
    """Print the `wanted` letters, and any more that one answer needs, unmarked if possible."""
    given = list(wanted)
    alike: dict[tuple[int, str], list[int]] = {}
    for slot, word in enumerate(puzzle.words):
        clue = without_enumeration(word.clue or "", len(word.letters))
        shown = "" if fill_in else seen_as(clue, word.picture)
        alike.setdefault((len(word.letters), shown), []).append(slot)
    if len(alike) < len(puzzle.words):
        slots = _Slots(puzzle, list(alike.values()))
        choices = [sum(1 << peer for peer in slots.peers[s]) for s in range(len(puzzle.words))]
        for cell in given:
            slots.reveal(choices, cell)
        slots.narrow(choices, range(len(choices)))
        while rival := slots.rival(choices):
            right, wrong = (puzzle.words[index] for index in rival)
            places = zip(right.cells, right.letters, wrong.letters, strict=True)
            differing = [cell for cell, ours, theirs in places if ours != theirs]
            cell = max(differing, key=lambda cell: (cell not in marked, len(puzzle.words_at[cell])))
            given.append(cell)
            slots.reveal(choices, cell)
            slots.narrow(choices, puzzle.words_at[cell])
    return replace(puzzle, given=tuple(sorted(given)), fill_in=fill_in, unique=True)
