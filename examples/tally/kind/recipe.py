"""Making a letter tally from a word list."""

from gridproof._base.chance import Stream
from gridproof._base.options import Control, flag
from gridproof._base.progress import Progress
from gridproof._puzzle.list_recipe import ListRecipe
from gridproof._puzzle.options import ListOptions

from .puzzle import Tally


class TallyOptions(ListOptions):
    initial: bool = flag("Count a letter that begins a word.", Control("Count a first letter"))


class TallyRecipe(ListRecipe[Tally, TallyOptions]):
    puzzle = Tally
    option_group = TallyOptions
    about = "Make a letter-counting puzzle from LIST."
    example = "words.txt -o sheet.pdf"
    example_options = {"pick": 3}

    def lay_out(self, seed: int, progress: Progress) -> Tally:
        letters = [letter for word in self.words for letter in word.letters]
        initials = [word.letters[0] for word in self.words]
        letter = Stream(seed).choice(initials if self.options.initial else letters)
        puzzle = Tally(words=tuple(self.words), letter=letter, count=letters.count(letter))
        return self.labelled(puzzle, seed)
