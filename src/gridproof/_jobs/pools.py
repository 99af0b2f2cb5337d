"""Where jobs go: a pool of processes on this machine, or a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import Any

import pebble

from gridproof._core.errors import InputError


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

    def close(self) -> None:
        self._pool.stop()
        self._pool.join()


class Cluster:
    def __init__(self, address: str) -> None:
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
        return self._client.submit(function, *arguments, pure=False)

    def close(self) -> None:
        self._client.close()
