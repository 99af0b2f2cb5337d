"""From a dictionary and options to filled grids, and from a grid to boards for the checker."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import chain
from typing import NamedTuple, Self

from gridproof._base.errors import InputError, NoPuzzleError, NotProvenError, counted
from gridproof._base.geometry import Letters, Size
from gridproof._base.progress import Progress
from gridproof._puzzle.recipe import Recipe
from gridproof._words.languages import writing_of
from gridproof._words.wordlist import WordList

from .entries import placed, split_grid
from .grids import Filled, SourceGrid, grid_size, read_grids, runs_in, size_of
from .options import BoardOptions, OneBoardOptions
from .puzzle import Board
from .tray import with_tray
from .walks import with_walks
from .words import BoardWords

MOST_ROWS_PER_COLUMN = 2
FEWEST_CELLS = 8
# A board is published only if the checker needs no more than this share of its usual budget,
# unless so many cuts in a row have needed more.
CHECKING_EFFORT = 0.1
MOST_SLOW_CUTS = 12


class Dropped(NamedTuple):
    """Why a grid gave no board. A pack's catalogue counts these by reason."""

    reason: str
    impossible: bool = False


TOO_TALL = Dropped("more than two rows a column", impossible=True)
TOO_SMALL = Dropped("too small for four blocks", impossible=True)
UNFILLED = Dropped("the common words filled no grid")
NO_ROOM = Dropped("no featured word fits the shape", impossible=True)
UNFEATURED = Dropped("no grid held enough featured words")
BEATEN = Dropped("every cut was beaten")
RUDE = Dropped("every cut had a block that reads rudely")
UNDECIDED = Dropped("no cut was decided within the budget")


class NoBoardError(NoPuzzleError):
    def __init__(self, dropped: Dropped, message: str = "") -> None:
        message = message or f"the grid gave no board: {dropped.reason}."
        super().__init__(message, impossible=dropped.impossible)
        self.dropped = dropped

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.dropped, self._reason)


def _unfit(size: Size) -> Dropped | None:
    if size.rows > MOST_ROWS_PER_COLUMN * size.columns:
        return TOO_TALL
    return TOO_SMALL if size.rows * size.columns < FEWEST_CELLS else None


def board_size(value: object) -> Size:
    size = grid_size(value)
    if dropped := _unfit(size):
        raise InputError(f'`size="{size}"` cannot make a board: {dropped.reason}. Choose another.')
    return size


@dataclass(frozen=True)
class BoardMaker:
    """Everything that a worker needs, to fill or cut any grid."""

    words: BoardWords
    options: BoardOptions

    @classmethod
    def of(cls, options: BoardOptions, words: BoardWords | None = None) -> Self:
        if not (find_spec("numpy") and find_spec("numba")):
            raise InputError(
                "Block boards need the [blocks] extra, gridproof[blocks]. In Gridproof's folder, "
                'run: pip install ".[blocks]"'
            )
        words = replace(words or BoardWords.of(options), own_stock=None)
        # The options may hold every word again, and travel with each job.
        return cls(words, replace(options, dictionary=None, common=None, feature=None))

    def warnings(self, grid: SourceGrid) -> Iterator[str]:
        """What a user should know about a grid of their own. It is cut all the same."""
        runs = runs_in(grid)
        if rude := sorted(runs & self.words.rude):
            yield f"a rude word reads in it: {rude[0][0]}{'*' * (len(rude[0]) - 1)}."
        elif grim := sorted(runs & self.words.unsuitable):
            yield f"{''.join(grim[0])} reads in it, which may not suit a family game."
        if runs.isdisjoint(self.words.dictionary.words):
            yield "it holds no word of the dictionary, so it scores 0. Check `dictionary`."
        elif self.words.featured and runs.isdisjoint(self.words.featured):
            yield "it holds no featured word."

    def fill(self, size: Size, seed: int, used: Mapping[Letters, int] | None = None) -> Filled:
        """`used` counts the entries of other boards, which this one should not repeat."""
        from .generator.fill import Wishes, fill

        words = self.words
        if words.featured and not words.fitting(size):
            raise NoBoardError(
                NO_ROOM, f"no featured word fits a line of a {size} grid. Choose another size."
            )
        wishes = Wishes(words.stock, words.barred, words.featured, words.needed(size), used or {})
        filled = fill(size, wishes, seed)
        if not filled and words.featured:
            raise NoBoardError(
                UNFEATURED,
                f"no {size} grid was found with {counted(wishes.needed, 'featured word')}. "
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

    def as_filled(self, grid: SourceGrid) -> Filled:
        """A grid from elsewhere, with each line that is a run of words split into them."""
        words = self.words
        everyday = (
            words.stock.bands.keys() | words.featured if words.featured else words.stock.bands
        )
        return Filled(grid, tuple(map(tuple, split_grid(grid, everyday, words.dictionary.words))))

    def cuts(self, filled: Filled, seed: int) -> Iterator[Board]:
        """Boards that the generator's own search could not beat, with the smallest blocks first."""
        from .generator.cutter import standing_cuts

        grid, dictionary = filled.grid, self.words.dictionary
        if dropped := _unfit(size_of(grid)):
            raise NoBoardError(dropped)
        failures = Counter[str]()
        words, rude, effort = dictionary.words, self.words.unwanted, self.options.effort
        # A user's own grid may hold a rude word that no cut breaks up. They are warned of it, and
        # as a last resort it may stay whole.
        lists = dict.fromkeys([rude, rude - runs_in(grid)])
        searches = (standing_cuts(grid, words, each, seed, effort, failures) for each in lists)
        for cut in chain.from_iterable(searches):
            board = replace(
                cut,
                title=self.options.title,
                language=self.options.language or writing_of(sum(grid, ())).language,
                seed=seed,
                entries=tuple(placed(filled.lines, len(grid), words, self.words.featured)),
                dictionary=dictionary,
                dictionary_hash=dictionary.hash,
            )
            yield with_tray(with_walks(board))
            failures["undecided"] += 1  # or the engine would not be asking for another
        if set(failures) == {"rude"}:
            raise NoBoardError(RUDE)
        raise NoBoardError(
            BEATEN if failures["beaten"] and not failures["undecided"] else UNDECIDED
        )


def _require_sound(filled: Filled, words: BoardWords) -> None:
    """Read a grid back, the plain way, before anyone sees it."""
    grid, entries = filled.grid, filled.entries
    sound = (
        [*grid, *zip(*grid, strict=True)] == [sum(line, ()) for line in filled.lines]
        and all(entry in words.stock.bands or entry in words.featured for entry in entries)
        and len(set(entries)) == len(entries)
        and len(words.featured.intersection(entries)) >= words.needed(size_of(grid))
        and words.barred.isdisjoint(runs_in(grid))
    )
    if not sound:
        raise NotProvenError(
            "A generated grid broke its own rules, so it is not used. Please report this."
        )


class BoardRecipe(Recipe[Board, OneBoardOptions]):
    """A board for any seed: from a new grid of one size, or from the grid given."""

    puzzle = Board
    option_group = OneBoardOptions
    about = "Make word-block boards and level packs."
    example_options = {"size": "3x3"}
    extra = "blocks"

    def __init__(self, words: WordList | None, options: OneBoardOptions) -> None:
        if words is not None:
            raise InputError(
                "A board is built from a dictionary, not a list. Give the words as `common`."
            )
        super().__init__(None, options)
        self.maker = maker = BoardMaker.of(options, BoardWords.of(options).scoring_only())
        self.size, self.notes = board_size(options.size), list(maker.words.notes)
        self.filled: Filled | None = None
        if options.grid is not None:
            name, grid = next(read_grids([options.grid], options))
            self.notes = [f"{name}: {warning}" for warning in maker.warnings(grid)]
            self.filled = maker.as_filled(grid)

    @classmethod
    def of_grid(cls, maker: BoardMaker, filled: Filled) -> Self:
        """Return the recipe that cuts a grid which is filled already."""
        recipe = cls.__new__(cls)
        recipe.maker, recipe.size, recipe.filled = maker, size_of(filled.grid), filled
        return recipe

    def drafts(self, seed: int, progress: Progress) -> Iterator[Board]:
        return self.maker.cuts(self.filled or self.maker.fill(self.size, seed), seed)

    def checking_effort(self, draft_number: int) -> float:
        if draft_number >= MOST_SLOW_CUTS:
            return 1.0
        return min(1.0, CHECKING_EFFORT * self.maker.options.effort)

    def signature(self) -> object:
        words, grid = self.maker.words, self.filled and self.filled.grid
        title, featured = self.maker.options.title, sorted(words.featured)
        return [Board.kind, self.size, grid, title, words.stock.hash, featured]
