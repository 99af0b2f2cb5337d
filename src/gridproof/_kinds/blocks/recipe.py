"""Source grids and proven boards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import NamedTuple

from gridproof._core import limits
from gridproof._core.errors import InputError, NoPuzzleError, NotProvenError
from gridproof._core.geometry import Letter, Letters, Size
from gridproof._core.options import Settings
from gridproof._engine.checking import Proven, check, require_proven, speller_of
from gridproof._engine.packs import with_tray, with_walks
from gridproof._language import blocklists
from gridproof._language.dictionary import Dictionary
from gridproof._language.languages import writing_of

SourceGrid = tuple[Letters, ...]
MOST_ROWS_PER_COLUMN = 2
# A board is published only if the checker needs no more than this share of its usual budget.
CHECKING_EFFORT = 0.1
MOST_SLOW_CUTS = 12


class Dropped(NamedTuple):
    """Why a grid gave no board."""

    reason: str
    impossible: bool = True


TOO_TALL = Dropped("more than two rows a column")
TOO_SMALL = Dropped("too small for four blocks")
BEATEN = Dropped("every cut was beaten", impossible=False)
UNDECIDED = Dropped("no cut was decided within the budget", impossible=False)


def require_extra() -> None:
    if not (find_spec("numpy") and find_spec("numba")):
        raise InputError(
            "Block boards need the [blocks] extra, gridproof[blocks]. In Gridproof's folder, "
            'run: pip install ".[blocks]"'
        )


def identity(grid: Sequence[Sequence[Letter]]) -> SourceGrid:
    """The same for a grid and its transpose."""
    return min(tuple(map(tuple, grid)), tuple(zip(*grid, strict=True)))


def _runs(grid: SourceGrid) -> set[Letters]:
    lines = [*grid, *zip(*grid, strict=True)]
    return {line[i:j] for line in lines for j in range(len(line) + 1) for i in range(j)}


def unfit(size: Size) -> Dropped | None:
    if size.rows > MOST_ROWS_PER_COLUMN * size.columns:
        return TOO_TALL
    return TOO_SMALL if size.rows * size.columns < 8 else None


def require_board_size(size: Size, source: str) -> None:
    if max(size) > limits.BOARD_SIDE:
        raise InputError(
            f"{source} is {size}, past the limit of {limits.BOARD_SIDE} cells a side. Use a "
            "smaller grid."
        )


@dataclass(frozen=True)
class BoardMaker:
    """Everything that a worker needs, to fill or cut one grid."""

    dictionary: Dictionary
    common: Dictionary
    settings: Settings

    def _rude(self) -> frozenset[Letters]:
        speller = speller_of(self.settings)
        name = self.settings["language"] or writing_of(self.common.text[-2000:].upper()).language
        listed = (
            blocklists.current(name, speller)[0] if name in blocklists.available() else frozenset()
        )
        return listed.union(filter(None, map(speller.spell, self.settings["ban"])))

    def warnings(self, grid: SourceGrid) -> Iterator[str]:
        """What a user should know about a grid of their own. It is cut all the same."""
        runs = _runs(grid)
        if rude := sorted(runs & self._rude()):
            yield f"a rude word reads in it: {rude[0][0]}{'*' * (len(rude[0]) - 1)}."
        if runs.isdisjoint(self.dictionary.words):
            yield "it holds no word of the dictionary, so it scores 0. Check --dictionary."

    def fill(self, size: Size, seed: int) -> SourceGrid:
        from .generator.fill import fill

        words, rude = self.common.words, self._rude()
        filled = fill(size, words, rude, seed)
        if not filled:
            raise NoPuzzleError(
                f"the {len(words):,} common words filled no {size} grid. "
                "Give more words, short ones above all, or another size."
            )
        _require_sound(filled.grid, filled.lines, words, rude)
        return filled.grid

    def cut(self, grid: SourceGrid, seed: int) -> Proven | Dropped:
        from .generator.cutter import standing_cuts

        if dropped := unfit(Size(len(grid), len(grid[0]))):
            return dropped
        effort, failures = self.settings["effort"], Counter[str]()
        language = self.settings["language"] or writing_of(sum(grid, ())).language
        cuts = standing_cuts(grid, self.dictionary.words, seed, effort, failures)
        for slow, cut in enumerate(cuts):
            board = replace(
                cut,
                dictionary=self.dictionary.hash,
                language=language,
                title=self.settings["title"],
            )
            document = with_tray(with_walks(board.to_document(seed=seed), self.dictionary))
            share = CHECKING_EFFORT * effort if slow < MOST_SLOW_CUTS else 1.0
            report = check(document, dictionary=self.dictionary, effort=min(1.0, share))
            if report.verdict != "undecided":
                require_proven(report, f"The board for seed {seed} (please report this)")
                return Proven(document)
            failures["undecided"] += 1
        return BEATEN if failures["beaten"] and not failures["undecided"] else UNDECIDED


class BoardRecipe(NamedTuple):
    """One board for any seed: from a new grid of this size, or from the grid given."""

    maker: BoardMaker
    size: Size
    grid: SourceGrid | None = None

    def attempt(self, seed: int) -> Proven | NoPuzzleError:
        try:
            made = self.maker.cut(self.grid or self.maker.fill(self.size, seed), seed)
        except NoPuzzleError as error:
            return error
        if isinstance(made, Dropped):
            return NoPuzzleError(
                f"the grid gave no board: {made.reason}.", impossible=made.impossible
            )
        return made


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
        and rude.isdisjoint(_runs(grid))
    )
    if not sound:
        raise NotProvenError(
            "A generated grid broke its own rules, so it is not used. Please report this."
        )
