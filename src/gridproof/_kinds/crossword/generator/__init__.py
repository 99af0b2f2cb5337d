"""The crossword generator: a pure function from words, a plan and a seed to a puzzle."""

from .generate import Plan, alternatives, generate
from .screening import islands
from .starters import with_starters

__all__ = ["Plan", "alternatives", "generate", "islands", "with_starters"]
