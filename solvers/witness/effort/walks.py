"""Following a panel's solutions from the start, and counting the wrong turns on the way.

Each turn is chosen evenly among those that a solution has. So the product of the numbers of right turns estimates the
number of solutions, as in Knuth's estimate of the size of a search tree.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...sat.solver import Assignment
from ..encoding import PanelEncoding
from ..tutor.board import Board, first_board
from ..tutor.cases import supposing
from ..tutor.history import History
from ..tutor.techniques import Techniques
from ..tutor.track import Track

LOOK_AHEAD = 4  # rounds of the named techniques, within which a player sees that a turn is wrong
ALLOWANCE = 3_000_000  # of the solver's work, for all the walks. A turn that is undecided after that counts as wrong


class Turn(NamedTuple):
    literal: int
    link: int
    station: int | None  # where it leads, or None if the line ends


@dataclass
class Walk:
    """The sums of logarithms are in nats: `blind` is how unlikely a player is to find a solution by chance."""

    length: int = 0
    forks: int = 0  # at which the techniques leave more than one turn
    blind: float = 0
    informed: float = 0  # the same for a player who uses the techniques
    solutions: float = 0  # the logarithm of an estimate of their number


class Walker:
    def __init__(self, encoding: PanelEncoding, solution: Assignment) -> None:
        self.encoding, self.solutions = encoding, [solution]
        self.track = track = Track(encoding)
        self.techniques, history = Techniques(track, encoding.sat.budget), History(first_board(track))
        while history.make(self.techniques.every(history.board)):
            pass
        self.forced = history.board  # all that the techniques show before the first move
        self.allowance = float(ALLOWANCE)
        self.wrong: set[tuple[int, ...]] = set()

    def walk(self, draw: random.Random) -> Walk:
        line, board, walk = self.encoding.line, self.forced, Walk()
        turns = [Turn(line.start[spot], self.track.tip[spot], spot) for spot in sorted(line.start)]
        taken, passed = tuple[int, ...](), set[int]()
        while True:
            likely = {turn: after for turn in turns if (after := self.board_after(turn, board))}
            right = [turn for turn in likely if self.is_solvable((*taken, turn.literal))]
            walk.length += 1
            walk.forks += len(likely) > 1
            walk.blind += math.log(len(turns) / len(right))
            walk.informed += math.log(len(likely) / len(right))
            walk.solutions += math.log(len(right))
            turn = right[int(draw.random() * len(right))]
            if turn.station is None:
                return walk
            board, taken = likely[turn], (*taken, turn.literal)
            passed.add(turn.station)
            turns = list(self.turns_at(turn.station, passed))

    def turns_at(self, station: int, passed: set[int]) -> Iterator[Turn]:
        line, track = self.encoding.line, self.track
        for literal, edge, other in line.links[station]:
            if other not in passed and edge not in track.panel.marks.breaks:
                yield Turn(literal, track.edge[edge], other)
        if station in line.end:
            yield Turn(line.end[station], track.tip[station], None)

    def board_after(self, turn: Turn, board: Board) -> Board | None:
        """Return the board with this turn and what soon follows, or None if the techniques show it to be wrong."""
        if not turn.link & board.open:
            return board if turn.link & board.drawn else None
        trial = supposing(board, turn.link, 0)
        for _ in range(LOOK_AHEAD):
            found = list(self.techniques.following(trial.board))
            if any(each.fails for each in found):
                return None
            if not trial.make(found):
                break
        return trial.board

    def is_solvable(self, turns: tuple[int, ...]) -> bool:
        """Return whether a solution is known to begin so."""
        if any(all(each[literal] > 0 for literal in reversed(turns)) for each in self.solutions):
            return True
        if turns in self.wrong or self.allowance < 0:
            return False
        budget, found = self.encoding.sat.budget, None
        with budget.allowing(self.allowance):
            self.allowance = -1  # unless the search ends
            found = self.encoding.solve(turns)
            self.allowance = budget.propagations
        if found:
            self.solutions.append(found)
        else:
            self.wrong.add(turns)
        return bool(found)
