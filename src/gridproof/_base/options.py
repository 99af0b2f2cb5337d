"""Declaring an option once, for the API, the command line, book files and the maker page.

A group of options is a frozen class whose fields are made by `option`:

    class CopyOptions(Options):
        copies: int = option(whole(1, 100), "Make N puzzles.", "N", default=1)

`CopyOptions.of({"copies": "3"})` reads what a user gave, or raises an error that names the option.
An option with `control=Control("Copies")` is shown in the maker page too.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import FrozenInstanceError, dataclass, field, fields
from enum import StrEnum
from os import PathLike, fspath
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, NoReturn, Self, TypeVar, cast, dataclass_transform

from . import limits
from .errors import InputError, quoted
from .geometry import Size

T = TypeVar("T")
SizeLike = int | str | tuple[int, int]
Parser = Callable[[object], T]  # raises ValueError with what the value should have been


class Section(StrEnum):
    """The parts of the maker's settings, in order, each with its heading."""

    TOP = ""  # above the words, and always in view
    SHEET = "The sheet"
    LAYOUT = "Size and layout, which make a new grid"
    MORE = "Hidden words and more"


class Control(NamedTuple):
    """How the maker page shows an option: as a menu of `choices`, or else a tick box or a field.

    `choices` gives each value's label, or is a function that returns those. The values of a switch
    are "true" and "false". The forms for reading a list and for a book have no sections.
    """

    label: str
    section: Section = Section.MORE
    unset: str = ""  # what it shows when the option is left out, such as "Automatic"
    choices: Mapping[str, str] | Callable[[], Mapping[str, str]] | None = None
    new_grid: bool = False  # A change starts the puzzle afresh, as any under LAYOUT does.


class Option(NamedTuple):
    """What the front ends know about one option."""

    parse: Parser[Any]
    help: str
    metavar: str = ""
    default: Any = None
    repeats: bool = False  # On the command line, the flag may be given more than once.
    names_file: bool = False  # It counts from a book file's folder, and no request may give it.
    built_in: Callable[[], Collection[str]] = tuple  # names that it takes in place of a file
    formats: tuple[str, ...] = ()  # the extensions that it affects, if not all that show a sheet
    control: Control | None = None  # The maker page shows only the options that have one.


def option(parse: Parser[T], help: str, metavar: str = "", **more: Any) -> T:
    """Declare a field of an `Options` class. `more` holds any other attributes of `Option`.

    The field's type is the parser's, which lets mypy compare the two.
    """
    about = Option(parse, help, metavar, **more)
    return field(default=cast(T, about.default), metadata={"option": about})


def choice(help: str, *names: str, **more: Any) -> str:
    """Declare an option that takes one of `names`, which by default are its control's choices."""
    names = names or tuple(more["control"].choices)
    return option(one_of(*names), help, "|".join(names), **more)


def flag(help: str, control: Control | None = None, default: bool = False, **more: Any) -> bool:
    """Declare an option that is on or off."""
    return option(switch, help, default=default, control=control, **more)


def labelled(names: Iterable[str]) -> dict[str, str]:
    """Return choices for a control, labelled by their own names: "Big top" for big-top."""
    return {name: name.replace("-", " ").capitalize() for name in names}


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Options:
    """A group of options, which cannot be changed. Each subclass is made a dataclass.

    They all share the methods below, because generating each one's own would slow every command.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _declared: ClassVar[dict[str, Option]] = {}
    _defaults: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # `dataclass` is slow to make one up.
        dataclass(init=False, repr=False, eq=False, kw_only=True)(cls)
        cls._declared = {each.name: each.metadata["option"] for each in fields(cls)}
        cls._defaults = {name: each.default for name, each in cls._declared.items()}

    def __init__(self, **values: object) -> None:
        object.__setattr__(self, "__dict__", self._defaults | values)
        if len(vars(self)) > len(self._defaults):
            raise TypeError(f"{type(self).__name__} has no {values.keys() - self._defaults}")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(name)

    def _values(self) -> tuple[object, ...]:
        return tuple(map(vars(self).get, self._declared))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Self:
        """Parse the given values, and refuse any unknown name. None stands for the default."""
        known, values = declared(cls), {}
        for name, value in given.items():
            if name not in known:
                raise InputError(f"There is no option {quoted(str(name))}. {suggest(name, known)}")
            if value is not None:
                values[name] = parsed(f"`{name}`", known[name].parse, value)
        return cls(**values)

    @classmethod
    def among(cls, given: Mapping[str, object]) -> Self:
        """Parse those of the given values that are this group's, and ignore the rest."""
        return cls.of({name: value for name, value in given.items() if name in cls._declared})

    @classmethod
    def require_no_files(cls, given: Mapping[str, object]) -> None:
        """Refuse any option that names a file, since a stranger's request may open none."""
        for name, option in declared(cls).items():
            value = given.get(name)
            if option.names_file and not (value is None or isinstance(value, dict)):
                if not option.built_in():
                    raise InputError(
                        f"A request cannot name a {name} file. Use the command line for that."
                    )
                parsed(name, one_of(*option.built_in()), value)

    def files(self, *except_for: str) -> list[Path]:
        """Return the files that the options name, which no output may replace."""
        named = (
            (option, getattr(self, name))
            for name, option in declared(type(self)).items()
            if option.names_file and name not in except_for
        )
        return [
            Path(file).absolute()
            for option, value in named
            for file in (value if option.repeats else [value])
            if isinstance(file, str) and file.lower() not in option.built_in()
        ]


def declared(group: type[Options]) -> dict[str, Option]:
    return group._declared


def parsed(label: str, parse: Parser[T], value: object) -> T:
    try:
        return parse(value)
    except ValueError as error:
        huge = isinstance(value, int) and value.bit_length() > 64
        shown = "that large" if huge else quoted(str(value))
        raise InputError(f"{label} cannot be {shown}. Give {error}.") from None


def suggest(name: object, names: Iterable[str]) -> str:
    from difflib import get_close_matches

    names = list(names)
    close = get_close_matches(str(name), names, 1, cutoff=0.72)
    return f'Did you mean "{close[0]}"?' if close else f"Choose from {', '.join(names)}."


def nearest(name: object, names: Iterable[str]) -> str:
    """Return a question that offers the closest name, when there are too many to list."""
    from difflib import get_close_matches

    return f'Did you mean "{get_close_matches(str(name)[:100], list(names), 1, cutoff=0)[0]}"?'


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def text(value: object) -> str:
    if not isinstance(value, str) or re.search("[\ud800-\udfff]", value):
        raise ValueError("text in UTF-8" if isinstance(value, str) else "text, in quotes")
    return value


def short_text(value: object) -> str:
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text(value)).split())
    if len(line) > limits.TITLE_CHARACTERS:
        raise ValueError(f"at most {limits.TITLE_CHARACTERS} characters")
    return line


def path(value: object) -> str:
    if not isinstance(value, str | PathLike):
        raise ValueError("a file's path")
    if re.search("[\b\t\n\f\r]", str(fspath(value))):
        raise ValueError("a path with / between its parts, since \\ starts an escape")
    return str(fspath(value))


def whole(least: int, most: int) -> Parser[int]:
    def parse(value: object) -> int:
        if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,20}", value.strip()):
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            raise ValueError(f"a whole number from {least:,} to {most:,}")
        return value

    return parse


def number(least: float, most: float) -> Parser[float]:
    def parse(value: object) -> float:
        if isinstance(value, str) and re.fullmatch(r"[0-9]*\.?[0-9]+", value):
            value = float(value)
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not least <= value <= most
        ):
            raise ValueError(f"a number from {least} to {most}")
        return float(value)

    return parse


def one_of(*choices: str) -> Parser[str]:
    def parse(value: object) -> str:
        if not isinstance(value, str) or value.lower() not in choices:
            raise ValueError("one of " + ", ".join(choices))
        return value.lower()

    return parse


def size_up_to(side: int) -> Parser[Size]:
    def parse(value: object) -> Size:
        sides = re.split("[xX×]", value) if isinstance(value, str) else value
        try:
            numbers = list(
                map(whole(1, side), sides if isinstance(sides, list | tuple) else [sides])
            )
            rows, columns = numbers * 2 if len(numbers) == 1 else numbers
        except ValueError:
            raise ValueError(f"a side from 1 to {side}, or ROWSxCOLUMNS such as 17x10") from None
        return Size(rows, columns)

    return parse


def texts(value: object) -> tuple[str, ...]:
    """Parse one text or several. Commas separate them too, as on the command line."""
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    items = value if isinstance(value, list | tuple) else [value]
    return tuple(part.strip() for item in items for part in text(item).split(",") if part.strip())


def pairs(value: object) -> tuple[tuple[str, str], ...]:
    """Parse a mapping, or `NAME=VALUE` texts, into pairs."""
    if isinstance(value, Mapping):
        return tuple((text(name), short_text(item)) for name, item in value.items())
    found = {}
    for item in map(text, value if isinstance(value, list | tuple) else [value]):
        # From the second character, since the name may be = itself.
        rest, equals, given = item[1:].partition("=")
        if not equals:
            raise ValueError("NAME=VALUE")
        found[item[0] + rest] = short_text(given)
    return tuple(found.items())
