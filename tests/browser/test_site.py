"""The static site: offline, across builds, on a bad network, and its pupils' links.

Each start of Pyodide takes seconds, so each test is long.
"""

import hashlib
import json
import random
import shutil
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hands import button, by_pointer, expect_win, in_view
from lists import xlsx
from making import LIST, download, paste, setting, shown, upload, words
from playwright.sync_api import expect
from support import ROOT, pdf_texts, process

import gridproof
from gridproof._maker import links
from gridproof._maker.files import zipped
from gridproof._output.options import LookOptions

BARE = "otter heron river bridge stone water frog boat rain cloud grass duck".split()
SAVING_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
NAMING_THE_BUILD = """
if (location.protocol === "http:") import(`${location.origin}/dom.js`).then(({ config }) => {
  document.documentElement.dataset.build = config.build;
})"""
# A game starts by assigning its data to the player's `page`.
NOTING_THE_GAME = """
const { assign } = Object;
Object.assign = (to, from) => {
  if (from?.say) window.given = structuredClone(from);
  return assign(to, from);
};"""
FILTER_PAGE = b"<!doctype html><title>Blocked</title>"


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, client, host):
        super().__init__(request, client, host, directory=host.folder)

    def do_GET(self):
        host = self.server
        host.asked.append(self.path)
        if self.path.endswith(host.stalled):
            host.released.wait()
        if host.is_down:
            return
        if self.path.endswith(host.filtered):
            self.send_response(200)
            self.send_header("Cache-Control", "max-age=86400")
            self.end_headers()
            self.wfile.write(FILTER_PAGE)
        else:
            super().do_GET()

    def send_head(self):
        del self.headers["If-Modified-Since"]  # A test may go back to a build that is older.
        return super().send_head()

    def log_message(self, *arguments):
        pass


class Host(ThreadingHTTPServer):
    """Serves a folder. Files whose names end as in `stalled` or `filtered` do not get through."""

    stalled = filtered = ()
    is_down = False

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.asked, self.released = folder, [], threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}/"


@pytest.fixture
def host(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Host(site[1]) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.is_down = True
        host.released.set()
        host.shutdown()


def saving_data(open_page, host, **options):
    page = open_page("data:,", may_fail=True, **options)
    page.add_init_script(SAVING_DATA)
    page.goto(host.address)
    return page


def config_of(folder):
    return json.loads((folder / "config.json").read_text("utf-8"))


def test_after_one_visit_bare_words_become_a_printed_week_offline(open_page, host, cli):
    host.stalled = ("-typst.zip",)
    page = open_page(host.address, phone=True, may_fail=True)
    expect(page.locator("#offline button")).to_contain_text("Get ready for offline use")
    assert not [path for path in host.asked if "/parts/" in path]
    paste(page, LIST)
    shown(page)
    expect(page.locator("#offline")).to_contain_text("MB for offline use…")
    page.get_by_label("Clue 2", exact=True).fill("Stands still")
    expect(page.locator("#paper[data-puzzle]")).to_be_visible()
    host.released.set()
    expect(page.locator("#offline")).to_have_text("Ready for offline use.")
    assert not [path for path in host.asked if "CJK" in path]

    host.is_down = True
    page.context.set_offline(True)
    page.reload()
    button(page, "New").click()
    paste(page, "\n".join(BARE))
    shown(page)
    button(page, "Suggest clues").click()
    expect(page.get_by_label("Clue 12", exact=True)).not_to_have_value("")
    page.get_by_role("radio", name="Crossword").check()
    shown(page)
    button(page, "Play").click()
    expect(page.frame_locator("#game iframe").locator(".clues li")).to_have_count(12)
    page.locator("#game").get_by_role("button", name="Close").click()
    button(page, "Share").click()
    expect(page.locator("#qr")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("radio", name="A week of sheets").check()
    setting(page, "title").fill("Café week")
    shown(page)
    with page.expect_download() as event:
        button(page, "Print").click()
    printed = pdf_texts(event.value.path())
    assert len(printed) >= 5
    assert "Café week" in printed[0]
    page.get_by_role("radio", name="wheel").check()
    assert pdf_texts(download(page, "pdf"))

    # Each of these needs a library of its own, which came in the background too.
    page.get_by_role("radio", name="Crossword").check()
    button(page, "New").click()
    upload(
        page, "a.csv", 'Word;Clue\r\nniño;"Says ""hola"""\r\nWashington, D.C.;\r\n'.encode("cp1252")
    )
    expect(page.get_by_label("Word 1", exact=True)).to_have_value("niño")
    button(page, "New").click()
    upload(page, "a.xlsx", xlsx(One=[["otter", "It can swim"], ["heron", "It can wade"]]))
    expect(page.get_by_label("Word 1", exact=True)).to_have_value("otter")
    made = shown(page)
    assert gridproof.load(download(page, "puz")).id == made
    cli("render", download(page, "json"), "-o", "own.pdf")
    assert pdf_texts(download(page, "pdf")) == pdf_texts("own.pdf")
    expect(page.locator("#offline")).to_have_text("Ready for offline use.")


@pytest.fixture
def next_build(tmp_path, from_npm):
    """A site whose typesetter has another address. Its lxml is a stand-in that only says so."""
    runtime = shutil.copytree(from_npm("pyodide"), tmp_path / "runtime")
    wheels = shutil.copytree(ROOT / "out" / "wheels", tmp_path / "wheels")
    with zipfile.ZipFile(next(wheels.glob("typst-*")), "a") as archive:
        archive.comment = b"next"
    lock = json.loads((runtime / "pyodide-lock.json").read_text("utf-8"))
    entry = lock["packages"]["lxml"]
    stand_in = zipped({"lxml/__init__.py": b"raise SystemError('the stand-in for lxml')"})
    (runtime / entry["file_name"]).write_bytes(stand_in)
    command = "site", "--runtime", runtime, "--wheels", wheels, "-o", tmp_path / "next"
    assert "is not the file that pyodide-lock.json lists" in str(process(*command).stderr)
    entry["sha256"] = hashlib.sha256(stand_in).hexdigest()
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock))
    process(*command, check=True)
    return tmp_path / "next"


def expect_build(page, folder):
    """Wait until the page that is running is the one in this folder."""
    expect(page.locator("html")).to_have_attribute("data-build", config_of(folder)["build"])


def test_an_open_page_moves_to_a_new_build_with_its_work(open_page, host, next_build):
    first_build, page = host.folder, saving_data(open_page, host)
    page.add_init_script(NAMING_THE_BUILD)
    paste(page, LIST)
    made, listed = shown(page), words(page)
    expect(page.locator("#offline button")).to_contain_text("Get ready for offline use")
    assert not [path for path in host.asked if "/parts/" in path]
    has_lxml = any(first_build.glob("pyodide/lxml-*"))
    assert page.locator("#format [value=docx]").count() == has_lxml
    page.locator("#pasting").evaluate("(node) => { node.open = true; }")
    page.get_by_label("Type or paste").fill("half a li")

    host.folder = next_build
    page.click("#download")  # It needs a typesetter that the host no longer has.
    expect_build(page, next_build)
    assert (shown(page), words(page)) == (made, listed)
    expect(page.get_by_label("Type or paste")).to_have_value("half a li")
    assert "heron" in pdf_texts(download(page, "pdf"))[0]
    page.select_option("#format", "docx")
    page.click("#download")
    expect(page.locator("#failure")).to_contain_text("the stand-in for lxml")

    host.folder = first_build
    page.reload()  # This is a returning visit, which starts on the build that was kept.
    page.get_by_label("Clue 2", exact=True).fill("Typed meanwhile")
    expect_build(page, first_build)
    expect(page.get_by_label("Clue 2", exact=True)).to_have_value("Typed meanwhile")
    expect(page.locator("#failure")).to_be_hidden()


def test_a_stalled_file_is_cancelled_and_a_wrong_one_is_not_kept(open_page, host):
    host.stalled = (".wasm",)
    page = saving_data(open_page, host, phone=True)
    cancel = page.locator("#cancel")
    cancel.click()
    expect(cancel).to_be_hidden()
    host.stalled = ("-typst.zip", "-collections.zip")
    paste(page, LIST)
    shown(page)

    page.click("#download")
    expect(page.locator("#status")).to_contain_text("Fetching typst")
    page.get_by_label("Word 2", exact=True).fill("egret")
    expect(page.locator("#sheet")).to_contain_text("egret", ignore_case=True)
    in_view(cancel)
    cancel.click()
    expect(cancel).to_be_hidden()
    button(page, "Book").click()
    page.locator("dialog[open]").get_by_label("collection").select_option(index=1)
    expect(page.locator("#status")).to_contain_text("Fetching collections")
    page.locator("dialog[open]").get_by_role("button", name="Cancel").click()
    expect(cancel).to_be_hidden()
    page.keyboard.press("Escape")

    host.stalled, host.filtered = (), ("-typst.zip",)
    shown(page)
    page.click("#download")
    expect(page.locator("#failure")).to_contain_text("A web filter may be blocking it")
    host.filtered = ()
    with page.expect_download() as event:
        button(page, "Retry").click()
    assert "egret" in pdf_texts(event.value.path())[0].lower()

    # An earlier release kept whatever came.
    game = next(part for part in config_of(host.folder)["ahead"] if part["name"] == "game.zip")
    page.evaluate(
        """async (address) => (await caches.open(`${location.href} parts`))
          .put(address, new Response("Blocked"))""",
        game["address"],
    )
    assert "egret" in download(page, "html").read_text("utf-8").lower()


def link_to(puzzle, host, **look):
    page = f"{host.address}play.html"
    return links.link({"document": puzzle.document(), "page": page, "look": look})


def test_pupils_links_are_short_and_every_format_opens(open_page, host):
    themes = {name: listed for name, listed in gridproof.themes().items() if len(listed) >= 15}
    for name in random.Random(1).sample(sorted(themes), 3):
        crossword = gridproof.make_crossword(dict(list(themes[name])[:15]), seed=1)
        assert len(crossword.words) == 15
        for reveal in True, False:
            reply = link_to(crossword, host, reveal=reveal)
            assert len(reply["link"]) < 1_000
            assert reply["qr"]
    # The seal of an accented word is not that of its letters, and digits look like hidden cells.
    odd = gridproof.make_crossword(
        {"año": "Year", "niño": "Boy", "R101": "Airship", "oruga": "Caterpillar"},
        language="es",
        seed=1,
    )
    search = gridproof.make_wordsearch(BARE[:4], seed=1)
    for puzzle, reveal in (crossword, True), (odd, True), (odd, False), (search, True):
        page = open_page("data:,")
        page.add_init_script(NOTING_THE_GAME)
        page.goto(link_to(puzzle, host, reveal=reveal, sheet_language="en")["link"])
        expect(page.locator(".grid")).to_be_visible()
        game = puzzle.playable(LookOptions(reveal=reveal, sheet_language="en"))
        given = json.loads(json.dumps(game.data))
        assert page.evaluate("window.given").items() >= given.items()
        by_pointer(page, puzzle)
        expect_win(page)

    reply = link_to(gridproof.make_wheel("garden", seed=1), host)
    assert reply["qr"]
    page = open_page(reply["link"])
    expect(page.locator(".ring button")).to_have_count(6)
    page.keyboard.type("garden\n")
    expect(page.locator("#status")).to_contain_text("Found 1 of")
    page.goto(reply["link"][:-9] + reply["link"][-9:].swapcase())
    expect(page.get_by_role("alert")).to_contain_text("cut short or damaged")

    folder = ROOT / "tests" / "stored" / "format-1-additions"
    for name, link in json.loads((folder / "pupil-links.json").read_text("utf-8")).items():
        page = open_page(host.address + link)
        by_pointer(page, gridproof.load(folder / f"{name}.json"))
        expect_win(page)


def test_the_primer_that_links_depend_on_never_changes():
    assert hashlib.sha256(links.primer()).hexdigest()[:16] == "424e5917750cc6e0"
