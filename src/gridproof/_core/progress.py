"""How long work keeps its caller informed."""

from collections.abc import Callable

Progress = Callable[[float], None]  # called with the share that is done, from 0 to 1
OnNote = Callable[[str], None]  # called with each note or warning, as it arises


def quietly(_: object) -> None:
    """For a caller that wants to hear nothing."""


def log(note: str) -> None:
    """Where a program's notes go, unless it takes them itself."""
    import logging

    logging.getLogger("gridproof").warning(note)
