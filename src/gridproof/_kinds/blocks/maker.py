"""Filling grids with words, and cutting them into boards for the checker."""

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from itertools import chain, count, islice

from gridproof._base.chance import derive
from gridproof._base.errors import InputError, NoPuzzleError, NotProvenError, counted
from gridproof._base.geometry import Letters, Size
from gridproof._base.progress import Progress
from gridproof._base.workers import Runner
from gridproof._puzzle.recipe import MOST_REPEATS, Recipe
from gridproof._puzzle.supply import SeenPuzzles
from gridproof._words.languages import writing_of

from .grids import FilledGrid, FullGrid, grid_size, placed_entries, runs_in, size_of, split_grid
from .options import BoardOptions, CutOptions
from .puzzle import Board
from .rating import with_walks
from .tray import with_tray
from .words import BoardWords

MOST_ROWS_PER_COLUMN = 2
FEWEST_CELLS = 8
# A board is published only if the checker needs no more than this share of its usual budget,
# unless so many cuts in a row have needed more.
CHECKING_EFFORT = 0.1
MOST_SLOW_CUTS = 12
# Grids are filled in *waves*, and each avoids the entries of all earlier waves. A wave's size
# depends only on how many grids came before, so any number of workers gives the same grids.
LEAST_WAVE, WAVE_SHARE = 2, 16

# The reasons that a grid gave no board. A pack's catalogue counts them.
TOO_TALL = "more than two rows a column"
TOO_SMALL = "too small for four blocks"
UNFILLED = "the common words filled no grid"
NO_ROOM = "no featured word fits the shape"
UNFEATURED = "no grid held enough featured words"
BEATEN = "every cut was beaten"
RUDE = "every cut had a block that reads rudely"
UNDECIDED = "no cut was decided within the budget"
IMPOSSIBLE = (TOO_TALL, TOO_SMALL, NO_ROOM)  # No other seed would help.


class NoBoardError(NoPuzzleError):
    def __init__(self, reason: str, message: str = "") -> None:
        message = message or f"the grid gave no board: {reason}."
        super().__init__(message, impossible=reason in IMPOSSIBLE)
        self.reason, self._arguments = reason, (reason, message)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), self._arguments


def wave_size(filled: int) -> int:
    """Return how many grids to fill at once, after so many have been filled."""
    return max(LEAST_WAVE, filled // WAVE_SHARE)


def _unfit(size: Size) -> str | None:
    """Return the reason that no grid of this size makes a board, if there is one."""
    if size.rows > MOST_ROWS_PER_COLUMN * size.columns:
        return TOO_TALL
    return TOO_SMALL if size.rows * size.columns < FEWEST_CELLS else None


def board_size(value: object) -> Size:
    """Read a board's size, and refuse one that cannot be filled and cut."""
    size = grid_size(value)
    if reason := _unfit(size):
        raise InputError(f'`size="{size}"` cannot make a board: {reason}. Choose another.')
    return size


class BoardMaker(Recipe[Board, CutOptions]):
    """Fills grids and cuts them. It is small enough to send to a worker with every job."""

    size = Size(6, 6)  # of the grid that `make` fills
    filled: FilledGrid | None = None  # a grid for `make` to cut instead

    def __init__(self, options: BoardOptions, words: BoardWords | None = None) -> None:
        if not (find_spec("numpy") and find_spec("numba")):
            raise InputError(
                "Block boards need the [blocks] extra, gridproof[blocks]. In Gridproof's folder, "
                'run: pip install ".[blocks]"'
            )
        # The other options may hold every word again.
        own = {name: getattr(options, name) for name in ("title", "language", "seed", "effort")}
        super().__init__(None, CutOptions(**own))
        self.words = replace(words or BoardWords.of(options), own_stock=None)
        self.notes = list(self.words.notes)

    def warnings(self, grid: FullGrid) -> Iterator[str]:
        """Yield what a user should know about a grid of their own, which is cut all the same."""
        runs = runs_in(grid)
        if rude := sorted(runs & self.words.rude):
            yield f"a rude word reads in it: {rude[0][0]}{'*' * (len(rude[0]) - 1)}."
        elif grim := sorted(runs & self.words.unsuitable):
            yield f"{''.join(grim[0])} reads in it, which may not suit a family game."
        if runs.isdisjoint(self.words.dictionary.words):
            yield "it holds no word of the dictionary, so it scores 0. Check `dictionary`."
        elif self.words.featured and runs.isdisjoint(self.words.featured):
            yield "it holds no featured word."

    def fill(self, size: Size, seed: int, used: Mapping[Letters, int] | None = None) -> FilledGrid:
        """Return a new grid that seldom repeats the entries that `used` counts in other grids."""
        from .generator.fill import fill

        words = self.words
        if not words.suits(size):
            raise NoBoardError(
                NO_ROOM, f"no featured word fits a line of a {size} grid. Choose another size."
            )
        needed = words.featured_needed(size)
        filled = fill(size, words, seed, used or {})
        if used and not filled:  # The search may have been steered away from every grid there is.
            filled = fill(size, words, seed, {})
        if not filled and words.featured:
            raise NoBoardError(
                UNFEATURED,
                f"no {size} grid was found with {counted(needed, 'featured word')}. "
                "Feature more words, short ones above all, or choose another size.",
            )
        if not filled:
            raise NoBoardError(
                UNFILLED,
                f"the {len(words.stock.bands):,} common words filled no {size} grid. "
                "Give more words, short ones above all, or another size.",
            )
        _require_sound(filled, words)
        return filled

    def different_grids(self, size: Size, wanted: int, runner: Runner) -> Iterator[FullGrid]:
        """Yield `wanted` grids that are no near-duplicates, and seldom share an entry."""
        seen, used = SeenPuzzles(), Counter[Letters]()
        seeds = (derive(self.seed, "grid", number) for number in count())
        made = repeats = 0
        while made < wanted:
            wave = islice(seeds, min(wanted - made, wave_size(made)))
            for filled in runner.map(partial(self.fill, size, used=dict(used)), wave):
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

    def as_filled(self, grid: FullGrid) -> FilledGrid:
        """Return a user's grid, with each line that is a run of words split into them."""
        stock, featured = self.words.stock.bands, self.words.featured
        everyday = stock.keys() | featured if featured else stock
        lines = split_grid(grid, everyday, self.words.dictionary.words)
        return FilledGrid(grid, tuple(map(tuple, lines)))

    def cut(self, filled: FilledGrid, seed: int) -> Board:
        """Return a proven board of this grid, or raise `NoBoardError`."""
        twin = copy(self)
        twin.filled = filled
        return twin.make(seed)

    def try_fill(self, used: Mapping[Letters, int], job: tuple[Size, int]) -> FilledGrid | str:
        """Return a grid for a size and a seed, or the reason that there is none."""
        try:
            return self.fill(*job, used)
        except NoBoardError as error:
            return error.reason

    def try_cut(self, job: tuple[FilledGrid, int]) -> Board | str:
        """Return a proven board for a grid and a seed, or the reason that there is none."""
        try:
            return self.cut(*job)
        except NoBoardError as error:
            return error.reason

    def drafts(self, seed: int, progress: Progress) -> Iterator[Board]:
        """Yield boards that the generator's own search could not beat, smallest blocks first."""
        from .generator.cutter import standing_cuts

        filled = self.filled or self.fill(self.size, seed)
        grid, dictionary = filled.grid, self.words.dictionary
        if reason := _unfit(size_of(grid)):
            raise NoBoardError(reason)
        failures = Counter[str]()
        words, rude, effort = dictionary.words, self.words.unwanted, self.options.effort
        # A user's own grid may hold a rude word that no cut breaks up. They are warned of it, and
        # as a last resort it may stay whole.
        # One that lies inside an innocent featured word, as in GRAPE, may not.
        featured = self.words.featured.intersection(filled.entries)
        inside = {run for word in featured for run in runs_in((word,))} - featured
        lists = dict.fromkeys([rude, rude - (runs_in(grid) - inside)])
        searches = (standing_cuts(grid, words, each, seed, effort, failures) for each in lists)
        for cut in chain.from_iterable(searches):
            board = replace(
                cut,
                title=self.options.title,
                language=self.options.language or writing_of(sum(grid, ())).language,
                seed=seed,
                entries=tuple(placed_entries(filled.lines, len(grid), words, self.words.featured)),
                dictionary=dictionary,
                dictionary_hash=dictionary.hash,
            )
            yield with_tray(with_walks(board))
            failures["undecided"] += 1  # Another is asked for only if the checker could not decide.
        if set(failures) == {"rude"}:
            raise NoBoardError(RUDE)
        is_beaten = failures["beaten"] and not failures["undecided"]
        raise NoBoardError(BEATEN if is_beaten else UNDECIDED)

    def checking_effort(self, draft_number: int) -> float:
        if draft_number >= MOST_SLOW_CUTS:
            return 1.0
        return min(1.0, CHECKING_EFFORT * self.options.effort)

    def signature(self) -> object:
        words, grid = self.words, self.filled and self.filled.grid
        title, featured = self.options.title, sorted(words.featured)
        return [Board.kind, self.size, grid, title, words.stock.hash, featured]


def _require_sound(filled: FilledGrid, words: BoardWords) -> None:
    """Raise unless a generated grid keeps its rules, checked without the generator's code."""
    grid, entries = filled.grid, filled.entries
    sound = (
        [*grid, *zip(*grid, strict=True)] == [sum(line, ()) for line in filled.lines]
        and all(entry in words.stock.bands or entry in words.featured for entry in entries)
        and len(set(entries)) == len(entries)
        and len(words.featured.intersection(entries)) >= words.featured_needed(size_of(grid))
        and not any(map(words.barred_in, filled.lines))
    )
    if not sound:
        raise NotProvenError(
            "A generated grid broke its own rules, so it is not used. Please report this."
        )
