"""From a list and its options to a plan for the generator, and from its layout to a crossword."""

from copy import copy
from dataclasses import replace
from typing import Self

from gridproof._core import limits
from gridproof._core.errors import listing, quoted
from gridproof._core.progress import Progress
from gridproof._core.puzzle import Word
from gridproof._kinds.list_recipe import ListRecipe
from gridproof._kinds.options import LEAST_EFFORT

from .generator import Plan, alternatives, generate, islands, with_starters
from .options import CrosswordOptions
from .value import Crossword


class CrosswordRecipe(ListRecipe[Crossword, CrosswordOptions]):
    kind = Crossword.kind
    most_words = limits.CROSSWORD_WORDS

    @property
    def _plan(self) -> Plan:
        options = self.options
        cap = options.size or Plan().cap
        return Plan(options.prefer, cap, options.partial, options.effort, self.writing.rtl)

    def suits(self, words: list[Word]) -> bool:
        return len(islands(words)) == 1 and all(len(word.letters) > 1 for word in words)

    def loosened(self) -> Self:
        twin = copy(self)
        twin.options = replace(self.options, effort=LEAST_EFFORT)
        return twin

    def lay_out(self, words: list[Word], seed: int, progress: Progress) -> Crossword:
        return self._finished(generate(words, self._plan, seed, progress), seed)

    def alternatives(self, count: int, progress: Progress) -> list[Crossword]:
        layouts = alternatives(self.picked(self.seed), self._plan, self.seed, count, progress)
        if len(layouts) < count:
            self.notes.append(f"These words gave only {len(layouts)} of {count} different layouts.")
        return [
            self._finished(puzzle, self.seed, alternative=[number, count])
            for number, puzzle in enumerate(layouts, 1)
        ]

    def _finished(self, puzzle: Crossword, seed: int, **records: list[int]) -> Crossword:
        unclued = [word.text for word in puzzle.words if not word.clue]
        fill_in = self.options.fill_in or len(unclued) == len(puzzle.words)
        notes = [f"Left out {quoted(text)}: {reason}." for text, reason in puzzle.left_out]
        if unclued and not fill_in:
            notes.append(f"No clue for {listing(unclued)}; the sheet gives them in a word bank.")
        puzzle = with_starters(puzzle, self.options.given, fill_in, seed)
        return self.labelled(puzzle, seed, notes, "", **records)
