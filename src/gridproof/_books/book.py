"""A whole book, from its file to its PDF."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from gridproof._core.chance import seed_of
from gridproof._core.errors import InputError, quoted
from gridproof._core.kinds import from_document
from gridproof._core.options import Option, declared, suggest, switch
from gridproof._core.progress import Progress
from gridproof._engine.options import SeedOptions
from gridproof._files.disk import Transaction, is_folder, real_path, require_writable
from gridproof._jobs.runner import Runner
from gridproof._lists.load import SUFFIXES
from gridproof._printing.book import Leaf, print_book, too_large
from gridproof._printing.interior import cover_for
from gridproof._printing.pages import require_page_count
from gridproof._sheets.options import InteriorOptions

from .bookfile import Mistakes, Table, read_tables
from .entries import INHERITED, EntryReader
from .making import make_puzzles
from .saving import require_room_for_documents, save_documents
from .sources import title_from


class BookOptions(InteriorOptions, SeedOptions, total=False):
    strict: Annotated[bool, Option(switch, "Fail if a printer's rule is not met.", default=False)]


class Summary(NamedTuple):
    puzzles: int
    pages: int
    cover: str
    written: list[Path]


def _tables(source: Path) -> tuple[Table, list[Table]]:
    """A folder of lists, or a spreadsheet, is a book of one entry."""
    if is_folder(source) or source.suffix.lower() in SUFFIXES:
        key, name = "folder" if is_folder(source) else "columns", real_path(source).name
        return Table({"title": title_from(Path(name))}), [Table({key: str(source)}, name)]
    return read_tables(source)


def make_book(
    source: Path,
    output: Path,
    documents: Path | None,
    overrides: Mapping[str, Any],
    runner: Runner,
    say: Callable[[str], None],
    progress: Progress,
) -> Summary:
    """`overrides` take the place of keys at the top of the file."""
    if output.suffix.lower() != ".pdf":
        raise InputError(f"A book is a PDF, so end {output} in .pdf.")
    require_writable(output)
    top, tables = _tables(source)
    folder = source.parent if tables[0].name.startswith("puzzle ") else Path()
    if isinstance(top.values.get("font"), str):
        top.values["font"] = str(folder / top.values["font"])
    top = Table(
        top.values | dict(overrides), "", {k: n for k, n in top.lines.items() if k not in overrides}
    )
    mistakes, known = Mistakes(str(source)), [*declared(BookOptions), *sorted(INHERITED), "puzzles"]
    for key in (key for key in top.values if key not in known):
        mistakes.add(
            top.place(key), InputError(f"a book has no key {quoted(key)}. {suggest(key, known)}")
        )
    settings, reader = mistakes.settings(BookOptions, top), EntryReader(folder, top, mistakes)
    if documents:
        require_room_for_documents(documents, top.values.get("title"))
    entries = [entry for table in tables for entry in reader.entries(table)]
    for note in dict.fromkeys(reader.notes):
        say(note)
    with mistakes.at(""):
        require_page_count(sum(entry.settings["copies"] for entry in entries))
    mistakes.raise_any()

    seed = seed_of(settings["seed"])
    if settings["seed"] is None and not all(isinstance(entry.maker, dict) for entry in entries):
        say(
            f"Seed {seed}. Put seed = {seed} in the book file, or give --seed, to keep "
            "these puzzles."
        )
    made = make_puzzles(entries, seed, runner, mistakes, progress)
    leaves, section = [], ""
    for entry, document, _ in made:
        section = section if entry.settings["section"] is None else entry.settings["section"]
        look = settings | entry.settings | {"dictionary": entry.dictionary}
        leaves.append(Leaf(from_document(document), look, section, entry.place))
    for problem in too_large(leaves, settings):
        mistakes.add("", InputError(problem))
    mistakes.raise_any()
    for note in dict.fromkeys(
        f"{each.entry.place}: {note}" for each in made for note in each.notes
    ):
        say(note)

    pdf, pages, broken_rules = print_book(leaves, settings)
    for rule in dict.fromkeys(broken_rules):
        mistakes.add("", InputError(rule)) if settings["strict"] else say(f"Warning: {rule}")
    mistakes.raise_any()
    with Transaction() as transaction:
        transaction.write(output, [pdf])
        if documents:
            own = {k: v for k, v in top.values.items() if k in declared(InteriorOptions)}
            save_documents(
                made, [leaf.section for leaf in leaves], own, settings, documents, transaction
            )
    return Summary(len(made), pages, cover_for(settings["trim"], pages), transaction.paths)
