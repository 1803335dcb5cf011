"""A quicker way to tell whether a line through the nodes of a flat, whole grid has any fault. It names none."""

from __future__ import annotations

from collections.abc import Collection

from ..puzzle import Answer, Tick
from .bit_grid import bit_grid_of
from .boards import Grid
from .clue import Clue, MaskTest
from .data import PanelData


class QuickTest:
    """What is worked out once for a panel, since a certificate has it judge a line for each of its clues."""

    def __init__(self, panel: PanelData) -> None:
        self.starts, self.ends, self.clue_spots = panel.starts, panel.ends, panel.clue_spots
        self.tests: list[MaskTest] | None = None
        grid, by_kind = panel.board, dict[type[Clue], dict[int, Clue]]()
        if not isinstance(grid, Grid) or not grid.is_plain or panel.symmetry:
            return
        for spot, clue in zip(panel.clue_spots, panel.clues, strict=True):
            by_kind.setdefault(type(clue), {})[spot] = clue
        has_shared_spot = len(set(panel.clue_spots)) < len(panel.clues)
        # A subclass may have another rule, so it does not inherit the test.
        if not has_shared_spot and all("mask_test" in vars(kind) for kind in by_kind):
            self.grid = bit_grid_of(grid)
            self.tests = [kind.mask_test(own, by_kind.values(), self.grid, panel) for kind, own in by_kind.items()]

    def verdict(self, answer: Answer, without: Collection[int], tick: Tick) -> bool | None:
        """Return whether the line keeps every rule without the clues at these positions; or None if it cannot tell."""
        if self.tests is None or not (covered := self.grid.covered_by(answer)):
            return None
        gone = 0
        for position in without:
            gone |= 1 << self.clue_spots[position]
        for test in self.tests:
            if not test(covered, ~gone, tick):
                return False
        return answer[0] in self.starts and answer[-1] in self.ends
