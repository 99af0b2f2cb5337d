"""The shipped word lists. Their words and clues are model-written."""

from functools import cache
from typing import NamedTuple

from .languages import DATA
from .wordlist import Item, WordList

_FOLDER = DATA / "themes"


class Theme(NamedTuple):
    title: str
    words: WordList


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.txt")))


@cache
def theme(name: str) -> Theme:
    title, *lines = (_FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
    items = (Item(word, clue) for word, _, clue in (line.partition(": ") for line in lines if line))
    return Theme(title.removeprefix("# "), WordList(tuple(items)))
