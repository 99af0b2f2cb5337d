"""The proof of a pack: what its catalog says is true of its boards."""

from collections.abc import Hashable, Mapping

from ..blocks.entries import read_entries
from ..blocks.proof import read_blocks
from ..blocks.rating import Rating, read_rating, read_value
from ..common import fields
from ..common.fields import MalformedError, Record, read_header
from ..common.hashes import id_of
from ..common.later_fields import later_field
from ..common.report import Fault, Findings, Report, quote
from ..common.words import answer_key, read_words
from ..kinds import KINDS
from ..wordsearch.proof import MAX_WORDS
from .catalog import Stage, StoredBoard, read_stages
from .ordering import check_bent_rules, check_tones
from .scale import check_own_ratings, check_scale, read_retired, read_scale


def check_pack(catalog: object, boards: Mapping[str, object], dictionary_hash: str) -> Report:
    """Prove or refute every claim in a catalog. Raises MalformedError if it isn't one.

    `boards` maps the name of each board file in the pack to its parsed JSON. The boards
    themselves aren't proven here: run `check` on each as well.
    """
    record = Record(catalog)
    stages = read_stages(record)
    claimed_hash = record.optional("dictionary", fields.string)
    scale = record.optional("scale", read_scale)
    ordering = record.optional("ordering", fields.positive)
    record.optional("dropped", fields.map_of(fields.any_integer))

    found = Findings()
    kind = later_field(record, "stage_kind", fields.one_of(*KINDS), found) or "blocks"
    featured = later_field(record, "featured", fields.list_of(fields.string), found)
    retired = later_field(record, "retired", fields.list_of(read_retired), found) or []
    check_dictionary(claimed_hash, dictionary_hash, found)
    stored = check_files(kind, stages, boards, found)
    firsts: dict[Hashable, Stage] = {}
    for stage, board in zip(stages, stored, strict=True):
        check_no_repeats(stage, board, firsts, found)
        if board:
            check_stage_matches_board(stage, board, found)
        if board and featured is not None:
            check_featured(stage, board, set(featured), found)
    if kind != "blocks":
        check_own_ratings(stages, stored, found)
    elif scale:
        check_scale(scale, stages, stored, retired, found)
    check_tones(ordering, stages, found)
    check_bent_rules(ordering, stages, stored, found)
    return found.report()


def check_dictionary(claimed: str | None, actual: str, found: Findings) -> None:
    if claimed is not None and claimed.lower() != actual:
        message = (
            f"dictionary.txt is the wrong dictionary: the pack was made with "
            f"{quote(claimed)}, but this one is {quote(actual)}."
        )
        found.faults.add(Fault("wrong-dictionary", message))


def check_files(
    kind: str, stages: list[Stage], files: Mapping[str, object], found: Findings
) -> list[StoredBoard | None]:
    """Returns each stage's board, or None where there is a fault instead."""
    boards = [_load_board(kind, stage, files, found) for stage in stages]
    for name in sorted(files.keys() - {stage.file for stage in stages}):
        found.faults.add(Fault("stray-file", f"No stage names the file {quote(name)}."))
    return boards


def _load_board(
    kind: str, stage: Stage, files: Mapping[str, object], found: Findings
) -> StoredBoard | None:
    if stage.file not in files:
        found.faults.add(stage.fault("missing-file", "names a file that is missing from the pack"))
        return None
    try:
        document = Record(files[stage.file])
        read_header(document, kind)
        grid = document.required("grid", fields.grid)
        if kind == "blocks":
            blocks, entries = read_blocks(document, grid), read_entries(document, Findings())
            featured = tuple(entry.text for entry in entries if entry.featured)
            true_id = id_of(kind, grid, sorted(blocks))
            return StoredBoard(true_id, grid, read_rating(document), blocks, featured)
        true_id = id_of(kind, grid, answer_key(read_words(document, grid, MAX_WORDS)))
        value = (document.optional("rating", Record) or Record({})).optional("value", read_value)
        return StoredBoard(true_id, grid, Rating(value, None, {}, {}))
    except MalformedError as error:
        name = "block board" if kind == "blocks" else kind
        found.faults.add(Fault("not-a-board", f"Stage {stage.label} isn't a {name}: {error}"))
        return None


def check_featured(stage: Stage, board: StoredBoard, listed: set[str], found: Findings) -> None:
    for text in board.featured:
        if text not in listed:
            predicate = f"features {quote(text)}, which isn't one of the pack's featured words"
            found.faults.add(stage.fault("not-featured", predicate))


def check_no_repeats(
    stage: Stage, board: StoredBoard | None, firsts: dict[Hashable, Stage], found: Findings
) -> None:
    """`firsts` has the first stage with each id, file and grid so far. This one's are added."""

    def repeats(what: str, value: Hashable, aside: str = "") -> bool:
        first = firsts.setdefault((what, value), stage)
        if first is not stage:
            predicate = f"has the same {what} as stage {first.label}{aside}"
            found.faults.add(stage.fault(f"repeated-{what}", predicate))
        return first is not stage

    if stage.id is not None:
        repeats("id", stage.id)
    if not repeats("file", stage.file) and board:
        rows = tuple(tuple((cell or "").upper() for cell in row) for row in board.grid)
        columns = tuple(zip(*rows, strict=True))
        repeats("grid", min(rows, columns), ", or its transpose")


def check_stage_matches_board(stage: Stage, board: StoredBoard, found: Findings) -> None:
    if stage.id is not None and stage.id != board.id:
        predicate = f"has the id {quote(stage.id)}, but its board's is '{board.id}'"
        found.faults.add(stage.fault("wrong-id", predicate))
    for name, listed, stored in (
        ("rating", stage.rating, board.rating.value),
        ("tier", stage.tier, board.rating.tier),
    ):
        if listed is not None and stored is not None and listed != stored:
            predicate = f"has the {name} {listed} in the catalog, but {stored} in its file"
            found.faults.add(stage.fault(f"{name}-differs", predicate))
