"""The puzzle that users hold, and the functions that load and verify one."""

import os
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, Unpack

from gridproof._checker import Report
from gridproof._core.errors import InputError
from gridproof._core.kinds import from_document
from gridproof._core.options import Settings, parsed, resolve
from gridproof._core.options import path as file_path
from gridproof._engine.checking import Proven, check, require_proven
from gridproof._engine.options import DictionaryOptions
from gridproof._files.disk import PathLike
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._language.dictionary import Dictionary
from gridproof._outputs.saving import output_paths, save
from gridproof._outputs.writers import terminal_text
from gridproof._packs.folder import is_pack, merged, pack_reports, read_pack
from gridproof._sheets.kinds import page_of
from gridproof._sheets.markup import page_html
from gridproof._sheets.options import SheetOptions

from .inputs import Source, dictionary_in, read_one


class Puzzle:
    """A puzzle that the checker has proven. Get one from a `make_` function or from `load`."""

    def __init__(self, _proven: Proven, _dictionary: Dictionary | None = None) -> None:
        if not isinstance(_proven, Proven):
            raise InputError("A Puzzle comes from a make_ function, or from gridproof.load.")
        self._dictionary = _dictionary
        self._document, self._notes = _proven

    @property
    def kind(self) -> str:
        return str(self._document["kind"])

    @property
    def id(self) -> str:
        """A hash of the grid and its key, which a new title or clue does not change."""
        return from_document(self._document).id

    @property
    def notes(self) -> tuple[str, ...]:
        """What its maker should know: how the list was read, and which words were merged."""
        return self._notes

    def to_dict(self) -> dict[str, Any]:
        """The puzzle's document. Changing it does not change the puzzle."""
        return deepcopy(self._document)

    def save(self, path: PathLike, **options: Unpack[SheetOptions]) -> list[Path]:
        """Write the format that the extension names, and return the files written."""
        settings = self._settings(options)
        return save(
            [self._document],
            output_paths([parsed("The path", file_path, path)], 1, settings),
            settings,
        )

    def _settings(self, options: Mapping[str, Any]) -> Settings:
        return resolve(SheetOptions, options) | {"dictionary": self._dictionary}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._document == other._document

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return "".join(terminal_text([self._document], self._settings({})))

    def _repr_html_(self) -> str:
        """A notebook shows the sheet, with the key folded away below it."""
        puzzle, settings = from_document(self._document), self._settings({})
        sheet, key = (page_html(page_of(puzzle, settings, key)) for key in (False, True))
        return f"{sheet}<details><summary>Answers</summary>{key}</details>"

    def __repr__(self) -> str:
        return f"<Puzzle {self.kind} {from_document(self._document).size} {self.id}>"


def _source(given: Puzzle | Mapping[str, Any] | PathLike) -> Source:
    if isinstance(given, Puzzle):
        return Source("", given._document, (), given._dictionary)
    if isinstance(given, str) and given.lstrip().startswith("{"):
        raise InputError("That is JSON text, not a path. Pass what json.loads makes of it.")
    if isinstance(given, str | os.PathLike):
        return read_one(given)
    return Source("", dict(given) if isinstance(given, Mapping) else given)


def proven(source: Source, dictionary: Dictionary | None = None) -> Proven:
    report = check(source.document, source.name, dictionary)
    require_proven(report, source.name or "The document")
    assert isinstance(source.document, dict)
    return Proven(source.document, (*source.notes, *(each.message for each in report.warnings)))


def load(source: Mapping[str, Any] | PathLike, **options: Unpack[DictionaryOptions]) -> Puzzle:
    """Open a saved puzzle, or a document. Raises `NotProvenError` unless the checker proves it."""
    unchecked = _source(source)
    dictionary = dictionary_in(options) or unchecked.dictionary
    document, notes = proven(unchecked, dictionary)
    document = deepcopy(document) if isinstance(source, Mapping) else document
    return Puzzle(Proven(document, notes), dictionary)


def verify(
    puzzle: Puzzle | Mapping[str, Any] | PathLike, **options: Unpack[DictionaryOptions]
) -> Report:
    """Check every claim of a puzzle, document, file or pack. The report lists each fault.

    A block board made with a dictionary of one's own needs that `dictionary`.
    """
    if (
        isinstance(puzzle, str | os.PathLike)
        and not str(puzzle).startswith("{")
        and is_pack(puzzle)
    ):
        pack = read_pack(puzzle, dictionary_in(options))
        with Runner(resolve(RunOptions, {}), jobs=1) as runner:
            return merged(list(pack_reports(pack, os.fspath(puzzle), runner)))
    source = _source(puzzle)
    return check(source.document, source.name, dictionary_in(options) or source.dictionary)
