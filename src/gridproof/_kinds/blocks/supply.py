"""New boards for a pack: cut from the user's grids, or from new grids that seldom share a word."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, cycle, islice, product
from typing import Any, cast

from gridproof._base import VERSION
from gridproof._base.chance import derive
from gridproof._base.documents import fingerprint, present
from gridproof._base.errors import InputError, NoPuzzleError, listing
from gridproof._base.geometry import Size
from gridproof._base.progress import OnNote, Progress
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import MOST_REPEATS
from gridproof._puzzle.supply import (
    SMALL_CELLS,
    SMALL_STAGES,
    BuildContext,
    NamedList,
    PackMetadata,
    SeenPuzzles,
    Supply,
    recorded,
)
from gridproof._words.dictionary import Dictionary, Stock, english_stock, packed

from .grids import FilledGrid, read_grids, size_of
from .maker import NO_ROOM, UNFEATURED, UNFILLED, WAVE_SHARE, BoardMaker, board_size, wave_size
from .options import BoardOptions, BoardPackOptions
from .puzzle import Board
from .rating import BoardScale
from .words import MOST_NAMED, BoardWords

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
MOST_FAILURES = 12  # in a row for one shape, before the build gives up
MOST_THEMED_FAILURES = 4  # before it passes over a shape that the featured words do not suit
SLOW_CELLS = 2_000  # With this many to cut, workers are worth starting at once.
CANDIDATES = 24  # for a retired stage


def _cells(size: Size) -> int:
    return size.rows * size.columns


class Shapes:
    """Chooses the shapes of a pack's boards, and gives up on one that keeps failing."""

    def __init__(
        self, asked: list[Size], words: BoardWords, context: BuildContext, wanted: int
    ) -> None:
        self._context, self._wanted = context, wanted
        self._are_ours, self._is_themed = not asked, bool(words.featured)
        self._misses = Counter[tuple[Size, str]]()  # in a row, by shape and reason
        self._in_use: list[Size] = []
        most = len(asked) or max(4, (len(context.kept) + wanted) * 2 // 3)
        for size in asked or SHAPES:
            if len(self._in_use) == most:
                break
            if not words.suits(size):
                context.say(f"Passed over {size}: {NO_ROOM}.")
            else:
                self._in_use.append(size)
        if not self._in_use:
            raise NoPuzzleError(f"{NO_ROOM}. Choose another `size`.", impossible=True)

    def first_sizes(self) -> list[Size]:
        """Return a shape to try for each board."""
        if (
            self._context.kept
        ):  # A pack that grows should get harder, so it starts from its largest.
            return list(islice(cycle(self._in_use[::-1]), self._wanted))
        # A theme may suit fewer small shapes than the opening has stages.
        small = [size for size in self._in_use if self._are_ours and _cells(size) <= SMALL_CELLS]
        opening = islice(cycle(small), max(0, SMALL_STAGES - len(small)))
        return [*opening, *islice(cycle(self._in_use), self._wanted)][: self._wanted]

    def note_filled(self, size: Size) -> None:
        for reason in REPEATED, UNFILLED, UNFEATURED:
            del self._misses[size, reason]

    def note_cut(self, size: Size) -> None:
        self._misses = Counter({key: n for key, n in self._misses.items() if key[0] != size})

    def in_place_of(self, size: Size, reason: str) -> Size:
        """Count a failure of this shape, and return the shape to try next."""
        self._context.dropped[reason] += 1
        self._misses[size, reason] += 1
        misses = self._misses[size, reason]
        is_spent = reason in (UNFEATURED, REPEATED) and misses >= MOST_THEMED_FAILURES
        if self._is_themed and is_spent and self._in_use != [size]:
            if size in self._in_use:
                self._context.say(f"Passed over {size}: the featured words gave no more grids.")
                self._in_use.remove(size)
            return min(self._in_use, key=lambda other: abs(_cells(other) - _cells(size)))
        if misses > (MOST_REPEATS if reason == REPEATED else MOST_FAILURES):
            raise NoPuzzleError(
                f"no more {size} boards came out ({reason}). "
                "Ask for fewer, choose other shapes with `size`, or give more words."
            )
        return size


def _featured_in(old: PackMetadata | None) -> list[str]:
    """Return a pack's featured words. Another program may use that field for something else."""
    listed = old and old.catalog.get("featured")
    return [text for text in listed if isinstance(text, str)] if isinstance(listed, list) else []


def _new_words(options: BoardOptions) -> tuple[BoardWords, str]:
    """Return a new pack's words, with the dictionary as it will ship, and that one's credit."""
    words = BoardWords.of(options)
    shipped = words.dictionary.for_pack(words.language, options.speller)
    if not words.featured <= shipped.words:
        shipped = Dictionary(packed(shipped.words | words.featured))
    return replace(words, dictionary=shipped), words.dictionary.notice


def _old_words(options: BoardOptions, old: PackMetadata) -> tuple[BoardWords, str]:
    """Return the words to extend a pack with, whose dictionary cannot change, and its credit."""
    assert old.dictionary
    featured = _featured_in(old)
    if featured and not (options.theme or options.feature):
        options = replace(options, feature=tuple(featured))
    kept = old.sources.get("stock")
    stock = english_stock() if kept == "english" else Stock(kept) if isinstance(kept, str) else None
    words = BoardWords.of(options, old.dictionary, stock)
    if given := options.own_dictionary():
        added = set(map(options.speller.spell, featured))
        shipped = given.for_pack(words.language, options.speller)
        if old.dictionary.words not in (given.words, shipped.words | added):
            raise InputError(
                "The old pack was proven under another dictionary. Leave out `dictionary`."
            )
    return words.scoring_only(), old.notice


def _stock_to_keep(words: BoardWords) -> str | None:
    """Return the stock for the pack's sources, or None if its dictionary implies the stock."""
    own, dictionary = words.own_stock, words.dictionary
    if own is None:
        return None if dictionary.is_shipped else "english"
    is_plain = not own.has_frequencies and own.bands.keys() == dictionary.words
    return None if is_plain and not dictionary.is_shipped else own.text


class BoardSupply(Supply):
    """Fills and cuts boards. The words of any lists that it is given are featured."""

    option_group = BoardPackOptions
    scale_class = BoardScale
    noun = "board"
    ships_dictionary = True
    varies_shapes = True
    avoids_repeated_words = True

    def __init__(
        self, context: BuildContext, given: Mapping[str, object], lists: Sequence[NamedList]
    ) -> None:
        self.options = options = BoardPackOptions.of(given)
        if lists:
            listed = (item.form or item.text for _, words in lists for item in words.items)
            options = replace(options, feature=tuple(listed))
        self._context, self._grids = context, list(read_grids(options.grid, options))
        self.is_bounded = bool(self._grids)
        self._sizes = list(dict.fromkeys(map(board_size, options.size)))
        words, notice = _old_words(options, context.old) if context.old else _new_words(options)
        self._maker, self.unwanted = BoardMaker(options, words), words.unwanted
        for note in (*(note for each in lists for note in each.words.notes), *words.notes):
            context.say(note)
        featured = sorted({*_featured_in(context.old), *map("".join, words.featured)})
        fields = present(language=words.language, made=recorded(options), featured=featured or None)
        sources = present(stock=_stock_to_keep(words))
        self.metadata = PackMetadata(fields, words.dictionary, notice, sources)
        kept = (self._maker.as_filled(cast(Board, board).grid) for board in context.kept)
        self._used = Counter(entry for filled in kept for entry in filled.entries)
        self._filled, self._has_resumed = 0, False
        # An earlier run's results are used only if it had the same words and options.
        self._key = [VERSION, words.dictionary.hash, words.stock.hash, fields, options.title]

    def _run(
        self, function: Callable[[Any], object], jobs: Sequence[object], slow: bool, key: object
    ) -> Iterator[Any]:
        """Yield each job's result as JSON data, from the journal if an earlier run finished it."""
        journal, key = self._context.journal, fingerprint([self._key, key])
        results = [journal.get([key, job]) for job in jobs]
        if any(results) and not self._has_resumed:
            self._has_resumed = True
            self._context.say("Resuming, with the grids and boards that an earlier run finished.")
        pending = [job for job, result in zip(jobs, results, strict=True) if not result]
        fresh = self._context.runner.map(function, pending, slow)
        for job, result in zip(jobs, results, strict=True):
            if not result:
                made = next(fresh)
                result = made.document() if isinstance(made, Board) else made
                journal.put([key, job], result)
            yield result

    def _cut(self, jobs: Sequence[tuple[FilledGrid, int]]) -> Iterator[Board | str]:
        """Yield a board for each grid and seed, or the reason that it gave none."""
        slow = sum(len(row) for filled, _ in jobs for row in filled.grid) > SLOW_CELLS
        words = self.metadata.dictionary
        for made in self._run(self._maker.try_cut, jobs, slow, "cut"):
            yield made if isinstance(made, str) else Board.from_document(made, dictionary=words)

    def _fill(self, jobs: list[tuple[Size, int]]) -> Iterator[FilledGrid | str]:
        """Yield a new grid for each size and seed, or the reason that it gave none."""
        waiting, seen = iter(jobs), self._context.seen
        while wave := list(islice(waiting, wave_size(self._filled))):
            fill, slow = partial(self._maker.try_fill, dict(self._used)), self._filled > WAVE_SHARE
            for made in self._run(fill, wave, slow, sorted(self._used.items())):
                self._filled += 1
                if isinstance(made, str):
                    yield made
                elif (filled := FilledGrid(*_as_tuples(made))).grid in seen:
                    yield REPEATED
                else:
                    seen.add(filled.grid)
                    self._used.update(filled.entries)
                    yield filled

    def _from_new_grids(self, wanted: int, progress: Progress) -> list[Puzzle]:
        """Fill a grid for every board, cut them all, and go round again for those that failed."""
        context, boards = self._context, list[Puzzle]()
        seeds = (derive(context.seed, "board", number) for number in count(len(context.kept)))
        shapes = Shapes(self._sizes, self._maker.words, context, wanted)
        sizes = shapes.first_sizes()
        while sizes:
            # Small grids come first, since they have the fewest words to choose from.
            fills = [(size, next(seeds)) for size in sorted(sizes, key=_cells)]
            cuts, sizes = [], []
            for (size, seed), filled in zip(fills, self._fill(fills), strict=True):
                if isinstance(filled, str):
                    sizes.append(shapes.in_place_of(size, filled))
                else:
                    shapes.note_filled(size)
                    cuts.append((filled, seed))
                    progress((2 * len(boards) + len(cuts)) / (2 * wanted))
            for number, board in enumerate(self._cut(cuts)):
                if isinstance(board, str):
                    sizes.append(shapes.in_place_of(size_of(cuts[number][0].grid), board))
                else:
                    shapes.note_cut(board.size)
                    boards.append(board)
                    progress((2 * len(boards) + len(cuts) - number - 1) / (2 * wanted))
        return boards

    def _drop(self, name: str, reason: str) -> None:
        self._context.dropped[reason] += 1
        self._context.say(f"Dropped {name}: {reason}.")

    def _from_given_grids(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        context, names, cuts, boards = self._context, [], [], list[Puzzle]()
        for name, grid in self._grids:
            for warning in self._maker.warnings(grid):
                context.say(f"Warning: {name}: {warning}")
            if self._sizes and size_of(grid) not in self._sizes:
                self._drop(name, UNWANTED)
            else:
                names.append(name)
                cuts.append((self._maker.as_filled(grid), context.seed))
        for done, board in enumerate(self._cut(cuts if wanted != 0 else []), 1):
            if isinstance(board, str) or board.grid in context.seen:
                self._drop(names[done - 1], board if isinstance(board, str) else REPEATED)
            else:
                context.seen.add(board.grid)
                boards.append(board)
            progress(done / len(cuts))
            if len(boards) == wanted and done < len(cuts):
                context.say(f"The pack is full, so {len(cuts) - done:,} grids were not used.")
                break
        if len(boards) < (1 if wanted is None else wanted):
            raise NoPuzzleError(
                f"the grids gave only {len(boards):,} new boards. Give more, or fewer `boards`."
            )
        return boards

    def new_puzzles(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        if self._grids:
            return self._from_given_grids(wanted, progress)
        boards = self._from_new_grids(wanted, progress) if wanted else []
        if boards and (unused := self._maker.words.featured - self._used.keys()):
            named = listing(sorted(map("".join, unused)), MOST_NAMED)
            self._context.say(f"No board features {named}. More and larger boards hold more.")
        return boards

    def replacements(self, retired: Puzzle) -> Iterator[Puzzle]:
        """Yield boards of the retired one's shape first, and then of those nearest in size."""
        words, seen = self._maker.words, self._context.seen
        sizes = [size for size in self._sizes or SHAPES if words.suits(size)]
        near = sorted(sizes, key=lambda size: abs(_cells(size) - len(retired.cells)))
        for number, size in enumerate(islice(cycle([retired.size] * 8 + near[:4]), CANDIDATES)):
            seed = derive(self._context.seed, "replace", retired.id, number)
            filled = self._maker.try_fill(self._used, (size, seed))
            if isinstance(filled, str) or filled.grid in seen:
                continue
            if isinstance(board := self._maker.try_cut((filled, seed)), Board):
                yield board

    @staticmethod
    def tallies(puzzles: Sequence[Board]) -> Mapping[str, int]:
        jigsaws = sum(board.fillings == 1 for board in puzzles)
        return {
            "fit together one way only": jigsaws,
            "fit several ways, and none beats the intended one": len(puzzles) - jigsaws,
        }

    @staticmethod
    def charts(puzzles: Sequence[Board]) -> Mapping[str, Mapping[str, int]]:
        rungs = sorted(board.rung for board in puzzles if board.rung)
        return {"Rungs used": Counter(f"Blocks of {rung}" for rung in rungs)}


def require_different(boards: Sequence[Board], say: OnNote) -> None:
    """Refuse two boards of one grid for a pack, and warn of near-duplicates."""
    firsts, seen = dict[object, Board](), SeenPuzzles()
    for board in boards:
        first = firsts.setdefault(board.duplicate_key(), board)
        if first is not board:
            raise InputError(f"Boards {first.id} and {board.id} have the same grid. Leave one out.")
        if board.grid in seen:
            say(f"Warning: board {board.id} differs from another by only a letter or two.")
        seen.add(board.grid)


def _as_tuples(value: Any) -> Any:
    """Return JSON data with each list, at any depth, made a tuple."""
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
