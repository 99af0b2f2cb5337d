"""Reading a document's untrusted JSON values into typed ones.

A reader is a function that takes a value and the name of its field. It returns the value, or
raises a `MalformedError` that names the field.
"""

import json
import re
from collections.abc import Callable
from hashlib import sha256
from math import isfinite
from typing import Any, TypeVar

from .grids import STEPS, Cell, Grid, Letters
from .report import Findings, quote

T = TypeVar("T")
N = TypeVar("N", bound=float)
Reader = Callable[[object, str], T]

FORMAT = 1
MAX_SIDE = 200
MAX_LETTERS = 100
_SEQUENCE = (list, tuple)
_BLANK_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]")
compact_json = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False
).encode


def short_hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


class MalformedError(Exception):
    """The input isn't shaped like a document, so there is no claim to prove or refute."""


def wrong_value(value: object, name: str, wanted: str) -> MalformedError:
    """Return an error that shows a field's value, and says what it should be instead."""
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
    """Wraps a JSON object with its own path, so that errors can name the field."""

    def __init__(self, value: object, name: str = "") -> None:
        if not isinstance(value, dict):
            raise wrong_value(value, name or "The document", "a JSON object")
        self.fields: dict[Any, object] = value
        self._prefix = f"{name}." if name else ""

    def required(self, key: str, read: Reader[T]) -> T:
        if key not in self.fields:
            raise MalformedError(f"{self._prefix}{key} is missing, but is required. Add it.")
        return read(self.fields[key], self._prefix + key)

    def optional(self, key: str, read: Reader[T]) -> T | None:
        return read(self.fields[key], self._prefix + key) if key in self.fields else None

    def part(self, key: str) -> "Record":
        """Return the object in an optional field, or an empty one if the field is absent."""
        return Record(self.fields.get(key, {}), self._prefix + key)


def later_field(record: Record | None, key: str, read: Reader[T], found: Findings) -> T | None:
    """Read an optional field that format 1 gained after its first release.

    An older document may have a field of its own under the same name. So a value of the wrong
    shape claims nothing: it is passed over with a warning, and None is returned.
    """
    try:
        return record.optional(key, read) if record else None
    except MalformedError as error:
        found.warn("field-passed-over", f"A field was passed over. {error}")
        return None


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
    """Read a whole number that messages can show. Python refuses to print the very largest."""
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


def within(read: Reader[N], least: int, most: int) -> Reader[N]:
    def read_within(value: object, name: str) -> N:
        if not least <= (result := read(value, name)) <= most:
            raise wrong_value(value, name, f"from {least} to {most}")
        return result

    return read_within


rating = within(number, 0, 10)
one_to_five = within(integer, 1, 5)  # A level or a tier.


def one_of(*choices: str) -> Reader[str]:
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
    """Read a list of from one to `limit` items, which an error calls `things`."""
    items = array(value, name)
    if not items:
        raise MalformedError(f"{name} is empty. Give it from 1 to {limit:,} {things}.")
    if len(items) > limit:
        raise MalformedError(
            f"{name} has {len(items):,} {things}, past the limit of {limit:,}. Use fewer."
        )
    return items


def list_of(read: Reader[T], limit: int = 0, things: str = "") -> Reader[list[T]]:
    """Return a reader of a list. With a `limit`, it must hold from one to that many `things`."""

    def read_list(value: object, name: str) -> list[T]:
        items = bounded(value, name, limit, things) if limit else array(value, name)
        return [read(item, f"{name}[{i}]") for i, item in enumerate(items)]

    return read_list


def exactly(count: int, read: Reader[T], wanted: str) -> Reader[list[T]]:
    """Return a reader of a list of just `count` items, which an error describes as `wanted`."""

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


def map_of(read: Reader[T]) -> Reader[dict[str, T]]:
    return lambda value, name: {
        string(key, f"A key of {name}"): read(item, f"{name}[{quote(key)}]")
        for key, item in Record(value, name).fields.items()
    }


def _require_letters(items: list[Any], name: str, *, nulls: bool) -> None:
    """Raise unless each item can be a cell's letter, or is None where `nulls` allows that."""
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
    """Read rows of one length, whose cells are letters or null."""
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
    """Read the format and labels of a document or catalog, and return its kind."""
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


def check_rating(document: Record, tenths: int, found: Findings) -> None:
    """Put a puzzle's true rating in the report, and refute any other that the document claims."""
    found.rating = tenths / 10
    claim = later_field(document, "rating", Record, found)
    claimed = later_field(claim, "value", rating, found)
    found.compare("wrong-rating", "its rating", claimed, found.rating)


def rounded(numerator: int, denominator: int) -> int:
    """Divide and round half up, exactly, so that no verdict depends on floating point."""
    return (2 * numerator + denominator) // (2 * denominator)


def in_parts(written: float, parts: int) -> int:
    """Return a number as it is written, in whole tenths if `parts` is 10."""
    from fractions import Fraction  # It is slow to load.

    return rounded(*(Fraction(str(written)) * parts).as_integer_ratio())
