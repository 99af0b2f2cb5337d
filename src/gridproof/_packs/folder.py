"""A pack as a folder: reading it, verifying it, and writing it all or not at all."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from gridproof._api.inputs import Source, check_source, dictionary_of
from gridproof._checker import Report
from gridproof._core.errors import GridproofError, InputError
from gridproof._core.options import resolve
from gridproof._core.pack import BOARDS, CATALOG, DICTIONARY, NOTICE
from gridproof._engine.checking import overall, require_proven
from gridproof._engine.options import DictionaryOptions
from gridproof._engine.packs import Pack, check_catalog, stage_files
from gridproof._files.disk import (
    PathLike,
    Transaction,
    is_folder,
    read_bytes,
    real_path,
    require_writable,
)
from gridproof._files.documents import json_file, json_line, parse_json
from gridproof._jobs.runner import Runner
from gridproof._language.dictionary import Dictionary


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


def _json(folder: Path, name: str) -> Any:
    return parse_json(read_bytes(_inside(folder, name)), str(folder / name))


def read_pack(path: PathLike, dictionary: Dictionary | None = None) -> Pack:
    """Not yet checked. A board that the catalogue names but the folder lacks is left out."""
    folder = Path(path).parent if Path(path).name == CATALOG else Path(path)
    if not os.path.lexists(folder / CATALOG):
        raise InputError(f"{folder} has no {CATALOG}, so it is not a pack. Name a pack, or files.")
    catalog = _json(folder, CATALOG)
    present = (f"{BOARDS}/{file.name}" for file in sorted((folder / BOARDS).glob("[!.]*.json")))
    names = dict.fromkeys([*stage_files(catalog, str(folder / CATALOG)), *present])
    boards = {name: _json(folder, name) for name in names if os.path.lexists(_inside(folder, name))}
    words = dictionary or dictionary_of(
        str(_inside(folder, DICTIONARY)), resolve(DictionaryOptions, {})
    )
    notice = _inside(folder, NOTICE)
    credit = read_bytes(notice).decode("utf-8", "replace") if notice.exists() else ""
    return Pack(catalog, boards, cast(Dictionary, words), credit)


def pack_reports(pack: Pack, name: str, runner: Runner) -> Iterator[tuple[str, Report]]:
    """Every board's own claims, and then the catalogue's."""
    sources = (Source(f"{name}/{file}", board) for file, board in pack.boards.items())
    yield from runner.map(partial(check_source, pack.dictionary), sources)
    yield name, check_catalog(pack.catalog, pack.boards, pack.dictionary, name)


def merged(reports: list[tuple[str, Report]]) -> Report:
    verdicts = {report.verdict for _, report in reports}
    faults = tuple(replace(f, message=f"{n}: {f.message}") for n, r in reports for f in r.faults)
    warnings = tuple(
        replace(w, message=f"{n}: {w.message}") for n, r in reports for w in r.warnings
    )
    return Report(overall(verdicts), faults, warnings)


def proven_pack(path: PathLike, runner: Runner, dictionary: Dictionary | None = None) -> Pack:
    pack = read_pack(path, dictionary)
    for name, report in pack_reports(pack, str(path), runner):
        require_proven(report, name)
    return pack


def write_pack(pack: Pack, folder: Path, transaction: Transaction) -> None:
    before: list[str] = []
    with suppress(GridproofError):
        before = stage_files(_json(folder, CATALOG), CATALOG)
    for name, board in pack.boards.items():
        transaction.write(folder / name, [json_line(board)])
    transaction.write(folder / DICTIONARY, [pack.dictionary.text.encode()])
    transaction.write(folder / NOTICE, [pack.notice.encode()])
    transaction.write(folder / CATALOG, [json_file(pack.catalog)])  # Last, once its boards are in.
    for name in before:
        if name not in pack.boards and name.startswith(f"{BOARDS}/"):
            transaction.remove(_inside(folder, name))


def require_room_for_pack(folder: Path) -> None:
    if (
        folder.exists()
        and not (folder / CATALOG).exists()
        and (folder.is_file() or any(folder.iterdir()))
    ):
        raise InputError(f"{folder} exists and is not a pack. Give a new or empty folder.")
    require_writable(folder / CATALOG)
