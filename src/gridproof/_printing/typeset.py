"""Running Typst on a fixed template. The data goes in as JSON, so users' text stays text."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import typst

from gridproof._core.errors import InputError
from gridproof._sheets.options import LookOptions

from .fonts import choose_fonts, first_choices

TEMPLATES = Path(__file__).parent / "templates"
PNG_PIXELS_PER_INCH = 200
_MOST_PNG_PIXELS_A_SIDE = 5000
_CACHE_AGE = 10
_REFUSAL = "refused: "  # how a template says that the page cannot be made

Format = Literal["pdf", "svg", "png"]


def logo_svg(file: str) -> str:
    return file


def _load(paths: list[Path], folder: Path) -> tuple[typst.Fonts, list[str]]:
    """Only the chosen fonts, so that nothing depends on what the machine has."""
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


class Typesetter:
    """Fonts for all of a document's text, ready to print it whole or in parts."""

    def __init__(self, fonts: typst.Fonts, shared: dict[str, Any]) -> None:
        """Every template finds the `shared` data: the style, and the fonts for each role."""
        self._fonts, self._shared = fonts, shared
        self._used = False

    def _forget(self) -> None:
        """Typst drops a cached result only when ten compilations have not used it."""
        compiler = typst.Compiler(
            TEMPLATES / "blank.typ", font_paths=self._fonts, ignore_system_fonts=True
        )
        for _ in range(_CACHE_AGE + 1):
            compiler.compile(format="svg")

    def run(
        self, template: str, data: dict[str, Any], format: Format = "pdf"
    ) -> tuple[list[bytes], Facts]:
        """One PDF, or an image of each page."""
        if self._used:
            self._forget()
        self._used = True
        inputs = {
            "data": json.dumps(data | self._shared, ensure_ascii=False),
            "look": json.dumps(self._shared),
        }
        compiler = typst.Compiler(
            TEMPLATES / template,
            font_paths=self._fonts,
            ignore_system_fonts=True,
            sys_inputs=inputs,
        )
        pixels = min(
            PNG_PIXELS_PER_INCH, _MOST_PNG_PIXELS_A_SIDE * 72 / max(data["width"], data["height"])
        )
        try:
            # Tags for every cell would multiply the memory, and say nothing to a screen reader.
            result = compiler.compile(format=format, ppi=pixels, pdf_tags=False)
        except typst.TypstError as error:
            if _REFUSAL not in error.message:
                raise
            raise InputError(error.message.partition(_REFUSAL)[2].rstrip('"')) from None
        facts = json.loads(compiler.query("<fact>", field="value"))
        return [result] if isinstance(result, bytes) else list(result or ()), facts


def page_count(facts: Facts) -> int:
    return next(fact["pages"] for fact in facts if "pages" in fact)


@contextmanager
def typesetter_for(texts: Iterable[str], look: LookOptions) -> Iterator[Typesetter]:
    firsts, logo = first_choices(look), look.logo and logo_svg(look.logo)
    behind = choose_fonts(texts, [*firsts.values(), *map(Path, look.font)])
    paths = list(dict.fromkeys([*firsts.values(), *map(Path, look.font), *behind]))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        fonts, families = _load(paths, Path(folder))
        family = dict(zip(paths, families, strict=True))
        # A user's own face may be the only one with some letter, so each role has them all.
        faces = {
            role: [family[path] for path in (first, *behind, *paths)]
            for role, first in firsts.items()
        }
        yield Typesetter(
            fonts,
            {"fonts": faces["text"], "faces": faces, "style": vars(look.styled), "logo": logo},
        )
