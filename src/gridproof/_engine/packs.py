"""From proven boards to a checked pack."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridproof import _checker
from gridproof._checker import Report
from gridproof._core.geometry import Size
from gridproof._core.pack import Stage, catalog
from gridproof._core.puzzle import Document
from gridproof._kinds.blocks.tray import lay_out
from gridproof._kinds.blocks.value import Board
from gridproof._kinds.blocks.walks import walks
from gridproof._language.dictionary import Dictionary
from gridproof._packs import order
from gridproof._packs.scale import WEIGHTS, measures_of, rating_of, scale_of, tier_of

from .checking import as_input_error, require_proven


class Pack(NamedTuple):
    catalog: Document
    boards: dict[str, Document]  # by file name, in the campaign's order
    dictionary: Dictionary
    notice: str


def with_tray(document: Document) -> Document:
    return document | {"tray": lay_out(Board.from_document(document)).to_document()}


def with_walks(document: Document, dictionary: Dictionary) -> Document:
    return document | {"rating": walks(Board.from_document(document), dictionary.words)}


def rated(
    documents: Sequence[Document], scale: Document | None = None
) -> tuple[list[Document], Document]:
    """Boards that have their walks, rated against a frozen scale or against one another."""
    measures = [measures_of(Board.from_document(d), d["rating"]["walk"]) for d in documents]
    scale = scale or scale_of(measures)
    values = [rating_of(each, scale) for each in measures]
    return [
        document | {"rating": {"value": value, "tier": tier_of(value, scale)} | _walks(document)}
        for document, value in zip(documents, values, strict=True)
    ], scale


def _walks(document: Document) -> Document:
    return {name: walk for name, walk in document["rating"].items() if name.endswith("walk")}


def _level(document: Document) -> order.Level:
    size = Size(len(document["grid"]), len(document["grid"][0]))
    return order.Level(round(10 * document["rating"]["value"]), document["id"], size)


def can_grow(pack: Pack) -> bool:
    """Another program's pack may be proven without the fields that an extension builds on."""
    scale = pack.catalog.get("scale", {})
    frozen = "tiers" in scale and WEIGHTS.keys() <= scale.get("tables", {}).keys()
    return frozen and all(
        "id" in b and "value" in b.get("rating", ()) for b in pack.boards.values()
    )


def assemble(
    documents: Sequence[Document],
    dictionary: Dictionary,
    dropped: Counter[str],
    old: Pack | None = None,
    **records: object,
) -> Pack:
    """Old stages keep their places, ids and ratings; the new ones follow them."""
    documents, scale = rated(documents, old.catalog["scale"] if old else None)
    by_id = {document["id"]: document for document in documents}
    stages = list(old.catalog["stages"]) if old else []
    boards = dict(old.boards) if old else {}
    for level, bent in order.ordered(
        list(map(_level, boards.values())), list(map(_level, documents))
    ):
        rating = by_id[level.id]["rating"]
        stage = Stage(level.id, rating["value"], rating["tier"], order.tone_of(len(stages)), bent)
        stages.append(stage.to_document())
        boards[stages[-1]["file"]] = by_id[level.id]
    dropped = dropped + Counter(old.catalog.get("dropped", {}) if old else {})
    records |= {"dictionary": dictionary.hash, "ordering": order.VERSION, "scale": scale}
    document = catalog(stages, **records, dropped=dict(sorted(dropped.items())))
    kept = (
        {name: value for name, value in old.catalog.items() if name not in document} if old else {}
    )
    pack = Pack(document | kept, boards, dictionary, old.notice if old else dictionary.notice)
    require_proven(
        check_catalog(pack.catalog, boards, dictionary, "The pack"), "The pack (please report this)"
    )
    return pack


def stage_files(catalog: object, source: str) -> list[str]:
    with as_input_error(source):
        return _checker.stage_files(catalog)


def check_catalog(
    catalog: object, boards: Mapping[str, object], dictionary: Dictionary, source: str
) -> Report:
    """The claims that span the pack. Each board's own are checked with that board."""
    with as_input_error(source):
        return _checker.check_pack(catalog, boards, dictionary.hash)
