"""The book's screen in the maker page."""

import json
import re

import pypdf
from hands import button
from making import paste, setting, shown
from playwright.sync_api import expect

LISTS = "Pets,Fruit,Trees\ncat,plum,oak\ndog,pear,elm\npony,lime,ash\nhamster,apple,willow\n"


def press(page, name):
    page.locator("dialog[open]").get_by_role("button", name=name, exact=True).click()


def status(page):
    return page.locator("#book-screen > [role=status]")


def open_book(page):
    expect(page.locator("#kinds input").first).to_be_attached()  # The page has started.
    page.get_by_role("button", name="Book", exact=True).click()


def add_lists(page, text=LISTS):
    file = {"name": "lists.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("#book-upload").set_input_files(file)


def puzzles(page, count):
    """Return the title and id of each puzzle, once all are made."""
    expect(page.locator("#book-editor")).to_have_count(0)
    expect(page.locator("#book-puzzles [data-puzzle]")).to_have_count(count)
    expect(status(page)).to_contain_text(f"Keys checked: {count} puzzle")
    return page.locator("#book-puzzles .summary").evaluate_all(
        "(all) => all.map((each) => [each.querySelector('b').textContent, each.dataset.puzzle])"
    )


def downloaded(page):
    """Return the text of the interior, and of the cover."""
    files = []
    page.on("download", lambda each: files.append(each))
    press(page, "Download book and cover")
    expect(status(page)).to_contain_text("Downloaded")
    while len(files) < 2:
        page.wait_for_timeout(50)
    return [" ".join(p.extract_text() for p in pypdf.PdfReader(f.path()).pages) for f in files]


def test_a_change_to_one_puzzle_leaves_the_others_and_survives_a_reload(open_page, served):
    page = open_page(served)
    open_book(page)
    add_lists(page)
    pets, fruit, trees = puzzles(page, 3)
    press(page, "Remove Pets")
    assert puzzles(page, 2) == [fruit, trees]
    press(page, "Undo")
    press(page, "Move down Pets")
    assert puzzles(page, 3) == [fruit, pets, trees]
    page.get_by_label("Number of Trees").fill("1")
    page.keyboard.press("Enter")
    assert puzzles(page, 3) == [trees, fruit, pets]

    press(page, "Shuffle Fruit")
    first, shuffled, last = puzzles(page, 3)
    assert (first, shuffled[0], last) == (trees, "Fruit", pets)
    assert shuffled != fruit
    press(page, "Edit Fruit")
    page.locator("#book-editor [name=title]").fill("Orchard")
    page.keyboard.press("Escape")
    assert puzzles(page, 3) == [trees, ["Orchard", shuffled[1]], pets]
    press(page, "Edit Trees")
    press(page, "Add a word")
    page.keyboard.type("yew")
    press(page, "Done")
    before = puzzles(page, 3)
    assert before[0] != trees
    assert before[1:] == [["Orchard", shuffled[1]], pets]

    press(page, "Edit Pets")
    page.locator("#book-editor [name=note]").fill("Half typed")
    page.reload()
    open_book(page)
    assert puzzles(page, 3) == before
    assert re.search("(?is)yew.*Orchard.*hamster.*Half typed", downloaded(page)[0])

    # My puzzles, and its file, have both the book that was handed out and the one in the making.
    press(page, "Remove Pets")
    press(page, "Close")
    button(page, "My puzzles").click()
    with page.expect_download() as event:
        press(page, "Save all to a file")
    page = open_page(served)
    button(page, "My puzzles").click()
    for added in "0 puzzles and 2 books", "0 puzzles":
        page.set_input_files("#restore", event.value.path())
        expect(page.locator("#library [role=status]")).to_have_text(f"Added {added}.")
    records = page.locator("#saved li")
    for text, count in ("Book · 2 puzzles", 2), ("Book · 3 puzzles · Handed out", 3):
        records.filter(has_text=text).get_by_text("Open").click()
        assert puzzles(page, count) == before[:count]
        press(page, "Close")
        button(page, "My puzzles").click()
        expect(records).to_have_count(2)
    records.filter(has_text="Handed out").get_by_text("Delete").click()
    press(page, "Close")
    button(page, "My puzzles").click()
    expect(records).to_contain_text(["Book · 2 puzzles"])
    expect(records).to_have_count(1)


def test_a_worksheet_keeps_the_picture_of_a_word_that_is_retyped(open_page, served):
    page = open_page(served)
    paste(page, "cat\ndog\npig")
    button(page, "Add pictures").click()
    page.get_by_role("radio", name="Worksheet").check()
    setting(page, "activity").select_option("match")
    shown(page)
    open_book(page)
    page.get_by_text("Add from My puzzles").click()
    expect(page.locator("#book-screen details li")).to_contain_text(re.compile(r"\d:\d\d"))
    press(page, "Add cat, dog, pig")
    expect(page.locator("#book-puzzles")).to_contain_text("Worksheet · Match")
    press(page, "Edit cat, dog, pig")
    for number, text in (0, "ca"), (0, "cat"), (1, "fox"):
        page.get_by_label("Word", exact=True).nth(number).fill(text)
    page.get_by_label("Clue", exact=True).nth(1).fill("It is red")
    press(page, "Done")
    puzzles(page, 1)
    press(page, "Edit cat, fox, pig")
    expect(page.locator("#book-editor td:last-child")).to_have_text(["🐈", "", "🐖"])


def test_saved_puzzles_and_lists_become_pages_and_a_cover(open_page, maker, serious_findings):
    page = open_page(maker, phone=True)
    expect(page.locator("#kinds input").first).to_be_attached()
    page.locator("#paste").fill("otter\nheron\ntrout")
    page.locator("#use-list").click()
    expect(page.locator("#paper")).to_have_attribute("data-puzzle", re.compile("."))
    shown = page.locator("#paper").get_attribute("data-puzzle")
    open_book(page)
    page.get_by_text("Add from My puzzles").click()
    press(page, "Add otter, heron, trout")
    puzzles(page, 1)
    add_lists(page)
    assert puzzles(page, 4)[0][1] == shown
    assert serious_findings(page) == []

    page.get_by_label("Pages and cover").check()
    cover = page.get_by_alt_text("The cover")
    plain = cover.get_attribute("src")
    page.get_by_text("Title, page size and cover").click()
    page.get_by_label("Book title").fill("Our Book")
    page.get_by_label("Cover design").select_option("wreath")
    page.get_by_label("Cover colours").select_option("plum")
    page.get_by_label("Back cover text").fill("Four for a wet day.")
    expect(cover).not_to_have_attribute("src", plain)
    expect(page.get_by_alt_text("Page 8", exact=True)).to_be_attached()
    assert serious_findings(page) == []
    interior, wrapper = downloaded(page)
    assert all(text in interior for text in ["Our Book", "Pets", "plum", "heron"])
    assert "Four for a wet day." in wrapper


def test_a_puzzle_that_fails_is_mended_where_it_stands(open_page, served):
    page = open_page(served)
    open_book(page)
    page.get_by_label("Make each list a").select_option("crossword")
    add_lists(page, "Good,Apart,Fine\ncat,cat,pear\ntar,dog,rope\nrat,elf,trap\n")
    expect(status(page)).to_contain_text("Puzzle 2:")
    press(page, "Edit Apart")
    labels = page.locator("dialog[open] label").all_text_contents()
    message = status(page).text_content()
    assert "`" not in message
    for name in re.findall("“(.*?)”", message):
        assert any(label.startswith(name) for label in labels), message
    page.locator("#book-editor [name=kind]").select_option(label="Word search")
    press(page, "Done")
    assert [title for title, _ in puzzles(page, 3)] == ["Good", "Apart", "Fine"]


def test_a_collection_fills_the_book_and_can_be_stopped(open_page, served):
    page = open_page(served)
    open_book(page)
    page.get_by_label("Add a collection").select_option("gardening")
    expect(page.locator("#book-puzzles [data-puzzle]").first).to_be_attached()
    press(page, "Cancel")
    expect(status(page)).to_have_text("Cancelled.")
    assert page.locator("#book-puzzles > li").count() >= 50
    expect(page.get_by_label("Book title")).to_have_value("Gardening")
    press(page, "Remove all")
    page.get_by_label("Add a collection").select_option("travel")
    expect(page.get_by_label("Book title")).not_to_have_value("Gardening")


def test_the_book_of_an_earlier_release_opens(open_page, served):
    rows = [{"text": word, "clue": "A clue", "picture": "", "form": ""} for word in ("cat", "tar")]
    lists = [{"title": "Pets", "rows": rows, "note": None}]
    earlier = {"settings": {"title": "Mine"}, "making": {"kind": "crossword"}, "lists": lists}
    page = open_page(served)
    page.evaluate("(book) => localStorage.setItem('gridproof:book', book)", json.dumps(earlier))
    page.reload()
    open_book(page)
    assert puzzles(page, 1)[0][0] == "Pets"
    expect(page.locator("#book-puzzles")).to_contain_text("Crossword")
    expect(page.get_by_label("Book title")).to_have_value("Mine")
