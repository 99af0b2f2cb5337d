"""The claims that a crossword has one answer: which letters are given, and how the words fit.

Words are alike if the sheet cannot tell them apart. A slot is a word's place, and a filling puts
alike words in their slots so that all crossings and given letters agree. The search keeps each
slot's options, the words that it may still take, and narrows them by two rules that drop only what
no filling has there. When neither applies it splits one slot's options into a word and the rest,
and tries both. So it misses no filling, and if it meets none but the key, the key is the only one.

A set of words is an int, with one bit for each word. Alike words with the same letters share a
bit, so two fillings differ exactly when their grids do. Slot i is the place of word i.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import permutations

from gridproof._checker import fields

from ..fields import Record
from ..grids import Cell, Grid, as_read, letter_cells, on_grid
from ..report import Fault, Findings, position, quote, where
from ..resources import Budget, BudgetError
from ..words import ListedWord, clue_of, prompt_of

# A step is about one operation on a set of words. This many take tens of seconds.
STEP_BUDGET = 300_000_000
# For a document that makes no claim, where a search can only lead to a warning.
WARNING_BUDGET = 3_000_000

_OUT_OF_STEPS = "The search for a second way to fit the words ran out of steps. Give more letters."
_ENUMERATION = re.compile(r"\((\d{1,3}(?:[-, ]+\d{1,3})*)\)\s*$")


def check_given_letters(document: Record, grid: Grid, found: Findings) -> set[Cell]:
    """Check that each starter letter is a letter of the grid, given once. Return their cells."""
    letters = letter_cells(grid)
    given: set[Cell] = set()
    for cell in document.optional("given", fields.list_of(fields.pair)) or ():
        if cell not in letters:
            message = f"A letter is given at {position(cell)}, but the grid has none there."
            found.refute("given-not-letter", message, on_grid(grid, (cell,)))
        elif cell in given:
            message = f"The letter at {position(cell)} is given more than once."
            found.refute("given-repeated", message, (cell,))
        given.add(cell)
    return given


def check_only_one_answer(
    grid: Grid,
    words: list[ListedWord],
    given: set[Cell],
    found: Findings,
    fill_in: bool | None,
    unique: bool | None,
) -> None:
    """Check that the words fit the grid in only one way. If that isn't claimed, only warn.

    Words of one length are alike if they have the same clue or none. A fill-in shows no clues.
    """
    is_claimed = fill_in or unique
    prompts = [
        (len(word.letters), "" if fill_in else prompt_of(_without_enumeration(word), word))
        for word in words
    ]
    code = "rival-filling" if fill_in else "rival-answer"
    steps = STEP_BUDGET if is_claimed else WARNING_BUDGET
    try:
        if rival := _rival(code, grid, words, prompts, given, steps):
            (found.faults if is_claimed else found.warnings).add(rival)
    except BudgetError:
        if is_claimed:
            unchecked = "fill-in-unchecked" if fill_in else "unique-unchecked"
            found.cannot_decide(unchecked, _OUT_OF_STEPS)


def _without_enumeration(word: ListedWord) -> str:
    """Return the clue, less a closing (3,4) that counts its cells. "Apollo (13)" stays whole."""
    clue = clue_of(word)
    match = _ENUMERATION.search(clue)
    if match and sum(map(int, re.findall(r"\d+", match[1]))) == len(word.letters):
        return clue[: match.start()]
    return clue


def _rival(
    code: str,
    grid: Grid,
    words: list[ListedWord],
    prompts: Sequence[Hashable],
    given: set[Cell],
    steps: int,
) -> Fault | None:
    """Return a fault that shows another filling, if any. `prompts` are what the sheet shows."""
    count = Counter(prompts)
    if len(count) == len(words):
        return None
    # A word like no other stays where it is, so its letters are as good as given.
    shown = list(zip(words, prompts, strict=True))
    given = given.union(*[word.place for word, prompt in shown if count[prompt] == 1])
    words = [
        word._replace(letters=tuple(map(as_read, word.letters)))
        for word, prompt in shown
        if count[prompt] > 1
    ]
    search = _Search(
        words, [prompt for prompt in prompts if count[prompt] > 1], given, Budget(steps)
    )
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
    """Searches for a filling other than the key, as the module's docstring explains."""

    def __init__(
        self, words: list[ListedWord], prompts: list[Hashable], given: set[Cell], budget: Budget
    ) -> None:
        entries = [(prompt, word.letters) for prompt, word in zip(prompts, words, strict=True)]
        bits = {entry: 1 << i for i, entry in enumerate(dict.fromkeys(entries))}
        self.key = [bits[entry] for entry in entries]
        self._copies = Counter(self.key)
        self._budget = budget

        # By prompt and index, then by letter: the words that have the letter there.
        having: dict[tuple[Hashable, int], dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for (prompt, letters), bit in bits.items():
            for i, letter in enumerate(letters):
                having[prompt, i][letter] |= bit

        self._first_options: list[int] = []
        slots_at: dict[Cell, list[tuple[int, dict[str, int]]]] = defaultdict(list)
        for slot, (prompt, word) in enumerate(zip(prompts, words, strict=True)):
            options = sum(having[prompt, 0].values())  # Every word that is like this one.
            for i, cell in enumerate(word.place):
                slots_at[cell].append((slot, having[prompt, i]))
                if cell in given:
                    options &= having[prompt, i][word.letters[i]]
            self._first_options.append(options)

        # For each slot, those that cross it, with the words on both sides for each letter.
        self._crossings: list[list[tuple[int, list[tuple[int, int]]]]] = [[] for _ in words]
        for slots in slots_at.values():
            for (slot, ours), (other, theirs) in permutations(slots, 2):
                pairs = [(ours[letter], theirs[letter]) for letter in ours if letter in theirs]
                self._crossings[slot].append((other, pairs))

    def other_filling(self) -> list[int] | None:
        """Return the word for each slot in a filling other than the key, if there is one."""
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
        """Narrow `options` until no rule applies, and return whether a filling may be left."""
        while narrowed:
            if not self._match_crossings(options, narrowed):
                return False
            if not self._use_every_word(options, narrowed):
                return False
        return True

    def _match_crossings(self, options: list[int], narrowed: set[int]) -> bool:
        """Drop the words that a crossing slot cannot match. Return False if a slot has none."""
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
        """Narrow the slots so that each word is used as often as listed. Return whether it can."""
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
