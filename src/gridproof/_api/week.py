"""A week of sheets from one list, which go from recognising its words to using them."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gridproof._base.chance import derive
from gridproof._base.errors import InputError, listing
from gridproof._base.options import declared
from gridproof._base.workers import Runner
from gridproof._kinds import KINDS
from gridproof._puzzle.list_recipe import ListRecipe
from gridproof._puzzle.options import ListOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Recipe
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import BanOptions, LetterOptions
from gridproof._words.wordlist import Item, WordList

from .recipes import copies, recipe_for

FEWEST_WORDS, MOST_WORDS = 3, 20  # More than this would not fit on one page.
FEWEST_SHEETS = 5
USUAL_LEVEL = 3
OPTIONS = tuple(name for name in (*declared(ListOptions), *declared(BanOptions)) if name != "keep")


class WeekSheet(NamedTuple):
    kind: str
    options: Mapping[str, object]
    needs: str = ""  # what each of its words must have: "clue" or "sentence"
    is_spare: bool = False  # It is used only if the week would be too short without it.


SHEETS = (
    WeekSheet("wordsearch", {}),
    WeekSheet("worksheet", {"activity": "missing-letters"}),
    WeekSheet("worksheet", {"activity": "match"}, needs="clue"),
    WeekSheet("worksheet", {"activity": "unscramble"}),
    WeekSheet("wordsearch", {"show": "scrambled"}, is_spare=True),
    WeekSheet("crossword", {"groups": True, "prefer": "compact", "effort": 0.3}),
    WeekSheet("worksheet", {"activity": "sentences"}, needs="sentence"),
)


def _has(item: Item, need: str) -> bool:
    if need == "sentence":
        return bool(item.sentence) or "___" in (item.clue or "")
    return not need or bool(item.clue or item.picture)


def _sheets_for(items: Sequence[Item]) -> list[tuple[WeekSheet, list[Item]]]:
    """Return the sheets that a list allows, each with those of its words that it can use."""
    usable = [(sheet, [item for item in items if _has(item, sheet.needs)]) for sheet in SHEETS]
    usable = [(sheet, words) for sheet, words in usable if len(words) >= FEWEST_WORDS]
    main = [(sheet, words) for sheet, words in usable if not sheet.is_spare]
    return main if len(main) >= FEWEST_SHEETS else usable


def _lack_notes(items: Sequence[Item]) -> Iterator[str]:
    for need, sheet in (("clue", "matching"), ("sentence", "sentences")):
        lacking = [item.text for item in items if not _has(item, need)]
        if len(items) - len(lacking) < FEWEST_WORDS:
            yield f"A {sheet} sheet needs {need}s. Add them, or give `suggest_clues=True`."
        elif lacking:
            yield f"The {sheet} sheet leaves out {listing(lacking)}, for want of a {need}."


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
        items = list(map(Item.of, first.with_word_sample({}, first.seed).words))
        if not FEWEST_WORDS <= len(items) <= MOST_WORDS:
            raise InputError(
                f"A week takes {FEWEST_WORDS} to {MOST_WORDS} words, so that each sheet fits one "
                f"page, and this list has {len(items):,}. Change the list, or give `pick=12`."
            )
        self.seed, self.inputs = first.seed, first.inputs
        self.notes = [*first.notes, *_lack_notes(items)]
        shared = {name: value for name, value in given.items() if name in declared(LetterOptions)}
        shared |= {"title": first.options.title, "level": first.levels or USUAL_LEVEL}
        self.recipes: list[Recipe[Any, Any]] = []
        for number, (sheet, usable) in enumerate(_sheets_for(items)):
            kind, own = KINDS[sheet.kind], {**sheet.options, "seed": derive(self.seed, number)}
            if "ban" in declared(kind.option_group):
                own["ban"] = first.options.ban
            listed = WordList(tuple(usable), files=self.inputs)
            self.recipes.append(recipe_for(kind, listed, shared | own, None, sheet_language))

    def count(self, wanted: int) -> int:
        """Return how many sheets `make` gives."""
        return wanted * sum(len(recipe.levels) for recipe in self.recipes)

    def make(self, wanted: int, runner: Runner) -> Iterator[Puzzle]:
        """Yield `wanted` different copies of the first sheet at each level, then of the next."""
        for recipe in self.recipes:
            yield from copies(recipe, wanted, runner)
