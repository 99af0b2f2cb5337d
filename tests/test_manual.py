"""The manual's examples run, and its links lead somewhere. `console` blocks are only shown."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest
from support import ROOT

import gridproof
from gridproof._cli import command_line
from gridproof._words import blocklists
from gridproof._words.languages import LANGUAGES

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"(?ms)^```(sh|python|toml)\n(.*?)^```", page.read_text("utf-8"))


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, cli):
    for folder in ("examples", "benchmarks/lists"):
        shutil.copytree(ROOT / folder, folder)
    names = {}
    for language, code in examples(page):
        if language == "python":
            exec(code, names)
            continue
        if language == "toml":
            Path("book.toml").write_text(code, "utf-8")
            code = "gridproof book book.toml -o book.pdf"
        for line in code.splitlines():
            program, *arguments = shlex.split(line)
            result = cli(*arguments)
            assert (program, result.status) == ("gridproof", 0), (line, result.err)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each file of ours that a page links to, with the link's anchor or an empty string."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), file
    assert page.name in (ROOT / "README.md").read_text("utf-8") or page.name == "README.md"


def test_every_picture_is_shown_and_is_small():
    linked = {file for page in PAGES for file, _ in links(page)}
    for picture in (ROOT / "docs/pictures").iterdir():
        assert picture.resolve() in linked
        assert picture.stat().st_size < 200_000, picture


def commands(group, path=()):
    yield path
    for name, command in group.commands.items() if isinstance(group, click.Group) else ():
        yield from commands(command, (*path, name))


@pytest.mark.parametrize("path", list(commands(command_line())), ids=" ".join)
def test_help_shows_an_example(cli, path):
    assert " ".join(["Example: gridproof", *path]) in cli(*path, "--help").out


def test_the_languages_with_no_block_list_are_named():
    text = prose(ROOT / "docs/languages.md").split("no list of rude words")[1].split("\n\n")[0]
    named = {code for code, language in LANGUAGES.items() if language.name in text}
    assert named == {c for c in LANGUAGES if c.partition("-")[0] not in blocklists.available()}


def test_a_puzzle_draws_itself_in_a_notebook():
    markup = gridproof.make_wordsearch(["cat"], title="<b>Pets", seed=1)._repr_html_()
    assert (markup.count("<svg"), "&lt;b&gt;Pets" in markup, "<b>Pets" in markup) == (
        2,
        True,
        False,
    )


def described():
    """The names that open a row of a table in the API's page, or one of its headings."""
    text = (ROOT / "docs/api.md").read_text("utf-8")
    cells = re.findall(r"(?m)^(?:\| |#+ )(`[^|\n]*)", text)
    return {name for cell in cells for name in re.findall(r"`(?:\w+\.)?(\w+)[`(]", cell)}


def test_every_public_name_has_its_row_in_the_manual():
    assert {*gridproof.__all__, *gridproof.blocks.__all__} - described() == set()
