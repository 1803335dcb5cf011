"""Puzzles, answers and requests as users put them."""

import json
import random
from dataclasses import replace

import pytest
from oracles import baseline
from samples.random_panels import THEMES, random_clue
from samples.rule_cases import panel

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import PuzzleError, dumps, load, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.puzzles.witness import Grid, Panel, Rules
from puzzlesmith.puzzles.witness.boards import geometry_of
from puzzlesmith.solvers import explain, grade, hint, score_reply, to_entry, verify

STAIRS = """
+ - + - + - E
| . | . | . |
+ - + o + - +
| . o . | . |
S o + - + - +
"""
TWO_ENDS = "E - + - E\n| . x . |\nS o + x +"


def test_a_spreadsheets_board_is_read_once_its_empty_row_is_named(cases):
    with pytest.raises(PuzzleError, match="line 2: this row is empty"):
        next(load(file := cases / "board-from-a-spreadsheet.csv"))
    assert next(loads(file.read_text().replace(",,\n", ""))).board == ((3, 5, 2), (4, 2, 6), (1, 7, 3))


@pytest.mark.parametrize("name", ["pillar-one-cell-round", "end-on-a-missing-edge"])
def test_odd_panels_that_the_site_publishes_are_unique(cases, name):
    (board,) = load(cases / f"{name}.json")
    assert [verify(board, engine=engine).verdict for engine in ("sat", "cpsat")] == ["unique"] * 2
    assert all(next(loads(dumps(board, format))) == board for format in ("puzzlesmith", "text", "witnesspuzzles"))


@pytest.mark.parametrize(("engine", "count"), [("sat", 400), ("cpsat", 80)])
def test_pillars_one_cell_round_count_as_the_baseline_does(engine, count):
    found = set()
    for seed in range(count):
        chance = random.Random(seed)
        geometry = geometry_of(grid := Grid(1, chance.randint(1, 5), pillar=True))
        nodes, track = geometry.places(geometry.nodes), geometry.places(geometry.nodes + geometry.edges)
        board, kinds = Panel(grid, chance.sample(nodes, 2), chance.sample(nodes, 2)), chance.choice(THEMES).split()
        for _ in range(chance.randint(0, 4)):
            try:
                board = replace(board, clues=(*board.clues, random_clue(chance, chance.choice(kinds), geometry, track)))
            except PuzzleError:
                continue  # that place was taken
        found.add(expected := baseline.count(board))
        assert verify(board, engine=engine, max_solutions=99, timeout=None).count == expected, f"seed {seed}"
    assert found >= {0, 1, 2}


@pytest.mark.parametrize(
    "moves",
    ["RURUR", "r u r u r", "right, up, right, up, right", "→↑→↑→", "ENENE", "from 0,4: R U R2 U",
     "right, up, 2 right then up", ["right", "up", "right", "up", "right"], "RURURR", "0,4 RURUR",
     "right > up > right > up > right", "-> ^ -> ^ ->", "right, up, right, up, right, end"],
)  # fmt: skip
def test_an_answer_may_be_moves(moves):
    assert panel(STAIRS).check(moves) == []


def test_wrong_moves_are_judged_and_doubtful_ones_refused(run):
    assert {fault.code for fault in panel(STAIRS).check("UURRR")} == {"dot-missed"}
    assert [fault.code for fault in panel(STAIRS).check("RD")] == ["line-off-track"]
    assert hint(panel(STAIRS), "RU").wrong is None
    two_starts = replace(panel(STAIRS), starts=("0,4", "0,0"))
    assert two_starts.check("0,4 RURUR") == []
    with pytest.raises(PuzzleError, match="several starts"):
        two_starts.check("RURUR")
    with pytest.raises(PuzzleError, match="expected places"):
        panel(STAIRS).check("rules")
    assert run("verify", "-", "--answer", "RURUR", stdin=STAIRS).returncode == 0


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("owl is east of frog", "west_of"),
        ("east_of: owl, frog", "west_of"),
        ("The owl is to the south of the frog.", "north_of"),
        ("owl directly east of frog", "directly_west_of"),
        ("owl is directly south of frog", "directly_north_of"),
    ],
)
def test_east_and_south_are_read(typed, kind):
    (riddle,) = loads(f"riddle\nlayout: 2x2\nblocks: frog, owl, sun, elm\n{typed}")
    assert riddle.clues == (Clue(kind, ("frog", "owl")),)


def test_an_unknown_block_to_the_east_is_named():
    with pytest.raises(PuzzleError, match='unknown block "frgo"'):
        next(loads("riddle\nblocks: frog, owl\nowl is east of frgo"))


def test_generate_zebra(run):
    (riddle,) = loads(run("generate", "zebra", "--count", 1, "-o", "-").stdout)
    assert riddle.layout.rows == ("XXXXX",) and len(riddle.blocks) == 5 and verify(riddle).verdict == "unique"
    assert len(next(generate("zebra", seed=1, sets=3)).puzzle.blocks) == 3


def test_the_games_rules():
    (board,) = loads(STAIRS, rules="game")
    assert board.rules == Rules(line_through_pieces=True, shapeless_zero=True)
    assert next(loads(dumps(board))) == next(loads(dumps(board, "text"))) == board
    assert next(generate("witness", seed=1, rules="game", symbols="pieces,dots")).puzzle.rules == board.rules


def test_each_end_has_a_verdict_on_request(run):
    board = panel("E - + - E\n| . | . x\nS o + - +")
    assert verify(board).verdict == "multiple" and verify(board).ends is None
    assert [(end, own.verdict) for end, own in verify(board, each_end=True).ends] == [
        ("0,0", "unique"),
        ("4,0", "unique"),
    ]
    assert run("verify", "-", "--each-end", stdin=dumps(board)).returncode == 0
    done = run("verify", "-", "--each-end", "--json", stdin=TWO_ENDS)
    assert done.returncode == 1 and [own["verdict"] for own in json.loads(done.stdout)["ends"]] == ["unsolvable"] * 2


def test_an_engine_that_a_family_lacks_gives_way_to_its_own(run):
    pack = "\n".join(dumps(item.puzzle) for item in generate(count=3, seed=1))
    done = run("verify", "-", "--engine", "search", stdin=pack)
    assert done.returncode == 0 and "3 unique" in done.stderr and "witness puzzles have no search engine" in done.stderr


def test_twin_pieces_keep_their_own_letters():
    explained = explain(NumberPuzzle("2 3 1 9 9 1 4 4", "3*I2"))
    laid = {fact.what: tuple(fact.at.split()) for step in explained.steps for fact in step.facts}
    assert laid == dict(zip("ABC", explained.solution, strict=True))


@pytest.mark.parametrize("function", [explain, grade, hint, verify, to_entry, dumps, lambda it: score_reply("", it)])
def test_what_is_no_puzzle_is_a_type_error(function):
    with pytest.raises(TypeError, match="expected a puzzle"):
        function("x")
