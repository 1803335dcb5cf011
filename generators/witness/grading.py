"""Making a panel of a given grade."""

from __future__ import annotations

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.solvers.budget import Budget

from ..grading import ease_to_grade, until_grade
from ..item import Item
from ..stream import Stream
from .generator import FailedAttempt, make_panel, require_symmetry
from .repair_clues import propose, route_of
from .request import Request


def make_graded_panel(request: Request, grade: str, stream: Stream) -> Item:
    return until_grade(grade, lambda budget: attempt_graded_panel(request, grade, stream, budget))


def attempt_graded_panel(request: Request, grade: str, stream: Stream, budget: Budget) -> Item | None:
    """Make a panel and ease it toward the grade. Return None if easing leaves a requested feature unneeded.

    Easing adds only kinds that the panel has, and leaves a rival for each, so that each is still needed.
    """
    item = make_panel(request, stream)
    stream.retries += 5
    panel = item.puzzle
    assert isinstance(panel, Panel)
    kinds = {clue.kind for clue in panel.clues} | {kind.clue.kind for kind in request.kinds}

    def clues() -> list[Clue]:
        return [clue for clue in stream.shuffled(propose(panel, item.solution, stream)) if clue.kind in kinds]

    def distance_from_solution(rival: list[str]) -> int:
        """Return the number of spots in which the rival differs from the solution."""
        return len(route_of(panel, tuple(rival)).covered ^ route_of(panel, item.solution).covered)

    entries = sorted(
        (each for each in item.certificate["rivals"] if each["answer"]),
        key=lambda e: -distance_from_solution(e["answer"]),
    )
    nearest = {panel.clues[clue].kind: entry for entry in entries for clue in entry["without"]}
    result = ease_to_grade(item, grade, clues, budget, list(nearest.values()))
    after = result.puzzle
    assert isinstance(after, Panel)
    if after != panel:
        certificate = result.certificate
        needed = {clue for entry in certificate["rivals"] if entry["answer"] for clue in entry["without"]}
        excused = {*certificate.get("fixed", ()), *(clue for unit in certificate.get("easing", ()) for clue in unit)}
        if len(needed | excused) < len(after.clues) or nearest.keys() - {after.clues[c].kind for c in needed}:
            return None
        if colors_of(after) != colors_of(panel):
            return None
        try:
            if not request.frame:
                require_symmetry(after, route_of(after, item.solution).path, budget)
        except FailedAttempt:
            return None
    return result


def colors_of(panel: Panel) -> set[str]:
    """Return the colors of the panel's clues whose kinds have no usual color."""
    return {clue.color for clue in panel.clues if clue.usual_color is None}
