"""Lines held as bits are the lines that a plain search finds, and clues sift them as the checker judges them."""

from dataclasses import replace

import pytest
from oracles import baseline
from samples.random_panels import random_panel

from puzzlesmith.generators.witness.design.sifting import sift
from puzzlesmith.generators.witness.lines.line_set import LineSet
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.line import answer_of
from puzzlesmith.puzzles.witness.rims import always_divides
from puzzlesmith.solvers.budget import Budget


def answers(lines):
    return [answer_of(lines.geometry, lines.packing.unpack(line)) for line in lines.lines]


@pytest.mark.parametrize(
    "frame",
    [
        Panel(Grid(3, 3), ["0,6"], ["6,0"]),
        Panel(Grid(3, 3), ["3,6", "2,2"], ["3,0", "6,5"]),
        Panel(Grid(3, 2, pillar=True), ["0,4"], ["2,0"]),
        Panel(Grid(4, 3), ["0,6", "8,0"], ["0,0", "8,6"], symmetry="xy"),
        Panel(Grid(3, 3, missing=frozenset({"1,0", "0,1", "4,3"})), ["0,6"], ["6,0"]),
    ],
    ids=["plain", "tips on edges", "pillar", "symmetry", "outline"],
)
def test_every_line_is_listed_and_flips_stay_among_them(frame):
    lines = LineSet(frame, is_complete=True)
    found, expected = answers(lines), list(baseline.solutions(frame))
    assert {min(frame.equal_answers(each)) for each in found} == {min(frame.equal_answers(each)) for each in expected}
    near = {other for line in lines.lines[:40] for other in lines.packing.near(line)}
    assert near and near <= set(lines.lines)


def test_the_4x4_board_has_its_known_number_of_lines():
    assert len(LineSet(Panel(Grid(4, 4), ["0,8"], ["8,0"]), is_complete=True).lines) == 8512


def test_clues_sift_lines_as_the_checker_judges_them():
    kinds, passed = set(), 0
    for board in map(random_panel, range(600)):
        board = replace(board, clues=[clue for clue in board.clues if clue.kind != "eliminator"])
        spots = board.clue_spots
        if board.geometry.is_simple and always_divides(board) and not board.symmetry and len(set(spots)) == len(spots):
            lines = LineSet(board.keeping_clues(()), is_complete=True)
            sifted = sift(lines, dict(zip(spots, board.clues, strict=True)), lines.all, Budget())
            assert sifted == sum((not board.check(line)) << n for n, line in enumerate(answers(lines))), board
            kinds |= {clue.kind for clue in board.clues}
            passed += bool(sifted)
    assert len(kinds) == 7 and passed > 30
