"""A worksheet, its document, and its sheet and key."""

import re
from collections.abc import Collection
from typing import Any

from gridproof._base.documents import Document, present
from gridproof._output.look import Look
from gridproof._output.options import LookOptions, either
from gridproof._output.page import GAP, Listing, Page, Row
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._words.languages import known_code

from .item import WorksheetItem
from .options import MATCH, MISSING_LETTERS, SENTENCES, UNSCRAMBLE, USUAL_LEVEL, WorksheetOptions
from .rivals import must_cross_off
from .rows import match_rows, missing_letters_row, sentence_row, unscramble_row
from .writing import folded

MOST_BOXES = 12  # A scramble of more letters gets a line to write on.


class Worksheet(ListPuzzle):
    """Numbered prompts, each with one of the listed words as its answer. It has no grid."""

    kind = "worksheet"
    label = "Worksheet"

    activity: str
    items: tuple[WorksheetItem, ...]
    bank: tuple[str, ...] = ()  # the words as the sheet lists them, if the document says
    word_bank: bool = True  # The sheet lists the words.

    @property
    def difficulty(self) -> float:
        letters = sum(len(item.letters) for item in self.items)
        return min(100, 10 * (self.level or USUAL_LEVEL) + 3 * letters // len(self.items)) / 10

    def describe(self) -> str:
        return self.activity

    def answer_key(self) -> object:
        pairs = [[item.letters, item.cells or ""] for item in self.items]
        return [self.activity, pairs, *([self.bank] if self.activity == MATCH else [])]

    def own_fields(self) -> Document:
        return present(
            spelling=dict(self.spelling) or None,
            activity=self.activity,
            items=[item.fields() for item in self.items],
            bank=list(self.bank) or None,
            word_bank=None if self.word_bank else False,
            rating={"value": self.difficulty},
        )

    @classmethod
    def read_fields(cls, document: Document) -> dict[str, Any]:
        activity, spelling = document["activity"], document.get("spelling", {})
        language = known_code(document.get("language", ""))
        speller = WorksheetOptions(language=language, spell=tuple(spelling.items())).speller
        has_cells = activity in (MISSING_LETTERS, UNSCRAMBLE)
        items = tuple(WorksheetItem.read(each, speller, has_cells) for each in document["items"])
        return {
            "words": tuple(item.word for item in items),
            "spelling": spelling,
            "activity": activity,
            "items": items,
            "bank": tuple(document.get("bank", ())),
            "word_bank": document.get("word_bank") is not False,
        }

    def look(self, options: LookOptions, number: int | None = None) -> Look:
        look = super().look(options, number)
        return look._replace(title=self.title or look.say(self.activity))

    def supported_sheet_options(self) -> Collection[str]:
        return "list_case", *([] if self.activity == MATCH else ["word_bank"])

    def look_notes(self, options: LookOptions) -> list[str]:
        if self.word_bank and options.word_bank is False and self.activity != MATCH:
            return ["Warning: without its word bank, a word that is not listed may fit a prompt."]
        return []

    def sheet(self, look: Look) -> Page:
        is_match = self.activity == MATCH
        is_listed = is_match or either(look.options.word_bank, self.word_bank)
        listed = [self.items[index].word for index in self._listed_order()] if is_listed else []
        texts = [] if is_match else look.listed(listed)
        bank = Listing(look.say("word-bank"), [("", text) for text in texts], framed=True)
        exercise = self._exercise(look, key=False)
        intro = [look.say(f"do-{self.activity}")]
        if self.activity == MISSING_LETTERS and exercise.rows[0].line is not None:
            intro.append(look.say("write-whole"))
        if self.activity == MISSING_LETTERS and must_cross_off(self.items):
            intro.append(look.say("use-once"))
        return look.page(None, intro, [bank, exercise], key=False, printed=listed)

    def key(self, look: Look) -> Page:
        printed = [item.word for item in self.items]
        return look.page(None, [], [self._exercise(look, key=True)], key=True, printed=printed)

    def _listed_order(self) -> list[int]:
        """Return the items' indexes in the order that the sheet lists their words."""
        indexes = range(len(self.items))
        if self.bank:
            places = {_as_listed(text): place for place, text in enumerate(self.bank)}
            places |= {text: place for place, text in enumerate(self.bank)}
            answers = (item.answer for item in self.items)
            found = [places.get(text, places.get(_as_listed(text), 0)) for text in answers]
            return sorted(indexes, key=found.__getitem__)
        if self.activity == MATCH:
            shift = len(indexes) // 2
            return [*indexes[shift:], *indexes[:shift]]
        return sorted(indexes, key=lambda index: self.items[index].letters)

    def _exercise(self, look: Look, key: bool) -> Listing:
        answers = look.listed([item.word for item in self.items])
        texts = answers if key else [item.prompt for item in self.items]
        return Listing(
            "",
            [(str(number), text) for number, text in enumerate(texts, 1)],
            sentences=True,
            pictures=[item.picture or "" for item in self.items],
            rows=self._rows(look, answers, key),
        )

    def _rows(self, look: Look, answers: list[str], key: bool) -> list[Row]:
        pairs = list(zip(self.items, answers, strict=True))
        has_hints = any(item.hint for item in self.items)
        if self.activity == MISSING_LETTERS:
            return [missing_letters_row(*pair, key, has_line=not has_hints) for pair in pairs]
        if self.activity == UNSCRAMBLE:
            longest = max(len(item.letters) for item in self.items)
            has_boxes = longest <= MOST_BOXES and (self.level or USUAL_LEVEL) <= USUAL_LEVEL
            return [unscramble_row(*pair, key, has_boxes) for pair in pairs]
        if self.activity == SENTENCES:
            return [
                sentence_row(item._replace(prompt=re.sub("_{2,}", GAP, item.prompt)), shown, key)
                for item, shown in pairs
            ]
        rows = {index: row for row, index in enumerate(self._listed_order())}
        return match_rows(self.items, [rows[index] for index in sorted(rows)], look, key)


def _as_listed(text: str) -> str:
    """Return a key that is equal for a word in the bank and the answer that it stands for."""
    return re.sub(r"[\s'’.‐-]", "", folded(text))
