"""Build the English dictionaries from SCOWL (Debian `scowl`). Needs apt, and Gridproof installed.

Boards name the dictionary that they were proven under, so a changed one must ship beside this
one, never in its place.
"""

import re
import shutil
import tempfile
from pathlib import Path

from registry import PACKAGE, unpack_debian

from gridproof._language.blocklists import rude_words
from gridproof._language.dictionary import packed
from gridproof._language.spelling import speller_for

ENGLISH = PACKAGE / "_language" / "data" / "english"
LEVELS = {"common.txt": 35, "dictionary.txt": 70}
# Model-written: stems whose every form is rude, and slurs that the block list lacks.
RUDE_FORMS = re.compile(
    "FUCK|SHIT(?!AKE|TAH|TIM)|CUNT|NIGG[AE]R?S?$|BITCH|WHORE|^SLUT|^PISS|^FAGG|^WANK|^MASTURBAT"
    "|^(RAPED|RAPING|DAGO|GYP|GYPPED|JAP|SQUAW|YID|COOLIE|HONKY|DARKY)E?S?$"
)


def main() -> None:
    # Version 1 alone, so that a longer block list never changes the dictionary's hash.
    listed = rude_words("en", speller_for())
    rude = {"".join(word) for word, version in listed.items() if version == 1}
    rude |= {word + ("ES" if word.endswith(("S", "X", "CH", "SH")) else "S") for word in rude}
    with tempfile.TemporaryDirectory() as folder:
        share = unpack_debian("scowl", "2020.12.07-2", Path(folder))
        shutil.copyfile(share / "doc/scowl/copyright", ENGLISH / "NOTICE.txt")
        for name, level in LEVELS.items():
            files = [
                file
                for spelling in ("english", "american")
                for file in (share / "dict/scowl").glob(f"{spelling}-words.*")
                if int(file.suffix[1:]) <= level
            ]
            lines = {line for file in files for line in file.read_text("utf-8", "replace").split()}
            words = {line.upper() for line in lines if re.fullmatch("[a-z]{3,20}", line)} - rude
            kept = [tuple(word) for word in words if not RUDE_FORMS.search(word)]
            (ENGLISH / name).write_text(packed(kept), "utf-8")
            print(f"{name}: {len(kept):,} words")


if __name__ == "__main__":
    main()
