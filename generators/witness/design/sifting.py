"""Which lines of a set keep the rules of some clues."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.solvers.budget import Budget

from ..kinds import planter_for
from ..lines.line_set import LineSet
from ..lines.selections import without
from ..sketch import Clues, less

FEW = 30  # lines, which are soon judged one by one


def sift(lines: LineSet, clues: Clues, among: int, budget: Budget, most_judged: float = math.inf) -> int:
    """Return those of these lines that keep every rule. With an eliminator that is only nearly exact.

    If more than `most_judged` lines pass the quick tests, the slow ones are left out.
    """
    by_kind: dict[type[Clue], Clues] = {}
    for spot, clue in clues.items():
        if clue.removes_faults:
            return sift_eliminating(lines, clues, spot, among, budget)
        by_kind.setdefault(type(clue), {})[spot] = clue
    planters = [planter_for(kind) for kind in sorted(by_kind, key=lambda kind: kind.rank)]
    for planter in planters:
        budget.propagations -= planter.sifting_cost * len(own := by_kind[planter.clue])
        among = among and planter.sift(lines, own, clues, among)
    for planter in planters:
        if planter.has_slow_test and (count := among.bit_count()) and count <= most_judged:
            budget.spend(planter.sifting_cost * min(count, 10 * FEW))
            among = planter.sift_slowly(lines, clues, among)
    return among


def each_allowed(lines: LineSet, clues: Clues, among: int, budget: Budget) -> Iterator[int]:
    """Yield the number of each of these lines that keeps every rule. It judges only as many as it must."""
    passed = sift(lines, clues, among, budget, FEW)
    numbers = members(passed)
    if passed.bit_count() <= FEW or not any(planter_for(type(clue)).has_slow_test for clue in clues.values()):
        yield from numbers
    while some := mask_of(islice(numbers, FEW // 3)):
        yield from members(sift(lines, clues, some, budget))


def sift_eliminating(lines: LineSet, clues: Clues, eliminator: int, among: int, budget: Budget) -> int:
    """Return the lines that fail without the eliminator, and pass once one clue of its region goes too."""
    rest, geometry, found = less(clues, [eliminator]), lines.geometry, 0
    failing, row = without(among, sift(lines, rest, among, budget)), lines.same_region(eliminator)
    for victim, clue in rest.items():
        cell = victim
        while not geometry.is_cell(cell):
            cell = geometry.touching[cell][0]
        if clue.can_be_eliminated and (undecided := without(failing & row[cell], found)):
            found |= sift(lines, less(rest, [victim]), undecided, budget)
    return found
