"""The letters to fill from when a list's own are not enough."""

from functools import lru_cache
from string import digits

from gridproof._core.geometry import Letter, Letters

from .languages import LANGUAGES, script_of
from .spelling import Speller

# For a script with no alphabet in the table, take letters this near to the list's own.
_REACH = 24


@lru_cache(maxsize=32)
def _of_language(code: str, speller: Speller, script: str) -> Letters:
    language = LANGUAGES[code]
    units = language.alphabet.split() if " " in language.alphabet else language.alphabet
    letters = (letter for unit in [*units, *language.accented] for letter in speller.spell(unit))
    return tuple(dict.fromkeys(letter for letter in letters if script_of(letter[0]) == script))


def alphabet_for(code: str, speller: Speller, script: str, letters: list[Letter]) -> Letters:
    if "".join(letters).isdecimal() and letters[0].isascii():
        return tuple(digits)
    known = _of_language(code, speller, script) if code in LANGUAGES else ()
    return known or _nearby(speller, script, letters)


def _nearby(speller: Speller, script: str, letters: list[Letter]) -> Letters:
    own = [ord(letter[0]) for letter in letters if script_of(letter[0]) == script]
    if not own:
        return ()
    middle = sorted(own)[len(own) // 2]
    near = map(chr, range(max(0, middle - _REACH), middle + _REACH))
    spelled = (speller.spell(c) for c in near if script_of(c) == script)
    return tuple(dict.fromkeys(letter for letters in spelled for letter in letters))
