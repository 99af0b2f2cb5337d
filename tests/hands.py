"""Playing as a person does: real touches, mouse and keys, on what is inside the viewport."""

from playwright.sync_api import expect

MARKUP = '</script><img src=x onerror="throw 1"> & <b>'
CLUES = {"otter": MARKUP, "heron": "Wades", "sea lion": "Barks", "newt": "Has a tail"}


def cell(page, at):
    return page.locator(f'[data-at="{at[0]},{at[1]}"]')


def button(page, name):
    return page.get_by_role("button", name=name)


def status(page):
    return expect(page.get_by_role("status"))


def in_view(*locators):
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)


def middle(locator):
    """Never scrolls, so a thing that is off the screen cannot be touched."""
    in_view(locator)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *frames):
    """Each frame has the place of every finger."""
    session = page.context.new_cdp_session(page)
    for number, fingers in enumerate(frames):
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
        kind = "touchMove" if number else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def has_touch(page):
    return page.evaluate("navigator.maxTouchPoints > 0")


def tap(page, locator):
    (page.touchscreen.tap if has_touch(page) else page.mouse.click)(*middle(locator))


def drag(page, source, target):
    (x, y), (to_x, to_y) = middle(source), middle(target)
    if has_touch(page):
        touch(page, *([(x + (to_x - x) * n / 3, y + (to_y - y) * n / 3)] for n in range(4)))
        return
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(to_x, to_y, steps=3)
    page.mouse.up()


def arrows(page, start, end):
    for axis, keys in enumerate([("Up", "Down"), ("Left", "Right")]):
        for _ in range(abs(end[axis] - start[axis])):
            page.keyboard.press("Arrow" + keys[end[axis] > start[axis]])


def drag_word(page, word):
    drag(page, cell(page, word.cells[0]), cell(page, word.cells[-1]))


def block_of(page, board, block):
    letters = " ".join(board.grid[row][column] for row, column in block)
    return page.locator(f'.block[aria-label^="Block {letters}"]').first


def by_pointer(page, puzzle):
    if puzzle.kind == "wordsearch":
        for word in puzzle.words:
            if not word.bonus:
                drag_word(page, word)
    elif puzzle.kind == "crossword":
        for word in puzzle.across + puzzle.down:
            in_view(page.locator(".current"), page.locator(".cursor"))
            page.keyboard.type(word.text)
            if not page.locator(".won").count():
                tap(page, button(page, "Next word"))
    else:
        for block in puzzle.blocks:
            drag(page, block_of(page, puzzle, block).locator("span").first, cell(page, block[0]))


def by_keyboard(page, puzzle):
    in_view(page.get_by_role("status"))
    if puzzle.kind == "wordsearch":
        cursor = 0, 0
        for at in (word.cells[end] for word in puzzle.words for end in (0, -1)):
            arrows(page, cursor, at)
            page.keyboard.press("Enter")
            cursor = at
    elif puzzle.kind == "crossword":
        for word in puzzle.across + puzzle.down:
            page.keyboard.type(word.text)
            page.keyboard.press("Enter")
    else:
        for block in sorted(puzzle.blocks):
            wanted = block_of(page, puzzle, block)
            for _ in range(60):
                if wanted.evaluate("(node) => node === document.activeElement"):
                    break
                page.keyboard.press("Tab")
            detour = ["ArrowDown", "ArrowUp"] if block[0][0] + 1 < puzzle.size.rows else []
            for key in ("Enter", *detour, "Enter"):
                page.keyboard.press(key)


def expect_win(page):
    expect(page.locator(".win")).to_contain_text("Time: ")
    in_view(page.locator(".win h2"), page.locator(".win p").last)
