"""Metrics, range maps, and generating by outcome."""

import csv
import io
import json
import locale
import math
import os
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from puzzlesmith.generators import Metric, RequestError, generate, metrics_of, range_map
from puzzlesmith.puzzles import dumps
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.witness import Dot, Grid, Panel, Square

FIRST, SUM = Metric("first", lambda dice: dice[0], 1, 7), Metric("sum", sum, 2, 12)
DICE = [(a, b) for a in range(1, 7) for b in range(1, 7)]


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_two_dice_map_as_worked_by_hand():
    # Three bins of the first die: 1-2, 3-4, 5-6. Of the sum: 2-5, 6-8, 9-12.
    made = range_map(DICE, FIRST, SUM, bins=3)
    assert made.counts == {(0, 0): 7, (0, 1): 5, (1, 0): 3, (1, 1): 6, (1, 2): 3, (2, 1): 5, (2, 2): 7}
    assert (made.total, made.occupied, made.peak, made.peak_share, made.means) == (36, 7 / 9, (0, 0), 7 / 36, (3.5, 7))
    assert made.summary() == (
        "36 in 7 of 9 bins (78%); 19% in the peak, at first 1–3 and sum 2–5.33; mean first 3.5, sum 7"
    )
    assert [int(row["count"]) for row in rows(made.csv())] == [7, 5, 0, 3, 6, 3, 0, 5, 7]


def test_maps_compare_as_worked_by_hand():
    dice = range_map(DICE, FIRST, SUM, bins=3)
    other = range_map([(1, 1), (1, 2), (3, 3), (1, 11)], FIRST, SUM, bins=3)
    assert dice.overlap(other) == other.overlap(dice) == pytest.approx(7 / 36 + 6 / 36)
    assert (dice.beyond(other), other.beyond(dice)) == ([(0, 1), (1, 0), (1, 2), (2, 1), (2, 2)], [(0, 2)])
    assert [row["against_share"] for row in rows(dice.csv(other))][:3] == ["0.5", "0", "0.25"]
    for unlike in range_map(DICE, SUM, FIRST, bins=3), range_map(DICE, FIRST, SUM, bins=4):
        with pytest.raises(RequestError, match="same metrics"):
            dice.overlap(unlike)


def test_a_bin_holds_its_lower_edge_and_the_last_its_upper():
    same = Metric("same", float)
    made = range_map([step / 100 for step in range(101)], same, same, bins=100)
    assert made.counts == {(at, at): 1 + (at == 99) for at in range(100)}


def test_an_open_range_has_half_its_bins_below_its_middle():
    size = Metric("size", float, 0, math.inf, middle=12)
    made = range_map([0, 3.9, 4, 11, 12, 35, 36, 1e9], size, size, bins=4)
    assert made.counts == {(at, at): 2 for at in range(4)}
    assert [row["y_high"] for row in rows(made.csv())[:4]] == ["4", "12", "36", "inf"]


@pytest.mark.parametrize("score", [-0.001, 1.001, math.nan, math.inf, None, "0.5"])
@pytest.mark.parametrize("axis", [0, 1])
def test_a_score_outside_its_range_names_its_seed(score, axis):
    axes = [Metric("tame", lambda _: 0.5)] * 2
    axes[axis] = Metric("wild", lambda seed: score if seed == 17 else 0)
    with pytest.raises(RequestError, match=r"^seed 17: wild is .*, outside its range of 0 to 1"):
        range_map(lambda seed: seed, *axes, seeds=range(30))


def test_a_puzzle_outside_a_range_names_its_seed_and_index(run):
    done = run("range", "witness", "--x", "steps:0-5", "--seed", 4, "-o", "map.csv")
    assert done.returncode == 2 and "seed 4, index 0: steps is" in done.stderr


def test_the_csv_is_the_same_in_every_locale(monkeypatch):
    """Wherever a locale's marks were used, these would show."""
    made = range_map(DICE * 1000, FIRST, SUM, bins=3)
    before = made.csv()
    assert before.splitlines()[1] == "first,0,1,3,sum,0,2,5.333333333,7000,0.194444"
    marks = locale.localeconv() | {"decimal_point": ",", "thousands_sep": ".", "grouping": [3, 0]}
    monkeypatch.setattr(locale, "localeconv", lambda: marks)
    assert locale.str(0.5) == "0,5" and made.csv() == before
    usual = locale.setlocale(locale.LC_ALL)
    for name in "de_DE.UTF-8", "fr_FR.UTF-8":  # the "n" format asks the system, so it takes a real one
        try:
            locale.setlocale(locale.LC_ALL, name)
            assert made.csv() == before
        except locale.Error:
            continue
        finally:
            locale.setlocale(locale.LC_ALL, usual)


def test_a_metrics_name_stays_text():
    made = range_map(DICE, Metric('=1+1,"<b>', min, 1, 6), SUM, title="</svg><script>")
    assert rows(made.csv())[0]["x_metric"] == "'=1+1,\"<b>"
    assert "</svg><script>" in "".join(ElementTree.fromstring(made.svg(made)).itertext())


def scores(family, puzzle):
    return {
        name: round(metric(puzzle), 3)
        for name, metric in metrics_of(family).items()
        if name not in ("difficulty", "effort")
    }


def test_panel_metrics_as_worked_by_hand():
    clues = [Square("1,1", "black"), Square("3,1", "white"), Dot("1,2")]
    panel = Panel(Grid(3, 1), ["0,2"], ["6,0"], clues, solution="0,2 2,2 2,0 4,0 6,0")
    expected = {"length": 5 / 8, "turns": 0.667, "regions": 2, "density": 1, "steps": 4, "clues": 3}
    assert scores("witness", panel) == expected
    pillar = Panel(Grid(3, 1, pillar=True), ["4,2"], ["2,0"], solution="4,2 0,2 2,2 2,0")
    assert scores("witness", pillar)["turns"] == 0.5


def test_riddle_and_number_metrics_as_worked_by_hand():
    clues = [Clue("same_pad", ("frog", "#1")), Clue("not_adjacent", ("frog", "owl"))]
    assert scores("riddle", Riddle("3x1", [["frog", "owl", "bee"]], clues)) == {
        "density": 0.667,
        "variety": 1,
        "directions": 0.5,
        "denials": 0.5,
        "focus": 1,
        "pads": 3,
        "clues": 2,
    }
    # Greedy play takes 5×4 in the middle, and the best is 3×5 + 4×2; the bound is 5×4 + 3×2.
    assert scores("polyomino", NumberPuzzle("3 5 4 2", "XX XX")) == {
        "greed": round(20 / 23, 3),
        "traps": 0.5,
        "top": round(15 / 23, 3),
        "tightness": round(23 / 26, 3),
        "compactness": 1,
        "pieces": 2,
    }


def test_the_command_maps_a_generator_and_its_pack_alike(run, tmp_path):
    axes = "--x", "regions", "--y", "difficulty", "--bins", 5
    pack = "--size", "3x3", "-n", 30, "--seed", 2, "--allow-repeats"
    assert run("generate", "witness", *pack, "-o", "p.jsonl").returncode == 0
    german = os.environ | {"LC_ALL": "de_DE.UTF-8"}
    made = run("range", "witness", "--size", "3x3", "-n", 30, "--seed", 2, *axes, "-j", 2, "-o", "a.csv", env=german)
    assert "30 in" in made.stderr and made.stdout == ""
    assert run("range", "p.jsonl", *axes, "-o", "-").stdout == (table := (tmp_path / "a.csv").read_text())
    assert len(rows(table)) == 25 and sum(int(row["count"]) for row in rows(table)) == 30
    assert (
        "overlap 100%"
        in run("range", "p.jsonl", *axes, "--against", "witness --size 3x3", "-n", 30, "--seed", 2).stdout
    )
    apart = run("range", "witness", "--size", "2x2", "--x", "steps", "--against", "size=7x7", "-n", 10, "-o", "b.svg")
    assert "overlap 0%" in apart.stderr and ElementTree.parse(tmp_path / "b.svg")


def test_puzzles_that_cannot_be_measured_are_counted(run):
    empty = Panel(Grid(1, 1), ["0,0"], ["2,2"])
    closed = Panel(Grid(1, 1), ["0,0"], ["2,2"], [Dot("1,0"), Dot("0,1")])
    done = run("range", "-", stdin="\n".join(map(dumps, [empty, closed, NumberPuzzle("1 2", "XX"), closed])))
    assert done.returncode == 0 and "1 in 1 of 100 bins" in done.stdout
    assert "left out 2 puzzles, the first at <stdin>:2: it has no solution" in done.stderr
    assert "this is a polyomino puzzle" in done.stderr and "1 puzzle on one of several" in done.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("witness --x lenght", 'did you mean "length"'),
        ("witnes", 'did you mean "witness"'),
        ("riddle --x turns", 'riddle has no metric "turns"'),
        ("witness --against riddle", "other metrics"),
        ("witness --against sise=3", 'did you mean "size"'),
        ("witness -o map.doc", ".csv, .svg"),
        ("witness --x steps:9-2", "a greater one"),
    ],
)
def test_a_bad_range_request_names_its_cause(run, args, cause):
    done = run("range", *args.split())
    assert done.returncode == 2 and cause in done.stderr


def test_spread_occupies_twice_the_bins_of_a_plain_run():
    metrics = metrics_of("witness")
    plain, spread = (
        range_map(generate("witness", count=70, seed=1, **more), metrics["length"], metrics["turns"])
        for more in ({}, {"spread": "length,turns"})
    )
    assert spread.total == 70 and len(spread.counts) >= 2 * len(plain.counts) and max(spread.counts.values()) <= 2


@pytest.mark.parametrize("steering", [{"spread": "density,variety"}, {"where": "denials>=0.8"}])
def test_a_steered_puzzle_is_remade_from_its_origin(steering):
    items = list(generate("riddle", count=6, seed=5, **steering))
    assert [dumps(i.puzzle) for i in generate("riddle", count=6, seed=5, jobs=2, **steering)] == [
        dumps(item.puzzle) for item in items
    ]
    for item in items:
        origin = json.loads(dumps(item.puzzle))["origin"]
        (again,) = generate("riddle", seed=origin["seed"], start=origin["index"], **origin["options"])
        assert dumps(again.puzzle) == dumps(item.puzzle)


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        ("length<0.4, turns>=0.8", lambda m: m["length"] < 0.4 and m["turns"] >= 0.8),
        ("2 < Regions ≤ 3 and steps=12..16", lambda m: m["regions"] == 3 and 12 <= m["steps"] <= 16),
        (["clues==7", "10>steps"], lambda m: m["clues"] == 7 and m["steps"] < 10),
    ],
)
def test_where_bounds_every_puzzle(where, holds):
    assert all(holds(scores("witness", item.puzzle)) for item in generate("witness", count=5, seed=1, where=where))


def test_where_takes_a_grade_a_mix_and_a_users_metric():
    assert all(i.puzzle.extras["difficulty"]["score"] > 9 for i in generate(count=3, seed=1, where="difficulty>9"))
    assert {item.puzzle.family for item in generate(count=4, seed=1, where="clues<9")} == {"witness", "riddle"}
    left = Metric("left", lambda item: int(item.solution[0].split(",")[0]), 0, 8)
    assert {item.solution[0][0] for item in generate("witness", count=4, seed=1, where=[(left, 0, 0)])} == {"0"}


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("length>=20", "length is 0 to 1. .* use steps"),
        ("turns>0.5,turns<=0.5", "no number meets turns>0.5, turns<=0.5"),
        ("lenght>0.5", 'did you mean "length"'),
        ("length<50", "out of range in length<50: length is 0 to 1"),
        ("difficulty=easy", "use --difficulty"),
        ("length", "in quotes"),
        ("length>0,5", "expected conditions"),
    ],
)
def test_a_senseless_where_is_refused_at_once(where, cause):
    with pytest.raises(RequestError, match=cause):
        generate("witness", where=where)


def test_a_where_that_nothing_meets_says_what_was_seen(run):
    done = run("generate", "witness", "--size", "2x2", "--where", "regions>=9", "-o", "p.jsonl")
    assert done.returncode == 2 and re.search(
        r"none of [\d,]+ .* regions>=9; their regions ran from 1 to [23]", done.stderr
    )


def test_default_puzzles_are_not_all_alike():
    lengths = Counter(int(5 * metrics_of("witness")["length"](item)) for item in generate("witness", count=150, seed=1))
    assert lengths[2] >= 10 and lengths[3] >= 25 and lengths[4] + lengths[5] >= 50
    traps = Counter(metrics_of("polyomino")["traps"](item) for item in generate("polyomino", count=16, seed=1))
    assert len(traps) >= 2 and max(traps.values()) <= 12
