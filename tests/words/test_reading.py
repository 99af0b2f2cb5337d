import pytest
from hypothesis import given
from hypothesis import strategies as st
from lists import docx, numbered, ods, read, shown, texts, xlsx, zipped

from gridproof import GridproofError, InputError, make_wordsearch, read_words
from gridproof._words import collections
from gridproof._words.lists.given import typed_list
from gridproof._words.lists.options import ReadOptions

WORDS = [("otter", None), ("sea lion", None), ("T-rex", None)]
CLUED = [
    ("otter", "Swims on its back"),
    ("sea lion", "Barks, and eats fish"),
    ("T-rex", "Had tiny arms"),
]


def lines(pattern, end="\n"):
    return end.join(pattern.format(w=w, c=c, n=n) for n, (w, c) in enumerate(CLUED, 1)) + end


@pytest.mark.parametrize(
    "text",
    [
        *(lines("{w}", end) for end in ["\n", "\r\n", "\r", "\r\r\n", "\u2028", "\n\n", "\x0b"]),
        *(lines("{w}", end) for end in [",", ", ", ";", "、", "，", "،", ",\n", "\t"]),
        *(
            lines(mark + "{w}")
            for mark in ["{n}. ", "{n})", "({n}) ", "{n}.\t", "{n}\t", "{n} ", "{n} - "]
        ),
        *(
            lines(mark + "{w}")
            for mark in ["• ", "- ", "* ", "\uf0b7\t", "o\t", "- [ ] ", " \xa0", "\u200b"]
        ),
        "otter, sea lion\nT-rex",
        "a) otter\nb) sea lion\nc) T-rex",
        "1. otter  2. sea lion  3. T-rex",
        '"otter", "sea lion", "T-rex"',
        "\ufeffotter\nsea\xa0 lion\nT-r\xadex\n\x1a",
        "Spelling words: otter, sea lion, T-rex",
        *(
            title + lines("{w}")
            for title in ["Week 4 spelling\n", "Word\n", "Animals:\n", "Big Animals\n\n"]
        ),
        *(title + lines("{w}") for title in ["# Animals\n", "Word list\n-----\n"]),
        "Animals\n" + lines("{n}. {w}"),
        *map(lines, ["{n}. {w} ______", "{w}: ______", "____ {n}. {w}", "{n}.     {w}", "**{w}**"]),
        *(mark.join(word for word, _ in WORDS) for mark in [" • ", " / ", " | ", " - ", "    "]),
        "otter, sea lion, and T-rex.",
        "一、otter\n二、sea lion\n三、T-rex",
        "Name ______  Date ______\n" + lines("{w}"),
        "Name: ______\n" + lines("{w}: ______"),
        "Mammals:\notter\nsea lion\n\nReptiles:\nT-rex",
        "Week 1\notter\nsea lion\n\nWeek 2\nT-rex",
        "Week 1: otter, sea lion, T-rex",
        "1. otter\n2. sea lion\nChallenge\n3. T-rex\n\nParent signature: ______",
        lines("{n}. {w}") + "Remember to practise every day",
    ],
)
def test_words_alone(text):
    assert list(read(text)) == WORDS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(
            ("a.txt", lines("{w}" + mark + "{c}"))
            for mark in ["\t", ": ", ":", " - ", " – ", "—", " = ", ", ", "; "]
        ),
        *(
            ("a.txt", lines("{w}" + mark + "{c}"))
            for mark in ["-", "|", " / ", " -> ", " => ", "     ", " ...... ", "\n"]
        ),
        *(
            ("a.txt", lines(pattern))
            for pattern in ["{w} ({c})", "- **{w}:** {c}", "{n}. {w}\n{c}", "{n}. {c}\t{w}"]
        ),
        ("a.txt", "River animals\n\n" + lines("{w}\n{c}\n")),
        ("a.txt", "Unit 3: River life\n" + lines("{w}: {c}")),
        ("a.txt", "Nom : ______\n" + lines("{w} : {c}")),
        ("a.txt", lines("{w}: {c}").replace("on its", "\n  on its")),
        ("a.txt", "Across\n" + lines("{w} - {c}").replace("T-rex", "Down\nT-rex")),
        ("a.txt", lines("{w} - {c}").replace("otter - ", "otter-")),
        ("a.csv", "Animal,What it does\n" + lines("{w},{c}")),
        ("a.txt", lines("{n}. {w}: {c}")),
        ("a.txt", lines("{c}\t{w}")),
        ("a.txt", lines("{w}\t{c}", ";")),
        ("a.txt", lines("{w},{c}", ";")),
        ("a.txt", "Week 4 vocabulary\n" + lines("{w} - {c}")),
        ("a.txt", "Word: Clue\n" + lines("{w}: {c}")),
        ("a.txt", "| Word | Clue |\n|---|---|\n" + lines("| {w} | {c} |")),
        ("a.ewl", "; A word list\r\n;\r\n" + lines("{w}:  {c}", "\r\n")),
        (
            "a.txt",
            "#separator:tab\n#html:true\n#deck column:1\n" + lines("Zoo\t<b>{w}</b>\t{c}<br>"),
        ),
        ("a.tsv", lines("{n}\t{w}\t{c}")),
        ("a.csv", lines('{w},"{c}"')),
        ("a.csv", lines("{w},{c}")),
        ("a.csv", "sep=;\n" + lines("{w};{c}")),
        ("a.csv", "Word;Clue\n;\n" + lines("{w};{c}")),
        ("a.csv", "Definition,Term\n" + lines('"{c}",{w}')),
        ("a.csv", ",Our animals,,\n,,,\n,Word,,Hint\n" + lines(',{w},,"{c}"')),
        ("a.csv", "No.,Word,Level,Clue\n" + lines('{n},{w},easy,"{c}"')),
    ],
)
def test_words_with_clues(name, text):
    assert list(read(text, name)) == CLUED


@pytest.mark.parametrize(
    "words",
    [
        ["7 Up", "1984", "3.14", "10:30", "E. coli"],
        ["word", "letter", "sentence"],
        ["Martin Luther King, Jr.", "Washington, D.C.", "Rosa Parks"],
        ["1,000", "300", "1,000,000"],
        ["mother-in-law", "man-of-war", "jack-in-the-box"],
        ["he/she", "and/or", "friend(s)"],
        ["UK flag", "US Navy", "TV show"],
        ["Level 1", "", "Level 2", "", "Level 3"],
        ["山田 太郎", "鈴木 花子"],
        ["New York", "", "Boston", "Los Angeles"],
        ["otter", "", "heron", "stoat"],
        ["break a leg", "hit the sack", "under the weather"],
    ],
)
def test_what_only_looks_like_decoration_is_kept(words):
    assert texts("\n".join(words)) == list(filter(None, words))


def test_commas_separate_words_in_text_but_columns_in_csv():
    text = "otter,heron,toad\nstoat,great white shark\n"
    assert len(read(text)) == 5
    assert shown(read("Otter,heron\nStoat,toad", "a.csv", clues=False)) == "Otter|heron|Stoat|toad"
    assert ("otter", "heron,toad") in read(text, clues=True)
    assert texts('"Washington, D.C."\nBoston\n', "a.csv") == ["Washington, D.C.", "Boston"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.txt",
            "cat, a pet\ndog, it barks\ncow, gives milk",
            "cat=a pet|dog=it barks|cow=gives milk",
        ),
        ("a.txt", "otter:\nheron: Wades\nstoat:\ntoad: Hops", "otter|heron=Wades|stoat|toad=Hops"),
        ("a.txt", "otter: ____\nheron: Wades\ntoad: The ____", "otter|heron=Wades|toad=The ____"),
        ("a.txt", "Mammals:\nOtter: Swims\n\nBirds:\nHeron: Wades", "Otter=Swims|Heron=Wades"),
        (
            "a.txt",
            "OWL Hoots at night\nBEE Makes our honey",
            "OWL=Hoots at night|BEE=Makes our honey",
        ),
        ("a.txt", "Who hoots? owl\nWho stings? bee", "owl=Who hoots?|bee=Who stings?"),
        ("a.txt", "Week 1: owl, wren, jay\ncod, eel", "owl|wren|jay|cod|eel"),
        ("a.txt", "owl    wren    jay\ncod    sea bass", "owl|wren|jay|cod|sea bass"),
        ("a.txt", "ねこ\u3000いぬ\u3000うさぎ", "ねこ|いぬ|うさぎ"),
        ("a.txt", "熊猫，老虎、狮子；大象。", "熊猫|老虎|狮子|大象"),
        ("a.csv", "Week 1,Week 2\nowl,cod\nwren,", "owl|cod|wren"),
        (
            "a.csv",
            "Word,Clue,Word,Clue\nowl,Hoots,bee,Hums\nhen,Clucks",
            "owl=Hoots|hen=Clucks|bee=Hums",
        ),
        ("a.csv", "1.,owl,3.,cod\n2.,wren,4.,eel", "owl|wren|cod|eel"),
        ("a.csv", "Pet,Call\ncat,mews\ndog,barks\nhen,clucks", "cat=mews|dog=barks|hen=clucks"),
        (
            "a.csv",
            "owl,Hoots, hunts\nbee,Makes honey\nhen,Lays eggs",
            "owl=Hoots, hunts|bee=Makes honey|hen=Lays eggs",
        ),
    ],
)
def test_other_layouts(name, text, expected):
    assert shown(read(text, name)) == expected


@pytest.mark.parametrize(
    ("text", "guess", "flag", "options", "overruled"),
    [
        (
            "owl-a bird\nbee-an insect",
            "owl=a bird|bee=an insect",
            '`separator="line"`',
            {"separator": "line"},
            "owl-a bird|bee-an insect",
        ),
        (
            "abate (v.) - to lessen",
            "abate=(v.) to lessen",
            "`first_form=False`",
            {"first_form": False},
            "abate (v.)=to lessen",
        ),
        (
            "go\twent\tgone\nsee\tsaw\tseen",
            "go|went|gone|see|saw|seen",
            "`word_column`",
            {"word_column": "B"},
            "went|saw",
        ),
        (
            "1. Rome\n2. Oslo\nLondon\n3. Bern",
            "Rome|Oslo|Bern",
            "`skip=0`",
            {"skip": 0},
            "Rome|Oslo|London|Bern",
        ),
        ("# Birds\nowl", "owl", "`skip=0`", {"skip": 0}, "Birds|owl"),
    ],
)
def test_a_guess_names_the_flag_that_undoes_it(text, guess, flag, options, overruled):
    assert shown(read(text)) == guess
    assert flag in read(text).notes[0]
    assert shown(read(text, **options)) == overruled


def test_a_heading_takes_no_words_from_its_line_with_it():
    assert "owl" in texts("owl, wren; cod, eel; and also, Birds:")


def test_an_unclosed_quote_swallows_no_words():
    assert texts('otter,"Swims on its back\nheron,Wades in the river\n', "a.csv") == [
        "otter",
        "heron",
    ]


def test_spreadsheets():
    assert (
        list(
            read(
                xlsx(
                    A=[
                        ["Week 4"],
                        [],
                        [None, "Word", "Definition"],
                        *([None, *row] for row in CLUED),
                    ]
                )
            )
        )
        == CLUED
    )
    assert list(read(ods(CLUED))) == CLUED
    assert texts(xlsx(A=[[1984], [2.5], [True]])) == ["1984", "2.5", "TRUE"]
    assert list(read(xlsx(A=zip(*CLUED, strict=True)))) == CLUED
    book = xlsx(Birds=[["owl"]], Fish=[["cod"]])
    assert "`sheet`" in read(book).notes[0]
    assert texts(book, sheet="fish") == texts(book, sheet=2) == ["cod"]


def test_word_files():
    def paragraph(text):
        return f"<p><r><t>{text[:2]}</t></r><del><r><t>x</t></r></del><r><t>{text[2:]}</t></r></p>"

    assert list(read(docx("".join(paragraph(word) for word, _ in WORDS)))) == WORDS
    rows = "".join(f"<tr><tc>{paragraph(w)}</tc><tc>{paragraph(c)}</tc></tr>" for w, c in CLUED)
    assert list(read(docx(f"{paragraph('Unit 3 words')}<tbl>{rows}</tbl>"))) == CLUED
    assert list(read(docx(f"<tbl>{rows}</tbl>{paragraph('Good luck!')}"))) == CLUED
    listed = numbered(*(word for word, _ in WORDS))
    assert list(read(docx(paragraph("River animals") + listed))) == WORDS
    cell = "<tc><p><r><t>{}</t><br/><t>{}</t></r></p></tc>".format
    bank = f"<tbl><tr>{cell('owl', 'wren')}{cell('cod', 'eel')}</tr></tbl>"
    assert texts(docx(bank)) == ["owl", "wren", "cod", "eel"]


@pytest.mark.parametrize(
    ("words", "encoding", "language"),
    [
        *(
            ("niño año árbol", name, None)
            for name in ["utf-16", "utf-16-be", "utf-16-le", "utf-32"]
        ),
        ("niño año árbol", "cp1252", "es"),
        ("élève garçon cœur o’clock", "cp1252", None),
        ("kočka příklad žába", "cp1250", None),
        ("żółw łąka", "cp1250", "pl"),
        ("ılık kuş dağ", "cp1254", None),
        ("кошка собака лошадь корова", "cp1251", None),
        ("γάτα σκύλος ψάρι", "cp1253", "el"),
        ("כלב חתול ארנב", "cp1255", "he"),
        ("ネコ ウサギ ライオン", "cp932", "ja"),
        ("고양이 토끼 사자", "cp949", "ko"),
    ],
)
def test_encodings(words, encoding, language):
    wordlist = read("\r\n".join(words.split()).encode(encoding), language=language)
    assert [word for word, _ in wordlist] == words.split()
    assert any("a guess" in note for note in wordlist.notes) == encoding.startswith("cp")


def test_utf8_that_excel_saved_twice_makes_no_puzzle():
    with pytest.raises(InputError, match="damaged character"):
        make_wordsearch(read("niño\nárbol".encode().decode("cp1252")))


def test_one_line_says_how_the_file_was_read():
    assert read("Clue;Word\nHit it at a party;piñata\n", "a.csv").notes == (
        "a.csv: Read 1 word with clues. The lines are divided by semicolons. The words are in "
        'column "Word". The first word is "piñata", with the clue "Hit it at a party". Took '
        '"Clue, Word" as a header (`header=False` keeps it).',
    )
    assert read(lines("{w}")).notes == (
        'list.txt: Read 3 words. The first word is "otter". The last word is "T-rex".',
    )
    assert "column" not in read("owl\tIt hoots at night\nbee\tIt hums all day").notes[0]
    assert typed_list("cat,dog", "", ReadOptions()).notes == ()


def test_a_guessed_code_page_shows_the_words_that_depend_on_it():
    (note,) = read("El Niño\nfog\nrain".encode("cp1252")).notes
    assert 'Read "Niño" as Windows-1252, which is a guess' in note
    assert "`encoding`" in note


def test_flags_overrule():
    assert texts("Week 4\notter\nheron", skip=0) == ["Week 4", "otter", "heron"]
    assert texts("otter\nheron\nstoat", skip=1) == ["heron", "stoat"]
    assert texts("Word,Clue\na,b", "a.csv", header=False) == ["Word", "a"]
    assert texts("1,000\n2,500", separator="comma") == ["1", "000", "2", "500"]
    assert texts("Tier,Was\notter,b", "a.csv", header=True) == ["otter"]
    assert texts("1. Mai\n2. Juni", numbering=False) == ["1. Mai", "2. Juni"]
    assert texts("otter heron stoat toad", separator="space") == ["otter", "heron", "stoat", "toad"]
    assert texts("Paris, France\nRome", separator="line") == ["Paris, France", "Rome"]
    assert list(read("Pet,Perro\ndog,perro", "a.csv", word_column="perro", clue_column="A")) == [
        ("perro", "dog")
    ]
    assert texts("otter/heron/stoat", separator="/") == ["otter", "heron", "stoat"]
    assert shown(read("dog - perro\ncat - gato", word_column=2)) == "perro=dog|gato=cat"
    assert shown(read("Spanish,English\nperro,dog", "a.csv", word_column="english")) == "dog=perro"
    assert shown(read("Pet - Perro\ndog - can", word_column="perro", header=True)) == "can=dog"
    with pytest.raises(InputError, match=r"column 5 is empty.*`clue_column`"):
        read("a,b\nc,d", "a.csv", clue_column=5)
    assert texts(b"\xe8\xe0", encoding="cp1251") == ["иа"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "\n \n", "no words"),
        ("a.txt", "otter heron stoat toad", '`separator="space"`'),
        ("a.csv", "owl,noun,easy\ncod,noun,hard", "(?s)`word_column=.*`clues=False`"),
        ("a.csv", "Word,Clue", "`header=False`"),
        ("a.txt", "niño\naño\nárbol\n".encode() + b"caf\xe9", "line 4.*`encoding`"),
        ("a.txt", bytes(range(256)), "not UTF-8 text"),
        ("a.txt", "%PDF-1.7", "a PDF"),
        ("a.xlsx", b"PK\x03\x04 and no more", "damaged"),
        ("a.xlsx", zipped({"a": "b"}), "cannot be read as a spreadsheet"),
        ("a.docx", zipped({"word/document.xml": " " * 20_000_001}), "20 MB once unzipped"),
        ("a.docx", zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "entities"),
        ("a.xlsx", zipped({"xl/a.xml": '<c r="XFD1048576"><v>1</v></c>'}), "spreads over"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause_and_the_way_out(name, content, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


def test_a_bad_word_is_named_with_its_line(tmp_path):
    (tmp_path / "a.txt").write_text("otter\n???\n")
    with pytest.raises(InputError, match=r'a\.txt, line 2: "\?\?\?" has no letters'):
        make_wordsearch(read_words(tmp_path / "a.txt"))


def test_typed_words():
    settings = ReadOptions()
    assert list(typed_list("otter, sea lion,T-rex", "", settings)) == WORDS
    assert list(typed_list(", ".join(f"{w}: {c}" for w, c in CLUED), "", settings)) == CLUED
    with pytest.raises(InputError, match=r"pathlib\.Path"):
        make_wordsearch("farm.txt")


PIECES = [
    *["   ", "____", " (", "Week 1", "**", "?", "/", "Birds:\n", "\n\n"],
    *'ab1 ,;:\t\n\r"-–.)#|•é猫\0',
    *["Word: ", "Example: ", "\n  ", "[", "{", "English", "мост", "(v) "],
    "Word",
    "Clue",
    "#separator:",
    "sep=",
    "Swims on its back",
    "1. ",
]
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["clues", "header", "numbering", "first_form"], st.booleans()),
        **dict.fromkeys(
            ["word_column", "clue_column", "sentence_column", "skip"], st.integers(1, 3)
        ),
        "odd_lines": st.sampled_from(["keep", "skip"]),
        "separator": st.sampled_from(["line", "comma", "tab", "dash", "space", '"', "::"]),
    },
)


@given(
    st.lists(
        st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.binary(),
        min_size=20,
        max_size=20,
    ),
    st.sampled_from(["a.txt", "a.csv"]),
    st.just({}) | OPTIONS,
)
def test_any_file_gives_a_list_or_our_error(contents, name, options):
    for content in contents:
        try:
            assert len(read(content, name, **options)) > 0
        except GridproofError as error:
            assert name in str(error)  # noqa: PT017


@given(
    st.sampled_from([docx("<p><r><t>owl</t></r></p>"), ods(CLUED)]),
    st.integers(0, 10**6),
    st.integers(0, 255),
)
def test_any_damaged_archive_gives_a_list_or_our_error(data, place, byte):
    damaged = bytearray(data)
    damaged[place % len(data)] = byte
    try:
        assert len(read(bytes(damaged))) > 0
    except GridproofError as error:
        assert "list.txt" in str(error)  # noqa: PT017


@pytest.mark.parametrize(
    "title",
    ["Lista de palabras - Semana 3", "Palabras de la semana", "Semaine 3", "كلمات الأسبوع الثالث"],
)
def test_titles_in_other_languages(title):
    assert texts(f"{title}\nperro\ngato\npato") == ["perro", "gato", "pato"]


def test_a_lone_phrase_is_pointed_out():
    assert 'first word is "mga salita ngayon"' in read("mga salita ngayon\naso\npusa").notes[0]
    assert '`separator="space"`' in make_wordsearch("cat dog pig").notes[0]
    assert "pairs" in make_wordsearch(["otter: swims"]).notes[0]
    assert texts("1. cat\n2. hat\n3. mat\nTest on Friday!") == ["cat", "hat", "mat"]


def test_a_cover_sheet_is_not_taken_for_the_list():
    assert list(read(xlsx(About=[["Made with a tool"]], Words=CLUED))) == CLUED


def test_a_list_may_start_as_a_bitmap_does():
    wordlist = read("BMW\nŠkoda\nFiat".encode())
    assert [word for word, _ in wordlist] == ["BMW", "Škoda", "Fiat"]


@pytest.mark.parametrize("name", collections.names())
def test_no_clean_list_is_asked_about(name, tmp_path):
    for topic in collections.collection(name).lists:
        words = [word for word, _ in topic.words]
        for some in (words, words[:10]):
            (tmp_path / "a.txt").write_text("\n".join(some))
            assert [word for word, _ in read_words(tmp_path / "a.txt")] == some
