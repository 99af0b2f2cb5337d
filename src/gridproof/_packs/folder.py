"""A pack as a folder: reading it, verifying it, and writing it all or not at all."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

from gridproof import _checker
from gridproof._checker import Report
from gridproof._core.errors import GridproofError, InputError
from gridproof._engine.checking import as_input_error, named_report, require_proven, value_of
from gridproof._files.disk import (
    PathLike,
    Transaction,
    is_folder,
    read_bytes,
    real_path,
    require_writable,
)
from gridproof._files.documents import json_file, json_line, parse_json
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
    folder = Path(path).parent if Path(path).name == CATALOG else Path(path)
    if not os.path.lexists(folder / CATALOG):
        raise InputError(f"{folder} has no {CATALOG}, so it is not a pack. Name a pack, or files.")
    catalog = _json(folder, CATALOG)
    present = (f"{BOARDS}/{file.name}" for file in sorted((folder / BOARDS).glob("[!.]*.json")))
    names = dict.fromkeys([*_stage_files(catalog, folder), *present])
    boards = {name: _json(folder, name) for name in names if os.path.lexists(_inside(folder, name))}
    words = dictionary or LetterOptions().open_dictionary(str(_inside(folder, DICTIONARY)))
    notice = _inside(folder, NOTICE)
    credit = read_bytes(notice).decode("utf-8", "replace") if notice.exists() else ""
    return PackFiles(os.fspath(path), catalog, boards, cast(Dictionary, words), credit)


def proven_pack(path: PathLike, runner: Runner, dictionary: Dictionary | None = None) -> Pack:
    files = read_pack(path, dictionary)
    reports = (report for _, report in files.reports(runner))
    boards = [cast(Board, value_of(source, next(reports))) for source in files.sources()]
    require_proven(next(reports), files.name)
    return Pack(
        files.catalog, dict(zip(files.boards, boards, strict=True)), files.dictionary, files.notice
    )


def write_pack(pack: Pack, folder: Path) -> None:
    before: list[str] = []
    with suppress(GridproofError):
        before = _stage_files(_json(folder, CATALOG), folder)
    with Transaction() as transaction:
        for name, board in pack._boards.items():
            transaction.write(folder / name, [json_line(board._document())])
        transaction.write(folder / DICTIONARY, [pack._dictionary.text.encode()])
        transaction.write(folder / NOTICE, [pack._notice.encode()])
        transaction.write(folder / CATALOG, [json_file(pack._catalog)])  # Once its boards are in.
        for name in before:
            if name not in pack._boards and name.startswith(f"{BOARDS}/"):
                transaction.remove(_inside(folder, name))


def require_room_for_pack(folder: Path) -> None:
    taken = folder.is_file() or (folder.exists() and any(folder.iterdir()))
    if taken and not (folder / CATALOG).exists():
        raise InputError(f"{folder} exists and is not a pack. Give a new or empty folder.")
    require_writable(folder / CATALOG)
