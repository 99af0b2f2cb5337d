"""`gridproof words`, `--one-cell`, and printing several saved puzzles together."""

import json
from pathlib import Path

import pytest
from support import pdf_texts, readings

import gridproof


def test_a_list_is_printed_as_it_was_read(cli):
    Path("a.csv").write_text("Word,Clue,Sentence\notter,Swims,An ____ swam by.\nheron,Wades,\n")
    assert cli("words", "a.csv").out == "otter\tSwims\tAn ____ swam by.\nheron\tWades\n"
    assert json.loads(cli("words", "a.csv", "--json").out) == [
        {"text": "otter", "clue": "Swims", "sentence": "An ____ swam by."},
        {"text": "heron", "clue": "Wades"},
    ]


def test_an_ambiguous_list_gives_the_options_for_each_reading(cli):
    Path("a.txt").write_text("hund dog\nkatt cat\nfisk fish\nko cow\n")
    result = cli("words", "a.txt")
    assert (result.status, result.out, "--separator space --clues" in result.err) == (2, "", True)
    with pytest.raises(gridproof.AmbiguousListError) as caught:
        gridproof.read_words("a.txt")
    for reading in caught.value.readings:
        assert tuple(gridproof.read_words("a.txt", **reading.options))[:2] == reading.sample[:2]


@pytest.mark.parametrize("seed", range(20))
def test_no_word_also_reads_with_its_shared_letters_apart(seed):
    words = ["ash", "has", "hash", "sash"]
    puzzle = gridproof.make_wordsearch(words, one_cell="sh", size=15, seed=seed)
    assert readings(puzzle.grid, "ASH") == set()


@pytest.mark.parametrize("kind", ["wordsearch", "crossword"])
def test_letters_share_one_cell(kind):
    words = ["ship", "chip", "plight", "mis-hap"]
    loose = {"groups": True} if kind == "crossword" else {}
    (puzzle,) = gridproof.make_puzzles(kind, words, one_cell="sh,ch,igh", seed=1, **loose)
    assert {" ".join(word.letters) for word in puzzle.words} == {
        "SH I P",
        "CH I P",
        "P L IGH T",
        "M I S H A P",
    }


def test_several_saved_puzzles_print_as_one_file(cli):
    cli("wordsearch", "--theme", "days", "-o", "a.json")
    cli("crossword", "--theme", "planets", "--effort", 0.05, "-o", "b.json")
    assert cli("render", "a.json", "b.json", "-o", "both.pdf").status == 0
    assert ["Planets" in text for text in pdf_texts("both.pdf")] == [False, True, False, True]
    assert cli("render", "a.json", "b.json", "-o", "a.json").status == 0
    assert Path("a.json").read_bytes() == Path("a-1.json").read_bytes()


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("ship shop chip chop\nshin chin cash rich\n", 8),
        ("there/their\nto/too/two\nsee/sea\nhear/here\n", 9),
    ],
)
def test_several_words_on_each_line_are_among_the_readings(tmp_path, text, count):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(gridproof.AmbiguousListError) as caught:
        gridproof.read_words(tmp_path / "a.txt")
    assert count in [reading.words for reading in caught.value.readings]
