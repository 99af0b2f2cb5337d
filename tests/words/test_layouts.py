"""Lists as people keep them are read right, or asked about."""

import datetime
import io
import json
import re
import tomllib
from pathlib import Path

import openpyxl
import pytest
from lists import docx, numbered, paragraphs, read, shown, texts, xlsx
from support import ROOT, spelled

from gridproof import InputError, make_wordsearch
from gridproof._words.lists.arrangements import ARRANGEMENTS
from gridproof._words.lists.book_columns import read_columns
from gridproof._words.lists.detect import detect
from gridproof._words.lists.dividers import DOUBTFUL, SURE
from gridproof._words.lists.options import ReadOptions
from gridproof._words.lists.sources import load

EVERYDAY = tomllib.loads(Path(__file__).with_name("everyday_lists.toml").read_text("utf-8"))


def documented():
    """Each row of the manual's table of layouts: its example, and how that is read."""
    page = (ROOT / "docs/word-lists.md").read_text("utf-8")
    table = page.split("## Layouts")[1].split("\n## ")[0].replace("\\|", "|")
    rows = re.findall(r"(?m)^\| [^`]+ \| `(.+?)` \| `(.+?)` \|", table)
    assert len(rows) == table.count("\n| ") - 1
    return [(text.replace("⏎", "\n").replace("⇥", "\t"), result) for text, result in rows]


@pytest.mark.parametrize(("text", "result"), documented())
def test_the_manuals_layouts(text, result):
    assert shown(read(text)) == result.replace(" · ", "|")


def test_the_manual_shows_every_candidate():
    options = ReadOptions()
    layouts = [detect(load(text.encode(), "a", options, None), options) for text, _ in documented()]
    assert {each.explains for each in (*SURE, *DOUBTFUL)} <= {x.divider.explains for x in layouts}
    assert set(ARRANGEMENTS) <= {layout.arrangement for layout in layouts}


@pytest.mark.parametrize("name", EVERYDAY)
def test_everyday_lists(name):
    case = EVERYDAY[name]
    if "asks" in case:
        with pytest.raises(InputError, match=case["asks"]):
            read(case["text"], name)
    found = shown(read(case["text"], name, **case.get("flags", {})))
    assert (found if "=" in case["right"] else re.sub("=[^|]*", "", found)) == case["right"]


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
    assert 'from column "Français"' in read(text, "a.csv", "fr").notes[0]


@pytest.mark.parametrize(
    ("text", "cause", "flags", "result"),
    [
        (
            "mast it holds up the sail\nkeel it runs under the boat",
            "whole sentences.*`clues=True`",
            {"separator": "space", "clues": True},
            "mast=it holds up the sail|keel=it runs under the boat",
        ),
        (
            "кошка 猫咪\nсобака 小狗",
            "two scripts",
            {"separator": "space", "clues": True},
            "кошка=猫咪|собака=小狗",
        ),
        (
            "sol/sun\nmar/sea\npan/bread",
            'hold "/"',
            {"separator": "/"},
            "sol=sun|mar=sea|pan=bread",
        ),
        (
            "sol_sun\nmar_sea\npan_bread",
            'hold "_"',
            {"separator": "_"},
            "sol=sun|mar=sea|pan=bread",
        ),
        (
            "Look before you leap.\nHaste makes waste.",
            '`separator="line"`',
            {"separator": "line"},
            "Look before you leap.|Haste makes waste.",
        ),
    ],
)
def test_a_last_look_shows_the_first_line_and_the_way_out(text, cause, flags, result):
    with pytest.raises(InputError, match=f'line 1: "{text.splitlines()[0]}".*{cause}'):
        read(text)
    assert shown(read(text, **flags)) == result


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
        "<p><r><ruby><rt><r><t>x</t></r></rt><rubyBase><r><t>owl</t></r></rubyBase></ruby></r></p>"
        + paragraphs("bee"),
        numbered("owl")
        + numbered("It hoots at night.", level=1)
        + numbered("bee")
        + numbered("It makes our honey.", level=1),
    ],
)
@pytest.mark.parametrize("main", ["document.xml", "document2.xml"])
def test_word_files(body, main):
    assert texts(docx(body, main)) == ["owl", "bee"]


def test_cells_with_no_value_are_named():
    words = read(xlsx(A=[["owl"], ["#REF!"], ["bee"], ["=A1"], ["hen"]]))
    assert shown(words) == "owl|bee|hen"
    assert 'cell "A2" and "A4" as empty' in words.notes[0]
    assert 'cell "B2" as empty' in read("owl,Hoots\nbee,#N/A", "a.csv").notes[0]
    with pytest.raises(InputError, match=r'has no word.*"A2"'):
        read(xlsx(A=[["owl", "Hoots at night"], ["#NAME?", "Makes our honey"]]))


def test_a_number_is_read_as_shown_or_pointed_out():
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    rows = [("half", 0.5, "0%"), ("fiver", 5, '"$"0'), ("day", datetime.date(2026, 7, 4), "mmmm d")]
    for line, (word, value, code) in enumerate(rows, 1):
        workbook.active.append([word, value])
        workbook.active.cell(line, 2).number_format = code
    workbook.save(buffer)
    words = read(buffer.getvalue())
    assert shown(words) == "half=50%|fiver=5|day=2026-07-04"
    assert 'cell "B2" and "B3" as "5" and "2026-07-04"' in words.notes[0]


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
