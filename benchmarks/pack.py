"""Packs: the words in them, and one of 400 boards built, verified and walked to a solve."""

import json
import tempfile
import time
from collections import Counter
from math import log10
from pathlib import Path
from statistics import correlation, mean

from common import command, table
from wordfreq import get_frequency_dict

from gridproof._words.blocklists import unsuitable
from gridproof._words.spelling import speller_for

WORD_FIGURES = [
    "Boards with an unsuitable word",
    "Entries under Zipf 3",
    "Entries on another board too",
    "Boards that fit one way",
    "Most cells in the first three",
    "Mean entry, from 100 cells",
]


def solved_from_tray(board):
    """Pick each block up from its tray place, drop it home, and compare with the grid."""
    tray, placed = {}, {}
    for block, (top, left) in zip(board["blocks"], board["tray"]["starts"], strict=True):
        down = top - min(row for row, _ in block["cells"])
        across = left - min(column for _, column in block["cells"])
        tray |= {
            (r + down, c + across): (board["grid"][r][c], down, across) for r, c in block["cells"]
        }
    for (row, column), (letter, down, across) in tray.items():
        placed[row - down, column - across] = letter
    return placed == {(r, c): x for r, row in enumerate(board["grid"]) for c, x in enumerate(row)}


def clocked(*arguments):
    start = time.monotonic()
    seconds = command(*arguments)
    return f"{seconds / 60:.1f} CPU minutes, {(time.monotonic() - start) / 60:.1f} by the clock"


def boards_in(folder):
    stages = json.loads((folder / "catalog.json").read_text())["stages"]
    return [json.loads((folder / stage["file"]).read_text()) for stage in stages]


def word_figures(packs, language="en"):
    """Each pack is a list of boards. A word counts as often as its most frequent spelling."""
    speller, zipfs = speller_for(language), {}
    for text, share in get_frequency_dict(language).items():
        word = "".join(speller.spell(text))
        zipfs[word] = max(zipfs.get(word, 0), round(9 + log10(share), 2))
    boards = [board for pack in packs for board in pack]
    uses = [Counter(e["text"] for board in pack for e in board["entries"]) for pack in packs]
    total, grim = (
        sum(each.total() for each in uses),
        set(map("".join, unsuitable(language, speller))),
    )
    lines = [" ".join(map("".join, [*b["grid"], *zip(*b["grid"], strict=True)])) for b in boards]
    large = [len(e["text"]) for b in boards if cells(b) >= 100 for e in b["entries"]]
    return [
        sum(any(word in text for word in grim) for text in lines),
        f"{sum(n for each in uses for w, n in each.items() if zipfs.get(w, 0) < 3) / total:.1%}",
        f"{sum(n for each in uses for n in each.values() if n > 1) / total:.1%}",
        f"{sum(board['proof'].get('fillings') == 1 for board in boards) / len(boards):.1%}",
        max(cells(board) for pack in packs for board in pack[:3]),
        f"{mean(large):.1f}" if large else "",
    ]


def cells(board):
    return len(board["grid"]) * len(board["grid"][0])


def words():
    """The other languages need Debian's wngerman, wspanish and wfrench."""
    asked = {
        "Four packs of 40": ("en", [[]] * 4),
        "40 on the ocean": ("en", [["--theme", "ocean"]]),
    }
    for code, name in {"de": "ngerman", "es": "spanish", "fr": "french"}.items():
        if (file := Path("/usr/share/dict", name)).exists():
            asked[f"40 from w{name}"] = code, [["--language", code, "--dictionary", file]]
    rows = []
    for name, (language, builds) in asked.items():
        packs = []
        for seed, options in enumerate(builds, 1):
            with tempfile.TemporaryDirectory() as folder:
                command("blocks", "build", "--boards", 40, "--seed", seed, *options, "-o", folder)
                packs.append(boards_in(Path(folder)))
        rows.append([name, *word_figures(packs, language)])
    table("The words of a pack", ["Pack", *WORD_FIGURES], rows)


def big_pack():
    with tempfile.TemporaryDirectory() as temporary:
        small = command("blocks", "build", "--seed", 1, "-o", Path(temporary) / "small")
        folder = Path(temporary) / "pack"
        built = clocked("blocks", "build", "--boards", 400, "--jobs", 2, "--seed", 1, "-o", folder)
        verified = clocked("verify", folder, "--jobs", 2)  # Any status but "proven" raises.
        stages = json.loads((folder / "catalog.json").read_text())["stages"]
        boards = boards_in(folder)
        files = [f for f in folder.rglob("*") if f.is_file() and f.name != "dictionary.txt"]
        size = sum(file.stat().st_size for file in files)
    pixels = {True: [], False: []}
    for board in boards:
        rows, columns = len(board["grid"]), len(board["grid"][0])
        pixels[max(rows, columns) <= 10].append(board["tray"]["cell"])
    rows = [
        ["Boards, all proven", len(boards)],
        ["Shapes", len({(len(board["grid"]), len(board["grid"][0])) for board in boards})],
        *zip(WORD_FIGURES, word_figures([boards]), strict=True),
        ["Built, on two cores", built],
        ["Verified, on two cores", verified],
        ["Size without the dictionary", f"{size / 1e6:.2f} MB"],
        ["Walked from the tray to a solve", sum(map(solved_from_tray, boards))],
        ["Least cell, up to 10x10 and beyond", f"{min(pixels[True])} px, {min(pixels[False])} px"],
        ["Slots that bend a rule", sum(bool(stage["bent"]) for stage in stages)],
        ["The default pack of 24", f"{small:.0f} CPU seconds"],
    ]
    table("A pack of 400", ["Measure", "Figure"], rows)


def ranks(values):
    return [sum(v < value for v in values) + values.count(value) / 2 for value in values]


def ratings():
    with tempfile.TemporaryDirectory() as folder:
        command("blocks", "build", "--boards", 100, "--seed", 1, "-o", folder)
        boards = boards_in(Path(folder))
    values, sizes = [board["rating"]["value"] for board in boards], list(map(cells, boards))
    rows = [["Rank correlation with cells", f"{correlation(ranks(values), ranks(sizes)):.2f}"]]
    for least, most in (1, 25), (26, 50), (51, 100), (101, 170):
        band = [v for v, size in zip(values, sizes, strict=True) if least <= size <= most]
        rows.append([f"Ratings, up to {most} cells", f"{min(band)} to {max(band)}"])
    rows.append(["Cells in the first five", ", ".join(map(str, sizes[:5]))])
    table("The ratings of a pack of 100", ["Measure", "Figure"], rows)


PARTS = [words, ratings, big_pack]
