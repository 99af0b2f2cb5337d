"""The crossword generator: a pure function from words, a plan and a seed to a puzzle.

Read it in this order: `screening` (words that can never join), `layout` (where a word may go),
`walk` (the one move), `search` (the stages that use it) and `starters` (letters to give).
`exhaustive` and `pieces` are for lists that cross poorly, and `editing` for a changed list.
"""

from .generate import Draw, Plan, alternatives, edit, generate, joining
from .starters import random_letters, spread_letters, with_starters

__all__ = [
    "Draw",
    "Plan",
    "alternatives",
    "edit",
    "generate",
    "joining",
    "random_letters",
    "spread_letters",
    "with_starters",
]
