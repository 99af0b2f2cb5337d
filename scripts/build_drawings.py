"""Build the line drawings from Noto Emoji, and their names in each language from CLDR."""

import json
import shutil
import tempfile
from pathlib import Path

from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from registry import PACKAGE, unpack_npm

DATA = PACKAGE / "_words" / "data"
FOLDER, FONTS = DATA / "pictures", PACKAGE / "_output" / "fonts"
SIDE = 400  # of the square that each drawing is fitted to
LOCALES = {"zh-TW": ["zh-Hant"], "en": ["en", "en-001"], "es": ["es", "es-419"]}
LOCALES |= {"pt": ["pt", "pt-PT"], "fr": ["fr", "fr-CA"]}
# No name finds these: signs of the zodiac ("cancer"), skin and hair swatches, a rude gesture.
UNNAMED = set("♈♉♊♋♌♍♎♏♐♑♒♓⛎🏻🏼🏽🏾🏿🦰🦱🦲🦳🖕")


def glyph_names(font: TTFont) -> dict[str, str]:
    """For each emoji, its glyph. Some are ligatures: a polar bear is a bear and a snowflake."""
    glyphs = {chr(code): name for code, name in font.getBestCmap().items()}
    text_of = {name: text for text, name in glyphs.items()}
    for lookup in font["GSUB"].table.LookupList.Lookup:
        for table in lookup.SubTable:
            for first, endings in getattr(table, "ligatures", {}).items():
                for ligature in endings:
                    parts = [first, *ligature.Component]
                    if all(part in text_of for part in parts):
                        text = "".join(map(text_of.get, parts)).replace("\ufe0f", "")
                        glyphs.setdefault(text, ligature.LigGlyph)
    return glyphs


def outline(font: TTFont, name: str) -> str:
    glyphs, box = font.getGlyphSet(), font["glyf"][name]
    recording = DecomposingRecordingPen(glyphs)
    glyphs[name].draw(recording)
    scale = SIDE / max(box.xMax - box.xMin, box.yMax - box.yMin)
    x, y = (box.xMin + box.xMax) / 2, (box.yMin + box.yMax) / 2
    path = SVGPathPen(glyphs, ntos=lambda number: str(round(number)))
    centred = (scale, 0, 0, -scale, SIDE / 2 - scale * x, SIDE / 2 + scale * y)
    recording.replay(TransformPen(path, centred))
    return path.getCommands()


def names_in(cldr: Path, locale: str) -> dict[str, str]:
    """Only each emoji's one spoken name. Its keywords are too loose: "pet" finds a dozen."""
    file = cldr / "annotations" / locale / "annotations.json"
    entries = json.loads(file.read_text("utf-8"))["annotations"]["annotations"]
    return {emoji: entry["tts"][0] for emoji, entry in entries.items() if "tts" in entry}


def main() -> None:
    (FOLDER / "names").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        noto = unpack_npm("@expo-google-fonts/noto-emoji", "0.4.7", Path(one))
        cldr = unpack_npm("cldr-annotations-full", "49.0.0", Path(other))
        file = FONTS / "NotoEmoji-Regular.ttf"
        shutil.copyfile(noto / "400Regular" / "NotoEmoji_400Regular.ttf", file)
        for licence in (FONTS / "LICENSE-NotoEmoji.txt", FOLDER / "LICENSE-NotoEmoji.txt"):
            shutil.copyfile(noto / "LICENSE_FONT", licence)
        shutil.copyfile(cldr / "LICENSE", FOLDER / "LICENSE-CLDR.txt")
        font = TTFont(file)
        glyphs = glyph_names(font)
        drawn = sorted(e for e in names_in(cldr, "en") if e in glyphs and not e.isascii())
        lines = (f"{emoji}\t{outline(font, glyphs[emoji])}\n" for emoji in drawn)
        (FOLDER / "drawings.txt").write_text("".join(lines), "utf-8")
        named = [emoji for emoji in drawn if emoji not in UNNAMED]
        for code in sorted(file.stem for file in (DATA / "wording").glob("*.toml")):
            locales = [names_in(cldr, locale) for locale in LOCALES.get(code, [code])]
            pairs = (f"{e}\t{names[e]}\n" for names in locales for e in named if e in names)
            (FOLDER / "names" / f"{code}.txt").write_text("".join(dict.fromkeys(pairs)), "utf-8")


if __name__ == "__main__":
    main()
