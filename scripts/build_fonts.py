"""Copy the shipped fonts and their licences out of Debian's and npm's packages."""

import shutil
import tempfile
from pathlib import Path

from registry import PACKAGE, unpack_debian, unpack_npm

FONTS = PACKAGE / "_output" / "fonts"
WITH_BOLD = ["", "Arabic", "Devanagari", "Hebrew", "Thai"]
REGULAR_ONLY = [
    *["Armenian", "Bengali", "Georgian", "Gujarati", "Gurmukhi", "Kannada"],
    *["Malayalam", "Tamil", "Telugu"],
]
SOURCES = {
    ("fonts-noto-core", "20201225-1", "Noto"): [
        *(f"NotoSans{script}-Regular.ttf" for script in WITH_BOLD + REGULAR_ONLY),
        *(f"NotoSans{script}-Bold.ttf" for script in WITH_BOLD),
    ],
    ("fonts-sil-andika", "6.101-2", "Andika"): ["Andika-Regular.ttf"],
}
# For the styles: each family's package and version, and the weight to use as its bold.
DISPLAY = {
    "AtkinsonHyperlegible": ("atkinson-hyperlegible", "0.4.1", "700Bold"),
    "Fredoka": ("fredoka", "0.4.1", "600SemiBold"),
    "Lora": ("lora", "0.4.2", "700Bold"),
    "PlayfairDisplay": ("playfair-display", "0.4.2", "700Bold"),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for (package, version, family), names in SOURCES.items():
            share = unpack_debian(package, version, Path(folder))
            shutil.copyfile(share / "doc" / package / "copyright", FONTS / f"LICENSE-{family}.txt")
            for name in names:
                (font,) = share.rglob(name)
                shutil.copyfile(font, FONTS / name)
        for family, (package, version, bold) in DISPLAY.items():
            source = unpack_npm(f"@expo-google-fonts/{package}", version, Path(folder))
            shutil.copyfile(source / "LICENSE_FONT", FONTS / f"LICENSE-{family}.txt")
            for weight, name in (("400Regular", "Regular"), (bold, "Bold")):
                shutil.copyfile(
                    source / weight / f"{family}_{weight}.ttf", FONTS / f"{family}-{name}.ttf"
                )


if __name__ == "__main__":
    main()
