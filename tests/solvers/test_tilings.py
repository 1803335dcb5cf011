"""Tiling puzzles: a region and pieces, with no numbers."""

import json

import pytest

from puzzlesmith.puzzles import PuzzleError, dumps, from_record, loads
from puzzlesmith.puzzles.polyomino import Tiling
from puzzlesmith.solvers import verify


@pytest.mark.parametrize(
    "text",
    [
        "pieces: I4*2\nXXXX\nXXXX",
        "tiling bars\npieces: 2*I4\nregion: 4x2",
        "pieces: I4 I4\n# # # #\n# # # #".replace("#", "x"),
        "pieces: I4x2\r\n,X,X,X,X\r\n,X,X,X,X\r\n",
        '{"region": "4x2", "pieces": "I4*2"}',
        '{"family": "polyomino", "board": ["XXXX", "XXXX"], "pieces": ["I4", "I4"]}',
    ],
)
def test_a_region_and_pieces_are_a_tiling_puzzle(text):
    (puzzle,) = loads(text)
    assert puzzle == Tiling("4x2", "2*I4") and verify(puzzle).verdict == "unique"
    assert next(loads(dumps(puzzle))) == next(loads(dumps(puzzle, "text"))) == puzzle


@pytest.mark.parametrize("engine", ["search", "cpsat"])
@pytest.mark.parametrize(
    ("region", "pieces", "count", "up_to_symmetry"),
    [("4x2", "4*I2", 5, 4), ("4x4", "8*I2", 36, 9), ("3x2", "2*L3", 2, 1), ("4x2", "2*T4", 0, 0), ("3x1", "I2", 0, 0)],
)
def test_tilings_are_decided_and_counted(engine, region, pieces, count, up_to_symmetry):
    for symmetry, expected in (False, count), (True, up_to_symmetry):
        for most in None, 99:
            report = verify(Tiling(region, pieces), engine=engine, up_to_symmetry=symmetry, max_solutions=most)
            assert (report.count, report.count_exact) == (expected, True)
            assert report.verdict == ("unsolvable", "unique", "multiple")[min(expected, 2)]


def test_the_command_counts_the_pentominoes_in_a_strip(run):
    done = run("verify", "-", "--up-to-symmetry", "--json", stdin="pieces: pentominoes\nregion: 20x3")
    assert (json.loads(done.stdout)["family"], json.loads(done.stdout)["count"]) == ("tiling", 2)
    assert (
        "come to 4 squares, and the region has 6" in run("verify", "-", "--why", stdin="pieces: I4\nsize: 3x2").stdout
    )


def test_a_tiling_must_cover_every_cell_with_every_piece():
    puzzle = Tiling("3x2", "2*L3")
    assert puzzle.check("AAB/ABB") == []
    assert [fault.code for fault in puzzle.check("AA./A..")] == ["cell-bare", "piece-left-out"]
    assert not verify(from_record({"region": "3x2", "pieces": "2*L3", "solution": "AA./A.."})).solution_valid


def test_a_spent_budget_gives_no_verdict():
    report = verify(Tiling("10x6", "pentominoes"), timeout=0)
    assert (report.verdict, report.count) == ("unknown", None)


def test_a_region_past_the_limit_is_refused():
    with pytest.raises(PuzzleError, match="20"):
        Tiling("999999x2", "I2")


def test_a_tiling_may_be_drawn_in_ones_and_zeros_but_in_no_doubtful_marks():
    assert next(loads("tiling\npieces: L3 I2\n1 1 1\n1 1 0")).region == ("XXX", "XX.")
    for rows, cause in ("1 2 1", "a tiling has no numbers"), ("XXX\nXX#", "a cell or a gap"):
        with pytest.raises(PuzzleError, match=cause):
            next(loads(f"tiling\npieces: L3 I2\n{rows}"))
