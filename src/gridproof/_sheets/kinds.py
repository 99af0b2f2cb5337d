"""Which module draws which kind of puzzle."""

from types import ModuleType

from gridproof._core.options import Settings
from gridproof._core.puzzle import Puzzle
from gridproof._kinds.blocks import sheet as board
from gridproof._kinds.crossword import sheet as crossword
from gridproof._kinds.wordsearch import sheet as wordsearch

from .page import Look, Page

# Each has `sheet(puzzle, look)` and `key(puzzle, look)`.
_KINDS: dict[str, ModuleType] = {"wordsearch": wordsearch, "crossword": crossword, "blocks": board}


def page_of(puzzle: Puzzle, settings: Settings, key: bool, number: int | None = None) -> Page:
    kind = _KINDS[puzzle.kind]
    page: Page = (kind.key if key else kind.sheet)(puzzle, Look(puzzle, settings, number))
    return page
