"""The word search generator: a pure function from words, a plan and a seed to a puzzle."""

from .generate import generate
from .plan import Plan
from .scrambling import with_scrambles

__all__ = ["Plan", "generate", "with_scrambles"]
