"""Generated panels are unique, carry no decoration, and come out the same every time."""

import json
import multiprocessing
import random
from collections import Counter
from dataclasses import replace

import pytest
from oracles.confirming import by_baseline, by_engine, flaws, without
from samples.random_panels import as_graph
from samples.rule_cases import panel

from puzzlesmith.generators import RequestError, generate
from puzzlesmith.generators.stream import Stream
from puzzlesmith.puzzles import dumps
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.witness import Break, Grid, Panel, Square, Star
from puzzlesmith.puzzles.witness.boards import geometry_of, lattice_point
from puzzlesmith.solvers.witness.rivals import PanelRivals

FOUR = "dots,breaks,squares,triangles"


def assert_certified(item):
    """What a reader can check with no solver."""
    board, entries = item.puzzle, item.certificate["rivals"]
    assert board.check(item.solution) == []
    singles = [entry["without"][0] for entry in entries if len(entry["without"]) == 1]
    assert sorted(singles + item.certificate.get("fixed", [])) == list(range(len(board.clues)))
    for entry in entries:
        rest = without(board, entry["without"])
        if entry["answer"] is None:
            assert rest.check(item.solution)
            assert any(other["answer"] and entry["without"][0] in other["without"] for other in entries)
        else:
            assert rest.check(entry["answer"]) == [] != board.check(entry["answer"])


def assert_sound(items, oracle, kinds=()):
    for item in items:
        assert_certified(item)
        assert list(flaws(item, oracle, kinds)) == [], dumps(item.puzzle)
        assert not kinds or {clue.kind + "s" for clue in item.puzzle.clues} == set(kinds)


@pytest.mark.parametrize(
    "options",
    [
        {},
        *({"symbols": kind} for kind in ("dots", "breaks", "squares", "stars", "triangles", "pieces")),
        {"symbols": "squares,stars,pieces", "size": (4, 3)},
        {"symbols": "dots,eliminators"},
        {"symbols": "squares,eliminators", "size": (4, 3)},
        {"symbols": "triangles,stars,eliminators", "size": (4, 3)},
        {"symbols": "pieces,eliminators"},
        {"symbols": "dots,pieces,negatives"},
        {"symmetry": "x", "size": (5, 3)},
        {"symmetry": "y", "size": (3, 5)},
        {"symmetry": "xy", "size": 4},
        {"rules": "windmill", "symbols": "dots,pieces,negatives"},
        {"rules": "windmill", "symbols": "dots,stars,eliminators", "size": (4, 3)},
        {"pillar": True},
        {"pillar": True, "symmetry": "shift", "size": (6, 2)},
        {"pillar": True, "symmetry": "xy", "size": (6, 3)},
    ],
    ids=str,
)
def test_the_baseline_confirms_them(options):
    items = generate("witness", count=10, seed=5, **{"size": 3} | options)
    assert_sound(items, by_baseline, options["symbols"].split(",") if "symbols" in options else ())


@pytest.mark.parametrize("more", ["stars,pieces", "eliminators", "stars,pieces,eliminators,negatives"])
def test_many_kinds_work_together(more):
    kinds = f"{FOUR},{more}".split(",")
    assert_sound(generate("witness", count=4, seed=1, size=6, symbols=kinds), by_engine("sat"), kinds)


@pytest.mark.parametrize("options", [{}, {"symmetry": "xy"}, {"pillar": True}], ids=str)
def test_boards_large_enough_for_rivals_to_be_sought_in_windows(options):
    kinds = ["dots", "squares", "stars"]
    assert_sound(generate("witness", count=2, seed=1, size=8, symbols=kinds, **options), by_engine("sat"), kinds)


def test_the_confirmation_can_fail():
    (item,) = generate("witness", seed=1, size=3, symbols="dots")
    assert "not unique" in flaws(replace(item, puzzle=without(item.puzzle, [0])), by_baseline)
    padded = replace(item.puzzle, clues=[*item.puzzle.clues, Square("1,1", "red")])
    assert "the squares do not matter" in flaws(replace(item, puzzle=padded), by_baseline)


def test_free_panels_are_varied_and_wander():
    items = list(generate("witness", count=150, seed=2, style="free"))
    mixes = Counter(frozenset(clue.kind for clue in item.puzzle.clues) for item in items)
    assert {len(mix) for mix in mixes} == {2, 3}
    assert len(mixes) > 25
    assert len({item.puzzle.starts for item in items}) > 20
    assert len({item.puzzle.ends for item in items}) == 16
    for item in items:
        (x, y), (end_x, end_y) = lattice_point(item.solution[0]), lattice_point(item.solution[-1])
        assert {end_x, end_y} & {0, 8}
        assert len(item.solution) - 1 > (abs(x - end_x) + abs(y - end_y)) / 2


@pytest.mark.parametrize(("symbols", "colors"), [("squares", 4), ("dots,stars", 1), ("squares,stars", 3)])
def test_colors(symbols, colors):
    for item in generate("witness", count=8, seed=1, size=5, symbols=symbols, colors=colors):
        assert len({clue.color for clue in item.puzzle.clues if isinstance(clue, Square | Star)}) == colors


def pack(**options):
    return [dumps(item.puzzle) for item in generate("witness", **options)]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_jobs_change_nothing(method, monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_context", lambda real=multiprocessing.get_context: real(method))
    assert pack(count=40, seed=3, size=2, jobs=2) == pack(count=40, seed=3, size=2)


def test_a_record_says_how_to_make_it_again():
    for options in (
        {"size": 2},
        {"symmetry": "xy", "symbols": "dots,stars"},
        {"line": "0,4 2,4 2,2 4,2 4,0 6,0"},
    ):
        line = pack(count=12, seed=9, start=5, allow_repeats=True, **options)[-1]
        origin = json.loads(line)["origin"]
        assert pack(seed=origin["seed"], start=origin["index"], **origin["options"]) == [line]


def test_neighboring_seeds_share_nothing():
    first, second = ({item.puzzle for item in generate("witness", count=20, seed=seed)} for seed in (1, 2))
    assert not first & second


def test_the_stream_never_changes():
    assert [Stream("witness", 1, 0).below(1000), Stream("witness", 1, 1).below(1000)] == [296, 3]


def test_repeats_are_passed_over_unless_allowed():
    options = {"count": 25, "seed": 1, "size": (2, 1), "symbols": "dots"}
    repeating = {item.puzzle.fingerprint for item in generate("witness", allow_repeats=True, **options)}
    assert len(repeating) < 25
    made = []
    with pytest.raises(RequestError, match=r"found only \d+ different puzzles of the 500"):
        made.extend(item.puzzle.fingerprint for item in generate("witness", **options | {"count": 500}))
    assert len(made) == len(set(made)) >= len(repeating)


def test_from_the_setters_line():
    line = ("0,6", "0,4", "2,4", "2,6", "4,6", "4,4", "4,2", "2,2", "2,0", "4,0", "6,0")
    items = list(generate("witness", count=10, seed=1, line="0,6 0,4 2,4 2,6 4,6 4,2 2,2 2,0 6,0"))
    assert {(item.solution, item.puzzle.board) for item in items} == {(line, Grid(3, 3))}
    assert_sound(items, by_baseline)


FRAMES = [
    """
    +  -   +   -   +  -   E
    | *red |   .   |  .   |
    +  -   +   -   +  -   +
    |  .   | #blue |  .   |
    +  o   +   -   +  -   +
    |  .   |   .   | *red |
    S  -   +   -   +  -   E
    """,
    """
    +  -   + -  + . +
    |  !   | .  | . .
    +  -   + -  + - E
    |  .   | ^3 S . |
    +  -   + -  + - +
    | [XX] | .  | . |
    S  -   + -  + - +
    """,
    """
    symmetry: xy
    E - + - + - + - +
    | . | . | . | . |
    + - y - + - + - +
    | . | . | . | . |
    + - + - + - + - +
    | . | . | . | . |
    + - + - + - + - +
    | . | . | . | . |
    + - S - + - + - +
    """,
]


@pytest.mark.parametrize("frame", FRAMES, ids=["symbols", "holes", "symmetry"])
def test_around_the_setters_symbols(frame):
    board = panel(frame)
    items = list(generate("witness", count=8, seed=1, around=board))
    for item in items:
        assert replace(item.puzzle, clues=item.puzzle.clues[: len(board.clues)]) == board
        assert item.certificate["minimal"] == "irredundant-but-fixed"
    assert len({item.solution for item in items}) > 1
    assert_sound(items, by_baseline)


def test_pieces_added_beside_the_setters_own_are_proved_needed():
    board = panel("""
        + - + - +  -   E
        | . | . |  .   |
        + - + - +  -   +
        | . | ! |  .   |
        + - + - +  -   +
        | . | . | [XX] |
        S - + - +  -   +
        """)
    items = generate("witness", count=10, seed=0, around=board, symbols="pieces,eliminators,breaks")
    assert_sound(items, by_baseline)


def test_around_a_panel_that_brings_its_line():
    board = panel("solution: 0,4 0,2 2,2 2,0 4,0\n+ - + - E\n| . | . |\n+ - + - +\n| ^2 | . |\nS - + - +")
    assert {item.solution for item in generate("witness", count=3, seed=1, around=board)} == {board.solution}


def test_around_a_board_that_is_no_grid():
    board = Panel(as_graph(geometry_of(Grid(3, 3)), random.Random(2)), ["n0"], ["n15"])
    assert_sound(generate("witness", count=8, seed=1, around=board), by_baseline)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "41x4"}, "over the limit of 40x40"),
        ({"size": "0x4"}, "size: expected a width and a height"),
        ({"size": "big"}, "size: expected a width and a height"),
        ({"sise": 4}, 'did you mean "size"'),
        ({"symbols": "dots,strs"}, 'did you mean "stars"'),
        ({"symbols": ""}, "expected one or more"),
        ({"symbols": "squares", "colors": 1}, "one color rule nothing out"),
        ({"colors": 9}, "expected 1 to 8"),
        ({"symbols": "negatives"}, "negatives need pieces"),
        ({"symbols": "breaks,eliminators"}, "need something to remove"),
        ({"symbols": "stars", "size": 1}, "need at least 2 cells"),
        ({"pillar": True, "symmetry": "x", "size": 5}, "even number of cells round"),
        ({"line": "0,0 2,2"}, "line-jumps"),
        ({"line": "0,0 2,0 0,0"}, "line-touches-itself"),
        ({"around": "absent.json"}, "cannot be read"),
        ({"around": Panel(Grid(1, 1), ["0,0"], ["2,2"]), "size": 3}, "leave those options out"),
        ({"count": -1}, "count: expected a whole number"),
        ({"jobs": 0}, "jobs: expected a whole number"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(options, message):
    with pytest.raises(RequestError, match=message):
        generate("witness", **options)


def test_a_request_that_cannot_be_met_ends_and_says_why():
    with pytest.raises(RequestError, match=r"found no 1x1 panel .* needs dots, breaks in \d+ attempts"):
        next(generate("witness", size=1, symbols="dots,breaks"))
    with pytest.raises(RequestError, match="the panel has no solution"):
        next(generate("witness", around=Panel(Grid(1, 1), ["0,0"], ["2,2"], [Break("1,0"), Break("0,1")])))


def test_a_false_rival_is_never_certified(monkeypatch):
    real = PanelRivals.rival
    monkeypatch.setattr(PanelRivals, "rival", lambda *args: (found := real(*args)) and found[:-1])
    with pytest.raises(SolverFault):
        next(generate("witness", seed=1, symbols="dots", size=3))


def test_a_false_core_is_never_certified(monkeypatch):
    monkeypatch.setattr(PanelRivals, "clues_in_core", lambda _: {0})
    with pytest.raises(SolverFault):
        next(generate("witness", seed=1, symbols="dots", size=3))
