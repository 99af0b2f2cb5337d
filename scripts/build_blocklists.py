"""Build the block lists from LDNOOBW (npm `naughty-words`) and our supplement. Needs npm.

A list only grows: new words go under a new version, so that older documents stay proven.
"""

import json
import shutil
import tempfile
from pathlib import Path

from registry import PACKAGE, unpack_npm

LISTS = PACKAGE / "_language" / "data" / "blocklists"
# LDNOOBW's Hindi list is romanised, so it would never match a Devanagari grid.
LANGUAGES = "ar cs da de en eo es fa fi fil fr hu it ja ko nl no pl pt ru sv th tr zh"
# Model-written: words that LDNOOBW lacks and that a teacher would not want a class to find.
SUPPLEMENT = {
    "en": "arse chink crap damn dyke fart fuk gook homo kkk nazi piss prick retard slag turd "
    "wop wtf"
}


def extend(path: Path, words: list[str]) -> None:
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    new = sorted({" ".join(word.split()) for word in words} - {"", *lines})
    if new:
        version = 1 + sum(line.startswith("# version ") for line in lines)
        path.write_text("\n".join([*lines, f"# version {version}", *new, ""]), "utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = unpack_npm("naughty-words", "1.2.0", Path(folder))
        shutil.copyfile(source / "LICENSE", LISTS / "LICENSE")
        for code in LANGUAGES.split():
            words = json.loads((source / f"{code}.json").read_text("utf-8"))
            extend(LISTS / f"{code}.txt", words + SUPPLEMENT.get(code, "").split())


if __name__ == "__main__":
    main()
