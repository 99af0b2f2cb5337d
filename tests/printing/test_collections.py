"""The collections, as lists, as themes and as books."""

import re
import runpy
from pathlib import Path

import pytest
from support import ROOT, pdf_pages, pdf_texts, type_sizes

from gridproof import InputError, make_book, make_wordsearch
from gridproof._words import collections

NAMES = ["days-gone-by", "food-and-cooking", "gardening", "nature", "travel"]


@pytest.fixture(scope="module")
def faults():
    return runpy.run_path(str(ROOT / "scripts/check_collections.py"))["faults"]


@pytest.fixture
def short_collections(monkeypatch):
    """Keep each collection's four lists with the most letters."""
    whole = collections.lists_of

    def longest(name):
        lists = whole(name).items()
        return dict(sorted(lists, key=lambda p: -sum(len(w) for w, _ in p[1].words))[:4])

    monkeypatch.setattr(collections, "lists_of", longest)


@pytest.mark.parametrize("name", NAMES)
def test_a_collection_has_no_faults(name, faults):
    assert (list(faults(name)), len(collections.lists_of(name))) == ([], 100)


def test_the_themes_command_lists_collections_their_lists_and_their_words(cli):
    assert cli("themes", "--collections").out.splitlines() == NAMES
    themes = [line.split()[0] for line in cli("themes", "gardening").out.splitlines()]
    first = collections.collection("gardening").lists[0]
    assert len(themes) == 100
    assert cli("themes", themes[0]).out.splitlines() == [word for word, _ in first.words]
    puzzle = make_wordsearch(theme=themes[0], seed=1)
    assert (puzzle.title, len(puzzle.words)) == (first.title, len(first.words))


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"collection": "gardens"}, "such as gardening"),
        ({}, "`collection`"),
        ({"source": {"puzzles": [{"theme": "gardening"}]}}, "gridproof themes gardening"),
        ({"source": {"puzzles": [{"theme": "../themes/farm"}]}}, "themes --collections"),
    ],
)
def test_a_wrong_name_gets_advice(options, advice):
    with pytest.raises(InputError, match=advice):
        make_book(**options)


def test_one_command_makes_a_whole_large_print_book(cli):
    flags = "--large-print", "--trim", "6x9", "--strict", "--no-repeats", "--seed", 1, "--jobs", 1
    result = cli("book", "--collection", "gardening", "--title", "Beds", *flags, "-o", "a.pdf")
    assert (result.status, "Repeated" in result.err, "facing" in result.err) == (0, False, False)
    sheets = [text for text in pdf_texts("a.pdf") if re.search(r"No\. \d", text)]
    lists = collections.collection("gardening").lists
    for text, topic in zip(sheets, lists, strict=True):
        assert all(part in text for part in [topic.title, *dict(topic.words)])


@pytest.mark.parametrize("trim", ["8.5x11", "6x9"])
def test_grid_letters_have_one_size_and_keys_can_be_read(trim, short_collections, tmp_path):
    book = make_book(collection="travel", large_print=True, trim=trim, seed=1)
    (path,) = book.save(tmp_path / "a.pdf")
    sheets, keys = set(), set()
    for page, text in zip(pdf_pages(path), pdf_texts(path), strict=True):
        sizes = [round(size, 1) for _, size in type_sizes(page)]
        if re.search(r"No\. \d", text) or text.startswith("Answers"):
            (keys if text.startswith("Answers") else sheets).add(max(sizes, key=sizes.count))
    assert (len(sheets), min(sheets) >= 16, min(keys) >= 12) == (1, True, True)


def test_a_collections_book_takes_other_keys_and_reprints(cli, short_collections):
    Path("book.toml").write_text('collection = "nature"\n[[puzzles]]\nwords = "cow, pig"\n')
    cli("book", "book.toml", "--jobs", 1, "--documents", "saved", "-o", "a.pdf")
    saved = Path("saved/book.toml").read_text("utf-8")
    assert ('style = "classic"' in saved, saved.count("[[puzzles]]")) == (True, 5)
    assert all(drawing in saved for drawing in collections.collection("nature").drawings)
    assert cli("book", "saved/book.toml", "-o", "b.pdf").status == 0
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    cli("book", "book.toml", "--style", "plain", "--jobs", 1, "--documents", "saved", "-o", "a.pdf")
    assert 'style = "plain"' in Path("saved/book.toml").read_text("utf-8")
