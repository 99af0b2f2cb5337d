"""Handing a document to the checker, with the data that its claims refer to."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from gridproof import _checker
from gridproof._base.errors import InputError, NotProvenError
from gridproof._checker import BlockList, CommonWords, Fault, Report
from gridproof._words import blocklists
from gridproof._words.avoiding import lists_for, possible_languages
from gridproof._words.dictionary import ENGLISH, Dictionary, english_named
from gridproof._words.grids import parse_grid
from gridproof._words.languages import TABLE, known_code, writing_of
from gridproof._words.options import LetterOptions
from gridproof._words.wordlist import WordList, spell_list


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


def _with_way_out(warning: Fault) -> Fault:
    """The checker knows nothing of our options."""
    return replace(warning, message=f"{warning.message} Name the right one with `dictionary`.")


def check(
    document: object, dictionary: Dictionary | None = None, name: str = "", effort: float = 1.0
) -> Report:
    """Return the checker's report on a document. With no `dictionary`, a shipped one is used."""
    words = None
    if _checker.needs_dictionary(document):
        words = _for_the_checker(dictionary or english_named(named_dictionary(document)))
    own, further = _blocklists(document)
    with as_input_error(name):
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


def named_dictionary(document: object) -> object:
    """The hash that a board or a catalogue claims, if any. The checker judges its shape."""
    fields = document.get("proof", document) if isinstance(document, dict) else None
    return fields.get("dictionary") if isinstance(fields, dict) else None
