"""Flags, built from the options' one declaration."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from gridproof._base.errors import InputError, flag_of
from gridproof._base.options import Option, Options, declared, switch
from gridproof._base.workers import RunOptions
from gridproof._kinds import output_suffixes
from gridproof._output.options import SheetOptions
from gridproof._puzzle.recipe import Kind
from gridproof._words.lists.given import list_in_file, typed_list, with_images
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import LetterOptions
from gridproof._words.wordlist import WordList

F = TypeVar("F", bound=Callable[..., Any])
OptionsT = TypeVar("OptionsT", bound=Options)
Given = Mapping[str, Any]  # what click parsed, by option

folder_flag = click.option(
    "-o", "--output", "folder", metavar="DIR", required=True, type=Path, help="The folder to write."
)


class _OffByDefault(click.Option):
    """A switch whose --no- form only overrules a saved puzzle, so the help leaves that out."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str]:
        return self.opts[0], self.help or ""


def _flag(name: str, option: Option) -> Callable[[F], F]:
    """Return the decorator for one option's flag. It gives None if the flag is left out."""
    flag = flag_of(name)
    if option.parse is switch:
        kind = _OffByDefault if option.default is False else click.Option
        names = f"{flag}/--no-{flag[2:]}"
        return click.option(names, name, cls=kind, default=None, help=option.help)
    shown = isinstance(option.default, str | int) and option.default
    help = f"{option.help} [default: {option.default}]" if shown else option.help
    return click.option(flag, name, metavar=option.metavar, multiple=option.repeats, help=help)


def flags(*groups: type[Options], only: tuple[str, ...] = ()) -> Callable[[F], F]:
    """Return a decorator that adds a flag for each of the groups' options, or `only` some."""
    options = {name: option for group in groups for name, option in declared(group).items()}

    def decorate(command: F) -> F:
        for name in reversed(only or options):
            command = _flag(name, options[name])(command)
        return command

    return decorate


def present(given: Given) -> dict[str, Any]:
    """Return just the flags that the user typed."""
    return {name: value for name, value in given.items() if value not in (None, ())}


def options_of(group: type[OptionsT], given: Given) -> OptionsT:
    return group.among(present(given))


def output_flags(*kinds: Kind) -> Callable[[F], F]:
    """Return a decorator that adds -o, --key and the sheet's flags, for these kinds or for any."""
    suffixes = " ".join(output_suffixes(kinds))
    help = f"Write {suffixes}. May repeat. Without it, print to the terminal."
    output = click.option("-o", "--output", "outputs", metavar="FILE", multiple=True, help=help)
    help = "Short for --keys after, or --keys none."
    key = click.option("--key/--no-key", default=None, help=help)
    return lambda command: output(key(flags(SheetOptions)(command)))


def sheet_options(given: Given) -> dict[str, Any]:
    """Return the sheet options that were given, with --key spelled out as `keys`."""
    keys = {} if given["key"] is None else {"keys": "after" if given["key"] else "none"}
    return keys | {k: v for k, v in present(given).items() if k in declared(SheetOptions)}


def list_arguments(command: F) -> F:
    """Add the LIST argument, and --words to stand in for it."""
    words = click.option("--words", metavar='"A,B,C"', help="The words, in place of LIST.")
    return click.argument("list", required=False)(words(command))


def wordlist_from(given: Given, language: str | None) -> WordList | None:
    """Return the list in the LIST file or in --words, or None if neither was given."""
    file, words, reading = given["list"], given["words"], options_of(ReadOptions, given)
    if file is not None and words is not None:
        raise InputError('Give the words one way: as a file, or as --words "cat,dog,owl".')
    if file is not None:
        return list_in_file(file, reading, language)
    if words is None:
        return None
    return with_images(typed_list(words, "--words", reading, language), Path())


FIRST, REST = "Most people need only these", "The puzzle"
SECTIONS = {
    FIRST: tuple(
        """kind words letters theme stages title activity suggest_clues level copies style paper
        outputs folder help""".split()
    ),
    REST: (),
    "The sheet": (*declared(SheetOptions), "key"),
    "Spelling": tuple(declared(LetterOptions)),
    "If the list is not read as you meant": tuple(declared(ReadOptions)),
    "Long runs": tuple(declared(RunOptions)),
}


class GroupedCommand(click.Command):
    """A command whose help lists its flags under the headings of `SECTIONS`."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {heading: [] for heading in SECTIONS}
        for parameter in self.get_params(ctx):
            heading = next((h for h, names in SECTIONS.items() if parameter.name in names), REST)
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                rows[heading].append(row)
        for heading in filter(rows.get, rows):
            with formatter.section(heading):
                formatter.write_dl(rows[heading])
