"""Every option, given a value of the wrong sort, is refused or used, and never crashes."""

import json
from contextlib import suppress

import pytest

import gridproof
from gridproof._books import book
from gridproof._books.entries import KIND_OPTIONS, EntryOptions, SourceOptions
from gridproof._core.options import declared
from gridproof._lists.options import ReadOptions
from gridproof._maker.service import answer
from gridproof._sheets.options import SheetOptions

ODD = [True, 0, -1, 10**18, 1.5, "", "\0", "a" * 5000, "/", "?", [], [[1]], ["a"], {"a": [1]}]
GROUPS = {"options": KIND_OPTIONS["wordsearch"], "look": SheetOptions, "reading": ReadOptions}


@pytest.mark.parametrize("kind", ["wordsearch", "crossword"])
def test_requests(kind):
    for name, group in (GROUPS | {"options": KIND_OPTIONS[kind]}).items():
        for key in declared(group):
            for value in [*ODD, "\ud800", float("nan")]:
                request = {"kind": kind, "words": "cat\ntop", "options": {"seed": 1}}
                request[name] = request.get(name, {}) | {key: value}
                assert answer("make", json.dumps(request))[0] in (200, 400, 422)


@pytest.mark.parametrize("kind", ["wordsearch", "crossword"])
def test_book_files(kind, tmp_path, monkeypatch):
    def stop(*_):
        raise gridproof.GridproofError("read to the end")

    monkeypatch.setattr(book, "make_puzzles", stop)
    groups = (SourceOptions, EntryOptions, ReadOptions, KIND_OPTIONS[kind])
    file = tmp_path / "book.toml"
    for key in {key: None for group in groups for key in declared(group)}:
        for value in (value for value in ODD if value != "/"):
            entry = {"kind": kind} | ({} if key in declared(SourceOptions) else {"words": "at,to"})
            lines = (f"{k} = {json.dumps(v)}" for k, v in (entry | {key: value}).items())
            file.write_text("\n".join(["[[puzzles]]", *lines]).replace('": ', '" = '), "utf-8")
            with suppress(gridproof.GridproofError):
                book.make_book(file, tmp_path / "a.pdf", None, {}, None, len, None)


@pytest.mark.parametrize("read", [gridproof.load, gridproof.verify, gridproof.read_words])
@pytest.mark.parametrize(
    "name", ["a" * 5000, "\0", "missing/catalog.json"], ids=["long", "null", "missing"]
)
def test_names_that_no_file_can_have(read, name):
    with pytest.raises(gridproof.InputError):
        read(name)
