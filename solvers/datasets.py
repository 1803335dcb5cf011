"""Puzzles as the entries of a reasoning benchmark."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from puzzlesmith.puzzles import Puzzle, dumps
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import PuzzleLike, as_puzzle
from puzzlesmith.puzzles.quiz import ANSWER_FORMS, LAYOUTS, Asking, Quiz
from puzzlesmith.puzzles.registry import require_true_words
from puzzlesmith.puzzles.splits import split_of

from .budget import DEFAULT_TIMEOUT
from .efforts import effort
from .explaining import Explanation, decided, explain
from .registry import family_of
from .verdicts import Verdict

DATASET = "dataset"
SECONDS_TO_MEASURE = 10.0  # at most, for each of the effort and the techniques


def quiz_for(puzzle: Puzzle) -> Quiz:
    if (quiz := family_of(puzzle).quiz()) is None:
        raise puzzle.input_error(f"{puzzle.family} puzzles cannot be put as questions")
    return quiz


def asking_of(puzzle: Puzzle) -> Asking:
    """Return how the puzzle was asked, by the entry that it came from. Any other is asked in the usual way."""
    metadata, usual = Field(puzzle.dataset_entry or {"metadata": {}})["metadata"], Asking()
    return Asking(
        metadata["layout"].text(usual.layout), metadata["answers"].text(usual.answers), metadata["unique"].flag(True)
    )


def to_entry(
    puzzle: PuzzleLike,
    *,
    trace: bool = False,
    layout: str = "list",
    answers: str = "places",
    several: bool = False,
    measures: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> dict[str, Any]:
    """Return a dataset's entry: `question`, `answer` and `metadata`; a worked solution as `trace`, if asked; and for
    the layout "picture", its `svg`.

    The puzzle is solved afresh. Raises `PuzzleError` unless it proves to have exactly one solution or, with `several`,
    any; or if its words contradict its clues.
    """
    puzzle = as_puzzle(puzzle)
    layout, answers = Field(layout, "layout").word(LAYOUTS), Field(answers, "answers").word(ANSWER_FORMS)
    require_true_words(puzzle)
    report, *_ = decided(puzzle, timeout)
    if report.verdict not in (Verdict.UNIQUE, *[Verdict.MULTIPLE] * several):
        wanted = "an answer" if several else "exactly one answer"
        raise puzzle.input_error(f"a question needs {wanted}, and this puzzle is {report.verdict}")
    if report.faults:
        part = "solution" if report.solution_valid is False else "target"
        raise puzzle.input_error(f"its own {part} is wrong: {report.faults[0]}")
    shown, stated, quiz = puzzle.without_spoilers(), puzzle.extras.get("difficulty"), quiz_for(puzzle)
    solution = shown.read_answer(report.solutions[0])  # a number puzzle's pieces may be in another order now
    asking = Asking(layout, answers, report.verdict == Verdict.UNIQUE)
    grade = stated.get("grade", "") if isinstance(stated, dict) else ""
    entry: dict[str, Any] = {"question": quiz.question(shown, asking), "answer": quiz.answer(shown, solution, asking)}
    brief = min(SECONDS_TO_MEASURE if timeout is None else timeout, SECONDS_TO_MEASURE)
    explained = explain(shown, timeout=timeout if trace else brief) if trace or (measures and asking.unique) else None
    if trace and explained:
        if not explained.complete:
            raise puzzle.input_error("the time ran out before it was explained; raise --timeout")
        entry["trace"] = trace_of(explained, entry["answer"])
    # Each key has one type whatever the family, so that columnar loaders find one schema.
    metadata = {
        "id": (name := entry_id(report.id, puzzle.family)),
        "family": puzzle.family,
        "fingerprint": puzzle.fingerprint,
        "split": split_of(puzzle.fingerprint),
        "grade": explained.difficulty.grade if explained and explained.difficulty else str(grade),
        **asking._asdict(),
        **counts_of(shown),
        **(measures_of(shown, explained, brief) if measures else {}),
        "puzzle": dumps(shown.with_labels(id=name, notes="", solution=solution, extras={})),
    }
    picture = {"svg": quiz.picture(shown.with_labels(id="", notes="", extras={}))} if layout == "picture" else {}
    return entry | picture | {"metadata": metadata}


def counts_of(puzzle: Puzzle) -> dict[str, Any]:
    """Return the metadata that needs no solver."""
    width, height = (quiz := quiz_for(puzzle)).size(puzzle)
    counts = {"width": width, "height": height, "size": width * height, "clues": puzzle.clue_count()}
    return counts | {"rules": sorted(quiz.rules(puzzle))}


def measures_of(puzzle: Puzzle, explained: Explanation | None, timeout: float) -> dict[str, Any]:
    """Return its `effort`, and its explanation's `steps` and `techniques`. Each is None if it was not found in time."""
    measures: dict[str, Any] = dict.fromkeys(("effort", "steps", "techniques"))
    with suppress(TimeoutError):
        measures["effort"] = float(effort(puzzle, timeout=timeout).effort)
    if explained and explained.difficulty:
        measures |= {"steps": len(explained.steps), "techniques": sorted({step.technique for step in explained.steps})}
    return measures


def trace_of(explanation: Explanation, answer: str) -> str:
    """Return the numbered steps, and then the answer."""
    steps = (f"{number}. {step.text}" for number, step in enumerate(explanation.steps, 1))
    return "\n".join([*steps, f"Answer: {answer}"])


def entry_id(name: str, family: str) -> str:
    """Return an id that stays a string: Arrow, under Hugging Face `datasets`, reads one like a date as a timestamp."""
    return f"{family}-{name}" if re.match(r"\d{4}-\d\d-\d\d($|[ T]\d)", name) else name
