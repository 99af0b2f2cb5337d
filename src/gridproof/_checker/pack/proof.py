"""The proof of a pack: what its catalog says is true of the documents that its stages name."""

import re
from collections.abc import Hashable, Mapping

from gridproof._checker import fields

from ..fields import MalformedError, Record, later_field, read_header
from ..kinds import KINDS, id_of
from ..report import Findings, Report, StageFacts, quote
from ..resources import Resources
from .stages import (
    Stage,
    StageFile,
    check_bent_rules,
    check_own_ratings,
    check_scale,
    check_tones,
    read_retired,
    read_scale,
    with_finales,
)

MAX_STAGES = 100_000
# Windows opens these in any folder, whatever extension follows.
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|\Z)", re.I)


def check_pack(catalog: object, files: Mapping[str, object], dictionary_hash: str) -> Report:
    """Prove or refute every claim in a catalog. Raises MalformedError if it isn't one.

    `files` maps the name of each puzzle's file in the pack to its parsed JSON. The puzzles
    themselves aren't proven here: run `check` on each as well.
    """
    record, found = Record(catalog), Findings()
    stages = _read_stages(record)
    kind = later_field(record, "stage_kind", fields.one_of(*KINDS), found) or "blocks"
    weights = KINDS[kind].scale_weights
    scale = read_scale(record, weights)
    ordering = record.optional("ordering", fields.positive)
    stages = with_finales(record, ordering, stages)
    record.optional("dropped", fields.map_of(fields.any_integer))
    featured = later_field(record, "featured", fields.list_of(fields.string), found)
    retired = later_field(record, "retired", fields.list_of(read_retired), found) or []

    check_dictionary(record.optional("dictionary", fields.string), dictionary_hash, found)
    stages = check_files(kind, stages, files, found)
    check_no_repeats(stages, found)
    for stage in stages:
        if stage.puzzle:
            check_stage_matches_file(stage, stage.puzzle, found)
            if featured is not None:
                check_featured(stage, stage.puzzle, set(featured), found)
    if not weights:
        check_own_ratings(stages, found)
    elif scale:
        check_scale(scale, stages, retired, found)
    check_tones(ordering, stages, found)
    check_bent_rules(ordering, stages, found)
    return found.report()


def stage_files(catalog: object) -> list[str]:
    """Return each stage's file, as a path that is safe to join to the pack's folder."""
    return [stage.required("file", _read_path) for stage in _stage_records(Record(catalog))]


def _read_stages(catalog: Record) -> list[Stage]:
    return [
        Stage(
            number,
            stage.required("file", _read_path),
            stage.optional("id", fields.string),
            stage.optional("rating", fields.rating),
            stage.optional("tier", fields.one_to_five),
            stage.optional("tone", fields.string),
            stage.optional("bent", fields.list_of(fields.string)),
        )
        for number, stage in enumerate(_stage_records(catalog), 1)
    ]


def _stage_records(catalog: Record) -> list[Record]:
    read_header(catalog, "pack")
    return catalog.required("stages", fields.list_of(Record, MAX_STAGES, "stages"))


def _read_path(value: object, name: str) -> str:
    """Read a file name that stays inside the pack on every operating system."""
    path = fields.string(value, name)
    if not all(map(_is_plain, path.split("/"))):
        wanted = "a plain path inside the pack, with forward slashes, such as 'boards/first.json'"
        raise fields.wrong_value(path, name, wanted)
    return path


def _is_plain(part: str) -> bool:
    # Windows drops a final dot or space, so such a name is another name, as "." and ".." are.
    if not part or part.endswith((".", " ")):
        return False
    return set(part).isdisjoint("\\:\0") and not _DEVICE.match(part)


def check_dictionary(claimed: str | None, actual: str, found: Findings) -> None:
    """Check that the pack's dictionary has the hash that the catalog claims, if it claims one."""
    if claimed is not None and claimed.lower() != actual:
        message = (
            f"The pack has the wrong dictionary: it was made with "
            f"{quote(claimed)}, but this one is {quote(actual)}."
        )
        found.refute("wrong-dictionary", message)


def check_files(
    kind: str, stages: list[Stage], files: Mapping[str, object], found: Findings
) -> list[Stage]:
    """Check that the stages and the files match up, and return the stages with their puzzles."""
    loaded = []
    for stage in stages:
        puzzle = None
        if stage.file in files:
            try:
                puzzle = _read_file(kind, Record(files[stage.file]))
            except MalformedError as error:
                found.refute("not-a-board", f"Stage {stage.label} isn't a {kind} puzzle: {error}")
        else:
            found.faults.add(stage.fault("missing-file", "names a file that the pack lacks"))
        loaded.append(stage._replace(puzzle=puzzle))
    for name in sorted(files.keys() - {stage.file for stage in stages}):
        found.refute("stray-file", f"No stage names the file {quote(name)}.")
    return loaded


def _read_file(kind: str, document: Record) -> StageFile:
    """Read what a pack's claims need from one stage's document, with the help of its kind."""
    checker = KINDS[read_header(document, kind)]
    grid = checker.read_grid(document)
    if checker.read_stage:
        facts = checker.read_stage(document, grid)
    else:
        facts = StageFacts(checker.run(document, grid, Resources(effort=0), Findings()))
    rating = document.part("rating").optional("value", fields.rating)
    return StageFile(id_of(kind, grid, facts.key), grid, rating, facts)


def check_featured(stage: Stage, puzzle: StageFile, listed: set[str], found: Findings) -> None:
    """Check that each word that a stage features is one of the pack's featured words."""
    for text in puzzle.facts.featured:
        if text not in listed:
            predicate = f"features {quote(text)}, which isn't one of the pack's featured words"
            found.faults.add(stage.fault("not-featured", predicate))


def check_no_repeats(stages: list[Stage], found: Findings) -> None:
    """Check that no two stages share an id, a file or a grid, or with no grid, an answer key."""
    firsts: dict[Hashable, Stage] = {}

    def repeats(stage: Stage, what: str, value: Hashable, aside: str = "") -> bool:
        first = firsts.setdefault((what, value), stage)
        if first is not stage:
            predicate = f"has the same {what} as stage {first.label}{aside}"
            found.faults.add(stage.fault(f"repeated-{what}", predicate))
        return first is not stage

    for stage in stages:
        if stage.id is not None:
            repeats(stage, "id", stage.id)
        if repeats(stage, "file", stage.file) or stage.puzzle is None:
            continue
        for what, value in stage.puzzle.facts.unshared.items():
            repeats(stage, what, value)
        if grid := stage.puzzle.grid:
            rows = tuple(tuple((cell or "").upper() for cell in row) for row in grid)
            columns = tuple(zip(*rows, strict=True))
            repeats(stage, "grid", min(rows, columns), ", or its transpose")
        else:
            repeats(stage, "answer", stage.puzzle.id)


def check_stage_matches_file(stage: Stage, puzzle: StageFile, found: Findings) -> None:
    """Check that a stage's id, rating and tier in the catalog agree with its own file."""
    if stage.id is not None and stage.id != puzzle.id:
        predicate = f"has the id {quote(stage.id)}, but its puzzle's is '{puzzle.id}'"
        found.faults.add(stage.fault("wrong-id", predicate))
    for name, listed, stored in (
        ("rating", stage.rating, puzzle.rating),
        ("tier", stage.tier, puzzle.facts.tier),
    ):
        if listed is not None and stored is not None and listed != stored:
            predicate = f"has the {name} {listed} in the catalog, but {stored} in its file"
            found.faults.add(stage.fault(f"{name}-differs", predicate))
