"""A word search, and its sheet, key and game."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from gridproof._base.documents import Document, present
from gridproof._base.errors import InputError, counted
from gridproof._base.geometry import STEPS, Direction, Letter, Letters, Position, mirrored, run
from gridproof._output.game import Game, seal
from gridproof._output.look import Look
from gridproof._output.options import LookOptions, either
from gridproof._output.page import MARGIN, Figure, Ink, Listing, Loop, Page, Strokes, boxes, outline
from gridproof._output.text import padded, width
from gridproof._puzzle.exchange.extras import extras_of
from gridproof._puzzle.exchange.ipuz import cell_pairs, ipuz_bytes
from gridproof._puzzle.list_puzzle import WordGrid
from gridproof._words import blocklists
from gridproof._words.avoiding import Lists
from gridproof._words.clues import pattern
from gridproof._words.languages import known_code
from gridproof._words.options import LetterOptions
from gridproof._words.pictures import address_of
from gridproof._words.wordlist import PlacedWord

from .rating import Rating, rating_of
from .readings import FORWARDS, Coverage, straight_lines
from .screening import Finder, screen_for


class Message(NamedTuple):
    """Holds the text that the leftover cells spell."""

    text: str
    letters: Letters
    exact: bool  # the leftover cells hold nothing else


class WordSearch(WordGrid):
    """A word search is a grid of letters in which the listed words are hidden."""

    kind = "wordsearch"
    label = "Word search"
    script = Path(__file__).with_name("game.js")
    exports = (".ipuz",)

    directions: tuple[Direction, ...]
    show: str = "words"  # what the sheet lists: "words", "clues", "scrambled" or "none"
    message: Message | None = None
    shape: str = ""
    hints: bool = False  # the sheet circles each word's first letter

    @cached_property
    def rating(self) -> Rating:
        ways = len(self.directions)
        return rating_of(self.grid, self.words, ways, self.show, self.hints, self.rtl)

    @property
    def leftovers(self) -> list[Position]:
        """The cells that no word uses, in reading order."""
        used = {cell for word in self.words for cell in word.cells}
        return sorted(
            self.cells.keys() - used, key=lambda at: (at[0], -at[1] if self.rtl else at[1])
        )

    @property
    def has_prompts(self) -> bool:
        """Whether the sheet lists a clue or a scramble in place of each word."""
        return self.show in ("clues", "scrambled")

    @cached_property
    def shared_cells(self) -> int:
        """The number of cells that lie in more than one word."""
        uses = Counter(cell for word in self.words for cell in word.cells)
        return sum(count > 1 for count in uses.values())

    @property
    def directions_used(self) -> int:
        """The number of directions in which some word runs."""
        return len({word.direction for word in self.words})

    def describe(self) -> str:
        """Return its size and its measures, which tell it from its alternatives."""
        diagonal = sum(all(STEPS[word.direction]) for word in self.words)
        measures = [
            counted(self.shared_cells, "shared cell"),
            counted(self.directions_used, "direction"),
            counted(diagonal, "diagonal word"),
        ]
        return ", ".join([str(self.size), *measures])

    def reading_lines(self) -> list[list[Letter | None]]:
        cells = self.cells
        lines: list[list[Letter | None]] = [
            [cells[at] for at in line] for way in FORWARDS for line in straight_lines(cells, way)
        ]
        return [*lines, *(line[::-1] for line in lines)]

    def edit_options(self) -> dict[str, object]:
        return {
            "directions": self.directions,
            **super().edit_options(),
            "tight": False,  # It keeps its size.
            "show": self.show,
            "message": self.message and self.message.text,
            "bonus": [word.text for word in self.words if word.bonus],
        }

    def own_fields(self) -> Document:
        claims: Document = {"directions": list(self.directions), **super().own_fields()}
        if self.show != "words":
            claims["show"] = self.show
        if self.message:
            claims["message"] = self.message._asdict() | {"letters": list(self.message.letters)}
        if self.shape:
            mask = ["".join("#" if letter else "." for letter in row) for row in self.grid]
            claims["shape"] = {"name": self.shape, "mask": mask}
        if self.hints:
            claims["hints"] = True
        value, looks, false_starts = self.rating
        measures = {"looks": looks, "false_starts": false_starts}
        return claims | {"rating": {"value": value}, "measures": measures}

    @classmethod
    def read_fields(cls, document: Document) -> dict[str, Any]:
        used = document.get("directions") or [word["direction"] for word in document["words"]]
        hidden = document.get("message")
        return super().read_fields(document) | {
            "directions": tuple(direction for direction in STEPS if direction in used),
            "hints": document.get("hints") is True,
            "show": document.get("show", "words"),
            "message": hidden
            and Message(hidden["text"], tuple(hidden["letters"]), hidden.get("exact", False)),
            "shape": document.get("shape", {}).get("name", ""),
        }

    def sheet(self, look: Look) -> Page:
        figure, say = _figure(self, look), look.say
        listed = _listed_words(self, look)
        task, prompts = _prompts(self, listed, look)
        listings = [prompts._replace(pictures=[word.picture or "" for word in listed])]
        has_bank = look.options.word_bank and self.has_prompts
        if has_bank:
            texts = look.listed(sorted(listed, key=lambda word: word.letters))
            listings.append(Listing(say("word-bank"), [("", text) for text in texts]))
        intro, blanks = [task, _directions_sentence(self, look)], ""
        if either(look.options.hints, self.hints):
            figure.loops = [Loop(at, at) for at in dict.fromkeys(word.at for word in listed)]
            intro.append(say("hints"))
        if _needs_own_places(self):
            intro.append(say("own-place"))
        if bonus := len(self.words) - len(listed):
            intro += [say("bonus-count", count=bonus), say("bonus-message") if self.message else ""]
        if message := self.message:
            intro.append(
                say("message-all" if message.exact else "message-first", count=len(message.letters))
            )
            blanks = _message_blanks(message, look)
        printed = listed if has_bank or self.show == "words" else ()
        return look.page(figure, intro, listings, key=False, closing=blanks, printed=printed)

    def key(self, look: Look) -> Page:
        figure, message = _figure(self, look), self.message
        inks: dict[Position, Ink] = {cell: "strong" for word in self.words for cell in word.cells}
        inks |= dict.fromkeys(self.leftovers[: len(message.letters)] if message else (), "plain")
        figure.glyphs = {at: (letter, inks.get(at, "faint")) for at, letter in self.cells.items()}
        for word in self.words:
            figure.loops.append(Loop(word.at, word.cells[-1]))
            for at, direction in _other_places(self, word):
                figure.loops.append(
                    Loop(at, run(at, direction, len(word.letters))[-1], dashed=True)
                )
        rule = look.say("own-place" if message else "also")
        intro = [rule] if any(word.also for word in self.words) else []
        listing = _answer_listing(self, look)
        bonus = [word.text + look.cased(look.part_mark(word)) for word in self.words if word.bonus]
        foot = [
            message.text if message else "",
            f"{look.say('bonus')}: {look.say('comma').join(bonus)}" if bonus else "",
        ]
        closing = " · ".join(filter(None, foot))
        return look.page(figure, intro, [listing], key=True, closing=closing, printed=self.words)

    def text_page(self, page: Page) -> Page:
        if page.is_key:
            intro = page.intro if _needs_own_places(self) else ""  # Text has no dashed loops.
            return replace(page, intro=intro, listings=[_place_listing(self)])
        if not (page.figure and page.figure.loops):
            return page
        starts = sorted(f"{row + 1},{column + 1}" for (row, column), _, _ in page.figure.loops)
        return replace(
            page, closing=f"{page.closing}\nFirst letters (row,column): {'  '.join(starts)}"
        )

    def game(self, look: Look) -> Game:
        page, message = self.sheet(look), self.message
        listed = _listed_words(self, look)
        _, listing = _prompts(self, listed, look)
        # With no list there are no items, so no word has a prompt.
        prompts = dict(zip(listed, (text for _, text in listing.items), strict=False))
        words = [*listed, *(word for word in self.words if word.bonus)]
        is_strict = _needs_own_places(self)

        def described(word: PlacedWord, text: str) -> Document:
            ends = (word.at, word.cells[-1])
            return present(
                sealed=seal(_seal_key(word), text),
                prompt=prompts.get(word),
                picture=address_of(word.picture) if word.picture and word in prompts else None,
                bonus=word.bonus or None,
                ends=ends if look.options.reveal else None,
                only=seal(_seal_key(word), json.dumps(ends)) if is_strict and word.also else None,
            )

        # The message's cells are sealed too, since they would show where no word lies.
        leftovers = self.leftovers[: len(message.letters)] if message else []
        own = {
            "words": list(map(described, words, look.listed(words))),
            "hidesWords": self.show != "words",
            "sentences": listing.sentences,
            "bank": [text for bank in page.listings[1:] for _, text in bank.items],
            "hints": [loop.start for loop in page.figure.loops] if page.figure else [],
            "message": message
            and seal(",".join(map(_seal_key, words)), json.dumps([message.text, leftovers])),
        }
        return self.as_game(look, page.intro, own, shows_grid=True)

    @property
    def difficulty(self) -> float:
        return self.rating.value

    def supported_sheet_options(self) -> Collection[str]:
        own = "word_bank" if self.has_prompts else "list_order"
        return "grid_lines", "hints", "list_case", "translations", own

    def look_notes(self, options: LookOptions) -> list[str]:
        """Return a warning if the grid spells a word that is rude in the sheet's language."""
        language = (options.sheet_language or "").partition("-")[0]
        if language not in blocklists.available() or not self.recorded_options.get("blocklist"):
            return []
        if not _has_rude_word(self, language):
            return []
        return [
            f"Warning: a word that is rude in the sheet's language reads in {self.id}. To mend "
            f'it, make it again with `keep` and `avoid_language="{language}"`.'
        ]

    def export(self, suffix: str) -> tuple[bytes, list[str]]:
        puzzle, notes = self.without_pictures(suffix, needs_clues=self.unique)
        solution: Document = {}
        for entry in puzzle.words:
            word = "".join(entry.letters)
            while word in solution:  # Welsh N, G and NG are different letters that join alike.
                word += " "
            solution[word] = {"cells": cell_pairs(entry)}
        body = {"puzzle": list(map(list, puzzle.grid)), "solution": solution}
        return ipuz_bytes(
            puzzle, body, extras_of(puzzle, directions=list(puzzle.directions))
        ), notes


def _has_rude_word(puzzle: WordSearch, language: str) -> bool:
    """Return whether a rude word of this language reads outside the puzzle's listed words."""
    spelling = LetterOptions()
    with suppress(InputError):  # Another program may have recorded options of the same names.
        spelling = LetterOptions.among(puzzle.recorded_options)
    speller = replace(spelling, language=known_code(puzzle.language)).speller
    finder = Finder([], screen_for(Lists((language,), ()), speller, False)[0])
    cells, listed = puzzle.cells, Coverage(puzzle.words)
    return any(
        not listed.contains(line[start:end])
        for direction in FORWARDS
        for line in straight_lines(cells, direction)
        for start, end, _ in finder.find(finder.codes.spell(cells[at] for at in line))
    )


def _figure(puzzle: WordSearch, look: Look) -> Figure:
    """Return the grid's letters with its frame, or with its lines if they were asked for."""
    rows, columns = puzzle.size
    cells = puzzle.cells
    figure = Figure(
        puzzle.size, {at: (letter, "plain") for at, letter in cells.items()}, margin=0.05
    )
    if look.options.grid_lines:
        figure.strokes.append(Strokes("thin", boxes(cells)))
    if look.options.grid_lines or len(cells) < rows * columns:
        figure.strokes.append(Strokes("thick", outline(cells)))
    else:
        figure.panel, figure.margin = puzzle.size, MARGIN
    return figure


def _directions_sentence(puzzle: WordSearch, look: Look) -> str:
    """Return the sentence that tells the solver which ways the words run."""
    if len(puzzle.directions) == len(STEPS):
        return look.say("all-ways")
    order = ["E", "S", "SE", "NE", "W", "N", "SW", "NW"]
    ways = [
        way for way in (map(mirrored, order) if puzzle.rtl else order) if way in puzzle.directions
    ]
    return look.say("ways", ways=look.say.series(list(map(look.say, ways))))


def _given_letters(word: PlacedWord, look: Look, more: Sequence[int] = ()) -> str:
    given = {*word.given, *more}
    return look.cased(pattern(word.letters, given)) if given else ""


def _needs_own_places(puzzle: WordSearch) -> bool:
    """Return whether each word counts only in its own place, and not inside another word.

    That is so if there is a message: circling RAIN inside RAINBOW would leave RAIN's letters in it.
    """
    return bool(puzzle.message) and any(word.also for word in puzzle.words)


def _other_places(puzzle: WordSearch, word: PlacedWord) -> Sequence[tuple[Position, Direction]]:
    return () if puzzle.message else word.also


def _listed_words(puzzle: WordSearch, look: Look) -> list[PlacedWord]:
    """Return the words that the sheet lists, in its order.

    Clues and scrambles are not sorted, because the order of their answers would be a hint.
    """
    words = [word for word in puzzle.words if not word.bonus]
    return words if puzzle.has_prompts else look.ordered(words)


def _word_listing(words: list[PlacedWord], look: Look) -> Listing:
    """Return the words as a list to print, with their translations if those were asked for."""
    texts, glossed = look.listed(words), look.options.translations
    if glossed:
        texts = [
            " – ".join(filter(None, [text, w.clue])) for text, w in zip(texts, words, strict=True)
        ]
    return Listing("", [("", text) for text in texts], sentences=glossed)


def _answer_listing(puzzle: WordSearch, look: Look) -> Listing:
    """Return the key's list, in which each word follows its clue's number or its scramble."""
    listed = _listed_words(puzzle, look)
    listing, leads = _word_listing(listed, look), [""] * len(listed)
    if puzzle.show == "clues":
        leads = [f"{number}. " for number in range(1, len(listed) + 1)]
    elif puzzle.show == "scrambled":
        leads = [f"{scramble} = " for scramble in _scrambles(listed, look)]
    items = [("", lead + text) for lead, (_, text) in zip(leads, listing.items, strict=True)]
    return listing._replace(items=items)


def _scrambles(words: list[PlacedWord], look: Look) -> list[str]:
    """Return each word's scramble as it is printed."""
    # Joined, the letters of some scripts would change shape or merge.
    between = "" if all(c.isascii() for word in words for c in word.scramble) else "\xa0"
    return [look.cased(between.join(word.scramble)) for word in words]


def _word_breaks(word: PlacedWord, look: Look) -> str:
    """Return (5,5) for "water cycle", and nothing for a single word."""
    lengths = look.enumeration(word)
    return "" if lengths[1:-1].isdigit() else lengths


def _prompts(puzzle: WordSearch, listed: list[PlacedWord], look: Look) -> tuple[str, Listing]:
    """Return the solver's instruction, and the list of words, clues or scrambles."""
    if puzzle.show == "none":
        return look.say("find-unlisted", count=len(listed)), Listing("", [])
    if puzzle.show == "clues":
        lengths = (
            _given_letters(w, look, look.telling_places(w, w.given)) or look.enumeration(w)
            for w in listed
        )
        clues = (
            f"{look.clue(w)}\xa0{n}".lstrip("\xa0") for w, n in zip(listed, lengths, strict=True)
        )
        items = [(str(number), clue) for number, clue in enumerate(clues, 1)]
        return look.say("find-clues"), Listing("", items, sentences=True)
    if puzzle.show == "scrambled":
        hints = (_given_letters(w, look) or _word_breaks(w, look) for w in listed)
        scrambles = [
            f"{scramble} {hint}"
            for scramble, hint in zip(_scrambles(listed, look), hints, strict=True)
        ]
        return look.say("find-scrambled"), Listing(
            "", [("", each.strip()) for each in scrambles], rules=True
        )
    return look.say("find"), _word_listing(listed, look)._replace(ticks=look.options.styled.ticks)


def _message_blanks(message: Message, look: Look) -> str:
    """Return a blank for each letter of the message, grouped into its words."""
    lengths = look.lengths(message.text, len(message.letters)) or [1] * len(message.letters)
    return "\u2003\u2003 ".join(
        ("\xa0" if n <= 10 else " ").join(["___"] * n) for n in lengths if n
    )


def _place_listing(puzzle: WordSearch) -> Listing:
    """Return a list that gives each word's row, column and direction, for a key in text."""

    def places(word: PlacedWord) -> str:
        starts = [(word.at, word.direction), *_other_places(puzzle, word)]
        return "; also ".join(f"row {r + 1}, column {c + 1}, {way}" for (r, c), way in starts)

    look = puzzle.look(LookOptions())
    texts = {word: word.text + look.part_mark(word) for word in puzzle.words}
    if puzzle.show == "scrambled":
        listed = _listed_words(puzzle, look)
        for word, scramble in zip(listed, _scrambles(listed, look), strict=True):
            texts[word] = f"{scramble} = {texts[word]}"
    columns = max(map(width, texts.values())) + 1
    items = [(padded(text, columns), places(word)) for word, text in texts.items()]
    return Listing("", items, sentences=True)


def _seal_key(word: PlacedWord) -> str:
    return " ".join(word.letters)
