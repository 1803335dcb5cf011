"""The plain rules checker: it judges a given line, and involves no solver."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator

from ..puzzle import Answer, Fault, Tick, no_limit
from .data import Marks, PanelData
from .disabled_clues import check_with_disabled
from .line import Drawing, Path, answer_of, equal_paths, path_of
from .regions import regions_of
from .symbols.breaks import check_breaks
from .symbols.dots import check_dot_colors
from .symbols.eliminators import check_region


def marks_without(panel: PanelData, without: Collection[int]) -> Marks:
    if not without:
        return panel.marks
    marks = panel.marks.copy()
    for position in without:
        marks.holding(panel.clues[position]).pop(panel.clue_spots[position], None)
    return marks


def marks_disabling(panel: PanelData, disabled: Collection[int]) -> Marks:
    breaks = {position for position in disabled if panel.clues[position].home == "edge"}
    spots = frozenset(panel.clue_spots[position] for position in disabled if position not in breaks)
    return marks_without(panel, breaks)._replace(disabled=spots)


def faults(panel: PanelData, answer: Answer, marks: Marks, tick: Tick) -> list[Fault]:
    """Return the line's faults. With symmetry, it passes if it does so with the player holding either line."""
    path = path_of(panel.geometry, answer)
    if isinstance(path, Fault):
        return [path]
    found = faults_as_held(panel, path, marks, tick)
    if found and panel.symmetry and has_tips(panel, path):
        others = equal_paths(path, panel.mirror)[1:]
        if any(has_tips(panel, other) and not faults_as_held(panel, other, marks, tick) for other in others):
            return []
    return found


def faults_as_held(panel: PanelData, path: Path, marks: Marks, tick: Tick = no_limit) -> list[Fault]:
    """Return the faults of the path, taking it as the line that the player holds."""
    drawing = Drawing(panel.geometry, path, panel.mirror)
    found = list(check_line(panel, drawing, marks))
    for region in regions_of(panel, drawing, marks.dots, marks.symbols, tick):
        found += check_with_disabled(region, marks.disabled) if marks.disabled else check_region(region)
    return found


def has_tips(panel: PanelData, path: Path) -> bool:
    return path[0] in panel.start_spots and path[-1] in panel.end_spots


def first_of_equals(panel: PanelData, path: Path, marks: Marks, tick: Tick = no_limit) -> Answer:
    """Return, of the ways to draw this solution, the one that sorts first."""
    ways = [way for way in equal_paths(path, panel.mirror) if has_tips(panel, way)]
    for answer, way in sorted((answer_of(panel.geometry, way), way) for way in ways):
        if way == path or not panel.symmetry or not faults_as_held(panel, way, marks, tick):
            return answer
    return answer_of(panel.geometry, path)


def check_line(panel: PanelData, drawing: Drawing, marks: Marks) -> Iterator[Fault]:
    """The line runs from a start to an end on whole edges, and touches neither itself nor its twin."""
    geometry, path = panel.geometry, drawing.path
    places = geometry.places
    if path[0] not in panel.start_spots:
        yield Fault("line-start", places(path[:1]), "the line must begin at a start")
    if path[-1] not in panel.end_spots:
        yield Fault("line-end", places(path[-1:]), "the line must finish at an end")
    if len(drawing.own) < len(path):
        twice = [spot for spot, visits in Counter(path).items() if visits > 1]
        yield Fault("line-touches-itself", places(twice), "the line comes back to where it has been")
    yield from check_breaks(panel, drawing, marks.breaks)
    if missing := drawing.covered & geometry.missing:
        yield Fault("line-on-missing-edge", places(missing), "the line cannot use a missing edge")
    if panel.mirror:
        shared_start = {path[0]} if panel.mirror[path[0]] == path[0] else set()
        if both := drawing.own & drawing.twin - shared_start:
            yield Fault("lines-touch", places(both), "the two lines may share nothing but a start")
        yield from check_dot_colors(
            panel, drawing, {s: dot for s, dot in marks.dots.items() if s not in marks.disabled}
        )
