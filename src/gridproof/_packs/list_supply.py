"""New puzzles for a pack, from word lists in turn, with more words and higher levels as it goes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from gridproof._base.chance import Deck, derive
from gridproof._base.documents import present
from gridproof._base.errors import InputError, NoPuzzleError, listing
from gridproof._base.progress import Progress
from gridproof._kinds.blocks.words import held_in
from gridproof._puzzle.list_puzzle import WordGrid
from gridproof._puzzle.options import LEVELS, ListOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Kind, Recipe, attempt
from gridproof._words.themes import theme
from gridproof._words.wordlist import Item, WordList, spell_list

from .assembling import Makings
from .supply import Site, Supply, recorded

FEWEST_WORDS, MOST_WORDS = 5, 16  # in the first stage and the last, unless `pick` says
MOST_NOTES = 10
MOST_TRIES = 30  # at one stage
CANDIDATES = 24  # for a retired stage
REPEATED, FAILED = "the same grid as another stage", "its words made no puzzle"


class NamedList(NamedTuple):
    title: str
    words: WordList


class _Plan(NamedTuple):
    source: int  # which list
    level: int
    words: int


def themed(name: str, pictures: bool) -> NamedList:
    return NamedList(*theme(name).shown(pictures))


def _stored(lists: Any) -> list[NamedList]:
    try:
        return [
            NamedList(str(each["title"]), WordList(tuple(map(_item, each["words"]))))
            for each in lists
        ]
    except (TypeError, LookupError):
        raise InputError("The old pack's sources.jsonl is damaged. Give its lists again.") from None


def _item(fields: dict[str, str]) -> Item:
    if not all(isinstance(value, str) for value in dict(fields).values()):
        raise TypeError
    return Item(fields["text"], fields.get("clue"), None, fields.get("form"), fields.get("picture"))


class ListSupply(Supply):
    def __init__(
        self,
        site: Site,
        kind: Kind,
        options: ListOptions,
        lists: Sequence[NamedList],
        ban: Sequence[str],
    ) -> None:
        self._site, self._kind, self._options = site, kind, options
        # A list that is given again, under its old title, takes its old place.
        earlier = [] if lists and not site.sources else _stored(site.sources.get("lists", ()))
        lists = [*lists, *(old for old in earlier if old.title not in {t for t, _ in lists})]
        if not lists:
            raise InputError("Give the words: one list or more, or a `theme`.")
        self.unwanted = frozenset(filter(None, map(options.speller.spell, ban)))
        self._lists = list(map(self._without_banned, lists))
        self._sizes = [len(spell_list(words, options.speller)[0]) for _, words in self._lists]
        self._recipes: dict[_Plan, Recipe[Any, Any]] = {}
        self._decks: dict[str, Deck] = {}
        self._said: set[str] = set()
        stored = [
            {
                "title": title,
                "words": [present(**i._asdict() | {"line": None}) for i in words.items],
            }
            for title, words in lists
        ]
        made = recorded(options) | present(ban=list(ban) or None)
        self.makings = Makings(labels={"made": made}, sources={"lists": stored})

    def _without_banned(self, named: NamedList) -> NamedList:
        items, speller = named.words.items, self._options.speller
        spelled = ((item, item.spelled(speller)) for item in items)
        banned = {item for item, word in spelled if held_in(word, self.unwanted)}
        if banned:
            self._site.say(f"Left out, as banned: {listing(sorted(i.text for i in banned))}.")
        kept = tuple(item for item in items if item not in banned)
        return named._replace(words=replace(named.words, items=kept))

    def _job(self, plan: _Plan, seed: int) -> tuple[Recipe[Any, Any], int]:
        if plan not in self._recipes:
            title, words = self._lists[plan.source]
            pick = min(plan.words, self._sizes[plan.source])
            own = replace(self._options, title=title, level=(plan.level,), pick=pick, seed=seed)
            recipe = self._recipes[plan] = self._kind(words, own)
            for note in recipe.notes:
                if note not in self._said:
                    self._said.add(note)
                    self._site.say(note)
        return self._recipes[plan].with_word_sample(self._decks, seed), seed

    def _plan(self, number: int, total: int) -> _Plan:
        levels = sorted(self._options.level or LEVELS)
        words = FEWEST_WORDS + (MOST_WORDS - FEWEST_WORDS) * number // max(1, total - 1)
        level = levels[number * len(levels) // total]
        return _Plan(number % len(self._lists), level, self._options.pick or words)

    def more(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        site, first, puzzles = self._site, len(self._site.kept), list[Puzzle]()
        total = first + (wanted or 0)
        waiting = list(range(first, total))
        for tries in count(1):
            seeds = ((n, derive(site.seed, "stage", n, tries)) for n in waiting)
            jobs = [self._job(self._plan(number, total), seed) for number, seed in seeds]
            results, waiting = zip(waiting, site.runner.map(attempt, jobs), strict=True), []
            for number, made in results:
                if isinstance(made, Puzzle) and made.grid not in site.seen:
                    site.seen.add(made.grid)
                    puzzles.append(made)
                    progress(len(puzzles) / (total - first))
                elif tries < MOST_TRIES:
                    site.dropped[REPEATED if isinstance(made, Puzzle) else FAILED] += 1
                    waiting.append(number)
                elif isinstance(made, NoPuzzleError):
                    raise made
                else:
                    raise NoPuzzleError(
                        "the lists give no more new puzzles. Give more words, or fewer `stages`."
                    )
            if not waiting:
                break
        for note in sorted({note for puzzle in puzzles for note in puzzle.notes})[:MOST_NOTES]:
            site.say(note)
        return puzzles

    def like(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        assert isinstance(puzzle, WordGrid)
        titles = [title for title, _ in self._lists]
        source = titles.index(puzzle.title) if puzzle.title in titles else 0
        plan = _Plan(source, puzzle.level or LEVELS[2], len(puzzle.words))
        for number in range(CANDIDATES):
            made = attempt(self._job(plan, derive(self._site.seed, "replace", puzzle.id, number)))
            if isinstance(made, Puzzle) and made.grid not in self._site.seen:
                yield made
