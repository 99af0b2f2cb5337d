"""What the recipes of all puzzles made from a word list share: spelling it, and picking from it."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Self, TypeVar, cast

from gridproof._base import limits
from gridproof._base.chance import Deck
from gridproof._base.documents import Document, fingerprint
from gridproof._base.errors import InputError, listing
from gridproof._base.progress import Progress
from gridproof._words import pictures
from gridproof._words.clue_bank import with_suggestions
from gridproof._words.languages import is_written_in, writing_of
from gridproof._words.themes import theme
from gridproof._words.wordlist import WordList, spell_list

from .list_puzzle import ListPuzzle
from .options import ListOptions
from .recipe import Recipe

P = TypeVar("P", bound=ListPuzzle)
OptionsT = TypeVar("OptionsT", bound=ListOptions)

MOST_NAMED = 60


class ListRecipe(Recipe[P, OptionsT]):
    """The recipe of a kind that is made from a word list."""

    most_words: ClassVar[int] = limits.WORDSEARCH_WORDS
    # Options that a document holds in fields of their own, or must not show.
    unrecorded: ClassVar[tuple[str, ...]] = ("title", "seed", "language", "level", "keep")
    _is_sampled = False

    def __init__(self, wordlist: WordList | None, options: OptionsT) -> None:
        if options.theme and wordlist is None:
            title, wordlist = theme(options.theme).shown(bool(options.pictures))
            options = replace(options, title=options.title or title)
        elif options.theme or wordlist is None:
            raise InputError('Give the words one way: a list, `words="cat,dog,owl"`, or a `theme`.')
        super().__init__(wordlist, options)
        self.levels = options.level
        self.kept = cast("P | None", options.keep)  # `recipe_for` has opened it.
        self.is_edit = self.kept is not None
        self.speller = options.speller
        if options.suggest_clues:
            wordlist = with_suggestions(wordlist, options.language)
        enough = None if options.pick else self.most_words + 1
        self.words, merged = spell_list(wordlist, self.speller, enough)
        self.notes = [*wordlist.notes, *merged]
        self._require_count()
        self.writing = writing_of(letter for word in self.words for letter in word.letters)
        self.language = options.language or self.writing.language
        if self.writing.doubt and not options.language:
            self.notes.append(self.writing.doubt)
        # The words' own language, which differs when a Hebrew class learns English.
        same = is_written_in(self.language, self.writing.scripts[0])
        self.words_language = self.language.partition("-")[0] if same else self.writing.language
        if options.pictures:
            self._find_pictures()

    def _find_pictures(self) -> None:
        language, pick = self.words_language, self.options.pick
        language = self.language if self.language.startswith(f"{language}-") else language
        if not self.options.theme:  # A theme has its own: the mouse of "Computers" has no tail.
            # An edit leaves alone the words that were looked up before.
            was_pictured = self.kept and self.kept.recorded_options.get("pictures")
            settled = {w.letters for w in self.kept.words} if self.kept and was_pictured else ()
            self.words = [
                word
                if word.picture or word.letters in settled
                else word._replace(picture=pictures.find(word.text, language))
                for word in self.words
            ]
        pictured = [word for word in self.words if word.picture]
        alone = [word for word in pictured if not word.clue]
        if pick and self.options.theme and len(alone) >= pick:
            self.words = alone  # A child who cannot read yet can solve these.
        elif pick and len(pictured) >= pick:
            self.words = pictured
        elif not pictures.has_names(language) and len(pictured) < len(self.words):
            self.notes.append("Pictures have no names in this language. Name an emoji for each.")
        elif lacking := [word.text for word in self.words if not word.picture]:
            way_out = "Put an emoji or an image file beside each in the list"
            if self.options.theme:
                way_out = f"`pick={len(pictured)}` takes only words that have one"
            elif not self.options.language and len(lacking) > len(pictured):
                way_out += ", or give the list's `language`"
            way_out = f" {way_out}." if pictured or not self.options.theme else ""
            self.notes.append(f"No picture for {listing(lacking, MOST_NAMED)}.{way_out}")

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
        """The one draft that this seed gives, of all of `words`."""

    def drafts(self, seed: int, progress: Progress) -> Iterator[P]:
        yield self.with_word_sample({}, seed).lay_out(seed, progress)

    @property
    def level(self) -> int | None:
        return self.levels[0] if self.levels else None

    def at_level(self, level: int) -> Self:
        twin = copy(self)
        twin.levels = (level,)
        return twin

    def with_word_sample(self, decks: dict[str, Deck], seed: int) -> Self:
        pick = self.options.pick
        if not pick or self._is_sampled:
            return self
        if self._list_id not in decks:
            kept = {word.letters for word in self.kept.words} if self.kept else ()
            on_top = [place for place, word in enumerate(self.words) if word.letters in kept]
            decks[self._list_id] = Deck(len(self.words), pick, seed, on_top)
        twin = copy(self)
        twin._is_sampled = True
        decks[self._list_id].take(twin.draw(decks[self._list_id], pick, seed))
        return twin

    @cached_property
    def _list_id(self) -> str:
        return fingerprint([word.letters for word in self.words])

    def draw(self, deck: Deck, count: int, seed: int) -> list[int]:
        """Narrows `words` to a draw from the deck, and returns their places in the whole list."""
        places = sorted(deck.top(count))
        self.words = [self.words[place] for place in places]
        return places

    def labelled(
        self, puzzle: P, seed: int, notes: Iterable[str] = (), hidden: str = "", **records: object
    ) -> P:
        """With all that says how it was made. `hidden` is other text that the grid spells."""
        if self.kept:
            notes = ["; ".join(puzzle.changes_since(self.kept)) + ".", *notes]
        return replace(
            puzzle,
            title=self.options.title or self.default_title,
            language=self.language,
            rtl=self.writing.rtl,
            seed=seed,
            level=self.level,
            saved_look=self.kept.saved_look if self.kept else {},
            folder=self.kept.folder if self.kept else None,
            notes=tuple(notes),
            records={"options": self._recorded(), **records},
            spelling=self.speller.substitutions([*(word.text for word in puzzle.words), hidden])
            | self.speller.shortenings((word.text, word.letters) for word in puzzle.words),
        )

    def in_force(self) -> OptionsT:
        """The options, with the level filling in those that were not given."""
        return self.options

    def _recorded(self) -> Document:
        recorded = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self.in_force()).items()
            if name not in self.unrecorded and value not in (None, ())
        }
        if self.options.spell:
            recorded["spell"] = dict(self.options.spell)
        return recorded

    def signature(self) -> object:
        # Not the clues or pictures: mending one should not move the grid.
        recorded = {
            name: value
            for name, value in self._recorded().items()
            if name not in ("pictures", "suggest_clues")
        }
        letters = [word.letters for word in self.words]
        return [self.puzzle.kind, letters, self.options.title, recorded, *self.levels]
