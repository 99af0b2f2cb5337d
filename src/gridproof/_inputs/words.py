"""A word list from a file, or from whatever a program hands over."""

import io
import os
import re
from collections.abc import Iterable, Mapping

from gridproof._core import limits
from gridproof._core.errors import InputError, quoted
from gridproof._files.disk import PathLike, name_of, read_bytes
from gridproof._files.inputs import remember
from gridproof._language.wordlist import WordList
from gridproof._lists.load import SUFFIXES, given_list, read_list, typed_list
from gridproof._lists.options import ReadOptions

Words = (
    Iterable[str] | Iterable[tuple[str, str | None]] | Mapping[str, str | None] | os.PathLike[str]
)


def list_in_file(path: PathLike, reading: ReadOptions, language: str | None) -> WordList:
    return read_list(read_bytes(path), name_of(path), reading, language)


def wordlist_of(words: object, language: str | None) -> WordList:
    if isinstance(words, WordList):
        remember(words._source)
        return words
    if isinstance(words, os.PathLike):
        return list_in_file(words, ReadOptions(), language)
    if isinstance(words, str):
        if words.lower().endswith(SUFFIXES) and not re.search("[,\n]", words):
            raise InputError(
                f"{quoted(words)} looks like a file's name. Pass it as a pathlib.Path."
            )
        return typed_list(words, "The words", ReadOptions(), language)
    if isinstance(words, io.TextIOBase):
        return typed_list(words.read(limits.FILE_BYTES + 1), "The file", ReadOptions(), language)
    if not isinstance(words, Iterable):
        raise InputError("The words must be a list, a mapping of word to clue, or a Path.")
    return given_list(words)
