"""Registers each family with reasoning-gym, as puzzlesmith_witness, puzzlesmith_riddle and puzzlesmith_polyomino.

pip install reasoning-gym
python examples/gym_datasets.py
"""

from __future__ import annotations

from dataclasses import dataclass, field, make_dataclass
from typing import Any

from reasoning_gym import create_dataset
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

from puzzlesmith.generators import generate
from puzzlesmith.solvers import score_reply, to_entry

FAMILIES = ("witness", "riddle", "polyomino")
STRIDE = 1000  # between the entries' first indexes, since a split passes over some


@dataclass
class Config:
    family: str
    seed: int | None = None
    size: int = 500  # in reasoning-gym, the number of entries
    split: str | None = None
    options: dict[str, Any] = field(default_factory=dict)  # the family's, such as {"size": "5x5"}


class Puzzles(ProceduralDataset):
    def __init__(self, config: Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)

    def __getitem__(self, idx: int) -> dict[str, Any]:
        config = self.config
        (item,) = generate(config.family, seed=self.seed, start=idx * STRIDE, split=config.split, **config.options)
        entry = to_entry(item.puzzle)
        entry["metadata"] |= {"source_dataset": f"puzzlesmith_{config.family}", "source_index": idx}
        return entry

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return score_reply(answer, entry)


for name in FAMILIES:
    # reasoning-gym builds a configuration with no arguments, so each family needs a class of its own.
    register_dataset(f"puzzlesmith_{name}", Puzzles, make_dataclass("Config", [("family", str, name)], bases=(Config,)))


if __name__ == "__main__":
    for name in FAMILIES:
        dataset = create_dataset(f"puzzlesmith_{name}", size=3, seed=1, split="test")
        right = [dataset.score_answer(f"I make it {entry['answer']}.", entry) for entry in dataset]
        wrong = [dataset.score_answer("I give up.", entry) for entry in dataset]
        print(f"{name}: true answers score {right}, and none scores {wrong}")
