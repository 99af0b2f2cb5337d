"""Replacing our files in a folder in one step, and keeping the ones that were there.

The new files are first written to a work folder. Then a stand-in, made of hard links, changes
places with the real folder, the real one is brought up to date out of sight, and the two change
back. So its name always leads to a whole folder, old or new. And it stays the same folder, with
its owner's other files, its permissions, and any shell that is in it.

Where two folders cannot change places, the files are moved in one by one, by a plan that the next
run finishes if this one is killed.
"""

import filecmp
import json
import os
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from .errors import InputError
from .locks import lock
from .progress import OnNote
from .reading import files_in, real_path
from .writing import link_or_copy, make_folders, require_writable, writing

_HIDDEN = ".gridproof"  # begins the names of our work files inside a folder


def _exchange(first: Path, second: Path) -> bool:
    """Gives two folders each other's names in one step. False where the system cannot."""
    if sys.platform not in ("linux", "darwin"):
        return False
    import ctypes

    system, here, swap = ctypes.CDLL(None), -100, 2  # AT_FDCWD; RENAME_EXCHANGE or RENAME_SWAP
    if hasattr(system, "renameat2"):
        return not system.renameat2(here, bytes(first), here, bytes(second), swap)
    if hasattr(system, "renamex_np"):
        return not system.renamex_np(bytes(first), bytes(second), swap)
    return False


def _remove_tree(folder: Path) -> None:
    for inner, _, _ in os.walk(folder):  # A stand-in has copies of any read-only folders.
        with suppress(OSError):
            Path(inner).chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


def _same(first: Path, second: Path) -> bool:
    filecmp.clear_cache()  # It goes by size and time, which a quick second run can repeat.
    return first.is_file() and second.is_file() and filecmp.cmp(first, second, shallow=False)


class Folder:
    """A folder that only this process may write to. Get one from `held`."""

    def __init__(self, path: Path) -> None:
        self.path, self._real = path, real_path(path)
        if self._real.match(".*.work/stand-in"):  # A shell that was in the folder went with it.
            raise InputError(
                f"A killed run left {path} out of its place. Change to that folder again, by its "
                "full name, and run this again."
            )
        # The top of a disk, or a folder in a read-only one, has no room beside it.
        self._is_fixed = self._real.is_dir() and (
            os.path.ismount(self._real) or not os.access(self._real.parent, os.W_OK)
        )
        self._work = self.hidden("work")

    def hidden(self, purpose: str) -> Path:
        """A name for something of ours that is no part of the folder."""
        if self._is_fixed:
            return self._real / f"{_HIDDEN}.{purpose}"
        return self._real.with_name(f".{self._real.name}.{purpose}")

    def is_empty(self) -> bool:
        return not files_in(self._real)

    def replace(
        self,
        files: Iterable[tuple[str, bytes]],
        ours: Collection[str],
        say: OnNote,
        growing: Collection[str] = (),
    ) -> list[Path]:
        """Puts `files` in the place of those named in `ours`, and touches no other.

        If that loses anything, the old ones are kept. The files in `growing` only gain.
        """
        new = self._work / "new"
        with writing(self.path):
            try:
                names = self._write(files, new)
                old = [name for name in ours if (self._real / name).is_file()]
                for name in names:
                    self._require_replaceable(name, name in ours, new)
                if not self._real.exists():
                    new.rename(self._real)
                else:
                    if not all(n in growing or _same(self._real / n, new / n) for n in old):
                        say(f"The earlier files of {self.path} are kept in {self._keep(old)}.")
                    self._update(names, sorted(set(old) - set(names)))
            finally:
                self.recover()
        return [self.path / name for name in names]

    def _write(self, files: Iterable[tuple[str, bytes]], place: Path) -> list[str]:
        names = []
        for name, data in files:
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            (place / name).write_bytes(data)
            if (self._real / name).is_file():
                shutil.copymode(self._real / name, place / name)
            names.append(name)
        return names

    def _require_replaceable(self, name: str, is_ours: bool, new: Path) -> None:
        file = self.path / name
        require_writable(file)
        if not real_path(file.parent).is_relative_to(self._real):
            raise InputError(f"{file.parent} is a link to another folder. Copy that folder in.")
        if not is_ours and file.exists() and not _same(file, new / name):
            raise InputError(f"{file} is yours, and would be lost. Move it, or give a new folder.")

    def _keep(self, names: list[str]) -> Path:
        """Copies the files to NAME.old-1, or the next that is free, unless one has them already."""
        home = self._real if self._is_fixed else self._real.parent
        for number in count(1):
            kept = home / f"{self._real.name}.old-{number}"
            if not os.path.lexists(kept):
                copy = self._work / "old"
                self._write(((name, (self._real / name).read_bytes()) for name in names), copy)
                copy.rename(kept)
                break
            if all(_same(kept / name, self._real / name) for name in names):
                break
        return self.path.parent / kept.name if real_path(self.path.parent) == home else kept

    def _update(self, names: list[str], obsolete: list[str]) -> None:
        stand_in = self._work / "stand-in"
        if self._stand_aside(stand_in):
            self._move_in(stand_in, names, obsolete)  # For now, that name is the real folder's.
            if not _exchange(stand_in, self._real):
                raise OSError("it could not be moved back")
        else:
            draft = self._work / "draft"
            draft.write_text(json.dumps([names, obsolete]), "utf-8")
            draft.rename(self._work / "plan.json")  # `recover` carries it out.

    def _stand_aside(self, stand_in: Path) -> bool:
        if self._is_fixed:
            return False
        try:
            shutil.copytree(self._real, stand_in, symlinks=True, copy_function=link_or_copy)
        except OSError:  # It holds something that we may not read.
            return False
        return _exchange(stand_in, self._real)

    def _move_in(self, folder: Path, names: list[str], obsolete: list[str]) -> None:
        for name in names:
            if (file := self._work / "new" / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                file.replace(folder / name)
        for name in obsolete:
            (folder / name).unlink(missing_ok=True)

    def recover(self) -> None:
        """Finishes the plan, if there is one, and clears away the work folder."""
        if (plan := self._work / "plan.json").exists() and self._real.exists():
            try:
                self._move_in(self._real, *json.loads(plan.read_bytes()))
            except OSError as error:
                raise InputError(
                    f"{self.path} is only partly replaced: {error.strerror or error}. Close any "
                    "of its files that is open, and run this again to finish."
                ) from None
            plan.unlink()
        _remove_tree(self._work)


@contextmanager
def held(path: Path) -> Iterator[Folder]:
    """Refuses a folder that another run is writing, and clears up after one that was killed."""
    with ExitStack() as stack:
        with writing(path):
            folder = Folder(path)
            make_folders(folder.hidden("lock").parent, stack)
            if not lock(folder.hidden("lock"), stack):
                raise InputError(
                    f"Another run is writing {path}. Wait for it to end, or give another folder."
                )
            folder.recover()
        yield folder
