"""One HTML page of plots about a proven pack. It loads nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from gridproof._core.errors import counted
from gridproof._files.disk import Transaction
from gridproof._files.documents import json_file, json_line

from .pack import Pack

WIDTH, HEIGHT, LEFT, TOP, BOTTOM, RIGHT = 760, 280, 44, 12, 42, 14


class Dot(NamedTuple):
    x: float
    y: float  # from 0 to 10
    style: str
    label: str


def _svg(label: str, height: int, parts: list[str]) -> str:
    attributes = f'viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{escape(label)}"'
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
svg { width: 100%; font-size: 13px; fill: #485363 }
rect, circle { fill: #0072b2 }
.rule { stroke: #dde2e8 }
polyline { fill: none; stroke: #aab4c0 }
span { margin-right: 1.2em }
""" + "".join(f".{tone} {{ fill: {colour}; color: {colour} }}\n" for tone, colour in TONES.items())


def _page(pack: Pack) -> str:
    catalog, stages, boards = pack._catalog, pack.stages, pack._puzzles()
    curve, by_size = [], []
    for number, (stage, board) in enumerate(zip(stages, boards, strict=True), 1):
        rating, tone = stage.rating if stage.rating is not None else 0, stage.tone or "comfort"
        curve.append(Dot(number, rating, tone, f"Stage {number}: {board.size}, {rating}, {tone}"))
        by_size.append(curve[-1]._replace(x=len(board.cells)))
    rungs = Counter(board.rung for board in boards if board.rung)
    sizes = {
        "Boards": sum(len(json_line(board._document())) for board in boards),
        "Catalogue": len(json_file(catalog)),
        "Dictionary": len(pack._dictionary.text.encode()),
    }
    legend = "".join(f'<span class="{tone}">● {tone}</span>' for tone in TONES)
    sections = {
        "Difficulty curve": f"<p>{legend}</p>{scatter(curve, 'Stage', joined=True)}",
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
    title = escape(pack.title or "Level pack")
    shapes = counted(len({board.size for board in boards}), "shape")
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>\n'
        f'<meta name="viewport" content="width=device-width"><style>{STYLE}</style>\n'
        f"<h1>{title}</h1><p>{counted(len(boards), 'proven board')} in {shapes}. "
        "Ratings count decisions; none has been tested on players.</p>\n"
        + "".join(f"<h2>{heading}</h2>{body}\n" for heading, body in sections.items())
        + "</html>\n"
    )


def write_report(pack: Pack, path: Path) -> None:
    with Transaction() as transaction:
        transaction.write(path, [_page(pack).encode()])
