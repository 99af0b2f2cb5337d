"""The page's routes from proven puzzles to what a teacher hands out: files, books and links."""

import base64
import io
import json
import re
import zipfile
import zlib
from dataclasses import replace
from datetime import date

from gridproof._base import limits
from gridproof._base.errors import InputError
from gridproof._base.options import one_of, parsed, text
from gridproof._base.progress import quietly
from gridproof._kinds import output_suffixes
from gridproof._output.game import look_data
from gridproof._output.options import PuzzleLookOptions, SheetOptions
from gridproof._output.writers import Shown, require_room, writer_for
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.pictures import address_of, as_devices_own, emoji_in

from .requests import Reply, Request, attached, objects_in, options_in, puzzle_from

MOST_LOOSE_FILES = 2  # Browsers block a run of downloads, so more than this go in one .zip.
LINK_FORMAT = 1
MOST_IN_QR_CODE = 1_800  # characters. A denser code is hard to scan from a classroom's screen.
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]+')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?![^.])")


def file_stem(title: str, otherwise: str) -> str:
    """A title as a name that every system takes."""
    stem = " ".join(_UNSAFE.sub(" ", title).split())[:60].strip(" .")
    return f"{otherwise} {stem}".strip() if not stem or _DEVICE.match(stem) else stem


def _puzzles(request: Request) -> list[Puzzle]:
    puzzles = list(map(puzzle_from, objects_in(request, "documents", limits.PAGES)))
    if not puzzles:
        raise InputError("There are no puzzles. Choose at least one.")
    return puzzles


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def files(request: Request) -> Reply:
    """Named from the title."""
    formats = (suffix[1:] for suffix in output_suffixes())
    suffix = "." + parsed("format", one_of(*formats), request.get("format"))
    look, puzzles = options_in(SheetOptions, request, "look"), _puzzles(request)
    require_room(suffix, len(puzzles), look)
    stem = file_stem(puzzles[0].title, puzzles[0].kind) + (f"-{look.part}" if look.part else "")
    stem += "-key" if look.keys == "only" else ""
    written = list(writer_for(suffix)([Shown(each, look) for each in puzzles], look))
    made = {f"{stem}{file.ending}{suffix}": b"".join(file.chunks) for file in written}
    if len(made) > MOST_LOOSE_FILES:
        made = {f"{stem}.zip": _zipped(made)}
    notes = list(dict.fromkeys(note for file in written for note in file.notes))
    return {"files": [attached(*file) for file in made.items()], "notes": notes}


def book(request: Request) -> Reply:
    """An interior and its cover. `looks` has each puzzle's own note, hints and the like."""
    from gridproof._books.cover import print_cover  # Typst is slow to load.
    from gridproof._books.manuscript import BookPuzzle, too_large
    from gridproof._books.options import PrintOptions
    from gridproof._books.printing import print_book

    options = replace(options_in(PrintOptions, request, "book"), year=date.today().year)
    puzzles, looks = _puzzles(request), objects_in(request, "looks", limits.PAGES)
    if len(looks) != len(puzzles):
        raise InputError('Give one of "looks" for each of "documents".')
    contents = [
        BookPuzzle(
            puzzle, replace(options, **vars(PuzzleLookOptions.among(look))), "", f"Puzzle {n}"
        )
        for n, (puzzle, look) in enumerate(zip(puzzles, looks, strict=True), 1)
    ]
    if problems := too_large(contents, options):
        raise InputError(problems[0])
    interior, pages, notes = print_book(contents, options, quietly)
    notes = list(notes)
    cover, stem = (
        print_cover(contents, options, pages, notes.append),
        file_stem(options.title or "", "book"),
    )
    return {
        "files": [attached(f"{stem}.pdf", interior), attached(f"{stem}-cover.pdf", cover)],
        "notes": notes,
    }


def pupil_link(request: Request) -> Reply:
    """The address of play.html with the whole game after its #, and a QR code if that fits."""
    import segno

    options = options_in(SheetOptions, request, "look")
    puzzle = puzzle_from(request.get("document"))
    _, data, look = puzzle.playable(options)
    own = {"format": LINK_FORMAT, "look": look_data(look), "sheet_language": look.say.code}
    data = data | own | {"wording": dict(options.wording)}
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # One line drawing would fill a QR code by itself.
    for word in puzzle.words if isinstance(puzzle, ListPuzzle) else ():
        if emoji := emoji_in(word.picture or ""):
            written = written.replace(address_of(emoji), as_devices_own(emoji))
    packed = zlib.compress(written.encode(), 9)
    page = parsed("page", text, request.get("page"))
    link = f"{page}#game={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    if len(link.encode()) > MOST_IN_QR_CODE:
        return {"link": link, "qr": None}
    code = segno.make(link, error="L", micro=False)
    return {"link": link, "qr": code.svg_data_uri(light="#fff", omitsize=True)}


ROUTES = (files, book, pupil_link)
