"""Replacing Gridproof's files in a folder, and keeping the ones that were there.

One file is the folder's *index*, which readers start from: a pack's catalogue, or a book file.
The new files are first written to a work folder. Then the old index is removed, the new files
move in, and the new index goes last. So a folder that has an index is whole. If a kill leaves it
without one, whoever next reads or writes it finishes the move, by the plan in the work folder.
"""

import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from .errors import InputError
from .progress import OnNote
from .reading import files_in, real_path
from .writing import lock, make_folders, require_writable, same_bytes, writing


class Folder:
    """A folder that only this process may write to. Get one from `held`."""

    def __init__(self, path: Path) -> None:
        self.path, self._real = path, real_path(path)
        # The top of a disk, or a folder in a read-only one, has no room beside it.
        self._works_inside = self._real.is_dir() and (
            os.path.ismount(self._real) or not os.access(self._real.parent, os.W_OK)
        )
        self._work = self.hidden("work")
        self._new, self._plan = self._work / "new", self._work / "plan.json"

    def hidden(self, purpose: str) -> Path:
        """Return a hidden name, beside the folder if it can be, for a run's own working files."""
        if self._works_inside:
            return self._real / f".gridproof.{purpose}"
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
        """Put `files` in the place of those named in `ours`. The last of `files` is the index.

        The old files are backed up if any would change, other than those in `growing`.
        """
        with writing(self.path):
            try:
                names = self._write(files, self._new)
                old = [name for name in ours if (self._real / name).is_file()]
                for name in names:
                    self._require_replaceable(name, name in ours)
                if not all(name in growing or self._is_unchanged(name) for name in old):
                    say(f"The earlier files of {self.path} are kept in {self._back_up(old)}.")
                self._move_in(names, sorted(set(old) - set(names)))
            finally:
                self.recover()  # After Ctrl-C, this finishes a move that has begun.
        return [self.path / name for name in names]

    def recover(self) -> None:
        """Finish any move that was cut short, and remove the work folder."""
        if self._plan.exists() and self._real.exists():
            self._finish_move()
        shutil.rmtree(self._work, ignore_errors=True)

    def _write(self, files: Iterable[tuple[str, bytes]], place: Path) -> list[str]:
        """Write files under `place`, with their namesakes' permissions. Return their names."""
        names = []
        for name, data in files:
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            (place / name).write_bytes(data)
            if (self._real / name).is_file():
                shutil.copymode(self._real / name, place / name)
            names.append(name)
        return names

    def _is_unchanged(self, name: str) -> bool:
        return same_bytes(self._real / name, self._new / name)

    def _require_replaceable(self, name: str, is_ours: bool) -> None:
        file = self.path / name
        require_writable(file)
        if not real_path(file.parent).is_relative_to(self._real):
            raise InputError(f"{file.parent} is a link to another folder. Copy that folder in.")
        if not is_ours and file.exists() and not self._is_unchanged(name):
            raise InputError(f"{file} is yours, and would be lost. Move it, or give a new folder.")

    def _back_up(self, names: list[str]) -> Path:
        """Copy the files to NAME.old-1, or the next that is free, unless one has them already."""
        home = self._real if self._works_inside else self._real.parent
        for number in count(1):
            kept = home / f"{self._real.name}.old-{number}"
            if not os.path.lexists(kept):
                copy = self._work / "old"
                self._write(((name, (self._real / name).read_bytes()) for name in names), copy)
                copy.rename(kept)
                break
            if all(same_bytes(kept / name, self._real / name) for name in names):
                break
        return self.path.parent / kept.name if real_path(self.path.parent) == home else kept

    def _move_in(self, names: list[str], obsolete: list[str]) -> None:
        *others, index = names
        if not self._real.exists():
            self._new.rename(self._real)
        elif not obsolete and all(map(self._is_unchanged, others)):
            (self._new / index).replace(self._real / index)
        else:
            draft = self._work / "draft"
            draft.write_text(json.dumps([names, obsolete]), "utf-8")
            draft.rename(self._plan)
            (self._real / index).unlink(missing_ok=True)
            self._finish_move()

    def _finish_move(self) -> None:
        """Carry out what is left of the plan, unless the folder has an index and so is whole."""
        names, obsolete = json.loads(self._plan.read_bytes())
        if (self._real / names[-1]).exists():
            return
        try:
            for name in obsolete:
                (self._real / name).unlink(missing_ok=True)
            for name in names:
                if (self._new / name).exists():
                    (self._real / name).parent.mkdir(parents=True, exist_ok=True)
                    (self._new / name).replace(self._real / name)
        except OSError as error:
            raise InputError(
                f"{self.path} is only partly replaced: {error.strerror or error}. Close any "
                "of its files that is open, and run this again to finish."
            ) from None


@contextmanager
def held(path: Path) -> Iterator[Folder]:
    """Lock a folder for writing, and finish the work of any run that was killed in it."""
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


def finish_if_killed(index: Path) -> None:
    """Put back a folder's missing index, if a run was killed while it replaced the files."""
    if not os.path.lexists(index) and os.path.lexists(Folder(index.parent).hidden("work")):
        with held(index.parent):
            pass
