"""Apoptotic cellular automata: rules whose histories grow and then die out, and so draw sprites."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np

from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import Field, fold

from ..seeds import Seed
from ..stream import Stream, seed_label
from .loop import Genome, Space
from .palettes import Palette, palette_named
from .rasters import MAX_SIDE, Raster, colored, read_marks, sheet, size_from, stretched

STATES, ENTRIES = 8, 36
SIDES = ("fatal", "dead", "wrap")
BACKENDS = ("numba", "numpy")
FREE = -1
MARKS = {".": FREE, "#": 0} | {str(state): state for state in range(STATES)}


@dataclass(frozen=True, eq=False)
class Sprite:
    """`cells` is the history, a row of states for each step."""

    rule: Genome
    cells: Raster
    fitness: float

    def png(self, palette: str = "ember", scale: int = 1) -> bytes:
        """Return the sprite as a PNG, in which dead cells are transparent."""
        return sheet([self.pixels(palette_named(palette))], scale)

    def pixels(self, palette: Palette) -> Raster:
        """Return its colors, one pixel for each cell."""
        counts = np.bincount(self.cells.ravel(), minlength=STATES)[1:].tolist()
        return colored(self.cells, ["", *palette.for_counts(counts)])

    def _repr_png_(self) -> bytes:
        return self.png()


class Sprites(Space):
    """A rule gives a cell's next state for each sum of the five cells around it. Fitness is the number of live cells,
    or 0 if the last row has one, or if the `sides` are fatal and one is touched.
    """

    kind = "sprite"

    def __init__(self, size: Any = 201, sides: str = "fatal", fixed: Any = None, backend: str | None = None) -> None:
        self.width, self.height = size_from(size, 5, MAX_SIDE)
        self.sides = Field(sides, "sides").word(SIDES)
        self.backend = Field(backend, "backend").word(BACKENDS) if backend else BACKENDS[not find_spec("numba")]
        if self.backend == "numba" and not find_spec("numba"):
            raise RequestError('numba is an extra; in the clone, run: pip install ".[evolve]"')
        self._stencil = None if fixed is None else read_marks(fixed, MARKS, "fixed")
        self._fixed = (
            None if self._stencil is None else stretched(self._stencil, self.width, self.height).astype(np.int8)
        )
        self._first = np.zeros(self.width, np.uint8)
        self._first[self.width // 2 - 1 : self.width // 2 + 2] = 1, 2, 1
        if self._fixed is not None and not self._settled(self._first, 0).any() and (self._fixed <= 0).all():
            raise RequestError("fixed: nothing can grow, since the middle of the top row is fixed as dead")

    def random(self, stream: Stream) -> Genome:
        return (0, *(stream.below(STATES) for _ in range(ENTRIES - 1)))

    def mutated(self, genome: Genome, stream: Stream) -> Genome:
        rule = list(genome)
        for _ in range(stream.between(1, 2)):
            rule[stream.between(1, ENTRIES - 1)] = stream.below(STATES)
        return tuple(rule)

    def fitness(self, genome: Any) -> float:
        return self.scores([self._read(Field(genome, "rule"))])[0]

    def scores(self, genomes: Sequence[Genome]) -> list[float]:
        rules = np.frombuffer(b"".join(map(bytes, genomes)), np.uint8).reshape(len(genomes), ENTRIES)
        if self.backend == "numba":
            from .sprite_kernel import live_cells

            fixed = np.zeros((0, 0), np.int8) if self._fixed is None else self._fixed
            totals = live_cells(rules, self._first, self.height, self.sides == "wrap", self.sides == "fatal", fixed)
        else:
            totals = self._live_cells(rules)
        return list(totals.tolist())

    def grow(self, rule: Any) -> Sprite:
        rules = np.array([rule := self._read(Field(rule, "rule"))], np.uint8)
        rows = [self._settled(self._first[None], 0)]
        for step in range(1, self.height):
            rows.append(self._next(rows[-1], rules, step))
        cells = np.concatenate(rows)
        spoiled = cells[-1].any() or (self.sides == "fatal" and cells[:, [0, -1]].any())
        return Sprite(rule, cells, 0 if spoiled else int(np.count_nonzero(cells)))

    def _live_cells(self, rules: Raster) -> Raster:
        """Return each rule's number of live cells. All run at once, and each is dropped when its fate is known."""
        totals, alive = np.zeros(len(rules), np.int64), np.arange(len(rules))
        rows = self._settled(np.tile(self._first, (len(rules), 1)), 0)
        for step in range(self.height):
            rows = self._next(rows, rules[alive], step) if step else rows
            counts = np.count_nonzero(rows, axis=1)
            spoiled = (
                counts > 0 if step == self.height - 1 else (rows[:, 0] | rows[:, -1] > 0) & (self.sides == "fatal")
            )
            totals[alive] = np.where(spoiled, 0, totals[alive] + counts)
            if not (going := ~spoiled & ((counts > 0) | (self._fixed is not None))).all():
                rows, alive = rows[going], alive[going]
            if not len(alive):
                break
        return totals

    def _next(self, rows: Raster, rules: Raster, step: int) -> Raster:
        edges = (rows[:, -2:], rows[:, :2]) if self.sides == "wrap" else (np.zeros((len(rows), 2), np.uint8),) * 2
        wide = np.concatenate([edges[0], rows, edges[1]], axis=1)
        sums = wide[:, :-4] + wide[:, 1:-3] + rows + wide[:, 3:-1] + wide[:, 4:]
        return self._settled(rules.take(sums + ENTRIES * np.arange(len(rows))[:, None]), step)

    def _settled(self, rows: Raster, step: int) -> Raster:
        return (
            rows if self._fixed is None else np.where(self._fixed[step] < 0, rows, self._fixed[step]).astype(np.uint8)
        )

    def _read(self, given: Field) -> Genome:
        return read_rule(given)

    def _record(self, genome: Genome) -> dict[str, Any]:
        settings: dict[str, Any] = {"size": [self.width, self.height], "sides": self.sides}
        if self._stencil is not None:
            settings["fixed"] = ["".join("." if state < 0 else str(state) for state in row) for row in self._stencil]
        return {"kind": self.kind, "genome": "".join(map(str, genome)), "settings": settings}


def read_rule(given: Field) -> Genome:
    """Return the rule in 36 digits, which may be spaced, or in a list of them."""
    if not isinstance(given.value, str | list | tuple):
        raise given.expected(f"a rule: a string of {ENTRIES} digits")
    digits = (
        re.sub(r"[\s,_\"']", "", fold(given.value)) if isinstance(given.value, str) else list(map(str, given.value))
    )
    for position, digit in enumerate(digits, 1):
        if digit not in set("01234567"):
            raise given.error(f"a rule's digits are 0 to 7, but digit {position} is {quote(digit)}")
    if len(digits) != ENTRIES:
        lost = "; a spreadsheet may have dropped its first 0" * (len(digits) == ENTRIES - 1)
        raise given.error(f"a rule has {ENTRIES} digits, not {len(digits)}{lost}")
    if digits[0] != "0":
        raise given.error("a rule's first digit must be 0, so that nothing comes from nothing")
    return tuple(map(int, digits))


def transect(first: Any, last: Any, *, seed: Seed | None = None) -> Iterator[Genome]:
    """Yield the rules strictly between these two, changing one entry at a time in random order."""
    rule, goal = list(read_rule(Field(first, "first"))), read_rule(Field(last, "last"))
    for entry in Stream("transect", seed_label(seed)).shuffled(at for at in range(ENTRIES) if rule[at] != goal[at])[
        :-1
    ]:
        rule[entry] = goal[entry]
        yield tuple(rule)
