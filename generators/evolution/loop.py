"""The evolutionary loop, and what it needs of a search space."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.json_text import listed

from ..options import require_whole
from ..seeds import Seed
from ..stream import Stream, seed_label
from ..workers.jobs import Pool, jobs_for
from ..workers.pools import in_pool, pool_for

FORMAT = "puzzlesmith-genome/1"
TOURNAMENT = 4

Genome: TypeAlias = tuple[Any, ...]


class Space(ABC):
    """A kind of genome and its fitness. A genome is a tuple of one length, of numbers, strings or such tuples.

    All chance must come from the stream; and, for more jobs than one, the space must pickle.
    """

    kind: ClassVar[str] = "custom"

    @abstractmethod
    def random(self, stream: Stream) -> Genome: ...

    @abstractmethod
    def fitness(self, genome: Genome) -> float:
        """Return the genome's fitness. Higher is better."""

    def mutated(self, genome: Genome, stream: Stream) -> Genome:
        """Return the genome with one to three genes taken from a random genome."""
        genes, fresh = list(genome), self.random(stream)
        for _ in range(stream.between(1, min(3, len(genes) // 4 + 1))):
            at = stream.below(len(genes))
            genes[at] = fresh[at]
        return tuple(genes)

    def crossed(self, genome: Genome, mate: Genome, stream: Stream) -> Genome:
        """Return the genome with one stretch of the mate's genes."""
        first, last = sorted((stream.below(len(genome) + 1), stream.below(len(genome) + 1)))
        return genome[:first] + mate[first:last] + genome[last:]

    def scores(self, genomes: Sequence[Genome]) -> list[float]:
        """Return the fitness of each, for a space that can score many at once more quickly."""
        return list(map(self.fitness, genomes))

    def _read(self, given: Field) -> Genome:
        """Return the genome in JSON, or as the library's users give it."""
        return tuple(self._read(each) if isinstance(each.value, list | tuple) else each.value for each in given.items())

    def _record(self, genome: Genome) -> dict[str, Any]:
        """Return its kind, the genome as JSON, and any settings that it takes to make the same thing again."""
        return {"kind": self.kind, "genome": listed(genome)}


@dataclass(frozen=True)
class Evolved:
    """The best genome that was met. `history` has the best fitness at the start and after each generation."""

    genome: Genome
    fitness: float
    history: tuple[float, ...]
    _space: Space = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        """Return a line of a file of genomes."""
        return {"format": FORMAT, **self._space._record(self.genome), "fitness": self.fitness}


def evolve(
    space: Space,
    *,
    seed: Seed | None = None,
    generations: int = 100,
    population: int = 100,
    ancestors: Sequence[Any] = (),
    goal: float = math.inf,
    jobs: int = 1,
    progress: Callable[[float], object] = lambda best: None,
) -> Evolved:
    """Return the best genome found.

    The same seed gives the same result, whatever `jobs`. It stops early at the `goal`.

    With `ancestors`, half of all mates are one of them (single-parent crossover). They never change, and never
    join the population. `progress` gets the best fitness after each generation.
    """
    require_whole("generations", generations, 0, 10**7)
    require_whole("population", population, 2, 10**5)
    stream, forebears = (
        Stream("evolve", seed_label(seed)),
        [space._read(Field(each, "ancestors")) for each in ancestors],
    )
    genomes, history = [space.random(stream) for _ in range(population)], list[float]()
    if any(len(each) != len(genomes[0]) for each in forebears):
        raise RequestError("ancestors: each must be as long as this space's genomes")
    known: dict[Genome, float] = {}
    with pool_for(jobs_for(jobs, None)) as pool:
        while True:
            known = scored(space, genomes, known, pool)
            # Children come before the best of their parents, so a tie goes to them, and the search drifts on plateaus.
            genomes.sort(key=known.__getitem__, reverse=True)
            history.append(best := known[genomes[0]])
            if len(history) > 1:
                progress(best)
            if len(history) > generations or best >= goal:
                return Evolved(genomes[0], best, tuple(history), space)
            genomes = [*(child(space, genomes, forebears, stream) for _ in range(population - 1)), genomes[0]]


def scored(space: Space, genomes: list[Genome], known: dict[Genome, float], pool: Pool | None) -> dict[Genome, float]:
    fresh = [genome for genome in dict.fromkeys(genomes) if genome not in known]
    size = len(fresh) // (pool.size if pool else 1) + 1
    batches = in_pool(space.scores, (fresh[at : at + size] for at in range(0, len(fresh), size)), pool)
    found = dict(zip(fresh, (score for batch in batches for score in batch), strict=True))
    if any(map(math.isnan, found.values())):
        raise RequestError("the fitness of a genome is not a number")
    return {genome: known[genome] for genome in genomes if genome in known} | found


def child(space: Space, ranked: list[Genome], ancestors: list[Genome], stream: Stream) -> Genome:
    """Return a new genome. Each of its parents is the best of a few chosen at random."""
    parent, mate = (ranked[int(min([stream.fraction() for _ in range(TOURNAMENT)]) * len(ranked))] for _ in "ab")
    mate = stream.choice(ancestors) if ancestors and stream.chance(0.5) else mate
    return space.mutated(space.crossed(parent, mate, stream), stream)
