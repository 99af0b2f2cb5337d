"""Writing files all together or not at all."""

import filecmp
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from .errors import InputError
from .locks import discard, lock
from .reading import PathLike, is_file, real_path

_USUAL_SLOTS = 8  # Listing a large folder is slow, so these are looked for by name first.


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Free some space, close the file "
            "if it is open, or choose another place. Nothing was changed."
        ) from None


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


def input_at(path: Path, inputs: Iterable[Path]) -> Path | None:
    """Return the input that `path` leads to, under any name or link."""
    for each in inputs if is_file(path) else ():
        with suppress(OSError, ValueError):
            if path.samefile(each):
                return each
    return None


def require_not_input(path: Path, inputs: Iterable[Path]) -> None:
    if file := input_at(path, inputs):
        raise InputError(
            f"Writing {path} would replace {file.name}, which is an input and would be lost. "
            "Give the output another name."
        )


def _quietly(action: Callable[..., object], *arguments: Path) -> None:
    with suppress(OSError):
        action(*arguments)


def make_folders(folder: Path, stack: ExitStack) -> None:
    """Those that are made are removed when `stack` closes, if they are still empty."""
    for each in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        each.mkdir(exist_ok=True)
        stack.callback(_quietly, each.rmdir)


def link_or_copy(source: PathLike, target: PathLike) -> None:
    try:
        os.link(source, target)
    except (OSError, AttributeError):  # Some disks, and browsers, have no hard links.
        shutil.copy2(source, target)


def _take_slot(folder: Path, stack: ExitStack) -> str:
    """A prefix for temporary names in `folder`, which is ours while its lock file is held.

    A lock file that nobody holds was left by a killed run, so that run's files are cleared away.
    """
    if any((folder / f".gridproof-{slot}.lock").exists() for slot in range(_USUAL_SLOTS)):
        for left in list(folder.glob(".gridproof-*.lock")):
            with suppress(OSError), ExitStack() as clearing:
                if lock(left, clearing):
                    for file in list(folder.glob(f"{left.stem}-*.part")):
                        discard(file)
    prefixes = (f".gridproof-{slot}" for slot in count())
    return next(prefix for prefix in prefixes if lock(folder / f"{prefix}.lock", stack))


class Transaction:
    """Files are written under temporary names, and take their own only once all are complete."""

    def __init__(self, inputs: Iterable[Path] = ()) -> None:
        self.inputs = set(inputs)  # No file may replace one of these. More may be added.
        self._pending: dict[Path, Path] = {}
        self._rewritten: set[Path] = set()
        self._copies: set[Path] = set()
        self._removed: list[Path] = []
        self._prefixes: dict[Path, str] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> "Transaction":
        return self

    @property
    def paths(self) -> list[Path]:
        return [path for path in self._pending if path not in self._copies]

    def _temporary(self, real: Path) -> Path:
        """Beside the real file, so that a link is written through and the rename is atomic."""
        if real.parent not in self._prefixes:
            self._prefixes[real.parent] = _take_slot(real.parent, self._cleanup)
        path = real.with_name(f"{self._prefixes[real.parent]}-{os.urandom(6).hex()}.part")
        self._cleanup.callback(discard, path)
        return path

    def write(self, path: Path, chunks: Iterable[bytes], source: PathLike | None = None) -> None:
        """`source` is a document that this holds all of, and so the one input it may replace."""
        if path in self._pending:
            raise InputError(f"Two outputs would both be {path}. Give them different names.")
        require_writable(path)
        if source and Path(source).suffix.lower() in (".json", ".jsonl"):
            with suppress(OSError):
                if path.samefile(source) and path.suffix.lower() == Path(source).suffix.lower():
                    self._rewritten.add(path)
        with writing(path):
            make_folders(path.parent, self._cleanup)
            temporary = self._pending[path] = self._temporary(real_path(path))
            with temporary.open("xb") as file:
                file.writelines(chunks)
            if path.exists():
                temporary.chmod(path.stat().st_mode & 0o777)
            self._require_no_loss(path)

    def keep_old(
        self, output: Path, written: list[Path], outdated: list[Path], named: Path | None
    ) -> Path | None:
        """Keep the old files that an output would cost, unless it costs only the `named` one.

        Those are the files that `written` replaces, and the `outdated` ones, which are removed.
        They go to a new folder, NAME.old-1 or the next that is free, which is returned.
        """
        with writing(output):
            replaced = [
                path
                for path in written
                if path.exists() and not filecmp.cmp(path, self._pending[path], shallow=False)
            ]
            if not outdated and replaced in ([], [named]):
                return None
            folders = (output.with_name(f"{output.stem}.old-{number}") for number in count(1))
            folder = next(each for each in folders if not os.path.lexists(each))
            for path in (*replaced, *outdated):
                self.write(folder / path.name, [path.read_bytes()])
                self._copies.add(folder / path.name)
        self._removed += outdated
        return folder

    def _require_no_loss(self, path: Path) -> None:
        is_input = path not in self._rewritten and input_at(path, self.inputs)
        if is_input and not filecmp.cmp(path, self._pending[path], shallow=False):
            require_not_input(path, self.inputs)

    def _commit(self) -> None:
        """Old files have a second name until the last new one is in, so a failure can be undone."""
        for path in self._pending:
            with writing(path):
                self._require_no_loss(path)  # Again: inputs are streamed, so more may be known.
        with ExitStack() as undo:
            for path in sorted(self._pending, key=lambda path: path not in self._copies):
                with writing(path):
                    real, temporary = real_path(path), self._pending[path]
                    if not os.path.lexists(real):
                        undo.callback(discard, real)
                    elif len(self._pending) > 1:
                        link_or_copy(real, old := self._temporary(real))
                        undo.callback(_quietly, old.replace, real)
                    temporary.replace(real)
            for path in self._removed:
                with writing(path):
                    undo.callback(_quietly, path.replace(self._temporary(path)).replace, path)
            undo.pop_all()

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        with self._cleanup:
            if error_type is None:
                self._commit()
