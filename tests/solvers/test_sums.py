"""The solver that takes sums, and the encodings that have a quicker way with pieces."""

import itertools
import random
import sys
import threading
from collections import Counter
from contextlib import closing, suppress

import pytest
from samples.corpus import FOLDER
from samples.random_panels import tiled_panel
from trials import mutants

from puzzlesmith.puzzles import load
from puzzlesmith.puzzles.witness import Break, Grid, Negative, Panel, Piece
from puzzlesmith.puzzles.witness.placements import placements
from puzzlesmith.solvers import solutions, verify
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.sat import solver
from puzzlesmith.solvers.sat.counting import CountingSat
from puzzlesmith.solvers.sat.solver import FALSE, TRUE, is_true


def test_sums_with_repeated_literals_and_conditions_count_as_arithmetic_does():
    for seed in range(400):
        rng, literals = random.Random(seed), [TRUE, FALSE, *range(2, 9), *range(-8, -1)]

        def random_sum(rng=rng, literals=literals):
            return [
                each for literal in rng.sample(literals, rng.randint(1, 4)) for each in [literal] * rng.randint(1, 4)
            ]

        rules = [(random_sum(), random_sum(), rng.choice([FALSE, *literals])) for _ in range(rng.randint(1, 5))]
        values = ([0, 1, *signs] for signs in itertools.product(*((v, -v) for v in range(2, 9))))
        expected = [
            own
            for own in values
            if all(
                is_true(own, unless) or sum(is_true(own, a) for a in low) <= sum(is_true(own, b) for b in high)
                for low, high, unless in rules
            )
        ]
        with closing(CountingSat(Budget())) as sat:
            sat.several(7)
            for rule in rules:
                sat.at_most(*rule)
            found = []
            while assignment := sat.solve():
                found.append(assignment)
                sat.add([-literal for literal in assignment[2:]])
        assert sorted(found) == sorted(expected), seed


def test_a_guess_is_tried_first_and_loses_no_assignment():
    with closing(CountingSat(Budget())) as sat:
        a, b = sat.several(2)
        sat.guesses, sat.is_guessing, found = [[FALSE], [a, b], [-b]], True, []
        while assignment := sat.solve():
            found.append(assignment[2:])
            sat.add([-literal for literal in assignment[2:]])
    assert (found[0], sorted(found[1:3]), found[3:]) == ([a, b], [[-a, -b], [a, -b]], [[-a, b]])


def test_a_timeout_does_not_wait_for_the_solver_which_is_freed_only_once_it_ends():
    may_end, freed = threading.Event(), threading.Event()
    with closing(CountingSat(Budget(seconds=0.2))) as sat:
        real, sat.slice = sat._library, 0  # as in a hard search
        sat._library = real._replace(
            solve_lim=lambda *_: may_end.wait(), delete=lambda own: (real.delete(own), freed.set())
        )
        with pytest.raises(OutOfBudget):
            sat.solve()
    assert not freed.is_set()
    may_end.set()
    assert freed.wait(60)


def test_ctrl_c_at_any_line_of_making_or_closing_a_solver_never_frees_it_twice(monkeypatch):
    ignored, freed = [], []
    library = solver.library_of(CountingSat.name)._replace(delete=freed.append)
    monkeypatch.setattr(solver, "library_of", lambda _: library)
    monkeypatch.setattr(sys, "unraisablehook", ignored.append)
    for lines in itertools.count():
        countdown = itertools.count(lines, -1)

        def interrupt(frame, event, _, countdown=countdown):
            if event == "line" and frame.f_code.co_name in ("__init__", "close") and not next(countdown):
                raise KeyboardInterrupt
            return interrupt

        sat, budget = CountingSat.__new__(CountingSat), Budget()
        with suppress(KeyboardInterrupt):
            sys.settrace(interrupt)
            sat.__init__(budget)
            sat.close()
        sys.settrace(None)
        del sat
        if next(countdown) >= 0:
            break
    assert lines > 10 and not ignored and len(freed) == len(set(map(id, freed))) > 5


def test_panels_with_many_pieces_or_eliminators_count_as_the_baseline_does():
    assert [index for index, case in enumerate(mutants.special_sum_cases()) if not case()] == []


def test_those_panels_have_pieces_alike_several_negatives_and_rooms():
    panels = [each for each in map(tiled_panel, range(100)) if next(solutions(each), None)]
    assert any(len({clue.shape for clue in each.clues}) == 1 < len(each.clues) for each in panels)
    assert any(sum(clue.kind == "negative" for clue in each.clues) > 1 for each in panels)
    assert any(each.board.missing for each in panels) and any(each.board.pillar for each in panels)


def test_listed_tilings_allow_just_the_lines_that_the_checker_does():
    assert [seed for seed in range(60) if not mutants.tilings_agree(seed)()] == []


@pytest.mark.parametrize("pillar", [False, True], ids=["quick test", "full check"])
def test_the_checker_is_spared_the_search_for_a_tiling_that_the_solver_has_found(pillar):
    shapes = "XXXX", "XX/XX", "XXX/.X.", "XXX/X..", "XXX/..X", "XX./.XX", ".XX/XX.", "XXX/XX.", "X.X/XXX", "XX"
    clues = [Piece(f"{1 + 2 * index},1", shape, turn=True) for index, shape in enumerate(shapes)]
    clues += [Break("0,1"), Break("2,1"), Break("3,0")] + [Break("19,0")] * pillar
    solved, hinted, plain = (Panel(Grid(10, 4, pillar=pillar), ["0,0"], ["2,0"], clues) for _ in range(3))
    line, steps = next(solutions(solved)), Counter()
    hinted.likely_placements.update(solved.likely_placements)
    assert hinted.keeps_rules(line, (), lambda: steps.update(["hinted"]))
    assert plain.keeps_rules(line, (), lambda: steps.update(["plain"]))
    assert steps["hinted"] < 2 * len(shapes) < steps["plain"]


@pytest.mark.parametrize("third", [Negative("5,1", "X.X"), Piece("5,1", "X")])
def test_the_checker_takes_no_hint_on_trust(third):
    clues = [Piece("1,1", "XX/XX"), Piece("3,1", "X"), third]
    for hints in placements(Grid(3, 2), (("XX", "XX"), ("X",), ("X.X",))), placements(Grid(3, 2), (("X",),))[:1]:
        hinted, plain = (Panel(Grid(3, 2), ["0,4"], ["6,4", "6,2", "6,0"], clues) for _ in range(2))
        hinted.likely_placements.update(hints)
        lines = list(solutions(plain.keeping_clues([])))
        assert [hinted.check(line) for line in lines] == [plain.check(line) for line in lines]
        assert any(fault.code == "pieces-misfit" for line in lines for fault in plain.check(line))


@pytest.mark.parametrize("rules", ["windmill", "game", "witnesspuzzles"])
def test_the_windmill_panel_that_players_are_counted_as_solving_has_no_solution(rules):
    """Its four L pieces can each cover one cell of the corners' class, and its region with the negative has five."""
    if not (file := FOLDER.parent / "cases" / "windmill-solved-by-players.txt").exists():
        pytest.skip("the shared cases are not here")
    (panel,) = load(file)
    assert {verify(panel.with_rules(rules), engine=engine).verdict for engine in ("sat", "cpsat")} == {"unsolvable"}
