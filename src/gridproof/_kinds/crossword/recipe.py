"""The crossword recipe."""

from copy import copy
from typing import Self

from gridproof._core import limits
from gridproof._core.errors import listing, quoted
from gridproof._core.options import Settings
from gridproof._core.progress import Progress, quietly
from gridproof._core.puzzle import Word
from gridproof._engine.checking import Proven
from gridproof._engine.options import LEAST_EFFORT, CrosswordOptions
from gridproof._engine.recipe import Recipe
from gridproof._language.wordlist import WordList

from .generator import Plan, alternatives, generate, islands, with_starters
from .value import Crossword


class CrosswordRecipe(Recipe):
    options = CrosswordOptions
    most_words = limits.CROSSWORD_WORDS

    def __init__(self, wordlist: WordList, settings: Settings) -> None:
        super().__init__(wordlist, settings)
        cap = settings["size"] or Plan().cap
        self._plan = Plan(
            settings["prefer"], cap, settings["partial"], settings["effort"], self.writing.rtl
        )

    def _suits(self, words: list[Word]) -> bool:
        return len(islands(words)) == 1 and all(len(word.letters) > 1 for word in words)

    def loosened(self) -> Self:
        twin = copy(self)
        twin.settings = self.settings | {"effort": LEAST_EFFORT}
        twin._plan = self._plan._replace(effort=LEAST_EFFORT)
        return twin

    def _make(self, words: list[Word], seed: int, progress: Progress) -> Proven:
        return self._finish(generate(words, self._plan, seed, progress), seed)

    def alternatives(self, count: int, progress: Progress = quietly) -> list[Proven]:
        layouts = alternatives(self.picked(self.seed), self._plan, self.seed, count, progress)
        if len(layouts) < count:
            self.notes.append(f"These words gave only {len(layouts)} of {count} different layouts.")
        return [
            self._finish(puzzle, self.seed, alternative=[number, count])
            for number, puzzle in enumerate(layouts, 1)
        ]

    def _finish(self, puzzle: Crossword, seed: int, **records: object) -> Proven:
        unclued = [entry.text for entry in puzzle.entries if not entry.clue]
        fill_in = self.settings["fill_in"] or len(unclued) == len(puzzle.entries)
        notes = [f"Left out {quoted(text)}: {reason}." for text, reason in puzzle.left_out]
        if unclued and not fill_in:
            notes.append(f"No clue for {listing(unclued)}; the sheet gives them in a word bank.")
        puzzle = with_starters(puzzle, self.settings["given"], fill_in, seed)
        return self._prove(puzzle, seed, notes, **records)
