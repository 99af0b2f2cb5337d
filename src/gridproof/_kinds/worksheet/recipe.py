"""Making a worksheet from a word list: a prompt for each word, and the help that it needs."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from unicodedata import normalize

from gridproof._base.chance import Stream, derive
from gridproof._base.errors import InputError, listing
from gridproof._base.progress import Progress
from gridproof._puzzle.list_recipe import MOST_NAMED, ListRecipe
from gridproof._words.avoiding import lists_for, possible_languages
from gridproof._words.clues import seen_as
from gridproof._words.pictures import names_for
from gridproof._words.wordlist import Word, WordList

from .clues import clue_for, sentence_for
from .item import WorksheetItem
from .letters import Readers, blanks, scramble
from .options import (
    LEVELS,
    MATCH,
    MISSING_LETTERS,
    SENTENCES,
    UNSCRAMBLE,
    USUAL_LEVEL,
    Help,
    WorksheetOptions,
)
from .puzzle import Worksheet
from .rivals import blocked_words, may_fit_another, may_spell_another, must_cross_off
from .writing import written

Items = list[WorksheetItem]


class WorksheetRecipe(ListRecipe[Worksheet, WorksheetOptions]):
    puzzle = Worksheet
    option_group = WorksheetOptions
    about = "Make a worksheet from LIST: matching, scrambles, missing letters or gap sentences."
    example = "words.txt --activity unscramble -o sheet.pdf"
    example_options = {"pick": 3}
    most_words = 200

    def __init__(self, wordlist: WordList | None, options: WorksheetOptions) -> None:
        super().__init__(wordlist, options)
        unclued = [word.text for word in self.words if not (word.picture or clue_for(word))]
        self.activity = options.activity or (MISSING_LETTERS if unclued else MATCH)
        if self.activity == MATCH:
            self._refuse(unclued, "clue or picture", "Write a clue after each")
        if self.activity == SENTENCES:
            lacking = [word.text for word in self.words if not sentence_for(word)]
            self._refuse(lacking, "sentence", "Give each a sentence that has the word, or ____")

    def _refuse(self, lacking: Sequence[str], what: str, way_out: str) -> None:
        """Raise an error that names the words, if any lack what the activity needs."""
        if lacking:
            other = "leave them out" if self.options.suggest_clues else "give `suggest_clues=True`"
            raise InputError(
                f"There is no {what} for {listing(lacking, MOST_NAMED)}. {way_out}, or {other}.",
                lacking,
            )

    def in_force(self) -> WorksheetOptions:
        return replace(self.options, activity=self.activity)

    @property
    def _help(self) -> Help:
        return LEVELS[self.level or USUAL_LEVEL]

    def lay_out(self, seed: int, progress: Progress) -> Worksheet:
        # Each word has chance of its own, so an edit changes as little of the rest as it can.
        places = {w.letters: i for i, w in enumerate(self.kept.words)} if self.kept else {}
        words = sorted(
            self.words,
            key=lambda w: (places.get(w.letters, len(places)), derive(seed, "order", *w.letters)),
        )
        make = {
            MATCH: self._match,
            UNSCRAMBLE: self._unscramble,
            MISSING_LETTERS: self._missing_letters,
            SENTENCES: self._sentences,
        }[self.activity]
        items, bank = make(words, seed)
        puzzle = Worksheet(
            words=tuple(words),
            activity=self.activity,
            items=tuple(items),
            bank=tuple(word.text for word in bank),
            word_bank=bool(bank),
        )
        return self.labelled(puzzle, seed)

    # Each activity gives its items, and the words as its sheet lists them.

    def _match(self, words: list[Word], seed: int) -> tuple[Items, list[Word]]:
        items = [WorksheetItem.of(word, clue_for(word)) for word in words]
        count, stream = ceil(len(words) / self._help.choices), Stream(seed, "match")
        ends = (len(words) * number // count for number in range(count + 1))
        bank = [word for a, b in pairwise(ends) for word in _all_moved(words[a:b], stream)]
        items = _told_apart(items, _prompt_as_seen, first_letters=0)
        return [self._with_picture_settled(item) for item in items], bank

    def _with_picture_settled(self, item: WorksheetItem) -> WorksheetItem:
        """Give opening letters if a lone picture may be another listed word, as a lime a lemon."""
        names = [] if item.prompt else names_for(item.picture or "", self.words_language)
        letters = item.letters
        others = [w.letters for w in self.words if w.letters in names and w.letters != letters]
        for count in range(item.given_count, len(letters)) if others else ():
            if all(other[:count] != letters[:count] for other in others):
                return item._replace(given="".join(written(item.answer, letters).letters[:count]))
        return item

    def _sentences(self, words: list[Word], seed: int) -> tuple[Items, list[Word]]:
        items = [WorksheetItem.of(word, sentence_for(word)) for word in words]
        return _told_apart(items, _prompt_as_seen, self._help.first_letters), _in_order(words)

    def _unscramble(self, words: list[Word], seed: int) -> tuple[Items, list[Word]]:
        readers, listed, items = self._readers(), {word.letters for word in words}, []
        for word in words:
            cells, own = scramble(word, listed, readers, seed), written(word.text, word.letters)
            items.append(WorksheetItem.of(word, own.text(own.reordered(cells)), cells))
        items = _told_apart(items, lambda item: tuple(sorted(item.cells)), self._help.first_letters)

        def is_open(item: WorksheetItem) -> bool:
            parts = written(item.answer, item.letters).parts()
            return not readers.english or any(
                may_spell_another(item.letters[part], max(0, item.given_count - part.start))
                for part in parts
            )

        return self._helped(items, is_open)

    def _missing_letters(self, words: list[Word], seed: int) -> tuple[Items, list[Word]]:
        readers, items = self._readers(), []
        patterns = blanks(words, self._help, readers, seed)
        for word in words:
            cells, own = patterns[word.letters], written(word.text, word.letters)
            items.append(WorksheetItem.of(word, own.text(own.with_blanks(cells)), cells))

        def is_open(item: WorksheetItem) -> bool:
            parts = written(item.answer, item.letters).parts()
            return (
                not readers.english
                or bool(self.speller.digraphs)  # A box may then hold more than one letter.
                or readers.rude.is_invited_by(item.cells, item.letters)
                or any(may_fit_another(item.cells[part], item.letters[part]) for part in parts)
            )

        return self._helped(items, is_open, needs_bank=must_cross_off(items))

    def _helped(
        self, items: Items, is_open: Callable[[WorksheetItem], bool], needs_bank: bool = False
    ) -> tuple[Items, list[Word]]:
        """Add the level's help, and a clue or the bank wherever an unlisted word might fit."""
        clues = {item: clue_for(item.word) for item in items}
        unsettled = set() if self._help.bank else set(filter(is_open, items))
        has_bank = self._help.bank or needs_bank or not all(clues[item] for item in unsettled)
        hinted = set(items) if self._help.clues else set() if has_bank else unsettled
        items = [item._replace(hint=clues[item]) if item in hinted else item for item in items]
        return items, _in_order([item.word for item in items]) if has_bank else []

    def _readers(self) -> Readers:
        options, speller = self.options, self.options.grid_speller
        possible = [] if options.language else possible_languages(self.words, self.writing.scripts)
        rude, unwelcome = lists_for([self.language, self.words_language], possible)
        english = self.words_language == "en" and not possible
        return Readers(blocked_words(rude, speller), blocked_words(unwelcome, speller), english)


def _in_order(words: list[Word]) -> list[Word]:
    return sorted(words, key=lambda word: normalize("NFD", "".join(word.letters)))


def _all_moved(words: list[Word], stream: Stream) -> list[Word]:
    """Return the words in a random order that leaves none in its place (Sattolo's method)."""
    moved = list(words)
    for last in range(len(moved) - 1, 0, -1):
        other = stream.below(last)
        moved[last], moved[other] = moved[other], moved[last]
    return moved


def _prompt_as_seen(item: WorksheetItem) -> str:
    return seen_as(item.prompt, item.picture) or item.picture or ""


def _told_apart(
    items: Items, seen: Callable[[WorksheetItem], Hashable], first_letters: int
) -> Items:
    """Give each item enough opening letters to rule out the others whose prompts look the same."""
    alike: dict[Hashable, Items] = {}
    for item in items:
        alike.setdefault(seen(item), []).append(item)

    def with_given(item: WorksheetItem) -> WorksheetItem:
        letters = item.letters
        rivals = [other for other in alike[seen(item)] if other is not item]
        for count in range(min(first_letters, len(letters) // 3), len(letters)):
            opening = "".join(letters[:count])
            if not any("".join(other.letters).startswith(opening) for other in rivals):
                given = written(item.answer, letters).letters[:count]
                return item._replace(given="".join(given))
        texts = [each.answer for each in alike[seen(item)]]
        raise InputError(
            f"{listing(texts)} have the same prompt, and no opening letters tell them apart. "
            "Reword the clue or sentence of one, or leave it out.",
            texts,
        )

    return list(map(with_given, items))
