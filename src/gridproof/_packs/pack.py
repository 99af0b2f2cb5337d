"""The pack that users hold."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from gridproof._base.documents import Document
from gridproof._base.geometry import Letters
from gridproof._base.reading import PathLike
from gridproof._output.game import Game
from gridproof._output.options import SheetOptions
from gridproof._output.saving import save
from gridproof._output.writers import PLAYERS, File, Writer
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.dictionary import NO_NOTICE, Dictionary


def unwanted_in(puzzle: Puzzle, words: frozenset[Letters]) -> list[str]:
    lines, longest = list(map(tuple, puzzle.reading_lines())), max(map(len, words), default=0)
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
    dictionary: Dictionary | None  # for a kind that has a score
    _notice: str
    _sources: Document | None = None  # the words that it was made from, for an extension
    inputs: tuple[Path, ...] = field(default=(), compare=False)  # the files it was read from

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
        return save(self._puzzles(), [path], options, writers=self._writers())

    def _puzzles(self) -> list[Puzzle]:
        return [stage.puzzle for stage in self.stages]

    def _writers(self) -> dict[str, Writer]:
        def playable(suffix: str, _: object, options: SheetOptions) -> Iterator[File]:
            yield File("", [PLAYERS[suffix](self._campaign(options))])

        return {suffix: partial(playable, suffix) for suffix in PLAYERS}

    def _campaign(self, options: SheetOptions) -> Game:
        """Return one game that holds every stage."""
        puzzles = self._puzzles()
        games = [puzzle.game(puzzle.look(options)) for puzzle in puzzles]
        stages = [
            game.data | {"name": game.look.say("stage", number=number), "tone": stage.tone or ""}
            for number, (game, stage) in enumerate(zip(games, self.stages, strict=True), 1)
        ]
        data = {"title": self.title or games[0].look.say(self.kind), "stages": stages}
        data |= puzzles[0].shared_by_games(puzzles)
        if self._notice not in ("", NO_NOTICE):  # It may have been edited.
            data["notice"] = self._notice
        return games[0]._replace(data=data)

    def __repr__(self) -> str:
        return f"<Pack of {len(self.stages)} stages>"
