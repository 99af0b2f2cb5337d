"""Tell whether a word as typed, such as "sea lion", is spelled by the letters in a grid."""

from unicodedata import category, normalize

from gridproof._base.geometry import Letters
from gridproof._words.languages import known_code
from gridproof._words.spelling import Speller, speller_for


def speller_of(language: str) -> Speller:
    return speller_for(known_code(language))


def _folded(text: str) -> str:
    text = normalize("NFKD", normalize("NFKD", text).casefold()).replace("ı", "i")
    return "".join(c for c in text if not category(c).startswith(("M", "Z", "P", "Cc", "Cf")))


def spells_plainly(text: str, letters: Letters) -> bool:
    """Return whether the text is these letters, apart from case, marks, spaces and punctuation."""
    return _folded(text) == _folded("".join(letters))


def spells(text: str, letters: Letters, language: str) -> bool:
    """Return whether the text gives these letters, plainly or by the language's rules."""
    return spells_plainly(text, letters) or speller_of(language).spell(text) == letters
