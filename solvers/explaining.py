"""Solutions step by step, hints and grades, for users."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.family import teller_for
from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.puzzle import Answer, require_puzzle
from puzzlesmith.puzzles.records import listed

from .budget import Budget, OutOfBudget
from .difficulty import Difficulty, difficulty_of
from .family import FAMILIES
from .steps import Step, sentence, tutor_for
from .verdicts import DEFAULT_TIMEOUT, Report, Verdict, verify

OUT_OF_TIME = "The time ran out."
NO_SOLUTION = "The puzzle has no solution."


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
        """The object that `explain --json` prints."""
        optional = {
            "solution": self.solution and listed(self.solution),
            "difficulty": self.difficulty and self.difficulty.to_json(),
            "wrong": self.wrong and self.wrong._asdict(),
            "solved": self.solved,
        }
        always = {key: getattr(self, key) for key in ("id", "family", "verdict", "summary", "complete")}
        return always | {"steps": [step.to_json() for step in self.steps]} | {k: v for k, v in optional.items() if v}


def decided(puzzle: Puzzle, timeout: float | None) -> tuple[Report, Explanation, Budget]:
    """And an explanation that got no further."""
    require_puzzle(puzzle)
    budget, report = Budget(seconds=timeout), verify(puzzle, timeout=timeout, engine=FAMILIES[puzzle.family].quickest)
    none = report.verdict == Verdict.UNSOLVABLE
    summary = NO_SOLUTION if none else OUT_OF_TIME
    return (
        report,
        Explanation(id=report.id, family=puzzle.family, verdict=report.verdict, summary=summary, complete=none),
        budget,
    )


def explain(puzzle: Puzzle, *, timeout: float | None = DEFAULT_TIMEOUT) -> Explanation:
    """The solution as a person could reach it, easiest step first. With several, it goes as far as is forced."""
    report, result, budget = decided(puzzle, timeout)
    steps: list[Step] = []
    with suppress(OutOfBudget):
        if report.verdict in (Verdict.UNIQUE, Verdict.MULTIPLE):
            for step in tutor_for(puzzle).steps(puzzle, solution := report.solutions[0], budget):
                steps.append(step)
            total = "" if report.best is None else f", for a total of {report.best:,}"
            if report.verdict == Verdict.MULTIPLE:
                lead = f"That is one way{total}" if total else "No more is forced"
                result = replace(result, summary=f"{lead}: the puzzle has several solutions.", complete=True)
            else:
                found = difficulty_of(puzzle, solution, budget)
                summary = (
                    f"That is the only solution{total}. It is graded {found.grade}, with a score of {found.score}."
                )
                result = replace(result, summary=summary, complete=True, solution=solution, difficulty=found)
    return replace(result, steps=tuple(steps))


def hint(puzzle: Puzzle, partial: Any = (), *, timeout: float | None = DEFAULT_TIMEOUT) -> Explanation:
    """The steps from a part-done answer to the next move; or those that show one of its moves to be wrong.

    `partial` is in the form of an answer, or is a list of facts. Raises `PuzzleError` if it is neither.
    """
    require_puzzle(puzzle)
    moves, teller = read_moves(puzzle, partial), teller_for(puzzle)
    report, result, budget = decided(puzzle, timeout)
    if not report.solutions:
        return result
    try:
        wrong, steps = tutor_for(puzzle).hint(puzzle, moves, budget)
    except OutOfBudget:
        return result
    solved = not wrong and not steps and is_solution(puzzle, partial, moves, report)
    if wrong:
        summary = sentence(f"this move is wrong: {teller.say(puzzle, [wrong], ())}")
        steps = steps or [
            Step(text="No solution allows it.", _puzzle=puzzle, _known=tuple(moves[: moves.index(wrong)]))
        ]
        steps[-1] = replace(steps[-1], rival=(wrong,))
    elif steps:
        summary = "So far, so good. Next:" if moves else "To begin:"
    else:
        summary = "That is a solution." if solved else "Nothing is wrong, but no next move is forced."
    return replace(result, summary=summary, steps=tuple(steps), complete=True, wrong=wrong, solved=solved)


def read_moves(puzzle: Puzzle, partial: Any) -> list[Fact]:
    items = partial if isinstance(partial, list | tuple) else ()
    if not (items and all(isinstance(item, Fact | dict) for item in items)):
        return teller_for(puzzle).moves(puzzle, partial) if partial not in ("", (), []) else []
    facts = []
    for field in Field([item._asdict() if isinstance(item, Fact) else item for item in items]).items():
        field.only(Fact._fields)
        facts.append(Fact(field["what"].text(), field["at"].text(), field["holds"].flag(True)))
    return teller_for(puzzle).checked(puzzle, facts)


def is_solution(puzzle: Puzzle, partial: Any, moves: list[Fact], report: Report) -> bool:
    with suppress(PuzzleError):
        return not puzzle.check(partial) and puzzle._score(puzzle._read_answer(partial)) == report.best
    teller = teller_for(puzzle)
    made = set(map(teller.gist, moves))
    return any(made.issuperset(map(teller.gist, teller.facts(puzzle, solution))) for solution in report.solutions)


def grade(puzzle: Puzzle, *, timeout: float | None = DEFAULT_TIMEOUT) -> Difficulty:
    """Raises `PuzzleError` unless the puzzle has exactly one solution, and `TimeoutError` if the time runs out."""
    report, _, budget = decided(puzzle, timeout)
    if report.verdict in (Verdict.MULTIPLE, Verdict.UNSOLVABLE):
        raise puzzle._error(f"only a puzzle with one solution has a grade, and this is {report.verdict}")
    with suppress(OutOfBudget):
        if report.verdict == Verdict.UNIQUE:
            return difficulty_of(puzzle, report.solutions[0], budget)
    raise TimeoutError("the time ran out before the puzzle was graded")
