"""A SCORM package, played inside scorm-again as a course system that is strict or failing."""

import base64
import json
import random
import shutil
import zipfile
import zlib
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hands import CLUES, MARKUP, block_of, button, cell, drag, expect_win
from playwright.sync_api import expect

import gridproof
from gridproof import blocks

STORED = Path(__file__).parents[1] / "stored"
# `committed` has only what reached the course's server.
COURSE = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.js"></script>
<script>
function launch(kept) {
  Object.assign(window, { API: new Scorm12API({ logLevel: 5 }), committed: [] });
  if (kept) API.loadFromJSON({ cmi: kept }, "");
  const commit = API.LMSCommit.bind(API);
  API.LMSCommit = (blank) => {
    if (window.fault) return fault();
    const { suspend_data, core: { score, lesson_status } } = API.cmi;
    committed.push({ suspend_data, core: { score: { raw: score.raw }, lesson_status } });
    return commit(blank);
  };
  document.body.innerHTML = '<iframe src="unit/index.html" width="900" height="700"></iframe>';
}
</script><body>"""


@cache
def crossword():
    return gridproof.make_crossword(CLUES, seed=1)


@pytest.fixture
def course(open_page, host, tmp_path, from_npm):
    shutil.copy(from_npm("scorm-again/dist/scorm12.js"), tmp_path)
    (tmp_path / "course.html").write_text(COURSE, "utf-8")

    def launched(package, kept=None):
        """In a new browser each time, so that only the course can remember anything."""
        with zipfile.ZipFile(package) as archive:
            archive.extractall(tmp_path / "unit")
        page = open_page(f"{host}course.html")
        page.clock.install()
        page.evaluate("(kept) => launch(kept)", kept)
        game = page.frame_locator("iframe")
        expect(game.locator("#status")).to_be_attached()
        return page, game

    return launched


@pytest.fixture
def package(tmp_path):
    return crossword().save(tmp_path / "unit.zip")[0]


def expect_told(page, status, mark):
    last = "[committed.at(-1)?.core.lesson_status, committed.at(-1)?.core.score.raw].join()"
    page.wait_for_function(f"{last} === '{status},{mark}'")
    assert page.evaluate("API.lastErrorCode") == "0"


def leave(page):
    """Return what the course keeps when the pupil goes."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("API.isTerminated()")
    return page.evaluate("committed.at(-1)")


def pause(page, seconds=4):
    """Let the time pass, and wait for the commit that follows."""
    before = page.evaluate("committed.length")
    page.clock.fast_forward(seconds * 1000)
    page.wait_for_function(f"committed.length > {before}")


def type_words(page, puzzle, start=0, stop=None):
    for word in (puzzle.across + puzzle.down)[start:stop]:
        page.keyboard.type(word.text)
        page.keyboard.press("Enter")


def records_in(text):
    return json.loads(zlib.decompress(base64.b64decode(text), wbits=-15))


def stored_as(records):
    packed = zlib.compress(json.dumps(records).encode(), wbits=-15)
    return base64.b64encode(packed).decode()


def test_a_puzzle_reports_its_score_less_what_was_revealed_and_resumes(course, tmp_path):
    puzzle = gridproof.make_wordsearch(CLUES, title=MARKUP, seed=1)
    (package,) = puzzle.save(tmp_path / "unit.zip", reveal=True)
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
    expect_told(page, "incomplete", 25)
    page, game = course(package, leave(page))
    expect(game.get_by_role("status")).to_have_text("Found 2 of 4")
    game.get_by_role("button", name="Start again").click()  # It does not wipe the hint.
    for word in puzzle.words:
        find(word)
    expect_told(page, "completed", 75)
    assert page.evaluate("localStorage.length") == 0


def test_a_pack_is_complete_when_every_stage_is(course, tmp_path):
    options = {"stages": 2, "theme": "farm", "pick": 4, "seed": 1}
    pack = gridproof.make_pack("crossword", tmp_path / "pack", **options)
    (package,) = pack.save(tmp_path / "unit.zip")
    page = None
    for number, due in enumerate([("incomplete", 50), ("completed", 100)]):
        page, game = course(package, page and leave(page))
        expect(game.locator("#status")).to_have_text(f"{number} / 2")
        game.get_by_role("link").nth(number).click()
        expect(game.locator(".cursor")).to_be_visible()
        type_words(page, pack.stages[number].puzzle)
        expect_told(page, *due)
    button(game, "Stages").last.click()
    expect(game.get_by_role("status")).to_contain_text("You finished every stage!Score 100 of 100")


def test_a_package_holds_no_key_unless_it_is_asked_to(tmp_path):
    def data(source, **options):
        with zipfile.ZipFile(source.save(tmp_path / "unit.zip", **options)[0]) as archive:
            text = archive.read("index.html").decode()
        data = json.loads(text.split('id="data">')[1].split("</script>")[0])
        return data.get("stages", [data])[0]

    search = gridproof.make_wordsearch(CLUES, seed=1)
    assert not any("ends" in word for word in data(search)["words"])
    assert all("ends" in word for word in data(search, reveal=True)["words"])
    board, wheel = blocks.cut(blocks.make_grid(4, seed=1), seed=1), gridproof.make_wheel(seed=1)
    pack = gridproof.load_pack(STORED / "format-1-additions" / "crosswords")
    for source in crossword(), board, wheel, pack:
        assert {letter for row in data(source)["grid"] for letter in row} <= {0, 1}
        assert not {letter for row in data(source, reveal=True)["grid"] for letter in row} & {1}
    assert not any("home" in block for block in data(board)["blocks"])


@pytest.mark.parametrize("fault", ["reloaded", "no course"])
def test_work_that_no_course_takes_is_said_to_be_unrecorded(course, package, host, fault):
    page, game = course(package)
    expect(game.get_by_role("alert")).to_have_count(0)
    if fault == "reloaded":  # A strict course will not begin a session that has finished.
        page.frames[1].evaluate("location.reload()")
    else:
        page.goto(f"{host}unit/index.html")
        game = page
    expect(game.get_by_role("alert")).to_contain_text("open this activity again")
    type_words(page, crossword())
    expect_win(game)
    expect(game.get_by_role("alert")).to_be_in_viewport(ratio=0.99)
    expect(game.locator(".controls")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


@pytest.mark.parametrize("fault", ["() => 'false'", "() => { throw new Error('offline') }"])
def test_a_failed_commit_is_shown_and_tried_again(course, package, fault):
    page, game = course(package)
    page.evaluate(f"void (window.fault = {fault})")
    type_words(page, crossword())
    expect(game.get_by_role("alert")).to_contain_text("not being recorded")
    page.evaluate("delete window.fault")
    pause(page, 20)
    expect_told(page, "completed", 100)
    expect(game.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("earlier", "meanwhile"), [(2, 0), (2, 1), (1, 3)])
def test_a_course_that_comes_late_gets_the_better_work(course, tmp_path, earlier, meanwhile):
    puzzle = gridproof.make_wordsearch(CLUES, seed=1)
    found = {" ".join(w.letters): [w.at, w.cells[-1]] for w in puzzle.words[:earlier]}
    kept = {"suspend_data": stored_as({puzzle.id[:7]: {"found": found, "score": 25 * earlier}})}
    page, game = course(puzzle.save(tmp_path / "unit.zip")[0])
    page.evaluate("(kept) => { launch(kept); window.late = API; delete window.API }", kept)
    expect(game.get_by_role("alert")).to_be_visible()
    for word in puzzle.words[:meanwhile]:
        drag(page, cell(game, word.at), cell(game, word.cells[-1]))
    page.evaluate("void (window.API = late)")
    page.clock.fast_forward(4000)
    most = max(earlier, meanwhile)
    expect(game.get_by_role("status")).to_have_text(f"Found {most} of 4")
    expect(game.get_by_role("alert")).to_have_count(0)
    if meanwhile:
        expect_told(page, "incomplete", 25 * most)
    assert len(records_in(leave(page)["suspend_data"])[puzzle.id[:7]]["found"]) == most


@pytest.mark.parametrize("is_strict", [False, True])
def test_it_survives_the_back_button(course, package, is_strict):
    """A driven browser keeps no page for the back button, so this sends the events of one."""
    page, game = course(package)
    type_words(page, crossword(), stop=1)
    page.wait_for_function("committed.length")
    event = "(name) => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))"
    page.frames[1].evaluate(event, "pagehide")
    assert page.evaluate("API.isTerminated()")
    if is_strict:  # The course's page is loaded again, and starts a new session.
        kept = page.evaluate("committed.at(-1)")
        with page.expect_navigation():
            page.frames[1].evaluate(event, "pageshow")
        page.evaluate("(kept) => launch(kept)", kept)
        game.get_by_role("button", name="Next word").click()
    else:
        page.evaluate("API.currentState = 0")  # As in Moodle, a session may begin again.
        page.frames[1].evaluate(event, "pageshow")
    type_words(page, crossword(), start=1)
    expect_told(page, "completed", 100)
    expect(game.get_by_role("alert")).to_have_count(0)


def test_it_commits_on_a_word_a_pause_and_leaving(course, package):
    """A slow course blocks the page at each commit, so no other key may cause one."""
    page, game = course(package)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    first = crossword().across[0].text

    def type_in(text):
        for letter in text:
            before = page.evaluate("API.cmi.suspend_data")
            page.keyboard.type(letter)
            while page.evaluate("API.cmi.suspend_data") == before:
                page.wait_for_timeout(10)
        return page.evaluate("committed.length")

    assert type_in(first[:-1]) == 0
    assert type_in(first[-1]) == 1
    page.keyboard.press("Enter")
    assert type_in("qq") == 1
    page.clock.fast_forward(4000)
    assert page.evaluate("committed.length") == 2
    assert type_in("z") == 2
    page.clock.resume()
    page, game = course(package, leave(page))
    expect(game.locator(".grid span", has_text="Z")).to_have_count(1)


def test_no_mark_falls_when_the_answers_do_not_fit(course, tmp_path):
    pack = gridproof.load_pack(STORED / "format-1-additions" / "crosswords")
    (package,) = pack.save(tmp_path / "unit.zip")
    first, second = (stage.puzzle.id[:7] for stage in pack.stages)
    # Forty unfinished stages, of which this pack now holds two. Their answers pass the limit.
    chance = random.Random(1)
    ids = [first, second, *(chance.randbytes(4).hex()[:7] for _ in range(38))]
    records = {
        id: {"score": 96, "revealed": {"0,0": 1}, "typed": {"-": chance.randbytes(150).hex()}}
        for id in ids
    }
    page, game = course(package)
    page.evaluate(
        """(text) => {
          launch();
          const get = API.LMSGetValue.bind(API);
          API.LMSGetValue = (name) => (name === "cmi.suspend_data" ? text : get(name));
        }""",
        stored_as(records),
    )
    for stage in 0, 1:  # The second time, the course gives back the pupil's work but not the mark.
        expect(game.get_by_role("link").nth(stage)).to_contain_text("✎")
        game.get_by_role("link").nth(stage).click()
        expect(game.locator(".cursor")).to_be_visible()
        page.keyboard.type("q")
        pause(page)
        expect_told(page, "incomplete", 96)
        text = leave(page)["suspend_data"]
        kept = records_in(text)
        assert [each.get("mark") or each["score"] for each in kept.values()] == [96] * 40
        assert all(sum(each["revealed"].values()) == 1 for each in kept.values())
        assert 1 < sum("typed" in each for each in kept.values()) < 40
        assert "Q" in kept[ids[stage]]["typed"].values()
        page, game = course(package, {"suspend_data": text})


def test_a_mark_that_the_course_holds_is_never_lowered(course, package):
    page, _ = course(package, {"core": {"score": {"raw": "96"}, "lesson_status": "completed"}})
    type_words(page, crossword(), stop=1)
    expect_told(page, "completed", 96)


SAVED = list(map(json.loads, (STORED / "progress.jsonl").read_text("utf-8").splitlines()))


@pytest.mark.parametrize(
    "saved", SAVED, ids=lambda saved: "{puzzle}-{release}-{kept_in}".format(**saved)
)
def test_progress_from_each_release_opens(course, open_page, tmp_path, saved):
    """Each has its first word or block, so the rest must win the game."""
    puzzle = gridproof.load(STORED / "format-1" / saved["puzzle"])
    if saved["kept_in"] == "course":
        (package,) = puzzle.save(tmp_path / "unit.zip")
        page, game = course(package, {"suspend_data": saved["text"]})
    else:
        page = game = open_page(puzzle.save(tmp_path / "game.html")[0])
        page.evaluate("(saved) => localStorage.setItem(saved.key, saved.text)", saved)
        page = game = open_page(page.url, beside=page)
        button(game, "Carry on").click()
    if puzzle.kind == "crossword":
        button(game, "Next word").click()
        type_words(page, puzzle, start=1)
    elif puzzle.kind == "wordsearch":
        for word in puzzle.words[1:]:
            drag(page, cell(game, word.cells[0]), cell(game, word.cells[-1]))
    else:
        for block in puzzle.blocks[1:]:
            drag(page, block_of(game, puzzle, block).locator("span").first, cell(game, block[0]))
    expect_win(game)
