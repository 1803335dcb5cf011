"""A task for Inspect, from any dataset that `puzzlesmith convert --to dataset` has written.

pip install ".[inspect]"
inspect eval examples/inspect_task.py -T dataset=$PWD/test.jsonl --model mockllm/model
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, Content, ContentImage, ContentText
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate

from puzzlesmith.solvers import judge_reply


def sample_of(entry: dict[str, Any], folder: Path) -> Sample:
    content: list[Content] = [ContentText(text=entry["question"])]
    if "file_name" in entry:
        content.insert(0, ContentImage(image=str(folder / entry["file_name"])))
    metadata = entry["metadata"]
    return Sample(
        [ChatMessageUser(content=content)], target=entry.get("answer", ""), id=metadata["id"], metadata=metadata
    )


@scorer(metrics={"right": [mean(), stderr()], "credit": [mean()]})
def rules_checker(strict: bool) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        entry = {"question": state.input_text, "metadata": state.metadata}
        judged = judge_reply(state.output.completion, entry, strict=strict)
        why = "; ".join([judged.status, *map(str, judged.faults)])
        return Score(value={"right": judged.score, "credit": judged.credit}, answer=judged.answer, explanation=why)

    return score


@task
def puzzlesmith(dataset: str, strict: bool = False) -> Task:
    """`dataset` is a whole path, since Inspect runs a task from its folder. For pictures, it is `metadata.jsonl`."""
    path = Path(dataset)
    samples = [sample_of(json.loads(line), path.parent) for line in path.read_text("utf-8").splitlines()]
    return Task(dataset=samples, solver=generate(), scorer=rules_checker(strict))
