"""The plain rules checker: it judges a given line, and involves no solver."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..puzzle import Answer, Fault, Tick, no_limit
from .clues import Break, Clue, Dot, Eliminator, Square, Symbol, Triangle
from .line import Drawing, Path, answer_of, equal_paths, path_of
from .muting import check_muted
from .regions import Region, cell_regions, regions_of
from .rules import check_region

if TYPE_CHECKING:
    from .panel import Panel


class Marks(NamedTuple):
    """A panel's clues, by spot. The `muted` dots and symbols are there, but their rules are off."""

    breaks: set[int]
    dots: dict[int, Dot]
    symbols: dict[int, Symbol]
    muted: frozenset[int] = frozenset()

    def put(self, spot: int, clue: Clue) -> None:
        if isinstance(clue, Break):
            self.breaks.add(spot)
        elif isinstance(clue, Dot):
            self.dots[spot] = clue
        else:
            self.symbols[spot] = clue

    def copy(self) -> Marks:
        return Marks(self.breaks.copy(), self.dots.copy(), self.symbols.copy())


def marks_without(panel: Panel, without: Collection[int]) -> Marks:
    if not without:
        return panel._marks
    marks = panel._marks.copy()
    for position in without:
        clue, spot = panel.clues[position], panel._clue_spots[position]
        if isinstance(clue, Break):
            marks.breaks.discard(spot)
        else:
            (marks.dots if isinstance(clue, Dot) else marks.symbols).pop(spot, None)
    return marks


def marks_muting(panel: Panel, muted: Collection[int]) -> Marks:
    breaks = {position for position in muted if isinstance(panel.clues[position], Break)}
    spots = frozenset(panel._clue_spots[position] for position in muted if position not in breaks)
    return marks_without(panel, breaks)._replace(muted=spots)


def faults(panel: Panel, answer: Answer, marks: Marks, tick: Tick) -> list[Fault]:
    """A drawing is a solution if it passes with the player holding either line."""
    path = path_of(panel._geometry, answer)
    if isinstance(path, Fault):
        return [path]
    found = faults_as_held(panel, path, marks, tick)
    if found and panel.symmetry and has_tips(panel, path):
        others = equal_paths(path, panel._mirror)[1:]
        if any(has_tips(panel, other) and not faults_as_held(panel, other, marks, tick) for other in others):
            return []
    return found


def faults_as_held(panel: Panel, path: Path, marks: Marks, tick: Tick = no_limit) -> list[Fault]:
    drawing = Drawing(panel._geometry, path, panel._mirror)
    found = list(check_line(panel, drawing, marks))
    if not found and passes_at_once(panel, drawing, marks, tick):
        return found
    for region in regions_of(panel, drawing, marks.dots, marks.symbols, tick):
        found += check_muted(region, marks.muted) if marks.muted else check_region(region)
    return found


def passes_at_once(panel: Panel, drawing: Drawing, marks: Marks, tick: Tick) -> bool:
    """A quicker yes for the commonest panels. Where this says no, the regions are worked out in full and judged.

    Without eliminators, dots and triangles need no region, and the other symbols only its cells.
    """
    geometry, covered, regional = panel._geometry, drawing.covered, list[int]()
    if marks.muted or panel.symmetry or not geometry.is_simple or not covered.issuperset(marks.dots):
        return False
    symbols, only_squares = marks.symbols, True
    for cell, symbol in symbols.items():
        if type(symbol) is Triangle:
            if sum(map(covered.__contains__, geometry.sides[cell])) != symbol.count:
                return False
        else:
            regional.append(cell)
            only_squares = only_squares and type(symbol) is Square
    if not only_squares and any(type(symbol) is Eliminator for symbol in symbols.values()):
        return False
    for cells in cell_regions(geometry, drawing.walls, regional):
        if only_squares:
            if len({own.color for own in map(symbols.get, cells) if type(own) is Square}) > 1:
                return False
        elif check_region(Region(panel, drawing, cells, {c: symbols[c] for c in cells if c in symbols}, tick)):
            return False
    return True


def has_tips(panel: Panel, path: Path) -> bool:
    return path[0] in panel._start_spots and path[-1] in panel._end_spots


def first_of_equals(panel: Panel, path: Path, marks: Marks, tick: Tick = no_limit) -> Answer:
    """Of the ways to draw this solution, the one that sorts first."""
    ways = [way for way in equal_paths(path, panel._mirror) if has_tips(panel, way)]
    for answer, way in sorted((answer_of(panel._geometry, way), way) for way in ways):
        if way == path or not panel.symmetry or not faults_as_held(panel, way, marks, tick):
            return answer
    return answer_of(panel._geometry, path)


def check_line(panel: Panel, drawing: Drawing, marks: Marks) -> Iterator[Fault]:
    """The line runs from a start to an end on whole edges, and touches neither itself nor its twin."""
    geometry, path = panel._geometry, drawing.path
    places = geometry.places
    if path[0] not in panel._start_spots:
        yield Fault("line-start", places(path[:1]), "the line must begin at a start")
    if path[-1] not in panel._end_spots:
        yield Fault("line-end", places(path[-1:]), "the line must finish at an end")
    if len(drawing.own) < len(path):
        twice = [spot for spot, visits in Counter(path).items() if visits > 1]
        yield Fault("line-touches-itself", places(twice), "the line comes back to where it has been")
    if broken := drawing.covered & marks.breaks:
        yield Fault("line-on-break", places(broken), "the line cannot cross a break")
    if missing := drawing.covered & geometry.missing:
        yield Fault("line-on-missing-edge", places(missing), "the line cannot use a missing edge")
    if panel._mirror:
        shared_start = {path[0]} if panel._mirror[path[0]] == path[0] else set()
        if both := drawing.own & drawing.twin - shared_start:
            yield Fault("lines-touch", places(both), "the two lines may share nothing but a start")
        for spot, dot in marks.dots.items() if panel.rules.dot_colors else ():
            if spot in {"blue": drawing.twin, "yellow": drawing.own}.get(dot.color, ()) and spot not in marks.muted:
                yield Fault("dot-color", places([spot]), f"only the {dot.color} line may cover this dot")
