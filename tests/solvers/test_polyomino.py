"""Number puzzles: scoring, both engines against brute force, and tilings."""

import json
import random
from dataclasses import replace
from itertools import islice, permutations
from math import comb, prod

import pytest
from oracles import every_placement as brute

from puzzlesmith.puzzles import PuzzleError, dumps, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.scoring import best_split, score_of
from puzzlesmith.solvers import verify
from puzzlesmith.solvers.polyomino import count_tilings, search, sweep, tilings

ENGINES = ("cpsat", "search")
SMALL = NumberPuzzle([[3, 1, 4], [1, 5, 9]], [["XX", "X."], ["XX", ".X"]])


def test_a_piece_scores_the_larger_of_sum_and_product():
    assert SMALL.score("AAB/ABB") == (3 + 1 + 1) + 4 * 5 * 9
    assert SMALL.score("..B/.BB") == 180
    assert SMALL.score("none") == SMALL.score([]) == 0


@pytest.mark.parametrize(
    ("answer", "codes"),
    [
        ("0,0 1,0 0,1; 1,0 2,0 2,1", ["pieces-overlap"]),
        ("2,0 3,0 2,1", ["piece-off-board"]),
        ("AAA/...", ["piece-unknown"]),
        ("0,0 0,0 1,0 0,1", ["piece-unknown", "pieces-overlap"]),
        ("0,0 1,0 0,1; 2,0 2,1 1,1; 0,0 1,0 1,1", ["piece-unknown", "pieces-overlap"]),
    ],
)
def test_a_placement_that_breaks_a_rule_has_no_score(answer, codes):
    assert [fault.code for fault in SMALL.check(answer)] == codes
    with pytest.raises(PuzzleError, match="cannot be scored"):
        SMALL.score(answer)
    assert SMALL.read_answer(SMALL.answer_text(SMALL.read_answer(answer))) == SMALL.read_answer(answer)


def test_a_flip_without_turning_is_from_left_to_right():
    puzzle = NumberPuzzle([[1, 1], [1, 1]], [["XX", "X."]], turn=False)
    assert [not puzzle.check(rows) for rows in ("AA/A.", "AA/.A", "A./AA", ".A/AA")] == [True, True, False, False]


@pytest.mark.parametrize("engine", ENGINES)
def test_engines_agree_with_brute_force(engine):
    verdicts = set()
    for seed in range(500):
        puzzle = brute.random_puzzle(seed, 12)
        top, games = brute.best(puzzle)
        report = verify(puzzle, engine=engine, max_solutions=6)
        assert (report.best, report.count, report.count_exact) == (top, min(len(games), 6), len(games) <= 6), seed
        assert len(set(map(brute.as_laid, report.solutions)) & games) == min(len(games), 2), seed
        assert puzzle.bound is None or puzzle.bound >= top
        verdicts.add(report.verdict)
    assert verdicts == {"unique", "multiple"}


def test_the_search_agrees_with_brute_force_when_it_must_branch_on_prices(monkeypatch):
    monkeypatch.setattr(search, "FEW", 2)
    for seed in range(500, 650):
        puzzle = brute.random_puzzle(seed, 12)
        top, games = brute.best(puzzle)
        report = verify(puzzle, engine="search", max_solutions=20)
        assert (report.best, report.count) == (top, min(len(games), 20)), seed


@pytest.mark.parametrize("engine", ENGINES)
def test_a_records_own_solution_changes_no_verdict(engine):
    for seed in range(120):
        puzzle = brute.random_puzzle(seed, 10)
        top, games = brute.best(puzzle)
        pool = games if seed % 2 else set(brute.games(brute.patches(puzzle)))
        pool = sorted(sorted(sorted((int(at.real), int(at.imag)) for at in patch) for patch in game) for game in pool)
        own = replace(puzzle, solution=random.Random(seed).choice(pool))
        report = verify(own, engine=engine, max_solutions=4)
        assert (report.best, report.count) == (top, min(len(games), 4)), seed
        assert report.solution_valid == (brute.as_laid(own.solution) in games) == (report.score == top), seed


@pytest.mark.parametrize("engine", ENGINES)
def test_one_point_in_ten_trillion_is_not_lost(engine):
    big = 3_000_000
    puzzle = NumberPuzzle([[big, big, None, 1, 1, 1, 2]], "2*I2")
    report = verify(puzzle, engine=engine)
    assert (report.verdict, report.best) == ("unique", big * big + 3)


def test_the_engines_agree_where_scores_reach_trillions():
    draw = random.Random(3)
    for _ in range(12):
        puzzle = NumberPuzzle([[draw.randint(1, 300) for _ in range(6)] for _ in range(6)], "L5 P5 N5 Y5")
        assert len({(r.best, r.verdict) for r in (verify(puzzle, engine=engine) for engine in ENGINES)}) == 1


@pytest.mark.parametrize("engine", ENGINES)
def test_no_time_gives_no_score(engine):
    report = verify(replace(SMALL, solution="AAB/ABB"), engine=engine, timeout=0)
    assert (report.verdict, report.best, report.solution_valid) == ("unknown", None, None)


def test_the_best_split_is_exact():
    draw = random.Random(1)
    for _ in range(150):
        numbers = [draw.randint(0, draw.choice([2, 4, 9])) for _ in range(draw.randint(1, 7))]
        sizes = [draw.randint(1, 4) for _ in range(draw.randint(1, 3))]

        def total(order, sizes):
            runs = (list(islice(rest, size)) for rest in [iter(order)] for size in sizes)
            return sum(max(sum(run), prod(run)) for run, size in zip(runs, sizes, strict=True) if len(run) == size)

        most = max(total(order, each) for order in set(permutations(numbers)) for each in set(permutations(sizes)))
        assert sum(map(score_of, best_split(numbers, sizes))) == most, (numbers, sizes)


def test_the_largest_piece_does_not_always_take_the_largest_numbers():
    assert best_split([9, 9, 2, 2, 2, 2, 1], [4, 3]) == [(9, 9, 2, 2), (2, 2, 1)]
    assert best_split([3, 3, 1, 1, 1], [3, 2]) == [(3, 3), (1, 1, 1)]


def test_fingerprints_ignore_turning_the_whole_and_the_order_of_pieces():
    def turned(rows):
        return list(zip(*rows[::-1], strict=True))

    for seed in range(60):
        puzzle = replace(brute.random_puzzle(seed), flip=False)
        pieces = [["".join(row) for row in turned(piece)] for piece in reversed(puzzle.pieces)]
        assert replace(puzzle, board=turned(puzzle.board), pieces=pieces).fingerprint == puzzle.fingerprint
    others = [replace(SMALL, turn=False), replace(SMALL, pieces="L3"), replace(SMALL, board="1 3 4/1 5 9")]
    assert len({each.fingerprint for each in (SMALL, *others)}) == 4


@pytest.mark.parametrize("format", ["puzzlesmith", "text"])
def test_puzzles_round_trip(format):
    for seed in range(150):
        puzzle = brute.random_puzzle(seed)
        solved = replace(puzzle, solution=verify(puzzle, engine="search").solutions[0])
        (again,) = loads(dumps(solved, format))
        assert (again, again.solution) == (solved, solved.solution), seed


def test_verify_reports_the_best_score_and_judges_answers(run, tmp_path):
    (tmp_path / "p.json").write_text(dumps(SMALL))
    assert json.loads(run("verify", "p.json", "--json").stdout)["best"] == 185
    assert run("verify", "p.json", "--answer", "xxy/xyy").returncode == 0
    worse = run("verify", "p.json", "--answer", "ABB/AAB", "--engine", "search")
    assert worse.returncode == 1 and "it scores 51, and the best score is 185" in worse.stdout


@pytest.mark.parametrize(("size", "ways"), [((6, 10), 2339), ((12, 5), 1010), ((4, 15), 368), ((20, 3), 2)])
def test_pentomino_tilings(size, ways):
    assert count_tilings(size, "pentominoes", up_to_symmetry=True) == ways
    assert count_tilings(size, "pentominoes") == 4 * ways


def test_counts_beyond_64_bits_are_exact():
    fibonacci = [1, 1]
    while len(fibonacci) < 21:
        fibonacci.append(sum(fibonacci[-2:]))
    assert count_tilings((2, 20), "20*I2") == fibonacci[20]
    assert count_tilings((12, 12), "72*I2") == 53_060_477_521_960_000
    strips = ["X" * 20, "." * 20] * 10
    assert count_tilings(strips, ["40*I1", "40*I4"]) == rows_of_ones_and_fours(10, 40) > 2**63


def rows_of_ones_and_fours(rows, fours):
    totals = {0: 1}
    for _ in range(rows):
        totals = {n: sum(totals.get(n - k, 0) * comb(20 - 3 * k, k) for k in range(6)) for n in range(fours + 1)}
    return totals[fours]


@pytest.mark.parametrize("room", [sweep.MAX_STATES, 0])
def test_tilings_agree_with_brute_force(room, monkeypatch):
    draw, tiled = random.Random(2), 0
    while tiled < 60:
        rows = draw.choice([["XXX"] * 3, ["XXXX"] * 2, ["XXX", "X.X", "XXX"], ["XXXX", "XXX.", "X.X."], ["X" * 6]])
        pieces = [draw.choice(brute.SMALL).split("/") for _ in range(draw.randint(2, 4))]
        rules = {"turn": draw.random() < 0.7, "flip": draw.random() < 0.5}
        puzzle = NumberPuzzle([[1 if mark == "X" else None for mark in row] for row in rows], pieces, **rules)
        cells = brute.numbers(puzzle)
        if len(cells) != str(pieces).count("X"):
            continue
        every = {game for game in brute.games(brute.patches(puzzle)) if len(game) == len(pieces)}
        tiled += bool(every)
        assert count_tilings(rows, pieces, **rules) == len(every)
        if rules["turn"] and rules["flip"]:
            assert count_tilings(rows, pieces, up_to_symmetry=True) == len(set(map(upright, every)))
        with monkeypatch.context() as patched:
            patched.setattr(sweep, "MAX_STATES", room)
            listed = list(tilings(rows, pieces, **rules))
        assert len(listed) == len(every) and set(map(brute.as_laid, listed)) == every
        assert all(puzzle.read_answer(answer) == answer for answer in listed)


def upright(game):
    views = []
    for move in [lambda z, t=t, m=m: t * (z.conjugate() if m else z) for t in (1, 1j, -1, -1j) for m in (0, 1)]:
        corner = complex(*map(min, zip(*((move(z).real, move(z).imag) for patch in game for z in patch), strict=True)))
        views.append(sorted(sorted(((move(z) - corner).real, (move(z) - corner).imag) for z in p) for p in game))
    return str([[(int(x), int(y)) for x, y in patch] for patch in min(views)])


def test_counting_tilings_says_why_it_stops(monkeypatch):
    assert count_tilings((3, 3), "L3") == 0
    with pytest.raises(TimeoutError):
        count_tilings((6, 10), "pentominoes", timeout=0)
    with pytest.raises(PuzzleError, match="limit of 20"):
        count_tilings((21, 2), "I2")
    monkeypatch.setattr(sweep, "MAX_STATES", 10)
    with pytest.raises(MemoryError):
        count_tilings((6, 10), "pentominoes")
