"""A puzzle's effort: who gets one, that it is repeatable, and that it rises with what players find hard."""

import json
import math
from dataclasses import replace
from itertools import islice
from statistics import mean

import pytest
from samples import corpus
from samples.random_panels import odd_panels, random_panel
from samples.random_riddles import random_riddle
from samples.rule_cases import panel
from scipy.stats import spearmanr

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import PuzzleError, dumps, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.solvers import effort, grade, solutions, verify
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.witness.effort.measures import measures
from puzzlesmith.solvers.witness.effort.model import shipped_weights

OPEN = panel("+ - + - E\n| . | . |\n+ - + - +\n| . | . |\nS - + - +")
SHUT = panel("+ x E\n| . x\nS - +")


def measured(board):
    return measures(board, next(solutions(board)), Budget())


def test_every_solvable_puzzle_has_an_effort_and_a_unique_one_its_grade_too():
    numbers = NumberPuzzle("5 9 9 5", "2*I2"), NumberPuzzle("1 1 1 1 1", "2*I2")
    verdicts = set()
    for puzzle in [*map(random_panel, range(150)), *odd_panels(), *map(random_riddle, range(20)), *numbers]:
        verdicts.add(verdict := verify(puzzle).verdict)
        if verdict == "unsolvable":
            with pytest.raises(PuzzleError, match="no solution"):
                effort(puzzle)
        else:
            found = effort(puzzle)
            assert 0 <= found.effort < 100 and found.tried_on_players == (puzzle.family == "witness")
            assert found.difficulty == (grade(puzzle) if verdict == "unique" else None)
    assert len(verdicts) == 3


def test_effort_depends_on_neither_the_clock_nor_the_order_of_the_clues():
    for item in generate("witness", count=5, seed=1):
        reordered = replace(item.puzzle, clues=item.puzzle.clues[::-1])
        assert effort(reordered, timeout=None).effort == effort(item, timeout=30).effort
    with pytest.raises(TimeoutError):
        effort(OPEN, timeout=0)


def test_the_measures_tell_rare_solutions_from_common_ones():
    (item,) = generate("witness", size=2, symbols="squares,dots", seed=1)
    common, rare = measured(OPEN), measured(item.puzzle)
    assert list(common) == list(shipped_weights()["measures"])
    assert 6 < math.exp(math.expm1(common["solutions"])) < 24 and rare["solutions"] == 0  # the open board has 12
    assert common["faults of a random line"] == 0 < rare["faults of a random line"]
    assert common["rarity"] < rare["rarity"] and rare["rarity with the techniques"] <= rare["rarity"]


def test_effort_rises_with_a_panels_size_and_a_riddles_level():
    panels = (generate("witness", count=3, seed=1, size=size, symbols="dots,squares") for size in (3, 5, 8))
    riddles = (generate("riddle", count=5, seed=1, level=level) for level in (1, 3, 5))
    for packs in panels, riddles:
        means = [mean(effort(item).effort for item in pack) for pack in packs]
        assert means == sorted(set(means))


def test_the_shipped_weights_still_suit_the_measures(corpus_folder):
    cases = [each for each in islice(corpus.player_cases(), 0, 1500, 10) if len(each[0].geometry.cells) <= 16]
    assert spearmanr([(effort(board).effort, hardness) for board, hardness in cases]).statistic > 0.6


def test_the_grade_command_goes_on_past_a_puzzle_with_no_solution(run, tmp_path):
    (tiling,) = loads("tiling box\npieces: 2*I2\nXX\nXX")
    (pack := tmp_path / "pack.jsonl").write_text("\n".join(map(dumps, (SHUT, OPEN.with_labels(id="open"), tiling))))
    done = run("grade", pack, "--json")
    shut, solvable, box = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1 and shut["effort"] is None and "no solution" in shut["error"]
    assert solvable == {
        "id": "open",
        "family": "witness",
        "effort": effort(OPEN).effort,
        "tried_on_players": True,
        "unique": False,
    }
    assert box["effort"] > 0 and not box["tried_on_players"]
    assert "have not been tried on players" in run("grade", pack).stderr
