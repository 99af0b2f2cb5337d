"""Fuzz one parser. Any exception but a GridproofError is a bug, and stops the run.

pip install atheris
python scripts/fuzz.py ipuz -max_total_time=60    # later flags are libFuzzer's
python scripts/fuzz.py ipuz crash-1a2b...         # replay what a run saved
"""

import io
import json
import os
import sys
import tempfile
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris
from PIL import Image

with atheris.instrument_imports(include=["gridproof"]):
    import gridproof
    from gridproof._base.images import read_image
    from gridproof._books import book
    from gridproof._kinds.blocks.grids import read_grids
    from gridproof._kinds.wordsearch.shapes import open_shape
    from gridproof._maker import service
    from gridproof._output.style import FOLDER as STYLES
    from gridproof._output.style import open_style
    from gridproof._puzzle.checking import audit
    from gridproof._puzzle.recipe import Recipe
    from gridproof._words.lists.book_columns import read_columns
    from gridproof._words.lists.given import given_list
    from gridproof._words.lists.options import ReadOptions
    from gridproof._words.options import LetterOptions

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
LETTERS, READING = LetterOptions(), ReadOptions()
CROSSWORD = gridproof.make_crossword({"cat": "Purrs", "top": "Summit"}, seed=1).to_dict()
SEARCH = gridproof.make_wordsearch(["cat", "cats"], size=4, seed=1).to_dict()


def stop(*_):
    """Stand in for making a puzzle, which is slow and is not parsing."""
    raise gridproof.GridproofError("read to the end")


def on_disk(name, read):
    def target(data):
        Path(name).write_bytes(data)
        read(name)

    return target


def docx(body):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        start = (
            b'<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
        )
        archive.writestr("word/document.xml", start + b"<w:body>%s</w:body></w:document>" % body)
    on_disk("a.docx", gridproof.read_words)(buffer.getvalue())


def grid(name):
    with suppress(gridproof.GridproofError):
        list(read_grids([name], LETTERS))
    audit(Path(name).read_text("utf-8", "replace"), name, given_list(["cat"]), LETTERS)


def picture(format):
    buffer = io.BytesIO()
    Image.new("RGB", (3, 2), "red").save(buffer, format)
    return buffer.getvalue()


def book_file(name):
    gridproof.make_book(name)


def request(data):
    route, _, body = data.partition(b" ")
    if (route := route.decode("latin-1")) in service.ROUTES:
        service.answer(route, body)


def asked(route, **body):
    return f"{route} {json.dumps(body)}"


def exported(suffix, *documents):
    files = [gridproof.load(document).export(suffix)[0] for document in documents]
    if suffix == ".puz":  # With no checksum, damage gets further.
        files += [b"\0\0" + file[2:] for file in files]
    return on_disk("a" + suffix, gridproof.load), files


LISTS = [
    "Animals\n\n1. cat - Purrs\n2. dog: Barks (3)\n• **owl** = Hoots\n",
    "cat, dog; ñu\n# note\nbee\tBuzzes\n",
    "| Word | Clue |\n|---|---|\n| cat | Purrs |\n",
    "#separator:tab\n#html:true\n#tags column:3\n<b>cat</b>\t{{c1::Purrs}}\tx\n",
    'sep=;\nWord;Clue\ncat;"Purrs; naps"\n',
    'No,Word,Clue\n1,cat,"Purrs, naps"\n2,שלום,Peace\n',
]
CELL = '<w:tc><w:p><w:pPr><w:pStyle w:val="Title"/><w:numPr/></w:pPr><w:t>cat</w:t></w:p></w:tc>'
OPTIONS = {"size": "8x9", "ban": ["x"], "spell": {"a": "b"}, "shape": "heart", "language": "nl"}
# Each name has a function of bytes, and the inputs to start from.
TARGETS = {
    "text": (on_disk("a.txt", gridproof.read_words), LISTS),
    "csv": (on_disk("a.csv", gridproof.read_words), LISTS),
    "docx": (docx, [f"<w:tr>{CELL}{CELL}</w:tr><w:p><w:t>dog</w:t><w:tab/><w:br/></w:p>"]),
    "columns": (
        partial(read_columns, name="a.csv", options=READING, language=None),
        ["Lists\nFarm,Clues,Sea\ncow,Moos,eel\npig,Oinks,\n", *LISTS],
    ),
    "grid": (on_disk("a.txt", grid), ["CAT\nARE\nBEN\n", "Title\n\n+-+\n|C|IJ|बि|\n|A|.|T|\n"]),
    "dictionary": (
        on_disk("a.txt", lambda name: LETTERS.open_dictionary(name).hash),
        ["# words\ncat\nÑandú\n", "3=catdog\n4=able\n", "3=ij s t\n", "word,count\ncat,5\ndog,2\n"],
    ),
    "mask": (on_disk("a.txt", open_shape), [".#.\n###\n", "# # .\n. # #\n"]),
    "style": (on_disk("a.toml", open_style), [file.read_bytes() for file in STYLES.glob("*.toml")]),
    "picture": (
        on_disk("a.png", lambda name: read_image(name, 400).svg),
        list(map(picture, ["png", "jpeg", "gif", "webp", "bmp"])),
    ),
    "ipuz": exported(".ipuz", CROSSWORD, SEARCH),
    "puz": exported(".puz", CROSSWORD),
    "jpz": exported(".jpz", CROSSWORD),
    "book": (
        on_disk("a.toml", book_file),
        [
            (EXAMPLES / "book.toml").read_text("utf-8").partition('section = "Word Blocks"')[0],
            'font = "f"\n[[puzzles]]\nwords = {cat = "Purrs"}\nspell = {a = "b"}\nshape = "m.txt"',
            '[[puzzles]]\nfolder = "a"\n[[puzzles]]\ncolumns = "a"\n[[puzzles]]\ndocument = "a"',
        ],
    ),
    "request": (
        request,
        [
            asked("words", words="cat: Purrs\ndog", reading={"skip": 0, "separator": ":"}),
            asked("read", data="Y2F0LGRvZw==", name="a.csv", reading={"encoding": "utf-8"}),
            asked("make", kind="wordsearch", words=["cat"], options=OPTIONS, look={"paper": "a4"}),
            asked("check", document=SEARCH),
            asked("_table", text=LISTS[0], reading={"clues": True}),
            asked(
                "_puzzles",
                kind="crossword",
                rows=[{"text": "cat", "picture": "🐈"}],
                keep=CROSSWORD,
            ),
            asked("_reopen", document=SEARCH),
            asked("_pupil_link", document=CROSSWORD, look={"reveal": False}, page="play.html"),
            asked("render", format="ipuz", document=CROSSWORD),
        ],
    ),
}


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    (target, seeds), home = TARGETS[sys.argv[1]], Path.cwd()
    flags = [flag for flag in sys.argv[2:] if flag.startswith("-")]
    replays = [str(home / name) for name in sys.argv[2:] if name not in flags]
    book.make_entries = Recipe.make = Recipe.alternatives = stop
    os.chdir(tempfile.mkdtemp(prefix="gridproof-fuzz-"))
    Path("corpus").mkdir()
    for number, seed in enumerate(seeds):
        Path("corpus", str(number)).write_bytes(seed.encode() if isinstance(seed, str) else seed)

    def one_input(data):
        with suppress(gridproof.GridproofError):
            target(data)

    flags = ["-timeout=20", f"-artifact_prefix={home}{os.sep}", *flags]
    atheris.Setup([sys.argv[0], *flags, *(replays or ["corpus"])], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
