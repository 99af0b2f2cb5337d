import json
import re
from pathlib import Path

import openpyxl
import pytest
from support import ROOT, fonts_are_embedded, ink_margins, pdf_pages, pdf_texts, type_sizes

from gridproof._books.interior import gutter_for
from gridproof._words.lists.given import title_from

FARM = '[[puzzles]]\ntitle = "Farm"\nwords = ["cow", "sheep", "horse"]\n'
POND = '[[puzzles]]\ntitle = "Pond"\nwords = "frog, newt"\n'


def book(cli, text, *flags):
    Path("book.toml").write_text(text, "utf-8")
    return cli("book", "book.toml", "--jobs", 1, *flags, "-o", "book.pdf")


def saved(folder="saved"):
    return [json.loads(path.read_text("utf-8")) for path in sorted(Path(folder).glob("*.json"))]


def test_the_example_meets_the_printers_rules_and_reprints_from_its_documents(cli):
    flags = ("--strict", "--jobs", 1, "--documents", "saved", "-o", "a.pdf")
    result = cli("book", ROOT / "examples/book.toml", *flags)
    pages, texts = pdf_pages("a.pdf"), pdf_texts("a.pdf")
    assert (result.status, f"{len(pages)} pages" in result.out, len(pages) % 2) == (0, True, 0)
    assert f"{17.25 + len(pages) * 0.002252:.3f} x 11.250 in" in result.out
    assert not re.search(rb"/Outlines|/Annots", Path("a.pdf").read_bytes())
    assert "hidden in the grid" in texts[3]
    for number, page in enumerate(pages, 1):
        if margins := ink_margins(page):
            assert min(margins) >= 0.4
            assert margins[0 if number % 2 else 2] >= 0.6
            assert min(size for _, size in type_sizes(page)) >= 6.99
            assert fonts_are_embedded(page)
    keys = " ".join(text for text in texts if text.startswith("Answers"))
    for number, document in enumerate(saved(), 1):
        page = int(re.search(rf"\b{number}\. {document['title']}.*? Page (\d+)", keys)[1])
        letters = "".join(cell or "" for row in document["grid"] for cell in row)
        assert f"{document['title']} No. {number} " in texts[page - 1]
        assert letters in keys.replace(" ", "")
        assert document["kind"] != "wordsearch" or letters in texts[page - 1].replace(" ", "")
    assert cli("verify", "saved").out.count("proven") == len(saved())
    assert cli("book", "saved/book.toml", "-o", "again.pdf").status == 0
    assert Path("again.pdf").read_bytes() == Path("a.pdf").read_bytes()


def test_editing_one_puzzle_leaves_the_others(cli):
    book(cli, "seed = 1\n" + FARM + FARM + POND, "--documents", "saved")
    first, second, pond = saved()
    book(
        cli,
        "seed = 1\n" + POND.replace("newt", "toad") + FARM + FARM + POND,
        "--documents",
        "saved",
    )
    assert saved()[1:] == [first, second, pond]
    assert first["id"] != second["id"]


def test_no_puzzle_appears_twice(cli):
    assert book(cli, f"{FARM}seed = 5\n{FARM}seed = 5\n", "--documents", "saved").status == 0
    assert len({document["id"] for document in saved()}) == 2
    result = book(cli, '[[puzzles]]\ndocument = "saved/0001.json"\n' * 2)
    assert (result.status, "repeats" in result.err) == (2, True)


def test_all_mistakes_come_together_with_their_places(cli):
    text = f'trim = "big"\ntitel = "A"\n{FARM}size = 0\n'
    text += '[[puzzles]]\nlist = "none.txt"\nshap = 1\n[[puzzles]]\nkind = "maze"\n'
    result = book(cli, text)
    assert result.status == 2
    places = [
        "line 1: trim",
        'line 2: a book has no key "titel"',
        'line 6, puzzle 1 ("Farm"): size',
        "line 8, puzzle 2: Cannot read",
        'line 9, puzzle 2: this entry has no key "shap"',
        "line 11, puzzle 3: kind",
    ]
    assert [place for place in places if place not in result.err] == []
    assert not Path("book.pdf").exists()
    result = book(cli, f"{FARM}size = 3\n{POND}size = 2\n")
    assert (result.status, "2 mistakes" in result.err) == (3, True)
    assert "2 mistakes" in book(cli, f"large_print = true\nsize = 40\n{FARM}{POND}").err


def test_a_rule_that_is_not_met_warns_or_fails(cli):
    text = f'trim = "6x9"\nbleed = true\n{FARM}size = 50\n'
    result = book(cli, text, "--strict")
    assert (result.status, Path("book.pdf").exists()) == (2, False)
    result = book(cli, text)
    assert (result.status, "24 or more" in result.err, "under 7 pt" in result.err) == (
        0,
        True,
        True,
    )
    assert pdf_pages("book.pdf")[0].get_size() == (6.125 * 72, 9.25 * 72)


@pytest.mark.parametrize(
    ("pages", "inches"), [(24, 0.375), (150, 0.375), (151, 0.5), (500, 0.625), (701, 0.875)]
)
def test_gutters(pages, inches):
    assert gutter_for(pages) == inches * 72


def test_the_gutter_follows_the_real_page_count(cli):
    text = f"keys_per_page = 1\n{FARM}size = 30\n{POND}size = 4\ncopies = 73\n"
    assert "152 pages" in book(cli, f"seed = 1\n{text}").out
    assert ink_margins(pdf_pages("book.pdf")[4])[0] >= 0.73


def test_a_book_from_a_folder(cli):
    Path("lists").mkdir()
    Path("lists/10 the-pond.txt").write_text("frog\nnewt")
    Path("lists/2 farm.csv").write_text("Word\ncow\nsheep")
    assert cli("book", "lists", "--size", 9, "--documents", "saved", "-o", "a.pdf").status == 0
    assert [(d["title"], len(d["grid"])) for d in saved()] == [("Farm", 9), ("The Pond", 9)]


def test_a_book_from_a_spreadsheet(cli):
    workbook = openpyxl.Workbook()
    for row in [
        ["Volume 1"],
        ["Farm", "Clues", None, "Pond"],
        ["cow", "Moos", None, "frog"],
        ["owl", "Hoots", None, "roach"],
        [None, None, None, "toad"],
    ]:
        workbook.active.append(row)
    workbook.save("lists.xlsx")
    assert (
        cli(
            "book", "lists.xlsx", "--kind", "crossword", "--documents", "saved", "-o", "a.pdf"
        ).status
        == 0
    )
    words = {d["title"]: [(w["text"], w.get("clue")) for w in d["words"]] for d in saved()}
    assert words == {
        "Farm": [("cow", "Moos"), ("owl", "Hoots")],
        "Pond": [("frog", None), ("roach", None), ("toad", None)],
    }


def test_a_pdf_made_in_parts_is_the_same_as_one_made_whole(cli, monkeypatch):
    text = f'seed = 1\n{FARM}copies = 3\n{POND}section = "Water"\ncopies = 6\n'

    def printed():
        book(cli, text)
        cli("wordsearch", "--theme", "days", "--copies", 3, "--seed", 1, "-o", "set.pdf")
        return [
            (pdf_texts(name), list(map(ink_margins, pdf_pages(name))))
            for name in ("book.pdf", "set.pdf")
        ]

    whole = printed()
    monkeypatch.setattr("gridproof._output.printing.PART_WEIGHT", 1)
    assert printed() == whole


def test_the_copyright_page(cli):
    book(cli, f'copyright = "© 2030 Me\\nAll rights reserved"\nisbn = 9780306406157\n{FARM}')
    lines = pdf_pages("book.pdf")[1].get_textpage().get_text_range().splitlines()
    assert lines[1:] == ["© 2030 Me", "All rights reserved", "ISBN 9780306406157"]
    assert "check digit" in book(cli, f'isbn = "9780306406158"\n{FARM}').err


def test_another_books_documents_are_not_replaced(cli):
    book(cli, f'title = "One"\n{FARM}', "--documents", "saved")
    before = saved()
    result = book(cli, f'title = "Two"\n{POND}', "--documents", "saved")
    assert (result.status, saved()) == (2, before)


def test_the_books_size_is_for_its_usual_kind_only(cli):
    book(cli, f'size = 12\n{FARM}[[puzzles]]\nkind = "blocks"\n', "--documents", "saved")
    assert [len(document["grid"]) for document in saved()] == [12, 6]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("10 1950s music.txt", "1950s Music"),
        ("2-birds_of_the_USA.csv", "Birds of the USA"),
        ("1066.txt", "1066"),
    ],
)
def test_titles_from_file_names(name, title):
    assert title_from(Path(name)) == title
