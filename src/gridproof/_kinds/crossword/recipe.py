"""From a list and its options to a plan for the generator, and from its layout to a crossword."""

from copy import copy
from dataclasses import replace
from typing import Self

from gridproof._core import limits
from gridproof._core.errors import listing, quoted
from gridproof._core.progress import Progress
from gridproof._kinds.list_recipe import ListRecipe
from gridproof._kinds.options import LEAST_EFFORT

from .generator import Draw, Plan, alternatives, generate, joining, with_starters
from .options import CrosswordOptions
from .value import Crossword


class CrosswordRecipe(ListRecipe[Crossword, CrosswordOptions]):
    kind = Crossword.kind
    most_words = limits.CROSSWORD_WORDS

    @property
    def _plan(self) -> Plan:
        options = self.options
        cap = options.size or Plan().cap
        return Plan(
            options.prefer, cap, options.partial, options.effort, self.writing.rtl, options.groups
        )

    def _drawn(self, seed: int) -> Draw:
        pick = self.options.pick
        return joining(self.candidates(seed), pick, self._plan, seed) if pick else Draw(self.words)

    def loosened(self) -> Self:
        twin = copy(self)
        twin.options = replace(self.options, effort=LEAST_EFFORT)
        return twin

    def lay_out(self, seed: int, progress: Progress) -> Crossword:
        return self._finished(generate(self._drawn(seed), self._plan, seed, progress), seed)

    def alternatives(self, count: int, progress: Progress) -> list[Crossword]:
        layouts = alternatives(self._drawn(self.seed), self._plan, self.seed, count, progress)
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
        if puzzle.groups > 1:
            notes.append(f"The words lie in {puzzle.groups} separate groups.")
        if len(puzzle.given) > self.options.given and not fill_in:
            notes.append("Some words could have changed places, so a letter is given to settle it.")
        return self.labelled(puzzle, seed, notes, "", **records)
