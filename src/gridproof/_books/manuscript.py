"""What is in a book, in order: front matter, puzzles in sections, and keys several to a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, zip_longest
from typing import Any, NamedTuple

from gridproof._base import limits
from gridproof._kinds import KINDS
from gridproof._output.options import LookOptions, Paper
from gridproof._output.page import Page
from gridproof._output.printing import LARGE_PRINT, figure_data, in_parts, page_data, weight_of
from gridproof._puzzle.puzzle import Puzzle

from .example import worked_example
from .interior import Interior, gutter_for
from .options import InteriorOptions

KEY_LAYOUTS = {9: (3, 3), 6: (3, 2), 4: (2, 2), 2: (2, 1), 1: (1, 1)}  # keys a page: rows, columns
KEY_GAP, KEY_CAPTION, KEYS_HEADING = 18, 40, 40
SMALLEST_KEY_CELL = 11  # points: room for 7 pt letters inside their outlines
MOST_TYPE_IN_A_CELL = 0.82
MOST_DRAWINGS = 16


class BookPuzzle(NamedTuple):
    """One puzzle of a book."""

    puzzle: Puzzle
    look: LookOptions
    section: str
    place: str  # in the book file, for messages


def drawings_of(contents: Sequence[BookPuzzle]) -> list[str]:
    """For the cover and the title page: from the first puzzles, in turns."""
    own = (each.puzzle.page(each.look, False).drawings for each in contents[:MOST_DRAWINGS])
    return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*own)))))[:MOST_DRAWINGS]


def _cell(puzzle: Puzzle, room: Paper) -> float:
    return min(room.width / (puzzle.size.columns + 0.4), room.height / (puzzle.size.rows + 0.4))


def too_large(contents: Sequence[BookPuzzle], options: InteriorOptions) -> list[str]:
    """The grids that no layout could print large, all at once."""
    room = Interior(options.trim, False, gutter_for(len(contents))).text
    return [
        f"{each.place}: a {each.puzzle.size} grid cannot have {LARGE_PRINT} pt letters "
        "at this trim. Use a smaller size, fewer words or a larger trim."
        for each in contents
        if options.large_print and _cell(each.puzzle, room) * MOST_TYPE_IN_A_CELL < LARGE_PRINT
    ]


def _key_pages(
    contents: Sequence[BookPuzzle], room: Paper, most: int
) -> Iterator[tuple[int, range]]:
    """As many keys on each page as stay legible."""
    first = 0
    while first < len(contents):
        for count, (rows, columns) in KEY_LAYOUTS.items():
            slot = Paper(
                (room.width - KEY_GAP * (columns - 1)) / columns,
                (room.height - KEYS_HEADING - KEY_GAP * (rows - 1)) / rows - KEY_CAPTION,
            )
            numbers = range(first, min(first + count, len(contents)))
            legible = all(_cell(contents[n].puzzle, slot) >= SMALLEST_KEY_CELL for n in numbers)
            if count == 1 or (count <= most and legible):
                yield count, numbers
                first += count
                break


def _key_data(page: Page, number: int, where: str) -> dict[str, Any]:
    # Clue numbers and ruled lines would only clutter a key this small.
    strokes = [s for s in page.figure.strokes if page.figure.boxes or s.weight != "thin"]
    figure = figure_data(replace(page.figure, labels={}, marks={}, strokes=strokes))
    return {
        "number": number,
        "title": page.title,
        "figure": figure,
        "closing": page.closing,
        "page": where,
    }


class Manuscript:
    def __init__(self, contents: Sequence[BookPuzzle], options: InteriorOptions) -> None:
        self.contents, self.options = contents, options
        self.say = say = contents[0].puzzle.look(options).say
        title = options.title or say(contents[0].puzzle.kind)
        self.names = {
            "title": title,
            "subtitle": options.subtitle or "",
            "author": options.author or "",
        }
        own = [line.replace("{year}", str(options.year)) for line in options.copyright]
        self.notice = own or [f"© {options.year} {options.author or ''}".strip()]
        self.notice += [f"ISBN {options.isbn}"] if options.isbn else []
        self.notice += dict.fromkeys(each.puzzle.credit for each in contents if each.puzzle.credit)
        kinds = dict.fromkeys(each.puzzle.kind for each in contents if options.how_to_play)
        self.how = [self._how_to_play(kind) for kind in kinds]
        headings = ("contents", "introduction", "how-to-play", "example", "answers")
        self.headings = {key: say(key) for key in headings}
        self._repeats = self._repeated_instructions()
        self.places: dict[str, int] = {}  # the page of each puzzle and section

    def _how_to_play(self, kind: str) -> tuple[str, str, list[Page]]:
        say = KINDS[kind].puzzle.wording(self.contents[0].puzzle.language, self.options)
        return say(kind), say(f"how-{kind}"), self._example(kind)

    def _example(self, kind: str) -> list[Page]:
        puzzle = worked_example([each.puzzle for each in self.contents if each.puzzle.kind == kind])
        look = replace(self.options, note="", translations=False)
        return [puzzle.page(look, key) for key in (False, True)] if puzzle else []

    def _repeated_instructions(self) -> set[int]:
        """The puzzles that need none, in a style that gives them only where they change."""
        if self.options.styled.instructions == "each":
            return set()
        last: dict[str, str] = {}
        repeats = set()
        for index, (puzzle, look, _, _) in enumerate(self.contents):
            intro = puzzle.page(look, key=False).intro
            if last.get(puzzle.kind) == intro:
                repeats.add(index)
            last[puzzle.kind] = intro
        return repeats

    def page(self, index: int, key: bool) -> Page:
        """Made afresh each time, since a thick book's pages would fill the memory."""
        each = self.contents[index]
        page = each.puzzle.page(each.look, key, None if key else index + 1)
        level = each.puzzle.level or 0
        return replace(
            page, blanks=[], stars=level, intro="" if index in self._repeats else page.intro
        )

    def texts(self) -> Iterator[str]:
        yield from [*self.names.values(), *self.notice, *self.headings.values(), self.say("page")]
        yield from [*self.options.introduction, "–"]
        for name, how, example in self.how:
            yield from [name, how, *(text for page in example for text in page.texts())]
        for index, each in enumerate(self.contents):
            yield from [
                each.section,
                *self.page(index, False).texts(),
                *self.page(index, True).texts(),
            ]

    def opened_section(self, index: int) -> str:
        section = self.contents[index].section
        return section if not index or section != self.contents[index - 1].section else ""

    def _contents_lines(self, step: int) -> list[tuple[str, int, str]]:
        """A line for each run of puzzles with one title; or, with a `step`, for each so many."""
        lines = []
        for section, members in groupby(
            range(len(self.contents)), lambda i: self.contents[i].section
        ):
            indexes = list(members)
            if section:
                lines.append((section, self.places.get(f"section-{indexes[0] + 1}", 0), "major"))
            if step:
                runs = [indexes[first : first + step] for first in range(0, len(indexes), step)]
                named = [(f"{run[0] + 1}–{run[-1] + 1}", run[0]) for run in runs]
                named = [] if section and len(runs) == 1 else named
            else:
                named = [(title, next(run)) for title, run in groupby(indexes, self._title)]
            for title, index in named:
                page = self.places.get(f"puzzle-{index + 1}", 0)
                lines.append((title, page, "minor" if section else "plain"))
        return [*lines, (self.headings["answers"], self.places.get("answers", 0), "major")]

    def _title(self, index: int) -> str:
        return self.contents[index].puzzle.look(self.options).title

    def front(self) -> dict[str, Any]:
        """The template takes the first of these ever shorter contents that fits on two pages."""
        steps = (0, 10, 50, limits.PAGES) if self.options.contents else ()
        how = [(name, text, list(map(page_data, example))) for name, text, example in self.how]
        introduction = self.options.introduction
        contents = list(map(self._contents_lines, steps))
        return {"front": {"contents": contents, "introduction": introduction, "how": how}}

    def sheets(self) -> Iterator[dict[str, Any]]:
        pages = ((index, self.page(index, False)) for index in range(len(self.contents)))
        for part in in_parts(pages, lambda pair: weight_of(pair[1])):
            yield {
                "sheets": [
                    page_data(page)
                    | {
                        "number": i + 1,
                        "section": self.contents[i].section,
                        "opens": bool(self.opened_section(i)),
                    }
                    for i, page in part
                ]
            }

    def keys(self, room: Paper) -> Iterator[dict[str, Any]]:
        groups = _key_pages(self.contents, room, self.options.keys_per_page)
        pages = ((count, [(i + 1, self.page(i, True)) for i in group]) for count, group in groups)
        for part in in_parts(pages, lambda pair: sum(weight_of(key) for _, key in pair[1])):
            yield {
                "keys": [
                    (
                        KEY_LAYOUTS[count],
                        [
                            _key_data(key, n, self.say("page", page=self.places[f"puzzle-{n}"]))
                            for n, key in keys
                        ],
                    )
                    for count, keys in part
                ]
            }
