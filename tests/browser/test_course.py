"""A SCORM package, played inside scorm-again as the course system."""

import base64
import json
import shutil
import zipfile
import zlib
from xml.etree import ElementTree

import pytest
from hands import CLUES, MARKUP
from playwright.sync_api import expect

import gridproof

COURSE = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.js"></script>
<script>
function launch(kept) {
  window.API = new Scorm12API({ logLevel: 5 });
  if (kept) API.loadFromJSON({ cmi: kept }, "");
  document.body.innerHTML = '<iframe src="unit/index.html" width="900" height="700"></iframe>';
}
</script><body>"""


@pytest.fixture
def course(open_page, host, tmp_path, from_npm):
    shutil.copy(from_npm("scorm-again/dist/scorm12.js"), tmp_path)
    (tmp_path / "course.html").write_text(COURSE, "utf-8")

    def launched(package, kept=None):
        """In a new browser each time, so that only the course can remember anything."""
        with zipfile.ZipFile(package) as archive:
            archive.extractall(tmp_path / "unit")
        page = open_page(f"{host}course.html")
        page.evaluate("(kept) => launch(kept)", kept)
        return page, page.frame_locator("iframe")

    return launched


def told(page):
    return page.evaluate("[API.cmi.core.lesson_status, API.cmi.core.score.raw, API.lastErrorCode]")


def stored_score(text):
    records = json.loads(zlib.decompress(base64.b64decode(text), wbits=-15)) if text else {}
    return sum(record.get("score", 0) for record in records.values())


def leave(page, score):
    """Return what the course keeps, if the pupil goes once work of this score is stored."""
    while stored_score(text := page.evaluate("API.cmi.suspend_data")) != score:
        page.wait_for_function("(text) => API.cmi.suspend_data !== text", arg=text)
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("API.isTerminated()")
    return {"suspend_data": page.evaluate("API.cmi.suspend_data")}


def test_a_puzzle_reports_its_score_less_what_was_revealed_and_resumes(course, tmp_path):
    puzzle = gridproof.make_wordsearch(CLUES, title=MARKUP, seed=1)
    (package,) = puzzle.save(tmp_path / "unit.zip")
    page, game = course(package)
    manifest = ElementTree.parse(tmp_path / "unit" / "imsmanifest.xml")
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert manifest.findtext(".//{*}item/{*}title") == MARKUP
    assert manifest.find(".//{*}resource").get("href") == "index.html"

    def find(word):
        for row, column in word.at, word.cells[-1]:
            game.locator(f'[data-at="{row},{column}"]').click()

    for _ in range(2):
        game.get_by_role("button", name="Hint").click()
    find(puzzle.words[1])
    assert told(page) == ["incomplete", "25", "0"]
    page, game = course(package, leave(page, 25))
    expect(game.get_by_role("status")).to_have_text("Found 2 of 4")
    game.get_by_role("button", name="Start again").click()  # It does not wipe the hint.
    for word in puzzle.words:
        find(word)
    assert told(page) == ["completed", "75", "0"]
    assert page.evaluate("localStorage.length") == 0


def test_a_pack_is_complete_when_every_stage_is(course, tmp_path):
    options = {"stages": 2, "theme": "farm", "pick": 4, "seed": 1}
    pack = gridproof.make_pack("crossword", tmp_path / "pack", **options)
    (package,) = pack.save(tmp_path / "unit.zip", reveal=False)
    kept = None
    for number, due in enumerate([["incomplete", "50", "0"], ["completed", "100", "0"]]):
        page, game = course(package, kept)
        expect(game.locator("#status")).to_have_text(f"{number} / 2")
        game.get_by_role("link").nth(number).click()
        expect(game.locator(".cursor")).to_be_visible()
        for word in pack.stages[number].puzzle.across + pack.stages[number].puzzle.down:
            page.keyboard.type(word.text)
            page.keyboard.press("Enter")
        assert told(page) == due
        kept = leave(page, 100 * (number + 1))
