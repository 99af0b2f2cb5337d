"""The wheel's entry in the table of kinds."""

from collections.abc import Iterator

from gridproof._base.chance import Stream
from gridproof._base.errors import InputError, NoPuzzleError, listing, quoted
from gridproof._base.progress import Progress
from gridproof._puzzle.recipe import Recipe
from gridproof._puzzle.supply import recorded
from gridproof._words.wordlist import WordList

from .maker import WORD_COUNTS, Plan, WheelMaker
from .options import SIZES, USUAL_SIZE, WheelOptions
from .puzzle import Wheel
from .supply import WheelSupply
from .words import WheelWords


class WheelRecipe(Recipe[Wheel, WheelOptions]):
    """Makes a wheel for any seed, from the letters given or from a ring of its own choice."""

    puzzle = Wheel
    option_group = WheelOptions
    about = "Make a ring of letters whose words fill a small crossword."
    example = "--letters garden -o wheel.html"
    example_options = {"letters": "won"}
    supply = WheelSupply

    def __init__(self, words: WordList | None, options: WheelOptions) -> None:
        if words is not None:
            raise InputError(
                "A wheel is built from a dictionary, not a list. Give its ring as `letters`, or "
                "the words as `common`."
            )
        super().__init__(None, options)
        self._maker = WheelMaker(options, WheelWords.of(options))
        self.notes += self._maker.words.notes
        self._plan = None if options.letters is None else self._plan_for(options.letters)
        if not self._plan:
            self.notes += self._maker.words.notes_on_choosing()

    def _plan_for(self, text: str) -> Plan:
        """Return the plan for the user's own letters, or say why they make no wheel."""
        letters, words = self.options.speller.spell(text), self._maker.words
        if len(letters) not in SIZES or not all(letter[0].isalpha() for letter in letters):
            raise InputError(
                f"`letters` cannot be {quoted(text)}. Give {min(SIZES)} to {max(SIZES)} letters."
            )
        if self.options.size not in (None, len(letters)):
            raise InputError(f"{quoted(text)} has {len(letters)} letters. Leave out `size`.")
        plan = self._maker.plan(letters, named=[letters])
        if not plan.needed:
            whole = ["".join(word) for word in plan.spelled if len(word) == len(letters)]
            rare = [word for word in whole if word not in words.barred_in(letters)]
            advice = f"To use {listing(rare)}, give it as `letters`." if rare else "Give others."
            raise NoPuzzleError(
                f"no everyday word uses all the letters of {quoted(text)}. {advice}",
                impossible=True,
            )
        if len(plan.needed) + len(plan.others) < 2:
            raise NoPuzzleError(
                f"{quoted(text)} spells too few everyday words for a grid. Give other `letters`.",
                impossible=True,
            )
        if barred := words.barred_in(letters):
            self.notes.append(
                f"These letters also spell a rude, grim or banned word: {listing(barred)}. The "
                "grid never has one. It is a bonus word if the dictionary has it, and is refused "
                "if not."
            )
        return plan

    def drafts(self, seed: int, progress: Progress) -> Iterator[Wheel]:
        size = self.options.size or (None if self._maker.words.featured else USUAL_SIZE)
        plans = [self._plan] if self._plan else self._maker.plans(size, Stream(seed, "rings"))
        for plan in plans:
            if wheel := self._maker.draft(plan, WORD_COUNTS[len(plan.ring)][1], seed):
                yield wheel
                return
        if self._plan:
            raise NoPuzzleError(
                "these letters' words make no fair grid, or every order of the ring spells an "
                "answer or a rude or banned word. Give other `letters`."
            )
        raise NoPuzzleError("no ring spells enough words. Give another `size`, or more words.")

    def require_one_if_edit(self, count: int) -> None:
        if self._plan and count > 1:
            raise InputError("One ring makes one wheel. With `copies`, give `size`, not `letters`.")

    def signature(self) -> object:
        words = self._maker.words
        asked = recorded(self.options), self.options.theme
        return [Wheel.kind, *asked, words.dictionary.hash, words.stock.hash]
