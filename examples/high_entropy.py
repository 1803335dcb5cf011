"""Evolve a small automaton whose stream of bits looks random: its words of six bits are all about as common.

python examples/high_entropy.py [SEED]
"""

from __future__ import annotations

import math
import sys
from collections import Counter
from itertools import islice

from puzzlesmith.generators.evolution import Automata, Evolved, bits_of, evolve

WIDTH, WORDS = 6, 1024


class Noises(Automata):
    def fitness(self, genome: tuple) -> float:
        """The entropy of its first words, in bits. It can be at most their width."""
        counts = Counter(islice(bits_of(genome, WIDTH), WORDS))
        return sum(count / WORDS * math.log2(WORDS / count) for count in counts.values())


def search(seed: int = 1, generations: int = 50) -> Evolved:
    return evolve(Noises(states=12), seed=seed, generations=generations, population=50)


if __name__ == "__main__":
    found = search(*map(int, sys.argv[1:]))
    print(*islice(bits_of(found.genome), 200), sep="")
    print(f"{found.fitness:.3f} of {WIDTH} bits a word; the best of the first generation had {found.history[0]:.3f}")
