"""A world in the making: the rooms, doors and puzzles that have been added so far."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import networkx as nx

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.worlds import Door, Room, World, Ziggurat

from ..evolution.loop import Genome
from ..evolution.rooms import PROPOSAL, Box, Site, is_room, proposals_of
from ..packs.generation import generate
from ..stream import Stream

MAX_SKIPPED = 400  # proposals
MAX_READ = 1000  # proposals: more than a floor takes, with those skipped
TRIES_AT_A_NEW_PUZZLE = 12  # there are few riddles of level 1, so after these a repeat will do


class Building:
    def __init__(self, genomes: Sequence[Genome], stream: Stream) -> None:
        self.genomes, self.stream = genomes, stream
        self.rooms: list[Room] = []
        self.doors: list[Door] = []
        self.ziggurats: list[Ziggurat] = []
        self.puzzles: list[Puzzle] = []
        self.fingerprints: set[str] = set()

    def proposals(self) -> Iterator[int]:
        """Return proposals for rooms, from a random point of one genome's stream, so that equal sites differ."""
        return proposals_of(self.stream.choice(self.genomes), self.stream.below(MAX_SKIPPED))

    def random_proposals(self) -> Iterator[int]:
        """Yield proposals for rooms that come from no genome."""
        while True:
            yield self.stream.below(1 << PROPOSAL)

    def proposes_rooms(self) -> bool:
        """Return whether any genome proposes more than corridors."""
        early = (bits for genome in self.genomes for bits in islice(proposals_of(genome, 0), MAX_READ))
        return any(map(is_room, early))

    def layout(self, site: Site, most: int) -> list[Box]:
        """Return at most so many rooms for the site."""
        return site.extended([site.first], [0], self.proposals(), most)

    def add_rooms(self, boxes: Sequence[Box], left: int, top: int, **more: Any) -> int:
        """Add these rooms, and the doors between them in the same order. Return the first room's position."""
        first = len(self.rooms)
        for box in boxes:
            name = f"r{len(self.rooms) + 1}"
            self.rooms.append(Room(name, box.kind, left + box.x, top + box.y, box.width, box.height, **more))
            if box.door:
                self.add_door("door", (self.rooms[first + box.parent].id, name), box.doorway + complex(left, top))
        return first

    def add_door(self, kind: str, between: tuple[str, str], at: complex, puzzle: str = "") -> None:
        self.doors.append(Door(f"d{len(self.doors) + 1}", kind, between, round(at.real, 3), round(at.imag, 3), puzzle))

    def add_puzzle(self, name: str, family: str, **options: Any) -> str:
        """Add a new puzzle with this id, and return the id."""
        self.puzzles.append(self.new_puzzle(name, family, **options))
        return name

    def new_puzzle(self, name: str, family: str, **options: Any) -> Puzzle:
        """Return a puzzle with this id, and if possible unlike any made so far."""
        items = generate(
            family, count=TRIES_AT_A_NEW_PUZZLE, seed=self.stream.below(10**15), allow_repeats=True, **options
        )
        for item in items:
            if item.puzzle.fingerprint not in self.fingerprints:
                break
        self.fingerprints.add(item.puzzle.fingerprint)
        return item.puzzle.with_labels(id=name)

    def finished(self, world: World, **changes: Any) -> World:
        """Return the world with its order of play: each door as it is met, but locked ones last."""
        parts: dict[str, Any] = {key: tuple(getattr(self, key)) for key in ("rooms", "doors", "ziggurats", "puzzles")}
        world = replace(world, **parts, **changes)
        graph = world.graph()
        locks = nx.single_source_dijkstra_path_length(
            graph, world.start, weight=lambda _, __, way: 10**6 * ("puzzle" in way) + 1
        )
        doors = sorted(world.doors, key=lambda door: max(map(locks.__getitem__, door.between)))
        return replace(world, order=tuple(door.id for door in doors))
