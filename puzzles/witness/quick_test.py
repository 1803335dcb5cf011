"""The checker's quick yes, for one line through the nodes of a flat, whole grid. Any no is then judged in full."""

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
        for spot, clue in zip(panel.clue_spots, panel.clues, strict=True):
            by_kind.setdefault(type(clue), {})[spot] = clue
        is_flat = isinstance(grid, Grid) and grid.width and grid.height and not (grid.pillar or grid.missing)
        has_shared_spot = len(set(panel.clue_spots)) < len(panel.clues)
        # A subclass may have another rule, so it does not inherit the test.
        if is_flat and not (panel.symmetry or has_shared_spot) and all("mask_test" in vars(kind) for kind in by_kind):
            self.grid = bit_grid_of(grid)
            self.tests = [kind.mask_test(own, by_kind.values(), self.grid) for kind, own in by_kind.items()]

    def passes(self, answer: Answer, without: Collection[int], tick: Tick) -> bool:
        """Return True if the line keeps every rule once the clues at these positions are taken away."""
        if self.tests is None or not (covered := self.grid.covered_by(answer)):
            return False
        present = -1
        for position in without:
            present &= ~(1 << self.clue_spots[position])
        for test in self.tests:
            if not test(covered, present, tick):
                return False
        return answer[0] in self.starts and answer[-1] in self.ends
