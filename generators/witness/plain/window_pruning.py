"""Pruning a plain panel with the SAT solver.

The clues that are kept always leave one line. So any rival of one of them breaks it, and the search starts there.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from contextlib import closing

from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.boards import Board
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.sat.solver import SteadySat
from puzzlesmith.solvers.witness.plain_clues import selectors_in
from puzzlesmith.solvers.witness.windows.layout import FRAMED
from puzzlesmith.solvers.witness.windows.planted_line import PlantedLine
from puzzlesmith.solvers.witness.windows.window import Window

from .blocks import Block, blocks_of
from .flips import Flips
from .second_tries import second_try

MIN_CELLS_FOR_BLOCKS = 200
TRIMS = 4  # proofs with the clues in another order, each of which leaves out a few more
FEW_ROUNDS = 1  # of cutting loops, after which a clue is put off
MAX_ROUNDS = 400  # after which a search will most likely take thousands
ROUNDS_BY_TRY = 100, 150, 200  # after which a clue is left to the next try
MAX_LEFT = 2  # such clues. With more, a fresh panel costs less


def pruned_in_windows(
    board: Board, line: PlantedLine, clues: Mapping[int, Clue], budget: Budget
) -> dict[int, list[int]] | None:
    """Return the spots of clues that leave this line alone, each with the nodes of a rival; or None if even all do not.

    The clues come in the order in which to keep them. Raises `OutOfBudget` if some cannot be decided.
    """
    offered, rivals = clues, None
    for most_rounds in ROUNDS_BY_TRY:
        with closing(SteadySat(budget)) as sat:
            pruning = WindowPruning(Window(sat, line, line.geometry.cells), offered)
            if rivals is not None:
                pruning.resume(rivals)
            elif not pruning.start():
                return None
            if isinstance(board, Grid) and len(line.geometry.cells) >= MIN_CELLS_FOR_BLOCKS:
                for block in blocks_of(board):
                    pruning.decide_in(block)
            if pruning.decide_the_rest(most_rounds):
                return pruning.rivals
        offered, rivals = second_try(line, clues, pruning.rivals, pruning.undecided)
    raise OutOfBudget


class WindowPruning:
    """Each clue is `undecided`, until it is taken away or has a rival. `whole` is the window of the whole board."""

    def __init__(self, whole: Window, clues: Mapping[int, Clue]) -> None:
        self.whole, self.line, self.clues = whole, whole.line, clues
        self.selectors = selectors_in(whole, clues)
        self.undecided = {spot: self.selectors[spot] for spot in clues}
        self.rivals: dict[int, list[int]] = {}

    def start(self) -> bool:
        """Keep only the clues that a few proofs of uniqueness all use. Return False if there is no such proof."""
        if (unused := self.unused_among(self.undecided)) is None:
            return False
        self.whole.drop([self.undecided.pop(spot) for spot in unused])
        self.flips = Flips(self.line, {spot: self.clues[spot] for spot in self.undecided})
        self.keep_flipped(self.flips.lone_blockers())
        for trim in range(TRIMS):
            spots = list(self.undecided)
            first = len(spots) * trim // 5
            for spot in self.unused_among(spots[first:] + spots[:first] if trim else spots[::-1]) or ():
                self.remove(spot)
        return True

    def resume(self, rivals: Mapping[int, list[int]]) -> None:
        """Start from clues that are known to leave one line, and keep those that have these rivals."""
        self.flips = Flips(self.line, self.clues)
        for spot, rival in rivals.items():
            self.keep(spot, rival)

    def unused_among(self, spots: Collection[int]) -> list[int] | None:
        """Return those of these clues that a proof of uniqueness does without, or None. It favors the first ones."""
        if self.whole.other_line([self.selectors[spot] for spot in spots], MAX_ROUNDS):
            return None
        core = set(self.whole.sat.core())
        return [spot for spot in spots if self.selectors[spot] not in core]

    def keep(self, spot: int, rival: list[int]) -> None:
        self.rivals[spot] = rival
        self.whole.sat.add([self.undecided.pop(spot)])

    def keep_flipped(self, lone_blockers: Iterable[tuple[int, int]]) -> None:
        for spot, cell in lone_blockers:
            if spot not in self.rivals:
                self.keep(spot, self.line.flipped(cell))

    def remove(self, spot: int) -> None:
        self.whole.drop([self.undecided.pop(spot)])
        self.keep_flipped(self.flips.remove(spot))

    def decide_in(self, block: Block) -> None:
        """Decide those of the block's clues that its window can, which is far quicker than on the whole board."""
        todo = [spot for spot in self.undecided if spot in block.spots]
        if not todo:
            return
        with closing(SteadySat(self.whole.sat.budget)) as sat:
            window = Window(sat, self.line, block.window)
            kept = (spot for spot in (*self.undecided, *self.rivals) if spot in window.layout.spots)
            selectors = selectors_in(window, {spot: self.clues[spot] for spot in kept})
            sat.extend([selector] for spot, selector in selectors.items() if spot not in todo)
            while todo:
                if (spot := todo.pop()) in self.undecided:
                    self.decide_within(
                        window, spot, [*map(selectors.__getitem__, todo), window.breach_of(selectors[spot])]
                    )
                if spot in self.undecided or spot in self.rivals:
                    sat.add([selectors[spot]])
                else:
                    window.drop([selectors[spot]])

    def decide_within(self, window: Window, spot: int, assumed: list[int]) -> None:
        """Keep the clue if it has a rival inside the window. Take it away if it has none, whatever lies outside."""
        try:
            if rival := window.other_line([FRAMED, *assumed], FEW_ROUNDS):
                self.keep(spot, rival)
            elif FRAMED not in window.sat.core() or window.sat.solve([-FRAMED, *assumed]) is None:
                self.remove(spot)
        except OutOfBudget:
            window.sat.budget.check()

    def decide_the_rest(self, most_rounds: int) -> bool:
        """Return whether every clue gets decided on the whole board. If so, prove afresh that they leave one line.

        A clue whose search meets loop after loop is put off. With it still there, others go that make it needed.
        """
        for rounds, most_left in (FEW_ROUNDS, len(self.clues)), (most_rounds, MAX_LEFT):
            left = 0
            for spot in list(reversed(self.undecided)):
                try:
                    if spot in self.undecided:
                        self.decide(spot, rounds)
                except OutOfBudget:
                    if (left := left + 1) > most_left:
                        raise
        if not self.undecided and self.whole.other_line([], MAX_ROUNDS):
            raise SolverFault("pruning lost the uniqueness")
        return not self.undecided

    def decide(self, spot: int, most_rounds: int) -> None:
        assumed = list(self.undecided.values())
        assumed.remove(selector := self.undecided[spot])
        if rival := self.whole.other_line([*assumed, self.whole.breach_of(selector)], most_rounds):
            self.keep(spot, rival)
        else:
            self.remove(spot)
