"""Panels built in Python are the values that their saved records are, or are refused."""

import io

import pytest
from samples.rule_cases import panel

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import PuzzleError, dumps, load, loads, to_record
from puzzlesmith.puzzles.witness import Dot, Grid, Panel, Piece, Rules, Square, Star, Triangle
from puzzlesmith.solvers import verify


def test_a_panel_means_the_same_once_it_is_saved():
    clues = [Star("1,1", "Red"), Piece("3,1", "XX", 1, " RED"), Triangle("5,1", 2.0), Dot("1,0", "Black")]
    built = Panel(Grid(3.0, 1, missing={"2, 1"}), "0,2", [(6, 0)], clues, rules="windmill", solution="0,2 0,0")
    saved = panel(dumps(built))
    assert (saved, saved.solution) == (built, ("0,2", "0,0"))
    assert built.clues[:2] == (Star("1,1", "red"), Piece("3,1", ["XX"], True, "red"))


@pytest.mark.parametrize(
    "build",
    [
        lambda: Grid(2.5, 1),
        lambda: Square("1,1", None),
        lambda: Piece("1,1", [1]),
        lambda: Rules(dot_colors="no"),
        lambda: Panel((1, 1), "0,0", "2,2"),
        lambda: Panel(Grid(1, 1), "0,0", "2,2", [{"kind": "dot", "at": "1,0"}]),
        lambda: Panel(Grid(1, 1), "0,0", "2,2", [Dot([1, 0])]),
        lambda: Panel(Grid(1, 1), "0,0", "2,2", rules="mine"),
    ],
)
def test_wrong_parts_are_refused_at_once(build):
    with pytest.raises(PuzzleError):
        build()


@pytest.mark.parametrize("call", [verify, dumps, to_record])
def test_what_is_no_puzzle_gets_a_hint(call):
    with pytest.raises(TypeError, match="get one from load"):
        call("mine.json")


def test_a_record_is_the_callers_to_change():
    board = next(generate(seed=1)).puzzle
    to_record(board)["origin"]["seed"] = 99
    assert board.extras["origin"]["seed"] == 1


def test_text_or_bytes():
    text = "+ - E\n| . |\nS - +"
    assert list(load(io.StringIO(text))) == list(loads(text.encode())) == [panel(text)]
