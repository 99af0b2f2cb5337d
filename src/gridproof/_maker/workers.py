"""Processes that answer the server's requests, so that a job can be timed out or cancelled."""

import asyncio
import json
import multiprocessing
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from gridproof._jobs.backends import become_worker

from .service import answer

MOST_AT_ONCE = 4


def _work(pipe: Connection) -> None:
    become_worker()
    with suppress(EOFError, OSError):
        while True:
            route, body = pipe.recv()
            try:
                reply = answer(route, body)
            except MemoryError:
                reply = 413, json.dumps({"error": "That needs too much memory. Ask for less."})
            except Exception:
                traceback.print_exc()
                reply = 500, json.dumps({"error": "Gridproof has a fault. Please report it."})
            pipe.send(reply)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def ask(self, route: str, body: bytes) -> tuple[int, str] | None:
        """None if the process has gone."""
        with suppress(EOFError, OSError):
            self._pipe.send((route, body))
            status, reply = self._pipe.recv()
            return status, reply
        return None

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


class Workers:
    def __init__(self) -> None:
        self._idle = [_Worker()]
        self._turns = asyncio.Semaphore(MOST_AT_ONCE)

    async def ask(self, route: str, body: bytes) -> tuple[int, str]:
        """Cancelling the call kills the job."""
        async with self._turns:
            for _ in range(2):  # An idle worker may have died since it was last used.
                worker = self._idle.pop() if self._idle else _Worker()
                reply = None
                try:
                    reply = await asyncio.to_thread(worker.ask, route, body)
                finally:
                    self._idle.append(worker) if reply else worker.kill()
                if reply:
                    return reply
        return 503, json.dumps({"error": "The job's process was killed. Try a smaller puzzle."})

    def close(self) -> None:
        for worker in self._idle:
            worker.kill()
