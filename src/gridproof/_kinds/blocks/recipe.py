"""From a dictionary and options to filled grids, and from a grid to boards for the checker."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from itertools import chain
from typing import NamedTuple, Self

from gridproof._core.chance import seed_of
from gridproof._core.errors import InputError, NoPuzzleError, NotProvenError
from gridproof._core.geometry import Letters, Size
from gridproof._core.progress import Progress
from gridproof._kinds.kind import Recipe
from gridproof._language import blocklists
from gridproof._language.dictionary import Dictionary, english
from gridproof._language.languages import writing_of
from gridproof._language.wordlist import WordList

from .grids import SourceGrid, grid_size, read_grids, runs_in, size_of
from .options import BoardOptions, OneBoardOptions
from .tray import with_tray
from .value import Board
from .walks import with_walks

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

    dictionary: Dictionary  # the words that score
    common: Dictionary  # the words that grids are built from
    options: BoardOptions

    @classmethod
    def of(cls, options: BoardOptions, fixed: Dictionary | None = None) -> Self:
        """A `fixed` dictionary, such as that of a pack being extended, overrules the options."""
        if not (find_spec("numpy") and find_spec("numba")):
            raise InputError(
                "Block boards need the [blocks] extra, gridproof[blocks]. In Gridproof's folder, "
                'run: pip install ".[blocks]"'
            )
        common = options.open_dictionary(options.common)
        dictionary = fixed or options.own_dictionary() or common or english()
        common = common or (english("common") if dictionary.is_shipped else dictionary)
        # The options may hold every word again, and travel with each job.
        return cls(dictionary, common, replace(options, dictionary=None, common=None))

    def _rude(self) -> frozenset[Letters]:
        speller = self.options.speller
        name = self.options.language or writing_of(self.common.text[-2000:].upper()).language
        banned = frozenset(filter(None, map(speller.spell, self.options.ban)))
        if name not in blocklists.available():
            return banned
        return banned | blocklists.current(name, speller)[0]

    def warnings(self, grid: SourceGrid) -> Iterator[str]:
        """What a user should know about a grid of their own. It is cut all the same."""
        runs = runs_in(grid)
        if rude := sorted(runs & self._rude()):
            yield f"a rude word reads in it: {rude[0][0]}{'*' * (len(rude[0]) - 1)}."
        if runs.isdisjoint(self.dictionary.words):
            yield "it holds no word of the dictionary, so it scores 0. Check `dictionary`."

    def fill(self, size: Size, seed: int) -> SourceGrid:
        from .generator.fill import fill

        words, rude = self.common.words, self._rude()
        filled = fill(size, words, rude, seed)
        if not filled:
            raise NoBoardError(
                UNFILLED,
                f"the {len(words):,} common words filled no {size} grid. "
                "Give more words, short ones above all, or another size.",
            )
        _require_sound(filled.grid, filled.lines, words, rude)
        return filled.grid

    def cuts(self, grid: SourceGrid, seed: int) -> Iterator[Board]:
        """Boards that the generator's own search could not beat, with the smallest blocks first."""
        from .generator.cutter import standing_cuts

        if dropped := _unfit(size_of(grid)):
            raise NoBoardError(dropped)
        failures = Counter[str]()
        words, rude, effort = self.dictionary.words, self._rude(), self.options.effort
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
                _dictionary=self.dictionary,
                _dictionary_hash=self.dictionary.hash,
            )
            yield with_tray(with_walks(board))
            failures["undecided"] += 1  # or the engine would not be asking for another
        if set(failures) == {"rude"}:
            raise NoBoardError(RUDE)
        raise NoBoardError(
            BEATEN if failures["beaten"] and not failures["undecided"] else UNDECIDED
        )


def _require_sound(
    grid: SourceGrid,
    lines: list[list[Letters]],
    words: frozenset[Letters],
    rude: frozenset[Letters],
) -> None:
    """Read a grid back, the plain way, before anyone sees it."""
    actual = [*grid, *zip(*grid, strict=True)]
    entries = [entry for line in lines for entry in line]
    sound = (
        actual == [sum(line, ()) for line in lines]
        and words.issuperset(entries)
        and len(set(entries)) == len(entries)
        and rude.isdisjoint(runs_in(grid))
    )
    if not sound:
        raise NotProvenError(
            "A generated grid broke its own rules, so it is not used. Please report this."
        )


@dataclass
class BoardRecipe(Recipe[Board]):
    """A board for any seed: from a new grid of this size, or from the grid given."""

    maker: BoardMaker
    size: Size
    grid: SourceGrid | None = None
    seed: int = 0
    notes: list[str] = field(default_factory=list)

    def drafts(self, seed: int, progress: Progress) -> Iterator[Board]:
        return self.maker.cuts(self.grid or self.maker.fill(self.size, seed), seed)

    def checking_effort(self, draft_number: int) -> float:
        if draft_number >= MOST_SLOW_CUTS:
            return 1.0
        return min(1.0, CHECKING_EFFORT * self.maker.options.effort)

    def signature(self) -> object:
        return [Board.kind, self.size, self.grid, self.maker.options.title, self.maker.common.hash]


def board_recipe(wordlist: WordList | None, options: OneBoardOptions) -> BoardRecipe:
    if wordlist is not None:
        raise InputError(
            "A board is built from a dictionary, not a list. Give the words as `common`."
        )
    maker, seed = BoardMaker.of(options), seed_of(options.seed)
    if options.grid is None:
        return BoardRecipe(maker, board_size(options.size), seed=seed)
    name, grid = next(read_grids([options.grid], options))
    notes = [f"{name}: {warning}" for warning in maker.warnings(grid)]
    return BoardRecipe(maker, options.size, grid, seed, notes)
