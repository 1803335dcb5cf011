"""Finding the panels that can follow one in a series."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...grading import graded
from ...item import Item
from ..attempts import FailedAttempt
from ..design.certifying import certified, is_unique
from ..design.easing import grade_of, prune_at_grade
from ..design.moves import moved, suits
from ..design.search import Search
from ..lines.selections import without
from ..sketch import Clues, Sketch
from .claims import MAX_CHANGES

EDITS_PER_CELL = 60
EDIT_COST = 500  # in propagations


class Stage(NamedTuple):
    """A panel of a series, with the state of the search that has it."""

    item: Item
    clues: Clues
    guide: int


def successors(search: Search, stage: Stage) -> Iterator[Stage]:
    """Yield certified panels that differ from this one in at most two places, and on which its answer fails."""
    lines, tried = search.lines, set[frozenset[object]]()
    for _ in range(EDITS_PER_CELL * max(len(lines.cells), 9)):
        if search.clues is not stage.clues:
            search.follow(stage.guide)
            search.adopt(stage.clues)
        search.budget.spend(EDIT_COST)
        clues = edited(search)
        changes = frozenset(clues.items() ^ stage.clues.items())
        if changes and changes not in tried and keeps_the_brief(search, clues):
            tried.add(changes)
            survivors = search.allowed_by(clues, roughly=True)
            guide = survivors.bit_length() - 1
            if survivors and not survivors & search.equals and not without(survivors, lines.equal_to(guide)):
                search.follow(guide)
                search.adopt(clues)
                if (item := certified_as_it_is(search)) and item.puzzle.find_faults(stage.item.solution):
                    yield Stage(item, clues, guide)


def edited(search: Search) -> Clues:
    """Return the search's clues with one or two places changed at random."""
    sketch, stream = search.sketch(search.clues), search.stream
    clues, spots = sketch.clues, search.usable_in_order
    held = [spot for spot in clues if spot in search.usable] or spots
    first = stream.choice(held if stream.chance(0.8) else spots)
    second = stream.choice(held if stream.chance(0.3) else spots_near(search, first) if stream.chance(0.7) else spots)
    if search.image and stream.chance(0.3):
        second = search.image[first]
    if first in clues and sketch.geometry.kind_of(first) == sketch.geometry.kind_of(second) and stream.chance(0.4):
        sketch.remove((first, second))
        for source, target in (first, second), (second, first):
            if source in search.clues and search.usable.issuperset((first, second)):
                clues[target] = moved(search.clues[source], sketch.place(target))
        return clues
    for spot in (first, second) if stream.chance(0.75) else (first,):
        if spot in search.usable:
            replace_clue(search, sketch, spot)
    return clues


def spots_near(search: Search, spot: int) -> list[int]:
    points = search.lines.geometry.points
    x, y = points[spot]
    return [other for other in search.usable_in_order if abs(points[other][0] - x) + abs(points[other][1] - y) <= 4]


def replace_clue(search: Search, sketch: Sketch, spot: int) -> None:
    """Empty the spot, or give it a random clue, which as often as not is false for the sketch's line."""
    stream, had_clue = search.stream, sketch.clues.pop(spot, None)
    kinds = [
        kind
        for kind in search.brief.kinds
        if suits(sketch, kind, spot) or (kind.clue.removes_faults and spot in sketch.route.region_of)
    ]
    if kinds and not (had_clue and stream.chance(0.5)):
        kind, alone = stream.choice(kinds), search.sketch(sketch.clues)
        if any(add(alone, spot) for add in stream.shuffled((kind.add, kind.add_false))) and spot in alone.clues:
            sketch.clues[spot] = alone.clues[spot]


def keeps_the_brief(search: Search, clues: Clues) -> bool:
    """Return whether these clues are near enough to the search's own, and have the layout and the kinds asked for."""
    brief, image = search.brief, search.image
    changed = {spot for spot, _ in clues.items() ^ search.clues.items()}
    if len(changed) > MAX_CHANGES or (image and any((spot in clues) != (image[spot] in clues) for spot in changed)):
        return False
    if brief.fill and any(spot not in clues for spot in changed if search.lines.geometry.is_cell(spot)):
        return False
    return not brief.lacks(clues.values()) and not brief.excess(clues.values())


def certified_as_it_is(search: Search) -> Item | None:
    """Return the search's panel with its certificate; or None, if it is not unique or would have to be changed."""
    clues, grade = search.clues, search.brief.grade
    with suppress(FailedAttempt):
        if not is_unique(search) or search.panel_of(clues).find_faults(search.solution):
            return None
        if not grade:
            return certified(search)
        if grade_of(search) == grade:
            easing = prune_at_grade(search, grade)
            return graded(certified(search, easing), search.budget) if search.clues == clues else None
    return None
