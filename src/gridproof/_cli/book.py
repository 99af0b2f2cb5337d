"""`gridproof book`."""

from pathlib import Path
from typing import Any

import click

from gridproof._base.errors import counted
from gridproof._base.options import declared
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import require_writable
from gridproof._books.book import book_of, require_outputs
from gridproof._books.options import BookOptions, ExtraOptions, KindOptions
from gridproof._books.reprinting import BOOK_FILE
from gridproof._kinds import plain_kinds
from gridproof._puzzle.options import CopyOptions
from gridproof._words.lists.options import ReadOptions

from .console import note, note_written, progress_bar
from .flags import flags, options_of, present

# Where kinds describe one option differently, the book's usual kind has the last word.
_KIND_GROUPS = [kind.option_group for kind in reversed(plain_kinds().values())]


@click.command(epilog="Example: gridproof book book.toml --documents puzzles -o interior.pdf")
@click.argument("source", metavar="BOOK.toml|FOLDER|SPREADSHEET", type=Path)
@click.option("-o", "--output", metavar="FILE.pdf", required=True, type=Path, help="The interior.")
@click.option(
    "--documents", metavar="DIR", type=Path, help="Save the puzzles too, to reprint from."
)
@flags(ExtraOptions, BookOptions, KindOptions, CopyOptions)
@flags(*_KIND_GROUPS, only=("size", "directions", "language", "pick", "level", "pictures"))
@flags(ReadOptions, only=("sheet", "encoding", "skip"))
@flags(RunOptions)
def book(source: Path, output: Path, documents: Path | None, **given: Any) -> None:
    """Make a print-ready book from a book file, a folder of lists, or a column for each puzzle.

    A flag takes the place of the same key at the top of the book file.
    """
    extras = options_of(ExtraOptions, given)
    require_outputs(output, extras)
    if documents:
        require_writable(documents / BOOK_FILE)
    others = declared(RunOptions) | declared(ExtraOptions)
    overrides = {name: value for name, value in present(given).items() if name not in others}
    with (
        Runner(options_of(RunOptions, given)) as runner,
        progress_bar("Making the book") as progress,
    ):
        made = book_of(source, overrides, runner, progress, note)
    written = made.save(output, documents=documents, on_note=note, **vars(extras))
    print(
        f"{counted(len(made.puzzles), 'puzzle')}, {made.pages:,} pages.\nCover: {made.cover_size}."
    )
    note_written(written)
