"""Building a pack, from nothing or from the user's grids."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle, islice, product
from pathlib import Path
from typing import NamedTuple

from gridproof._api.boards import NamedGrid, board_maker, grid_size
from gridproof._core import VERSION
from gridproof._core.chance import derive, seed_of
from gridproof._core.errors import InputError, NoPuzzleError
from gridproof._core.geometry import Size
from gridproof._core.options import Settings
from gridproof._core.progress import Progress, quietly
from gridproof._core.puzzle import Document
from gridproof._engine.packs import Pack, assemble, can_grow
from gridproof._engine.recipe import MOST_REPEATS
from gridproof._files.disk import Transaction
from gridproof._jobs.runner import Runner
from gridproof._kinds.blocks.recipe import BoardMaker, Dropped, SourceGrid, identity, unfit

from .folder import is_pack, proven_pack, require_room_for_pack, write_pack
from .journal import Journal

SMALL_PACK = 24
# Shapes that suit a portrait phone, smallest first. A pack uses as many as its size warrants.
SHAPES = sorted(
    [
        *(Size(r, c) for r, c in product(range(3, 14), repeat=2) if c - 2 <= r <= 2 * c),
        *(Size(rows, 10) for rows in range(14, 18)),
    ],
    key=lambda size: (size.rows * size.columns, size.columns),
)
REPEATED = "the same grid as another board, or its transpose"
UNWANTED = "not one of the sizes asked for"
UNFILLED = "the common words filled no grid"
MOST_FAILURES = 12  # jobs in a row that give no board, before the build gives up


class Job(NamedTuple):
    name: str
    seed: int
    size: Size
    grid: SourceGrid | None = None  # None asks for a new one


def run_job(maker: BoardMaker, job: Job) -> Document | str:
    """A proven board, or why there is none."""
    try:
        made = maker.cut(job.grid or maker.fill(job.size, job.seed), job.seed)
    except NoPuzzleError:
        return UNFILLED
    return made.reason if isinstance(made, Dropped) else made.document


def _shapes(settings: Settings, total: int) -> list[Size]:
    shapes = list(dict.fromkeys(map(grid_size, settings["size"])))
    for shape in shapes:
        if dropped := unfit(shape):
            raise InputError(
                f"--size {shape} cannot make a board: {dropped.reason}. Choose another."
            )
    return shapes or SHAPES[: max(4, total * 2 // 3)]


class Build:
    def __init__(
        self, folder: Path, settings: Settings, runner: Runner, say: Callable[[str], None]
    ) -> None:
        require_room_for_pack(folder)
        self.folder, self.settings, self._runner, self._say = folder, settings, runner, say
        self.maker = board_maker(settings)
        self.old = self._old_pack() if settings["extend"] else None
        self.boards: list[Document] = []
        self.dropped = Counter[str]()
        self._kept = list(self.old.boards.values()) if self.old else []
        self._seen = {identity(board["grid"]) for board in self._kept}
        self._journal = Journal(folder)
        recorded = self.old.catalog.get("seed") if self.old else self._journal.get("seed")
        self.seed = seed_of(recorded if settings["seed"] is None else settings["seed"])

    def _old_pack(self) -> Pack:
        path = self.settings["extend"]
        old = proven_pack(path, self._runner)
        if not can_grow(old):
            raise InputError(
                f"{path} lacks its ratings or their frozen tables, so it cannot be extended. "
                "Build it anew."
            )
        if self.settings["dictionary"] and self.maker.dictionary.hash != old.dictionary.hash:
            raise InputError(f"{path} was proven under another dictionary. Leave out --dictionary.")
        self.maker = board_maker(self.settings, old.dictionary)
        return old

    def _results(self, jobs: list[Job]) -> Iterator[tuple[Job, Document | str]]:
        maker, journal = self.maker, self._journal
        options = {
            name: maker.settings[name]
            for name in ("effort", "language", "ban", "title", "rule", "no_rule", "spell")
        }
        context = [VERSION, maker.dictionary.hash, maker.common.hash, options]
        known = [journal.get([context, job]) for job in jobs]
        if done := sum(map(bool, known)):
            self._say(f"Resuming: {done:,} of {len(jobs):,} boards were finished already.")
        pending = [job for job, result in zip(jobs, known, strict=True) if not result]
        slow = sum(job.size.rows * job.size.columns for job in pending) > 2_000
        fresh = self._runner.map(partial(run_job, maker), pending, slow)
        for job, result in zip(jobs, known, strict=True):
            if not result:
                result = next(fresh)
                journal.put([context, job], result)
            yield job, result

    def _take(self, job: Job, result: Document | str) -> bool:
        if not isinstance(result, str) and identity(result["grid"]) in self._seen:
            result = REPEATED
        if isinstance(result, str):
            self.dropped[result] += 1
            if job.grid:
                self._say(f"Dropped {job.name}: {result}.")
            return False
        self._seen.add(identity(result["grid"]))
        self.boards.append(result)
        return True

    def _from_nothing(self, wanted: int, progress: Progress) -> None:
        first, numbers = len(self._kept), count(len(self._kept))
        # A pack that grows should get harder, so an extension starts from its largest shapes.
        shapes = _shapes(self.settings, first + wanted)[:: -1 if first else 1]
        sizes, misses = list(islice(cycle(shapes), wanted)), Counter[tuple[Size, bool]]()
        while sizes:
            jobs = [
                Job(str(size), derive(self.seed, "board", next(numbers)), size) for size in sizes
            ]
            sizes = []
            for job, result in self._results(jobs):
                if self._take(job, result):
                    del misses[job.size, True], misses[job.size, False]
                    progress(len(self.boards) / wanted)
                    continue
                sizes.append(job.size)
                failed = isinstance(result, str)
                misses[job.size, failed] += 1
                if misses[job.size, failed] > (MOST_FAILURES if failed else MOST_REPEATS):
                    cause = result if failed else f"each is {REPEATED}"
                    raise NoPuzzleError(
                        f"no more {job.size} boards came out ({cause}). "
                        "Ask for fewer, choose other shapes with --size, or give more words."
                    )

    def _from_grids(
        self, grids: Sequence[NamedGrid], wanted: int | None, progress: Progress
    ) -> None:
        shapes = _shapes(self.settings, 0) if self.settings["size"] else None
        jobs = []
        for name, grid in grids:
            job = Job(name, self.seed, Size(len(grid), len(grid[0])), grid)
            if shapes and job.size not in shapes:
                self._take(job, UNWANTED)
            else:
                jobs.append(job)
        for done, (job, result) in enumerate(self._results(jobs) if wanted != 0 else (), 1):
            self._take(job, result)
            progress(done / len(jobs))
            if len(self.boards) == wanted:
                if done < len(jobs):
                    self._say(f"The pack is full, so {len(jobs) - done:,} grids were not used.")
                return
        if len(self.boards) < (wanted if wanted is not None else 1):
            raise NoPuzzleError(
                f"the grids gave only {len(self.boards):,} new boards. Give more, or "
                "fewer --boards."
            )

    def _wanted(self, has_grids: bool) -> int | None:
        total, kept = self.settings["boards"], len(self._kept)
        if total is None and self.old and not has_grids:
            raise InputError(
                f"Say how large the pack should grow: --boards, more than its {kept:,}."
            )
        if total is not None and total < kept:
            raise InputError(
                f"--boards counts the old pack's {kept:,} too, so give at least that many."
            )
        return None if total is None else total - kept

    def run(self, grids: Sequence[NamedGrid], progress: Progress = quietly) -> Pack:
        wanted = self._wanted(bool(grids))
        if not grids:
            _shapes(self.settings, 0)  # A bad size is refused before anything is written.
        if not self.old and is_pack(self.folder):
            self._say(
                f"Warning: this replaces the pack in {self.folder}, and players' progress with it. "
                "To add to that pack, press Ctrl-C and give --extend."
            )
        for name, grid in grids:
            for warning in self.maker.warnings(grid):
                self._say(f"Warning: {name}: {warning}")
        self._journal.put("seed", self.seed)
        try:
            if grids:
                self._from_grids(grids, wanted, progress)
            else:
                self._from_nothing(SMALL_PACK if wanted is None else wanted, progress)
        except NoPuzzleError:
            self._journal.discard()
            raise
        records: Document = {"seed": self.seed}
        records |= {"title": self.settings["title"]} if self.settings["title"] else {}
        pack = assemble(self.boards, self.maker.dictionary, self.dropped, self.old, **records)
        with Transaction() as transaction:
            write_pack(pack, self.folder, transaction)
        self._journal.discard()
        return pack
