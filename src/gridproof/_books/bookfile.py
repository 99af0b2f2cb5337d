"""Reading a book file into its options and entries, with all its mistakes reported together."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from gridproof._api.documents import open_puzzle
from gridproof._api.recipes import recipe_for
from gridproof._base import limits
from gridproof._base.errors import (
    GridproofError,
    InputError,
    NoPuzzleError,
    as_keys,
    counted,
    quoted,
)
from gridproof._base.folders import finish_if_killed
from gridproof._base.images import IMAGE_FILE
from gridproof._base.options import Option, Options, declared, nearest, parsed
from gridproof._base.options import path as file_path
from gridproof._base.reading import PathLike, files_in, input_path, is_folder, read_bytes, real_path
from gridproof._kinds import KINDS
from gridproof._output.options import INCH, Paper
from gridproof._output.page import require_page_count
from gridproof._output.style import open_style
from gridproof._puzzle.options import TitleOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Recipe
from gridproof._words import collections
from gridproof._words.decoding import decode
from gridproof._words.lists.book_columns import TitledList, read_columns
from gridproof._words.lists.given import (
    SUFFIXES,
    list_in_file,
    title_from,
    typed_list,
    with_images,
    wordlist_of,
)
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import DictionaryOptions, LetterOptions
from gridproof._words.wordlist import WordList

from .options import BookOptions, EntryOptions, KindOptions, SourceOptions

OptionsT = TypeVar("OptionsT", bound=Options)

MOST_MISTAKES_SHOWN = 100
# On a narrower page, a list in capitals takes two columns where small letters take three.
LEAST_WIDTH_FOR_CAPITALS = 7 * INCH
# Any other key at the top of the file is the default for each entry that has such an option.
NOT_INHERITED = ("title", "seed", "section", "graded", "keep")


@dataclass(frozen=True)
class TomlTable:
    """The keys at the top of a book, or those of one [[puzzles]] table, as they were given."""

    values: Mapping[str, Any]
    name: str = ""  # such as 'puzzle 3 ("On the farm")'
    lines: Mapping[str, int] = field(default_factory=dict)  # The table's own line is under "".
    folder: Path = Path()  # Its paths count from here.

    def place(self, key: str = "") -> str:
        """Return where a key or the table is, for a message: "line 6, puzzle 1"."""
        line = self.lines.get(key) or self.lines.get("")
        return ", ".join(filter(None, [f"line {line}" if line else "", self.name])) or "the book"

    def without(self, *keys: str) -> Self:
        return replace(self, values={k: v for k, v in self.values.items() if k not in keys})

    def value(self, key: str, option: Option) -> object:
        """Check a key's value and return it, with any path joined to the table's folder."""
        value = parsed(key, option.parse, self.values[key])
        if option.names_file and option.repeats:
            return tuple(str(self.folder / each) for each in value)
        is_a_path = option.names_file and value and isinstance(value, str)
        if is_a_path and (Path(value).suffix or not option.built_in()):
            return str(self.folder / value)
        return self.values[key]


class Mistakes:
    """Gathers a book's errors, so that its author can mend them all at once."""

    def __init__(self, book_name: str) -> None:
        self._book_name = book_name
        self._found: dict[str, GridproofError] = {}

    def add(self, place: str, error: GridproofError) -> None:
        self._found.setdefault(as_keys(f"{place}: {error}" if place else str(error)), error)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Record any of our errors that the block raises as a mistake at this place."""
        try:
            yield
        except GridproofError as error:
            self.add(place, error)

    def raise_any(self, *more: str) -> None:
        """Raise one error that lists the mistakes so far and any `more`, unless there are none."""
        for message in more:
            self.add("", InputError(message))
        if not self._found:
            return
        lines = "".join(f"\n  {line}" for line in list(self._found)[:MOST_MISTAKES_SHOWN])
        message = f"{self._book_name} has {counted(len(self._found), 'mistake')}:{lines}"
        unmade = [error for error in self._found.values() if isinstance(error, NoPuzzleError)]
        if len(unmade) == len(self._found):
            raise NoPuzzleError(message, impossible=all(error.impossible for error in unmade))
        raise InputError(message)


def read_tables(path: Path) -> list[TomlTable]:
    """Return the top of a book file, and then each of its [[puzzles]] tables."""
    finish_if_killed(path)
    text, _ = decode(read_bytes(path), str(path))
    if len(re.findall(r"(?m)^[ \t]*\[\[", text)) > limits.PAGES:
        raise InputError(f"{path} is past the limit of {limits.PAGES:,} pages. Split the book.")
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. Mend that line.") from None
    lines: list[dict[str, int]] = [{}]  # tomllib keeps no line numbers, so find them again.
    for number, line in enumerate(text.split("\n"), 1):
        if re.match(r"\s*\[\[\s*puzzles\s*\]\]", line):
            lines.append({"": number})
        elif key := re.match(r"\s*([\w-]+)\s*=", line):
            lines[-1].setdefault(key[1], number)
    return _split(TomlTable(values, "", lines[0], path.parent), str(path), lines[1:])


def _no_puzzles(name: str) -> InputError:
    return InputError(
        f"{name} has no puzzles. Start each with a [[puzzles]] line, or give a `collection`."
    )


def _collection_tables(name: str, trim: Paper) -> list[TomlTable]:
    """Return the top of a collection's own book, and then a table for each of its lists."""
    title, drawings, _ = collections.collection(name)
    top = {"title": title, "style": "classic", "cover_drawings": list(drawings)}
    if trim.width < LEAST_WIDTH_FOR_CAPITALS:
        top["list_case"] = "typed"
    lists = collections.lists_of(name).items()
    tables = (TomlTable({"theme": theme, "section": each.section}, theme) for theme, each in lists)
    return [TomlTable(top), *tables]


def _split(book: TomlTable, name: str, lines: list[dict[str, int]]) -> list[TomlTable]:
    """Return a book's own keys as one table, and then a table for each of its `puzzles`."""
    entries = book.values.get("puzzles", ())
    if not (isinstance(entries, list | tuple) and all(isinstance(e, Mapping) for e in entries)):
        raise _no_puzzles(name)
    lines = lines if len(lines) == len(entries) else [{}] * len(entries)
    tables = [book.without("puzzles")]
    for number, (entry, found) in enumerate(zip(entries, lines, strict=True), 1):
        title = f" ({quoted(entry['title'])})" if isinstance(entry.get("title"), str) else ""
        tables.append(TomlTable(entry, f"puzzle {number}{title}", found, book.folder))
    return tables


def _keys_of(*groups: type[Options]) -> list[str]:
    return [key for group in groups for key in declared(group)]


def _by_number(file: Path) -> list[tuple[int, str]]:
    """Return a sort key that puts "2 farm" before "10 zoo"."""
    parts = re.split(r"([0-9]{1,9})", file.name.lower())
    return [(int(part), "") if i % 2 else (0, part) for i, part in enumerate(parts)]


class BookEntry(NamedTuple):
    """What a book file asks for in one place: copies from a recipe, or one saved puzzle."""

    place: str  # in the book file, for messages
    source: Recipe[Any, Any] | Puzzle
    options: EntryOptions


class BookFile:
    """Reads a book's `options` and `entries`. What is wrong with them goes into `mistakes`."""

    def __init__(self, source: PathLike | Mapping[str, Any], overrides: Mapping[str, Any]) -> None:
        self.notes: list[str] = []
        self.inputs: list[Path] = []  # the files that were read
        name, (self.top, *tables) = self._tables(source)
        self.mistakes = Mistakes(name)
        asked = self._options(BookOptions, self.top.without(*overrides), TomlTable(overrides))
        if asked.collection:
            usual, *lists = _collection_tables(asked.collection, asked.trim)
            self.top = replace(self.top, values={**usual.values, **self.top.values})
            tables += lists
        elif not (tables or "collection" in {*self.top.values, *overrides}):
            raise _no_puzzles(name)
        tops = [self.top.without(*overrides), TomlTable(overrides)]
        self._defaults = [top.without(*NOT_INHERITED) for top in tops]
        groups = (kind.option_group for kind in KINDS.values())
        self._keys_of_any_kind = _keys_of(EntryOptions, ReadOptions, *groups)
        inherited = sorted({*self._keys_of_any_kind} - {*NOT_INHERITED})
        for top in tops:
            self._report_unknown_keys(
                top, "a book", [*_keys_of(BookOptions), *inherited, "puzzles"]
            )
        self.options = self._options(BookOptions, *tops)
        self._usual_kind = self._options(KindOptions, *tops).kind
        self._wording = self._options(EntryOptions, *self._defaults).wording
        for key, read in (("style", open_style), ("logo", read_bytes), ("cover_image", read_bytes)):
            with self.mistakes.at(self.top.place(key)):
                if file := getattr(self.options, key):
                    read(file)
        self.entries = [entry for table in tables for entry in self._entries(table)]
        with self.mistakes.at(""):
            require_page_count(sum(entry.options.copies for entry in self.entries))

    def _tables(self, source: PathLike | Mapping[str, Any]) -> tuple[str, list[TomlTable]]:
        """Return the book's name for messages, and its tables with the top one first."""
        if isinstance(source, Mapping):
            return "The book", _split(TomlTable(source), "The book", [])
        path = Path(parsed("The path", file_path, source))
        self.inputs.append(input_path(path))
        if not (is_folder(path) or path.suffix.lower() in SUFFIXES):
            return str(path), read_tables(path)
        # A folder of lists, or a spreadsheet, is a book of one table.
        key, name = "folder" if is_folder(path) else "columns", real_path(path).name
        top = TomlTable({"title": title_from(Path(name))})
        return str(path), [top, TomlTable({key: str(path)}, name)]

    def _values(self, group: type[Options], *tables: TomlTable) -> dict[str, object]:
        """Return the good values that the tables give the group's options. The last table wins."""
        values = {}
        for table in tables:
            for key, option in declared(group).items():
                if key in table.values:
                    with self.mistakes.at(table.place(key)):
                        values[key] = table.value(key, option)
        return values

    def _options(self, group: type[OptionsT], *tables: TomlTable) -> OptionsT:
        return group.of(self._values(group, *tables))

    def _report_unknown_keys(
        self, table: TomlTable, owner: str, known: list[str], other_kinds: Collection[str] = ()
    ) -> None:
        for key in table.without(*known).values:
            advice = (
                "It is for another kind of puzzle." if key in other_kinds else nearest(key, known)
            )
            error = InputError(f"{owner} has no key {quoted(str(key))}. {advice}")
            self.mistakes.add(table.place(key), error)

    def _entries(self, table: TomlTable) -> Iterator[BookEntry]:
        """Yield a table's entry, or one for each list if it names a folder or a spreadsheet."""
        common = self._options(EntryOptions, *self._defaults, table)
        common = replace(common, wording=(*self._wording, *common.wording))
        if str(table.values.get("kind", common.kind)).lower() not in KINDS:
            return  # That is reported already, and the other keys depend on the kind.
        kind, sources = KINDS[common.kind], self._options(SourceOptions, table)
        groups = [kind.option_group]
        if "document" in table.values:  # It may be of any kind, and may need its dictionary.
            groups = [
                k.option_group for k in KINDS.values() if "dictionary" in declared(k.option_group)
            ]
        known = _keys_of(SourceOptions, EntryOptions, ReadOptions, *groups)
        self._report_unknown_keys(table, "this entry", known, self._keys_of_any_kind)

        # Sizes differ too much between kinds to share, and the book's theme stands for a list.
        needs_list = kind.takes_list()
        unshared = [] if common.kind == self._usual_kind else ["size"]
        unshared += [] if needs_list else ["theme"]
        defaults = [top.without(*unshared) for top in self._defaults]
        options = self._values(kind.option_group, *defaults, table)
        given = [key for key in (*declared(SourceOptions), "theme") if key in table.values]
        has_theme = any("theme" in top.values for top in defaults)
        with self.mistakes.at(table.place(given[0] if given else "")):
            if needs_list and (len(given) > 1 or not (given or has_theme)):
                raise InputError(
                    "give the puzzle one of list, words, theme, folder, columns or document."
                )
            if not needs_list and given not in ([], ["document"], ["theme"]):
                label = kind.puzzle.label.lower()
                raise InputError(f"a {label} is not made from a list. Leave out {given[0]}.")
            if given and table.values[given[0]] in ("", None):
                raise InputError(f"{given[0]} is empty. Fill it in.")
            if sources.document:
                yield self._saved_entry(table, common, sources.document)
            elif given and given != ["theme"]:
                language = LetterOptions.among(options).language
                for title, words, note in self._lists(table, sources, language):
                    own = options | {"theme": None, "title": options.get("title") or title or None}
                    noted = replace(common, note=note or common.note)
                    yield from self._recipe_entry(table, noted, own, words, title)
            elif options.get("theme") or not needs_list:
                yield from self._recipe_entry(table, common, options)

    def _recipe_entry(
        self,
        table: TomlTable,
        common: EntryOptions,
        options: dict[str, object],
        words: WordList | None = None,
        title: str = "",
    ) -> Iterator[BookEntry]:
        """Yield the entry for these words and options, or record why there is none."""
        place = table.place() + (f", {quoted(title)}" if title else "")
        with self.mistakes.at(place):
            language = self.options.sheet_language
            recipe = recipe_for(KINDS[common.kind], words, options, table.folder, language)
            recipe.require_one_if_edit(common.copies)
            recipe.default_title = title_from(Path(table.values.get("list") or ""))
            self.notes += recipe.notes
            self.inputs += recipe.inputs
            yield BookEntry(place, recipe, common)

    def _saved_entry(self, table: TomlTable, common: EntryOptions, file: str) -> BookEntry:
        scoring = self._options(DictionaryOptions, *self._defaults, table)
        puzzle = open_puzzle(Path(file), scoring.own_dictionary())
        if common.copies > 1:
            raise InputError("a saved document is one puzzle, so leave out copies.")
        title = self._options(TitleOptions, table).title
        self.inputs += (input_path(file), *puzzle.inputs, *scoring.files())
        return BookEntry(table.place(), puzzle.relabelled(title), common)

    def _lists(
        self, table: TomlTable, sources: SourceOptions, language: str | None
    ) -> Iterator[TitledList]:
        """Yield each of a table's lists, with any title and note from its file or column."""
        reading = self._options(ReadOptions, *self._defaults, table)
        if sources.list:
            yield TitledList("", list_in_file(Path(sources.list), reading, language))
        elif sources.columns:
            path = Path(sources.columns)
            lists, notes = read_columns(read_bytes(path), sources.columns, reading, language)
            self.notes += notes
            self.inputs.append(input_path(path))
            yield from (each._replace(words=with_images(each.words, path.parent)) for each in lists)
        elif sources.folder:
            for file in self._list_files(Path(sources.folder)):
                with self.mistakes.at(table.place("folder")):
                    yield TitledList(title_from(file), list_in_file(file, reading, language))
        elif isinstance(sources.words, str):
            typed = typed_list(sources.words, "words", reading, language)
            yield TitledList("", with_images(typed, table.folder))
        elif sources.words is not None:
            yield TitledList("", wordlist_of(sources.words, language, table.folder))

    def _list_files(self, folder: Path) -> list[Path]:
        """Return a folder's word lists in order, and note the files that are not lists."""
        files = sorted(files_in(folder), key=_by_number) if is_folder(folder) else []
        lists = [file for file in files if file.suffix.lower() in SUFFIXES]
        if not lists:
            raise InputError(f"{folder} has no word lists. Put one in it for each puzzle.")
        others = (file for file in files if file not in lists and not IMAGE_FILE.search(file.name))
        self.notes += (f"Passed over {file}, which is not a list." for file in others)
        return lists
