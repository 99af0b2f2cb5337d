"""The pack that users hold."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from gridproof._core.geometry import Letters
from gridproof._core.puzzle import Document, Puzzle
from gridproof._files.disk import PathLike
from gridproof._files.inputs import Inputs, guarding
from gridproof._kinds import KINDS, campaign_of, look_of
from gridproof._language.dictionary import NO_NOTICE, Dictionary
from gridproof._outputs import save_as
from gridproof._outputs.writers import PLAYERS, File, Writer
from gridproof._sheets.options import SheetOptions


def unwanted_in(puzzle: Puzzle, words: frozenset[Letters]) -> list[str]:
    lines, longest = list(map(tuple, puzzle._lines())), max(map(len, words), default=0)
    lines += [line[::-1] for line in lines] if not KINDS[puzzle.kind].scored else []
    runs = {
        line[i : i + n] for line in lines for i in range(len(line)) for n in range(1, longest + 1)
    }
    return sorted(map("".join, words & runs))


class Stage(NamedTuple):
    """A puzzle in its place in a campaign. Another program's pack may lack all but the puzzle."""

    id: str
    puzzle: Puzzle
    rating: float | None  # from 0 to 10
    tier: int | None  # from 1 to 5
    tone: str | None  # comfort, challenge, recovery or milestone
    bent: tuple[str, ...]  # the ordering rules that this slot breaks


@dataclass(frozen=True, repr=False)
class Pack:
    """A proven level pack. Get one from `load_pack`."""

    _catalog: Document
    _boards: Mapping[str, Puzzle]  # by file name
    _dictionary: Dictionary | None  # for a kind that has a score
    _notice: str
    _sources: Document | None = None  # the words that it was made from, for an extension
    _inputs: Inputs = field(default_factory=dict, compare=False)  # the files it was read from

    @property
    def title(self) -> str:
        return str(self._catalog.get("title", ""))

    @property
    def kind(self) -> str:
        """Of its stages."""
        return self.stages[0].puzzle.kind

    @property
    def seed(self) -> int | None:
        return self._catalog.get("seed")

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """In the campaign's order."""
        return tuple(map(self._stage, self._catalog["stages"]))

    def _stage(self, listed: Document) -> Stage:
        board, bent = self._boards[listed["file"]], tuple(listed.get("bent", ()))
        return Stage(
            board.id, board, listed.get("rating"), listed.get("tier"), listed.get("tone"), bent
        )

    def to_dict(self) -> dict[str, Any]:
        """A copy of its catalogue."""
        return deepcopy(self._catalog)

    def save(self, path: PathLike, **options: object) -> list[Path]:
        """Write every stage in the extension's format. An .html or .zip file is a campaign."""
        with guarding(self._inputs):
            return save_as(path, self._puzzles(), options, self._writers())

    def _puzzles(self) -> list[Puzzle]:
        return [stage.puzzle for stage in self.stages]

    def _writers(self) -> dict[str, Writer]:
        def playable(suffix: str, _: Iterable[Puzzle], options: SheetOptions) -> Iterator[File]:
            looks = [look_of(stage.puzzle, options) for stage in self.stages]
            tones = [stage.tone or "" for stage in self.stages]
            game = campaign_of(self.title, looks, tones)
            if self._notice not in ("", NO_NOTICE):  # It may have been edited.
                game.data["notice"] = self._notice
            yield File("", [PLAYERS[suffix](game, looks[0])])

        return {suffix: partial(playable, suffix) for suffix in PLAYERS}

    def __repr__(self) -> str:
        return f"<Pack of {len(self.stages)} stages>"
