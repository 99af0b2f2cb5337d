"""Work saved in format 1, which every release must open. Mend the code, never the files."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from support import pdf_texts

import gridproof
from gridproof._words import blocklists
from gridproof._words.dictionary import english
from gridproof._words.languages import known_code
from gridproof._words.spelling import speller_for

STORED = Path(__file__).parent / "format-1"
PACK = STORED / "pack"
IDS = {
    "wordsearch.json": "c2815d71c928aae7",
    "wordsearch-rtl.json": "1a70b3e36df712c6",
    "crossword.json": "ad2b15a155317483",
    "fill-in.json": "70e8572aa5556c80",
    "board.json": "1e7164b85c87e40f",
    "saved-book/0001.json": "25e02cc004394e46",
    "saved-book/0002.json": "d3d160de927d64b8",
    "saved-book/0003.json": "dadce2df09df875e",
    "saved-book/0004.json": "d74d8dca425a8a3c",
}
STAGE_IDS = ["96e46d449f32f503", "72dcce4b51ab984a", "864f61772f5aa8cc"]


def read(path):
    return json.loads(Path(path).read_text("utf-8"))


@pytest.mark.parametrize("name", IDS)
def test_a_document_is_proven_and_keeps_its_id_and_every_field(cli, name):
    assert cli("verify", STORED / name).status == 0
    puzzle = gridproof.load(STORED / name)
    assert puzzle.id == IDS[name]
    assert puzzle.to_dict() == read(STORED / name)
    assert cli("render", STORED / name, "-o", "again.json").status == 0
    assert read("again.json") == read(STORED / name)


def test_unknown_fields_are_kept(cli):
    document = read(STORED / "crossword.json") | {"editor": {"draft": 2}}
    document["words"][0]["source"] = "page 4"
    gridproof.load(document).save("again.json")
    assert read("again.json") == document


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("wordsearch.json", "Every field"),
        ("wordsearch-rtl.json", "ש"),
        ("crossword.json", "Swims on its back"),
        ("fill-in.json", "cot"),
        ("board.json", "PERK"),
        ("pack", "Three boards"),
    ],
)
def test_it_renders(cli, name, shown):
    outputs = ["-o", "a.pdf", "-o", "a.txt", "-o", "a.html"]
    assert cli("render", STORED / name, "--key", "--jobs", 1, *outputs).status == 0
    assert shown in " ".join(pdf_texts("a.pdf"))
    assert shown in Path("a.txt").read_text("utf-8")
    assert IDS.get(name, STAGE_IDS[0]) in Path("a.html").read_text("utf-8")


def test_the_pack_is_proven():
    report = gridproof.verify(PACK)
    assert (report.verdict, report.warnings) == ("proven", ())
    assert [stage["id"] for stage in read(PACK / "catalog.json")["stages"]] == STAGE_IDS


def test_the_pack_extends_and_keeps_what_it_had(cli):
    pytest.importorskip("numba")
    Path("grid.txt").write_text("SNAP\nPOPE\nUSER\nDESK\n", "utf-8")
    built = cli("blocks", "build", "grid.txt", "--extend", PACK, "--jobs", 1, "-o", "more")
    assert built.status == 0, built.err
    old, new = read(PACK / "catalog.json"), read("more/catalog.json")
    assert len(new["stages"]) == 4
    assert old.items() <= (new | {"stages": new["stages"][:3]}).items()
    for stage in old["stages"]:
        assert read(Path("more", stage["file"])) == read(PACK / stage["file"])
    for name in "dictionary.txt", "NOTICE.txt":
        assert Path("more", name).read_bytes() == (PACK / name).read_bytes()
    assert gridproof.verify("more").ok


@pytest.mark.parametrize("folder", ["book-file", "saved-book"])
def test_a_book_prints(cli, folder):
    book = STORED / folder / "book.toml"
    made = cli("book", book, "--jobs", 1, "--documents", "saved", "-o", "book.pdf")
    assert made.status == 0, made.err
    text = " ".join(pdf_texts("book.pdf"))
    for phrase in "Farm and Field", "By the river", "Crosswords", "heron":
        assert phrase in text
    documents = [read(path) for path in sorted(Path("saved").glob("*.json"))]
    assert [d["kind"] for d in documents] == ["wordsearch"] * 3 + ["crossword"]
    # A better generator may lay a book file out anew, but saved puzzles never change.
    if folder == "saved-book":
        assert documents == [read(path) for path in sorted(book.parent.glob("*.json"))]


def test_the_english_dictionaries_are_unchanged():
    assert english("dictionary-1").hash == "45c0ee6e8e348904"
    assert english().hash == "7249b01ad257d0fb"


def test_version_1_of_each_block_list_is_unchanged():
    """As spelled: a new spelling rule could refute an old puzzle just as a new word could."""
    for line in (STORED / "blocklists.txt").read_text("utf-8").splitlines():
        name, due = line.split()
        words = blocklists.rude_words(name, speller_for(known_code(name)))
        text = "\n".join(sorted(" ".join(word) for word, added in words.items() if added <= 1))
        assert hashlib.sha256(text.encode()).hexdigest()[:16] == due, name


@pytest.mark.parametrize("command", ["verify", "render"])
@pytest.mark.parametrize(
    ("file", "opened"),
    [
        *((name, name) for name in ("wordsearch.json", "crossword.json", "board.json")),
        ("pack/catalog.json", "pack"),
        (f"pack/boards/{STAGE_IDS[1]}.json", "pack"),
    ],
)
@pytest.mark.parametrize("recognisable", [True, False])
def test_a_newer_format_says_to_upgrade(cli, command, file, opened, recognisable):
    shutil.copytree(STORED, "work")
    newer = (read(STORED / file) if recognisable else {"kind": "maze"}) | {"format": 2}
    Path("work", file).write_text(json.dumps(newer), "utf-8")
    result = cli(command, Path("work", opened), "--jobs", 1)
    assert result.status == 2
    assert "upgrade" in result.err.lower()


def test_a_newer_format_in_a_book_or_a_pack_to_extend_says_to_upgrade(cli):
    shutil.copytree(STORED, "work")
    for file in "saved-book/0002.json", "pack/catalog.json":
        Path("work", file).write_text(json.dumps(read(STORED / file) | {"format": 2}), "utf-8")
    commands = [("book", "work/saved-book/book.toml", "-o", "book.pdf")]
    commands += [("blocks", "build", "--extend", "work/pack", "--boards", 4, "-o", "more")]
    for command in commands:
        result = cli(*command, "--jobs", 1)
        assert result.status == 2
        assert "upgrade" in result.err.lower()
