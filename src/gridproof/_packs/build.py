"""Building a pack, from nothing or from the user's grids."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, cycle, islice, product
from os import PathLike
from typing import NamedTuple

from gridproof._core import VERSION, limits
from gridproof._core.chance import derive, seed_of
from gridproof._core.errors import InputError, NoPuzzleError
from gridproof._core.geometry import Size
from gridproof._core.options import option, path, size_up_to, whole
from gridproof._core.progress import OnNote, Progress
from gridproof._core.puzzle import present
from gridproof._engine.making import MOST_REPEATS, make
from gridproof._files.disk import real_path
from gridproof._files.folders import Folder
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._kinds.blocks.grids import NamedGrid, SourceGrid, size_of
from gridproof._kinds.blocks.options import BoardOptions
from gridproof._kinds.blocks.recipe import (
    BoardMaker,
    BoardRecipe,
    Dropped,
    NoBoardError,
    board_size,
)
from gridproof._kinds.blocks.value import Board, identity

from .assembling import assemble, can_grow
from .folder import is_pack, pack_folder, proven_pack, write_pack
from .journal import Journal
from .pack import Pack

SMALL_PACK = 24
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
SLOW_CELLS = 2_000  # with this many to fill, workers are worth starting at once


def _sizes(value: object) -> tuple[Size, ...]:
    """One size, or a list of them. Two numbers in a tuple are one size."""
    size = size_up_to(limits.BOARD_SIDE)
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], int):
        return (size(value),)
    return tuple(map(size, value if isinstance(value, list | tuple) else [value]))


class BuildOptions(RunOptions, BoardOptions):
    boards: int | None = option(
        whole(1, limits.PUZZLES), f"How many boards in all. [default: {SMALL_PACK}]", "N"
    )
    size: tuple[Size, ...] = option(
        _sizes, "A shape to use. May repeat.", "SIZE", default=(), repeats=True
    )
    extend: str | None = option(
        path, "Keep every stage of this pack, and add more after them.", "OLD_PACK"
    )


class Job(NamedTuple):
    name: str
    seed: int
    size: Size
    grid: SourceGrid | None = None  # None asks for a new one


def run_job(maker: BoardMaker, job: Job) -> Board | Dropped:
    try:
        return make(BoardRecipe(maker, job.size, job.grid), job.seed)
    except NoBoardError as error:
        return error.dropped


def different_grids(
    maker: BoardMaker, size: Size, wanted: int, seed: int, runner: Runner
) -> Iterator[SourceGrid]:
    seen: set[SourceGrid] = set()
    seeds = (derive(seed, "grid", number) for number in count())
    repeats = 0
    while len(seen) < wanted:
        for grid in runner.map(partial(maker.fill, size), islice(seeds, wanted - len(seen))):
            repeats = repeats + 1 if identity(grid) in seen else 0
            if repeats > MOST_REPEATS:
                raise NoPuzzleError(
                    f"only {len(seen):,} different {size} grids came out. Ask for fewer."
                )
            if not repeats:
                seen.add(identity(grid))
                yield grid


class Build:
    """One build. Making it refuses what is wrong with the request; `run` does the work."""

    def __init__(self, folder: Folder, options: BuildOptions, runner: Runner, say: OnNote) -> None:
        self._folder, self._options, self._runner, self._say = folder, options, runner, say
        self._shapes = list(dict.fromkeys(map(board_size, options.size)))
        self._maker = BoardMaker.of(options)
        self._old = self._old_pack(options.extend) if options.extend else None
        self._kept = self._old._puzzles() if self._old else []
        self._seen = {identity(board.grid) for board in self._kept}
        self._journal = Journal(folder.hidden("resume"))
        recorded = self._old.seed if self._old else self._journal.get("seed")
        self.seed = seed_of(recorded if options.seed is None else options.seed)
        self.boards: list[Board] = []
        self.dropped = Counter[str]()

    def _old_pack(self, path: str | PathLike[str]) -> Pack:
        old = proven_pack(path, self._runner)
        if not can_grow(old):
            raise InputError(
                f"{path} lacks its ratings or their frozen tables, so it cannot be extended. "
                "Build it anew."
            )
        if self._options.dictionary and self._maker.dictionary.hash != old._dictionary.hash:
            raise InputError(f"{path} was proven under another dictionary. Leave out `dictionary`.")
        self._maker = BoardMaker.of(self._options, old._dictionary)
        return old

    def _results(self, jobs: list[Job]) -> Iterator[tuple[Job, Board | Dropped]]:
        """From the journal where an earlier run finished the job, and afresh where not."""
        maker, journal, own = self._maker, self._journal, self._maker.options
        asked = [own.effort, own.language, own.ban, own.title, own.rule, own.no_rule, own.spell]
        context = [VERSION, maker.dictionary.hash, maker.common.hash, asked]
        known = [journal.get([context, job]) for job in jobs]
        pending = [job for job, record in zip(jobs, known, strict=True) if not record]
        if done := len(jobs) - len(pending):
            self._say(f"Resuming: {done:,} of {len(jobs):,} boards were finished already.")
        slow = sum(job.size.rows * job.size.columns for job in pending) > SLOW_CELLS
        fresh = self._runner.map(partial(run_job, maker), pending, slow)
        for job, record in zip(jobs, known, strict=True):
            if isinstance(record, dict):
                yield job, Board._read(record, _dictionary=maker.dictionary)
            elif record:
                yield job, Dropped(record)
            else:
                result = next(fresh)
                record = result.reason if isinstance(result, Dropped) else result._document()
                journal.put([context, job], record)
                yield job, result

    def _take(self, job: Job, result: Board | Dropped) -> Dropped | None:
        """Adds the board to the pack, or says why not."""
        if isinstance(result, Board) and identity(result.grid) in self._seen:
            result = REPEATED
        if isinstance(result, Dropped):
            self.dropped[result.reason] += 1
            if job.grid:
                self._say(f"Dropped {job.name}: {result.reason}.")
            return result
        self._seen.add(identity(result.grid))
        self.boards.append(result)
        return None

    def _from_nothing(self, wanted: int, progress: Progress) -> None:
        kept, numbers = len(self._kept), count(len(self._kept))
        shapes = self._shapes or SHAPES[: max(4, (kept + wanted) * 2 // 3)]
        if kept:  # A pack that grows should get harder, so it starts from its largest shapes.
            shapes = shapes[::-1]
        sizes = list(islice(cycle(shapes), wanted))
        failures, repeats = Counter[Size](), Counter[Size]()  # since the last board of each size
        while sizes:
            jobs = [
                Job(str(size), derive(self.seed, "board", next(numbers)), size) for size in sizes
            ]
            sizes = []
            for job, result in self._results(jobs):
                dropped = self._take(job, result)
                if not dropped:
                    del failures[job.size], repeats[job.size]
                    progress(len(self.boards) / wanted)
                    continue
                sizes.append(job.size)
                (repeats if dropped == REPEATED else failures)[job.size] += 1
                if failures[job.size] > MOST_FAILURES or repeats[job.size] > MOST_REPEATS:
                    raise NoPuzzleError(
                        f"no more {job.size} boards came out ({dropped.reason}). "
                        "Ask for fewer, choose other shapes with `size`, or give more words."
                    )

    def _from_grids(
        self, grids: Sequence[NamedGrid], wanted: int | None, progress: Progress
    ) -> None:
        jobs = []
        for name, grid in grids:
            job = Job(name, self.seed, size_of(grid), grid)
            if self._shapes and job.size not in self._shapes:
                self._take(job, UNWANTED)
            else:
                jobs.append(job)
        if wanted == 0:
            return
        for done, (job, result) in enumerate(self._results(jobs), 1):
            self._take(job, result)
            progress(done / len(jobs))
            if len(self.boards) == wanted:
                if done < len(jobs):
                    self._say(f"The pack is full, so {len(jobs) - done:,} grids were not used.")
                return
        if len(self.boards) < (wanted or 1):
            raise NoPuzzleError(
                f"the grids gave only {len(self.boards):,} new boards. Give more, or fewer "
                "`boards`."
            )

    def _wanted(self, has_grids: bool) -> int | None:
        """How many new boards, if the user has said."""
        total, kept = self._options.boards, len(self._kept)
        if total is None and self._old and not has_grids:
            raise InputError(
                f"Say how large the pack should grow: `boards`, more than its {kept:,}."
            )
        if total is not None and total < kept:
            raise InputError(
                f"`boards` counts the old pack's {kept:,} too, so give at least that many."
            )
        return None if total is None else total - kept

    def run(self, grids: Sequence[NamedGrid], progress: Progress) -> Pack:
        wanted = self._wanted(bool(grids))
        path, extend = self._folder.path, self._options.extend
        in_place = bool(extend and real_path(pack_folder(extend)) == real_path(path))
        if not in_place and is_pack(path):
            self._say(
                f"Warning: this replaces the pack in {path}, and players' progress with "
                "it. To add to that pack, press Ctrl-C and give `extend`."
            )
        for name, grid in grids:
            for warning in self._maker.warnings(grid):
                self._say(f"Warning: {name}: {warning}")
        if self._journal.get("seed") != self.seed:
            self._journal.put("seed", self.seed)
        try:
            if grids:
                self._from_grids(grids, wanted, progress)
            else:
                self._from_nothing(SMALL_PACK if wanted is None else wanted, progress)
        except NoPuzzleError:
            self._journal.discard()
            raise
        labels = present(seed=self.seed, title=self._options.title or None)
        pack = assemble(self.boards, self._maker.dictionary, self.dropped, self._old, **labels)
        write_pack(pack, self._folder, self._say, in_place)
        self._journal.discard()
        return pack
