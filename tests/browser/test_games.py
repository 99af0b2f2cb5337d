"""What is particular to each game."""

import json
import re

import pytest
from hands import (
    CLUES,
    MARKUP,
    block_of,
    button,
    by_keyboard,
    cell,
    drag,
    drag_word,
    expect_win,
    in_view,
    middle,
    status,
    tap,
    touch,
)
from playwright.sync_api import expect
from support import cells_of

import gridproof
from gridproof import blocks


@pytest.fixture
def play(open_page, tmp_path):
    def opened(puzzle, phone=True, size=None, **options):
        return open_page(*puzzle.save(tmp_path / "game.html", **options), phone=phone, size=size)

    return opened


def test_a_search_takes_a_drag_either_way_and_an_also_reading(play):
    puzzle = gridproof.make_wordsearch(["rain", "rainbow", "dog", "god"], seed=1)
    page, (rain, *others) = play(puzzle, phone=False), puzzle.words
    drag(page, cell(page, rain.at), cell(page, rain.cells[2]))
    status(page).to_have_text("Found 0 of 4")
    also = cells_of(*rain.also[0], 4)
    drag(page, cell(page, also[0]), cell(page, also[-1]))
    page.reload()
    status(page).to_have_text("Found 1 of 4")
    drag_word(page, rain)
    status(page).to_have_text("Already found: rain · Found 1 of 4")
    for word in others:
        drag(page, cell(page, word.cells[-1]), cell(page, word.at))
    expect_win(page)


def test_a_right_to_left_search_by_tapping(play):
    puzzle = gridproof.make_wordsearch(["כלב", "חתול", "ז"], seed=1)
    page = play(puzzle)
    assert middle(cell(page, (0, 0))) < middle(cell(page, (0, 1)))
    for word in puzzle.words:
        for at in dict.fromkeys([word.at, word.cells[-1]]):
            tap(page, cell(page, at))
    in_view(page.locator("html[dir=rtl] .win"))


def test_a_stray_tap_spoils_nothing_and_the_win_tells_all(play):
    puzzle = gridproof.make_wordsearch(CLUES, message="Hooray", bonus="frog", seed=1)
    page, stray = play(puzzle), puzzle.leftovers[0]
    first, *others = (word for word in puzzle.words if not word.bonus)
    for at in stray, first.at, first.cells[-1]:
        tap(page, cell(page, at))
    for word in others:
        tap(page, cell(page, stray))
        drag_word(page, word)
    expect_win(page)
    expect(page.locator(".win")).to_contain_text("still hidden: 1")
    expect(page.locator(".leftover")).to_have_count(0)
    drag_word(page, next(word for word in puzzle.words if word.bonus))
    expect(page.locator(".win")).not_to_contain_text("still hidden")
    assert "".join(page.locator(".leftover").all_inner_texts()) == "HOORAY"


@pytest.mark.parametrize("reveal", [True, False])
def test_with_a_message_a_word_counts_only_in_its_own_place(play, reveal):
    puzzle = gridproof.make_wordsearch(["rain", "rainbow", "dog", "god"], message="Wet", seed=1)
    page, rain = play(puzzle, phone=False, reveal=reveal), puzzle.words[0]
    also = cells_of(*rain.also[0], 4)
    drag(page, cell(page, also[0]), cell(page, also[-1]))
    status(page).to_contain_text("does not count. · Found 0 of 4")
    for word in puzzle.words:
        drag(page, cell(page, word.cells[-1]), cell(page, word.at))
    expect_win(page)
    assert "".join(page.locator(".leftover").all_inner_texts()) == "WET"


def test_a_bank_word_enters_only_the_part_that_the_grid_holds(play, tmp_path):
    (tmp_path / "list.txt").write_text("petit(e)\n", "utf-8")
    page = play(gridproof.make_crossword(tmp_path / "list.txt", seed=1), phone=False)
    page.get_by_text("petit(e) [PETIT]").click()
    expect_win(page)
    expect(page.locator(".words .filled")).to_have_count(1)


def test_a_child_may_tap_every_letter_or_drag_one_too_far(play):
    puzzle = gridproof.make_wordsearch(["dog", "hen"], directions="E", size="5x9", seed=2)
    page = play(puzzle)
    short, other = sorted(puzzle.words, key=lambda word: word.at[1])
    for at in other.cells:
        tap(page, cell(page, at))
    drag(page, cell(page, short.at), cell(page, cells_of(short.at, "E", 4)[-1]))
    expect_win(page)


def test_a_large_search_zooms_by_button_and_by_two_fingers(play):
    page = play(gridproof.make_wordsearch(theme="science", size=25, seed=1))
    tap(page, button(page, "Zoom"))
    assert cell(page, (12, 12)).bounding_box()["width"] >= 30
    expect(cell(page, (12, 24))).not_to_be_in_viewport()
    for name in ["right", "down"] * 2:
        tap(page, page.locator(f".pan.{name}"))
    in_view(cell(page, (24, 24)))
    tap(page, button(page, "Zoom"))
    in_view(page.locator(".grid"))
    touch(page, *([(195 - reach, 280), (195 + reach, 280)] for reach in (30, 50, 70, 90)))
    assert cell(page, (12, 12)).bounding_box()["width"] >= 30


def test_a_zoomed_search_takes_the_height_that_its_list_leaves(play):
    page = play(gridproof.make_wordsearch(CLUES, size=22, seed=1), size=(390, 844))
    tap(page, button(page, "Zoom"))
    assert len({row for row, _ in letters_in_view(page)}) >= 14
    in_view(page.locator(".words"), page.locator(".controls"))


def letters_in_view(page):
    """Return the position of each letter whose middle a finger can touch."""
    places = page.evaluate("""[...document.querySelectorAll("[data-at]")].filter((cell) => {
        const { x, y, width } = cell.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + width / 2) === cell;
    }).map((cell) => cell.dataset.at.split(",").map(Number))""")
    return [tuple(at) for at in places]


def centre(page, at):
    box = cell(page, at).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_zoomed_search_holds_still_until_a_drag_leaves_it(play):
    puzzle = gridproof.make_wordsearch(theme="science", size=22, seed=1)
    page = play(puzzle, phone=False, size=(390, 700))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    tap(page, button(page, "Zoom"))
    seen = letters_in_view(page)
    (top, left), (bottom, right) = seen[0], seen[-1]
    assert len(seen) == (bottom - top + 1) * (right - left + 1)  # No arrow covers a letter.
    page.mouse.move(*centre(page, (top + 2, left + 2)))
    page.mouse.down()
    for end, step in [((top + 2, left), "W"), ((top, left + 2), "N"), ((top + 2, right), "E")]:
        page.mouse.move(*centre(page, end), steps=4)
        page.clock.run_for(1000)
        run = cells_of((top + 2, left + 2), step, right - left - 1 if step == "E" else 3)
        status(page).to_have_text("".join(puzzle.cells[at] for at in run))
        assert letters_in_view(page) == seen
    page.mouse.move(middle(page.locator(".pan.right"))[0], centre(page, end)[1])
    page.clock.run_for(4000)
    status(page).to_have_text("".join(puzzle.grid[top + 2][left + 2 :]))


def test_tapping_letter_by_letter_goes_on_past_a_shorter_word(play):
    puzzle = gridproof.make_wordsearch(["rain", "rainbow"], directions="E", size="5x9", seed=1)
    page, rainbow = play(puzzle), puzzle.words[1]
    row, column = rainbow.at
    for at in (row - 1 if row else 1, column), *rainbow.cells:  # The first tap is a stray one.
        tap(page, cell(page, at))
    expect_win(page)


@pytest.mark.parametrize(
    ("words", "options", "typed"),
    [
        (["ijsje", "wijn", "één"], {"language": "nl"}, {}),
        (["מים", "אדם", "ארנב", "לביאה"], {}, {}),
        (["बिल्ली", "दिल्ली", "दिन"], {}, {}),
        (["Bär", "Straße", "Öse"], {"language": "de"}, {}),
        (["キャベツ", "ベッド"], {}, {"ベッド": "べっど"}),
        (["きって", "てがみ"], {"rule": "katakana"}, {}),
        (["사과", "과자", "한국"], {"rule": "jamo"}, {}),
        (["café", "élan", "año"], {}, {"café": "cafe", "élan": "elan", "año": "ano"}),
        (["kedi", "ılık", "inek"], {"language": "tr"}, {}),
    ],
)
def test_typing_follows_the_puzzles_own_spelling(play, words, options, typed):
    puzzle = gridproof.make_crossword(dict.fromkeys(words, "?"), seed=1, **options)
    page = play(puzzle, phone=False, reveal=len(words) != 3)  # Some with no key to lean on.
    for word in puzzle.across + puzzle.down:
        if page.locator(".won").count():
            break  # The other words have filled this one.
        page.keyboard.type(typed.get(word.text, word.text))
        page.keyboard.press("Enter")
    expect(page.locator(".won")).to_be_visible()
    assert page.locator(".grid span").all_text_contents() == list(puzzle.cells.values())


def squares(page):
    return "".join(text or "_" for text in page.locator(".grid span").all_text_contents())


@pytest.mark.parametrize(
    ("options", "word", "wrong", "right", "reveal"),
    [
        ({"language": "es"}, "añadí", ["añañi", "anadi"], "añadi", True),
        ({"language": "es"}, "año", ["ano"], "AÑO", False),
        ({"language": "sv"}, "båté", ["bate", "bäte"], "båte", False),
        ({"language": "pl"}, "żółw", ["zółw", "źółw"], "żółw", True),
        ({"language": "tr"}, "kirli", ["kırlı", "KIRLI"], "KİRLİ", True),
        ({"language": "tr"}, "ışık", ["işik", "ısık"], "IŞIK", False),
        ({"language": "ro"}, "școală", ["scoală"], "şcoală", False),
        ({"language": "vi"}, "mật", ["mat", "măt"], "mât", False),
        ({"language": "de", "no_rule": "umlauts"}, "Bär", ["bar"], "bär", True),
        ({"language": "fr", "no_rule": "drop-accents"}, "été", ["eta"], "ete", False),
    ],
)
def test_a_languages_own_letter_is_not_an_accent(play, options, word, wrong, right, reveal):
    puzzle = gridproof.make_crossword({word: "?"}, seed=1, **options)
    page = play(puzzle, phone=False, reveal=reveal, sheet_language="en")
    for typed in wrong:
        page.keyboard.type(typed + "\n")
        status(page).to_contain_text("something is wrong")
    page.keyboard.type(right)
    expect_win(page)


@pytest.mark.parametrize(
    ("language", "word", "keys"), [("es", "añadí", "Ñ"), ("pl", "żółwięta", "ÓĘŁŻ")]
)
def test_letters_that_a_keyboard_may_lack_have_keys(play, language, word, keys):
    puzzle = gridproof.make_crossword({word: "?"}, language=language, seed=1)
    page = play(puzzle, size=(390, 380), reveal=False, sheet_language="en")
    expect(page.locator(".keys button")).to_have_text(list(keys))
    in_view(page.locator(".cursor"), page.locator(".current"), page.locator(".controls"))
    for letter in puzzle.words[0].letters:
        if letter in keys:
            tap(page, page.locator(".keys button", has_text=letter))
        else:
            page.keyboard.type(letter)
    expect_win(page)


def test_game_data_that_names_no_own_letters_still_plays(open_page, tmp_path):
    """Pupils' links carry such data."""
    puzzle = gridproof.make_crossword({"año": "?"}, language="es", seed=1)
    (file,) = puzzle.save(tmp_path / "game.html", reveal=False, sheet_language="en")
    source, count = re.subn(r',"own":"\w*"|,"squares":\[[^]]*\]', "", file.read_text("utf-8"))
    assert count == 2
    file.write_text(source, "utf-8")
    page = open_page(file)
    page.keyboard.type("ano\n")
    status(page).to_contain_text("something is wrong")
    page.keyboard.type("año")
    expect_win(page)


@pytest.mark.parametrize("is_draft", [False, True], ids=["keys", "a phone's draft"])
def test_a_letter_too_many_and_a_backspace_always_show(play, is_draft):
    page = play(gridproof.make_crossword({"puppy": "A young dog"}, seed=1), phone=False)
    session, draft = page.context.new_cdp_session(page), ""
    # "<" is Backspace, and Enter goes back to the first square.
    steps = [("kitti", "KITTI"), ("e", "KITTE"), ("<", "KITT_"), ("\npu", "PUTT_")]
    steps += [("<", "P_TT_"), ("u <", "P_TT_"), ("uppiy", "PUPPY")]
    for keys, shown in steps:
        for key in keys:
            if not is_draft or key == "\n":
                page.keyboard.press({"<": "Backspace"}.get(key, key))
                continue
            draft = page.locator("input").input_value()[1:]
            draft = draft[:-1] if key == "<" else draft + key
            caret = {"selectionStart": len(draft), "selectionEnd": len(draft)}
            session.send("Input.imeSetComposition", {"text": draft, **caret})
        assert squares(page) == shown
    tap(page, cell(page, (0, 0)))
    page.keyboard.type("z")
    expect_win(page)
    expect(page.locator(".strip")).to_be_hidden()


def score_of(page, puzzle):
    return json.loads(page.evaluate(f"localStorage['gridproof:{puzzle.id}']"))["score"]


@pytest.mark.parametrize("reveal", [True, False])
def test_a_crosswords_mark_counts_each_right_square(play, reveal):
    puzzle = gridproof.make_crossword({"strawberry": "A fruit"}, seed=1)
    page = play(puzzle, phone=False, reveal=reveal)
    page.keyboard.type("stxa")
    assert score_of(page, puzzle) == 30
    if reveal:
        page.keyboard.press("?")
        assert (squares(page), score_of(page, puzzle)) == ("STXAW_____", 30)


def test_an_input_methods_draft_is_kept_on_tapping_away(play):
    puzzle = gridproof.make_crossword({"사과": "Apple", "과자": "Snack", "자전거": "Bike"}, seed=1)
    page = play(puzzle)
    session = page.context.new_cdp_session(page)
    for word in puzzle.words:
        tap(page, page.locator(".clues li", has_text=word.clue))
        session.send("Input.insertText", {"text": word.text[:-1]})
        for draft in "ㄱ", word.text[-1]:
            caret = {"selectionStart": 1, "selectionEnd": 1}
            session.send("Input.imeSetComposition", {"text": draft, **caret})
    expect(page.locator(".won")).to_be_visible()


def test_check_mistakes_and_extra_letters(play):
    puzzle = gridproof.make_crossword(CLUES, seed=1)
    page = play(puzzle, phone=False)
    for word in puzzle.words:
        page.locator(".clues li", has_text=word.clue).click()
        page.keyboard.type("odder" if word.text == "otter" else word.text + "zz")
    status(page).to_contain_text("something is wrong")
    tap(page, button(page, "Check"))
    status(page).to_contain_text("Letters to fix: ")
    assert set(page.locator(".wrong span").all_text_contents()) == {"D"}
    page.locator(".clues li", has_text=MARKUP).click()
    tap(page, button(page, "Check"))
    page.keyboard.type("ox")
    page.keyboard.press("Backspace")
    page.keyboard.type("tter")
    expect_win(page)


def test_tabbing_to_a_control_keeps_the_word(play):
    puzzle = gridproof.make_crossword(CLUES, seed=1)
    page = play(puzzle, phone=False)
    page.keyboard.press("Enter")
    second = (puzzle.across + puzzle.down)[1]
    for _ in range(8):
        if not button(page, "Hint").evaluate("(node) => node === document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "".join(page.locator(".grid span").all_text_contents()) == second.letters[0]
    page.keyboard.press("Enter")
    assert "".join(page.locator(".grid span").all_text_contents()) == "".join(second.letters)


@pytest.mark.parametrize("size", [(390, 700), (700, 390)], ids=str)
def test_with_the_keyboard_open_the_square_the_clue_and_the_controls_show(play, size):
    puzzle = gridproof.make_crossword(theme="science", effort=0.05, seed=1)
    page = play(puzzle, size=size)
    page.set_viewport_size({"width": size[0], "height": size[1] // 2 - 10})
    for _ in range(12):
        tap(page, button(page, "Previous word"))
        in_view(page.locator(".cursor"), page.locator(".current"), page.locator(".controls"))
        in_view(page.get_by_role("status"))
    assert page.locator(".cursor").bounding_box()["width"] >= 24


def test_with_the_keyboard_open_a_long_clue_and_status_show_whole(play):
    clue = "A young animal that barks, chews your slippers, " * 3 + "and grows into a dog"
    page = play(gridproof.make_crossword({"puppy": clue}, seed=1), sheet_language="de")
    page.set_viewport_size({"width": 390, "height": 380})
    page.keyboard.type("kitty=")
    for part in page.locator(".current"), page.get_by_role("status"):
        assert part.evaluate("(node) => node.scrollHeight - node.clientHeight") <= 1
        in_view(part, page.locator(".cursor"), page.locator(".controls"))


@pytest.mark.parametrize("height", [700, 380])
def test_a_fill_ins_bank_shows_the_words_of_the_chosen_length(play, height):
    puzzle = gridproof.make_crossword(theme="farm", pick=14, fill_in=True, effort=0.05, seed=1)
    page = play(puzzle, size=(390, height))
    for word in (puzzle.across + puzzle.down)[:6]:
        fitting = [each.text for each in puzzle.words if len(each.letters) == len(word.letters)]
        chosen = page.locator(".lists .chosen li")
        assert sorted(chosen.all_text_contents()) == sorted(fitting)
        in_view(chosen.first, chosen.last)
        page.keyboard.press("Enter")


def test_the_cursor_stands_out_from_a_styles_tint(play):
    page = play(gridproof.make_crossword(CLUES, seed=1), style="playful")

    def lightness(selector):
        colour = page.locator(selector).evaluate("(node) => getComputedStyle(node).backgroundColor")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    assert lightness(".grid") - lightness(".cursor") > 80


def test_a_child_may_pass_over_printed_letters(play):
    puzzle = gridproof.make_crossword({"cat": "Purrs", "tiger": "Roars"}, seed=1)
    page = play(puzzle, hints=True)
    for word in puzzle.across + puzzle.down:
        page.keyboard.type(word.text[1:])
        page.keyboard.press("Enter")
    expect_win(page)


def test_a_whole_word_after_its_printed_letter_and_a_tap_on_the_bank(play):
    puzzle = gridproof.make_crossword({"horse": "Neighs", "sheep": "Bleats"}, seed=1)
    page, (first, second) = play(puzzle, hints=True, word_bank=True), puzzle.across + puzzle.down
    tap(page, cell(page, first.cells[1]))
    page.keyboard.type(first.text)
    expect(page.locator(".words .filled")).to_have_text(first.text)
    tap(page, button(page, "Next word"))
    tap(page, page.locator(".words li", has_text=second.text))
    expect_win(page)


def test_the_letter_that_was_tapped_goes_to_the_square_that_was_tapped(play):
    board = blocks.cut(blocks.make_grid(5, seed=1), seed=1)
    page = play(board)
    for block in board.blocks:
        tap(page, block_of(page, board, block).locator("span").last)
        tap(page, cell(page, block[-1]))
    expect_win(page)
    expect(page.locator(".lit")).to_have_count(25)
    expect(page.locator(".words li")).to_have_count(board.score)
    in_view(page.locator(".words li").first, page.locator(".words li").last)
    tap(page, page.locator(".block span").first)
    page.locator(".block").first.press("Delete")
    expect_win(page)
    tap(page, button(page, "How to Play"))
    expect(page.locator("dialog")).to_contain_text("Kevin Atkinson")


@pytest.mark.parametrize("reveal", [True, False])
def test_a_block_goes_to_any_square_where_it_fits_and_earns_its_share(play, reveal):
    board = blocks.cut(blocks.make_grid(5, seed=1), seed=1)
    page, (*others, last) = play(board, reveal=reveal), board.blocks
    for count, block in enumerate(others, 1):
        drag(page, block_of(page, board, block).locator("span").first, cell(page, block[0]))
        assert score_of(page, board) == round(100 * count / len(board.blocks))
    tap(page, block_of(page, board, last).locator("span").first)
    tap(page, cell(page, last[-1]))
    expect_win(page)


def board_of_two(words):
    cut = [{"cells": [[0, 0], [0, 1]]}, {"cells": [[0, 2], [0, 3]]}]
    document = {"format": 1, "kind": "blocks", "grid": [list("TEAC")], "blocks": cut, "score": 1}
    return gridproof.load(document, dictionary=words)


@pytest.mark.parametrize(("words", "wins"), [(["tea", "act"], True), (["tea"], False)])
def test_another_filling_wins_if_it_ties(play, words, wins):
    page = play(board_of_two(words))
    for name, at in [("A C", (0, 0)), ("T E", (0, 2))]:
        drag(page, page.get_by_label(f"Block {name}").locator("span").first, cell(page, at))
    status(page).to_contain_text("Well done" if wins else "a better answer")


def test_placed_blocks_are_moved_by_taps(play):
    page = play(board_of_two(["tea"]))
    te, ac = (page.get_by_label(f"Block {name}").locator("span").first for name in ("T E", "A C"))
    for target in ac, cell(page, (0, 0)), te, cell(page, (0, 2)):
        tap(page, target)
    for target in ac, te, cell(page, (0, 0)), ac, cell(page, (0, 2)):
        tap(page, target)
    expect_win(page)


def test_a_hint_marks_a_wrong_block_and_then_places_a_right_one(play):
    board = board_of_two(["tea"])
    page = play(board)
    drag(page, page.get_by_label("Block A C").locator("span").first, cell(page, (0, 0)))
    tap(page, button(page, "Hint"))
    expect(page.locator(".block.wrong")).to_have_text("A C")
    tap(page, button(page, "Hint"))
    expect(page.get_by_label("Block A C, Row 1, column 3")).to_be_visible()
    by_keyboard(page, board)
    expect_win(page)
