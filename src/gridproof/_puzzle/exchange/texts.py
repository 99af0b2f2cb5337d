"""Text in other programs' files: the HTML of ipuz, and how "sea lion" relates to SEALION."""

import html
import re
from collections.abc import Iterable
from unicodedata import category, normalize

from gridproof._base.geometry import Letters
from gridproof._words.languages import known_code
from gridproof._words.spelling import Speller, speller_for
from gridproof._words.wordlist import PlacedWord

from .values import text

# Only real tags, because files in the wild also hold a bare "<", as in "a<b" or "<sigh>".
_TAG = re.compile(
    r"</?(a|b|big|br|code|div|em|font|i|img|p|s|small|span|strike|strong|sub|sup|u)"
    r"(?:\s[^<>]*|/)?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,32};")


def to_html(plain: str) -> str:
    return html.escape(plain, quote=False).replace("\n", "<br/>")


def from_html(value: object, name: str, left: set[str]) -> str:
    """Adds to `left` what plain text cannot keep."""

    def untagged(tag: re.Match[str]) -> str:
        if tag[1].lower() == "br":
            return "\n"
        left.add("pictures" if tag[1].lower() == "img" else "text formatting")
        return ""

    return _ENTITY.sub(lambda m: html.unescape(m[0]), _TAG.sub(untagged, text(value, name)))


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


def respellings(entries: Iterable[PlacedWord], language: str) -> dict[str, str]:
    """The words that were spelled by their maker's own rules: {"C++": "CPP"}."""
    return {e.text: "".join(e.letters) for e in entries if not spells(e.text, e.letters, language)}


def spelling_of(
    entries: Iterable[PlacedWord], language: str, own: dict[str, str]
) -> dict[str, str]:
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
