"""Lists and documents, from wherever a user keeps them."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from gridproof._checker import Report
from gridproof._core import limits
from gridproof._core.errors import InputError, quoted
from gridproof._core.options import Settings, parsed, resolve, suggest
from gridproof._core.options import path as file_path
from gridproof._core.pack import BOARDS, CATALOG, DICTIONARY
from gridproof._engine.checking import check, speller_of
from gridproof._engine.options import DictionaryOptions
from gridproof._exchange import IMPORTERS
from gridproof._files.archive import TOO_LARGE
from gridproof._files.decoding import decode
from gridproof._files.disk import PathLike, is_file, is_folder, name_of, read_bytes, reading
from gridproof._files.documents import parse_json
from gridproof._kinds.wordsearch.image import PNG, shape_in_image
from gridproof._kinds.wordsearch.shapes import Shape, drawings, drawn_as_text
from gridproof._language.dictionary import Dictionary, of_words, parse_dictionary
from gridproof._language.languages import language_code
from gridproof._language.wordlist import WordList
from gridproof._lists import load as lists
from gridproof._lists.options import ReadOptions

Words = (
    Iterable[str] | Iterable[tuple[str, str | None]] | Mapping[str, str | None] | os.PathLike[str]
)


def read_words(
    path: PathLike, *, language: str | None = None, **options: Unpack[ReadOptions]
) -> WordList:
    """Read a list from a text, CSV, TSV, xlsx, ods or docx file.

    `language` helps to tell a legacy encoding; the other options overrule what would be guessed.
    """
    code = parsed("--language", language_code, language) if language else None
    path = parsed("The path", file_path, path)
    return lists.read_list(read_bytes(path), name_of(path), resolve(ReadOptions, options), code)


def wordlist_of(words: Any, language: str | None) -> WordList:
    if isinstance(words, WordList):
        return words
    if isinstance(words, os.PathLike):
        return read_words(words, language=language)
    if isinstance(words, str):
        if words.lower().endswith(lists.SUFFIXES) and not re.search("[,\n]", words):
            raise InputError(
                f"{quoted(words)} looks like a file's name. Pass it as a pathlib.Path."
            )
        return lists.typed_list(words, "The words", resolve(ReadOptions, {}))
    if isinstance(words, io.TextIOBase):
        return lists.typed_list(
            words.read(limits.FILE_BYTES + 1), "The file", resolve(ReadOptions, {})
        )
    if not isinstance(words, Iterable):
        raise InputError("The words must be a list, a mapping of word to clue, or a Path.")
    return lists.given_list(words)


def shape_of(given: str) -> Shape:
    if given.lower() in drawings():
        return Shape(given.lower())
    if not Path(given).suffix and not os.path.lexists(given):
        raise InputError(f"There is no shape {quoted(given)}. {suggest(given, drawings())}")
    # The document records the name, and a file's name need not be valid text.
    data, name = read_bytes(given), Path(given).name.encode(errors="replace").decode()
    return (
        shape_in_image(data, name)
        if data.startswith(PNG)
        else drawn_as_text(decode(data, name)[0], name)
    )


def dictionary_of(given: str | tuple[str, ...] | None, settings: Settings) -> Dictionary | None:
    """From a parsed option: a file's path, or the words themselves."""
    if given is None:
        return None
    if isinstance(given, tuple):
        return of_words(given, "The dictionary", speller_of(settings))
    text, _ = decode(read_bytes(given), given, None, settings["language"])
    return parse_dictionary(text, given, speller_of(settings))


def dictionary_in(options: Mapping[str, Any]) -> Dictionary | None:
    settings = resolve(DictionaryOptions, options)
    return dictionary_of(settings["dictionary"], settings)


class Source(NamedTuple):
    """A document that has not been checked yet."""

    name: str
    document: object
    notes: tuple[str, ...] = ()
    dictionary: Dictionary | None = None  # of the pack that it is in


def pack_dictionary(path: PathLike) -> Dictionary | None:
    """For a pack's folder of boards, or a file in it."""
    here = Path(path).absolute()
    folders = [folder.parent for folder in (here, here.parent) if folder.name == BOARDS]
    packs = [f for f in folders if is_file(f / CATALOG) and is_file(f / DICTIONARY)]
    return dictionary_in({"dictionary": packs[0] / DICTIONARY}) if packs else None


def check_source(dictionary: Dictionary | None, source: Source) -> tuple[str, Report]:
    return source.name, check(source.document, source.name, dictionary or source.dictionary)


def read_documents(path: PathLike) -> Iterator[Source]:
    name = name_of(path)
    suffix = Path(path).suffix.lower()
    if is_folder(path):
        if is_file(Path(path) / CATALOG):
            raise InputError(
                f"{name} is a pack, not one puzzle. Name a file in its {BOARDS} folder."
            )
        files = sorted(Path(path).glob("*.json"))
        if not files:
            raise InputError(f"{name} has no .json files, and is not a pack. Name the files.")
        yield from (source for file in files for source in read_documents(file))
    elif suffix == ".jsonl":
        yield from _lines(path, name)
    elif suffix in IMPORTERS:
        document, notes = IMPORTERS[suffix](read_bytes(path), name)
        yield Source(name, document, tuple(notes))
    else:
        data = read_bytes(path)
        if suffix not in ("", ".json") and not data.lstrip().startswith(b"{"):
            known = ", ".join([".json", ".jsonl", *IMPORTERS])
            raise InputError(f"{name}: {suffix} files cannot be opened as puzzles. Give {known}.")
        yield Source(name, parse_json(data, name), (), pack_dictionary(path))


def _lines(path: PathLike, name: str) -> Iterator[Source]:
    """Streamed, so the size limit is for each line, and a long run can be read back."""
    number = count = 0
    with reading(path) as file:
        while line := file.readline(limits.FILE_BYTES + 1):
            number += 1
            if len(line) > limits.FILE_BYTES:
                raise InputError(
                    f"{name}, line {number} is {TOO_LARGE}. Put one document on a line."
                )
            if line.strip():
                count += 1
                if count > limits.PUZZLES:
                    raise InputError(
                        f"{name} is past the limit of {limits.PUZZLES:,} puzzles. Split it."
                    )
                source = f"{name}, line {number}"
                yield Source(source, parse_json(line, source))
    if not count:
        raise InputError(f"{name} has no documents. Put one on each line.")


def read_one(path: PathLike) -> Source:
    sources = read_documents(path)
    first = next(sources)
    if next(sources, None):
        raise InputError(f"{name_of(path)} holds several puzzles. Pass each line's dict instead.")
    return first
