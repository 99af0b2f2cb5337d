"""From a book file's [[puzzles]] tables to things that can each make their puzzles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from gridproof._api.documents import open_puzzle
from gridproof._api.recipes import recipe_for
from gridproof._base.errors import InputError, quoted
from gridproof._base.images import IMAGE_FILE
from gridproof._base.options import declared, nearest
from gridproof._base.reading import files_in, input_path, is_folder, read_bytes
from gridproof._kinds import KINDS
from gridproof._output.options import LookOptions
from gridproof._puzzle.options import TitleOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Kind, Recipe
from gridproof._words.lists.book_columns import TitledList, read_columns
from gridproof._words.lists.given import (
    list_in_file,
    title_from,
    with_images,
    wordlist_of,
)
from gridproof._words.lists.load import SUFFIXES, typed_list
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import DictionaryOptions, LetterOptions
from gridproof._words.wordlist import WordList

from .bookfile import Mistakes, Table
from .options import EntryOptions, KindOptions, SourceOptions

OWN_KEYS = (
    "title",
    "seed",
    "section",
    "graded",
)  # at the top of the file, these are the book's alone


class Entry(NamedTuple):
    place: str  # in the book file, for messages
    maker: Recipe[Any, Any] | Puzzle  # a puzzle was saved earlier, and is printed as it is
    options: EntryOptions
    seed: int | None = None  # its own, if it has one


def inherited_keys() -> set[str]:
    """A key at the top of the file is the default for every puzzle that has such an option."""
    groups = (EntryOptions, ReadOptions, *(kind.option_group for kind in KINDS.values()))
    return {key for group in groups for key in declared(group)} - {*OWN_KEYS, "keep"}


def _natural(file: Path) -> list[tuple[int, str]]:
    """So that "2 farm" comes before "10 zoo"."""
    parts = re.split(r"([0-9]{1,9})", file.name.lower())
    return [(int(part), "") if i % 2 else (0, part) for i, part in enumerate(parts)]


class EntryReader:
    def __init__(self, tops: Sequence[Table], mistakes: Mistakes) -> None:
        self._defaults = [top.without(*OWN_KEYS, "keep") for top in tops]
        self._mistakes = mistakes
        self._usual_kind = mistakes.options(KindOptions, *tops).kind
        self._wording = mistakes.options(EntryOptions, *self._defaults).wording
        self._sheet_language = mistakes.options(LookOptions, *tops).sheet_language
        self.notes: list[str] = []
        self.inputs: list[Path] = []  # the files that the entries were read from

    def entries(self, table: Table) -> Iterator[Entry]:
        """One table gives several when it names a folder or a spreadsheet of lists."""
        mistakes = self._mistakes
        common = mistakes.options(EntryOptions, *self._defaults, table)
        common = replace(common, wording=(*self._wording, *common.wording))
        if str(table.values.get("kind", common.kind)).lower() not in KINDS:
            return  # Reported already; the other keys cannot be judged without it.
        kind, sources = KINDS[common.kind], mistakes.options(SourceOptions, table)
        # A saved document may be of any kind, and may need its dictionary.
        scored = [each for each in KINDS.values() if each.extra]
        self._report_unknown_keys(table, scored if "document" in table.values else [kind])
        # A size means something else to each kind, so the book's is only for its usual kind.
        unshared = [] if kind.puzzle.kind == self._usual_kind else ["size"]
        unshared += [] if not kind.extra else ["theme"]  # A board has one only if it asks.
        defaults = [top.without(*unshared) for top in self._defaults]
        options = mistakes.values(kind.option_group, *defaults, table)
        given = [key for key in (*declared(SourceOptions), "theme") if key in table.values]
        with mistakes.at(table.place(given[0] if given else "")):
            self._require_one_source(table, kind, given)
            if sources.document:
                yield self._saved(table, common, sources.document)
            elif given and given != ["theme"]:
                for title, words, note in self._lists(
                    table, sources, LetterOptions.among(options).language
                ):
                    own = options | {"theme": None, "title": options.get("title") or title or None}
                    noted = replace(common, note=note or common.note)
                    yield from self._made(table, title, noted, own, words)
            elif kind.extra or options.get("theme"):
                yield from self._made(table, "", common, options, None)

    def _report_unknown_keys(self, table: Table, kinds: list[Kind]) -> None:
        groups = (SourceOptions, EntryOptions, ReadOptions, *(kind.option_group for kind in kinds))
        known = [key for group in groups for key in declared(group)]
        for key in table.without(*known).values:
            elsewhere = key in {*inherited_keys(), "keep"}
            advice = "It is for another kind of puzzle." if elsewhere else nearest(key, known)
            error = InputError(f"this entry has no key {quoted(str(key))}. {advice}")
            self._mistakes.add(table.place(key), error)

    def _require_one_source(self, table: Table, kind: Kind, given: list[str]) -> None:
        has_theme = any("theme" in top.values for top in self._defaults)
        if kind.extra and given not in ([], ["document"], ["theme"]):
            raise InputError(
                f"a {kind.puzzle.label.lower()} is not made from a list. Leave out {given[0]}."
            )
        if not kind.extra and (len(given) > 1 or not (given or has_theme)):
            raise InputError(
                "give the puzzle one of list, words, theme, folder, columns or document."
            )
        if given and table.values[given[0]] in ("", None):
            raise InputError(f"{given[0]} is empty. Fill it in.")

    def _made(
        self,
        table: Table,
        title: str,
        common: EntryOptions,
        options: dict[str, object],
        words: WordList | None,
    ) -> Iterator[Entry]:
        place = table.place() + (f", {quoted(title)}" if title else "")
        with self._mistakes.at(place):
            kind = KINDS[common.kind]
            recipe = recipe_for(kind, words, options, table.folder, self._sheet_language)
            recipe.require_one_if_edit(common.copies)
            self.notes += recipe.notes
            self.inputs += recipe.inputs
            yield Entry(place, recipe, common, recipe.options.seed)

    def _saved(self, table: Table, common: EntryOptions, file: str) -> Entry:
        scoring = self._mistakes.options(DictionaryOptions, *self._defaults, table)
        puzzle = open_puzzle(Path(file), scoring.own_dictionary())
        if common.copies > 1:
            raise InputError("a saved document is one puzzle, so leave out copies.")
        title = self._mistakes.options(TitleOptions, table).title
        self.inputs += (input_path(file), *puzzle.inputs, *scoring.files())
        return Entry(table.place(), puzzle.relabelled(title), common)

    def _lists(
        self, table: Table, sources: SourceOptions, language: str | None
    ) -> Iterator[TitledList]:
        """Each list, with the title and the note that its file or column gives it, if any."""
        reading = self._mistakes.options(ReadOptions, *self._defaults, table)
        if sources.list:
            yield TitledList("", list_in_file(Path(sources.list), reading, language))
        elif sources.columns:
            data = read_bytes(Path(sources.columns))
            lists, notes = read_columns(data, sources.columns, reading, language)
            self.notes += notes
            self.inputs.append(input_path(sources.columns))
            beside = Path(sources.columns).parent
            yield from (each._replace(words=with_images(each.words, beside)) for each in lists)
        elif sources.folder:
            for file in self._files(Path(sources.folder)):
                with self._mistakes.at(table.place("folder")):
                    yield TitledList(title_from(file), list_in_file(file, reading, language))
        elif isinstance(sources.words, str):
            typed = typed_list(sources.words, "words", reading, language)
            yield TitledList("", with_images(typed, table.folder))
        elif sources.words is not None:
            yield TitledList("", wordlist_of(sources.words, language, table.folder))

    def _files(self, folder: Path) -> list[Path]:
        files = sorted(files_in(folder), key=_natural) if is_folder(folder) else []
        lists = [file for file in files if file.suffix.lower() in SUFFIXES]
        if not lists:
            raise InputError(f"{folder} has no word lists. Put one in it for each puzzle.")
        others = (file for file in files if file not in lists and not IMAGE_FILE.search(file.name))
        self.notes += (f"Passed over {file}, which is not a list." for file in others)
        return lists
