"""The recipe that turns a word list and its options into word searches."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from gridproof._base import limits
from gridproof._base.chance import Stream
from gridproof._base.documents import Document, present
from gridproof._base.errors import InputError, NoPuzzleError, listing, quoted
from gridproof._base.geometry import STEPS, Direction, Letters, Size, mirrored
from gridproof._base.progress import Progress, quietly
from gridproof._puzzle.list_recipe import ListRecipe
from gridproof._puzzle.recipe import fits_in
from gridproof._words import blocklists
from gridproof._words.avoiding import Lists, lists_for, possible_languages
from gridproof._words.languages import LANGUAGES
from gridproof._words.spelling import alphabet_for
from gridproof._words.wordlist import Item, WordList, spell_list, tidy

from .alternatives import best_and_different
from .generator import Plan, generate
from .ipuz import read_ipuz
from .options import DIRECTION_SETS, LEVELS, WordSearchOptions
from .prompts import COMMON_WORDS, anagrams, look_alikes, with_given_letters, with_scrambles
from .puzzle import Message, WordSearch
from .rating import beginnings
from .screening import Screen, ban_of, screen_for
from .shapes import open_shape, shape_of_grid

TRIES_PER_ALTERNATIVE = 5

MOST_SPLIT_FORMS = 16
# A grid that is cut down for a page keeps this percentage of its cells, if there is room.
KEPT_CELLS = 75
FEWEST_CELLS = 11  # for every ten letters. With fewer, the search is slow and seldom succeeds.


def _split_forms(word: Letters, options: WordSearchOptions) -> Iterator[Letters]:
    """Yield the word with each choice of its first few `one_cell` groups put in separate cells."""
    spell = replace(options, one_cell=()).speller.spell if options.one_cell else None
    choices = [dict.fromkeys([(cell,), spell(cell) if spell else (cell,)]) for cell in word]
    return (sum(parts, ()) for parts in islice(product(*choices), 1, MOST_SPLIT_FORMS))


class WordSearchRecipe(ListRecipe[WordSearch, WordSearchOptions]):
    puzzle = WordSearch
    option_group = WordSearchOptions
    about = "Make a word search from LIST: a text, CSV, xlsx, ods or docx file, or - for a pipe."
    example = "words.txt --directions easy -o sheet.pdf"
    example_options = {"pick": 3, "size": 6, "directions": "medium"}
    has_alternatives = True
    set_by_level = ("directions", "crossings", "fill")
    ipuz_imports = {"wordsearch": read_ipuz}
    unrecorded = (*ListRecipe.unrecorded, "ban", "shape", "message", "bonus", "show")

    def __init__(self, wordlist: WordList | None, options: WordSearchOptions) -> None:
        super().__init__(wordlist, options)
        if options.tight and options.size:
            raise InputError("`tight` chooses the size, so give `tight` or `size`, not both.")
        self._earlier: Document = self.kept.document() if self.kept else {}
        self._lists = self._block_lists()
        banned = set(map(self._spell_ban, options.ban))
        # With SH in one cell, a child would still read S, H, I, P as the word.
        listed = [word.letters for word in self.words] if options.one_cell else []
        apart = {form for word in (*listed, *banned) for form in _split_forms(word, options)}
        self._bans = sorted(banned | apart.difference(listed))
        self._strict_screen = self._screen(lenient=False)
        letters = [letter for word in self.words for letter in word.letters]
        script = self.writing.scripts[0]
        self._alphabet = alphabet_for(self.words_language, self.speller, script, letters)
        self._shape = shape_of_grid(self.kept.shape, self.kept.grid) if self.kept else None
        if options.shape is not None:
            self._shape = open_shape(options.shape)
        self._message = self.speller.spell(options.message) if options.message else ()
        bonus = WordList(tuple(Item(tidy(text)) for text in options.bonus), (), "`bonus`")
        self._bonus = spell_list(bonus, self.speller)[0] if bonus else []
        self._require_consistent()

    def _block_lists(self) -> Lists:
        """Return the block lists to avoid, and add a note if the words' language has none."""
        options = self.options
        if not options.blocklist:
            return Lists((), ())
        if (own := self.words_language) not in blocklists.available():
            name = LANGUAGES[own].name if own in LANGUAGES else "this script"
            self.notes.append(f"There is no list of rude words for {name}; add any with `ban`.")
        # An edit is given the old puzzle's language, even if that was only a guess.
        possible = [name for name in self._avoided_earlier() if name in blocklists.available()]
        if not (options.language or options.theme):
            possible += possible_languages(self.words, self.writing.scripts)
        return lists_for([own, self.language, *options.avoid_language], possible)

    def _avoided_earlier(self) -> dict[str, bool]:
        """Return each list that the edited puzzle avoids, and whether only its filler does."""
        try:
            return {each["name"]: bool(each.get("filler_only")) for each in self._earlier["avoids"]}
        except (KeyError, TypeError):  # Another program's field of this name claims nothing.
            return {}

    def _screen(self, lenient: bool) -> tuple[Screen, Document]:
        """Return the words to keep out of the grid, and the document's fields that claim so."""
        screen, lists = screen_for(self._lists, self.speller, lenient)
        inherited = [(b["length"], b["hash"].lower()) for b in self._earlier.get("banned", ())]
        bans = list(map(ban_of, self._bans))
        claims = present(
            blocklist=next((each for each in lists if each["name"] == self.words_language), None),
            avoids=[each for each in lists if each["name"] != self.words_language] or None,
            # Bans are saved as hashes, so that a file handed to a class does not spell them out.
            banned=[{"length": n, "hash": h} for n, h in dict.fromkeys(inherited + bans)] or None,
        )
        unknown = frozenset(inherited).difference(bans)
        return screen._replace(banned=frozenset(self._bans), inherited_bans=unknown), claims

    def _spell_ban(self, word: str) -> Letters:
        letters = self.speller.spell(word)
        if not 0 < len(letters) <= limits.WORD_LETTERS:
            raise InputError(
                f"`ban` {quoted(word)} must have from 1 to {limits.WORD_LETTERS} letters."
            )
        return letters

    def _for_script(self, directions: tuple[Direction, ...]) -> tuple[Direction, ...]:
        """Return the directions in their usual order, mirrored if the script runs leftwards."""
        allowed = tuple(map(mirrored, directions)) if self.writing.rtl else directions
        return tuple(direction for direction in STEPS if direction in allowed)

    def in_force(self) -> WordSearchOptions:
        options, level = self.options, LEVELS[self.level]
        usual = level.directions
        return replace(
            options,
            directions=options.directions
            or (usual if isinstance(usual, str) else self._for_script(usual)),
            crossings=options.crossings or level.crossings,
            fill=options.fill or level.fill,
        )

    def size_within(self, room: Size, usual: Size) -> Size | None:
        """Return the size nearest to a square that keeps most of the usual grid's cells."""
        if self.options.size or self.options.tight:
            return None
        if shape := self._shape:
            sizes = map(shape.size_at, range(max(room), shape.least - 1, -1))
            return next((size for size in sizes if fits_in(size, room)), None)
        lengths = [len(word.letters) for word in self.words + self._bonus]
        short = min(*room, max(usual))
        wanted = -(-KEPT_CELLS * usual.rows * usual.columns // (100 * short))
        long = min(max(room), max(short, wanted, *lengths))
        if long < max(lengths) or 10 * short * long < FEWEST_CELLS * sum(lengths):
            return None
        return Size(long, short) if room.rows > room.columns else Size(short, long)

    def _plan(self, screen: Screen, lenient: bool) -> Plan:
        options, level = self.in_force(), LEVELS[self.level]
        ways = options.directions or ()
        return Plan(
            directions=self._for_script(DIRECTION_SETS[ways]) if isinstance(ways, str) else ways,
            alphabet=self._alphabet,
            size=options.size,
            tight=options.tight,
            crossings=options.crossings != "forbid",
            most_crossings=options.crossings == "most",
            uniform=options.fill == "uniform",
            screen=screen,
            lenient=lenient,
            shape=self._shape,
            message=self._message,
            rtl=self.writing.rtl,
            room=level.room,
            false_starts=level.false_starts,
        )

    def _require_consistent(self) -> None:
        """Raise `InputError` if the options contradict one another or the word list."""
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
                f'`show="clues"` needs a clue for {listing(unclued)}. Add one, or give '
                "`suggest_clues=True`.",
                unclued,
            )
        if options.show == "none" and self._bonus:
            raise InputError(
                '`show="none"` prints no list, so a `bonus` word would be like any other. '
                "Put it with the other words."
            )
        if options.message and not self._message:
            raise InputError(f"`message` {quoted(options.message)} has no letters. Reword it.")

    def lay_out(self, seed: int, progress: Progress) -> WordSearch:
        """Return a puzzle that spells no blocked word.

        If none is found, try again leniently: the listed words and the message may then spell an
        unwelcome word where they meet, though the filler still may not.
        """
        was_lenient = self._avoided_earlier().get(f"{blocklists.GRIM}en")
        if not was_lenient:
            try:
                return self._laid_out(seed, progress, lenient=False)
            except NoPuzzleError as error:
                if error.impossible:
                    raise
        return self._laid_out(seed, progress, lenient=True)

    def alternative_drafts(self, count: int, progress: Progress) -> list[WordSearch]:
        """Return the best of several layouts for each one asked for.

        A tight grid, or one with the most crossings, is already the best of a long search. So
        those stop as soon as enough of them differ.
        """
        sampled, seeds = self.with_word_sample({}, self.seed), Stream(self.seed, "alternatives")
        is_slow = self.options.tight or self.options.crossings == "most"
        tries = 1 if self.kept else count * TRIES_PER_ALTERNATIVE
        drafts = [sampled.lay_out(self.seed, quietly)]
        for tried in range(1, tries):
            ready = len(best_and_different(drafts, count)) if is_slow else 0
            if ready == count:
                break
            progress(max(tried / tries, ready / count))
            with suppress(NoPuzzleError):  # A crowded grid may fail for one seed and not another.
                drafts.append(sampled.lay_out(seeds.below(2**31), quietly))
        chosen = best_and_different(drafts, count)
        if len(chosen) < count:
            self.notes.append(f"These words gave only {len(chosen)} of {count} different layouts.")
        return [
            replace(each, seed=self.seed, records={**each.records, "alternative": [number, count]})
            for number, each in enumerate(chosen, 1)
        ]

    def _laid_out(self, seed: int, progress: Progress, lenient: bool) -> WordSearch:
        screen, claims = self._screen(lenient=True) if lenient else self._strict_screen
        plan, words = self._plan(screen, lenient), self.words + self._bonus
        show, message = self.options.show, self.options.message or ""
        english = self.words_language == "en"
        if show == "scrambled" and english:
            rivals = tuple(other for word in self.words for other in anagrams(word.letters))
            plan, claims = plan._replace(rivals=rivals), claims | {"anagrams": COMMON_WORDS}
        if self.kept and plan.false_starts:
            same = {word.letters for word in words} == {word.letters for word in self.kept.words}
            if same and self.level == self.kept.level:
                plan = plan._replace(false_starts=None)  # It has the decoys that it had room for.
        puzzle = generate(words, plan, seed, progress, self.kept)
        if self._bonus:
            listed, bonus = puzzle.words[: len(self.words)], puzzle.words[len(self.words) :]
            puzzle = replace(puzzle, words=(*listed, *(w._replace(bonus=True) for w in bonus)))
        if plan.message:
            exact = len(puzzle.leftovers) == len(plan.message)
            puzzle = replace(puzzle, message=Message(message, plan.message, exact))
        if show == "scrambled":
            earlier = self.kept.words if self.kept else ()
            scrambled = with_scrambles(puzzle.words, screen, english, seed, earlier)
            puzzle = replace(puzzle, words=scrambled)
        if show != puzzle.show:
            puzzle = replace(puzzle, show=show)
        if puzzle.has_prompts:
            puzzle = replace(puzzle, words=with_given_letters(puzzle, show, english), unique=True)
        if LEVELS[self.level].hints:
            puzzle = replace(puzzle, hints=True)
        return self.labelled(puzzle, seed, self._notes_on(puzzle), message, **claims)

    def _notes_on(self, puzzle: WordSearch) -> Iterator[str]:
        """Yield a note on each group of words that look alike, and on any lack of decoys."""
        flaw = "have the same clue" if puzzle.show == "clues" else "are anagrams"
        for alike in look_alikes(puzzle.words, puzzle.show) if puzzle.has_prompts else ():
            yield f"{listing(w.text for w in alike)} {flaw}, so the sheet gives a letter of each."
        if per_word := LEVELS[self.level].false_starts:
            wanted = per_word * len(beginnings([word.letters for word in puzzle.words]))
            if puzzle.rating.false_starts < wanted:
                yield f"There was room for only {puzzle.rating.false_starts} of {wanted} decoys."
