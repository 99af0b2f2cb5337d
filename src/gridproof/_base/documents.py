"""Documents as JSON text."""

import hashlib
import json
from typing import Any

from .errors import InputError

_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
FORMAT = 1
Document = dict[str, Any]  # JSON data: for the disk, the wire and the checker


def parse_json(data: bytes | str, source: str) -> object:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
    raise InputError(f"{source} is not valid JSON: {cause}. Mend it, or make the file again.")


def _bytes(text: str) -> bytes:
    # Half a character can only be in a field that we do not know; escaped, it is JSON again.
    return text.encode(errors="backslashreplace")


def json_line(document: Document) -> bytes:
    return _bytes(_compact(document) + "\n")


def json_file(document: Document) -> bytes:
    """Return a document as JSON that a person can read, with a line for each field, row or word."""
    fields = []
    for name, value in document.items():
        nested = isinstance(value, list) and value and isinstance(value[0], list | dict)
        text = "[\n " + ",\n ".join(map(_compact, value)) + "]" if nested else _compact(value)
        fields.append(f"{_compact(name)}: {text}")
    return _bytes("{" + ",\n".join(fields) + "}\n")


def fingerprint(value: object) -> str:
    """Return a hash of JSON data, as 16 hexadecimal digits."""
    return hashlib.sha256(_compact(value).encode()).hexdigest()[:16]


def present(**fields: object) -> Document:
    """Return the fields that are not None. A document leaves the others out."""
    return {name: value for name, value in fields.items() if value is not None}
