"""Boards of numbers, as people type them and spreadsheets copy and save them."""

import json

import numpy as np
import pytest

from puzzlesmith.puzzles import PuzzleError, from_record, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle

HOLED = NumberPuzzle([[None, 1, 40], [3, -5, None]], [["X.", "XX"], ["XX"]])


@pytest.mark.parametrize(
    "text",
    [
        "polyomino\npieces: X./XX XX\n. 1 40\n3 -5 .\n",
        "pieces: L3, I2\n\t1\t40\r\n3\t-5\t\r\n",
        "My puzzle, take 2\n\n\t1\t40\n3\t-5\t\n\nPieces = l3 i2\n",
        "polyomino,,\npieces:,L3,I2\n,1,40\n3,-5,\n,,\n",
        '"polyomino","",""\n"pieces: L3, I2","",""\n"","1","40"\n"3","-5",""\n',
        "pieces;L3;I2\n;1,0;40,00\n3;\u22125;\n",
        "\t\t\t\t\n\tpieces\tL3\tI2\t\n\t\t1\t40\t\n\t3\t-5\t\t\n\t\t\t\t\n",
        "pieces: L3\npieces: I2\nboard:\n  x,  1, 40,\n  3, -5,  x\n",
        "pieces: L3 I2\n|   | 1 | 40 |\n|---|---|---|\n| 3 | -5 | |\n",
        "sep=;\npieces: L3 I2 # and not T4\n;1;40\n3;-5;\n",
        "pieces: L3 I2\n| . | 1 | 40 |\n| - | - | - |\n| 3 | -5 | . |\n",
        "pieces: L3 I2\n# the 2 rows\n\t. 1.0 +40\n\n\t3 -5 .\n",
        json.dumps({"board": "\t1\t40\r\n3\t-5\t\r\n", "pieces": "L3 I2"}),
        json.dumps({"board": [["", "1", 40.0], [3, -5, None]], "pieces": [["#.", "##"], "I2"]}),
    ],
)
def test_each_spelling_reads_alike(text):
    assert list(loads(text)) == [HOLED]


def test_an_empty_row_or_column_is_named_and_a_marked_one_is_holes():
    with pytest.raises(PuzzleError, match="line 3: this row is empty"):
        next(loads("pieces: I2\n1\t2\n\t\n3\t4\n"))
    with pytest.raises(PuzzleError, match="line 2: column 2 is empty"):
        next(loads("pieces: I2\n1,,2\n3,,4\n"))
    assert next(loads("pieces: I2\n1\t2\n.\t.\n3\t4\n")).board == ((1, 2), (None, None), (3, 4))
    assert next(loads("pieces: I2\n1,2\n,\n3,4\n,\n5,6\n")).board == ((1, 2), (3, 4), (5, 6))


def test_an_answer_may_come_from_a_spreadsheet_too():
    assert {HOLED.score(text) for text in (",A,\r\nA,A,\r\n", "\tA\t\nA\tA\t", ";A;\nA;A;", ".A./AA.")} == {-1}


def test_notes_keep_their_punctuation():
    assert next(loads("polyomino\nnotes: ends;;\npieces: I2\n1 2")).notes == "ends;;"


def test_a_numpy_array_is_a_board():
    assert NumberPuzzle(np.array([[1, 2]]), "I2").board == ((1, 2),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pieces: I2\n1 2 3\n4 5\n6 7 8", "line 3: the board is ragged: this row has 2 cells, and line 2 has 3"),
        ('{"board": [[1, 2], [3], [4, 5]], "pieces": "I2"}', r"board\[1\]: the board is ragged"),
        ("pieces: I2\n1\t2.5", 'line 2, cell 2: expected a whole number or a hole, not "2.5"'),
        ("pieces: I2\n1;2,5", 'not "2,5"'),
        ("pieces: I2\n1 2,5\n3 4,5", "whole number"),
        ("pieces: I2\n1\t1,000", "could be a fraction or thousands"),
        ("pieces: I2\n1 1.000", "could be a fraction or thousands"),
        ("pieces: I2\n1\t1.23E+5", "may have been rounded"),
        ("pieces: I2\n1\t#REF!", "whole number"),
        ("pieces: I2\n1 2\n# 3\n4 5", "line 3: is this a comment, or a row"),
        ("pieces: I2\n1 2\n# #\n4 5", "line 3: is this a comment, or a row"),
        ("pieces: I2\ntwo 3\n4 5", 'line 2: "two 3" is neither a row of numbers nor a setting'),
        ("turn no\npieces: I2\n1 2", 'line 1: "turn no" is neither'),
        ("pieces: I2\n1 2\n\npieces: L3\n5 6", "line 4: the board's rows are in two parts"),
        ("pieces: I2\n1 2\n3 4\n\n5 6\n7 8", "line 5: the board's rows are in two parts"),
        ("2026,,\n,,\npieces: I2,,\n1,2,3", "line 3: the board's rows are in two parts"),
        ("pieces: L3\n314\n159", "part the numbers with spaces"),
        ("pieces: I2\n1,000\n2,000", "could be a fraction or thousands"),
        ('{"board": [[1, 2]], "pieces": [[[0, 0], [1, 0]]]}', "a row of the piece"),
        ("pieces: I2\n\tA\tB\n1\t4\t5", 'not "A"'),
        ("pieces: I2\n#REF!\t2\n4\t5", "line 2: is this a comment, or a row"),
        ('{"board": [[1, 2.5]], "pieces": "I2"}', r"board\[0\]\[1\]: expected a whole number"),
        ('{"board": [[1, true]], "pieces": "I2"}', "whole number"),
        ('{"board": [[1, 1e30]], "pieces": "I2"}', "too large"),
        ("pieces: I3\n1 99999 99999 99999", "under piece A at 1,0 2,0 3,0 is too large for the solver"),
        ("pieces: I2\n" + "1 " * 21, "21 columns, which is over the limit of 20"),
        ("pieces: 81*I1\n1 1", "limit of 80"),
        ("pieces: L\n1 1", "add its size, as in L3 or L4 or L5"),
        ("pieces: X./.X\n1 1", "not joined edge to edge"),
        ('{"board": [[1]], "pieces": ["XX", "X."]}', "one piece or several"),
        ('{"board": [[1]], "pieces": "I1", "rotate": false}', '"rotate" belongs in "turn"'),
        ("pieces: I1\nrotate: no\n1 2", "line 2: unknown value"),
        ("1,2\n3,4", "the pieces are missing"),
        ('{"board": [[null]], "pieces": "I1"}', "no numbers"),
    ],
)
def test_a_bad_board_names_its_place_and_cause(text, message):
    with pytest.raises(PuzzleError, match=message):
        list(loads(text))


def test_large_numbers_that_no_piece_can_cover_together_are_allowed():
    assert from_record({"board": [[10**9, None, 10**9, 2]], "pieces": "I2"}).bound == 10**18
