"""Making worksheets: one answer for each prompt, enough help, and no word changed or dropped."""

import json
import re

import pytest
from jsonschema import Draft202012Validator
from support import ROOT

import gridproof
from gridproof import InputError, NoPuzzleError
from gridproof._words.wordlist import Item, WordList

ACTIVITIES = ["match", "unscramble", "missing-letters", "sentences"]
SCHEMA = json.loads((ROOT / "src/gridproof/_kinds/worksheet/schema.json").read_text("utf-8"))
FARM = {"cow": "The ____ moos.", "pig": "A pig oinks.", "horse": "Horses neigh.", "hen": "My hen"}


def make(words, seed=1, **options):
    (sheet,) = gridproof.make_puzzles("worksheet", words, seed=seed, **options)
    return sheet


def prompts(sheet):
    return {item.answer: item.prompt for item in sheet.items}


def test_the_activity_follows_the_list():
    assert make(FARM).activity == "match"
    assert make({"cat": "🐈", "dog": "Barks"}).activity == "match"
    assert make({"cat": None, "dog": "Barks"}).activity == "missing-letters"


@pytest.mark.parametrize("activity", ["match", "sentences"])
def test_a_word_without_a_prompt_is_named_with_the_way_out(activity):
    with pytest.raises(InputError, match=r'"goat".*`suggest_clues=True`') as error:
        make(FARM | {"goat": "Goat!"}, activity=activity)
    assert list(error.value.words) == ["goat"]


@pytest.mark.parametrize("activity", ["match", "sentences"])
def test_a_prompt_has_its_word_blanked(activity):
    sheet = make(FARM | {"ice cream": "Ice-cream or nice cream?"}, activity=activity)
    assert prompts(sheet) == {
        "cow": "The ____ moos.",
        "pig": "A ____ oinks.",
        "horse": "____s neigh.",
        "hen": "My ____",
        "ice cream": "____ or nice cream?",
    }


def test_a_sentence_is_used_and_outlives_an_edit():
    words = WordList(
        (Item("owl", "Hoots", sentence="An owl flew by."), Item("bat", "A ____ hung."))
    )
    old = make(words, activity="sentences")
    new = make({"owl": None, "bat": None, "fox": "The fox ran."}, keep=old)
    assert prompts(old)["owl"] == "An ____ flew by."
    assert new.items[:2] == old.items
    assert new.items[2].prompt == "The ____ ran."


@pytest.mark.parametrize("level", [1, 3, 5])
def test_blanks_fit_one_listed_word_and_invite_no_rude_one(level):
    for seed in range(30):
        found = prompts(make(["cat", "cot", "shut", "duck", "class"], seed, level=level))
        for word, prompt in found.items():
            others = [*found, "shit", "fuck", "dick"]
            assert [w for w in others if re.fullmatch(prompt.replace("_", "."), w)] == [word]
            assert "ass" not in prompt.split("_")


def test_a_word_with_no_blank_of_its_own_is_settled_by_the_bank():
    sheet = make(
        dict.fromkeys(["cat", "hat", "cot", "cap"], "A clue"), level=5, activity=ACTIVITIES[2]
    )
    assert sheet.bank == ("cap", "cat", "cot", "hat")
    with pytest.raises(NoPuzzleError, match="could change places"):
        make(["a", "I"])


def test_help_is_added_only_where_an_unlisted_word_would_fit():
    assert not make(["camouflage"], level=5).word_bank
    assert make(["cat", "camouflage"], level=5).word_bank
    assert make(["camouflage"], level=5, language="fr").word_bank
    sheet = make({"stop": "Halt", "zebra": "Striped"}, level=5, activity="unscramble")
    assert {item.answer: item.hint for item in sheet.items} == {"stop": "Halt", "zebra": ""}
    assert not sheet.word_bank


def test_scrambles_spell_nothing_and_anagrams_get_letters():
    for seed in range(30):
        sheet = make(["stop", "spot", "this", "a"], seed, activity="unscramble")
        assert not {"stop", "spot", "pots", "tops", "post", "this", "hits", "shit"} & {
            item.prompt for item in sheet.items
        }
        given = {item.answer: item.given for item in sheet.items}
        assert given == {"stop": "st", "spot": "sp", "this": "", "a": ""}


def test_a_picture_that_may_be_another_listed_word_gets_letters():
    sheet = make(["lime", "lemon", "banana"], pictures=True)
    given = {item.answer: item.given for item in sheet.items}
    assert given == {"lime": "li", "lemon": "le", "banana": ""}


def test_equal_clues_get_letters_or_are_refused():
    assert {item.given for item in make({"big": "Huge", "large": "huge!"}).items} == {"b", "l"}
    with pytest.raises(InputError, match="same prompt"):
        make({"cat": "Pet", "cats": "Pet"})


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("fr", ["élève", "arc-en-ciel", "l’été", "où", "ou", "cœur"]),
        ("de", ["Straße", "Äpfel", "die Tür"]),
        ("tr", ["ışık", "İzmir", "kedi"]),
        ("el", ["ήλιος", "θάλασσα"]),
        ("he", ["שלום", "בית ספר"]),
        ("hi", ["बिल्ली", "किताब"]),
        ("ja", ["きって", "がっこう"]),
        ("cy", ["llyfr", "ysgol"]),
    ],
)
@pytest.mark.parametrize("level", [1, 5])
def test_prompts_keep_the_words_as_they_are_written(language, words, level):
    blanked = prompts(make(words, language=language, level=level))
    assert sorted(blanked) == sorted(words)
    for word, prompt in blanked.items():
        assert re.fullmatch(prompt.replace("_", r"[^ ’-]+"), word)
    for word, prompt in prompts(make(words, language=language, activity="unscramble")).items():
        assert sorted(prompt) == sorted(word.replace("İ", "i").lower())


@pytest.mark.parametrize("activity", ACTIVITIES)
@pytest.mark.parametrize("level", [1, 4])
def test_copies_differ_and_load_again(activity, level):
    sheets = gridproof.make_puzzles("worksheet", FARM, activity=activity, level=level, copies=5)
    assert len({str(sheet).rsplit("\n\n", 1)[0] for sheet in sheets}) == 5
    for sheet in sheets:
        Draft202012Validator(SCHEMA).validate(sheet.to_dict())
        loaded = gridproof.load(sheet.to_dict())
        assert (loaded.items, loaded.id, str(loaded)) == (sheet.items, sheet.id, str(sheet))


@pytest.mark.parametrize(
    ("activity", "first", "second", "shown"),
    [
        ("missing-letters", "sh_p", "s_ock", "s h _ p"),
        ("unscramble", "pihs", "kcohs", "p i h s"),
        ("match", "Boat", "Surprise", "(  ) shock"),
        ("sentences", "A ____ sails.", "What a ____!", "What a ______________!"),
    ],
)
def test_a_bare_document_prints_with_its_words_listed(activity, first, second, shown, tmp_path):
    items = [{"prompt": first, "answer": "ship"}, {"prompt": second, "answer": "shock"}]
    sheet = gridproof.load({"format": 1, "kind": "worksheet", "activity": activity, "items": items})
    assert all(text in str(sheet) for text in (shown, "ship", "shock"))
    assert sheet.save(tmp_path / "a.pdf")[0].stat().st_size


@pytest.mark.parametrize(
    ("word", "clue", "prompt"),
    [
        ("café", "A small cafe", "A small ____"),
        ("Straße", "Eine STRASSE", "Eine ____"),
        ("كِتَاب", "هذا كتاب", "هذا ____"),
        ("사과", "사과를 먹어요", "____를 먹어요"),
        ("किताब", "किताबें और किताब", "किताबें और ____"),
    ],
)
def test_a_word_is_blanked_however_it_is_spelled(word, clue, prompt):
    assert prompts(make({word: clue})) == {word: prompt}


def test_no_gap_is_made_of_a_word_with_other_accents():
    with pytest.raises(InputError, match="no sentence"):
        make({"où": "Où vas-tu, ici ou là ?"}, activity="sentences")


def test_signs_round_a_word_are_kept():
    assert re.fullmatch(r"¿Q[u_][é_]\?", make(["¿Qué?"], level=1).items[0].prompt)
