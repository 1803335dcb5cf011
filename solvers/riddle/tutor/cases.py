"""Arguing by cases: suppose a tick; then these few simple steps; so something fails."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import chain, count

from ...tutor.technique_tutor import LONGEST_ARGUMENT
from .board import Board, Inference, Mark, members
from .techniques import Techniques

MOST_TRIALS = 120  # which is every cell of a grid of the usual size
MOST_ROUNDS = 10_000  # of all the trials of one explanation. A very large puzzle is then finished by search
MOST_COMPARED = 2  # of the arguments that fail equally soon. Comparing all gains little, and takes far longer
SUPPOSED = "supposed"


def length_of(case: Inference) -> int:
    return len({each.step for each in case.argument})


class Cases:
    """Finds arguments that cross off a cell of this board. The `true` cells are the solution's, and are not tried."""

    def __init__(self, board: Board, techniques: Techniques, true: Collection[tuple[int, int]]) -> None:
        self.board, self.techniques, self.true = board, techniques, true
        self.rounds_left = MOST_ROUNDS
        self.failing: list[Mark] = []  # the other ticks that failed as soon, when they were last all tried

    def shortest(self) -> Inference | None:
        """Return the shortest argument against a few of the ticks that fail soonest, if one is short enough."""
        self.failing = [tick for tick in self.failing if self.board.value(*tick.cell) is None]
        for ticks in chain([self.failing], self.failing_by_round()):
            self.failing = ticks
            while self.failing:
                few = self.failing[:MOST_COMPARED]
                best = min((case_against(tick, self.board, self.techniques) for tick in few), key=length_of)
                if length_of(best) <= LONGEST_ARGUMENT:
                    return best
                self.failing = self.failing[MOST_COMPARED:]
        return None

    def failing_by_round(self) -> Iterator[list[Mark]]:
        """Yield the ticks that fail in one round of steps, then those that fail in two, and so on."""
        ticks = [tick for tick in open_ticks(self.board) if tick.cell not in self.true][:MOST_TRIALS]
        trials = [supposing(tick, self.board, keeps_reasons=False) for tick in ticks]
        for rounds in range(1, LONGEST_ARGUMENT + 1 if self.rounds_left > 0 else 0):
            going_on, failing, self.rounds_left = [], [], self.rounds_left - len(trials)
            for trial in trials:
                if next(failures_in_a_round(trial, self.techniques, rounds), None):
                    failing.append(trial.history[0].mark)
                elif trial.changed:
                    going_on.append(trial)
            trials = going_on
            yield failing


def open_ticks(board: Board) -> list[Mark]:
    """Return a tick for each open cell. Those with the fewest other choices are first, as their crosses do most."""

    def choices(tick: Mark) -> list[int]:
        return sorted((board.possible[a] & board.axis_of[b]).bit_count() for a, b in (tick.cell, tick.cell[::-1]))

    ticks = (
        Mark(one, other, True)
        for one, axes in enumerate(board.axes_across)
        for other in members(board.possible[one] & ~board.ticked[one] & sum(axes))
        if one < other
    )
    return sorted(ticks, key=choices)


def supposing(tick: Mark, board: Board, *, keeps_reasons: bool) -> Board:
    trial = board.branch(keeps_reasons=keeps_reasons)
    trial.apply(Inference(SUPPOSED, tick))
    return trial


def case_against(tick: Mark, board: Board, techniques: Techniques) -> Inference:
    """Return the shortest argument against a tick that is known to fail."""
    trial = supposing(tick, board, keeps_reasons=True)
    rounds = ([argument_to(each, trial) for each in failures_in_a_round(trial, techniques, n)] for n in count(1))
    return min(next(filter(None, rounds)), key=length_of)


def failures_in_a_round(trial: Board, techniques: Techniques, round_number: int) -> Iterator[Inference]:
    """Take every step that the trial's newest marks allow, and yield each inference that contradicts it."""
    techniques.budget.spend()
    steps, trial.changed = list(techniques.steps(trial, trial.changed)), 0
    for number, step in enumerate(steps):
        for inference in step:
            one, other, holds = inference.mark
            if (value := trial.value(one, other)) != holds:
                if value is not None:
                    yield inference._replace(step=(round_number, number))
                elif trial.keeps_reasons:
                    trial.apply(inference._replace(step=(round_number, number)))
                else:
                    trial.put(one, other, holds)


def argument_to(failure: Inference, trial: Board) -> Inference:
    """Return the inference that crosses off what the trial supposed."""
    one, other, holds = failure.mark
    is_taken = trial.ticked[other] & trial.axis_of[one]
    clash = trial.reason(*(other, one) if is_taken else (one, other)) if holds else (Mark(one, other, True),)
    argument = (*(each for each in trial.leading_to(failure.premises + clash) if each.technique != SUPPOSED), failure)
    used = dict.fromkeys((*(mark for each in argument for mark in each.premises), *clash))
    return Inference(
        "cases",
        trial.history[0].mark._replace(holds=False),
        tuple(mark for mark in used if mark.cell not in trial.origins),
        tuple(sorted({clue for each in argument for clue in each.clues})),
        argument=argument,
        clashes_with=clash,
    )
