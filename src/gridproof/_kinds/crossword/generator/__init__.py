"""The crossword generator: a pure function from words, a plan and a seed to a puzzle.

Read it in this order: `screening` (words that can never join), `layout` (where a word may go),
`walk` (the one move), `search` (the stages that use it) and `starters` (letters to give).
"""

from .generate import Plan, alternatives, generate
from .screening import islands
from .starters import with_starters

__all__ = ["Plan", "alternatives", "generate", "islands", "with_starters"]
