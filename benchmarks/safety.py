"""Whether a sheet is safe to hand out, by a reader that shares no code with the product.

It reads the lists' files and each puzzle's document, and walks the grid cell by cell.
"""

import random
import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from pathlib import Path

from common import table, timed

import gridproof

DATA = Path(__file__).parents[1] / "src/gridproof/_words/data"
LATIN = "cs da de en eo es fi fil fr hu it nl no pl pt sv tr".split()
STEPS = dict(zip("NW N NE W - E SW S SE".split(), product((-1, 0, 1), repeat=2), strict=True))
del STEPS["-"]
THEMES = sorted(path.stem for path in (DATA / "themes").glob("*.txt"))
WORDS = {
    "fr": "chat chien maison école pomme livre table chaise fenêtre ami famille eau soleil lune "
    "poisson tortue classe cuisine forêt cheval oiseau jardin fromage musique",
    "es": "gato perro casa escuela manzana libro mesa silla ventana amigo familia agua sol luna "
    "pez tortuga niño árbol cocina caballo pájaro jardín queso música",
    "cy": "cath ci ysgol afal llyfr bwrdd cadair ffenestr ffrind teulu dŵr haul lleuad pysgodyn "
    "crwban traeth siop cegin ceffyl aderyn gardd caws chwech athro",
}
SHEETS = 500  # in each language
FAULTS = ("Rude word", "Grim word", "Second answer", "Rude or grim scramble")


def bare(text):
    return "".join(c for c in unicodedata.normalize("NFD", text.upper()) if c.isalnum())


def entries(path):
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return [line for line in lines if not line.startswith("#")]


@cache
def rude(languages):
    lines = (line for code in languages for line in entries(DATA / f"blocklists/{code}.txt"))
    return frozenset(bare(line) for line in lines if line != "s&m") - {""}


@cache
def grim(language):
    files = (DATA / f"unsuitable/{name}.txt" for name in ("en", "en-filler", language))
    return frozenset(bare(word) for file in files for word in " ".join(entries(file)).split())


@cache
def common_by_letters():
    found = defaultdict(set)
    for line in entries(DATA / "english/common.txt"):
        length, packed = line.upper().split("=")
        for word in re.findall("." * int(length), packed):
            found["".join(sorted(word))].add(word)
    return found


@cache
def beginnings(words):
    return {word[:n] for word in words for n in range(len(word) + 1)}


def readings(document, words):
    """Yield each word that reads in any direction, with its cells. It may split a digraph."""
    rows = enumerate(document["grid"])
    grid = {(r, c): bare(letter) for r, row in rows for c, letter in enumerate(row) if letter}
    starts = beginnings(words)
    for first, (down, across) in product(grid, STEPS.values()):
        for skipped in range(len(grid[first])):
            text, cells, cell = "", set(), first
            while text in starts and cell in grid:
                cells.add(cell)
                for character in grid[cell][skipped if cell == first else 0 :]:
                    text += character
                    if text in words:
                        yield text, frozenset(cells)
                cell = cell[0] + down, cell[1] + across


def place(word, start):
    (row, column), (down, across) = start["at"], STEPS[start["direction"]]
    return {(row + i * down, column + i * across) for i in range(len(word["letters"]))}


def has_second_answer(document, word):
    answer = "".join(word["letters"])
    fitting = frozenset(
        other
        for other in common_by_letters()["".join(sorted(answer))] - {answer}
        if all(other[i] == answer[i] for i in word.get("given", ()))
    )
    in_key = [place(word, start) for start in (word, *word.get("also", ()))]
    return bool(fitting) and any(cells not in in_key for _, cells in readings(document, fitting))


def faults(document, language, stated):
    """Yield the name of each fault that the sheet has."""
    places = [place(word, word) for word in document["words"]]
    unwanted = rude(("en", language) if stated else tuple(LATIN)), grim(language)
    for name, words in zip(FAULTS, unwanted, strict=False):
        for word, cells in readings(document, words):
            # A pair, such as the Turkish AM, counts against a guess only if it has filler in it.
            is_pair = not stated and len(word) < 3 and word not in rude(("en", language))
            excused = [set().union(*places)] if is_pair else places
            if not any(cells <= each for each in excused):
                yield name
    for word in document["words"] if document.get("show") == "scrambled" else ():
        if language == "en" and has_second_answer(document, word):
            yield FAULTS[2]
        scramble = bare("".join(word["scramble"]))
        if any(each in scramble for each in rude(("en", language)) | grim(language)):
            yield FAULTS[3]


def sheets():
    rows = []
    for language in ("en", *WORDS):
        found, seconds = Counter(), 0.0
        for seed in range(SHEETS):
            chance, stated = random.Random(seed), language == "en" or seed % 4 > 0
            options = {
                "seed": seed,
                "level": chance.choice([None, None, None, 1, 2, 3, 4, 5]),
                "show": chance.choice(["words", "scrambled"]),
            }
            if language == "en":
                options["theme"] = THEMES[seed % len(THEMES)]
            else:
                options["words"] = chance.sample(WORDS[language].split(), 16)
                options["language"] = language if stated else None
            puzzle, spent = timed(lambda o=options: gridproof.make_wordsearch(**o))
            found.update(set(faults(puzzle.to_dict(), language, stated)))
            seconds += spent
        each = f"{1000 * seconds / SHEETS:.1f}"
        rows.append([language, SHEETS, *(found[name] for name in FAULTS), each])
    table("Sheets with each fault", ["Language", "Sheets", *FAULTS, "CPU ms each"], rows)


PARTS = [sheets]
