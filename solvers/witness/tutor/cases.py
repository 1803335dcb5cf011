"""Arguing by cases: suppose that the line takes or avoids an edge; then these few simple steps; so something fails."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from puzzlesmith.puzzles.bits import mask_of, members

from ...tutor.technique_tutor import LONGEST_ARGUMENT
from .board import Board
from .history import History, premises_of
from .inference import Inference
from .techniques import Techniques
from .words import Words


@dataclass(eq=False)
class Case(Inference):
    """The opposite of its link leads, by the steps of the `argument`, to one that fails."""

    argument: list[Inference]
    used: int
    technique = "cases"

    def premises(self) -> int:
        return self.used

    def clues(self) -> Iterable[int]:
        return {clue for each in self.argument for clue in each.clues()}

    @property
    def spot(self) -> int:
        return self.board.track.spots[(self.drawn | self.crossed).bit_length() - 1]

    def where(self, say: Words) -> str:
        return f"{say.spot(self.spot)}, and try it both ways"

    def why(self, say: Words) -> str:
        return f"Suppose that {say.links(self.crossed, self.drawn)}."

    def conclusion(self, say: Words) -> str:
        verb = "takes that edge" if self.drawn else "avoids that edge"
        if (self.drawn | self.crossed) & self.board.track.tips:
            verb = "uses that place" if self.drawn else "does not stop there"
        return f"That cannot be, so the line {verb} ({say.geometry.names[self.spot]})."

    def focus(self) -> Iterable[int]:
        return [self.spot]


class Cases:
    """Finds arguments against the links' wrong values. The `true` links are those that the solution draws."""

    def __init__(self, techniques: Techniques, true: int) -> None:
        self.techniques, self.true = techniques, true
        # By link: the open links next to where its trial came to nothing. While they stay open, it likely will again.
        self.stalled: dict[int, int] = {}

    def shortest(self, board: Board) -> Case | None:
        """Return the shortest argument, or None if none is short enough. Trials that stalled before are tried last."""
        idle = mask_of(link for link, beside in self.stalled.items() if not beside & ~board.open)
        return self.shortest_among(board, board.open & ~idle) or self.shortest_among(board, board.open & idle)

    def shortest_among(self, board: Board, links: int) -> Case | None:
        """Return the shortest argument against one of these links.

        All are followed side by side, a round of steps at a time. An argument that is found in round n has about n
        steps or more, so the rounds end when none could be shorter.
        """
        trials: Iterable[tuple[int, History]] = (
            (link, supposing(board, 1 << link & ~self.true, 1 << link & self.true)) for link in members(links)
        )
        best, most = None, LONGEST_ARGUMENT
        for rounds in range(1, LONGEST_ARGUMENT + 1):
            going_on = []
            for link, trial in trials:
                found = list(self.techniques.following(trial.board))
                if failures := [each for each in found if each.fails]:
                    case = min((argument_to(each, trial) for each in failures), key=lambda each: len(each.argument))
                    if len(case.argument) <= most:
                        best, most = case, len(case.argument) - 1
                        if most < rounds:
                            return best
                elif most > rounds and trial.make(found):
                    going_on.append((link, trial))
                elif not found:
                    self.stalled[link] = board.track.beside(board.open & ~trial.board.open) & board.open
            trials = going_on
            if most <= rounds:
                break
        return best


def supposing(board: Board, drawn: int, crossed: int) -> History:
    """Return a trial that begins with these links, as if they had been shown."""
    trial = History(board)
    trial.make([Case(board, drawn, crossed, [], 0)])
    return trial


def argument_to(failure: Inference, trial: History) -> Case:
    """Return the inference that denies what the trial supposed."""
    chain, used = trial.leading_to(premises_of(failure), briefly=True)
    supposed = trial.entries[0].inference
    argument = [*(each for each in chain if not isinstance(each, Case)), failure]
    return Case(supposed.board, supposed.crossed, supposed.drawn, argument, used)
