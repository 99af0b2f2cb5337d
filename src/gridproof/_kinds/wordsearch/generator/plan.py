"""What a word search is asked to be."""

from typing import NamedTuple

from gridproof._core.geometry import Direction, Letters, Size

from ..shapes import Shape


class Plan(NamedTuple):
    directions: tuple[Direction, ...]
    alphabet: Letters  # for a uniform or a widened fill
    size: Size | None = None
    tight: bool = False
    crossings: bool = True
    uniform: bool = False
    rude: frozenset[Letters] = frozenset()
    shape: Shape | None = None
    message: Letters = ()  # for the first leftover cells
    rtl: bool = False
