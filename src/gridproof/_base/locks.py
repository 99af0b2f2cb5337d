"""Lock files. The system frees one when its process dies, so a kill never blocks the next run."""

import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

if sys.platform in ("win32", "emscripten"):

    def lock(path: Path, stack: ExitStack) -> bool:
        """Windows will not remove a file that is open, so to hold it open is to lock it."""
        try:
            with suppress(PermissionError):
                path.unlink(missing_ok=True)
            file = path.open("xb")
        except FileExistsError:
            return False
        stack.callback(discard, path)
        stack.enter_context(file)
        return True

else:
    import fcntl

    def lock(path: Path, stack: ExitStack) -> bool:
        """Holds `path` until `stack` closes, and then removes it. False if another holds it."""
        while True:
            try:
                number = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
            except PermissionError:
                if os.path.lexists(path):  # It is another user's.
                    return False
                raise
            with ExitStack() as attempt:
                attempt.callback(os.close, number)
                try:
                    fcntl.flock(number, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    return False
                except OSError:
                    pass  # A disk that has no locks must still be written to.
                # Its last holder may have removed it since we opened it. Then try again.
                with suppress(FileNotFoundError):
                    if os.path.samestat(os.fstat(number), path.stat()):
                        attempt.callback(discard, path)
                        stack.push(attempt.pop_all())
                        return True


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
