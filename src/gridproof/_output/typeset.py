"""Running Typst on a fixed template. The data goes in as JSON, so users' text stays text.

Each document has a folder, with a copy of the templates and the files that they read. Typst
remembers its work from one document to the next, but any change to `sys.inputs` would void that.
"""

import json
import shutil
import struct
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal, Protocol

import typst

from gridproof._base.errors import InputError
from gridproof._base.images import flattened, read_image

from .fonts import FOLDER, choose_fonts, first_choices
from .options import INCH, LookOptions
from .style import FACES

TEMPLATES = Path(__file__).parent / "templates"
PNG_PIXELS_PER_INCH = 200
_USUAL_PNG_SIDE = 5000  # pixels, at most, unless a resolution is asked for
_MOST_PNG_PIXELS = 150_000_000
LOGO_SIDE = 800  # pixels
_CACHE_AGE = 10
_REFUSAL = "refused: "  # how a template says that the page cannot be made
_OPAQUE_TEMPLATES = ("book.typ", "cover.typ")  # Printers of books refuse transparency.

Format = Literal["pdf", "svg", "png"]


def _load(paths: list[Path], folder: Path) -> tuple[typst.Fonts, list[str]]:
    """Load just these fonts and their bolds, not the machine's. Return them and their families."""
    families = []
    for number, path in enumerate(paths):
        own = folder / str(number)
        own.mkdir()
        bold = path.with_name(path.name.replace("-Regular", "-Bold"))
        for file in filter(Path.exists, dict.fromkeys([path, bold])):
            shutil.copyfile(file, own / f"{file.stem}.ttf")
        found = typst.Fonts(False, False, [own]).families()
        if not found:
            raise InputError(f"The font {path} cannot be printed with. Give a .ttf or .otf file.")
        families.append(found[0])
    return typst.Fonts(False, False, [folder]), families


Facts = list[dict[str, int]]  # what a template reports of its layout, such as the page count


class Drawable(Protocol):
    """A picture in a template's data. The template is given the name of a file that holds it."""

    @property
    def svg(self) -> str: ...


class Typesetter:
    """Runs templates with the fonts and the style of one document, whole or in parts."""

    def __init__(self, folder: Path, fonts: typst.Fonts, shared: dict[str, Any]) -> None:
        """Keep the `shared` data for every template: the style, and the fonts for each role."""
        self._compiler = partial(typst.Compiler, font_paths=fonts, ignore_system_fonts=True)
        self._folder, self._shared = folder, shared
        self._pictures: dict[Drawable, str] = {}
        self._used = False
        for template in TEMPLATES.iterdir():
            shutil.copyfile(template, folder / template.name)

    def _file_of(self, picture: Drawable, is_opaque: bool) -> str:
        """Return the name of a picture's file, which is written once however many pages show it."""
        if picture not in self._pictures:
            name = self._pictures[picture] = f"picture-{len(self._pictures)}.svg"
            svg = flattened(picture.svg, LOGO_SIDE) if is_opaque else picture.svg
            (self._folder / name).write_text(svg, "utf-8")
        return self._pictures[picture]

    def _empty_cache(self) -> None:
        """Free Typst's memory. It drops a result only when ten compilations have not used it."""
        compiler = self._compiler(str(TEMPLATES / "blank.typ"))
        for _ in range(_CACHE_AGE + 1):
            compiler.compile(format="svg")

    def run(
        self, template: str, data: dict[str, Any], format: Format = "pdf", dpi: int | None = None
    ) -> tuple[list[bytes], Facts]:
        """Return one PDF, or an image of each page, and what the template reported."""
        if self._used:
            self._empty_cache()
        self._used = True
        file_of = partial(self._file_of, is_opaque=template in _OPAQUE_TEMPLATES)
        for name, value in {"data.json": data | self._shared, "look.json": self._shared}.items():
            (self._folder / name).write_text(json.dumps(value, default=file_of), "utf-8")
        compiler = self._compiler(str(self._folder / template))
        inches = max(data["width"], data["height"]) / INCH
        pixels = dpi or min(PNG_PIXELS_PER_INCH, _USUAL_PNG_SIDE / inches)
        try:
            facts = json.loads(compiler.query("<fact>", field="value"))
            if format == "png":
                areas = (fact["area"] for fact in facts if "area" in fact)
                _require_few_pixels(max(areas, default=data["width"] * data["height"]), pixels)
            # Tags for every cell would multiply the memory, and say nothing to a screen reader.
            result = compiler.compile(format=format, ppi=pixels, pdf_tags=False)
        except RuntimeError as error:
            if _REFUSAL not in str(error):
                raise
            raise InputError(str(error).partition(_REFUSAL)[2].rstrip('"')) from None
        files = [result] if isinstance(result, bytes) else list(result or ())
        return [
            _with_resolution(file, pixels) for file in files
        ] if format == "png" else files, facts


def _require_few_pixels(square_points: float, dpi: float) -> None:
    if square_points * (dpi / INCH) ** 2 > _MOST_PNG_PIXELS:
        raise InputError(
            f"At this `dpi` the picture is past the limit of {_MOST_PNG_PIXELS:,} pixels. "
            "Give a lower one, or write an .svg or a .pdf."
        )


def _with_resolution(png: bytes, dpi: float) -> bytes:
    """Add the resolution after a PNG's header. A layout program takes its size from that."""
    per_metre = round(dpi / 0.0254)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    return png[:33] + struct.pack(">I13sI", 9, chunk, zlib.crc32(chunk)) + png[33:]


def drawing_as_png(svg: str, points: int) -> bytes:
    png = typst.compile(
        TEMPLATES / "drawing.typ",
        format="png",
        ppi=300,
        ignore_system_fonts=True,
        sys_inputs={"svg": svg, "points": str(points)},
    )
    assert isinstance(png, bytes)
    return png


def page_count(facts: Facts) -> int:
    return sum(fact.get("pages", 0) for fact in facts)


@contextmanager
def typesetter_for(
    texts: Iterable[str], look: LookOptions, **more_faces: str
) -> Iterator[Typesetter]:
    """Yield a typesetter in the look's style, with fonts for every character of `texts`.

    `more_faces` names a built-in face for each role that the style does not have.
    """
    firsts, logo = first_choices(look), look.logo and read_image(look.logo, LOGO_SIDE)
    firsts |= {role: FOLDER / f"{FACES[face]}-Regular.ttf" for role, face in more_faces.items()}
    chosen = [*firsts.values(), *map(Path, look.font)]
    fallbacks = choose_fonts(texts, chosen)
    paths = list(dict.fromkeys([*chosen, *fallbacks]))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        fonts, families = _load(paths, Path(folder))
        family = dict(zip(paths, families, strict=True))
        # A user's own face may be the only one with some letter, so each role has them all.
        faces = {
            role: [family[path] for path in (first, *fallbacks, *paths)]
            for role, first in firsts.items()
        }
        shared = {"fonts": faces["text"], "faces": faces, "style": vars(look.styled), "logo": logo}
        yield Typesetter(Path(folder), fonts, shared)
