"""The maker page, under `serve` and as a static site, which is slow to load: so tests are long."""

import base64
import io
import json
import random
import re
import zipfile
import zlib
from pathlib import Path

import pytest
from hands import button, by_pointer, expect_win, in_view
from lists import xlsx
from making import LIST, MARKUP, download, paste, places, setting, shown, upload, words
from PIL import Image
from playwright.sync_api import expect
from support import RIVER, pdf_texts

import gridproof


@pytest.fixture(autouse=True)
def _folder_for_downloads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def link_to(document):
    """As the first release wrote it."""
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(document).encode()))
    return "#puzzle=" + packed.decode().rstrip("=")


def test_a_chosen_layout_is_kept_through_everything(open_page, served, cli, serious_findings):
    page = open_page(served, phone=True)
    page.get_by_role("radio", name="Crossword").check()
    paste(page, LIST)
    shown(page)
    expect(setting(page, "title")).to_have_value("By the River")
    expect(page.locator("#sheet")).to_contain_text(MARKUP)
    offered = []
    for _ in range(2):
        button(page, "More layouts").click()
        shown(page)
        expect(page.locator("#cancel")).to_be_hidden()
        offered.append(page.locator("#layouts").inner_html())
    assert offered[0] != offered[1]
    button(page, "Layout 3").click()
    chosen = shown(page)
    assert chosen == button(page, "Layout 3").get_attribute("data-puzzle")
    assert serious_findings(page) == []

    setting(page, "word_bank").select_option("true")
    setting(page, "title").fill("Río: 1/2")
    setting(page, "paper").select_option("a4")
    setting(page, "style").select_option("classic")
    page.get_by_label("Clue 2").fill("A grey bird")
    page.get_by_role("radio", name="Word search").check()
    page.get_by_role("radio", name="Crossword").check()
    page.reload()
    assert shown(page) == chosen
    page.select_option("#theme", "farm")
    assert shown(page) != chosen
    button(page, "Undo").click()
    assert shown(page) == chosen

    pdf, saved = download(page, "pdf"), download(page, "json")
    assert pdf.name == "Río 1 2.pdf"
    look = {"word_bank": True, "paper": "a4", "style": "classic"}
    assert json.loads(saved.read_text("utf-8"))["look"] == look
    cli("render", saved, "-o", "own.pdf")
    assert pdf_texts(pdf) == pdf_texts("own.pdf")
    assert ["A grey bird" in text for text in pdf_texts(pdf)] == [True, False]
    page.get_by_label("Key", exact=True).check()
    assert ["Answers" in text for text in pdf_texts(download(page, "pdf"))] == [True]

    page.get_by_label("Word 7", exact=True).fill("चिड़िया")
    expect(page.locator("#rows .beside")).to_contain_text("shares no letter")
    in_view(page.locator("#status.problem"))
    assert not re.search("--|`", page.locator("#status").inner_text())
    expect(page.locator("#download")).to_be_disabled()
    button(page, "Remove word 7").click()
    assert shown(page) == chosen


def test_a_class_set_from_paste_to_pdf(open_page, served):
    page = open_page(served)
    paste(page, LIST)
    first = shown(page)
    setting(page, "copies").fill("2")
    assert (
        len(codes := set(re.findall(r"\w{4}-\w{4}", " ".join(pdf_texts(download(page, "pdf"))))))
        == 2
    )
    assert f"{first[:4]}-{first[4:8]}".upper() in codes
    for level in 1, 5:
        setting(page, f"level{level}").fill("2")
    setting(page, "copies").fill("0")
    setting(page, "keys").select_option("none")
    texts = pdf_texts(download(page, "pdf"))
    assert [(text.count("•"), "heron" in text) for text in texts] == [(1, True)] * 2 + [
        (5, True)
    ] * 2


def test_lists_are_read_once_and_no_setting_outlives_its_list(open_page, served, cli):
    page = open_page(served, phone=True)
    expect(page.locator("#theme option")).to_have_count(56)
    upload(
        page, "a.csv", 'Word;Clue\r\nniño;"Says ""hola"""\r\nWashington, D.C.;\r\n'.encode("cp1252")
    )
    shown(page)
    assert words(page) == ["niño", "Washington, D.C."]
    setting(page, "size").fill("5")
    expect(page.locator("#rows .beside")).to_contain_text("Washington, D.C.")
    setting(page, "size").fill("")
    setting(page, "pick").fill("1")

    paste(page, "hond dog\nkat cat\nvis fish\nkoe cow\n", "Start a new puzzle")
    expect(page.locator("#reader")).to_be_visible()
    assert not re.search("--|`", page.locator("#reader").inner_text())
    expect(page.locator("#reader-question ~ #reader-cards button")).to_have_count(3)
    page.locator("#reader-cards button").first.click()
    expect(page.get_by_label("Clue 1")).to_have_value("dog")
    assert list(places(page)) == ["hond", "kat", "vis", "koe"]

    sheets = {"One": [["ant"], ["bee"], ["fly"]], "Two": [["oak"], ["elm"], ["ash"], ["yew"]]}
    upload(page, "a.xlsx", xlsx(**sheets))
    expect(page.get_by_label("Word 1", exact=True)).to_have_value("ant")
    button(page, "Not read as you meant?").click()
    page.locator("#reader [name=sheet]").select_option("Two")
    expect(page.locator("#reader-rows td").first).to_have_text("oak")
    button(page, "Use these words").click()
    before = places(page)
    page.get_by_label("Word 2", exact=True).fill("fir")
    after = places(page)
    assert (after.pop("fir") and after) == {word: before[word] for word in ("oak", "ash", "yew")}

    paste(page, "1. because\n2. although\n3. cat\n", "Start a new puzzle")
    expect(page.get_by_label("Word 1", exact=True)).to_have_value("because")
    button(page, "Add pictures").click()
    expect(page.get_by_label("Emoji 3")).not_to_have_value("")
    page.get_by_label("Word 4", exact=True).fill("eel: Long and thin")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Clue 4")).to_have_value("Long and thin")
    page.get_by_label("Word 4", exact=True).fill("eel(s)")
    expect(page.locator("#warnings")).to_contain_text("only EEL")
    picture = io.BytesIO()
    Image.new("RGB", (900, 600), "red").save(picture, "png")
    upload(page, "own.png", picture.getvalue(), "[aria-label='Picture file 1']")
    expect(page.locator("#sheet img")).to_have_count(2)
    setting(page, "size").fill("60")
    setting(page, "large_print").check()
    expect(page.locator("#warnings")).to_contain_text("too big for “Large print”")


def test_links_and_the_pages_own_files_open_again(open_page, served, cli):
    page = open_page(served)
    page.get_by_role("radio", name="Crossword").check()
    paste(page, LIST)
    made = shown(page)
    setting(page, "lowercase").check()
    setting(page, "reveal").select_option("false")
    assert zipfile.ZipFile(download(page, "zip")).namelist() == ["imsmanifest.xml", "index.html"]
    files = [download(page, choice) for choice in ("json", "ipuz", "puz", "jpz")]
    button(page, "Share").click()
    expect(page.locator("#local")).to_be_visible()
    pupil, editing = (page.locator(f"#{who}-link").input_value() for who in ("pupil", "edit"))
    page.locator("#sharing").get_by_role("button", name="Close").click()

    game = open_page("data:,", phone=True)
    fetched = []
    game.on("request", lambda request: fetched.append(request.url.split("#")[0]))
    game.goto(pupil)
    for word in (puzzle := gridproof.load(files[0])).across + puzzle.down:
        expect(game.locator(".cursor")).to_be_visible()
        game.locator(".clues li", has_text=word.clue).click()
        game.keyboard.type(word.text)
    expect(game.locator(".win")).to_be_visible()
    assert game.locator(".grid span").first.inner_text().islower()
    assert (fetched, button(game, "Hint").count()) == ([f"{served}play.html"], 0)
    game.goto(pupil[:-20])
    expect(game.get_by_role("alert")).to_contain_text("cut short")

    setting(page, "lowercase").uncheck()
    for file in files:
        button(page, "New").click()
        page.set_input_files("#upload", file)
        assert shown(page) == made
        expect(setting(page, "lowercase")).to_be_checked()  # The first file restores it.
        page.get_by_label("Clue 1").fill("Changed")
        assert shown(page) == made
    search = gridproof.make_wordsearch(RIVER, directions="easy", message="Hello", seed=1)
    button(page, "New").click()
    page.goto(served + link_to(search.to_dict()))
    assert (shown(page), words(page)) == (search.id, [word.text for word in search.words])
    setting(page, "title").fill("Renamed")
    assert gridproof.load(download(page, "json")).directions == search.directions
    assert shown(page) == search.id
    setting(page, "lowercase").uncheck()
    page.goto(editing)
    expect(setting(page, "lowercase")).to_be_checked()
    expect(page.locator("#paper")).to_have_attribute("data-puzzle", made)
    wrong = search.to_dict() | {"grid": [["X"] * search.size.columns] * search.size.rows}
    page.goto(served + link_to(wrong))
    expect(page.locator("#status")).to_contain_text("refuted")


def test_the_example_kind_is_made_edited_reopened_and_shared(open_page, served_with_tally):
    page = open_page(served_with_tally)
    button(page, "More kinds").click()
    page.get_by_role("radio", name="Tally").check()
    expect(page.locator("main [name=size]")).to_have_count(0)
    setting(page, "initial").check()
    paste(page, "otter\noctopus\nowl\n")
    expect(page.locator("#sheet")).to_contain_text("How many times is O")
    before = shown(page)

    page.get_by_label("Word 4", exact=True).fill("oxbow")
    expect(page.locator("#sheet")).to_contain_text("oxbow")
    expect(page.locator("#key")).to_contain_text("It is there 6 times")
    setting(page, "style").select_option("classic")
    made, saved = shown(page), download(page, "json")
    assert made != before
    assert "OXBOW" in pdf_texts(download(page, "pdf"))[0]

    other = open_page(served_with_tally)
    expect(other.get_by_role("radio", name="Word search")).to_be_checked()
    other.set_input_files("#upload", saved)
    assert (shown(other), words(other)) == (made, ["otter", "octopus", "owl", "oxbow"])
    expect(other.get_by_role("radio", name="Tally")).to_be_checked()
    expect(other.get_by_label("Count a first letter")).to_be_checked()
    expect(setting(other, "style")).to_have_value("classic")

    button(other, "Share").click()
    expect(other.locator("#sharing")).to_be_visible()
    pupil, editing = (other.locator(f"#{who}-link").input_value() for who in ("pupil", "edit"))
    assert shown(open_page(editing)) == made
    game = open_page(pupil)
    game.get_by_label("How many times").fill("5")
    expect(game.locator(".win")).to_be_hidden()
    game.get_by_label("How many times").fill("6")
    expect(game.locator(".win")).to_be_visible()


def test_a_random_walk_changes_the_grid_only_when_it_should(open_page, served):
    page, chance = open_page(served, phone=True), random.Random(7)
    page.get_by_role("radio", name="Crossword").check()
    paste(page, LIST)
    grids, undone = [shown(page)], []
    keeping = [
        lambda n: setting(page, "title").fill(f"Title {n}"),
        lambda n: page.get_by_label(f"Clue {1 + n % 6}").fill(f"Clue {n}"),
        lambda n: setting(page, "note").fill(f"Note {n}"),
        lambda n: setting(page, "given").fill(str(1 + n % 5)),
    ]
    for number in range(14):
        step = chance.choice(["keep"] * 4 + ["undo"] * 2 + ["redo", "shuffle", "kind", "reload"])
        if step == "undo" and len(grids) > 1 and button(page, "Undo").is_enabled():
            undone.append(grids.pop())
            button(page, "Undo").click()
        elif step == "redo" and undone:
            grids.append(undone.pop())
            button(page, "Redo").click()
        elif step == "reload":
            page.reload()
        elif step == "shuffle":
            button(page, "Shuffle").click()
            grids, undone = [*grids, shown(page)], []
        elif step == "kind":
            page.get_by_role("radio", name="Word search").check()
            other = shown(page)
            page.get_by_role("radio", name="Crossword").check()
            grids, undone = [*grids, other, grids[-1]], []
        elif step == "keep" and page.get_by_role("radio", name="Crossword").is_checked():
            setting(page, "lowercase").click()
            chance.choice(keeping)(number)
            grids, undone = [*grids, grids[-1], grids[-1]], []
        assert shown(page) == grids[-1], (number, step)


def test_my_puzzles_and_two_tabs(open_page, served, serious_findings):
    first = open_page(served)
    paste(first, LIST)
    made = shown(first)
    second = open_page(served, beside=first)
    assert shown(second) == made
    for page, title in (first, "Mine"), (second, "Theirs"):
        setting(page, "title").fill(title)
        shown(page)
    for name in "farm", "ocean":  # A theme that was only looked at is not kept.
        second.select_option("#theme", name)
        shown(second)
    button(second, "My puzzles").click()
    assert second.locator("#saved b").all_inner_texts() == ["Under the Sea", "Theirs", "Mine"]
    assert serious_findings(second) == []
    button(second, "Delete Theirs").click()
    button(second, "Bring back").click()
    button(second, "Open Theirs").click()
    assert shown(second) == made
    first.reload()
    expect(setting(first, "title")).to_have_value("Mine")


def test_the_first_releases_form_is_carried_over(open_page, served):
    form = {"words": "cat\tPurrs\ntop\tSummit\n", "reading": "lines", "kind": "crossword"}
    form |= {"title": "Old", "seed": "5", "paper": "a4", "word_bank": True, "size": ""}
    page = open_page(served)
    page.evaluate("(form) => localStorage.setItem('gridproof:maker', form)", json.dumps(form))
    page.reload()
    assert shown(page) == gridproof.make_crossword({"cat": "Purrs", "top": "Summit"}, seed=5).id
    expect(page.locator("#sheet")).to_contain_text(re.compile("Old.*Word bank"))


@pytest.mark.parametrize("name", ["pyodide/pyodide.asm.wasm", "engine.zip", "config.json"])
def test_a_missing_file_is_named_and_retry_works(open_page, site, name):
    address, folder = site
    (folder / name).rename(folder / "away")
    try:
        page = open_page(address, may_fail=True)
        expect(page.locator("#failure")).to_contain_text(Path(name).name)
    finally:
        (folder / "away").rename(folder / name)
    button(page, "Retry").click()
    expect(page.locator("#failure")).to_be_hidden()
    if name.endswith(".wasm"):
        page.select_option("#theme", "farm")
        assert shown(page)


def test_stored_work_and_links_open(open_page, served):
    folder = Path(__file__).parents[1] / "stored" / "format-1-additions"
    stored = json.loads((folder / "maker.json").read_text("utf-8"))
    ((key, record),) = stored["storage"].items()
    page = open_page(served)
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, json.dumps(record)])
    for each in open_page(served, beside=page), open_page(served + stored["link"]):
        assert shown(each) == record["work"]["puzzles"]["crossword"]["document"]["id"]
        expect(setting(each, "style")).to_have_value("classic")
        # It is the stored document that is shown, and not an edit of it.
        kept = each.evaluate(
            "async () => JSON.stringify((await import('./store.js')).savedWorks())"
        )
        assert [one["work"]["puzzles"] for one in json.loads(kept)] == [record["work"]["puzzles"]]
    for name, link in json.loads((folder / "pupil-links.json").read_text("utf-8")).items():
        game = open_page(served + link)
        by_pointer(game, gridproof.load(folder / f"{name}.json"))
        expect_win(game)


def test_a_picture_puzzle_fits_in_a_qr_code(open_page, served):
    page = open_page(served)
    page.get_by_role("radio", name="Crossword").check()
    paste(page, "cat\ntractor\ncarrot\nrabbit\ntomato\nrocket\nalthough")
    shown(page)
    page.click("#pictures")
    expect(page.locator("#warnings")).to_contain_text('No picture was found for "although"')
    shown(page)
    button(page, "Share").click()
    expect(page.locator("#sharing")).to_be_visible()
    link = page.locator("#pupil-link").input_value()
    assert len(link) < 1_800
    pictures = open_page(link).locator(".clues img")
    expect(pictures).to_have_count(6)
    assert pictures.evaluate_all("(all) => Promise.all(all.map((n) => n.decode().then(() => 1)))")
