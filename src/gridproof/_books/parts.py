"""A book's grids, keys and lists as numbered files, for someone who lays it out elsewhere."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from gridproof._base.options import declared
from gridproof._output.options import LookOptions, SheetOptions
from gridproof._output.printing import print_pages
from gridproof._output.writers import KEY, SHEET, Shown

from .manuscript import BookPuzzle
from .options import ExtraOptions, PrintOptions

if TYPE_CHECKING:
    from gridproof._output.typeset import Format

PARTS = {"grid": ("grid", SHEET), "key": ("grid", KEY), "list": ("list", SHEET)}


def parts_of(
    contents: Sequence[BookPuzzle], options: PrintOptions, extras: ExtraOptions
) -> Iterator[tuple[str, bytes]]:
    """Named as in 007-grid.png, with the numbers that the book gives its puzzles."""
    digits, format = max(3, len(str(len(contents)))), cast("Format", extras.part_format)
    for number, (puzzle, look, _, _) in enumerate(contents if extras.parts else (), 1):
        own = {name: getattr(look, name) for name in declared(LookOptions)}
        for name, (part, key) in PARTS.items():
            if part == "grid" or puzzle.page(look, key).listings:
                sheet = SheetOptions(**own, paper=options.trim, part=part, dpi=extras.dpi)
                (file,), _ = print_pages([partial(Shown(puzzle, sheet).page, key)], sheet, format)
                yield f"{number:0{digits}}-{name}.{format}", file
