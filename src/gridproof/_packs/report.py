"""One HTML page about a proven pack."""

from collections import Counter
from html import escape
from pathlib import Path

from gridproof._core.errors import counted
from gridproof._files.disk import Transaction
from gridproof._files.documents import json_file, json_line

from .pack import Pack
from .plots import Dot, bars, scatter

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
