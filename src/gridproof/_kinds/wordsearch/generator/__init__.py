"""The word search generator: a pure function from words, a plan and a seed to a puzzle.

Read it in this order: `layout` (where a word may go), `placing` (putting them all there), `filler`
(the other cells), `attempts` (trying one size after another) and `editing` (a changed list).
"""

from collections.abc import Sequence

from gridproof._base.progress import Progress
from gridproof._words.wordlist import PlacedWord, Word

from ..puzzle import WordSearch
from ..readings import with_inner_readings
from .attempts import Attempts, Plan, SizeSearch
from .editing import with_fewest_moves

__all__ = ["Plan", "generate"]


def generate(
    words: Sequence[Word], plan: Plan, seed: int, progress: Progress, old: WordSearch | None
) -> WordSearch:
    """Return a word search of the words. Those in the `old` puzzle stay in place if they can."""
    filled = with_fewest_moves(Attempts(words, plan, seed), old) if old else None
    filled = filled or SizeSearch(Attempts(words, plan, seed), progress).best_grid()
    area, placed = filled.layout.area, []
    for index, word in enumerate(words):
        place = filled.layout.places[index]
        at, way = area.position(place.cells[0]), place.way.direction
        placed.append(PlacedWord(word.text, word.letters, at, way, word.clue, picture=word.picture))
    return WordSearch(
        grid=filled.grid(),
        words=with_inner_readings(tuple(placed)),
        directions=plan.directions,
        rtl=plan.rtl,
        shape=plan.shape.name if plan.shape else "",
    )
