"""A world's parts. Distances are in cells, from the top left; north is up."""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

from ..puzzle import Puzzle
from .arcs import length_of, polyline

if TYPE_CHECKING:
    import networkx as nx

Point: TypeAlias = tuple[float, float]

KINDS = ("town", "streets", "rooms", "ziggurat")
SECRETS = 3  # in a town
STREET_REACH = 1.5  # a cell is street if its middle is so near to one
OUTSIDE = "outside"  # where play starts in a world without streets
DIRECTIONS = ("east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast")


class Site(NamedTuple):
    x: float
    y: float
    weight: float = 1


class Street(NamedTuple):
    """An arc between the junctions at two positions. It turns by `turn` radians, clockwise in a picture if positive.

    It is a "street" between the blocks of two `sites`, the "ring" road, or a "lane" that mends a map.
    """

    start: int
    end: int
    turn: float = 0
    kind: str = "street"
    sites: tuple[int, ...] = ()
    closed: bool = False


class Block(NamedTuple):
    """One part of a site's land: its outline, and then those of any islands in it."""

    site: int
    rings: tuple[tuple[Point, ...], ...]


class Room(NamedTuple):
    """Its `kind` is "first", "room", "corridor", "riddle" or "shrine". A riddle's room has its `puzzle` and `level`."""

    id: str
    kind: str
    x: int
    y: int
    width: int
    height: int
    floor: int = 1
    ziggurat: str = ""
    puzzle: str = ""
    level: int = 0
    out_of_depth: bool = False


class Door(NamedTuple):
    """A "door" in a wall, "stairs", or a "gate" in a closed street. It is `between` two places: rooms or junctions."""

    id: str
    kind: str
    between: tuple[str, str]
    x: float
    y: float
    puzzle: str = ""


class Clue(NamedTuple):
    """A hint that the ziggurat with this id, which lies in this direction, holds a secret."""

    points_to: str
    direction: str
    text: str


class Ziggurat(NamedTuple):
    """A square, each of whose floors is two cells further in. The `top` room holds a `secret` or a `clue`."""

    id: str
    name: str
    x: int
    y: int
    side: int
    floors: int
    top: str
    secret: str = ""
    clue: Clue | None = None

    def direction_to(self, other: Ziggurat) -> str:
        way = complex(other.x - self.x, other.y - self.y) + (other.side - self.side) * (0.5 + 0.5j)
        return DIRECTIONS[round(cmath.phase(way) / math.tau * 8) % 8]


def junction_name(position: int) -> str:
    return f"j{position}"


@dataclass(frozen=True, kw_only=True, repr=False)
class WorldData:
    """See `World`."""

    kind: str
    size: tuple[float, float]
    sites: tuple[Site, ...] = ()
    junctions: tuple[Point, ...] = ()
    streets: tuple[Street, ...] = ()
    blocks: tuple[Block, ...] = ()
    terrain: tuple[str, ...] = ()  # rows over the whole map, with "#" where it is costly to cross
    rooms: tuple[Room, ...] = ()
    doors: tuple[Door, ...] = ()
    ziggurats: tuple[Ziggurat, ...] = ()
    puzzles: tuple[Puzzle, ...] = ()
    start: str = OUTSIDE
    order: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    origin: Mapping[str, Any] = field(default_factory=dict, compare=False)
    source: str = field(default="", compare=False)

    def graph(self) -> nx.Graph[str]:
        """Return junctions and rooms, joined by streets and doors. A closed street is an edge only with a gate."""
        import networkx as nx

        graph: nx.Graph[str] = nx.Graph(
            kind=self.kind, width=float(self.size[0]), height=float(self.size[1]), start=self.start
        )
        for position, (x, y) in enumerate(self.junctions):
            graph.add_node(junction_name(position), kind="junction", x=float(x), y=float(y))
        if not self.junctions:
            graph.add_node(OUTSIDE, kind=OUTSIDE)
        for room in self.rooms:
            stated = {key: value for key, value in room._asdict().items() if value != "" and key != "id"}
            graph.add_node(room.id, **stated | {"x": float(room.x), "y": float(room.y)})
        for street in (each for each in self.streets if not each.closed):
            start, end = map(junction_name, street[:2])
            arc: dict[str, Any] = {
                "turn": float(street.turn),
                "start": start,
                "length": length_of(*self.arc_of(street)),
            }
            graph.add_edge(start, end, kind=street.kind, **arc)
        for door in self.doors:
            lock: dict[str, Any] = {"puzzle": door.puzzle} if door.puzzle else {}
            graph.add_edge(*door.between, kind=door.kind, door=door.id, x=float(door.x), y=float(door.y), **lock)
        for each in self.ziggurats:
            graph.add_node(
                each.top, **{"secret": each.secret} if each.secret else {"clue": each.clue.text} if each.clue else {}
            )
        return graph

    def with_source(self, source: str) -> Self:
        return replace(self, puzzles=tuple(each.with_source(source) for each in self.puzzles), source=source)

    def arc_of(self, street: Street) -> tuple[complex, complex, float]:
        return complex(*self.junctions[street.start]), complex(*self.junctions[street.end]), street.turn

    @cached_property
    def polylines(self) -> list[list[complex]]:
        """Each street as a polyline."""
        return [polyline(*self.arc_of(street)) for street in self.streets]

    def __repr__(self) -> str:
        counts = (
            f"{len(own):,} {part}"
            for part in ("blocks", "rooms", "ziggurats", "puzzles")
            if (own := getattr(self, part))
        )
        return f"<World: {self.kind} of {', '.join(counts)}>"
