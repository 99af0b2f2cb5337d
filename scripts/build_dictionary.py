"""Build the English word data from SCOWL (Debian `scowl`) and wordfreq.

Needs apt, and Gridproof with its [frequencies] extra. Boards name the dictionary that they were
proven under, so a changed one must ship beside the released ones, never in their place.
`dictionary-1.txt` and `common.txt` are such: the same levels as here, less block list version 1.

`innocent.txt` has the common words that hold a blocked word, as SPOON does, and may be featured all
the same. Put any that is not innocent in `left_out.txt`.
"""

import re
import shutil
import tempfile
from bisect import bisect_right
from pathlib import Path

from registry import PACKAGE, unpack_debian
from wordfreq import zipf_frequency

from gridproof._words import blocklists
from gridproof._words.dictionary import BAND_STARTS, Stock, packed
from gridproof._words.spelling import speller_for

ENGLISH = PACKAGE / "_words" / "data" / "english"
SCORING_LEVEL, BUILDING_LEVEL = 70, 35
BLOCK_LIST_VERSION = 2  # so that a longer list never changes the dictionary's hash
# Model-written: stems whose every form is rude, and slurs and coarse words that the lists lack.
RUDE_STEMS = re.compile(
    "FUCK|SHIT(?!AKE|TAH|TIM)|CUNT|NIGG[AE]R|BITCH|WHOR(E|ISH|ING)|^SLUT|^PISS|^FAGG|^WANK|^ARSE[DH]"
    "|MASTURBAT|COCKSUCK|COCKTEAS|GOLLIWOG|ASSHOLE|^(BAD|DUMB|HARD|SMART)ASS|^BASTARD|^BOLLOCK|^PORN"
    "|DICKHEAD|^CLITOR|^FELLAT|^CUNNILING|^ORGASM|^PEDOPHIL|^PEDERAST|^NYMPHO|^EJACULAT|DAMN|^CRAPP"
    "|^MONGOLOID|^PICKANINN|^BLACKAMOOR|^FORNICAT|^COPULAT|^NECROPHIL|^BESTIALIT|^PHALL|^PENI[LS]E?"
    "|^NIGGAZ|^VAGIN|^SCROT|^SODOM|^NEGR[OI]|^COCKUP|^FAGOT|^BOOB|^TITT[IY]"
)
RUDE_WORDS = """abo bimbo bint bohunk boche bonk chinaman coolie coon cooch cunny darkey darkie
    dildo douche dyke fanny floozy frig gip gippo goy goyim greaser gringo gypsy gipsy hebe honkie
    hunky jerkoff jew jigaboo jism kafir kike lez minge mick mulatto munt negress nonce nookie nooky
    octoroon ofay papist papoose poofter poontang polack pommy quadroon raghead rape redneck
    schlong shag sheeny shiksa shylock skank spastic spick tosser towelhead tranny twink wetback
    whitey wino willy boner pecker prick pee poo poop piddle hell twat tit titty"""
KEPT = {"SPICED", "SPICING", "ESCORTED", "ESCORTING", "SNATCHED", "SNATCHING", "BASTINADOING"}
# Model-written: everyday words that are newer than this SCOWL, or that it files as abbreviations.
NEWER = """app apps emoji emojis selfie selfies wifi vlog vlogs meme memes podcast podcasts hashtag
    hashtags login logins logout webcam webcams inbox inboxes smartphone smartphones texted texting
    unfollow ebook ebooks barcode barcodes bot bots online offline website websites"""
# Model-labelled: innocent words that hold a blocked one, and are not among SCOWL's common words.
INNOCENT = """cassowary cockatoo cockle cockerel cumin cumulus jurassic saturday shuttlecock
    spoonbill spyglass titanium uranus"""


def with_endings(words: str) -> set[str]:
    forms = set()
    for word in words.upper().split():
        stems = {word, word.removesuffix("E"), word + word[-1]}
        forms |= {word, word + "S", word.removesuffix("Y") + "IES", word.removesuffix("Y") + "IED"}
        forms |= {word + "ES"} if word.endswith(("S", "X", "CH", "SH", "O")) else set()
        forms |= {stem + ending for stem in stems for ending in ("ED", "ING") if len(stem) > 3}
    return forms - KEPT


def scowl(share: Path, level: int) -> set[str]:
    files = [
        file
        for spelling in ("english", "american")
        for file in (share / "dict/scowl").glob(f"{spelling}-words.*")
        if int(file.suffix[1:]) <= level
    ]
    lines = {line for file in files for line in file.read_text("utf-8", "replace").split()}
    return {
        line.upper() for line in lines | set(NEWER.split()) if re.fullmatch("[a-z]{3,20}", line)
    }


def main() -> None:
    listed = blocklists.rude_words("en", speller_for())
    blocked = ["".join(word) for word, version in listed.items() if version <= BLOCK_LIST_VERSION]
    unsuitable = ["".join(word) for word in blocklists.unsuitable("en", speller_for())]
    rude = with_endings(" ".join([*blocked, *unsuitable, RUDE_WORDS]))
    left_out = with_endings(re.sub("#.*", "", Path(__file__).with_name("left_out.txt").read_text()))
    with tempfile.TemporaryDirectory() as folder:
        share = unpack_debian("scowl", "2020.12.07-2", Path(folder))
        shutil.copyfile(share / "doc/scowl/copyright", ENGLISH / "NOTICE.txt")
        scoring = {w for w in scowl(share, SCORING_LEVEL) - rude if not RUDE_STEMS.search(w)}
        building = (scowl(share, BUILDING_LEVEL) & scoring) - left_out
    never = re.compile("|".join(blocked + unsuitable))
    zipfs = {tuple(w): zipf_frequency(w, "en") for w in building if not never.search(w)}
    # A line of five is one whole word, and the everyday ones alone make very few 5x5 grids.
    least = {5: 2.0}
    kept = {w: zipf for w, zipf in zipfs.items() if zipf >= least.get(len(w), BAND_STARTS[0])}
    stock = Stock.of({word: bisect_right(BAND_STARTS, zipf) for word, zipf in kept.items()})
    barred = re.compile("|".join([never.pattern, *(word[::-1] for word in blocked)]))
    innocent = {word for word in building if barred.search(word)} | set(INNOCENT.upper().split())
    (ENGLISH / "innocent.txt").write_text(packed(map(tuple, innocent)), "utf-8")
    (ENGLISH / "dictionary.txt").write_text(packed(map(tuple, scoring)), "utf-8")
    (ENGLISH / "stock.txt").write_text(stock.text, "utf-8")
    print(f"{len(scoring):,} words score, and {len(stock.bands):,} build grids.")


if __name__ == "__main__":
    main()
