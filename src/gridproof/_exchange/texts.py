"""How a word's text ("sea lion") relates to the letters that a file holds (SEALION)."""

import re
from collections.abc import Iterable
from unicodedata import category, normalize

from gridproof._core.geometry import Letters
from gridproof._core.puzzle import Entry
from gridproof._language.languages import known_code
from gridproof._language.spelling import Speller, speller_for


def speller_of(language: str) -> Speller:
    return speller_for(known_code(language))


def _folded(text: str) -> str:
    text = normalize("NFKD", normalize("NFKD", text).casefold()).replace("ı", "i")
    return "".join(c for c in text if not category(c).startswith(("M", "Z", "P", "Cc", "Cf")))


def spells_plainly(text: str, letters: Letters) -> bool:
    """Apart from case, marks, spaces and punctuation, which no document has to record."""
    return _folded(text) == _folded("".join(letters))


def spells(text: str, letters: Letters, language: str) -> bool:
    return spells_plainly(text, letters) or speller_of(language).spell(text) == letters


def respellings(entries: Iterable[Entry], language: str) -> dict[str, str]:
    """The words that were spelled by their maker's own rules: {"C++": "CPP"}."""
    return {e.text: "".join(e.letters) for e in entries if not spells(e.text, e.letters, language)}


def spelling_of(entries: Iterable[Entry], language: str, own: dict[str, str]) -> dict[str, str]:
    """A document's `spelling`. A text that nothing explains is left for the checker to refute."""
    changed = [e for e in entries if not spells_plainly(e.text, e.letters)]
    ruled = [e for e in changed if spells(e.text, e.letters, language)]
    if custom := [e for e in changed if own.get(e.text) == "".join(e.letters)]:
        # Whole words throughout, so that one word's substitution cannot apply inside another.
        return {e.text: "".join(e.letters) for e in ruled + custom}
    return speller_of(language).substitutions(e.text for e in ruled)


def enumerated(letters: Letters, enumeration: str) -> str | None:
    """SEALION and "(3,4)" give "SEA LION". None if they disagree."""
    parts = re.findall(r"([0-9]{1,3})([^0-9]*)", enumeration[:400])
    # A rebus cell counts as one letter in some files, and as all of its letters in others.
    for units in (letters, tuple("".join(letters))):
        if sum(int(length) for length, _ in parts) == len(units):
            text, done = "", 0
            for length, gap in parts:
                text += "".join(units[done : done + int(length)])
                done += int(length)
                if done < len(units):
                    text += gap if gap in ("-", "'") else " "
            return text
    return None
