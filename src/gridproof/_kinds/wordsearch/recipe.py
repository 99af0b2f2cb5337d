"""The word search recipe."""

from collections.abc import Iterator
from dataclasses import replace

from gridproof._core import limits
from gridproof._core.errors import InputError, listing, quoted
from gridproof._core.geometry import STEPS, Direction, Letters, mirrored
from gridproof._core.options import Settings
from gridproof._core.progress import Progress
from gridproof._core.puzzle import Document, Word, fingerprint
from gridproof._engine.checking import Proven, blocklist_for
from gridproof._engine.options import LEVELS, WordSearchOptions
from gridproof._engine.recipe import Recipe
from gridproof._language import blocklists
from gridproof._language.alphabet import alphabet_for
from gridproof._language.languages import LANGUAGES
from gridproof._language.wordlist import Item, WordList, spell_list, tidy

from .generator import Plan, generate, with_scrambles
from .value import Message, WordSearch


def _message_notes(puzzle: WordSearch) -> Iterator[str]:
    """Circling RAIN inside RAINBOW is correct, but leaves RAIN's own letters in the message."""
    if not puzzle.message:
        return
    spelled = {entry.letters for entry in puzzle.entries}
    nested = [
        entry.text
        for entry in puzzle.entries
        if len(entry.also) > (entry.letters[::-1] in spelled - {entry.letters})
    ]
    if nested:
        yield (
            f"{listing(nested)} can also be read inside another word. Tell solvers to circle it "
            "where it stands alone, or the message will have letters to spare."
        )
    if any(entry.bonus for entry in puzzle.entries):
        yield "Solvers must find the bonus words too, or the message will have letters to spare."


class WordSearchRecipe(Recipe):
    options = WordSearchOptions
    most_words = limits.WORDSEARCH_WORDS

    def __init__(self, wordlist: WordList, settings: Settings) -> None:
        super().__init__(wordlist, settings)
        if settings["tight"] and settings["size"]:
            raise InputError("--tight chooses the size, so give --tight or --size, not both.")
        self._banned = sorted({self._spell_ban(word) for word in settings["ban"]})
        self._version = 0
        rude: frozenset[Letters] = frozenset()
        name = self.words_language
        if settings["blocklist"] and name in blocklists.available():
            self.blocklist = blocklist_for(name, self.speller)
            rude, self._version = blocklists.current(name, self.speller)
        elif settings["blocklist"]:
            language = LANGUAGES[name].name if name in LANGUAGES else "this script"
            self.notes.append(f"There is no list of rude words for {language}; add any with --ban.")
        self._plan = Plan(
            directions=self._directions(),
            alphabet=alphabet_for(name, self.speller, self.writing.scripts[0], self.letters),
            size=settings["size"],
            tight=settings["tight"],
            crossings=settings["crossings"] == "prefer",
            uniform=settings["fill"] == "uniform",
            rude=rude.union(self._banned) if self._banned else rude,
            shape=settings["shape"],
            message=self.speller.spell(settings["message"]) if settings["message"] else (),
            rtl=self.writing.rtl,
        )
        bonus = WordList(tuple(Item(tidy(text)) for text in settings["bonus"]), (), "--bonus")
        self._bonus = spell_list(bonus, self.speller)[0] if bonus else []
        self._require_consistent()

    def _spell_ban(self, word: str) -> Letters:
        letters = self.speller.spell(word)
        if not 0 < len(letters) <= limits.WORD_LETTERS:
            raise InputError(
                f"--ban {quoted(word)} must have from 1 to {limits.WORD_LETTERS} letters."
            )
        return letters

    def _directions(self) -> tuple[Direction, ...]:
        given = self.settings["directions"]
        if not isinstance(given, str):
            return tuple(given)
        level = tuple(map(mirrored, LEVELS[given])) if self.writing.rtl else LEVELS[given]
        return tuple(direction for direction in STEPS if direction in level)

    def _require_consistent(self) -> None:
        listed = {word.letters for word in self.words}
        if both := [word.text for word in self._bonus if word.letters in listed]:
            raise InputError(
                f"{listing(both)} is on the list, so it cannot be a bonus word too.", both
            )
        if (self.settings["pick"] or len(self.words)) + len(self._bonus) > self.most_words:
            raise InputError(
                f"The bonus words take the list past the limit of {self.most_words:,}. Use fewer."
            )
        unclued = [word.text for word in self.words if not word.clue]
        if self.settings["show"] == "clues" and unclued:
            raise InputError(f"--show clues needs a clue for {listing(unclued)}. Add one.", unclued)
        if self.settings["message"] and not self._plan.message:
            raise InputError(
                f"--message {quoted(self.settings['message'])} has no letters. Reword it."
            )

    def _with_extras(self, puzzle: WordSearch, seed: int) -> WordSearch:
        plan, show = self._plan, self.settings["show"]
        if self._bonus:
            first = len(puzzle.entries) - len(self._bonus)
            entries = (entry._replace(bonus=i >= first) for i, entry in enumerate(puzzle.entries))
            puzzle = replace(puzzle, entries=tuple(entries))
        if plan.message:
            exact = len(puzzle.leftovers) == len(plan.message)
            puzzle = replace(puzzle, message=Message(self.settings["message"], plan.message, exact))
        if show == "scrambled":
            puzzle = with_scrambles(puzzle, plan.rude, seed)
        if show != "words" or plan.shape:
            puzzle = replace(puzzle, show=show, shape=plan.shape.name if plan.shape else "")
        return puzzle

    def _make(self, words: list[Word], seed: int, progress: Progress) -> Proven:
        claims: Document = {}
        if self.blocklist:
            claims["blocklist"] = {"name": self.blocklist.name, "version": self._version}
        if self._banned:
            # As hashes, so that a file handed to a class does not spell them out.
            claims["banned"] = [{"length": len(b), "hash": fingerprint(b)} for b in self._banned]
        puzzle = generate(words + self._bonus, self._plan, seed)
        puzzle = self._with_extras(puzzle, seed)
        return self._prove(puzzle, seed, _message_notes(puzzle), **claims)
