"""A book file's tables, each with its place, and the list of everything wrong with it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from gridproof._core import limits
from gridproof._core.errors import GridproofError, InputError, NoPuzzleError, counted, quoted
from gridproof._core.options import Settings, declared, parsed, resolve
from gridproof._files.decoding import decode
from gridproof._files.disk import read_bytes

_MOST_SHOWN = 100


class Table(NamedTuple):
    values: dict[str, Any]
    name: str = ""  # 'puzzle 3 ("On the farm")'
    lines: dict[str, int] = {}  # of each key; "" is the table's own  # noqa: RUF012

    def place(self, key: str = "") -> str:
        line = self.lines.get(key) or self.lines.get("")
        return ", ".join(filter(None, [f"line {line}" if line else "", self.name])) or "the book"


class Mistakes:
    """Gathers errors, so that they can be mended together."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._found: dict[str, GridproofError] = {}

    def add(self, place: str, error: GridproofError) -> None:
        self._found.setdefault(f"{place}: {error}" if place else str(error), error)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except GridproofError as error:
            self.add(place, error)

    def settings(self, group: type, table: Table) -> Settings:
        """The group's options that the table sets. A bad value leaves the default."""
        settings = resolve(group, {})
        for key, option in declared(group).items():
            if key in table.values:
                with self.at(table.place(key)):
                    settings[key] = parsed(key, option.parse, table.values[key])
        return settings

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


def read_tables(path: Path) -> tuple[Table, list[Table]]:
    text, _ = decode(read_bytes(path), str(path))
    if len(re.findall(r"(?m)^[ \t]*\[\[", text)) > limits.PAGES:
        raise InputError(f"{path} is past the limit of {limits.PAGES:,} pages. Split the book.")
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. Mend that line.") from None
    entries = values.pop("puzzles", [])
    if (
        not entries
        or not isinstance(entries, list)
        or not all(isinstance(e, dict) for e in entries)
    ):
        raise InputError(f"{path} has no puzzles. Start each with a [[puzzles]] line.")
    top, *lines = _lines_of_tables(text)
    lines = lines if len(lines) == len(entries) else [{}] * len(entries)
    tables = []
    for number, (entry, found) in enumerate(zip(entries, lines, strict=True), 1):
        title = f" ({quoted(entry['title'])})" if isinstance(entry.get("title"), str) else ""
        tables.append(Table(entry, f"puzzle {number}{title}", found))
    return Table(values, "", top), tables
