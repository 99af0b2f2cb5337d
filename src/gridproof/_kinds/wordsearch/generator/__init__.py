"""The word search generator: a pure function from words, a plan and a seed to a puzzle.

Read it in this order: `layout` (where a word may go), `placing` (putting them all there), `filler`
(the other cells), `attempts` (all that at one size) and `sizing` (which sizes to try).
`decoys` is for the highest level, and `editing` for a changed list.
"""

from .attempts import Plan
from .generate import edit, generate

__all__ = ["Plan", "edit", "generate"]
