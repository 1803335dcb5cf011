"""How near a line that is drawn at random comes to solving a panel."""

from __future__ import annotations

import random

from puzzlesmith.puzzles.witness.checker import faults_as_held
from puzzlesmith.puzzles.witness.line import Path

from ..line import Line

LINES = 60
ALLOWANCE = 2_000_000  # of work, for them all


def random_path(line: Line, draw: random.Random) -> Path:
    """Return a path from a random start to a random end that passes no break; or nothing, if the search finds none."""
    panel = line.panel
    mirror = panel.mirror or range(len(panel.geometry.names))
    start, end = (sorted(tips)[int(draw.random() * len(tips))] for tips in (line.start, line.end))
    gaps = {*panel.marks.breaks, *(spot for spot, image in enumerate(panel.mirror or ()) if spot == image)}
    tried = {start, *gaps}

    def is_free(station: int) -> bool:
        return station not in tried and mirror[station] not in tried

    steps = [(start, start)]  # each as its edge and its station
    while steps and steps[-1][1] != end:
        line.sat.budget.spend(20)
        links = line.links[steps[-1][1]]
        if ways := [(edge, to) for _, edge, to in links if gaps.isdisjoint((edge, mirror[edge])) and is_free(to)]:
            steps.append(ways[int(draw.random() * len(ways))])
            tried.add(steps[-1][1])
        else:
            steps.pop()
    return list(dict.fromkeys(spot for step in steps for spot in step))


def misses(line: Line, draw: random.Random) -> list[int]:
    """Return, for each of some random lines, at how many places it breaks a rule."""
    panel, budget, counts = line.panel, line.sat.budget, list[int]()
    with budget.allowing(ALLOWANCE):
        for _ in range(LINES):
            if path := random_path(line, draw):
                faults = faults_as_held(panel, path, panel.marks, budget.spend)
                counts.append(len({place for fault in faults for place in fault.places}))
    return counts or [len(panel.clues)]
