"""Word-block boards: a grid of words cut into blocks, which no other way of fitting outscores."""

from pathlib import Path

from gridproof._kinds.kind import Kind

from . import sheet
from .game import game, shared_by_games
from .options import OneBoardOptions
from .recipe import board_recipe
from .value import Board

KIND = Kind(
    label="Block board",
    about="Make word-block boards and level packs.",
    puzzle=Board,
    options=OneBoardOptions,
    recipe=board_recipe,
    from_list=False,
    scored=True,
    example_options={"size": "3x3"},
    sheet=sheet.sheet,
    key=sheet.key,
    for_text=sheet.for_text,
    game=game,
    script=Path(__file__).with_name("game.js"),
    shared_by_games=shared_by_games,
)
