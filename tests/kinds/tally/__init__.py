"""The smallest kind of puzzle, to copy for a new one: how often is one letter in the grid?"""

from dataclasses import dataclass

from gridproof._core.chance import Stream, seed_of
from gridproof._core.options import option, whole
from gridproof._core.puzzle import Puzzle
from gridproof._kinds.kind import Kind, Recipe
from gridproof._kinds.options import ListOptions
from gridproof._language.wordlist import spell_list
from gridproof._sheets.page import Figure


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Tally(Puzzle):
    kind = "tally"

    letter: str
    count: int

    def _key(self):
        return [self.letter, self.count]

    def _claims(self):
        return {"letter": self.letter, "count": self.count}

    @classmethod
    def _fields(cls, document):
        return {"letter": document["letter"], "count": document["count"]}


class TallyOptions(ListOptions):
    side: int = option(whole(2, 9), "The grid's side.", "N", default=4)


class TallyRecipe(Recipe):
    def __init__(self, wordlist, options):
        words, self.notes = spell_list(wordlist, options.speller)
        self.letters = [letter for word in words for letter in word.letters]
        self.options, self.seed = options, seed_of(options.seed)

    def drafts(self, seed, progress):
        stream, side = Stream(seed), self.options.side
        grid = tuple(tuple(stream.choices(self.letters, side)) for _ in range(side))
        count = sum(row.count(grid[0][0]) for row in grid)
        yield Tally(grid=grid, letter=grid[0][0], count=count, seed=seed, title=self.options.title)

    def signature(self):
        return [self.letters, self.options.side]


def _page(puzzle, look, key):
    figure = Figure(puzzle.size, {at: (letter, "plain") for at, letter in puzzle.cells.items()})
    answer = look.say("tally-answer", count=puzzle.count) if key else ""
    return look.page(figure, [look.say("tally-ask", letter=puzzle.letter)], [], key, answer)


KIND = Kind(
    label="Tally",
    about="Make a letter-counting puzzle from LIST.",
    puzzle=Tally,
    options=TallyOptions,
    recipe=TallyRecipe,
    phrases={
        "tally": "Letter Tally",
        "how-tally": "Count one letter.",
        "tally-ask": "How many times is {letter} in the grid?",
        "tally-answer": "It is there {count} times.",
    },
    sheet=lambda puzzle, look: _page(puzzle, look, key=False),
    key=lambda puzzle, look: _page(puzzle, look, key=True),
)
