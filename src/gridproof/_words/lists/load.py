"""Read the list in a file or in many lines of text, or else ask how it should be read."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from gridproof._base.errors import InputError, counted, quoted
from gridproof._words.wordlist import Item, WordList

from .options import ReadOptions
from .reading import Reader
from .rows import Choice, Doubt, Source, squeezed
from .sources import load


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
