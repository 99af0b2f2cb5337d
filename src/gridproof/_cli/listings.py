"""The commands that list what is built in."""

import click

from gridproof._kinds.wordsearch.shapes import drawings, open_shape
from gridproof._output import style
from gridproof._puzzle.options import ListOptions
from gridproof._words import blocklists, wording
from gridproof._words.languages import LANGUAGES, RULES, SCRIPT_RULES
from gridproof._words.themes import names as theme_names
from gridproof._words.themes import theme


@click.command(epilog="Example: gridproof languages")
def languages() -> None:
    """List the languages, and the spelling rules that --rule and --no-rule name."""
    print(f"{'Code':6}{'Language':21}{'Block list':12}{'Wording':9}Rules of its own")
    for code, language in sorted(LANGUAGES.items()):
        blocked, worded = (
            "yes" if {code, code.partition("-")[0]} & set(m.available()) else "no"
            for m in (blocklists, wording)
        )
        print(
            f"{code:6}{language.name:21}{blocked:12}{worded:9}{', '.join(language.rules)}".rstrip()
        )
    print("\nRules (those with * are on for every language)")
    for name, rule in RULES.items():
        print(f"{'*' if name in SCRIPT_RULES else ' '} {name:18}{rule.about}")


@click.command(epilog="Example: gridproof themes farm")
@click.argument("name", required=False)
def themes(name: str | None) -> None:
    """List the built-in word lists, or print the words and clues of one."""
    if chosen := ListOptions.of({"theme": name or None}).theme:
        for word, clue in theme(chosen).words:
            print(f"{word}: {clue}")
        return
    for each in theme_names():
        print(f"{each:14}{len(theme(each).words):3} words  {theme(each).title}")


@click.command(epilog="Example: gridproof shapes heart")
@click.argument("name", required=False)
def shapes(name: str | None) -> None:
    """List the built-in shapes, or print one as a mask that you can edit."""
    shape = open_shape(name) if name else None
    print("\n".join(shape.mask(shape.size_at(shape.least)) if shape else drawings()))


@click.command(epilog="Example: gridproof styles plain > mine.toml")
@click.argument("name", required=False, type=click.Choice(style.names()))
def styles(name: str | None) -> None:
    """List the built-in styles, or print one as a file that you can edit."""
    for each in [name] if name else style.names():
        text = (style.FOLDER / f"{each}.toml").read_text("utf-8")
        print(text.rstrip() if name else f"{each:10}{text[2:].partition('.')[0]}")
