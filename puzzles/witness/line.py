"""A line, as an answer (places) and as a path (every node and edge that it covers, as spots)."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, TypeAlias

from ..parsing.fields import Field
from ..puzzle import Answer, Fault
from .geometry import Geometry

Path: TypeAlias = list[int]

PLACE = re.compile(r"-?\d{1,9}\s*,\s*-?\d{1,9}|[nec]\d{1,9}", re.IGNORECASE | re.ASCII)
PLAIN_PLACE = re.compile(r"(0|[1-9][0-9]?),(0|[1-9][0-9]?)")
BETWEEN_PLACES = re.compile(r"""[\s,;()\[\]"'>→-]*""")


class Drawing:
    """A path laid on its board, with the second line if there is one."""

    __slots__ = ("covered", "own", "path", "twin", "walls")

    def __init__(self, geometry: Geometry, path: Path, mirror: Sequence[int] | None = None) -> None:
        self.path = path
        self.own = set(path)
        self.twin = {mirror[spot] for spot in path} if mirror else set()
        self.covered = self.own | self.twin if mirror else self.own
        # An edge on which the player's line starts or ends is only half drawn, and separates nothing.
        halves = {tip for tip in (path[0], path[-1]) if tip in geometry.ends} - self.twin
        self.walls = self.covered - halves if halves else self.covered


def read_place(field: Field) -> str:
    """Return a place in its one spelling. It may have spaces in it, or be given as [x, y]."""
    if type(field.value) is str and PLAIN_PLACE.fullmatch(field.value):
        return field.value
    if isinstance(field.value, list | tuple) and len(field.value) == 2:
        return ",".join(str(number.whole()) for number in field.items())
    text = field.value.strip(" ()\t\xa0") if isinstance(field.value, str) else ""
    if not PLACE.fullmatch(text):
        raise field.expected('a place such as "2,0"')
    return ",".join(str(int(part)) for part in text.split(",")) if "," in text else text.lower()


def read_places(field: Field) -> tuple[str, ...]:
    """Return the places in a collection, or a lone place."""
    if isinstance(field.value, Set | Iterator):
        field = Field(sorted(field.value, key=str) if isinstance(field.value, Set) else list(field.value), field.path)
    items = [field] if isinstance(field.value, str) else field.items(optional=True)
    return tuple(read_place(item) for item in items)


def read_line(value: Any) -> Answer:
    """Return the line in a list of places, or in one string of them such as "0,2 2,2 2,0"."""
    if isinstance(value, str):
        if not BETWEEN_PLACES.fullmatch(PLACE.sub("", value)):
            raise Field(value).expected('places such as "0,2 2,2 2,0"')
        value = PLACE.findall(value)
    return tuple(read_place(item) for item in Field(value).items())


def path_of(geometry: Geometry, answer: Answer) -> Path | Fault:
    """Return the path through these places, or why there is none. Edges may be listed but need not be."""
    if not answer:
        return Fault("line-empty", (), "the line has no places")
    hops = list(map(geometry.edge_between.get, pairwise(answer)))
    if hops and None not in hops:  # most lines are just their nodes
        return [geometry.spot[answer[0]], *chain.from_iterable(hops)]  # type: ignore[arg-type]
    path: Path = []
    last, steps, cells = -1, geometry.steps, geometry.sides
    for place, spot in zip(answer, map(geometry.spot.get, answer), strict=True):
        if spot is None or spot in cells:
            return Fault("line-off-track", (place,), "this is not a node or an edge of the board")
        if path:
            for edge, other in steps.get(last, ()):
                if other == spot:
                    path.append(edge)
                    break
            else:
                if spot not in geometry.touching[last]:
                    return Fault(
                        "line-jumps", (geometry.names[last], place), "no edge joins these; list each node passed"
                    )
        path.append(last := spot)
    return path


def answer_of(geometry: Geometry, path: Path) -> Answer:
    """Return the start, each node and the end; and an edge only where another joins the same two nodes."""
    names, nodes, doubled = geometry.names, geometry.steps, geometry.doubled
    inner = path[2:-1:2] if path[0] in nodes and not doubled else path[1:-1]  # nodes and edges take turns
    passed = [names[spot] for spot in inner if spot in nodes or spot in doubled]
    return (names[path[0]], *passed, names[path[-1]]) if len(path) > 1 else (names[path[0]],)


def equal_paths(path: Path, mirror: Sequence[int] | None) -> list[Path]:
    """Return every path with the same drawing: in either direction, and holding either line."""
    held = [path, [mirror[spot] for spot in path]] if mirror else [path]
    return held + [each[::-1] for each in held]


@lru_cache(maxsize=1)  # each of a solution's rivals is compared with it in turn
def equal_answers(geometry: Geometry, mirror: tuple[int, ...] | None, answer: Answer) -> frozenset[Answer]:
    """Return every answer with the same drawing as this one, which must be a line."""
    path = path_of(geometry, answer)
    assert isinstance(path, list)
    return frozenset(answer_of(geometry, way) for way in equal_paths(path, mirror))
