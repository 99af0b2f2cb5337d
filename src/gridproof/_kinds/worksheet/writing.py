"""A word as it is written: its letters in their own case, and the spaces and signs between."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import category, normalize

from gridproof._base.geometry import Letters
from gridproof._words.notation import first_form

HIDDEN = "_"  # stands in a prompt for a letter that is missing


def folded(text: str) -> str:
    """Return the text in a form that is equal for any two cases of it, in Turkish too."""
    return normalize("NFC", text).replace("İ", "i").replace("ı", "i").casefold()


class Written(NamedTuple):
    letters: Sequence[str]  # one for each cell: "T", "r", "e", "x"
    signs: Sequence[str]  # what stands before each of those: "", "-", "", ""
    closing: str = ""  # what follows the last: the full stop of "Mr."

    def text(self, letters: Iterable[str] | None = None) -> str:
        """Return the word, or else other letters with the word's spaces and signs among them."""
        pairs = zip(self.signs, self.letters if letters is None else letters, strict=True)
        return "".join(sign + letter for sign, letter in pairs) + self.closing

    def parts(self) -> list[slice]:
        """Return the cells of each part of the word that a space or a hyphen sets apart."""
        starts = [place for place, sign in enumerate(self.signs) if place and sign.strip("'’")]
        return [slice(*ends) for ends in pairwise([0, *starts, len(self.letters)])]

    def with_blanks(self, cells: Letters) -> list[str]:
        """Return its letters, apart from those that the cells hide."""
        return [c if c == HIDDEN else own for c, own in zip(cells, self.letters, strict=True)]

    def reordered(self, cells: Letters) -> list[str]:
        """Return the cells in the word's case. A capital would show which letter comes first."""
        if "".join(self.letters).isupper():
            return list(cells)
        own = {folded(letter): letter for letter in self.letters if letter.islower()}
        small = (cell.replace("İ", "i").lower() for cell in cells)
        return [
            letter if letter in own.values() else own.get(folded(letter), letter)
            for letter in small
        ]


def _aligned(text: str, letters: Letters) -> Written | None:
    """Return the letters as they stand at the start of the text, or None if they do not."""
    own, signs, place = [], [], 0
    for letter in letters:
        start = place
        while folded(text[place : place + len(letter)]) != folded(letter):
            if place == len(text) or text[place].isalnum():
                return None
            place += 1
        signs.append("".join(c for c in text[start:place] if category(c)[0] in "PZ"))
        own.append(text[place : place + len(letter)])
        place += len(letter)
    is_closing = all(category(c)[0] == "P" and c != HIDDEN for c in text[place:])
    return Written(own, [sign.replace(HIDDEN, " ") for sign in signs], text[place:] * is_closing)


def written(text: str, letters: Letters) -> Written:
    """Return how the text writes these letters. After a substitution, they stand by themselves."""
    text = normalize("NFC", text)
    alone = letters if text.isupper() else [letter.lower() for letter in letters]
    return (
        _aligned(text, letters)
        or _aligned(first_form(text), letters)
        or Written(alone, [""] * len(letters))
    )
