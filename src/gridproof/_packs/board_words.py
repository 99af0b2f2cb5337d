"""The words of a pack of boards, and the notice that goes with them: new, or as an old pack had."""

from dataclasses import replace

from gridproof._base.errors import InputError
from gridproof._kinds.blocks.options import BoardOptions
from gridproof._kinds.blocks.words import BoardWords
from gridproof._words.dictionary import Dictionary, packed
from gridproof._words.stock import Stock, english_stock

from .pack import Pack
from .supply import Site


def featured_in(pack: Pack | None) -> list[str]:
    """Another program's pack may use the field's name for something else."""
    listed = pack and pack._catalog.get("featured")
    return [text for text in listed if isinstance(text, str)] if isinstance(listed, list) else []


def for_new_pack(options: BoardOptions) -> tuple[BoardWords, str]:
    """Its dictionary is the one that it will ship, and has the featured words too."""
    words = BoardWords.of(options)
    notice = words.dictionary.notice
    shipped = words.dictionary.for_pack(words.language, options.speller)
    if not words.featured <= shipped.words:
        shipped = Dictionary(packed(shipped.words | words.featured))
    return replace(words, dictionary=shipped), notice


def for_old_pack(options: BoardOptions, site: Site) -> tuple[BoardWords, str]:
    old = site.old
    assert old and old.dictionary
    featured = featured_in(old) if not (options.theme or options.feature) else None
    options = replace(options, feature=tuple(featured)) if featured else options
    kept = site.sources.get("stock")
    stock = english_stock() if kept == "english" else Stock(kept) if isinstance(kept, str) else None
    words = BoardWords.of(options, old.dictionary, stock)
    if given := options.own_dictionary():
        extra = {options.speller.spell(text) for text in featured_in(old)}
        shipped = given.for_pack(words.language, options.speller)
        if old.dictionary.words not in (given.words, shipped.words | extra):
            raise InputError(
                "The old pack was proven under another dictionary. Leave out `dictionary`."
            )
    return words.scoring_only(), old._notice


def stock_to_keep(words: BoardWords) -> str | None:
    """The stock, unless an extension can tell it from the pack's dictionary."""
    own, dictionary = words.own_stock, words.dictionary
    if own is None:
        return None if dictionary.is_shipped else "english"
    is_plain = not own.has_frequencies and own.bands.keys() == dictionary.words
    return None if is_plain and not dictionary.is_shipped else own.text
