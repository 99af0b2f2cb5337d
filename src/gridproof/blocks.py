"""Word-block boards and level packs. Filling and cutting need the `[blocks]` extra."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ._base.chance import derive, seed_of
from ._base.errors import InputError
from ._base.options import SizeLike
from ._base.progress import OnNote, Progress, logged, quietly
from ._base.reading import PathLike
from ._base.workers import Runner, RunOptions
from ._kinds.blocks.grids import GridLike, grid_size, read_grids
from ._kinds.blocks.options import BoardOptions, CutOptions, GridOptions
from ._kinds.blocks.puzzle import Board, rating_fields
from ._kinds.blocks.recipe import BoardMaker, BoardRecipe
from ._kinds.blocks.tray import with_tray
from ._kinds.blocks.walks import measures_of
from ._packs.build import Build, BuildOptions
from ._packs.cut_boards import BoardLike, open_boards, ordered_pack
from ._packs.diff import differences
from ._packs.folder import proven_pack, read_pack, room_for_pack, write_pack
from ._packs.report import write_report
from ._packs.scale import scale_of
from ._words.lists.given import with_ban_files
from ._words.options import DictionaryOptions

__all__ = ["build", "cut", "diff", "lay_out", "make_grid", "order", "rate", "report"]


def make_grid(size: SizeLike, **options: object) -> list[list[str]]:
    """A grid whose every row and column is a run of whole words, as rows of letters."""
    asked = GridOptions.of(with_ban_files(options)[0])
    maker = BoardMaker.of(BoardOptions(**vars(asked)))
    for note in maker.words.notes:
        logged(note)
    filled = maker.fill(grid_size(size), derive(seed_of(asked.seed), "grid", 0))
    return list(map(list, filled.grid))


def cut(grid: GridLike, **options: object) -> Board:
    """A proven board from a text file or rows of letters. Raises `NoPuzzleError` if none stands."""
    asked = CutOptions.of(options)
    maker = BoardMaker.of(BoardOptions(**vars(asked)))
    (name, letters), *others = read_grids([grid], asked)
    if others:
        raise InputError(f"{grid} holds several grids. Cut each by itself.")
    board = BoardRecipe.of_grid(maker, maker.as_filled(letters)).make(seed_of(asked.seed))
    return board.relabelled(notes=[f"{name}: {warning}" for warning in maker.warnings(letters)])


def build(
    folder: PathLike,
    grids: Iterable[GridLike] = (),
    *,
    progress: Progress = quietly,
    on_note: OnNote = logged,
    **options: object,
) -> dict[str, Any]:
    """Build a pack in `folder`, and return its catalogue.

    Notes and warnings go to the "gridproof" logger, unless `on_note` takes them. It uses one
    process unless `jobs` says more, which needs `if __name__ == "__main__":`.
    """
    options = {name: tuple(v) if isinstance(v, Iterator) else v for name, v in options.items()}
    BuildOptions.of(options | {"ban": None})  # A mistake is named before any work.
    with room_for_pack(Path(folder)) as room, Runner(RunOptions.among(options), jobs=1) as runner:
        job = Build(room, Board.kind, {"boards": None} | options, runner, on_note, grids=grids)
        return job.run(progress).to_dict()


def rate(boards: Iterable[BoardLike], **options: object) -> list[dict[str, Any]]:
    """Each board's id, walks, rating and tier among these boards, in the order given."""
    opened = open_boards(boards, DictionaryOptions.of(options).own_dictionary())
    rated = map(scale_of(list(map(measures_of, opened))).rated, opened)
    return [{"id": board.id, **rating_fields(board.rating)} for board in rated if board.rating]


def lay_out(board: BoardLike, **options: object) -> Board:
    """The board with a fresh tray."""
    first, *_ = open_boards([board], DictionaryOptions.of(options).own_dictionary())
    return with_tray(first).proven(f"Board {first.id}")


def order(
    boards: Iterable[BoardLike], folder: PathLike, *, on_note: OnNote = logged, **options: object
) -> dict[str, Any]:
    """Write boards that are cut already as a pack, and return its catalogue."""
    with room_for_pack(Path(folder)) as room:
        given = DictionaryOptions.of(options).own_dictionary()
        pack = ordered_pack(boards, room.path, given, on_note)
        write_pack(pack, room, on_note)
    return pack.to_dict()


def diff(old: PathLike, new: PathLike) -> list[str]:
    """What a player's saved progress would notice, one sentence for each change."""
    before, after = read_pack(old), read_pack(new)
    noun = "board" if after.dictionary else "puzzle"
    changes = differences(before.catalog["stages"], after.catalog["stages"], noun)
    if len({each.dictionary and each.dictionary.hash for each in (before, after)}) > 1:
        changes.insert(0, "The dictionary changed, so saved scores may not hold.")
    return changes


def report(pack: PathLike, path: PathLike, **options: object) -> None:
    """Verify a pack, and write one HTML page for reviewing it."""
    with Runner(RunOptions.of(options), jobs=1) as runner:
        write_report(proven_pack(pack, runner), Path(path))
