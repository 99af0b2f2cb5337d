"""One HTML page for reviewing a proven pack: its plots, words and every stage. It loads nothing."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from html import escape
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gridproof._base.documents import json_file, json_line
from gridproof._base.errors import InputError, counted
from gridproof._base.geometry import Letters
from gridproof._base.writing import Transaction
from gridproof._kinds.blocks.puzzle import Board
from gridproof._output.markup import figure_svg
from gridproof._output.options import LookOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.options import BanOptions, LetterOptions

from .pack import Pack, Stage, unwanted_in

WIDTH, HEIGHT, LEFT, TOP, BOTTOM, RIGHT = 760, 280, 44, 12, 42, 14
MOST_REPEATED = 15
MARKS = "Featured words are <mark>marked</mark>, and those on other boards <u>underlined</u>. "


class Dot(NamedTuple):
    x: float
    y: float  # from 0 to 10
    style: str
    label: str


def _svg(label: str, height: int, parts: list[str]) -> str:
    attributes = (
        f'class="plot" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{escape(label)}"'
    )
    return f"<svg {attributes}>{''.join(parts)}</svg>"


def scatter(dots: Sequence[Dot], across: str, joined: bool = False) -> str:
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
    made = pack._catalog.get("made")
    with suppress(InputError):  # Another program's record may hold anything.
        if isinstance(made, dict):
            spell = LetterOptions.among(made).speller.spell
            return frozenset(filter(None, map(spell, BanOptions.among(made).ban)))
    return frozenset()


def _card(number: int, stage: Stage, repeated: Container[str], banned: frozenset[Letters]) -> str:
    def shown(text: str, is_featured: bool) -> str:
        word = f"<mark>{escape(text)}</mark>" if is_featured else escape(text)
        return f"<bdi><u>{word}</u></bdi>" if text in repeated else f"<bdi>{word}</bdi>"

    puzzle = stage.puzzle
    level = puzzle.level
    facts = [puzzle.title, f"level {level}" if level else "", str(puzzle.size)]
    facts += [f"rated {stage.rating}", stage.tone or "", *_board_facts(puzzle)]
    listings = puzzle.page(LookOptions(), key=False).listings
    clues = (" ".join(item) for each in listings if each.sentences for item in each.items)
    held = ", ".join(unwanted_in(puzzle, banned))
    return (
        f"<article><h3>Stage {number}</h3><p>{escape(', '.join(filter(None, facts)))}<br>"
        f"<code>{stage.id}</code></p>"
        + (f"<p><strong>Holds a banned word: {escape(held)}</strong></p>" if held else "")
        + f"{figure_svg(puzzle.page(LookOptions(), key=True))}"
        f"<p>{', '.join(shown(*entry) for entry in puzzle.source_words())}</p>"
        f"<p>{'<br>'.join(map(escape, clues))}</p></article>"
    )


def _board_facts(puzzle: Puzzle) -> list[str]:
    if not isinstance(puzzle, Board):
        return []
    ways = f"fits {counted(puzzle.fillings, 'way')}" if puzzle.fillings else ""
    return [counted(len(puzzle.blocks), "block"), f"scores {puzzle.score}", ways]


def _page(pack: Pack) -> str:
    catalog, stages, boards = pack._catalog, pack.stages, pack._puzzles()
    curve, by_size = [], []
    for number, (stage, board) in enumerate(zip(stages, boards, strict=True), 1):
        rating, tone = stage.rating if stage.rating is not None else 0, stage.tone or "comfort"
        curve.append(Dot(number, rating, tone, f"Stage {number}: {board.size}, {rating}, {tone}"))
        by_size.append(curve[-1]._replace(x=len(board.cells)))
    rungs = Counter(board.rung for board in boards if isinstance(board, Board) and board.rung)
    uses = Counter(text for board in boards for text, _ in board.source_words())
    repeated = {text: count for text, count in uses.most_common() if count > 1}
    share = 100 * sum(repeated.values()) // max(1, uses.total())
    underlined, banned = repeated if rungs else (), _banned(pack)  # Lists repeat by design.
    cards = (_card(number, stage, underlined, banned) for number, stage in enumerate(stages, 1))
    sizes = {
        "Boards": sum(len(json_line(board.document())) for board in boards),
        "Catalogue": len(json_file(catalog)),
        "Dictionary": len(pack.dictionary.text.encode()) if pack.dictionary else 0,
    }
    legend = "".join(f'<span class="{tone}">● {tone}</span> ' for tone in TONES)
    sections = {
        "Difficulty curve": f"<p>{legend}</p>{scatter(curve, 'Stage', joined=True)}",
        "Every stage": f"<p>{MARKS if rungs else ''}To take a stage out, give its id to "
        "<code>--retire</code>."
        f'</p><div class="stages">{"".join(cards)}</div>',
        "Most repeated words": f"<p>{share}% of all entries are in another stage too.</p>"
        + bars(dict(islice(repeated.items(), MOST_REPEATED)), "Stages with each word"),
        "Rating against size": scatter(by_size, "Cells"),
        "Rungs used": bars(
            {f"Blocks of {rung}": n for rung, n in sorted(rungs.items())}, "Boards on each rung"
        ),
        "Boards dropped, and why": bars(catalog.get("dropped", {}), "Boards dropped"),
        "Ordering rules that had to bend": bars(
            Counter(rule for s in stages for rule in s.bent), "Rules bent"
        ),
        "Size of the pack": bars({name: -(-n // 1000) for name, n in sizes.items()}, "Size", " kB"),
    }
    if not rungs:
        del sections["Rungs used"]
    title, noun = escape(pack.title or "Level pack"), "board" if pack.dictionary else "stage"
    shapes = counted(len({board.size for board in boards}), "shape")
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>\n'
        f'<meta name="viewport" content="width=device-width"><style>{STYLE}</style>\n'
        f"<h1>{title}</h1><p>{counted(len(boards), f'proven {noun}')} in {shapes}. "
        "Ratings count decisions; none has been tested on players.</p>\n"
        + "".join(f"<h2>{heading}</h2>{body}\n" for heading, body in sections.items())
        + "</html>\n"
    )


def write_report(pack: Pack, path: Path) -> None:
    with Transaction(pack.inputs) as transaction:
        transaction.write(path, [_page(pack).encode()])
