"""A book's puzzles, and what its interior and cover both take from them: names and examples."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product, zip_longest
from typing import Any, NamedTuple

from gridproof._api.recipes import recipe_for
from gridproof._base.errors import GridproofError
from gridproof._base.options import declared
from gridproof._kinds import KINDS
from gridproof._output.options import LookOptions, Paper
from gridproof._output.printing import LARGE_PRINT, drawn, language_of
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words import pictures, themes
from gridproof._words.languages import known_code
from gridproof._words.spelling import speller_for
from gridproof._words.wordlist import Item, WordList

from .interior import InteriorPage, gutter_for
from .options import InteriorOptions

MOST_TYPE_IN_A_CELL = 0.82
MOST_DRAWINGS = 16
# An example's words have at most so many letters, and are picked from so many words.
MOST_LETTERS, MOST_CANDIDATES = 5, 12
EXAMPLE_THEMES = ("farm", "weather", "music")


class BookPuzzle(NamedTuple):
    """One puzzle of a book."""

    puzzle: Puzzle
    look: LookOptions
    section: str
    place: str  # in the book file, for messages


def title_data(contents: Sequence[BookPuzzle], options: InteriorOptions) -> dict[str, Any]:
    """Return the names, language and drawings that the title page and the cover both show."""
    first = contents[0].puzzle
    say = first.look(options).say
    own = (each.puzzle.page(each.look).drawings for each in contents[:MOST_DRAWINGS])
    in_turns = dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*own))))
    is_mixed = any(each.puzzle.kind != first.kind for each in contents)
    return {
        "title": options.title
        or (say("puzzle-count", count=len(contents)) if is_mixed else say(first.kind)),
        "subtitle": options.subtitle or "",
        "author": options.author or "",
        "language": language_of(say.code),
        "rtl": all(each.puzzle.rtl for each in contents),
        "drawings": drawn(list(in_turns)[:MOST_DRAWINGS]),
    }


def cell_size(puzzle: Puzzle, room: Paper) -> float:
    """Return the side of a cell, in points, when the puzzle's grid fills the room."""
    return min(room.width / (puzzle.size.columns + 0.4), room.height / (puzzle.size.rows + 0.4))


def too_large(contents: Sequence[BookPuzzle], options: InteriorOptions) -> list[str]:
    """Return a message for each grid that is too big for the book's `large_print`."""
    room = InteriorPage(options.trim, False, gutter_for(len(contents))).text
    return [
        f"{each.place}: a {each.puzzle.size} grid cannot have {LARGE_PRINT} pt letters "
        "at this trim. Use a smaller size, fewer words or a larger trim."
        for each in contents
        if options.large_print and cell_size(each.puzzle, room) * MOST_TYPE_IN_A_CELL < LARGE_PRINT
    ]


def worked_example(puzzles: Sequence[Puzzle]) -> Puzzle | None:
    """Return a tiny puzzle of the same kind as these, if one can be made that spoils none."""
    options = {**KINDS[puzzles[0].kind].example_options, "seed": 1}
    made = (_made_like(puzzles[0], words, options) for words in _example_lists(puzzles))
    own = {each.id for each in puzzles}
    return next((example for example in made if example and example.id not in own), None)


def _hides_words(puzzle: Puzzle) -> bool:
    """Return whether its sheet has clues or scrambles, so that its words are the answers."""
    return any(each.sentences or each.rules for each in puzzle.page(LookOptions()).listings)


def _example_lists(puzzles: Sequence[Puzzle]) -> Iterator[WordList | None]:
    """Yield short words for an example, best first: the book's own, unless those are answers."""
    words = [w for each in puzzles if isinstance(each, ListPuzzle) for w in each.word_list().items]
    if not words:
        yield None
        return
    language = known_code(puzzles[0].language) or "en"
    speller, hidden = speller_for(language), any(map(_hides_words, puzzles))
    answers = {speller.spell(word.text) for word in words} if hidden else set()
    sources = [_clued_words(language), _pictured_words(language), _sums()]
    for items in sources if hidden else [words, *sources]:
        spelled = {item.spelled(speller): item for item in items}
        usable = [
            (letters, item)
            for letters, item in spelled.items()
            if 1 < len(letters) <= MOST_LETTERS and letters not in answers
        ]
        usable.sort(key=lambda pair: (abs(len(pair[0]) - 4), len(pair[1].clue or "") > 40))
        yield WordList(tuple(item for _, item in usable[:MOST_CANDIDATES]))


def _themes() -> Iterator[themes.Theme]:
    return map(themes.theme, dict.fromkeys([*EXAMPLE_THEMES, *themes.names()]))


def _clued_words(language: str) -> Iterator[Item]:
    """Yield the themes' words, if the language is theirs."""
    for theme in _themes() if language == "en" else ():
        yield from theme.words.items


def _pictured_words(language: str) -> Iterator[Item]:
    """Yield the short names that the themes' pictures have in a language, with those as clues."""
    drawn_ones = dict.fromkeys(p for theme in _themes() for p in theme.pictures.values())
    for picture, length in product(drawn_ones, range(3, MOST_LETTERS + 1)):
        # Every name of this length is a rival to a row of blanks.
        for letters in pictures.rivals(picture, ("",) * length, language):
            if pictures.stands_alone(picture, "".join(letters), language):
                yield Item("".join(letters), picture=picture)


def _sums() -> Iterator[Item]:
    """Yield numbers whose clues are sums, which a reader of any language can follow."""
    for number in range(123, 1000, 19):
        yield Item(str(number), f"{number // 100 * 100} + {number % 100}")


def _made_like(model: Puzzle, words: WordList | None, given: Mapping[str, object]) -> Puzzle | None:
    """Return a different puzzle with the model's kind, language and directions, if there is one."""
    if model.dictionary and not model.dictionary.is_shipped:
        return None
    kind = KINDS[model.kind]
    given = {
        **given,
        "language": known_code(model.language) if words else None,
        "directions": model.recorded_options.get("directions"),
    }
    given = {name: value for name, value in given.items() if name in declared(kind.option_group)}
    try:
        made: Puzzle = recipe_for(kind, words, given).make()
    except GridproofError:
        return None
    return made if made.id != model.id else None
