"""A planted fault for each way that a crossword's claims can be false."""

import hashlib
import random
from itertools import permutations, product

import pytest
from checker.handmade import assert_every_mutation_is_answered, brief, check, crossword

from gridproof._checker import MalformedError, Report


def word(letters, row, column, direction, number, **more):
    entry = {"text": letters.lower(), "letters": list(letters), "at": [row, column]}
    return entry | {"direction": direction, "number": number} | more


def puzzle(rows, *words, **more):
    grid = [[None if cell == "." else cell for cell in row] for row in rows.split()]
    return {"format": 1, "kind": "crossword", "grid": grid, "words": list(words)} | more


def across(row, first, last):
    return tuple((row, column) for column in range(first, last + 1))


def down(column, first, last):
    return tuple((row, column) for row in range(first, last + 1))


CAT, TOP = word("CAT", 0, 0, "E", 1, clue="Purrs"), word("TOP", 0, 2, "S", 2, clue="Summit")
ROW, COLUMN = across(0, 0, 2), down(2, 0, 2)
KEY = '[[["C","A","T"],[0,0],"E"],[["T","O","P"],[0,2],"S"]]'
HASHED = f'["crossword",[["C","A","T"],[null,null,"O"],[null,null,"P"]],{KEY}]'
CLAIMS = {
    "id": hashlib.sha256(HASHED.encode()).hexdigest()[:16],
    "spelling": {"ä": "AE"},
    "rtl": False,
    "given": [[0, 0]],
    "fill_in": True,
    "left_out": [{"text": "Cat", "reason": "It is listed twice."}],
    "measures": {"size": [3, 3], "density": 55, "crossings": 1},
    "options": {"size": [3, 9]},
}


def example(*extra, **more):
    return puzzle("CAT ..O ..P", CAT, TOP, *extra, **more)


def mirrored(cat=1, top=2, **more):
    return puzzle("TAC O.. P..", word("CAT", 0, 2, "W", cat), word("TOP", 0, 0, "S", top), **more)


@pytest.mark.parametrize(
    "document",
    [
        example(),
        example(**CLAIMS),
        example(blocklist={"name": "unknown", "version": 9}, banned=0),
        mirrored(),
        mirrored(rtl=True, fill_in=True),
        crossword("A B", rtl=True),
        crossword("AB CD", given=[[0, 1]], measures={"density": 100, "crossings": 4}),
        crossword("CAT O.. W..", fill_in=True, given=[[2, 0]]),
    ],
)
def test_true_claims_are_proven(document):
    assert check(document) == Report("proven")


ACTINIUM = word("ACTINIUM", 0, 0, "E", 1)
TOUCHING = word("AB", 0, 0, "E", 1), word("CD", 1, 1, "E", 3)


@pytest.mark.parametrize(
    ("document", "faults"),
    [
        (puzzle("CAT ..O ..T", CAT, TOP), [("wrong-letters", ((2, 2),))]),
        (puzzle("CAT", CAT, TOP), [("off-grid", ((0, 2),))]),
        (example(word("CO", 0, 0, "S", 1), fill_in=True), [("null-cell", ((1, 0),))]),
        (puzzle("CAT", CAT | {"text": "cot"}), [("misspelled", ROW)]),
        (example(word("A", 0, 1, "S", 2)), [("one-letter-word", ((0, 1),))]),
        (puzzle("A", word("A", 0, 0, "E", 1)), [("one-letter-word", ((0, 0),))]),
        (example(word("AO", 0, 1, "SE", 2)), [("wrong-direction", ((0, 1), (1, 2)))]),
        (puzzle("T O P", word("POT", 2, 0, "N", 1)), [("wrong-direction", down(0, 0, 2)[::-1])]),
        (puzzle("CAT", CAT, rtl=True), [("wrong-direction", ROW)]),
        (puzzle("TAC", word("CAT", 0, 2, "W", 1), rtl=False), [("wrong-direction", ROW[::-1])]),
        (
            puzzle("CAT ..O GIP", CAT, TOP | {"number": 1}, word("PIG", 2, 2, "W", 2)),
            [("wrong-direction", ROW)],
        ),
        (
            puzzle("ACTINIUM", ACTINIUM, word("TIN", 0, 2, "E", 2)),
            [("partial-run", across(0, 2, 4))],
        ),
        (
            puzzle("CATS", CAT),
            [("partial-run", ROW), ("unlisted-run", across(0, 0, 3)), ("stray-letter", ((0, 3),))],
        ),
        (example(TOP), [("repeated-entry", COLUMN)]),
        (puzzle("AB. .CD", *TOUCHING), [("unlisted-run", down(1, 0, 1))]),
        (
            puzzle("CAT ..O X.P", CAT, TOP),
            [("stray-letter", ((2, 0),)), ("disconnected", ((2, 0),))],
        ),
        (crossword("AB... ..CAT"), [("disconnected", across(0, 0, 1))]),
        (crossword("... CAT"), [("untrimmed", ROW)]),
        (crossword("CAT ..."), [("untrimmed", across(1, 0, 2))]),
        (crossword(".CAT"), [("untrimmed", ((0, 0),))]),
        (crossword("CAT."), [("untrimmed", ((0, 3),))]),
        (puzzle("CAT ..O ..P", CAT, TOP | {"number": 3}), [("wrong-number", ((0, 2),))]),
        (puzzle("CAT O.. W..", CAT, word("COW", 0, 0, "S", 2)), [("wrong-number", ((0, 0),))]),
        (mirrored(2, 1), [("wrong-number", ((0, 2),)), ("wrong-number", ((0, 0),))]),
        (example(id="0" * 16), [("wrong-id", ())]),
        (example(given=[[1, 0]]), [("given-not-letter", ((1, 0),))]),
        (example(given=[[-1, -1]]), [("given-not-letter", ())]),
        (example(given=[[0, 1], [0, 1]]), [("given-repeated", ((0, 1),))]),
        (
            crossword("CAT O.. T..", fill_in=True, given=[[0, 2]]),
            [("rival-filling", ((0, 1), (1, 0)))],
        ),
        (example(left_out=[{"text": "top", "reason": ""}]), [("not-left-out", COLUMN)]),
        (crossword("CAT", measures={"size": [3, 1]}), [("wrong-size", ())]),
        (example(measures={"density": 56}), [("wrong-density", ())]),
        (example(measures={"crossings": 0}), [("wrong-crossings", ())]),
        (example(options={"size": [2, 9]}), [("too-large", ())]),
        (example(options={"size": [9, 2]}), [("too-large", ())]),
    ],
)
def test_false_claims_are_refuted(document, faults):
    report = check(document)
    assert (report.verdict, brief(report.faults)) == ("refuted", faults)


def test_a_grid_with_no_letters_is_refuted():
    assert check(puzzle("...", CAT, **CLAIMS)).verdict == "refuted"


def test_a_repeated_word_only_warns_and_is_no_rival_to_itself():
    report = check(crossword("CAT A.. T..", fill_in=True))
    assert (report.ok, brief(report.warnings)) == (True, [("duplicate-word", down(0, 0, 2))])


def test_a_rival_only_warns_when_it_is_no_fill_in():
    report = check(crossword("CAT O.. W..", fill_in=False))
    assert (report.ok, [warning.code for warning in report.warnings]) == (True, ["rival-answer"])


def test_faults_name_their_words():
    (fault,) = check(example(word("A", 0, 1, "S", 2))).faults
    assert (fault.word, fault.message[:3]) == ("a", "'a'")
    (fault,) = check(crossword("CAT O.. W..", fill_in=True)).faults
    assert "'cow' from row 1, column 1 to row 1, column 3; 'cat' from" in fault.message


def test_past_the_step_budget_it_is_undecided(monkeypatch):
    monkeypatch.setattr("gridproof._checker.crossword.fill_in.STEP_BUDGET", 2)
    report = check(example(fill_in=True))
    assert (report.verdict, brief(report.warnings)) == ("undecided", [("fill-in-unchecked", ())])


def fillings(document):
    """Every grid that some order of the words gives, each as the cells that differ from the key."""
    grid, words = document["grid"], document["words"]
    found = set()
    for order in permutations([w["letters"] for w in words]):
        if any(len(new) != len(w["letters"]) for new, w in zip(order, words, strict=True)):
            continue
        held = {(r, c): grid[r][c] for r, c in document["given"]}
        if all(
            held.setdefault((r, c + i) if w["direction"] == "E" else (r + i, c), letter) == letter
            for letters, w in zip(order, words, strict=True)
            for r, c in [w["at"]]
            for i, letter in enumerate(letters)
        ):
            found.add(tuple(sorted((r, c) for (r, c), new in held.items() if new != grid[r][c])))
    return found


@pytest.mark.parametrize(
    "shape", ["## ##", "### #.# ###", "### ### ###", "##.. .##. ..## ...#", "#.#.# ##### #.#.#"]
)
def test_fill_in_agrees_with_trying_every_order(shape):
    rng = random.Random(shape)
    verdicts = set()
    for alphabet, share in [*product(["AB", "AAAB", "ABC"], [0, 0.2, 0.5])] * 15:
        rows = "".join(rng.choice(alphabet) if c == "#" else c for c in shape)
        cells = [[r, c] for r, row in enumerate(rows.split()) for c in range(len(row))]
        shown = [[r, c] for r, c in cells if rows.split()[r][c] != "." and rng.random() < share]
        document = crossword(rows, fill_in=True, given=shown)
        report, rivals = check(document), fillings(document) - {()}
        assert report.verdict == ("refuted" if rivals else "proven")
        assert all(f.code == "rival-filling" and f.cells in rivals for f in report.faults)
        verdicts.add(report.verdict)
    assert verdicts == {"proven", "refuted"}


@pytest.mark.parametrize(("show", "verdict"), [(False, "refuted"), (True, "proven")])
def test_five_hundred_words_are_decided(show, verdict):
    # Ten spines joined down the left, with 489 teeth that hang from them.
    cells = {(r, 0) for r in range(49)} | set(product(range(0, 50, 5), range(99)))
    teeth = list(product(range(0, 50, 5), range(2, 99, 2)))[:489]
    hanging = [(r + i, c) for r, c in teeth for i in (1, 2, 3)]
    cells.update(hanging)
    rng = random.Random(1)
    rows = [
        "".join(rng.choice("ABCDEFGH") if (r, c) in cells else "." for c in range(99))
        for r in range(49)
    ]
    document = crossword(" ".join(rows), fill_in=True, given=hanging if show else [])
    assert len(document["words"]) == 500
    report = check(document)
    assert report.verdict == verdict
    assert {fault.code for fault in report.faults} <= {"rival-filling"}


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"words": [CAT] * 501}, "limit of 500"),
        ({"words": [{k: v for k, v in CAT.items() if k != "number"}]}, "words[0].number"),
        ({"words": [CAT | {"number": True}]}, "words[0].number"),
        ({"words": [CAT, TOP | {"also": []}]}, "words[1].also"),
        ({"given": [0, 0]}, "given[0]"),
        ({"fill_in": 1}, "fill_in"),
        ({"left_out": [{"text": "dog"}]}, "left_out[0].reason"),
        ({"left_out": [{"reason": ""}]}, "left_out[0].text"),
        ({"measures": {"density": 55.0}}, "measures.density"),
        ({"options": {"size": 15}}, "options.size"),
    ],
)
def test_malformed_documents_name_the_field(change, named):
    with pytest.raises(MalformedError) as caught:
        check(example(**change))
    assert named in str(caught.value)


def test_any_mutation_gives_a_report_or_a_malformed_error():
    assert_every_mutation_is_answered(example(**CLAIMS))
