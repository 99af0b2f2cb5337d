"""`Pack` and `Stage`, which the API gives to users."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from gridproof._base.documents import Document
from gridproof._base.reading import PathLike
from gridproof._output.game import Game
from gridproof._output.options import PLAYED, LookOptions, SheetOptions
from gridproof._output.saving import save
from gridproof._output.writers import File, Shown, Writer, game_file
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.supply import PackMetadata
from gridproof._words.dictionary import NO_NOTICE, Dictionary

from . import one_file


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

    _metadata: PackMetadata
    _by_file: Mapping[str, Puzzle]
    inputs: tuple[Path, ...] = field(default=(), compare=False)  # the files it was read from

    @property
    def dictionary(self) -> Dictionary | None:
        """The words that it ships, for a kind whose claims refer to some."""
        return self._metadata.dictionary

    @property
    def title(self) -> str:
        return str(self._metadata.catalog.get("title", ""))

    @property
    def kind(self) -> str:
        """The kind of puzzle that every stage is."""
        return self.stages[0].puzzle.kind

    @property
    def seed(self) -> int | None:
        return self._metadata.catalog.get("seed")

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """The stages, in the order in which they are played."""
        return tuple(map(self._stage, self._metadata.catalog["stages"]))

    def _stage(self, listed: Document) -> Stage:
        puzzle, bent = self._by_file[listed["file"]], tuple(listed.get("bent", ()))
        rating, tier, tone = map(listed.get, ("rating", "tier", "tone"))
        return Stage(puzzle.id, puzzle, rating, tier, tone, bent)

    def to_dict(self) -> dict[str, Any]:
        """Return a copy of its catalogue."""
        return deepcopy(self._metadata.catalog)

    def save(self, path: PathLike, **options: object) -> list[Path]:
        """Write every stage in the extension's format.

        An .html or .zip file is a campaign to play, and a .json file is the whole pack.
        """
        return save(self._puzzles(), [path], options, writers=self._writers())

    def _puzzles(self) -> list[Puzzle]:
        return [stage.puzzle for stage in self.stages]

    def _writers(self) -> dict[str, Writer]:
        """Return the writers that put the whole campaign in one file, by extension."""

        def playable(suffix: str, _: object, options: SheetOptions) -> Iterator[File]:
            yield File("", [game_file(suffix, self._campaign, options)])

        def whole(puzzles: Iterable[Shown], options: SheetOptions) -> Iterator[File]:
            yield File("", [one_file.joined(self._metadata, map(Shown.document, puzzles))])

        return {suffix: partial(playable, suffix) for suffix in PLAYED} | {one_file.SUFFIX: whole}

    def _campaign(self, options: LookOptions) -> Game:
        """Return one game that holds every stage."""
        puzzles = self._puzzles()
        games = [puzzle.game(puzzle.look(options)) for puzzle in puzzles]
        stages = [
            game.data | {"name": game.look.say("stage", number=number), "tone": stage.tone or ""}
            for number, (game, stage) in enumerate(zip(games, self.stages, strict=True), 1)
        ]
        data = {"title": self.title or games[0].look.say(self.kind), "stages": stages}
        data |= puzzles[0].shared_by_games(puzzles)
        if self._metadata.notice not in ("", NO_NOTICE):  # It may have been edited.
            data["notice"] = self._metadata.notice
        return games[0]._replace(data=data)

    def __repr__(self) -> str:
        return f"<Pack of {len(self.stages)} stages>"
