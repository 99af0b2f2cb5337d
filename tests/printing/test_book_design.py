"""A book's front matter, style, cover and parts."""

import re
from datetime import date
from pathlib import Path

import pytest
from PIL import Image
from support import ROOT, fonts_are_embedded, pdf_pages, pdf_texts

from gridproof import InputError, make_book
from gridproof._books.interior import broken_rules
from gridproof._output.options import paper_size

FARM = {"title": "Farm", "words": ["cow", "sheep", "horse", "goat"]}


def texts_of(book, tmp_path):
    return pdf_texts(*make_book(book, seed=1).save(tmp_path / "a.pdf"))


@pytest.mark.parametrize(("name", "inches"), [("adults", 0.0025), ("children", 0.002252)])
def test_the_examples_meet_the_rules_and_their_covers_fit(name, inches, tmp_path):
    quick = {"copies": 2, "effort": 0.02} if name == "adults" else {"effort": 0.02}
    book = make_book(ROOT / f"examples/{name}.toml", strict=True, **quick)
    interior, cover = book.save(tmp_path / "a.pdf", cover=tmp_path / "cover.pdf")
    (page,), (width, height) = pdf_pages(cover), pdf_pages(interior)[0].get_size()
    size = 2 * width + 18 + 72 * inches * book.pages, height + 18
    assert (page.get_size(), fonts_are_embedded(page)) == (pytest.approx(size, abs=0.01), True)
    assert "The Gridproof developers" in pdf_texts(cover)[0]
    right, bottom = 9 + width - 18, 9 + height - 18  # a quarter inch from the spine and the foot
    barcode = page.render(scale=1).to_pil().crop((right - 143, bottom - 85, right - 1, bottom - 1))
    assert barcode.convert("L").getextrema() == (255, 255)


@pytest.mark.parametrize(("copies", "mentions"), [(20, 2), (80, 3)])
def test_the_spine_has_text_when_there_is_room(copies, mentions, tmp_path):
    book, notes = (
        make_book({"title": "Acres", "size": 5, "puzzles": [FARM | {"copies": copies}]}),
        [],
    )
    _, cover = book.save(tmp_path / "a.pdf", cover=tmp_path / "b.pdf", on_note=notes.append)
    assert pdf_texts(cover)[0].count("Acres") == mentions
    assert any("too thin" in note for note in notes) == (mentions == 2)


def test_a_book_with_its_own_files_reprints_from_its_documents(cli):
    Image.new("RGB", (400, 600), "red").save("front.png")
    Image.new("RGB", (40, 20), "blue").save("mark.png")
    Path("mine.toml").write_text('head = "{author}: {section}"')
    Path("book.toml").write_text(
        'author = "Us"\nstyle = "mine.toml"\nlogo = "mark.png"\ncover_image = "front.png"\n'
        'wording = { find = "Hunt." }\n[[puzzles]]\nsection = "Fields"\ntheme = "days"\n'
        'wording = { all-ways = "Any way." }\n[[puzzles]]\ntheme = "months"\n'
    )
    result = cli("book", "book.toml", "--documents", "saved", "--cover", "c.pdf", "-o", "a.pdf")
    assert (result.status, "A sharp one has 2588x3375 pixels" in result.err) == (0, True)
    assert pdf_pages("c.pdf")[0].render().to_pil().getpixel((1240, 450))[:3] == (255, 0, 0)
    days, months = (text for text in pdf_texts("a.pdf") if "Hunt." in text)
    assert ("Hunt. Any way." in days, "Any way." in months) == (True, False)
    assert "Us: Fields" in months
    for name in ("front.png", "mark.png", "mine.toml"):
        Path(name).unlink()
    assert cli("book", "saved/book.toml", "--cover", "d.pdf", "-o", "b.pdf").status == 0
    for first, again in ("ab", "cd"):
        assert Path(f"{first}.pdf").read_bytes() == Path(f"{again}.pdf").read_bytes()


def test_the_front_matter(tmp_path):
    book = {"author": "Us", "introduction": "Welcome.\nEnjoy.", "puzzles": [FARM]}
    _, notice, _, introduction, how, *_ = texts_of(book, tmp_path)
    assert f"© {date.today().year} Us" in notice
    assert introduction.startswith("Introduction Welcome. Enjoy.")
    assert ("Example" in how, "Answers" in how, "goat" in how) == (True, True, True)
    assert "© 1999 Us" in texts_of(book | {"year": 1999}, tmp_path)[1]


def test_the_example_gives_no_clue_away(tmp_path):
    clues = {"whisk": "Beats eggs", "oven": "Where it bakes", "icing": "Cake topping"}
    book = make_book({"puzzles": [FARM, {"kind": "crossword", "words": clues}]}, seed=1)
    book.save(tmp_path / "a.pdf")
    how = " ".join(text for text in pdf_texts(tmp_path / "a.pdf") if "Example" in text)
    assert ("Across" in how, any(clue in how for clue in clues.values())) == (True, False)


@pytest.mark.parametrize("count", [60, 170])
def test_contents_take_at_most_two_pages(count, tmp_path):
    puzzles = [{"title": f"Field {n}", "words": ["cow", f"a{n}"], "size": 4} for n in range(count)]
    texts = texts_of({"trim": "6x9", "puzzles": puzzles}, tmp_path)
    contents = [text for text in texts if text.startswith("Contents")]
    assert 1 <= len(contents) <= 2
    assert ("Field 59" if count == 60 else "161–170") in contents[-1]


def test_the_classic_style_gives_instructions_where_they_change(tmp_path):
    puzzles = [FARM | {"copies": 3}, FARM | {"directions": "easy", "copies": 2}]
    texts = texts_of({"style": "classic", "puzzles": puzzles}, tmp_path)
    given = ["Find and circle" in text for text in texts if re.search(r"No\. \d", text)]
    assert given == [True, False, False, True, False]


def test_a_spreadsheet_gives_notes_and_pictures(tmp_path):
    rows = (
        "Title,Word,Picture,Fun fact\nFarm,cow,🐄,Cows have friends.\n,pig,🐖,\nSea,eel,,\n,cod,,"
    )
    (tmp_path / "a.csv").write_text(rows, "utf-8")
    book = make_book(tmp_path / "a.csv")
    assert [word.picture for word in book.puzzles[0].words] == ["🐄", "🐖"]
    texts = [text for text in pdf_texts(*book.save(tmp_path / "a.pdf")) if "No. " in text]
    assert ["Cows have friends." in text for text in texts] == [True, False]


def test_a_book_writes_its_parts(tmp_path):
    book = make_book({"puzzles": [FARM, FARM | {"kind": "crossword", "groups": True}]})
    _, *files = book.save(tmp_path / "a.pdf", parts=tmp_path / "parts", dpi=50)
    names = [f"00{n}-{part}.png" for n in (1, 2) for part in ("grid", "key", "list")]
    assert [file.name for file in files] == names
    assert Image.open(files[3]).size == Image.open(files[4]).size


@pytest.mark.parametrize(
    ("trim", "stock", "pages", "broken"),
    [
        ("9x12", "white", 100, "trim is 9x12 in"),
        ("4x5.9", "white", 100, "trim is 4x5.9 in"),
        ("8.5x8.5", "white", 700, "allows 590"),
        ("216x279mm", "white", 700, "allows 590"),
        ("215.9x279.4mm", "white", 592, "allows 590"),
        ("8.25x8.25", "white", 802, "allows 800"),
        ("8.25x8.25", "white", 800, ""),
        ("a4", "white", 780, ""),
        ("a4", "white", 782, "allows 780"),
        ("a4", "cream", 732, "allows 730"),
        ("a4", "colour", 592, "allows 590"),
        ("8.5x11", "cream", 552, "allows 550 on cream"),
        ("6x9", "cream", 778, "allows 776"),
        ("6x9", "colour", 828, ""),
        ("6x9", "standard-colour", 70, "72 or more"),
        ("6x9", "standard-colour", 602, "allows 600"),
    ],
)
def test_the_printers_limits(trim, stock, pages, broken):
    rules = broken_rules(paper_size(trim), pages, stock)
    assert [broken in rule for rule in rules] == [True] * bool(broken)


def test_an_unknown_key_gets_the_nearest_and_no_list():
    with pytest.raises(InputError) as caught:
        make_book({"writer": "Us", "puzzles": [FARM | {"how_many": 2}]})
    assert (str(caught.value).count("Did you mean"), len(str(caught.value)) < 250) == (2, True)


def test_the_example_gives_away_no_scrambled_word(tmp_path):
    entry = {"words": "otter,heron,newt,vole,toad", "show": "scrambled"}
    make_book({"seed": 1, "puzzles": [entry]}).save(tmp_path / "a.pdf")
    (how,) = (text for text in pdf_texts(tmp_path / "a.pdf") if "Example" in text)
    assert [word for word in entry["words"].split(",") if word in how.lower()] == []


@pytest.mark.parametrize("how_to_play", [True, False])
def test_instructions_that_every_puzzle_shares_are_on_how_to_play(tmp_path, how_to_play):
    entries = {"puzzles": [{"theme": "farm", "pick": 5, "copies": 2, "directions": "hard"}]}
    book = make_book(entries, style="classic", how_to_play=how_to_play, seed=1)
    texts = pdf_texts(*book.save(tmp_path / "a.pdf"))
    (page,) = (text for text in texts if "backwards" in text)
    assert ("How to Play" in page, "No. 1" in page) == (how_to_play, not how_to_play)


@pytest.mark.parametrize(("large_print", "letters"), [(True, 3), (False, 25)])
def test_a_large_print_key_has_only_the_words_letters(tmp_path, large_print, letters):
    entries = {"puzzles": [{"words": ["cow"], "size": 5, "title": "farm"}]}
    book = make_book(entries, large_print=large_print, title="x", seed=1)
    key = [text for text in pdf_texts(*book.save(tmp_path / "a.pdf")) if "Answers" in text][-1]
    assert sum(map(str.isupper, key.replace("Answers", "").replace("Page", ""))) == letters
