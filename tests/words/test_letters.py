import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import spelled

from gridproof import InputError, load, make_crossword, make_wordsearch, verify
from gridproof._output.options import LookOptions
from gridproof._words import wording
from gridproof._words.languages import LANGUAGES, RULES
from gridproof._words.notation import first_form
from gridproof._words.spelling import Speller


def cells(word, **options):
    return " ".join(make_wordsearch([word], blocklist=False, seed=1, **options).words[0].letters)


@pytest.mark.parametrize(
    ("language", "word", "letters"),
    [
        (None, "o’clock, 2!", "O C L O C K 2"),
        (None, "e\u0301te\u0301", "É T É"),
        (None, "ﬁＡ²™", "F I A 2"),
        (None, "C++", "C + +"),
        ("tr", "istanbul ılık", "İ S T A N B U L I L I K"),
        ("de", "Größe", "G R O E S S E"),
        ("es", "pingüino año", "P I N G U I N O A Ñ O"),
        ("fr", "Œuf, garçon", "O E U F G A R C O N"),
        ("sv", "sjö år", "S J Ö Å R"),
        ("nb-NO", "bær øl", "B Æ R Ø L"),
        ("nl", "ijsvrĳ", "IJ S V R IJ"),
        ("cy", "llaeth tŷ", "LL A E TH T Y"),
        ("cy", "Ban-gor", "B A N G O R"),
        (None, "σκύλος", "Σ Κ Υ Λ Ο Σ"),
        (None, "мо\u0301й ёж", "М О Й Ё Ж"),
        (None, "שָׁלוֹם", "ש ל ו מ"),
        (None, "أَسَـدٌ", "أ س د"),
        (None, "きって", "き つ て"),
        (None, "ｶﾞｯｺｰ", "ガ ツ コ ー"),
        (None, unicodedata.normalize("NFD", "한글"), "한 글"),
        (None, "बिल्ली", "बि ल्ली"),
        (None, "ကျောင်းသား", "ကျော င်း သား"),
        (None, "ಕನ್ನಡ", "ಕ ನ್ನ ಡ"),
        (None, "ਪ੍ਰੇਮ", "ਪ੍ਰੇ ਮ"),
        (None, "ශ්\u200dරී", "ශ්\u200dරී"),
        (None, "பூனை", "பூ னை"),
        (None, "น้ำแข็ง", "น้ำ แ ข็ ง"),
        (None, "კატა", "კ ა ტ ა"),
    ],
)
def test_letters(language, word, letters):
    assert cells(word, language=language) == letters


@pytest.mark.parametrize(
    ("word", "options", "letters"),
    [
        ("Füße", {"language": "de", "no_rule": "umlauts,sharp-s"}, "F Ü ẞ E"),
        ("año", {"language": "es", "no_rule": "keep-enye"}, "A N O"),
        ("ijs", {"language": "nl", "no_rule": "ij"}, "I J S"),
        ("été", {"rule": "drop-accents"}, "E T E"),
        ("Øl", {"spell": {"ø": "OE"}}, "O E L"),
        ("R&D", {"spell": "&=and"}, "R A N D D"),
        ("שלום", {"no_rule": "final-forms"}, "ש ל ו ם"),
        ("きって", {"rule": "katakana"}, "キ ツ テ"),
        ("बिल्ली", {"rule": "split-conjuncts"}, "बि ल् ली"),
        ("ಕನ್ನಡ", {"rule": "split-conjuncts"}, "ಕ ನ್ ನ ಡ"),
        ("한", {"rule": "jamo"}, "\u1112 \u1161 \u11ab"),
    ],
)
def test_rules_can_be_overruled(word, options, letters):
    assert cells(word, **options) == letters


@given(
    st.lists(
        st.text(st.characters(max_codepoint=0x1FFFF), min_size=1, max_size=5),
        min_size=1,
        max_size=3,
    ),
    st.none() | st.sampled_from(sorted(LANGUAGES)),
    st.lists(st.sampled_from(sorted(RULES)), max_size=2),
)
def test_the_checker_accepts_any_spelling_that_we_make(words, language, rules):
    try:
        puzzle = make_wordsearch(words, language=language, rule=rules, seed=1)
    except InputError as error:
        assert re.search("no letters|no words|damaged", str(error))  # noqa: PT017
    else:
        assert verify(puzzle.to_dict()).ok


@pytest.mark.parametrize(
    ("word", "language", "blocklist"),
    [
        ("otter", "en", "en"),
        ("кот", "ru", "ru"),
        ("кіт", "uk", None),
        ("猫", "zh", "zh"),
        ("子猫たち", "ja", "ja"),
        ("կատու", "und", None),
    ],
)
def test_the_script_tells_the_language_and_its_block_list(word, language, blocklist):
    document = make_wordsearch([word], seed=1).to_dict()
    assert (document["language"], document.get("blocklist", {}).get("name")) == (
        language,
        blocklist,
    )


@pytest.mark.parametrize(
    ("word", "script"),
    [("γάτα", "GREEK"), ("ネコ", "KATAKANA"), ("կատու", "ARMENIAN"), ("12", "DIGIT")],
)
def test_filler_stays_in_the_words_script(word, script):
    grid = make_wordsearch([word], fill="uniform", blocklist=False, seed=1).to_dict()["grid"]
    assert {unicodedata.name(letter).split()[0] for row in grid for letter in row} == {script}


def test_right_to_left_mirrors_the_levels():
    assert make_wordsearch(["כלב", "חתול"], directions="easy").to_dict()["directions"] == ["S", "W"]
    assert make_wordsearch(["كلب"], directions="medium").to_dict()["directions"] == [
        "S",
        "SW",
        "W",
        "NW",
    ]


def test_words_that_differ_by_a_sharp_s_are_both_named():
    (note,) = make_wordsearch(["Maße", "Masse", "Hund"]).notes
    assert note == '"Maße" and "Masse" become the same letters, MASSE; only "Maße" is used.'


def test_the_sheet_says_how_a_letter_becomes_two():
    assert "ß = SS, Ü = UE." in " ".join(
        str(make_wordsearch(["Tür", "Fuß"], language="de")).split()
    )
    assert "=" not in str(make_wordsearch(["niño", "árbol"], language="es"))


def test_a_bracket_that_inflects_a_word_stays_out_of_its_clue():
    puzzle = make_wordsearch("der Hund (die Hunde): dog\ndie Katze (-n): cat\nsehen (v.): see")
    assert [word.clue for word in puzzle.words] == ["dog", "cat", "(v.) see"]
    assert spelled(puzzle) == ["DERHUND", "DIEKATZE", "SEHEN"]


def test_merged_words_are_reported():
    puzzle = make_wordsearch(["owl", "OWL", "owl ", "côte", "côté"], language="fr")
    assert spelled(puzzle) == ["OWL", "COTE"]
    assert puzzle.notes == (
        "OWL was listed three times; it is used once.",
        '"côte" and "côté" become the same letters, COTE; only "côte" is used.',
    )


def test_every_wording_has_every_phrase_and_its_blanks():
    def blanks(code):
        return {
            key: sorted(re.findall(r"\{\w+\}", text)) for key, text in wording.phrases(code).items()
        }

    assert len(wording.available()) >= 12
    for code in wording.available():
        assert blanks(code) == blanks("en"), code


@pytest.mark.parametrize(
    ("typed", "form"),
    [
        *(
            (typed, "petit")
            for typed in ["petit(e)", "petit/petite", "petit / petite", "petit, -e"]
        ),
        *(
            (typed, re.split("[/,]", typed)[0])
            for typed in (
                "heureux/heureuse|heureux/se|sportif/ve|vif/vive|beau/belle|vieux/vieille|un/une|"
                "acteur/actrice|cher/chère|blanc/blanche|petit ami/petite amie|l'ami/l'amie|"
                "el niño/la niña|alto/a/os/as|profesor/a|Lehrer/in|der Arzt/die Ärztin|Hund, der|"
                "grey/gray|colour/color|centre/center|realise/realize|leaf/leaves|go/went/gone|"
                "buy/bought/bought|sing, sang, sung|gehen, ging, gegangen|rex, regis|PETIT/PETITE|"
                "красивый/красивая|καλός/καλή"
            ).split("|")
        ),
        *(
            (whole, whole)
            for whole in (
                "km/h|m/s|input/output|yes/no|he/she|and/or|on/off|out/in|this/that|push/pull|n/a|"
                "sunrise/sunset|their/there|to/too/two|quiet/quite|grandma/grandpa|day/date|да/нет|"
                "le chat/le chien|miles/hour|red, green, blue|stop, start|yes, a lot|a/b testing"
            ).split("|")
        ),
        ("porta f.", "porta"),
        ("porta, portae, f.", "porta"),
        ("le/la juge", "le juge"),
        ("el/la camarero/a", "el camarero"),
        ("das Haus, Häuser", "das Haus"),
        ("Paris, Texas", "Paris, Texas"),
        ("(to) give up", "give up"),
        ("think /θɪŋk/ v.", "think"),
        *(
            (name, name)
            for name in ["AC/DC", "24/7", "Malcolm X.", "yes, please", "(!)", "E. coli"]
        ),
    ],
)
def test_first_forms(typed, form):
    assert first_form(typed) == form


def test_textbook_notation_is_shown_as_typed_and_proven(tmp_path):
    puzzle = make_crossword("un(e) élève: pupil, sœur f.: sister", language="fr", seed=1)
    look = puzzle.look(LookOptions())
    found = {w.text: ("".join(w.letters), look.enumeration(w)) for w in puzzle.words}
    assert found == {"un(e) élève": ("UNELEVE", "(2,5)"), "sœur f.": ("SOEUR", "(5)")}
    assert "`first_form=False`" in puzzle.notes[0]
    for name in ("a.json", "a.ipuz", "a.jpz"):
        puzzle.save(tmp_path / name)
        again = load(tmp_path / name)
        assert ({word.text for word in again.words}, verify(again).ok) == (set(found), True)


def test_two_different_words_are_hidden_whole():
    puzzle = make_wordsearch("km/h, input/output, yes/no, heureux/heureuse", seed=1)
    assert sorted(spelled(puzzle)) == ["HEUREUX", "INPUTOUTPUT", "KMH", "YESNO"]


def test_a_saved_puzzle_that_hid_only_a_first_word_can_be_edited():
    document = make_wordsearch(["km", "mile"], seed=1).to_dict()
    next(word for word in document["words"] if word["text"] == "km")["text"] = "km/h"
    edited = make_wordsearch(keep=document | {"spelling": {"km/h": "KM"}}, title="Speed")
    assert sorted(spelled(edited)) == ["KM", "MILE"]


@pytest.mark.parametrize("mark", "'’‘`´′ʼʽʹˈ＇")
def test_no_apostrophe_takes_a_cell(mark):
    assert cells(f"don{mark}t") == "D O N T"


@pytest.mark.parametrize(
    ("spell", "language", "idle"),
    [
        (["sh=SH"], None, ["sh=SH"]),
        (["ø=OE", "a=a", "-="], None, ["a=a", "-="]),
        (["ä=AE"], "de", ["ä=AE"]),
        (["ä=Ä"], "de", []),
        (["s=Z", "sh=SH"], None, []),
        (["n=N-"], "cy", []),
    ],
)
def test_a_substitution_that_can_do_nothing_says_so(spell, language, idle):
    notes = make_wordsearch(["ship", "fish"], spell=spell, language=language, seed=1).notes
    assert re.findall('`spell` "(.*?)" changes nothing', " ".join(notes)) == idle


def test_a_flag_keeps_the_notation_in_the_grid(cli):
    assert cli("wordsearch", "--words", "petit(e)", "--no-first-form", "-o", "a.json").status == 0
    assert spelled(load("a.json")) == ["PETITE"]


def test_chinese_is_called_a_guess():
    assert "Chinese is a guess" in make_wordsearch(["学校"], seed=1).notes[0]
    for words, language in [(["学校"], "zh"), (["学校"], "ja"), (["学ぶ"], None)]:
        assert not any("guess" in note for note in make_wordsearch(words, language=language).notes)


@given(
    st.text(st.characters(min_codepoint=0x900, max_codepoint=0x17FF, categories="LM"), min_size=1)
)
def test_no_letter_or_mark_is_dropped_without_a_rule(text):
    def kept(text):
        return sorted(unicodedata.normalize("NFKD", text.casefold()))

    assert kept("".join(Speller([], ()).spell(text))) == kept(text)
