"""Evolve a side effect machine, which turns a sequence into features for classifying it.

The sequence drives a state machine, and the shares of visits to its states are the features. A sequence gets the label
whose mean features are nearest. Half of the sequences are for evolving, and the other half for the final figures.

python examples/side_effect_machines.py [FILE.fasta]

In the file, the first word of each header is the label, up to any "|". With no file, three kinds of DNA are made up.
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

import numpy as np

from puzzlesmith.generators import Stream
from puzzlesmith.generators.evolution import Space, evolve

BASES, STATES = "ACGT", 6
SKIP = len(BASES)  # any other letter, and the padding after a short sequence

Labeled = list[tuple[str, str]]


def read_fasta(file: str) -> Labeled:
    records: list[list[str]] = []
    for number, line in enumerate(map(str.strip, Path(file).read_text("utf-8-sig").splitlines()), 1):
        if line.startswith(">"):
            records.append([(line[1:].replace("|", " ").split() or [""])[0], ""])
        elif line and not line.startswith(";"):
            if not records:
                sys.exit(f'{file}:{number}: expected a header such as ">label"')
            records[-1][1] += line.upper().replace("U", "T")
    counts = Counter(label for label, _ in records)
    if len(counts) < 2 or min(counts.values()) < 2:
        sys.exit(f"{file}: it takes two labels or more, each the first word of two headers or more")
    return [(label, sequence) for label, sequence in records]


def made_up(seed: int, each: int = 100, length: int = 200) -> Labeled:
    """Each kind has its own odds for the base that follows each base."""
    chance, found = random.Random(seed), []
    for label in "abc":
        odds = {base: [1 + chance.random() for _ in BASES] for base in BASES}
        for _ in range(each):
            sequence = [chance.choice(BASES)]
            while len(sequence) < length:
                sequence += chance.choices(BASES, odds[sequence[-1]])
            found.append((label, "".join(sequence)))
    return found


class Machines(Space):
    """A genome has the next state for each state and base."""

    def __init__(self, data: Labeled) -> None:
        data, longest = sorted(data, key=lambda each: each[0]), max(len(sequence) for _, sequence in data)
        self.labels = np.unique([label for label, _ in data], return_inverse=True)[1]
        self.symbols = np.array([[BASES.find(c) % (SKIP + 1) for c in text.ljust(longest)] for _, text in data]).T
        self.training = np.arange(len(data)) % 2 == 0

    def random(self, stream: Stream) -> tuple:
        return tuple(stream.below(STATES) for _ in range(STATES * len(BASES)))

    def accuracy(self, genome: tuple, among: np.ndarray) -> float:
        table = np.column_stack([np.reshape(genome, (STATES, len(BASES))), np.arange(STATES)])
        states, visited = np.zeros(len(self.labels), int), np.empty_like(self.symbols)
        for step, symbols in enumerate(self.symbols):
            visited[step] = states = table[states, symbols]
        read = self.symbols != SKIP
        shares = np.column_stack([((visited == state) & read).sum(axis=0) for state in range(STATES)])
        shares = shares / np.maximum(read.sum(axis=0), 1)[:, None]
        means = [shares[self.training & (self.labels == label)].mean(axis=0) for label in range(self.labels.max() + 1)]
        guesses = np.argmin([((shares - own) ** 2).sum(axis=1) for own in means], axis=0)
        return float((guesses == self.labels)[among].mean())

    def fitness(self, genome: tuple) -> float:
        return self.accuracy(genome, self.training)


def trial(data: Labeled, seed: int = 1, generations: int = 30) -> tuple[float, float]:
    """On the sequences that were held back: the mean accuracy of random machines, and that of an evolved one."""
    space = Machines(data)
    before = mean(space.accuracy(space.random(Stream("machine", seed, index)), ~space.training) for index in range(30))
    return before, space.accuracy(
        evolve(space, seed=seed, generations=generations, population=30).genome, ~space.training
    )


if __name__ == "__main__":
    before, after = trial(read_fasta(sys.argv[1]) if sys.argv[1:] else made_up(1))
    print(f"On unseen sequences, random machines are right {before:.0%} of the time, and the evolved one {after:.0%}")
