"""What the recipes of all puzzles made from a word list share: spelling it, and picking from it."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import ClassVar, Generic, TypeVar

from gridproof._core.chance import Stream, seed_of
from gridproof._core.errors import InputError
from gridproof._core.progress import Progress
from gridproof._core.puzzle import Document, Word, WordPuzzle
from gridproof._language.languages import is_written_in, writing_of
from gridproof._language.themes import theme
from gridproof._language.wordlist import WordList, spell_list

from .kind import Recipe
from .options import ListOptions

P = TypeVar("P", bound=WordPuzzle)
OptionsT = TypeVar("OptionsT", bound=ListOptions)

MOST_CANDIDATES = 3_000


class ListRecipe(Recipe[P], Generic[P, OptionsT]):
    kind: ClassVar[str]
    most_words: ClassVar[int]
    # Options that a document holds in fields of their own, or must not show.
    unrecorded: ClassVar[tuple[str, ...]] = ("title", "seed", "language")

    def __init__(self, wordlist: WordList | None, options: OptionsT) -> None:
        if options.theme and wordlist is None:
            title, wordlist = theme(options.theme)
            options = replace(options, title=options.title or title)
        elif options.theme or wordlist is None:
            raise InputError('Give the words one way: a list, `words="cat,dog,owl"`, or a `theme`.')
        self.options = options
        self.seed = seed_of(options.seed)
        self.speller = options.speller
        enough = None if options.pick else self.most_words + 1
        self.words, merged = spell_list(wordlist, self.speller, enough)
        self.notes = [*wordlist.notes, *merged]
        self._require_count()
        self.letters = [letter for word in self.words for letter in word.letters]
        self.writing = writing_of(self.letters)
        self.language = options.language or self.writing.language
        if self.writing.doubt and not options.language:
            self.notes.append(self.writing.doubt)
        # The words' own language, which differs when a Hebrew class learns English.
        same = is_written_in(self.language, self.writing.scripts[0])
        self.words_language = self.language if same else self.writing.language

    def _require_count(self) -> None:
        pick, count = self.options.pick, len(self.words)
        if pick and pick > count:
            raise InputError(
                f"`pick` is {pick:,}, but the list has only {count:,} different words. Pick fewer."
            )
        if (pick or count) > self.most_words:
            raise InputError(
                f"This kind of puzzle has a limit of {self.most_words:,} words, and "
                "there are more. Split the list, or draw fewer from it with `pick`."
            )

    @abstractmethod
    def lay_out(self, seed: int, progress: Progress) -> P:
        """The one draft that this seed gives."""

    def drafts(self, seed: int, progress: Progress) -> Iterator[P]:
        yield self.lay_out(seed, progress)

    def candidates(self, seed: int) -> list[Word]:
        """The words that `pick` draws from, in the order in which it should try them."""
        stream, count = Stream(seed, "pick"), len(self.words)
        some = stream.sample(count, min(count, MOST_CANDIDATES))
        return [self.words[i] for i in stream.shuffled(some)]

    def picked(self, seed: int) -> list[Word]:
        """The list, or a draw from it in the list's own order."""
        if not self.options.pick:
            return self.words
        return [
            self.words[i] for i in Stream(seed, "pick").sample(len(self.words), self.options.pick)
        ]

    def labelled(
        self, puzzle: P, seed: int, notes: Iterable[str] = (), hidden: str = "", **records: object
    ) -> P:
        """With all that says how it was made. `hidden` is other text that the grid spells."""
        return replace(
            puzzle,
            title=self.options.title,
            language=self.language,
            rtl=self.writing.rtl,
            seed=seed,
            notes=tuple(notes),
            _records={"options": self._recorded(), **records},
            _spelling=self.speller.substitutions([*(word.text for word in puzzle.words), hidden])
            | self.speller.shortenings((word.text, word.letters) for word in puzzle.words),
        )

    def _recorded(self) -> Document:
        recorded = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self.options).items()
            if name not in self.unrecorded and value not in (None, ())
        }
        if self.options.spell:
            recorded["spell"] = dict(self.options.spell)
        return recorded

    def signature(self) -> object:
        # Not the clues: mending one should not move the grid.
        letters = [word.letters for word in self.words]
        return [self.kind, letters, self.options.title, self._recorded()]
