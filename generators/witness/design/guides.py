"""Choosing the line for which clues are first sought: one that the brief's kinds could well make the only one."""

from __future__ import annotations

import math
from functools import reduce
from operator import or_

from puzzlesmith.solvers.budget import Budget

from ...stream import Stream
from ..brief import Brief
from ..draft import Route
from ..lines.line_set import LineSet
from ..lines.packing import Packing

TEMPERATURE = 0.3
FLIPS_PER_CELL = 12
SAMPLES = 6  # of the lines of a complete set
CELL_COST = 150  # in propagations, of judging one line, for each cell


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
            least, best = min((least, best), (cost, line))
    return best
