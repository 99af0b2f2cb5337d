"""Saving proven documents, in the format that each file's extension names."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from gridproof._core.errors import InputError
from gridproof._core.options import Settings
from gridproof._core.puzzle import Document
from gridproof._files.disk import PathLike, Transaction, require_writable, writing
from gridproof._files.documents import json_line

from .writers import WRITERS, require_room


def output_paths(names: Iterable[PathLike], count: int, settings: Settings) -> list[Path]:
    paths = list(dict.fromkeys(map(Path, names)))
    for path in paths:
        if path.suffix.lower() not in WRITERS:
            raise InputError(
                f"Cannot tell what to write to {path}. End it in {', '.join(WRITERS)}."
            )
        require_room(path.suffix.lower(), count, settings)
        require_writable(path)
    return paths


class _Spool:
    """Documents kept on disk, so that several outputs can each stream them."""

    def __init__(self, documents: Iterable[Document], stack: ExitStack) -> None:
        with writing(Path(tempfile.gettempdir())):
            self._file = stack.enter_context(tempfile.SpooledTemporaryFile(10**7))  # noqa: SIM115
            for document in documents:
                self._file.write(json_line(document))
            self._file.flush()

    def __iter__(self) -> Iterator[Document]:
        self._file.seek(0)
        return map(json.loads, self._file)


def save(documents: Iterable[Document], paths: Sequence[Path], settings: Settings) -> list[Path]:
    """Write every file or none. Returns them all: some formats need more than one."""
    with ExitStack() as stack, Transaction() as transaction:
        if len(paths) > 1:
            documents = _Spool(documents, stack)
        for path in paths:
            for ending, chunks in WRITERS[path.suffix.lower()](documents, settings):
                transaction.write(path.with_stem(path.stem + ending), chunks)
    return transaction.paths
