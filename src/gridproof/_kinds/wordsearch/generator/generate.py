"""From words to a finished word search, and the scrambles for its list."""

from collections.abc import Sequence
from dataclasses import replace

from gridproof._core.chance import Stream
from gridproof._core.geometry import DIRECTIONS, Direction, Letters
from gridproof._core.puzzle import PlacedWord, Start, Word

from ..value import WordSearch
from .attempts import Attempts, Filled, Plan
from .filler import Hit
from .layout import Area
from .sizing import Sizing

SHUFFLES = 50


def _scrambled(
    letters: Letters, listed: set[Letters], rude: frozenset[Letters], stream: Stream
) -> Letters:
    def faults(trial: Letters) -> tuple[bool, bool, bool, bool]:
        runs = (trial[i:j] for j in range(len(trial) + 1) for i in range(j))
        return (
            trial == letters,
            not rude.isdisjoint(runs),
            trial in listed or trial[::-1] == letters,
            trial[0] == letters[0],
        )

    best = letters[1:] + letters[:1]
    for _ in range(SHUFFLES):
        trial = tuple(stream.shuffled(letters))
        if not any(faults(trial)):
            return trial
        best = min(best, trial, key=faults)
    return best


def with_scrambles(puzzle: WordSearch, rude: frozenset[Letters], seed: int) -> WordSearch:
    stream, listed = Stream(seed, "scramble"), {entry.letters for entry in puzzle.words}
    entries = (
        e._replace(scramble=_scrambled(e.letters, listed, rude, stream)) for e in puzzle.words
    )
    return replace(puzzle, words=tuple(entries))


def generate(words: Sequence[Word], plan: Plan, seed: int) -> WordSearch:
    return _puzzle(words, plan, Sizing(Attempts(words, plan, seed)).chosen())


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
    for index, word in enumerate(words):
        place = layout.places[index]
        at, extra = area.position(place.cells[0]), tuple(sorted(also.get(index, ())))
        entries.append(
            PlacedWord(word.text, word.letters, at, place.way.direction, word.clue, extra)
        )
    letter_of = {code: letter for letter, code in lexicon.codes.items()}
    letters = list(map(letter_of.get, flat))
    rows = range(0, area.span, area.stride)
    grid = tuple(tuple(letters[first : first + area.size.columns]) for first in rows)
    return WordSearch(grid=grid, words=tuple(entries), directions=plan.directions, rtl=plan.rtl)
