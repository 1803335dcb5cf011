"""Records, and checks of them, that several tests share."""

import json
from importlib.resources import files

from puzzlesmith.puzzles import PuzzleError, dumps
from puzzlesmith.puzzles.witness import Dot, Grid, Panel, Square
from puzzlesmith.puzzles.witness.rule_differences import switches_that_matter
from samples.rule_cases import panel

SCHEMA = json.loads(files("puzzlesmith.puzzles").joinpath("record.schema.json").read_text())
TWO_SQUARES = Panel(Grid(2, 1), ["0,2"], ["4,0"], [Square("1,1", "black"), Square("3,1", "white"), Dot("1,2")])
LINE = {"type": "line", "line": 0}


def essence(board):
    rules = {switch: getattr(board.rules, switch) for switch in switches_that_matter(board)}
    return (
        board.board,
        set(board.starts),
        set(board.ends),
        set(board.clues),
        board.symmetry,
        set(board.exits),
        rules,
    )


def assert_round_trips(board):
    """Assert that the panel survives each format that holds it, and return those formats."""
    held = set()
    for format in "puzzlesmith", "witnesspuzzles", "windmill", "text":
        try:
            written = dumps(board, format)
        except PuzzleError as error:
            assert "would lose" in str(error)
            continue
        assert essence(panel(written)) == essence(board), (format, board.id)
        held.add(format)
    return held


def site_grid(**changes):
    grid = [[None if x % 2 and y % 2 else dict(LINE) for y in range(3)] for x in range(5)]
    grid[0][2]["start"], grid[4][0]["end"] = True, "right"
    for key, value in changes.items():
        grid[int(key[1])][int(key[2])] = value
    return grid
