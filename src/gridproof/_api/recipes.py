"""The one way from words and options to a recipe, and from a recipe to many different puzzles."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Any, TypeVar

from gridproof._base.chance import Deck, derive
from gridproof._base.documents import present
from gridproof._base.errors import InputError, NoPuzzleError
from gridproof._base.options import declared
from gridproof._base.progress import Progress
from gridproof._base.workers import Runner
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.options import ListOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import MOST_REPEATS, Kind, Recipe, attempt
from gridproof._words.languages import known_code
from gridproof._words.lists.given import with_ban_files, wordlist_of
from gridproof._words.lists.options import ReadOptions
from gridproof._words.spelling import Speller
from gridproof._words.wordlist import Item, WordList

from .documents import open_puzzle

P = TypeVar("P", bound=Puzzle)

MOST_FAILURES = 5  # seeds in a row that may give no puzzle, before the search for copies ends
_NOT_INHERITED = ("theme", "pick", "keep")  # These chose the old words, and the new ones are given.


def recipe_for(
    kind: Kind,
    words: object,
    given: Mapping[str, object],
    folder: Path | None = Path(),
    sheet_language: object = None,
) -> Recipe[Any, Any]:
    """Return the recipe for some words, in any form, and options as a user gave them.

    `given` holds the kind's options, and any for reading the list. Picture and ban files count
    from `folder`. If that is None, as for a request to the maker, no file is opened.
    """
    reading, named = ReadOptions.among(given), given  # In an edit, a None turns an option off.
    given = present(**{k: v for k, v in given.items() if k not in declared(ReadOptions)})
    if folder is None:
        kind.option_group.require_no_files(given)
    given, inputs = (given, []) if folder is None else with_ban_files(given, folder)
    options = kind.option_group.of(given)
    listed = None if words is None else wordlist_of(words, options.language, folder, reading)
    inputs += [*options.files("keep"), *(listed.files if listed else ())]
    if isinstance(options, ListOptions) and options.keep is not None:
        old = _puzzle_to_edit(kind, options.keep)
        if listed is None and given.keys() <= {"keep", "title"}:
            return _Retitled(old, replace(options, title=options.title or old.title))
        options = replace(options, keep=old, **_inherited(kind, old, named))
        sheet_language = sheet_language or old.saved_look.get("sheet_language")
        if listed is not None:
            listed = _filled_out(listed, old, options.speller)
            if old.folder:  # The edit may be saved over the only copy.
                _require_a_kept_word(listed, old, options.speller)
        elif not options.theme:
            listed = old.word_list()
    recipe = kind(listed, options.for_readers_of(known_code(str(sheet_language))))
    recipe.inputs = tuple(inputs)
    return recipe


def _puzzle_to_edit(kind: Kind, keep: object) -> ListPuzzle:
    old = keep.proven() if isinstance(keep, Puzzle) else open_puzzle(keep)
    if not (isinstance(old, ListPuzzle) and old.kind == kind.puzzle.kind):
        raise InputError(
            f"`keep` is a {old.label.lower()}, which cannot be edited as a "
            f"{kind.puzzle.label.lower()}. Give one of that kind."
        )
    return old


def _inherited(kind: Kind, old: ListPuzzle, given: Mapping[str, object]) -> dict[str, Any]:
    """Return the old puzzle's value for each option that an edit does not give."""
    earlier, inherited = old.edit_options(), {}
    replaced = (*given, *_NOT_INHERITED, *(kind.set_by_level if given.get("level") else ()))
    for name, option in declared(kind.option_group).items():
        if earlier.get(name) is not None and name not in replaced:
            with suppress(ValueError):  # Another program's record may hold anything.
                inherited[name] = option.parse(earlier[name])
    return inherited


def _filled_out(words: WordList, old: ListPuzzle, speller: Speller) -> WordList:
    """Give each kept word its old clue and picture, unless the new list has its own, or ""."""
    by_letters = {word.letters: word for word in old.words}
    by_text = {word.text.casefold(): word for word in old.words}

    def filled(item: Item) -> Item:
        was = by_letters.get(item.spelled(speller)) or by_text.get(item.text.casefold())
        if not was:
            return item
        return item._replace(
            clue=was.clue if item.clue is None else item.clue,
            sentence=Item.of(was).sentence if item.sentence is None else item.sentence,
            picture=was.picture if item.picture is None else item.picture,
        )

    return replace(words, items=tuple(map(filled, words.items)))


def _require_a_kept_word(words: WordList, old: ListPuzzle, speller: Speller) -> None:
    earlier = {word.letters for word in old.words}
    if len(earlier) > 1 and earlier.isdisjoint(item.spelled(speller) for item in words.items):
        raise InputError(
            "The new list has none of the puzzle's words, so they would all be removed. Give the "
            "whole list, old words and new. For a new puzzle, leave out `keep`."
        )


class _Retitled(Recipe[ListPuzzle, ListOptions]):
    """An edit that changes at most the title, and so needs no generator."""

    is_edit = True

    def __init__(self, old: ListPuzzle, options: ListOptions) -> None:
        super().__init__(None, options)
        self._puzzle = replace(old, title=options.title, notes=())

    def drafts(self, seed: int, progress: Progress) -> Iterator[ListPuzzle]:
        yield self._puzzle

    def signature(self) -> object:
        return self._puzzle.id


def copies(recipe: Recipe[P, Any], wanted: int, runner: Runner) -> Iterator[P]:
    """Yield `wanted` different puzzles at each level. Every level gets the same picks of words."""
    recipe.require_one_if_edit(wanted)
    for graded in recipe.each_level():
        attempts = runner.map(attempt, _jobs(graded, wanted))
        yield from islice(_different(attempts, wanted), wanted)


def _jobs(recipe: Recipe[P, Any], wanted: int) -> Iterator[tuple[Recipe[P, Any], int]]:
    """Yield a recipe and a seed for each further copy, without end."""
    decks: dict[str, Deck] = {}
    for number in count():
        seed = derive(recipe.seed, "copy", number) if number else recipe.seed
        sampled = recipe.with_word_sample(decks, seed)
        yield sampled if number < 2 * wanted else sampled.loosened(), seed


def _different(attempts: Iterable[P | NoPuzzleError], wanted: int) -> Iterator[P]:
    """Yield the puzzles that repeat no earlier one. Raise once too many seeds in a row fail."""
    seen: set[object] = set()
    repeats = failures = 0
    for made in attempts:
        if isinstance(made, NoPuzzleError):
            failures += 1
            if not seen or failures > MOST_FAILURES:
                raise made
        elif made.duplicate_key() in seen:
            repeats += 1
            if repeats > MOST_REPEATS:
                raise NoPuzzleError(
                    f"only {len(seen):,} different puzzles came out, not {wanted:,}. "
                    "Ask for fewer, or allow more room or more words."
                )
        else:
            seen.add(made.duplicate_key())
            repeats = failures = 0
            yield made
