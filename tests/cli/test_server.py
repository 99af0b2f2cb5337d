import base64
import io
import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import RIVER, ROOT, listed, serving

import gridproof
from gridproof._base.options import declared
from gridproof._books.options import BookOptions
from gridproof._kinds import KINDS, plain_kinds
from gridproof._maker import service, site
from gridproof._maker.files import file_stem
from gridproof._maker.page import controls_of
from gridproof._output.options import SheetOptions
from gridproof._words.lists.options import ReadOptions

CAT = {"kind": "wordsearch", "words": ["cat"]}


@pytest.fixture(scope="module")
def server():
    with serving("--timeout", 10) as address:
        yield address


def ask(address, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=120)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body)
    connection.request(
        "GET" if body is None else "POST",
        path,
        data,
        {k.replace("_", "-"): v for k, v in headers.items()},
    )
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def test_make_and_render(server):
    status, reply = ask(server, "/api/make", CAT | {"options": {"seed": 1}})
    document = reply["puzzles"][0]["document"]
    assert (status, document) == (200, gridproof.make_wordsearch(["cat"], seed=1).to_dict())
    (file,) = ask(server, "/api/render", {"document": document, "format": "pdf"})[1]["files"]
    assert base64.b64decode(file["data"]).startswith(b"%PDF")


def test_a_spreadsheet_upload(server, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["otter", "Swims on its back"])
    workbook.save(tmp_path / "a.xlsx")
    data = base64.b64encode((tmp_path / "a.xlsx").read_bytes()).decode()
    reply = ask(server, "/api/read", {"name": "a.xlsx", "data": data})[1]
    assert reply["words"] == [{"text": "otter", "clue": "Swims on its back"}]


def call(route, **request):
    status, body = service.answer(route, json.dumps(request))
    assert status == 200, body
    return json.loads(body)


def test_a_download_carries_its_look_and_opens_with_it():
    rows = [{"text": "petit(e)", "clue": "Small", "picture": "🐜"}, {"text": "chat"}]
    (made,) = call("make", kind="wordsearch", words=rows, options={"size": "7x9"})["puzzles"]
    look = {"style": "classic", "paper": "a4", "lowercase": True}
    (file,) = call("render", document=made["document"], format="json", look=look)["files"]
    opened = call("open", **file)
    assert (file["name"], opened["look"]) == ("wordsearch.json", look)
    assert opened["words"][0] == rows[0] | {"form": "PETIT"}
    assert opened["options"]["size"] == "7x9"
    as_saved = call("check", document=opened["document"])["sheet"]
    assert as_saved == call("check", document=made["document"], look=look)["sheet"] != made["sheet"]


def test_an_edit_inherits_what_is_left_out_but_not_what_is_null():
    old = gridproof.make_wordsearch(["cat"], title="Pets", message="Hi", bonus="dog").to_dict()
    (made,) = call("make", **CAT, options={"keep": old, "title": None, "message": None})["puzzles"]
    edit = gridproof.load(made["document"])
    assert (edit.title, edit.message, len(edit.words)) == ("", None, 2)


def test_only_a_download_is_named_from_its_title_and_zipped():
    made = call("make", **CAT, options={"title": "Pets", "level": [1, 2, 3]}, preview=False)
    request = {"documents": [each["document"] for each in made["puzzles"]], "format": "html"}
    loose, zipped = (call("render", **request, download=on)["files"] for on in (False, True))
    assert [file["name"] for file in loose] == [f"wordsearch-{n}.html" for n in (1, 2, 3)]
    assert [file["name"] for file in zipped] == ["Pets.zip"]


def test_the_sense_that_fits_the_list_is_suggested_first():
    def topics(*words):
        rows = [{"text": word, "clue": "My own"} for word in words]
        return [[s["topic"] for s in each] for each in call("suggest", words=rows)["senses"]]

    sport = topics("bat", "tennis", "goal", "referee", "zzyzx")
    animals = topics("bat", "owl", "fox", "badger")
    assert (sport[0][0], animals[0][0], sport[-1]) == (sport[1][0], animals[1][0], [])
    assert sorted(sport[0]) == sorted(animals[0]) != sport[0][:1]
    spanish = json.dumps({"words": ["pie"], "options": {"language": "es"}})
    assert "only for English" in service.answer("suggest", spanish)[1]


def test_a_week_is_the_one_that_the_api_makes():
    words = ["otter", "heron", "river", "stone", "trout"]
    made = call("week", words=words, options={"seed": 1, "title": None})["puzzles"]
    assert [each["document"]["id"] for each in made] == [
        each.id for each in gridproof.make_week(words, seed=1)
    ]


def test_a_rows_sentence_reaches_the_sheet_and_comes_back():
    rows = [{"text": word, "sentence": f"A ____ has {n}."} for n, word in enumerate(["ox", "emu"])]
    options = {"activity": "sentences"}
    (made,) = call("make", kind="worksheet", words=rows, options=options)["puzzles"]
    opened = call("open", document=made["document"])["words"]
    assert {row["sentence"] for row in opened} == {row["sentence"] for row in rows}


def test_a_wheel_is_made_without_words_and_opens_again():
    (made,) = call("make", kind="wheel", options={"letters": "garden", "title": "Go"})["puzzles"]
    opened = call("open", document=made["document"])
    assert sorted(opened["document"]["letters"]) == sorted("GARDEN")
    assert (opened["words"], opened["options"]["title"]) == ([], "Go")
    assert "play.html#" in call("link", document=made["document"], page="play.html")["link"]


def test_a_collection_gives_its_titled_lists():
    found = call("collection", name="gardening")
    assert (found["title"], len(found["lists"]) >= 50) == ("Gardening", True)
    assert all(each["title"] and each["section"] and each["words"] for each in found["lists"])


def test_a_books_puzzle_fits_its_page_as_on_the_command_line():
    found = call("collection", name="gardening")["lists"][0]
    words, book = [row["text"] for row in found["words"]], {"trim": "6x9", "large_print": True}
    request = {"kind": "wordsearch", "words": words, "options": {"seed": 1}}
    (printed,) = gridproof.make_book({**book, "puzzles": [{"words": words, "seed": 1}]}).puzzles
    roomy = call("fit", **request)["document"]
    assert roomy["id"] != call("fit", **request, book=book)["document"]["id"] == printed.id
    assert call("fit", **request, book=book, document=roomy)["document"]["id"] == printed.id
    assert call("fit", **request, document=printed.to_dict())["document"]["id"] == printed.id


def test_a_books_preview_has_the_cover_and_every_page_of_its_pdf():
    document = gridproof.make_wordsearch(["cat"], seed=1).to_dict()
    request = {"documents": [document], "looks": [{"section": "At home"}]}
    pdf = io.BytesIO(base64.b64decode(call("book", **request)["files"][0]["data"]))
    texts = [page.extract_text() for page in pypdf.PdfReader(pdf).pages]
    images = call("book", **request, preview=True)["files"]
    assert (len(images), "At home" in " ".join(texts)) == (1 + len(texts), True)


@pytest.mark.parametrize("kind", plain_kinds())
def test_every_choice_on_the_page_is_one_that_its_option_takes(kind):
    for group in KINDS[kind].option_group, SheetOptions, ReadOptions, BookOptions:
        for control in controls_of(group):
            for value in control.get("choices", ()):
                group.of({control["name"]: {"true": True, "false": False}.get(value, value)})


def test_the_manual_lists_every_route():
    manual = (ROOT / "docs/browser.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| `/api/(\w+)`", manual) == list(service.ROUTES)


@pytest.mark.parametrize(
    ("path", "body", "headers", "status", "cause"),
    [
        ("/api/make", b"{", {}, 400, "not valid JSON"),
        ("/api/make", [], {}, 400, "JSON object"),
        ("/api/make", CAT | {"options": {"size": 201}}, {}, 400, "200"),
        ("/api/make", CAT | {"options": {"size": 2}}, {}, 422, "cat"),
        ("/api/make", CAT | {"words": list(map(str, range(1001)))}, {}, 400, "1,000"),
        ("/api/make", CAT | {"options": {"shape": str(RIVER)}}, {}, 400, "circle"),
        ("/api/make", CAT | {"look": {"font": str(RIVER)}}, {}, 400, "font"),
        ("/api/check", {"document": str(RIVER)}, {}, 400, "JSON object"),
        ("/api/make", b"", {"Content_Length": "20000001"}, 413, "20 MB"),
        ("/api/make", CAT, {"Origin": "http://example.invalid"}, 403, "Origin"),
        ("/api/make", CAT, {"Origin": "null"}, 403, "Origin"),
        ("/", None, {"Host": "example.invalid"}, 403, "Host"),
        ("/../service.py", None, {}, 404, "no such page"),
        ("/api/other", {}, {}, 404, "make"),
    ],
)
def test_bad_requests_get_a_4xx_and_the_cause(server, path, body, headers, status, cause):
    answered, reply = ask(server, path, body, **headers)
    assert (answered, cause in reply["error"]) == (status, True), reply


def test_a_slow_job_is_stopped_and_holds_up_no_other(server):
    slow = {"kind": "crossword", "words": listed("elements"), "options": {"effort": 100}}
    with ThreadPoolExecutor() as pool:
        pending = pool.submit(ask, server, "/api/make", slow)
        assert ask(server, "/config.json")[0] == 200
        assert not pending.done()
        status, reply = pending.result()
    assert (status, "10 seconds" in reply["error"]) == (422, True)
    assert ask(server, "/api/make", CAT)[0] == 200


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.floats()
    | st.sampled_from(["", "cat", "a=b", "\ud800", "5x5"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["a", "name"]), inner, max_size=2)
    ),
    max_leaves=3,
)
NAMES = sorted(
    {
        *declared(KINDS["wordsearch"].option_group),
        *declared(SheetOptions),
        *declared(ReadOptions),
    }
)


@given(
    st.sampled_from(sorted(service.ROUTES)),
    st.sampled_from(
        "options look reading words kind data document documents format theme page name".split()
    ),
    VALUES,
)
def test_any_request_is_answered(route, field, value):
    holds_options = field in ("options", "look", "reading")
    inner = [{name: value} for name in NAMES] if holds_options else [[{"text": value}], [value]]
    for request in ({field: each} for each in [value, *inner]):
        body = json.dumps({"kind": "wordsearch", "words": "cat, dog"} | request)
        assert service.answer(route, body)[0] in (200, 400, 422)


@pytest.mark.parametrize(
    ("title", "stem"),
    [("On the Farm", "On the Farm"), ('../a:b"c?', "a b c"), ("", "x"), ("CON", "x CON")],
)
def test_a_download_is_named_from_its_title(title, stem):
    assert file_stem(title, "x") == stem


def test_a_site_made_with_no_network_says_what_it_lacks(cli, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", ".")
    made = cli("site", "-o", "site")
    assert (made.status, "no PDFs" in made.err, "no .xlsx" in made.err) == (0, True, True)
    config = json.loads(Path("site/config.json").read_text())
    assert "pdf" not in config["kinds"]["crossword"]["formats"]
    assert Path("site/play.html").stat().st_size < 150_000
    pinned = json.loads((ROOT / "package.json").read_text())["devDependencies"]["pyodide"]
    assert f"/v{pinned}/" in config["runtime"] == site.CDN
    assert not [
        name
        for name in zipfile.ZipFile("site/engine.zip").namelist()
        if "english/dictionary" in name
    ]
    first_visit = (file.stat().st_size for file in Path("site").iterdir() if file.is_file())
    assert sum(first_visit) < 1_100_000
    assert "not Pyodide" in cli("site", "--runtime", "site", "-o", "other").err
