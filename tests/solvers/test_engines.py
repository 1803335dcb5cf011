"""The two engines and the exhaustive baseline agree, and a spent budget is never a verdict."""

import itertools
import math
import random
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from oracles import baseline
from samples.random_panels import random_panel, tiled_panel
from samples.rule_cases import panel
from trials.mutants import encoding_agrees

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.solvers import verdicts, verify
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.encoding import sat_solutions
from puzzlesmith.solvers.sat import counting, gates
from puzzlesmith.solvers.sat import solver as sat
from puzzlesmith.solvers.witness.counting_encoding import CountingEncoding
from puzzlesmith.solvers.witness.cpsat import forest
from puzzlesmith.solvers.witness.encoding import PanelEncoding
from puzzlesmith.solvers.witness.symbols.dots import DotEncoding

EMPTY_3X3 = panel("""
+ - + - + - E
| . | . | . |
+ - + - + - +
| . | . | . |
+ - + - + - +
| . | . | . |
S - + - + - +
""")


def assert_agrees(engine, seeds, most):
    counts = set()
    for seed in seeds:
        board = random_panel(seed)
        count = baseline.count(board, most + 1)
        report = verify(board, engine=engine, max_solutions=most, timeout=None)
        assert (report.count, report.count_exact) == (min(count, most), count <= most), f"seed {seed}"
        counts.add(min(count, 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("first", range(0, 1500, 250))
def test_sat_counts_as_the_baseline_does(first):
    assert_agrees("sat", range(first, first + 250), most=300)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_cpsat_counts_as_the_baseline_does(first):
    assert_agrees("cpsat", range(first, first + 100), most=20)


def test_the_clauses_for_hard_panels_change_no_count(monkeypatch):
    solve = sat.Sat.solve

    def as_if_hard(solver, *args):
        while solver.when_slow:
            solver.when_slow.pop()()
        solver.is_guessing = True
        return solve(solver, *args)

    monkeypatch.setattr(sat.Sat, "solve", as_if_hard)
    assert_agrees("sat", range(2000, 2500), most=100)
    assert all(encoding_agrees(random_panel(seed), PanelEncoding)() for seed in range(2500, 2800))
    assert all(encoding_agrees(tiled_panel(seed), CountingEncoding)() for seed in range(100))


def test_the_encoding_of_proofs_counts_as_the_baseline_does():
    assert [seed for seed in range(600) if not encoding_agrees(random_panel(seed), PanelEncoding)()] == []


def test_a_search_that_is_often_cut_short_and_taken_up_again(monkeypatch):
    monkeypatch.setattr(sat.Sat, "slice", 1)
    monkeypatch.setattr(counting.CountingSat, "slice", 1)
    monkeypatch.setattr(counting, "SLICE", 1)
    assert_agrees("sat", range(2800, 3000), most=100)


def test_the_random_panels_mix_every_element():
    panels = [random_panel(seed) for seed in range(400)]
    assert len({clue.kind for each in panels for clue in each.clues}) == 8
    assert {each.symmetry for each in panels} == {None, "x", "y", "xy", "shift"}
    assert any(getattr(each.board, "pillar", False) and each.board.missing for each in panels)
    assert any(each.geometry.is_edge(each.start_spots[0]) and each.symmetry for each in panels)
    assert any(each.starts[0].startswith("n") for each in panels)


@pytest.mark.parametrize(("limit", "count", "exact"), [(1, 1, False), (183, 183, False), (184, 184, True)])
def test_counting(limit, count, exact):
    report = verify(EMPTY_3X3, max_solutions=limit)
    assert (report.verdict, report.count, report.count_exact) == ("multiple", count, exact)
    assert len(set(report.solutions)) == 2


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_of_equal_drawings_the_first_is_given(engine):
    report = verify(panel("SE - + - SE\nx . x . x\n+ - + - +"), engine=engine, max_solutions=9)
    assert report.count == 3
    both_ways = panel("+ - + - SE\nx . x . |\nSE o + o +")
    assert verify(both_ways, engine=engine).solutions == (("0,2", "2,2", "4,2", "4,0"),)


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_no_time_gives_unknown(engine):
    report = verify(EMPTY_3X3, timeout=0, engine=engine, max_solutions=5)
    assert (report.verdict, report.solvable, report.count_exact) == ("unknown", None, False)


def test_a_budget_that_ends_at_any_point_never_gives_a_wrong_verdict(monkeypatch):
    board, seen = panel("+ - + - E\n| *red | *red |\nS o + o +"), set()
    for checks in range(40):
        clock = itertools.chain([0.0] * checks, itertools.repeat(math.inf))
        monkeypatch.setattr("puzzlesmith.solvers.budget.time.monotonic", clock.__next__)
        report = verify(board, timeout=1)
        monkeypatch.undo()
        seen.add((report.verdict, report.solvable))
    assert seen == {("unknown", None), ("unknown", True), ("unique", True)}


def test_a_budget_in_propagations_runs_out():
    with pytest.raises(OutOfBudget):
        list(sat_solutions(PanelEncoding, EMPTY_3X3, Budget(propagations=500)))


def test_an_answer_that_breaks_a_rule_never_gets_out(monkeypatch):
    monkeypatch.setattr(DotEncoding, "add_clauses", lambda *_: None)
    with pytest.raises(verdicts.SolverFault, match="dot-missed"):
        verify(panel("+ x + x E\no . | . |\nS - + - +"))


def test_a_records_own_solution_is_judged():
    report = verify(panel("solution: 0,2 2,2 2,0\n+ - E\no . |\nS - +"))
    assert (report.verdict, report.solution_valid) == ("unique", False)
    assert report.to_json()["faults"][0]["places"] == ["0,1"]


@pytest.mark.parametrize("bad", [{"timeout": -1}, {"timeout": math.nan}, {"max_solutions": 0}, {"engine": "z3"}])
def test_bad_arguments(bad):
    with pytest.raises((ValueError, PuzzleError), match=next(iter(bad))):
        verify(EMPTY_3X3, **bad)


@pytest.mark.parametrize("size", range(13))
def test_counting_gates(size):
    rng = random.Random(size)
    with closing(sat.Sat(Budget())) as solver:
        bits, off = list(solver.several(size)), solver.new()
        gates.at_most_one(solver, bits, unless=off)
        total = gates.Count(solver, [[bit] * (1 + index % 2) for index, bit in enumerate(bits)], 5)
        for true in [
            *itertools.combinations(bits, 2),
            *((bit,) for bit in bits),
            (),
            rng.sample(bits, size // 2),
        ]:
            values = [bit if bit in true else -bit for bit in bits]
            assert (solver.solve([*values, -off]) is not None) == (len(true) < 2)
            weight = sum(1 + bits.index(bit) % 2 for bit in true)
            for number in range(6):
                wrong = total.at_least(number) * (-1 if weight >= number else 1)
                assert solver.solve([*values, wrong]) is None


@pytest.mark.skipif(not hasattr(signal, "pthread_sigmask"), reason="needs POSIX signals")
@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_ctrl_c_reaches_the_callers_own_handler_every_time(engine):
    program = f"""
import os, signal, threading
from samples.hard_panels import HARD
from puzzlesmith.puzzles import loads
from puzzlesmith.solvers import verify
class Mine(Exception): pass
def handler(*_): raise Mine
signal.signal(signal.SIGINT, handler)
for _ in range(2):
    threading.Timer(1.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    try: verify(next(loads(HARD["a few stars and pieces"])), engine="{engine}")
    except Mine: print("caught", signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, []))
"""
    done = subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert done.stdout == "caught False\n" * 2, done.stderr


def test_the_cpsat_model_of_large_boards_counts_as_the_baseline_does(monkeypatch):
    monkeypatch.setattr(forest, "MAX_LABELED", 0)
    made = [item.puzzle for item in generate("witness", count=8, seed=1, size=3, symbols="squares,stars,pieces")]
    for board in *map(random_panel, range(150)), *made, *(each.keeping_clues([0, 1, 2]) for each in made):
        assert verify(board, engine="cpsat", max_solutions=12).count == min(baseline.count(board, 12), 12), board
