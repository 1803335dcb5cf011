"""SPaRC's records are read as its reader reads them, and a panel is written whole or refused."""

import json
import re
from dataclasses import replace

import pytest
from oracles import baseline
from samples.random_panels import random_panel
from samples.records import TWO_SQUARES, essence
from samples.rule_cases import panel

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import PuzzleError, dumps, from_record, loads
from puzzlesmith.puzzles.witness import Break, Dot, Eliminator, Grid, Negative, Piece, Star, Triangle, sparc

MATRICES = {
    "1": [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
    "275": [[1, 1, 1, 0], [1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
}
RECORD = {
    "id": "every-code",
    "difficulty_level": 2,
    "grid_size": {"width": 3, "height": 2},
    "puzzle_array": [
        ["+", "+", "+", "+", "+", "E", "+"],
        ["+", "P-Y-275", "+", "*-P", "G", "o-K", "+"],
        ["+", "+", ".", "+", "+", "+", "+"],
        ["+", "Y-B-1", "+", "N", "+", "C-R", "+"],
        ["S", "+", "+", "+", "+", "+", "+"],
    ],
    "polyshapes": json.dumps(MATRICES),
    "solutions": [{"path": [{"x": 0, "y": y} for y in range(4, 0, -1)] + [{"x": x, "y": 0} for x in range(6)]}],
}
DRAWN = panel("""
    +      -      +    -    +    E    +
    |  [XXX/X..]  | *purple x #black  |
    +      -      o    -    +    -    +
    |    -[X]     |    .    |  ^3:red |
    S      -      +    -    +    -    +
    """)


def with_code(x, y, code):
    """Return the change to `RECORD` that puts this code at that place."""
    rows = [list(row) for row in RECORD["puzzle_array"]]
    rows[y][x] = code
    return {"puzzle_array": rows}


def test_every_code_is_read_and_written():
    read = panel(json.dumps(RECORD))
    assert essence(read) == essence(DRAWN)
    assert (read.id, read.solution) == ("every-code", ("0,4", "0,2", "0,0", "2,0", "4,0", "5,0"))
    assert json.loads(dumps(read, "sparc")) == RECORD


@pytest.mark.parametrize(
    "changes",
    [
        {"polyshapes": MATRICES},
        {"polyshapes": MATRICES | {"51": None, "1": None}},
        {"polyshapes": json.dumps(MATRICES | {"51": None})},
        {"polyshapes": None},
        {"polyshapes": ""},
        {"grid_size": [3, 2]},
        {"grid_size": {"width": 7, "height": 5}},
        {"grid_size": None},
        {"solutions": [None, *RECORD["solutions"], {"path": [{"x": 0, "y": 4}, {"x": 1, "y": 4}]}]},
        {"text_visualization": "puzzle:", "solution_count": 1},
        with_code(1, 1, "P-275"),
        with_code(1, 3, " y-b-1"),
        with_code(1, 1, "P-Y-8800"),  # the same shape, a square to the right and down in its box
    ],
)
def test_other_spellings_give_the_same_panel(changes):
    assert dumps(from_record(RECORD | changes)) == dumps(from_record(RECORD))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"puzzle_array": []}, "puzzle_array: is empty"),
        ({"puzzle_array": ["S+E"]}, "puzzle_array[0]: expected a list"),
        ({"puzzle_array": [["S", "+", "E"], ["+"]]}, "puzzle_array[1]: the array is ragged"),
        ({"puzzle_array": RECORD["puzzle_array"][1:]}, "puzzle_array: the lattice has 7 columns and 4 rows"),
        ({"grid_size": {"width": 2, "height": 3}}, "grid_size: says 2x3, but puzzle_array has 3x2 cells"),
        (with_code(0, 4, "+"), "puzzle_array: the panel has no start"),
        (with_code(0, 0, "E"), "puzzle_array[0][5]: a record has one E, but here is one at 0,0 and another at 5,0"),
        (with_code(2, 0, "G"), 'puzzle_array[0][2]: expected "+", "S", "E" or "." on the node at 2,0, not "G"'),
        (with_code(3, 3, None), "puzzle_array[3][3]: is missing"),
        (with_code(3, 3, "P-Y"), 'puzzle_array[3][3]: expected "N" or a symbol'),
        (with_code(3, 3, "o"), 'the square "o" at 3,3 needs one of the colors R B G Y W O P K'),
        (with_code(3, 3, "A-Z"), 'the triangle "A-Z" at 3,3 needs one of the colors'),
        (with_code(3, 3, "P-Y-1048579"), "puzzle_array[3][3]: the ID 1048579 is over 65535"),
        ({"polyshapes": "{1: []}"}, "polyshapes: this string is not JSON from its character 2 on"),
        ({"polyshapes": "{}{}"}, "polyshapes: this string goes on after its JSON"),
        ({"polyshapes": {"1": [[2]]}}, "polyshapes.1[0][0]: expected 0 or 1"),
        ({"polyshapes": {"275": [[1, 1], [1, 0], [1, 0]]}}, 'polyshapes.275: this matrix is the shape "XX/X./X."'),
        ({"solutions": [{"path": [{"x": 0, "y": 4}, {"x": 4, "y": 4}]}]}, "solutions[0].path: the line cannot be"),
        ({"solutions": [{"path": [{"x": 0}]}]}, "solutions[0].path[0].y: is missing"),
    ],
)
def test_bad_input_gives_the_line_the_place_and_the_cause(changes, message):
    with pytest.raises(PuzzleError, match=f"<text>:2: .*{re.escape(message)}"):
        list(loads(f"{json.dumps(RECORD)}\n{json.dumps(RECORD | changes)}"))


@pytest.mark.parametrize(
    ("changes", "lost"),
    [
        ({"board": Grid(3, 1, pillar=True)}, "the pillar"),
        ({"board": Grid(2, 1, missing=["2,1"])}, "the missing edge at 2,1"),
        ({"symmetry": "x"}, "the symmetry"),
        ({"starts": ["0,2", "0,0"]}, "the start at 0,0: its panels have one start"),
        ({"ends": ["4,0", "4,2"]}, "the end at 4,2: its panels have one end"),
        ({"ends": ["0,2"]}, "the end at 0,2: it holds only one thing"),
        ({"clues": [Dot("1,0"), Break("1,0")]}, "the break at 1,0: it holds only one thing"),
        ({"clues": [Dot("1,0", "blue")]}, 'the color of the dot at 1,0, "blue"'),
        ({"clues": [Star("1,1", "cyan")]}, 'the color of the star at 1,1, "cyan"'),
        ({"clues": [Eliminator("1,1")]}, "the eliminator at 1,1"),
        ({"clues": [Piece("1,1", ["XX"], True)]}, "that the piece at 1,1 may turn"),
        ({"clues": [Piece("1,1", ["XXXXX"])]}, "the piece at 1,1, which is larger than 4x4"),
        ({"clues": [Negative("1,1", ["X"])], "rules": "game"}, "the panel's rules (shapeless_zero)"),
        ({"solution": ["0,2", "4,0"]}, "the stated solution, which cannot be drawn"),
    ],
)
def test_a_panel_that_does_not_fit_is_refused_with_what_it_would_lose(changes, lost):
    with pytest.raises(PuzzleError, match=re.escape(f"the sparc format would lose {lost}")):
        dumps(replace(TWO_SQUARES, **changes), "sparc")


@pytest.mark.parametrize("symbols", ["dots,breaks,triangles", "squares,stars", "dots,pieces,negatives"])
def test_generated_panels_come_back_with_their_solutions(symbols):
    held = {"tilted": 0} if "pieces" in symbols else {"palette": "purple,green"} if "stars" in symbols else {}
    for item in generate("witness", count=6, seed=1, size=(4, 3), symbols=symbols, **held):
        back = panel(dumps(item.puzzle, "sparc"))
        assert (essence(back), back.id, back.solution) == (essence(item.puzzle), item.puzzle.id, item.solution)
        assert not sparc.caution(item.puzzle)


def test_random_panels_are_refused_or_come_back_with_the_same_solutions():
    held = 0
    for seed in range(200):
        board = random_panel(seed)
        for each in board, replace(board, starts=board.starts[:1], ends=board.ends[:1], symmetry=None):
            try:
                written = dumps(each, "sparc")
            except PuzzleError as error:
                assert "the sparc format would lose" in str(error)
                continue
            back, held = panel(written), held + 1
            assert (essence(back), baseline.count(back)) == (essence(each), baseline.count(each)), seed
    assert held > 20


def test_a_panel_whose_lines_may_not_all_be_listed_gets_a_warning():
    board = replace(TWO_SQUARES, clues=[Triangle("1,1", 1)])
    assert json.loads(dumps(board, "sparc"))["solutions"] == []
    assert "accepts only listed lines" in sparc.caution(board)
