"""The lists of rude and grim words, as the generators read them. The checker reads them itself."""

import re
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import category, normalize

from gridproof._base.geometry import Letter, Letters

from .languages import DATA, script_of
from .spelling import Speller

FOLDER = DATA / "blocklists"
GRIM = "grim-"  # starts the name of each list of words that are unsuitable, though not rude
_SHORT = 2  # letters


@cache
def available() -> frozenset[str]:
    return frozenset(path.stem for path in FOLDER.glob("*.txt"))


@cache
def files() -> dict[str, Path]:
    """Return the file of every list that a document may name."""
    grim = {GRIM + path.stem: path for path in sorted((DATA / "unsuitable").glob("*.txt"))}
    return {name: FOLDER / f"{name}.txt" for name in available()} | grim


@cache
def grim_lists(language: str) -> tuple[str, ...]:
    return tuple(name for name in files() if f"{name}-".startswith(f"{GRIM}{language}-"))


def _lines(name: str) -> list[str]:
    """Return a list's entries and comments. A list of grim words has many entries to a line."""
    text = files()[name].read_text("utf-8")
    return re.findall(r"(?m)^#.*|\S+", text) if name.startswith(GRIM) else text.splitlines()


@lru_cache(maxsize=128)
def rude_words(name: str, speller: Speller) -> dict[Letters, int]:
    """Return each word of the named list, with the version of the list that added it."""
    words: dict[Letters, int] = {}
    version = 0
    for line in _lines(name):
        if line.startswith("# version "):
            version = int(line.split()[-1])
        elif not line.startswith("#") and (letters := speller.spell(line)):
            since = version
            if len(letters) <= _SHORT:
                # Without its punctuation, "s&m" is an innocent pair that words are full of.
                if any(category(character)[0] in "PZ" for character in line):
                    continue
                # Version 1 passed over these, as in Thai, where one cell holds several characters.
                if len(letters) < len(line):
                    since = max(version, 2)
            words[letters] = min(since, words.get(letters, since))
    return words


def unsuitable(name: str, speller: Speller) -> frozenset[Letters]:
    """Return the words that are not rude, but are too grim for a family game."""
    return current(GRIM + name, speller)[0] if GRIM + name in files() else frozenset()


@lru_cache(maxsize=128)
def current(name: str, speller: Speller) -> tuple[frozenset[Letters], int]:
    """Return all the words of the named list, and the list's latest version."""
    words = rude_words(name, speller)
    return frozenset(words), max(words.values(), default=0)


@lru_cache(maxsize=1024)
def _plain_cell(letter: Letter) -> Letters:
    if script_of(letter[0]) != "LATIN":
        return (letter,)
    return tuple(c for c in normalize("NFD", letter.upper()) if not category(c).startswith("M"))


def plain(letters: Letters) -> Letters:
    """Return the letters as a reader of another language sees them: É is E, and TH is T and H."""
    return tuple(part for letter in letters for part in _plain_cell(letter))
