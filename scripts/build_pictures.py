"""Draw the manual's pictures from real output. Needs the [dev] extra and Chromium.

Most pictures show what the commands just above them in the manual write, so those commands are
read from the manual itself. Name some pictures as arguments to draw only those.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, contextmanager
from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs" / "pictures"
GRIDPROOF = [sys.executable, "-m", "gridproof"]
GAP, GROUND = 14, (222, 224, 226)
HEIGHT = 600  # of a page or a phone, in pixels
DESIGNS = "close-up", "sunburst", "tiles", "wallpaper", "wreath"
STYLES = "plain", "classic", "playful", "contrast"

Row = list[Image.Image]


def run(line: str) -> None:
    subprocess.run([*GRIDPROOF, *shlex.split(line.removeprefix("gridproof "))], check=True)


def commands_above(name: str) -> list[str]:
    """Return the commands that the manual gives directly above a picture, if any."""
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    found = re.search(rf"```sh\n([^`]*)```\n\n!\[.*\]\(pictures/{name}\.png\)", manual)
    return found[1].splitlines() if found else []


def pages(file: str, numbers: Iterable[int] = (0, 1), height: int = HEIGHT) -> Row:
    pdf = pypdfium2.PdfDocument(Path(file).read_bytes())
    return [pdf[n].render(scale=height / pdf[n].get_height()).to_pil() for n in numbers]


@contextmanager
def browser(width: int, height: int, scale: int) -> Iterator[Page]:
    with sync_playwright() as playwright:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path).new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )


def phones(*games: str) -> Row:
    """Return each game as a phone shows it. A game is a file's name, perhaps with a #stage."""
    row = []
    with browser(390, 700, 2) as page:
        for game in games:
            page.goto("about:blank")
            page.goto(f"{Path.cwd().as_uri()}/{game}")
            page.wait_for_selector("h1", state="attached")
            shot = Image.open(BytesIO(page.screenshot(animations="disabled")))
            row.append(shot.resize((390 * HEIGHT // 700, HEIGHT), Image.Resampling.LANCZOS))
    return row


def captioned(image: Image.Image, text: str) -> Image.Image:
    whole = Image.new("RGB", (image.width, image.height + 44), GROUND)
    whole.paste(image)
    middle = image.width // 2, image.height + 26
    ImageDraw.Draw(whole).text(middle, text, "black", ImageFont.load_default(26), "mm")
    return whole


def save(name: str, rows: list[Row]) -> None:
    """Lay the rows out one above another, and write them as a small PNG."""
    widths = [sum(image.width + GAP for image in row) for row in rows]
    heights = [max(image.height for image in row) + GAP for row in rows]
    whole = Image.new("RGB", (max(widths) + GAP, sum(heights) + GAP), GROUND)
    for number, row in enumerate(rows):
        left = GAP + (max(widths) - widths[number]) // 2
        for image in row:
            whole.paste(image, (left, GAP + sum(heights[:number])))
            left += image.width + GAP
    small = whole.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(PICTURES / f"{name}.png", optimize=True)


def kinds() -> list[Row]:
    run("blocks grids --size 5x5 --count 1 --seed 1 -o grids")
    run("blocks cut grids --seed 1 -o boards")
    commands = {
        "Word search": "wordsearch --theme ocean --pick 6 --pictures --seed 1",
        "Crossword": "crossword --theme farm --pick 6 --pictures --seed 1",
        "Worksheet": "worksheet --theme animals --pick 5 --pictures --seed 1",
        "Letter wheel": "wheel --letters garden --seed 1",
        "Word-block board": "render boards",
    }
    row = []
    for caption, command in commands.items():
        run(f"{command} --style playful --paper a5 -o a.pdf")
        row.append(captioned(pages("a.pdf", [0], 520)[0], caption))
    return [row]


def maker() -> list[Row]:
    line = [*GRIDPROOF, "serve", "--port", "0"]
    words = "habitat, predator, prey, burrow, migrate, shelter, camouflage, nocturnal"
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            with browser(1280, 860, 1) as page:
                page.goto(server.stdout.readline().strip())
                page.fill("#paste", words)
                page.click("#use-list")
                page.wait_for_selector("#paper[data-puzzle]")
                page.fill("main [name=title]", "Animal Homes")
                page.wait_for_selector("#sheet >> text=Animal Homes")
                page.wait_for_selector("#paper[data-puzzle]")
                return [[Image.open(BytesIO(page.screenshot()))]]
        finally:
            server.terminate()


def styles() -> list[Row]:
    run("wordsearch --theme birds --pick 12 --seed 1 -o a.json")
    for style in STYLES:
        run(f"render a.json --style {style} -o {style}.pdf")
    return [[captioned(pages(f"{style}.pdf", [0], 520)[0], style) for style in STYLES]]


def covers() -> list[Row]:
    row = []
    for design in DESIGNS:
        book = ROOT / "examples" / "children.toml"
        run(f"book '{book}' --cover-design {design} --cover-colour plum --cover c.pdf -o a.pdf")
        (cover,) = pages("c.pdf", [0], 360)
        front = cover.crop((cover.width // 2, 0, cover.width, cover.height))
        row.append(captioned(front, design))
    return [row]


def pack() -> list[Row]:
    stages = json.loads(Path("pack.json").read_text("utf-8"))["stages"]
    return [phones("game.html", *(f"game.html#{stages[n]['id']}" for n in (2, 13, 29)))]


DRAWINGS: dict[str, Callable[[], list[Row]]] = {
    "kinds": kinds,
    "maker": maker,
    "week": lambda: [pages("week.pdf", range(3), 560), pages("week.pdf", range(3, 6), 560)],
    "wordsearch": lambda: [pages("fish.pdf")],
    "crossword": lambda: [pages("crossword.pdf")],
    "worksheet": lambda: [pages("farm.pdf")],
    "wheel": lambda: [pages("wheel.pdf") + phones("wheel.html")],
    "blocks": lambda: [pages("board.pdf") + phones("board.html")],
    "book": lambda: [pages("cover.pdf", [0], 680), pages("interior.pdf", (2, 8, 125), 450)],
    "covers": covers,
    "pack": pack,
    "pictures": lambda: [pages("farm.pdf")],
    "styles": styles,
    "playing": lambda: [phones("ocean.html", "farm.html")],
    "levels": lambda: [pages("mixed.pdf", range(3))],
    "languages": lambda: [pages("spanish.pdf", [0]) + pages("hebrew.pdf", [0])],
}


def main() -> None:
    for name in sys.argv[1:] or DRAWINGS:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            shutil.copytree(ROOT / "examples", "examples")
            for line in commands_above(name):
                run(line)
            save(name, DRAWINGS[name]())


if __name__ == "__main__":
    main()
