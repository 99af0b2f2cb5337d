"""The shipped lists of rude words, as the generators read them. The checker reads them itself."""

from functools import cache, lru_cache
from unicodedata import category

from gridproof._core.geometry import Letters

from .languages import DATA
from .spelling import Speller

FOLDER = DATA / "blocklists"
_SHORT = 2  # letters


@cache
def available() -> frozenset[str]:
    return frozenset(path.stem for path in FOLDER.glob("*.txt"))


@lru_cache(maxsize=32)
def rude_words(name: str, speller: Speller) -> dict[Letters, int]:
    """Each word of the named list, with the version of the list that put it in force."""
    words: dict[Letters, int] = {}
    version = 0
    for line in (FOLDER / f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("# version "):
            version = int(line.split()[-1])
        elif letters := speller.spell(line):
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


@lru_cache(maxsize=32)
def unsuitable(name: str, speller: Speller) -> frozenset[Letters]:
    """Words that are not rude, but that a family game does without. No proof refers to them."""
    file = DATA / "unsuitable" / f"{name}.txt"
    lines = file.read_text("utf-8").splitlines() if file.exists() else []
    words = (word for line in lines if not line.startswith("#") for word in line.split())
    return frozenset(map(speller.spell, words))


@lru_cache(maxsize=32)
def current(name: str, speller: Speller) -> tuple[frozenset[Letters], int]:
    """All the list's words, and its latest version."""
    words = rude_words(name, speller)
    return frozenset(words), max(words.values(), default=0)
