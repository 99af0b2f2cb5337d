"""Word-block boards and level packs. Filling and cutting need the `[blocks]` extra."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ._api.documents import BOARDS, open_puzzle
from ._base.chance import derive
from ._base.errors import InputError
from ._base.options import SizeLike
from ._base.progress import OnNote, Progress, logged, quietly
from ._base.reading import PathLike, files_in, is_folder
from ._kinds.blocks.grids import GridLike, grid_size, read_grids
from ._kinds.blocks.maker import BoardMaker
from ._kinds.blocks.options import BoardOptions, CutOptions, GridOptions
from ._kinds.blocks.puzzle import Board, rating_fields
from ._kinds.blocks.rating import BoardScale, with_walks
from ._kinds.blocks.supply import require_different
from ._kinds.blocks.tray import with_tray
from ._packs.build import assemble, make_pack
from ._packs.folder import held_for_pack, is_pack, metadata_in, write_pack
from ._packs.report import diff, report
from ._puzzle.puzzle import Puzzle
from ._puzzle.supply import PackMetadata
from ._words.dictionary import english_named
from ._words.lists.given import with_ban_files
from ._words.options import DictionaryOptions

__all__ = ["build", "cut", "diff", "lay_out", "make_grid", "order", "rate", "report"]

BoardLike = Puzzle | Mapping[str, Any] | PathLike


def make_grid(size: SizeLike, **options: object) -> list[list[str]]:
    """Return a grid whose every row and column is a run of whole words, as rows of letters."""
    asked = GridOptions.of(with_ban_files(options)[0])
    maker = BoardMaker(BoardOptions(**vars(asked)))
    for note in maker.notes:
        logged(note)
    return list(map(list, maker.fill(grid_size(size), derive(maker.seed, "grid", 0)).grid))


def cut(grid: GridLike, **options: object) -> Board:
    """Cut a text file or rows of letters into a proven board, or raise `NoPuzzleError`."""
    asked = CutOptions.of(options)
    maker = BoardMaker(BoardOptions(**vars(asked)))
    (name, letters), *others = read_grids([grid], asked)
    if others:
        raise InputError(f"{grid} holds several grids. Cut each by itself.")
    board = maker.cut(maker.as_filled(letters), maker.seed)
    return board.relabelled(notes=[f"{name}: {warning}" for warning in maker.warnings(letters)])


def build(
    folder: PathLike,
    grids: Iterable[GridLike] = (),
    *,
    progress: Progress = quietly,
    on_note: OnNote = logged,
    **options: object,
) -> dict[str, Any]:
    """Build a pack of boards in `folder`, as `make_pack` does, and return its catalogue."""
    options = {"grid": list(grids), **options}
    pack = make_pack(Board.kind, folder, (), progress=progress, on_note=on_note, **options)
    return pack.to_dict()


def _each_board(boards: Iterable[BoardLike] | BoardLike) -> Iterator[BoardLike]:
    """Yield the boards given, with the files of each folder or pack in its place."""
    for board in [boards] if isinstance(boards, str | os.PathLike | Mapping | Puzzle) else boards:
        if isinstance(board, str | os.PathLike) and is_folder(board):
            yield from files_in(board, f"{BOARDS}/*.json" if is_pack(board) else "*.json")
        else:
            yield board


def _open(given: Iterable[BoardLike] | BoardLike, options: Mapping[str, object]) -> list[Board]:
    """Return proven boards with their walks and trays. They must share one dictionary."""
    dictionary, boards = DictionaryOptions.of(options).own_dictionary(), []
    for each in _each_board(given):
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


def rate(boards: Iterable[BoardLike], **options: object) -> list[dict[str, Any]]:
    """Return each board's id, walks, rating and tier among these boards, in the order given."""
    opened = _open(boards, options)
    rated = map(BoardScale.for_new_pack(opened).rated, opened)
    return [{"id": board.id, **rating_fields(board.rating)} for board in rated if board.rating]


def lay_out(board: BoardLike, **options: object) -> Board:
    """Return the board with a fresh tray."""
    first, *_ = _open([board], options)
    return with_tray(first).proven(f"Board {first.id}")


def order(
    boards: Iterable[BoardLike], folder: PathLike, *, on_note: OnNote = logged, **options: object
) -> dict[str, Any]:
    """Write boards that are cut already as a pack, and return its catalogue."""
    with held_for_pack(Path(folder)) as held:
        given = list(_each_board(boards))
        opened = _open(given, options)
        require_different(opened, on_note)
        dictionary = opened[0].dictionary
        assert dictionary
        # The pack that they come from, or the one that they replace, may have an edited notice.
        files = (Path(each).absolute() for each in given if isinstance(each, str | os.PathLike))
        homes = [*(file.parent.parent for file in files if file.parent.name == BOARDS), held.path]
        found = (metadata_in(home, dictionary) for home in dict.fromkeys(homes))
        metadata = next(filter(None, found), PackMetadata({}, dictionary, dictionary.notice))
        pack = assemble(opened, metadata, Counter())
        write_pack(pack, held, on_note)
    return pack.to_dict()
