"""The fields that format 1 gained after its first release, and the claims that both kinds share.

An older document may have a field of its own under one of these names. So a value of the wrong
shape claims nothing: it is passed over with a warning, where another field's would be malformed.
"""

from collections.abc import Callable

from . import fields
from .fields import MalformedError, Record, T
from .report import Fault, Findings

_read_level = fields.within(fields.integer, 1, 5)


def later_field(
    record: Record | None, key: str, read: Callable[[object, str], T], found: Findings
) -> T | None:
    """None if the record or the field is absent, or the field is passed over."""
    try:
        return record.optional(key, read) if record else None
    except MalformedError as error:
        found.warnings.add(Fault("field-passed-over", f"A field was passed over. {error}"))
        return None


def level_of(document: Record, found: Findings) -> int | None:
    return later_field(document, "level", _read_level, found)


def check_measure(measures: Record | None, name: str, actual: int, found: Findings) -> None:
    claimed = later_field(measures, name, fields.integer, found)
    if claimed is not None and claimed != actual:
        message = f"The puzzle gives measures.{name} as {claimed}, but it works out at {actual}."
        found.faults.add(Fault("wrong-" + name.replace("_", "-"), message))


def check_rating(document: Record, tenths: int, found: Findings) -> None:
    """The true rating goes in the report, whether or not one is claimed."""
    found.rating = tenths / 10
    rating = later_field(document, "rating", Record, found)
    claimed = later_field(rating, "value", fields.within(fields.number, 0, 10), found)
    if claimed is not None and claimed != found.rating:
        message = f"The puzzle gives its rating as {claimed}, but it works out at {found.rating}."
        found.faults.add(Fault("wrong-rating", message))
