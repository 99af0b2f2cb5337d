"""`gridproof render`, and the delivery of puzzles that every command shares."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from gridproof._api.inputs import pack_dictionary, read_documents
from gridproof._api.puzzle import proven
from gridproof._core.options import Settings
from gridproof._core.puzzle import Document
from gridproof._engine.options import DictionaryOptions
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._language.dictionary import Dictionary
from gridproof._outputs.saving import output_paths, save
from gridproof._outputs.writers import terminal_text
from gridproof._packs.folder import is_pack, proven_pack

from .console import note, note_written
from .flags import dictionary_from, flags, output_flags, settings_of, sheet_settings


def deliver(documents: Iterable[Document], paths: list[Path], sheet: Settings) -> None:
    if paths:
        note_written(save(documents, paths, sheet))
    else:
        sys.stdout.writelines(terminal_text(documents, sheet))


def _checked(file: str, dictionary: Dictionary | None) -> Iterator[Document]:
    for source in read_documents(file):
        document, notes = proven(source, dictionary)
        note(*notes)
        yield document


@click.command(epilog="Example: gridproof render puzzle.json --paper a4 -o sheet.pdf")
@click.argument("file", metavar="FILE|PACK")
@output_flags
@flags(DictionaryOptions, RunOptions)
def render(file: str, **given: Any) -> None:
    """Check a saved puzzle or pack again, and print it in any format."""
    sheet, dictionary = sheet_settings(given), dictionary_from(given) or pack_dictionary(file)
    paths = output_paths(given["outputs"], 1, sheet)
    if is_pack(file):
        with Runner(settings_of(RunOptions, given)) as runner:
            pack = proven_pack(file, runner, dictionary)
        deliver(
            pack.boards.values(),
            paths,
            sheet | {"dictionary": pack.dictionary, "catalog": pack.catalog},
        )
    else:
        deliver(_checked(file, dictionary), paths, sheet | {"dictionary": dictionary})
