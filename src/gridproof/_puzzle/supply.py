"""`Supply` and `Scale`, through which a pack asks a kind for its puzzles and their ratings.

A kind that is made from a word list needs neither: its packs draw on the user's lists, and rate
each puzzle by its `difficulty`. Any other kind names a `Supply` in its recipe class.
"""

import json
import shutil
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from gridproof._base.documents import Document, fingerprint, json_line
from gridproof._base.geometry import Grid, Letter, Letters
from gridproof._base.options import Options, declared, parsed, texts
from gridproof._base.progress import OnNote, Progress
from gridproof._base.workers import Runner
from gridproof._base.writing import writing
from gridproof._words.dictionary import Dictionary
from gridproof._words.options import theme_name
from gridproof._words.wordlist import WordList

from .puzzle import Puzzle

MOST_DIFFERENT = 2  # Grids that differ in no more letters than this count as one.
SMALL_STAGES, SMALL_CELLS = 3, 16  # A pack that varies its shapes opens with grids this small.


class PackMetadata(NamedTuple):
    """Everything in a pack but its puzzles."""

    catalog: Document
    dictionary: Dictionary | None = None  # the words that its puzzles' claims refer to
    notice: str = ""  # the dictionary's credit
    sources: Document = {}  # what an extension needs and a game does not, such as the word lists


class NamedList(NamedTuple):
    title: str
    words: WordList


class SeenPuzzles:
    """A set of puzzles' identities. It also holds a grid's transpose and its near-duplicates."""

    def __init__(self) -> None:
        self._texts: set[str] = set()
        self._by_part: dict[object, list[list[Letter | None]]] = defaultdict(list)

    @staticmethod
    def _split(grid: Grid) -> tuple[list[Letter | None], list[object]]:
        """Return the letters, and the same split three ways. Near-duplicates share a part."""
        letters, count = [letter for row in grid for letter in row], MOST_DIFFERENT + 1
        return letters, [(len(grid), len(letters), n, *letters[n::count]) for n in range(count)]

    def add(self, identity: Grid | str) -> None:
        if isinstance(identity, str):
            self._texts.add(identity)
            return
        letters, parts = self._split(identity)
        for part in parts:
            self._by_part[part].append(letters)

    def __contains__(self, identity: Grid | str) -> bool:
        if isinstance(identity, str):
            return identity in self._texts
        for grid in identity, tuple(zip(*identity, strict=True)):
            letters, parts = self._split(grid)
            for other in (other for part in parts for other in self._by_part.get(part, ())):
                if sum(a != b for a, b in zip(letters, other, strict=True)) <= MOST_DIFFERENT:
                    return True
        return False


@dataclass
class Journal:
    """The results of finished jobs, kept on disk so that a killed build can resume."""

    folder: Path

    def get(self, key: object) -> Any:
        """Return the JSON data stored under a key, or None if it is missing or damaged."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            record = json.loads((self.folder / f"{fingerprint(key)}.json").read_bytes())
            if record["check"] == fingerprint(record["value"]):
                return record["value"]
        return None

    def put(self, key: object, value: object) -> None:
        """Store JSON data with a checksum, which shows if a kill cut the file short."""
        record = json_line({"check": fingerprint(value), "value": value})
        with writing(self.folder):
            self.folder.mkdir(exist_ok=True)
            (self.folder / f"{fingerprint(key)}.json").write_bytes(record)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


@dataclass
class BuildContext:
    """What a build shares with its supply."""

    kind: str
    seed: int
    old: PackMetadata | None  # of the pack that is being extended
    kept: list[Puzzle]  # that pack's puzzles, in order
    runner: Runner
    journal: Journal
    say: OnNote
    seen: SeenPuzzles = field(default_factory=SeenPuzzles)  # the kept, the retired and the new
    dropped: Counter[str] = field(default_factory=Counter)  # failed attempts, by their reason


class Scale:
    """How a pack rates its puzzles. This base class leaves each with its own `difficulty`."""

    tiers: Sequence[float] = (2, 4, 6, 8)  # the highest rating of each tier but the last

    @classmethod
    def for_new_pack(cls, puzzles: Sequence[Any]) -> Self:
        return cls()

    @classmethod
    def from_catalog(cls, catalog: Document) -> Self | None:
        """Return the scale of an existing pack, or None if its catalogue lacks what that needs."""
        return cls()

    def rated(self, puzzle: Any) -> Any:
        """Return the puzzle with the `difficulty` that it has in this pack."""
        return puzzle

    def tier(self, rating: float) -> int:
        return 1 + sum(rating > bound for bound in self.tiers)

    def fields(self) -> Document | None:
        """Return the catalogue's `scale`, if it needs one."""
        return None

    def measures(self, puzzle: Any) -> Mapping[str, int] | None:
        """Return what the catalogue must keep of a retired puzzle, to check the scale by."""
        return None


class Supply(ABC):
    """Makes the new puzzles of one build. Its class also says how packs treat the kind."""

    # The options that a pack takes beside the kind's own, or in place of those of the same name.
    option_group: ClassVar[type[Options]]
    scale_class: ClassVar[type[Scale]] = Scale
    noun: ClassVar[str] = "puzzle"  # what messages and the report call one
    ships_dictionary: ClassVar[bool] = False  # Its `metadata` has one, and its packs hold that.
    varies_shapes: ClassVar[bool] = False  # Small grids come first, and no shape twice in a row.
    avoids_repeated_words: ClassVar[bool] = False  # The report then underlines any repeat.

    options: Options  # as it read them
    metadata: PackMetadata  # Its `catalog` has just the fields that say how the pack was made.
    unwanted: frozenset[Letters]  # The build warns of each old stage that holds one of these.
    is_bounded = False  # It has only so many puzzles to give, so the user need not give a count.

    @abstractmethod
    def __init__(
        self, context: BuildContext, given: Mapping[str, object], lists: Sequence[NamedList]
    ) -> None:
        """Read the options and lists that the user gave, or raise `InputError`."""

    @abstractmethod
    def new_puzzles(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        """Return proven puzzles that the context has not seen, and add each to its `seen`.

        `wanted` is None only if the supply `is_bounded`, and then asks for all that it has.
        """

    @abstractmethod
    def replacements(self, retired: Puzzle) -> Iterator[Puzzle]:
        """Yield a few proven puzzles like the retired one. The build picks one that is new."""

    @staticmethod
    def identity(puzzle: Puzzle) -> Grid | str:
        """Return the grid or text that no two stages of a pack may share."""
        return puzzle.grid or fingerprint(replace(puzzle, level=None).duplicate_key())

    @staticmethod
    def tallies(puzzles: Sequence[Any]) -> Mapping[str, int]:
        """Count the puzzles by what was proven of them, for a build's summary."""
        return {}

    @staticmethod
    def charts(puzzles: Sequence[Any]) -> Mapping[str, Mapping[str, int]]:
        """Return the bars of each chart that the kind adds to a pack's report, by its heading."""
        return {}


def words_in(lines: Iterable[Sequence[Letter | None]], words: frozenset[Letters]) -> list[str]:
    """Return those of the words that read forwards anywhere along the lines, sorted."""
    lengths = set(map(len, words))
    runs = (line[i : i + n] for line in lines for n in lengths for i in range(len(line) - n + 1))
    return sorted(map("".join, words.intersection(map(tuple, runs))))


def theme_names(value: object) -> tuple[str, ...]:
    return tuple(parsed("`theme`", theme_name, name) for name in texts(value))


def recorded(options: Options) -> Document:
    """Return the catalogue's `made`: each option that is not at its default and names no file."""
    made = {}
    for name, option in declared(type(options)).items():
        value = getattr(options, name)
        is_path = option.names_file and value not in option.built_in()
        is_stored_elsewhere = name in ("seed", "title", "theme")
        if value != option.default and not (is_path or is_stored_elsewhere):
            made[name] = dict(value) if name == "spell" else _as_json(value)
    return made


def _as_json(value: object) -> object:
    if type(value) is tuple:
        return list(map(_as_json, value))
    return str(value) if isinstance(value, tuple) else value  # A size is written "5x4".
