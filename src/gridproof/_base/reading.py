"""Reading files within the limits."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from . import limits
from .errors import InputError

PathLike = str | os.PathLike[str]
STANDARD_INPUT = "-"


def name_of(path: PathLike) -> str:
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def input_path(path: PathLike) -> Path:
    """Return a name for an input that holds in any working folder. Standard input may be a file."""
    return Path("/dev/stdin" if path == STANDARD_INPUT else path).absolute()


def is_folder(path: PathLike) -> bool:
    """Return whether it is a folder. Unlike `Path.is_dir`, this never raises for a bad name."""
    return os.path.isdir(path)  # noqa: PTH112


def is_file(path: PathLike) -> bool:
    return os.path.isfile(path)  # noqa: PTH113


@contextmanager
def reading(path: PathLike) -> Iterator[BinaryIO]:
    """Open a file, or standard input for "-". Any failure becomes an `InputError`."""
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


def real_path(path: Path) -> Path:
    """Return the path with its links followed. Unlike `Path.resolve`, it never raises at a loop."""
    return Path(os.path.realpath(path))


_SYSTEM_FILE = re.compile(
    r"\._.*|\.DS_Store|__MACOSX|Icon\r"  # macOS
    r"|(?:eh)?Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information"  # Windows
    r"|lost\+found"  # Linux
    r"|\.?~.*",  # the lock files and temporary files of Office and LibreOffice
    re.IGNORECASE,
)


def is_system_file(name: str) -> bool:
    """Return whether a system made this file, or a folder that it is in, for its own use."""
    return any(map(_SYSTEM_FILE.fullmatch, name.split("/")))


def files_in(folder: PathLike, pattern: str = "*") -> list[Path]:
    """Return the entries of a folder that match, sorted, without hidden or system files."""
    found = Path(folder).glob(pattern)
    return sorted(file for file in found if not (file.name[0] == "." or is_system_file(file.name)))


TOO_LARGE = f"past the limit of {limits.FILE_BYTES // 10**6} MB"
