"""Making a panel of a given grade."""

from __future__ import annotations

from contextlib import nullcontext, suppress

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.solvers.budget import Budget

from ..grading import ease_to_grade, until_grade
from ..item import Item
from ..stream import Stream
from .attempts import FailedAttempt, Failures, require_symmetry
from .planting import plant_panel
from .repair_clues import propose, route_of
from .request import Request

MAX_STYLED_EFFORT = 0.1  # grading is slow, and a grade that is this hard to reach may be out of reach


def plant_graded_panel(request: Request, stream: Stream, failures: Failures, effort: float) -> Item | None:
    """Return a panel of the request's grade. With less than the full effort, failing to find one gives None."""
    grade = request.grade
    assert grade

    def attempt(budget: Budget) -> Item | None:
        if (item := plant_panel(request, stream, failures, effort)) is None:
            raise RequestError(failures.summary(str(request)))
        return eased_panel(item, request, grade, stream, budget)

    with suppress(RequestError) if effort < 1 else nullcontext():
        return until_grade(grade, attempt, effort=min(effort, MAX_STYLED_EFFORT) if effort < 1 else 1)
    return None


def eased_panel(item: Item, request: Request, grade: str, stream: Stream, budget: Budget) -> Item | None:
    """Ease a panel toward the grade. Return None if easing leaves a requested feature unneeded.

    Easing adds only kinds that the panel has, and leaves a rival for each, so that each is still needed.
    """
    stream.retries += 5
    panel = item.puzzle
    assert isinstance(panel, Panel)
    kinds = {clue.kind for clue in panel.clues} | {kind.clue.kind for kind in request.kinds}

    def clues() -> list[Clue]:
        proposed = (clue for clue in stream.shuffled(propose(panel, item.solution, stream)) if clue.kind in kinds)
        return [clue for clue in proposed if panel.geometry.spot[clue.at] not in request.holes and is_in_palette(clue)]

    def is_in_palette(clue: Clue) -> bool:
        return clue.home != "track" or clue.color in (request.dot_colors or ("black",))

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
