"""Explanations as the player shows them. `src/player/types.d.ts` gives their shapes."""

from __future__ import annotations

from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.solvers.explaining import ROUTINE, Explanation, explain
from puzzlesmith.solvers.registry import family_of
from puzzlesmith.solvers.tutor.steps import Step, reason_only, where_to_look


def shown_step(step: Step) -> dict[str, Any]:
    """Return the step's words at each strength, and its marks."""
    overlay = step.overlay()
    marks = {key: getattr(overlay, key) for key in ("clues", "rival", "argument", "focus", "areas")}
    return {
        "text": step.text,
        "where": where_to_look(step, ()).text,
        "why": reason_only(step).text,
        "isRoutine": step.technique in ROUTINE,
        "facts": step.facts,
        "consequences": step.consequences,
        **{key: value for key, value in marks.items() if value},
    }


def advice(explanation: Explanation) -> dict[str, Any]:
    """Return a hint or a whole explanation, for the player."""
    steps = list(map(shown_step, explanation.steps))
    is_clear = explanation.complete and explanation.verdict != "unsolvable"
    return {"summary": explanation.summary, "steps": steps, "wrong": explanation.wrong, "isClear": is_clear}


def stored_hints(puzzle: Puzzle, timeout: float | None) -> dict[str, Any] | None:
    """Return what a page needs to give hints with no solver, or None if the puzzle has no steps to show."""
    if not family_of(puzzle).has_tutor or not (explanation := explain(puzzle, timeout=timeout)).steps:
        return None
    techniques = [step.technique for step in explanation.steps]
    only = None if puzzle.unique_up_to else explanation.solution
    patches = [fact.at for fact in family_of(puzzle).facts(puzzle, only)] if only and puzzle.is_scored else None
    forced = [*techniques, "choice"].index("choice")
    return advice(explanation) | {"forced": forced, "patches": patches, "isOnlyWay": only is not None}
