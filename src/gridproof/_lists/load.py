"""The one reader of word lists, whatever holds them."""

from collections.abc import Iterable, Mapping
from pathlib import PurePath

from gridproof._core import limits
from gridproof._core.errors import InputError, listing, quoted
from gridproof._files.archive import TOO_LARGE, is_zip, unzip
from gridproof._files.decoding import decode
from gridproof._language.wordlist import Item, WordList, tidy

from .account import Account
from .docx import BODY, docx_text
from .options import ReadOptions
from .spreadsheet import chosen_sheet, workbook_sheets
from .text import read_rows, read_text
from .typed import read_typed

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".docx", ".ewl")
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF file",
    b'{"': "JSON",
    b"{\n": "JSON",
    b'["': "JSON",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
}


def read_list(
    data: bytes, name: str, settings: ReadOptions, language: str | None = None
) -> WordList:
    """A file's content tells its format. Its name only tells whether commas make columns."""
    account = Account(name, settings)
    for start, format_name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise account.error(
                f"this is {format_name}. Save the list as .txt, .csv, .xlsx or .docx."
            )
    if is_zip(data) or data.startswith(OLD_OFFICE):
        parts = unzip(data, name) if is_zip(data) else {}
        if BODY in parts:
            return account.wordlist(read_text(docx_text(parts, name), account))
        rows = chosen_sheet(workbook_sheets(data, parts, name), account)
        account.decided("a spreadsheet")
        return account.wordlist(read_rows(rows, account))
    text, account.encoding = decode(data, name, settings.encoding, language)
    if (
        len(text) > limits.FILE_BYTES // 4
        and len(text.encode(errors="replace")) > limits.FILE_BYTES
    ):
        raise account.error(f"it is {TOO_LARGE} once decoded. Split it.")
    columns = PurePath(name).suffix.lower() in (".csv", ".tsv")
    return account.wordlist(read_text(text, account, columns))


def typed_list(text: str, name: str, settings: ReadOptions) -> WordList:
    """Words typed or pasted, not in a file."""
    account = Account(name, settings)
    if len(text) > limits.FILE_BYTES:
        raise account.error(f"it is {TOO_LARGE}. Split it.")
    plain = all(value is None for value in vars(settings).values())
    if plain and len(text.strip().splitlines()) < 2 and "\t" not in text:
        return account.wordlist(read_typed(tidy(text), account))
    return account.wordlist(read_text(text, account))


def given_list(words: Mapping[str, str | None] | Iterable[object]) -> WordList:
    """Words from a program: texts, (word, clue) pairs or a mapping. Nothing is split or guessed."""
    items = []
    for entry in words.items() if isinstance(words, Mapping) else words:
        match entry:
            case str(word):
                items.append(Item(tidy(word)))
            case (str() as word, str() | None as clue):
                items.append(Item(tidy(word), tidy(clue or "") or None))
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
