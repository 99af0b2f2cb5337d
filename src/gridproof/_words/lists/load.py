"""The one reader of word lists, whatever holds them."""

from collections.abc import Iterable, Mapping
from os import PathLike

from gridproof._base import limits
from gridproof._base.errors import InputError, listing, quoted
from gridproof._base.reading import TOO_LARGE
from gridproof._words.wordlist import Item, WordList, tidy

from .apply import apply, wordlist
from .detect import detect
from .layout import Layout
from .marks import CLUE_MARK, halves, pieces
from .options import ReadOptions
from .review import odd_entry, review
from .rows import Source
from .sources import JSON, from_text, load, require_short

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".docx", ".ewl")


def read_source(source: Source, options: ReadOptions, language: str | None) -> WordList:
    layout = detect(source, options, language)
    return review(apply(layout, source), layout, source, options)


def read_list(
    data: bytes, name: str, options: ReadOptions, language: str | None = None
) -> WordList:
    return read_source(load(data, name, options, language), options, language)


def typed_list(text: str, name: str, options: ReadOptions, language: str | None = None) -> WordList:
    """Words typed or pasted, not in a file."""
    source = Source(name)
    if len(text) > limits.FILE_BYTES:
        raise source.error(f"it is {TOO_LARGE}. Split it.")
    one_line = len(text.strip().splitlines()) < 2 and "\t" not in text
    if one_line and options == ReadOptions(first_form=options.first_form) and not JSON.match(text):
        return _one_line(tidy(text), source, options.first_form is not False)
    return read_source(from_text(text, source, options), options, language)


def _one_line(text: str, source: Source, first_form: bool) -> WordList:
    """As `--words` takes it: commas divide words, and each may have `: clue`."""
    require_short(text, source)
    entries: list[tuple[str, list[str]]] = []  # each word, and the parts of its clue
    for piece in pieces(text):
        word, clue = halves(piece, CLUE_MARK)
        if not clue and entries and entries[-1][1]:
            entries[-1][1].append(piece)
        else:
            entries.append((word, [clue] if clue else []))
    items = [Item(word, ", ".join(parts) or None) for word, parts in entries]
    remarks = [remark] if (remark := odd_entry(items)) else []
    if joined := [part for _, parts in entries for part in parts[1:]]:
        remarks.append(f"took {listing(joined, 3)} as part of the clue before it")
    return wordlist(items, Layout(first_form=first_form), source, remarks)


def given_list(words: Mapping[str, str | None] | Iterable[object]) -> WordList:
    """From a program: texts, a mapping, or (word, clue[, picture]). Nothing is split or guessed."""
    items = []
    for entry in words.items() if isinstance(words, Mapping) else words:
        match entry:
            case str(word):
                items.append(Item(tidy(word)))
            case (str() as word, str() | None as clue):
                items.append(Item(tidy(word), tidy(clue or "") or None))
            case (str() as word, str() | None as clue, str() | PathLike() | None as picture):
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
