"""Printing a book: part by part, with the gutter that its page count calls for."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gridproof._core.options import Settings

from .binding import Gathering, bind
from .interior import SMALLEST_TYPE, Interior, broken_rules, gutter_for
from .manuscript import KEY_GAP, Leaf, Manuscript, too_large
from .pages import LARGE_PRINT, language_of, require_page_count
from .typeset import Press, page_count, press_for


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    broken_rules: list[str]


class _Run:
    """One printing of a book, with one gutter."""

    def __init__(self, book: Manuscript, interior: Interior, press: Press) -> None:
        self._book, self._press = book, press
        self._layout = {
            **book.names,
            **interior.page._asdict(),
            "margins": interior.margins,
            "notice": book.notice,
            "say": book.headings,
            "language": language_of(book.say.code),
            "rtl": all(leaf.puzzle.rtl for leaf in book.leaves),
            "least": LARGE_PRINT if book.settings["large_print"] else SMALLEST_TYPE,
            "smallest": SMALLEST_TYPE,
            "key-gap": KEY_GAP,
        }
        self.small: set[int] = set()  # the puzzles whose type is too small
        self.pages = len(
            self._part(book.front(), 0).pages
        )  # For its length; its numbers come last.
        self.body = list(map(self._next, book.sheets()))
        book.places["answers"] = self.pages + 1
        self.body += map(self._next, book.keys(interior.text))

    def _part(self, content: dict[str, Any], before: int) -> Gathering:
        spare = before % 2
        data = self._layout | content | {"spare": bool(spare), "offset": before - spare}
        (pdf,), facts = self._press.run("book.typ", data)
        for fact in facts:
            self._book.places |= fact
        self.small.update(fact["small"] for fact in facts if "small" in fact)
        return Gathering(pdf, range(spare, page_count(facts)))

    def _next(self, content: dict[str, Any]) -> Gathering:
        gathering = self._part(content, self.pages)
        self.pages += len(gathering.pages)
        require_page_count(self.pages)
        return gathering

    def bound(self) -> bytes:
        return bind([self._part(self._book.front(), 0), *self.body], even=True)


def print_book(leaves: Sequence[Leaf], settings: Settings) -> Printed:
    book = Manuscript(leaves, settings)
    # The gutter follows the page count, which a wider gutter can only raise.
    pages = 2 + len(leaves) + len(leaves) // settings["keys_per_page"]
    require_page_count(pages)
    with press_for(book.texts(), settings) as press:
        while True:
            interior = Interior(settings["trim"], settings["bleed"], gutter_for(pages))
            run = _Run(book, interior, press)
            pages = run.pages + run.pages % 2
            if gutter_for(pages) <= interior.gutter:
                break
        pdf = run.bound()
    small = [
        f"{leaves[number - 1].place}: its letters are under {SMALLEST_TYPE} pt, which printers "
        "refuse. Use a smaller grid or a larger trim."
        for number in sorted(run.small)
    ]
    return Printed(pdf, pages, broken_rules(interior.trim, pages) + small)


__all__ = ["Leaf", "print_book", "too_large"]
