"""Check the clue bank for giveaways, repeats, misspellings and unsuitable words.

python scripts/check_clues.py [LETTERS] [--sort]
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase

from gridproof._words import clue_bank
from gridproof._words.clue_bank import GAP, Sense
from gridproof._words.dictionary import english
from gridproof._words.languages import DATA

TOPICS = """actions animals art body buildings clothes computers describing earth family farm
feelings food forces geography grammar health history home ideas jobs language law materials maths
money music numbers people places plants religion school science sea senses society space sport
stories time tools toys travel weather""".split()
LONGEST_CLUE, FEWEST_WORDS, MOST_WORDS = 70, 5, 20
ENDINGS = """s es ed d ing er r est st ly ness ful less ment y en n or ist al ous ish ion ation
ive able ible ity ance ence ant ent ic ship hood""".split()
PREFIXES = "un re dis mis in im il ir pre non over under".split()
# Short words that other words only seem to be made from: "the" is no stem of "then".
NOT_STEMS = set("the and for are was not can her his its you one all out man who off had".split())


@cache
def dictionary() -> set[str]:
    return {"".join(word).lower() for word in english().words}


@cache
def rude_words() -> set[str]:
    lines = (DATA / "blocklists" / "en.txt").read_text("utf-8").splitlines()
    return {line.lower() for line in lines if not line.startswith("#")}


@cache
def stems(word: str) -> set[str]:
    """Return the word, and each real word that it is made from by an ending or a prefix."""
    found = set()
    for stem in (word.removesuffix(ending) for ending in ENDINGS if word.endswith(ending)):
        undoubled = stem[:-1] if stem[-2:] == 2 * stem[-1:] else stem
        found |= {stem, undoubled, stem + "e", re.sub("i$", "y", stem), re.sub("v$", "f", stem)}
    found |= {word[len(each) :] for each in PREFIXES if word.startswith(each) and word[5:]}
    return {word} | {s for s in found if len(s) > 2 and s in dictionary() and s not in NOT_STEMS}


def gives_away(answer: str, word: str) -> bool:
    """Return whether a word of a clue is the answer, shares its stem, or is half of it."""
    if len(answer) < 3 or answer in NOT_STEMS:
        return word == answer
    halves = (answer.removeprefix(word), answer.removesuffix(word))
    is_half = len(word) > 2 and word not in NOT_STEMS
    is_half &= any(len(h) > 2 and h != answer and h in dictionary() for h in halves)
    return is_half or not stems(answer).isdisjoint(stems(word))


def faults_of(sense: Sense, letter: str) -> Iterator[str]:
    words = re.findall("[a-z]+(?:'[a-z]+)?", f"{sense.clue} {sense.sentence}".lower())
    if {spelling[0].lower() for spelling in sense.spellings} != {letter}:
        yield "a spelling belongs in another file, on a line of its own"
    if sense.topic not in TOPICS:
        yield f"there is no topic {sense.topic}"
    if len(sense.clue) > LONGEST_CLUE or sense.clue.endswith(".") or "_" in sense.clue:
        yield "the clue is too long, or has a full stop or a gap"
    if re.findall("_+", sense.sentence) != [GAP] or re.search(
        rf"[a-z]{GAP}|{GAP}[a-z]", sense.sentence
    ):
        yield "the sentence needs one gap, as a whole word"
    if not FEWEST_WORDS <= len(sense.sentence.split()) <= MOST_WORDS:
        yield "the sentence is too short or too long"
    parts = [part for spelling in sense.spellings for part in re.split("[ -]", spelling.lower())]
    if held := [w for w in words if any(gives_away(p, w.removesuffix("'s")) for p in parts)]:
        yield f"{held[0]} gives it away"
    if rude := rude_words().intersection([*words, *parts]):
        yield f"{min(rude)} is unsuitable"


def faults(letters: str = ascii_lowercase) -> Iterator[str]:
    """Yield a line for each fault in the files of these letters."""
    seen: dict[str, str] = {}
    for letter in ascii_lowercase:
        for sense in clue_bank.senses_in(letter):
            word, found = sense.spellings[0], []
            for text in (sense.clue.lower(), sense.sentence.lower()):
                found += [f"it repeats {seen[text]}: {text}"] if text in seen else []
                seen[text] = word
            if letter in letters:
                yield from (f"{word}: {fault}" for fault in [*found, *faults_of(sense, letter)])


def sort(letter: str) -> None:
    """Sort a file by word. A word's senses stay in their order."""
    file = clue_bank.FOLDER / f"{letter}.txt"
    lines = [line.strip() for line in file.read_text("utf-8").splitlines() if line.strip()]
    if odd := [line for line in lines if line.count(" | ") != 3]:
        sys.exit("These lines lack their four fields:\n" + "\n".join(odd))
    lines.sort(key=lambda line: re.split(r"/| \|", line.lower())[0])
    file.write_text("".join(f"{line}\n" for line in lines), "utf-8")


if __name__ == "__main__":
    chosen = next((each for each in sys.argv[1:] if each != "--sort"), ascii_lowercase)
    for each in chosen if "--sort" in sys.argv else ():
        sort(each)
    lines = list(faults(chosen))
    count = sum(1 for each in chosen for _ in clue_bank.senses_in(each))
    print(*lines, f"{count:,} senses, {len(lines):,} faults", sep="\n")
    sys.exit(bool(lines))
