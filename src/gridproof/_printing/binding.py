"""Thick PDFs in parts. Typst keeps all that it lays out, at megabytes a page, until it is done."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from gridproof._sheets.page import Page

T = TypeVar("T")

# In grid cells. A part this heavy takes about 200 MB.
PART_WEIGHT = 40_000
ITEM_WEIGHT = 12


class PdfPart(NamedTuple):
    """Some pages of the whole."""

    pdf: bytes
    pages: range


def weight_of(page: Page) -> int:
    items = sum(len(listing.items) for listing in page.listings) + len(page.figure.labels)
    return page.figure.size.rows * page.figure.size.columns + ITEM_WEIGHT * (items + 5)


def in_parts(items: Iterable[T], weight: Callable[[T], int]) -> Iterator[list[T]]:
    part: list[T] = []
    total = 0
    for item in items:
        if part and total + weight(item) > PART_WEIGHT:
            yield part
            part, total = [], 0
        part.append(item)
        total += weight(item)
    if part:
        yield part


def bind(parts: list[PdfPart], even: bool = False) -> bytes:
    if len(parts) == 1 and not even:
        return parts[0].pdf
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter(clone_from=io.BytesIO(parts[0].pdf))
    for pdf, pages in parts[1:]:
        reader = PdfReader(io.BytesIO(pdf))
        for number in pages:
            writer.add_page(reader.pages[number])
    if even and len(writer.pages) % 2:
        writer.add_blank_page()
    whole = io.BytesIO()
    writer.write(whole)
    return whole.getvalue()
