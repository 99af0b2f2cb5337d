"""A book file's tables, each with its place, and the list of everything wrong with it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self, TypeVar

from gridproof._base import limits
from gridproof._base.errors import (
    GridproofError,
    InputError,
    NoPuzzleError,
    as_keys,
    counted,
    quoted,
)
from gridproof._base.options import Option, Options, declared, parsed
from gridproof._base.reading import read_bytes
from gridproof._words.decoding import decode

OptionsT = TypeVar("OptionsT", bound=Options)

_MOST_SHOWN = 100


@dataclass(frozen=True)
class Table:
    """The keys at the top of a book, or those of one entry, as they were given."""

    values: Mapping[str, Any]
    name: str = ""  # 'puzzle 3 ("On the farm")'
    lines: Mapping[str, int] = field(default_factory=dict)  # of each key; "" is the table's own
    folder: Path = Path()  # that its paths count from

    def place(self, key: str = "") -> str:
        line = self.lines.get(key) or self.lines.get("")
        return ", ".join(filter(None, [f"line {line}" if line else "", self.name])) or "the book"

    def without(self, *keys: str) -> Self:
        return replace(self, values={k: v for k, v in self.values.items() if k not in keys})

    def value(self, key: str, option: Option) -> object:
        """Return a key's value once it is found good, with any path made to count from here."""
        value = parsed(key, option.parse, self.values[key])
        if option.names_file and option.repeats:
            return tuple(str(self.folder / each) for each in value)
        is_a_path = option.names_file and value and isinstance(value, str)
        if is_a_path and (Path(value).suffix or not option.built_in()):
            return str(self.folder / value)
        return self.values[key]


class Mistakes:
    """Gathers errors, so that they can be mended together."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._found: dict[str, GridproofError] = {}

    def add(self, place: str, error: GridproofError) -> None:
        self._found.setdefault(as_keys(f"{place}: {error}" if place else str(error)), error)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except GridproofError as error:
            self.add(place, error)

    def values(self, group: type[Options], *tables: Table) -> dict[str, object]:
        """Return the group's keys that the tables set, the last one winning. Bad ones are noted."""
        values = {}
        for table in tables:
            for key, option in declared(group).items():
                if key in table.values:
                    with self.at(table.place(key)):
                        values[key] = table.value(key, option)
        return values

    def options(self, group: type[OptionsT], *tables: Table) -> OptionsT:
        return group.of(self.values(group, *tables))

    def raise_any(self) -> None:
        if not self._found:
            return
        lines = "".join(f"\n  {line}" for line in list(self._found)[:_MOST_SHOWN])
        message = f"{self._source} has {counted(len(self._found), 'mistake')}:{lines}"
        unmade = [error for error in self._found.values() if isinstance(error, NoPuzzleError)]
        if len(unmade) == len(self._found):
            raise NoPuzzleError(message, impossible=all(error.impossible for error in unmade))
        raise InputError(message)


def _lines_of_tables(text: str) -> list[dict[str, int]]:
    """tomllib keeps no positions, so find them again. The first table is the top level."""
    tables: list[dict[str, int]] = [{}]
    for number, line in enumerate(text.split("\n"), 1):
        if re.match(r"\s*\[\[\s*puzzles\s*\]\]", line):
            tables.append({"": number})
        elif key := re.match(r"\s*([\w-]+)\s*=", line):
            tables[-1].setdefault(key[1], number)
    return tables


def tables_of(
    values: Mapping[str, Any], name: str, text: str = "", folder: Path = Path()
) -> list[Table]:
    """The top of the book, and then each entry. `text` is the file that the values came from."""
    entries = values.get("puzzles")
    if not (
        entries
        and isinstance(entries, list | tuple)
        and all(isinstance(e, Mapping) for e in entries)
    ):
        raise InputError(f"{name} has no puzzles. Start each with a [[puzzles]] line.")
    top, *lines = _lines_of_tables(text)
    lines = lines if len(lines) == len(entries) else [{}] * len(entries)
    tables = [Table(values, "", top, folder).without("puzzles")]
    for number, (entry, found) in enumerate(zip(entries, lines, strict=True), 1):
        title = f" ({quoted(entry['title'])})" if isinstance(entry.get("title"), str) else ""
        tables.append(Table(entry, f"puzzle {number}{title}", found, folder))
    return tables


def read_tables(path: Path) -> list[Table]:
    text, _ = decode(read_bytes(path), str(path))
    if len(re.findall(r"(?m)^[ \t]*\[\[", text)) > limits.PAGES:
        raise InputError(f"{path} is past the limit of {limits.PAGES:,} pages. Split the book.")
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. Mend that line.") from None
    return tables_of(values, str(path), text, path.parent)
