"""Every option, given a value of the wrong sort, is refused or used, and never crashes."""

import json

import pytest

import gridproof
from gridproof._base.options import declared
from gridproof._books import book
from gridproof._books.options import EntryOptions, SourceOptions
from gridproof._kinds import KINDS, list_kinds
from gridproof._maker.service import answer
from gridproof._output.options import SheetOptions
from gridproof._words.lists.options import ReadOptions

ODD = [True, 0, -1, 10**18, 1.5, "", "\0", "a" * 5000, "/", "?", [], [[1]], ["a"], {"a": [1]}]
NEVER_RIGHT = [[1]]  # No option takes a list of lists of numbers.


@pytest.mark.parametrize("kind", list_kinds())
def test_requests(kind):
    def status(**changed):
        request = {"kind": kind, "words": "cat\ntop", "options": {"seed": 1}}
        for name, options in changed.items():
            request[name] = request.get(name, {}) | options
        return answer("make", json.dumps(request))[0]

    assert status() == 200
    for name, group in {
        "options": KINDS[kind].option_group,
        "look": SheetOptions,
        "reading": ReadOptions,
    }.items():
        for key in declared(group):
            for value in [*ODD, "\ud800", float("nan")]:
                allowed = [400] if value == NEVER_RIGHT else [200, 400, 422]
                assert status(**{name: {key: value}}) in allowed, (key, value)


class ReadToTheEndError(Exception):
    pass


@pytest.mark.parametrize("kind", list_kinds())
def test_book_files(kind, tmp_path, monkeypatch):
    def stop(*_):
        raise ReadToTheEndError

    def refusal(entry):
        """None if the file was accepted."""
        lines = (f"{key} = {json.dumps(value)}" for key, value in entry.items())
        file.write_text("\n".join(["[[puzzles]]", *lines]).replace('": ', '" = '), "utf-8")
        with pytest.raises((gridproof.GridproofError, ReadToTheEndError)) as caught:
            gridproof.make_book(file)
        return None if caught.type is ReadToTheEndError else str(caught.value)

    monkeypatch.setattr(book, "make_entries", stop)
    file, plain = tmp_path / "book.toml", {"kind": kind, "words": "at,to"}
    assert refusal(plain) is None
    for group in (SourceOptions, EntryOptions, ReadOptions, KINDS[kind].option_group):
        for key in declared(group):
            entry = {"kind": kind} if group is SourceOptions else plain
            refusals = {repr(v): refusal(entry | {key: v}) for v in ODD if v != "/"}
            assert all("line" in message for message in refusals.values() if message), key
            assert key == "words" or f"{key} cannot be" in refusals[repr(NEVER_RIGHT)]
    assert refusal(plain | {"hints": True, "seed": -1, "title": "?"}) is None


@pytest.mark.parametrize("read", [gridproof.load, gridproof.verify, gridproof.read_words])
@pytest.mark.parametrize(
    "name", ["a" * 5000, "\0", "missing/catalog.json"], ids=["long", "null", "missing"]
)
def test_names_that_no_file_can_have(read, name):
    with pytest.raises(gridproof.InputError):
        read(name)


NOT_IN_XML = "".join(map(chr, [*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF]))


@pytest.mark.parametrize("suffix", [".docx", ".jpz", ".zip", ".svg", ".pdf", ".html", ".txt"])
def test_characters_that_xml_cannot_hold_are_left_out_of_lists_and_options(tmp_path, suffix):
    words = [(f"otter{NOT_IN_XML}", f"It {NOT_IN_XML}swims"), ("heron", "It wades")]
    puzzle = gridproof.make_crossword(words, title=f"The {NOT_IN_XML}river", seed=1)
    assert puzzle.title == "The river"
    assert ("otter", "It swims") in [(word.text, word.clue) for word in puzzle.words]
    assert puzzle.save(tmp_path / f"a{suffix}", note=f"Good {NOT_IN_XML}luck")


@pytest.mark.parametrize("line", ["otter: photos/otter.jpg", "otter: My Otter.PNG"])
def test_a_missing_picture_is_refused_by_name(cli, tmp_path, line):
    name, text = line.partition(": ")[2], f"{line}\nheron: It wades"
    (tmp_path / "list.txt").write_text(text)
    for source in (["list.txt"], ["--words", text]):
        result = cli("crossword", *source)
        assert (result.status, result.out, name in result.err) == (2, "", True)
    status, body = answer("make", json.dumps({"kind": "crossword", "words": text}))[:2]
    assert (status, name in str(body)) == (400, True)


@pytest.mark.parametrize("clue", ["Its files end in .jpg", "The format of photo.jpg."])
def test_a_clue_may_speak_of_picture_files(clue):
    puzzle = gridproof.make_crossword([("jpeg", clue), ("pixel", "A dot")], seed=1)
    assert clue in [word.clue for word in puzzle.words]


@pytest.mark.parametrize("suffix", ["docx", "zip", "html"])
def test_a_loaded_document_may_hold_what_xml_cannot(tmp_path, suffix):
    document = gridproof.make_crossword({"otter": "Swims", "heron": "Wades"}, effort=0.05).to_dict()
    document["title"] = document["words"][0]["clue"] = "Odd \ufffe one"
    (file,) = gridproof.load(document).save(tmp_path / f"a.{suffix}")
    assert file.stat().st_size > 0
