"""Crosswords: a criss-cross grid of the user's own words, with clues or as a fill-in."""

from pathlib import Path

from gridproof._kinds.kind import Kind

from . import sheet
from .exchange.ipuz import read_ipuz, write_ipuz
from .exchange.jpz import read_jpz, write_jpz
from .exchange.puz import puz_warnings, read_puz, write_puz
from .game import game
from .options import CrosswordOptions
from .recipe import CrosswordRecipe
from .value import Crossword

KIND = Kind(
    label="Crossword",
    about="Make a crossword from LIST, with a clue after each word. Words alone make a fill-in.",
    example="clues.csv --word-bank -o sheet.pdf",
    puzzle=Crossword,
    options=CrosswordOptions,
    recipe=CrosswordRecipe,
    set_by_level=("prefer", "given"),
    example_options={"pick": 3, "effort": 0.2},
    describe=sheet.describe,
    sheet=sheet.sheet,
    key=sheet.key,
    for_text=sheet.for_text,
    game=game,
    script=Path(__file__).with_name("game.js"),
    heeds=lambda puzzle: ["hints", "list_case", *([] if puzzle.fill_in else ["word_bank"])],
    exports={".ipuz": write_ipuz, ".puz": write_puz, ".jpz": write_jpz},
    export_warnings={".puz": puz_warnings},
    imports={".puz": read_puz, ".jpz": read_jpz},
    ipuz_imports={"crossword": read_ipuz, "crossword/crypticcrossword": read_ipuz},
)
