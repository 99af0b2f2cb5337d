"""Passing over the files that systems and editors leave in a user's folders and zip files."""

import re
from os import PathLike
from pathlib import Path

_LITTER = re.compile(
    r"\._.*|\.DS_Store|__MACOSX|Icon\r"  # macOS
    r"|(?:eh)?Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information"  # Windows
    r"|lost\+found"  # Linux
    r"|\.?~.*",  # the lock files and temporary files of Office and LibreOffice
    re.IGNORECASE,
)


def is_litter(name: str) -> bool:
    """Return whether a system left this file, or a folder that it is in. `/` divides the name."""
    return any(map(_LITTER.fullmatch, name.split("/")))


def files_in(folder: str | PathLike[str], pattern: str = "*") -> list[Path]:
    """Return the entries of a folder that match, by name, without hidden files or litter."""
    found = Path(folder).glob(pattern)
    return sorted(file for file in found if not (file.name[0] == "." or is_litter(file.name)))
