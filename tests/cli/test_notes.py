"""What a run tells its user: progress, options that did nothing, warnings, and our own faults."""

import os
import sys
from itertools import pairwise
from types import SimpleNamespace

import pytest
from support import pdf_texts

import gridproof
from gridproof import _cli
from gridproof._output import printing as pages
from gridproof._output.options import SheetOptions

WORDS = ("--words", "cat,top", "--seed", 1)
CLUES = {"cat": "Purrs", "top": "Summit"}


@pytest.mark.parametrize(
    ("line", "idle"),
    [
        ("crossword --grid-lines -o a.svg", ["--grid-lines"]),
        ("crossword --word-bank", ["--word-bank"]),  # a fill-in lists its words anyway
        ("wordsearch --word-bank --hints", ["--word-bank"]),
        ("wordsearch --paper a4 --grid-lines -o a.html", ["--grid-lines", "--paper"]),
        ("wordsearch --lowercase --dpi 90 --copies 2 --jobs 1 -o a.jsonl", ["--dpi"]),
        ("wordsearch --paper a4 --grid-lines -o a.json -o a.svg", []),
        ("wordsearch --key --lowercase", []),
    ],
)
def test_an_option_that_does_nothing_gets_a_note(cli, line, idle):
    result = cli(*line.split(), *WORDS)
    assert result.status == 0
    assert [n.split()[0] for n in result.err.splitlines() if "has no effect" in n] == idle


def test_an_option_that_affects_one_puzzle_of_a_set_gets_no_note(tmp_path):
    puzzles, notes = [gridproof.make_wordsearch(CLUES), gridproof.make_crossword(CLUES)], []
    gridproof.save(puzzles, tmp_path / "a.txt", word_bank=True, on_note=notes.append)
    assert notes == []
    gridproof.save(puzzles[0], tmp_path / "a.txt", word_bank=True, on_note=notes.append)
    assert notes == ["`word_bank` has no effect on this kind of puzzle."]


@pytest.mark.parametrize(("length", "warned"), [(505, False), (506, True)])
def test_a_long_puz_clue_is_warned_of(cli, caplog, length, warned):
    puzzle = gridproof.make_crossword(CLUES | {"cat": "x" * length}, seed=1)
    puzzle.save("a.json")
    assert not caplog.text
    puzzle.save("a.puz")
    assert ('"cat" has 506 characters' in caplog.text) == warned
    assert ('"cat" has 506 characters' in cli("render", "a.json", "-o", "b.puz").err) == warned


def assert_steady(shares):
    assert shares == sorted(shares)
    assert shares.index(1) == len(shares) - 1
    assert max(after - before for before, after in pairwise([0, *shares])) < 0.3


@pytest.mark.parametrize("name", ["a.pdf", "a.jsonl", "a.html"])
def test_progress_covers_saving(tmp_path, monkeypatch, name):
    monkeypatch.setattr(pages, "PART_WEIGHT", 1)
    shares = []
    gridproof.save([gridproof.make_wordsearch(CLUES)] * 4, tmp_path / name, progress=shares.append)
    assert_steady(shares)


def test_progress_covers_printing_a_book(monkeypatch):
    monkeypatch.setattr(pages, "PART_WEIGHT", 1)
    shares = []
    book = {"seed": 1, "puzzles": [{"theme": "days", "copies": 4}]}
    gridproof.make_book(book, progress=shares.append)
    assert_steady(shares)


def test_a_terminal_shows_a_bar_for_writing(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    result = cli("wordsearch", *WORDS, "--copies", 2, "--jobs", 1, "-o", "a.pdf")
    assert result.err.rindex("Making puzzles") < result.err.index("Writing")
    assert len(pdf_texts("a.pdf")) == 4


def test_clues_count_towards_the_size_of_a_part():
    def weight(clue):
        puzzle = gridproof.make_crossword(CLUES | {"cat": clue}, seed=1)
        return pages.weight_of(puzzle.page(SheetOptions(), key=False))

    assert weight("Purrs " * 100) > 3 * weight("Purrs")


@pytest.mark.parametrize("error", [RuntimeError, BaseException])
def test_a_fault_of_ours_does_not_exit_as_refuted(cli, monkeypatch, error):
    def broken(*_):
        raise error("surprise")

    monkeypatch.setattr("gridproof._cli.verify.read_documents", broken)
    result = cli("verify", "a.json")
    assert result.status == 70
    assert "surprise" in result.err
    assert "Please report it" in result.err


@pytest.mark.parametrize(("system", "files"), [("nt", ["a.json", "b.json"]), ("posix", ["*.json"])])
def test_wildcards_are_expanded_where_no_shell_does_it(tmp_path, monkeypatch, system, files):
    monkeypatch.chdir(tmp_path)
    for name in ("a.json", "b.json"):
        (tmp_path / name).touch()
    seen = []
    monkeypatch.setattr("click.core.os", SimpleNamespace(name=system, environ=os.environ))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(sys, "argv", ["gridproof", "verify", "--help", "--", "*.json"])
    monkeypatch.setattr(_cli, "run", seen.extend)
    with pytest.raises(SystemExit):
        _cli.main()
    assert (seen[:3], sorted(seen[3:])) == (["verify", "--help", "--"], files)
