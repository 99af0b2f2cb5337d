"""Worksheets from lists of look-alike words, read back by a reader of its own."""

import random
import re
from collections import defaultdict
from pathlib import Path

from common import table, timed

import gridproof

DATA = Path(__file__).parents[1] / "src/gridproof/_words/data"
SHEETS = 10_000
ACTIVITIES = ("missing-letters", "unscramble", "match", "sentences")


def common_words():
    lines = (DATA / "english/common.txt").read_text("utf-8").splitlines()
    packed = (line.split("=") for line in lines)
    return {int(n): re.findall("." * int(n), run) for n, run in packed}


COMMON = common_words()
LINES = {length: "\n".join(words) for length, words in COMMON.items()}
SHORT = [word for length in (3, 4, 5, 6) for word in COMMON[length]]
RUDE = (DATA / "blocklists/en.txt").read_text("utf-8").lower().splitlines()


def shapes_of(word):
    """What look-alikes share: all their letters, or all but one in the same places."""
    return ["".join(sorted(word)), *(word[:i] + "_" + word[i + 1 :] for i in range(len(word)))]


ALIKE = defaultdict(list)
for each in SHORT:
    for shape in shapes_of(each):
        ALIKE[shape].append(each)


def look_alikes(chance):
    """Up to twelve words, each an anagram of an earlier one or a letter away from it."""
    words = []
    while len(words) < 4:
        words = [chance.choice(SHORT)]
        for _ in range(40):
            words.append(chance.choice(ALIKE[chance.choice(shapes_of(chance.choice(words)))]))
        words = list(dict.fromkeys(words))[:12]
    return words


def fits(activity, item, other):
    """Whether the other item's answer would do for this item's prompt."""
    word = other["answer"]
    if not word.startswith(item.get("given", "")):
        return False
    if activity == "missing-letters":
        return bool(re.fullmatch(item["prompt"].replace("_", "."), word))
    if activity == "unscramble":
        return sorted(item["prompt"]) == sorted(word)
    return item["prompt"] == other["prompt"]


def left_open(choices):
    """How many prompts keep two answers, once each sure answer is crossed off the rest."""
    while sure := {word for words in choices if len(words) == 1 for word in words}:
        choices = [words - sure for words in choices if len(words) != 1]
    return len(choices)


def unlisted_fit(activity, item):
    answer = item["answer"]
    if activity == "missing-letters":
        words = re.findall(item["prompt"].replace("_", "."), LINES[len(answer)])
    else:
        words = ALIKE["".join(sorted(answer))] if activity == "unscramble" else []
    return any(word != answer and word.startswith(item.get("given", "")) for word in words)


def one_answer():
    chance, rows = random.Random(1), []
    for activity, share in zip(ACTIVITIES, (0.5, 0.3, 0.1, 0.1), strict=True):
        made = refused = prompts = crossed = doubtful = unhelped = rude = seconds = 0
        while made < SHEETS * share:
            words = look_alikes(chance)
            # The first two words have the same clue, which also serves as a sentence.
            clues = {word: f"Clue {max(1, n)}: ____" for n, word in enumerate(words)}
            listed = clues if activity in ACTIVITIES[2:] or made % 2 else words
            options = {"activity": activity, "level": 1 + made % 5, "seed": made}
            try:
                (sheet,), spent = timed(
                    lambda w=listed, o=options: gridproof.make_puzzles("worksheet", w, **o)
                )
            except (gridproof.InputError, gridproof.NoPuzzleError):
                refused += 1
                continue
            document = sheet.to_dict()
            items, has_bank = document["items"], "bank" in document
            assert sorted(item["answer"] for item in items) == sorted(words)
            choices = [{o["answer"] for o in items if fits(activity, i, o)} for i in items]
            assert all(i["answer"] in fit for i, fit in zip(items, choices, strict=True))
            several = sum(len(fit) > 1 for fit in choices)
            made, prompts, seconds = made + 1, prompts + len(items), seconds + spent
            crossed += several
            doubtful += left_open(choices) if has_bank else several
            unhelped += sum(
                not (has_bank or "hint" in item) and unlisted_fit(activity, item) for item in items
            )
            patterns = (re.compile(item["prompt"].replace("_", ".")) for item in items)
            rude += activity in ACTIVITIES[:2] and sum(
                any(map(p.fullmatch, RUDE)) for p in patterns
            )
        counts = [made, refused, prompts, doubtful, crossed, unhelped, int(rude)]
        rows.append([activity, *counts, f"{1000 * seconds / made:.1f}"])
    header = ["Activity", "Sheets", "Lists refused", "Prompts", "With two answers"]
    header += ["Settled by crossing off", "An unlisted word fits, with no help", "A rude word fits"]
    table("Worksheets of look-alike words", [*header, "CPU ms each"], rows)


PARTS = [one_answer]
