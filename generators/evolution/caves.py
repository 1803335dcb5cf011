"""Caves from cellular automata: by majority, by fashion, and morphs from one fashion to another."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field

from ..options import require_whole
from ..seeds import Seed, read_seed
from ..stream import Stream, seed_label
from .hulls import blend
from .loop import Genome, Space
from .rasters import Raster, colored, reached, sheet, size_from

MAX_SIDE, MAX_STATES, MAX_ENTRY = 1024, 16, 2
TRIALS = 3  # random starts on which a rule is judged
STARTS = 6  # of which the best cave is shown, since the center may be shut in
BLENDS = (0, 0.25, 0.5, 0.75, 1)
# Deep rock, rock at an edge, a wall's face; then a closed pocket, floor in shadow, and floor.
COLORS = ("#221d2b", "#3d3448", "#6b5260", "#30384a", "#b89a6e", "#e0c590")


@dataclass(frozen=True, eq=False)
class Cave:
    """`open` is a grid of booleans. `reachable` is the part of it that is joined to the center."""

    open: Raster

    @cached_property
    def reachable(self) -> Raster:
        height, width = self.open.shape
        return reached(self.open, width // 2, height // 2)

    @property
    def fitness(self) -> float:
        """The area reached, and less the further the cave is from half open."""
        return int(self.reachable.sum()) / self._imbalance

    @property
    def _imbalance(self) -> float:
        return 1 + abs(2 * int(self.open.sum()) / self.open.size - 1)

    def text(self) -> str:
        """Return rows in which "." is floor that can be reached, "," any other floor, and "#" rock."""
        return "\n".join("".join("#,."[cell] for cell in row) for row in (1 * self.open + self.reachable).tolist())

    def png(self, scale: int = 6) -> bytes:
        return sheet([self.pixels()], scale)

    def pixels(self) -> Raster:
        """Return its colors, one pixel for each cell."""
        floor = np.pad(self.reachable, 1, "edge")
        north, south, west, east = floor[:-2, 1:-1], floor[2:, 1:-1], floor[1:-1, :-2], floor[1:-1, 2:]
        shades = np.select(
            [self.reachable & north, self.reachable, self.open, south, north | west | east], [5, 4, 3, 2, 1]
        )
        return colored(shades, COLORS)

    def _repr_png_(self) -> bytes:
        return self.png()


def dug(open: Raster) -> Cave:
    """Return the cave with its nine center cells cleared.

    Otherwise half of all good caves would score nothing by chance.
    """
    y, x = (side // 2 for side in open.shape)
    open[y - 1 : y + 2, x - 1 : x + 2] = True
    return Cave(open)


def noise(width: int, height: int, *labels: int | str) -> Raster:
    """Return random numbers from 0 to 1, made from PCG64's raw output, which is promised never to change."""
    raw = np.random.PCG64(Stream("cave", *labels).below(2**53)).random_raw(width * height)
    return (np.asarray(raw) >> np.uint64(11)).reshape(height, width) / 2**53


def majority_cave(size: Any = 64, *, seed: Seed | None = None, rock: float = 0.46, rounds: int = 5) -> Cave:
    """Return random rock after rounds in which each cell follows most of the nine around it. Outside is rock."""
    width, height = size_from(size, 4, MAX_SIDE)
    require_whole("rounds", rounds, 0, 1000)
    if not 0 <= rock <= 1:
        raise RequestError(f"rock: expected a share from 0 to 1, not {rock}")
    caves, label = [], seed_label(seed)
    for start in range(STARTS):
        solid = noise(width, height, label, start) < rock
        for _ in range(rounds):
            wide = np.pad(solid, 1, constant_values=True).astype(np.uint8)
            tall = wide[:, :-2] + wide[:, 1:-1] + wide[:, 2:]
            solid = tall[:-2] + tall[1:-1] + tall[2:] >= 5
        caves.append(dug(~solid))
    return max(caves, key=lambda cave: cave.fitness)


class Caves(Space):
    """A genome is a square matrix, row by row. A cell scores its row's entries for its four neighbors, and then takes
    the state of the one that scores most, if that is more than its own; of several, the highest. State 0 is open,
    and the edges wrap round.
    """

    kind = "cave"

    def __init__(self, size: Any = 64, states: int = 6, rounds: int = 20, seed: Seed = 0, balance: bool = True) -> None:
        self.width, self.height = size_from(size, 4, MAX_SIDE)
        require_whole("states", states, 2, MAX_STATES)
        require_whole("rounds", rounds, 0, 1000)
        require_whole("seed", seed := read_seed(seed), -(2**63), 2**64 - 1)
        self.states, self.rounds, self.seed, self.balance = states, rounds, seed, balance

    def random(self, stream: Stream) -> Genome:
        return tuple(stream.below(1000 * MAX_ENTRY + 1) / 1000 for _ in range(self.states**2))

    def fitness(self, genome: Genome) -> float:
        """Return the mean fitness of the rule's caves.

        A cave's own fitness is the same for any that is connected and over half open, so an empty one would win. With
        `balance` it is divided by the imbalance once more, which breaks that tie.
        """
        rule = self._read(Field(genome, "genome"))
        caves = (self._run([rule], trial) for trial in range(TRIALS))
        return sum(cave.fitness / cave._imbalance**self.balance for cave in caves) / TRIALS

    def grow(self, genome: Any, trial: int = 0) -> Cave:
        """Return the cave from a random start, which depends on the seed and the trial. Fitness uses trials 0 to 2."""
        return self._run([self._read(Field(genome, "genome"))], trial)

    def _run(self, rules: Sequence[Genome], trial: int) -> Cave:
        """Return the cave that one rule makes, or that a rule for each column does."""
        count = math.isqrt(len(rules[0]))
        # In whole numbers, so that a tie is a tie in whatever order the neighbors are added. The low bits are left
        # for a state, and two neighbors are looked up at once.
        entries = np.rint(np.array(rules) * 2**20).astype(np.int32).reshape(-1, count, count) * MAX_STATES
        pairs = (entries[..., None] + entries[..., None, :]).ravel()
        columns = np.arange(len(rules), dtype=np.int32) * count**3
        states = (noise(self.width, self.height, self.seed, trial) * count).astype(np.int32)
        for _ in range(self.rounds):
            (north, east, south, west), own = neighbors(states), columns + states * count**2
            scores = pairs.take(own + north * count + east) + pairs.take(own + south * count + west)
            best = reduce(np.maximum, neighbors(scores + states))
            states = np.where(best >= scores + MAX_STATES, best & MAX_STATES - 1, states)
        return dug(states == 0)

    def _read(self, given: Field) -> Genome:
        """Return the genome in a matrix that is flat or in rows."""
        rows = given.items()
        entries = (
            [each for row in rows for each in row.items()] if rows and isinstance(rows[0].value, list | tuple) else rows
        )
        count = math.isqrt(len(entries))
        if (
            count**2 != len(entries)
            or not 2 <= count <= MAX_STATES
            or (entries is not rows and {len(r.value) for r in rows} != {count})
        ):
            raise given.error(f"expected a square matrix of 2 to {MAX_STATES} states; this has {len(entries)} entries")
        for entry in entries:
            if (
                isinstance(entry.value, bool)
                or not isinstance(entry.value, int | float)
                or not 0 <= entry.value <= MAX_ENTRY
            ):
                raise entry.expected(f"a number from 0 to {MAX_ENTRY}")
        return tuple(entry.value for entry in entries)

    def _record(self, genome: Genome) -> dict[str, Any]:
        settings = {"size": [self.width, self.height], "rounds": self.rounds, "seed": self.seed}
        return {"kind": self.kind, "genome": self._written(genome), "settings": settings}

    def _written(self, genome: Genome) -> list[Any]:
        count = math.isqrt(len(genome))
        return [list(genome[at : at + count]) for at in range(0, len(genome), count)]


def neighbors(grid: Raster) -> list[Raster]:
    wide = np.concatenate([grid[:, -1:], grid, grid[:, :1]], axis=1)
    tall = np.concatenate([grid[-1:], grid, grid[:1]])
    return [tall[:-2], wide[:, 2:], tall[2:], wide[:, :-2]]


class Morphs(Space):
    """Two cave rules, end to end. Fitness is half that of the worst of five averages of them, and half their mean."""

    kind = "morph"

    def __init__(self, caves: Caves | None = None) -> None:
        self.caves = caves or Caves()

    def random(self, stream: Stream) -> Genome:
        return self.caves.random(stream) + self.caves.random(stream)

    def fitness(self, genome: Genome) -> float:
        scores = [self.caves.fitness(self.at(genome, share)) for share in BLENDS]
        return (min(scores) + sum(scores) / len(scores)) / 2

    def at(self, genome: Genome, share: float) -> Genome:
        """Return the cave rule so far from the first to the second."""
        return blend((genome[: len(genome) // 2], genome[len(genome) // 2 :]), (1 - share, share))

    def grow(self, genome: Any, trial: int = 0) -> Cave:
        """Return one map, three times as wide as a cave's, that passes from the first rule to the second."""
        own, pair = self.caves, self._read(Field(genome, "genome"))
        wide = Caves((min(3 * own.width, MAX_SIDE), own.height), own.states, own.rounds, own.seed)
        return wide._run([self.at(pair, x / (wide.width - 1)) for x in range(wide.width)], trial)

    def _read(self, given: Field) -> Genome:
        """Return the genome in two matrices, or in their entries end to end."""
        items = given.items()
        half = len(items) // 2
        parts = (
            items if len(items) == 2 else [Field(given.value[:half], given.path), Field(given.value[half:], given.path)]
        )
        first, second = map(self.caves._read, parts)
        if len(first) != len(second):
            raise given.error("a morph's two matrices must be of one size")
        return first + second

    def _record(self, genome: Genome) -> dict[str, Any]:
        written = [self.caves._written(self.at(genome, share)) for share in (0, 1)]
        return self.caves._record(self.at(genome, 0)) | {"kind": self.kind, "genome": written}
