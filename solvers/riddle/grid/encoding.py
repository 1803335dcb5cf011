"""The SAT model of a logic grid: a riddle's, with a variable for each pair of entries that says they go together.

A comparison is then a riddle's clue over another row. Where a riddle asks on which pad a block is, a comparison asks
which entry of its order the operand goes with, so it has the same support clauses.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import combinations, product

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.grid_kinds import MATCHES

from ...encoding import Selection
from ...propagation import Propagator
from ...sat.gates import any_of, both, differ, exactly, exactly_one
from ...sat.solver import FALSE, TRUE, Assignment
from ..encoding import RiddleEncoding, Support, supports_of
from .propagation import GridPropagator


@lru_cache(maxsize=2048)
def table_supports(
    rows: tuple[tuple[int, ...], ...], size: int, pattern: tuple[int, ...], holds: bool
) -> list[Support]:
    """Return the support clauses of a comparison with this table or, unless it `holds`, of its denial."""
    every = product(range(size), repeat=len(pattern))
    return supports_of(rows if holds else sorted(set(every).difference(rows)), size, pattern)


class GridEncoding(RiddleEncoding):
    """`together[a, b]` is the literal that says two entries, or an entry and a place, go together."""

    puzzle: LogicGrid

    def add_rules(self) -> None:
        """Each entry is on one pad, and each pad has one of each category. With no row, the first category is fixed."""
        grid, sat, size = self.puzzle, self.sat, len(self.puzzle.layout)
        self.fixed = fixed = tuple(grid.pad_index) if grid.row else grid.entries[0]
        self.free: dict[str, list[int]] = {}
        self.on = {entry: [TRUE if pad == own else FALSE for pad in range(size)] for own, entry in enumerate(fixed)}
        self.together: dict[tuple[str, str], int] = {}
        for entries in grid.entries[0 if grid.row else 1 :]:
            rows = [list(sat.several(size)) for _ in entries]
            for literals in *rows, *zip(*rows, strict=True):
                exactly_one(sat, literals)
            for entry, row in zip(entries, rows, strict=True):
                self.on[entry] = self.free[entry] = row
                for other, literal in zip(fixed, row, strict=True):
                    self.together[entry, other] = self.together[other, entry] = literal
        if self.selection is Selection.DISABLE:  # an explanation reads every fact from assignments found before it
            self.literals = self.every_fact()

    @cached_property
    def literals(self) -> Mapping[Fact, int]:  # type: ignore[override]
        return self.every_fact()

    def every_fact(self) -> Mapping[Fact, int]:
        pairs = (pair for a, b in combinations(self.puzzle.axes.values(), 2) for pair in product(a.entries, b.entries))
        return {Fact(*pair): self.paired(*pair) for pair in pairs}

    def paired(self, one: str, other: str) -> int:
        """Return the literal that says the two go together. It is made when it is first needed."""
        if self.puzzle.axis_index[one] == self.puzzle.axis_index[other]:
            return TRUE if one == other else FALSE
        if (one, other) not in self.together:
            self.sat.budget.check()
            self.together[one, other] = self.together[other, one] = pair = self.sat.new()
            for a, b in zip(self.on[one], self.on[other], strict=True):
                self.sat.extend(([-a, -b, pair], [-pair, -a, b], [-pair, -b, a]))
        return self.together[one, other]

    def require(self, clue: Clue, selector: int) -> None:
        self.sat.budget.check()
        if clue.kind == "and":
            for part in clue.clues:
                self.require(part, selector)
        elif clue.clues or clue.kind in MATCHES:
            self.sat.add([-selector, self.truth_of(clue)])
        else:
            self.compare(clue, selector, holds=True)

    def compare(self, clue: Clue, condition: int, *, holds: bool) -> None:
        """Add clauses that make the comparison hold, or fail, if the condition is true."""
        axis = self.puzzle.axes[clue.category].entries
        names = list(dict.fromkeys(operand for operand in clue.of if operand not in axis))
        pattern = tuple(-1 - axis.index(operand) if operand in axis else names.index(operand) for operand in clue.of)
        at = [[self.paired(name, entry) for entry in axis] for name in names]
        for given, own, allowed in table_supports(self.puzzle.table_of(clue), len(axis), pattern, holds):
            self.sat.add([-condition, *[-at[other][index] for other, index in given], *[at[own][i] for i in allowed]])

    def truth_of(self, clue: Clue) -> int:
        """Return a literal that is true exactly when the clue holds."""
        sat, paired = self.sat, self.paired
        parts = list(map(self.truth_of, clue.clues))
        with_first = [paired(clue.of[0], other) for other in clue.of[1:]]
        match clue.kind:
            case "same_pad":
                return with_first[0]
            case "either" | "xor":
                options = with_first or parts
                return differ(sat, *options) if len(options) == 2 else exactly(sat, 1, options)
            case "pairs":
                a, b, c, d = clue.of
                ways = both(sat, paired(a, c), paired(b, d)), both(sat, paired(a, d), paired(b, c))
                return both(sat, any_of(sat, ways), -paired(a, b))
            case "different_pad" | "neither" | "all_different":
                return -any_of(sat, (paired(a, b) for a, b in combinations(clue.of, 2)))
            case "not":
                return -parts[0]
            case "and":
                return -any_of(sat, (-part for part in parts))
            case "or":
                return any_of(sat, parts)
            case "if_then":
                return any_of(sat, (-parts[0], parts[1]))
            case "iff":
                return -differ(sat, *parts)
        truth = sat.new()
        self.compare(clue, truth, holds=True)
        self.compare(clue, -truth, holds=False)
        return truth

    def answer_in(self, assignment: Assignment) -> Answer:
        pad_of = {entry: row.index(max(map(assignment.__getitem__, row))) for entry, row in self.free.items()}
        pad_of.update((entry, pad) for pad, entry in enumerate(self.fixed))
        return self.puzzle.answer_for(pad_of)

    def clauses_against(self, answer: Answer) -> Iterable[list[int]]:
        pad_of = self.puzzle.pads_in(self.puzzle.read_answer(answer))
        return [[-row[pad_of[entry]] for entry, row in self.free.items()]]

    def clues_in_core(self) -> list[int]:
        core = set(self.sat.core())  # clues that are added later have variables between their selectors
        return [position for position, selector in enumerate(self.selectors) if selector in core]

    def propagator(self) -> Propagator:
        return GridPropagator(self.puzzle, self.sat.budget)
