"""A split picks among the puzzles of a seed, and does not finish those that it passes over."""

import pytest

from puzzlesmith.generators import generate
from puzzlesmith.generators.packs import plans
from puzzlesmith.generators.riddle import generator as riddles
from puzzlesmith.puzzles import to_record
from puzzlesmith.puzzles.splits import split_of


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("witness", {"size": 3}),
        ("witness", {"size": 3, "where": "length>0.5"}),
        ("riddle", {"room": True}),
        ("riddle", {"up_to": "carry-over"}),
        ("grid", {"categories": 3, "items": 3}),
    ],
)
def test_a_splits_puzzle_is_the_one_that_its_index_has_without_a_split(family, options):
    (item,) = generate(family, seed=1, ramp=True, split="test", **options)
    record = to_record(item.puzzle)
    assert record["origin"]["options"].pop("split") == split_of(record["fingerprint"]) == "test"
    (plain,) = generate(family, seed=1, ramp=True, start=record["origin"]["index"], **options)
    assert record == to_record(plain.puzzle)


@pytest.mark.parametrize(("module", "step"), [(plans, "graded"), (riddles, "inscribe")])
def test_only_the_splits_own_puzzles_are_graded_and_worded(monkeypatch, module, step):
    calls, real = [], getattr(module, step)
    monkeypatch.setattr(module, step, lambda *given: calls.append(given) or real(*given))
    items = list(generate("riddle", count=2, seed=1, ramp=True, split="test"))
    assert len(calls) == 2 < max(item.puzzle.extras["origin"]["index"] for item in items)
