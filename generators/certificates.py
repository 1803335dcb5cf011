"""Checking a certificate's claim that no clue is spare. Only claims about a grade need more than the rules checker."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlesmith.puzzles import Fault, Puzzle
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Answer, Unchecked
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.difficulty import GRADES
from puzzlesmith.solvers.enumeration import other_answer
from puzzlesmith.solvers.spare_clues import Unit, units_of

from .grading import is_within
from .rival_changes import read_rival

MINIMAL = ("irredundant", "irredundant-but-fixed", "irredundant-at-grade")
BY_ORBITS = "irredundant-orbits"
FIXED = "clues-fixed"


def false_claims(
    puzzle: Puzzle,
    solution: Answer,
    certificate: Field,
    budget: Budget,
    kinds: Sequence[str] = MINIMAL,
    orbits: Sequence[Unit] = (),
) -> Iterator[Fault]:
    """Yield a fault for each false or unproved claim in the certificate, and `Unchecked` for its fixed clues.

    `kinds` are the values of `minimal` that the caller can check. With `orbits`, the claim is that none of those is
    spare, in place of no clue.
    """
    texts, minimal = puzzle.clue_texts(), certificate["minimal"].word(kinds)

    def unit_in(field: Field) -> Unit:
        """Return the sorted clue positions that the field lists."""
        positions = tuple(sorted({each.whole() for each in field.items()}))
        if not all(0 <= position < len(texts) for position in positions):
            raise field.expected(f"positions of clues, below {len(texts)}")
        return positions

    def fault(code: str, unit: Unit, message: str) -> Fault:
        return Fault(code, tuple(f"clues[{position}]" for position in unit), message)

    fixed = (
        unit_in(certificate["fixed"]) if certificate["fixed"].present and minimal in (*MINIMAL[1:], BY_ORBITS) else ()
    )
    if fixed:
        cause = f"{len(fixed)} of its {len(texts)} clues are marked as fixed: that they are needed is taken on trust"
        yield Unchecked(FIXED, tuple(f"clues[{position}]" for position in fixed), cause)
    proved: set[Unit] = set()
    for entry in certificate["rivals"].items():
        unit = unit_in(entry["without"])
        if (given := read_rival(entry, solution)) is None:
            if not puzzle.find_faults(solution, unit, budget.check):
                yield fault("rival-false", unit, "the solution is said to need this, and holds without it")
            continue
        with entry["answer"].blamed():
            rival = puzzle.read_answer(given)
        if broken := puzzle.find_faults(rival, unit, budget.check):
            yield fault("rival-false", unit, f"its rival breaks another rule: {broken[0]}")
        elif puzzle.is_same_solution(solution, rival, unit):
            yield fault("rival-false", unit, "its rival is the solution itself")
        proved.add(unit)
    easing = certificate["easing"].items(optional=minimal == BY_ORBITS) if minimal in (MINIMAL[2], BY_ORBITS) else ()
    for field in easing:
        unit = unit_in(field)
        proved.add(unit)
        fewer = puzzle.keeping_clues([clue for clue in range(len(texts)) if clue not in unit])
        grade = Field(dict(puzzle.extras))["difficulty"]["grade"].word(GRADES)
        if fewer.find_faults(solution) or other_answer(fewer, solution, budget):
            yield fault("easing-false", unit, "uniqueness needs this, so it should have a rival")
        elif is_within(grade, fewer, solution, budget):
            yield fault("easing-false", unit, f"the puzzle is no harder than {grade} without this")
    covered = {clue for unit in proved for clue in unit}
    for unit in units_of(puzzle, solution, fixed, orbits):
        if unit not in proved and not puzzle.find_faults(solution, unit, budget.check):
            yield fault("clue-unproved", unit, "no rival shows that this is needed")
        elif len(unit) == 1 and unit[0] not in covered and not orbits:
            yield fault("clue-unproved", unit, "the solution needs this, but no rival shows that its group is needed")
