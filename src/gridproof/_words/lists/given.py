"""A word list from a file, or from whatever a program hands over."""

import io
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from gridproof._base import limits
from gridproof._base.errors import InputError, listing, quoted
from gridproof._base.images import read_image
from gridproof._base.options import short_text
from gridproof._base.reading import PathLike, input_path, is_file, name_of, read_bytes
from gridproof._words.options import LetterOptions
from gridproof._words.wordlist import WordList, names_image

from .load import SUFFIXES, given_list, read_list, typed_list
from .options import ReadOptions

Words = (
    Iterable[str]
    | Iterable[tuple[str, str | None]]
    | Iterable[tuple[str, str | None, PathLike | None]]
    | Mapping[str, str | None]
    | os.PathLike[str]
)
PICTURE_SIDE = 400  # pixels: over 300 to the inch at the largest size that a word's picture prints
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with"}


def title_from(file: Path) -> str:
    """From 2-birds_of_the_USA.txt, "Birds of the USA"."""
    stem = re.sub(r"^[0-9]{1,3}[ ._-]+(?=.)", "", file.stem.encode(errors="replace").decode())
    words = stem.replace("_", " ").replace("-", " ").split()
    cased = (w if i and w in _SMALL_WORDS else w[0].upper() + w[1:] for i, w in enumerate(words))
    return short_text(" ".join(cased))


def list_in_file(path: PathLike, reading: ReadOptions, language: str | None) -> WordList:
    wordlist = read_list(read_bytes(path), name_of(path), reading, language)
    return with_images(replace(wordlist, files=(input_path(path),)), Path(path).parent)


def with_images(wordlist: WordList, folder: Path) -> WordList:
    """Return the list with the image files that it names read in from `folder`."""
    items, size = list(wordlist.items), 0
    names = {
        place: name
        for place, item in enumerate(items)
        if names_image(name := item.picture or item.clue or "")
    }
    files = {name: folder / name.replace("\\", "/") for name in names.values()}
    if missing := [name for name, file in files.items() if not is_file(file)]:
        raise InputError(
            f"Cannot read the picture {listing(missing)}: it is not in {folder.absolute()}. Put "
            "it there, or mend its name in the list. If it is a clue, end it with a full stop.",
            [items[place].text for place, name in names.items() if name == missing[0]],
        )
    for place, name in names.items():
        item, file = items[place], files[name]
        image = read_image(file, PICTURE_SIDE).address
        items[place] = item._replace(picture=image, clue=item.clue if item.picture else None)
        size += len(image)
        if size > limits.LIST_IMAGE_BYTES:
            raise InputError(
                f"The list's pictures pass the limit of {limits.LIST_IMAGE_BYTES // 10**6} MB at "
                f"{quoted(name)}, even when scaled down. Split the list."
            )
    read = (*wordlist.files, *map(input_path, files.values()))
    return replace(wordlist, items=tuple(items), files=read)


def _is_list_file(name: str, folder: Path) -> bool:
    return name.lower().endswith(SUFFIXES) or is_file(folder / name)


def with_ban_files(
    given: Mapping[str, object], folder: Path = Path()
) -> tuple[dict[str, object], list[Path]]:
    """Replace each list file that `ban` names with its words. Return the options and the files."""
    ban = given.get("ban")
    if ban is None:
        return dict(given), []
    ban = sorted(ban, key=str) if isinstance(ban, set | frozenset) else ban
    words: list[object] = []
    files = []
    for each in ban if isinstance(ban, list | tuple) else [ban]:
        if isinstance(each, os.PathLike) or (isinstance(each, str) and _is_list_file(each, folder)):
            path, language = folder / each, LetterOptions.among(given).language
            listed = read_list(read_bytes(path), name_of(path), ReadOptions(), language)
            words += (item.form or item.text for item in listed.items)
            files.append(input_path(path))
        else:
            words.append(each)
    return {**given, "ban": words}, files


def wordlist_of(
    words: object,
    language: str | None,
    folder: Path | None = Path(),
    reading: ReadOptions | None = None,
) -> WordList:
    """Return the list for words in any form. Image files count from `folder`, if there is one."""
    reading = reading or ReadOptions()
    if isinstance(words, WordList):
        return words
    if isinstance(words, os.PathLike):
        return list_in_file(words, reading, language)
    given = _as_given(words, reading, language)
    return given if folder is None else with_images(given, folder)


def _as_given(words: object, reading: ReadOptions, language: str | None) -> WordList:
    if isinstance(words, str):
        if words.lower().endswith(SUFFIXES) and not re.search("[,\n]", words):
            raise InputError(
                f"{quoted(words)} looks like a file's name. Pass it as a pathlib.Path."
            )
        return typed_list(words, "The words", reading, language)
    if isinstance(words, io.TextIOBase):
        return typed_list(words.read(limits.FILE_BYTES + 1), "The file", reading, language)
    if not isinstance(words, Iterable):
        raise InputError("The words must be a list, a mapping of word to clue, or a Path.")
    return given_list(words)
