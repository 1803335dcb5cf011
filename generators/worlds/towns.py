"""A town: wards behind locked gates, ziggurats with their secrets and clues, and houses."""

from __future__ import annotations

from dataclasses import replace
from itertools import cycle, pairwise
from typing import Any

import networkx as nx
import shapely

from puzzlesmith.puzzles.worlds import Clue, World, Ziggurat
from puzzlesmith.puzzles.worlds.arcs import along, length_of
from puzzlesmith.puzzles.worlds.cells import shapely_lines, touching
from puzzlesmith.puzzles.worlds.data import SECRETS, junction_name

from ..stream import Stream
from .building import Building
from .lots import Land, Lot, add_houses
from .ziggurats import BEASTS, TOP_SIDE, TREASURES, Shape, add_ziggurat

WARDS = 4
CLEARANCE = 4.0  # round a barrier, within which there must be no other street
CLUES = (
    "A secret waits to the {way}, atop {name}.",
    "Go {way}: {name} keeps a secret.",
    "{name}, to the {way}, guards a secret.",
)


def locks(depth: int) -> dict[str, dict[str, Any]]:
    """Return each family's options for a gate with so many others before it."""
    return {
        "witness": {"board": "streets", "cells": 9 + 3 * depth} if depth % 2 == 0 else {"size": 4 + depth // 2},
        "riddle": {"level": min(2 + depth, 4)},
        "polyomino": {"size": min(4 + depth, 6)},
    }


def barrier_graph(world: World) -> nx.Graph[int]:
    """Return the streets, in which one that could take no barrier has a length of 0."""
    tree = shapely.STRtree(shapely_lines(world))
    graph: nx.Graph[int] = nx.Graph()
    for position, street in enumerate(world.streets):
        middle = along(*world.arc_of(street), 0.5)
        disc = shapely.Point(middle.real, middle.imag).buffer(CLEARANCE)
        alone = shapely.length(shapely.intersection(tree.geometries[tree.query(disc)], disc)).sum() < 2.05 * CLEARANCE
        length = length_of(*world.arc_of(street))
        graph.add_edge(*street[:2], position=position, length=length if alone and length > 2 else 0)
    return graph


def wards_of(graph: nx.Graph[int], start: int) -> dict[int, int]:
    """Return each junction's ward: the nearest of some far-apart centers. Wards that no barrier can part are merged."""
    knots = nx.connected_components(nx.subgraph_view(graph, filter_edge=lambda a, b: not graph[a][b]["length"]))
    knot_of = {junction: min(knot) for knot in knots for junction in knot}
    coarse = nx.Graph((knot_of[a], knot_of[b], way) for a, b, way in graph.edges(data=True) if knot_of[a] != knot_of[b])
    coarse.add_node(knot_of[start])
    centers = [knot_of[start]]
    while len(centers) < min(WARDS, len(coarse)):
        away = nx.multi_source_dijkstra_path_length(coarse, set(centers), weight="length")
        centers.append(max(sorted(away), key=away.__getitem__))
    paths = nx.multi_source_dijkstra_path(coarse, set(centers), weight="length")
    return {junction: paths[knot][0] for junction, knot in knot_of.items()}


def warded(world: World, stream: Stream) -> tuple[World, dict[int, int], dict[str, int]]:
    """Return the world with the streets between wards closed, and the depth of each gate and each junction."""
    graph, foot = barrier_graph(world), complex(world.size[0] / 2, world.size[1])
    start = min(graph, key=lambda junction: abs(complex(*world.junctions[junction]) - foot))
    while True:
        ward = wards_of(graph, start)
        streets = tuple(street._replace(closed=ward[street.start] != ward[street.end]) for street in world.streets)
        world = replace(world, streets=streets, start=junction_name(start))
        if not (leaks := [(one, other) for one, other in touching(world) if ward[one] != ward[other]]):
            break
        for one, other in leaks:
            for step in pairwise(nx.shortest_path(graph, one, other, "length")):
                graph.edges[step]["length"] = 0
    crossing = stream.shuffled(at for at, street in enumerate(world.streets) if street.closed)
    wards: nx.Graph[int] = nx.Graph()
    wards.add_node(ward[start])
    for at in sorted(crossing, key=lambda at: world.streets[at].kind == "street"):  # the last is kept
        wards.add_edge(*(ward[end] for end in world.streets[at][:2]), position=at)
    depths, gates = {ward[start]: 0}, {}
    for before, after in nx.dfs_edges(wards, ward[start]):
        gates[wards[before][after]["position"]], depths[after] = depths[before], depths[before] + 1
    deep = {junction_name(junction): depths[own] for junction, own in ward.items()}
    return world, gates, deep


def sites_for(land: Land, count: int, top: int, stream: Stream) -> list[tuple[Shape, Lot]]:
    """Return lots for ziggurats, a third of them large, as far apart as they can be. There may be too few."""
    chosen: list[tuple[Shape, Lot]] = []
    for shape, until in (Shape("large", top), max(count // 3, 1)), (Shape("medium", top), count):
        lots = stream.shuffled(land.lots(shape.side, 2))
        while len(chosen) < until and (lots := [lot for lot in lots if land.is_free(lot.corner, shape.side)]):
            lot = max(lots, key=lambda lot: min((abs(lot.door - other.door) for _, other in chosen), default=0))
            land.take(*lot.corner, shape.side, shape.side, margin=3)
            chosen.append((shape, lot))
    return chosen


def room_for(streets: World, count: int, stream: Stream, top: int) -> tuple[int, int]:
    """Return how many ziggurats `town` would find lots for, from this stream, and how many of those are large."""
    lots = sites_for(Land(warded(streets, stream)[0]), count, top, stream)
    return len(lots), sum(shape.size == "large" for shape, _ in lots)


def town(streets: World, count: int, building: Building, top: int = TOP_SIDE) -> World | None:
    """Return the town, or None if the map has no room for so many ziggurats whose top floors have this side."""
    stream = building.stream
    world, gates, depths = warded(streets, stream)
    if len(lots := sites_for(land := Land(world), count, top, stream)) < count:
        return None
    families = cycle(stream.shuffled(locks(0)))

    def lock(name: str, depth: int) -> str:
        return building.add_puzzle(name, family := next(families), **locks(depth)[family])

    for number, (position, depth) in enumerate(gates.items(), 1):
        street = world.streets[position]
        ends = (junction_name(street.start), junction_name(street.end))
        building.add_door("gate", ends, along(*world.arc_of(street), 0.5), lock(f"Ward gate {number}", depth))
    for beast, (shape, lot) in zip(stream.shuffled(BEASTS), lots, strict=False):
        add_ziggurat(building, beast, shape, *lot, lock(f"{beast} gate", depths[lot.way_in]))
    building.ziggurats = with_secrets(building.ziggurats, stream)
    add_houses(building, land)
    narrow = (
        f"the map is crowded, so its ziggurats are {TOP_SIDE - top} cells narrower than usual and have fewer riddles"
    )
    return building.finished(world, kind="town", notes=world.notes + (narrow,) * (top < TOP_SIDE))


def with_secrets(ziggurats: list[Ziggurat], stream: Stream) -> list[Ziggurat]:
    """Return the ziggurats with secrets and clues. The clues take the secrets in turn, so that each is told."""
    order = stream.shuffled(ziggurats)
    changed = [
        own._replace(secret=secret) for own, secret in zip(order[:SECRETS], stream.shuffled(TREASURES), strict=False)
    ]
    for own, target in zip(order[SECRETS:], cycle(order[:SECRETS])):
        text = clue_text(stream.choice(CLUES), own, target)
        changed.append(own._replace(clue=Clue(target.id, own.direction_to(target), text)))
    return sorted(changed, key=lambda own: int(own.id[1:]))


def clue_text(form: str, own: Ziggurat, target: Ziggurat) -> str:
    text = form.format(way=own.direction_to(target), name=target.name[:1].lower() + target.name[1:])
    return text[:1].upper() + text[1:]
