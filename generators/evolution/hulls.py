"""Convex re-representation: searching among the weighted averages of a few good genomes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field

from ..stream import Stream
from .loop import Genome, Space


def blend(examples: Sequence[Genome], weights: Sequence[float]) -> Genome:
    total = math.fsum(weights)
    sums = (
        math.fsum(w * gene for w, gene in zip(weights, genes, strict=True)) for genes in zip(*examples, strict=True)
    )
    return tuple(round(each / total, 9) for each in sums)


class Hull(Space):
    """Its genomes are weights over the examples, which are genomes of real numbers in another space."""

    def __init__(self, space: Space, examples: Sequence[Any]) -> None:
        self.space, self.examples = space, [space._read(Field(each, "examples")) for each in examples]
        real = all(isinstance(gene, int | float) for example in self.examples for gene in example)
        if len(self.examples) < 2 or len(set(map(len, self.examples))) > 1 or not real:
            raise RequestError("a hull needs two examples or more, of real numbers and of one length")

    def point(self, weights: Genome) -> Genome:
        """Return the other space's genome."""
        return blend(self.examples, weights)

    def random(self, stream: Stream) -> Genome:
        """Return weights drawn evenly over the hull, as the gaps between random cuts of a stick. None is zero."""
        cuts = sorted(stream.fraction() for _ in self.examples[1:])
        return tuple(high - low + 1e-9 for low, high in zip([0, *cuts], [*cuts, 1], strict=True))

    def fitness(self, genome: Genome) -> float:
        return self.space.fitness(self.point(genome))

    def _record(self, genome: Genome) -> dict[str, Any]:
        """Return the record of the weights' point, which needs no examples beside it."""
        return self.space._record(self.point(genome))
