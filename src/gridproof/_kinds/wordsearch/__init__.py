"""Word searches: every word is placed, and none reads anywhere that the key does not show."""

from pathlib import Path

from gridproof._kinds.kind import Kind

from . import sheet
from .exchange.ipuz import read_ipuz, write_ipuz
from .game import game
from .options import WordSearchOptions
from .recipe import WordSearchRecipe
from .value import WordSearch

KIND = Kind(
    label="Word search",
    about="Make a word search from LIST: a text, CSV, xlsx, ods or docx file, or - for a pipe.",
    example="words.txt --directions easy -o sheet.pdf",
    puzzle=WordSearch,
    options=WordSearchOptions,
    recipe=WordSearchRecipe,
    set_by_level=("directions", "crossings", "fill"),
    example_options={"pick": 3, "size": 6, "directions": "medium"},
    sheet=sheet.sheet,
    key=sheet.key,
    for_text=sheet.for_text,
    game=game,
    script=Path(__file__).with_name("game.js"),
    heeds=lambda puzzle: [
        "grid_lines",
        "hints",
        "list_case",
        "translations",
        "list_order" if puzzle.show == "words" else "word_bank",
    ],
    exports={".ipuz": write_ipuz},
    ipuz_imports={"wordsearch": read_ipuz},
)
