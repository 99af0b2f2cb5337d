"""Reviewing packs: an HTML report on one, and the differences between two."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from html import escape
from itertools import islice
from math import ceil
from pathlib import Path
from typing import NamedTuple

from gridproof._base.documents import Document, json_file, json_line
from gridproof._base.errors import InputError, counted, quoted
from gridproof._base.geometry import Letters
from gridproof._base.reading import PathLike
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import Transaction
from gridproof._output.markup import figure_svg
from gridproof._output.options import LookOptions
from gridproof._puzzle.supply import words_in
from gridproof._words.options import BanOptions, LetterOptions

from .folder import proven_pack, read_pack, supply_of
from .list_supply import supply_for
from .pack import Pack, Stage

WIDTH, HEIGHT, LEFT, TOP, BOTTOM, RIGHT = 760, 280, 44, 12, 42, 14
MOST_REPEATED = 15
MARKS = "Featured words are <mark>marked</mark>, and those in other stages <u>underlined</u>. "


class Dot(NamedTuple):
    x: float
    y: float  # from 0 to 10
    style: str
    label: str


def _svg(label: str, height: int, parts: list[str]) -> str:
    attributes = f'viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{escape(label)}"'
    return f'<svg class="plot" {attributes}>{"".join(parts)}</svg>'


def scatter(dots: Sequence[Dot], across: str, joined: bool = False) -> str:
    """Return an SVG plot of ratings. `across` labels the other axis."""
    most, radius = max(dot.x for dot in dots), 4 if len(dots) < 100 else 2.6
    tick = next(
        step for power in range(7) for n in (1, 2, 5) if most / (step := n * 10**power) <= 10
    )

    def x(value: float) -> str:
        return f"{LEFT + (WIDTH - LEFT - RIGHT) * value / most:.1f}"

    def y(value: float) -> str:
        return f"{TOP + (HEIGHT - TOP - BOTTOM) * (1 - value / 10):.1f}"

    parts = [
        f'<path class="rule" d="M{LEFT} {y(n)}H{WIDTH - RIGHT}"/>'
        f'<text x="{LEFT - 8}" y="{y(n)}" dy="4" text-anchor="end">{n}</text>'
        for n in range(0, 11, 2)
    ]
    parts += [
        f'<text x="{x(n)}" y="{HEIGHT - 24}" text-anchor="middle">{n}</text>'
        for n in range(0, int(most) + 1, tick)
    ]
    parts.append(f'<text x="{x(most / 2)}" y="{HEIGHT - 4}" text-anchor="middle">{across}</text>')
    parts.append(
        f'<text transform="translate(12 {y(5)}) rotate(-90)" text-anchor="middle">Rating</text>'
    )
    if joined:
        parts.append(f'<polyline points="{" ".join(f"{x(d.x)},{y(d.y)}" for d in dots)}"/>')
    parts += [
        f'<circle class="{escape(dot.style)}" cx="{x(dot.x)}" cy="{y(dot.y)}" r="{radius}">'
        f"<title>{escape(dot.label)}</title></circle>"
        for dot in dots
    ]
    return _svg(f"Rating against {across.lower()}", HEIGHT, parts)


def bars(counts: Mapping[str, int], label: str, unit: str = "") -> str:
    """Return an SVG bar chart of the counts."""
    if not any(counts.values()):
        return "<p>None.</p>"
    left, most, parts = min(340, 16 + 7 * max(map(len, counts))), max(counts.values()), []
    for i, (name, count) in enumerate(counts.items()):
        length = (WIDTH - left - 80) * max(0, count) / max(1, most)
        parts.append(
            f'<text x="{left - 8}" y="{28 * i + 18}" text-anchor="end">{escape(name)}</text>'
            f'<rect x="{left}" y="{28 * i + 4}" width="{length:.1f}" height="20" rx="2"/>'
            f'<text x="{left + length + 8:.1f}" y="{28 * i + 18}">{count:,}{unit}</text>'
        )
    return _svg(label, 28 * len(counts), parts)


TONES = {
    "comfort": "#0072b2",
    "challenge": "#e69f00",
    "recovery": "#009e73",
    "milestone": "#b0185c",
}
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; max-width: 48rem; margin: 2rem auto;
  padding: 0 1rem }
h2 { margin: 2rem 0 .5rem; font-size: 1.15rem }
.plot { width: 100%; font-size: 13px; fill: #485363 }
:where(.plot) rect, :where(.plot) circle { fill: #0072b2 }
.rule { stroke: #dde2e8 }
polyline { fill: none; stroke: #aab4c0 }
span { margin-right: 1.2em; white-space: nowrap }
strong { color: #b3261e }
.stages { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr)) }
article { border: 1px solid #dde2e8; border-radius: .5rem; padding: .2rem .8rem; --figure: 16rem;
  break-inside: avoid; overflow-wrap: anywhere }
article h3 { margin: .4rem 0 0; font-size: 1rem }
article p { margin: .3rem 0; font-size: .85rem }
code { user-select: all }
mark { background: #ffe9a8 }
""" + "".join(f".{tone} {{ fill: {colour}; color: {colour} }}\n" for tone, colour in TONES.items())


def _banned(pack: Pack) -> frozenset[Letters]:
    """Return the words that the catalogue says were banned."""
    made = pack._metadata.catalog.get("made")
    with suppress(InputError):  # Another program's record may hold anything.
        if isinstance(made, dict):
            spell = LetterOptions.among(made).speller.spell
            return frozenset(filter(None, map(spell, BanOptions.among(made).ban)))
    return frozenset()


def _card(number: int, stage: Stage, repeated: Container[str], banned: frozenset[Letters]) -> str:
    """Return the HTML for one stage: its facts, its solved grid, its words and its clues."""

    def shown(text: str, is_featured: bool) -> str:
        word = f"<mark>{escape(text)}</mark>" if is_featured else escape(text)
        return f"<bdi><u>{word}</u></bdi>" if text in repeated else f"<bdi>{word}</bdi>"

    puzzle = stage.puzzle
    facts = [puzzle.title, f"level {puzzle.level}" if puzzle.level else "", puzzle.describe()]
    facts += [f"rated {stage.rating}", stage.tone or ""]
    listings = puzzle.page(LookOptions(), key=False).listings
    clues = (" ".join(item) for each in listings if each.sentences for item in each.items)
    held = ", ".join(words_in(puzzle.reading_lines(), banned))
    return (
        f"<article><h3>Stage {number}</h3><p>{escape(', '.join(filter(None, facts)))}<br>"
        f"<code>{stage.id}</code></p>"
        + (f"<p><strong>Holds a banned word: {escape(held)}</strong></p>" if held else "")
        + f"{figure_svg(puzzle.page(LookOptions(), key=True))}"
        f"<p>{', '.join(shown(*entry) for entry in puzzle.source_words())}</p>"
        f"<p>{'<br>'.join(map(escape, clues))}</p></article>"
    )


def _sections(pack: Pack) -> Iterator[tuple[str, str]]:
    """Yield the heading and the HTML of each part of the report."""
    catalog, puzzles, supply = pack._metadata.catalog, pack._puzzles(), supply_for(pack.kind)
    numbered, nouns = list(enumerate(pack.stages, 1)), f"{supply.noun.capitalize()}s"
    curve, by_size = [], []
    for number, (_, puzzle, rating, _, tone, _) in numbered:
        rating, tone = rating or 0, tone or "comfort"
        facts = ", ".join(filter(None, [puzzle.describe(), f"rated {rating}", tone]))
        curve.append(Dot(number, rating, tone, f"Stage {number}: {facts}"))
        by_size.append(curve[-1]._replace(x=len(puzzle.cells)))
    legend = "".join(f'<span class="{tone}">● {tone}</span> ' for tone in TONES)
    yield "Difficulty curve", f"<p>{legend}</p>{scatter(curve, 'Stage', joined=True)}"

    uses = Counter(text for puzzle in puzzles for text, _ in puzzle.source_words())
    repeated = {text: count for text, count in uses.most_common() if count > 1}
    marks, underlined = (MARKS, repeated) if supply.avoids_repeated_words else ("", {})
    banned = _banned(pack)
    cards = "".join(_card(number, stage, underlined, banned) for number, stage in numbered)
    advice = f"<p>{marks}To take a stage out, give its id to <code>--retire</code>.</p>"
    yield "Every stage", f'{advice}<div class="stages">{cards}</div>'

    share = 100 * sum(repeated.values()) // max(1, uses.total())
    chart = bars(dict(islice(repeated.items(), MOST_REPEATED)), "Stages with each word")
    yield "Most repeated words", f"<p>{share}% of all entries are in another stage too.</p>{chart}"
    if puzzles[0].grid:
        yield "Rating against size", scatter(by_size, "Cells")
    charts = {
        **supply.charts(puzzles),
        f"{nouns} dropped, and why": catalog.get("dropped", {}),
        "Ordering rules that had to bend": Counter(rule for s in pack.stages for rule in s.bent),
    }
    yield from ((heading, bars(counts, heading)) for heading, counts in charts.items())
    sizes = {
        nouns: sum(len(json_line(puzzle.document())) for puzzle in puzzles),
        "Catalogue": len(json_file(catalog)),
        "Dictionary": len(pack.dictionary.text.encode()) if pack.dictionary else 0,
    }
    yield "Size of the pack", bars({k: ceil(n / 1000) for k, n in sizes.items()}, "Size", " kB")


def _page(pack: Pack) -> str:
    title, sizes = escape(pack.title or "Level pack"), {p.size for p in pack._puzzles() if p.grid}
    count = counted(len(pack.stages), f"proven {supply_for(pack.kind).noun}")
    shapes = f" in {counted(len(sizes), 'shape')}" if sizes else ""
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>\n'
        f'<meta name="viewport" content="width=device-width"><style>{STYLE}</style>\n'
        f"<h1>{title}</h1><p>{count}{shapes}. "
        "Ratings count decisions; none has been tested on players.</p>\n"
        + "".join(f"<h2>{heading}</h2>{body}\n" for heading, body in _sections(pack))
        + "</html>\n"
    )


def write_report(pack: Pack, path: Path) -> None:
    with Transaction(pack.inputs) as transaction:
        transaction.write(path, [_page(pack).encode()])


def report(pack: PathLike, path: PathLike, **options: object) -> None:
    """Verify a pack, and write one HTML page for reviewing it."""
    with Runner(RunOptions.of(options), jobs=1) as runner:
        write_report(proven_pack(pack, runner), Path(path))


def diff(old: PathLike, new: PathLike) -> list[str]:
    """Return a sentence for each change between two packs that saved progress would notice."""
    before, after = read_pack(old), read_pack(new)
    noun = supply_of(after.catalog).noun
    changes = _stage_changes(before.catalog["stages"], after.catalog["stages"], noun)
    if len({each.dictionary and each.dictionary.hash for each in (before, after)}) > 1:
        changes.insert(0, "The dictionary changed, so saved scores may not hold.")
    return changes


def _stage_changes(old: list[Document], new: list[Document], noun: str) -> list[str]:
    """Describe how two catalogues' stages differ. Those added at the end come last."""
    now = {str(stage.get("id")): (number, stage) for number, stage in enumerate(new, 1)}
    changes = []
    for number, stage in enumerate(old, 1):
        name = f"Stage {number} ({quoted(str(stage.get('id')))[1:-1]})"
        if str(stage.get("id")) not in now:
            changes.append(f"{name} is gone, and any progress on it.")
            continue
        place, current = now.pop(str(stage.get("id")))
        if place != number:
            changes.append(f"{name} moved to stage {place}.")
        changes += [
            f"{name} changed its {field} from {stage.get(field)!r} to {current.get(field)!r}."
            for field in ("rating", "tier", "tone")
            if stage.get(field) != current.get(field)
        ]
    for number, stage in now.values():
        if number <= len(old):
            was, rating = old[number - 1].get("rating"), stage.get("rating")
            ratings = f" It is rated {rating!r}, and the old one was {was!r}."
            changes.append(f"Stage {number} is a new {noun}.{'' if was is None else ratings}")
    if added := sum(number > len(old) for number, _ in now.values()):
        kept = "" if changes else " Saved progress is untouched."
        changes.append(f"{counted(added, 'stage')} added after stage {len(old)}.{kept}")
    return changes
