"""Boards that are cut already: opening them, and ordering them into a pack."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridproof._api.documents import BOARDS, open_puzzle
from gridproof._base.errors import InputError
from gridproof._base.progress import OnNote
from gridproof._base.reading import PathLike, files_in, is_folder
from gridproof._kinds.blocks.puzzle import Board, identity
from gridproof._kinds.blocks.tray import with_tray
from gridproof._kinds.blocks.walks import with_walks
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.dictionary import Dictionary, english_named

from .assembling import Makings, assemble
from .folder import is_pack, makings_in
from .lookalikes import Lookalikes
from .pack import Pack

BoardLike = Puzzle | Mapping[str, Any] | PathLike


def board_files(boards: Iterable[BoardLike] | BoardLike) -> Iterator[BoardLike]:
    """With each folder, or pack, opened out into its files."""
    for board in [boards] if isinstance(boards, str | os.PathLike | Mapping | Puzzle) else boards:
        if isinstance(board, str | os.PathLike) and is_folder(board):
            yield from files_in(board, f"{BOARDS}/*.json" if is_pack(board) else "*.json")
        else:
            yield board


def open_boards(
    given: Iterable[BoardLike] | BoardLike, dictionary: Dictionary | None
) -> list[Board]:
    """Proven boards with their walks and trays, all under one dictionary."""
    boards = []
    for each in board_files(given):
        board = each if isinstance(each, Puzzle) else open_puzzle(each, dictionary)
        if not isinstance(board, Board):
            name = each if isinstance(each, str | Path) else board
            raise InputError(f"{name!r} is not a block board.")
        words = board.dictionary or english_named(board.dictionary_hash)
        board = with_walks(replace(board, dictionary=words))
        boards.append((board if board.tray else with_tray(board)).proven(f"Board {board.id}"))
    if not boards:
        raise InputError("There are no boards. Give at least one.")
    if len({board.dictionary.hash for board in boards if board.dictionary}) > 1:
        raise InputError("These boards were proven under different dictionaries. Use one.")
    return boards


def _require_different(boards: Iterable[Board], say: OnNote) -> None:
    seen, alike = dict[object, Board](), Lookalikes()
    for board in boards:
        first = seen.setdefault(identity(board.grid), board)
        if first is not board:
            raise InputError(f"Boards {first.id} and {board.id} have the same grid. Leave one out.")
        if board.grid in alike:
            say(f"Warning: board {board.id} differs from another by only a letter or two.")
        alike.add(board.grid)


def ordered_pack(
    given: Iterable[BoardLike] | BoardLike, folder: Path, words: Dictionary | None, say: OnNote
) -> Pack:
    files = list(board_files(given))
    boards = open_boards(files, words)
    _require_different(boards, say)
    dictionary = boards[0].dictionary
    assert dictionary
    # The pack that they come from, or the one that they replace, may have an edited notice.
    paths = (Path(file).absolute() for file in files if isinstance(file, str | os.PathLike))
    homes = dict.fromkeys([*(p.parent.parent for p in paths if p.parent.name == BOARDS), folder])
    found = (makings_in(home, dictionary) for home in homes)
    notice, labels, sources = next(filter(None, found), (dictionary.notice, {}, None))
    return assemble(boards, Makings(dictionary, notice, labels, sources), Counter())
