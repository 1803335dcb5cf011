"""Files as people save them read like clean ones, and bad ones get an error that says where."""

import gzip
import io
import json
import random
import sys

import pytest
from samples.records import TWO_SQUARES, site_grid

from puzzlesmith.puzzles import PuzzleError, dumps, load, scan, to_record

RECORD = to_record(TWO_SQUARES)
LINE = json.dumps(RECORD)
PRETTY = json.dumps(RECORD, indent=2)
CLEAN = {
    "lines": f"{LINE}\n{LINE}\n",
    "array": json.dumps([RECORD, RECORD]),
    "pretty array": json.dumps([RECORD, RECORD], indent=1),
    "pretty objects": f"{PRETTY}\n{PRETTY}",
    "site": (dumps(TWO_SQUARES, "witnesspuzzles") + "\n") * 2,
    "windmill": (dumps(TWO_SQUARES, "windmill") + "\n") * 2,
    "text": (dumps(TWO_SQUARES, "text") + "\n") * 2,
}
SAVED = {
    "plain": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "  \n\n")).encode(),
    "no last newline": lambda text: text.strip().encode(),
    "comment": lambda text: ("# caf\xe9\n" + text).encode("cp1252"),
    "markdown fence": lambda text: f"```json\n{text}\n```\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
}


def scanned(data):
    return list(scan(io.BytesIO(data if isinstance(data, bytes) else data.encode())))


def outline(data):
    return [(found.source[7:], getattr(found, "cause", "ok")[:21]) for found in scanned(data)]


@pytest.mark.parametrize("format", CLEAN)
@pytest.mark.parametrize("saved", SAVED)
def test_however_it_was_saved(format, saved):
    assert [board.clues for board in scanned(SAVED[saved](CLEAN[format]))] == [TWO_SQUARES.clues] * 2


@pytest.mark.parametrize(
    "text",
    [
        LINE.upper(),
        LINE.replace("square", "\uff53quare").replace("black", "Black."),
        LINE.replace('"0,2"', '" 0, 2 "'),
        LINE.replace('["0,2"]', "[[0, 2]]"),
        LINE.replace('"width": 2', '"width": "2"').replace('"height": 1', '"height": 1.0'),
        PRETTY.replace('"1,2"\n', '"1,2", // the dot\n').replace("  ]\n}", "  ],\n  /* a\n note */\n}"),
    ],
)
def test_however_it_was_typed(text):
    assert scanned(text) == [TWO_SQUARES]


def test_a_remark_on_a_clue_is_kept_in_the_notes():
    (board,) = scanned(LINE.replace('"dot"', '"dot", "Comment": "the way in"'))
    assert (board, board.notes) == (TWO_SQUARES, "clues[2]: the way in")


def changed(**changes):
    return json.dumps(RECORD | changes)


def clue(**fields):
    return changed(clues=[{"kind": "dot", "at": "0,0"}, fields])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "<text>: the file is empty"),
        ("[]", "the file is empty"),
        ("hello", ':1: this is no puzzle format that we read: it starts with "hello"'),
        (b"\x89PNG\r\n\x1a\n\0\0", "no puzzle format"),
        ("<html></html>", "this page holds no panel"),
        (LINE[:-20], ":1: the record is cut off"),
        ("\n" + PRETTY[:-20], ":2: the record is cut off"),
        (gzip.compress(LINE.encode())[:-30], "the compressed file is cut off"),
        (PRETTY.replace('"witness",', '"witness"'), "bad JSON at line 4, column 3: expected ','"),
        ("[" * 100_000, "nested over the limit of 32"),
        ('{"a":' * 33 + "1" + "}" * 33, "nested over the limit of 32"),
        (changed(notes="x" * 5_000_000), "over the limit of 4 MB"),
        (changed(notes="é" * 2_200_000).encode().decode("unicode_escape"), "over the limit of 4 MB"),
        (changed(notes=[0] * 3_000_000), "over the limit of 4 MB"),
        (LINE.replace("2,", "2" * 5000 + ",", 1), "too many digits"),
        (LINE.replace("2,", "NaN,", 1), "NaN is not a JSON value"),
        (LINE.replace("{", '{"clues": [], ', 1), 'the key "clues" is given twice'),
        (changed(Clues=[]), 'the key "clues" is given twice'),
        (clue(kind="dot", at="2,0", AT="4,0"), 'clues[1]: the key "at" is given twice'),
        ("[7]", "expected a puzzle"),
        ('{"hello": 1}', "not a puzzle"),
        (changed(format="puzzlesmith/2"), "upgrade Puzzlesmith"),
        (changed(rules="windmill/2"), "upgrade Puzzlesmith"),
        (changed(family="witnes"), 'family: unknown value "witnes"; did you mean "witness"?'),
        (LINE.replace('"clues"', '"clue"'), 'unknown key "clue"; did you mean "clues"?'),
        (changed(starts=[]), "the panel has no start"),
        (changed(ends=["1,1"]), "ends: the end at 1,1 is in a cell"),
        (changed(board={"width": 41, "height": 41}), "41x41 cells is over the limit of 40x40"),
        (changed(board={"width": 2.5, "height": 1}), "board.width: expected a whole number, not 2.5"),
        (changed(board={"width": 2, "height": 1, "missing": ["2,2"]}), '"2,2" is not an edge'),
        (changed(board={"width": 2, "height": 1, "missing": ["1,2"]}), "the dot at 1,2 is on a missing edge"),
        (
            changed(board={"nodes": [[0, 0], [1, 0]], "edges": [[0, 1]], "cells": [[0]]}),
            "board.cells[0]: a cell",
        ),
        (changed(symmetry="shift"), "must flip x, y or both"),
        (changed(solution=["0,2", 5]), "solution[1]: expected a place"),
        (clue(kind="hexagon", at="1,1"), 'clues[1].kind: unknown value "hexagon"'),
        (clue(kind="star", at="1,1"), "clues[1].color: is missing"),
        (clue(kind="star", at="1,1", colour="red"), 'clues[1]: unknown key "colour"; did you mean "color"?'),
        (clue(kind="star", at="2,2", color="red"), "clues[1]: a star belongs on a cell, but 2,2 is a node"),
        (clue(kind="dot", at="9,9"), 'clues[1]: "9,9" is not a place on this board'),
        (clue(kind="dot", at="0,0"), "0,0 already has a dot"),
        (clue(kind="triangle", at="1,1", count=5), "counts 1 to 4 edges, not 5"),
        (clue(kind="piece", at="1,1", shape=["XO"]), 'clues[1]: a shape\'s rows hold only "X" and "."'),
        (json.dumps({"grid": [*site_grid(), [None]]}), "grid[5]: the grid is ragged"),
        (json.dumps({"grid": site_grid()[:4]}), "4 columns and 3 rows"),
        (json.dumps({"grid": site_grid(p11={"type": "arrow"})}), 'grid[1][1].type: unknown value "arrow"'),
        (json.dumps({"grid": site_grid(p02={})}), "the panel has no start"),
        ("+ - E\n| |\nS - +", "line 2: the first row has 3 words, but this has 2"),
        ("+-+-E\n|-|-|\nS-+-+", "line 1, word 1: expected a node: + S E o b y or i, with a space on each side"),
        ("witness\nS---E", "expected a node"),
        ("+ - E\n#red | .\nS - +", "line 2, word 1: expected an edge"),
        ("+ - E\n| . |\nS - +\n\n+ - E\n| . |\nS - +", "line 5: a row is missing, or else a new panel"),
        (changed(pillar=True), '"pillar" belongs in "board"'),
        (changed(symbols=[]), '"symbols" belongs in "clues"'),
        ("+ - E\n| # |\nS - +", 'line 2, word 2: "#" needs a color'),
        ("witness\nsymetry: x\n+ - E\n| . |\nS - +", 'line 2: unknown value "symetry"'),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_bad_input(data, message):
    (error,) = scanned(data)
    assert isinstance(error, PuzzleError)
    assert message in str(error)


def test_one_bad_record_never_stops_the_rest():
    """However a line is cut, the lines after it are read and keep their numbers."""
    for end in range(1, len(LINE)):
        assert outline(f"{LINE}\n{LINE[:end]}\n{LINE}\n{LINE}\n") == [
            ("1", "ok"),
            ("2", "the record is cut off"),
            ("3", "ok"),
            ("4", "ok"),
        ], LINE[:end]


def test_an_oversized_line_does_not_stop_the_rest():
    found = outline(f"{changed(notes='x' * 9_000_000)}\n{LINE}\n")
    assert found == [("1", "this record is over t"), ("2", "ok")]


def test_a_bad_record_in_a_typed_list_does_not_stop_the_rest():
    text = (
        json.dumps([RECORD] * 3, indent=2)
        .replace('"witness",', '"witness"', 2)
        .replace('"witness"\n', '"witness",\n', 1)
    )
    assert [cause[:8] for _, cause in outline(text)] == ["ok", "bad JSON", "ok"]


@pytest.mark.parametrize("bad", ['{"a": 1, "a": 2}', '{"a": NaN}', '{"a": ' + "[" * 40 + "]" * 40 + "}", "7"])
def test_a_refused_record_in_a_one_line_list_does_not_stop_the_rest(bad):
    assert [cause == "ok" for _, cause in outline(f"[{bad}, {LINE}]")] == [False, True]


@pytest.mark.parametrize("between", [" ", ", ", ";", '", "', " and "])
def test_each_windmill_code_on_a_line_is_read(between):
    assert outline(between.join(CLEAN["windmill"].split())) == [("1", "ok")] * 2


def test_a_setting_above_the_heading_counts():
    (board,) = scanned("My panels\nsymmetry: x\nwitness one\nE - + - E\n| . | . |\nS - + - S")
    assert (board.id, board.symmetry) == ("one", "x")


def test_a_list_that_never_ends_is_cut_off():
    assert outline(f"[{LINE},\n{LINE}") == [("1", "ok"), ("2", "ok"), ("2", "the file is cut off: ")]


def test_a_list_larger_than_a_record_may_be_on_one_line():
    assert len([*load(io.BytesIO(json.dumps([RECORD | {"notes": "x" * 700_001}] * 14).encode()))]) == 14


def test_loading_is_lazy_and_leaves_a_stream_open():
    stream = io.BytesIO(f"{LINE}\n".encode() * 10_000 + b"{")
    assert next(load(stream)) == TWO_SQUARES
    assert stream.tell() < 100_000


def test_a_file_that_cannot_be_read(tmp_path):
    for path in tmp_path / "absent.json", tmp_path:
        with pytest.raises(PuzzleError, match="cannot be read"):
            list(load(path))


@pytest.mark.parametrize("format", CLEAN)
def test_damage_gives_errors_and_never_a_crash(format):
    rng, data, outcomes = random.Random(1), CLEAN[format].encode(), set()
    for _ in range(400):
        at = rng.randrange(len(data))
        patch = rng.choice([b"", b"[", b"{}", b'"', b"null", b"-1", b"\xff", b"\n", b"9", b"A", data[at - 9 : at]])
        outcomes.update(type(found).__name__ for found in scanned(data[:at] + patch + data[at + rng.randrange(4) :]))
    assert outcomes == {"Panel", "PuzzleError"}


@pytest.mark.skipif(sys.platform == "win32", reason="it tells a hang by a signal")
def test_no_reader_crashes_on_spoiled_files():
    from trials import spoiled_files

    tried, found = spoiled_files.crashes(8, seed=1)
    assert len(tried) > 15 and not found


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_an_accent_far_into_a_file_is_read(tmp_path, encoding):
    last = json.dumps(RECORD | {"notes": "Café “noir”"}, ensure_ascii=False)
    (file := tmp_path / "pack.jsonl").write_text(f"{LINE}\n" * 1000 + last, encoding)
    assert list(load(file))[-1].notes == "Café “noir”"
