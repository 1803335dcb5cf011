"""Naming the clues that a unique puzzle could do without."""

from __future__ import annotations

from contextlib import closing

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.puzzle import Answer

from .family import RivalSearch, SolverFault


def spare_clues(puzzle: Puzzle, search: RivalSearch, count: int) -> tuple[int, ...]:
    """The positions of clues of which any one could go, and leave the same answer as the only one."""
    spare: list[int] = []
    with closing(search):
        if search.rival(range(count), ()) is not None:
            raise SolverFault("the engines disagree on whether there is a second answer")
        used = search.blamed()
        for clue in range(count):
            rival: Answer | None = None
            if clue in used:
                rival = search.rival([other for other in range(count) if other != clue], [clue])
            if rival is None:
                spare.append(clue)
            elif puzzle._faults(rival, [clue]):
                raise SolverFault("a rival fails the rules")
    return tuple(spare)
