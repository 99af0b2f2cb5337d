"""Where jobs go: a pool of processes on this machine, or a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, wait
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import pebble
import pebble.concurrent

from . import VERSION
from .errors import InputError, quoted
from .progress import logged

PATIENCE = 60  # seconds that a cluster may be without workers
LOOK_EVERY = 1.0  # seconds


def _die_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers, so each watches for that."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new worker inherits this, so that Ctrl-C cannot reach it while it is still starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Pool:
    """For the commands and the server. Cancelling a job that has started kills its process."""

    lost: tuple[type[BaseException], ...] = (pebble.ProcessExpired, BrokenExecutor)

    def __init__(self, workers: int) -> None:
        self.workers = min(workers, 61)  # Windows allows no more.
        context: Any = multiprocessing.get_context("spawn")
        self._pool: Any = pebble.ProcessPool(
            self.workers, initializer=_die_with_parent, context=context
        )

    def submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        with _interrupts_held():
            return self._pool.schedule(function, arguments)

    def result(self, future: Any) -> Any:
        return future.result()

    def close(self) -> None:
        self._pool.stop()
        self._pool.join()


def _job_for_any_worker() -> Callable[[str, bytes], tuple[str | None, Any]]:
    """Dask sends a nested function whole, so a machine without Gridproof can still load it."""

    def gridproof_job(wanted: str, job: bytes) -> tuple[str | None, Any]:
        """The worker's version, and the job's result if that is the one wanted."""
        try:
            # The worker's own copy, by the one name that every version has.
            version = import_module("gridproof").__version__
        except ImportError:
            return None, None
        if version != wanted:
            return version, None
        function, arguments = pickle.loads(job)
        return wanted, function(*arguments)

    return gridproof_job


class Cluster:
    """Each job checks its worker's version, since workers may join at any time."""

    def __init__(self, address: str) -> None:
        self._address = address
        try:
            import distributed
        except ImportError:
            raise InputError(
                "`cluster` needs the [cluster] extra, gridproof[cluster]. In Gridproof's folder, "
                'run: pip install ".[cluster]"'
            ) from None
        try:
            self._client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address} ({error}). Start one, or leave "
                "out `cluster`."
            ) from None
        self.lost: tuple[type[BaseException], ...] = (
            distributed.KilledWorker,
            distributed.CancelledError,
            distributed.comm.CommClosedError,
        )
        self.workers = max(1, sum(self._client.nthreads().values()))

    def submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        job = pickle.dumps((function, arguments))
        return self._client.submit(_job_for_any_worker(), VERSION, job, pure=False)

    def result(self, future: Any) -> Any:
        # In a thread, because Dask waits for ever for a result that no worker is left to give.
        fetching = pebble.concurrent.thread(lambda: future.result())()
        self._wait_for(fetching)
        version, result = fetching.result()
        if version != VERSION:
            has = f"Gridproof {quoted(version)}" if version else "no Gridproof"
            raise InputError(
                f"A worker of {self._address} has {has}. Install Gridproof {VERSION} on every "
                "worker, or leave out `cluster`."
            )
        return result

    def _wait_for(self, fetching: Any) -> None:
        empty_since = None
        while not wait([fetching], LOOK_EVERY).done:
            if threads := sum(self._client.nthreads().values()):
                self.workers, empty_since = threads, None
            elif empty_since is None:
                empty_since = time.monotonic()
                logged(f"{self._address} has no workers. Waiting {PATIENCE} seconds for one.")
            elif time.monotonic() - empty_since >= PATIENCE:
                raise InputError(
                    f"{self._address} has had no workers for {PATIENCE} seconds. Start one, or "
                    "leave out `cluster`."
                )

    def close(self) -> None:
        self._client.close()
