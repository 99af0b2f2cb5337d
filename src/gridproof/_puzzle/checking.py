"""Handing a document to the checker, with the data that its claims refer to."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from gridproof import _checker
from gridproof._base.errors import InputError, NotProvenError
from gridproof._checker import BlockList, CommonWords, Fault, Report
from gridproof._words import blocklists
from gridproof._words.avoiding import lists_for, possible_languages
from gridproof._words.dictionary import ENGLISH, Dictionary, english, english_named
from gridproof._words.grids import parse_grid
from gridproof._words.languages import TABLE, known_code, writing_of
from gridproof._words.options import LetterOptions
from gridproof._words.wordlist import WordList, spell_list

_COMMON_ENGLISH = "common-en"


@contextmanager
def as_input_error(source: str = "") -> Iterator[None]:
    """Turn the checker's `MalformedError` into an `InputError` that names the `source`."""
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
    """Have the checker read a block list's file, so that it shares no generator's misreading."""
    text = blocklists.files()[name].read_text("utf-8")
    rules = _checker.rules_in_force(TABLE, language, on, off)
    read = _checker.read_grim_list if name.startswith(blocklists.GRIM) else _checker.read_blocklist
    return read(name, text, rules, dict(spell))


@cache
def _common_english() -> CommonWords:
    return CommonWords((ENGLISH / "common.txt").read_text("utf-8"))


@lru_cache(maxsize=4)
def _for_the_checker(dictionary: Dictionary) -> _checker.Dictionary:
    return _checker.Dictionary(dictionary.words)


class _ShippedData(_checker.Resources):
    """Fetches our word lists when the checker asks for them, spelled as one document's words."""

    def __init__(self, document: object, dictionary: Dictionary | None, effort: float) -> None:
        super().__init__(effort)
        self._fields = document if isinstance(document, dict) else {}
        self._dictionary = dictionary

    @cached_property
    def _language(self) -> str | None:
        return known_code(str(self._fields.get("language")))

    @cached_property
    def _letter_options(self) -> LetterOptions:
        options = self._fields.get("options")
        try:
            return LetterOptions.among(options if isinstance(options, dict) else {})
        except InputError:
            return LetterOptions()

    def blocklist(self, name: str) -> BlockList | None:
        if name not in blocklists.files():
            return None
        letters = self._letter_options
        return _blocklist(name, self._language, letters.rule, letters.no_rule, letters.spell)

    def usual_blocklists(self) -> list[str]:
        rude, unwelcome = lists_for([self._language or "en"])
        return [*rude, *unwelcome]

    def common_words(self, name: str | None) -> CommonWords | None:
        if name is None and (self._language == "en" or "language" not in self._fields):
            name = _COMMON_ENGLISH
        return _common_english() if name == _COMMON_ENGLISH else None

    def dictionary(self, claimed_hash: str | None) -> _checker.Dictionary:
        return _for_the_checker(self._dictionary or english_named(claimed_hash))

    def latest_dictionary(self) -> _checker.Dictionary:
        return _for_the_checker(self._dictionary or english())


def check(
    document: object, dictionary: Dictionary | None = None, name: str = "", effort: float = 1.0
) -> Report:
    """Return the checker's report. With no `dictionary`, a shipped one is used.

    A malformed document raises an `InputError` that starts with `name`. `effort` scales the
    steps that a search may take.
    """
    with as_input_error(name):
        report = _checker.check(document, _ShippedData(document, dictionary, effort))
    if not report.warnings:
        return report
    warnings = (_with_way_out(w) if w.code == "wrong-dictionary" else w for w in report.warnings)
    return replace(report, warnings=tuple(warnings))


def _with_way_out(warning: Fault) -> Fault:
    """Add the option that mends a wrong dictionary, which the checker knows nothing of."""
    return replace(warning, message=f"{warning.message} Name the right one with `dictionary`.")


def require_proven(report: Report, name: str) -> None:
    """Raise `NotProvenError`, with the first fault or warning, unless the verdict is proven."""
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
    """Check someone else's word search, typed as text. Return the report, and notes."""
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
    """Return the dictionary hash that a document or catalog claims, if any, unchecked."""
    fields = document.get("proof", document) if isinstance(document, dict) else None
    return fields.get("dictionary") if isinstance(fields, dict) else None
