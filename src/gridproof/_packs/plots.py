"""Small SVG plots, for a page that loads nothing."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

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
