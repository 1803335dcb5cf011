"""The functions that `puzzlesmith.yaml` names."""

from __future__ import annotations

from typing import Any

from datasets import DatasetDict, load_dataset

from puzzlesmith.solvers import judge_reply


def load(dataset: str, **_: Any) -> DatasetDict:
    """Return the file that `--metadata` names, as the split "test"."""
    return load_dataset("json", data_files={"test": dataset})


def judged(entry: dict[str, Any], replies: list[str]) -> dict[str, float]:
    judgement = judge_reply(replies[0], entry)
    return {"right": judgement.score, "credit": judgement.credit, "answered": float(judgement.answer is not None)}
