"""Planting the line that will be the solution."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence, Set
from functools import lru_cache

from puzzlesmith.puzzles.witness.boards import Board, Grid
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.line import Path

from ..stream import Stream


class Rope:
    """A line that can be pulled across one cell at a time, and stays a line."""

    def __init__(self, geometry: Geometry, path: Path, mirror: Sequence[int] | None) -> None:
        self.geometry, self.mirror = geometry, mirror
        self.first, self.last = path[0], path[-1]
        self.spots = set(path)
        # Half an edge cannot be pulled, so the cells beside one stay as they are.
        self.pinned = {cell for tip in (self.first, self.last) for cell in geometry.flanks.get(tip, ())}
        self.tails = (
            path[1:2] if self.first in geometry.ends else [],
            path[-2:-1] if self.last in geometry.ends else [],
        )

    def drawn_sides(self, cell: int) -> int:
        """Return how many of the cell's sides the line covers."""
        return len(self.spots.intersection(self.geometry.sides[cell]))

    def bends(self, nodes: Iterable[int]) -> int:
        """Return at how many of these nodes the line turns."""
        drawn = ((node, [edge for edge in self.geometry.touching[node] if edge in self.spots]) for node in nodes)
        return sum(bends_at(self.geometry, edges[0], node, edges[1]) for node, edges in drawn if len(edges) == 2)

    def flip(self, cell: int) -> bool:
        """Reroute the line round the other side of the cell, and return whether that was possible.

        It is possible if the line runs along one stretch of the cell and the rest is free.
        """
        geometry, spots = self.geometry, self.spots
        sides, corners = geometry.sides[cell], geometry.corners[cell]
        drawn = spots.intersection(sides)
        if not drawn or len(spots.intersection(corners)) != len(drawn) + 1 or cell in self.pinned:
            return False
        inner = {node for index, node in enumerate(corners) if sides[index - 1] in drawn and sides[index] in drawn}
        fresh = {*sides, *corners} - spots
        if not geometry.missing.isdisjoint(fresh):
            return False
        if self.mirror:
            images = {self.mirror[spot] for spot in fresh}
            if not images.isdisjoint(fresh | spots | geometry.missing):
                return False
        spots ^= drawn | inner | fresh
        return True

    def path(self) -> Path:
        """Return the line's spots in order, from start to end."""
        path, left, touching = [self.first, *self.tails[0]], self.spots - {self.first}, self.geometry.touching
        while path[-1] != self.last:
            left.discard(path[-1])
            if [path[-1]] == self.tails[1]:
                return [*path, self.last]
            for spot in touching[path[-1]]:
                if spot in left and (spot != self.last or not self.tails[1]):
                    break
            path.append(spot)
        return path


def random_line(
    geometry: Geometry,
    mirror: Sequence[int] | None,
    starts: Sequence[int],
    ends: Sequence[int],
    fill: float,
    turns: float | None,
    stream: Stream,
) -> Path | None:
    """Return a line from one of the starts that covers about `fill` of the nodes, or None.

    It goes to one of the ends; or, if there are none, to the border.
    """
    target = 2 * fill * len(geometry.nodes) / (2 if mirror else 1)  # in spots
    start = stream.choice(starts)
    first = stream.choice(geometry.ends[start]) if geometry.is_edge(start) else start
    last_nodes = {node: end for end in ends for node in geometry.ends.get(end, (end,))}
    barred = geometry.missing.union(filter(geometry.is_edge, (*starts, *ends)))
    if (path := random_walk(geometry, mirror, first, last_nodes, barred, target / 2, turns, stream)) is None:
        return None
    last = last_nodes.get(path[-1], path[-1])
    path = [start] * (start != first) + path + [last] * (last != path[-1])
    rope, cells = Rope(geometry, path, mirror), stream.shuffled(geometry.cells)
    spots, sides, corners = rope.spots, geometry.sides, geometry.corners
    for is_second_pass in False, True:
        for cell in cells:
            if is_second_pass and len(spots) >= target:
                break
            growth = len(sides[cell]) - 2 * (drawn := len(spots.intersection(sides[cell])))
            is_wanted = drawn and (growth == 0 or (growth > 0) == (len(spots) < target))
            if is_wanted and len(spots.intersection(corners[cell])) == drawn + 1:  # `flip` would refuse any other
                rope.flip(cell)
    if turns is not None:
        adjust_turns(rope, target, turns, stream)
    return rope.path() if len(rope.spots) >= 0.6 * target else None


def adjust_turns(rope: Rope, target: float, turns: float, stream: Stream) -> None:
    """Flip cells to bring the line nearer to `target` spots, and to turning at the share `turns` of its nodes."""
    geometry, bends = rope.geometry, rope.bends(rope.geometry.nodes)

    def error(bends: int) -> float:
        size = len(rope.spots)
        return abs(size - target) / (2 * len(geometry.nodes)) + abs(bends / max(size // 2 - 1, 1) - turns)

    for cell in (cell for _ in range(6) for cell in stream.shuffled(geometry.cells)):
        before, elsewhere = error(bends), bends - rope.bends(geometry.corners[cell])
        if rope.flip(cell) and error(elsewhere + rope.bends(geometry.corners[cell])) > before:
            rope.flip(cell)
        bends = elsewhere + rope.bends(geometry.corners[cell])


def pull_off_border(rope: Rope) -> Path:
    """Return the line, pulled inward wherever it runs along the border with room beside it.

    Symbols that judge regions cannot tell such a line from one that bulges into that room.
    """
    geometry = rope.geometry
    rim = [(edge, cells[0]) for edge, cells in geometry.flanks.items() if len(cells) == 1]
    for _ in range(4):
        moved = [edge in rope.spots and rope.drawn_sides(cell) < 3 and rope.flip(cell) for edge, cell in rim]
        if not any(moved):
            break
    return rope.path()


def random_walk(
    geometry: Geometry,
    mirror: Sequence[int] | None,
    start: int,
    goals: Collection[int],
    barred: Set[int],
    depth: float,
    turns: float | None,
    stream: Stream,
) -> Path | None:
    """Return a path to a goal at about this depth of a random depth-first search, or None if there is none.

    Without goals, it goes to the border.
    """
    if mirror and mirror[start] == start:
        return None
    parents = {start: (-1, -1, 0)}  # by node: the edge and node before it, and its depth
    on_stack, stack, ends = {start}, [start], dict.fromkeys(goals or ends_away_from(geometry, start))
    while stack:
        node = stack[-1]
        steps = [step for step in geometry.steps[node] if step[1] not in parents and step[0] not in barred]
        if mirror:
            steps = [
                (edge, other)
                for edge, other in steps
                if not (mirror[other] in on_stack or mirror[other] == other or mirror[edge] in barred)
            ]
        if not steps:
            on_stack.remove(stack.pop())
            continue
        if turns is not None and node != start:
            bending = stream.chance(turns)
            steps = [step for step in steps if bends_at(geometry, parents[node][0], node, step[0]) == bending] or steps
        edge, other = stream.choice(steps)
        parents[other] = edge, node, len(stack)
        if len(stack) >= depth and other in ends:
            break
        on_stack.add(other)
        stack.append(other)
    reached = sorted(filter(parents.__contains__, ends), key=lambda node: abs(parents[node][2] - depth))
    if not reached:
        return None
    path = [stream.choice(reached[: len(reached) // 5 + 1])]
    while path[-1] != start:
        path += parents[path[-1]][:2]
    return path[::-1]


@lru_cache(maxsize=128)
def ends_away_from(geometry: Geometry, start: int) -> list[int]:
    """Return the border's other nodes. An end right beside the start looks like a mistake, unless the board is tiny."""
    near = {start, *(other for _, other in geometry.steps[start] if len(geometry.nodes) > 9)}
    return [node for node in geometry.border if node not in near]


def goes_round(board: Board, path: Path) -> bool:
    """Return False if the board is a pillar, and the path does not cross its join."""
    return not (isinstance(board, Grid) and board.pillar) or any((spot + 1) % board.columns == 0 for spot in path)


def detour(geometry: Geometry, path: Path) -> int:
    """Return by how many edges the path is longer than the shortest way between its tips."""
    nodes = [spot for spot in path if not geometry.is_edge(spot)]
    return len(nodes) - 1 - distances(geometry, nodes[0])[nodes[-1]]


@lru_cache(maxsize=128)
def distances(geometry: Geometry, start: int) -> dict[int, int]:
    """Return the number of edges from the start to each node that can be reached."""
    distance, todo = {start: 0}, [start]
    for node in todo:
        for edge, other in geometry.steps[node]:
            if other not in distance and edge not in geometry.missing:
                distance[other] = distance[node] + 1
                todo.append(other)
    return distance


def bends_at(geometry: Geometry, before: int, node: int, after: int) -> bool:
    """Return whether a line through these edges turns by over 45 degrees."""
    (ax, ay), (x, y), (bx, by) = (geometry.points[spot] for spot in (before, node, after))
    # By the cross product alone, since on a pillar an edge across the join seems to lie on the far side.
    return abs((x - ax) * (by - y) - (y - ay) * (bx - x)) > abs((x - ax) * (bx - x) + (y - ay) * (by - y))
