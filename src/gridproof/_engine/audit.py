"""Auditing someone else's word search: a grid typed as text, and its words."""

from gridproof import _checker
from gridproof._checker import Report
from gridproof._core.options import Settings
from gridproof._language import blocklists
from gridproof._language.grids import parse_grid
from gridproof._language.languages import writing_of
from gridproof._language.wordlist import WordList, spell_list

from .checking import as_input_error, blocklist_for, speller_of


def audit(
    text: str, source: str, wordlist: WordList, settings: Settings
) -> tuple[Report, list[str]]:
    speller = speller_of(settings)
    words, merged = spell_list(wordlist, speller)
    grid, passed_over = parse_grid(text, source, speller, among_text=True)
    name = settings["language"] or writing_of(c for word in words for c in word.letters).language
    blocklist = blocklist_for(name, speller) if name in blocklists.available() else None
    with as_input_error(source):
        report = _checker.audit(grid, [(w.text, w.letters) for w in words], blocklist=blocklist)
    return report, [*wordlist.notes, *merged, *passed_over]
