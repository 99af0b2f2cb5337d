"""Running Typst on a fixed template. The data goes in as JSON, so users' text stays text."""

import json
import shutil
import struct
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal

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
_PICTURE_KEYS = ("logo", "pictures", "drawings")  # where a template's data has SVG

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


def _opaque(data: Any, key: str = "") -> Any:
    """Return a template's data with every picture in it flattened. `key` is what holds it."""
    if isinstance(data, dict) and key != "figure":
        return {name: _opaque(value, name) for name, value in data.items()}
    if isinstance(data, list | tuple):
        return [_opaque(item, key) for item in data]
    return flattened(data, LOGO_SIDE) if isinstance(data, str) and key in _PICTURE_KEYS else data


Facts = list[dict[str, int]]  # what a template reports of its layout, such as the page count


class Typesetter:
    """Runs templates with the fonts and the style of one document, whole or in parts."""

    def __init__(self, fonts: typst.Fonts, shared: dict[str, Any]) -> None:
        """Keep the `shared` data for every template: the style, and the fonts for each role."""
        self._compiler = partial(typst.Compiler, font_paths=fonts, ignore_system_fonts=True)
        self._shared = shared
        self._used = False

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
        shared = self._shared
        if template in _OPAQUE_TEMPLATES:
            data, shared = _opaque(data), _opaque(shared)
        inputs = {
            "data": json.dumps(data | shared, ensure_ascii=False),
            "look": json.dumps(shared),
        }
        compiler = self._compiler(str(TEMPLATES / template), sys_inputs=inputs)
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
    return next(fact["pages"] for fact in facts if "pages" in fact)


@contextmanager
def typesetter_for(
    texts: Iterable[str], look: LookOptions, **more_faces: str
) -> Iterator[Typesetter]:
    """Yield a typesetter in the look's style, with fonts for every character of `texts`.

    `more_faces` names a built-in face for each role that the style does not have.
    """
    firsts, logo = first_choices(look), look.logo and read_image(look.logo, LOGO_SIDE).svg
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
        yield Typesetter(fonts, shared)
