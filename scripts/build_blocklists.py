"""Build the block lists from LDNOOBW (npm `naughty-words`) and our supplement. Needs npm.

A list only grows: new words go under a new version, so that older documents stay proven.
"""

import json
import shutil
import tempfile
from pathlib import Path

from registry import PACKAGE, unpack_npm

LISTS = PACKAGE / "_words" / "data" / "blocklists"
# LDNOOBW's Hindi list is romanised, so it would never match a Devanagari grid.
LANGUAGES = "ar cs da de en eo es fa fi fil fr hu it ja ko nl no pl pt ru sv th tr zh"
# Model-written: words that LDNOOBW lacks and that a teacher would not want a class to find.
SUPPLEMENT = {
    "en": "arse chink crap damn dyke fart fuk gook homo kkk nazi piss prick retard slag turd "
    "wop wtf"
}
# Model-written, by language and then version. Version 2 of every list also put its short entries
# in force (see docs/languages.md), so any further words go under version 3.
LATER = {
    "en": {
        # Slurs, then near-spellings and abbreviations that a class would notice.
        2: "boong coolie dago darky gyp heeb hitler honky hymie injun jap kaffir kraut kyke lesbo "
        "lezzie nig pedo redskin sambo spaz squaw tard wog yid "
        "azz biatch bich btch cawk cvnt dck dik fcuk fck fgt fook fuc fuq fux fvck fvk gtfo jiz "
        "kok kum kunt kys lmfao omfg phuc phuk pusy secks shiz shyt stfu"
    },
    # LDNOOBW writes the vowel of these as two characters, and keyboards type it as one.
    "th": {2: "น้\u0e33แตก ห\u0e33"},
}


def extend(path: Path, version: int, words: list[str]) -> None:
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    if new := sorted({" ".join(word.split()) for word in words} - {"", *lines}):
        heading = f"# version {version}"
        if heading in lines:
            raise SystemExit(f"Version {version} of {path.name} is fixed. Put {new} in a new one.")
        path.write_text("\n".join([*lines, heading, *new, ""]), "utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = unpack_npm("naughty-words", "1.2.0", Path(folder))
        shutil.copyfile(source / "LICENSE", LISTS / "LICENSE")
        for code in LANGUAGES.split():
            words = json.loads((source / f"{code}.json").read_text("utf-8"))
            extend(LISTS / f"{code}.txt", 1, words + SUPPLEMENT.get(code, "").split())
            for version, added in LATER.get(code, {}).items():
                extend(LISTS / f"{code}.txt", version, added.split())


if __name__ == "__main__":
    main()
