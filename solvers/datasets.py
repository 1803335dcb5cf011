"""Puzzles as the entries of a reasoning benchmark, and the scoring of replies to them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from puzzlesmith.puzzles import Puzzle, dumps, from_record
from puzzlesmith.puzzles.errors import OutOfTime
from puzzlesmith.puzzles.puzzle import Answer, PuzzleLike, as_puzzle
from puzzlesmith.puzzles.registry import require_true_words
from puzzlesmith.puzzles.replies import Quiz, answer_in
from puzzlesmith.puzzles.splits import split_of

from .budget import DEFAULT_TIMEOUT
from .explaining import Explanation, decided, explain
from .registry import family_of
from .verdicts import Verdict

DATASET = "dataset"


def quiz_for(puzzle: Puzzle) -> Quiz:
    if (quiz := family_of(puzzle).quiz()) is None:
        raise puzzle.input_error(f"{puzzle.family} puzzles cannot be put as questions")
    return quiz


def to_entry(puzzle: PuzzleLike, *, trace: bool = False, timeout: float | None = DEFAULT_TIMEOUT) -> dict[str, Any]:
    """Return a dataset's entry: `question`, `answer` and `metadata`, and a worked solution as `trace` if asked.

    The puzzle is solved afresh. Raises `PuzzleError` unless it proves to have exactly one solution,
    or if its words contradict its clues.
    """
    puzzle = as_puzzle(puzzle)
    require_true_words(puzzle)
    report, *_ = decided(puzzle, timeout)
    if report.verdict != Verdict.UNIQUE:
        raise puzzle.input_error(f"a question needs exactly one answer, and this puzzle is {report.verdict}")
    if report.faults:
        part = "solution" if report.solution_valid is False else "target"
        raise puzzle.input_error(f"its own {part} is wrong: {report.faults[0]}")
    shown, stated = puzzle.without_spoilers(), puzzle.extras.get("difficulty")
    solution = shown.read_answer(report.solutions[0])  # a number puzzle's pieces may be in another order now
    answer = shown.answer_text(solution)
    grade = stated.get("grade", "") if isinstance(stated, dict) else ""
    entry: dict[str, Any] = {"question": quiz_for(shown).question(shown), "answer": answer}
    if trace:
        if not (explained := explain(shown, timeout=timeout)).complete or explained.difficulty is None:
            raise puzzle.input_error("the time ran out before it was explained; raise --timeout")
        entry["trace"], grade = trace_of(explained, answer), explained.difficulty.grade
    # All strings, so that columnar loaders find one schema whatever the families.
    metadata = {
        "id": (name := entry_id(report.id, puzzle.family)),
        "family": puzzle.family,
        "fingerprint": puzzle.fingerprint,
        "split": split_of(puzzle.fingerprint),
        "grade": str(grade),
        "puzzle": dumps(shown.with_labels(id=name, notes="", solution=solution, extras={})),
    }
    return entry | {"metadata": metadata}


def trace_of(explanation: Explanation, answer: str) -> str:
    """Return the numbered steps, and then the answer."""
    steps = (f"{number}. {step.text}" for number, step in enumerate(explanation.steps, 1))
    return "\n".join([*steps, f"Answer: {answer}"])


def entry_id(name: str, family: str) -> str:
    """Return an id that stays a string: Arrow, under Hugging Face `datasets`, reads one like a date as a timestamp."""
    return f"{family}-{name}" if re.match(r"\d{4}-\d\d-\d\d($|[ T]\d)", name) else name


def score_reply(reply: str | None, entry: Mapping[str, Any] | PuzzleLike) -> float:
    """Return 1 if the reply's final answer passes the rules checker, and otherwise 0.

    `entry` is a dataset's, or a puzzle. A number puzzle's answer must score as much as its solution, which is
    found if it has none.
    """
    puzzle = from_record(dict(entry)) if isinstance(entry, Mapping) else as_puzzle(entry)
    answer = answer_in(puzzle, quiz_for(puzzle), reply or "")
    if answer is None or puzzle.find_faults(answer):
        return 0.0
    score = puzzle.total_score(answer)
    return float(score is None or score >= (puzzle.total_score(best_answer(puzzle)) or 0))


def best_answer(puzzle: Puzzle) -> Answer:
    if puzzle.solution is not None and not puzzle.find_faults(puzzle.solution):
        return puzzle.solution
    if not (found := decided(puzzle, DEFAULT_TIMEOUT)[0].solutions):
        raise OutOfTime("the time ran out before the best score was known")
    return found[0]
