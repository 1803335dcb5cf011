"""Solutions step by step, hints and grades, for users."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import OutOfTime
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.json_text import listed
from puzzlesmith.puzzles.puzzle import Answer, PuzzleLike, as_puzzle

from .budget import DEFAULT_TIMEOUT, Budget, OutOfBudget
from .difficulty import Difficulty, difficulty_of
from .registry import family_of
from .tutor.steps import Nudges, Step, reason_only, sentence, step_of, where_to_look
from .verdicts import Report, Verdict, verify

OUT_OF_TIME = "The time ran out."
NO_SOLUTION = "The puzzle has no solution."
STRENGTHS = ("where", "why", "move")  # of a hint, weakest first
ROUTINE = ("mirror", "given", "only-way", "dead-end", "glance")  # the techniques that a weaker hint passes over


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """`summary` says where the `steps` lead. `complete` is false if the time ran out.

    From `explain`, a unique puzzle has its `solution` and `difficulty`. From `hint`, `wrong` is the first
    move that no solution has, and `solved` says that the moves are a solution already.
    """

    id: str
    family: str
    verdict: Verdict
    summary: str
    steps: tuple[Step, ...] = ()
    complete: bool = True
    solution: Answer | None = None
    difficulty: Difficulty | None = None
    wrong: Fact | None = None
    solved: bool = False

    def to_json(self) -> dict[str, Any]:
        """Return the object that `explain --json` prints."""
        optional = {
            "solution": self.solution and listed(self.solution),
            "difficulty": self.difficulty and self.difficulty.to_json(),
            "wrong": self.wrong and self.wrong._asdict(),
            "solved": self.solved,
        }
        always = {key: getattr(self, key) for key in ("id", "family", "verdict", "summary", "complete")}
        return always | {"steps": [step.to_json() for step in self.steps]} | {k: v for k, v in optional.items() if v}


def decided(puzzle: Puzzle, timeout: float | None) -> tuple[Report, Explanation, Budget]:
    """Return the puzzle's report, an explanation with no steps, and what is left of the budget."""
    budget, report = Budget(seconds=timeout), verify(puzzle, timeout=timeout, engine=family_of(puzzle).quickest)
    none = report.verdict == Verdict.UNSOLVABLE
    summary = NO_SOLUTION if none else OUT_OF_TIME
    return (
        report,
        Explanation(id=report.id, family=puzzle.family, verdict=report.verdict, summary=summary, complete=none),
        budget,
    )


def explain(puzzle: PuzzleLike, *, timeout: float | None = DEFAULT_TIMEOUT) -> Explanation:
    """Return the solution as a person could reach it, easiest step first.

    If the puzzle has several solutions, the steps go as far as is forced.
    """
    report, result, budget = decided(puzzle := as_puzzle(puzzle), timeout)
    steps: list[Step] = []
    with suppress(OutOfBudget):
        if report.verdict in (Verdict.UNIQUE, Verdict.MULTIPLE):
            for step in family_of(puzzle).tutor(puzzle).steps(puzzle, solution := report.solutions[0], budget):
                steps.append(step)
            total = "" if report.best is None else f", for a total of {report.best:,}"
            if report.verdict == Verdict.MULTIPLE:
                lead = f"That is one way{total}" if total else "No more is forced"
                result = replace(result, summary=f"{lead}: the puzzle has several solutions.", complete=True)
            else:
                found = difficulty_of(puzzle, solution, budget)
                up_to = f", up to {puzzle.unique_up_to}" if puzzle.unique_up_to else ""
                summary = f"That is the only solution{total}{up_to}."
                summary += f" It is graded {found.grade}, with a score of {found.score}."
                result = replace(result, summary=summary, complete=True, solution=solution, difficulty=found)
    return replace(result, steps=tuple(steps))


def hint(
    puzzle: PuzzleLike, partial: Any = (), *, strength: str = "move", timeout: float | None = DEFAULT_TIMEOUT
) -> Explanation:
    """Return the steps from a part-done answer to the next move; or those that show one of its moves to be wrong.

    `partial` is in the form of an answer, or is a list of facts. Raises `PuzzleError` if it is neither.
    `strength` is "where" to look, "why" a move follows there, or the "move" itself.
    """
    puzzle, strength = as_puzzle(puzzle), Field(strength, "strength").word(STRENGTHS)
    moves, family = read_moves(puzzle, partial), family_of(puzzle)
    report, result, budget = decided(puzzle, timeout)
    if not report.solutions:
        return result
    try:
        wrong, steps = family.tutor(puzzle).hint(puzzle, moves, budget)
    except OutOfBudget:
        return result
    solved = not wrong and not steps and is_solution(puzzle, partial, moves, report)
    if wrong:
        summary = sentence(f"this move is wrong: {family.describe(puzzle, [wrong], ())}")
        moves, text = moves[: moves.index(wrong)], "No solution allows it."
        steps = steps or [step_of(puzzle, moves, Nudges("the rules", text), text=text)]
        steps[-1] = replace(steps[-1], rival=steps[-1].rival if steps[-1].argument else (wrong,))
    elif steps:
        summary = "So far, so good. Next:" if moves else "To begin:"
    else:
        summary = "That is a solution." if solved else "Nothing is wrong, but no next move is forced."
    if steps and strength != "move":
        key = next((index for index, step in enumerate(steps) if step.technique not in ROUTINE), 0)
        steps = [where_to_look(steps[key], moves)] if strength == "where" else [*steps[:key], reason_only(steps[key])]
    return replace(result, summary=summary, steps=tuple(steps), complete=True, wrong=wrong, solved=solved)


def read_moves(puzzle: Puzzle, partial: Any) -> list[Fact]:
    items = partial if isinstance(partial, list | tuple) else ()
    if not (items and all(isinstance(item, Fact | dict) for item in items)):
        return family_of(puzzle).moves(puzzle, partial) if partial not in ("", (), []) else []
    facts = []
    for field in Field([item._asdict() if isinstance(item, Fact) else item for item in items]).items():
        field.only(Fact._fields)
        facts.append(Fact(field["what"].text(), field["at"].text(), field["holds"].flag(True)))
    return family_of(puzzle).checked_facts(puzzle, facts)


def is_solution(puzzle: Puzzle, partial: Any, moves: list[Fact], report: Report) -> bool:
    with suppress(PuzzleError):
        return not puzzle.check(partial) and puzzle.total_score(puzzle.read_answer(partial)) == report.best
    family = family_of(puzzle)
    made = set(map(family.fact_key, moves))
    return any(made.issuperset(map(family.fact_key, family.facts(puzzle, solution))) for solution in report.solutions)


def grade(puzzle: PuzzleLike, *, timeout: float | None = DEFAULT_TIMEOUT) -> Difficulty:
    """Return the puzzle's difficulty.

    Raises `PuzzleError` unless it has exactly one solution, and `TimeoutError` if the time runs out.
    """
    report, _, budget = decided(puzzle := as_puzzle(puzzle), timeout)
    if report.verdict in (Verdict.MULTIPLE, Verdict.UNSOLVABLE):
        raise puzzle.input_error(f"only a puzzle with one solution has a grade, and this is {report.verdict}")
    with suppress(OutOfBudget):
        if report.verdict == Verdict.UNIQUE:
            return difficulty_of(puzzle, report.solutions[0], budget)
    raise OutOfTime("the time ran out before the puzzle was graded")
