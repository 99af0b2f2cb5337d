"""Printing a book: part by part, with the gutter that its page count calls for."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gridproof._base.progress import Progress, between
from gridproof._output.page import require_page_count
from gridproof._output.printing import LARGE_PRINT, TYPESETTING, PdfPart, bind, drawn, language_of
from gridproof._output.typeset import Typesetter, page_count, typesetter_for

from .interior import SMALLEST_TYPE, Interior, broken_rules, gutter_for
from .manuscript import KEY_GAP, BookPuzzle, Manuscript, drawings_of
from .options import InteriorOptions


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    broken_rules: list[str]


class _Printing:
    """One printing of a book, with one gutter."""

    def __init__(
        self, book: Manuscript, interior: Interior, typesetter: Typesetter, progress: Progress
    ) -> None:
        self._progress, self._done = progress, 0  # counts sheets and keys
        self._book, self._typesetter = book, typesetter
        self._layout = {
            **book.names,
            **interior.page._asdict(),
            "margins": interior.margins,
            "notice": book.notice,
            "say": book.headings,
            "language": language_of(book.say.code),
            "rtl": all(each.puzzle.rtl for each in book.contents),
            "least": LARGE_PRINT if book.options.large_print else SMALLEST_TYPE,
            "smallest": SMALLEST_TYPE,
            "key-gap": KEY_GAP,
            "drawings": drawn(drawings_of(book.contents)),
        }
        self.small: set[int] = set()  # the puzzles whose type is too small
        # The front is set now for its length, and again at the end with its page numbers.
        self.pages = len(self._part(book.front(), 0).pages)
        self.body = list(map(self._next, book.sheets()))
        book.places["answers"] = self.pages + 1
        self.body += map(self._next, book.keys(interior.text))

    def _part(self, content: dict[str, Any], before: int) -> PdfPart:
        spare = before % 2
        data = self._layout | content | {"spare": bool(spare), "offset": before - spare}
        (pdf,), facts = self._typesetter.run("book.typ", data)
        for fact in facts:
            self._book.places |= fact
        self.small.update(fact["small"] for fact in facts if "small" in fact)
        return PdfPart(pdf, range(spare, page_count(facts)))

    def _next(self, content: dict[str, Any]) -> PdfPart:
        part = self._part(content, self.pages)
        self.pages += len(part.pages)
        require_page_count(self.pages)
        self._done += len(content.get("sheets", ()))
        self._done += sum(len(keys) for _, keys in content.get("keys", ()))
        self._progress(self._done / (2 * len(self._book.contents)))
        return part

    def bound(self) -> bytes:
        return bind([self._part(self._book.front(), 0), *self.body], even=True)


def print_book(
    contents: Sequence[BookPuzzle], options: InteriorOptions, progress: Progress
) -> Printed:
    book = Manuscript(contents, options)
    # The gutter follows the page count, which a wider gutter can only raise.
    pages = 2 + len(contents) + len(contents) // options.keys_per_page
    require_page_count(pages)
    with typesetter_for(book.texts(), options) as typesetter:
        while True:
            interior = Interior(options.trim, options.bleed, gutter_for(pages))
            run = _Printing(book, interior, typesetter, between(progress, 0, TYPESETTING))
            progress = between(progress, TYPESETTING, 1)  # what is left, for another printing
            pages = run.pages + run.pages % 2
            if gutter_for(pages) <= interior.gutter:
                break
        pdf = run.bound()
    small = [
        f"{contents[number - 1].place}: its letters are under {SMALLEST_TYPE} pt, which printers "
        "refuse. Use a smaller grid or a larger trim."
        for number in sorted(run.small)
    ]
    return Printed(pdf, pages, broken_rules(interior.trim, pages) + small)
