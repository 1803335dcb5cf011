"""Bringing a designed panel to its grade, with its layout kept whole."""

from __future__ import annotations

from puzzlesmith.solvers.difficulty import GRADES, difficulty_of

from ...grading import is_within
from ..attempts import FailedAttempt
from ..sketch import Clues, less
from .certifying import Review, is_spare
from .moves import mend, put, spot_for
from .search import Search

TRIES_PER_CELL = 4  # at adding a clue


def eased(search: Search, grade: str) -> set[frozenset[int]]:
    """Add clues if the panel is too hard, and return the spots of each unit that only the grade needs.

    Raises `FailedAttempt` unless it then has the grade.
    """
    spare: set[frozenset[int]] = set()
    if GRADES.index(found := grade_of(search)) > GRADES.index(grade) and add_until_within(search, grade):
        spare = prune_at_grade(search, grade)
        found = grade_of(search)
    if found != grade:
        advice = "a larger size" if GRADES.index(found) < GRADES.index(grade) else "a smaller size, or add dots"
        raise FailedAttempt(f"it came out {found}; try {advice}")
    return spare


def grade_of(search: Search) -> str:
    return difficulty_of(search.panel_of(search.clues), search.solution, search.budget).grade


def stays_within(search: Search, clues: Clues, grade: str) -> bool:
    """Return whether these clues leave the search's solution as the only one, and are no harder than the grade."""
    if not is_spare(search, clues) or (panel := search.panel_of(clues)).find_faults(search.solution):
        return False
    return is_within(grade, panel, search.solution, search.budget)


def add_until_within(search: Search, grade: str) -> bool:
    """Add clues that hold, and return whether the panel became easy enough. It is graded ever more seldom."""
    brief, added, next_check = search.brief, 0, 1
    for _ in range(TRIES_PER_CELL * len(search.lines.cells)):
        sketch, kind = search.sketch(search.clues), search.stream.choice(brief.kinds)
        spot = spot_for(sketch, kind, search.lines.track)
        is_added = spot is not None and sketch.is_free(spot) and put(sketch, brief, kind, spot)
        if (
            is_added
            and mend(sketch, brief, kind)
            and not brief.excess(sketch.clues.values())
            and is_spare(search, sketch.clues)
        ):
            search.adopt(sketch.clues)
            if (added := added + 1) == next_check:
                next_check += 1 + next_check // 2
                if stays_within(search, search.clues, grade):
                    return True
    return stays_within(search, search.clues, grade)


def prune_at_grade(search: Search, grade: str) -> set[frozenset[int]]:
    """Remove each unit that neither uniqueness nor the grade needs. Return the spots of the units that are left."""
    before = None
    while before != (before := search.clues):
        review = Review(search)
        units = [frozenset(review.spots(unit)) for unit in review.units(by_orbits=True)]
        for spots in search.stream.shuffled(units):
            fewer = less(search.clues, spots)
            if spots <= search.clues.keys() and stays_within(search, fewer, grade):
                search.adopt(fewer)
    return set(units)
