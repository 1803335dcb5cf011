"""The clauses for one window, and the search in it for another line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain

from puzzlesmith.solvers.budget import OutOfBudget
from puzzlesmith.solvers.sat.solver import FALSE, SteadySat

from .branches import branches_of
from .layout import FRAMED, degree_clauses, layer_of, layout_of
from .planted_line import PlantedLine

# The sizes, in cells, from which those clauses save more than they cost.
MIN_CELLS_FOR_BRANCHES = 80
MIN_CELLS_FOR_PARITY = 200
MAX_INLINE = 8  # literals that are repeated in a branch's clauses, rather than given a variable


class Window:
    """The other lines between a planted line's tips. The window may be the whole board.

    While `FRAMED` is assumed, they are those that differ from it only inside the window. Otherwise the clauses say
    nothing of the outside, and so hold for every line. The solver prefers the planted line's values.
    """

    def __init__(self, sat: SteadySat, line: PlantedLine, cells: tuple[int, ...]) -> None:
        self.sat, self.line, self.geometry = sat, line, line.geometry
        layout = self.layout = layout_of(line.geometry, cells)
        self.drawn = layout.drawn
        sat.several(1 + len(layout.drawn))
        self.planted = {edge: own if edge in line.edges else -own for edge, own in layout.drawn.items()}
        self.drawn_outside = line.edges - layout.drawn.keys()
        self.watched: dict[int, Sequence[int]] = {}  # by a selector, the edges that decide its clue
        sat.prefer(list(self.planted.values()))
        self.add_degrees()
        sat.extend(layout.against_small_loops)
        sat.add([-FRAMED, *(-literal for literal in self.planted.values() if literal > 0)])
        if len(cells) == len(self.geometry.cells):
            sat.add([FRAMED])
            if len(cells) >= MIN_CELLS_FOR_BRANCHES:
                self.keep_branches_open()
            if len(cells) >= MIN_CELLS_FOR_PARITY:
                self.add_parity()

    def literals_of(self, edges: Iterable[int]) -> tuple[int, ...]:
        """Return the literal that each edge is drawn.

        Outside the window that is `FRAMED` or its opposite. A clause with `FRAMED` in it must be left out.
        """
        drawn = self.drawn
        return tuple([drawn.get(edge) or (FRAMED if edge in self.line.edges else -FRAMED) for edge in edges])

    def add_degrees(self) -> None:
        degrees, tips = self.layout.degrees.copy(), (self.line.nodes[0], self.line.nodes[-1])
        for node in *self.layout.rim, *filter(degrees.__contains__, tips):
            clauses = degree_clauses(self.literals_of(self.geometry.touching[node]), is_tip=node in tips)
            degrees[node] = [clause for clause in clauses if FRAMED not in clause]
        self.sat.extend(chain.from_iterable(degrees.values()))

    def keep_branches_open(self) -> None:
        """No loop goes round a branch of a planted region: if its doors are all drawn, one of its walls is not."""
        sat, drawn, gaps_in = self.sat, self.drawn, list[list[int]]()
        for doors, walls, parts in branches_of(self.geometry, self.line.edges):
            gaps = [*(-drawn[edge] for edge in walls), *(gap for part in sorted(parts) for gap in gaps_in[part])]
            if len(gaps) > MAX_INLINE:
                sat.add([-(has_gap := sat.new()), *gaps])
                gaps = [has_gap]
            gaps_in.append(gaps)
            sat.add([*gaps, *(-drawn[edge] for edge in doors)])

    def add_parity(self) -> None:
        """Two lines with the same tips differ along the border of some set of cells. That shortens long proofs."""
        cells = self.geometry.cells
        between = dict(zip(cells, self.sat.several(len(cells)), strict=True))
        for edge, same in self.planted.items():
            a, b, *_ = *map(between.__getitem__, self.geometry.flanks[edge]), FALSE
            self.sat.extend(([same, a, b], [same, -a, -b], [-same, -a, b], [-same, a, -b]))

    def layer(self, color: str) -> dict[int, int]:
        """Return a bit for each cell, equal across undrawn edges. With the planted line, it is set in this color."""
        sat, colors = self.sat, self.line.colors
        bit, clauses = layer_of(self.layout, sat.several(len(self.layout.cells))[0])
        planted = {cell: own if colors[cell] == color else -own for cell, own in bit.items()}
        sat.extend(clauses)
        sat.extend([(-FRAMED, planted[cell]) for edge, cell in self.layout.exits if edge not in self.line.edges])
        sat.prefer(list(planted.values()))
        return bit

    def selector(self, edges: Sequence[int], clauses: Iterable[tuple[int, ...]]) -> int:
        """Return a new literal that implies these clauses, which are about these edges."""
        selector, add = self.sat.new(), self.sat.add
        self.watched[selector] = edges
        for clause in clauses:
            if FRAMED not in clause:
                add((-selector, *clause))
        return selector

    def breach_of(self, selector: int) -> int:
        """Return a literal that can be true for any line that breaks this clue, and which keeps the search near it.

        The clue must lie well inside the window.
        """
        if selector not in self.watched:
            return -selector
        breach = self.sat.new()
        self.sat.prefer([-breach])
        self.sat.add([-breach, *[-self.planted[edge] for edge in self.watched[selector]]])
        return breach

    def drop(self, selectors: Iterable[int]) -> None:
        """Give up these clues for good. Only a selector that is a variable of its own can be set false."""
        self.sat.extend([(-selector,) for selector in selectors if selector in self.watched])

    def other_line(self, assumptions: Sequence[int], most_rounds: int) -> list[int] | None:
        """Return the nodes of another line, or None. Raises `OutOfBudget` after so many rounds of cutting loops."""
        for _ in range(most_rounds + 1):
            if (assignment := self.sat.solve(assumptions)) is None:
                return None
            edges = {edge for edge, variable in self.drawn.items() if assignment[variable] > 0}
            edges.update(self.drawn_outside)
            nodes = self.line.trail(edges, self.line.nodes[0])
            if not edges:
                return nodes
            self.cut_loops(edges, set(nodes))
        raise OutOfBudget

    def cut_loops(self, stray: set[int], fence: set[int]) -> None:
        """Rule out each loop of these edges; and some of its edges, unless the line comes into its pocket.

        That is the nodes which it can reach without meeting the fence.
        """
        sat, entered = self.sat, dict[int, int]()
        while stray:
            before, first = stray.copy(), self.geometry.ends[min(stray)][0]
            self.line.trail(stray, first)
            ring = self.literals_of(sorted(before - stray))
            sat.add([-edge for edge in ring])
            if first not in entered:
                pocket, border = self.pocket_of(first, fence)
                entered |= dict.fromkeys(pocket, way_in := sat.new())
                sat.prefer([-way_in])
                sat.add([-way_in, *self.literals_of(border)])
            sat.extend([(-edge, entered[first]) for edge in ring[::3]])

    def pocket_of(self, first: int, fence: set[int]) -> tuple[list[int], list[int]]:
        """Return the nodes that can be reached from this one without meeting the fence, and the edges to the fence."""
        pocket, border, seen, steps = [first], [], {first}, self.geometry.steps
        for node in pocket:
            for edge, other in steps[node]:
                if other in fence:
                    border.append(edge)
                elif other not in seen:
                    seen.add(other)
                    pocket.append(other)
        return pocket, border
