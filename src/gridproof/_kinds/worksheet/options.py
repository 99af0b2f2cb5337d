"""The options of a worksheet, and the help that each level gives."""

from dataclasses import replace
from typing import NamedTuple

from gridproof._base.options import Control, Section, choice
from gridproof._puzzle.options import ListOptions
from gridproof._words.languages import RULES
from gridproof._words.spelling import Speller

MATCH, UNSCRAMBLE, MISSING_LETTERS, SENTENCES = (
    "match",
    "unscramble",
    "missing-letters",
    "sentences",
)
ACTIVITIES = {
    MATCH: "Match words to clues or pictures",
    UNSCRAMBLE: "Unscramble the words",
    MISSING_LETTERS: "Missing letters",
    SENTENCES: "Complete the sentences",
}
USUAL_LEVEL = 3


class Help(NamedTuple):
    """The help that a level gives. A sheet adds more wherever a second word would fit."""

    hidden: int  # the percentage of a word's letters that are missing, though one always is
    first_letters: int  # how many a scramble or a gap gives, if that is at most a third
    bank: bool  # Scrambles and words with missing letters have a word bank.
    clues: bool  # They have their clues beside them.
    choices: int  # the most words that a solver matches at a time


LEVELS = {
    1: Help(hidden=0, first_letters=2, bank=True, clues=False, choices=4),
    2: Help(hidden=25, first_letters=1, bank=True, clues=False, choices=6),
    3: Help(hidden=35, first_letters=0, bank=True, clues=False, choices=12),
    4: Help(hidden=50, first_letters=0, bank=False, clues=True, choices=12),
    5: Help(hidden=65, first_letters=0, bank=False, clues=False, choices=12),
}

# The rules by which a grid spells a word otherwise than a child should write it.
_GRID_RULES = [
    name
    for name, rule in RULES.items()
    if rule.drop or rule.shift or rule.decompose or any(rule.replace.values())
]


class WorksheetOptions(ListOptions):
    activity: str | None = choice(
        "What the solver does. [default: match if every word has a clue or picture, or else "
        "missing-letters]",
        control=Control("Activity", Section.TOP, "Automatic", ACTIVITIES, new_grid=True),
    )

    @property
    def speller(self) -> Speller:
        """A speller that keeps accents and final forms, unless a `rule` asks otherwise."""
        unasked = (name for name in _GRID_RULES if name not in self.rule)
        return super(WorksheetOptions, replace(self, no_rule=(*self.no_rule, *unasked))).speller

    @property
    def grid_speller(self) -> Speller:
        """The speller that grids use, which evens out the spellings of a rude word."""
        return super().speller
