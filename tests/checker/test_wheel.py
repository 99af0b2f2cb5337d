"""The letter wheel's checker, on documents written by hand."""

import random
from itertools import permutations

import pytest
from checker.handmade import assert_every_mutation_is_answered, check, codes, crossword, sha, words

from gridproof._checker import BlockList, Dictionary, MalformedError, check_pack
from gridproof._puzzle import checking
from gridproof._words.dictionary import english, of_words

WORDS = words("ACT CAT CAST CATS SAT SCAT TACT DOG AT")
BONUS = ["ACT", "CATS", "SAT", "SCAT"]


def wheel(ring="TSCA", rows="CAST A... T...", bonus=BONUS, **more):
    return crossword(rows) | {"kind": "wheel", "letters": list(ring), "bonus": bonus} | more


def faults(document, **given):
    return codes(check(document, dictionary=WORDS, **given).faults)


def rude(text, version=1):
    return BlockList("en", {("Z", "Z", "Z"): 1, tuple(text): version})


def test_a_wheel_with_no_optional_field_is_proven():
    document = {"format": 1, "kind": "wheel", "letters": ["T", "A", "C"], "bonus": []}
    document["grid"] = [["C", "A", "T"], [None, "C", None], [None, "T", None]]
    document["words"] = [
        {"text": "cat", "letters": ["C", "A", "T"], "at": [0, 0], "direction": "E"},
        {"text": "act", "letters": ["A", "C", "T"], "at": [0, 1], "direction": "S"},
    ]
    assert checking.check(document).verdict == "proven"


@pytest.mark.parametrize("word", BONUS)
def test_a_missing_bonus_word_is_named(word):
    report = check(wheel(bonus=[other for other in BONUS if other != word]), dictionary=WORDS)
    assert [(fault.code, fault.word) for fault in report.faults] == [("bonus-missing", word)]


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (wheel(), []),
        (wheel(rows="CAST A..A T..C ...T"), ["not-in-ring"]),
        (wheel(bonus=[*BONUS, "TACT"]), ["bonus-not-spelled"]),
        (wheel(bonus=[*BONUS, "TAS"]), ["bonus-not-spelled"]),
        (wheel(bonus=["ACT", "AT", *BONUS[1:]]), ["bonus-not-spelled"]),
        (wheel(bonus=sorted([*BONUS, "CAT"])), ["bonus-in-grid"]),
        (wheel(bonus=["ACT", *BONUS]), ["bonus-repeated"]),
        (wheel(bonus=[*BONUS[1:], "ACT"]), ["bonus-unsorted"]),
        (wheel("TSCAX"), ["no-whole-word"]),
        (wheel("TAC", "CAT A.. T..", ["ACT"]), ["duplicate-word"]),
        (wheel(rows="CAST A..A T..S"), ["not-a-word"]),
        (wheel(rows="CAST .... CAT."), ["disconnected"]),
        (wheel(rows="CAST A... T... ...."), ["untrimmed"]),
        (wheel(grid=crossword("CAST A..A T...")["grid"]), ["unlisted-run", "stray-letter"]),
        (wheel(words=[word | {"number": 2} for word in wheel()["words"]]), ["wrong-number"] * 2),
        (wheel(words=[word | {"text": "cat"} for word in wheel()["words"]]), ["misspelled"]),
        (wheel("CAST"), []),
        (wheel("CAST", proof={}), ["ring-shows-answer"]),
        (wheel("ASTC", proof={"dictionary": WORDS.hash}), []),
        (wheel(rating={"value": 0.9}), []),
        (wheel(rating={"value": 1.0}), ["wrong-rating"]),
    ],
)
def test_each_false_claim_is_its_own_fault(document, expected):
    assert faults(document) == expected


def test_the_id_hashes_the_ring_in_any_order():
    document = wheel("TAC", "CAT", ["ACT"])
    key = '[["A","C","T"],[[["C","A","T"],[0,0],"E"]]]'
    document["id"] = sha(f'["wheel",[["C","A","T"]],{key}]')
    assert faults(document) == faults(document | {"letters": list("CTA")}) == []
    assert faults(document | {"id": "0" * 16}) == ["wrong-id"]


@pytest.mark.parametrize(("count", "rating"), [(5, 5.7), (6, 5.8), (60, 6.7), (90, 6.7)])
def test_bonus_words_add_at_most_one_to_the_rating(count, rating):
    bonus = sorted(map("".join, permutations("ABCDEFGH", 3)))[:count]
    rows = "ABCDEFGH B..E.G.. C..F.H.. D..G.A.. E......."
    document = wheel("HGFEDCBA", rows, bonus)
    listed = [word["text"].upper() for word in document["words"]]
    report = check(document, dictionary=words(" ".join(listed + bonus)))
    assert (report.verdict, report.rating) == ("proven", rating)


@pytest.mark.parametrize("word", ["CAT", "SAT", "SCA", "ATS", "TAC", "CSTA"])
def test_a_rude_word_refutes_unless_it_was_listed_later(word):
    document = wheel(blocklist={"name": "en", "version": 1})
    assert set(faults(document, blocklist=rude(word))) == {"rude-word"}
    report = check(document, rude(word, version=2), WORDS)
    assert (report.verdict, set(codes(report.warnings))) == ("proven", {"rude-word"})


@pytest.mark.parametrize("word", ["TCS", "TSCAT"])
def test_a_rude_word_must_be_neighbours_each_used_once_to_read_round_the_ring(word):
    assert faults(wheel(blocklist={"name": "en", "version": 1}), blocklist=rude(word)) == []


def test_a_lacking_list_leaves_a_wheel_undecided():
    for document, dictionary in (
        (wheel(), None),
        (wheel(proof={"dictionary": "0" * 16}), WORDS),
        (wheel(blocklist={"name": "en", "version": 1}), WORDS),
    ):
        assert check(document, dictionary=dictionary).verdict == "undecided"


def test_a_letter_may_be_two_characters_and_words_may_run_west():
    letters, other = ["R", "IJ", "S", "T"], ("S", "R", "IJ")
    word = {"text": "rijst", "letters": letters, "at": [0, 3], "direction": "W"}
    document = wheel(["IJ", "S", "R", "T"], bonus=["SRIJ"], grid=[letters[::-1]], words=[word])
    dictionary = Dictionary([tuple(letters), other, tuple("RIJ")])
    assert check(document, dictionary=dictionary)
    document["blocklist"] = {"name": "nl", "version": 1}
    assert codes(check(document, BlockList("nl", {other: 1}), dictionary).faults) == ["rude-word"]


def test_a_wheel_that_names_no_dictionary_gets_the_latest_or_the_one_given():
    first = english("dictionary-1")
    text = "".join(min(word for word in first.words - english().words if len(word) == 4))
    assert "not-a-word" in codes(checking.check(wheel(text, text, [])).faults)
    named = wheel(text, text, [], proof={"dictionary": first.hash})
    assert "not-a-word" not in codes(checking.check(named).faults)
    assert checking.check(wheel(text, text, []), of_words([text], ""))


def test_the_bonus_list_agrees_with_trying_every_order_of_the_letters():
    chance = random.Random(1)
    for _ in range(30):
        ring = "".join(chance.choices("ABCD", k=chance.randint(3, 6)))
        known = {"".join(chance.choices("ABCD", k=chance.randint(2, 6))) for _ in range(200)}
        orders = {"".join(order) for n in range(3, 7) for order in permutations(ring, n)}
        document = wheel(ring, ring, sorted(known & orders - {ring}))
        assert check(document, dictionary=words(" ".join([ring, *known])))


def test_a_pack_never_repeats_a_ring():
    def pack_faults(second):
        catalog = {"format": 1, "kind": "pack", "stage_kind": "wheel"}
        catalog["stages"] = [{"file": "a"}, {"file": "b"}]
        return codes(check_pack(catalog, {"a": wheel(), "b": second}, WORDS.hash).faults)

    assert pack_faults(wheel("TAC", "CAT", ["ACT"])) == []
    assert pack_faults(wheel("ATSC", "SCAT")) == ["repeated-ring"]


@pytest.mark.parametrize("ring", ["AT", "ABCDEFGHI"])
def test_a_ring_has_three_to_eight_letters(ring):
    with pytest.raises(MalformedError, match="3 to 8 letters"):
        check(wheel(ring))


def test_any_damage_gets_a_verdict_or_a_clear_error():
    document = wheel(proof={"dictionary": WORDS.hash}, rating={"value": 0.9})
    document["blocklist"] = {"name": "en", "version": 1}
    assert_every_mutation_is_answered(document, dictionary=WORDS, blocklist=rude("DOG"))
