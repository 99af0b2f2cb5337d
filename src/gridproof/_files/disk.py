"""Reading files within the limits, and writing them all or not at all."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gridproof._core import limits
from gridproof._core.errors import InputError

from .archive import TOO_LARGE

PathLike = str | os.PathLike[str]
STANDARD_INPUT = "-"


def name_of(path: PathLike) -> str:
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def is_folder(path: PathLike) -> bool:
    """`Path.is_dir` raises for a name that is too long or forbidden. Reading it will say why."""
    return os.path.isdir(path)  # noqa: PTH112


def is_file(path: PathLike) -> bool:
    return os.path.isfile(path)  # noqa: PTH113


@contextmanager
def reading(path: PathLike) -> Iterator[BinaryIO]:
    try:
        if path == STANDARD_INPUT:
            if sys.stdin is None:
                raise ValueError("it is closed")
            yield sys.stdin.buffer
        else:
            with Path(path).open("rb") as file:
                yield file
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {name_of(path)}: {cause}. Check the name.") from None


def read_bytes(path: PathLike) -> bytes:
    with reading(path) as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{name_of(path)} is {TOO_LARGE}. Split it.")
    return data


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Free some space, close the file "
            "if it is open, or choose another place. Nothing was changed."
        ) from None


def real_path(path: Path) -> Path:
    """Through any links. `Path.resolve` raises RuntimeError at a loop, before Python 3.13."""
    return Path(os.path.realpath(path))


def require_writable(path: Path) -> None:
    """Refuse before the work what would otherwise be refused after it."""
    with writing(path):
        if "\0" in str(path):
            raise OSError("its name has a null character")
        real = real_path(path)
        if real.is_dir():
            raise InputError(f"{path} is a folder. Give a file's name.")
        if os.path.lexists(real) and not real.is_file():
            raise InputError(f"{path} is not a plain file, so it is not replaced. Give another.")
        folder = next((each for each in real.parents if each.exists()), real.parent)
        if not folder.is_dir():
            raise OSError(f"{folder} is not a folder")
        # A rename would replace a read-only file, though its owner meant to protect it.
        if not all(os.access(each, os.W_OK) for each in (folder, real) if each.exists()):
            raise OSError("it or its folder is read-only")


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".gridproof-{os.urandom(6).hex()}.{suffix}")


def _quietly(action: Callable[..., object], *arguments: Path) -> None:
    with suppress(OSError):
        action(*arguments)


class Transaction:
    """Files are written under temporary names, and take their own only once all are complete."""

    def __init__(self) -> None:
        self._pending: dict[Path, Path] = {}
        self._obsolete: list[Path] = []
        self._new_folders: list[Path] = []

    def __enter__(self) -> "Transaction":
        return self

    @property
    def paths(self) -> list[Path]:
        return list(self._pending)

    def write(self, path: Path, chunks: Iterable[bytes]) -> None:
        if path in self._pending:
            raise InputError(f"Two outputs would both be {path}. Give them different names.")
        require_writable(path)
        with writing(path):
            for folder in reversed([folder for folder in path.parents if not folder.exists()]):
                folder.mkdir()
                self._new_folders.append(folder)
            # Beside the real file, so that a link is written through and the rename is atomic.
            temporary = _beside(real_path(path), "part")
            self._pending[path] = temporary
            with temporary.open("xb") as file:
                file.writelines(chunks)
            if path.exists():
                temporary.chmod(path.stat().st_mode & 0o777)

    def remove(self, path: Path) -> None:
        self._obsolete.append(path)

    def _commit(self) -> None:
        """Old files stand aside until the last new one is in, so that a failure can be undone."""
        kept: list[Path] = []
        several = len(self._pending) + len(self._obsolete) > 1
        with ExitStack() as undo:
            for path, temporary in [*self._pending.items(), *((p, None) for p in self._obsolete)]:
                with writing(path):
                    real = real_path(path) if temporary else path
                    if not os.path.lexists(real):
                        undo.callback(_quietly, real.unlink)
                    elif several or not temporary:
                        kept.append(aside := _beside(real, "old"))
                        undo.callback(_quietly, aside.replace, real)
                        real.replace(aside)
                    if temporary:
                        temporary.replace(real)
            undo.pop_all()
        for aside in kept:
            _quietly(aside.unlink)

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        try:
            if error_type is None:
                self._commit()
        finally:
            for temporary in self._pending.values():
                _quietly(temporary.unlink)
            for folder in reversed(self._new_folders):
                _quietly(folder.rmdir)  # It fails, rightly, once the folder holds our files.
