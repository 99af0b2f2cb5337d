"""Where a pack's new puzzles come from, and how it remembers what it was asked for."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from gridproof._base.documents import Document
from gridproof._base.geometry import Letters
from gridproof._base.options import Options, declared
from gridproof._base.progress import OnNote, Progress
from gridproof._base.workers import Runner
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.languages import known_code
from gridproof._words.options import BanOptions

from .assembling import Makings
from .journal import Journal
from .lookalikes import Lookalikes
from .pack import Pack

# The catalogue has fields of its own for some, and the others are for one run only.
_UNRECORDED = ("seed", "title", "boards", "theme", "feature")


@dataclass
class Site:
    """What every part of one build shares."""

    seed: int
    old: Pack | None
    runner: Runner
    journal: Journal
    say: OnNote
    seen: Lookalikes
    dropped: Counter[str] = field(default_factory=Counter)

    @property
    def kept(self) -> list[Puzzle]:
        return self.old._puzzles() if self.old else []

    @property
    def sources(self) -> Document:
        return (self.old and self.old._sources) or {}


class Supply(ABC):
    makings: Makings
    unwanted: frozenset[Letters]  # words that an old stage should be named for holding
    is_bounded = False  # it has only so many puzzles to give, so no count need be asked for

    @abstractmethod
    def more(self, wanted: int | None, progress: Progress) -> list[Puzzle]:
        """Proven puzzles, each unlike all that the site has seen."""

    @abstractmethod
    def like(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        """Candidates to take this one's place. The site has not been told of them."""


def recorded(options: Options) -> Document:
    """The options that differ from their defaults, as JSON data. No file's path is among them."""
    made = {}
    for name, option in declared(type(options)).items():
        value = getattr(options, name)
        is_path = option.names_file and value not in option.built_in()
        if value != option.default and not is_path and name not in _UNRECORDED:
            made[name] = dict(value) if name == "spell" else _plain(value)
    return made


def _plain(value: object) -> object:
    if type(value) is tuple:
        return list(map(_plain, value))
    return str(value) if isinstance(value, tuple) else value  # A size is written "5x4".


def inherited(old: Pack, group: type[Options], given: Mapping[str, object]) -> dict[str, object]:
    """What is given, over how the old pack was made. Banned words add up."""
    languages = Counter(puzzle.language for puzzle in old._puzzles())
    made = old._catalog.get("made")
    if not isinstance(made, dict):  # The first release recorded nothing.
        made = {"language": known_code(languages.most_common(1)[0][0])}
    options: dict[str, object] = {"title": old.title}
    for name, option in (declared(group) | declared(BanOptions)).items():
        value = made.get(name)
        if value is not None and (not option.names_file or value in tuple(option.built_in())):
            with suppress(ValueError):  # Another program's record may hold anything.
                option.parse(value)
                options[name] = value
    bans = [made.get("ban") if "ban" in options else [], given.get("ban", ())]
    words = [word for ban in bans for word in (ban if isinstance(ban, list | tuple) else [ban])]
    return options | dict(given) | ({"ban": list(dict.fromkeys(words))} if words else {})
