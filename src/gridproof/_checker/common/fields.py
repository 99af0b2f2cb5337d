"""Reading untrusted JSON values into typed ones. Every reader takes a value and its name."""

import re
from collections.abc import Callable
from math import isfinite
from typing import Any, TypeVar

from .geometry import STEPS, Cell, Grid, Letters
from .report import quote

T = TypeVar("T")
N = TypeVar("N", bound=float)

FORMAT = 1
MAX_SIDE = 200
MAX_LETTERS = 100
_SEQUENCE = (list, tuple)
_BLANK_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]")


class MalformedError(Exception):
    """The input isn't shaped like a document, so there is no claim to prove or refute."""


def wrong_value(value: object, name: str, wanted: str) -> MalformedError:
    if isinstance(value, str):
        found = quote(value)
    elif isinstance(value, bool):
        found = str(value).lower()
    elif isinstance(value, float) or (isinstance(value, int) and value.bit_length() <= 64):
        found = str(value)
    elif isinstance(value, _SEQUENCE):
        found = f"a list of {len(value):,}"
    else:
        kinds = {type(None): "null", dict: "an object", int: "a huge number"}
        found = kinds.get(type(value), f"a Python {type(value).__name__}")
    return MalformedError(f"{name} is {found}, which doesn't belong there. Make it {wanted}.")


class Record:
    """A JSON object that knows its own path, so that errors can name the field."""

    def __init__(self, value: object, name: str = "") -> None:
        if not isinstance(value, dict):
            raise wrong_value(value, name or "The document", "a JSON object")
        self.fields: dict[Any, object] = value
        self._prefix = f"{name}." if name else ""

    def required(self, key: str, read: Callable[[object, str], T]) -> T:
        if key not in self.fields:
            raise MalformedError(f"{self._prefix}{key} is missing, but is required. Add it.")
        return read(self.fields[key], self._prefix + key)

    def optional(self, key: str, read: Callable[[object, str], T]) -> T | None:
        return self.required(key, read) if key in self.fields else None


def string(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise wrong_value(value, name, "a string")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise MalformedError(
            f"{name} holds half a character (a lone surrogate). Retype it and save as UTF-8."
        ) from None
    return value


def boolean(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise wrong_value(value, name, "true or false")
    return value


def any_integer(value: object, name: str) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise wrong_value(value, name, "a whole number")
    return value


def integer(value: object, name: str) -> int:
    """A number that messages may show: Python refuses to print the very largest."""
    number = any_integer(value, name)
    if number.bit_length() > 1000:
        raise wrong_value(value, name, "a smaller number")
    return number


def positive(value: object, name: str) -> int:
    if (whole := integer(value, name)) < 1:
        raise wrong_value(value, name, "1 or more")
    return whole


def number(value: object, name: str) -> float:
    if isinstance(value, float) and isfinite(value):
        return value
    if not isinstance(value, int) or isinstance(value, bool):
        raise wrong_value(value, name, "a number")
    return integer(value, name)


def within(read: Callable[[object, str], N], least: int, most: int) -> Callable[[object, str], N]:
    def read_within(value: object, name: str) -> N:
        if not least <= (result := read(value, name)) <= most:
            raise wrong_value(value, name, f"from {least} to {most}")
        return result

    return read_within


def one_of(*choices: str) -> Callable[[object, str], str]:
    def read_choice(value: object, name: str) -> str:
        if (choice := string(value, name)) not in choices:
            raise wrong_value(value, name, " or ".join(map(quote, choices)))
        return choice

    return read_choice


def array(value: object, name: str) -> list[Any]:
    if not isinstance(value, _SEQUENCE):
        raise wrong_value(value, name, "a list")
    return list(value)


def bounded(value: object, name: str, limit: int, things: str) -> list[Any]:
    items = array(value, name)
    if not items:
        raise MalformedError(f"{name} is empty. Give it from 1 to {limit:,} {things}.")
    if len(items) > limit:
        raise MalformedError(
            f"{name} has {len(items):,} {things}, past the limit of {limit:,}. Use fewer."
        )
    return items


def list_up_to(limit: int, things: str) -> Callable[[object, str], list[Any]]:
    return lambda value, name: bounded(value, name, limit, things)


def list_of(read: Callable[[object, str], T]) -> Callable[[object, str], list[T]]:
    return lambda value, name: [read(v, f"{name}[{i}]") for i, v in enumerate(array(value, name))]


def exactly(
    count: int, read: Callable[[object, str], T], wanted: str
) -> Callable[[object, str], list[T]]:
    def read_all(value: object, name: str) -> list[T]:
        if len(items := list_of(read)(value, name)) != count:
            raise wrong_value(value, name, wanted)
        return items

    return read_all


def pair(value: object, name: str) -> Cell:
    if not isinstance(value, _SEQUENCE) or len(value) != 2:
        raise wrong_value(value, name, "two whole numbers, the row's and then the column's")
    row, column = value
    if type(row) is type(column) is int and 0 <= row <= MAX_SIDE and 0 <= column <= MAX_SIDE:
        return row, column
    return integer(row, name + "[0]"), integer(column, name + "[1]")


def direction(value: object, name: str) -> str:
    if not isinstance(value, str) or value not in STEPS:
        raise wrong_value(value, name, "one of " + ", ".join(STEPS))
    return value


def map_of(read: Callable[[object, str], T]) -> Callable[[object, str], dict[str, T]]:
    return lambda value, name: {
        string(key, f"A key of {name}"): read(item, f"{name}[{quote(key)}]")
        for key, item in Record(value, name).fields.items()
    }


def _require_letters(items: list[Any], name: str, *, nulls: bool) -> None:
    # Joining tests a whole row at once. The loop runs only for nulls, or to name a culprit.
    try:
        joined = "".join(items)
        if joined.isprintable() and " " not in joined and all(items):
            return
    except TypeError:
        pass
    for i, item in enumerate(items):
        if item is None and nulls:
            continue
        if not isinstance(item, str) or not item or _BLANK_OR_CONTROL.search(item):
            wanted = "a letter, or null for a cell outside the puzzle" if nulls else "a letter"
            raise wrong_value(item, f"{name}[{i}]", wanted)
        string(item, f"{name}[{i}]")


def letters(value: object, name: str, limit: int = MAX_LETTERS) -> Letters:
    items = bounded(value, name, limit, "letters")
    _require_letters(items, name, nulls=False)
    return tuple(items)


def grid(value: object, name: str) -> Grid:
    rows: Grid = []
    for i, item in enumerate(bounded(value, name, MAX_SIDE, "rows")):
        row_name = f"{name}[{i}]"
        row = bounded(item, row_name, MAX_SIDE, "cells")
        if rows and len(row) != len(rows[0]):
            raise MalformedError(
                f"{row_name} has {len(row)} cells, but {name}[0] has {len(rows[0])}. "
                "Make every row the same length, with null for cells outside the puzzle."
            )
        _require_letters(row, row_name, nulls=True)
        rows.append(row)
    return rows


def read_header(record: Record, *kinds: str) -> str:
    """Read what documents and catalogs start with. Returns the kind, which is one of `kinds`."""
    # First, because nothing else about a later format is known.
    version = record.required("format", integer)
    if version > FORMAT:
        raise MalformedError(
            f"format is {version}, but this version reads only format {FORMAT}. "
            "Please upgrade Gridproof."
        )
    if version != FORMAT:
        raise wrong_value(version, "format", str(FORMAT))
    kind = record.required("kind", one_of(*kinds))
    # These claim nothing, but printers rely on their types.
    record.optional("title", string)
    record.optional("language", string)
    record.optional("seed", any_integer)
    record.optional("rtl", boolean)
    return kind
