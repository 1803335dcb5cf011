"""The speed of scoring sprites, and a trial of each published claim about the search spaces.

python3 run.py python benchmarks/evolving.py [speed] [transects] [ancestors] [rooms] [caves] [morphs] [examples]
"""

from __future__ import annotations

import sys
import time
from pathlib import Path
from statistics import mean, median

import numpy as np
from oracles.plain_sprites import plain_fitness

from puzzlesmith.generators import Stream
from puzzlesmith.generators.evolution import (
    Caves,
    Hull,
    Morphs,
    Rooms,
    Sprites,
    bits_of,
    build_rooms,
    evolve,
    load_genomes,
    transect,
)
from puzzlesmith.generators.evolution.rooms import random_obstacles
from puzzlesmith.generators.evolution.specimens import specimen
from puzzlesmith.generators.workers.pools import in_order

sys.path.append(str(Path(__file__).parents[1] / "examples"))


def randoms(space, count):
    return [space.random(Stream("benchmark", index)) for index in range(count)]


def speed() -> None:
    bank = load_genomes("bank", Sprites())
    for name, sides, rules in (
        ("random rules", "fatal", randoms(Sprites(), 2000)),
        ("random rules", "wrap", randoms(Sprites(), 500)),
        ("the bank", "fatal", bank),
    ):
        ways = {"plain numpy": lambda rules, sides=sides: [plain_fitness(rule, sides=sides) for rule in rules]}
        ways |= {"batched numpy": Sprites(sides=sides, backend="numpy").scores}
        ways |= {"numba": Sprites(sides=sides, backend="numba").scores}
        rates, results = {}, []
        for way, score in ways.items():
            score(rules[:2])
            begun, rounds = time.perf_counter(), 0
            while time.perf_counter() - begun < 1:
                scores, rounds = score(rules), rounds + 1
            rates[way] = rounds * len(rules) / (time.perf_counter() - begun)
            results.append(scores)
        assert results[0] == results[1] == results[2]
        told = ", ".join(f"{way} {rate:,.0f}" for way, rate in rates.items())
        print(f"{name}, {sides}, a second: {told}; {rates['numba'] / rates['plain numpy']:.0f} times")


def transects() -> None:
    space = Sprites()
    bank, chance = load_genomes("bank", space), mean(space.scores(randoms(space, 200_000)))
    scores = space.scores(
        [rule for at in range(1000) for rule in transect(bank[at % 200], bank[(at + 1 + at // 200) % 200], seed=at)]
    )
    print(f"random rules {chance:.2f}; {len(scores):,} points of transects: mean {mean(scores):.0f},", end=" ")
    print(f"{mean(scores) / chance:.0f} times; median {median(scores)}; {np.mean(np.array(scores) > 0):.0%} live")


def texture(sprite):
    """Return the shares of each pair of states side by side, in which a live cell is on the left."""
    pairs = (8 * sprite.cells[:, :-1] + sprite.cells[:, 1:])[sprite.cells[:, :-1] > 0]
    return np.bincount(pairs, minlength=64) / max(len(pairs), 1)


def ancestor_run(seed):
    """Return the result of a run in an arena twice as large each way. Large is a half more than the ancestor."""
    ancestor, space = load_genomes("bank", Sprites())[seed], Sprites(401)
    forebear, results = space.grow(ancestor), []
    for ancestors in [], [ancestor]:
        found = evolve(space, seed=seed, generations=150, population=200, ancestors=ancestors)
        when = next((at for at, best in enumerate(found.history) if best >= 1.5 * forebear.fitness), np.inf)
        likeness = np.minimum(texture(space.grow(found.genome)), texture(forebear)).sum()
        results.append((when, found.fitness, likeness, mean(map(int.__eq__, found.genome, ancestor))))
    return results


def ancestors() -> None:
    runs = list(in_order(ancestor_run, range(30), 2))
    for name, own in zip(("plain", "single-parent"), zip(*runs, strict=True), strict=True):
        when, fitness, likeness, genes = zip(*own, strict=True)
        print(f"{name}: large in {np.isfinite(when).sum()} of 30 runs, median generation {median(when)};", end=" ")
        print(f"median fitness {median(fitness):,.0f}; texture shared {mean(likeness):.0%}, genes {mean(genes):.0%}")


def rooms() -> None:
    maps = [random_obstacles(seed) for seed in range(1000, 1030)]

    def fitness(genome):
        return mean(build_rooms(genome, each).graph["fitness"] for each in maps)

    evolved, chance = (list(map(fitness, own)) for own in (load_genomes("bank", Rooms()), randoms(Rooms(), 200)))
    print(f"on 30 unseen maps: the bank {min(evolved):.0f} to {max(evolved):.0f}; 200 random genomes", end=" ")
    print(f"{mean(chance):.0f} on average, the best {max(chance):.0f}")


def is_good(cave_open, reachable) -> bool:
    return bool(0.4 <= cave_open.mean() <= 0.85 and reachable.sum() >= 0.75 * cave_open.sum())


def heir(seed):
    space = Caves(seed=seed)
    return evolve(space, seed=seed, generations=30, population=30, ancestors=load_genomes("bank:1", space)).genome


def caves() -> None:
    space = Caves(seed=77)
    hull = Hull(space, load_genomes("bank", space))
    kin = Hull(space, list(in_order(heir, range(6), 2)))
    for name, rules in (
        ("the hull of six heirs of one rule", list(map(kin.point, randoms(kin, 1000)))),
        ("random rules", randoms(space, 1000)),
        ("the hull of the bank", list(map(hull.point, randoms(hull, 1000)))),
        ("the bank itself", hull.examples * 20),
    ):
        made = [space.grow(rule, trial) for trial, rule in enumerate(rules)]
        good, fit = mean(is_good(c.open, c.reachable) for c in made), mean(c.fitness >= 0.75 * 2048 for c in made)
        print(
            f"{name}: {good:.1%} good; {fit:.1%} with 3/4 of the greatest fitness;"
            f" {mean(c.open.mean() for c in made):.0%} open"
        )


def morph_run(seed):
    """Return how many sixths of the map's width are good."""
    space = Morphs(Caves(seed=seed))
    genome = evolve(space, seed=seed, generations=30, population=24).genome
    bank = load_genomes("bank", space.caves)
    made = (specimen(space, each).thing for each in (genome, bank[seed] + bank[seed + 1], randoms(space, 10)[seed]))
    return [sum(map(is_good, np.hsplit(cave.open, 6), np.hsplit(cave.reachable, 6))) for cave in made]


def morphs() -> None:
    runs = zip(*in_order(morph_run, range(10), 2), strict=True)
    for name, own in zip(("evolved morphs", "pairs from the bank", "random pairs"), runs, strict=True):
        print(f"{name}: {own.count(6)} of 10 are good in every sixth of their width; {sum(own)} of 60 sixths are")


def examples() -> None:
    import gray_code
    import high_entropy
    import self_avoiding_walk
    import side_effect_machines as machines

    class Direct(gray_code.GrayCodes):
        """Three bits name the bit to flip."""

        def fitness(self, genome):
            used, word, skipped = {0}, 0, 0
            for bit in bits_of(genome, 3):
                if skipped == 300:
                    break
                word, skipped = (word, skipped + 1) if word ^ 1 << bit in used else (word ^ 1 << bit, 0)
                used.add(word)
            return len(used)

    for name, search, goal in ("walks", self_avoiding_walk.search, 1600), ("Gray codes", gray_code.search, 256):
        runs = [search(seed=seed) for seed in range(10)]
        print(f"{name}: {sum(run.fitness == goal for run in runs)} of 10 reach {goal};", end=" ")
        print(f"median generations of the last run {median(len(run.history) - 1 for run in runs)}")
    print("Gray codes, naming the bit:", [evolve(Direct(8), seed=seed, generations=50).fitness for seed in range(5)])
    print(f"entropy: {high_entropy.search().fitness:.3f} of 6 bits")
    before, after = zip(*(machines.trial(machines.made_up(seed), seed) for seed in range(10)), strict=True)
    gains = [100 * (b - a) for a, b in zip(before, after, strict=True)]
    print(f"side effect machines: random {mean(before):.0%}, evolved {mean(after):.0%};", end=" ")
    print(f"gains of {min(gains):.0f} to {max(gains):.0f} points, {mean(gains):.0f} on average")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, transects, ancestors, rooms, caves, morphs, examples)}
    for name in sys.argv[1:] or parts:
        parts[name]()
