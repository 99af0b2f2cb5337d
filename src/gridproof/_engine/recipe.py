"""A list and its options, made ready to give a proven puzzle for any seed."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import ClassVar, Self

from gridproof import _checker
from gridproof._core.chance import Stream, derive, seed_of
from gridproof._core.errors import InputError, NoPuzzleError
from gridproof._core.options import Settings
from gridproof._core.progress import Progress, quietly
from gridproof._core.puzzle import Document, Word, WordPuzzle
from gridproof._language.languages import is_written_in, writing_of
from gridproof._language.wordlist import WordList, spell_list

from .checking import Proven, as_input_error, require_proven, speller_of

# Seeds in a row that may give a puzzle already made, or none, before the search for more ends.
MOST_REPEATS = 200
MOST_FAILURES = 5
MOST_DRAWS = 50
# Recorded elsewhere in a document, or, for bans, not to be shown.
_NOT_IN_OPTIONS = ("title", "seed", "language", "ban", "shape", "message", "bonus", "show")


class Recipe(ABC):
    options: ClassVar[type]
    most_words: ClassVar[int]
    blocklist: _checker.BlockList | None = None

    def __init__(self, wordlist: WordList, settings: Settings) -> None:
        self.settings = settings
        self.seed: int = seed_of(settings["seed"])
        self.speller = speller_of(settings)
        self.words, merged = spell_list(
            wordlist, self.speller, None if settings["pick"] else self.most_words + 1
        )
        self.notes = [*wordlist.notes, *merged]
        self._require_count()
        self.letters = [letter for word in self.words for letter in word.letters]
        self.writing = writing_of(self.letters)
        self.language: str = settings["language"] or self.writing.language
        # The words' own language, which differs when a Hebrew class learns English.
        same = is_written_in(self.language, self.writing.scripts[0])
        self.words_language = self.language if same else self.writing.language

    def _require_count(self) -> None:
        pick, count = self.settings["pick"], len(self.words)
        if pick and pick > count:
            raise InputError(
                f"--pick is {pick:,}, but the list has only {count:,} different words. Pick fewer."
            )
        if (pick or count) > self.most_words:
            raise InputError(
                f"This kind of puzzle has a limit of {self.most_words:,} words, and "
                "there are more. Split the list, or draw fewer from it with --pick."
            )

    def picked(self, seed: int) -> list[Word]:
        """The list, or a draw from it: the first that suits this kind of puzzle, if any does."""
        if not (pick := self.settings["pick"]):
            return self.words
        stream = Stream(seed, "pick")
        for _ in range(MOST_DRAWS):
            words = [self.words[i] for i in stream.sample(len(self.words), pick)]
            if self._suits(words):
                break
        return words

    def _suits(self, words: list[Word]) -> bool:
        return True

    def loosened(self) -> Self:
        """For further copies, once the best layouts of a short list are used up."""
        return self

    def make(self, seed: int, progress: Progress = quietly) -> Proven:
        return self._make(self.picked(seed), seed, progress)

    @abstractmethod
    def _make(self, words: list[Word], seed: int, progress: Progress) -> Proven: ...

    def _prove(
        self, puzzle: WordPuzzle, seed: int, notes: Iterable[str] = (), **records: object
    ) -> Proven:
        title, rtl = self.settings["title"], self.writing.rtl
        puzzle = replace(puzzle, title=title, language=self.language, rtl=rtl)
        if spelling := self.speller.substitutions(
            [*(entry.text for entry in puzzle.entries), self.settings.get("message") or ""]
        ):
            records["spelling"] = spelling
        document = puzzle.to_document(seed=seed, options=self.recorded(), **records)
        with as_input_error():
            report = _checker.check(document, blocklist=self.blocklist)
        require_proven(report, f"The puzzle for seed {seed} (please report this)")
        return Proven(document, tuple(notes))

    def recorded(self) -> Document:
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in self.settings.items()
            if name not in _NOT_IN_OPTIONS and value not in (None, (), {})
        }

    def copy(self, wanted: int, number: int) -> Proven | NoPuzzleError:
        """Each copy records a seed and options of its own, which make it again by itself."""
        recipe = self if number < 2 * wanted else self.loosened()
        return recipe.attempt(derive(self.seed, "copy", number) if number else self.seed)

    def attempt(self, seed: int) -> Proven | NoPuzzleError:
        try:
            return self.make(seed)
        except NoPuzzleError as error:
            return error


def different(attempts: Iterable[Proven | NoPuzzleError], wanted: int) -> Iterator[Proven]:
    """The first `wanted` puzzles with ids of their own."""
    return islice(_unseen(attempts, wanted), wanted)


def _unseen(attempts: Iterable[Proven | NoPuzzleError], wanted: int) -> Iterator[Proven]:
    seen: set[str] = set()
    repeats = failures = 0
    for attempt in attempts:
        if isinstance(attempt, NoPuzzleError):
            failures += 1
            if not seen or failures > MOST_FAILURES:
                raise attempt
        elif attempt.document["id"] not in seen:
            seen.add(attempt.document["id"])
            repeats = failures = 0
            yield attempt
        elif (repeats := repeats + 1) > MOST_REPEATS:
            raise NoPuzzleError(
                f"only {len(seen):,} different puzzles came out, not {wanted:,}. "
                "Ask for fewer, or allow more room or more words."
            )
