"""Reading a worksheet's items, each of which is a prompt and its answer."""

from dataclasses import dataclass
from functools import cached_property
from unicodedata import category, normalize

from .. import fields
from ..fields import Record
from ..grids import Letters
from ..report import Fault, quote
from ..words import PICTURE, folded, letters_and_digits

MAX_ITEMS = 200
BLANK = "_"
LETTER_ACTIVITIES = ("missing-letters", "unscramble")


@dataclass(frozen=True)
class Item:
    prompt: str
    answer: str
    letters: Letters  # The answer's cells, in capitals.
    cells: Letters  # The prompt's cells, in capitals. Only the letter activities have them.
    given: str
    picture: str

    def fault(self, code: str, predicate: str) -> Fault:
        return Fault(code, f"{quote(self.answer)} {predicate}.", (), self.answer)

    def opens_with(self, given: str) -> bool:
        """Return whether the answer starts with these letters, in its cells or as it is written."""
        return not given or as_printed(given) in self._openings

    @cached_property
    def _openings(self) -> set[str]:
        return {
            as_printed("".join(letters[: count + 1]))
            for letters in (self.letters, _clusters(self.answer)[: fields.MAX_LETTERS])
            for count in range(len(letters))
        }


def read_items(document: Record, activity: str) -> list[Item]:
    def read_item(value: object, name: str) -> Item:
        record = Record(value, name)
        prompt = record.required("prompt", fields.string)
        answer = record.required("answer", fields.string)
        letters = record.optional("letters", fields.letters) or record.required("answer", _split)
        cells: Letters = ()
        if activity in LETTER_ACTIVITIES:
            cells = record.optional("cells", fields.letters) or record.required("prompt", _split)
        # These two claim nothing, but an editor relies on their types.
        record.optional("clue", fields.string)
        record.optional("sentence", fields.string)
        given = record.optional("given", fields.string) or ""
        picture = record.optional("picture", _picture) or ""
        return Item(prompt, answer, _capitals(letters), _capitals(cells), given, picture)

    return document.required("items", fields.list_of(read_item, MAX_ITEMS, "items"))


def as_printed(text: str) -> str:
    """Return the text without case, spaces and punctuation, but with its marks and blanks."""
    undotted = folded(text).replace("i\u0307", "i")  # The capital of the Turkish i has a dot.
    return BLANK.join(map(letters_and_digits, undotted.split(BLANK)))


def _split(value: object, name: str) -> Letters:
    """Read a text as cells, one for each letter or blank."""
    return fields.letters(_clusters(fields.string(value, name)), name)


def _clusters(text: str) -> Letters:
    """Return the text's grapheme clusters, without spaces and any punctuation but blanks."""
    clusters = list(text)
    if not text.isascii():
        import grapheme  # Slow to load, and most documents never need it.

        clusters = list(grapheme.graphemes(text))
    dropped = ("P", "Z", "Cc", "Cf")
    return tuple(c for c in clusters if c == BLANK or not category(c[0]).startswith(dropped))


def _capitals(letters: Letters) -> Letters:
    return tuple(normalize("NFC", letter.upper()) for letter in letters)


def _picture(value: object, name: str) -> str:
    picture = fields.string(value, name)
    if picture and not PICTURE.fullmatch(picture):
        raise fields.wrong_value(value, name, "an emoji, or the data: address of a PNG or JPEG")
    return picture
