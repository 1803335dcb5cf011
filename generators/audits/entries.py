"""Auditing what a dataset's entry holds beside its puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from puzzlesmith.puzzles import Fault, Puzzle
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Answer, Unchecked
from puzzlesmith.puzzles.splits import split_of
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.datasets import asking_of, counts_of, measures_of, quiz_for, trace_of
from puzzlesmith.solvers.difficulty import difficulty_of
from puzzlesmith.solvers.explaining import explain


def entry_faults(puzzle: Puzzle, solution: Answer, budget: Budget) -> Iterator[Fault]:
    """Yield each way in which the entry's question, answer, trace and metadata are not those of its puzzle."""
    entry = Field(puzzle.dataset_entry)
    if entry["answer"].present and not is_the_solution(entry["answer"], puzzle, solution):
        yield Fault("answer-false", ("answer",), "the entry's answer is not its puzzle's solution")
    expected: dict[str, Any] = {
        "family": puzzle.family,
        "fingerprint": puzzle.fingerprint,
        "split": split_of(puzzle.fingerprint),
    }
    if entry["metadata"]["grade"].text(""):
        expected["grade"] = difficulty_of(puzzle, solution, budget).grade
    for key, value in (expected | counts_of(puzzle)).items():
        if entry["metadata"][key].present and entry["metadata"][key].value != value:
            yield Fault("metadata-false", (f"metadata.{key}",), f"its puzzle's {key} is {value}")
    if quiz_for(puzzle).question(puzzle, asking_of(puzzle)) != entry["question"].text():
        cause = "these are not the words in which this version puts the puzzle, so they are taken on trust"
        yield Unchecked("question-unread", ("question",), cause)
    if entry["metadata"]["effort"].present:
        seconds = max(budget.seconds_left, 0)
        for key, value in measures_of(puzzle, explain(puzzle, timeout=seconds), seconds).items():
            if entry["metadata"][key].present and entry["metadata"][key].value != value:
                yield Unchecked("effort-differs", (f"metadata.{key}",), f"this version does not give that as its {key}")
    if entry["trace"].present:
        yield from trace_faults(entry["trace"], puzzle, solution, budget)


def trace_faults(trace: Field, puzzle: Puzzle, solution: Answer, budget: Budget) -> Iterator[Fault]:
    """Yield a fault if the trace ends in a wrong answer, and `Unchecked` if its steps are not this version's."""
    steps, marker, answer = trace.text().rpartition("Answer: ")
    if marker and not is_the_solution(Field(answer, trace.path), puzzle, solution):
        yield Fault("answer-false", ("trace",), "the trace does not end in its puzzle's solution")
        return
    if not (explanation := explain(puzzle, timeout=max(budget.seconds_left, 0))).complete:
        raise OutOfBudget
    if trace_of(explanation, answer) != steps + marker + answer:
        cause = "these are not the steps that this version gives, so they are taken on trust"
        yield Unchecked("trace-unread", ("trace",), cause)


def is_the_solution(given: Field, puzzle: Puzzle, solution: Answer) -> bool:
    """Return whether the field holds a valid answer that is equivalent to the solution."""
    with given.blamed():
        answer = puzzle.read_answer(given.value)
    return not puzzle.find_faults(answer) and puzzle.is_same_solution(answer, solution)
