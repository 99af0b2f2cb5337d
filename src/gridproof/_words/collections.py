"""The shipped collections: for each topic, a book's worth of model-written lists for adults.

A file in `data/collections` opens with its title and some emoji for a cover. A line that starts
with ## opens a section, and any other line is one list:

    # Gardening | 🌻 🌷 🥕
    ## Flowers
    Cottage Borders: hollyhock, lupin, sweet pea
"""

import re
from functools import cache
from typing import NamedTuple

from .languages import DATA
from .wordlist import Item, WordList

FOLDER = DATA / "collections"


class TopicList(NamedTuple):
    section: str
    title: str
    words: WordList

    @property
    def slug(self) -> str:
        """Its title as a theme's name has it: cottage-borders."""
        return "-".join(re.findall("[a-z0-9]+", re.sub("['’]", "", self.title.lower())))


class Collection(NamedTuple):
    title: str
    drawings: tuple[str, ...]
    lists: tuple[TopicList, ...]


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in FOLDER.glob("*.txt")))


@cache
def collection(name: str) -> Collection:
    heading, *lines = filter(None, (FOLDER / f"{name}.txt").read_text("utf-8").splitlines())
    section, lists = "", []
    for line in lines:
        if line.startswith("## "):
            section = line.removeprefix("## ")
        else:
            title, _, words = line.partition(": ")
            lists.append(TopicList(section, title, WordList(tuple(map(Item, words.split(", "))))))
    title, _, drawings = heading.removeprefix("# ").partition(" | ")
    return Collection(title, tuple(drawings.split()), tuple(lists))


@cache
def lists_of(name: str) -> dict[str, TopicList]:
    """Return a collection's lists by their names as themes, such as gardening/cottage-borders."""
    return {f"{name}/{each.slug}": each for each in collection(name).lists}
