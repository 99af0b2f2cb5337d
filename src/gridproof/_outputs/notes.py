"""What a user should hear on saving: options that did nothing, and a format's warnings."""

from collections.abc import Collection, Iterable, Iterator

from gridproof._core.options import declared
from gridproof._core.progress import OnNote
from gridproof._core.puzzle import Puzzle
from gridproof._kinds import KINDS
from gridproof._sheets.options import SHOWN, LookOptions, PuzzleLookOptions, SheetOptions


def heeded(puzzle: Puzzle) -> Collection[str]:
    return KINDS[puzzle.kind].heeds(puzzle)


def idle_options(
    options: LookOptions, suffixes: Collection[str], heeds: Collection[str]
) -> Iterator[str]:
    """A note for each option that was set, and changes none of the files or none of the puzzles."""
    for name, option in declared(SheetOptions).items():
        if getattr(options, name, option.default) == option.default:
            continue
        formats = option.formats or SHOWN
        if name in declared(PuzzleLookOptions) and name not in heeds:
            yield f"`{name}` has no effect on this kind of puzzle."
        elif set(formats).isdisjoint(suffixes):
            yield f"`{name}` has no effect on this output. It is for {', '.join(formats)} files."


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
        yield puzzle
    for note in idle_options(options, suffixes, heeds):
        on_note(note)
