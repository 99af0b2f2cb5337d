"""Read a word list from a file, from typed text or from a program."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from os import PathLike
from typing import Any, NamedTuple

from gridproof._base import limits
from gridproof._base.errors import InputError, counted, listing, quoted
from gridproof._base.reading import TOO_LARGE
from gridproof._words.wordlist import Item, WordList, tidy

from .forms import with_forms
from .marks import CLUE_MARK, halves, pieces
from .options import ReadOptions
from .reading import Reader, described
from .rows import Choice, Doubt, Source, squeezed
from .sources import JSON, from_text, load, require_short

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".docx", ".ewl")


class Reading(NamedTuple):
    """One way to read a list."""

    options: dict[str, Any]  # the keywords of `read_words` that choose it
    sample: tuple[tuple[str, str | None], ...]  # its first words, each with its clue or None
    words: int  # how many words it has


class AmbiguousListError(InputError):
    """A list has a line that is unlike the rest, or can be read in several ways."""

    def __init__(self, message: str, readings: Iterable[Reading] = ()) -> None:
        super().__init__(message)
        self.readings = tuple(readings)


def read_source(source: Source, options: ReadOptions, language: str | None) -> WordList:
    """Return the source's list, or raise an error that shows each way to read it."""
    try:
        return Reader(source, options, language).read()
    except Doubt as caught:
        doubt = caught
    ways: dict[tuple[Item, ...], Choice] = {}
    for choice, words in _tried(source, options, language, doubt.choices):
        ways.setdefault(words.items, choice)
    given = {name: value for name, value in asdict(options).items() if value is not None}
    text = next(text for line, text in source.lines if line >= doubt.line)
    problem = f"{quoted(squeezed(text), 60)} {doubt.problem}."
    if not ways:
        raise source.error(f"{problem} Mend that line.", doubt.line)
    readings, lines = [], [str(source.error(problem, doubt.line))]
    for items, choice in ways.items():
        rows = tuple((item.text, item.clue) for item in items[:5])
        readings.append(Reading(given | choice, rows, len(items)))
        flags = " ".join(f"`{name}={_as_python(value)}`" for name, value in choice.items())
        shown = ", ".join(" = ".join(map(quoted, filter(None, row))) for row in rows[:3])
        lines.append(f"  Give {flags} for {counted(len(items), 'word')}: {shown}")
    raise AmbiguousListError("\n".join(lines), readings)


def _as_python(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value)


def _tried(
    source: Source, options: ReadOptions, language: str | None, choices: list[Any], depth: int = 2
) -> Iterator[tuple[Choice, WordList]]:
    """Yield each choice that gives a list, with any more options that it needs, and that list."""
    for choice in choices if depth else ():
        try:
            with suppress(InputError):
                yield choice, Reader(source, replace(options, **choice), language).read()
        except Doubt as doubt:
            further = [choice | each for each in doubt.choices[:2]]
            yield from _tried(source, options, language, further, depth - 1)


def read_list(
    data: bytes, name: str, options: ReadOptions, language: str | None = None
) -> WordList:
    return read_source(load(data, name, options, language), options, language)


def typed_list(text: str, name: str, options: ReadOptions, language: str | None = None) -> WordList:
    """Return the list in a text that was typed or pasted."""
    source = Source(name)
    if len(text) > limits.FILE_BYTES:
        raise source.error(f"it is {TOO_LARGE}. Split it.")
    one_line = len(text.strip().splitlines()) < 2 and "\t" not in text
    if one_line and options == ReadOptions(first_form=options.first_form) and not JSON.match(text):
        return _one_line(tidy(text), source, options)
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
