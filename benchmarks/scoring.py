"""Number puzzles: confirmation by brute force, and speed beside plain CP-SAT and xcover, if that is installed.

python3 run.py python benchmarks/scoring.py [confirm] [tilings] [certify] [generate]
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from statistics import mean, median
from typing import Any

from oracles import every_placement as brute
from ortools.sat.python.cp_model import INFEASIBLE, OPTIMAL, CpModel, CpSolver, LinearExpr

from puzzlesmith.generators import generate
from puzzlesmith.generators.polyomino import Network
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.solvers import verify
from puzzlesmith.solvers.polyomino import count_tilings, tilings

ENGINES = ("cpsat", "search")


def timed(work: Callable[..., Any], *args: Any, **how: Any) -> tuple[float, Any]:
    begun = time.perf_counter()
    result = work(*args, **how)
    return time.perf_counter() - begun, result


def bare(puzzle: NumberPuzzle) -> NumberPuzzle:
    """Return a copy with no solution to start from, and nothing cached."""
    return NumberPuzzle(puzzle.board, puzzle.pieces, puzzle.turn, puzzle.flip)


def confirm() -> None:
    wrong = 0
    for puzzle in map(brute.random_puzzle, range(1000, 3000)):
        top, games = brute.best(puzzle)
        reports = [verify(puzzle, engine=engine, max_solutions=30) for engine in ENGINES]
        wrong += any((report.best, report.count) != (top, min(len(games), 30)) for report in reports)
    print(f"2,000 boards of up to 16 cells: {wrong} on which an engine and brute force differ")
    items = list(generate("polyomino", count=200, seed=1, size=6))
    proved = sum(verify(bare(item.puzzle)).solutions == (item.solution,) for item in items)
    shares = [brute.best_greedy_total(item.puzzle) / item.certificate["best"] for item in items]
    print(
        f"200 puzzles at 6x6: {proved} confirmed by CP-SAT, {sum(all(item.solution) for item in items)} use every"
        f" piece; the luckiest greedy play loses {sum(share < 1 for share in shares)}, with {mean(shares):.0%} of the"
        f" best score on average, and {sum(item.certificate['lure']['after'] == 0 for item in items)} at the first move"
    )
    for kind in "naive", "at_bound":
        items = list(generate("polyomino", count=200, seed=1, size=6, **{kind: True}))
        whole, wins = sum(all(i.solution) for i in items), sum(not i.certificate["lure"] for i in items)
        print(f"200 {kind} puzzles: {whole} use every piece, and greedy play can win {wins}")
    cousins = Network(items[0].puzzle).sample(200, seed=1)
    same = sum(verify(bare(cousin)).best == items[0].certificate["best"] for cousin in cousins)
    print(f"200 cousins at the bound, solved afresh: {same} have their parent's best score")


def tiling_speed() -> None:
    for size in (6, 10), (5, 12), (4, 15), (3, 20):
        seconds, count = timed(count_tilings, size, "pentominoes")
        print(f"{size}: {count} tilings in {seconds:.2f} s; {count_tilings(size, 'pentominoes', up_to_symmetry=True)}")
    seconds, listed = timed(lambda: list(tilings((6, 10), "pentominoes")))
    print(f"6x10: listed {len(set(listed))} in {seconds:.2f} s")
    if find_spec("xcover"):
        from xcover import covers

        puzzle = NumberPuzzle([[1] * 6] * 10, "pentominoes")
        options = [[piece, *map(str, patch)] for piece, own in enumerate(brute.patches(puzzle)) for patch in own]
        list(covers([["a", "b"], ["c"], ["a"], ["b", "c"]]))  # numba compiles here
        seconds, count = timed(lambda: sum(1 for _ in covers(options)))
        print(f"6x10 by xcover: {count} in {seconds:.2f} s")


def by_plain_cpsat(puzzle: NumberPuzzle, scores: dict[brute.Patch, int], options: list[set[brute.Patch]]) -> int:
    """Return the best score by the textbook model under default settings, after proving that only one game has it."""
    model, solver = CpModel(), CpSolver()
    laid = {patch: model.new_bool_var("") for patch in sorted(scores, key=lambda each: sorted(map(str, each)))}
    for cell in brute.numbers(puzzle):
        model.add_at_most_one(chosen for patch, chosen in laid.items() if cell in patch)
    for index, own in enumerate(options):
        if options.index(own) == index:
            model.add(LinearExpr.sum([laid[patch] for patch in own]) <= options.count(own))
    model.maximize(total := LinearExpr.weighted_sum(list(laid.values()), [scores[patch] for patch in laid]))
    assert solver.solve(model) == OPTIMAL
    best = solver.value(total)
    model.add_bool_or(~chosen for chosen in laid.values() if solver.value(chosen))
    model.add(total >= best)
    assert solver.solve(model) == INFEASIBLE
    return best


def certify() -> None:
    for size, count in (6, 30), (8, 15):
        for at_bound in True, False:
            times: dict[str, list[float]] = {}
            for item in list(generate("polyomino", count=count, seed=2, size=size, at_bound=at_bound)):
                puzzle = item.puzzle
                seconds, best = timed(by_plain_cpsat, puzzle, brute.scores(puzzle), brute.patches(puzzle))
                times.setdefault("plain", []).append(seconds)
                for engine in ENGINES:
                    for label, solution in (engine, None), (f"{engine}, given the solution", item.solution):
                        verify(NumberPuzzle([[1]], "I1"), engine=engine)  # so that no table is left from the last
                        seconds, report = timed(verify, bare(puzzle).with_labels(solution=solution), engine=engine)
                        assert (report.verdict, report.best) == ("unique", best)
                        times.setdefault(label, []).append(seconds)
            print(f"{size}x{size}, {'at' if at_bound else 'off'} the bound: mean and median ms, and times as fast")
            for label, own in times.items():
                ratios = f"{mean(times['plain']) / mean(own):.1f}, {median(times['plain']) / median(own):.1f}"
                print(f"  {label}: {mean(own) * 1000:.1f}, {median(own) * 1000:.1f}; {ratios}", flush=True)


def generating() -> None:
    for count, options in (
        (40, {}),
        (40, {"size": 6}),
        (40, {"size": 6, "at_bound": True}),
        (10, {"size": 8}),
        (10, {"size": (6, 10), "pieces": "pentominoes"}),
        (4, {"size": 12}),
        (2, {"size": 20, "at_bound": True}),
    ):
        items = generate("polyomino", count=count, seed=3, **options)
        seconds = [timed(next, items)[0] for _ in range(count)]
        print(f"{options}: mean {mean(seconds):.2f} s, slowest {max(seconds):.2f} s", flush=True)
    counted = [timed(Network(i.puzzle).total) for i in generate("polyomino", count=10, seed=3, size=6, at_bound=True)]
    seconds, totals = zip(*counted, strict=True)
    print(f"6x6 networks of {min(totals):.1g} to {max(totals):.1g}: {mean(seconds):.1f} s, at most {max(seconds):.1f}")


if __name__ == "__main__":
    parts = {"confirm": confirm, "tilings": tiling_speed, "certify": certify, "generate": generating}
    for name in sys.argv[1:] or parts:
        parts[name]()
