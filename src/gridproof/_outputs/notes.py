"""What a user should hear on saving: options that did nothing, and a format's warnings."""

from collections.abc import Collection, Iterable, Iterator

from gridproof._core.options import declared
from gridproof._core.progress import OnNote
from gridproof._core.puzzle import Puzzle, WordPuzzle
from gridproof._exchange.refusals import without_pictures
from gridproof._kinds import KINDS, page_of
from gridproof._printing.pages import LARGE_PRINT, MARGIN
from gridproof._sheets.options import SHOWN, LookOptions, PuzzleLookOptions, SheetOptions
from gridproof._sheets.remembered import REMEMBERED

# In points, as the templates have them: a border's two sides, a heading, and the least type.
BORDER, HEAD, SMALLEST_LETTER = 36, 110, 7
LETTER_IN_A_CELL = 0.82


def heeded(puzzle: Puzzle) -> Collection[str]:
    return ["note", "wording", *KINDS[puzzle.kind].heeds(puzzle)]


def idle_options(
    options: LookOptions, suffixes: Collection[str], heeds: Collection[str]
) -> Iterator[str]:
    """A note for each option that was set, and changes none of the files or none of the puzzles."""
    if getattr(options, "part", None) and getattr(options, "per_page", 1) > 1:
        yield "`per_page` has no effect on a `part`."
    for name, option in declared(SheetOptions).items():
        if getattr(options, name, option.default) == option.default:
            continue
        formats = option.formats or SHOWN
        saves_it = name in REMEMBERED and not {".json", ".jsonl"}.isdisjoint(suffixes)
        if name in declared(PuzzleLookOptions) and name not in heeds:
            yield f"`{name}` has no effect on this kind of puzzle."
        elif set(formats).isdisjoint(suffixes) and not saves_it:
            yield f"`{name}` has no effect on this output. It is for {', '.join(formats)} files."


def tiny_letters_warning(points: float) -> str:
    return (
        f"Warning: a grid's letters print at {points:g} pt, and under 7 pt is hard to read. "
        "Use fewer words, a smaller `size` or larger `paper`."
    )


def room_warnings(puzzle: Puzzle, options: SheetOptions) -> list[str]:
    """What printing would refuse or warn of, judged without the typesetter."""
    figure, (width, height) = page_of(puzzle, options, key=False).figure, options.paper
    margins = 2 * min(MARGIN, width / 12) + (BORDER if options.styled.border else 0)
    if options.per_page == 2:
        width, height = max(width, height) / 2, min(width, height)
    elif options.per_page == 4:
        width, height = width / 2, height / 2
    margins = margins if options.per_page == 1 else margins / 2
    rows, columns = (side + 2 * figure.margin for side in figure.size)
    points = LETTER_IN_A_CELL * min((width - margins) / columns, (height - margins - HEAD) / rows)
    if options.large_print and points < LARGE_PRINT:
        return [
            f"A {puzzle.size} grid is too big for `large_print` on this page. Use fewer words, "
            "a smaller `size` or larger `paper`."
        ]
    return [tiny_letters_warning(round(points, 1))] if points < SMALLEST_LETTER else []


def with_notes(
    puzzles: Iterable[Puzzle], suffixes: Collection[str], options: SheetOptions, on_note: OnNote
) -> Iterator[Puzzle]:
    """Passes the puzzles on, and says each thing once."""
    heeds: set[str] = set()
    said: set[str] = set()
    for puzzle in puzzles:
        heeds.update(heeded(puzzle))
        for suffix, warnings_of in KINDS[puzzle.kind].export_warnings.items():
            for warning in warnings_of(puzzle) if suffix in suffixes else ():
                if warning not in said:
                    said.add(warning)
                    on_note(f"Warning: {warning}")
        pictured = isinstance(puzzle, WordPuzzle) and any(word.picture for word in puzzle.words)
        for suffix in sorted({*suffixes} & KINDS[puzzle.kind].exports.keys() - said):
            if pictured:
                without_pictures(puzzle, suffix)  # A refusal comes in place of the note.
                said.add(suffix)
                on_note(f"A {suffix} file holds no pictures. Text stands in for a lone picture.")
        yield puzzle
    for note in idle_options(options, suffixes, heeds):
        on_note(note)
