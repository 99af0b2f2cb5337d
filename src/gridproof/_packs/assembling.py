"""From proven boards to a checked pack: rating them, ordering them, and writing the catalogue."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridproof._core.errors import InputError
from gridproof._core.puzzle import FORMAT, Document, Puzzle
from gridproof._engine.checking import proven, puzzle_in, require_proven
from gridproof._files.disk import PathLike, is_folder
from gridproof._inputs.documents import BOARDS
from gridproof._kinds.blocks.tray import with_tray
from gridproof._kinds.blocks.value import Board, identity
from gridproof._kinds.blocks.walks import with_walks
from gridproof._language.dictionary import Dictionary, english

from . import order
from .folder import check_catalog, is_pack
from .pack import Pack
from .scale import frozen_scale, measures_of, scale_of

BoardLike = Puzzle | Mapping[str, Any] | PathLike


def board_files(boards: Iterable[BoardLike] | BoardLike) -> Iterator[BoardLike]:
    """With each folder, or pack, opened out into its files."""
    for board in [boards] if isinstance(boards, str | os.PathLike | Mapping | Puzzle) else boards:
        if isinstance(board, str | os.PathLike) and is_folder(board):
            yield from sorted(Path(board).glob(f"{BOARDS}/*.json" if is_pack(board) else "*.json"))
        else:
            yield board


def open_boards(
    given: Iterable[BoardLike] | BoardLike, dictionary: Dictionary | None
) -> list[Board]:
    """Proven boards with their walks and trays, all under one dictionary."""
    boards = []
    for each in board_files(given):
        board = each if isinstance(each, Puzzle) else puzzle_in(each, dictionary)
        if not isinstance(board, Board):
            name = each if isinstance(each, str | Path) else board
            raise InputError(f"{name!r} is not a block board.")
        board = with_walks(replace(board, _dictionary=board._dictionary or english()))
        boards.append(proven(board if board.tray else with_tray(board), f"Board {board.id}"))
    if not boards:
        raise InputError("There are no boards. Give at least one.")
    if len({words.hash for words in (dictionary, *(b._dictionary for b in boards)) if words}) > 1:
        raise InputError("These boards were proven under different dictionaries. Use one.")
    return boards


def require_different(boards: Iterable[Board]) -> None:
    seen: dict[object, Board] = {}
    for board in boards:
        first = seen.setdefault(identity(board.grid), board)
        if first is not board:
            raise InputError(f"Boards {first.id} and {board.id} have the same grid. Leave one out.")


def can_grow(pack: Pack) -> bool:
    """Another program's pack may be proven without the fields that an extension builds on."""
    rated = all(board.rating and board.rating.value is not None for board in pack._puzzles())
    return rated and frozen_scale(pack._catalog) is not None


def _level(board: Board) -> order.Level:
    assert board.rating and board.rating.value is not None
    return order.Level(round(10 * board.rating.value), board.id, board.size)


def assemble(
    new: Sequence[Board],
    dictionary: Dictionary,
    dropped: Counter[str],
    old: Pack | None = None,
    **labels: object,
) -> Pack:
    """Old stages keep their places, ids and ratings; the new ones follow them."""
    before: Document = old._catalog if old else {}
    scale = frozen_scale(before) or scale_of(list(map(measures_of, new)))
    rated = {board.id: scale.rated(board) for board in new}
    stages, boards = list(before.get("stages", ())), dict(old._boards if old else {})
    for level, bent in order.ordered(
        list(map(_level, boards.values())), list(map(_level, rated.values()))
    ):
        file, rating = f"{BOARDS}/{level.id}.json", level.tenths / 10
        boards[file] = rated[level.id]
        marks = {"rating": rating, "tier": scale.tier(rating), "tone": order.tone_of(len(stages))}
        stages.append({"id": level.id, "file": file, **marks, "bent": list(bent)})
    catalog = {
        "format": FORMAT,
        "kind": "pack",
        **labels,
        "dictionary": dictionary.hash,
        "ordering": order.VERSION,
        "scale": before.get("scale") or scale._asdict(),
        "dropped": dict(sorted((dropped + Counter(before.get("dropped", {}))).items())),
        "stages": stages,
    }
    catalog |= {name: value for name, value in before.items() if name not in catalog}
    # Each board was proven before it was rated, and a rating is the catalogue's claim.
    documents = {file: board._document() for file, board in boards.items()}
    require_proven(
        check_catalog(catalog, documents, dictionary, "The pack"), "The pack (please report this)"
    )
    return Pack(catalog, boards, dictionary, old._notice if old else dictionary.notice)
