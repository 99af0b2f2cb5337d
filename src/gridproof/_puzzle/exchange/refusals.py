"""The errors and notes that say why a file cannot be read or written, or what it loses."""

import re
from collections.abc import Callable
from typing import Any

from gridproof._base import limits
from gridproof._base.documents import Document
from gridproof._base.errors import InputError
from gridproof._base.geometry import Position
from gridproof._base.reading import TOO_LARGE

Imported = tuple[Document, list[str]]  # a document, and notes for the user
Reader = Callable[[bytes, str], Imported]  # It takes a file's bytes and name.


class UnreadableError(Exception):
    """A file cannot be read. The message continues a sentence that begins with its name."""


def importer(read: Reader) -> Reader:
    """Return a reader that puts the file's name before each of `read`'s refusals and notes."""

    def named(data: bytes, source: str) -> Imported:
        try:
            if len(data) > limits.FILE_BYTES:
                raise UnreadableError(f"is {TOO_LARGE}. Save it without pictures.")
            document, notes = read(data, source)
        except UnreadableError as error:
            raise InputError(f"{source} {error}") from None
        return document, [f"{source}: {note}" for note in notes]

    return named


def cell_name(at: Position) -> str:
    return f"row {at[0] + 1}, column {at[1] + 1}"


def unsupported(feature: str) -> UnreadableError:
    return UnreadableError(
        f"has {feature}, which Gridproof cannot represent. Use the program that made it."
    )


def damaged(cause: str) -> UnreadableError:
    return UnreadableError(f"is damaged: {cause}. Mend it, or export it again.")


def no_solution(at: Position | None = None) -> UnreadableError:
    where = f" for {cell_name(at)}" if at else ""
    return UnreadableError(
        f"has no solution{where}, so there is nothing to prove. Export it with its answers."
    )


def within(count: int, limit: int, things: str) -> None:
    """Refuse the file if it has more `things` than the limit."""
    if count > limit:
        raise UnreadableError(f"has {count:,} {things}, past the limit of {limit:,}. Use fewer.")


def check_size(rows: int, columns: int) -> None:
    within(rows, limits.GRID_SIDE, "rows")
    within(columns, limits.GRID_SIDE, "columns")
    if not rows or not columns:
        raise damaged("its grid has no cells")


def cannot_hold(suffix: str, what: str, instead: str = ".ipuz") -> InputError:
    return InputError(f"A {suffix} file cannot hold {what}. Save it as {instead} instead.")


def left_behind(things: set[str]) -> list[str]:
    return [f"left behind: {', '.join(sorted(things))}."] if things else []


def record(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise damaged(f"{name} is not an object")
    return value


def array(value: object, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise damaged(f"{name} is not a list")
    return value


def is_text(value: object) -> bool:
    """Return whether it is a string with no half characters, which JSON can spell."""
    return isinstance(value, str) and not re.search("[\ud800-\udfff]", value)


def text(value: object, name: str) -> str:
    """Return a string or a number as text, and null as ""."""
    if value is None:
        return ""
    if type(value) is not int and not is_text(value):
        raise damaged(f"{name} is not text")
    return str(value)


def is_number(label: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,9}", label))


def number(value: object, name: str) -> int:
    digits = str(value).strip() if isinstance(value, int | str) else ""
    if not is_number(digits):
        raise damaged(f"{name} is not a whole number below a billion")
    return int(digits)
