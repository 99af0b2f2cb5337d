"""The word lists that one entry of a book file names."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple, TypedDict

from gridproof._api.inputs import wordlist_of
from gridproof._core.errors import InputError
from gridproof._core.options import Option, Settings, path, short_text
from gridproof._files.disk import is_folder, read_bytes
from gridproof._language.wordlist import WordList
from gridproof._lists.book_columns import read_columns
from gridproof._lists.load import SUFFIXES, read_list, typed_list

from .bookfile import Mistakes

_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with"}


class SourceOptions(TypedDict, total=False):
    """Where an entry's puzzles come from. Paths count from the book file's folder."""

    list: Annotated[str, Option(path, "A word list.")]
    words: Annotated[object, Option(lambda value: value, "The words, or a table of word = clue.")]
    folder: Annotated[str, Option(path, "A folder of lists, one puzzle from each.")]
    columns: Annotated[str, Option(path, "A spreadsheet with a column for each puzzle.")]
    grid: Annotated[str, Option(path, "A text grid to cut into blocks.")]
    document: Annotated[str, Option(path, "A saved puzzle, printed as it is.")]


def _natural(file: Path) -> list[tuple[int, str]]:
    """So that "2 farm" comes before "10 zoo"."""
    parts = re.split(r"([0-9]{1,9})", file.name.lower())
    return [(int(part), "") if i % 2 else (0, part) for i, part in enumerate(parts)]


def title_from(file: Path) -> str:
    """ "Birds of the USA" for "2-birds_of_the_USA.txt"."""
    stem = re.sub(r"^[0-9]{1,3}[ ._-]+(?=.)", "", file.stem.encode(errors="replace").decode())
    words = stem.replace("_", " ").replace("-", " ").split()
    cased = (w if i and w in _SMALL_WORDS else w[0].upper() + w[1:] for i, w in enumerate(words))
    return short_text(" ".join(cased))


class Lists(NamedTuple):
    folder: Path
    reading: Settings
    language: str | None
    notes: list[str]

    def named_by(
        self, sources: Settings, mistakes: Mistakes, place: str
    ) -> Iterator[tuple[str, WordList]]:
        """Each list, with the title that its file or column gives it, if any."""
        if sources["list"]:
            yield "", self._read(self.folder / sources["list"])
        elif sources["columns"]:
            file = self.folder / sources["columns"]
            lists, notes = read_columns(read_bytes(file), str(file), self.reading, self.language)
            self.notes.extend(notes)
            yield from lists
        elif sources["folder"]:
            for file in self._files(self.folder / sources["folder"]):
                with mistakes.at(place):
                    yield title_from(file), self._read(file)
        elif isinstance(sources["words"], str):
            yield "", typed_list(sources["words"], "words", self.reading)
        elif sources["words"] is not None:
            yield "", wordlist_of(sources["words"], self.language)

    def _read(self, file: Path) -> WordList:
        return read_list(read_bytes(file), str(file), self.reading, self.language)

    def _files(self, folder: Path) -> list[Path]:
        files = sorted(folder.glob("[!.~]*"), key=_natural) if is_folder(folder) else []
        lists = [file for file in files if file.suffix.lower() in SUFFIXES]
        if not lists:
            raise InputError(f"{folder} has no word lists. Put one in it for each puzzle.")
        others = (file for file in files if file.suffix.lower() not in SUFFIXES)
        self.notes.extend(f"Passed over {file}, which is not a list." for file in others)
        return lists
