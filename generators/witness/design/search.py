"""The local search: change clues until they leave just one of the known lines."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.line import Path, answer_of
from puzzlesmith.puzzles.witness.patterns import patterns_of
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.witness.rivals import other_lines

from ...stream import Stream
from ..attempts import FailedAttempt
from ..brief import Brief
from ..lines.line_set import LineSet
from ..lines.selections import without
from ..sketch import Clues, Sketch
from ..symbols.dots import dot_at
from .moves import change, crowded, mend
from .sifting import FEW, each_allowed, sift

# A state costs the logarithm of the number of its solutions, and so much for each clue and each demand unmet.
CLUE_COST, DEMAND_COST = 0.08, 0.5
TEMPERATURE = 0.2
# How often a step takes a rival for its guide. In a pool that is dearer, since the rival's neighbors must be added.
SWITCH_SHARE, POOL_SWITCH_SHARE = 0.1, 0.02
MAX_SPARSE = 64  # cells, beyond which it is quicker to start from too many clues than from too few
# In propagations, so that the budget tracks the time.
STEP_COST, LINE_COST, ENCODING_COST = 600, 100, 300


class Search:
    """Clues for one frame, with what they allow of its `lines`: a complete set, or a pool that grows.

    `guide` is the number of the line for which the clues are chosen. It is always one of the `survivors`, and `equals`
    are those that count as the same solution.
    """

    def __init__(self, brief: Brief, lines: LineSet, stream: Stream, budget: Budget) -> None:
        self.brief, self.lines, self.stream, self.budget = brief, lines, stream, budget
        frame, geometry = brief.frame, brief.frame.geometry
        self.image = patterns_of(frame.board)[brief.pattern] if brief.pattern else None
        self.fixed: Clues = {node: dot_at(geometry.names[node]) for node in geometry.joined_nodes if brief.all_dots}
        self.fixed |= zip(frame.clue_spots, frame.clues, strict=True)
        self.usable = lines.open_spots.difference(self.fixed, brief.holes)
        self.usable_in_order = sorted(self.usable)
        # In a pool, the rivals of pieces merge their regions, and are worse guides than the line that was chosen.
        is_held = brief.line or (brief.is_only_tiles and not lines.is_complete)
        self.switch_share = 0 if is_held else SWITCH_SHARE if lines.is_complete else POOL_SWITCH_SHARE
        self.expanded: set[int] = set()  # the lines whose neighbors the pool has

    def begin(self, guide: int) -> None:
        """Start from this line, with the clues that the layout needs; and on a large board, with all that fit."""
        self.follow(guide)
        sketch = self.sketch(self.fixed)
        is_whole = mend(sketch, self.brief)
        if is_whole and len(self.lines.cells) > MAX_SPARSE and not self.brief.counts:
            sketch = crowded(sketch, self.brief)
        self.adopt(sketch.clues)
        if not (is_whole and self.survivors >> guide & 1):
            option = "fill" if self.brief.fill else "pattern"
            raise FailedAttempt(
                f"no symbols that hold could make up the layout; add other kinds, or leave out --{option}"
            )

    def sketch(self, clues: Clues) -> Sketch:
        return Sketch(self.route, clues.copy(), self.usable, self.image, self.brief.materials, self.stream)

    def follow(self, guide: int) -> None:
        """Make this line the guide. `adopt` must follow, since the pool may have grown."""
        self.guide, self.route = guide, self.lines.route(guide)
        self.expand([self.lines.lines[guide]])

    def expand(self, lines: Iterable[int]) -> None:
        """Add these lines to a pool, with their neighbors."""
        if not self.lines.is_complete and (fresh := [line for line in lines if line not in self.expanded]):
            self.expanded.update(fresh)
            near = [each for line in fresh for each in self.lines.packing.near(line)]
            self.budget.spend(LINE_COST * len(near) + 20 * len(self.lines.cells) ** 2)
            self.lines.add(fresh + near)

    def adopt(self, clues: Clues) -> None:
        self.survivors = self.allowed_by(clues, roughly=self.lines.is_complete)
        self.clues, self.equals = clues, self.lines.equal_to(self.guide)
        self.cost = self.cost_of(clues, self.survivors)

    def allowed_by(self, clues: Clues, *, roughly: bool = False) -> int:
        """Return the lines that these clues allow. `roughly` may let others through, if there are many."""
        return sift(self.lines, clues, self.lines.all, self.budget, FEW if roughly else math.inf)

    def keeps_guide(self, clues: Clues) -> bool:
        return bool(sift(self.lines, clues, 1 << self.guide, self.budget))

    def known_rivals(self, clues: Clues) -> Iterator[int]:
        """Yield the number of each line that these clues allow, and that is not the guide's solution."""
        return each_allowed(self.lines, clues, without(self.lines.all, self.equals), self.budget)

    @property
    def rivals(self) -> int:
        return without(self.survivors, self.equals)

    @property
    def solution(self) -> Answer:
        return answer_of(self.lines.geometry, self.route.path)

    def cost_of(self, clues: Clues, survivors: int) -> float:
        brief, solutions = self.brief, 1 + without(survivors, self.equals).bit_count()
        unmet = sum(brief.lacks(clues.values()).values())
        unmet += sum(brief.excess(clues.values()).values()) if brief.counts else 0
        return math.log(solutions) + CLUE_COST * len(clues) + DEMAND_COST * unmet

    def step(self) -> None:
        """Try one change, aimed at a rival if there is one, and keep it unless it does much harm."""
        self.budget.spend(STEP_COST)
        lines, stream, near = self.lines, self.stream, self.lines.track
        if rivals := self.rivals:
            rival = lines.random_line(rivals, stream)
            if stream.chance(self.switch_share) and self.brief.allows(lines.packing.unpack(lines.lines[rival])):
                self.follow(rival)
                return self.adopt(self.clues)
            near = lines.packing.differences(lines.lines[self.guide], lines.lines[rival]) or near
        sketch = self.sketch(self.clues)
        if change(sketch, self.brief, near) and sketch.clues != self.clues:
            survivors = self.allowed_by(sketch.clues, roughly=self.lines.is_complete)
            if survivors >> self.guide & 1:
                cost = self.cost_of(sketch.clues, survivors)
                if cost <= self.cost or stream.chance(math.exp((self.cost - cost) / TEMPERATURE)):
                    self.clues, self.survivors, self.cost = sketch.clues, survivors, cost

    def panel_of(self, clues: Clues) -> Panel:
        """Return the panel, with the setter's clues as they were and then the others in reading order."""
        frame = self.brief.frame
        added = sorted(clues.keys() - frame.clue_spots)
        return frame.with_fitting_clues((*frame.clues, *map(clues.__getitem__, added)))

    def solver_rivals(self, clues: Clues, most: int) -> list[Path]:
        """Return up to so many other solutions of these clues, and add them to a pool. To return none is a proof."""
        panel, solution = self.panel_of(clues), self.solution
        self.budget.spend(ENCODING_COST * len(panel.geometry.names))
        paths = other_lines(panel, solution, most, self.budget)
        if paths and not self.lines.is_complete:
            packed = list(map(self.lines.packing.pack, paths))
            (self.expand if len(self.lines.cells) <= MAX_SPARSE else self.lines.add)(packed)
            self.adopt(self.clues)
        return paths
