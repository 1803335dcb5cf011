"""The lines that go the other way round one cell. Half of a plain panel's clues have such a rival."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.solvers.witness.windows.planted_line import PlantedLine


class Flips:
    """Finds the clues that alone rule out some flip, as others are taken away."""

    def __init__(self, line: PlantedLine, clues: Mapping[int, Clue]) -> None:
        self.blockers = dict(flips_of(line, clues))
        self.blocked: dict[int, list[int]] = {}
        for cell, spots in self.blockers.items():
            for spot in spots:
                self.blocked.setdefault(spot, []).append(cell)

    def lone_blockers(self, cells: Iterable[int] | None = None) -> list[tuple[int, int]]:
        """Return the spot of each clue that alone rules out the flip of a cell, with that cell."""
        blockers = self.blockers
        return [
            (blockers[cell][0], cell) for cell in (blockers if cells is None else cells) if len(blockers[cell]) == 1
        ]

    def remove(self, spot: int) -> list[tuple[int, int]]:
        """Take a clue away, and return the new `lone_blockers`."""
        cells = self.blocked.pop(spot, ())
        for cell in cells:
            self.blockers[cell].remove(spot)
        return self.lone_blockers(cells)


def flips_of(line: PlantedLine, clues: Mapping[int, Clue]) -> Iterator[tuple[int, list[int]]]:
    """Yield each cell that the line can go round the other way, with the spots of all the clues that it might break.

    A flip that joins regions of two colors could break any square in them, and is left out.
    """
    geometry, edges, nodes, colors = line.geometry, line.edges, set(line.nodes), line.colors
    for cell, sides in geometry.sides.items():
        corners = geometry.corners[cell]
        if not (drawn := edges.intersection(sides)) or len(nodes.intersection(corners)) != len(drawn) + 1:
            continue
        spots, joined = [edge for edge in sides if edge in clues], set()
        for index, node in enumerate(corners) if len(drawn) > 1 else ():
            if node in clues and sides[index - 1] in drawn and sides[index] in drawn:
                spots.append(node)
        for edge, other in geometry.across[cell]:
            if edge in drawn:
                joined.add(colors.get(other))
            if other in clues and not clues[other].uses_region:
                spots.append(other)
        if (own := clues.get(cell)) and (joined - {own.color} if own.uses_region else 2 * len(drawn) != len(sides)):
            spots.append(cell)
        if len(joined) < 2:
            yield cell, spots
