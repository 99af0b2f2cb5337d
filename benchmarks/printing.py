"""Time and memory of whole commands, at the usual size and at ten times it."""

import random
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from common import HERE, measured, table, timed
from PIL import Image
from pypdfium2 import PdfDocument

from gridproof import make_crossword, make_wordsearch
from gridproof._output.style import names as style_names
from gridproof._words import collections, themes
from gridproof._words.dictionary import english

ANIMALS = HERE / "lists/animals.txt"


def write_photo(path, seed):
    """Write a JPEG of 12 megapixels, with detail that is still there when it is scaled down."""
    pixels = random.Random(seed).randbytes(3 * 400 * 300)
    Image.frombytes("RGB", (400, 300), pixels).resize((4000, 3000)).save(path, quality=90)


def one_sheet():
    """Each puzzle has another theme, so that the typesetter has seen none of its clues."""
    names = [name for name in themes.names() if len(themes.theme(name).words) >= 20][:11]

    def seconds(make, path):
        puzzles = [make(theme=name, pick=20, seed=1) for name in names]
        return median([timed(partial(puzzle.save, path))[1] for puzzle in puzzles][1:])

    with tempfile.TemporaryDirectory() as folder:
        makers = make_wordsearch, make_crossword
        row = [f"{seconds(make, Path(folder, 'a.pdf')):.3f}" for make in makers]
    title = "A sheet of 20 words and its key to PDF, in a warm process: CPU seconds, median of 10"
    table(title, ["Word search", "Crossword"], [row])


def growth():
    common = sorted("".join(word) for word in english("common").words if len(word) <= 9)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def words(kind, count):
            (folder / "list.txt").write_text("\n".join(random.Random(1).sample(common, count)))
            return kind, folder / "list.txt", "-o", folder / "a.pdf"

        def copies(count, name):
            return "wordsearch", ANIMALS, "--copies", count, "-o", folder / name

        def book(count):
            entry = f'[[puzzles]]\nlist = "{ANIMALS.as_posix()}"\nsize = 15\ncopies = {count}\n'
            (folder / "book.toml").write_text(entry)
            return "book", folder / "book.toml", "-o", folder / "a.pdf"

        def crosswords(count, name="a.pdf"):
            """Thirty are made once and repeated, so that the figure is for printing alone."""
            made = folder / "made.jsonl"
            if not made.exists():
                theme = "--theme", "ocean", "--effort", 0.05, "--seed", 1
                measured("crossword", *theme, "--copies", 30, "-o", made)
            lines = list(islice(cycle(made.read_text("utf-8").splitlines(True)), count))
            (folder / "set.jsonl").write_text("".join(lines), "utf-8")
            return "render", folder / "set.jsonl", "-o", folder / name

        def photos(count):
            names = ANIMALS.read_text("utf-8").splitlines()[:12]
            for number in range(len(names)):
                write_photo(folder / f"{number}.jpg", number)
            lines = (f"{name}: {number}.jpg\n" for number, name in enumerate(names))
            (folder / "list.txt").write_text("".join(lines))
            return "wordsearch", folder / "list.txt", "--copies", count, "-o", folder / "a.pdf"

        def crossword_book(count):
            entry = f'kind = "crossword"\ntheme = "ocean"\neffort = 0.05\ncopies = {count}\n'
            (folder / "book.toml").write_text(f"[[puzzles]]\n{entry}")
            return "book", folder / "book.toml", "-o", folder / "a.pdf"

        def run(command, *arguments):
            seed = () if command == "render" else ("--seed", 1)
            return measured(command, *arguments, *seed, "--jobs", 1)

        jobs = {
            "Word search of 20 words": lambda: words("wordsearch", 20),
            "Word search of 200 words": lambda: words("wordsearch", 200),
            "Crossword of 20 words": lambda: words("crossword", 20),
            "Crossword of 200 words": lambda: words("crossword", 200),
            "1,000 copies to .jsonl": lambda: copies(1000, "a.jsonl"),
            "10,000 copies to .jsonl": lambda: copies(10_000, "a.jsonl"),
            "100 word searches and their keys, 200 pages": lambda: copies(100, "a.pdf"),
            "1,000 word searches and their keys, 2,000 pages": lambda: copies(1000, "a.pdf"),
            "30 saved crosswords and their keys, 60 pages": lambda: crosswords(30),
            "1,000 saved crosswords and their keys, 2,000 pages": lambda: crosswords(1000),
            "200 word searches with the same 12 photos, and their keys": lambda: photos(200),
            "250 word searches and their keys to .docx": lambda: copies(250, "a.docx"),
            "1,000 word searches and their keys to .docx": lambda: copies(1000, "a.docx"),
            "250 saved crosswords and their keys to .docx": lambda: crosswords(250, "a.docx"),
            "1,000 saved crosswords and their keys to .docx": lambda: crosswords(1000, "a.docx"),
            "Book of 100 crosswords": lambda: crossword_book(100),
            "Book of 100 word searches, 130 pages": lambda: book(100),
            "Book of 796, 1,000 pages": lambda: book(796),
            "Book of 1,596, 2,000 pages": lambda: book(1596),
        }
        results = ((name, *run(*job())) for name, job in jobs.items())
        rows = (
            [name, f"{seconds:.1f}", f"{megabytes:,.0f}"] for name, seconds, megabytes in results
        )
        table("Whole commands, in one process", ["Job", "CPU seconds", "Peak MB"], rows)


def styles():
    def seconds(style, folder):
        entry = f'[[puzzles]]\nlist = "{ANIMALS.as_posix()}"\nsize = 15\ncopies = 100\n'
        (folder / "book.toml").write_text(entry)
        line = "book", folder / "book.toml", "--style", style, "--seed", 1, "--jobs", 1
        return min(measured(*line, "-o", folder / "a.pdf")[0] for _ in range(3))

    with tempfile.TemporaryDirectory() as folder:
        row = [f"{seconds(style, Path(folder)):.1f}" for style in style_names()]
    table("A book of 100 word searches: CPU seconds, best of 3", list(style_names()), [row])


def collection_books():
    trims = "8.5x11", "6x9"

    def figures(name, trim, folder):
        flags = "--large-print", "--strict", "--no-repeats", "--seed", 1, "--jobs", 1
        files = "--cover", folder / "cover.pdf", "-o", folder / "a.pdf"
        seconds, _ = measured("book", "--collection", name, "--trim", trim, *flags, *files)
        texts = [page.get_textpage().get_text_range() for page in PdfDocument(folder / "a.pdf")]
        continued = sum("No. " in text for text in texts) - len(collections.lists_of(name))
        return f"{seconds:.1f} s, {len(texts)} pages, {continued} continued"

    with tempfile.TemporaryDirectory() as folder:
        rows = (
            [name, *(figures(name, trim, Path(folder)) for trim in trims)]
            for name in collections.names()
        )
        table("A collection's large-print book and cover", ["Collection", *trims], rows)


PARTS = [one_sheet, growth, styles, collection_books]
