"""Exit statuses, notes and progress. Everything here goes to standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from gridproof._base.errors import as_flags, counted
from gridproof._base.progress import Progress, quietly

REFUTED = 1
BAD_INPUT = 2
NO_PUZZLE = 3
UNEXPECTED = 70  # EX_SOFTWARE in sysexits.h
INTERRUPTED = 130
PIPE_CLOSED = 141

T = TypeVar("T")
_MOST_NAMED = 4


def note(*messages: str) -> None:
    """Print messages to standard error. If they cannot be shown, the work goes on regardless."""
    with suppress(OSError):
        for message in messages:
            print(as_flags(message), file=sys.stderr)


def note_seed(given: int | None, used: int) -> None:
    if given is None:
        note(f"Seed {used}. Give --seed {used} to make this again.")


def note_written(paths: list[Path]) -> None:
    if len(paths) > _MOST_NAMED:
        note(f"Wrote {counted(len(paths), 'file')}, from {paths[0]} to {paths[-1]}.")
    else:
        note(f"Wrote {', '.join(map(str, paths))}.")


@contextmanager
def progress_bar(label: str, at_once: bool = True) -> Iterator[Progress]:
    """Show a bar on a terminal, and yield a function to call with the share that is done.

    Without `at_once` it appears at the first call, so that it can follow another bar.
    """
    if not sys.stderr.isatty():
        yield quietly
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    bar = Bar(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=1)

    def show(share: float) -> None:
        bar.update(task, completed=share)
        bar.start()  # This does nothing the second time.

    try:
        if at_once:
            show(0)
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


def tracked(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Yield the items, with a progress bar that counts them."""
    with progress_bar(label) as advance:
        for done, item in enumerate(items, 1):
            advance(done / total)
            yield item
