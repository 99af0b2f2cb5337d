"""Flags, built from the options' one declaration."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from gridproof._api.inputs import dictionary_in, read_words
from gridproof._core.errors import InputError
from gridproof._core.options import Option, Settings, declared, flag_of, resolve, subset, switch
from gridproof._engine.options import DictionaryOptions
from gridproof._language.dictionary import Dictionary
from gridproof._language.wordlist import WordList
from gridproof._lists.load import typed_list
from gridproof._lists.options import ReadOptions
from gridproof._outputs.writers import WRITERS
from gridproof._sheets.options import SheetOptions

F = TypeVar("F", bound=Callable[..., Any])
Given = Mapping[str, Any]


def _flag(name: str, option: Option) -> Callable[[F], F]:
    flag = flag_of(name)
    if option.parse is switch:
        names = flag if option.default is False else f"{flag}/--no-{flag[2:]}"
        return click.option(names, name, is_flag=True, default=None, help=option.help)
    default = (
        f" [default: {option.default}]"
        if isinstance(option.default, str | int) and option.default
        else ""
    )
    return click.option(
        flag, name, metavar=option.metavar, multiple=option.repeats, help=option.help + default
    )


def _flags(options: Mapping[str, Option]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for name, option in reversed(list(options.items())):
            command = _flag(name, option)(command)
        return command

    return decorate


def flags(*groups: type) -> Callable[[F], F]:
    return _flags({name: option for group in groups for name, option in declared(group).items()})


def some_flags(group: type, *names: str) -> Callable[[F], F]:
    return _flags({name: declared(group)[name] for name in names})


def present(given: Given) -> dict[str, Any]:
    return {name: value for name, value in given.items() if value not in (None, ())}


def settings_of(group: type, given: Given) -> Settings:
    return resolve(group, subset(group, present(given)))


def output_flags(command: F) -> F:
    command = flags(SheetOptions)(command)
    command = click.option(
        "--key/--no-key", default=None, help="Short for --keys after, or --keys none."
    )(command)
    return click.option(
        "-o",
        "--output",
        "outputs",
        metavar="FILE",
        multiple=True,
        help=f"Write {' '.join(WRITERS)}. May repeat. Without it, print to the terminal.",
    )(command)


def sheet_settings(given: Given) -> Settings:
    settings = settings_of(SheetOptions, given)
    if given["key"] is not None and not settings["keys"]:
        settings["keys"] = "after" if given["key"] else "none"
    return settings


def dictionary_from(given: Given) -> Dictionary | None:
    return dictionary_in(subset(DictionaryOptions, present(given)))


def wordlist_from(given: Given, language: str | None) -> WordList | None:
    """The list from the LIST argument or from --words."""
    file, words = given["list"], given["words"]
    if file is None and words is None:
        return None
    if file is not None and words is not None:
        raise InputError('Give the words one way: as a file, or as --words "cat,dog,owl".')
    if file is not None:
        return read_words(file, language=language, **subset(ReadOptions, given))
    return typed_list(words, "--words", settings_of(ReadOptions, given))
