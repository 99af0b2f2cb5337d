import json
import re
from pathlib import Path

import openpyxl
import pytest
from support import ROOT, fonts_are_embedded, ink_margins, pdf_pages, pdf_texts, type_sizes

from gridproof import InputError, make_book, make_crossword
from gridproof._books.interior import gutter_for
from gridproof._books.manuscript import worked_example
from gridproof._words import collections, themes
from gridproof._words.lists.book_columns import read_columns
from gridproof._words.lists.given import title_from
from gridproof._words.lists.options import ReadOptions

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
    assert "To make one, give --cover" in result.out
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


def test_an_untitled_book_of_several_kinds_is_not_named_for_one(cli):
    book(cli, f'{FARM}{POND}kind = "worksheet"\n')
    assert pdf_texts("book.pdf")[0].strip() == "2 puzzles"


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


def long_list(count):
    lists = collections.collection("gardening").lists
    return [word for each in lists for word, _ in each.words if 7 <= len(word) <= 9][:count]


def sheets_of(book, tmp_path):
    return [text for text in pdf_texts(*book.save(tmp_path / "a.pdf")) if "No. " in text]


@pytest.mark.parametrize("style", ["plain", "classic", "playful"])
def test_a_grid_is_sized_to_share_its_page_with_its_list(style, tmp_path):
    source = {"style": style, "seed": 1, "puzzles": [{"words": long_list(28)}]}
    (usual,), book = make_book(source).puzzles, make_book(source, large_print=True)
    assert book.puzzles[0].size.rows < usual.size.rows
    (sheet,) = sheets_of(book, tmp_path)
    assert all(word.lower() in sheet.lower() for word in long_list(28))


def test_a_given_size_stays_and_a_note_says_that_its_list_goes_on_another_page(tmp_path):
    book = make_book({"large_print": True, "puzzles": [{"words": long_list(28), "size": 26}]})
    assert (book.puzzles[0].size, len(sheets_of(book, tmp_path))) == ((26, 26), 2)
    assert any("(No. 1) cannot share a page" in note for note in book.notes)


def test_a_crossword_is_sized_for_its_page_and_loses_no_word():
    entry = {"kind": "crossword", "words": long_list(16), "prefer": "branching", "effort": 0.1}
    source = {"seed": 1, "puzzles": [entry]}
    (usual,), (fitted,) = (make_book(source, large_print=on).puzzles for on in (False, True))
    assert (fitted.size != usual.size, len(fitted.words)) == (True, 16)


def test_repeats_are_noted_or_forbidden():
    farm = {"title": "Farm", "words": "cow, pig"}
    source = {"puzzles": [farm, farm | {"words": "Cow, hen"}]}
    notes = " ".join(make_book(source).notes)
    assert ("1 of the book's 4 (25.0%)" in notes, '"Farm" 2 times' in notes) == (True, True)
    with pytest.raises(InputError, match=r'puzzle 2.*repeats "Cow".*first in puzzle 1'):
        make_book(source, repeats=False)
    drawn = make_book({"repeats": False, "puzzles": [{"theme": "farm", "pick": 5, "copies": 3}]})
    assert len({word.text for puzzle in drawn.puzzles for word in puzzle.words}) == 15


@pytest.mark.parametrize(
    "rows",
    [
        [["cow"], ["owl"], ["wolf"]],
        [["Word", "Clue"], ["cow", "Moos"], ["owl", "Hoots"], ["wolf", "Howls"]],
        [["cow", "It gives us milk"], ["owl", "It hunts by night"], ["wolf", "It runs in a pack"]],
    ],
)
def test_a_workbook_gives_a_puzzle_for_each_tab(rows, tmp_path):
    workbook = openpyxl.Workbook()
    for tab, own in (("Beasts", rows), ("Pond", [["frog"], ["newt"], ["toad"]])):
        sheet = workbook.create_sheet(tab)
        for row in own:
            sheet.append(row)
    workbook.save(tmp_path / "a.xlsx")
    made = {p.title: [w.text for w in p.words] for p in make_book(tmp_path / "a.xlsx").puzzles}
    assert made == {"Beasts": ["cow", "owl", "wolf"], "Pond": ["frog", "newt", "toad"]}


def test_a_tab_of_plain_words_is_never_taken_for_words_over_their_clues(tmp_path):
    workbook, lists = openpyxl.Workbook(), collections.collection("days-gone-by").lists
    workbook.remove(workbook.active)
    for number, topic in enumerate(lists):
        sheet = workbook.create_sheet(f"List {number}")
        for word, _ in topic.words:
            sheet.append([word])
    workbook.save(tmp_path / "a.xlsx")
    read, _ = read_columns((tmp_path / "a.xlsx").read_bytes(), "a.xlsx", ReadOptions(), None)
    assert [list(each.words) for each in read] == [list(topic.words) for topic in lists]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", [w for name in ("farm", "weather", "music") for w, _ in themes.theme(name).words]),
        ("de", ["Hund", "Hase", "Maus"]),
        ("he", ["שלום", "לחם", "חלב"]),
        ("zh", ["学生", "生日", "日本"]),
        ("hu", ["alma", "labda", "asztal"]),
    ],
)
def test_a_crossword_book_has_an_example_that_holds_none_of_its_answers(language, words):
    clued = {word: f"Clue {number}" for number, word in enumerate(words)}
    puzzle = make_crossword(clued, language=language, groups=True, partial=True, effort=0.01)
    example = worked_example([puzzle])
    assert (len(example.words), example.fill_in) == (3, False)
    assert {w.letters for w in example.words}.isdisjoint(w.letters for w in puzzle.words)


def test_a_lists_file_lends_its_name_and_moves_no_grid(tmp_path):
    (tmp_path / "kitchen.txt").write_text("kettle\nspoon\noven", "utf-8")
    entries = [{"list": str(tmp_path / "kitchen.txt")}, {"words": ["kettle", "spoon", "oven"]}]
    named, typed = (make_book({"puzzles": [entry]}, seed=1).puzzles[0] for entry in entries)
    assert (named.title, named.grid) == ("Kitchen", typed.grid)
