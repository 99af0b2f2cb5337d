"""A word list from a file, from typed text, or from whatever a program hands over.

The reader of files and of many lines is slow to load, so it is imported where it is needed.
"""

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
from gridproof._base.reading import TOO_LARGE, PathLike, input_path, is_file, name_of, read_bytes
from gridproof._words.options import LetterOptions
from gridproof._words.wordlist import Item, WordList, names_image, tidy

from .forms import with_forms
from .marks import CLUE_MARK, JSON, halves, pieces, require_short
from .options import ReadOptions
from .rows import Source, described

Words = (
    Iterable[str]
    | Iterable[tuple[str, str | None]]
    | Iterable[tuple[str, str | None, PathLike | None]]
    | Mapping[str, str | None]
    | os.PathLike[str]
)
SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".docx", ".ewl")
PICTURE_SIDE = 400  # pixels: over 300 to the inch at the largest size that a word's picture prints
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with"}


def title_from(file: Path) -> str:
    """From 2-birds_of_the_USA.txt, "Birds of the USA"."""
    stem = re.sub(r"^[0-9]{1,3}[ ._-]+(?=.)", "", file.stem.encode(errors="replace").decode())
    words = stem.replace("_", " ").replace("-", " ").split()
    cased = (w if i and w in _SMALL_WORDS else w[0].upper() + w[1:] for i, w in enumerate(words))
    return short_text(" ".join(cased))


def list_in_file(path: PathLike, reading: ReadOptions, language: str | None) -> WordList:
    return with_images(_read_file(path, reading, language), Path(path).parent)


def _read_file(path: PathLike, reading: ReadOptions, language: str | None) -> WordList:
    from .load import read_list

    wordlist = read_list(read_bytes(path), name_of(path), reading, language)
    return replace(wordlist, files=(input_path(path),))


def with_images(wordlist: WordList, folder: Path) -> WordList:
    """Return the list with the image files that it names read in from `folder`."""
    items, size = list(wordlist.items), 0
    names = {
        place: name
        for place, item in enumerate(items)
        if (name := item.picture or item.clue) and names_image(name)
    }
    if not names:
        return wordlist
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
    files: list[Path] = []
    for each in ban if isinstance(ban, list | tuple) else [ban]:
        if isinstance(each, os.PathLike) or (isinstance(each, str) and _is_list_file(each, folder)):
            listed = _read_file(folder / each, ReadOptions(), LetterOptions.among(given).language)
            words += (item.form or item.text for item in listed.items)
            files += listed.files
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


def typed_list(text: str, name: str, options: ReadOptions, language: str | None = None) -> WordList:
    """Return the list in a text that was typed or pasted."""
    source = Source(name)
    if len(text) > limits.FILE_BYTES:
        raise source.error(f"it is {TOO_LARGE}. Split it.")
    one_line = len(text.strip().splitlines()) < 2 and "\t" not in text
    if one_line and options == ReadOptions(first_form=options.first_form) and not JSON.match(text):
        return _one_line(tidy(text), source, options)
    from .load import read_source
    from .sources import from_text

    return read_source(from_text(text, source, options), options, language)


def _one_line(text: str, source: Source, options: ReadOptions) -> WordList:
    """Read a line as `--words` takes it: commas divide words, and each may have ": clue"."""
    require_short(text, source)
    items: list[Item] = []
    joined, remarks = [], []
    for piece in pieces(text):
        word, clue = halves(piece, CLUE_MARK)
        if not clue and items and items[-1].clue:
            items[-1] = items[-1]._replace(
                clue=f"{items[-1].clue[: limits.CLUE_CHARACTERS]}, {piece}"
            )
            joined.append(piece)
        else:
            items.append(Item(word, clue or None))
    if not items:
        raise source.error("there are no words. Put a comma between each two.")
    if joined:
        remarks.append(f"took {listing(joined, 3)} as part of the clue before it")
    elif len(items) == 1 and items[0].text.count(" ") > 1:
        remarks.append(
            f'took {quoted(items[0].text)} as one entry (`separator="space"` divides it)'
        )
    items = with_forms(items, options, remarks)
    notes = (described(items, source, [], remarks),) if remarks else ()
    return WordList(tuple(items), notes, source.name)


def given_list(words: Mapping[str, str | None] | Iterable[object]) -> WordList:
    """Return a program's texts, mapping or (word, clue[, picture]) rows, with nothing guessed."""
    items = []
    for entry in words.items() if isinstance(words, Mapping) else words:
        match entry:
            case str(word):
                items.append(Item(tidy(word)))
            case (str() as word, str() | None as clue):
                items.append(Item(tidy(word), tidy(clue or "") or None))
            case (str() as word, str() | None as clue, str() | os.PathLike() | None as picture):
                named = str(picture) if picture else None
                items.append(Item(tidy(word), tidy(clue or "") or None, picture=named))
            case _:
                raise InputError(
                    f"{quoted(repr(entry))} is not a word. Give texts, or (word, clue) pairs."
                )
    if isinstance(words, set | frozenset):  # A set's order changes from run to run.
        items.sort(key=lambda item: (item.text, item.clue or ""))
    joined = [item.text for item in items if item.clue is None and ": " in item.text]
    note = f"Took {listing(joined, 3)} whole, as an answer. Give clues as (word, clue) pairs."
    return WordList(
        tuple(item for item in items if item.text or item.clue), (note,) if joined else ()
    )
