"""Writing files all together or not at all."""

import errno
import filecmp
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Self

from .errors import InputError
from .reading import PathLike, is_file, real_path


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn any `OSError` in the block into an `InputError` that names `path`."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Free some space, close the file "
            "if it is open, or choose another place. Nothing was changed."
        ) from None


def require_writable(path: Path) -> None:
    """Raise `InputError` if no file can be written at `path`, so that no work is wasted."""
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


def same_bytes(first: Path, second: Path) -> bool:
    """Return whether both are files, and have the same content."""
    filecmp.clear_cache()  # It goes by size and time, which a quick second run can repeat.
    return first.is_file() and second.is_file() and filecmp.cmp(first, second, shallow=False)


def _ignoring_failure(action: Callable[..., object], *arguments: Path) -> None:
    with suppress(OSError):
        action(*arguments)


def make_folders(folder: Path, stack: ExitStack) -> None:
    """Make a folder and its parents. Any that stay empty are removed when `stack` closes."""
    for each in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        each.mkdir(exist_ok=True)
        stack.callback(_ignoring_failure, each.rmdir)


def lock(path: Path, stack: ExitStack) -> bool:
    """Hold a lock file until `stack` closes, or return False if another run holds it.

    The system frees a lock when its process dies, so a kill never blocks the next run.
    """
    from filelock import FileLock, Timeout  # The maker's static site writes no files, and lacks it.

    try:
        stack.enter_context(FileLock(path, blocking=False))
    except Timeout:
        return False
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.ENOTSUP):  # Some network disks have no locks.
            raise
    stack.callback(_ignoring_failure, path.unlink)
    return True


def _make_work_folder(parent: Path, stack: ExitStack) -> Path:
    """Make a hidden folder that lasts until `stack` closes, and remove any that killed runs left.

    Each has a lock file beside it, which its run holds for as long as it lives.
    """
    for other in list(parent.glob(".gridproof-*.lock")):
        with suppress(OSError), ExitStack() as clearing:
            if lock(other, clearing):
                shutil.rmtree(other.with_suffix(".part"))
    folders = (parent / f".gridproof-{os.urandom(6).hex()}.part" for _ in count())
    folder = next(each for each in folders if lock(each.with_suffix(".lock"), stack))
    stack.callback(shutil.rmtree, folder, ignore_errors=True)
    folder.mkdir()
    return folder


class Transaction:
    """Files are written under temporary names, and take their own only once all are complete."""

    def __init__(self, inputs: Iterable[Path] = ()) -> None:
        self.inputs = set(inputs)  # No file may replace one of these. More may be added.
        self._pending: dict[Path, Path] = {}  # each file's name, and its temporary one
        self._rewritten: set[Path] = set()  # inputs that may be replaced after all
        self._backups: set[Path] = set()
        self._removed: list[Path] = []
        self._work_folders: dict[Path, Path] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        with self._cleanup:
            if error_type is None:
                self._commit()

    @property
    def paths(self) -> list[Path]:
        return [path for path in self._pending if path not in self._backups]

    def write(self, path: Path, chunks: Iterable[bytes], source: PathLike | None = None) -> None:
        """Add a file. It may replace `source`, an input document that it holds all of."""
        if path in self._pending:
            raise InputError(f"Two outputs would both be {path}. Give them different names.")
        require_writable(path)
        formats = {Path(each).suffix.lower() for each in (path, source or "")}
        if source and formats in ({".json"}, {".jsonl"}) and input_at(path, [Path(source)]):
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
        """Back up the files that `written` would change, and the `outdated` ones, which it removes.

        Return the new folder that has them: NAME.old-1, or the next that is free. No backup is
        made if only the `named` file would change.
        """
        with writing(output):
            replaced = [path for path in written if self._would_change(path)]
            if not outdated and replaced in ([], [named]):
                return None
            folders = (output.with_name(f"{output.stem}.old-{number}") for number in count(1))
            folder = next(each for each in folders if not os.path.lexists(each))
            for path in (*replaced, *outdated):
                self.write(folder / path.name, [path.read_bytes()])
                self._backups.add(folder / path.name)
        self._removed += outdated
        return folder

    def _temporary(self, real: Path) -> Path:
        """Return an unused name on the same disk as `real`, so that a rename is atomic."""
        if real.parent not in self._work_folders:
            self._work_folders[real.parent] = _make_work_folder(real.parent, self._cleanup)
        return self._work_folders[real.parent] / os.urandom(6).hex()

    def _would_change(self, path: Path) -> bool:
        return path.exists() and not same_bytes(path, self._pending[path])

    def _require_no_loss(self, path: Path) -> None:
        if path not in self._rewritten and self._would_change(path):
            require_not_input(path, self.inputs)

    def _commit(self) -> None:
        """Give every file its own name. If one fails, put back those that it replaced before."""
        for path in self._pending:
            with writing(path):
                self._require_no_loss(path)  # Inputs are streamed, so more may be known by now.
        with ExitStack() as undo:
            for path in sorted(self._pending, key=lambda path: path not in self._backups):
                with writing(path):
                    real = real_path(path)  # A link is written through, not replaced.
                    if not os.path.lexists(real):
                        undo.callback(_ignoring_failure, real.unlink)
                    elif len(self._pending) > 1:
                        _link_or_copy(real, old := self._temporary(real))
                        undo.callback(_ignoring_failure, old.replace, real)
                    self._pending[path].replace(real)
            for path in self._removed:
                with writing(path):
                    old = path.replace(self._temporary(path))
                    undo.callback(_ignoring_failure, old.replace, path)
            undo.pop_all()


def _link_or_copy(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except (OSError, AttributeError):  # Some disks, and browsers, have no hard links.
        shutil.copy2(source, target)
