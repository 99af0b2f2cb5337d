"""The commands for weeks, lists, books, saved puzzles, the maker page and what is built in."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from gridproof._api.documents import read_documents
from gridproof._api.week import OPTIONS as WEEK_OPTIONS
from gridproof._api.week import Week
from gridproof._base.errors import InputError, counted
from gridproof._base.options import Options, declared, number, option, whole
from gridproof._base.workers import Runner, RunOptions, all_cores
from gridproof._books.book import make_book, require_outputs
from gridproof._books.options import BookOptions, ExtraOptions, KindOptions
from gridproof._kinds import plain_kinds
from gridproof._kinds.wordsearch.shapes import drawings, open_shape
from gridproof._output import style
from gridproof._output.text import printable
from gridproof._packs.folder import is_pack, proven_pack
from gridproof._puzzle.options import ClueOptions, CopyOptions, ListOptions, TitleOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words import blocklists, collections, wording
from gridproof._words import themes as shipped
from gridproof._words.clue_bank import with_suggestions
from gridproof._words.languages import LANGUAGES, RULES, SCRIPT_RULES
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import BanOptions, DictionaryOptions, LetterOptions
from gridproof._words.pictures import emoji_in

from .console import note, note_seed, note_written, progress_bar, tracked
from .flags import (
    GroupedCommand,
    flags,
    folder_flag,
    list_arguments,
    options_of,
    output_flags,
    present,
    wordlist_from,
)
from .puzzles import deliver, requested_paths

# Where kinds describe one option differently, the help of a book's default kind is shown.
_KIND_GROUPS = [kind.option_group for kind in reversed(plain_kinds().values())]


@click.command(epilog="Example: gridproof book book.toml --documents puzzles -o interior.pdf")
@click.argument("source", metavar="[BOOK.toml|FOLDER|SPREADSHEET]", type=Path, required=False)
@click.option("-o", "--output", metavar="FILE.pdf", required=True, type=Path, help="The interior.")
@click.option(
    "--documents", metavar="DIR", type=Path, help="Save the puzzles too, to reprint from."
)
@flags(ExtraOptions, BookOptions, KindOptions, CopyOptions)
@flags(*_KIND_GROUPS, only=("size", "directions", "language", "pick", "level", "pictures"))
@flags(ReadOptions, only=("sheet", "encoding", "skip"))
@flags(RunOptions)
def book(source: Path | None, output: Path, documents: Path | None, **given: Any) -> None:
    """Make a print-ready book from a --collection, a book file, a folder or a spreadsheet.

    A flag takes the place of the same key at the top of the book file.
    """
    extras = options_of(ExtraOptions, given)
    require_outputs(output, extras, documents)
    options = {k: v for k, v in present(given).items() if k not in declared(ExtraOptions)}
    options.setdefault("jobs", all_cores())
    with progress_bar("Making the book") as progress:
        made = make_book(source, progress=progress, on_note=note, **options)
    written = made.save(output, documents=documents, on_note=note, **vars(extras))
    print(f"{counted(len(made.puzzles), 'puzzle')}, {made.pages:,} pages.")
    advice = "" if extras.cover else " To make one, give --cover cover.pdf."
    print(f"A cover for this book measures {made.cover_size}.{advice}")
    note_written(written)


@click.command(
    cls=GroupedCommand, epilog="Example: gridproof render puzzle.json --paper a4 -o sheet.pdf"
)
@click.argument("files", metavar="FILE...|PACK", nargs=-1, required=True)
@output_flags()
@flags(TitleOptions, DictionaryOptions, RunOptions)
def render(files: tuple[str, ...], **given: Any) -> None:
    """Check saved puzzles or a pack again, and print them in any format."""
    scoring, paths = options_of(DictionaryOptions, given), requested_paths(given, len(files))
    dictionary, title = scoring.own_dictionary(), options_of(TitleOptions, given).title
    only_file = files[0] if len(files) == 1 else None

    def relabelled(puzzle: Puzzle) -> Puzzle:
        return puzzle.relabelled(title, inputs=scoring.files())

    if only_file and is_pack(only_file):
        with Runner(options_of(RunOptions, given)) as runner:
            pack = proven_pack(only_file, runner, dictionary)
        stages = list(map(relabelled, pack._puzzles()))
        deliver(stages, paths, given, pack._writers())
    else:
        documents = (document for file in files for document in read_documents(file))
        puzzles = (document.with_dictionary(dictionary).opened() for document in documents)
        deliver(map(relabelled, puzzles), paths, given, source=only_file)


@click.command(
    cls=GroupedCommand, epilog="Example: gridproof week words.txt --suggest-clues -o week.pdf"
)
@list_arguments
@flags(ListOptions, BanOptions, CopyOptions, only=(*WEEK_OPTIONS, "copies"))
@output_flags()
@flags(ReadOptions, RunOptions)
def week(**given: Any) -> None:
    """Make a week of different sheets from LIST, from recognising its words to using them."""
    wanted = options_of(CopyOptions, given).copies
    own = {name: value for name, value in present(given).items() if name in WEEK_OPTIONS}
    listed = wordlist_from(given, options_of(LetterOptions, given).language)
    plan = Week(listed, own, sheet_language=given["sheet_language"])
    paths = requested_paths(given, plan.count(wanted))
    note(*plan.notes)
    note_seed(own.get("seed"), plan.seed)
    with Runner(options_of(RunOptions, given)) as runner:
        sheets = list(tracked(plan.make(wanted, runner), plan.count(wanted), "Making sheets"))
    deliver(sheets, paths, given)


@click.command(epilog="Example: gridproof words list.docx --suggest-clues > list.tsv")
@list_arguments
@click.option("--json", "as_json", is_flag=True, help="Print the entries as a JSON array.")
@flags(ClueOptions, LetterOptions, only=("suggest_clues", "language"))
@flags(ReadOptions)
def words(as_json: bool, **given: Any) -> None:
    """Print LIST as it is read: an entry on each line, with a tab before its clue."""
    language = options_of(LetterOptions, given).language
    if (listed := wordlist_from(given, language)) is None:
        raise InputError('Give the list: a file, or --words "cat,dog,owl".')
    if given["suggest_clues"]:
        listed = with_suggestions(listed, language)
    note(*listed.notes)
    if as_json:
        entries = [item._asdict() for item in listed.items]
        shown = ("text", "clue", "sentence", "picture")
        print(json.dumps([{n: e[n] for n in shown if e[n]} for e in entries], ensure_ascii=False))
        return
    for item in listed.items:
        clue = item.clue or emoji_in(item.picture or "") or ""
        print("\t".join(map(printable, [item.text, clue, item.sentence or ""])).rstrip("\t"))


class ServeOptions(Options):
    port: int = option(whole(0, 65535), "0 picks a free one.", "N", default=8000)
    timeout: float = option(number(0.1, 3600), "The limit for one job.", "SECONDS", default=60)


@click.command(epilog="Example: gridproof serve --port 8080")
@flags(ServeOptions)
def serve(**given: Any) -> None:
    """Run the maker page on this computer, for this computer only."""
    from gridproof._maker import server

    def announce(address: str) -> None:
        print(address, flush=True)
        note("Open that address in a browser. Press Ctrl-C to stop.")

    options = options_of(ServeOptions, given)
    with suppress(KeyboardInterrupt):  # That is how a server is meant to end.
        server.serve(options.port, options.timeout, announce)


@click.command(epilog="Example: gridproof site --runtime node_modules/pyodide -o site")
@click.option(
    "--runtime", metavar="DIR", type=Path, help="Host this copy of Pyodide, not its CDN's."
)
@click.option(
    "--wheels", metavar="DIR", type=Path, help="Take Pyodide's wheels from here, not through pip."
)
@folder_flag
def site(runtime: Path | None, wheels: Path | None, folder: Path) -> None:
    """Write the maker page as static files, which do all their work in the visitor's browser."""
    from gridproof._maker.site import write_site

    write_site(folder, runtime, wheels, note)
    note(f"Wrote {folder}. Put it on any web host, or try it: python -m http.server -d {folder}")


@click.command(epilog="Example: gridproof languages")
def languages() -> None:
    """List the languages, and the spelling rules that --rule and --no-rule name."""
    print(f"{'Code':6}{'Language':21}{'Block list':12}{'Wording':9}Rules of its own")
    for code, language in sorted(LANGUAGES.items()):
        codes, rules = {code, code.partition("-")[0]}, ", ".join(language.rules)
        blocked = "yes" if codes.intersection(blocklists.available()) else "no"
        worded = "yes" if codes.intersection(wording.available()) else "no"
        print(f"{code:6}{language.name:21}{blocked:12}{worded:9}{rules}".rstrip())
    print("\nRules (those with * are on for every language)")
    for name, rule in RULES.items():
        print(f"{'*' if name in SCRIPT_RULES else ' '} {name:18}{rule.about}")


@click.command(epilog="Example: gridproof themes farm")
@click.argument("name", required=False)
@click.option("--collections", "of_collections", is_flag=True, help="List the collections.")
def themes(name: str | None, of_collections: bool) -> None:
    """List the built-in word lists or a collection's lists, or print the words of one."""
    if of_collections:
        if name:
            raise InputError("Give a NAME or --collections, but not both.")
        print(*collections.names(), sep="\n")
        return
    if name and name.lower() in collections.names():
        for each, topic in collections.lists_of(name.lower()).items():
            print(f"{each:46}{len(topic.words):3} words  {topic.section}: {topic.title}")
        return
    if chosen := ListOptions.of({"theme": name or None}).theme:
        for word, clue in shipped.theme(chosen).words:
            print(f"{word}: {clue}" if clue else word)
        return
    for each in shipped.names():
        print(f"{each:14}{len(shipped.theme(each).words):3} words  {shipped.theme(each).title}")


@click.command(epilog="Example: gridproof shapes heart")
@click.argument("name", required=False)
def shapes(name: str | None) -> None:
    """List the built-in shapes, or print one as a mask that you can edit."""
    shape = open_shape(name) if name else None
    print("\n".join(shape.mask(shape.size_at(shape.least)) if shape else drawings()))


@click.command(epilog="Example: gridproof styles plain > mine.toml")
@click.argument("name", required=False, type=click.Choice(style.names()))
def styles(name: str | None) -> None:
    """List the built-in styles, or print one as a file that you can edit."""
    for each in [name] if name else style.names():
        text = (style.FOLDER / f"{each}.toml").read_text("utf-8")
        print(text.rstrip() if name else f"{each:10}{text[2:].partition('.')[0]}")


ALL = (week, words, book, render, serve, site, languages, themes, shapes, styles)
