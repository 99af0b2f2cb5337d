"""The maker page never undoes a teacher's work, and offers clues, weeks, wheels and collections."""

import base64
import io
import random
import re

import pytest
from hands import button
from making import LIST, download, paste, places, setting, shown, upload, words
from PIL import Image
from playwright.sync_api import expect
from support import pdf_texts

import gridproof

TEN = "otter heron stream reeds trout badger willow pebble meadow ripple".split()
TWELVE = "mouse rabbit horse kitten puppy parrot turtle sheep goat duck spider monkey".split()
KEY_PAUSE = 400  # milliseconds, which is longer than the page waits before it makes a puzzle


@pytest.fixture
def page(open_page, served, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return open_page(served)


def choose(page, kind):
    page.get_by_role("radio", name=kind).check()


def cell(page, label):
    return page.get_by_label(label, exact=True)


def table(page):
    clues = page.locator("#rows .clue").evaluate_all("(all) => all.map((n) => n.value)")
    return list(zip(words(page), clues, strict=False))


def code_of(puzzle_id):
    return f"{puzzle_id[:4]}-{puzzle_id[4:8]}".upper()


def handed_out(page):
    """The codes that My puzzles lists as handed out."""
    button(page, "My puzzles").click()
    codes = re.findall(r"Handed out .* · (\w{4}-\w{4})", page.locator("#saved").inner_text())
    page.keyboard.press("Escape")
    return sorted(codes)


def test_a_half_typed_word_leaves_no_trace(page):
    choose(page, "Crossword")
    setting(page, "seed").fill("1")
    paste(page, "\n".join(TEN))
    before = places(page)
    cell(page, "Word 11").press_sequentially("pud", delay=KEY_PAUSE)
    shown(page)
    page.reload()
    cell(page, "Word 11").focus()
    page.keyboard.press("End")
    page.keyboard.type("dle", delay=KEY_PAUSE)
    slowly, after = shown(page), places(page)
    shifts = {
        (now[0] - was[0], now[1] - was[1])
        for word in TEN
        for was, now in zip(before[word], after[word], strict=True)
    }
    assert len(shifts) == 1
    button(page, "Undo").click()
    assert places(page) == before
    cell(page, "Word 11").fill("puddle")
    assert shown(page) == slowly


def test_words_and_clues_are_swapped_in_the_table(page):
    paste(page, "dog - perro\ncat - gato\ncow - vaca\n")
    cell(page, "Word 4").fill("fish-pez")
    page.reload()
    button(page, "Swap words and clues").click()
    assert table(page) == [("perro", "dog"), ("gato", "cat"), ("vaca", "cow"), ("fish-pez", "")]
    expect(page.locator("#notes")).to_contain_text('no clue to swap for "fish-pez"')
    button(page, "Undo").click()
    cell(page, "Word 4").fill("fish")
    cell(page, "Clue 4").fill("pez")
    button(page, "Swap words and clues").click()
    assert list(places(page)) == ["perro", "gato", "vaca", "pez"]


def test_reading_a_list_again_keeps_settings_and_edits(page):
    paste(page, "dog\tperro\ncat\tgato\ncow\tvaca\n")
    shown(page)
    choose(page, "Crossword")
    setting(page, "title").fill("Animales")
    chosen = {"level": "2", "language": "es"}
    for name, value in chosen.items():
        setting(page, name).select_option(value)
    cell(page, "Word 4").fill("toro")
    cell(page, "Clue 3").fill("It gives milk")
    button(page, "Not read as you meant?").click()
    page.locator("#reader [name=word_column]").select_option("2")
    page.locator("#reader [name=clue_column]").select_option("1")
    expect(page.locator("#reader-rows td").nth(1)).to_have_text("dog")
    button(page, "Use these words").click()
    read_again = [("perro", "dog"), ("gato", "cat"), ("vaca", "cow")]
    assert table(page) == [*read_again, ("cow", "It gives milk"), ("toro", "")]
    expect(page.get_by_role("radio", name="Crossword")).to_be_checked()
    for name, value in (chosen | {"title": "Animales"}).items():
        expect(setting(page, name)).to_have_value(value)


def test_what_was_handed_out_is_kept_and_a_link_is_kept_once(page, open_page):
    paste(page, LIST)
    first = shown(page)
    download(page, "txt")
    download(page, "json")
    button(page, "Shuffle").click()
    second = shown(page)
    button(page, "Share").click()
    expect(page.locator("#sharing")).to_be_visible()
    link = page.locator("#edit-link").input_value()
    page.keyboard.press("Escape")
    assert handed_out(page) == sorted(map(code_of, [first, second]))
    button(page, "My puzzles").click()
    expect(page.locator("#saved li")).to_have_count(2)
    page.locator("#saved li", has_text=code_of(first)).get_by_text("Open").click()
    assert shown(page) == first
    button(page, "Remove word 1").click()
    assert handed_out(page) == sorted(map(code_of, [first, second]))

    colleague = open_page(link)
    assert shown(colleague) == second
    again = open_page(link, beside=colleague)
    assert shown(again) == second
    button(again, "My puzzles").click()
    expect(again.locator("#saved li")).to_have_count(1)


def test_each_kind_keeps_its_own_layout(page):
    choose(page, "Crossword")
    paste(page, LIST)
    shown(page)
    button(page, "More layouts").click()
    button(page, "Layout 3").click()
    picked = shown(page)
    choose(page, "Word search")
    button(page, "Shuffle").click()
    setting(page, "size").fill("14")
    search = shown(page)
    choose(page, "Crossword")
    assert shown(page) == picked
    choose(page, "Word search")
    assert shown(page) == search
    expect(setting(page, "size")).to_have_value("14")


def test_a_found_picture_follows_its_word(page):
    paste(page, "cat\npie\ndog\n")
    button(page, "Add pictures").click()
    expect(cell(page, "Emoji 2")).to_have_value("🥧")
    cell(page, "Emoji 3").fill("⭐")
    cell(page, "Word 3").fill("dogs")
    cell(page, "Word 1").fill("goat")
    cell(page, "Word 4").press_sequentially("carrot", delay=KEY_PAUSE)
    pictures = [word.picture for word in gridproof.load(download(page, "json")).words]
    assert pictures == ["🐐", "🥧", "⭐", "🥕"]
    setting(page, "language").select_option("es")
    shown(page)
    expect(cell(page, "Emoji 2")).not_to_have_value("🥧")
    expect(cell(page, "Emoji 3")).to_have_value("⭐")


def test_a_levelled_set_has_the_puzzle_on_show_and_true_levels(page):
    setting(page, "seed").fill("1")
    paste(page, "\n".join(TEN))
    setting(page, "size").fill("20")
    setting(page, "directions").select_option("hard")
    for level in 1, 5:
        setting(page, f"level{level}").fill("1")
    lines = download(page, "json").read_text("utf-8").splitlines()
    plain = [gridproof.make_wordsearch(TEN, level=level, seed=1).id for level in (1, 5)]
    assert [re.search(r'"id": ?"(\w+)"', line)[1] for line in lines] == [shown(page), *plain]


def test_a_new_list_inherits_the_paper_but_no_language_or_missing_key(page):
    choose(page, "Crossword")
    paste(page, "perro: dog\ngato: cat\ntoro: bull\n")
    shown(page)
    for name, value in {"language": "es", "sheet_language": "es", "keys": "none"}.items():
        setting(page, name).select_option(value)
    setting(page, "paper").select_option("a5")
    expect(page.locator("#sheet")).to_contain_text("Crucigrama")
    paste(page, "\n".join(TEN), "Start a new puzzle")
    expect(cell(page, "Word 1")).to_have_value("otter")
    sheet, key = pdf_texts(download(page, "pdf"))
    assert ("Crossword" in sheet, "Answers" in key) == (True, True)
    expect(setting(page, "paper")).to_have_value("a5")


def test_large_photos_are_kept_and_restored_from_a_file(page, open_page, served):
    page.evaluate("() => { navigator.storage.persist = () => { window.hasAsked = true; }; }")
    paste(page, "\n".join(TEN[:7]))
    shown(page)
    assert page.evaluate("window.hasAsked")
    for number in range(1, 8):
        photo, noise = io.BytesIO(), random.Random(number).randbytes(400 * 400 * 3)
        Image.frombytes("RGB", (400, 400), noise).save(photo, "png")
        upload(page, "own.png", photo.getvalue(), f"[aria-label='Picture file {number}']")
    expect(page.locator("#sheet img")).to_have_count(7)
    made = shown(page)
    expect(page.locator("#failure")).to_be_hidden()
    page.reload()
    expect(page.locator("#rows img:visible")).to_have_count(7)
    button(page, "My puzzles").click()
    with page.expect_download() as event:
        button(page, "Save all to a file").click()
    assert event.value.path().stat().st_size > 5_300_000  # more than localStorage holds

    other = open_page(served)
    button(other, "My puzzles").click()
    upload(other, "list.txt", b"cat", "#restore")
    expect(other.locator("#library [role=status]")).to_contain_text("not a file of My puzzles")
    for added in "1 puzzle", "0 puzzles":
        other.set_input_files("#restore", event.value.path())
        expect(other.locator("#library [role=status]")).to_have_text(f"Added {added}.")
    button(other, "Open otter").click()
    assert shown(other) == made
    expect(other.locator("#sheet img")).to_have_count(7)


def test_escape_closes_every_dialog(page):
    paste(page, LIST)
    for name in "Not read as you meant?", "My puzzles", "Book", "Share", "Play":
        shown(page)
        button(page, name).first.click()
        expect(page.locator("dialog[open]")).to_have_count(1)
        if name == "Play":
            page.frame_locator("#game iframe").locator("[data-at]").first.click()
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open]")).to_have_count(0)


# A headless browser has no print window, so this records the PDF that one is asked to print.
PRINTER = """() => {
  Object.defineProperty(navigator, "pdfViewerEnabled", { value: true });
  const { set } = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "srcdoc");
  new MutationObserver(() => {
    const frame = document.querySelector(".printer:not([srcdoc])");
    if (!frame) return;
    const print = () => { window.printed = frame.src; };
    Object.defineProperty(frame, "contentWindow", { value: { print } });
    set.call(frame, "");
  }).observe(document.body, { childList: true, subtree: true });
}"""
PRINTED = """async () => (await import("./dom.js")).base64Of(await (await fetch(printed)).blob())"""


def test_print_gives_the_downloads_pdf_and_keeps_the_puzzle(page, tmp_path):
    page.evaluate(PRINTER)
    paste(page, LIST)
    made = shown(page)
    button(page, "Print").click()
    page.wait_for_function("() => window.printed")
    (tmp_path / "printed.pdf").write_bytes(base64.b64decode(page.evaluate(PRINTED)))
    assert handed_out(page) == [code_of(made)]
    assert pdf_texts("printed.pdf") == pdf_texts(download(page, "pdf"))


def test_twelve_bare_words_become_a_week_on_a_phone(
    open_page, served, tmp_path, monkeypatch, serious_findings
):
    monkeypatch.chdir(tmp_path)
    page = open_page(served, phone=True)
    expect(page.locator("#kinds label:visible")).to_have_text(["Word search", "Crossword"])
    paste(page, "\n".join(TWELVE))
    cell(page, "Clue 2").fill("My own clue")
    button(page, "Suggest clues").click()
    expect(page.locator(".clue.suggested")).to_have_count(11)
    expect(cell(page, "Clue 2")).to_have_value("My own clue")
    assert cell(page, "Clue 1").bounding_box()["width"] > 300
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(cell(page, "Clue 1")).to_have_value(re.compile("animal"))
    cell(page, "Other meanings 1").select_option(index=1)
    expect(cell(page, "Clue 1")).to_have_value(re.compile("click"))
    cell(page, "Clue 3").fill("It neighs")
    for number, word in (3, "pony"), (4, "hamster"):
        cell(page, f"Word {number}").fill(word)
    assert table(page)[2:4] == [("pony", "It neighs"), ("hamster", "")]
    button(page, "Suggest clues").click()
    expect(page.locator(".clue.suggested")).to_have_count(10)

    cell(page, "Word 1").press("x")
    cell(page, "Word 1").fill("mouse")
    choose(page, "Worksheet")
    for _ in range(2):
        button(page, "Swap words and clues").click()
    expect(page.locator(".clue.suggested")).to_have_count(10)
    expect(page.locator(".sentence.suggested")).to_have_count(12)
    expect(cell(page, "Clue 1")).to_have_value(re.compile("click"))
    cell(page, "Sentence 3").fill("I ride my pony to school.")
    setting(page, "activity").select_option("sentences")
    expect(page.locator("#sheet")).to_contain_text("I ride my")
    cell(page, "Word 13").press_sequentially("o")
    page.keyboard.press("Enter")
    added, last = (cell(page, label).bounding_box() for label in ("Clue 13", "Word 14"))
    assert added["y"] + added["height"] <= last["y"]
    button(page, "Remove word 13").click()
    choose(page, "A week of sheets")
    expect(page.locator("#status")).to_contain_text("6 sheets")
    made = shown(page)
    assert serious_findings(page) == []
    page.reload()
    assert download(page, "pdf").name == "week.pdf"
    texts = pdf_texts("week.pdf")
    assert (len(texts), code_of(made) in texts[0], "I ride my" in texts[5]) == (12, True, True)
    setting(page, "copies").fill("2")
    texts = pdf_texts(download(page, "pdf"))
    assert [n for n, text in enumerate(texts[:12]) if "I ride my" in text] == [10, 11]


def test_a_worksheet_is_edited_downloaded_and_printed_by_the_browser(page):
    paste(page, LIST)
    shown(page)
    choose(page, "Worksheet")
    expect(page.locator("#status")).to_have_text("Key checked: 6 words")
    page.pdf()
    printed = shown(page)
    cell(page, "Word 2").fill("egret")
    expect(page.locator("#warnings")).to_contain_text('added "egret"; removed "heron"')
    sheet = gridproof.load(download(page, "json"))
    assert "egret" in [word.text for word in sheet.words]
    assert handed_out(page) == sorted(map(code_of, [printed, sheet.id]))


def test_a_wheel_has_its_own_controls_and_a_collection_gives_a_list(page):
    setting(page, "size").fill("20")
    button(page, "More kinds").click()
    choose(page, "Letter wheel")
    expect(setting(page, "size")).to_have_value("")
    page.get_by_label("Letters in the ring").fill("4")
    small = gridproof.load(download(page, "json"))
    assert len(small.letters) == 4
    cell(page, "Letters").fill("zzqx")
    expect(page.locator("#status")).to_contain_text("no everyday word")
    cell(page, "Letters").fill("team")
    made = shown(page)
    setting(page, "title").fill("Spin")
    wheel = gridproof.load(download(page, "json"))
    assert (wheel.kind, wheel.id, wheel.title) == ("wheel", made, "Spin")
    assert sorted(wheel.letters) == sorted("TEAM")
    choose(page, "Word search")
    expect(setting(page, "size")).to_have_value("20")
    setting(page, "title").fill("")
    page.select_option("#theme", label="Days Gone By…")
    expect(setting(page, "title")).to_have_value("Wash Day")
    (index,) = page.select_option("#collection", index=7)
    title = page.locator(f"#collection [value='{index}']").inner_text()
    assert gridproof.load(download(page, "json")).title == title != "Wash Day"
    assert handed_out(page) == sorted(map(code_of, [small.id, made, shown(page)]))


def test_random_actions_lose_nothing(page):
    """Each state is the table, the title, the kind, and the grid that each kind last showed."""
    chance, kinds, given = random.Random(3), ["Word search", "Crossword"], set()
    rows = list(zip(TEN[:5], TEN[5:], strict=True))
    setting(page, "seed").fill("1")
    setting(page, "paper").select_option("a5")
    paste(page, "".join(f"{word}: {clue}\n" for word, clue in rows))
    states, spare = [(rows, "", kinds[0], {kinds[0]: shown(page)})], list(TWELVE)
    actions = ["word", "clue", "title", "swap", "shuffle", "kind", "undo", "reload", "download"] * 4
    chance.shuffle(actions)
    typed_in = None
    for number, action in enumerate(actions):
        rows, title, kind, grids = states[-1]
        if action == "word":
            rows = [*rows, (spare.pop(), "")]
            cell(page, f"Word {len(rows)}").press_sequentially(rows[-1][0], delay=60)
        elif action == "clue":
            rows = [(rows[0][0], spare.pop()), *rows[1:]]
            cell(page, "Clue 1").fill(rows[0][1])
        elif action == "title":
            setting(page, "title").fill(title := f"Title {number}")
        elif action == "swap":
            rows = [(clue, word) if clue else (word, clue) for word, clue in rows]
            button(page, "Swap words and clues").click()
        elif action == "shuffle":
            button(page, "Shuffle").click()
        elif action == "kind":
            choose(page, kind := kinds[kind == kinds[0]])
        elif action == "undo" and len(states) > 1:
            button(page, "Undo").click()
            states.pop()
            (rows, title, kind, grids), typed_in = states[-1], None
        elif action == "reload":
            page.reload()
        elif action == "download":
            given.add(gridproof.load(download(page, "json")).id)

        if action in ("word", "swap"):
            grids = {kind: shown(page)}
        elif action == "shuffle" or kind not in grids:
            grids = grids | {kind: shown(page)}
        if action not in ("undo", "reload", "download"):
            if (
                action == typed_in in ("clue", "title")
            ):  # More typing in one field is the same step.
                states.pop()
            states, typed_in = [*states, (rows, title, kind, grids)], action
        assert (shown(page), table(page)) == (grids[kind], rows), (number, action)
        expect(page.get_by_role("radio", name=kind)).to_be_checked()
        expect(setting(page, "title")).to_have_value(title)
        expect(setting(page, "paper")).to_have_value("a5")
    assert set(handed_out(page)) == set(map(code_of, given))
