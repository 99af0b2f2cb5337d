"""The shipped lists of rude words."""

from functools import cache, lru_cache

from gridproof._core.geometry import Letters

from .languages import DATA
from .spelling import Speller

_FOLDER = DATA / "blocklists"


@cache
def available() -> frozenset[str]:
    return frozenset(path.stem for path in _FOLDER.glob("*.txt"))


@lru_cache(maxsize=32)
def rude_words(name: str, speller: Speller) -> dict[Letters, int]:
    """Each word of the named list, with the version of the list that added it."""
    words: dict[Letters, int] = {}
    version = 0
    for line in (_FOLDER / f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("# version "):
            version = int(line.split()[-1])
        # Dropping the punctuation of "s&m" leaves an innocent pair that words are full of.
        elif len(letters := speller.spell(line)) >= min(3, len(line)):
            words.setdefault(letters, version)
    return words


@lru_cache(maxsize=32)
def current(name: str, speller: Speller) -> tuple[frozenset[Letters], int]:
    """All the list's words, and its latest version."""
    words = rude_words(name, speller)
    return frozenset(words), max(words.values(), default=0)
