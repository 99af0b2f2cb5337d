"""One right answer: alike words in a crossword, prompts in a word search, and telling clues."""

import random
import re
from itertools import permutations, product

import pytest
from checker.handmade import check, codes, crossword

from gridproof._checker import Report


def entry(text, row, column, direction, clue=None):
    word = {"text": text.lower(), "letters": list(text), "at": [row, column]}
    return word | {"direction": direction} | ({} if clue is None else {"clue": clue})


def document(kind, lines, words, **more):
    grid = [[None if cell == "." else cell for cell in line] for line in lines]
    return {"format": 1, "kind": kind, "grid": grid, "words": words} | more


def search(words, **more):
    """Each word has a row to itself. `words` maps it to its further fields."""
    lines = [line for text in words for line in (text.ljust(6, "."), "......")]
    listed = [
        entry(text, 2 * i, 0, "E") | {"scramble": list(text[1:] + text[0])} | fields
        for i, (text, fields) in enumerate(words.items())
    ]
    return document("wordsearch", lines, listed, **more)


def named(faults):
    return [(fault.code, fault.word) for fault in faults]


CAT_AND_HAT = "C...H AROMA T...T"


@pytest.mark.parametrize(
    ("cat", "hat", "alike"),
    [
        (None, None, True),
        (None, " ?! ", True),
        ("A thing", "a  THING!", True),
        ("Straße", "\uff33TRASSE", True),
        ("Café", "Cafe\u0301", True),
        ("Thing (3)", "Thing (1,2)", True),
        ("Thing (3)", "Thing", True),
        ("Apollo (11)", "Apollo (13)", False),
        ("Café", "Cafe", False),
        ("🐱", "🎩", False),
        ("1 + 1", "1 = 1", False),
        ("Purrs", None, False),
    ],
)
def test_cat_and_hat_swap_unless_their_clues_differ(cat, hat, alike):
    puzzle = crossword(CAT_AND_HAT, ["Smell", cat, hat])
    claimed, unclaimed = check(puzzle | {"unique": True}), check(puzzle)
    assert codes(claimed.faults) == ["rival-answer"] * alike
    assert unclaimed == Report("proven", (), claimed.faults)
    assert check(puzzle | {"unique": False}) == unclaimed
    assert check(puzzle | {"unique": True, "given": [[0, 4]]}) == Report("proven")
    assert codes(check(puzzle | {"unique": True, "fill_in": True}).faults) == ["rival-filling"]


def test_the_witness_names_the_words_and_cells():
    (fault,) = check(crossword(CAT_AND_HAT, unique=True, given=[[2, 0]])).faults
    assert fault.cells == ((0, 0), (0, 4))
    assert "'hat' from row 1, column 1 to row 3, column 1; 'cat' from" in fault.message


def test_only_a_claim_is_undecided_past_the_budget(monkeypatch):
    monkeypatch.setattr("gridproof._checker.crossword.fill_in.STEP_BUDGET", 0)
    monkeypatch.setattr("gridproof._checker.crossword.fill_in.WARNING_BUDGET", 0)
    report = check(crossword(CAT_AND_HAT, unique=True))
    assert (report.verdict, codes(report.warnings)) == ("undecided", ["unique-unchecked"])
    assert check(crossword(CAT_AND_HAT)) == Report("proven")
    assert check(crossword(CAT_AND_HAT, "123", unique=True)) == Report("proven")


def rivals(puzzle):
    """Tries every order of the words. Each other grid is given as the cells that differ."""
    grid, words, found = puzzle["grid"], puzzle["words"], set()
    for order in permutations(words):
        pairs = list(zip(order, words, strict=True))
        if any(len(a["text"]) != len(b["text"]) or a["clue"] != b["clue"] for a, b in pairs):
            continue
        held = {(r, c): grid[r][c] for r, c in puzzle["given"]}
        if all(
            held.setdefault((r, c + i) if slot["direction"] == "E" else (r + i, c), new) == new
            for word, slot in pairs
            for r, c in [slot["at"]]
            for i, new in enumerate(word["letters"])
        ):
            found.add(tuple(sorted((r, c) for (r, c), new in held.items() if new != grid[r][c])))
    return found - {()}


@pytest.mark.parametrize(
    ("shape", "groups"),
    [
        ("## ##", 1),
        ("### #.# ###", 1),
        ("### ### ###", 1),
        ("##.. .##. ..## ...#", 1),
        ("#.#.# ##### #.#.#", 1),
        ("##.## #...# ..#.. ..#..", 3),
    ],
)
def test_crosswords_agree_with_trying_every_order(shape, groups):
    rng, verdicts = random.Random(shape), set()
    cells = [[r, c] for r, row in enumerate(shape.split()) for c, x in enumerate(row) if x == "#"]
    cases = product(["AB", "AAAB", "ABC"], [0, 0.2], [[""], ["", "1"], ["", "1", "1", "2"]])
    for alphabet, share, clues in [*cases] * 10:
        rows = "".join(rng.choice(alphabet) if c == "#" else c for c in shape)
        given = [cell for cell in cells if rng.random() < share]
        puzzle = crossword(rows, rng.choices(clues, k=6), given=given, groups=groups)
        report, others = check(puzzle | {"unique": True}), rivals(puzzle)
        assert report.verdict == ("refuted" if others else "proven")
        assert all(f.code == "rival-answer" and f.cells in others for f in report.faults)
        assert check(puzzle) == Report("proven", (), report.faults + report.warnings)
        verdicts.add(report.verdict)
    assert verdicts == {"proven", "refuted"}


def comb(clues, show):
    """500 words: ten spines joined down the left, with 489 teeth that hang from them."""
    teeth = list(product(range(0, 50, 5), range(2, 99, 2)))[:489]
    hanging = [(r + i, c) for r, c in teeth for i in (1, 2, 3)]
    cells = {(r, 0) for r in range(49)} | {*product(range(0, 50, 5), range(99)), *hanging}
    rng = random.Random(1)
    rows = [
        "".join(rng.choice("ABCDEFGH") if (r, c) in cells else "." for c in range(99))
        for r in range(49)
    ]
    return crossword(" ".join(rows), [str(i % clues) for i in range(500)], given=hanging * show)


@pytest.mark.parametrize(("clues", "show"), [*product([1, 7, 500], [False, True])])
def test_five_hundred_words_are_decided(clues, show):
    puzzle, rival = comb(clues, show), clues < 500 and not show
    assert len(puzzle["words"]) == 500
    assert check(puzzle | {"unique": True}).verdict == ("refuted" if rival else "proven")
    assert ("rival-answer" in codes(check(puzzle).warnings)) == rival


@pytest.mark.parametrize(
    ("rows", "claim", "faults"),
    [
        ("CAT", {"groups": 1}, []),
        ("CAT", {"groups": 2}, ["wrong-groups"]),
        ("AB... ..CAT", {}, ["disconnected"]),
        ("AB... ..CAT", {"groups": 1}, ["wrong-groups"]),
        ("AB... ..CAT", {"groups": 2}, []),
        ("AB... ..CAT", {"groups": 3}, ["wrong-groups"]),
        ("CAT.HAT", {"groups": 2, "unique": True}, ["rival-answer"]),
    ],
)
def test_groups_counts_the_pieces(rows, claim, faults):
    assert codes(check(crossword(rows, **claim)).faults) == faults


PET = {"clue": "A pet"}


@pytest.mark.parametrize(
    ("show", "words", "ambiguous"),
    [
        ("clues", {"CAT": PET, "RAT": {"clue": "a pet."}}, ["cat", "rat"]),
        ("clues", {"CAT": PET | {"given": [0]}, "RAT": PET | {"given": [1, 2]}}, ["rat"]),
        ("clues", {"CAT": PET, "FISH": PET, "RAT": PET | {"bonus": True}}, []),
        ("words", {"FLEA": PET, "LEAF": PET}, []),
        ("scrambled", {"FLEA": {}, "LEAF": {}}, ["flea", "leaf"]),
        ("scrambled", {"FLEA": {}, "LEAF": {"given": [0]}}, ["flea"]),
        ("scrambled", {"FLEA": {"given": [3]}, "LEAF": {"given": [0]}}, []),
        ("scrambled", {"FLEA": {}, "LEAF": {"bonus": True}}, []),
    ],
)
def test_each_prompt_leads_to_one_word(show, words, ambiguous):
    report = check(search(words, show=show, unique=True))
    assert named(report.faults) == [("ambiguous-prompt", text) for text in ambiguous]
    assert check(search(words, show=show)) == Report("proven", (), report.faults)


@pytest.mark.parametrize("show", ["clues", "scrambled"])
def test_word_searches_agree_with_comparing_every_pair(show):
    def fits(word, other):
        a, b = word["letters"], other["letters"]
        if len(a) != len(b) or any(a[i] != b[i] for i in word["given"]):
            return False
        if show == "clues":
            return word["clue"] == other["clue"]
        return b == word["scramble"] or tuple(b) in permutations(a)

    rng, verdicts = random.Random(show), set()
    # The ends keep one word from reading inside another, or backwards.
    texts = ["X" + "".join(middle) + "Y" for n in (2, 3) for middle in product("AB", repeat=n)]
    for _ in range(300):
        words = {
            text: {
                "clue": rng.choice("12"),
                "given": [i for i in range(len(text)) if rng.random() < 0.3],
                "bonus": n > 0 and rng.random() < 0.2,
            }
            for n, text in enumerate(rng.sample(texts, 5))
        }
        puzzle = search(words, show=show, unique=True)
        listed = [word for word in puzzle["words"] if not word["bonus"]]
        due = {("ambiguous-prompt", a["text"]) for a, b in permutations(listed, 2) if fits(a, b)}
        report = check(puzzle)
        assert sorted(named(report.faults)) == sorted(due)
        verdicts.add(report.verdict)
    assert verdicts == {"proven", "refuted"}


@pytest.mark.parametrize("given", [[3], [-1], [1, 0], [1, 1]])
@pytest.mark.parametrize("show", ["words", "clues"])
def test_given_indices_rise_within_the_word(given, show):
    report = check(search({"CAT": PET | {"given": given}, "DOG": PET}, show=show))
    assert named(report.faults) == [("wrong-given", "cat")]


@pytest.mark.parametrize(
    ("puzzle", "field"),
    [
        (crossword("CAT", unique=1, fill_in=True), "unique"),
        (crossword("CAT", groups=0), "groups"),
        (crossword("CAT", groups=True), "groups"),
        (search({"CAT": {}}, unique="yes"), "unique"),
        (search({"CAT": {"given": 0}}), "words[0].given"),
        (search({"CAT": {"given": ["C"]}}), "words[0].given[0]"),
    ],
)
def test_misshapen_claims_are_passed_over_by_name(puzzle, field):
    report = check(puzzle)
    assert report.ok
    assert [field in warning.message for warning in report.warnings] == [True]


@pytest.mark.parametrize(
    ("text", "clue", "holds"),
    [
        ("cat", "A cat's toy", True),
        ("cat", "Scatter", False),
        ("cat", "Cats", False),
        ("cat", "Scatter, CAT!", True),
        ("cat", "🐱cat", True),
        ("cat", "猫はcatです", True),
        ("café", "A CAFE", True),
        ("cafe", "«Café»", True),
        ("dont", "Don't!", True),
        ("ice cream", "An ice-cream cone", True),
        ("ice-cream", "An ice cream cone", True),
        ("ice cream", "Nice cream", False),
        ("ice cream", "Cream on ice", False),
        ("alone", "A lone wolf", False),
        ("a lone", "Alone", False),
        ("ねこ", "くろいねこです", True),
        ("かき", "かぎです", False),
        ("熊猫", "大熊猫吃竹子", True),
        ("แมว", "ลูกแมวน้อย", True),
        ("कम", "काम", False),
        ("שלום", "שָׁלוֹם", True),
    ],
)
def test_a_clue_that_holds_its_answer_warns(text, clue, holds):
    letters, fields = re.sub("[ -]", "", text), {"text": text, "clue": clue}
    across = crossword(letters)
    across["words"][0] |= fields
    found = document("wordsearch", [letters], [entry(letters, 0, 0, "E") | fields], show="clues")
    for puzzle, unique in product([across, found], [False, True]):
        report = check(puzzle | {"unique": unique})
        assert (report.ok, named(report.warnings)) == (True, [("clue-holds-answer", text)] * holds)


@pytest.mark.parametrize(
    "puzzle",
    [
        crossword("CAT", ["A cat"], fill_in=True),
        search({"CAT": {"clue": "A cat"}}),
        search({"CAT": {"clue": "A cat"}}, show="scrambled"),
        search({"DOG": PET, "CAT": {"clue": "A cat", "bonus": True}}, show="clues"),
    ],
)
def test_a_clue_that_the_sheet_hides_gives_nothing_away(puzzle):
    assert check(puzzle) == Report("proven")
