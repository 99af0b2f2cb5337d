"""From words to a finished word search."""

from collections.abc import Sequence

from gridproof._base.geometry import DIRECTIONS, Direction
from gridproof._base.progress import Progress
from gridproof._words.wordlist import PlacedWord, Start, Word

from ..puzzle import WordSearch
from .attempts import Attempts, Filled, Plan
from .editing import with_fewest_moves
from .filler import Hit
from .layout import Area
from .sizing import Sizing


def generate(words: Sequence[Word], plan: Plan, seed: int, progress: Progress) -> WordSearch:
    return _puzzle(words, plan, Sizing(Attempts(words, plan, seed), progress).chosen())


def edit(
    words: Sequence[Word], old: WordSearch, plan: Plan, seed: int, progress: Progress
) -> WordSearch:
    """With the words that `old` has too where they were, as far as that can be."""
    filled = with_fewest_moves(Attempts(words, plan, seed), old)
    return _puzzle(words, plan, filled) if filled else generate(words, plan, seed, progress)


def _reading(area: Area, hit: Hit, spelled: str, default: Direction) -> Start:
    cells = hit.cells if hit.spelled == spelled else hit.cells[::-1]
    row, column = area.position(cells[0])
    if len(cells) == 1:
        return Start((row, column), default)
    next_row, next_column = area.position(cells[1])
    return Start((row, column), DIRECTIONS[next_row - row, next_column - column])


def _puzzle(words: Sequence[Word], plan: Plan, filled: Filled) -> WordSearch:
    layout, flat, forced = filled
    area, lexicon = layout.area, layout.lexicon
    also: dict[int, list[Start]] = {}
    for hit in forced:
        reading = _reading(area, hit, lexicon.words[hit.word], plan.directions[0])
        also.setdefault(hit.word, []).append(reading)
    entries = []
    for index, (text, spelled, clue, picture, _) in enumerate(words):
        place = layout.places[index]
        at, extra = area.position(place.cells[0]), tuple(sorted(also.get(index, ())))
        entries.append(
            PlacedWord(text, spelled, at, place.way.direction, clue, extra, picture=picture)
        )
    letter_of = {code: letter for letter, code in lexicon.codes.items()}
    letters = list(map(letter_of.get, flat))
    rows = range(0, area.span, area.stride)
    grid = tuple(tuple(letters[first : first + area.size.columns]) for first in rows)
    return WordSearch(grid=grid, words=tuple(entries), directions=plan.directions, rtl=plan.rtl)
