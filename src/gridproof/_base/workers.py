"""Running many jobs: in this process, on a pool of processes, or on a Dask cluster.

Results come back in order, and a job's result depends on its input alone. So how the jobs are
shared out may depend on the clock, and the output is still the same.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, TypeVar

from .errors import GridproofError, InputError
from .options import Options, option, short_text, whole

if TYPE_CHECKING:
    from .pools import Cluster, Pool

T = TypeVar("T")
R = TypeVar("R")

WORTH_A_POOL = 0.5  # seconds of work done here before starting workers pays
BATCH_SECONDS = 0.1  # quick jobs travel in batches of about this much work
AHEAD = 8  # batches in flight for each worker, so that one slow job leaves none idle
RESTARTS = 2


class RunOptions(Options):
    jobs: int | None = option(
        whole(1, 1024), "How many processes to use. [default: all cores]", "N"
    )
    cluster: str | None = option(short_text, "Run the jobs on this Dask scheduler.", "ADDRESS")


def all_cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1


def _run_batch(function: Callable[[T], R], items: list[T]) -> tuple[list[R], GridproofError | None]:
    """Return the results up to the first error, and that error, as one process would meet them."""
    results: list[R] = []
    try:
        results.extend(map(function, items))
    except GridproofError as error:
        return results, error
    return results, None


class Runner:
    """Runs jobs wherever the options say. Leaving its `with` block stops any workers."""

    def __init__(self, options: RunOptions, jobs: int | None = None) -> None:
        """Use as many processes as the options say, or else `jobs`, or else one for each core."""
        self._jobs = options.jobs or jobs or all_cores()
        self._address = options.cluster
        self._backend: Pool | Cluster | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def _close(self) -> None:
        if self._backend:
            self._backend.close()
            self._backend = None

    def _open(self) -> "Pool | Cluster":
        from .pools import Cluster, Pool

        self._backend = self._backend or (
            Cluster(self._address) if self._address else Pool(self._jobs)
        )
        return self._backend

    def map(
        self, function: Callable[[T], R], items: Iterable[T], slow: bool = False
    ) -> Iterator[R]:
        """Yield `function(item)` for each item, in order. `items` may be endless.

        Jobs run in this process until workers are worth starting, unless they are `slow`.
        """
        items, batch = iter(items), 1
        if self._jobs == 1 and not self._address:
            yield from map(function, items)
            return
        if not (slow or self._address):
            start = time.monotonic()
            for done, item in enumerate(items, 1):
                yield function(item)
                if (seconds := time.monotonic() - start) > WORTH_A_POOL:
                    batch = max(1, int(BATCH_SECONDS * done / seconds))
                    break
        yield from self._share(function, iter(lambda: list(islice(items, batch)), []))

    def _share(self, function: Callable[[T], R], batches: Iterator[list[T]]) -> Iterator[R]:
        """Yield the batches' results from the workers, and run them again if a worker dies."""
        waiting = deque(islice(batches, 1))
        futures: deque[Any] = deque()
        restarts = 0
        while waiting:
            backend = self._open()
            waiting.extend(islice(batches, max(0, AHEAD * backend.workers - len(waiting))))
            try:
                for batch in islice(waiting, len(futures), None):
                    futures.append(backend.submit(_run_batch, function, batch))
                results, error = backend.result(futures.popleft())
            except backend.lost:
                self._close()
                futures.clear()
                restarts += 1
                if restarts > RESTARTS:
                    raise InputError(
                        "Workers keep being killed, perhaps for lack of memory. "
                        "Try again with fewer `jobs`."
                    ) from None
                continue
            waiting.popleft()
            yield from results
            if error:
                raise error
