"""Using the maker page as a teacher does."""

from pathlib import Path

from hands import button
from playwright.sync_api import expect

import gridproof

MARKUP = '<img src=x onerror="throw 1">'
LIST = f"By the River\n\n1. otter: {MARKUP}\n2. heron: Wades in rivers\n3. newt: Has a tail\n"
LIST += "4. stoat: Turns white\n5. trout: A fish\n6. reeds: They rustle\n"


def shown(page):
    """The id of the puzzle on show, once it is up to date."""
    expect(page.locator("#paper[data-puzzle]")).to_be_visible()
    return page.locator("#paper").get_attribute("data-puzzle")


def paste(page, text, action="Make the puzzle"):
    page.locator("#pasting").evaluate("(node) => { node.open = true; }")
    page.get_by_label("Type or paste").fill(text)
    button(page, action).click()


def setting(page, name):
    control = page.locator(f"main [name={name}]")
    control.evaluate("(node) => node.closest('details')?.setAttribute('open', '')")
    return control


def words(page):
    return page.locator("#rows .word").evaluate_all("(all) => all.map((n) => n.value).slice(0, -1)")


def download(page, choice):
    shown(page)
    page.select_option("#format", choice)
    with page.expect_download() as event:
        page.click("#download")
    event.value.save_as(event.value.suggested_filename)
    return Path(event.value.suggested_filename)


def places(page):
    return {word.text: word.cells for word in gridproof.load(download(page, "json")).words}


def upload(page, name, data, field="#upload"):
    page.set_input_files(
        field, {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )
