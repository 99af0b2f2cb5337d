"""The shipped word lists. Their words, clues and choice of pictures are model-written."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from . import collections
from .languages import DATA
from .pictures import stands_alone
from .wordlist import Item, WordList

_FOLDER = DATA / "themes"


class Theme(NamedTuple):
    title: str
    words: WordList
    pictures: Mapping[str, str]  # for the words that have a true one

    def shown(self, with_pictures: bool) -> tuple[str, WordList]:
        """Return its title and words. A picture that can stand alone replaces the clue."""
        if not with_pictures:
            return self.title, self.words
        return self.title, WordList(tuple(map(self._pictured, self.words.items)))

    def _pictured(self, item: Item) -> Item:
        picture = self.pictures.get(item.text)
        is_alone = picture and stands_alone(picture, item.text, "en")
        return item._replace(clue=None if is_alone else item.clue, picture=picture)


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.txt")))


@cache
def theme(name: str) -> Theme:
    """Return one of `names`, or one list of a collection."""
    if "/" in name:
        _, title, words = collections.lists_of(name.partition("/")[0])[name]
        return Theme(title, words, {})
    title, *lines = (_FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
    items, pictures = [], {}
    for line in lines:  # "cow | 🐄: Says moo", or "barn: Big and red"
        named, _, clue = line.partition(": ")
        word, _, picture = named.partition(" | ")
        items.append(Item(word, clue))
        if picture:
            pictures[word] = picture
    return Theme(title.removeprefix("# "), WordList(tuple(items)), pictures)
