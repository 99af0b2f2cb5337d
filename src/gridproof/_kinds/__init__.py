"""The kinds of puzzle. Each folder gives one `Kind`, and the rest of Gridproof asks this table."""

from collections.abc import Sequence
from typing import Any

from gridproof._core.puzzle import Puzzle
from gridproof._language.wording import Wording
from gridproof._player.page import Game
from gridproof._sheets.options import LookOptions
from gridproof._sheets.page import Look, Page

from . import blocks, crossword, wordsearch
from .kind import Kind

KINDS: dict[str, Kind[Any, Any]] = {
    kind.name: kind for kind in (wordsearch.KIND, crossword.KIND, blocks.KIND)
}


def list_kinds() -> dict[str, Kind[Any, Any]]:
    """The kinds that are made from a word list. Each has a command, and a tab in the maker."""
    return {name: kind for name, kind in KINDS.items() if kind.from_list}


def wording_for(language: str, options: LookOptions) -> Wording:
    own = {key: text for kind in KINDS.values() for key, text in kind.phrases.items()}
    return Wording(options.sheet_language or language, dict(options.wording), own)


def look_of(puzzle: Puzzle, options: LookOptions, number: int | None = None) -> Look:
    return Look(puzzle, options, wording_for(puzzle.language, options), number)


def game_of(look: Look) -> Game:
    kind = KINDS[look.puzzle.kind]
    assert kind.game and kind.script
    return Game(kind.script, kind.game(look.puzzle, look) | kind.shared_by_games([look.puzzle]))


def campaign_of(title: str, looks: Sequence[Look], tones: Sequence[str]) -> Game:
    kind = KINDS[looks[0].puzzle.kind]
    assert kind.game and kind.script
    games = [kind.game(look.puzzle, look) for look in looks]
    stages = [
        game | {"name": look.say("stage", number=number), "tone": tone}
        for number, (game, look, tone) in enumerate(zip(games, looks, tones, strict=True), 1)
    ]
    shared = kind.shared_by_games([look.puzzle for look in looks])
    data = {"title": title or looks[0].say(kind.name), "stages": stages}
    return Game(kind.script, data | shared)


def page_of(puzzle: Puzzle, options: LookOptions, key: bool, number: int | None = None) -> Page:
    kind = KINDS[puzzle.kind]
    draw = kind.key if key else kind.sheet
    return draw(puzzle, look_of(puzzle, options, number))
