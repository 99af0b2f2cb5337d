"""Handing a document to the checker, with the data that its claims refer to."""

from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from gridproof import _checker
from gridproof._checker import BlockList, Fault, Report
from gridproof._core.errors import InputError, NotProvenError
from gridproof._core.options import Settings, resolve, subset
from gridproof._core.puzzle import Document
from gridproof._kinds.blocks.value import Board
from gridproof._language import blocklists
from gridproof._language.dictionary import Dictionary, english
from gridproof._language.languages import known_code
from gridproof._language.spelling import Speller, speller_for

from .options import LetterOptions


class Proven(NamedTuple):
    """A document that the checker has passed, and what its maker should be told."""

    document: Document
    notes: tuple[str, ...] = ()


@contextmanager
def as_input_error(source: str = "") -> Iterator[None]:
    try:
        yield
    except _checker.MalformedError as error:
        raise InputError(f"{source}: {error}" if source else str(error)) from None


def speller_of(settings: Settings) -> Speller:
    extra = tuple(settings["spell"].items())
    return speller_for(settings["language"], settings["rule"], settings["no_rule"], extra)


@lru_cache(maxsize=32)
def blocklist_for(name: str, speller: Speller) -> BlockList:
    return BlockList(name, blocklists.rude_words(name, speller))


def _named_blocklist(document: Any) -> BlockList | None:
    """The list that the document names, spelled as its words were. The checker reports any lack."""
    with suppress(AttributeError, KeyError, TypeError):
        name = document["blocklist"]["name"]
        if name in blocklists.available():
            settings = resolve(LetterOptions, {})
            with suppress(InputError):
                settings = resolve(
                    LetterOptions, subset(LetterOptions, document.get("options", {}))
                )
            settings["language"] = known_code(document.get("language", ""))
            return blocklist_for(name, speller_of(settings))
    return None


@lru_cache(maxsize=4)
def checker_dictionary(dictionary: Dictionary) -> _checker.Dictionary:
    return _checker.Dictionary(dictionary.words)


def check(
    document: object, source: str = "", dictionary: Dictionary | None = None, effort: float = 1.0
) -> Report:
    """A board is scored by the shipped dictionary unless another is given."""
    is_board = isinstance(document, dict) and document.get("kind") == Board.kind
    words = checker_dictionary(dictionary or english()) if is_board else None
    with as_input_error(source):
        report = _checker.check(
            document, blocklist=_named_blocklist(document), dictionary=words, effort=effort
        )
    return replace(report, warnings=tuple(map(_with_way_out, report.warnings)))


def _with_way_out(warning: Fault) -> Fault:
    """The checker knows nothing of our flags."""
    if warning.code != "wrong-dictionary":
        return warning
    return replace(warning, message=f"{warning.message} Name the right one with --dictionary.")


def overall(verdicts: Container[str]) -> Literal["proven", "refuted", "undecided"]:
    """The verdict on several things together."""
    if "refuted" in verdicts:
        return "refuted"
    return "undecided" if "undecided" in verdicts else "proven"


def require_proven(report: Report, source: str) -> None:
    if report.ok:
        return
    first, *others = report.faults or report.warnings
    more = f" ({len(others):,} more; `gridproof verify` lists them.)" if others else ""
    raise NotProvenError(
        f"{source} is {report.verdict}, so it is not used. {first.message}{more}",
        dict.fromkeys(fault.word for fault in report.faults if fault.word),
        refuted=bool(report.faults),
    )
