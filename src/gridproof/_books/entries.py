"""From a book file's [[puzzles]] tables to things that can each make their puzzles."""

from collections.abc import Iterator, Set
from pathlib import Path
from typing import Annotated, NamedTuple, TypedDict

from gridproof._api.boards import board_maker, grid_size, read_grids
from gridproof._api.inputs import dictionary_of, read_one
from gridproof._api.make import RECIPES, recipe_of
from gridproof._api.puzzle import proven
from gridproof._core import limits
from gridproof._core.errors import InputError, quoted
from gridproof._core.options import (
    Option,
    Settings,
    _old_choice,
    declared,
    short_text,
    size_up_to,
    suggest,
)
from gridproof._core.puzzle import Document, fingerprint
from gridproof._engine.options import BoardOptions, CopyOptions
from gridproof._engine.recipe import Recipe
from gridproof._kinds.blocks.recipe import BoardMaker, BoardRecipe, unfit
from gridproof._language.dictionary import Dictionary, english
from gridproof._language.wordlist import WordList
from gridproof._lists.options import ReadOptions
from gridproof._sheets.options import PuzzleLookOptions

from .bookfile import Mistakes, Table
from .sources import Lists, SourceOptions


class KindOptions(TypedDict, total=False):
    kind: Annotated[
        str, _old_choice("The kind of puzzle.", *RECIPES, "blocks", default="wordsearch")
    ]


class EntryOptions(KindOptions, CopyOptions, PuzzleLookOptions, total=False):
    section: Annotated[str | None, Option(short_text, "Starts a section, which runs on.")]


class BookBoardOptions(BoardOptions, total=False):
    size: Annotated[object, Option(size_up_to(limits.BOARD_SIDE), "The board's shape.", default=6)]


KIND_OPTIONS: dict[str, type] = {
    **{name: r.options for name, r in RECIPES.items()},
    "blocks": BookBoardOptions,
}
# A key at the top of the file is the default for every puzzle that has such an option.
INHERITED = {
    key for group in (EntryOptions, ReadOptions, *KIND_OPTIONS.values()) for key in declared(group)
} - {"title", "seed", "section"}


class Entry(NamedTuple):
    place: str
    maker: Recipe | BoardRecipe | Document  # a document is a puzzle that is made already
    settings: Settings  # of EntryOptions
    seed: int | None = None  # its own, if it has one
    signature: str = ""  # of what it asks for, so that editing another entry cannot change it
    dictionary: Dictionary | None = None


def _require_one_source(table: Table, kind: str, has_theme: bool) -> None:
    allowed = ["grid"] if kind == "blocks" else ["list", "words", "theme", "folder", "columns"]
    given = [key for key in [*declared(SourceOptions), "theme"] if key in table.values]
    fitting = len(given) == 1 and given[0] in [*allowed, "document"]
    if not (fitting or (not given and (kind == "blocks" or has_theme))):
        raise InputError(f"give the puzzle one of {', '.join(allowed)} or document.")
    if "" in (table.values[key] for key in given):
        raise InputError(f"{given[0]} is empty. Fill it in.")


class EntryReader:
    def __init__(self, folder: Path, top: Table, mistakes: Mistakes) -> None:
        self._folder, self._top, self._mistakes = folder, top, mistakes
        self.notes: list[str] = []

    def _settings(self, group: type, table: Table, inherited: Set[str] = INHERITED) -> Settings:
        top = self._top._replace(
            values={k: v for k, v in self._top.values.items() if k in inherited}
        )
        own = {k: v for k, v in self._mistakes.settings(group, table).items() if k in table.values}
        settings = self._mistakes.settings(group, top) | own
        shape_is_a_file = bool(Path(settings.get("shape") or "").suffix)
        for key in ("dictionary", "common", *["shape"] * shape_is_a_file):
            if isinstance(settings.get(key), str):
                settings[key] = str(self._folder / settings[key])
        return settings

    def _report_unknown_keys(self, table: Table, kind: str) -> None:
        groups = (SourceOptions, EntryOptions, ReadOptions, KIND_OPTIONS[kind])
        known = [key for group in groups for key in declared(group)]
        for key in (key for key in table.values if key not in known):
            advice = (
                "It is for another kind of puzzle." if key in INHERITED else suggest(key, known)
            )
            error = InputError(f"a {kind} entry has no key {quoted(key)}. {advice}")
            self._mistakes.add(table.place(key), error)

    def entries(self, table: Table) -> Iterator[Entry]:
        common = self._settings(EntryOptions, table)
        if str(table.values.get("kind", common["kind"])).lower() not in KIND_OPTIONS:
            return  # Reported already; the other keys cannot be judged without it.
        # A saved document takes a board's options, for the dictionary that it may need.
        kind = "blocks" if "document" in table.values else common["kind"]
        self._report_unknown_keys(table, kind)
        # A size means something else to each kind, so the book's is only for its usual kind.
        usual = kind == self._settings(KindOptions, Table({}))["kind"]
        settings = self._settings(
            KIND_OPTIONS[kind], table, INHERITED if usual else INHERITED - {"size"}
        )
        sources = self._mistakes.settings(SourceOptions, table)
        place = table.place(next((key for key in sources if key in table.values), ""))
        with self._mistakes.at(place):
            _require_one_source(
                table, kind, bool(settings.get("theme") or "theme" in self._top.values)
            )
            if sources["document"]:
                yield self._saved(table, common, settings, self._folder / sources["document"])
            elif kind == "blocks":
                yield self._board(table, common, settings, sources["grid"])
            elif any(key in table.values for key in sources):
                reading = self._settings(ReadOptions, table)
                lists = Lists(self._folder, reading, settings["language"], self.notes)
                for title, words in lists.named_by(sources, self._mistakes, place):
                    own = settings | {"theme": None, "title": settings["title"] or title}
                    yield from self._listed(table.place(), title, common, own, words)
            elif settings["theme"]:
                yield from self._listed(table.place(), "", common, settings, None)

    def _listed(
        self, place: str, title: str, common: Settings, settings: Settings, words: WordList | None
    ) -> Iterator[Entry]:
        place += f", {quoted(title)}" if title else ""
        with self._mistakes.at(place):
            recipe = recipe_of(RECIPES[common["kind"]], words, settings)
            self.notes += recipe.notes
            # Not the clues: mending one should not move the grid.
            letters = [word.letters for word in recipe.words]
            asked = [common["kind"], letters, recipe.settings["title"], recipe.recorded()]
            yield Entry(place, recipe, common, settings["seed"], fingerprint(asked))

    def _saved(self, table: Table, common: Settings, settings: Settings, file: Path) -> Entry:
        source = read_one(file)
        dictionary = dictionary_of(settings["dictionary"], settings) or source.dictionary
        document, notes = proven(source, dictionary)
        self.notes += notes
        if common["copies"] > 1:
            raise InputError("a saved document is one puzzle, so leave out copies.")
        titled = document | {"title": settings["title"]} if settings["title"] else document
        return Entry(table.place(), titled, common, dictionary=dictionary)

    def _board(self, table: Table, common: Settings, settings: Settings, file: str | None) -> Entry:
        maker: BoardMaker = board_maker(settings)
        grid = next(read_grids([self._folder / file], settings)).grid if file else None
        size = grid_size(settings["size"])
        if not grid and (dropped := unfit(size)):
            raise InputError(f"size {size} cannot make a board: {dropped.reason}. Choose another.")
        signature = fingerprint(["blocks", size, grid, settings["title"], maker.common.hash])
        own = maker.dictionary if maker.dictionary.hash != english().hash else None
        return Entry(
            table.place(), BoardRecipe(maker, size, grid), common, settings["seed"], signature, own
        )
