"""The claims that a crossword has one answer: which letters are given, and how the words fit.

Words are alike if the sheet cannot tell them apart. A slot is a word's place, and a filling deals
alike words among their slots so that all crossings and given letters agree. The search keeps each
slot's options, the words that it may still take, and narrows them by two rules that drop only what
no filling has there. When neither applies it splits one slot's options into a word and the rest,
and tries both. So it misses no filling, and if it meets none but the key, the key is the only one.

A set of words is an int, with one bit for each word. Alike words with the same letters share a
bit, so two fillings differ exactly when their grids do. Slot i is the place of word i.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import permutations

from ..common import fields
from ..common.budget import Budget, BudgetError
from ..common.clues import clue_of, look_of
from ..common.fields import Record
from ..common.geometry import Cell, Grid, letter_cells, on_grid
from ..common.lines import as_read
from ..common.report import Fault, Findings, position, quote, where
from ..common.words import ListedWord

# A step is about one operation on a set of words. This many take tens of seconds.
STEP_BUDGET = 300_000_000
# For a document that makes no claim, where a search can only lead to a warning.
WARNING_BUDGET = 3_000_000

_OUT_OF_STEPS = "The search for a second way to fit the words ran out of steps. Give more letters."
_ENUMERATION = re.compile(r"\((\d{1,3}(?:[-, ]+\d{1,3})*)\)\s*$")


def check_given_letters(document: Record, grid: Grid, found: Findings) -> set[Cell]:
    letters = letter_cells(grid)
    given: set[Cell] = set()
    for cell in document.optional("given", fields.list_of(fields.pair)) or ():
        if cell not in letters:
            message = f"A letter is given at {position(cell)}, but the grid has none there."
            found.faults.add(Fault("given-not-letter", message, on_grid(grid, (cell,))))
        elif cell in given:
            message = f"The letter at {position(cell)} is given more than once."
            found.faults.add(Fault("given-repeated", message, (cell,)))
        given.add(cell)
    return given


def check_only_one_filling(
    grid: Grid, words: list[ListedWord], given: set[Cell], found: Findings
) -> None:
    """A fill-in shows no clues, so all the words of one length are alike."""
    looks = [len(word.letters) for word in words]
    try:
        if rival := _rival("rival-filling", grid, words, looks, given, STEP_BUDGET):
            found.faults.add(rival)
    except BudgetError:
        found.cannot_decide("fill-in-unchecked", _OUT_OF_STEPS)


def check_only_one_answer(
    grid: Grid, words: list[ListedWord], given: set[Cell], found: Findings
) -> None:
    """Words of one length are alike if they have the same clue, or are all in the word bank."""
    try:
        if rival := _rival("rival-answer", grid, words, _clued_looks(words), given, STEP_BUDGET):
            found.faults.add(rival)
    except BudgetError:
        found.cannot_decide("unique-unchecked", _OUT_OF_STEPS)


def warn_of_another_answer(
    grid: Grid, words: list[ListedWord], given: set[Cell], found: Findings
) -> None:
    with suppress(BudgetError):  # Nothing is claimed, so nothing is left undecided.
        if rival := _rival("rival-answer", grid, words, _clued_looks(words), given, WARNING_BUDGET):
            found.warnings.add(rival)


def _clued_looks(words: list[ListedWord]) -> list[tuple[int, str]]:
    return [(len(word.letters), look_of(_without_enumeration(word), word)) for word in words]


def _without_enumeration(word: ListedWord) -> str:
    """The clue, less a closing (3,4) that counts the word's cells. "Apollo (13)" stays whole."""
    clue = clue_of(word)
    match = _ENUMERATION.search(clue)
    if match and sum(map(int, re.findall(r"\d+", match[1]))) == len(word.letters):
        return clue[: match.start()]
    return clue


def _rival(
    code: str,
    grid: Grid,
    words: list[ListedWord],
    looks: Sequence[Hashable],
    given: set[Cell],
    steps: int,
) -> Fault | None:
    """Another filling, if there is one. `looks` is what the sheet shows of each word."""
    count = Counter(looks)
    if len(count) == len(words):
        return None
    # A word like no other stays where it is, so its letters are as good as given.
    given = given.union(
        *[w.place for w, look in zip(words, looks, strict=True) if count[look] == 1]
    )
    words = [
        word._replace(letters=tuple(map(as_read, word.letters)))
        for word, look in zip(words, looks, strict=True)
        if count[look] > 1
    ]
    search = _Search(words, [look for look in looks if count[look] > 1], given, Budget(steps))
    filling = search.other_filling()
    if filling is None:
        return None
    word_of = dict(zip(search.key, words, strict=True))
    moves = [
        (word_of[bit], words[i].place) for i, bit in enumerate(filling) if bit != search.key[i]
    ]
    changed = {
        (r, c)
        for word, place in moves
        for letter, (r, c) in zip(word.letters, place, strict=True)
        if letter != as_read(grid[r][c] or "")
    }
    listed = "; ".join(f"{quote(word.text)} {where(place)}" for word, place in moves)
    return Fault(code, f"The words also fit another way, with {listed}.", tuple(sorted(changed)))


class _Search:
    def __init__(
        self, words: list[ListedWord], looks: list[Hashable], given: set[Cell], budget: Budget
    ) -> None:
        entries = [(look, word.letters) for look, word in zip(looks, words, strict=True)]
        bits = {entry: 1 << i for i, entry in enumerate(dict.fromkeys(entries))}
        self.key = [bits[entry] for entry in entries]
        self._copies = Counter(self.key)
        self._budget = budget

        # By look and index, then by letter: the words that have the letter there.
        having: dict[tuple[Hashable, int], dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for (look, letters), bit in bits.items():
            for i, letter in enumerate(letters):
                having[look, i][letter] |= bit

        self._first_options: list[int] = []
        slots_at: dict[Cell, list[tuple[int, dict[str, int]]]] = defaultdict(list)
        for slot, (look, word) in enumerate(zip(looks, words, strict=True)):
            options = sum(having[look, 0].values())  # Every word that is like this one.
            for i, cell in enumerate(word.place):
                slots_at[cell].append((slot, having[look, i]))
                if cell in given:
                    options &= having[look, i][word.letters[i]]
            self._first_options.append(options)

        # For each slot, those that cross it, with the words on both sides for each letter.
        self._crossings: list[list[tuple[int, list[tuple[int, int]]]]] = [[] for _ in words]
        for slots in slots_at.values():
            for (slot, ours), (other, theirs) in permutations(slots, 2):
                pairs = [(ours[letter], theirs[letter]) for letter in ours if letter in theirs]
                self._crossings[slot].append((other, pairs))

    def other_filling(self) -> list[int] | None:
        """The word for each slot in a filling other than the key, or None if there is none."""
        # Each state is every slot's options, and the slots whose options were just narrowed.
        stack = [(self._first_options, set(range(len(self.key))))]
        while stack:
            options, narrowed = stack.pop()
            if not self._apply_rules(options, narrowed):
                continue
            unsettled = [(n, slot) for slot, n in enumerate(map(int.bit_count, options)) if n > 1]
            if unsettled:
                _, slot = min(unsettled)
                # The key's word first: another filling is most often a small change to the key.
                word = options[slot] & self.key[slot]
                if not word:
                    word = options[slot] & -options[slot]  # The lowest bit.
                for choice in options[slot] ^ word, word:
                    stack.append(([*options[:slot], choice, *options[slot + 1 :]], {slot}))
            elif options != self.key:
                return options
        return None

    def _apply_rules(self, options: list[int], narrowed: set[int]) -> bool:
        """Narrow `options` until no rule applies. False, as from a rule, if no filling is left."""
        while narrowed:
            if not self._match_crossings(options, narrowed):
                return False
            if not self._use_every_word(options, narrowed):
                return False
        return True

    def _match_crossings(self, options: list[int], narrowed: set[int]) -> bool:
        """A word stays only if each crossing slot has a word that agrees. Empties `narrowed`."""
        while narrowed:
            slot = narrowed.pop()
            words = options[slot]
            if not words:
                return False
            for other, pairs in self._crossings[slot]:
                self._budget.spend(len(pairs) + 10)
                kept = options[other] & sum([theirs for ours, theirs in pairs if ours & words])
                if kept != options[other]:
                    options[other] = kept
                    narrowed.add(other)
        return True

    def _use_every_word(self, options: list[int], narrowed: set[int]) -> bool:
        """Each word is used as often as it is listed. Adds to `narrowed`."""
        self._budget.spend(5 * len(options))
        left = dict(self._copies)
        unsettled = []
        once = twice = 0  # The words that at least one, and two, unsettled slots may take.
        for slot, words in enumerate(options):
            if words.bit_count() == 1:
                left[words] -= 1
            else:
                unsettled.append(slot)
                twice |= once & words
                once |= words
        unused = sum([word for word, copies in left.items() if copies > 0])
        if min(left.values()) < 0 or unused & ~once:
            return False
        with_one_slot = unused & ~twice
        for slot in unsettled:
            kept = options[slot] & with_one_slot
            if not kept:
                kept = options[slot] & unused
            if kept != options[slot]:
                options[slot] = kept
                narrowed.add(slot)
        return True
