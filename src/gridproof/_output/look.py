"""`Look`, which gives a page of any kind of puzzle its wording, its lists' form and its style."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from gridproof._words import pictures, themes
from gridproof._words.clues import lone_picture
from gridproof._words.languages import known_code
from gridproof._words.notation import first_form
from gridproof._words.spelling import speller_for
from gridproof._words.wording import Wording
from gridproof._words.wordlist import AnyWord

from .options import LookOptions
from .page import Figure, Listing, Page

W = TypeVar("W", bound=AnyWord)

MOST_DRAWINGS = 10


class Look(NamedTuple):
    """The options, the wording and the labels that one puzzle is shown with."""

    options: LookOptions
    say: Wording
    number: int | None  # its place in a set or a book
    kind: str
    id: str
    title: str
    level: int | None
    language: str
    words_language: str  # It differs from `language` when an English class learns Chinese.
    rtl: bool
    spelling: Mapping[str, str] = {}  # the substitutions that the puzzle records
    theme: str = ""

    def page(
        self,
        figure: Figure | None,
        intro: Sequence[str],
        listings: Sequence[Listing],
        key: bool,
        closing: str = "",
        printed: Sequence[AnyWord] = (),
    ) -> Page:
        """Return a sheet or a key with these parts, and with its title, code and decorations.

        `printed` are the words that it shows in full. A drawing of any other would be a hint.
        """
        say, style = self.say, self.options.styled
        if not key:
            brackets = say("brackets") if any(map(self.part_mark, printed)) else ""
            intro = [*intro, brackets, self._respellings()]
        intro = list(filter(None, intro))
        if figure and self.options.lowercase:
            figure.glyphs = {at: (self.cased(c), ink) for at, (c, ink) in figure.glyphs.items()}
        if figure and figure.ring:
            figure.ring = figure.ring._replace(letters=list(map(self.cased, figure.ring.letters)))
        if figure:
            figure.language = self.words_language
        tags = [
            say("answers") if key else "",
            say("number", number=self.number) if self.number else "",
        ]
        code = self.id[:8].upper()
        dots = "•" * (self.level or 0)  # A teacher can count them, and a child need not notice.
        has_blanks = style.name_and_date and not key
        return Page(
            title=self.title,
            figure=figure,
            code=" · ".join(filter(None, [say("checked"), f"{code[:4]}-{code[4:]}", dots])),
            language=self.language,
            words_language=self.words_language,
            rtl=self.rtl,
            is_key=key,
            tag=" · ".join(filter(None, tags)),
            blanks=list(filter(None, [say("name"), say("date")])) if has_blanks else [],
            intro=" ".join(intro),
            shaded_intro=" ".join(map(self._as_shaded, intro)),
            picture_label=say("picture"),
            listings=[listing for listing in listings if listing.items],
            closing=closing,
            drawings=self._drawings(printed) if style.drawings else (),
            overleaf=say("overleaf"),
            again=" · ".join(filter(None, [self.title, *tags, say("continued")])),
            style=style,
            note="" if key else self.options.note,
        )

    def cased(self, capitals: str) -> str:
        """Return capital letters in the case that the sheet shows them in."""
        return self._lowered(capitals) if self.options.lowercase else capitals

    def ordered(self, words: Iterable[W]) -> list[W]:
        """Return the words in the order that the options or the style ask for."""
        order = self.options.list_order or self.options.styled.list_order
        if order == "given":
            return list(words)
        by_letters = sorted(words, key=lambda word: normalize("NFD", "".join(word.letters)))
        if order == "length":
            by_letters.sort(key=lambda word: len(word.letters))
        return by_letters

    def listed(self, words: Sequence[AnyWord]) -> list[str]:
        """Return the words as a list prints them."""
        texts = self._in_list_case([word.text for word in words])
        marks = (self.cased(self.part_mark(word)) for word in words)
        return [text + mark for text, mark in zip(texts, marks, strict=True)]

    def clue(self, word: AnyWord) -> str:
        """Return the text that stands for a word in a list of clues."""
        return "" if lone_picture(word) else word.clue or self.say("see-bank")

    def telling_places(
        self, word: AnyWord, known: Collection[int], secret: Collection[int] = ()
    ) -> list[int]:
        """Return which letters to print, where a picture is the clue and has another name."""
        if not (picture := lone_picture(word)):
            return []
        return pictures.telling_places(picture, word.letters, self.words_language, known, secret)

    def part_mark(self, word: AnyWord) -> str:
        """Return " [PETIT]" for "petit(e)", and nothing for a word that the grid holds whole."""
        if word.text not in self.spelling:  # A document records each text that it shortens.
            return ""
        whole = "".join(speller_for(known_code(self.language)).spell(word.text))
        letters = "".join(word.letters)
        return f" [{normalize('NFC', letters)}]" if len(letters) < len(whole) else ""

    def lengths(self, text: str, total: int) -> list[int] | None:
        """Return the cells in each word of a text, or None if they do not add up to `total`."""
        speller = speller_for(known_code(self.language))
        lengths = [len(speller.spell(word)) for word in text.split()]
        return list(filter(None, lengths)) if sum(lengths) == total else None

    def enumeration(self, word: AnyWord) -> str:
        """Return a word's length in cells: (3,4) for "sea lion", and (1-3) for "T-rex"."""
        speller, form = speller_for(known_code(self.language)), first_form(word.text)
        text = form if len(speller.spell(form)) == len(word.letters) else word.text
        parts = re.split(r"([\s‐‑–—-]+)", text)
        counts = [len(speller.spell(part)) for part in parts[::2]]
        if sum(counts) != len(word.letters):  # It was spelled by rules of the user's own.
            return f"({len(word.letters)})"
        marks = ["," if mark[0].isspace() else "-" for mark in parts[1::2]]
        pieces = "".join(f"{n}{mark}" for n, mark in zip(counts, [*marks, ""], strict=True) if n)
        return f"({pieces.rstrip(',-')})"

    def _lowered(self, text: str) -> str:
        return (text.replace("I", "ı") if self.language == "tr" else text).replace("İ", "i").lower()

    def _in_list_case(self, texts: list[str]) -> list[str]:
        """Put texts in the list's case. "TV" stays as typed, unless all is in capitals."""
        options = self.options
        case = options.list_case or ("typed" if options.lowercase else options.styled.list_case)
        if case == "upper":
            dotted = (text.replace("i", "İ") if self.language == "tr" else text for text in texts)
            return [text.replace("ß", "ẞ").upper() for text in dotted]
        if case == "lower" or (options.lowercase and "".join(texts).isupper()):
            return [text if text == "I" else self._lowered(text) for text in texts]
        return texts

    def _drawings(self, words: Iterable[AnyWord]) -> list[str]:
        """Return pictures of the words, to decorate the page with. A theme has its own."""
        own = themes.theme(self.theme).pictures if self.theme in themes.names() else None
        found = (
            word.picture
            or (
                pictures.find(word.text, self.words_language) if own is None else own.get(word.text)
            )
            for word in words
        )
        return list(dict.fromkeys(islice(filter(None, found), MOST_DRAWINGS)))

    def _respellings(self) -> str:
        """Return a line such as "Ü = UE.", without which a learner's right answer would not fit."""
        pairs = (
            self.cased(f"{typed if typed == 'ß' else typed.upper()} = {letters}")
            for typed, letters in sorted(self.spelling.items())
            if len(typed) == 1 and typed.isalpha() and len(letters) > 1
        )
        return f"{listed}." if (listed := ", ".join(pairs)) else ""

    def _as_shaded(self, sentence: str) -> str:
        """Return a sentence about circles as one about shading, unless the user has reworded it."""
        for phrase in ("hints", "solution"):
            if sentence == self.say(phrase) and phrase not in dict(self.options.wording):
                return self.say(f"{phrase}-shaded")
        return sentence
