"""Where a runner's jobs go: a pool of processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from gridproof._core.errors import InputError


def become_worker() -> None:
    def die_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report.
    threading.Thread(target=die_with_parent, daemon=True).start()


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
    lost: tuple[type[BaseException], ...] = (BrokenExecutor,)

    def __init__(self, workers: int) -> None:
        self.workers = min(workers, 61)  # Windows allows no more.
        self._others = set(multiprocessing.active_children())
        self._pool = ProcessPoolExecutor(
            self.workers, multiprocessing.get_context("spawn"), become_worker
        )

    def submit(self, *call: Any) -> Any:
        with _interrupts_held():
            return self._pool.submit(*call)

    def close(self) -> None:
        for process in set(multiprocessing.active_children()) - self._others:
            process.kill()
        self._pool.shutdown(cancel_futures=True)


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--cluster needs the [cluster] extra, gridproof[cluster]. In Gridproof's folder, "
                'run: pip install ".[cluster]"'
            ) from None
        try:
            self._client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address} ({error}). Start one, or leave "
                "out --cluster."
            ) from None
        self.lost: tuple[type[BaseException], ...] = (
            distributed.KilledWorker,
            distributed.CancelledError,
            distributed.comm.CommClosedError,
        )
        self.workers = max(1, sum(self._client.nthreads().values()))

    def submit(self, *call: Any) -> Any:
        return self._client.submit(*call, pure=False)

    def close(self) -> None:
        self._client.close()
