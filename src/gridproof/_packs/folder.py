"""A pack as a folder: reading it, verifying it, and writing it all or not at all."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

from gridproof import _checker
from gridproof._checker import Report
from gridproof._core.errors import GridproofError, InputError
from gridproof._core.progress import OnNote
from gridproof._engine.checking import as_input_error, named_report, require_proven, value_of
from gridproof._files.disk import (
    PathLike,
    is_file,
    is_folder,
    read_bytes,
    real_path,
    require_writable,
)
from gridproof._files.documents import json_file, json_line, parse_json
from gridproof._files.folders import Folder, held
from gridproof._files.inputs import guarding, remember
from gridproof._inputs.documents import BOARDS, CATALOG, DICTIONARY, NOTICE, Source
from gridproof._jobs.runner import Runner
from gridproof._kinds.blocks.value import Board
from gridproof._kinds.options import LetterOptions
from gridproof._language.dictionary import Dictionary

from .pack import Pack


class PackFiles(NamedTuple):
    """A pack as it was read, and not yet checked."""

    name: str
    catalog: Any
    boards: dict[str, object]  # by file name. One that the catalogue names may be missing.
    dictionary: Dictionary
    notice: str

    def sources(self) -> list[Source]:
        return [
            Source(f"{self.name}/{file}", board, (), self.dictionary)
            for file, board in self.boards.items()
        ]

    def reports(self, runner: Runner) -> Iterator[tuple[str, Report]]:
        """Every board's own claims, and then the catalogue's."""
        yield from runner.map(named_report, self.sources())
        yield self.name, check_catalog(self.catalog, self.boards, self.dictionary, self.name)


def check_catalog(
    catalog: object, boards: Mapping[str, object], dictionary: Dictionary, name: str
) -> Report:
    with as_input_error(name):
        return _checker.check_pack(catalog, boards, dictionary.hash)


def is_pack(path: PathLike) -> bool:
    return (
        os.path.lexists(Path(path) / CATALOG)
        or is_folder(Path(path) / BOARDS)
        or Path(path).name == CATALOG
    )


def pack_folder(path: PathLike) -> Path:
    """A pack may be named by its catalogue."""
    return Path(path).parent if Path(path).name == CATALOG else Path(path)


def _inside(folder: Path, name: str) -> Path:
    path = folder / name
    if not real_path(path).is_relative_to(real_path(folder)):
        raise InputError(f"{path} is a link to a file outside the pack. Copy the file in.")
    if os.path.lexists(path) and not path.is_file():
        raise InputError(f"{path} is not a plain file. Copy the pack again.")
    return path


def _json(folder: Path, name: str) -> object:
    return parse_json(read_bytes(_inside(folder, name)), str(folder / name))


def _stage_files(catalog: object, folder: Path) -> list[str]:
    with as_input_error(str(folder / CATALOG)):
        return _checker.stage_files(catalog)


def read_pack(path: PathLike, dictionary: Dictionary | None = None) -> PackFiles:
    folder = pack_folder(path)
    if not os.path.lexists(folder / CATALOG):
        raise InputError(f"{folder} has no {CATALOG}, so it is not a pack. Name a pack, or files.")
    remember(folder / DICTIONARY)  # It is the pack's, even if another takes its place today.
    catalog = _json(folder, CATALOG)
    present = (f"{BOARDS}/{file.name}" for file in sorted((folder / BOARDS).glob("[!.]*.json")))
    names = dict.fromkeys([*_stage_files(catalog, folder), *present])
    boards = {name: _json(folder, name) for name in names if os.path.lexists(_inside(folder, name))}
    words = dictionary or LetterOptions().open_dictionary(str(_inside(folder, DICTIONARY)))
    notice = _inside(folder, NOTICE)
    credit = read_bytes(notice).decode("utf-8", "replace") if notice.exists() else ""
    return PackFiles(os.fspath(path), catalog, boards, cast(Dictionary, words), credit)


def proven_pack(path: PathLike, runner: Runner, dictionary: Dictionary | None = None) -> Pack:
    with guarding() as inputs:
        files = read_pack(path, dictionary)
    reports = (report for _, report in files.reports(runner))
    boards = [cast(Board, value_of(source, next(reports))) for source in files.sources()]
    require_proven(next(reports), files.name)
    by_file = dict(zip(files.boards, boards, strict=True))
    return Pack(files.catalog, by_file, files.dictionary, files.notice, inputs)


def _own_files(folder: Folder) -> list[str]:
    """The names that belong to the pack in `folder`. Refuses a folder that is anything else."""
    if folder.is_empty() and not folder.path.is_file():
        return []
    with suppress(GridproofError):
        catalog = _json(folder.path, CATALOG)
        if isinstance(catalog, dict) and catalog.get("kind") == "pack":
            # Every document in `boards` is read as the pack's, so none may stay behind unlisted.
            present = (f"{BOARDS}/{f.name}" for f in (folder.path / BOARDS).glob("[!.]*.json"))
            return [CATALOG, DICTIONARY, NOTICE, *_stage_files(catalog, folder.path), *present]
    raise InputError(f"{folder.path} exists and is not a pack. Give a new or empty folder.")


@contextmanager
def room_for_pack(path: Path) -> Iterator[Folder]:
    """Holds the folder from before the work until after it, so that two builds cannot mix."""
    if not is_file(path):
        require_writable(path / CATALOG)
    with held(path) as folder:
        _own_files(folder)
        yield folder


def require_outside_pack(output: Path, folder: Path) -> None:
    """For an output that is written after the pack."""
    real, pack = real_path(output), real_path(folder)
    taken = [pack, *pack.parents, *(pack / n for n in (CATALOG, DICTIONARY, NOTICE, BOARDS))]
    if real in taken or (real.parent == pack / BOARDS and real.suffix == ".json"):
        raise InputError(f"{output} is needed for the pack itself. Give the output another name.")


def _contents(pack: Pack) -> Iterator[tuple[str, bytes]]:
    for name, board in pack._boards.items():
        yield name, json_line(board._document())
    yield DICTIONARY, pack._dictionary.text.encode()
    yield NOTICE, pack._notice.encode()
    yield CATALOG, json_file(pack._catalog)


def write_pack(pack: Pack, folder: Folder, say: OnNote, in_place: bool = False) -> None:
    """`in_place` says that the pack extends the one in the folder, so its catalogue only grows."""
    folder.replace(_contents(pack), set(_own_files(folder)), say, [CATALOG] if in_place else [])
