"""Turn a list and its options into a plan for the generator, and finish the crossword it makes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from math import ceil
from typing import Self

from gridproof._base import limits
from gridproof._base.chance import Deck, Stream
from gridproof._base.errors import InputError, NoPuzzleError, counted, listing, quoted
from gridproof._base.geometry import Letter, Letters, Position, Size
from gridproof._base.progress import Progress
from gridproof._puzzle.list_recipe import ListRecipe
from gridproof._puzzle.options import LEAST_EFFORT
from gridproof._words.wordlist import Word, WordList

from .generator.generate import Draw, Plan, alternatives, edit, generate, joining
from .generator.given import random_letters, spread_letters, with_given_letters
from .generator.layout import Spots
from .grid import Solution
from .options import LEVELS, CrosswordOptions
from .puzzle import Crossword
from .readers import read_ipuz, read_jpz, read_puz

MOST_CANDIDATES = 3_000  # words that a draw looks through for some that join
LEAST_AREA = 90  # as a percentage of the usual grid's. A layout seldom fits in less.


class CrosswordRecipe(ListRecipe[Crossword, CrosswordOptions]):
    puzzle = Crossword
    option_group = CrosswordOptions
    about = "Make a crossword from LIST, with a clue after each word. Words alone make a fill-in."
    example = "clues.csv --word-bank -o sheet.pdf"
    example_options = {"pick": 3, "effort": 0.2}
    has_alternatives = True
    set_by_level = ("prefer", "given")
    imports = {".puz": read_puz, ".jpz": read_jpz}
    ipuz_imports = {"crossword": read_ipuz, "crossword/crypticcrossword": read_ipuz}
    most_words = limits.CROSSWORD_WORDS
    unrecorded = (*ListRecipe.unrecorded, "solution")
    _known: Spots | None = None  # a layout that came with the draw of words

    def __init__(self, wordlist: WordList | None, options: CrosswordOptions) -> None:
        super().__init__(wordlist, options)
        text = options.solution or ""
        self._solution = self.speller.spell(text)
        if text and not self._solution:
            raise InputError(f"`solution` {quoted(text)} has no letters. Reword it.")
        supply = (letter for word in self.words for letter in word.letters)
        if text and (lack := _missing_letters(self._solution, supply)):
            raise InputError(
                f"The `solution` {quoted(text)} needs {lack}, which the list lacks. Add a word, "
                "or reword it."
            )

    def in_force(self) -> CrosswordOptions:
        options = self.options
        given = options.given if self.level else options.given or 0
        return replace(options, prefer=options.prefer or LEVELS[self.level].prefer, given=given)

    @property
    def _plan(self) -> Plan:
        options = self.options
        aim, cap = options.prefer or LEVELS[self.level].prefer, options.size or Plan().cap
        return Plan(aim, cap, options.partial, options.effort, self.writing.rtl, options.groups)

    def draw(self, deck: Deck, count: int, seed: int) -> list[int]:
        places = {self.words[place]: place for place in deck.top(MOST_CANDIDATES)}
        candidates = [*_words_holding(self._solution, list(places)), *places]
        drawn, self._known = joining(list(dict.fromkeys(candidates)), count, self._plan, seed)
        self.words = list(drawn)
        return [places[word] for word in drawn]

    def size_within(self, room: Size, usual: Size) -> Size | None:
        if self.options.partial or self.options.groups:  # It would fit by losing or parting words.
            return None
        size = Size(*map(min, room, self._plan.cap))
        is_enough = 100 * size.rows * size.columns >= LEAST_AREA * usual.rows * usual.columns
        return size if is_enough else None

    def resized(self, size: Size) -> Self:
        other = super().resized(size)
        other._known = None  # That layout may be too large.
        return other

    def loosened(self) -> Self:
        other = copy(self)
        other.options = replace(self.options, effort=LEAST_EFFORT)
        return other

    def lay_out(self, seed: int, progress: Progress) -> Crossword:
        drawn = Draw(self.words, self._known)
        if self.kept:
            return self._finished(edit(drawn, self.kept, self._plan, seed, progress), seed)
        return self._finished(generate(drawn, self._plan, seed, progress), seed)

    def alternative_drafts(self, count: int, progress: Progress) -> list[Crossword]:
        sampled = self.with_word_sample({}, self.seed)
        drawn = Draw(sampled.words, sampled._known)
        layouts = alternatives(drawn, self._plan, self.seed, count, progress)
        if len(layouts) < count:
            self.notes.append(f"These words gave only {len(layouts)} of {count} different layouts.")
        return [
            self._finished(puzzle, self.seed, alternative=[number, count])
            for number, puzzle in enumerate(layouts, 1)
        ]

    def _marked(self, puzzle: Crossword, seed: int) -> tuple[Position, ...]:
        """Return the cells that spell the `solution`, or raise if the grid has too few."""
        if not self._solution:
            return ()
        blank = (letter for cell, letter in puzzle.cells.items() if cell not in puzzle.given)
        if lack := _missing_letters(self._solution, blank):
            raise NoPuzzleError(
                f"the `solution` needs {lack}, which this grid cannot spare. A crossing counts "
                "once. Add a word, reword it, or try another `seed`."
            )
        return _spread_marks(puzzle, self._solution, seed)

    def _finished(self, puzzle: Crossword, seed: int, **records: list[int]) -> Crossword:
        """Return the laid-out puzzle with its given letters, solution, notes and labels."""
        unclued = [word.text for word in puzzle.words if not (word.clue or word.picture)]
        fill_in = self.options.fill_in or len(unclued) == len(puzzle.words)
        notes = [f"Left out {quoted(text)}: {reason}." for text, reason in puzzle.left_out]
        if unclued and not fill_in:
            notes.append(f"No clue for {listing(unclued)}; the sheet gives them in a word bank.")
        could_suggest = self.language == "en" and not self.options.suggest_clues
        if unclued and could_suggest and not self.options.fill_in:
            notes.append("For ready-made clues, give `suggest_clues=True`.")
        level, marked = LEVELS[self.level], self._marked(puzzle, seed)
        if self.options.given is None and level.given:
            count = ceil(len(puzzle.cells) * level.given / 100)
            wanted = spread_letters(puzzle, count, marked, seed)
        else:
            wanted = random_letters(puzzle, self.options.given or 0, marked, seed)
        puzzle = with_given_letters(puzzle, wanted, marked, fill_in)
        if not set(marked).isdisjoint(puzzle.given):
            marked = self._marked(puzzle, seed)
        text = self.options.solution or ""
        solution = Solution(text, marked) if marked else None
        puzzle = replace(puzzle, word_bank=level.word_bank and not fill_in, solution=solution)
        if puzzle.groups > 1:
            notes.append(f"The words lie in {puzzle.groups} separate groups.")
        if len(puzzle.given) > len(wanted) and not fill_in:
            notes.append("Some words could have changed places, so a letter is given to settle it.")
        return self.labelled(puzzle, seed, notes, text, **records)


def _missing_letters(wanted: Letters, supply: Iterable[Letter]) -> str:
    """Return a phrase that names the wanted letters that the supply lacks, or "" if none."""
    have = Counter(supply)
    return ", ".join(
        f"{counted(count, 'more letter') if have[letter] else 'the letter'} {quoted(letter)}"
        for letter, count in (Counter(wanted) - have).items()
    )


def _words_holding(wanted: Letters, candidates: Sequence[Word]) -> list[Word]:
    """Return the first candidates that hold the wanted letters, with spares for crossings."""
    needed, chosen = Counter(wanted), []
    needed.update(letter for letter, count in Counter(wanted).items() if count > 1)
    for word in candidates:
        if any(needed[letter] for letter in word.letters):
            chosen.append(word)
            needed -= Counter(word.letters)
    return chosen


def _spread_marks(puzzle: Crossword, wanted: Letters, seed: int) -> tuple[Position, ...]:
    """Return a cell for each wanted letter, spread out so that many words must be solved."""
    words_at = puzzle.words_at
    holding: dict[Letter, list[Position]] = {}
    for cell, letter in Stream(seed, "solution").shuffled(puzzle.cells.items()):
        if cell not in puzzle.given:
            holding.setdefault(letter, []).append(cell)
    starts, marks = {word.at for word in puzzle.words}, Counter[int]()

    def crowding(cell: Position) -> tuple[int, bool, int]:
        """Rank a cell. A numbered cell has little room left, and a crossing uses up two words."""
        return sum(marks[word] for word in words_at[cell]), cell in starts, len(words_at[cell])

    chosen = {}
    # The scarcest letters have the least choice, so they choose first.
    for index in sorted(range(len(wanted)), key=lambda index: len(holding[wanted[index]])):
        chosen[index] = cell = min(holding[wanted[index]], key=crowding)
        holding[wanted[index]].remove(cell)
        marks.update(words_at[cell].keys())
    return tuple(cell for _, cell in sorted(chosen.items()))
