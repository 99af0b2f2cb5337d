"""Puzzles to show solved, on the how-to-play page and the cover, that spoil none of the book's."""

from collections.abc import Mapping, Sequence

from gridproof._api.recipes import recipe_for
from gridproof._base.errors import GridproofError
from gridproof._base.options import declared
from gridproof._kinds import KINDS
from gridproof._output.options import LookOptions
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words import themes
from gridproof._words.languages import known_code
from gridproof._words.wordlist import WordList

MOST_LETTERS, MOST_CANDIDATES = 5, 12
EXAMPLE_THEMES = ("farm", "weather", "music")


def _hides_words(puzzle: Puzzle) -> bool:
    """Return whether its sheet has clues or scrambles, so that its words are the answers."""
    listings = puzzle.page(LookOptions(), False).listings
    return any(each.sentences or each.rules for each in listings)


def _short_words(puzzles: Sequence[Puzzle]) -> WordList:
    """The book's own, so that they are in its language and suit its readers."""
    words = [w for each in puzzles if isinstance(each, ListPuzzle) for w in each.word_list().items]
    items = list({w.form: w for w in words if 1 < len(w.form or "") <= MOST_LETTERS}.values())
    if any(map(_hides_words, puzzles)):
        # Its own answers would be given away. Only English has others to draw on.
        if known_code(puzzles[0].language) != "en":
            return WordList(())
        used = {word.text.lower() for word in words}
        others = (item for name in EXAMPLE_THEMES for item in themes.theme(name).words.items)
        items = [
            each for each in others if len(each.text) <= MOST_LETTERS and each.text not in used
        ]
    items.sort(key=lambda each: (abs(len(each.form or each.text) - 4), len(each.clue or "") > 40))
    return WordList(tuple(items[:MOST_CANDIDATES]))


def _made_like(model: Puzzle, words: WordList, options: Mapping[str, object]) -> Puzzle | None:
    kind, is_listed = KINDS[model.kind], isinstance(model, ListPuzzle)
    if model.dictionary and not model.dictionary.is_shipped:
        return None
    given = {**options, "language": known_code(model.language) if is_listed else None}
    # A book that runs only across and down shows no diagonal.
    if "directions" in declared(kind.option_group):
        given["directions"] = model.recorded_options.get("directions")
    try:
        example: Puzzle = recipe_for(kind, words if is_listed else None, given).make()
    except GridproofError:
        return None
    return example


def worked_example(puzzles: Sequence[Puzzle]) -> Puzzle | None:
    """A tiny one of these puzzles' kind. None if there is none, and then the rules stand alone."""
    options = {**KINDS[puzzles[0].kind].example_options, "seed": 1}
    return _made_like(puzzles[0], _short_words(puzzles), options)


def twin_of(puzzle: Puzzle) -> Puzzle | None:
    """Return another puzzle of the same words or size, unless its words are its answers."""
    if _hides_words(puzzle):
        return None
    if isinstance(puzzle, ListPuzzle):
        twin = _made_like(puzzle, puzzle.word_list(), {"seed": "cover"})
    else:
        twin = _made_like(puzzle, WordList(()), {"seed": "cover", "size": puzzle.size})
    return twin if twin and twin.id != puzzle.id else None
