"""From a list and its options to a plan for the generator, and from its grid to a word search."""

from collections.abc import Iterator
from dataclasses import replace

from gridproof._base import limits
from gridproof._base.documents import Document
from gridproof._base.errors import InputError, NoPuzzleError, listing, quoted
from gridproof._base.geometry import STEPS, Direction, Letters, mirrored
from gridproof._base.progress import Progress
from gridproof._puzzle.list_recipe import ListRecipe
from gridproof._words import blocklists
from gridproof._words.avoiding import Lists, lists_for, possible_languages
from gridproof._words.languages import LANGUAGES
from gridproof._words.spelling import alphabet_for
from gridproof._words.wordlist import Item, WordList, spell_list, tidy

from .exchange.ipuz import read_ipuz
from .generator import Plan, edit, generate
from .options import DIRECTION_SETS, LEVELS, WordSearchOptions
from .prompts import COMMON_WORDS, anagrams, look_alikes, with_given_letters, with_scrambles
from .puzzle import Message, WordSearch
from .rating import beginnings
from .screening import Screening, bans_in
from .shapes import Shape, open_shape, shape_of_grid


def _prompt_notes(puzzle: WordSearch) -> Iterator[str]:
    if puzzle.show == "words":
        return
    flaw = "have the same clue" if puzzle.show == "clues" else "are anagrams"
    for alike in look_alikes(puzzle.words, puzzle.show):
        yield f"{listing(w.text for w in alike)} {flaw}, so the sheet gives a letter of each."


class WordSearchRecipe(ListRecipe[WordSearch, WordSearchOptions]):
    puzzle = WordSearch
    option_group = WordSearchOptions
    about = "Make a word search from LIST: a text, CSV, xlsx, ods or docx file, or - for a pipe."
    example = "words.txt --directions easy -o sheet.pdf"
    example_options = {"pick": 3, "size": 6, "directions": "medium"}
    set_by_level = ("directions", "crossings", "fill")
    ipuz_imports = {"wordsearch": read_ipuz}
    unrecorded = (*ListRecipe.unrecorded, "ban", "shape", "message", "bonus", "show")

    def __init__(self, wordlist: WordList | None, options: WordSearchOptions) -> None:
        super().__init__(wordlist, options)
        if options.tight and options.size:
            raise InputError("`tight` chooses the size, so give `tight` or `size`, not both.")
        self._earlier: Document = self.kept.document() if self.kept else {}
        self._own_list, self._lists = self._own_block_list(), self._block_lists()
        self._bans = sorted(set(map(self._spell_ban, options.ban)))
        self._strict = self._screening(lenient=False)
        letters = [letter for word in self.words for letter in word.letters]
        self._shared = Plan(
            directions=(),
            alphabet=alphabet_for(
                self.words_language, self.speller, self.writing.scripts[0], letters
            ),
            size=options.size,
            tight=options.tight,
            shape=self._shape(),
            message=self.speller.spell(options.message) if options.message else (),
            rtl=self.writing.rtl,
        )
        bonus = WordList(tuple(Item(tidy(text)) for text in options.bonus), (), "`bonus`")
        self._bonus = spell_list(bonus, self.speller)[0] if bonus else []
        self._require_consistent()

    def _shape(self) -> Shape | None:
        if self.options.shape is not None:
            return open_shape(self.options.shape)
        return shape_of_grid(self.kept.shape, self.kept.grid) if self.kept else None

    def _own_block_list(self) -> str | None:
        name = self.words_language
        if not self.options.blocklist:
            return None
        if name in blocklists.available():
            return name
        language = LANGUAGES[name].name if name in LANGUAGES else "this script"
        self.notes.append(f"There is no list of rude words for {language}; add any with `ban`.")
        return None

    def _block_lists(self) -> Lists:
        options = self.options
        if not options.blocklist:
            return Lists((), ())
        # An edit is given the old puzzle's language, even if that was only a guess.
        possible = [name for name in self._avoided_earlier() if name in blocklists.available()]
        if not (options.language or options.theme):
            possible += possible_languages(self.words, self.writing.scripts)
        return lists_for([self.words_language, self.language, *options.avoid_language], possible)

    def _avoided_earlier(self) -> dict[str, bool]:
        """Return each list that the edited puzzle avoids, and whether only its filler does."""
        try:
            return {each["name"]: bool(each.get("filler_only")) for each in self._earlier["avoids"]}
        except (KeyError, TypeError):  # Another program's field of this name claims nothing.
            return {}

    def _screening(self, lenient: bool) -> Screening:
        screening = Screening.of(self._own_list, self._lists, self.speller, lenient)
        return screening.banning(self._bans, bans_in(self._earlier))

    def _spell_ban(self, word: str) -> Letters:
        letters = self.speller.spell(word)
        if not 0 < len(letters) <= limits.WORD_LETTERS:
            raise InputError(
                f"`ban` {quoted(word)} must have from 1 to {limits.WORD_LETTERS} letters."
            )
        return letters

    def _as_displayed(self, directions: tuple[Direction, ...]) -> tuple[Direction, ...]:
        allowed = tuple(map(mirrored, directions)) if self.writing.rtl else directions
        return tuple(direction for direction in STEPS if direction in allowed)

    def in_force(self) -> WordSearchOptions:
        options, level = self.options, LEVELS[self.level]
        usual = level.directions
        return replace(
            options,
            directions=options.directions
            or (usual if isinstance(usual, str) else self._as_displayed(usual)),
            crossings=options.crossings or level.crossings,
            fill=options.fill or level.fill,
        )

    def _plan(self) -> Plan:
        options, level = self.in_force(), LEVELS[self.level]
        ways = options.directions
        return self._shared._replace(
            directions=self._as_displayed(DIRECTION_SETS[ways])
            if isinstance(ways, str)
            else ways or (),
            crossings=options.crossings == "prefer",
            uniform=options.fill == "uniform",
            room=level.room,
            false_starts=level.false_starts,
        )

    def _require_consistent(self) -> None:
        options, listed = self.options, {word.letters for word in self.words}
        if both := [word.text for word in self._bonus if word.letters in listed]:
            raise InputError(
                f"{listing(both)} is on the list, so it cannot be a bonus word too.", both
            )
        if (options.pick or len(self.words)) + len(self._bonus) > self.most_words:
            raise InputError(
                f"The bonus words take the list past the limit of {self.most_words:,}. Use fewer."
            )
        unclued = [word.text for word in self.words if not (word.clue or word.picture)]
        if options.show == "clues" and unclued:
            raise InputError(
                f'`show="clues"` needs a clue for {listing(unclued)}. Add one.', unclued
            )
        if options.message and not self._shared.message:
            raise InputError(f"`message` {quoted(options.message)} has no letters. Reword it.")

    def lay_out(self, seed: int, progress: Progress) -> WordSearch:
        """If there is no room to be strict, let the words spell what is only unwelcome."""
        if not self._avoided_earlier().get(f"{blocklists.GRIM}en"):  # The old puzzle had none.
            try:
                return self._laid_out(seed, progress, lenient=False)
            except NoPuzzleError as error:
                if error.impossible:
                    raise
        return self._laid_out(seed, progress, lenient=True)

    def _laid_out(self, seed: int, progress: Progress, lenient: bool) -> WordSearch:
        words, level = self.words, LEVELS[self.level]
        show, message = self.options.show, self.options.message or ""
        screen, claims = self._screening(lenient) if lenient else self._strict
        plan = self._plan()._replace(screen=screen, lenient=lenient)
        english = self.words_language == "en"
        if show == "scrambled" and english:
            plan = plan._replace(rivals=tuple(a for word in words for a in anagrams(word.letters)))
            claims = claims | {"anagrams": COMMON_WORDS}
        if self.kept:
            same = {w.letters for w in words + self._bonus} == {w.letters for w in self.kept.words}
            if same and plan.false_starts and self.level == self.kept.level:
                plan = plan._replace(false_starts=None)  # It has the decoys that it had room for.
            puzzle = edit(words + self._bonus, self.kept, plan, seed, progress)
        else:
            puzzle = generate(words + self._bonus, plan, seed, progress)
        if self._bonus:
            listed, bonus = puzzle.words[: len(words)], puzzle.words[len(words) :]
            puzzle = replace(puzzle, words=(*listed, *(w._replace(bonus=True) for w in bonus)))
        if plan.message:
            exact = len(puzzle.leftovers) == len(plan.message)
            puzzle = replace(puzzle, message=Message(message, plan.message, exact))
        if show == "scrambled":
            earlier = self.kept.words if self.kept else ()
            scrambled = with_scrambles(puzzle.words, screen, english, seed, earlier)
            puzzle = replace(puzzle, words=scrambled)
        if show != "words":
            prompted = with_given_letters(puzzle, show, english)
            puzzle = replace(puzzle, words=prompted, show=show, unique=True)
        if plan.shape:
            puzzle = replace(puzzle, shape=plan.shape.name)
        if level.hints:
            puzzle = replace(puzzle, hints=True)
        notes = list(_prompt_notes(puzzle))
        wanted = (level.false_starts or 0) * len(
            beginnings([word.letters for word in puzzle.words])
        )
        if wanted and puzzle.rating.false_starts < wanted:
            notes.append(
                f"There was room for only {puzzle.rating.false_starts} of {wanted} decoys."
            )
        return self.labelled(puzzle, seed, notes, message, **claims)
