"""The public functions for a pack, and for each later stage by itself."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Unpack

from gridproof._api.boards import GridLike, read_grids
from gridproof._api.inputs import dictionary_in
from gridproof._api.puzzle import Puzzle, load
from gridproof._core.errors import InputError
from gridproof._core.options import resolve
from gridproof._core.pack import BOARDS
from gridproof._core.puzzle import Document
from gridproof._engine.checking import Proven, check, require_proven
from gridproof._engine.options import BuildOptions, DictionaryOptions
from gridproof._engine.packs import assemble, rated, with_tray, with_walks
from gridproof._files.disk import PathLike, Transaction, is_folder
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._kinds.blocks.recipe import identity
from gridproof._kinds.blocks.value import Board
from gridproof._language.dictionary import Dictionary, english

from .build import Build
from .diff import differences
from .folder import is_pack, proven_pack, read_pack, require_room_for_pack, write_pack
from .report import report_page

BoardLike = Puzzle | Mapping[str, Any] | PathLike


class PackOptions(BuildOptions, RunOptions, total=False):
    pass


def build(
    folder: PathLike, grids: Iterable[GridLike | PathLike] = (), **options: Unpack[PackOptions]
) -> dict[str, Any]:
    """Build a pack in `folder`, and return its catalogue.

    It uses one process unless `jobs` says more, which needs `if __name__ == "__main__":`.
    """
    settings = resolve(PackOptions, options)
    with Runner(settings, jobs=1) as runner:
        job = Build(Path(folder), settings, runner, lambda message: None)
        return job.run(list(read_grids(grids, settings))).catalog


def board_files(boards: Iterable[BoardLike] | BoardLike) -> Iterator[BoardLike]:
    """With each folder, or pack, opened out into its files."""
    for board in [boards] if isinstance(boards, str | os.PathLike | Mapping | Puzzle) else boards:
        if isinstance(board, str | os.PathLike) and is_folder(board):
            yield from sorted(Path(board).glob(f"{BOARDS}/*.json" if is_pack(board) else "*.json"))
        else:
            yield board


def _boards(
    boards: Iterable[BoardLike], options: Mapping[str, Any]
) -> tuple[list[Document], Dictionary]:
    """Proven boards with their ids, walks and trays, and the one dictionary that they share."""
    documents, dictionary = [], dictionary_in(options)
    for given in board_files(boards):
        puzzle = given if isinstance(given, Puzzle) else load(given, **options)
        if puzzle.kind != Board.kind:
            raise InputError(
                f"{given if isinstance(given, str | Path) else puzzle!r} is not a block board."
            )
        dictionary = dictionary or puzzle._dictionary or english()
        if (puzzle._dictionary or english()).hash != dictionary.hash:
            raise InputError("These boards were proven under different dictionaries. Use one.")
        document = with_walks(puzzle.to_dict() | {"id": puzzle.id}, dictionary)
        documents.append(document if "tray" in document else with_tray(document))
    if not dictionary or not documents:
        raise InputError("There are no boards. Give at least one.")
    return documents, dictionary


def _checked(document: Document, dictionary: Dictionary) -> Document:
    require_proven(check(document, dictionary=dictionary), f"Board {document['id']}")
    return document


def rate(boards: Iterable[BoardLike], **options: Unpack[DictionaryOptions]) -> list[dict[str, Any]]:
    """Each board's id, walks, rating and tier among these boards, in the order given."""
    documents, dictionary = _boards(boards, options)
    return [{"id": d["id"], **_checked(d, dictionary)["rating"]} for d in rated(documents)[0]]


def lay_out(board: BoardLike, **options: Unpack[DictionaryOptions]) -> Puzzle:
    """The board with a fresh tray."""
    (document, *_), dictionary = _boards([board], options)
    return Puzzle(Proven(_checked(with_tray(document), dictionary)), dictionary)


def order(
    boards: Iterable[BoardLike], folder: PathLike, **options: Unpack[DictionaryOptions]
) -> dict[str, Any]:
    """Write boards that are cut already as a pack, and return its catalogue."""
    require_room_for_pack(Path(folder))
    documents, dictionary = _boards(boards, options)
    seen: dict[object, str] = {}
    for document in documents:
        grid = identity(document["grid"])
        if grid in seen:
            raise InputError(
                f"Boards {seen[grid]} and {document['id']} have the same grid. Leave one out."
            )
        seen[grid] = _checked(document, dictionary)["id"]
    pack = assemble(documents, dictionary, Counter())
    with Transaction() as transaction:
        write_pack(pack, Path(folder), transaction)
    return pack.catalog


def diff(old: PathLike, new: PathLike) -> list[str]:
    """What a player's saved progress would notice, one sentence for each change."""
    before, after = read_pack(old), read_pack(new)
    changes = differences(before.catalog["stages"], after.catalog["stages"])
    if before.dictionary.hash != after.dictionary.hash:
        changes.insert(0, "The dictionary changed, so saved scores may not hold.")
    return changes


def report(pack: PathLike, path: PathLike, **options: Unpack[RunOptions]) -> None:
    """Verify a pack, and write one HTML page of plots about it."""
    with Runner(resolve(RunOptions, options), jobs=1) as runner:
        proven = proven_pack(pack, runner)
    write_report(proven.catalog, proven.boards, proven.dictionary, Path(path))


def write_report(
    catalog: Document, boards: dict[str, Document], dictionary: Dictionary, path: Path
) -> None:
    with Transaction() as transaction:
        transaction.write(
            path, [report_page(catalog, boards, len(dictionary.text.encode())).encode()]
        )
