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


def is_wrong(document):
    """Whether the readings in the grid are not exactly those in the key, or the message is off."""
    grid = document["grid"]
    width = len(grid[0]) + 1  # A cell's number counts an empty column, so that no run wraps round.
    cells = {r * width + c: x for r, row in enumerate(grid) for c, x in enumerate(row) if x}
    steps = {way: down * width + across for way, (down, across) in WAYS.items()}
    holding, used, letter_at = {}, set(), cells.get
    for at, letter in cells.items():
        holding.setdefault(letter, set()).add(at)

    def place(start, length):
        first, step = start["at"][0] * width + start["at"][1], steps[start["direction"]]
        return range(first, first + step * length, step)

    for word in document["words"]:
        letters, found = word["letters"], set()
        keyed = {frozenset(place(start, len(letters))) for start in [word, *word.get("also", [])]}
        for step in steps.values():
            ends = holding.get(letters[0], ())
            for letter in letters[1:]:
                if not (ends := [at + step for at in ends if letter_at(at + step) == letter]):
                    break
            else:
                found.update(frozenset(range(at, at - step * len(letters), -step)) for at in ends)
        own = place(word, len(letters))
        if found != keyed or list(map(letter_at, own)) != letters:
            return True
        used.update(own)
    message = document.get("message", {}).get("letters", [])
    side = -1 if document.get("rtl") else 1
    left = sorted(cells.keys() - used, key=lambda at: (at // width, side * at)) if message else []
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
