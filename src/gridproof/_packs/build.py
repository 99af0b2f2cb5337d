"""Building a pack of any kind, or extending and repairing one."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from gridproof._api.documents import BOARDS
from gridproof._base import limits
from gridproof._base.chance import seed_or_random
from gridproof._base.documents import FORMAT, Document, present
from gridproof._base.errors import InputError, NoPuzzleError, listing, quoted
from gridproof._base.folders import Folder
from gridproof._base.geometry import Grid
from gridproof._base.options import Option, declared, option, path, suggest, texts, whole
from gridproof._base.progress import OnNote, Progress, logged, quietly
from gridproof._base.reading import PathLike, real_path
from gridproof._base.workers import Runner, RunOptions
from gridproof._kinds import KINDS, kind_named
from gridproof._puzzle.checking import require_proven
from gridproof._puzzle.options import SeedOptions, TitleOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.supply import BuildContext, Journal, NamedList, PackMetadata, Scale, words_in
from gridproof._words.languages import known_code
from gridproof._words.lists.given import Words, title_from, with_ban_files, wordlist_of
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import LetterOptions
from gridproof._words.wordlist import WordList

from . import folder as files
from . import one_file, order
from .list_supply import supply_for
from .pack import Pack

SMALL_PACK = 24
CLOSE_ENOUGH = 0.15  # The search for a replacement ends at one whose rating is this near.
FINALE_WORTH = 1.0  # A replacement may be this much further off, if it keeps the finale hardest.
FINALE_SEARCHES = 4  # for a new stage that is as hard as all the old ones


class PackOptions(RunOptions):
    stages: int | None = option(
        whole(1, limits.PUZZLES), f"How many stages in all. [default: {SMALL_PACK}]", "N"
    )
    boards: int | None = option(whole(1, limits.PUZZLES), "Another name for --stages.", "N")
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


def _options_for(kind: str) -> dict[str, Option]:
    """Return the options that a pack passes on to the supply of this kind."""
    return declared(KINDS[kind].option_group) | declared(supply_for(kind).option_group)


def _inherited(old: Pack, given: Mapping[str, object]) -> dict[str, object]:
    """Return the given options, with the old pack's for the rest. Banned words add up."""
    made = old._metadata.catalog.get("made")
    if not isinstance(made, dict):  # The first release recorded no options.
        languages = Counter(puzzle.language for puzzle in old._puzzles())
        made = {"language": known_code(languages.most_common(1)[0][0])}
    options: dict[str, object] = {"title": old.title}
    for name, declaration in _options_for(old.kind).items():
        value = made.get(name)
        is_path = declaration.names_file and value not in tuple(declaration.built_in())
        if value is not None and not is_path:
            with suppress(ValueError):  # Another program's record may hold anything.
                declaration.parse(value)
                options[name] = value
    bans = [options.get("ban", ()), given.get("ban", ())]
    words = [word for ban in bans for word in (ban if isinstance(ban, list | tuple) else [ban])]
    return options | dict(given) | present(ban=list(dict.fromkeys(words)) or None)


def _scale_of(pack: Pack) -> Scale:
    """Return the scale to rate a pack's further stages by, or refuse to extend the pack."""
    catalog = pack._metadata.catalog
    scale = supply_for(pack.kind).scale_class.from_catalog(catalog)
    is_rated = all(puzzle.difficulty is not None for puzzle in pack._puzzles())
    if not (scale and is_rated and catalog.get("ordering", 1) <= order.VERSION):
        raise InputError(
            "The old pack lacks its ratings or their frozen tables, so it cannot be extended. "
            "Build it anew."
        )
    return scale


def _rating(puzzle: Puzzle) -> float:
    return puzzle.difficulty or 0


def _slots_of(ids: Sequence[str], old: Pack | None) -> list[int]:
    """Return the places in the old pack of the stages with these ids, or these files."""
    if ids and not old:
        raise InputError("Name the pack that the stage is in, with `extend`.")
    slots = {stage.id: slot for slot, stage in enumerate(old.stages if old else ())}
    names = [Path(name).stem.lower() for name in ids]
    if unknown := [name for name in names if name not in slots]:
        raise InputError(
            f"The old pack has no stage with the id {quoted(unknown[0])}. Each stage's id is "
            "in its catalog.json, and in the report."
        )
    return sorted({slots[name] for name in names})


class Build:
    """One build of a pack. Making it refuses a bad request, and `run` does the work."""

    def __init__(
        self,
        folder: Folder,
        kind: str | None,
        given: Mapping[str, object],
        lists: Sequence[Words],
        runner: Runner,
        say: OnNote,
    ) -> None:
        given = {name: tuple(v) if isinstance(v, Iterator) else v for name, v in given.items()}
        given, self.inputs = with_ban_files(present(**given))
        shared = declared(PackOptions) | declared(ReadOptions)
        if kind:
            kind = kind_named(kind).puzzle.kind
            known = shared | _options_for(kind)
            if unknown := [name for name in given if name not in known]:
                raise InputError(
                    f"There is no option {quoted(unknown[0])} for a pack of this kind. "
                    + suggest(unknown[0], known)
                )
        self._folder, self._asked = folder, PackOptions.among(given)
        self._old = old = self._old_pack(kind, runner)
        if not (kind := old.kind if old else kind):
            raise InputError(f"Say what the stages are: `kind`, one of {', '.join(KINDS)}.")
        self._retiring = _slots_of(self._asked.retire, old)
        ordering = old._metadata.catalog.get("ordering", 1) if old else order.VERSION
        self._has_finales = ordering >= order.FIRST_WITH_FINALES
        self._is_banning = bool(given.get("ban"))

        own = {name: value for name, value in given.items() if name not in shared}
        own = _inherited(old, own) if old else own
        self.given_seed, self._title = SeedOptions.among(own).seed, TitleOptions.among(own).title
        journal = Journal(folder.hidden("resume"))
        earlier_seed = old.seed if old else journal.get("seed")
        seed = seed_or_random(earlier_seed if self.given_seed is None else self.given_seed)
        metadata, kept = (old._metadata, old._puzzles()) if old else (None, [])
        self.context = BuildContext(kind, seed, metadata, kept, runner, journal, say)

        language, reading = LetterOptions.among(own).language, ReadOptions.among(given)
        read = [wordlist_of(words, language, reading=reading) for words in lists]
        titles = [title_from(words) if isinstance(words, Path) else "" for words in lists]
        self.supply = supply_for(kind)(self.context, own, list(map(NamedList, titles, read)))
        self.inputs += [file for words in read for file in words.files]
        self.inputs += [*self.supply.options.files(), *(old.inputs if old else ())]
        self._retired = self._remember_old_stages()
        self.made: list[Puzzle] = []

    def _old_pack(self, kind: str | None, runner: Runner) -> Pack | None:
        if not (name := self._asked.extend):
            return None
        if one_file.is_one_file(name):
            raise InputError(
                f"{name} lacks the words that the pack was built from, and its retired puzzles. "
                "Extend the pack's folder, and then write the one file again."
            )
        old = files.proven_pack(name, runner)
        _scale_of(old)
        if kind not in (None, old.kind):
            raise InputError(
                f"{name} is a pack of another kind, {old.kind}. Extend it with `gridproof pack "
                "build`, and leave out `kind`."
            )
        return old

    def _remember_old_stages(self) -> list[Grid | str]:
        """Keep any old stage from being made again, and return the identities of the retired."""
        old, kept = self.context.old, list(map(self.supply.identity, self.context.kept))
        try:
            stored = old.sources.get("retired", ()) if old else ()
            retired = [s if isinstance(s, str) else tuple(map(tuple, s)) for s in stored]
            for identity in [*kept, *retired]:
                self.context.seen.add(identity)
        except TypeError:
            raise InputError("The old pack's sources.jsonl is damaged. Copy it again.") from None
        return [*retired, *(kept[slot] for slot in self._retiring)]

    def _wanted(self) -> int | None:
        """Return how many stages to add, or None for all that the supply has."""
        total, kept = self._asked.stages or self._asked.boards, len(self.context.kept)
        if total and total < kept:
            raise InputError(
                f"`stages` is the new total, and the old pack has {kept:,}. To add {total:,}, "
                f"give `stages={kept + total}`."
            )
        if total:
            return total - kept
        if self.supply.is_bounded:
            return None
        if kept and not (self._retiring or self._is_banning):
            raise InputError(f"Say how large the pack should grow: more `stages` than {kept:,}.")
        return 0 if kept else SMALL_PACK

    def _warn_of_unwanted_words(self) -> None:
        """Name each old stage that holds a word which new stages may not."""
        ids, say = [], self.context.say
        for slot, puzzle in enumerate(self.context.kept):
            held = words_in(puzzle.reading_lines(), self.supply.unwanted)
            featured = " ".join(text for text, is_featured in puzzle.source_words() if is_featured)
            held = [word for word in held if word in featured.split() or word not in featured]
            if held and slot not in self._retiring:
                ids.append(puzzle.id)
                say(f"Warning: stage {slot + 1} ({puzzle.id}) holds {listing(held)}.")
        if ids:
            say(f'Old stages stay. To replace, give `retire="{",".join(ids)}"`.')

    def _replacement(self, slot: int) -> Puzzle:
        """Return a new puzzle for a retired stage, rated as near to the old one as can be found."""
        assert self._old
        context, old, scale = self.context, self.context.kept[slot], _scale_of(self._old)

        def gap(puzzle: Puzzle) -> float:
            ratings = list(map(_rating, context.kept))
            ratings[slot] = _rating(puzzle)
            spoils_finale = self._has_finales and ratings[-1] < max(ratings)
            return abs(_rating(puzzle) - _rating(old)) + FINALE_WORTH * spoils_finale

        candidates: list[Puzzle] = []
        for candidate in map(scale.rated, self.supply.replacements(old)):
            if self.supply.identity(candidate) not in context.seen:
                candidates.append(candidate)
                if gap(candidate) <= CLOSE_ENOUGH:
                    break
        if not candidates:
            raise NoPuzzleError(f"nothing new came out for stage {slot + 1}. Try another `seed`.")
        best = min(candidates, key=gap)
        context.seen.add(self.supply.identity(best))
        context.say(
            f"Stage {slot + 1} is now {best.id}, rated {best.difficulty}, in place of "
            f"{old.id}, rated {old.difficulty}."
        )
        return best

    def _with_finale(self, added: list[Puzzle], kept: Iterable[Puzzle]) -> list[Puzzle]:
        """Return an extension's puzzles, with the hardest swapped if a kept stage is harder.

        Each search asks for puzzles like the hardest new one that no search has started from.
        """
        assert self._old
        context, scale, due = self.context, _scale_of(self._old), max(map(_rating, kept))
        *others, best = sorted(map(scale.rated, added), key=_rating)
        starts = [best]
        for _ in range(0 if self.supply.is_bounded else FINALE_SEARCHES):
            if _rating(best) >= due or not starts:
                break
            starts.sort(key=_rating)
            for candidate in map(scale.rated, self.supply.replacements(starts.pop())):
                if self.supply.identity(candidate) not in context.seen:
                    context.seen.add(self.supply.identity(candidate))
                    starts.append(candidate)
                    best = max(best, candidate, key=_rating)
                    if _rating(best) >= due:
                        break
        if _rating(best) < due:
            context.say(
                f"Warning: the last stage is rated {_rating(best)}, and an earlier one {due}. "
                "Nothing harder came out. Allow larger or harder puzzles, or add more stages."
            )
        return [*others, best]

    def run(self, progress: Progress) -> Pack:
        """Make the new puzzles, and write the pack."""
        context, path, extend = self.context, self._folder.path, self._asked.extend
        self._warn_of_unwanted_words()
        wanted = self._wanted()
        in_place = bool(extend and real_path(files.pack_folder(extend)) == real_path(path))
        if not in_place and files.is_pack(path):
            context.say(
                f"Warning: this replaces the pack in {path}, and players' progress with "
                "it. To add to that pack, press Ctrl-C and give `extend`."
            )
        if context.journal.get("seed") != context.seed:
            context.journal.put("seed", context.seed)
        try:
            replacements = {slot: self._replacement(slot) for slot in self._retiring}
            added = self.supply.new_puzzles(wanted, progress)
            if added and self._old and self._has_finales:
                kept = dict(enumerate(context.kept)) | replacements
                added = self._with_finale(added, kept.values())
        except NoPuzzleError:
            context.journal.discard()
            raise
        self.made = [*replacements.values(), *added]
        catalog, dictionary, notice, sources = self.supply.metadata
        earlier = context.old or files.metadata_in(path, dictionary)
        metadata = PackMetadata(
            present(seed=context.seed, title=self._title or None) | catalog,
            dictionary,
            earlier.notice if earlier else notice,  # The user may have edited it.
            sources | present(retired=self._retired or None),
        )
        pack = assemble(added, metadata, context.dropped, self._old, replacements)
        files.write_pack(pack, self._folder, context.say, in_place and not replacements)
        context.journal.discard()
        return pack


def assemble(
    new: Sequence[Puzzle],
    metadata: PackMetadata,
    dropped: Counter[str],
    old: Pack | None = None,
    replacements: Mapping[int, Puzzle] = {},
) -> Pack:
    """Rate and order proven puzzles, and return their pack once its catalogue is proven.

    An old pack's stages keep their places, ids and ratings, unless they are replaced.
    """
    before, puzzles = (old._metadata.catalog, old._puzzles()) if old else ({}, [])
    kind = old.kind if old else new[0].kind
    supply = supply_for(kind)
    scale = _scale_of(old) if old else supply.scale_class.for_new_pack(new)
    version = before.get("ordering", 1 if old else order.VERSION)
    stages = [dict(stage) for stage in before.get("stages", ())]
    retired = list(before.get("retired", ()))

    def listed(puzzle: Puzzle) -> Document:
        file, rating = f"{BOARDS}/{puzzle.id}.json", _rating(puzzle)
        return {"id": puzzle.id, "file": file, "rating": rating, "tier": scale.tier(rating)}

    def for_ordering(puzzle: Puzzle) -> order.RatedPuzzle:
        size = puzzle.size if supply.varies_shapes else None
        return order.RatedPuzzle(round(10 * _rating(puzzle)), puzzle.id, size)

    for slot, replacement in replacements.items():
        was, puzzles[slot] = puzzles[slot], replacement
        stages[slot] |= listed(replacement)
        record = present(id=was.id, stage=slot + 1, rating=was.difficulty)
        retired.append(record | present(measures=scale.measures(was)))
    by_id = {puzzle.id: scale.rated(puzzle) for puzzle in new}
    campaign = list(map(for_ordering, puzzles))
    for each in order.ordered(campaign, list(map(for_ordering, by_id.values())), version):
        stages.append(listed(by_id[each.id]) | {"tone": order.tone_of(len(stages)), "bent": []})
        puzzles.append(by_id[each.id])
        campaign.append(each)
    finales = []
    if version >= order.FIRST_WITH_FINALES:
        ends = (len(before.get("stages", ())), len(stages))
        finales = sorted({*before.get("finales", ()), *ends} - {0})
        stages[-1]["tone"] = "milestone"
    for slot, stage in enumerate(stages):  # A replacement may change what its neighbours bend.
        if "bent" in stage and slot + 1 in finales:
            stage["bent"] = list(order.bent_by_finale(campaign, slot, version))
        elif "bent" in stage:
            stage["bent"] = list(order.bent_rules(campaign, slot, campaign[slot], version))
    catalog = present(
        format=FORMAT,
        kind="pack",
        stage_kind=None if kind == files.DEFAULT_KIND else kind,
        **metadata.catalog,
        dictionary=metadata.dictionary and metadata.dictionary.hash,
        ordering=version,
        finales=finales or None,
        scale=before.get("scale") or scale.fields(),
        dropped=dict(sorted((dropped + Counter(before.get("dropped", {}))).items())),
        retired=retired or None,
        stages=stages,
    )
    catalog |= {name: value for name, value in before.items() if name not in catalog}
    by_file = {stage["file"]: puzzle for stage, puzzle in zip(stages, puzzles, strict=True)}
    # Each puzzle was proven before it was rated, and the ratings are the catalogue's claim.
    documents = {file: puzzle.document() for file, puzzle in by_file.items()}
    report = files.check_catalog(catalog, documents, metadata.dictionary, "The pack")
    require_proven(report, "The pack (please report this)")
    return Pack(metadata._replace(catalog=catalog), by_file)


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
    with files.held_for_pack(Path(folder)) as held, Runner(running, jobs=1) as runner:
        return Build(held, kind, options, list(lists), runner, on_note).run(progress)
