"""The two places that can run jobs: a pool of processes on this machine, and a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, wait
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import pebble
import pebble.concurrent

from . import VERSION
from .errors import InputError
from .progress import logged

PATIENCE = 60  # seconds that a cluster may be without workers
LOOK_EVERY = 1.0  # seconds


def _die_with_parent() -> None:
    """End this worker when its parent ends, since a killed parent cannot stop its workers."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C for a moment. A new worker inherits the block, so its start-up is safe."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Pool:
    """Runs jobs in other processes. Cancelling a job that has started kills its process."""

    # The errors which mean that a worker died.
    lost: tuple[type[BaseException], ...] = (pebble.ProcessExpired, BrokenExecutor)

    def __init__(self, workers: int) -> None:
        self.workers = min(workers, 61)  # Windows allows no more.
        context: Any = multiprocessing.get_context("spawn")
        self._pool: Any = pebble.ProcessPool(
            self.workers, initializer=_die_with_parent, context=context
        )

    def submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        with _interrupts_held():
            try:
                return self._pool.schedule(function, arguments)
            except RuntimeError as error:  # A worker was killed while it held the pool's lock.
                raise BrokenExecutor from error

    def result(self, future: Any) -> Any:
        return future.result()

    def close(self) -> None:
        self._pool.stop()
        self._pool.join()


class Cluster:
    """Runs jobs on the workers of a Dask scheduler. Its members are the same as a `Pool`'s."""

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
        self.lost = (distributed.KilledWorker, CancelledError, distributed.comm.CommClosedError)
        self.workers = max(1, sum(self._client.nthreads().values()))

    def submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        # Dask sends a nested function whole, so the scheduler does not need Gridproof. Each job
        # checks its worker's version, since workers may join at any time.
        def gridproof_job(version: str, job: bytes) -> Any:
            if (installed := import_module("gridproof").__version__) != version:
                raise ImportError(f'it has Gridproof "{installed}"')
            function, arguments = pickle.loads(job)
            return function(*arguments)

        job = pickle.dumps((function, arguments))
        return self._client.submit(gridproof_job, VERSION, job, pure=False)

    def result(self, future: Any) -> Any:
        """Wait for a job's result, but give up if the cluster stays without workers."""
        # `Client.get_executor()` would save this thread, but it turns a result into an error if
        # the result's worker leaves while it is being fetched.
        fetching, deadline = pebble.concurrent.thread(lambda: future.result())(), None
        while not wait([fetching], LOOK_EVERY).done:
            if threads := sum(self._client.nthreads().values()):
                self.workers, deadline = threads, None
            elif deadline is None:
                deadline = time.monotonic() + PATIENCE
                logged(f"{self._address} has no workers. Waiting {PATIENCE} seconds for one.")
            elif time.monotonic() >= deadline:
                raise InputError(
                    f"{self._address} has had no workers for {PATIENCE} seconds. Start one, or "
                    "leave out `cluster`."
                )
        try:
            return fetching.result()
        except ImportError as error:
            raise InputError(
                f"A worker of {self._address} cannot run the job: {error}. Install Gridproof "
                f"{VERSION} on every worker, or leave out `cluster`."
            ) from None

    def close(self) -> None:
        self._client.close()
