"""Every kind of game is won in real Firefox, which Marionette drives as Playwright cannot."""

import os
import shutil

import pytest
from hands import CLUES
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

import gridproof
from gridproof import blocks

# Marionette's own profile turns off most background requests, and these stop the rest.
QUIET = {
    "network.dns.disabled": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    names = [os.environ.get("FIREFOX", "firefox-esr"), "firefox"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Firefox tests skipped: no Firefox on PATH. Install it, or set FIREFOX.")
    folder = str(tmp_path_factory.mktemp("firefox"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", folder)
        patch.setenv("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1")  # Firefox stops if it tries one.
        options = {"headless": True, "prefs": QUIET, "workspace": folder, "gecko_log": folder}
        browser = Marionette(bin=path, port=0, app="fxdesktop", **options)
    try:
        browser.start_session()
        browser.timeout.implicit = 60
        yield browser
    finally:
        browser.cleanup()


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def cell(browser, at):
    return find(browser, f'[data-at="{at[0]},{at[1]}"]')


def drag(browser, first, *others):
    mouse = browser.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(0, 0, origin=first).pointer_down()
    for each in others:
        mouse.pointer_move(0, 0, origin=each)
    mouse.pointer_up().perform()


def play_wordsearch(browser, opened):
    for word in opened(gridproof.make_wordsearch(CLUES, seed=1)).words:
        drag(browser, cell(browser, word.at), cell(browser, word.cells[-1]))


def play_crossword(browser, opened):
    puzzle = opened(gridproof.make_crossword(CLUES, seed=1))
    find(browser, ".cursor")
    keyboard = browser.actions.sequence("key", "keyboard")
    for word in puzzle.across + puzzle.down:
        keyboard.send_keys(["x", Keys.BACK_SPACE, *word.text, Keys.ENTER])
    keyboard.perform()


def play_blocks(browser, opened):
    board = opened(blocks.cut(blocks.make_grid(5, seed=1), seed=1))
    for block in board.blocks:
        letters = " ".join(board.cells[at] for at in block)
        tile = find(browser, f'.block[aria-label="Block {letters}"] span')
        drag(browser, tile, cell(browser, block[0]))


def play_wheel(browser, opened):
    wheel = opened(gridproof.make_wheel("garden", seed=1))
    find(browser, ".ring button")
    ring = {each.text: each for each in browser.find_elements(By.CSS_SELECTOR, ".ring button")}
    for word in wheel.words:
        drag(browser, *(ring[letter] for letter in word.letters))


@pytest.mark.parametrize("play", [play_wordsearch, play_crossword, play_blocks, play_wheel])
def test_it_is_won_in_firefox(firefox, tmp_path, play):
    def opened(puzzle):
        firefox.navigate(puzzle.save(tmp_path / "game.html")[0].as_uri())
        return puzzle

    play(firefox, opened)
    Wait(firefox, timeout=20).until(lambda _: "Hints used: 0" in find(firefox, ".win").text)
