"""`gridproof book`."""

from pathlib import Path
from typing import Any

import click

from gridproof._books.book import BookOptions, make_book
from gridproof._books.entries import KindOptions
from gridproof._core.errors import counted
from gridproof._core.options import declared
from gridproof._engine.options import CopyOptions, WordSearchOptions
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._lists.options import ReadOptions

from .console import note, note_written, progress_bar
from .flags import flags, present, settings_of, some_flags


@click.command(epilog="Example: gridproof book book.toml --documents puzzles -o interior.pdf")
@click.argument("source", metavar="BOOK.toml|FOLDER|SPREADSHEET", type=Path)
@click.option("-o", "--output", metavar="FILE.pdf", required=True, type=Path, help="The interior.")
@click.option(
    "--documents", metavar="DIR", type=Path, help="Save the puzzles too, to reprint from."
)
@flags(BookOptions, KindOptions, CopyOptions)
@some_flags(WordSearchOptions, "size", "directions", "language", "pick")
@some_flags(ReadOptions, "sheet", "encoding", "skip")
@flags(RunOptions)
def book(source: Path, output: Path, documents: Path | None, **given: Any) -> None:
    """Make a print-ready book from a book file, a folder of lists, or a column for each puzzle.

    A flag takes the place of the same key at the top of the book file.
    """
    overrides = {
        name: value for name, value in present(given).items() if name not in declared(RunOptions)
    }
    with (
        Runner(settings_of(RunOptions, given)) as runner,
        progress_bar("Making puzzles") as progress,
    ):
        summary = make_book(source, output, documents, overrides, runner, note, progress)
    print(
        f"{counted(summary.puzzles, 'puzzle')}, {summary.pages:,} pages.\nCover: {summary.cover}."
    )
    note_written(summary.written)
