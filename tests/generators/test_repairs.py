"""Repairs are unique, small, and keep what the setter asked them to."""

import json
import random
from dataclasses import replace

import pytest
from oracles import baseline, brute_force, every_placement, reasons
from samples.random_panels import random_panel
from samples.random_riddles import random_riddle
from samples.rule_cases import panel

from puzzlesmith.generators import generate, repair
from puzzlesmith.puzzles import PuzzleError, dumps, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.solvers import verify

CLASH = panel("""
+ - + - E
| #black x #white |
S - + - +
""")


def test_random_puzzles_become_unique():
    tried = mended = 0
    for puzzle in *map(random_panel, range(150)), *map(random_riddle, range(30)):
        found = repair(puzzle, count=2)
        assert [len(each.edits) for each in found] == sorted(len(each.edits) for each in found)
        for each in found:
            count = baseline.count if puzzle.family == "witness" else brute_force.count
            assert count(each.puzzle) == 1 and not each.puzzle.check(each.puzzle.solution)
            kept = [clue for position, clue in enumerate(puzzle.clues) if position not in each.removed]
            assert list(each.puzzle.clues[: len(kept)]) == kept and len(each.puzzle.clues) == len(kept) + len(
                each.added
            )
        tried, mended = tried + bool(reasons.every_answer(puzzle)), mended + bool(found)
    assert mended > 0.97 * tried


def test_the_intended_answer_and_the_locked_clues_are_kept():
    mended = 0
    for seed in range(200):
        puzzle, draw = (random_panel if seed % 4 else random_riddle)(seed), random.Random(seed)
        if answers := reasons.every_answer(puzzle):
            answer, locked = draw.choice(answers)[0], [i for i in range(len(puzzle.clues)) if draw.random() < 0.2]
            for each in repair(replace(puzzle, solution=answer), locked=locked, count=1):
                assert verify(each.puzzle).solutions[0] in puzzle.equal_answers(answer) and not {*each.removed} & {
                    *locked
                }
                if each.edits:
                    assert [each.puzzle.clues[i] for i in each.puzzle.extras.get("locked", ())] == [
                        puzzle.clues[i] for i in locked
                    ]
                mended += 1
    assert mended > 110


def test_a_puzzle_that_lost_a_clue_needs_one_edit():
    items = (
        *generate("witness", count=10, seed=1, symbols="dots,breaks,triangles"),
        *generate("riddle", count=6, seed=1),
    )
    for item in items:
        (best,) = repair(item.puzzle.keeping_clues(range(1, len(item.puzzle.clues))), count=1)
        assert (
            len(best.edits) == 1 and best.puzzle.solution == item.solution and "certificate" not in best.puzzle.extras
        )


def test_a_riddle_keeps_the_inscriptions_that_still_hold():
    (item,) = generate("riddle", seed=1, level=3)
    false = Clue("different_pad", (item.solution[0][0], "#1"))
    (best,) = repair(replace(item.puzzle, clues=(*item.puzzle.clues, false)), count=1)
    assert best.puzzle == item.puzzle and best.puzzle.inscriptions


def test_locks_and_answers_that_cannot_be_kept():
    assert [each.removed for each in repair(CLASH, locked=["2,1", 0], count=1)] == [(2,)]
    assert repair(replace(CLASH, extras={"locked": [0, 1, 2]})) == []
    with pytest.raises(PuzzleError, match="no clue at 0,0"):
        repair(CLASH, locked=["0,0"])
    with pytest.raises(PuzzleError, match="from 0 to 2, not 3"):
        repair(CLASH, locked=[3])
    with pytest.raises(PuzzleError, match="must finish at an end"):
        repair(CLASH, answer="0,2 2,2")
    with pytest.raises(TimeoutError):
        repair(CLASH, timeout=0)


def test_number_puzzles_become_unique_by_changing_numbers():
    mended = []
    for puzzle in (every_placement.random_puzzle(seed, 10) for seed in range(150)):
        if len(every_placement.best(puzzle)[1]) > 1:
            mended.append(bool(found := repair(puzzle, count=1, locked=["0,0"])))
            for each in found:
                assert every_placement.best(each.puzzle)[1] == {every_placement.as_laid(each.puzzle.solution)}
                assert each.puzzle.board[0][0] == puzzle.board[0][0] and each.puzzle.pieces == puzzle.pieces
    assert sum(mended) > 0.5 * len(mended) > 15
    assert [len(each.edits) for each in repair(NumberPuzzle("2 2 1/2 2 1", "2*I2"), count=1)] == [2]


def test_the_command_writes_the_best_and_loses_nothing(run, tmp_path):
    stuck = replace(CLASH, id="stuck", extras={"locked": [0, 1, 2]})
    (item,) = generate("riddle", seed=1)
    (tmp_path / "p.jsonl").write_text("\n".join(map(dumps, (replace(CLASH, id="a", notes="mine"), stuck, item.puzzle))))
    done = run("repair", "p.jsonl", "-o", "p.jsonl", "--force")
    assert done.returncode == 1 and "stuck: no repair was found" in done.stdout and "unique already" in done.stdout
    mended, same, whole = loads((tmp_path / "p.jsonl").read_text())
    assert (verify(mended).verdict, mended.id, mended.notes) == ("unique", "a", "mine")
    assert (dumps(same), dumps(whole)) == (dumps(stuck), dumps(item.puzzle))
    told = json.loads(
        run("repair", "-", "--json", "--lock", "0 2", "--answer", "0,2 2,2 2,0 4,0", stdin=dumps(CLASH)).stdout
    )
    assert told["repairs"][0]["edits"] == ["remove clues[1]: the break at 2,1", "add: the break at 1,0"]
