"""Reading and verifying a pack, and writing its folder all or not at all."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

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
from gridproof._base.folders import Folder, finish_if_killed, held
from gridproof._base.progress import OnNote
from gridproof._base.reading import PathLike, files_in, is_file, is_folder, read_bytes, real_path
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import require_writable
from gridproof._checker import Report
from gridproof._kinds import KINDS
from gridproof._puzzle.checking import as_input_error, named_dictionary, require_proven
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.supply import PackMetadata, Supply
from gridproof._words.dictionary import Dictionary
from gridproof._words.options import DictionaryOptions, LetterOptions

from . import one_file
from .list_supply import supply_for
from .pack import Pack

DEFAULT_KIND = "blocks"  # The format gives this kind to a catalogue that has no `stage_kind`.


class PackFiles(NamedTuple):
    """A pack as it was read, and not yet checked."""

    name: str
    catalog: Any
    boards: dict[str, object]  # the puzzles' documents, by file name. Some may be missing.
    dictionary: Dictionary | None
    notice: str
    folder: Path | None  # None, for a pack in one file

    def documents(self) -> list[Unchecked]:
        return [
            Unchecked(f"{self.name}/{file}", board, (), self.dictionary)
            for file, board in self.boards.items()
        ]

    def reports(self, runner: Runner) -> Iterator[tuple[str, Report]]:
        """Yield the checker's report on each puzzle and then on the catalogue, with its name."""
        yield from runner.map(Unchecked.named_report, self.documents())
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
        or one_file.is_one_file(path)
    )


def pack_folder(path: PathLike) -> Path:
    """Return the folder of a pack, which the user may have named by its catalogue."""
    return Path(path).parent if Path(path).name == CATALOG else Path(path)


def _file_in(folder: Path, name: str) -> Path:
    """Return the path of a pack's file. Refuse a link that leads out, or a special file."""
    path = folder / name
    if not real_path(path).is_relative_to(real_path(folder)):
        raise InputError(f"{path} is a link to a file outside the pack. Copy the file in.")
    if os.path.lexists(path) and not path.is_file():
        raise InputError(f"{path} is not a plain file. Copy the pack again.")
    return path


def _json(folder: Path, name: str) -> object:
    return parse_json(read_bytes(_file_in(folder, name)), str(folder / name))


def _stage_files(catalog: object, folder: Path) -> list[str]:
    with as_input_error(str(folder / CATALOG)):
        return _checker.stage_files(catalog)


def _read_one_file(path: PathLike, dictionary: Dictionary | None) -> PackFiles:
    name, (catalog, puzzles, listed, notice) = os.fspath(path), one_file.parts_of(path)
    with as_input_error(name):
        _checker.stage_files(catalog)  # It refuses a later format, or a pack with no stages.
    words = None
    if supply_of(catalog).ships_dictionary:
        words = (
            as_named(dictionary, catalog) if dictionary else one_file.dictionary_of(listed, name)
        )
    return PackFiles(name, catalog, puzzles, words, notice, None)


def read_pack(path: PathLike, dictionary: Dictionary | None = None) -> PackFiles:
    """Read a pack's files without checking them. A given dictionary stands in for its own."""
    if is_file(path) and (Path(path).name != CATALOG or one_file.is_one_file(path)):
        return _read_one_file(path, dictionary)
    folder = pack_folder(path)
    finish_if_killed(folder / CATALOG)
    if not os.path.lexists(folder / CATALOG):
        raise InputError(f"{folder} has no {CATALOG}, so it is not a pack. Name a pack, or files.")
    catalog = _json(folder, CATALOG)
    present = (f"{BOARDS}/{file.name}" for file in files_in(folder / BOARDS, "*.json"))
    names = dict.fromkeys([*_stage_files(catalog, folder), *present])
    boards = {
        name: _json(folder, name) for name in names if os.path.lexists(_file_in(folder, name))
    }
    words = None
    if supply_of(catalog).ships_dictionary:
        own = str(_file_in(folder, DICTIONARY))
        words = (
            as_named(dictionary, catalog) if dictionary else LetterOptions().open_dictionary(own)
        )
    return PackFiles(os.fspath(path), catalog, boards, words, _notice(folder), folder.absolute())


def supply_of(catalog: Any) -> type[Supply]:
    """Return the supply class for a pack's kind, from a catalogue that may not be checked."""
    named = (name for name in KINDS if catalog.get("stage_kind") == name)
    return supply_for(next(named, DEFAULT_KIND))


def _notice(folder: Path) -> str:
    notice = _file_in(folder, NOTICE)
    return read_bytes(notice).decode("utf-8", "replace") if notice.exists() else ""


def _sources(folder: Path) -> Document:
    """Return the pack's sources, or {} if they cannot be read. No claim rests on them."""
    with suppress(GridproofError):
        sources = _json(folder, SOURCES)
        if isinstance(sources, dict) and "format" in sources:
            return sources
    return {}


def metadata_in(folder: Path, dictionary: Dictionary | None) -> PackMetadata | None:
    """Return what a new pack can take over from the one in a folder, if it has this dictionary."""
    with suppress(GridproofError):
        catalog: Any = _json(folder, CATALOG)
        if dictionary and named_dictionary(catalog) == dictionary.hash and _notice(folder):
            kept = {key: catalog[key] for key in ("title", "language", "made") if key in catalog}
            return PackMetadata(kept, dictionary, _notice(folder), _sources(folder))
    return None


def proven_pack(path: PathLike, runner: Runner, dictionary: Dictionary | None = None) -> Pack:
    """Return the pack in a folder or a file, or raise unless the checker proves all of it."""
    files = read_pack(path, dictionary)
    folder, names = files.folder, (CATALOG, DICTIONARY, NOTICE, SOURCES, *files.boards)
    inputs = tuple(folder / name for name in names) if folder else (Path(path).absolute(),)
    reports = (report for _, report in files.reports(runner))
    puzzles = [each.opened(next(reports)) for each in files.documents()]
    require_proven(next(reports), files.name)
    puzzles[0] = puzzles[0].relabelled(inputs=inputs)  # No output may then replace these files.
    sources = _sources(folder) if folder else {}
    metadata = PackMetadata(files.catalog, files.dictionary, files.notice, sources)
    return Pack(metadata, dict(zip(files.boards, puzzles, strict=True)), inputs)


def _own_files(folder: Folder) -> list[str]:
    """Name the files of the pack in a folder. Refuse a folder that is not empty or a pack."""
    if folder.is_empty() and not folder.path.is_file():
        return []
    with suppress(GridproofError):
        catalog = _json(folder.path, CATALOG)
        if isinstance(catalog, dict) and catalog.get("kind") == "pack":
            # Every document in `boards` is read as the pack's, so none may stay behind unlisted.
            present = (f"{BOARDS}/{f.name}" for f in files_in(folder.path / BOARDS, "*.json"))
            own = [CATALOG, *([SOURCES] if _sources(folder.path) else [])]
            own += [DICTIONARY, NOTICE] if supply_of(catalog).ships_dictionary else []
            return [*own, *_stage_files(catalog, folder.path), *present]
    raise InputError(f"{folder.path} exists and is not a pack. Give a new or empty folder.")


@contextmanager
def held_for_pack(path: Path) -> Iterator[Folder]:
    """Lock a folder that is empty or a pack, so that two builds cannot write it at once."""
    if not is_file(path):
        require_writable(path / CATALOG)
    with held(path) as folder:
        _own_files(folder)
        yield folder


def require_outside_pack(output: Path, folder: Path) -> None:
    """Refuse an output, such as a report, that would replace a part of the pack."""
    real, pack = real_path(output), real_path(folder)
    parts = [pack / name for name in (CATALOG, DICTIONARY, NOTICE, SOURCES, BOARDS)]
    taken = [pack, *pack.parents, *parts]
    if real in taken or (real.parent == pack / BOARDS and real.suffix == ".json"):
        raise InputError(f"{output} is needed for the pack itself. Give the output another name.")


def write_pack(pack: Pack, folder: Folder, say: OnNote, only_grows: bool = False) -> None:
    """Write a pack in one step. The old files are kept too, unless it `only_grows` from them."""
    catalog, dictionary, notice, sources = pack._metadata
    files = {name: json_line(puzzle.document()) for name, puzzle in pack._by_file.items()}
    if dictionary:
        files |= {DICTIONARY: dictionary.text.encode(), NOTICE: notice.encode()}
    if sources:
        files[SOURCES] = json_line({"format": FORMAT} | sources)
    files[CATALOG] = json_file(catalog)
    growing = [CATALOG, SOURCES] if only_grows else []
    folder.replace(files.items(), set(_own_files(folder)), say, growing)


def load_pack(path: PathLike, **options: object) -> Pack:
    """Open a pack's folder or file. Raises `NotProvenError` unless the checker proves it all."""
    with Runner(RunOptions.of(options), jobs=1) as runner:
        return proven_pack(path, runner)


def verify(puzzle: Puzzle | Mapping[str, Any] | PathLike, **options: object) -> Report:
    """Check every claim of a puzzle, document, file or pack. The report lists each fault.

    A block board made with a dictionary of one's own needs that `dictionary`.
    """
    dictionary = DictionaryOptions.of(options).own_dictionary()
    if isinstance(puzzle, str | os.PathLike) and is_pack(puzzle):
        with Runner(RunOptions(), jobs=1) as runner:
            return merged(read_pack(puzzle, dictionary).reports(runner))
    return one_document(puzzle, dictionary).named_report()[1]
