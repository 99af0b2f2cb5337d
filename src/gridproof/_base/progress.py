"""The callbacks through which long work reports its progress and its notes."""

from collections.abc import Callable

Progress = Callable[[float], None]  # called with the share that is done, from 0 to 1
OnNote = Callable[[str], None]  # called with each note or warning, as it arises


def quietly(_: object) -> None:
    """Ignore a note or a report of progress."""


def logged(note: str) -> None:
    """Log a note as a warning, which Python shows on standard error unless told otherwise."""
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
    """Return the callback for one stage of the work, which fills `start` to `end` of the whole."""
    return lambda share: progress(min(end, start + share * (end - start)))
