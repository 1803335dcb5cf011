"""Choosing the line for which clues are first sought: one that the brief's kinds could well make the only one."""

from __future__ import annotations

import math
from functools import reduce
from operator import or_

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import faults_as_held
from puzzlesmith.puzzles.witness.line import Path
from puzzlesmith.puzzles.witness.rims import rims_of
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.witness.rivals import line_near

from ...stream import Stream
from ..attempts import FailedAttempt
from ..brief import Brief
from ..draft import Route
from ..lines.line_set import LineSet
from ..lines.packing import Packing
from ..random_lines import random_line

TEMPERATURE = 0.3
FLIPS_PER_CELL = 12
WALKS = 5  # before the solver is asked for a line, since its lines are less varied
MAX_CROSSED = 25  # cells
SAMPLES = 6  # of the lines of a complete set
CELL_COST = 150  # in propagations, of judging one line, for each cell


def first_line(brief: Brief, panel: Panel, stream: Stream, budget: Budget) -> Path:
    """Return a random solution of the panel, which has just the fixed clues. Raises `FailedAttempt` if there is none.

    Pieces alone seldom pin a line that crosses a large board, so theirs begins along the border.
    """
    geometry = panel.geometry
    hugs = brief.is_only_tiles and (len(geometry.cells) > MAX_CROSSED or stream.chance(0.5))
    for _ in range(0 if panel.clues else WALKS):
        fill, tips = 0.4 + stream.fraction() / 2, (panel.start_spots, panel.end_spots)
        path = (hugs and border_way(panel, stream)) or random_line(geometry, panel.mirror, *tips, fill, None, stream)
        if path and not faults_as_held(panel, path, panel.marks):
            return path
    wanted = [edge for edge in geometry.edges if stream.chance(0.5)]
    if (path := line_near(panel, wanted, budget)) is None:
        cause = "can cover every node; leave out --all-dots" if brief.all_dots else "joins a start to an end"
        raise FailedAttempt(f"no line {cause}")
    return path


def border_way(panel: Panel, stream: Stream) -> Path | None:
    """Return the path from a start to an end along the border, one way round or the other; or None."""
    ring = [spot for rim in rims_of(panel.geometry)[:1] for step in rim for spot in step[:2]]
    ring, start, end = (
        stream.choice((ring, ring[::-1])),
        stream.choice(panel.start_spots),
        stream.choice(panel.end_spots),
    )
    if start not in ring or end not in ring:
        return None
    ring = ring[ring.index(start) :] + ring[: ring.index(start)]
    return ring[: ring.index(end) + 1]


def awkwardness(brief: Brief, packing: Packing, line: int) -> float:
    """Return how ill the line suits the kind that it suits best. At 0 there is nothing plainly against it."""
    path = packing.unpack(line)
    if any(kind.pins_line for kind in brief.kinds):
        return float(not brief.allows(path))
    route, flippable = Route(brief.frame, path), [cell for cell, _ in packing.flips(line, packing.rings)]
    return (not brief.allows(path)) + min(kind.awkwardness(route, flippable, brief.materials) for kind in brief.kinds)


def best_sampled(brief: Brief, lines: LineSet, among: int, stream: Stream) -> int:
    """Return the number of the least awkward of a few of these lines."""
    sizes = [kind.region_sizes(brief.materials) for kind in brief.kinds if not kind.acts_on_others]
    among = (among & with_regions_of(lines, sizes[0]) if all(sizes) else 0) or among
    least, best = math.inf, 0
    for _ in range(SAMPLES):
        number = lines.random_line(among, stream)
        least, best = min((least, best), (awkwardness(brief, lines.packing, lines.lines[number]), number))
        if not least:
            break
    return best


def with_regions_of(lines: LineSet, sizes: range) -> int:
    """Return the lines all of whose regions have one of these sizes."""
    if (found := lines.known.get(sizes)) is None:
        found = lines.all
        for cell in lines.cells:
            found &= reduce(or_, (lines.with_area(cell, size) for size in sizes))
        lines.remember(sizes, found)
    return found


def annealed(brief: Brief, packing: Packing, line: int, stream: Stream, budget: Budget) -> int:
    """Return the least awkward line that a short walk of flips from this one meets."""
    cost = awkwardness(brief, packing, line)
    least, best = cost, line
    for _ in range(FLIPS_PER_CELL * len(packing.rings)):
        if not least or not (flips := list(packing.flips(line, packing.rings))):
            break
        budget.spend(CELL_COST * len(packing.rings))
        _, flipped = stream.choice(flips)
        new_cost = awkwardness(brief, packing, flipped)
        if new_cost <= cost or stream.chance(math.exp((cost - new_cost) / TEMPERATURE)):
            cost, line = new_cost, flipped
            if cost < least:
                least, best = cost, line
    return best
