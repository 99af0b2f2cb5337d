"""What holds for every game: it can be won on any screen, by any hand, and progress is kept."""

import json
from functools import cache
from pathlib import Path

import pytest
from hands import (
    CLUES,
    MARKUP,
    button,
    by_keyboard,
    by_pointer,
    cell,
    drag_word,
    expect_win,
    in_view,
    status,
    tap,
)
from playwright.sync_api import expect

import gridproof
from gridproof import blocks

KINDS = ["wordsearch", "crossword", "blocks"]
SCREENS = [(390, 700), (700, 390), (1366, 650)]


@cache
def small(kind):
    if kind == "blocks":
        return blocks.cut(blocks.make_grid(5, seed=1), seed=1)
    if kind == "crossword":
        return gridproof.make_crossword(CLUES, solution="shore", seed=1)
    return gridproof.make_wordsearch(CLUES, message="Hooray", seed=1)


@cache
def large(kind):
    if kind == "blocks":
        return blocks.cut(blocks.make_grid("8x7", seed=1), seed=1)
    if kind == "crossword":
        return gridproof.make_crossword(theme="farm", pick=16, effort=0.05, seed=1)
    return gridproof.make_wordsearch(theme="science", size=25, seed=1)


def saved(puzzle, folder, **options):
    return puzzle.save(folder / "game.html", **options)[0]


@pytest.mark.parametrize("size", SCREENS, ids=str)
@pytest.mark.parametrize("kind", KINDS)
def test_everything_is_in_view_on_every_screen(open_page, tmp_path, kind, size):
    page = open_page(saved(large(kind), tmp_path), phone=size[0] < 1000, size=size)
    in_view(page.locator(".grid, .tray"), page.get_by_role("status"), page.locator(".controls"))
    in_view(page.locator(".panel"))
    table = page.locator(".table").bounding_box()
    assert table["width"] * table["height"] > 0.35 * size[0] * size[1]
    if SCREENS.index(size) == KINDS.index(kind):  # Winning is slow, so each kind takes one screen.
        by_pointer(page, large(kind))
        expect_win(page)
        expect(page.locator(".win")).to_contain_text("Hints used: 0")


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_won_from_hints_alone(open_page, tmp_path, kind):
    page, hints = open_page(saved(small(kind), tmp_path), phone=True), 0
    while not page.locator(".won").count() and hints < 20:
        tap(page, button(page, "Hint"))
        hints += 1
    expect_win(page)
    expect(page.locator(".win")).to_contain_text(f"Hints used: {hints}")
    assert hints == (len(small(kind).blocks) if kind == "blocks" else 8)


@pytest.mark.parametrize("reveal", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_it_is_won_by_keyboard_alone_with_or_without_its_key(open_page, tmp_path, kind, reveal):
    page = open_page(saved(small(kind), tmp_path, reveal=reveal))
    expect(button(page, "Hint")).to_have_count(int(reveal))
    by_keyboard(page, small(kind))
    expect_win(page)
    if kind != "blocks":
        expect(page.locator(".message")).to_have_text("shore" if kind == "crossword" else "Hooray")


def test_a_page_without_reveals_holds_no_answer(tmp_path):
    search = gridproof.make_wordsearch(CLUES, show="clues", message="Hooray", seed=1)
    for puzzle in search, small("crossword"), small("blocks"):
        source = saved(puzzle, tmp_path, reveal=False).read_text("utf-8")
        data = source.split('id="data">')[1].split("</script>")[0]
        assert not any(word in data.lower() for word in ["otter", "heron", "hooray", '"shore'])
        assert '"ends"' not in data
        assert '"home"' not in data
        assert puzzle is search or {c for row in json.loads(data)["grid"] for c in row} <= {0, 1}


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("kind", KINDS)
def test_axe_finds_nothing_serious(open_page, tmp_path, serious_findings, kind, scheme):
    options = {"color_scheme": scheme, "reduced_motion": "reduce"}
    page = open_page(saved(small(kind), tmp_path), phone=True, **options)
    tap(page, button(page, "Hint"))
    assert serious_findings(page) == []
    tap(page, button(page, "How to Play"))
    assert serious_findings(page) == []
    tap(page, button(page, "Close"))
    for _ in range(12):
        page.keyboard.press("?")
    expect_win(page)
    assert serious_findings(page) == []


@pytest.mark.parametrize("kind", KINDS)
def test_starting_again_can_be_undone_even_after_a_reload(open_page, tmp_path, kind):
    page = open_page(saved(small(kind), tmp_path), phone=True)
    by_pointer(page, small(kind))
    tap(page, button(page, "Start again"))
    expect(page.locator(".win")).to_be_hidden()
    page.reload()
    tap(page, button(page, "Undo"))
    expect_win(page)


@pytest.mark.parametrize("by_link", [False, True])
def test_an_earlier_visit_is_shown_only_if_the_pupil_asks(open_page, tmp_path, request, by_link):
    if by_link:
        folder = Path(__file__).parents[1] / "stored" / "format-1-additions"
        link = next(iter(json.loads((folder / "pupil-links.json").read_text("utf-8")).values()))
        address = request.getfixturevalue("served") + link
    else:
        address = saved(small("crossword"), tmp_path).as_uri()
    page = open_page(address)

    def visit(answer):
        page.goto("about:blank")
        page.goto(address)
        expect(button(page, "Carry on")).to_be_focused()
        page.reload()  # This is no way round the question.
        expect(button(page, "Carry on")).to_be_focused()
        expect(page.locator(".game")).to_have_count(0)
        button(page, answer).click()

    button(page, "Hint").click()
    visit("Carry on")
    button(page, "Start again").click()
    expect(button(page, "Undo")).to_be_visible()
    visit("Start afresh")
    expect(button(page, "Start again")).to_be_disabled()
    assert page.evaluate("Object.values(localStorage)") == ["{}"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_keyboard_works_after_the_help_or_starting_again(open_page, tmp_path, kind):
    page = open_page(saved(small(kind), tmp_path))

    def play(letter):
        expect(page.locator(".table :focus")).to_have_count(1)
        if kind == "crossword":
            page.keyboard.type(letter)
            expect(page.locator(".grid")).to_contain_text(letter)
        elif kind == "blocks":
            expect(page.locator(".held")).to_have_count(0)
            page.keyboard.press("Enter")
            expect(page.locator(".held")).to_have_count(1)
            page.keyboard.press("Escape")

    button(page, "How to Play").click()
    button(page, "Close").click()
    play("Q")
    button(page, "How to Play").click()
    page.keyboard.press("Escape")
    play("X")
    button(page, "Hint").click()
    page.keyboard.press("Enter")  # This starts a move, which starting again must drop.
    button(page, "Start again").click()
    expect(page.locator(".trying")).to_have_count(0)
    play("Z")
    if kind == "crossword":
        expect(cell(page, small(kind).across[0].at)).to_contain_text("Z")


def test_two_tabs_add_to_each_other(open_page, host, tmp_path):
    puzzle = small("wordsearch")
    saved(puzzle, tmp_path)
    first = open_page(f"{host}game.html")
    second = open_page(f"{host}game.html", beside=first)
    for page, word in zip([first, second] * 2, puzzle.words, strict=True):
        page.bring_to_front()
        drag_word(page, word)
    expect_win(first)
    expect_win(second)


@pytest.mark.parametrize("kind", KINDS)
def test_progress_from_the_first_release_loads(open_page, tmp_path, kind):
    puzzle = small(kind)
    if kind == "wordsearch":
        record = {"found": {" ".join(w.letters): [w.at, w.cells[-1]] for w in puzzle.words}}
    elif kind == "crossword":
        record = {"typed": {f"{r},{c}": letter for (r, c), letter in puzzle.cells.items()}}
    else:
        corners = ([min(r for r, _ in b), min(c for _, c in b)] for b in puzzle.blocks)
        keys = ("{},{}".format(*block[0]) for block in puzzle.blocks)
        record = {"placed": dict(zip(keys, corners, strict=True))}
    page = open_page(saved(puzzle, tmp_path))
    stored = [f"gridproof:{puzzle.id}", json.dumps(record | {"won": True})]
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", stored)
    page.reload()
    expect_win(page)


def test_the_page_follows_the_sheet_and_keeps_text_as_text(open_page, tmp_path):
    puzzle = gridproof.make_wordsearch(["cat", "<i>x"], pictures=True, title=MARKUP, seed=1)
    page = open_page(saved(puzzle, tmp_path, lowercase=True, style="playful"))
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("h1")).to_have_css("color", "rgb(11, 110, 153)")
    expect(page.locator(".words li").last).to_have_text("<i>x")
    expect(cell(page, (0, 0))).to_have_text(puzzle.grid[0][0].lower())
    in_view(page.locator("li img"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_campaign_and_its_progress_survive_extending(open_page, cli, kind):
    short = {"size": "4x4"} if kind == "blocks" else {"theme": "farm", "pick": 4}
    pack = gridproof.make_pack(kind, "pack", stages=3, seed=1, **short)
    pack.save("game.html")
    page = open_page(Path("game.html"), phone=True)
    tap(page, page.get_by_role("link").first)
    for number, stage in enumerate(pack.stages, 1):
        expect(page.locator("h1")).to_contain_text(f"Stage {number}")
        by_pointer(page, stage.puzzle)
        status(page).to_contain_text("Well done")
        tap(page, page.locator(".win button"))
    status(page).to_contain_text("You finished every stage!Time: ")
    gridproof.make_pack(kind, "pack", extend="pack", stages=4, **short).save("game.html")
    page.reload()
    expect(page.locator("#status")).to_have_text("3 / 4")
    expect(page.get_by_role("status")).to_have_count(0)
    page = open_page(Path("game.html"), beside=page)
    tap(page, button(page, "Start afresh"))
    expect(page.locator("#status")).to_have_text("0 / 4")
