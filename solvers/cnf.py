"""A puzzle as a formula in DIMACS, for other solvers."""

from __future__ import annotations

from contextlib import closing

from puzzlesmith.puzzles.errors import printable
from puzzlesmith.puzzles.puzzle import PuzzleLike, as_puzzle

from .budget import DEFAULT_TIMEOUT, Budget, checked_timeout, in_time
from .registry import family_of
from .sat.recorder import Recorder
from .sat.solver import Sat, is_true

CNF = "cnf"


def to_cnf(puzzle: PuzzleLike, *, timeout: float | None = DEFAULT_TIMEOUT) -> str:
    """Return a formula whose models, on the variables that its comments explain, are exactly the puzzle's solutions.

    Raises `PuzzleError` if the family has no encoding, and `TimeoutError` if the formula needs cuts and the time runs
    out before they are all found.
    """
    puzzle = as_puzzle(puzzle)
    if (kind := family_of(puzzle).encoding) is None:
        raise puzzle.input_error(f"the cnf format holds no {puzzle.family} puzzles")
    budget = Budget(seconds=checked_timeout(timeout))
    with in_time("the formula was complete"), closing(Recorder(budget)) as sat:
        encoding = kind(sat, puzzle)
        sat.lines.append("A variable of its own for each fact.")
        variables = {fact: equal_variable(sat, literal) for fact, literal in encoding.literals.items()}
        if not encoding.complete():
            # Searching until no model is left meets every cut that is needed.
            while assignment := encoding.solve():
                sat.add_scratch([-own if is_true(assignment, own) else own for own in variables.values()])
        return sat.dimacs(
            [
                f"{puzzle.family} puzzle {puzzle.fingerprint}: each solution is one setting of the variables below.",
                *[f"Settings that make the same {puzzle.unique_up_to} count as one."] * bool(puzzle.unique_up_to),
                *(f"{own} means: {printable(fact.what)} at {printable(fact.at)}" for fact, own in variables.items()),
                " ".join(map(str, ("p show", *variables.values(), 0))),
            ]
        )


def equal_variable(sat: Sat, literal: int) -> int:
    """Return a new variable that is equal to the literal, which may be a constant or stand for other facts too."""
    variable = sat.new()
    sat.extend(([-variable, literal], [variable, -literal]))
    return variable
