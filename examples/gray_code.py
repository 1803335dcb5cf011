"""Evolve a Gray code: an order of all words of some bits in which each differs from the last in one bit.

A pointer runs over the word from its lowest bit. A 1 from a self-driving automaton proposes to flip the bit there, and
sends the pointer back. A 0, or a flip that would lead to a word already used, moves it on.

python examples/gray_code.py [BITS] [SEED]
"""

from __future__ import annotations

import sys

from puzzlesmith.generators.evolution import Automata, Evolved, bits_of, evolve

PATIENCE = 200  # proposals in a row, after which the code is taken to be stuck


class GrayCodes(Automata):
    def __init__(self, bits: int) -> None:
        super().__init__(states=12)
        self.bits = bits

    def words(self, genome: tuple) -> list[int]:
        used, word, passed = {0: None}, 0, 0
        for proposal in bits_of(genome):
            if proposal and (flipped := word ^ 1 << passed % self.bits) not in used:
                used[flipped], word, passed = None, flipped, 0
            elif (passed := passed + 1) == PATIENCE:
                break
        return list(used)

    def fitness(self, genome: tuple) -> float:
        return len(self.words(genome))


def search(bits: int = 8, seed: int = 1) -> Evolved:
    return evolve(GrayCodes(bits), seed=seed, generations=1000, goal=2**bits)


if __name__ == "__main__":
    bits, seed = (*map(int, sys.argv[1:]), *(8, 1)[len(sys.argv) - 1 :])
    found = search(bits, seed)
    print(*(f"{word:0{bits}b}" for word in GrayCodes(bits).words(found.genome)))
    print(f"{found.fitness} of {2**bits} words, after {len(found.history) - 1} generations")
