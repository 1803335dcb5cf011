"""Auditing what a dataset's entry holds beside its puzzle."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlesmith.puzzles import Fault, Puzzle
from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.puzzle import Answer, Unchecked
from puzzlesmith.puzzles.splits import split_of
from puzzlesmith.solvers.datasets import quiz_for


def entry_faults(puzzle: Puzzle, solution: Answer) -> Iterator[Fault]:
    """Yield each way in which the entry's question, answer and metadata are not those of its puzzle."""
    entry = Field(puzzle._entry)
    if entry["answer"].present:
        with entry["answer"].blamed():
            answer = puzzle._read_answer(entry["answer"].value)
        if puzzle._faults(answer) or solution not in puzzle._equal_answers(answer):
            yield Fault("answer-false", ("answer",), "the entry's answer is not its puzzle's solution")
    true = {"family": puzzle.family, "fingerprint": puzzle.fingerprint, "split": split_of(puzzle.fingerprint)}
    for key, value in true.items():
        if entry["metadata"][key].text(value) != value:
            yield Fault("metadata-false", (f"metadata.{key}",), f"its puzzle's {key} is {value}")
    if quiz_for(puzzle).question(puzzle) not in entry["question"].text():
        cause = "these are not the words in which this version puts the puzzle, so they are taken on trust"
        yield Unchecked("question-unread", ("question",), cause)
