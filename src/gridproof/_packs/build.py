"""Building a pack of any kind, or extending and repairing one."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from gridproof._base import limits
from gridproof._base.chance import seed_of
from gridproof._base.documents import present
from gridproof._base.errors import InputError, NoPuzzleError, listing, quoted
from gridproof._base.folders import Folder
from gridproof._base.geometry import Grid
from gridproof._base.options import declared, one_of, option, parsed, path, texts, whole
from gridproof._base.progress import OnNote, Progress, logged, quietly
from gridproof._base.reading import PathLike, real_path
from gridproof._base.workers import Runner, RunOptions
from gridproof._kinds import KINDS
from gridproof._kinds.blocks.grids import GridLike, read_grids
from gridproof._puzzle.options import ListOptions, SeedOptions, TitleOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Kind
from gridproof._words.lists.given import Words, title_from, with_ban_files, wordlist_of
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import BanOptions, LetterOptions
from gridproof._words.wordlist import WordList

from .assembling import assemble, can_grow, rater
from .board_supply import BoardSupply, BoardSupplyOptions
from .folder import is_pack, makings_in, pack_folder, proven_pack, room_for_pack, write_pack
from .journal import Journal
from .list_supply import ListSupply, NamedList, themed
from .lookalikes import Lookalikes
from .pack import Pack, unwanted_in
from .scale import frozen_scale
from .supply import Site, Supply, inherited

SMALL_PACK = 24
CLOSE_ENOUGH = 0.15  # a replacement's rating is as good as the old one's within this
ONE_PUZZLE_ONLY = ("keep", "grid")


class PackOptions(RunOptions):
    stages: int | None = option(
        whole(1, limits.PUZZLES), f"How many stages in all. [default: {SMALL_PACK}]", "N"
    )
    extend: str | None = option(
        path, "Keep this pack's stages and options, and add more stages after them.", "OLD_PACK"
    )
    retire: tuple[str, ...] = option(
        texts,
        "With --extend, put a new puzzle in this stage's place.",
        "ID",
        default=(),
        repeats=True,
    )


class BuildOptions(PackOptions, BoardSupplyOptions):
    boards: int | None = option(
        whole(1, limits.PUZZLES), f"How many boards in all. [default: {SMALL_PACK}]", "N"
    )


def _grid_of(rows: Any) -> Grid:
    return tuple(map(tuple, rows))


class Build:
    """One build. Making it refuses what is wrong with the request; `run` does the work."""

    def __init__(
        self,
        folder: Folder,
        kind: str | None,
        given: Mapping[str, object],
        runner: Runner,
        say: OnNote,
        lists: Sequence[Words] = (),
        grids: Iterable[GridLike] = (),
    ) -> None:
        """`lists` are a kind's words, or the featured words of boards."""
        self._folder, self._count = folder, "boards" if "boards" in given else "stages"
        given, self.inputs = with_ban_files(present(**given))
        self._asked = asked = PackOptions.among({"stages": given.pop("boards", None)} | given)
        old = self._old_pack(asked.extend, kind, runner) if asked.extend else None
        if not (old or kind):
            raise InputError(f"Say what the stages are: `kind`, one of {', '.join(KINDS)}.")
        self.kind = KINDS[old.kind if old else parsed("`kind`", one_of(*KINDS), kind)]
        self._retiring, self._is_banning = self._slots(old, asked.retire), bool(given.get("ban"))
        own = {name: value for name, value in given.items() if name not in declared(PackOptions)}
        group = self.kind.option_group if not self.kind.extra else BoardSupplyOptions
        own = inherited(old, group, own) if old else own
        journal = Journal(folder.hidden("resume"))
        self.given_seed, self._title = SeedOptions.among(own).seed, TitleOptions.among(own).title
        recorded = old.seed if old else journal.get("seed")
        self.seed = seed_of(recorded if self.given_seed is None else self.given_seed)
        self._site = site = Site(self.seed, old, runner, journal, say, Lookalikes())
        for grid in [*(puzzle.grid for puzzle in site.kept), *self._retired_grids()]:
            site.seen.add(grid)
        self._supply = self._supply_of(self.kind, own, lists, grids)
        self.inputs += old.inputs if old else ()
        self.made: list[Puzzle] = []

    @property
    def dropped(self) -> Counter[str]:
        return self._site.dropped

    def _supply_of(
        self,
        kind: Kind,
        own: dict[str, object],
        lists: Sequence[Words],
        grids: Iterable[GridLike],
    ) -> Supply:
        language, reading = LetterOptions.among(own).language, ReadOptions.among(own)
        own = {name: value for name, value in own.items() if name not in declared(ReadOptions)}
        read = [wordlist_of(words, language, reading=reading) for words in lists]
        self.inputs += (file for words in read for file in words.files)
        if kind.extra:
            if read:
                own["feature"] = [item.form or item.text for words in read for item in words.items]
                for note in (note for words in read for note in words.notes):
                    self._site.say(note)
            options = BoardSupplyOptions.of(own)
            grids = list(grids)
            self.inputs += [*options.files(), *(Path(g) for g in grids if isinstance(g, str))]
            return BoardSupply(self._site, options, list(read_grids(grids, options)))
        if unfit := [name for name in ONE_PUZZLE_ONLY if name in own]:
            raise InputError(f"`{unfit[0]}` is for one puzzle, not a pack. Leave it out.")
        for_boards = declared(BoardSupplyOptions).keys() - declared(kind.option_group) - {"ban"}
        if unfit := sorted(for_boards.intersection(own)):
            raise InputError(f"`{unfit[0]}` is for block boards. Name a list by itself.")
        themes = BoardSupplyOptions.of({"theme": own.pop("theme", None)}).theme  # It takes several.
        ban = BanOptions.among(own).ban
        if "ban" not in declared(kind.option_group):
            own.pop("ban", None)
        listed = kind.option_group.of(own)
        assert isinstance(listed, ListOptions)
        titles = (title_from(words) if isinstance(words, Path) else "" for words in lists)
        named = [*map(NamedList, titles, read), *(themed(n, bool(listed.pictures)) for n in themes)]
        return ListSupply(self._site, kind, listed, named, ban)

    @staticmethod
    def _old_pack(path: str, kind: str | None, runner: Runner) -> Pack:
        old = proven_pack(path, runner)
        if not can_grow(old):
            raise InputError(
                f"{path} lacks its ratings or their frozen tables, so it cannot be extended. "
                "Build it anew."
            )
        if kind not in (None, old.kind):
            raise InputError(
                f"{path} is a pack of another kind, {old.kind}. Extend it with `gridproof pack "
                "build`, and leave out `kind`."
            )
        return old

    @staticmethod
    def _slots(old: Pack | None, ids: Sequence[str]) -> list[int]:
        if ids and not old:
            raise InputError("Name the pack that the stage is in, with `extend`.")
        slots = {stage.id: slot for slot, stage in enumerate(old.stages if old else ())}
        names = [Path(name).stem.lower() for name in ids]  # Its file's name will do too.
        if unknown := [name for name in names if name not in slots]:
            raise InputError(
                f"The old pack has no stage with the id {quoted(unknown[0])}. Each stage's id is "
                "in its catalog.json, and in the report."
            )
        return sorted({slots[name] for name in names})

    def _retired_grids(self) -> list[Grid]:
        """A grid that was taken out must not come back."""
        try:
            grids = list(map(_grid_of, self._site.sources.get("retired", ())))
            Lookalikes(grids)
        except TypeError:
            raise InputError("The old pack's sources.jsonl is damaged. Copy it again.") from None
        return [*grids, *(self._site.kept[slot].grid for slot in self._retiring)]

    def _wanted(self) -> int | None:
        """How many new stages, unless the supply should give all that it has."""
        total, kept = self._asked.stages, len(self._site.kept)
        if total is not None and total < kept:
            raise InputError(
                f"`{self._count}` counts the old pack's {kept:,} too, so give at least that many."
            )
        if total is not None:
            return total - kept
        if self._supply.is_bounded:
            return None
        return 0 if kept else SMALL_PACK

    def _name_unwanted(self) -> None:
        """Says which old stages hold a word that new ones may not."""
        named = []
        for slot, puzzle in enumerate(self._site.kept):
            if slot not in self._retiring and (held := unwanted_in(puzzle, self._supply.unwanted)):
                named.append(puzzle.id)
                self._site.say(f"Warning: stage {slot + 1} ({puzzle.id}) holds {listing(held)}.")
        if named:
            self._site.say(f'Old stages stay. To replace, give `retire="{",".join(named)}"`.')

    def _replacement(self, slot: int) -> Puzzle:
        site = self._site
        assert site.old
        old, rated = site.kept[slot], rater(frozen_scale(site.old._catalog))

        def gap(puzzle: Puzzle) -> float:
            return abs((rated(puzzle).difficulty or 0) - (old.difficulty or 0))

        candidates = []
        for candidate in self._supply.like(old):
            candidates.append(candidate)
            if gap(candidate) <= CLOSE_ENOUGH:
                break
        if not candidates:
            raise NoPuzzleError(f"nothing new came out for stage {slot + 1}. Try another `seed`.")
        best = min(candidates, key=gap)
        site.seen.add(best.grid)
        site.say(
            f"Stage {slot + 1} is now {best.id}, rated {rated(best).difficulty}, in place of "
            f"{old.id}, rated {old.difficulty}."
        )
        return best

    def run(self, progress: Progress) -> Pack:
        site, supply, wanted = self._site, self._supply, self._wanted()
        path, extend = self._folder.path, self._asked.extend
        self._name_unwanted()
        if wanted == 0 and self._asked.stages is None and not (self._retiring or self._is_banning):
            raise InputError(
                f"Say how large the pack should grow: `{self._count}`, more than its "
                f"{len(site.kept):,}."
            )
        in_place = bool(extend and real_path(pack_folder(extend)) == real_path(path))
        if not in_place and is_pack(path):
            site.say(
                f"Warning: this replaces the pack in {path}, and players' progress with "
                "it. To add to that pack, press Ctrl-C and give `extend`."
            )
        if site.journal.get("seed") != self.seed:
            site.journal.put("seed", self.seed)
        try:
            replacements = {slot: self._replacement(slot) for slot in self._retiring}
            added = supply.more(wanted, progress)
        except NoPuzzleError:
            site.journal.discard()
            raise
        self.made = [*replacements.values(), *added]
        makings = supply.makings
        labels = present(seed=self.seed, title=self._title or None) | dict(makings.labels)
        sources = present(**makings.sources or {}, retired=self._retired_grids() or None)
        earlier = None if site.old else makings_in(path, makings.dictionary)
        notice = earlier[0] if earlier else makings.notice
        makings = makings._replace(labels=labels, sources=sources, notice=notice)
        pack = assemble(added, makings, site.dropped, site.old, replacements)
        write_pack(pack, self._folder, site.say, in_place and not replacements)
        site.journal.discard()
        return pack


def make_pack(
    kind: str | None,
    folder: PathLike,
    lists: Iterable[Words] = (),
    *,
    progress: Progress = quietly,
    on_note: OnNote = logged,
    **options: object,
) -> Pack:
    """Build a campaign in `folder`, as `gridproof pack build` does: `theme="ocean", stages=40`.

    It uses one process unless `jobs` says more, which needs `if __name__ == "__main__":`.
    """
    if isinstance(lists, str | os.PathLike | Mapping | WordList):
        raise InputError("Give the lists in a list, even if there is only one.")
    running = RunOptions.among(options)
    with room_for_pack(Path(folder)) as room, Runner(running, jobs=1) as runner:
        return Build(room, kind, options, runner, on_note, list(lists)).run(progress)
