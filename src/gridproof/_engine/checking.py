"""Handing a document to the checker, with the data that its claims refer to."""

import os
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, Literal, TypeVar

from gridproof import _checker
from gridproof._checker import BlockList, CommonWords, Fault, Report
from gridproof._core.errors import InputError, NotProvenError
from gridproof._core.puzzle import Puzzle
from gridproof._inputs.documents import Source, named_dictionary, read_one
from gridproof._kinds import KINDS
from gridproof._kinds.options import LetterOptions
from gridproof._language import blocklists
from gridproof._language.avoiding import lists_for, possible_languages
from gridproof._language.dictionary import ENGLISH, Dictionary, english_named
from gridproof._language.grids import parse_grid
from gridproof._language.languages import TABLE, known_code, writing_of
from gridproof._language.wordlist import WordList, spell_list

P = TypeVar("P", bound=Puzzle)


@contextmanager
def as_input_error(source: str = "") -> Iterator[None]:
    try:
        yield
    except _checker.MalformedError as error:
        raise InputError(f"{source}: {error}" if source else str(error)) from None


@lru_cache(maxsize=128)
def _blocklist(
    name: str,
    language: str | None,
    on: tuple[str, ...],
    off: tuple[str, ...],
    spell: tuple[tuple[str, str], ...],
) -> BlockList:
    """From the files themselves, so that the checker shares no misreading with a generator."""
    text = blocklists.files()[name].read_text("utf-8")
    rules = _checker.rules_in_force(TABLE, language, on, off)
    read = _checker.read_grim_list if name.startswith(blocklists.GRIM) else _checker.read_blocklist
    return read(name, text, rules, dict(spell))


def _blocklists(document: Any) -> tuple[BlockList | None, list[BlockList]]:
    """Return the document's own list and its further ones, spelled as its words were.

    The checker reports any that are lacking. A word search that was screened before documents
    had `avoids` is given the lists that it would avoid today, which can only warn of it.
    """
    if not isinstance(document, dict):
        return None, []
    own, further, letters = None, list[str](), LetterOptions()
    with suppress(KeyError, TypeError):
        own = name if (name := document["blocklist"]["name"]) in blocklists.available() else None
    language, options = known_code(str(document.get("language"))), document.get("options")
    options = options if isinstance(options, dict) else {}
    if "avoids" in document:
        with suppress(KeyError, TypeError):
            further = [
                n for each in document["avoids"] if (n := each["name"]) in blocklists.files()
            ]
    elif options.get("blocklist") is True:
        rude, unwelcome = lists_for([language or "en"])
        further = [name for name in (*rude, *unwelcome) if name != own]
    with suppress(InputError):
        letters = LetterOptions.among(options)
    spelling = language, letters.rule, letters.no_rule, letters.spell
    return _blocklist(own, *spelling) if own else None, [_blocklist(n, *spelling) for n in further]


@cache
def _common_english() -> CommonWords:
    return CommonWords("common-en", (ENGLISH / "common.txt").read_text("utf-8"))


def _common_words(document: object) -> CommonWords | None:
    """Return the words that an English puzzle's scrambles might also make."""
    if not isinstance(document, dict) or document.get("show") != "scrambled":
        return None
    is_english = known_code(str(document.get("language", "en"))) == "en"
    return _common_english() if is_english or "anagrams" in document else None


@lru_cache(maxsize=4)
def _for_the_checker(dictionary: Dictionary) -> _checker.Dictionary:
    return _checker.Dictionary(dictionary.words)


def _is_scored(document: object) -> bool:
    name = document.get("kind") if isinstance(document, dict) else None
    return any(kind.scored and kind.name == name for kind in KINDS.values())


def _with_way_out(warning: Fault) -> Fault:
    """The checker knows nothing of our options."""
    return replace(warning, message=f"{warning.message} Name the right one with `dictionary`.")


def check(source: Source, effort: float = 1.0) -> Report:
    """A score is counted by a shipped dictionary, unless the source has one of its own."""
    document, words = source.document, None
    if _is_scored(document):
        words = _for_the_checker(source.dictionary or english_named(named_dictionary(document)))
    own, further = _blocklists(document)
    with as_input_error(source.name):
        report = _checker.check(
            document,
            blocklist=own,
            further=further,
            common=_common_words(document),
            dictionary=words,
            effort=effort,
        )
    if not report.warnings:
        return report
    warnings = (_with_way_out(w) if w.code == "wrong-dictionary" else w for w in report.warnings)
    return replace(report, warnings=tuple(warnings))


def named_report(source: Source) -> tuple[str, Report]:
    return source.name, check(source)


def source_of(puzzle: Puzzle) -> Source:
    return Source("", puzzle._document(), (), puzzle._dictionary)


def require_proven(report: Report, name: str) -> None:
    if report.ok:
        return
    first, *others = report.faults or report.warnings
    more = f" ({len(others):,} more; `gridproof verify` lists them.)" if others else ""
    raise NotProvenError(
        f"{name} is {report.verdict}, so it is not used. {first.message}{more}",
        dict.fromkeys(fault.word for fault in report.faults if fault.word),
        refuted=bool(report.faults),
    )


def proven(puzzle: P, name: str = "The puzzle") -> P:
    """The puzzle itself, once the checker has passed it. It is never asked twice."""
    if not puzzle._proven:
        require_proven(check(source_of(puzzle)), name)
    return puzzle._mark_proven()


def value_of(source: Source, report: Report) -> Puzzle:
    """The puzzle in a document that the report proves."""
    require_proven(report, source.name or "The document")
    assert isinstance(source.document, dict)
    kind = KINDS[source.document["kind"]]
    puzzle: Puzzle = kind.puzzle._read(
        source.document,
        notes=(*source.notes, *(warning.message for warning in report.warnings)),
        _dictionary=source.dictionary if kind.scored else None,
        _folder=source.folder,
    )
    return puzzle._mark_proven()


def opened(source: Source) -> Puzzle:
    return value_of(source, check(source))


def overall(verdicts: Container[str]) -> Literal["proven", "refuted", "undecided"]:
    """The verdict on several things together."""
    if "refuted" in verdicts:
        return "refuted"
    return "undecided" if "undecided" in verdicts else "proven"


def merged(reports: Iterable[tuple[str, Report]]) -> Report:
    """One report on several things, each named before its faults."""
    verdicts, faults, warnings = set(), list[Fault](), list[Fault]()
    for name, report in reports:
        verdicts.add(report.verdict)
        faults += (replace(each, message=f"{name}: {each.message}") for each in report.faults)
        warnings += (replace(each, message=f"{name}: {each.message}") for each in report.warnings)
    return Report(overall(verdicts), tuple(faults), tuple(warnings))


def audit(
    text: str, name: str, wordlist: WordList, options: LetterOptions
) -> tuple[Report, list[str]]:
    """Someone else's word search, as a grid typed in text and its words. Also gives notes."""
    if text.lstrip().startswith("{"):
        raise InputError(f"{name} is a document, which holds its own words. Leave out `words`.")
    speller = options.speller
    words, repeats = spell_list(wordlist, speller)
    grid, passed_over = parse_grid(text, name, speller, among_text=True)
    writing = writing_of(c for word in words for c in word.letters)
    language = options.language or writing.language
    spelling = options.language, options.rule, options.no_rule, options.spell
    blocklist = _blocklist(language, *spelling) if language in blocklists.available() else None
    possible = [] if options.language else possible_languages(words, writing.scripts)
    rude, unwelcome = lists_for([language], possible)
    further = [_blocklist(each, *spelling) for each in (*rude, *unwelcome) if each != language]
    with as_input_error(name):
        pairs = [(word.text, word.letters) for word in words]
        report = _checker.audit(grid, pairs, blocklist=blocklist, further=further, rtl=writing.rtl)
    return report, [*wordlist.notes, *repeats, *passed_over]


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
