"""A planted fault for each way that each claim can be false."""

import json

import pytest
from checker.handmade import assert_every_mutation_is_answered, brief, check, puzzle, sha

from gridproof._checker import BlockList, MalformedError, Report, audit


def start(row, column, direction="E"):
    return {"at": [row, column], "direction": direction}


def word(letters, row=0, column=0, direction="E", **more):
    entry = {"text": "".join(letters).lower(), "letters": list(letters)}
    return entry | start(row, column, direction) | more


def example(**more):
    cat = word("CAT", 2, 0, also=[start(0, 0)])
    return puzzle("CATS SSCC CATT", word("CATS"), cat, **more)


def across(row, first, last):
    step = 1 if last >= first else -1
    return tuple((row, column) for column in range(first, last + step, step))


RUDE = BlockList("en", {tuple("ZOB"): 1, tuple("QIX"): 2})
BAN = [{"length": 3, "hash": sha('["Z","Ö","B"]')}]
V1 = {"name": "en", "version": 1}
TOP = across(0, 0, 2)


@pytest.mark.parametrize(
    "document",
    [
        example(),
        example(directions=["E"], options={"size": [3, 4], "crossings": "forbid"}, novel=[None]),
        example(seed=10**5000),
        puzzle("ABA", word("ABA", 0, 2, "W")),
        puzzle("ABAX ABA.", word("ABAX"), word("ABA", 1, also=[start(0, 2, "W")])),
        puzzle("AB.A", word("AB"), word("A", 0, 3, "N", also=[start(0, 0, "SW")])),
        puzzle(
            "DOG ... GOD",
            word("DOG", also=[start(2, 2, "W")]),
            word("GOD", 2, also=[start(0, 2, "W")]),
        ),
        puzzle("X", word(["IJ", "S"])) | {"grid": [["IJ", "S", "X", "I", "J", "S"]]},
        puzzle("BOZO", word("BOZO"), blocklist=V1),
        puzzle("ZÖBS", word("ZÖBS"), banned=BAN),
    ],
)
def test_true_claims_are_proven(document):
    report = check(document, blocklist=RUDE)
    assert report == Report("proven")
    assert report


def cat_also(*also, rows="CATS ...X CAT."):
    return puzzle(rows, word("CATS"), word("CAT", 2, also=list(also)))


@pytest.mark.parametrize(
    ("document", "faults"),
    [
        (puzzle("CA", word("CAT")), [("off-grid", across(0, 0, 1))]),
        (puzzle("ATC", word("CAT", 0, -1)), [("off-grid", across(0, 0, 1))]),
        (puzzle("C.T", word("CAT")), [("null-cell", ((0, 1),))]),
        (puzzle("CÄT", word("CAT")), [("wrong-letters", ((0, 1),))]),
        (puzzle("CAT", word("CAT", text="cot")), [("misspelled", TOP)]),
        (puzzle("CATAC", word("CAT")), [("extra-reading", across(0, 4, 2))]),
        (puzzle("CATS", word("CATS"), word("CAT")), [("no-own-place", TOP)]),
        (
            puzzle("DOG", word("DOG"), word("GOD", 0, 2, "W")),
            [("no-own-place", TOP), ("no-own-place", TOP[::-1])],
        ),
        (
            puzzle("CAT ... CAT", word("CAT", also=[start(2, 0)]), word("CAT", 2)),
            [("duplicate-word", across(2, 0, 2))],
        ),
        (cat_also(), [("also-missing", TOP)]),
        (cat_also(start(0, 0), start(0, 1)), [("also-false", across(0, 1, 3))]),
        (cat_also(start(0, 0), start(9, 9)), [("also-false", ())]),
        (cat_also(start(0, 0), start(0, 0)), [("also-repeated", TOP)]),
        (cat_also(start(0, 0), start(2, 0)), [("also-repeated", across(2, 0, 2))]),
        (
            cat_also(start(0, 0), start(4, 0), rows="CATS .... CAT. .... CAT."),
            [("extra-reading", across(4, 0, 2)), ("also-unforced", across(4, 0, 2))],
        ),
        (example(id="0" * 16), [("wrong-id", ())]),
        (puzzle("CAT", word("CAT"), directions=["S"]), [("wrong-direction", TOP)]),
        (puzzle("CAT", word("CAT"), directions=[]), [("wrong-direction", TOP)]),
        (example(options={"size": [4, 3]}), [("wrong-size", ())]),
        (
            puzzle("AB C.", word("AB"), word("AC", 0, 0, "S"), options={"crossings": "forbid"}),
            [("crossing", ((0, 0),))],
        ),
        (puzzle("BOZE", word("ZE", 0, 2), blocklist=V1), [("rude-word", TOP[::-1])]),
        (puzzle("BÖZE", word("ZE", 0, 2), banned=BAN), [("banned-word", TOP[::-1])]),
    ],
)
def test_false_claims_are_refuted(document, faults):
    report = check(document, blocklist=RUDE)
    assert (report.verdict, bool(report)) == ("refuted", False)
    assert brief(report.faults) == faults
    assert json.loads(json.dumps(report.to_dict())) == report.to_dict()


def test_id_covers_the_grid_and_the_sorted_key():
    text = '["wordsearch",[["É",null,"B"]],[[["B"],[0,2],"S"],[["É"],[0,0],"E"]]]'
    assert check(puzzle("É.B", word("É"), word("B", 0, 2, "S"), id=sha(text), title="Any"))


def test_messages_count_from_one_and_mask_rude_words():
    (fault,) = check(puzzle("ZOBA", word("A", 0, 3), blocklist=V1), blocklist=RUDE).faults
    assert "'Z**' can be read from row 1, column 1 to row 1, column 3" in fault.message
    assert fault.word == "Z**"


def test_a_later_rude_word_only_warns():
    report = check(puzzle("QIXA", word("A", 0, 3), blocklist=V1), blocklist=RUDE)
    assert report.ok
    assert brief(report.warnings) == [("rude-word", TOP)]


@pytest.mark.parametrize(
    ("blocklist", "code"),
    [
        (None, "blocklist-unavailable"),
        (BlockList("de", RUDE.words), "blocklist-unavailable"),
        (BlockList("en", {}), "blocklist-outdated"),
        (RUDE, "blocklist-outdated"),
    ],
)
def test_without_the_right_block_list_it_is_undecided(blocklist, code):
    document = example(blocklist={"name": "en", "version": 3})
    report = check(document, blocklist=blocklist)
    assert (report.verdict, report.ok, brief(report.warnings)) == ("undecided", False, [(code, ())])
    assert check(document | {"id": ""}, blocklist=blocklist).verdict == "refuted"


def test_long_rude_words_are_matched_in_full():
    rude = BlockList("en", {tuple("ABCDEFGHIJ"): 1})
    assert check(puzzle("ABCDEFGHIX", word("A"), blocklist=V1), blocklist=rude)
    assert not check(puzzle("ABCDEFGHIJ", word("A"), blocklist=V1), blocklist=rude)


def test_past_the_hash_budget_it_is_undecided(monkeypatch):
    monkeypatch.setattr("gridproof._checker.wordsearch.forbidden.HASH_BUDGET", 2)
    assert check(example(banned=BAN)).verdict == "undecided"


@pytest.mark.parametrize(
    ("text", "letters", "spelling", "ok"),
    [
        ("Ice-cream, s'il\u200d\t", "ICECREAMSIL", {}, True),
        ("ıİiI", "IIİı", {}, True),
        ("Straße", "STRASSE", {}, True),
        ("Straße", "STRAẞE", {}, True),
        ("οδός", "ΟΔΟΣ", {}, True),
        ("ﬁx²", "FIX2", {}, True),
        ("बिल", ["बि", "ल"], {}, True),
        ("A\u0308hre", "AEHRE", {"ä": "AE"}, True),
        ("Ähre", "AEHRE", {"a\u0308": "AE"}, True),
        ("Ähre", "AHRE", {"ä": "AE"}, True),
        ("Ähre", "AEHRE", {}, False),
        ("abä", "XA", {"a": "Y", "ab": "X", "x": "Z", "": "Q"}, True),
        ("c++", "C", {"+": ""}, True),
        ("c++", "C", {}, False),
        ("r2d2", "RD", {}, False),
        ("cat🐈", "CAT", {}, False),
        ("ca", "CAT", {}, False),
    ],
)
def test_letters_spell_text(text, letters, spelling, ok):
    document = puzzle("X", word(letters, text=text), spelling=spelling) | {"grid": [list(letters)]}
    assert [fault.code for fault in check(document).faults] == ([] if ok else ["misspelled"])


def test_hostile_puzzles_give_capped_reports():
    words = [word("A" * (i % 100 + 1), i % 200, i // 10) for i in range(1000)]
    document = puzzle(" ".join(["A" * 200] * 200), *words)
    audited = audit(document["grid"], [(w["text"], w["letters"]) for w in words])
    for report, code in (check(document), "extra-reading"), (audited, "repeated-word"):
        faults = [f for f in report.faults if (f.code, f.word) == (code, "a" * 100)]
        assert len(faults) == 101
        assert "more" in faults[-1].message
    assert len(audited.readings) <= 100 * 200


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"format": 2, "kind": 0}, "upgrade Gridproof"),
        ({"format": 0}, "format"),
        ({"format": True}, "format"),
        ({"kind": "maze"}, "kind"),
        ({"grid": []}, "grid is empty"),
        ({"grid": [[]]}, "grid[0] is empty"),
        ({"grid": ["CAT"]}, "grid[0]"),
        ({"grid": [["A"], ["A", "B"]]}, "grid[1]"),
        ({"grid": [["A", ""]]}, "grid[0][1]"),
        ({"grid": [[None, "\ud800"]]}, "grid[0][1]"),
        ({"grid": [["A"]] * 201}, "limit of 200"),
        ({"grid": [["A"] * 201]}, "limit of 200"),
        ({"words": []}, "words is empty"),
        ({"words": [word("A")] * 1001}, "limit of 1,000"),
        ({"words": [word("A" * 101)]}, "words[0].letters"),
        ({"words": [word("A") | {"letters": [None]}]}, "words[0].letters[0]"),
        ({"words": [{}]}, "words[0].text is missing"),
        ({"words": [word("A"), word("B", True)]}, "words[1].at"),
        ({"words": [word("A", 10**5000)]}, "words[0].at"),
        ({"words": [word("A", direction="up")]}, "words[0].direction"),
        ({"words": [word("A", clue=1)]}, "words[0].clue"),
        ({"words": [word("A", number="1")]}, "words[0].number"),
        ({"words": [word("A"), word("A", also=[{}])]}, "words[1].also[0].at"),
        ({"title": None}, "title"),
        ({"language": 1}, "language"),
        ({"seed": 1.0}, "seed"),
        ({"rtl": 1}, "rtl"),
        ({"spelling": {"ä": 1}}, "spelling['ä']"),
        ({"directions": "hard"}, "directions"),
        ({"options": {"size": 15}}, "options.size"),
        ({"blocklist": {}}, "blocklist.name"),
        ({"banned": [{"length": 0, "hash": "0" * 16}]}, "banned[0].length"),
        ({"banned": [{"length": 3, "hash": "cat"}]}, "banned[0].hash"),
    ],
)
def test_malformed_documents_name_the_field(change, named):
    with pytest.raises(MalformedError) as caught:
        check(example(**change))
    assert named in str(caught.value)


def test_any_mutation_gives_a_report_or_a_malformed_error():
    options = {"size": [3, 4], "crossings": "forbid"}
    claims = {"id": "", "spelling": {"a": "b"}, "directions": ["E"], "options": options}
    document = example(**claims, blocklist=V1, banned=BAN, title="", seed=1)
    assert_every_mutation_is_answered(document, blocklist=RUDE)
