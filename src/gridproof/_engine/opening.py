"""A puzzle from whatever a program hands over: a path, a document or a puzzle."""

import os
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from gridproof._core.errors import InputError
from gridproof._core.puzzle import Puzzle
from gridproof._inputs.documents import Source, read_one
from gridproof._language.dictionary import Dictionary

from .checking import opened, source_of


def source_in(given: object, dictionary: Dictionary | None) -> Source:
    """A `dictionary` that is given takes the place of the source's own."""
    if isinstance(given, str) and given.lstrip().startswith("{"):
        raise InputError("That is JSON text, not a path. Pass what json.loads makes of it.")
    if isinstance(given, Puzzle):
        source = source_of(given)
    elif isinstance(given, str | os.PathLike):
        source = read_one(given)
    else:
        source = Source("", dict(given) if isinstance(given, Mapping) else given)
    return source.scored_by(dictionary)


def puzzle_in(given: object, dictionary: Dictionary | None) -> Puzzle:
    puzzle = opened(source_in(given, dictionary))
    if isinstance(given, Mapping):  # The caller may go on to change it.
        return replace(puzzle, _source=deepcopy(puzzle._source))._mark_proven()
    return puzzle
