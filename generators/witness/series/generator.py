"""Making a series: design its first panel, and then walk from each panel to one that can follow it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.solvers.budget import Budget

from ...item import Item, Series
from ...options import require_whole
from ...stream import Stream
from ..attempts import FailedAttempt, Failures
from ..design.designing import attempted, first_found, search_for
from ..design.search import Search
from ..generator import tries_for
from ..options import PanelOptions
from ..request import Request
from ..request_checks import request_for
from .lessons import Lesson, Progress, lesson_for, optional_kinds, progress_by, with_lesson
from .successors import Stage, successors

MAX_LENGTH = 30
OPENERS, CHOICES = 3, 6  # among which a lesson's first panel, and each later one, is chosen
SETBACKS_PER_PANEL = 2
STYLED_TRIES = 5
MAX_LESSON = 8  # panels, where the user gives no length
SHORTENING_EFFORT = 0.6  # for each search for a shorter lesson


class Step(NamedTuple):
    stage: Stage
    done: Progress
    left: Lesson  # what no panel so far refutes


def series_for(options: PanelOptions) -> Series:
    """Return the maker of the series that the options ask for. Raises `RequestError` if they conflict."""
    if options.series is not None:
        require_whole("series", options.series, 1, MAX_LENGTH)
    request, lesson = replace(request_for(with_lesson(options) if options.teach else options), in_series=True), Lesson()
    if options.teach:
        lesson = lesson_for(options.teach, request)
        request = replace(request, optional_kinds=optional_kinds(options.teach, request), may_go_straight=True)
    lengths = range(options.series, options.series + 1) if options.series else range(2, MAX_LESSON + 1)
    return Series(lengths[-1], partial(make_series, request, lesson, lengths, options.teach or "series"))


def make_series(request: Request, lesson: Lesson, lengths: range, title: str, stream: Stream) -> list[Item]:
    """Return the panels of the shortest series that is found, or raise `RequestError` if every attempt fails."""
    failures = Failures()
    if not (steps := searched(request, lesson, lengths, stream, failures, 1 + lengths[-1] / 6 + lesson.size)):
        raise RequestError(failures.summary(f"series that begins with a {request}"))
    while len(steps) > lengths[0] and (
        shorter := searched(request, lesson, range(lengths[0], len(steps)), stream, failures, SHORTENING_EFFORT)
    ):
        steps = shorter
    name, items = f"{title}-{steps[0].stage.item.puzzle.fingerprint.partition(':')[2][:8]}", []
    for position, ((item, _, _), done, _) in enumerate(steps, 1):
        extras = {"series": {"name": name, "position": position}, **item.puzzle.extras}
        items.append(Item(item.puzzle.with_labels(extras=extras), item.solution, item.certificate | done.claims()))
    return items


def searched(
    request: Request, lesson: Lesson, lengths: range, stream: Stream, failures: Failures, effort: float
) -> list[Step] | None:
    """Return a series of one of these lengths, or None. A short search keeps to the style."""
    for own, _, share in islice(tries_for(request, stream), None if effort >= 1 else STYLED_TRIES):

        def attempt(budget: Budget, own: Request = own) -> list[Step]:
            return walk(search_for(own, stream, budget), lesson, lengths)

        if steps := attempted(attempt, own, stream, failures, effort * share, 1 + lengths[-1] / 3):
            return steps
    return None


def walk(search: Search, lesson: Lesson, lengths: range) -> list[Step]:
    """Return a series from the search's first panel. At a dead end it goes back a panel, but only so often."""

    def step_to(stage: Stage, left: Lesson) -> Step:
        return Step(stage, done := progress_by(stage, left, search), left.after(done))

    openers = [Stage(first_found(search), search.clues, search.guide)]
    for _ in range(OPENERS - 1 if lesson.size else 0):
        with suppress(FailedAttempt):
            openers.append(Stage(first_found(search), search.clues, search.guide))
    first_steps = [step_to(stage, lesson) for stage in openers]
    steps = [min(first_steps, key=lambda step: len(step.left.to_bear_out) + len(step.stage.clues))]
    seen, setbacks = {steps[0].stage.item.puzzle.fingerprint}, 0
    while len(steps) < lengths[0] or (steps[-1].left.size and len(steps) < lengths[-1]):
        left, solutions = steps[-1].left, [step.stage.item.solution for step in steps]
        fresh = (
            stage
            for stage in successors(search, steps[-1].stage)
            if stage.item.puzzle.fingerprint not in seen and stage.item.solution not in solutions
        )
        if choices := [step_to(stage, left) for stage in islice(fresh, CHOICES if left.size else 1)]:
            steps.append(min(choices, key=lambda step: (step.left.size, len(step.stage.clues))))
            seen.add(steps[-1].stage.item.puzzle.fingerprint)
        elif len(steps) == 1 or (setbacks := setbacks + 1) > SETBACKS_PER_PANEL * lengths[-1]:
            raise FailedAttempt(
                "no change of two places gave another such panel; try other symbols or a shorter series"
            )
        else:
            steps.pop()
    if (left := steps[-1].left).size:
        words = min(left.to_corner or left.to_tempt)
        raise FailedAttempt(f"no panel refuted the guess that {words}; try a longer series, or another size")
    return steps
