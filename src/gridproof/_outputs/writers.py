"""The table of output formats. A writer turns proven documents into the parts of its files."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from gridproof._core import limits
from gridproof._core.errors import InputError
from gridproof._core.kinds import from_document
from gridproof._core.options import Settings
from gridproof._core.puzzle import Document, Puzzle
from gridproof._engine.packs import with_tray
from gridproof._exchange import EXPORTERS
from gridproof._files.documents import json_file, json_line
from gridproof._player.page import campaign_page, game_page
from gridproof._sheets.kinds import page_of
from gridproof._sheets.text import page_text

if TYPE_CHECKING:
    from gridproof._printing.typeset import Format


class Part(NamedTuple):
    """One file. `ending` goes after the stem of the name that was asked for: "-key"."""

    ending: str
    chunks: Iterable[bytes]


Writer = Callable[[Iterable[Document], Settings], Iterator[Part]]


def _numbers(documents: Iterable[Document]) -> Iterator[tuple[int | None, Document]]:
    """A puzzle by itself has no number."""
    documents = iter(documents)
    first = list(islice(documents, 2))
    if len(first) == 1:
        yield None, first[0]
    else:
        yield from enumerate(chain(first, documents), 1)


def numbered(documents: Iterable[Document]) -> Iterator[tuple[int | None, Puzzle]]:
    return ((number, from_document(document)) for number, document in _numbers(documents))


def _files(settings: Settings, default: str) -> dict[str, list[bool]]:
    """For each file's ending, its pages: False is the puzzle and True is the key."""
    return {
        "after": {"": [False, True]},
        "separate": {"": [False], "-key": [True]},
        "none": {"": [False]},
        "only": {"": [True]},
    }[settings["keys"] or default]


def text_pages(
    documents: Iterable[Document], settings: Settings, keys: list[bool]
) -> Iterator[str]:
    between = ""
    for number, puzzle in numbered(documents):
        for key in keys:
            yield between + page_text(puzzle, page_of(puzzle, settings, key, number), key)
            between = "\n\n"


def terminal_text(documents: Iterable[Document], settings: Settings) -> Iterator[str]:
    keys = [key for pages in _files(settings, "none").values() for key in pages]
    return text_pages(documents, settings, keys)


def _txt(documents: Iterable[Document], settings: Settings) -> Iterator[Part]:
    files = _files(settings, "none")
    documents = list(documents) if len(files) > 1 else documents
    for ending, keys in files.items():
        yield Part(ending, map(str.encode, text_pages(documents, settings, keys)))


def _pdf(documents: Iterable[Document], settings: Settings) -> Iterator[Part]:
    from gridproof._printing.pages import print_pages

    puzzles = list(numbered(islice(documents, limits.PAGES + 1)))
    for ending, keys in _files(settings, "after").items():
        pages = [
            partial(page_of, p, settings, key, number) for key in keys for number, p in puzzles
        ]
        yield Part(ending, print_pages(pages, settings, "pdf"))


def _images(format: "Format", documents: Iterable[Document], settings: Settings) -> Iterator[Part]:
    from gridproof._printing.pages import print_pages

    keys = [key for pages in _files(settings, "none").values() for key in pages]
    for number, puzzle in numbered(documents):
        for key in keys:
            ending = (f"-{number}" if number else "") + ("-key" if key and len(keys) > 1 else "")
            images = print_pages(
                [partial(page_of, puzzle, settings, key, number)], settings, format
            )
            for page, image in enumerate(images, 1):
                yield Part(ending + (f"-page{page}" if page > 1 else ""), [image])


def _one_each(
    export: Callable[[Puzzle], bytes], documents: Iterable[Document], settings: Settings
) -> Iterator[Part]:
    for number, puzzle in numbered(documents):
        yield Part(f"-{number}" if number else "", [export(puzzle)])


def _html(documents: Iterable[Document], settings: Settings) -> Iterator[Part]:
    playable = (
        d if d["kind"] != "blocks" or {"at", "size"} <= set(d.get("tray", ())) else with_tray(d)
        for d in documents
    )
    if catalog := settings.get("catalog"):
        yield Part("", [campaign_page(catalog, list(playable), settings)])
        return
    for number, document in _numbers(playable):
        yield Part(f"-{number}" if number else "", [game_page(document, settings)])


def _json(documents: Iterable[Document], settings: Settings) -> Iterator[Part]:
    first, *others = islice(documents, 2)
    require_single(1 + len(others))
    yield Part("", [json_file(first)])


def _jsonl(documents: Iterable[Document], settings: Settings) -> Iterator[Part]:
    yield Part("", map(json_line, documents))


def require_single(count: int) -> None:
    if count > 1:
        raise InputError("A .json file holds one puzzle. For several, write a .jsonl file.")


def require_room(suffix: str, count: int, settings: Settings) -> None:
    """Refuse at once what would otherwise be refused after all the work."""
    if suffix == ".json":
        require_single(count)
    elif suffix == ".pdf":
        from gridproof._printing.pages import require_page_count

        require_page_count(count * len(_files(settings, "after")[""]))


WRITERS: dict[str, Writer] = {
    ".pdf": _pdf,
    ".png": partial(_images, "png"),
    ".svg": partial(_images, "svg"),
    ".html": _html,
    ".txt": _txt,
    ".json": _json,
    ".jsonl": _jsonl,
    **{suffix: partial(_one_each, export) for suffix, export in EXPORTERS.items()},
}
