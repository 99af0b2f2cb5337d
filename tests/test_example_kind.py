"""A new kind needs its two folders and a line in each of two tables, and nothing else."""

import ast
import json
import re
from pathlib import Path

import docx
import pytest
from example_kind import with_tally
from support import ROOT, ink_margins, pdf_pages, pdf_texts, process, type_sizes

from gridproof import _checker, _kinds

WORDS = ["otter", "heron", "newt", "toad", "vole"]
LISTED = ("--words", ",".join(WORDS), "--seed", 1)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    return with_tally(tmp_path_factory.mktemp("package"))


@pytest.fixture
def run(environment, tmp_path, monkeypatch):
    """Return a function that runs a command of the package with the tally, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, status=0):
        result = process(*arguments, env=environment, encoding="utf-8")
        assert result.returncode == status, result.stderr
        return result

    return command


def read(name):
    return json.loads(Path(name).read_text("utf-8"))


def texts_of(document):
    return [word["text"] for word in document["words"]]


def question(document):
    return f"How many times is {document['letter']} in these words?"


def answer(document):
    """Return the line that the key must print, from a count made here."""
    return f"It is there {''.join(texts_of(document)).upper().count(document['letter'])} times."


def lists_all(text, words):
    return all(word.lower() in text.lower() for word in words)


def test_it_is_a_command_that_writes_each_format(run):
    outputs = (f"-oa.{suffix}" for suffix in ("json", "pdf", "txt", "docx", "html"))
    run("tally", *LISTED, "--key", *outputs)
    document = read("a.json")
    assert ("grid" in document, texts_of(document)) == (False, WORDS)
    sheet, key = pdf_texts("a.pdf")
    assert (question(document) in sheet, lists_all(sheet, WORDS)) == (True, True)
    assert (answer(document) in key, "It is there" in sheet) == (True, False)
    word = " ".join(docx.Document("a.docx").element.body.xpath("//w:t/text()"))
    for text in (Path("a.txt").read_text("utf-8"), word):
        assert lists_all(text, [question(document), answer(document), *WORDS])
    page = Path("a.html").read_text("utf-8")
    assert (lists_all(page, [question(document), *WORDS]), answer(document) in page) == (
        True,
        False,
    )


def test_it_is_proven_and_a_wrong_count_is_refuted(run):
    run("tally", *LISTED, "-o", "a.json")
    document = read("a.json")
    Path("b.json").write_text(json.dumps(document | {"count": 99}))
    verdicts = run("verify", "a.json", "b.json", status=1).stdout
    assert lists_all(verdicts, ["a.json: proven", "b.json: refuted", "count as 99"])
    run("render", "b.json", "-o", "b.pdf", status=2)
    assert not Path("b.pdf").exists()
    assert question(document) in run("render", "a.json").stdout


def test_it_can_be_edited(run):
    run("tally", *LISTED, "--initial", "--title", "Pond", "-o", "a.json")
    notes = run("tally", "--keep", "a.json", "--words", "otter,heron,frog", "-o", "b.json").stderr
    assert "Kept 2 words; added" in notes
    edited = read("b.json")
    assert texts_of(edited) == ["otter", "heron", "frog"]
    assert (edited["title"], edited["options"]["initial"]) == ("Pond", True)


def test_a_theme_gives_a_class_set(run):
    run("tally", "--theme", "farm", "--pick", 6, "--copies", 3, "-o", "a.jsonl", "-o", "a.pdf")
    documents = list(map(json.loads, Path("a.jsonl").read_text("utf-8").splitlines()))
    assert len({document["id"] for document in documents}) == 3
    pages = pdf_texts("a.pdf")
    for document, sheet, key in zip(documents, pages[:3], pages[3:], strict=True):
        assert lists_all(sheet, ["Farm", question(document), *texts_of(document)])
        assert answer(document) in key


def test_it_goes_in_a_book_beside_the_other_kinds(run):
    Path("book.toml").write_text(
        f'seed = 1\ntheme = "ocean"\n[[puzzles]]\nkind = "tally"\nwords = {json.dumps(WORDS)}\n'
        '[[puzzles]]\nkind = "tally"\ncopies = 2\n[[puzzles]]\npick = 5\n'
        '[[puzzles]]\nkind = "crossword"\npick = 5\neffort = 0.05\n'
    )
    extras = ("--documents", "saved", "--cover", "cover.pdf", "--parts", "parts", "--dpi", 40)
    notes = run("book", "book.toml", "--jobs", 1, *extras, "-o", "a.pdf").stderr
    assert "under 7 pt" not in notes
    documents = [read(file) for file in sorted(Path("saved").glob("*.json"))]
    assert [each["kind"] for each in documents] == ["tally"] * 3 + ["wordsearch", "crossword"]
    pages = pdf_texts("a.pdf")
    (how,) = (page for page in pages if "Count one letter." in page)
    assert lists_all(how, ["Example", "How many times", "It is there"])
    keys = " ".join(page for page in pages if page.startswith("Answers"))
    for number, document in enumerate(documents[:3], 1):
        page, key = re.search(rf"\b{number}\. .*? Page (\d+) (.*?times\.)", keys).groups()
        assert lists_all(key, [*texts_of(document), answer(document)])
        assert lists_all(pages[int(page) - 1], [*texts_of(document), question(document)])
    cover = pdf_texts("cover.pdf")[0]
    assert (lists_all(cover, ["How many times", *WORDS]), "It is there" in cover) == (True, False)
    assert sorted(file.name for file in Path("parts").glob("001*")) == [
        "001-key.png",
        "001-list.png",
    ]
    run("book", "saved/book.toml", "-o", "again.pdf")
    assert Path("again.pdf").read_bytes() == Path("a.pdf").read_bytes()


def test_long_lists_get_more_room_for_their_keys(run):
    words = [f"{first}{second}ing" for first in "bcdfghjklm" for second in "aeiounprstvw"]
    Path("book.toml").write_text(
        f'[[puzzles]]\nkind = "tally"\nwords = {json.dumps(words)}\ncopies = 2'
    )
    run("book", "book.toml", "--trim", "6x9", "--seed", 1, "--jobs", 1, "-o", "a.pdf")
    pages = zip(pdf_pages("a.pdf"), pdf_texts("a.pdf"), strict=True)
    keys = [(page, text) for page, text in pages if text.startswith("Answers")]
    assert len(keys) == 2
    for page, text in keys:
        assert (lists_all(text, words), min(ink_margins(page)) >= 0.4) == (True, True)
        assert min(size for _, size in type_sizes(page)) >= 7


def test_the_two_tables_hold_the_same_kinds():
    assert list(_kinds.KINDS) == list(_checker.kinds.KINDS)


def test_no_other_module_branches_on_a_kinds_name():
    def outside_the_kinds(suffix):
        source = ROOT / "src/gridproof"
        for file in source.rglob(f"*{suffix}"):
            # The package's own __init__.py names `blocks` as a public module.
            if file.relative_to(source).parts[0] not in ("_kinds", "_checker", "__init__.py"):
                yield file.name, file.read_text("utf-8")

    found = [
        f"{name}:{inner.lineno}"
        for name, text in outside_the_kinds(".py")
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Compare | ast.MatchValue | ast.Subscript)
        for inner in ast.walk(node)
        if isinstance(inner, ast.Constant) and inner.value in _kinds.KINDS
    ]
    quoted = re.compile(f"[\"'`]({'|'.join(_kinds.KINDS)})[\"'`]")
    found += [name for name, text in outside_the_kinds(".js") if quoted.search(text)]
    assert found == ["primer.js"]  # It is fixed text, against which links are compressed.
