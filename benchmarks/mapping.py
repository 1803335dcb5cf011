"""Expressive range: the maps in the docs, and what `--spread` gains.

python3 run.py python benchmarks/mapping.py [maps] [spread]
"""

from __future__ import annotations

import sys
import time
from pathlib import Path

from samples.corpus import site_cases

from puzzlesmith.generators import generate, metrics_of, range_map
from puzzlesmith.puzzles.render.sheets import svg_grid

DOCS = Path(__file__).parents[1] / "docs"


def like_ours(case) -> bool:
    board = case.panel.board
    plain = not (case.panel.symmetry or board.pillar or board.missing)
    return case.verdict == "unique" and bool(case.line) and plain and {board.width, board.height} <= {4, 5}


def maps() -> None:
    """Writes the pictures that the docs show."""
    metrics = metrics_of("witness")
    ours = [item for size in (4, 5) for item in generate("witness", count=400, seed=1, size=size, jobs=2)]
    theirs = [case.panel.with_labels(solution=case.line) for case in filter(like_ours, site_cases())]
    for x, y in ("length", "turns"), ("regions", "density"):
        own = range_map(ours, metrics[x], metrics[y], title="default panels, 4×4 and 5×5")
        other = range_map(theirs, metrics[x], metrics[y], title="unique community panels of those sizes")
        print(own.summary(other))
        (DOCS / f"range-{x}.svg").write_text(own.svg(other) + "\n")
    pictures = []
    for family, count, x, y in ("riddle", 600, "focus", "variety"), ("polyomino", 300, "greed", "difficulty"):
        items, metrics = generate(family, count=count, seed=1, jobs=2, allow_repeats=True), metrics_of(family)
        own = range_map(items, metrics[x], metrics[y], title=f"{family}, by default")
        print(own.summary())
        pictures.append(own.svg())
    (DOCS / "range-others.svg").write_text(svg_grid(pictures) + "\n")


def spread() -> None:
    for family, count, axes, options in (
        ("witness", 100, ("length", "turns"), {}),
        ("witness", 300, ("length", "turns"), {}),
        ("witness", 100, ("length", "turns"), {"size": 6}),
        ("witness", 100, ("regions", "density"), {}),
        ("riddle", 100, ("density", "variety"), {}),
        ("polyomino", 40, ("greed", "traps"), {}),
    ):
        metrics, begun = [metrics_of(family)[name] for name in axes], time.perf_counter()
        plain, even = (
            len(range_map(generate(family, count=count, seed=1, jobs=2, **options, **more), *metrics).counts)
            for more in ({}, {"spread": axes})
        )
        seconds = time.perf_counter() - begun
        print(f"{count} {family} {options} {axes}: {plain} bins, spread {even}: {even / plain:.1f}x, {seconds:.0f} s")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("maps", "spread"):
        {"maps": maps, "spread": spread}[name]()
