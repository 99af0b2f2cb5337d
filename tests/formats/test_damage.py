"""Whatever the bytes, an importer gives a well-formed document or an InputError."""

import io
import json
import re
import zipfile

import pytest
from formats.samples import COAST, DUTCH, EXPORTERS, HEBREW, jpz_file, read, search_file, wordsearch
from hypothesis import given
from hypothesis import strategies as st

import gridproof


def zipped_jpz():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("puzzle.xml"), jpz_file(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


IPUZ = [
    *(EXPORTERS[".ipuz"](p) for p in (COAST, HEBREW, wordsearch(["cat", "cats"], size=4))),
    search_file(["CATS", "XTAC"], ["cat", "cats"]),
]
FILES = [
    *((suffix, write(DUTCH)) for suffix, write in EXPORTERS.items()),
    (".puz", b"\0\0" + EXPORTERS[".puz"](DUTCH)[2:]),  # no checksum, so damage gets further
    (".jpz", zipped_jpz()),
]
ODD = ["", "#", "0", "1", "A", "-1", "3-1", "²", "9" * 30, "true", "block"]
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1, -1, 10**30, 1.5, "\ud800", "&#99999999999;", *ODD]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["cell", "cells", "value", "style", "number"]), inner)
    ),
    max_leaves=5,
)


def survives(data, suffix):
    try:
        document, notes = read(data, suffix)
    except gridproof.InputError as error:
        str(error).encode()
    else:
        "".join(notes).encode()
        gridproof.verify(document)


def slots(value):
    if isinstance(value, dict | list):
        for name in value if isinstance(value, dict) else range(len(value)):
            yield value, name
            yield from slots(value[name])


@pytest.mark.parametrize(("suffix", "data"), FILES, ids=range(len(FILES)))
@given(st.data())
def test_damaged_bytes(suffix, data, draws):
    start = draws.draw(st.integers(0, len(data)))
    patch = draws.draw(st.binary(max_size=4))
    lost = draws.draw(st.sampled_from([len(patch), 0, len(data)]))
    survives(data[:start] + patch + data[start + lost :], suffix)


@pytest.mark.parametrize("data", IPUZ, ids=range(len(IPUZ)))
@given(st.data())
def test_any_value_anywhere_in_ipuz(data, draws):
    fields = json.loads(data)
    places = list(slots(fields))
    parent, name = places[draws.draw(st.integers(0, len(places) - 1))]
    parent[name] = draws.draw(VALUES)
    survives(json.dumps(fields).encode(), ".ipuz")


@pytest.mark.parametrize("value", ODD)
def test_any_value_in_each_jpz_attribute(value):
    data = jpz_file()
    for match in re.finditer(rb'="([^"]*)"', data):
        survives(data[: match.start(1)] + value.encode() + data[match.end(1) :], ".jpz")
