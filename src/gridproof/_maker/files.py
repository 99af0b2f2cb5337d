"""The route that turns proven puzzles into the files that a teacher hands out."""

import base64
import io
import re
import zipfile
from pathlib import Path

from gridproof._base.options import one_of, parsed
from gridproof._kinds import output_suffixes
from gridproof._output.saving import record_look
from gridproof._output.writers import Shown, require_room, writer_for

from .requests import Reply, Request, look_in, objects_in, puzzle_from

MOST_LOOSE_FILES = 2  # Browsers block a run of downloads, so more than this go in one .zip.
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]+')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?![^.])")


def file_stem(title: str, otherwise: str) -> str:
    """Return a title as a file name that every system takes."""
    stem = " ".join(_UNSAFE.sub(" ", title).split())[:60].strip(" .")
    return f"{otherwise} {stem}".strip() if not stem or _DEVICE.match(stem) else stem


def attached(files: dict[str, bytes]) -> list[Reply]:
    return [{"name": name, "data": base64.b64encode(data).decode()} for name, data in files.items()]


def zipped(files: dict[str, bytes]) -> bytes:
    """Return a .zip archive. It has no dates, so the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def render(request: Request) -> Reply:
    """Return the files of one format, for one puzzle or for several together."""
    formats = (suffix[1:] for suffix in output_suffixes())
    suffix = "." + parsed("format", one_of(*formats), request.get("format"))
    several = "documents" in request
    documents = objects_in(request, "documents") if several else [request.get("document")]
    puzzles = list(map(puzzle_from, documents))
    look, stem = look_in(request, puzzles[0]), puzzles[0].kind
    require_room(suffix, len(puzzles), look)
    if request.get("download"):
        stem = file_stem(puzzles[0].title, stem) + (f"-{look.part}" if look.part else "")
        stem += "-key" if look.keys == "only" else ""
    recorded = record_look(look, Path()) if "look" in request else None
    written = list(writer_for(suffix)([Shown(each, look, recorded) for each in puzzles], look))
    made = {f"{stem}{file.ending}{suffix}": b"".join(file.chunks) for file in written}
    if request.get("download") and len(made) > MOST_LOOSE_FILES:
        made = {f"{stem}.zip": zipped(made)}
    notes = list(dict.fromkeys(note for file in written for note in file.notes))
    return {"files": attached(made), "notes": notes}
