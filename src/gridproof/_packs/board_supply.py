"""New boards for a pack: from the user's grids, or filled so that they seldom share a word.

Grids are filled in *waves*. Each is told the entries of all earlier waves, and avoids them. A
wave's size depends only on how many grids came before, so any number of workers gives the same.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, cycle, islice, product
from typing import NamedTuple

from gridproof._core import VERSION, limits
from gridproof._core.chance import derive
from gridproof._core.errors import InputError, NoPuzzleError, listing
from gridproof._core.geometry import Letters, Size
from gridproof._core.options import option, size_up_to
from gridproof._core.progress import Progress
from gridproof._core.puzzle import Puzzle, fingerprint, present
from gridproof._engine.making import MOST_REPEATS, make
from gridproof._jobs.runner import Runner
from gridproof._kinds.blocks.grids import Filled, NamedGrid, SourceGrid, size_of
from gridproof._kinds.blocks.options import BoardOptions
from gridproof._kinds.blocks.recipe import (
    NO_ROOM,
    UNFEATURED,
    BoardMaker,
    BoardRecipe,
    Dropped,
    NoBoardError,
    board_size,
)
from gridproof._kinds.blocks.value import Board
from gridproof._kinds.blocks.words import MOST_NAMED, BoardWords
from gridproof._language.dictionary import Dictionary, packed
from gridproof._language.stock import Stock, english_stock

from . import order
from .assembling import Makings
from .lookalikes import Lookalikes
from .supply import Site, Supply, recorded

# Shapes that suit a portrait phone, smallest first. A pack uses as many as its size warrants.
SHAPES = sorted(
    [
        *(Size(r, c) for r, c in product(range(3, 14), repeat=2) if c - 2 <= r <= 2 * c),
        *(Size(rows, 10) for rows in range(14, 18)),
    ],
    key=lambda size: (size.rows * size.columns, size.columns),
)
REPEATED = Dropped("the same grid as another board, or its transpose")
UNWANTED = Dropped("not one of the sizes asked for")
MOST_FAILURES = 12  # jobs in a row that give no board, before the build gives up
MOST_THEMED_FAILURES = 4  # or passes over a shape that the featured words do not suit
SLOW_CELLS = 2_000  # with this many to cut, workers are worth starting at once
LEAST_WAVE, WAVE_SHARE = 2, 16  # a wave is this share of all the grids before it
CANDIDATES = 24  # for a retired stage


def _sizes(value: object) -> tuple[Size, ...]:
    """One size, or a list of them. Two numbers in a tuple are one size."""
    size = size_up_to(limits.BOARD_SIDE)
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], int):
        return (size(value),)
    return tuple(map(size, value if isinstance(value, list | tuple) else [value]))


class BoardSupplyOptions(BoardOptions):
    size: tuple[Size, ...] = option(
        _sizes, "A shape to use. May repeat.", "SIZE", default=(), repeats=True
    )


class Job(NamedTuple):
    name: str
    seed: int
    filled: Filled


def run_job(maker: BoardMaker, job: Job) -> Board | Dropped:
    try:
        return make(BoardRecipe(maker, size_of(job.filled.grid), job.filled), job.seed)
    except NoBoardError as error:
        return error.dropped


def run_fill(
    maker: BoardMaker, used: Mapping[Letters, int], job: tuple[Size, int]
) -> Filled | Dropped:
    try:
        return maker.fill(*job, used)
    except NoBoardError as error:
        return error.dropped


def different_grids(
    maker: BoardMaker, size: Size, wanted: int, seed: int, runner: Runner
) -> Iterator[SourceGrid]:
    seen, used = Lookalikes(), Counter[Letters]()
    seeds = (derive(seed, "grid", number) for number in count())
    made = repeats = 0
    while made < wanted:
        wave = islice(seeds, min(wanted - made, max(LEAST_WAVE, made // WAVE_SHARE)))
        for filled in runner.map(partial(maker.fill, size, used=dict(used)), wave):
            repeats = repeats + 1 if filled.grid in seen else 0
            if repeats > MOST_REPEATS:
                raise NoPuzzleError(
                    f"only {made:,} different {size} grids came out. Ask for fewer."
                )
            if not repeats:
                seen.add(filled.grid)
                used.update(filled.entries)
                made += 1
                yield filled.grid


def _for_new_pack(options: BoardOptions) -> tuple[BoardWords, str]:
    """Its dictionary is the one that it will ship, and has the featured words too."""
    words = BoardWords.of(options)
    notice, shipped = (
        words.dictionary.notice,
        words.dictionary.for_pack(words.language, options.speller),
    )
    if not words.featured <= shipped.words:
        shipped = Dictionary(packed(shipped.words | words.featured))
    return replace(words, dictionary=shipped), notice


def _for_old_pack(options: BoardOptions, site: Site) -> tuple[BoardWords, str]:
    old = site.old
    assert old and old._dictionary
    featured = old._catalog.get("featured") if not (options.theme or options.feature) else None
    options = replace(options, feature=tuple(featured)) if featured else options
    kept = site.sources.get("stock")
    stock = english_stock() if kept == "english" else Stock(kept) if isinstance(kept, str) else None
    words = BoardWords.of(options, old._dictionary, stock)
    if given := options.own_dictionary():
        extra = {options.speller.spell(text) for text in old._catalog.get("featured", ())}
        shipped = given.for_pack(words.language, options.speller)
        if old._dictionary.words not in (given.words, shipped.words | extra):
            raise InputError(
                "The old pack was proven under another dictionary. Leave out `dictionary`."
            )
    return words.scoring_only(), old._notice


def _to_keep(words: BoardWords) -> str | None:
    """The stock, unless an extension can tell it from the pack's dictionary."""
    own, dictionary = words.own_stock, words.dictionary
    if own is None:
        return None if dictionary.is_shipped else "english"
    is_plain = not own.has_frequencies and own.bands.keys() == dictionary.words
    return None if is_plain and not dictionary.is_shipped else own.text


class BoardSupply(Supply):
    def __init__(self, site: Site, options: BoardSupplyOptions, grids: Sequence[NamedGrid]) -> None:
        self._site, self._grids, self.is_bounded = site, grids, bool(grids)
        self._shapes = list(dict.fromkeys(map(board_size, options.size)))
        words, notice = _for_old_pack(options, site) if site.old else _for_new_pack(options)
        self._maker, self.unwanted = BoardMaker.of(options, words), words.unwanted
        for note in words.notes:
            site.say(note)
        earlier = site.old._catalog.get("featured", ()) if site.old else ()
        featured = sorted({*earlier, *map("".join, words.featured)})
        labels = present(language=words.language, made=recorded(options), featured=featured or None)
        self.makings = Makings(words.dictionary, notice, labels, present(stock=_to_keep(words)))
        self._used = Counter(
            entry
            for kept in site.kept
            for entry in self._maker.as_filled(kept.grid).entries  # type: ignore[arg-type]
        )
        self._filled = 0
        self._context = fingerprint(
            [VERSION, words.dictionary.hash, words.stock.hash, labels, options.title]
        )

    def _cut(self, jobs: list[Job]) -> Iterator[tuple[Job, Board | Dropped]]:
        """From the journal where an earlier run finished the job, and afresh where not."""
        maker, journal = self._maker, self._site.journal
        known = [journal.get([self._context, job]) for job in jobs]
        pending = [job for job, record in zip(jobs, known, strict=True) if not record]
        if done := len(jobs) - len(pending):
            self._site.say(f"Resuming: {done:,} of {len(jobs):,} boards were finished already.")
        slow = sum(len(row) for job in pending for row in job.filled.grid) > SLOW_CELLS
        fresh = self._site.runner.map(partial(run_job, maker), pending, slow)
        for job, record in zip(jobs, known, strict=True):
            if isinstance(record, dict):
                yield job, Board._read(record, _dictionary=maker.words.dictionary)
            elif record:
                yield job, Dropped(record)
            else:
                result = next(fresh)
                record = result.reason if isinstance(result, Dropped) else result._document()
                journal.put([self._context, job], record)
                yield job, result

    def _wave(self, jobs: list[tuple[Size, int]]) -> list[Filled | Dropped]:
        journal, key = self._site.journal, [self._context, jobs, sorted(self._used.items())]
        if (record := journal.get(key)) is None:
            run = partial(run_fill, self._maker, dict(self._used))
            record = list(self._site.runner.map(run, jobs, self._filled > WAVE_SHARE))
            journal.put(key, record)
        elif not self._filled:
            self._site.say("Resuming, with the grids that an earlier run filled.")
        return [Dropped(*each) if isinstance(each[0], str) else _filled(*each) for each in record]

    def _fill(
        self, sizes: list[Size], seeds: Iterator[int]
    ) -> Iterator[tuple[Size, Job | Dropped]]:
        """Small grids first, since they have the fewest words to choose from."""
        waiting = iter(sorted(sizes, key=lambda size: size.rows * size.columns))
        while wave := list(islice(waiting, max(LEAST_WAVE, self._filled // WAVE_SHARE))):
            jobs = [(size, next(seeds)) for size in wave]
            for (size, seed), filled in zip(jobs, self._wave(jobs), strict=True):
                self._filled += 1
                if isinstance(filled, Dropped) or filled.grid in self._site.seen:
                    yield size, filled if isinstance(filled, Dropped) else REPEATED
                    continue
                self._site.seen.add(filled.grid)
                self._used.update(filled.entries)
                yield size, Job(str(size), seed, filled)

    def _first_sizes(self, wanted: int) -> tuple[list[Size], list[Size]]:
        """The shapes in use, and the shape of each board."""
        kept, words = len(self._site.kept), self._maker.words
        most = len(self._shapes) or max(4, (kept + wanted) * 2 // 3)
        shapes = []
        for size in self._shapes or SHAPES:
            if words.featured and not words.fitting(size):
                self._site.say(f"Passed over {size}: {NO_ROOM.reason}.")
            elif shapes.append(size) or len(shapes) == most:  # type: ignore[func-returns-value]
                break
        if not shapes:
            raise NoPuzzleError(f"{NO_ROOM.reason}. Choose another `size`.", impossible=True)
        if kept:  # A pack that grows should get harder, so it starts from its largest shapes.
            return shapes, list(islice(cycle(shapes[::-1]), wanted))
        small = [size for size in shapes if size.rows * size.columns <= order.SMALL_CELLS]
        if self._shapes or not 0 < len(small) < order.SMALL_STAGES:
            return shapes, list(islice(cycle(shapes), wanted))
        opening = islice(cycle(small), order.SMALL_STAGES - len(small))
        return shapes, [*opening, *islice(cycle(shapes), wanted)][:wanted]

    def _from_nothing(self, wanted: int, progress: Progress) -> list[Puzzle]:
        site, boards = self._site, list[Puzzle]()
        seeds = (derive(site.seed, "board", number) for number in count(len(site.kept)))
        shapes, sizes = self._first_sizes(wanted)
        failures, repeats = Counter[Size](), Counter[Size]()  # since the last board of each size

        def again(size: Size, dropped: Dropped) -> Size:
            """The shape to try next, in place of one that gave no board."""
            site.dropped[dropped.reason] += 1
            (repeats if dropped == REPEATED else failures)[size] += 1
            is_themed = self._maker.words.featured and dropped.reason in (
                UNFEATURED.reason,
                REPEATED.reason,
            )
            if (
                is_themed
                and failures[size] + repeats[size] >= MOST_THEMED_FAILURES
                and shapes != [size]
            ):
                if size in shapes:
                    site.say(f"Passed over {size}: the featured words gave no more grids.")
                    shapes.remove(size)
                cells = size.rows * size.columns
                return min(shapes, key=lambda other: abs(other.rows * other.columns - cells))
            if failures[size] > MOST_FAILURES or repeats[size] > MOST_REPEATS:
                raise NoPuzzleError(
                    f"no more {size} boards came out ({dropped.reason}). "
                    "Ask for fewer, choose other shapes with `size`, or give more words."
                )
            return size

        while sizes:
            filling, jobs, sizes = self._fill(sizes, seeds), [], []
            for size, job in filling:
                if isinstance(job, Dropped):
                    sizes.append(again(size, job))
                else:
                    del repeats[size]
                    jobs.append(job)
                    progress((2 * len(boards) + len(jobs)) / (2 * wanted))
            for done, (job, result) in enumerate(self._cut(jobs), 1):
                if isinstance(result, Dropped):
                    sizes.append(again(size_of(job.filled.grid), result))
                    continue
                del failures[result.size], repeats[result.size]
                boards.append(result)
                progress((2 * len(boards) + len(jobs) - done) / (2 * wanted))
        return boards

    def _drop(self, name: str, dropped: Dropped) -> None:
        self._site.dropped[dropped.reason] += 1
        self._site.say(f"Dropped {name}: {dropped.reason}.")

    def _from_grids(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        site, jobs, boards = self._site, [], list[Puzzle]()
        for name, grid in self._grids:
            for warning in self._maker.warnings(grid):
                site.say(f"Warning: {name}: {warning}")
            if self._shapes and size_of(grid) not in self._shapes:
                self._drop(name, UNWANTED)
            else:
                jobs.append(Job(name, site.seed, self._maker.as_filled(grid)))
        for done, (job, result) in enumerate(self._cut(jobs if wanted != 0 else []), 1):
            if isinstance(result, Dropped) or result.grid in site.seen:
                self._drop(job.name, result if isinstance(result, Dropped) else REPEATED)
            else:
                site.seen.add(result.grid)
                boards.append(result)
            progress(done / len(jobs))
            if len(boards) == wanted and done < len(jobs):
                site.say(f"The pack is full, so {len(jobs) - done:,} grids were not used.")
                break
        if len(boards) < (1 if wanted is None else wanted):
            raise NoPuzzleError(
                f"the grids gave only {len(boards):,} new boards. Give more, or fewer `boards`."
            )
        return boards

    def more(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        if self._grids:
            return self._from_grids(wanted, progress)
        boards = self._from_nothing(wanted, progress) if wanted else []
        if boards and (unused := self._maker.words.featured - self._used.keys()):
            named = listing(sorted(map("".join, unused)), MOST_NAMED)
            self._site.say(f"No board features {named}. More and larger boards hold more.")
        return boards

    def like(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        """Of its own shape first, and then of those nearest in size."""
        site, cells, words = self._site, len(puzzle.cells), self._maker.words
        usable = (s for s in self._shapes or SHAPES if not words.featured or words.fitting(s))
        near = sorted(usable, key=lambda size: abs(size.rows * size.columns - cells))
        for number, size in enumerate(islice(cycle([puzzle.size] * 8 + near[:4]), CANDIDATES)):
            seed = derive(site.seed, "replace", puzzle.id, number)
            filled = run_fill(self._maker, self._used, (size, seed))
            if not (isinstance(filled, Dropped) or filled.grid in site.seen):
                board = run_job(self._maker, Job("", seed, filled))
                yield from () if isinstance(board, Dropped) else (board,)


def _filled(grid: Iterable[Iterable[str]], lines: Iterable[Iterable[Iterable[str]]]) -> Filled:
    """The journal keeps tuples as lists."""
    return Filled(tuple(map(tuple, grid)), tuple(tuple(map(tuple, line)) for line in lines))
