"""A week of sheets from one list, which go from recognising its words to using them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gridproof._base.chance import derive
from gridproof._base.errors import InputError, listing
from gridproof._base.options import declared
from gridproof._base.workers import Runner
from gridproof._kinds import KINDS
from gridproof._kinds.worksheet.clues import clue_for, sentence_for
from gridproof._puzzle.list_recipe import ListRecipe
from gridproof._puzzle.options import ListOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Recipe
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import BanOptions, LetterOptions
from gridproof._words.wordlist import Item, Word, WordList

from .recipes import copies, recipe_for

FEWEST_WORDS, MOST_WORDS = 3, 20  # More than this would not fit on one page.
FEWEST_SHEETS = 5
USUAL_LEVEL = 3
OPTIONS = tuple(name for name in (*declared(ListOptions), *declared(BanOptions)) if name != "keep")


class WeekSheet(NamedTuple):
    name: str
    kind: str
    options: Mapping[str, object]
    needs: str = ""  # what each of its words must have, as a key of `NEEDS`
    is_spare: bool = False  # It is used only if the week would be too short without it.


NEEDS: dict[str, Callable[[Word], object]] = {
    "": lambda word: True,
    "second letter": lambda word: word.letters[1:],
    "clue": lambda word: clue_for(word) or word.picture,
    "sentence with the word or ____ in it": sentence_for,
}
_, _TWO_LETTERS, _CLUE, _SENTENCE = NEEDS
SHEETS = (
    WeekSheet("word search", "wordsearch", {}),
    WeekSheet("missing letters", "worksheet", {"activity": "missing-letters"}, _TWO_LETTERS),
    WeekSheet("matching", "worksheet", {"activity": "match"}, _CLUE),
    WeekSheet("unscrambling", "worksheet", {"activity": "unscramble"}, _TWO_LETTERS),
    WeekSheet("scrambled search", "wordsearch", {"show": "scrambled"}, _TWO_LETTERS, is_spare=True),
    WeekSheet(
        "crossword", "crossword", {"groups": True, "prefer": "compact", "effort": 0.3}, _TWO_LETTERS
    ),
    WeekSheet("sentences", "worksheet", {"activity": "sentences"}, _SENTENCE),
)


def _sheets_for(words: Sequence[Word]) -> list[tuple[WeekSheet, list[Word]]]:
    """Return the sheets that a list allows, each with those of its words that it can use."""
    usable = [(sheet, list(filter(NEEDS[sheet.needs], words))) for sheet in SHEETS]
    usable = [(sheet, own) for sheet, own in usable if len(own) >= FEWEST_WORDS]
    main = [(sheet, own) for sheet, own in usable if not sheet.is_spare]
    return main if len(main) >= FEWEST_SHEETS else usable


def _lack_notes(words: Sequence[Word], could_suggest: bool) -> Iterator[str]:
    """Yield a note for each sheet that is left out, or that leaves out some words."""
    way_out = "Add those, or give `suggest_clues=True`." if could_suggest else "Add those."
    for sheet in (sheet for sheet in SHEETS if not sheet.is_spare):
        name, need = sheet.name, sheet.needs
        lacking = [word.text for word in words if not NEEDS[need](word)]
        if len(words) - len(lacking) < FEWEST_WORDS:
            yield f"There is no {name} sheet, since each word needs a {need}. {way_out}"
        elif lacking:
            yield f"The {name} sheet leaves out {listing(lacking)}, for want of a {need}."


def _as_item(word: Word) -> Item:
    """Return a word's entry, with the word blanked out of its own clue on every sheet."""
    return Item.of(word)._replace(clue=clue_for(word) or None, sentence=sentence_for(word) or None)


class Week:
    """The recipes of a week's sheets. The arguments are those of `recipe_for`."""

    def __init__(
        self,
        words: object,
        given: Mapping[str, object],
        folder: Path | None = Path(),
        sheet_language: object = None,
    ) -> None:
        if unknown := [name for name in given if name not in (*OPTIONS, *declared(ReadOptions))]:
            raise InputError(f"A week has no option `{unknown[0]}`. Leave it out.")
        # One recipe reads the list, finds its clues and pictures, and picks from it for them all.
        first = recipe_for(KINDS[SHEETS[0].kind], words, given, folder)
        assert isinstance(first, ListRecipe)
        picked = first.with_word_sample({}, first.seed).words
        if not FEWEST_WORDS <= len(picked) <= MOST_WORDS:
            raise InputError(
                f"A week takes {FEWEST_WORDS} to {MOST_WORDS} words, so that each sheet fits one "
                f"page, and this list has {len(picked):,}. Change the list, or give `pick=12`."
            )
        self.seed, self.inputs = first.seed, first.inputs
        could_suggest = first.language == "en" and not first.options.suggest_clues
        self.notes = [*first.notes, *_lack_notes(picked, could_suggest)]
        shared = {name: value for name, value in given.items() if name in declared(LetterOptions)}
        shared |= {"title": first.options.title, "level": first.levels or USUAL_LEVEL}
        self.recipes: list[Recipe[Any, Any]] = []
        for number, (sheet, usable) in enumerate(_sheets_for(picked)):
            kind, own = KINDS[sheet.kind], {**sheet.options, "seed": derive(self.seed, number)}
            if "ban" in declared(kind.option_group):
                own["ban"] = first.options.ban
            listed = WordList(tuple(map(_as_item, usable)), files=self.inputs)
            self.recipes.append(recipe_for(kind, listed, shared | own, None, sheet_language))

    def count(self, wanted: int) -> int:
        """Return how many sheets `make` gives."""
        return wanted * sum(len(recipe.levels) for recipe in self.recipes)

    def make(self, wanted: int, runner: Runner) -> Iterator[Puzzle]:
        """Yield `wanted` different copies of the first sheet at each level, then of the next."""
        for recipe in self.recipes:
            yield from copies(recipe, wanted, runner)
