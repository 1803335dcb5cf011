"""A proof that a puzzle has no second answer, which any DRAT checker can check."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pkgutil import resolve_name
from typing import TypeAlias, TypeVar

import dratify
import pysolvers
from pysat.solvers import Solver

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import printable
from puzzlesmith.puzzles.puzzle import Answer

from .budget import Budget
from .cuts import BEFORE_CUTS, CUT, VARIABLE, cuts_in
from .family import FAMILIES, SolverFault
from .logic import logic_in, model_of
from .sat import TRUE, Sat

T = TypeVar("T")
Line: TypeAlias = str | list[int]  # a comment or a clause

CONFLICTS = 2000  # at a time, since CaDiCaL cannot be interrupted


class Recorder(Sat):
    """Keeps each clause that it is given."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.lines: list[Line] = ["Variable 1 is true.", [TRUE]]
        add = self.add

        def record(clause: Sequence[int]) -> None:
            if TRUE not in clause:
                self.lines.append(list(dict.fromkeys(clause)))
            add(clause)

        self.add = record
        self.kinds_of_cut: set[str] = set()

    def begin_cut(self, kind: str, words: Iterable[object]) -> None:
        self.kinds_of_cut.add(kind)
        self.lines.append(f"{CUT}{kind}: {' '.join(map(str, words))}")


def formula(puzzle: Puzzle, solution: Answer, budget: Budget) -> str | None:
    """In DIMACS: the rules, and that the answer is not this one. None if there is another after all.

    It is made from the puzzle alone, and is the same every time.
    """
    with closing(Recorder(budget)) as sat:
        sat.lines.append("The rules and the clues.")
        logic = logic_in(sat, puzzle, muted=False)
        sat.lines.append(BEFORE_CUTS[0])
        model_of(logic, puzzle, solution)  # or the clauses would be too strong, and a proof would mean nothing
        sat.lines.append(f"The answer is not {printable(puzzle._answer_text(solution))}")
        logic.forbid(solution)
        sat.lines.append(BEFORE_CUTS[1])
        if logic.model(()) is not None:
            return None
        head = [f"c {puzzle.family} puzzle {puzzle.fingerprint}: a second answer would satisfy these clauses."]
        head += [f"c {literal} means: {printable(fact.what)} at {fact.at}" for fact, literal in logic.atoms.items()]
        head += [f"c {VARIABLE}{own}: {' '.join(meaning)}" for meaning, own in logic.legend(sat.kinds_of_cut).items()]
        head.append(f"p cnf {sat.variables} {sum(isinstance(line, list) for line in sat.lines)}")
        body = (f"c {line}" if isinstance(line, str) else " ".join(map(str, (*line, 0))) for line in sat.lines)
        return "\n".join([*head, *body, ""])


def unjustified_cut(puzzle: Puzzle, cnf: str, budget: Budget) -> str | None:
    """Return the first cut of the formula that a plain check cannot derive from the rules, or None."""
    if (name := FAMILIES[puzzle.family].cut_check) is None:
        return next((cut.comment for cut in cuts_in(cnf) if cut.clauses), None)
    found: str | None = resolve_name(name)(puzzle, cnf, budget.check)
    return found


def refutation(cnf: str, budget: Budget) -> str:
    """From a solver that has seen nothing but the formula."""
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
