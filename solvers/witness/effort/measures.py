"""The numbers from which a panel's effort is worked out. Nearly all are logarithms, since effort grows so."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from math import log1p
from statistics import mean

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.shapes import area_of, orientations
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.placements import placements
from puzzlesmith.puzzles.witness.symbols.tiles import Tile

from ...budget import Budget
from ...sat.solver import Sat
from ..encoding import PanelEncoding
from .near_misses import misses
from .walks import Walker

WALKS = 6
CELLS_WALKED = 400  # in all: a large board gets fewer walks
NEAR = 2  # a line that breaks the rules at no more places than this is a near miss


def measures(panel: Panel, solution: Answer, budget: Budget) -> dict[str, float]:
    """Return each measure by name. The same panel always gives the same numbers."""
    return dict([*as_seen(panel), *as_played(panel, solution, budget)])


def count(things: Iterable[object]) -> float:
    return log1p(sum(map(bool, things)))


def as_seen(panel: Panel) -> Iterator[tuple[str, float]]:
    """Yield the measures that need no solving."""
    geometry, symbols, kinds = panel.geometry, panel.symbols, Counter(clue.kind for clue in panel.clues)
    tiles = [each for each in symbols if isinstance(each, Tile) and each.shape]
    yield "cells", log1p(len(geometry.cells))
    yield "ends", log1p(len(panel.ends))
    yield "symbols", log1p(len(symbols))
    yield "kinds", len(kinds.keys() - {"break"})
    yield "different clues", log1p(len({(clue.kind, clue.color, clue.qualifier()) for clue in panel.clues}))
    yield from ((f"{kind}s", log1p(kinds[kind])) for kind in ("break", "star", "triangle", "piece", "eliminator"))
    yield "dots on edges", count(map(geometry.is_edge, panel.marks.dots))
    for number in 1, 2:
        yield (
            f"triangles of {number}",
            count(each.kind == "triangle" and each.details()["count"] == number for each in symbols),
        )
    for kind in "square", "star":
        yield f"{kind} colors", log1p(len({each.color for each in symbols if each.kind == kind}))
    yield "irregular pieces", count("." in "".join(tile.shape) for tile in tiles)
    yield "turnings", log1p(sum(len(orientations(tile.shape, tile.turn)).bit_length() - 1 for tile in tiles))
    yield "negative area", log1p(sum(area_of(tile.shape) for tile in tiles if tile.is_negative))
    grid, larger = panel.board, [orientations(tile.shape, tile.turn) for tile in tiles if area_of(tile.shape) > 1]
    yield "placements", log1p(sum(log1p(len(placements(grid, each))) for each in larger if isinstance(grid, Grid)))


def as_played(panel: Panel, solution: Answer, budget: Budget) -> Iterator[tuple[str, float]]:
    """Yield the measures of the named techniques, of how rare the solutions are, and of the near misses."""
    draw = random.Random(1)
    with closing(Sat(budget)) as sat:
        encoding = PanelEncoding(sat, panel)
        walker = Walker(encoding, encoding.assignment_of(solution))
        walks = [walker.walk(draw) for _ in range(max(1, min(WALKS, CELLS_WALKED // (len(panel.geometry.cells) + 1))))]
        missed = misses(encoding.line, draw)
    yield "edges left by the techniques", log1p(walker.forced.open.bit_count())
    yield "length", log1p(mean(walk.length for walk in walks))
    yield "forks", log1p(mean(walk.forks for walk in walks))
    yield "rarity", log1p(mean(walk.blind for walk in walks))
    yield "rarity with the techniques", log1p(mean(walk.informed for walk in walks))
    yield "solutions", log1p(mean(walk.solutions for walk in walks))
    yield "near misses", count(each <= NEAR for each in missed)
    yield "faults of a random line", log1p(mean(missed))
