"""A pack as a folder: reading it, verifying it, and writing it all or not at all."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

from gridproof import _checker
from gridproof._api.documents import (
    BOARDS,
    CATALOG,
    DICTIONARY,
    NOTICE,
    SOURCES,
    Unchecked,
    as_named,
    merged,
    one_document,
)
from gridproof._base.documents import FORMAT, Document, json_file, json_line, parse_json
from gridproof._base.errors import GridproofError, InputError
from gridproof._base.folders import Folder, held
from gridproof._base.progress import OnNote
from gridproof._base.reading import PathLike, files_in, is_file, is_folder, read_bytes, real_path
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import require_writable
from gridproof._checker import Report
from gridproof._kinds import plain_kinds
from gridproof._puzzle.checking import as_input_error, named_dictionary, require_proven
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.dictionary import Dictionary
from gridproof._words.options import DictionaryOptions, LetterOptions

from .pack import Pack


class PackFiles(NamedTuple):
    """A pack as it was read, and not yet checked."""

    name: str
    catalog: Any
    boards: dict[str, object]  # by file name. One that the catalogue names may be missing.
    dictionary: Dictionary | None
    notice: str

    def sources(self) -> list[Unchecked]:
        return [
            Unchecked(f"{self.name}/{file}", board, (), self.dictionary)
            for file, board in self.boards.items()
        ]

    def reports(self, runner: Runner) -> Iterator[tuple[str, Report]]:
        """Every board's own claims, and then the catalogue's."""
        yield from runner.map(Unchecked.named_report, self.sources())
        yield self.name, check_catalog(self.catalog, self.boards, self.dictionary, self.name)


def check_catalog(
    catalog: object, boards: Mapping[str, object], dictionary: Dictionary | None, name: str
) -> Report:
    with as_input_error(name):
        return _checker.check_pack(catalog, boards, dictionary.hash if dictionary else "")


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
    catalog = _json(folder, CATALOG)
    present = (f"{BOARDS}/{file.name}" for file in files_in(folder / BOARDS, "*.json"))
    names = dict.fromkeys([*_stage_files(catalog, folder), *present])
    boards = {name: _json(folder, name) for name in names if os.path.lexists(_inside(folder, name))}
    words = None
    if not _is_of_list_kind(catalog):
        own = str(_inside(folder, DICTIONARY))
        words = (
            as_named(dictionary, catalog) if dictionary else LetterOptions().open_dictionary(own)
        )
    return PackFiles(os.fspath(path), catalog, boards, words, _notice(folder))


def _is_of_list_kind(catalog: Any) -> bool:
    return any(catalog.get("stage_kind") == name for name in plain_kinds())


def _notice(folder: Path) -> str:
    notice = _inside(folder, NOTICE)
    return read_bytes(notice).decode("utf-8", "replace") if notice.exists() else ""


def _sources(folder: Path) -> Document | None:
    """No claim rests on them, so a pack is whole without them."""
    with suppress(GridproofError):
        sources = _json(folder, SOURCES)
        return sources if isinstance(sources, dict) and "format" in sources else None
    return None


def makings_in(
    folder: Path, dictionary: Dictionary | None
) -> tuple[str, Document, Document | None] | None:
    """The notice, record and sources of the pack there, if it has this very dictionary."""
    with suppress(GridproofError):
        catalog = _json(folder, CATALOG)
        if dictionary and named_dictionary(catalog) == dictionary.hash and _notice(folder):
            fields = cast(Document, catalog)
            labels: Document = {
                name: fields[name] for name in ("title", "language", "made") if name in fields
            }
            return _notice(folder), labels, _sources(folder)
    return None


def proven_pack(path: PathLike, runner: Runner, dictionary: Dictionary | None = None) -> Pack:
    folder = pack_folder(path).absolute()
    files, sources = read_pack(path, dictionary), _sources(folder)
    inputs = tuple(folder / name for name in (CATALOG, DICTIONARY, NOTICE, SOURCES, *files.boards))
    reports = (report for _, report in files.reports(runner))
    boards = [source.opened(next(reports)) for source in files.sources()]
    require_proven(next(reports), files.name)
    boards[0] = boards[0].relabelled(inputs=inputs)  # Saving the stages then guards them all.
    by_file = dict(zip(files.boards, boards, strict=True))
    return Pack(files.catalog, by_file, files.dictionary, files.notice, sources, inputs)


def _own_files(folder: Folder) -> list[str]:
    """The names that belong to the pack in `folder`. Refuses a folder that is anything else."""
    if folder.is_empty() and not folder.path.is_file():
        return []
    with suppress(GridproofError):
        catalog = _json(folder.path, CATALOG)
        if isinstance(catalog, dict) and catalog.get("kind") == "pack":
            # Every document in `boards` is read as the pack's, so none may stay behind unlisted.
            present = (f"{BOARDS}/{f.name}" for f in files_in(folder.path / BOARDS, "*.json"))
            own = [CATALOG, *([SOURCES] if _sources(folder.path) else [])]
            own += [DICTIONARY, NOTICE] if not _is_of_list_kind(catalog) else []
            return [*own, *_stage_files(catalog, folder.path), *present]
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
    taken = [
        pack,
        *pack.parents,
        *(pack / n for n in (CATALOG, DICTIONARY, NOTICE, SOURCES, BOARDS)),
    ]
    if real in taken or (real.parent == pack / BOARDS and real.suffix == ".json"):
        raise InputError(f"{output} is needed for the pack itself. Give the output another name.")


def _contents(pack: Pack) -> Iterator[tuple[str, bytes]]:
    for name, board in pack._boards.items():
        yield name, json_line(board.document())
    if pack.dictionary:
        yield DICTIONARY, pack.dictionary.text.encode()
        yield NOTICE, pack._notice.encode()
    if pack._sources:
        yield SOURCES, json_line({"format": FORMAT} | pack._sources)
    yield CATALOG, json_file(pack._catalog)


def write_pack(pack: Pack, folder: Folder, say: OnNote, in_place: bool = False) -> None:
    """`in_place` says that the pack extends the one in the folder, so its catalogue only grows."""
    folder.replace(
        _contents(pack), set(_own_files(folder)), say, [CATALOG, SOURCES] if in_place else []
    )


def load_pack(path: PathLike, **options: object) -> Pack:
    """Open a pack's folder. Raises `NotProvenError` unless the checker proves all of it."""
    with Runner(RunOptions.of(options), jobs=1) as runner:
        return proven_pack(path, runner)


def verify(puzzle: Puzzle | Mapping[str, Any] | PathLike, **options: object) -> Report:
    """Check every claim of a puzzle, document, file or pack. The report lists each fault.

    A block board made with a dictionary of one's own needs that `dictionary`.
    """
    dictionary = DictionaryOptions.of(options).own_dictionary()
    if (
        isinstance(puzzle, str | os.PathLike)
        and not str(puzzle).startswith("{")
        and is_pack(puzzle)
    ):
        with Runner(RunOptions(), jobs=1) as runner:
            return merged(read_pack(puzzle, dictionary).reports(runner))
    return one_document(puzzle, dictionary).named_report()[1]
