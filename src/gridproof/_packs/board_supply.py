"""New boards for a pack: from the user's grids, or filled so that they seldom share a word.

Grids are filled in *waves*. Each is told the entries of all earlier waves, and avoids them. A
wave's size depends only on how many grids came before, so any number of workers gives the same.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, cycle, islice
from typing import NamedTuple, cast

from gridproof._base import VERSION, limits
from gridproof._base.chance import derive
from gridproof._base.documents import fingerprint, present
from gridproof._base.errors import NoPuzzleError, listing
from gridproof._base.geometry import Letters, Size
from gridproof._base.options import option, size_up_to
from gridproof._base.progress import Progress
from gridproof._base.workers import Runner
from gridproof._kinds.blocks.grids import Filled, NamedGrid, SourceGrid, size_of
from gridproof._kinds.blocks.options import BoardOptions
from gridproof._kinds.blocks.puzzle import Board
from gridproof._kinds.blocks.recipe import (
    BoardMaker,
    BoardRecipe,
    Dropped,
    NoBoardError,
    board_size,
)
from gridproof._kinds.blocks.words import MOST_NAMED
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import MOST_REPEATS

from .assembling import Makings
from .board_shapes import REPEATED, SHAPES, Shapes
from .board_words import featured_in, for_new_pack, for_old_pack, stock_to_keep
from .lookalikes import Lookalikes
from .supply import Site, Supply, recorded

UNWANTED = Dropped("not one of the sizes asked for")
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
        return BoardRecipe.of_grid(maker, job.filled).make(job.seed)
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


class BoardSupply(Supply):
    def __init__(self, site: Site, options: BoardSupplyOptions, grids: Sequence[NamedGrid]) -> None:
        self._site, self._grids, self.is_bounded = site, grids, bool(grids)
        self._shapes = list(dict.fromkeys(map(board_size, options.size)))
        words, notice = for_old_pack(options, site) if site.old else for_new_pack(options)
        self._maker, self.unwanted = BoardMaker.of(options, words), words.unwanted
        for note in words.notes:
            site.say(note)
        featured = sorted({*featured_in(site.old), *map("".join, words.featured)})
        labels = present(language=words.language, made=recorded(options), featured=featured or None)
        self.makings = Makings(
            words.dictionary, notice, labels, present(stock=stock_to_keep(words))
        )
        kept = (self._maker.as_filled(cast(Board, board).grid) for board in site.kept)
        self._used = Counter(entry for filled in kept for entry in filled.entries)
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
                yield job, Board.from_document(record, dictionary=maker.words.dictionary)
            elif record:
                yield job, Dropped(record)
            else:
                result = next(fresh)
                record = result.reason if isinstance(result, Dropped) else result.document()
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

    def _from_nothing(self, wanted: int, progress: Progress) -> list[Puzzle]:
        site, boards = self._site, list[Puzzle]()
        seeds = (derive(site.seed, "board", number) for number in count(len(site.kept)))
        shapes = Shapes(self._shapes, self._maker.words, site, wanted)
        sizes = shapes.first_sizes()
        while sizes:
            filling, jobs, sizes = self._fill(sizes, seeds), [], []
            for size, job in filling:
                if isinstance(job, Dropped):
                    sizes.append(shapes.in_place_of(size, job))
                else:
                    shapes.note_filled(size)
                    jobs.append(job)
                    progress((2 * len(boards) + len(jobs)) / (2 * wanted))
            for done, (job, result) in enumerate(self._cut(jobs), 1):
                if isinstance(result, Dropped):
                    sizes.append(shapes.in_place_of(size_of(job.filled.grid), result))
                    continue
                shapes.note_cut(result.size)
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
