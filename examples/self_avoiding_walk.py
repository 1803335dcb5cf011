"""Evolve a walk that visits every cell of a grid once, by doing what's possible.

Each two bits of a self-driving automaton propose a step: ahead, to the left or to the right. One that leaves the grid
or meets the walk is skipped.

python examples/self_avoiding_walk.py [SIDE] [SEED]
"""

from __future__ import annotations

import sys
from itertools import pairwise

from puzzlesmith.generators.evolution import Automata, Evolved, bits_of, evolve

STEPS = (0, -1), (1, 0), (0, 1), (-1, 0)
TURNS = 0, 0, 1, -1
RUNS = 20  # most runs end on a walk that shuts itself in
PATIENCE = 1000  # proposals in a row, after which the walk is taken to be stuck


class Walks(Automata):
    def __init__(self, side: int) -> None:
        super().__init__(states=16)
        self.side = side

    def walk(self, genome: tuple) -> list[tuple[int, int]]:
        free = {(x, y) for x in range(self.side) for y in range(self.side)} - {(0, 0)}
        cells, (x, y), heading, skipped = [(0, 0)], (0, 0), 1, 0
        for proposal in bits_of(genome, 2):
            dx, dy = STEPS[turned := (heading + TURNS[proposal]) % 4]
            if (to := (x + dx, y + dy)) in free:
                free.remove(to)
                cells.append(to)
                (x, y), heading, skipped = to, turned, 0
            elif (skipped := skipped + 1) == PATIENCE or (
                skipped == 8 and free.isdisjoint((x + a, y + b) for a, b in STEPS)
            ):
                break
        return cells

    def fitness(self, genome: tuple) -> float:
        return len(self.walk(genome))


def search(side: int = 40, seed: int = 2) -> Evolved:
    runs = []
    while len(runs) < RUNS and all(run.fitness < side**2 for run in runs):
        runs.append(evolve(Walks(side), seed=seed * RUNS + len(runs), generations=25, goal=side**2))
    return max(runs, key=lambda run: run.fitness)


if __name__ == "__main__":
    side, seed = (*map(int, sys.argv[1:]), *(40, 2)[len(sys.argv) - 1 :])
    found = search(side, seed)
    cells = Walks(side).walk(found.genome)
    arrows = {a: "↑→↓←"[STEPS.index((b[0] - a[0], b[1] - a[1]))] for a, b in pairwise(cells)}
    print("\n".join("".join((arrows | {cells[-1]: "●"}).get((x, y), " ") for x in range(side)) for y in range(side)))
    print(f"{found.fitness} of {side**2} cells, after {len(found.history) - 1} generations of its run")
