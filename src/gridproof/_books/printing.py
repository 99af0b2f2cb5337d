"""Typesetting a book's interior: front matter, puzzles in sections, and keys several to a page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, cast

from gridproof._base import limits
from gridproof._base.options import declared
from gridproof._base.progress import Progress, between
from gridproof._output.options import LookOptions, Paper, SheetOptions
from gridproof._output.page import Page, require_page_count
from gridproof._output.printing import (
    TYPESETTING,
    PdfPart,
    bind,
    drawn,
    in_parts,
    page_data,
    print_pages,
    weight_of,
)
from gridproof._output.typeset import Format, Typesetter, page_count, typesetter_for
from gridproof._output.writers import KEY, SHEET, Shown

from .fitting import PageMeasures
from .interior import SMALLEST_TYPE, InteriorPage, broken_rules, gutter_for
from .manuscript import BookPuzzle, title_data, worked_example
from .options import ExtraOptions, PrintOptions
from .paging import (
    KEY_GAP,
    KEY_GRIDS,
    fewest_pages,
    key_pages,
    key_type,
    least_type,
    page_in_book,
    repeated_instructions,
    shared_instructions,
)

HEADINGS = ("contents", "introduction", "how-to-play", "example", "answers")
PARTS = {"grid": ("grid", SHEET), "key": ("grid", KEY), "list": ("list", SHEET)}

Data = dict[str, Any]  # what book.typ reads


def print_book(
    contents: Sequence[BookPuzzle],
    options: PrintOptions,
    progress: Progress,
    measures: PageMeasures | None = None,
) -> tuple[bytes, int, list[str]]:
    """Return the interior's PDF, its page count, and each printer's rule that it breaks.

    `measures` may have measured these pages already.
    """
    # The gutter follows the page count, which a wider gutter can only raise.
    pages = fewest_pages(contents, options)
    require_page_count(pages)
    letter_sizes = (measures or PageMeasures(options)).letter_sizes(contents)
    book = _Interior(contents, options, letter_sizes)
    with typesetter_for(book.texts(), options) as typesetter:
        while True:
            page = InteriorPage(options.trim, options.bleed, gutter_for(pages))
            pages, body = book.set_body(typesetter, page, between(progress, 0, TYPESETTING))
            progress = between(progress, TYPESETTING, 1)  # This is left for setting it again.
            if gutter_for(pages) <= page.gutter:
                break
        pdf = bind([book.set_part(typesetter, page, book.front()), *body], even=True)
    small = [
        f"{contents[number - 1].place}: its letters are under {SMALLEST_TYPE} pt, which printers "
        "refuse. Use a smaller grid, fewer words or a larger trim."
        for number in sorted(book.too_small)
    ]
    return pdf, pages, broken_rules(options.trim, pages, options.stock) + small


def print_parts(
    contents: Sequence[BookPuzzle], options: PrintOptions, extras: ExtraOptions
) -> Iterator[tuple[str, bytes]]:
    """Yield a name, such as 007-grid.png, and a file for each puzzle's grid, key and list."""
    digits, format = max(3, len(str(len(contents)))), cast(Format, extras.part_format)
    for number, (puzzle, look, _, _) in enumerate(contents, 1):
        own = {name: getattr(look, name) for name in declared(LookOptions)}
        for name, (part, key) in PARTS.items():
            page = puzzle.page(look, key)
            if key and not page.figure:  # The answers of a puzzle with no grid are in its list.
                part = "list"
            if page.figure if part == "grid" else page.listings:
                sheet = SheetOptions(**own, paper=options.trim, part=part, dpi=extras.dpi)
                (file,), _ = print_pages([partial(Shown(puzzle, sheet).page, key)], sheet, format)
                yield f"{number:0{digits}}-{name}.{format}", file


def _run(first: int, last: int) -> str:
    return f"{first}–{last}" if first < last else str(first)


class _Interior:
    """Turns a book's puzzles into data for the template, and sets it a part at a time."""

    def __init__(
        self,
        contents: Sequence[BookPuzzle],
        options: PrintOptions,
        letter_sizes: Mapping[str, float],
    ) -> None:
        self.contents, self.options, self.letter_sizes = contents, options, letter_sizes
        self.say = contents[0].puzzle.look(options).say
        own = [line.replace("{year}", str(options.year)) for line in options.copyright]
        notice = own or [f"© {options.year} {options.author or ''}".strip()]
        notice += [f"ISBN {options.isbn}"] if options.isbn else []
        notice += dict.fromkeys(each.puzzle.credit for each in contents if each.puzzle.credit)
        self.shared: Data = title_data(contents, options) | {
            "notice": notice,
            "emblems": drawn(options.cover_drawings),
            "say": {key: self.say(key) for key in HEADINGS},
            "least": least_type(options),
            "key-type": key_type(options),
            "smallest": SMALLEST_TYPE,
            "key-gap": KEY_GAP,
        }
        kinds = dict.fromkeys(each.puzzle.kind for each in contents if options.how_to_play)
        shared = shared_instructions(contents, options)
        self.how_to_play = [self._how_to_play(kind, shared.get(kind, "")) for kind in kinds]
        self.without_instructions = set(repeated_instructions(contents, options))
        self.page_numbers: dict[str, int] = {}  # under "section-1", "puzzle-1" and "answers"
        self.too_small: set[int] = set()  # the numbers of the puzzles whose type is too small

    def _how_to_play(self, kind: str, instructions: str) -> tuple[str, str, list[Page]]:
        """Return a kind's name, its rules, and the sheet and key of an example if it has one."""
        puzzles = [each.puzzle for each in self.contents if each.puzzle.kind == kind]
        say = puzzles[0].wording(self.contents[0].puzzle.language, self.options)
        example, look = worked_example(puzzles), replace(self.options, note="", translations=False)
        pages = [example.page(look, key) for key in (SHEET, KEY)] if example else []
        rules = say(f"how-{kind}")
        return say(kind), rules if instructions in rules else f"{instructions} {rules}", pages

    def _page(self, index: int, key: bool) -> Page:
        """Make a sheet or key. None is kept, since a thick book's pages would fill the memory."""
        return page_in_book(
            self.contents[index], index, index not in self.without_instructions, key
        )

    def texts(self) -> Iterator[str]:
        """Yield all the text that the book prints, from which its fonts are chosen."""
        yield from (self.shared[name] for name in ("title", "subtitle", "author"))
        yield from [*self.shared["notice"], *self.shared["say"].values(), self.say("page")]
        yield from [*self.options.introduction, "–"]
        for name, rules, example in self.how_to_play:
            yield from [name, rules, *(text for page in example for text in page.texts())]
        for index, each in enumerate(self.contents):
            yield each.section
            yield from (text for key in (SHEET, KEY) for text in self._page(index, key).texts())

    def set_part(
        self, typesetter: Typesetter, page: InteriorPage, content: Data, before: int = 0
    ) -> PdfPart:
        """Typeset content that follows `before` pages, and record its page numbers."""
        spare = before % 2
        layout = {"margins": page.margins, "spare": bool(spare), "offset": before - spare}
        (pdf,), facts = typesetter.run(
            "book.typ", self.shared | page.size._asdict() | layout | content
        )
        for fact in facts:
            self.page_numbers |= fact
        self.too_small.update(fact["small"] for fact in facts if "small" in fact)
        return PdfPart(pdf, range(spare, page_count(facts)))

    def set_body(
        self, typesetter: Typesetter, page: InteriorPage, progress: Progress
    ) -> tuple[int, list[PdfPart]]:
        """Typeset the sheets and keys. Return the whole book's even page count, and those parts."""
        # The front is set now for its length, and again at the end with its page numbers.
        pages, parts, done = len(self.set_part(typesetter, page, self.front()).pages), [], 0
        for count, content in self._body(page.text):
            parts.append(self.set_part(typesetter, page, content, pages))
            pages, done = pages + len(parts[-1].pages), done + count
            require_page_count(pages)
            progress(done / (2 * len(self.contents)))
        return pages + pages % 2, parts

    def front(self) -> Data:
        """Return the front matter. Of its ever shorter contents, the first that fits is printed."""
        steps = (0, 10, 50, limits.PAGES) if self.options.contents else ()
        how = [
            (name, rules, list(map(page_data, pages))) for name, rules, pages in self.how_to_play
        ]
        contents, introduction = list(map(self._contents_lines, steps)), self.options.introduction
        return {"front": {"contents": contents, "introduction": introduction, "how": how}}

    def _contents_lines(self, step: int) -> list[tuple[str, int, str]]:
        """Return a line for each section, and for each title or else for each `step` puzzles."""
        lines, numbers = [], self.page_numbers
        for section, members in groupby(enumerate(self.contents, 1), lambda pair: pair[1].section):
            titles = {n: each.puzzle.look(self.options).title for n, each in members}
            first, last = min(titles), max(titles)
            if section:
                lines.append((section, numbers.get(f"section-{first}", 0), "major"))
            if step:
                named = {n: _run(n, min(n + step - 1, last)) for n in range(first, last + 1, step)}
                named = {} if section and last - first < 2 * step else named
            else:
                named = {n: title for n, title in titles.items() if title != titles.get(n - 1)}
            rank = "minor" if section else "plain"
            lines += [(name, numbers.get(f"puzzle-{n}", 0), rank) for n, name in named.items()]
        return [*lines, (self.say("answers"), numbers.get("answers", 0), "major")]

    def _body(self, room: Paper) -> Iterator[tuple[int, Data]]:
        """Yield the sheets and then the keys, in parts that fit in memory, each with its count."""
        sheets = ((index, self._page(index, SHEET)) for index in range(len(self.contents)))
        for part in in_parts(sheets, lambda pair: weight_of(pair[1])):
            yield len(part), {"sheets": [self._sheet_data(*sheet) for sheet in part]}
        keyed = (
            (KEY_GRIDS[count], {index: self._page(index, KEY) for index in indexes})
            for count, indexes in key_pages(self.contents, room, self.options)
        )
        for pages in in_parts(keyed, lambda pair: sum(map(weight_of, pair[1].values()))):
            data = [(grid, [self._key_data(*key) for key in keys.items()]) for grid, keys in pages]
            yield sum(len(keys) for _, keys in pages), {"keys": data}

    def _sheet_data(self, index: int, page: Page) -> Data:
        section = self.contents[index].section
        opens = bool(section) and (not index or section != self.contents[index - 1].section)
        own = {"number": index + 1, "section": section, "opens": opens}
        if size := self.letter_sizes.get(self.contents[index].puzzle.kind):
            return page_data(page) | own | {"letters": size}
        return page_data(page) | own

    def _key_data(self, index: int, page: Page) -> Data:
        """Return a key's data. A grid is shown without its lists, clue numbers or ruled lines."""
        if figure := page.figure:
            strokes = [each for each in figure.strokes if figure.boxes or each.weight != "thin"]
            glyphs = figure.glyphs
            if self.options.large_print:  # Pale spare letters would only crowd the words.
                glyphs = {at: (text, ink) for at, (text, ink) in glyphs.items() if ink != "faint"}
            figure = replace(figure, labels={}, marks={}, strokes=strokes, glyphs=glyphs)
        page = replace(page, figure=figure, listings=[] if figure else page.listings, drawings=())
        where = self.say("page", page=self.page_numbers[f"puzzle-{index + 1}"])
        return page_data(page) | {"number": index + 1, "page": where}
