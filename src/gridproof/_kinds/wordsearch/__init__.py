"""Word searches: every word is placed, and none reads anywhere that the key does not show."""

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
    sheet=sheet.sheet,
    key=sheet.key,
    for_text=sheet.for_text,
    game=game,
    heeds=lambda puzzle: [
        "grid_lines",
        "hints",
        *(["word_bank"] if puzzle.show == "clues" else []),
    ],
    exports={".ipuz": write_ipuz},
    ipuz_imports={"wordsearch": read_ipuz},
)
