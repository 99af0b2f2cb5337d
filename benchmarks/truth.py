"""Word searches of every sort, each read back by a reader that shares nothing with Gridproof.

python benchmarks/truth.py          1,000,000 of them, on every core
python benchmarks/truth.py 5000     a short run
"""

import random
import sys
from collections import Counter
from multiprocessing import Pool

from common import table, words

import gridproof

COUNT, BATCH = 1_000_000, 500
WAYS = {"E": (0, 1), "SE": (1, 1), "S": (1, 0), "SW": (1, -1)}
WAYS |= {
    name: (-WAYS[back][0], -WAYS[back][1])
    for name, back in zip(["W", "NW", "N", "NE"], WAYS, strict=True)
}
# Made-up words from a few letters overlap far more than real ones do, which is the hard case.
LETTERS = {
    "es": "aeiñosrlc",
    "de": "aeinrstäöß",
    "tr": "aeıiklşçğ",
    "nl": ["a", "e", "ij", "n", "r", "s", "t", "o"],
    "ru": "аеиносртл",
    "el": "αειονρστλ",
    "he": "אבהוילרשת",
    "ar": "ابتلمنهوي",
    "hi": ["क", "का", "रि", "म", "ला", "नी", "स", "तु"],
    "ja": "あいかきさしたつなの",
    "ko": "가나다라마바사아자하",
    "zh": "山水火木日月人大小天",
}
ENGLISH = words("short-words") + [
    word for listed in gridproof.themes().values() for word, _ in listed
]
COLUMNS = ["Asked for", "Wrong keys", "Lost words", "Proven impossible", "Not found"]


def request(number):
    chance = random.Random(number)
    language, count = chance.choice(["en"] * 8 + list(LETTERS)), chance.randint(3, 14)

    def word():
        if language == "en":
            return chance.choice(ENGLISH).lower()
        return "".join(chance.choices(LETTERS[language], k=chance.randint(3, 7)))

    options = {"language": language, "seed": number, "level": chance.choice([None, 1, 2, 3, 4, 5])}
    options["shape"] = chance.choice(gridproof.shapes()) if chance.random() < 0.1 else None
    options["message"] = f"{word()} {word()}" if chance.random() < 0.15 else None
    return list(dict.fromkeys(word() for _ in range(count))), options


def place(start, length):
    (row, column), (down, across) = start["at"], WAYS[start["direction"]]
    return [(row + down * i, column + across * i) for i in range(length)]


def is_wrong(document):
    """Whether the readings in the grid are not exactly those in the key, or the message is off."""
    cells = {(r, c): x for r, row in enumerate(document["grid"]) for c, x in enumerate(row) if x}
    holding, used = {}, set()
    for at, letter in cells.items():
        holding.setdefault(letter, []).append(at)
    for word in document["words"]:
        letters = word["letters"]
        keyed = {frozenset(place(start, len(letters))) for start in [word, *word.get("also", [])]}
        found = {
            frozenset(run)
            for row, column in holding.get(letters[0], ())
            for way, (down, across) in WAYS.items()
            if not letters[1:] or cells.get((row + down, column + across)) == letters[1]
            for run in [place({"at": (row, column), "direction": way}, len(letters))]
            if list(map(cells.get, run)) == letters
        }
        own = place(word, len(letters))
        if found != keyed or list(map(cells.get, own)) != letters:
            return True
        used.update(own)
    message = document.get("message", {}).get("letters", [])
    side = -1 if document.get("rtl") else 1
    left = sorted(cells.keys() - used, key=lambda at: (at[0], side * at[1]))
    return [cells[at] for at in left[: len(message)]] != message


def lost(listed, puzzle):
    """Two entries with the same letters are merged, which is no loss if a note says so."""
    said, texts = " ".join(puzzle.notes), {word.text for word in puzzle.words}
    return sum(text not in texts and text not in said for text in listed)


def batch(numbers):
    counts = Counter({"Asked for": len(numbers)})
    for number in numbers:
        listed, options = request(number)
        try:
            puzzle = gridproof.make_wordsearch(listed, **options)
        except gridproof.NoPuzzleError as error:
            counts["Proven impossible" if error.impossible else "Not found"] += 1
            print(f"{number}: {error}", file=sys.stderr)
        else:
            counts["Wrong keys"] += is_wrong(puzzle.to_dict())
            counts["Lost words"] += lost(listed, puzzle)
    return counts


def at_scale(count=COUNT):
    batches = [range(first, min(count, first + BATCH)) for first in range(0, count, BATCH)]
    counts = Counter()
    with Pool() as pool:
        for done in pool.imap(batch, batches):
            counts += done
            print(dict(counts), file=sys.stderr)
    table("Truth at scale", COLUMNS, [[f"{counts[name]:,}" for name in COLUMNS]])


PARTS = [at_scale]

if __name__ == "__main__":
    at_scale(*map(int, sys.argv[1:]))
