"""From proven puzzles to a checked pack: rating them, ordering them, and writing the catalogue."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, cast

from gridproof._api.documents import BOARDS
from gridproof._base.documents import FORMAT, Document, present
from gridproof._kinds import KINDS
from gridproof._kinds.blocks.puzzle import Board
from gridproof._kinds.blocks.walks import measures_of
from gridproof._puzzle.checking import require_proven
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.dictionary import Dictionary

from . import order
from .folder import check_catalog
from .pack import Pack
from .scale import FIXED_TIERS, Scale, frozen_scale, scale_of, tier_of


class Makings(NamedTuple):
    """All that goes into a pack, beside its puzzles."""

    dictionary: Dictionary | None = None
    notice: str = ""
    labels: Mapping[str, object] = {}  # for the top of the catalogue
    sources: Document | None = None  # what an extension needs, and a game does not


def can_grow(pack: Pack) -> bool:
    """Another program's pack may be proven without the fields that an extension builds on."""
    if pack._catalog.get("ordering", 1) > order.VERSION:
        return False
    rated = all(puzzle.difficulty is not None for puzzle in pack._puzzles())
    return rated and (not KINDS[pack.kind].extra or frozen_scale(pack._catalog) is not None)


def rater(scale: Scale | None) -> Callable[[Puzzle], Puzzle]:
    return lambda puzzle: scale.rated(cast(Board, puzzle)) if scale else puzzle


def _level(puzzle: Puzzle) -> order.Level:
    size = puzzle.size if KINDS[puzzle.kind].extra else None
    return order.Level(round(10 * (puzzle.difficulty or 0)), puzzle.id, size)


def _retired(old: Pack, slot: int, scale: Scale | None) -> Document:
    """The scale was made from the old board too, so the checker needs its measures."""
    stage = old.stages[slot]
    measures = measures_of(cast(Board, stage.puzzle)) if scale else None
    return present(id=stage.id, stage=slot + 1, rating=stage.puzzle.difficulty, measures=measures)


def assemble(
    new: Sequence[Puzzle],
    makings: Makings,
    dropped: Counter[str],
    old: Pack | None = None,
    replacements: Mapping[int, Puzzle] = {},
) -> Pack:
    """Old stages keep their places, ids and ratings, unless replaced. The new ones follow them."""
    before: Document = old._catalog if old else {}
    kind, scale = KINDS[old.kind if old else new[0].kind], frozen_scale(before)
    if kind.extra and not old:
        scale = scale_of([measures_of(cast(Board, board)) for board in new])
    version = before.get("ordering", 1 if old else order.VERSION)
    rated, stages = rater(scale), [dict(stage) for stage in before.get("stages", ())]
    puzzles = old._puzzles() if old else []

    def listed(puzzle: Puzzle) -> Document:
        rating = puzzle.difficulty or 0
        tier = tier_of(rating, scale.tiers if scale else FIXED_TIERS)
        return {
            "id": puzzle.id,
            "file": f"{BOARDS}/{puzzle.id}.json",
            "rating": rating,
            "tier": tier,
        }

    for slot, puzzle in replacements.items():
        puzzles[slot] = rated(puzzle)
        stages[slot] |= listed(puzzles[slot])
    by_id = {puzzle.id: rated(puzzle) for puzzle in new}
    levels = list(map(_level, puzzles))
    for level in order.ordered(levels, list(map(_level, by_id.values())), version):
        stages.append(listed(by_id[level.id]) | {"tone": order.tone_of(len(stages)), "bent": []})
        puzzles.append(by_id[level.id])
        levels.append(level)
    for slot, stage in enumerate(stages):  # A replacement may change what its neighbours bend.
        if "bent" in stage:
            stage["bent"] = list(order.bent_rules(levels, slot, levels[slot], version))
    retired = [*before.get("retired", ()), *(_retired(old, n, scale) for n in replacements if old)]
    catalog = present(
        format=FORMAT,
        kind="pack",
        stage_kind=None if kind.extra else kind.puzzle.kind,
        **makings.labels,
        dictionary=makings.dictionary and makings.dictionary.hash,
        ordering=version,
        scale=before.get("scale") or (scale and scale.fields()),
        dropped=dict(sorted((dropped + Counter(before.get("dropped", {}))).items())),
        retired=retired or None,
        stages=stages,
    )
    catalog |= {name: value for name, value in before.items() if name not in catalog}
    by_file = {stage["file"]: puzzle for stage, puzzle in zip(stages, puzzles, strict=True)}
    # Each puzzle was proven before it was rated, and a rating is the catalogue's claim.
    documents = {file: puzzle.document() for file, puzzle in by_file.items()}
    report = check_catalog(catalog, documents, makings.dictionary, "The pack")
    require_proven(report, "The pack (please report this)")
    return Pack(catalog, by_file, makings.dictionary, makings.notice, makings.sources)
