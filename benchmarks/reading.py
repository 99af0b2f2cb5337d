"""Reading a 100,000-line list, from the command's start to a finished puzzle."""

import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from string import ascii_lowercase

from common import command, table

import gridproof

LINES = 100_000
SHAPES = {
    "A word a line": ("list.txt", ascii_lowercase, "{word}"),
    "Numbered, with clues": ("list.txt", ascii_lowercase, "{n}. {word}: What this one means"),
    "CSV with clues": ("list.csv", ascii_lowercase, '{word},"What it means, more or less"'),
    "Greek, a word a line": ("list.txt", "αάβγδεέζηθικλμνξοόπρστυφχψω", "{word}"),
}


def long_list():
    chance, rows = random.Random(1), []
    with tempfile.TemporaryDirectory() as folder:
        for shape, (name, letters, pattern) in SHAPES.items():
            path = Path(folder) / name
            made = ("".join(chance.choices(letters, k=8)) for _ in range(LINES))
            lines = (pattern.format(n=n, word=word) for n, word in enumerate(made, 1))
            path.write_text("\n".join(lines), "utf-8")
            seconds = min(command("wordsearch", path, "--pick", 20) for _ in range(3))
            rows.append([shape, f"{seconds:.2f}"])
    table(f"A list of {LINES:,} lines", ["List", "CPU seconds, best of 3"], rows)


def long_lines():
    """Show that a line made of one mark takes time in step with its length."""
    units = [*' _.-"(*,;\t[{`~（', "a/", " m.", " [a", "\n ", "a ", "::", "A: __ ", "1. a ", "b,"]
    starts, rows = ["A", "a: b, ", "#html:true\nx\t{{c1::"], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "list.txt"
        for length in (30_000, 120_000):
            times = []
            for start, unit in ((start, unit) for start in starts for unit in units):
                path.write_text(start + unit * (length // len(unit)) + "x", "utf-8")
                began = time.process_time()
                with suppress(gridproof.InputError):
                    gridproof.read_words(path)
                times.append((time.process_time() - began, repr(start + unit)))
            rows.append([f"{length:,}", max(times)[1], f"{max(times)[0]:.2f}"])
    table("One line of repeated marks", ["Characters", "The slowest", "CPU seconds"], rows)


PARTS = [long_list, long_lines]
