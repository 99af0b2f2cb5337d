"""How long work keeps its caller informed."""

from collections.abc import Callable

Progress = Callable[[float], None]  # called with the share that is done, from 0 to 1
OnNote = Callable[[str], None]  # called with each note or warning, as it arises


def quietly(_: object) -> None:
    """For a caller that wants to hear nothing."""


def logged(note: str) -> None:
    """Where a program's notes go unless it takes them. Python shows these on standard error."""
    import logging  # Slow to load, and most runs have nothing to say.

    logging.getLogger("gridproof").warning(note)


def once(on_note: OnNote) -> OnNote:
    """Return a function that passes each different note on just once."""
    said: set[str] = set()

    def say(note: str) -> None:
        if note not in said:
            said.add(note)
            on_note(note)

    return say


def between(progress: Progress, start: float, end: float) -> Progress:
    """For one stage of the work, which takes the whole from `start` to `end`."""
    return lambda share: progress(min(end, start + share * (end - start)))
