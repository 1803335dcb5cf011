"""Pruning a setter's own puzzle."""

import io
import json
from dataclasses import replace

import pytest
from samples.random_panels import crowded_panel, odd_panels, random_panel
from samples.random_riddles import random_riddle

from puzzlesmith.generators import audit, prune
from puzzlesmith.puzzles import PuzzleError, dumps, loads
from puzzlesmith.puzzles.witness import Break, Dot, Grid, Panel
from puzzlesmith.solvers import solutions, verify

STAIRS = Panel(
    Grid(2, 2), ["0,4"], ["4,0"], [*map(Dot, ("1,4", "2,4", "2,3", "2,2", "3,2", "4,2", "4,1")), Break("0,1")],
    id="stairs", notes="Mine.", extras={"author": "me", "difficulty": "stale"},
)  # fmt: skip


def finding_for(item):
    return next(audit(io.StringIO(dumps(item))))


def over_clued(panel):
    """With a break on every edge that its first solution leaves free."""
    line = next(solutions(panel), None)
    for edge in () if line is None else panel.geometry.places(panel.geometry.edges):
        try:
            more = panel.adding_clues([Break(edge)])
        except PuzzleError:
            continue
        panel = panel if more.check(line) else more
    return panel


def test_what_is_pruned_has_its_solution_no_spare_clue_and_passes_the_audit():
    panels = map(over_clued, (*map(random_panel, range(150)), *map(crowded_panel, range(60)), *odd_panels()))
    unique = [each for each in (*panels, *map(random_riddle, range(150))) if verify(each).verdict == "unique"]
    assert len(unique) > 100
    for puzzle in unique:
        item = prune(puzzle)
        report = verify(item, why=True)
        assert report.verdict == "unique" and report.spare == () and not puzzle.check(item.solution), dumps(puzzle)
        assert finding_for(item).passed, dumps(puzzle)


def test_labels_stay_and_locked_clues_are_kept_and_declared():
    item = prune(STAIRS, locked=["0,1"])
    assert Break("0,1") in item.puzzle.clues and len(item.puzzle.clues) < len(STAIRS.clues)
    assert (item.puzzle.id, item.puzzle.notes) == ("stairs", "Mine.")
    assert list(item.puzzle.extras) == ["author", "locked", "fingerprint", "certificate"]
    assert item.puzzle.extras["locked"] == item.certificate["fixed"] == [len(item.puzzle.clues) - 1]
    assert finding_for(item).clues_on_trust == 1 and prune(next(loads(dumps(item)))).puzzle == item.puzzle


def test_the_seed_decides_which_clues_stay():
    assert prune(STAIRS) == prune(STAIRS) and len({prune(STAIRS, seed=seed).puzzle for seed in range(10)}) > 1


def test_only_a_unique_puzzle_is_pruned_and_only_in_time():
    with pytest.raises(PuzzleError, match="this is multiple"):
        prune(replace(STAIRS, clues=()))
    with pytest.raises(PuzzleError, match="own record is wrong"):
        prune(replace(STAIRS, solution="UURR"))
    with pytest.raises(TimeoutError):
        prune(STAIRS, timeout=0)


def test_the_command_writes_lines_of_a_pack(run, tmp_path):
    pack = "\n".join([dumps(STAIRS), '{"board": [[3, 1, 4]], "pieces": ["XX"]}'])
    done = run("prune", "-", "-o", "pruned.jsonl", stdin=pack)
    assert done.returncode == 0 and "stairs: kept" in done.stderr and "removed: the break at 0,1" in done.stderr
    assert run("audit", "pruned.jsonl").returncode == 0
    assert Break("0,1").to_json() in json.loads(run("prune", "-", "--lock", "7", stdin=dumps(STAIRS)).stdout)["clues"]
    assert run("prune", "-", stdin=dumps(replace(STAIRS, clues=()))).returncode == 1
    assert run("prune", "-", "--timeout", 0, stdin=dumps(STAIRS)).returncode == 3
    assert run("prune", "pruned.jsonl", "-o", "pruned.jsonl", "--force").returncode == 2
