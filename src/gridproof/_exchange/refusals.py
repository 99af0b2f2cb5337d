"""Saying why a file cannot be read, or a puzzle cannot be written."""

from collections.abc import Callable
from dataclasses import replace

from gridproof._core import limits
from gridproof._core.errors import InputError, quoted
from gridproof._core.geometry import Position
from gridproof._core.pictures import is_image
from gridproof._core.puzzle import Document, PlacedWord, Puzzle, WordPuzzle
from gridproof._files.archive import TOO_LARGE
from gridproof._language import pictures, themes
from gridproof._language.clues import lone_picture, pattern
from gridproof._language.languages import known_code

Imported = tuple[Document, list[str]]
Reader = Callable[[bytes, str], Imported]


class UnreadableError(Exception):
    """The rest of a sentence that begins with the file's name."""


def importer(read: Reader) -> Reader:
    """Puts the file's name before each refusal and note, so that readers need not carry it."""

    def named(data: bytes, source: str) -> Imported:
        try:
            if len(data) > limits.FILE_BYTES:
                raise UnreadableError(f"is {TOO_LARGE}. Save it without pictures.")
            document, notes = read(data, source)
        except UnreadableError as error:
            raise InputError(f"{source} {error}") from None
        return document, [f"{source}: {note}" for note in notes]

    return named


def cell_name(at: Position) -> str:
    return f"row {at[0] + 1}, column {at[1] + 1}"


def unsupported(feature: str) -> UnreadableError:
    return UnreadableError(
        f"has {feature}, which Gridproof cannot represent. Use the program that made it."
    )


def damaged(cause: str) -> UnreadableError:
    return UnreadableError(f"is damaged: {cause}. Mend it, or export it again.")


def no_solution(at: Position | None = None) -> UnreadableError:
    where = f" for {cell_name(at)}" if at else ""
    return UnreadableError(
        f"has no solution{where}, so there is nothing to prove. Export it with its answers."
    )


def within(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise UnreadableError(f"has {count:,} {things}, past the limit of {limit:,}. Use fewer.")


def check_size(rows: int, columns: int) -> None:
    within(rows, limits.GRID_SIDE, "rows")
    within(columns, limits.GRID_SIDE, "columns")
    if not rows or not columns:
        raise damaged("its grid has no cells")


def cannot_hold(suffix: str, what: str, instead: str = ".ipuz") -> InputError:
    return InputError(f"A {suffix} file cannot hold {what}. Save it as {instead} instead.")


def left_behind(things: set[str]) -> list[str]:
    return [f"left behind: {', '.join(sorted(things))}."] if things else []


def _stand_in(puzzle: WordPuzzle, word: PlacedWord, suffix: str) -> str | None:
    """Return the clue that takes the place of a word's lone picture, if the format can hold one."""
    picture, theme = lone_picture(word), puzzle._options_used().get("theme")
    if suffix != ".puz" and not is_image(picture):  # Latin-1 has no emoji.
        language = known_code(puzzle.language) or "en"
        given = pictures.telling_places(picture, word.letters, language)
        return f"{picture} {pattern(word.letters, given)}" if given else picture
    return dict(themes.theme(str(theme)).words).get(word.text) if theme in themes.names() else None


def without_pictures(puzzle: Puzzle, suffix: str) -> Puzzle:
    """Return the puzzle for a format that has no pictures, unless a word would lose its clue."""
    if not isinstance(puzzle, WordPuzzle) or not any(word.picture for word in puzzle.words):
        return puzzle
    needs_clues = puzzle._unique and not puzzle._claims().get("fill_in")
    words = []
    for word in puzzle.words:
        picture = lone_picture(word)
        clue = _stand_in(puzzle, word, suffix) if picture else word.clue
        if picture and not clue and needs_clues:
            instead = ".html or .pdf" if is_image(picture) else ".ipuz or .jpz"
            raise InputError(
                f"A {suffix} file cannot hold the picture for {quoted(word.text)}, which is its "
                f"only clue. Give the word a clue, or save it as {instead} instead."
            )
        words.append(word._replace(clue=clue, picture=None))
    return replace(puzzle, words=tuple(words))
