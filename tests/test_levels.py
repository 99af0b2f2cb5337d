"""Levels, ratings, dealing from a list, grading, and the solution word."""

import json
from collections import Counter
from dataclasses import replace
from datetime import date

import puz
import pytest
from support import STEPS, assert_key_is_right, cells_of, listed, pdf_texts

import gridproof
from gridproof import InputError, make_book, make_crossword, make_puzzles, make_wordsearch

QUICK = {"effort": 0.02, "seed": 1}
WORDS = ["otter", "heron", "badger", "kingfisher", "salmon", "willow", "eel"]


def false_starts(puzzle, word):
    runs = (cells_of(at, way, 3) for at in puzzle.cells for way in STEPS)
    return sum(
        tuple(map(puzzle.cells.get, run)) == word.letters[:3]
        and not any(set(run) <= set(other.cells) for other in puzzle.words)
        for run in runs
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("words", [WORDS, ["שלום", "ילדים", "מחברת", "ספרים"]], ids=["en", "he"])
def test_level_1_has_no_false_start_and_level_5_three_for_each_word(words, seed):
    easy, hard = make_puzzles("wordsearch", words, level=[1, 5], seed=seed)
    assert {word.direction for word in easy.words} <= {"W" if easy.rtl else "E", "S"}
    counts = [[false_starts(p, w) for w in p.words if len(w.letters) > 3] for p in (easy, hard)]
    assert (max(counts[0]), min(counts[1]) >= 3) == (0, True)
    assert hard.to_dict()["measures"]["false_starts"] == sum(counts[1])
    assert_key_is_right(hard.to_dict())


def test_a_word_that_can_have_no_decoys_passes_its_share_on():
    puzzle = make_wordsearch(["cat", "cattle", "assist", "otter"], level=5, seed=1)
    assert puzzle.rating.false_starts >= 9


def test_a_size_with_no_room_for_decoys_is_kept_and_said():
    puzzle = make_wordsearch(["wxyz", "abcd", "efgh", "jklm"], level=5, size=4, seed=1)
    assert (puzzle.size, puzzle.notes) == ((4, 4), ("There was room for only 0 of 12 decoys.",))


@pytest.mark.parametrize(("kind", "options"), [("wordsearch", {"seed": 1}), ("crossword", QUICK)])
def test_ratings_rise_with_the_level_on_the_same_words(kind, options):
    puzzles = make_puzzles(kind, theme="farm", pick=12, level=[1, 2, 3, 4, 5], **options)
    ratings = [puzzle.rating.value for puzzle in puzzles]
    assert ([p.level for p in puzzles], ratings) == ([1, 2, 3, 4, 5], sorted(set(ratings)))
    assert len({frozenset(word.text for word in p.words) for p in puzzles}) == 1


def test_an_option_that_is_given_wins_over_the_level(tmp_path):
    search = make_wordsearch(WORDS, level=1, directions="W", size=14, seed=1)
    assert (search.directions, search.size, "First letters" in str(search)) == (
        ("W",),
        (14, 14),
        True,
    )
    assert "First letters" not in search.save(tmp_path / "a.txt", hints=False)[0].read_text("utf-8")
    crossword = make_crossword(theme="pets", pick=8, level=1, given=2, **QUICK)
    assert (len(crossword.given), "Word bank" in str(crossword)) == (2, True)


def test_a_level_gives_letters_but_never_a_whole_word():
    puzzle = make_crossword(theme="pets", level=1, **QUICK)
    assert len(puzzle.given) >= 0.35 * len(puzzle.cells)
    assert all(set(word.cells) - set(puzzle.given) for word in puzzle.words)


def test_a_mixed_class_in_one_file_with_a_small_mark(cli):
    levels = ["--level", 1, "--level", 3, "--copies", 2]
    assert cli("wordsearch", "--words", ",".join(WORDS), *levels, "-o", "a.pdf").status == 0
    assert [text.count("•") for text in pdf_texts("a.pdf")] == [1, 1, 3, 3] * 2
    cli("wordsearch", "--words", "cat", *levels[:4], "-o", "a.json")
    assert [gridproof.load(f"a-{number}.json").level for number in (1, 2)] == [1, 3]
    with pytest.raises(InputError, match="make_puzzles"):
        make_wordsearch(WORDS, level=[1, 2])


@pytest.mark.parametrize(("kind", "options"), [("wordsearch", {"seed": 1}), ("crossword", QUICK)])
def test_the_whole_list_is_used_before_any_word_comes_again(kind, options):
    words = listed("states")[:24]
    copies = make_puzzles(kind, words, pick=8, copies=6, **options)
    entries = [{"words": words, "pick": 8, "title": title} for title in "ABC"]
    book = make_book({"kind": kind, "puzzles": entries, **options})
    for puzzles, times in ((copies[:3], 1), (copies, 2), (book.puzzles, 1)):
        assert Counter(w.text for p in puzzles for w in p.words) == dict.fromkeys(words, times)


def test_a_draw_across_the_end_of_the_list_has_no_word_twice():
    copies = make_puzzles("wordsearch", WORDS, pick=5, copies=7, seed=1)
    assert Counter(w.text for p in copies for w in p.words) == dict.fromkeys(WORDS, 5)


def test_a_graded_book_rises_and_a_graded_section_rises_by_itself():
    def levels(top, *entries):
        puzzles = make_book(
            {"seed": 1, "pick": 6, "theme": "farm", "puzzles": entries, **top}
        ).puzzles
        return [p.level for p in puzzles], [(p.level, p.rating.value) for p in puzzles]

    found, order = levels({"graded": True}, {"copies": 6}, {"theme": "pets", "copies": 4})
    assert (found, order) == ([1, 1, 2, 2, 3, 3, 4, 4, 5, 5], sorted(order))
    own = {"section": "A", "graded": True, "level": [2, 4], "copies": 4}
    found, _ = levels({}, own, {"section": "B"}, {"section": "C", "graded": True, "copies": 3})
    assert found == [2, 2, 4, 4, None, 1, 3, 5]


def test_a_seed_may_be_any_text():
    day, again, other = (
        make_wordsearch(WORDS, seed=s) for s in ("2026-03-01", date(2026, 3, 1), "Monday")
    )
    assert day == again == make_wordsearch(WORDS, seed=day.seed) != other


def test_alternatives_are_labelled_by_shape(cli):
    tall = make_crossword(theme="farm", prefer="tall", seed=1)  # The shape takes the usual effort.
    assert tall.size.rows > 1.3 * tall.size.columns
    lines = cli(
        "crossword",
        "--theme",
        "farm",
        "--effort",
        0.05,
        "--seed",
        1,
        "--alternatives",
        4,
        "-o",
        "a.jsonl",
    ).out
    assert "tall and" in lines
    assert "branching" in lines


@pytest.mark.parametrize("seed", range(4))
def test_the_solution_is_spread_over_the_words_and_never_given(seed):
    puzzle = make_crossword(
        theme="farm", pick=14, level=1, solution="Hay ride", effort=0.02, seed=seed
    )
    cells = puzzle.solution.cells
    assert "".join(puzzle.cells[cell] for cell in cells) == "HAYRIDE"
    assert set(cells).isdisjoint(puzzle.given)
    assert sum(not set(cells).isdisjoint(word.cells) for word in puzzle.words) >= 6
    wrong = replace(puzzle, solution=puzzle.solution._replace(cells=cells[::-1]))
    assert gridproof.verify(wrong).verdict == "refuted"


def test_letters_that_the_list_lacks_are_named():
    with pytest.raises(InputError, match=r'the letter "Z", 1 more letter "H"'):
        make_crossword(["otter", "heron"], solution="zhh")
    with pytest.raises(gridproof.NoPuzzleError, match=r'1 more letter "A"'):
        make_crossword(["cat", "bay"], solution="aa")


def test_the_solution_is_printed_and_exported(tmp_path):
    puzzle = make_crossword(
        {"Bär": "Brummt", "Rabe": "Krächzt", "Ente": "Quakt"},
        language="de",
        solution="Tee",
        **QUICK,
    )
    sheet, _ = pdf_texts(*puzzle.save(tmp_path / "a.pdf"))
    assert "Lösungswort" in sheet
    for suffix in (".ipuz", ".jpz"):
        back = gridproof.load(*puzzle.save(tmp_path / f"a{suffix}"))
        assert (back.solution, back.notes) == (puzzle.solution, ())
    row, column = puzzle.solution.cells[0]
    assert json.loads((tmp_path / "a.ipuz").read_bytes())["puzzle"][row][column]["style"][
        "mark"
    ] == {"BR": "1"}
    circled = puz.read(*puzzle.save(tmp_path / "a.puz")).markup().get_markup_squares()
    assert {divmod(i, puzzle.size.columns) for i in circled} >= set(puzzle.solution.cells)
