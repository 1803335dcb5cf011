"""Each format reads what it should, and a conversion keeps the panel or refuses."""

import base64
import json
import pickle
from dataclasses import replace

import jsonschema
import pytest
from oracles import baseline
from samples.random_panels import random_panel
from samples.records import LINE, SCHEMA, TWO_SQUARES, assert_round_trips, site_grid
from samples.rule_cases import panel

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import PuzzleError, dumps, from_record, loads, to_record
from puzzlesmith.puzzles.witness import (
    Break,
    Dot,
    Grid,
    Negative,
    Panel,
    Piece,
    Rules,
    Star,
    Triangle,
)


def test_random_panels_round_trip_and_play_the_same():
    held = set()
    for seed in range(500):
        board = random_panel(seed)
        formats = assert_round_trips(board)
        held |= formats
        assert panel(dumps(board)) == board == pickle.loads(pickle.dumps(board))
        for format in formats & {"witnesspuzzles", "windmill"}:
            assert baseline.count(panel(dumps(board, format))) == baseline.count(board), (seed, format)
    assert len(held) == 4


def test_records_fit_the_schema():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    validator.check_schema(SCHEMA)
    made = [item.puzzle for item in generate("witness", count=20, seed=1)]
    made += [item.puzzle for item in generate("witness", seed=1, around=replace(TWO_SQUARES, clues=[Dot("2,0")]))]
    for board in made + [random_panel(seed) for seed in range(150)]:
        validator.validate(json.loads(dumps(board)))
    assert not validator.is_valid(to_record(TWO_SQUARES) | {"clues": [{"kind": "star", "at": "1,1"}]})


def test_a_hand_made_record_needs_only_the_familys_keys():
    record = {key: to_record(TWO_SQUARES)[key] for key in ("board", "starts", "ends", "clues")}
    assert from_record(record) == TWO_SQUARES


def test_a_record_keeps_its_labels_and_the_users_own_keys():
    record = to_record(TWO_SQUARES) | {"id": "a", "notes": "b", "solution": ["0,2"], "level": {"world": 3}}
    assert to_record(from_record(record)) == record


def test_other_rules_drop_what_was_proved_under_the_old_ones():
    (item,) = generate("witness", seed=1)
    assert "certificate" in next(loads(dumps(item.puzzle), rules="witnesspuzzles")).extras
    assert next(loads(dumps(item.puzzle), rules="windmill")).extras == {}


@pytest.mark.parametrize("empty", [None, False, "top", {}, {"type": "nonce"}, {"line": 0, "dir": None}])
def test_the_sites_empty_cells(empty):
    assert from_record({"grid": site_grid(p11=empty)}).clues == ()


def test_the_sites_elements():
    board = from_record(
        {
            "name": "mine",
            "grid": site_grid(
                p11={"type": "poly", "color": "yellow", "polyshape": 0b10011 << 5 | 1 << 20},
                p31={"type": "ylop", "color": "blue", "polyshape": 3, "rot": "all"},
                p10=LINE | {"gap": True, "color": 0},
                p21=LINE | {"gap": 2},
                p22=LINE | {"dot": 4},
            ),
            "settings": {"PRECISE_POLYOMINOS": False, "FLASH_FOR_ERRORS": True},
        }
    )
    piece, negative = Piece("1,1", ["XX", "X."], True), Negative("3,1", ["X", "X"], True)
    assert board.clues == (Break("1,0"), piece, negative, Dot("2,2", "invisible"))
    assert (board.id, board.board.missing, board.rules) == ("mine", {"2,1"}, Rules(line_through_pieces=True))


@pytest.mark.parametrize(
    "tips",
    [
        {"start": {"x": 0, "y": 2}, "end": {"x": 4, "y": 0, "dir": "top"}},
        {"startPoints": [{"x": 0, "y": 2}], "endPoints": [{"x": 4, "y": 0, "dir": "top"}]},
    ],
)
def test_the_sites_older_json(tips):
    grid = [[False] * 3 for _ in range(5)]
    board = from_record({"grid": grid, "dots": [{"x": 2, "y": 0}], "gaps": [{"x": 2, "y": 1}], **tips})
    assert board == Panel(Grid(2, 1), ["0,2"], ["4,0"], [Dot("2,0"), Break("2,1")], exits=[("4,0", "top")])


@pytest.mark.parametrize("setting", ["CUSTOM_MECHANICS", "FAT_STARTPOINTS"])
def test_the_sites_other_mechanics_are_refused_by_name(setting):
    with pytest.raises(PuzzleError, match=setting):
        from_record({"grid": site_grid(), "settings": {setting: True}})


@pytest.mark.parametrize("gap", ["", "\n    "])
def test_a_saved_page(gap):
    name = 'it\'s "é" \\ 🙂'
    literal = json.dumps(dumps(replace(TWO_SQUARES, id=name), "witnesspuzzles"))
    page = f"<!DOCTYPE html>\n<script>\nvar puzzle = Puzzle.deserialize({gap}{literal})\n</script>"
    assert (panel(page), panel(page).id) == (TWO_SQUARES, name)


def windmill_code(*entities, width=3):
    data = bytes([8, width]) + b"".join(bytes([18, len(each), *each]) for each in entities)
    return base64.urlsafe_b64encode(data).decode() + "_0"


@pytest.mark.parametrize(
    "wrap",
    ["{}", "https://example.org/build/{}", "  https://example.org/#{}/ ", '"{}",', "my panel: {}"],
)
@pytest.mark.parametrize("padding", ["=", "", "%3D"])
def test_a_windmill_code_or_link(wrap, padding):
    code = windmill_code([8, 3], [40, 3], [8, 11], [8, 5], [], [8, 6], [8, 4, 26, 4, 8, 0, 16, 2])
    assert "=" in code
    board = panel(wrap.format(code.replace("=", padding)))
    assert (board.starts, board.ends, board.exits) == (("0,0",), ("2,2",), (("2,2", "bottom"),))
    assert board.clues == (Triangle("1,1", 1), Break("2,1"), Dot("1,2"))
    assert to_record(board)["rules"] == "windmill/1"


def test_a_missing_windmill_node_takes_its_edges():
    assert panel(windmill_code([8, 1], [8, 5], [8, 3], [40, 5], [8, 4])).board.missing == {"1,0", "0,1"}


def test_no_cut_of_a_windmill_code_reads_as_a_panel():
    code = dumps(TWO_SQUARES, "windmill")
    for end in range(1, len(code)):
        with pytest.raises(PuzzleError):
            panel(code[:end])


@pytest.mark.parametrize(
    ("format", "changes", "lost"),
    [
        ("windmill", {"board": Grid(3, 1, pillar=True)}, "the pillar"),
        ("windmill", {"clues": [Star("1,1", "purple")]}, 'the color of the star at 1,1, "purple"'),
        ("windmill", {"clues": [Dot("1,0", "blue")]}, "the color of the dot at 1,0"),
        ("windmill", {"clues": [Dot("0,2")]}, "the dot at 0,2"),
        ("windmill", {"clues": [Negative("1,1", ["X"])]}, "shapeless_zero, negatives_overhang"),
        (
            "witnesspuzzles",
            {"clues": [Piece("1,1", ["XXXXX"])]},
            "the piece at 1,1, which is larger than 4x4",
        ),
        (
            "witnesspuzzles",
            {"clues": [Negative("1,1", ["X"])], "rules": Rules(negatives_overhang=True)},
            "overhang",
        ),
        ("text", {"clues": [Star("1,1", "sky blue")]}, "not one word"),
    ],
)
def test_a_conversion_says_what_it_would_lose(format, changes, lost):
    with pytest.raises(PuzzleError, match=f"the {format} format would lose .*{lost}"):
        dumps(replace(TWO_SQUARES, **changes), format)


def test_the_text_form_as_people_type_it():
    first, second = loads("""
        # two panels
        Witness Two Squares
        Notes: one
        notes: two
        Solution: 0,2 2,2 2,0 4,0

        +\t---\t+\t---\te
        |   #Black  |  #WHITE  |
        s   -o-     +   -      +  # the bottom row

        witness
        +  - +   -     E
        | ^^ | [x/x]~:Red |
        S  - +   -     +
        """)
    assert (first, first.id, first.notes) == (TWO_SQUARES, "Two Squares", "one\ntwo")
    assert first.solution == ("0,2", "2,2", "2,0", "4,0")
    assert second.clues == (Triangle("1,1", 2), Piece("3,1", ["X", "X"], True, "red"))
    assert second.source == "<text>:12"
