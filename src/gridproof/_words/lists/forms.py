"""Keep emoji, brackets and textbook notation out of the grid."""

import re

from gridproof._base.errors import quoted
from gridproof._words.notation import TAG, first_form, is_inflection
from gridproof._words.pictures import emoji_in
from gridproof._words.wordlist import Item

from .options import ReadOptions

# German lists shorten der, die and das to one letter, and a semicolon brings in another form.
# Chinese lists shorten "adjective" and "adverb" further than others do.
_OTHER_FORMS = re.compile(
    rf"^[res] (?=[A-ZÄÖÜ][a-zäöü])|(?<=\w); ?\w.*|(?:(?: &|,)? (?:{TAG}|ad?)\.){{1,3}}$"
)


def with_forms(items: list[Item], options: ReadOptions, remarks: list[str]) -> list[Item]:
    """Return the items with their grid forms, and add a remark for each kind of change."""
    pictured = [item if item.text.isascii() else _emoji_as_picture(item) for item in items]
    if pictured != items:
        remarks.append("an emoji beside a word is its picture")
    if options.first_form is False:
        return pictured
    items = pictured if options.separator else list(map(_aside_as_clue, pictured))
    if items != pictured:
        remarks.append("brackets after a word go to its clue (`first_form=False` keeps them)")
    items = [item if item.text.isalpha() else _shortened(item) for item in items]
    if short := [(item.text, item.form) for item in items if item.form]:
        example = " goes in the grid as ".join(map(quoted, short[0]))
        more = f", and {len(short) - 1:,} more likewise" if short[1:] else ""
        remarks.append(f"{example}{more} (`first_form=False` keeps it all)")
    return items


def _emoji_as_picture(item: Item) -> Item:
    first, _, rest = item.text.partition(" ")
    start, _, last = item.text.rpartition(" ")
    for emoji, word in ((first, rest), (last, start)):
        if any(map(str.isalnum, word)) and emoji_in(emoji):
            return item._replace(text=word, picture=item.picture or emoji)
    return item


def _aside_as_clue(item: Item) -> Item:
    """Move the bracket of "abate (v.)" to the clue, unless it would give the word away."""
    word, _, aside = item.text[:-1].partition(" (")
    if not (aside and item.text.endswith(")")) or ")" in aside or is_inflection(word, aside):
        return item
    from .looks import is_clue_like  # It is slow to load, and plain words never need it.

    initials = "".join(part[0] for part in word.upper().split())
    if aside.isupper() and aside != initials and is_clue_like(word) and not item.clue:
        return item._replace(text=aside, clue=word)  # as in "It shines at night (MOON)"
    return item._replace(text=word, clue=f"({aside}) {item.clue}" if item.clue else aside)


def _shortened(item: Item) -> Item:
    form = first_form(_OTHER_FORMS.sub("", item.text))
    return item if form == item.text else item._replace(form=form)
