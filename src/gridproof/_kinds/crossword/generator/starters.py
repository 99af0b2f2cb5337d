"""Letters to print in a crossword, so that its words fit the grid only one way.

A *slot* is a word's run of squares, and its *choices* are the words that might still
go there: at first, all of its length that the sheet cannot tell from the right one. To *narrow* is
to strike out a choice that a crossing slot cannot agree with, or that another slot must have. If
slots are still open, we guess and narrow again. A *doubt* is a wrong word that this could not rule
out. Printing a letter where it differs from the right word removes it for good, so after finitely
many *starters* no doubt is left.
"""

from collections.abc import Container, Iterable
from dataclasses import replace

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
    """Slot i is where entry i belongs."""

    def __init__(self, puzzle: Crossword, alike: list[list[int]]) -> None:
        self.entries = entries = puzzle.words
        self.having: dict[tuple[int, int], dict[Letter, int]] = {}  # by word length and index
        self.through: dict[Position, list[tuple[int, int]]] = {}
        self.peers = {slot: group for group in alike for slot in group}
        for slot, entry in enumerate(entries):
            for index, (cell, letter) in enumerate(zip(entry.cells, entry.letters, strict=True)):
                words = self.having.setdefault((len(entry.letters), index), {})
                words[letter] = words.get(letter, 0) | 1 << slot
                self.through.setdefault(cell, []).append((slot, index))
        self.crossings: list[list[tuple[int, int, int]]] = [[] for _ in entries]
        for pair in self.through.values():
            if len(pair) == 2:
                for (slot, index), (other, at) in (pair, pair[::-1]):
                    self.crossings[slot].append((index, other, at))

    def _letters(self, slot: int, index: int) -> dict[Letter, int]:
        return self.having[len(self.entries[slot].letters), index]

    def anything(self) -> Choices:
        return [sum(1 << peer for peer in self.peers[s]) for s in range(len(self.entries))]

    def reveal(self, choices: Choices, cell: Position) -> list[int]:
        for slot, index in self.through[cell]:
            choices[slot] &= self._letters(slot, index)[self.entries[slot].letters[index]]
        return [slot for slot, _ in self.through[cell]]

    def narrow(self, choices: Choices, changed: Iterable[int]) -> bool:
        """Strike out what the crossings and the used words forbid. False if a slot has no word."""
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
                peers = self.peers[slot]
                limits += [(peer, ~words) for peer in peers if peer != slot]
            for other, allowed in limits:
                if choices[other] & ~allowed:
                    choices[other] &= allowed
                    queue[other] = None
        return True

    def doubt(self, start: Choices) -> tuple[int, int] | None:
        """A slot and a wrong word for it that could not be ruled out, or None if there is none."""
        stack = [start]
        # With this much in doubt, a search would be slow and would settle nothing.
        too_open = sum(words.bit_count() > 1 for words in start) > MOST_OPEN_SLOTS
        guesses = 0
        while stack:
            choices = stack.pop()
            open_slots = [slot for slot, words in enumerate(choices) if words.bit_count() > 1]
            if not open_slots or too_open or guesses > MOST_GUESSES:
                rivals = choices if not open_slots else start
                wrong = [(s, w & ~(1 << s)) for s, w in enumerate(rivals) if w != 1 << s]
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
    puzzle: Crossword, count: int, kept: Container[Position], seed: int
) -> list[Position]:
    """For a level: each goes to the word with the least help so far, and none finishes a word."""
    stream, given = Stream(seed, "starters"), set[Position]()
    words = [word.cells for word in stream.shuffled(puzzle.words)]
    through: dict[Position, list[list[Position]]] = {}
    for cells in words:
        for cell in cells:
            through.setdefault(cell, []).append(cells)

    def spare(cell: Position) -> bool:
        unused = cell not in given and cell not in kept
        return unused and all(len(set(c) - given) > 1 for c in through[cell])

    while words and len(given) < count:
        cells = min(words, key=lambda cells: len(given.intersection(cells)) / len(cells))
        # A first letter is the most use to a young solver.
        if choices := list(filter(spare, [cells[0], *stream.shuffled(cells[1:])])):
            given.add(choices[0])
        else:
            words.remove(cells)
    return sorted(given)


def random_letters(
    puzzle: Crossword, count: int, kept: Container[Position], seed: int
) -> list[Position]:
    cells = [cell for cell in puzzle.cells if cell not in kept]
    return [cells[i] for i in Stream(seed, "starters").sample(len(cells), min(count, len(cells)))]


def with_starters(
    puzzle: Crossword, wanted: list[Position], kept: Container[Position], fill_in: bool
) -> Crossword:
    """Give the `wanted` letters, and any more that one answer needs, outside `kept` if it can."""
    given = list(wanted)
    alike: dict[tuple[int, str], list[int]] = {}
    for slot, word in enumerate(puzzle.words):
        clue = without_enumeration(word.clue or "", len(word.letters))
        shown = "" if fill_in else seen_as(clue, word.picture)
        alike.setdefault((len(word.letters), shown), []).append(slot)
    if len(alike) < len(puzzle.words):
        slots = _Slots(puzzle, list(alike.values()))
        choices = slots.anything()
        for cell in given:
            slots.reveal(choices, cell)
        slots.narrow(choices, range(len(choices)))
        while doubt := slots.doubt(choices):
            right, wrong = (puzzle.words[index] for index in doubt)
            places = zip(right.cells, right.letters, wrong.letters, strict=True)
            telling = [cell for cell, ours, theirs in places if ours != theirs]
            given.append(
                max(telling, key=lambda cell: (cell not in kept, len(slots.through[cell])))
            )
            slots.narrow(choices, slots.reveal(choices, given[-1]))
    return replace(puzzle, given=tuple(sorted(given)), fill_in=fill_in, unique=True)
