"""The named techniques of panels: where each fires, where it must not, and that every step is true."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from oracles import reasons
from samples.random_panels import random_panel
from samples.rule_cases import panel

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import Fact, PuzzleError, dumps
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.solvers import explain, hint, to_entry
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.encoding import disabling
from puzzlesmith.solvers.tutor.technique_names import FOR_PANELS
from puzzlesmith.solvers.witness.encoding import PanelEncoding
from puzzlesmith.solvers.witness.tutor import techniques
from puzzlesmith.solvers.witness.tutor.board import first_board
from puzzlesmith.solvers.witness.tutor.givens import Given
from puzzlesmith.solvers.witness.tutor.track import Track


def board_of(*rows, header=""):
    """Return a panel from the bottom left to the top right, with these rows of cells."""
    cells = [f"| {' | '.join(row.split())} |" for row in rows]
    nodes = " - ".join("+" * (len(rows[0].split()) + 1))
    inner = f"\n{nodes}\n".join(cells)
    return panel(f"{header}{nodes[:-1]}E\n{inner}\nS{nodes[1:]}")


def facts(words):
    """Return the facts in "1,0 -2,1": the line takes the first edge and avoids the second."""
    return [Fact("line", word.lstrip("-"), word[0] != "-") for word in words.split()]


def found_by(technique, board, known):
    with disabling(PanelEncoding, board, Budget()) as encoding:
        track = Track(encoding)
    position = first_board(track, known)
    finders = (finder for name, finder in techniques.Techniques(track, Budget()).named if name == technique)
    inferences = [each for finder in finders for each in finder(position, track.everything)]
    return {
        fact for each in inferences if each.technique == technique for fact in track.facts_of(each.drawn, each.crossed)
    }


EMPTY = board_of(". . .", ". . .", ". . .")
TWO_DOORS = "E - + - E\n| . | . |\n+ - + - +\n| . | . |\nS - + - S"

# Each has a fact, a position in which the technique finds it, and one nearly the same in which it does not follow.
POSITIONS = {
    "mirror": ("-1,0", (panel(f"witness\nsymmetry: x\n{TWO_DOORS}"), ""), (panel(TWO_DOORS), "")),
    "given": ("1,0", (panel("+ o E\n| . |\nS - +"), ""), (panel("+ o E\n| ! |\nS - +"), "")),
    "separate-colors": ("4,1", (board_of("#red . #blue"), "-2,1"), (board_of("#red . #red"), "-2,1")),
    "only-way": ("1,4", (EMPTY, "0,5 -0,3"), (EMPTY, "0,5")),
    "dead-end": ("-3,2", (EMPTY, "-2,1 -1,2 -2,3"), (EMPTY, "-2,1 -1,2")),
    "triangle-count": (
        "-3,4",
        (board_of(". . .", ". ^1 .", ". . ."), "3,2"),
        (board_of(". . .", ". ^2 .", ". . ."), "3,2 -2,3"),
    ),
    "no-loop": ("-3,4", (EMPTY, "3,2 2,3 4,3"), (EMPTY, "3,2 2,3")),
    "corner-triangles": ("1,0", (board_of("^3 . .", ". . ."), ""), (board_of("^2 . .", ". . ."), "")),
    "border-colors": (
        "3,0",
        (board_of("#red . #blue", ". . ."), "-1,0 -5,0"),
        (board_of("#red . #red", ". . ."), "-1,0 -5,0"),
    ),
    "star-mates": (
        "-2,1",
        (board_of("*red . *red", ". . ."), "1,2"),
        (board_of("*red . *red", ". . ."), ""),
    ),
    "area": ("4,1", (board_of("[XX] . .", ". . ."), "-2,1"), (board_of("[XXX] . .", ". . ."), "-2,1")),
    "neighbor-triangles": (
        "4,3",
        (board_of(". . . .", ". ^3 ^3 .", ". . . ."), ""),
        (board_of(". . . .", ". ^2 ^2 .", ". . . ."), ""),
    ),
    "way-out": (
        "-3,2",
        (board_of(". . .", "#blue #red #blue", ". #blue ."), ""),
        (board_of(". . .", "#blue #red #red", ". #blue ."), ""),
    ),
    "cut-off": ("-1,0", (EMPTY, "-3,0 -3,2 -2,3 -0,3"), (EMPTY, "-3,2 -2,3")),
    "two-sides": ("2,1", (EMPTY, "-0,1 3,0"), (EMPTY, "3,0")),
    "piece-places": (
        "4,1",
        (board_of("[XX/XX] . .", ". . .", ". . ."), ""),
        (board_of("[XX/XX] . .", ". . .", "[X] . ."), ""),
    ),
    "parity": (
        "-4,1",
        (board_of("*red . *red", ". . ."), "-2,1"),
        (board_of("*red . *red", "*red . *red"), "-2,1"),
    ),
}


@pytest.mark.parametrize("technique", FOR_PANELS[:-2])
def test_a_technique_fires_where_it_should_and_not_otherwise(technique):
    words, *positions = POSITIONS[technique]
    (fact,) = facts(words)
    for fires, (board, known) in zip((True, False), positions, strict=True):
        clues = range(len(board.clues))
        assert reasons.is_possible(board, clues, facts(known))
        assert reasons.is_possible(board, clues, [*facts(known), fact.denied()]) != fires
        assert (fact in found_by(technique, board, facts(known))) == fires


def test_the_line_crosses_each_row_of_a_pillar_an_odd_number_of_times():
    pillar = panel("witness\npillar: yes\nE - + - + -\n| . | . | .\n+ - + - + -\n| . | . | .\nS - + - + -")
    assert Fact("line", "4,3") in found_by("parity", pillar, facts("0,3 2,3"))
    assert not found_by("parity", pillar, facts("0,3"))


def test_the_line_may_touch_a_border_that_bends_inward_without_running_along_it():
    whole = board_of(". #red .", ". . #blue")
    board = replace(whole, board=replace(whole.board, missing={"5,0", "6,1"}), ends=("2,4",))
    known = facts("-3,0 -4,1")
    assert reasons.is_possible(board, (0, 1), [*known, Fact("line", "5,2", False)])
    assert not found_by("border-colors", board, known)


def test_brute_force_confirms_every_step_of_every_argument():
    arguments = 0
    for board in [
        *map(random_panel, range(400, 600)),
        *(i.puzzle for i in generate("witness", count=15, seed=4, size=3)),
    ]:
        steps = explain(board).steps
        assert not reasons.unfounded(board, steps), board
        arguments += sum(bool(step.argument) for step in steps)
    assert arguments > 20


def test_a_false_step_is_never_shown(monkeypatch):
    monkeypatch.setattr(Given, "clues", lambda self: ())
    with pytest.raises(SolverFault, match="does not follow"):
        explain(panel("+ o E\n| . |\nS - +"))


def test_arguments_are_short_and_search_is_rare_and_says_so():
    steps = [step for item in generate("witness", count=30, seed=1) for step in explain(item).steps]
    searches = [step for step in steps if step.technique == "search"]
    assert 0 < len(searches) < 0.03 * len(steps) and all("no simple argument" in step.text for step in searches)
    for step in steps:
        assert (1 <= len(step.argument) <= 8) == (step.technique == "cases") == step.text.startswith("Suppose that")
        assert all(inner.text in step.text for inner in step.argument)
        ElementTree.fromstring(step.svg())


def test_a_trace_names_places_as_a_person_would():
    board = board_of("^3 #red", ". #blue")
    assert [step.text for step in explain(board).steps[:2]] == [
        "The red square (3,1) and the blue square (3,3) cannot share a region. So the line runs between them (3,2).",
        "For its count, the triangle of 3 (1,1) must have at least one of the two sides at its bottom-right corner"
        " (2,2). The line comes there from outside the cell and cannot branch, so it takes at most one of them. So the"
        " line takes its top and left sides (1,0 0,1), and avoids the left side of the bottom-right cell (2,3).",
    ]


def test_every_place_in_a_trace_is_on_the_board():
    for item in generate("witness", count=4, seed=1, pillar=True):
        places = set(re.findall(r"\d+,\d+", to_entry(item, trace=True)["trace"]))
        assert places and places <= set(item.puzzle.geometry.names)


def test_hints_come_in_three_strengths(run, tmp_path):
    board = board_of("^3 #red", ". #blue")
    (where,), why, move = (hint(board, "0,4 0,2", strength=each).steps for each in ("where", "why", "move"))
    assert where.text == "Look at the red square (3,1) and the blue square (3,3)." and where.clues == (1, 2)
    assert not where.facts and not why[-1].facts and not why[-1].consequences and "So the line" not in why[-1].text
    assert move[0].text.startswith(why[-1].text) and Fact("line", "0,1") in move[-1].facts
    assert len({step.svg() for step in (where, move[-1])}) == 2
    (tmp_path / "panel.json").write_text(dumps(board))
    printed = run("explain", tmp_path / "panel.json", "--answer", "0,4 0,2", "--strength", "where").stdout
    assert where.text in printed and "◆" not in printed
    with pytest.raises(PuzzleError, match="strength"):
        hint(board, strength="strong")
