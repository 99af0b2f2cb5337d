"""`gridproof verify`, which prints the checker's verdict on each puzzle, pack or typed grid."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from gridproof._api.documents import Unchecked, merged, overall, read_documents
from gridproof._base.errors import InputError, as_flags, counted
from gridproof._base.reading import name_of, read_bytes
from gridproof._base.workers import Runner, RunOptions
from gridproof._checker import Report
from gridproof._output.text import printable
from gridproof._packs.folder import is_pack, read_pack, supply_of
from gridproof._puzzle.checking import audit
from gridproof._words.decoding import decode
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import DictionaryOptions, LetterOptions

from .console import NO_PUZZLE, REFUTED, note, tracked
from .flags import Given, flags, options_of, wordlist_from


def _audits(files: tuple[str, ...], given: Given) -> Iterator[tuple[str, Report]]:
    """Yield the name and report of each grid typed as text, checked against the given words."""
    letters = options_of(LetterOptions, given)
    wordlist = wordlist_from(given, letters.language)
    assert wordlist is not None
    for file in files:
        name = name_of(file)
        text, _ = decode(read_bytes(file), name, given["encoding"], letters.language)
        report, notes = audit(text, name, wordlist, letters)
        note(*notes)
        yield name, report


def _documents(files: Iterable[str]) -> Iterator[Unchecked]:
    for file in files:
        if Path(file).suffix.lower() in (".txt", ".csv"):
            raise InputError(f'To audit the grid in {file}, give its words: --words "cat,dog".')
        for document in read_documents(file):
            note(*document.notes)
            yield document


def _checks(files: tuple[str, ...], given: Given) -> Iterator[tuple[str, Report]]:
    """Yield the name and report of each saved puzzle, and one report for each pack."""
    dictionary = options_of(DictionaryOptions, given).own_dictionary()
    with Runner(options_of(RunOptions, given)) as runner:
        for are_packs, group in groupby(files, key=is_pack):
            if not are_packs:
                documents = (each.with_dictionary(dictionary) for each in _documents(group))
                yield from runner.map(Unchecked.named_report, documents)
                continue
            for name in group:
                pack = read_pack(name, dictionary)
                reports = tracked(pack.reports(runner), len(pack.boards) + 1, "Proving")
                count = counted(len(pack.boards), supply_of(pack.catalog).noun)
                yield f"{name} ({count})", merged(reports)


def _in_flags(report: Report) -> Report:
    """Return the report with the options that its warnings name written as flags."""
    warnings = (replace(each, message=as_flags(each.message)) for each in report.warnings)
    return replace(report, warnings=tuple(warnings))


def _show(name: str, report: Report) -> None:
    print(f"{name}: {report.verdict}")
    if report.rating is not None:
        print(f"  Rating: {report.rating} out of 10")
    for reading in report.readings:
        inside = f" (inside {reading.inside})" if reading.inside else ""
        row, column = reading.at
        place = f"row {row + 1}, column {column + 1}, {reading.direction}"
        print(printable(f"  {reading.word}: {place}{inside}"))
    for fault in report.faults:
        print(f"  Fault: {fault.message}")
    note(*(f"{name}: {warning.message}" for warning in report.warnings))


@click.command(epilog='Example: gridproof verify grid.txt --words "cat,dog"')
@click.argument("files", metavar="FILE|PACK...", nargs=-1, required=True)
@click.option("--words", metavar='"A,B,C"', help="Audit grids typed as text against these words.")
@click.option("--list", metavar="FILE", help="The same, with the words in a file.")
@click.option("--json", "as_json", is_flag=True, help="Print the verdicts as one JSON object.")
@flags(DictionaryOptions, RunOptions, ReadOptions)
def verify(files: tuple[str, ...], as_json: bool, **given: Any) -> int:
    """Prove or refute saved puzzles and packs, or audit someone else's word search."""
    auditing = given["words"] is not None or given["list"] is not None
    verdicts, results = set(), []
    for name, report in _audits(files, given) if auditing else _checks(files, given):
        verdicts.add(report.verdict)
        if as_json:
            results.append({"file": name, **_in_flags(report).to_dict()})
        else:
            _show(name, report)
    verdict = overall(verdicts)
    if as_json:
        print(json.dumps({"ok": verdict == "proven", "verdict": verdict, "results": results}))
    return {"proven": 0, "refuted": REFUTED, "undecided": NO_PUZZLE}[verdict]
