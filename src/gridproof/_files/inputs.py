"""Remembering the files that a piece of work has read, so that no output lands on one."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from gridproof._core.errors import InputError

Inputs = Mapping[object, str]  # from each mark of a file to the name that it was given by

_current: ContextVar[dict[object, str] | None] = ContextVar("inputs", default=None)


def _marks(file: str | os.PathLike[str] | int) -> list[object]:
    """What a file is known by under any other name, link or case. Empty if it is not there."""
    with suppress(OSError, ValueError):
        status = os.stat(file)  # noqa: PTH116
        # The time tells it from a later file that is given the same number. Some disks give none.
        number = [(status.st_dev, status.st_ino, status.st_mtime_ns)] if status.st_ino else []
        return [*number] if isinstance(file, int) else [*number, os.path.realpath(file)]
    return []


@contextmanager
def guarding(*earlier: Inputs) -> Iterator[Inputs]:
    """Guards all that is read inside, and what was read `earlier`. Gives the growing record."""
    outer = _current.get()
    inputs = {} if outer is None else outer
    for each in earlier:
        inputs.update(each)
    token = _current.set(inputs)
    try:
        yield inputs
    finally:
        _current.reset(token)


def remember(file: str | os.PathLike[str] | int | None, name: str = "") -> None:
    """`disk.reading` does this. Call it for a file that is read in any other way."""
    if file is not None and (inputs := _current.get()) is not None:
        inputs.update(dict.fromkeys(_marks(file), name or str(file)))


def forget(path: str | os.PathLike[str]) -> None:
    """For a document that may be saved over itself."""
    for mark in _marks(path):
        (_current.get() or {}).pop(mark, None)


def input_at(path: os.PathLike[str]) -> str | None:
    inputs = _current.get() or {}
    return next((inputs[mark] for mark in _marks(path) if mark in inputs), None)


def require_not_input(path: os.PathLike[str]) -> None:
    if name := input_at(path):
        raise InputError(
            f"Writing {path} would replace {name}, which is an input and would be lost. "
            "Give the output another name."
        )
