"""Opening the puzzles in a file or a folder, whether they are ours or another program's."""

import os
from collections.abc import Container, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from gridproof._base import limits
from gridproof._base.documents import parse_json
from gridproof._base.errors import InputError
from gridproof._base.reading import (
    TOO_LARGE,
    PathLike,
    files_in,
    input_path,
    is_file,
    is_folder,
    name_of,
    read_bytes,
    reading,
)
from gridproof._checker import Fault, Report
from gridproof._kinds import KINDS
from gridproof._puzzle.checking import check, named_dictionary, require_proven
from gridproof._puzzle.exchange.ipuz import read_ipuz
from gridproof._puzzle.exchange.refusals import Reader, importer
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.dictionary import Dictionary
from gridproof._words.languages import known_code
from gridproof._words.options import LetterOptions
from gridproof._words.spelling import speller_for

# The parts of a pack's folder.
CATALOG, DICTIONARY, NOTICE, BOARDS = "catalog.json", "dictionary.txt", "NOTICE.txt", "boards"
SOURCES = "sources.jsonl"


class Unchecked(NamedTuple):
    """A document that the checker has not yet seen."""

    name: str
    document: object
    notes: tuple[str, ...] = ()
    dictionary: Dictionary | None = None  # of the pack that it is in
    files: tuple[Path, ...] = ()  # the one that it was read from, and then any of its pack's

    def with_dictionary(self, dictionary: Dictionary | None) -> "Unchecked":
        """Return it with a dictionary that the user gave, if any, in place of its own."""
        if dictionary is None:
            return self
        return self._replace(dictionary=as_named(dictionary, self.document))

    def named_report(self) -> tuple[str, Report]:
        return self.name, check(self.document, self.dictionary, self.name)

    def opened(self, report: Report | None = None) -> Puzzle:
        """Return the puzzle, or raise unless the checker, or its `report`, proves the document."""
        report, name = report or self.named_report()[1], self.name or "The document"
        require_proven(report, name)
        assert isinstance(self.document, dict)
        puzzle: Puzzle = KINDS[self.document["kind"]].puzzle.from_document(
            self.document,
            notes=(*self.notes, *(warning.message for warning in report.warnings)),
            dictionary=self.dictionary,
            inputs=self.files,
            folder=self.files[0].parent if self.files else None,
        )
        return puzzle.proven(name, report)


def as_named(dictionary: Dictionary, document: object) -> Dictionary:
    """Return the user's dictionary, or the form that a pack ships if the document names that."""
    named = named_dictionary(document)
    if named in (None, dictionary.hash) or not isinstance(document, dict):
        return dictionary
    language = known_code(str(document.get("language", "en"))) or "en"
    shipped = dictionary.for_pack(language, speller_for(language))
    return shipped if shipped.hash == named else dictionary


def importers() -> dict[str, Reader]:
    """Return the readers of other programs' files, by extension."""
    by_name = {name: read for kind in KINDS.values() for name, read in kind.ipuz_imports.items()}
    readers: dict[str, Reader] = {".ipuz": partial(read_ipuz, by_name)}
    for kind in KINDS.values():
        readers |= kind.imports
    return {suffix: importer(read) for suffix, read in readers.items()}


def document_in(data: bytes, name: str) -> Unchecked:
    """Return the one document in a file's bytes, read as its name's extension says."""
    suffix, readers = Path(name).suffix.lower(), importers()
    if suffix in readers:
        document, notes = readers[suffix](data, name)
        return Unchecked(name, document, tuple(notes))
    if suffix not in ("", ".json") and not data.lstrip().startswith(b"{"):
        known = ", ".join([".json", ".jsonl", *readers])
        raise InputError(f"{name}: {suffix} files cannot be opened as puzzles. Give {known}.")
    return Unchecked(name, parse_json(data, name))


def read_documents(path: PathLike) -> Iterator[Unchecked]:
    """Yield each document of a file, or of a folder's .json files."""
    name, file = name_of(path), input_path(path)
    if is_folder(path):
        if is_file(file / CATALOG):
            raise InputError(
                f"{name} is a pack, not one puzzle. Name a file in its {BOARDS} folder."
            )
        if not (files := files_in(path, "*.json")):
            raise InputError(f"{name} has no .json files, and is not a pack. Name the files.")
        yield from (document for each in files for document in read_documents(each))
    elif file.suffix.lower() == ".jsonl":
        yield from (each._replace(files=(file,)) for each in _lines(path, name))
    else:
        document, pack = document_in(read_bytes(path), name), file.parent.parent
        if file.parent.name == BOARDS and is_file(pack / CATALOG) and is_file(pack / DICTIONARY):
            words = LetterOptions().open_dictionary(str(pack / DICTIONARY))
            others = (pack / each for each in (CATALOG, DICTIONARY, NOTICE, SOURCES))
            yield document._replace(dictionary=words, files=(file, *others))
        else:
            yield document._replace(files=(file,))


def _lines(path: PathLike, name: str) -> Iterator[Unchecked]:
    """Yield each line of a .jsonl file as a document. The size limit is for each line."""
    number = count = 0
    with reading(path) as file:
        while line := file.readline(limits.FILE_BYTES + 1):
            number += 1
            place = f"{name}, line {number}"
            if len(line) > limits.FILE_BYTES:
                raise InputError(f"{place} is {TOO_LARGE}. Put one document on a line.")
            if not line.strip():
                continue
            count += 1
            if count > limits.PUZZLES:
                raise InputError(
                    f"{name} is past the limit of {limits.PUZZLES:,} puzzles. Split it."
                )
            yield Unchecked(place, parse_json(line, place))
    if not count:
        raise InputError(f"{name} has no documents. Put one on each line.")


def one_document(given: object, dictionary: Dictionary | None = None) -> Unchecked:
    """Return the document of a puzzle, a mapping or a file that holds just one."""
    if isinstance(given, str) and given.lstrip().startswith("{"):
        raise InputError("That is JSON text, not a path. Pass what json.loads makes of it.")
    if isinstance(given, Puzzle):
        found = Unchecked("", given.document(), (), given.dictionary)
    elif isinstance(given, str | os.PathLike):
        documents = read_documents(given)
        found = next(documents)
        if next(documents, None):
            raise InputError(
                f"{name_of(given)} holds several puzzles. Give a file of one: `gridproof render "
                f"{name_of(given)} -o each.json` writes each-1.json, each-2.json and so on. In "
                "Python, call load_all."
            )
    else:
        found = Unchecked("", dict(given) if isinstance(given, Mapping) else given)
    return found.with_dictionary(dictionary)


def open_puzzle(given: object, dictionary: Dictionary | None = None) -> Puzzle:
    """Return the proven puzzle in a mapping or a file. It may be saved over its own file."""
    found = one_document(given, dictionary)
    _, report = found.named_report()
    puzzle = found.opened(report)
    # The caller may go on to change a mapping, so the puzzle keeps a copy.
    document = deepcopy(puzzle.loaded_from) if isinstance(given, Mapping) else puzzle.loaded_from
    return replace(puzzle, loaded_from=document, inputs=found.files[1:]).proven(report=report)


def overall(verdicts: Container[str]) -> Literal["proven", "refuted", "undecided"]:
    """Return the verdict on several things together."""
    if "refuted" in verdicts:
        return "refuted"
    return "undecided" if "undecided" in verdicts else "proven"


def merged(reports: Iterable[tuple[str, Report]]) -> Report:
    """Return one report on several things, with each thing's name before its faults."""
    verdicts, faults, warnings = set(), list[Fault](), list[Fault]()
    for name, report in reports:
        verdicts.add(report.verdict)
        faults += (replace(each, message=f"{name}: {each.message}") for each in report.faults)
        warnings += (replace(each, message=f"{name}: {each.message}") for each in report.warnings)
    return Report(overall(verdicts), tuple(faults), tuple(warnings))
