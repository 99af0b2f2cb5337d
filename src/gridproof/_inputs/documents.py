"""The documents in a file or a folder, ours or another program's."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridproof._core import limits
from gridproof._core.errors import InputError
from gridproof._exchange.ipuz import read_ipuz
from gridproof._exchange.refusals import Reader, importer
from gridproof._files.archive import TOO_LARGE
from gridproof._files.disk import PathLike, is_file, is_folder, name_of, read_bytes, reading
from gridproof._files.documents import parse_json
from gridproof._files.inputs import remember
from gridproof._files.litter import files_in
from gridproof._kinds import KINDS
from gridproof._kinds.options import LetterOptions
from gridproof._language.dictionary import Dictionary
from gridproof._language.languages import known_code
from gridproof._language.spelling import speller_for

# The parts of a pack's folder.
CATALOG, DICTIONARY, NOTICE, BOARDS = "catalog.json", "dictionary.txt", "NOTICE.txt", "boards"
SOURCES = "sources.jsonl"


class Source(NamedTuple):
    """A document that has not been checked yet."""

    name: str
    document: object
    notes: tuple[str, ...] = ()
    dictionary: Dictionary | None = None  # of the pack that it is in
    folder: Path | None = None  # that it was read from

    def scored_by(self, dictionary: Dictionary | None) -> "Source":
        if dictionary is None:
            return self
        return self._replace(dictionary=as_named(dictionary, self.document))


def named_dictionary(document: object) -> object:
    """The hash that a board or a catalogue claims, if any. The checker judges its shape."""
    fields = document.get("proof", document) if isinstance(document, dict) else None
    return fields.get("dictionary") if isinstance(fields, dict) else None


def as_named(dictionary: Dictionary, document: object) -> Dictionary:
    """A user's list stands for the dictionary that a pack made of it, too."""
    named = named_dictionary(document)
    if named in (None, dictionary.hash) or not isinstance(document, dict):
        return dictionary
    language = known_code(str(document.get("language", "en"))) or "en"
    shipped = dictionary.for_pack(language, speller_for(language))
    return shipped if shipped.hash == named else dictionary


def importers() -> dict[str, Reader]:
    """By extension. An .ipuz file says inside which kind of puzzle it holds."""
    by_name = {name: read for kind in KINDS.values() for name, read in kind.ipuz_imports.items()}
    readers: dict[str, Reader] = {".ipuz": partial(read_ipuz, by_name)}
    for kind in KINDS.values():
        readers |= kind.imports
    return {suffix: importer(read) for suffix, read in readers.items()}


def _pack_dictionary(file: PathLike) -> Dictionary | None:
    folder = Path(file).absolute().parent
    pack = folder.parent
    if folder.name == BOARDS and is_file(pack / CATALOG) and is_file(pack / DICTIONARY):
        remember(pack / CATALOG)
        remember(pack / NOTICE)
        remember(pack / SOURCES)
        return LetterOptions().open_dictionary(str(pack / DICTIONARY))
    return None


def read_documents(path: PathLike) -> Iterator[Source]:
    name, suffix, readers = name_of(path), Path(path).suffix.lower(), importers()
    if is_folder(path):
        if is_file(Path(path) / CATALOG):
            raise InputError(
                f"{name} is a pack, not one puzzle. Name a file in its {BOARDS} folder."
            )
        files = files_in(path, "*.json")
        if not files:
            raise InputError(f"{name} has no .json files, and is not a pack. Name the files.")
        yield from (source for file in files for source in read_documents(file))
    elif suffix == ".jsonl":
        yield from _lines(path, name)
    elif suffix in readers:
        document, notes = readers[suffix](read_bytes(path), name)
        yield Source(name, document, tuple(notes))
    else:
        data = read_bytes(path)
        if suffix not in ("", ".json") and not data.lstrip().startswith(b"{"):
            known = ", ".join([".json", ".jsonl", *readers])
            raise InputError(f"{name}: {suffix} files cannot be opened as puzzles. Give {known}.")
        yield Source(
            name, parse_json(data, name), (), _pack_dictionary(path), Path(path).absolute().parent
        )


def _lines(path: PathLike, name: str) -> Iterator[Source]:
    """Streamed, so the size limit is for each line, and a long run can be read back."""
    number = count = 0
    with reading(path) as file:
        while line := file.readline(limits.FILE_BYTES + 1):
            number += 1
            source = f"{name}, line {number}"
            if len(line) > limits.FILE_BYTES:
                raise InputError(f"{source} is {TOO_LARGE}. Put one document on a line.")
            if not line.strip():
                continue
            count += 1
            if count > limits.PUZZLES:
                raise InputError(
                    f"{name} is past the limit of {limits.PUZZLES:,} puzzles. Split it."
                )
            yield Source(source, parse_json(line, source), folder=Path(path).absolute().parent)
    if not count:
        raise InputError(f"{name} has no documents. Put one on each line.")


def read_one(path: PathLike) -> Source:
    sources = read_documents(path)
    first = next(sources)
    if next(sources, None):
        raise InputError(
            f"{name_of(path)} holds several puzzles. Give a file of one; in Python, call load_all."
        )
    return first
