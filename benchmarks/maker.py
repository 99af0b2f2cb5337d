"""The static site, from an edit to its preview. It needs Chromium, Playwright and `npm install`."""

import shutil
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from common import HERE, command, table
from playwright.sync_api import sync_playwright

import gridproof

WORDS = 20
NEW_WORDS = ["lantern", "meadow", "thistle", "harvester", "stream"]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def until_shown(page, action):
    start = time.monotonic()
    action()
    # Playwright's own wait looks only twice a second.
    page.evaluate(
        """async () => {
          while (!document.querySelector("#paper[data-puzzle]"))
            await new Promise(requestAnimationFrame);
        }"""
    )
    return time.monotonic() - start


def timings(page):
    edits = [
        lambda n: page.get_by_label("Clue 1", exact=True).fill(f"Clue {n}"),
        lambda n: page.get_by_label("Word 2", exact=True).fill(NEW_WORDS[n]),
        lambda n: page.click("#shuffle"),
    ]
    return [
        f"{median(until_shown(page, partial(edit, n)) for n in range(5)):.2f}" for edit in edits
    ]


def edit_to_preview():
    listed = "\n".join(f"{w}: {clue}" for w, clue in list(gridproof.themes()["farm"])[:WORDS])
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        runtime = HERE.parent / "node_modules" / "pyodide"
        command("site", "--runtime", runtime, "--wheels", folder, "-o", folder)
        handler = partial(QuietHandler, directory=folder)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
            threading.Thread(target=host.serve_forever, daemon=True).start()
            browser = shutil.which("chromium-headless-shell") or shutil.which("chromium")
            page = playwright.chromium.launch(executable_path=browser).new_page()
            page.goto(f"http://127.0.0.1:{host.server_port}/")
            page.get_by_label("Type or paste").fill(listed)
            first, rows = until_shown(page, lambda: page.click("#use-list")), []
            for kind in "Word search", "Crossword":
                until_shown(page, page.get_by_role("radio", name=kind).check)
                rows.append([kind, *timings(page)])
            host.shutdown()
        files = (file for file in Path(folder).rglob("*.*") if file.parent.name != "parts")
        size = sum(file.stat().st_size for file in files if file.name != "play.html")
    table("Seconds by the clock, median of 5", ["Kind", "A clue", "A word", "Shuffle"], rows)
    print(
        f"\nA first visit loads {size / 1e6:.1f} MB, and shows a puzzle after {first:.0f} seconds."
    )


PARTS = [edit_to_preview]
