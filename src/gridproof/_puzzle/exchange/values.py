"""Each function returns a value from a file as one type, or refuses the file as damaged."""

import re
from typing import Any

from .refusals import damaged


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
