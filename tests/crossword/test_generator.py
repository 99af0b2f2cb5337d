import json
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import RIVER, cells_of, listed, pdf_texts, process, spelled

from gridproof import InputError, NoPuzzleError, make_crossword, make_crossword_alternatives
from gridproof._kinds.crossword.generator import generate

ANIMALS = listed("animals")
QUICK = {"seed": 1, "effort": 0.05}


def runs(grid):
    lines = [*grid, *zip(*grid, strict=True)]
    pieces = [piece for line in lines for piece in "".join(c or " " for c in line).split()]
    return sorted(piece for piece in pieces if len(piece) > 1)


def area(puzzle):
    rows, columns = puzzle.to_dict()["measures"]["size"]
    return rows * columns


@given(
    st.lists(st.text("ABCDE", min_size=2, max_size=7), min_size=1, max_size=8, unique=True),
    st.integers(0, 99),
    st.sampled_from(["compact", "crossings"]),
)
def test_the_runs_are_the_words_and_each_word_is_accounted_for(words, seed, prefer):
    clues = dict.fromkeys(words, "A clue")
    document = make_crossword(clues, partial=True, prefer=prefer, seed=seed, effort=0.02).to_dict()
    placed = [word["text"] for word in document["words"]]
    assert runs(document["grid"]) == sorted(placed)
    assert sorted(placed + [word["text"] for word in document.get("left_out", [])]) == sorted(words)


def test_a_word_is_not_keyed_inside_another():
    words = ["ACTINIUM", "TIN", "PROTACTINIUM", "PLATINUM"]
    assert runs(make_crossword(words, **QUICK).to_dict()["grid"]) == sorted(words)


def test_each_preference_wins_on_its_own_measure():
    def totals(prefer, effort):
        made = [make_crossword(ANIMALS, prefer=prefer, seed=s, effort=effort) for s in (1, 2, 3)]
        return sum(map(area, made)), sum(puzzle.crossings for puzzle in made)

    compact, knit, hasty = totals("compact", 0.4), totals("crossings", 0.2), totals("compact", 0.01)
    assert compact[0] < min(knit[0], hasty[0])
    assert knit[1] > compact[1]


@pytest.mark.parametrize("prefer", ["compact", "crossings"])
@pytest.mark.parametrize("cap", [(30, 9), (9, 30), (16, 16)])
def test_a_cap_is_honoured(cap, prefer):
    grid = make_crossword(ANIMALS, size=cap, prefer=prefer, **QUICK).to_dict()["grid"]
    assert (len(grid) <= cap[0], len(grid[0]) <= cap[1]) == (True, True)


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (
            ["cat", "tea", "ox"],
            {},
            'Impossible: "ox" shares no letter with any other word.*`partial=True`',
        ),
        (
            ["cat", "tea", "moon", "soup"],
            {},
            '"cat" and "tea" share no letter with "moon" and "soup"',
        ),
        (["cat", "elephant"], {"size": 5}, 'Impossible: "elephant" cannot fit within 5x5'),
        (["ab", "ac", "ad"], {}, "Impossible: these words form no crossword"),
        (ANIMALS, {"size": 9}, "Not found: no layout within 9x9.*larger `size`"),
    ],
)
def test_no_word_is_dropped_without_partial(words, options, message, monkeypatch):
    for budget in ("PLACING_STEPS", "EXHAUSTIVE_STEPS"):  # Give up soon on a hopeless size.
        monkeypatch.setattr(generate, budget, 5_000)
    with pytest.raises(NoPuzzleError, match=message):
        make_crossword(words, **options, **QUICK)
    puzzle = make_crossword(words, partial=True, **options, **QUICK)
    left_out = [word["text"] for word in puzzle.to_dict()["left_out"]]
    assert len(left_out) + len(spelled(puzzle)) == len(words)
    assert all(text in " ".join(puzzle.notes) and text in str(puzzle) for text in left_out)


def test_islands_among_more_letters_than_a_machine_word_has_bits():
    chain = [chr(0x4E00 + i) + chr(0x4E01 + i) for i in range(100)]
    with pytest.raises(NoPuzzleError) as caught:
        make_crossword([*chain, "猫犬"])
    assert caught.value.words == ("猫犬",)


def test_a_one_letter_word_is_refused_by_name():
    with pytest.raises(InputError, match='one-letter word: "a"'):
        make_crossword(["cat", "a"])


def test_right_to_left_is_mirrored():
    words = make_crossword(["חתול", "לביאה", "ארנב", "כלב"], **QUICK).to_dict()["words"]
    assert {word["direction"] for word in words} == {"W", "S"}
    order = sorted(words, key=lambda word: (word["at"][0], -word["at"][1]))
    assert [word["number"] for word in order] == sorted(word["number"] for word in words)


def test_alternatives_really_differ_and_come_best_first():
    puzzles = make_crossword_alternatives(ANIMALS, 4, **QUICK)
    grids = [puzzle.to_dict()["grid"] for puzzle in puzzles]
    shapes = {min(str(grid), str([list(row) for row in zip(*grid, strict=True)])) for grid in grids}
    assert len(shapes) == 4
    assert area(puzzles[0]) < area(puzzles[-1])
    (only,) = make_crossword_alternatives(["cat", "top"], 3, **QUICK)
    assert "only 1 of 3" in only.notes[0]


@pytest.mark.parametrize("seed", range(6))
def test_a_fill_in_fits_one_way_only(seed):
    document = make_crossword(
        ["tent", "test", "text", "tact", "tart", "tilt"], seed=seed, effort=0.02
    ).to_dict()
    slots = [cells_of(word["at"], word["direction"], 4) for word in document["words"]]
    starters = [((r, c), document["grid"][r][c]) for r, c in document["given"]]

    def fits(order):
        written = [
            pair
            for slot, word in zip(slots, order, strict=True)
            for pair in zip(slot, word, strict=True)
        ]
        return len(set(written + starters)) == len(dict(written))

    assert sum(map(fits, permutations(word["letters"] for word in document["words"]))) == 1


def test_the_sheet_has_clues_and_enumerations_but_no_answers(tmp_path):
    puzzle = make_crossword({"sea lion": "Barks", "T-rex": "Roared", "otter": "Swims"}, **QUICK)
    sheet, key = pdf_texts(*puzzle.save(tmp_path / "a.pdf"))
    assert all(
        text in sheet for text in ["Across", "Down", "Barks (3,4)", "Roared (1-3)", "Swims (5)"]
    )
    assert ("otter" in sheet, "otter" in key) == (False, True)
    assert "otter" in pdf_texts(*puzzle.save(tmp_path / "b.pdf", word_bank=True))[0]


def test_a_word_with_no_clue_is_in_the_word_bank():
    puzzle = make_crossword({"otter": "Swims", "heron": None}, given=2, **QUICK)
    assert str(puzzle).split("Word bank")[1].split()[0] == "heron"
    assert len(puzzle.to_dict()["given"]) == 2


def test_long_clue_lists_run_on_and_nothing_is_lost(tmp_path):
    clues = {
        word: f"Clue{i} " + "goes on and on " * 6 + f"end{i}"
        for i, word in enumerate(listed("states"))
    }
    pages = pdf_texts(*make_crossword(clues, **QUICK).save(tmp_path / "a.pdf", keys="none"))
    assert len(pages) > 1
    assert {f"{part}{i}" for i in range(50) for part in ("Clue", "end")} <= set(
        " ".join(pages).split()
    )


def test_the_command(cli):
    options = "--alternatives", 2, "--seed", 1
    result = cli("crossword", RIVER, *options, "-o", "a.jsonl")
    first = json.loads(Path("a.jsonl").read_text().splitlines()[0])["measures"]
    measures = "{}x{}, density {}%".format(*first["size"], first["density"])
    rows, columns = first["size"]
    assert columns >= rows
    shape = "wide" if columns > 1.25 * rows else "square"
    assert result.out.startswith(f"1. {shape} and compact: {measures}")
    assert cli("crossword", RIVER, "--copies", 2, "--effort", 0.05, "-o", "b.jsonl").status == 0
    assert cli("verify", "a.jsonl", "b.jsonl").out.count("proven") == 4
    assert cli("crossword", "--words", "cat,dog").status == 3


def test_the_same_seed_under_different_hash_seeds():
    arguments = ["crossword", RIVER, "--fill-in", "--seed", 5, "--effort", 0.05, "--key"]
    assert (
        len({process(*arguments, env={"PYTHONHASHSEED": s}, check=True).stdout for s in "12"}) == 1
    )


def test_a_short_list_still_gives_a_class_set(cli):
    arguments = [
        "--words",
        "otter,heron,stoat,newt,trout",
        "--effort",
        0.1,
        "--seed",
        1,
        "--jobs",
        1,
    ]
    assert cli("crossword", *arguments, "--copies", 25, "-o", "a.jsonl").status == 0
    last = json.loads(Path("a.jsonl").read_text().splitlines()[-1])
    again = make_crossword(arguments[1], seed=last["seed"], **last["options"])
    assert again.to_dict() == last


@pytest.mark.parametrize("seed", range(5))
def test_a_draw_of_words_that_cannot_join_is_drawn_again(seed):
    assert sorted(spelled(make_crossword(["cat", "toe", "zip", "bus"], pick=2, seed=seed))) == [
        "CAT",
        "TOE",
    ]
