"""`gridproof verify`."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from gridproof._api.inputs import Source, check_source, read_documents
from gridproof._checker import Report
from gridproof._core.errors import InputError, counted
from gridproof._engine.audit import audit
from gridproof._engine.checking import overall
from gridproof._engine.options import DictionaryOptions, LetterOptions
from gridproof._files.decoding import decode
from gridproof._files.disk import name_of, read_bytes
from gridproof._jobs.runner import Runner, RunOptions
from gridproof._lists.options import ReadOptions
from gridproof._packs.folder import is_pack, merged, pack_reports, read_pack
from gridproof._sheets.text import printable

from .console import NO_PUZZLE, REFUTED, note, tracked
from .flags import Given, dictionary_from, flags, settings_of, wordlist_from


def _audits(files: tuple[str, ...], given: Given) -> Iterator[tuple[str, Report]]:
    settings = settings_of(LetterOptions, given)
    wordlist = wordlist_from(given, settings["language"])
    assert wordlist is not None
    for file in files:
        name = name_of(file)
        text, _ = decode(read_bytes(file), name, given["encoding"], settings["language"])
        if text.lstrip().startswith("{"):
            raise InputError(f"{name} is a document, which holds its own words. Leave out --words.")
        report, notes = audit(text, name, wordlist, settings)
        note(*notes)
        yield name, report


def _sources(files: Iterable[str]) -> Iterator[Source]:
    for file in files:
        if Path(file).suffix.lower() in (".txt", ".csv"):
            raise InputError(f'To audit the grid in {file}, give its words: --words "cat,dog".')
        for source in read_documents(file):
            note(*source.notes)
            yield source


def _checks(files: tuple[str, ...], given: Given) -> Iterator[tuple[str, Report]]:
    dictionary = dictionary_from(given)
    with Runner(settings_of(RunOptions, given)) as runner:
        for are_packs, group in groupby(files, key=is_pack):
            if not are_packs:
                yield from runner.map(partial(check_source, dictionary), _sources(group))
                continue
            for name in group:
                pack = read_pack(name, dictionary)
                reports = tracked(pack_reports(pack, name, runner), len(pack.boards) + 1, "Proving")
                yield f"{name} ({counted(len(pack.boards), 'board')})", merged(list(reports))


def _show(name: str, report: Report) -> None:
    print(f"{name}: {report.verdict}")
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
            results.append({"file": name, **report.to_dict()})
        else:
            _show(name, report)
    verdict = overall(verdicts)
    if as_json:
        print(json.dumps({"ok": verdict == "proven", "verdict": verdict, "results": results}))
    return {"proven": 0, "refuted": REFUTED, "undecided": NO_PUZZLE}[verdict]
