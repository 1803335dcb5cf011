"""The plain checker, rule by rule."""

import json

import pytest
from oracles import baseline
from samples.rule_cases import CASES, EXPORT, exported, faults_text, line, panel

from puzzlesmith.puzzles import PuzzleError, from_record
from puzzlesmith.solvers import verify

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule[:60])

SMALL = """
+ - + - E
| . | . |
S - + - +
"""


@each_case
def test_checker_accepts_and_rejects(case):
    board = case.panel
    assert case.accept or case.reject
    for moves in case.accept:
        assert board.check(line(board, moves)) == [], moves
    for moves, faults in case.reject.items():
        assert faults_text(board.check(line(board, moves))) == sorted(faults.split("; ")), moves


@each_case
@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_engines_count_what_the_checker_accepts(case, engine):
    report = verify(case.panel, max_solutions=500, engine=engine)
    assert (report.count, report.count_exact) == (baseline.count(case.panel), True)


def test_exported_cases_are_current_and_stand_alone():
    assert EXPORT.read_text() == exported(), "run tests/samples/rule_cases.py"
    for entry in json.loads(EXPORT.read_text()):
        board = from_record(entry["panel"])
        assert not any(board.check(places) for places in entry["accept"])
        assert all(board.check(each["line"]) for each in entry["reject"])


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ([], "line-empty"),
        (["0,2", "4,0"], "line-jumps 0,2 4,0"),
        (["0,2", "1,1"], "line-off-track 1,1"),
        (["0,2", "-2,2"], "line-off-track -2,2"),
    ],
)
def test_places_that_make_no_line(answer, fault):
    assert faults_text(panel(SMALL).check(answer)) == [fault]


@pytest.mark.parametrize(
    "answer",
    [
        "0,2 0,0 2,0 4,0",
        "(0, 2) -> (0, 0) -> (2, 0) -> (4, 0)",
        "0,2;0,0;2,0;4,0",
        [[0, 2], [0, 0], [2, 0], [4, 0]],
        ["0,2", "0,1", "0,0", "1,0", "2,0", "3,0", "4,0"],
    ],
)
def test_an_answer_as_people_write_it(answer):
    assert panel(SMALL).check(answer) == []


def test_an_answer_that_is_no_places_is_bad_input():
    with pytest.raises(PuzzleError, match="expected places"):
        panel(SMALL).check("round the top")


def test_a_drawing_passes_if_it_does_with_either_line_held():
    board = panel("""
        symmetry: x
        E - + - + - E
        y . | . | . |
        S - + - + - S
        """)
    assert board.check("0,2 0,0") == board.check("6,2 6,0") == []
    report = verify(board)
    assert (report.verdict, report.solutions) == ("unique", (("6,2", "6,0"),))


def test_a_line_is_not_turned_round_to_end_where_the_two_lines_meet():
    board = panel("""
        symmetry: x
        +  - SE - +
        |  . |  . |
        SE - +  - +
        """)
    assert ("2,0", "0,0", "0,2") in verify(board, max_solutions=9).solutions + tuple(baseline.solutions(board))
    assert verify(board, max_solutions=9).count == baseline.count(board) == 3


def test_a_negative_that_laps_a_pillar_is_still_one_negative_at_an_edge():
    board = panel("""
        pillar: yes
        +     -      + -
        | -[X.X/X.X] | [X/X]
        E     S      + o
        |   [X/X]    | .
        +     -      + -
        """)
    assert [fault.code for fault in board.check("1,2 2,2 3,2 0,2")] == ["pieces-misfit"]
    assert verify(board).verdict == "unsolvable"


def test_two_edges_between_the_same_nodes_are_told_apart():
    board = panel("""
        pillar: yes
        + . + .
        . . . .
        S - E o
        """)
    assert verify(board).solutions == (("0,2", "3,2", "2,2"),)
    assert faults_text(board.check("0,2 2,2")) == ["dot-missed 3,2"]
