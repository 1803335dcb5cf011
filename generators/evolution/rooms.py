"""Room layouts, by doing what is possible: an automaton's bits are proposals, and those that do not fit are skipped."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field

from ..options import require_whole
from ..stream import Stream
from .automata import Automata, bits_of, read_automaton
from .loop import Genome
from .rasters import Raster, as_bits, read_marks, size_from

if TYPE_CHECKING:
    import networkx as nx

MARKS = {"#": 1, "X": 1, "x": 1, "1": 1, ".": 0, "0": 0}
MAX_SIDE = 400
DEFAULT_SIZE = (56, 42)
FAILURES = 8  # as a parent, after which a room is retired
PROPOSAL = 23  # bits: 11 for the parent, 2 the side, 4 the offset, 2 and 2 the size, and 2 the kind


class Box(NamedTuple):
    """A room's rectangle, in cells. Its door is between the two cells of `door`, of which the first is its parent's."""

    x: int
    y: int
    width: int
    height: int
    kind: str
    parent: int = -1
    door: tuple[int, ...] = ()

    @property
    def doorway(self) -> complex:
        return complex(sum(self.door[::2]) + 1, sum(self.door[1::2]) + 1) / 2


class Site:
    """An obstacle map, ready to build on."""

    def __init__(self, obstacles: Any, start: tuple[float, float] | None = None, first_side: int = 4) -> None:
        given = obstacles if isinstance(obstacles, np.ndarray) else read_marks(obstacles, MARKS, "obstacles")
        if given.ndim != 2 or max(given.shape) > MAX_SIDE:
            raise RequestError(f"obstacles: a map has rows and columns, at most {MAX_SIDE} of each")
        self.mask: Raster = given.astype(bool)
        self.height, self.width = self.mask.shape
        self.blocked = as_bits(self.mask)
        x, y = start or (self.width / 2, self.height / 2)
        self.first = self.first_room(x, y, first_side)

    def first_room(self, x: float, y: float, largest: int) -> Box:
        """Return a square as near to there as fits, and smaller only if it must be."""
        for side in range(min(largest, self.width, self.height), 0, -1):
            windows = np.lib.stride_tricks.sliding_window_view(self.mask, (side, side))
            tops, lefts = np.nonzero(~windows.any(axis=(2, 3)))
            if len(tops):
                best = np.argmin((lefts + side / 2 - x) ** 2 + (tops + side / 2 - y) ** 2)
                return Box(int(lefts[best]), int(tops[best]), side, side, "first")
        raise RequestError("obstacles: the map has no free cell")

    def rows(self) -> list[str]:
        return ["".join(".#"[cell] for cell in row) for row in self.mask.tolist()]

    def holds(self, box: Box) -> bool:
        """Return whether the box is within the map."""
        return box.x >= 0 and box.y >= 0 and box.x + box.width <= self.width and box.y + box.height <= self.height

    def cells(self, box: Box) -> int:
        """Return the cells of a box that is within the map, as bits like those of `blocked`."""
        stride: int = self.width + 1
        return rectangle(box.width, box.height, stride) << (box.y * stride + box.x)

    def build(self, genome: Genome, most: int, skipped: int = 0) -> list[Box]:
        """Return the first room, and those that the genome proposes and that fit."""
        return self.extended([self.first], [0], proposals_of(genome, skipped), most)

    def extended(self, built: Sequence[Box], parents: Sequence[int], proposals: Iterator[int], most: int) -> list[Box]:
        """Return these rooms and more, which grow from those at the positions `parents`.

        Each proposal adds a room or wears one out, so it ends.
        """
        boxes, failures, active, taken = list(built), [0] * len(built), list(parents), self.blocked
        for box in boxes:
            taken |= self.cells(box)
        for proposal in proposals:
            if not active or len(boxes) >= most:
                return boxes
            parent = active[(proposal >> 12) % len(active)]
            box = proposed(boxes[parent], parent, proposal & 4095)
            if self.holds(box) and not taken & (cells := self.cells(box)):
                taken |= cells
                active.append(len(boxes))
                boxes.append(box)
                failures.append(0)
            else:
                failures[parent] += 1
                if failures[parent] == FAILURES:
                    active.remove(parent)
        raise AssertionError("the stream is endless")


def proposals_of(genome: Genome, skipped: int) -> Iterator[int]:
    """Return the genome's endless proposals for rooms, after the first `skipped`."""
    return islice(bits_of(genome, PROPOSAL), skipped, None)


@cache
def rectangle(width: int, height: int, stride: int) -> int:
    return sum((1 << width) - 1 << row * stride for row in range(height))


def is_room(proposal: int) -> bool:
    """Return whether it proposes a room, and not a corridor."""
    return bool(proposal & 3)


def proposed(parent: Box, position: int, bits: int) -> Box:
    """Return the room that these bits propose, against one side of its parent. A corridor leads away from that side."""
    side, offset, size, kind = bits >> 10, bits >> 6 & 15, bits >> 2 & 15, "room" if is_room(bits) else "corridor"
    broad, deep = (2 + (size >> 2), 2 + (size & 3)) if kind == "room" else (1, 3 + size // 2)
    return adjoining(parent, position, side, offset, broad, deep, kind)


def adjoining(parent: Box, position: int, side: int, offset: int, broad: int, deep: int, kind: str) -> Box:
    """Return a room against the parent's north, west, south or east `side` (0 to 3), with a door between them."""
    along, length, out, depth = (
        (parent.y, parent.height, parent.x, parent.width)
        if side & 1
        else (parent.x, parent.width, parent.y, parent.height)
    )
    low = along + 1 - broad + offset % (length + broad - 1)
    middle = (max(low, along) + min(low + broad, along + length) - 1) // 2
    near, inner, outer = (out + depth, out + depth - 1, out + depth) if side & 2 else (out - deep, out, out - 1)
    if side & 1:
        return Box(near, low, deep, broad, kind, position, (inner, middle, outer, middle))
    return Box(low, near, broad, deep, kind, position, (middle, inner, middle, outer))


def bounds_of(boxes: Sequence[Box]) -> tuple[int, int]:
    """Return the bounding box's width and height."""
    right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
    return right - min(box.x for box in boxes), bottom - min(box.y for box in boxes)


def compact_area(boxes: Sequence[Box]) -> float:
    width, height = bounds_of(boxes)
    return sum(box.width * box.height for box in boxes) ** 2 / (width * height)


class Rooms(Automata):
    """Fitness is the area squared over that of the bounding box, on average over the obstacle maps."""

    kind = "rooms"

    def __init__(self, maps: Sequence[Any] = (), most: int = 100, states: int = 16) -> None:
        super().__init__(states)
        require_whole("most", most, 1, 10**5)
        self._sites, self.most = [Site(each) for each in maps or map(random_obstacles, range(3))], most

    def fitness(self, genome: Genome) -> float:
        return sum(compact_area(site.build(genome, self.most)) for site in self._sites) / len(self._sites)

    def _record(self, genome: Genome) -> dict[str, Any]:
        return super()._record(genome) | {"settings": {"most": self.most, "obstacles": self._sites[0].rows()}}


def build_rooms(genome: Any, obstacles: Any, *, most: int = 100, start: tuple[int, int] | None = None) -> nx.Graph[int]:
    """Return a tree of up to `most` rooms and corridors that overlap nothing.

    Room 0 is the first, as near `start` as fits.
    """
    import networkx as nx

    require_whole("most", most, 1, 10**5)
    site = Site(obstacles, start)
    boxes = site.build(read_automaton(Field(genome, "genome")), most)
    graph: nx.Graph[int] = nx.Graph(obstacles="/".join(site.rows()), fitness=compact_area(boxes))
    for number, box in enumerate(boxes):
        graph.add_node(number, x=box.x, y=box.y, width=box.width, height=box.height, kind=box.kind)
        if box.door:
            graph.add_edge(box.parent, number, x=box.doorway.real, y=box.doorway.imag)
    return graph


def random_obstacles(seed: int, size: Any = DEFAULT_SIZE) -> Raster:
    """Return a map of round ponds and straight walls."""
    (width, height), stream = size_from(size, 4, MAX_SIDE), Stream("obstacles", seed)
    (ys, xs), mask = np.indices((height, width)), np.zeros((height, width), bool)
    for _ in range(width * height // 260):
        x, y, reach = stream.below(width), stream.below(height), stream.between(2, 5)
        if stream.chance(0.6):
            mask |= (xs - x) ** 2 + (ys - y) ** 2 <= reach**2 + 1
        else:
            across, down = (2 * reach, 1) if stream.chance(0.5) else (1, 2 * reach)
            mask |= (abs(xs - x) < across) & (abs(ys - y) < down)
    return mask
