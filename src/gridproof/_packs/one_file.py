"""A pack in one JSON file: its catalogue, with each stage's puzzle and the dictionary inside."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from gridproof._api.documents import CATALOG
from gridproof._base import limits
from gridproof._base.documents import Document, json_file, parse_json, present
from gridproof._base.errors import InputError, quoted
from gridproof._base.reading import TOO_LARGE, PathLike, is_file, read_bytes
from gridproof._puzzle.supply import PackMetadata
from gridproof._words.dictionary import SHORTEST, Dictionary, packed

SUFFIX = ".json"


class Parts(NamedTuple):
    """The parts that the same pack's folder would have. None of them is checked yet."""

    catalog: Document
    puzzles: dict[str, object]  # by the name that the catalogue gives as each stage's `file`
    words: object
    notice: str


def _without(fields: Document, *names: str) -> Document:
    return {name: value for name, value in fields.items() if name not in names}


def _listed(dictionary: Dictionary) -> list[str]:
    """Return the words, sorted. Spaces part the letters if any letter has several code points."""
    is_spaced = any(len(letter) > 1 for word in dictionary.words for letter in word)
    return sorted(map((" " if is_spaced else "").join, dictionary.words))


def joined(metadata: PackMetadata, puzzles: Iterable[Document]) -> bytes:
    """Return the one file of a pack, given the documents of its stages in order."""
    catalog, dictionary, notice, _ = metadata
    stages = [
        present(id=puzzle.get("id")) | _without(stage, "file") | {"puzzle": puzzle}
        for stage, puzzle in zip(catalog["stages"], puzzles, strict=True)
    ]
    own = present(
        dictionary_hash=dictionary and dictionary.hash,
        notice=notice or None,
        stages=stages,
        dictionary=dictionary and _listed(dictionary),
    )
    data = json_file(_without(catalog, "stages", "dictionary") | own)
    if len(data) > limits.FILE_BYTES:
        raise InputError(
            f"As one file, the pack is {TOO_LARGE}, so it could not be verified. Ship its folder."
        )
    return data


def _document_in(path: PathLike) -> Any:
    return parse_json(read_bytes(path), str(path))


def _has_puzzles(document: Any) -> bool:
    """Return whether a pack's stages hold their puzzles, where a catalogue's would name files."""
    stages = document.get("stages")
    first = stages[0] if isinstance(stages, list) and stages else None
    return isinstance(first, dict) and "puzzle" in first and "file" not in first


def is_one_file(path: PathLike) -> bool:
    """Return whether this is a pack in one file, and not a puzzle or a folder's catalogue."""
    if is_file(path) and Path(path).suffix.lower() == SUFFIX:
        with suppress(InputError):  # Whatever reads the file next says what is wrong with it.
            document = _document_in(path)
            if isinstance(document, dict) and document.get("kind") == "pack":
                return Path(path).name != CATALOG or _has_puzzles(document)
    return False


def parts_of(path: PathLike) -> Parts:
    """Read a pack's one file, and take it apart."""
    document = _document_in(path)
    if not (isinstance(document, dict) and document.get("kind") == "pack"):
        raise InputError(f"{path} is not a pack. Name a pack's folder, or its one {SUFFIX} file.")
    catalog = _without(document, "dictionary", "dictionary_hash", "notice")
    catalog |= present(dictionary=document.get("dictionary_hash"))
    puzzles = {}
    if isinstance(stages := document.get("stages"), list):  # The checker refuses anything else.
        catalog["stages"] = []
        for slot, stage in enumerate(stages):
            name = f"stages[{slot}].puzzle"
            if not (isinstance(stage, dict) and "puzzle" in stage):
                raise InputError(
                    f"{path}: {name} is missing. Write the file again, with `gridproof render "
                    f"PACK -o pack{SUFFIX}`."
                )
            puzzles[name] = stage["puzzle"]
            catalog["stages"].append(_without(stage, "puzzle") | {"file": name})
    if not isinstance(notice := document.get("notice", ""), str):
        raise InputError(f"{path}: notice should be a string. Write the file again.")
    return Parts(catalog, puzzles, document.get("dictionary"), notice)


def dictionary_of(listed: object, name: str) -> Dictionary:
    """Return the dictionary of a file's words. Refuse a word that a game would read otherwise."""
    if not (isinstance(listed, list) and listed and all(isinstance(w, str) for w in listed)):
        raise InputError(f"{name}: dictionary should be a list of words. Write the file again.")
    is_spaced = any(" " in text for text in listed)
    words = {text: tuple(text.split() if is_spaced else "".join(text.split())) for text in listed}
    # Encoding spoils half a character, so a word that holds one is refused with the others.
    dictionary = Dictionary(packed(words.values()).encode(errors="replace").decode())
    known, between = dictionary.words, " " if is_spaced else ""
    for text, word in words.items():
        if word not in known or between.join(word) != text:
            raise InputError(
                f"{name}: the dictionary's {quoted(text)} is not a word of {SHORTEST} or more "
                "capital letters, written as the others are. Write the file again."
            )
    return dictionary
