"""Draw the manual's pictures from real output. Needs the [dev] extra and Chromium."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs" / "pictures"
GRIDPROOF = [sys.executable, "-m", "gridproof"]
GAP = 12


def printed(folder: Path, *arguments: object) -> pypdfium2.PdfDocument:
    subprocess.run([*GRIDPROOF, *map(str, arguments), "-o", folder / "a.pdf"], check=True)
    return pypdfium2.PdfDocument((folder / "a.pdf").read_bytes())


def gallery(name: str, height: int, *rows: list[pypdfium2.PdfPage]) -> None:
    """Rows of pages, all drawn at one height."""
    drawn = [[p.render(scale=height / p.get_height()).to_pil() for p in row] for row in rows]
    width = max(sum(image.width + GAP for image in row) for row in drawn)
    whole = Image.new("RGB", (width + GAP, (height + GAP) * len(rows) + GAP), (215, 215, 215))
    for number, row in enumerate(drawn):
        left = GAP + (width - sum(image.width + GAP for image in row)) // 2
        for image in row:
            whole.paste(image, (left, GAP + (height + GAP) * number))
            left += image.width + GAP
    whole.quantize(128, dither=Image.Dither.NONE).save(PICTURES / name, optimize=True)


def sheets(folder: Path) -> None:
    def sheet(kind: str, style: str, theme: str, pick: int, *more: object) -> pypdfium2.PdfDocument:
        options = "--theme", theme, "--pick", pick, "--style", style, "--seed", 2
        return printed(folder, kind, *options, *more)

    chosen = {
        "plain": ("weather", 16),
        "classic": ("birds", 20),
        "playful": ("farm", 9, "--pictures"),
        "contrast": ("garden", 10),
    }
    searches, crosswords = (
        {style: sheet(kind, style, *rest) for style, rest in chosen.items()}
        for kind in ("wordsearch", "crossword")
    )
    gallery(
        "styles.png", 600, *([pdf[0] for pdf in row.values()] for row in (searches, crosswords))
    )
    best = [crosswords["playful"][0], searches["classic"][0], searches["classic"][1]]
    gallery("sheets.png", 640, best)


def books(folder: Path) -> None:
    rows = []
    for name, numbers in (("adults", (8, 56)), ("children", (12, 24))):
        cover = folder / "cover.pdf"
        interior = printed(folder, "book", ROOT / f"examples/{name}.toml", "--cover", cover)
        rows.append([pypdfium2.PdfDocument(cover.read_bytes())[0], *(interior[n] for n in numbers)])
    gallery("book.png", 520, *rows)


def maker(_: Path) -> None:
    line = [*GRIDPROOF, "serve", "--port", "0"]
    with (
        subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as tool,
    ):
        try:
            path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
            browser = tool.chromium.launch(executable_path=path)
            page = browser.new_page(viewport={"width": 1200, "height": 820})
            page.goto(server.stdout.readline().strip())
            page.get_by_role("radio", name="Crossword").check()
            page.fill("#paste", (ROOT / "examples" / "river.txt").read_text("utf-8"))
            page.click("#use-list")
            page.wait_for_selector("#paper[data-puzzle]")
            page.fill("main [name=title]", "By the River")
            page.select_option("main [name=style]", "playful")
            page.evaluate("scrollTo(0, 0)")
            page.wait_for_selector("#paper[data-puzzle]")
            page.screenshot(path=PICTURES / "maker.png")
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        for draw in sheets, books, maker:
            if draw.__name__ in (sys.argv[1:] or draw.__name__):
                draw(Path(name))


if __name__ == "__main__":
    main()
