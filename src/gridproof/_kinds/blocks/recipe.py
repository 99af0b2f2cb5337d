"""The block board's entry in the table of kinds."""

from gridproof._base.errors import InputError
from gridproof._words.wordlist import WordList

from .grids import read_grids
from .maker import BoardMaker, board_size
from .options import OneBoardOptions
from .puzzle import Board
from .supply import BoardSupply
from .words import BoardWords


class BoardRecipe(BoardMaker):
    """Makes a board for any seed, from a new grid of one size or from the grid given."""

    puzzle = Board
    option_group = OneBoardOptions
    about = "Make word-block boards and level packs."
    example_options = {"size": "3x3"}
    extra = "blocks"
    supply = BoardSupply

    def __init__(self, words: WordList | None, options: OneBoardOptions) -> None:
        if words is not None:
            raise InputError(
                "A board is built from a dictionary, not a list. Give the words as `common`."
            )
        super().__init__(options, BoardWords.of(options).scoring_only())
        self.options, self.size = options, board_size(options.size)
        if options.grid is not None:
            name, grid = next(read_grids([options.grid], options))
            self.notes = [f"{name}: {warning}" for warning in self.warnings(grid)]
            self.filled = self.as_filled(grid)
