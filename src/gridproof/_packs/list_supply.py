"""The supply for any kind that is made from word lists."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from gridproof._api.recipes import recipe_for
from gridproof._base.chance import Deck, derive
from gridproof._base.documents import Document, present
from gridproof._base.errors import InputError, NoPuzzleError, listing
from gridproof._base.options import declared, option
from gridproof._base.progress import Progress
from gridproof._kinds import KINDS
from gridproof._puzzle.options import LEVELS, ListOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Recipe, attempt
from gridproof._puzzle.supply import (
    BuildContext,
    NamedList,
    PackMetadata,
    Supply,
    recorded,
    theme_names,
    words_in,
)
from gridproof._words.options import BanOptions
from gridproof._words.themes import theme
from gridproof._words.wordlist import Item, WordList, spell_list

FEWEST_WORDS, MOST_WORDS = 5, 16  # in the first stage and the last, unless `pick` is given
MOST_NOTES = 10
MOST_TRIES = 30  # at one stage
CANDIDATES = 24  # for a retired stage
REPEATED, FAILED = "the same grid as another stage", "its words made no puzzle"


class ListPackOptions(BanOptions):
    theme: tuple[str, ...] = option(
        theme_names, "Use a list from `gridproof themes`.", "NAME", default=(), repeats=True
    )


class _Plan(NamedTuple):
    """What one stage is made from."""

    list_number: int
    level: int
    word_count: int


def _list_fields(named: NamedList) -> Document:
    words = [present(**item._asdict() | {"line": None}) for item in named.words.items]
    return {"title": named.title, "words": words}


def _read_lists(stored: Any) -> list[NamedList]:
    """Return the lists in an old pack's sources. It undoes `_list_fields`."""

    def item(fields: dict[str, Any]) -> Item:
        if not all(isinstance(value, str) for value in dict(fields).values()):
            raise TypeError
        known = {name: value for name, value in fields.items() if name in Item._fields}
        return Item(**known)

    try:
        return [NamedList(str(s["title"]), WordList(tuple(map(item, s["words"])))) for s in stored]
    except (TypeError, LookupError, ValueError, AttributeError):
        raise InputError("The old pack's sources.jsonl is damaged. Give its lists again.") from None


class ListSupply(Supply):
    """Takes the lists in turn, with more words and higher levels as the campaign goes on."""

    option_group = ListPackOptions
    options: ListOptions

    def __init__(
        self, context: BuildContext, given: Mapping[str, object], lists: Sequence[NamedList]
    ) -> None:
        if "keep" in given:
            raise InputError("`keep` is for one puzzle, not a pack. Leave it out.")
        self._context, self._kind = context, KINDS[context.kind]
        asked = ListPackOptions.among(given)
        self._given = {k: v for k, v in given.items() if k not in declared(ListPackOptions)}
        if asked.ban and "ban" in declared(self._kind.option_group):
            # These are words already. With the last comma, none can be taken for a file's name.
            self._given["ban"] = ",".join(asked.ban) + ","
        options = self._kind.option_group.of(self._given)
        assert isinstance(options, ListOptions)
        self.options = options
        themes = (NamedList(*theme(name).shown(bool(options.pictures))) for name in asked.theme)
        lists = [*lists, *themes]
        # A list that is given again under its old title replaces the old one.
        earlier = _read_lists(context.old.sources.get("lists", ())) if context.old else []
        lists += [old for old in earlier if old.title not in {title for title, _ in lists}]
        if not lists:
            raise InputError("Give the words: one list or more, or a `theme`.")
        self.unwanted = frozenset(filter(None, map(options.speller.spell, asked.ban)))
        self._lists = list(map(self._without_banned, lists))
        self._sizes = [len(spell_list(words, options.speller)[0]) for _, words in self._lists]
        self._recipes: dict[_Plan, Recipe[Any, Any]] = {}
        self._decks: dict[str, Deck] = {}
        made = recorded(options) | present(ban=list(asked.ban) or None)
        sources = {"lists": list(map(_list_fields, lists))}
        self.metadata = PackMetadata({"made": made}, sources=sources)

    def _without_banned(self, named: NamedList) -> NamedList:
        items, speller = named.words.items, self.options.speller
        banned = {item for item in items if words_in([item.spelled(speller)], self.unwanted)}
        if banned:
            self._context.say(f"Left out, as banned: {listing(sorted(i.text for i in banned))}.")
        kept = tuple(item for item in items if item not in banned)
        return named._replace(words=replace(named.words, items=kept))

    def _job(self, plan: _Plan, seed: int) -> tuple[Recipe[Any, Any], int]:
        """Return the plan's recipe with a fresh pick of words, and the seed, for `attempt`."""
        if plan not in self._recipes:
            title, words = self._lists[plan.list_number]
            pick = min(plan.word_count, self._sizes[plan.list_number])
            own = {"title": title, "level": plan.level, "pick": pick, "seed": seed}
            recipe = recipe_for(self._kind, words, self._given | own)
            said = {note for other in self._recipes.values() for note in other.notes}
            for note in recipe.notes:
                if note not in said:
                    self._context.say(note)
            self._recipes[plan] = recipe
        return self._recipes[plan].with_word_sample(self._decks, seed), seed

    def _plan(self, slot: int, total: int) -> _Plan:
        levels = sorted(self.options.level or LEVELS)
        word_count = FEWEST_WORDS + (MOST_WORDS - FEWEST_WORDS) * slot // max(1, total - 1)
        level = levels[slot * len(levels) // total]
        return _Plan(slot % len(self._lists), level, self.options.pick or word_count)

    def new_puzzles(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        context, first, puzzles = self._context, len(self._context.kept), list[Puzzle]()
        total = first + (wanted or 0)
        waiting = list(range(first, total))
        for tries in count(1):
            seeds = ((slot, derive(context.seed, "stage", slot, tries)) for slot in waiting)
            jobs = [self._job(self._plan(slot, total), seed) for slot, seed in seeds]
            results, waiting = zip(waiting, context.runner.map(attempt, jobs), strict=True), []
            for slot, made in results:
                if isinstance(made, Puzzle) and self.identity(made) not in context.seen:
                    context.seen.add(self.identity(made))
                    puzzles.append(made)
                    progress(len(puzzles) / (total - first))
                elif tries < MOST_TRIES:
                    context.dropped[REPEATED if isinstance(made, Puzzle) else FAILED] += 1
                    waiting.append(slot)
                elif isinstance(made, NoPuzzleError):
                    raise made
                else:
                    raise NoPuzzleError(
                        "the lists give no more new puzzles. Give more words, or fewer `stages`."
                    )
            if not waiting:
                break
        for note in sorted({note for puzzle in puzzles for note in puzzle.notes})[:MOST_NOTES]:
            context.say(note)
        return puzzles

    def replacements(self, retired: Puzzle) -> Iterator[Puzzle]:
        titles = [title for title, _ in self._lists]
        list_number = titles.index(retired.title) if retired.title in titles else 0
        plan = _Plan(list_number, retired.level or LEVELS[2], len(retired.source_words()))
        for number in range(CANDIDATES):
            seed = derive(self._context.seed, "replace", retired.id, number)
            if isinstance(made := attempt(self._job(plan, seed)), Puzzle):
                yield made


def supply_for(kind: str) -> type[Supply]:
    return KINDS[kind].supply or ListSupply
