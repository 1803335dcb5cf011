"""Another choice of clues round those that pruning could not decide. It costs far less than a fresh panel."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import pairwise

from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.solvers.witness.windows.planted_line import PlantedLine

REACH = 8  # steps from spot to spot, which is four cells


def second_try(
    line: PlantedLine, candidates: Mapping[int, Clue], rivals: Mapping[int, list[int]], undecided: Collection[int]
) -> tuple[dict[int, Clue], dict[int, list[int]]]:
    """Return the clues to prune again, in the order in which to keep them; and the rivals that still hold.

    Candidates near the undecided clues come back, unless they are about regions. So a rival still holds if it runs
    as the line does there.
    """
    near = line.geometry.spots_within(undecided, REACH)
    back = [
        spot
        for spot, clue in candidates.items()
        if spot in near and not (clue.uses_region or spot in rivals or spot in undecided)
    ]
    watched = line.geometry.spots_within(back, 2)  # it has both nodes of each edge that decides one of them

    def course_of(nodes: list[int]) -> list[tuple[int, int]]:
        return [step for step in pairwise(nodes) if step[0] in watched]

    planted = course_of(line.nodes)
    holding = {spot: rival for spot, rival in rivals.items() if course_of(rival) == planted}
    return {spot: candidates[spot] for spot in (*back, *rivals, *undecided)}, holding
