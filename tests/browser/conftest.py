"""Real Chromium. Where it or Pyodide is missing these tests are skipped, except in CI."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from example_kind import with_tally
from playwright.sync_api import expect, sync_playwright
from support import ROOT, process, serving

WHEELS = ROOT / "out" / "wheels"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE = int(os.environ.get("BROWSER_PATIENCE", 90_000))  # in milliseconds
expect.set_options(timeout=PATIENCE)


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Browser tests skipped: {reason}")


@pytest.fixture(scope="module")
def chromium():
    # The shell opens a page several times as fast as the whole browser does.
    names = [os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium"]
    names += ["chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        unavailable("no Chromium on PATH. Install it, or set CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(chromium):
    """Any console error, script error or request that leaves this machine fails the test."""
    contexts, faults = [], []

    def opened(address, phone=False, size=None, beside=None, may_fail=False, **options):
        """`beside` is a page whose browser this one is another tab of."""
        width, height = size or ((390, 700) if phone else (1280, 900))
        if not beside:
            viewport = {"width": width, "height": height}
            contexts.append(chromium.new_context(viewport=viewport, has_touch=phone, **options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(PATIENCE)
        if not may_fail:
            page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        local = ("file:", "data:", "blob:", "http://127.0.0.1:")
        page.on(
            "request", lambda request: request.url.startswith(local) or faults.append(request.url)
        )
        page.goto(address if isinstance(address, str) else address.resolve().as_uri())
        if not may_fail and page.locator("#kinds").count():  # The maker first reads its storage.
            page.locator("#kinds label").first.wait_for()
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/"
        host.shutdown()


@pytest.fixture
def host(tmp_path):
    with hosting(tmp_path) as address:
        yield address


@pytest.fixture(scope="session")
def from_npm():
    def path(name):
        if not (ROOT / "node_modules" / name).exists():
            unavailable(f"no {name}. Run `npm install`.")
        return ROOT / "node_modules" / name

    return path


@pytest.fixture
def serious_findings(from_npm):
    """What axe-core finds on a page."""

    def findings(page):
        page.evaluate(from_npm("axe-core/axe.min.js").read_text("utf-8"))
        found = page.evaluate("axe.run().then((result) => result.violations)")
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        return [(each["id"], each["nodes"][0]["html"][:120]) for each in serious]

    return findings


@pytest.fixture(scope="module")
def site(tmp_path_factory, from_npm):
    """The address of a static site, and its folder."""
    if not list(WHEELS.glob("typst-*.whl")):
        unavailable("no wheels for Pyodide. Run `make test`.")
    folder = tmp_path_factory.mktemp("host")
    options = "--runtime", from_npm("pyodide"), "--wheels", WHEELS
    process("site", *options, "-o", folder / "puzzles", check=True)
    with hosting(folder) as address:
        yield f"{address}puzzles/", folder / "puzzles"


@pytest.fixture(scope="module")
def served():
    with serving() as address:
        yield address


@pytest.fixture
def served_with_tally(tmp_path, monkeypatch):
    """The address of a maker whose package has the example kind too."""
    monkeypatch.setenv("PYTHONPATH", with_tally(tmp_path / "package")["PYTHONPATH"])
    with serving() as address:
        yield address


@pytest.fixture(params=["serve", "site"])
def maker(request):
    """The address of the maker page, in each of its two homes."""
    if request.param == "serve":
        return request.getfixturevalue("served")
    return request.getfixturevalue("site")[0]
