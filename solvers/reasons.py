"""Why a puzzle has its verdict."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer

from .budget import Budget
from .registry import family_of, reasoning_about
from .spare_clues import needs, units_of


def reasons(puzzle: Puzzle, solutions: Sequence[Answer], budget: Budget) -> dict[str, Any]:
    """Return the report's fields that explain its verdict. Fewer than two `solutions` must be all that there are."""
    if not solutions:
        return {"conflict": conflict(puzzle, budget) if puzzle.clue_texts() or family_of(puzzle).encoding else ()}
    if len(solutions) > 1:
        return {"differences": differences(puzzle, *solutions)}
    spare = [need.unit for need in needs(puzzle, solutions[0], units_of(puzzle, solutions[0]), budget) if need.spare]
    singles = tuple(unit[0] for unit in spare if len(unit) == 1)
    return {"spare": singles, "spare_groups": tuple(unit for unit in spare if not set(unit) & set(singles))}


def conflict(puzzle: Puzzle, budget: Budget) -> tuple[int, ...]:
    """Return the positions of a minimal set of clues that no answer satisfies."""
    with reasoning_about(puzzle, budget) as encoding:
        found = []
        # A proof leans on the clues that it meets first, so the other order may well find a shorter one.
        for order in 1, -1:
            if encoding.solve(encoding.selectors[::order]) is not None:
                raise SolverFault("the engines disagree on whether there is an answer")
            found.append(encoding.minimal_core((), encoding.clues_in_core()))
        shortest = min(found, key=len)
        return tuple(shortest)


def differences(puzzle: Puzzle, first: Answer, second: Answer) -> tuple[tuple[Fact, ...], ...]:
    """Return the facts that hold only in the first answer, and those that hold only in the second."""
    family = family_of(puzzle)
    one, other = (family.facts(puzzle, answer) for answer in (first, second))
    shared = set(map(family.fact_key, one)).intersection(map(family.fact_key, other))
    return tuple(tuple(fact for fact in facts if family.fact_key(fact) not in shared) for facts in (one, other))
