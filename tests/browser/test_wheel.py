"""Playing a letter wheel."""

import pytest
from playwright.sync_api import expect

import gridproof


@pytest.fixture(scope="module")
def wheel():
    return gridproof.make_wheel("garden", seed=1)


def centres(page, word):
    """Return the centre of a different letter of the ring for each letter of the word."""
    free, points = page.locator(".ring button").all(), []
    for letter in word.upper():
        button = next(each for each in free if each.inner_text() == letter)
        free.remove(button)
        box = button.bounding_box()
        points.append((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    return points


def swipe(page, word, *further):
    first, *others = ({"x": x, "y": y} for x, y in [*centres(page, word), *further])
    touch = page.context.new_cdp_session(page)
    moves = (("touchMove", [point]) for point in others)
    for name, points in ("touchStart", [first]), *moves, ("touchEnd", []):
        touch.send("Input.dispatchTouchEvent", {"type": name, "touchPoints": points})


def enter(page, word):
    page.keyboard.type(word)
    page.keyboard.press("Enter")


def test_swiping_tapping_and_typing(open_page, wheel, tmp_path, serious_findings):
    page = open_page(wheel.save(tmp_path / "a.html")[0], phone=True)
    status = page.locator("#status")
    swipe(page, "garden")
    expect(status).to_contain_text("Found 1 of")
    for point in centres(page, "danger"):
        page.touchscreen.tap(*point)
    page.get_by_role("button", name="Check").tap()
    expect(status).to_contain_text("Found 2 of")
    for word, said in [
        ("gander", f"Bonus words 1/{len(wheel.bonus)}"),
        ("gander", "Already found"),
        ("grd", "Not in the word list"),
        ("ad", "three letters"),
    ]:
        enter(page, word)
        expect(status).to_contain_text(said)
    assert serious_findings(page) == []
    page.reload()
    expect(status).to_contain_text(f"Found 2 of {len(wheel.words)} · Bonus words 1/")


def test_a_swipe_let_go_far_from_the_ring_is_cancelled(open_page, wheel, tmp_path):
    page = open_page(wheel.save(tmp_path / "a.html")[0], phone=True)
    swipe(page, "garden", (20, 60))
    swipe(page, "danger")
    expect(page.locator(".strip b")).to_have_text("DANGER")
    expect(page.locator("#status")).to_contain_text("Found 1 of")


PHRASE_IS_WRAPPED = """(status) => [...status.textContent.matchAll(/[^·\\s][^·]*[^·\\s]/g)].some(
    ({ 0: phrase, index }) => {
        const range = new Range();
        range.setStart(status.firstChild, index);
        range.setEnd(status.firstChild, index + phrase.length);
        return range.getClientRects().length > 1;
    })"""


@pytest.mark.parametrize("size", [(390, 700), (320, 568), (700, 390)])
def test_bonus_words_are_listed_and_can_be_found_after_the_win(open_page, wheel, tmp_path, size):
    page = open_page(wheel.save(tmp_path / "a.html")[0], phone=True, size=size)
    enter(page, "grd")
    assert not page.locator("#status").evaluate(PHRASE_IS_WRAPPED)
    for word in wheel.words:
        enter(page, word.text)
    for part in ".win", ".grid", ".ring":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    swipe(page, wheel.bonus[0])
    enter(page, wheel.bonus[1])
    expect(page.locator(".words li")).to_have_text([f"★ {word}" for word in wheel.bonus[1::-1]])
    expect(page.locator(".words")).to_be_visible()


def test_shuffling_and_hints(open_page, wheel, tmp_path):
    page = open_page(wheel.save(tmp_path / "a.html")[0])
    page.get_by_role("button", name="Shuffle").click()
    shuffled = page.locator(".ring button").all_inner_texts()
    assert (shuffled != list(wheel.letters), sorted(shuffled)) == (True, sorted(wheel.letters))
    for _ in wheel.cells:
        page.keyboard.press("?")
    expect(page.locator(".win")).to_contain_text(f"Hints used: {len(wheel.cells)}")


def test_it_can_be_won_with_no_answers_in_the_page(open_page, wheel, tmp_path):
    page = open_page(wheel.save(tmp_path / "a.html", reveal=False)[0])
    expect(page.locator(".ring")).to_be_visible()
    for word in wheel.words:
        enter(page, word.text)
    expect(page.locator(".win")).to_be_visible()


@pytest.mark.parametrize("size", [(390, 700), (320, 568), (700, 390)])
def test_the_largest_wheel_fits_a_phone(open_page, tmp_path, size):
    (file,) = gridproof.make_wheel("painters", seed=1).save(tmp_path / "a.html")
    page = open_page(file, phone=True, size=size)
    for part in ".grid", ".ring", ".enter", ".controls":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99, timeout=5000)


def test_a_campaign_keeps_its_progress(open_page, tmp_path):
    pack = gridproof.make_pack("wheel", tmp_path / "pack", stages=4, seed=1)
    page = open_page(pack.save(tmp_path / "a.html")[0], phone=True)
    page.locator(".stages a").first.tap()
    for number, stage in enumerate(pack.stages[:3], 1):
        expect(page.locator("h1")).to_have_text(f"Stage {number}")
        for word in stage.puzzle.words:
            swipe(page, word.text)
        page.get_by_role("button", name="Next stage").tap()
    page.goto(page.url.partition("#")[0])
    expect(page.locator("#status")).to_have_text("3 / 4")
