"""Lists as people keep them are read right, or asked about."""

import datetime
import json
import pickle
import re
import tomllib
from pathlib import Path

import pytest
from lists import docx, numbered, paragraphs, read, shown, texts, xlsx
from support import ROOT, spelled

from gridproof import InputError, make_wordsearch
from gridproof._words.lists.book_columns import read_columns
from gridproof._words.lists.load import AmbiguousListError
from gridproof._words.lists.options import ReadOptions

EVERYDAY = tomllib.loads(Path(__file__).with_name("everyday_lists.toml").read_text("utf-8"))


def documented():
    """Each row of the manual's table of layouts: its example, and how that is read."""
    page = (ROOT / "docs/word-lists.md").read_text("utf-8")
    table = page.split("## Layouts")[1].split("\n## ")[0].replace("\\|", "|")
    rows = [line.split("|")[2:5] for line in table.splitlines() if line.startswith("| ")][1:]
    assert len(rows) >= 10
    return [[cell.strip().replace("<br>", "\n").replace("⇥", "\t") for cell in row] for row in rows]


@pytest.mark.parametrize(("text", "words", "clues"), documented())
def test_the_manuals_layouts(text, words, clues):
    items = read(text).items
    assert [item.form or item.text for item in items] == words.splitlines()
    assert [item.clue for item in items if item.clue] == clues.splitlines()


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1. sea lion ____\n2. E. coli ____", "sea lion|E. coli"),
        ("Week 1: owl, bee, King, Jr.", "owl|bee|King, Jr."),
        ("owl - Hoots\nbee -", "owl=Hoots|bee"),
        ("owl\nсова\nbee\nпчела\ncod\nтреска", "owl=сова|bee=пчела|cod=треска"),
    ],
)
def test_harder_forms_of_the_manuals_layouts(text, result):
    assert shown(read(text)) == result


def readings_of(text, name="list.txt", match=None):
    """Return the list that each offered reading gives, having checked that its sample is true."""
    with pytest.raises(AmbiguousListError, match=match) as caught:
        read(text, name)
    lists = []
    for reading in caught.value.readings:
        lists.append(read(text, name, **reading.options))
        assert (reading.sample, reading.words) == (tuple(lists[-1])[:5], len(lists[-1]))
    return lists


@pytest.mark.parametrize("name", EVERYDAY)
def test_everyday_lists(name):
    def result(words):
        return shown(words) if "=" in case["right"] else re.sub("=[^|]*", "", shown(words))

    case = EVERYDAY[name]
    if "asks" in case:
        assert case["right"] in map(result, readings_of(case["text"], name, case["asks"]))
    assert result(read(case["text"], name, **case.get("flags", {}))) == case["right"]


@pytest.mark.parametrize(
    ("name", "text", "result"),
    [
        (
            "a.txt",
            "mast It holds up the sail.\nkeel It runs below, under water.\nbow The front.",
            "mast=It holds up the sail.|keel=It runs below, under water.|bow=The front.",
        ),
        ("a.txt", "хлеб bread\nсыр cheese\nпока see you", "хлеб=bread|сыр=cheese|пока=see you"),
        ("a.txt", "silla;chair\nhoja;leaf, sheet\nmar;sea", "silla=chair|hoja=leaf, sheet|mar=sea"),
        (
            "a.txt",
            "cura;cure (f - of ills), priest (m)\nmesa;table\nsol;sun\npan;bread: a loaf",
            "cura=cure (f - of ills), priest (m)|mesa=table|sol=sun|pan=bread: a loaf",
        ),
        ("a.txt", "silla;chair;\nmar;sea;", "silla=chair|mar=sea"),
        ("a.md", '```json\n["owl", "bee"]\n```\n', "owl|bee"),
        ("a.txt", "big wig////a boss\nold hat////stale", "big wig=a boss|old hat=stale"),
        (
            "a.csv",
            "owl - Hoots, hunts\nbee - Hums\nhen - Clucks",
            "owl=Hoots, hunts|bee=Hums|hen=Clucks",
        ),
        (
            "a.txt",
            "un sac à dos = rucksack\nune boîte aux lettres = postbox\nmettre la table = to lay",
            "un sac à dos=rucksack|une boîte aux lettres=postbox|mettre la table=to lay",
        ),
        ("a.txt", "to run = correr\nto get up = levantarse", "to run=correr|to get up=levantarse"),
        ("a.txt", "sun\nсолнце\nsea\nморе\nsky\nнебо", "sun=солнце|sea=море|sky=небо"),
        ("a.txt", "#Big cats\nlion\npuma\n\n#Dogs\npug\nhusky", "lion|puma|pug|husky"),
        ("a.txt", "#cats\n#dogs\n#owls", "#cats|#dogs|#owls"),
        ("a.txt", "run(v)\nshy(adj)\nspade", "run|shy|spade"),
        ("a.txt", "colour/color\nshape\nsize", "colour|shape|size"),
        (
            "a.txt",
            "vif/vive: lively\nfort(e): strong\nlourd(e): heavy",
            "vif=lively|fort=strong|lourd=heavy",
        ),
        ("a.txt", "図書館（としょかん）\n病院（びょういん）", "図書館|病院"),
        (
            "a.csv",
            "Deutsch,English,Beispiel\nBaum,tree,Der Baum ist alt.\nSee,lake,Der See ist kalt.",
            "Baum=tree|See=lake",
        ),
        (
            "a.csv",
            "English,inglés\nFrench,francés\nDutch,holandés",
            "English=inglés|French=francés|Dutch=holandés",
        ),
        (
            "a.csv",
            "#,Bird,Habit\n1,owl,It hunts at night\n2,jay,It hides many acorns",
            "owl=It hunts at night|jay=It hides many acorns",
        ),
        ("a.csv", "word\nowl\nword", "owl|word"),
        (
            "a.txt",
            "".join(f"Q: Hoots\nA: owl{c}\n" for c in "abcdefghi"),
            "|".join(f"owl{c}=Hoots" for c in "abcdefghi"),
        ),
        ("a.csv", "EN,ZH\ncat,猫", "cat=猫"),
        ("a.csv", "o&#39;clock,On the hour\nbee,Hums", "o'clock=On the hour|bee=Hums"),
        (
            "a.txt",
            "owl: Hoots\n" + "bee: Hums\n" * 4 + "hen: Clucks",
            "owl=Hoots" + "|bee=Hums" * 4 + "|hen=Clucks",
        ),
        ("a.tsv", "dot;spot\t点\ndad\t爸爸", "dot=点|dad=爸爸"),
        ("a.csv", "Ger;Eng\nHund;dog", "Hund=dog"),
        ("a.csv", "名稱,說法\nowl,貓頭鷹\nbee,蜜蜂\nhen,母雞", "owl=貓頭鷹|bee=蜜蜂|hen=母雞"),
        (
            "a.csv",
            "word_1,word_2,notes\nsel,salt,\neau,water,Said as one sound",
            "sel=salt|eau=water",
        ),
        ("a.md", "| Sign | Value |\n|---|---|\n| V | five |\n| X | ten |", "V=five|X=ten"),
        (
            "a.json",
            '{"w1": {"fr": "sel", "en": "salt"}, "w2": {"fr": "eau", "en": "water"}}',
            "sel=salt|eau=water",
        ),
        ("a.csv", ";answer\n0;OAK\n1;ASH\n2;YEW", "OAK|ASH|YEW"),
        (
            "a.md",
            "- **shy** - _adj._ timid\n- **dig** - _verb._ to delve",
            "shy=adj. timid|dig=verb. to delve",
        ),
        ("a.md", "- cup\n- mug\n- jug\n-", "cup|mug|jug"),
        (
            "a.md",
            "1. shy: timid\n  - Example: A shy deer.\n2. bold: daring\n  - Example: A bold plan.",
            "shy=timid|bold=daring",
        ),
        (
            "a.md",
            "# Sky\n\nRed Group\n01/02/2025\n\n## Notes\n\n- hail - Falling ice\n- fog - Low cloud",
            "hail=Falling ice|fog=Low cloud",
        ),
        ("a.txt", "=== SKY ===\nBy: Ann Lee\n\nhail: Ice\nfog: Cloud", "hail=Ice|fog=Cloud"),
        ("a.txt", "owl - hoots\nbee -\nhen - clucks", "owl=hoots|bee|hen=clucks"),
        ("a.txt", "Snow White\napple\nmirror\nqueen\nmine", "Snow White|apple|mirror|queen|mine"),
    ],
)
def test_kinds_that_are_easily_misread(name, text, result):
    assert shown(read(text, name)) == result


@pytest.mark.parametrize(
    ("content", "language", "letters"),
    [
        ("pike, carp,roach ,\nsea bass, eel\n", None, "PIKE CARP ROACH SEABASS EEL"),
        ("1. pike\r\n2) sea bass\r\n\r\n3. X-ray\r\n", None, "PIKE SEABASS XRAY"),
        ("• pike\r\n• ma’am\r\n".encode("utf-16"), None, "PIKE MAAM"),
        ("eel\nEEL\neel \ncod\n", None, "EEL COD"),
        ("sun\nsunset\nrat\ntar\nlevel\nax\n", None, "SUN SUNSET RAT TAR LEVEL AX"),
        ("piña\nlápiz\ncigüeña\n".encode("cp1252"), "es", "PIÑA LAPIZ CIGUEÑA"),
        ("Word,Clue\r\ncrêpe,Thin\r\njalapeño,Hot\r\n".encode("cp1252"), "en", "CRÊPE JALAPEÑO"),
        ("fe\u0302te\nlec\u0327on\nsœur\n", "fr", "FETE LECON SOEUR"),
        ("izmir\nışık\n", "tr", "İZMİR IŞIK"),
        ("ήλιος\nνερό\n", None, "ΗΛΙΟΣ ΝΕΡΟ"),
        ("पानी\nमछली\n", None, "पानी मछली"),
        ("イヌ、サル、パンダ\n".encode("cp932"), "ja", "イヌ サル パンダ"),
        ("סוס\nפרה\n", None, "סוס פרה"),
        ("စာ\nဆား\nနွား\n", None, "စာ ဆား နွား"),
    ],
)
def test_from_a_file_to_the_grid(content, language, letters):
    words = read(content, language=language)
    assert spelled(make_wordsearch(words, language=language, seed=1)) == letters.split()


def test_the_language_picks_its_column():
    text = "English,Français\nsun,soleil\nmoon,lune"
    assert shown(read(text, "a.csv")) == "sun=soleil|moon=lune"
    assert shown(read(text, "a.csv", "fr")) == "soleil=sun|lune=moon"
    assert 'in column "Français"' in read(text, "a.csv", "fr").notes[0]


@pytest.mark.parametrize(
    ("text", "line", "cause", "results"),
    [
        (
            "mast it holds up the sail\nkeel it runs under the boat",
            1,
            "whole sentences",
            ["mast=it holds up the sail|keel=it runs under the boat"],
        ),
        ("кошка 猫咪\nсобака 小狗", 1, "two languages", ["кошка=猫咪|собака=小狗"]),
        ("sol/sun\nmar/sea\npan/bread", 1, 'hold "/"', ["sol=sun|mar=sea|pan=bread"]),
        ("sol_sun\nmar_sea\npan_bread", 1, 'hold "_"', ["sol=sun|mar=sea|pan=bread"]),
        (
            "Look before you leap.\nHaste makes waste.",
            1,
            "sentences",
            ["Look before you leap.|Haste makes waste."],
        ),
        (
            "Hi\nYes, please\nBye",
            2,
            "a sign",
            ["Hi|Yes, please|Bye", "Hi|Yes|please|Bye", "Hi|Bye"],
        ),
        ("hot, cold\nup, down", 1, "two words", ["hot=cold|up=down", "hot|cold|up|down"]),
        ("owl    cod\nwren    eel", 1, "2 columns", ["owl=cod|wren=eel", "owl|cod|wren|eel"]),
        ("Birds: owl, wren, jay", 1, "a label", ["Birds=owl, wren, jay", "owl|wren|jay"]),
        (
            "CIELO\tSKY\nmar\tsea\npan\tbread\nluz\tlight",
            1,
            "name the columns",
            ["CIELO=SKY|mar=sea|pan=bread|luz=light"],
        ),
        ("40 the\n25 of\n12 and\n9 to", 1, "a number", ["the|of|and|to"]),
        ("owl\nbee\n\n\nwe went over these in class\nhen", 5, "as long", ["owl|bee|hen"]),
        ("1. owl\n2. bee\nsee below\n3. hen", 3, "no number", ["owl|bee|hen"]),
        ("Stars\n\nVega\nRigel\nSirius\nDeneb", 1, "stands apart", ["Vega|Rigel|Sirius|Deneb"]),
        ("owl: Hoots\nbee: Hums\ncat in the hat", 3, "no clue", ["owl=Hoots|bee=Hums"]),
        ("Owl\nbee: Hums\nhen\ncat: Purrs", 1, "no clue", ["Owl|bee=Hums|hen|cat=Purrs"]),
        ("Word\tClue\nowl\tHoots\n\tSings at dawn", 3, "no word", ["owl=Hoots"]),
    ],
)
def test_a_question_quotes_its_line_and_offers_each_reading(text, line, cause, results):
    typed = " ".join(text.split("\n")[line - 1].split())
    lists = readings_of(text, match=f'line {line}: "{re.escape(typed)}".*{cause}')
    assert set(results) <= set(map(shown, lists))


def test_a_question_gives_the_flags_and_survives_pickling():
    with pytest.raises(AmbiguousListError) as caught:
        read("hot, cold\nup, down", numbering=False)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert str(copy).splitlines()[1:] == [
        '  Give `clues=True` for 2 words: "hot" = "cold", "up" = "down"',
        '  Give `clues=False` for 4 words: "hot", "cold", "up"',
    ]
    assert copy.readings[0].options == {"numbering": False, "clues": True}
    assert copy.readings[0].sample == (("hot", "cold"), ("up", "down"))


def test_a_long_list_of_english_and_other_lines_is_pairs_unless_it_slips():
    english = "water bread house garden window river mountain kitchen morning evening".split() * 6
    finnish = "vesi leipä talo puutarha ikkuna joki vuori keittiö aamu ilta".split() * 6
    lines = [word for pair in zip(english, finnish, strict=True) for word in pair]
    assert list(read("\n".join(lines))) == list(zip(english, finnish, strict=True))
    readings_of("\n".join([*lines[:81], *lines[82:], "koira"]), match="and the next line")


def test_rows_that_hold_only_their_number_do_not_make_titles_of_the_rest():
    rows = [f"{n},owl{c},It hoots in the night." for n, c in enumerate("abcd", 1)]
    text = "\n".join(["No,Word,Clue", *rows, *(f"{n},," for n in range(5, 12))])
    assert texts(text, "a.csv") == ["owla", "owlb", "owlc", "owld"]


def test_a_reading_that_passes_over_much_of_the_list_is_asked_about():
    text = "| Word | Clue |\n|---|---|\n| owl | Hoots |\n| bee | Hums |\n" + "cod\neel\n" * 7
    assert "owl=Hoots|bee=Hums" in map(shown, readings_of(text, "a.md", "one of 14 lines"))


def test_an_odd_line_is_found_however_far_down_it_is():
    lines = [f"owl{n} - hoots {n}" for n in range(900)]
    lines[700] = "stray"
    skipped, kept = readings_of("\n".join(lines), match='line 701: "stray"')
    assert (len(skipped), len(kept)) == (899, 900)
    assert 'Left out the odd line "stray"' in skipped.notes[0]
    lines[800] = "lost"
    assert 'odd lines "stray" and "lost"' in read("\n".join(lines), odd_lines="skip").notes[0]


@pytest.mark.parametrize(
    ("name", "text", "flags"),
    [
        ("a.csv", "Example,Word,Clue\nAn owl flew.,owl,Hoots\nA ____ stung.,bee,Hums", {}),
        ("a.csv", "Wort,Bedeutung,Satz\nowl,Hoots,An owl flew.\nbee,Hums,A ____ stung.", {}),
        ("a.txt", "owl\tHoots\tAn owl flew.\nbee\tHums\tA ____ stung.", {}),
        ("a.txt", "owl: Hoots\n  Example: An owl flew.\nbee: Hums\n  Example: A ____ stung.", {}),
        (
            "a.txt",
            "owl\nMeaning: Hoots\nEx: An owl flew.\nbee\nMeaning: Hums\nEx: A ____ stung.",
            {},
        ),
        ("a.csv", "An owl flew.,owl,Hoots\nA ____ stung.,bee,Hums", {"sentence_column": "A"}),
    ],
)
def test_example_sentences(name, text, flags):
    found = [(item.text, item.clue, item.sentence) for item in read(text, name, **flags).items]
    assert found == [("owl", "Hoots", "An owl flew."), ("bee", "Hums", "A ____ stung.")]


def test_markdown_links_leave_their_text():
    text = "[owl](birds/owl.md): [Hoots](https://example.org/a_(b)) at night\nbee: Hums"
    assert shown(read(text, "a.md")) == "owl=Hoots at night|bee=Hums"


def test_anki_keeps_raised_and_lowered_text():
    text = "#separator:tab\n#html:true\nwater\tH<sub>2</sub>O\nnine\t3<sup>2</sup>"
    assert shown(read(text)) == "water=H₂O|nine=3²"


@pytest.mark.parametrize(
    "value",
    [
        {"owl": "Hoots", "bee": "Hums"},
        [["owl", "Hoots"], ["bee", "Hums"]],
        [
            {"id": 7, "definition": "Hoots", "word": "owl"},
            {"id": 3, "word": "bee", "definition": "Hums"},
        ],
        {
            "title": "Zoo",
            "words": [{"text": "owl", "clue": "Hoots"}, {"text": "bee", "clue": "Hums"}],
        },
        {"owl": {"level": 1, "hint": "Hoots"}, "bee": {"level": 2, "hint": "Hums"}},
        {"across": {"owl": "Hoots"}, "down": {"bee": "Hums"}},
    ],
)
def test_json(value):
    assert shown(read(json.dumps(value, indent=2), "a.json")) == "owl=Hoots|bee=Hums"


def test_json_words_stay_whole():
    assert texts('["Paris, France", "Rome", "Oslo"]') == ["Paris, France", "Rome", "Oslo"]
    with pytest.raises(InputError, match="not valid JSON"):
        read('["owl", "bee"')


OWL_BEE = paragraphs("owl", "bee")
HEADING = '<pStyle w:val="berschrift1"/>'


@pytest.mark.parametrize(
    "body",
    [
        paragraphs("vögel", settings=HEADING) + OWL_BEE + paragraphs("ende", settings=HEADING),
        f"<tbl><tr><tc>{OWL_BEE}</tc><tc><p/></tc></tr></tbl>",
        f"<sdt><sdtContent>{OWL_BEE}</sdtContent></sdt>",
        f"{OWL_BEE}<sdt><sdtPr><showingPlcHdr/></sdtPr>"
        f"<sdtContent>{paragraphs('type')}</sdtContent></sdt>",
        f"{OWL_BEE}<p><r><rPr><vanish/></rPr><t>secret</t></r></p>",
        f'<p><r><rPr><vanish w:val="0"/></rPr><t>owl</t></r></p>{paragraphs("bee")}',
        f"{OWL_BEE}<p><r><rPr><strike/></rPr><t>hen</t></r></p>",
        numbered("owl")
        + numbered("It hoots at night.", level=1)
        + numbered("bee")
        + numbered("It makes our honey.", level=1),
    ],
)
@pytest.mark.parametrize("main", ["document.xml", "document2.xml"])
def test_word_files(body, main):
    assert texts(docx(body, main)) == ["owl", "bee"]


@pytest.mark.parametrize(
    ("setting", "text", "clue"),
    [
        ('<vertAlign w:val="superscript"/>', "3", "10³"),
        ('<vertAlign w:val="subscript"/>', "2", "10₂"),
        ('<u w:val="single"/>', "   ", "10____"),
        ('<rFonts w:ascii="Symbol"/>', "p", "10π"),
    ],
)
def test_a_word_files_clues_keep_their_meaning(setting, text, clue):
    body = f"<p><r><t>sum: 10</t></r><r><rPr>{setting}</rPr><t>{text}</t></r><r><t> is</t></r></p>"
    assert shown(read(docx(body))) == f"sum={clue} is"


@pytest.mark.parametrize(
    ("inside", "cause"),
    [
        ('<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math"/>', "equation"),
        ("<r><ruby><rubyBase><r><t>猫</t></r></rubyBase></ruby></r>", "furigana"),
        ("<r><rPr><vanish/></rPr><t>owl</t></r>", '"owl" both hidden and shown'),
    ],
)
def test_what_cannot_be_read_in_a_word_file_is_named(inside, cause):
    with pytest.raises(InputError, match=cause):
        read(docx(f"{OWL_BEE}<p>{inside}</p>"))


def test_error_cells_are_named():
    words = read(xlsx(A=[["owl"], ["#REF!"], ["bee"]]))
    assert shown(words) == "owl|bee"
    assert 'error cell in row "2"' in words.notes[0]
    assert 'error cell in row "2"' in read("owl,Hoots\nbee,#N/A", "a.csv").notes[0]
    with pytest.raises(InputError, match=r'no word.*row "2"'):
        read(xlsx(A=[["owl", "Hoots at night"], ["#NAME?", "Makes our honey"]]))


def test_a_fraction_or_a_date_is_pointed_out():
    words = read(xlsx(A=[("half", 0.5), ("five", 5), ("day", datetime.date(2026, 7, 4))]))
    assert shown(words) == "half=0.5|five=5|day=2026-07-04"
    assert 'may show "0.5" and "2026-07-04" otherwise' in words.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Farm,Sea\ncow,eel\npig,cod\nhen,ray",
        "Title,Word 1,Word 2,Word 3\nFarm,cow,pig,hen\nSea,eel,cod,ray",
        "Name,Word1,Word2,Word3\nFarm,cow,pig,hen\nSea,eel,cod,ray",
        "Theme\nFarm,cow,pig,hen\nSea,eel,cod,ray",
        "Farm,cow,pig,hen\nSea,eel,cod,ray",
        'Title,Words\nFarm,"cow, pig, hen"\nSea,"eel, cod, ray"',
        "Puzzle,Word\nFarm,cow\nFarm,pig\nSea,eel\nFarm,hen\nSea,cod\nSea,ray",
        "Our book\n\nPuzzle,Word\nFarm,cow\n,pig\n,hen\nSea,eel\n,cod\n,ray",
    ],
)
def test_a_books_spreadsheet(text):
    rows = [line.split(",") for line in text.split("\n")]
    for data in [text.encode()] if '"' in text else [text.encode(), xlsx(A=rows)]:
        lists, _ = read_columns(data, "a.csv", ReadOptions(), None)
        found = [(title, shown(words)) for title, words, _ in lists]
        assert found == [("Farm", "cow|pig|hen"), ("Sea", "eel|cod|ray")]


def test_a_books_clues_stay_with_their_words():
    data = b"Puzzle,Word,Clue\nFarm,cow,Moos\nFarm,pig,Oinks\nSea,eel,Wriggles"
    lists, _ = read_columns(data, "a.csv", ReadOptions(), None)
    assert [shown(words) for _, words, _ in lists] == ["cow=Moos|pig=Oinks", "eel=Wriggles"]


def test_a_chat_with_replies_is_asked_about():
    with pytest.raises(InputError, match=r'chat of "Ann" and "Bo"\. Remove the replies'):
        read("12/03/26, 18:04 - Ann: owl, bee, hen\n12/03/26, 18:06 - Bo: Thank you!")


def test_a_line_that_may_end_a_clue_is_asked_about():
    clue = "a state with no monarch, led by an elected"
    text = f"republic - {clue}\npresident\ntyranny - cruel rule"
    with pytest.raises(InputError, match='line 2: "president" may end the clue above'):
        read(text)
    assert shown(read(text, clues=True)) == f"republic={clue}|president|tyranny=cruel rule"
    joined = read(text.replace("\n", " ", 1))
    assert shown(joined) == f"republic={clue} president|tyranny=cruel rule"


def with_one_line(mark, line):
    words = "owl", "bee", "cod", "eel", "ant"
    rows = [f"{word}{mark}It is animal number {n}" for n, word in enumerate(words)]
    rows = (
        [f"{row}\tThe ____ hid {n} times." for n, row in enumerate(rows)] if mark == "\t" else rows
    )
    return "\n".join([*rows[:2], line, *rows[2:]])


@pytest.mark.parametrize("usual", ["\t", " - ", ": "])
@pytest.mark.parametrize("mark", ["\t", " - ", ": ", " = ", ", "])
def test_a_line_retyped_with_another_mark_is_read(usual, mark):
    words = read(with_one_line(usual, f"badge{mark}You get this at camp"))
    assert list(words)[2] == ("badge", "You get this at camp")


def test_a_capitalised_line_with_another_mark_is_offered():
    skipped, kept = readings_of(with_one_line("\t", "Note: Learn these."), match="another mark")
    assert (len(skipped), list(kept)[2]) == (5, ("Note", "Learn these."))


def test_a_clue_with_a_mark_and_no_word_is_not_divided():
    readings_of(with_one_line("\t", "\tslang: A small sign"), match="has a clue but no word")


def test_a_clue_that_has_run_into_its_sentence_is_asked_about():
    readings_of(with_one_line("\t", "badge\tA small signHe wore a ____."), match="line 3.*a tab")
    assert len(read(with_one_line("\t", "badge\tA small sign"))) == 6
