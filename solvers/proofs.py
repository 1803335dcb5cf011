"""A proof that a puzzle has no second answer, which any DRAT checker can check."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TypeVar

import dratify
import pysolvers
from pysat.solvers import Solver

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import SolverFault, printable
from puzzlesmith.puzzles.puzzle import Answer

from .budget import Budget
from .registry import family_of
from .sat.cuts import BEFORE_CUTS, VARIABLE
from .sat.recorder import Recorder

T = TypeVar("T")

CONFLICTS = 2000  # at a time, since CaDiCaL cannot be interrupted


def formula(puzzle: Puzzle, solution: Answer, budget: Budget) -> str | None:
    """Return DIMACS for "the rules hold, and the answer is not this one"; or None if that is satisfiable.

    It is made from the puzzle alone, and is the same every time.
    """
    with closing(Recorder(budget)) as sat:
        sat.lines.append("The rules and the clues.")
        encoding = family_of(puzzle).required_encoding(puzzle)(sat, puzzle)
        meanings = [f"{own} means: {printable(fact.what)} at {fact.at}" for fact, own in encoding.literals.items()]
        sat.lines.append(BEFORE_CUTS[0])
        encoding.assignment_of(solution)  # or the clauses would be too strong, and a proof would mean nothing
        denial = f"does not have the {puzzle.unique_up_to} of" if puzzle.unique_up_to else "is not"
        sat.lines.append(f"The answer {denial} {printable(puzzle.answer_text(solution))}")
        encoding.forbid(solution)
        sat.lines.append(BEFORE_CUTS[1])
        if encoding.solve() is not None:
            return None
        title = f"{puzzle.family} puzzle {puzzle.fingerprint}: a second answer would satisfy these clauses."
        legend = (f"{VARIABLE}{own}: {' '.join(words)}" for words, own in encoding.legend(sat.kinds_of_cut).items())
        return sat.dimacs([title, *meanings, *legend]) + "\n"


def unjustified_cut(puzzle: Puzzle, cnf: str, budget: Budget) -> str | None:
    """Return the first cut of the formula that a plain check cannot derive from the rules, or None."""
    return family_of(puzzle).required_encoding(puzzle).unjustified_cut(puzzle, cnf, budget.check)


def refutation(cnf: str, budget: Budget) -> str:
    """Return a DRAT proof that the formula is unsatisfiable, from a fresh solver."""
    solver = pysolvers.cadical195_new()
    with tempfile.TemporaryFile() as file:
        trace = pysolvers.cadical195_tracepr(solver, file)
        try:
            for line in ticking(cnf.splitlines(), budget):
                if line[0] not in "cp":
                    pysolvers.cadical195_add_cl(solver, list(map(int, line.split()[:-1])))
            status = 0
            while not status:
                budget.check()
                pysolvers.cadical195_cbudget(solver, CONFLICTS)
                status = pysolvers.cadical195_solve_lim(solver, [], 0)
            if status > 0:
                raise SolverFault("the two SAT solvers disagree")
            pysolvers.flushpr(trace)
            file.seek(0)
            steps = [step.strip() for step in Solver._proof_bin2text(bytearray(file.read()))]
        finally:
            pysolvers.cadical195_del(solver, file)
    # The proof ends at the empty clause, which a formula that fails as it is read does not get.
    return "\n".join([*steps[: steps.index("0") if "0" in steps else None], "0", ""])


def flaw_in(cnf: str, proof: str, budget: Budget) -> str | None:
    """Return why the proof does not refute the formula, or None if it does.

    Each step must follow by unit propagation (RUP), and so be implied by the formula whatever has been deleted.
    CaDiCaL's proofs need no more. RAT steps are refused, since dratify 0.1.10 accepts false ones after a deletion.
    """
    clauses = dratify.parse_dimacs(cnf)
    try:
        steps = dratify.parse_proof(proof)
    except ValueError as error:
        return str(error)
    # The checker sets memory aside for every variable up to the greatest, and a step can bring in only a few.
    if any(abs(dratify.to_dimacs(each)) > clauses.nvars + len(proof) for _, step in steps for each in step):
        return "it uses a variable far beyond the formula's"
    result = dratify.DRATChecker(clauses, check_rat=False).check(ticking(steps, budget))
    if result.failed_clause is not None:
        return f"step {result.failed_step} does not follow by unit propagation"
    return None if result.ok and result.reached_empty else result.reason


def ticking(items: Iterable[T], budget: Budget) -> Iterator[T]:
    for item in items:
        budget.check()
        yield item
