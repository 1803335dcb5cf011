"""The metrics of a panel with its solution. Each is described by its help text in `METRICS`."""

from __future__ import annotations

import math

from puzzlesmith.puzzles.witness import Panel

from ..ranges.metrics import Metric
from .draft import Route
from .random_lines import bends_at
from .repair_clues import route_of


def solution_route(panel: Panel) -> Route:
    return route_of(panel, panel.solution or ())


def length(panel: Panel) -> float:
    nodes = panel.geometry.nodes
    return len(solution_route(panel).covered.intersection(nodes)) / len(nodes)


def turns(panel: Panel) -> float:
    geometry, path = panel.geometry, solution_route(panel).path
    inner = [(a, b, c) for a, b, c in zip(path, path[1:], path[2:], strict=False) if not geometry.is_edge(b)]
    return sum(bends_at(geometry, *each) for each in inner) / max(len(inner), 1)


def steps(panel: Panel) -> float:
    return sum(map(panel.geometry.is_edge, solution_route(panel).path))


def regions(panel: Panel) -> float:
    return len(solution_route(panel).regions)


def density(panel: Panel) -> float:
    return len(panel.clues) / max(len(panel.geometry.cells), 1)


def clues(panel: Panel) -> float:
    return len(panel.clues)


METRICS = (
    Metric("length", length, help="The share of the nodes that are on a line. For a count, use steps."),
    Metric("turns", turns, help="The share of the nodes passed at which the line turns."),
    Metric("regions", regions, 0, math.inf, middle=5, help="How many regions the line makes."),
    Metric("density", density, 0, math.inf, middle=0.75, help="Clues for each cell."),
    Metric("steps", steps, 0, math.inf, middle=20, help="How many edges the line takes."),
    Metric("clues", clues, 0, math.inf, middle=12, help="How many clues there are."),
)
