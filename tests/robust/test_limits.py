"""Past a limit, the refusal is quick and has status 2, however the file is shaped."""

import io
import json
import sys
import zipfile

import pytest
from PIL import Image
from support import process

import gridproof

NEARLY = 19_900_000
LIST = "wordsearch {}"
MASK = "wordsearch --words cat --shape {}"
GRID = "verify {} --words cat"
BOOK = "book {} -o book.pdf"


def repeated(text):
    return text.encode() * (NEARLY // len(text.encode()))


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def filled_sheet(rows, columns):
    table = (
        f'<table:table table:name="a"><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">'
        "<text:p>a</text:p></table:table-cell></table:table-row></table:table>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": table})


def picture(side):
    buffer = io.BytesIO()
    Image.new("1", (side, side)).save(buffer, "PNG")
    return buffer.getvalue()


def words(count):
    return "\n".join(f"word{number}" for number in range(count)).encode()


def document(kind, rows):
    return json.dumps({"format": 1, "kind": kind, "grid": [["A"]] * rows, "words": []}).encode()


REPEATS = (
    '<table:table-row table:number-rows-repeated="4000"><table:table-cell office:value-type='
    f'"string" table:number-columns-repeated="1000"><text:p>{"a" * 5000}</text:p>'
)
SHARED = {
    "xl/sharedStrings.xml": f"<si><t>{'a' * 30_000}</t></si>",
    "xl/worksheets/sheet1.xml": '<c t="s"><v>0</v></c>' * 1000,
}
CASES = [
    (LIST, "large.txt", lambda: b"a" * 20_000_001, "20 MB"),
    (LIST, "lines.txt", lambda: repeated("a\n"), "500,000 lines"),
    (LIST, "commas.txt", lambda: repeated("a,"), "2,000,000 words"),
    (LIST, "rows.csv", lambda: b"a,b,c,d,e,f\n" * 360_000, "2,000,000 words"),
    (LIST, "japanese.txt", lambda: repeated("あ、"), "2,000,000 words"),
    (LIST, "cells.ods", lambda: filled_sheet(2001, 1000), "2,000,000 words"),
    (LIST, "rows.ods", lambda: filled_sheet(500_001, 1), "500,000 lines"),
    (LIST, "slashes.txt", lambda: repeated("a / "), "2,000,000 words"),
    (LIST + " --separator space", "spaces.txt", lambda: repeated("a "), "2,000,000 words"),
    (LIST, "marks.txt", lambda: b"a" + "\u0301\u0316".encode() * 500_000, "1,000 characters"),
    (LIST, "long.txt", lambda: b"a" * 101, "limit of 100"),
    (LIST, "many.txt", lambda: words(1001), "limit of 1,000"),
    ("crossword {}", "many.txt", lambda: words(501), "limit of 500"),
    (LIST + " --size 201", "one.txt", lambda: words(1), "to 200"),
    (LIST + " --copies 100001", "one.txt", lambda: words(1), "100,000"),
    (LIST + " --copies 1001 -o a.pdf", "one.txt", lambda: words(1), "2,000"),
    (LIST, "a.xlsx", lambda: zipped({"a.xml": b" " * 20_000_001}), "once unzipped"),
    (LIST, "shared.xlsx", lambda: zipped(SHARED), "once decoded"),
    (LIST, "repeats.ods", lambda: zipped({"content.xml": REPEATS}), "once decoded"),
    (MASK, "a.png", lambda: picture(5000), "once decoded"),
    (MASK, "tall.txt", lambda: repeated("#\n"), "200 cells"),
    (MASK, "wide.txt", lambda: b"#" * 201, "200 cells"),
    (GRID, "tall.txt", lambda: repeated("a\n"), "200 cells"),
    (GRID, "wide.txt", lambda: b"a" * 201, "limit of 200"),
    ("blocks cut {} -o boards", "wide.txt", lambda: (b"a" * 21 + b"\n") * 3, "20"),
    ("verify {}", "a.json", lambda: document("wordsearch", 201), "limit of 200"),
    ("verify {}", "a.jsonl", lambda: b"[" * 20_000_001, "20 MB"),
    ("verify {}", "a.jpz", lambda: zipped({"a.xml": b" " * 20_000_001}), "once unzipped"),
    ("verify a --dictionary {}", "large.txt", lambda: b"a" * 20_000_001, "20 MB"),
    ("verify {}", "catalog.json", lambda: b" " * 20_000_001, "20 MB"),
    (BOOK, "a.toml", lambda: repeated('[[puzzles]]\nwords = "cat"\n'), "2,000 pages"),
    (BOOK, "wide.csv", lambda: (b"a," * 5000 + b"\n") * 2, "2,000 puzzles"),
]


@pytest.mark.parametrize(
    ("command", "name", "content", "cause"), CASES, ids=[case[0].format(case[1]) for case in CASES]
)
def test_a_limit_is_named(cli, tmp_path, command, name, content, cause):
    (tmp_path / name).write_bytes(content())
    result = cli(*command.format(name).split())
    assert result.status == 2
    assert cause in result.err
    assert [file.name for file in tmp_path.iterdir()] == [name]
    (tmp_path / name).unlink()


def test_a_long_list_can_still_be_picked_from(tmp_path):
    (tmp_path / "many.txt").write_bytes(words(20_000))
    puzzle = gridproof.make_wordsearch(tmp_path / "many.txt", pick=3, seed=1)
    assert len(puzzle.to_dict()["words"]) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_a_sheet_prints_within_two_gigabytes(tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    result = process("wordsearch", "--words", "cat", "-o", tmp_path / "a.pdf", preexec_fn=cap)
    assert result.returncode == 0, result.stderr
