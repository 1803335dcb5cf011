"""A series keeps its promises, and a lesson corners the wrong guesses at its rule."""

import json
from itertools import groupby
from pathlib import Path

import pytest
from oracles import baseline
from oracles.layouts import false_claims, series_flaws
from samples.rule_cases import line, panel

from puzzlesmith.generators import RequestError, audit, campaign, generate
from puzzlesmith.puzzles import dumps, strip, to_record
from puzzlesmith.puzzles.witness.guesses import BY_RULE, GUESSES, pleases


def rows(items):
    return [list(row) for _, row in groupby(items, lambda item: item.puzzle.extras.get("series", {}).get("name"))]


def codes(records, folder):
    (folder / "p.jsonl").write_text("\n".join(map(json.dumps, records)))
    return [fault.code for finding in audit(folder / "p.jsonl") for fault in finding.faults]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"symbols": "stars", "size": 4},
        {"pattern": "any", "symbols": "triangles"},
        {"fill": True, "unique": "regions"},
        {"symmetry": "xy", "size": 4},
        {"pillar": True},
        {"difficulty": "easy"},
        {"size": (4, 3), "symbols": "dots", "starts": "border"},
    ],
    ids=str,
)
def test_series_keep_their_promises(options):
    items = list(generate("witness", count=6, seed=1, series=4, **{"size": 3} | options))
    assert list(map(len, rows(items))) == [4, 2]
    assert [flaw for row in rows(items) for flaw in series_flaws(row)] == []
    assert list(false_claims(items[-1])) == [] == list(false_claims(items[3]))


def test_a_series_is_the_same_however_it_is_made(run, tmp_path):
    options = {"seed": 4, "size": 3, "series": 3}
    lines = [dumps(item) for item in generate("witness", count=7, **options)]
    assert [dumps(item) for item in generate("witness", count=7, jobs=2, **options)] == lines
    assert [dumps(item) for item in generate("witness", count=1, start=4, **options)] == lines[4:5]
    assert [dumps(item) for item in generate("witness", count=None, **options)] == lines[:3]
    (tmp_path / "p.jsonl").write_text("\n".join(lines[:4]) + "\n")
    run("generate", "witness", "--size", 3, "--series", 3, "--count", 7, "--resume", "-o", "p.jsonl")
    assert (tmp_path / "p.jsonl").read_text().splitlines() == lines


def test_a_series_with_a_taken_panel_is_passed_over_whole():
    first, second = rows(generate("witness", count=6, seed=1, size=3, series=3))
    assert list(generate("witness", count=3, seed=1, size=3, series=3, exclude=first[1])) == second
    assert strip(first[1]).extras["series"] == first[1].puzzle.extras["series"]


def test_an_audit_catches_a_false_series(tmp_path):
    first, second = rows(generate("witness", count=6, seed=1, size=3, series=3, starts="0,6", ends="6,0"))
    one, two = map(to_record, first[:2])
    assert codes([one, two], tmp_path) == codes([two], tmp_path) == []
    assert codes([one, to_record(second[1]) | {"series": two["series"]}], tmp_path) == ["series-false"]
    assert "series-false" in codes([one, one | {"series": two["series"]}], tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"series": 0}, "series: expected a whole number from 1"),
        ({"series": 3, "ramp": True}, "ramp: it would break up each series"),
        ({"teach": "strs"}, 'did you mean "stars"'),
        ({"teach": "stars,dots"}, "one rule"),
        ({"teach": "stars", "symbols": "dots"}, "must include stars"),
    ],
)
def test_a_bad_series_is_refused(options, message):
    with pytest.raises(RequestError, match=message):
        generate("witness", **options)


def is_stuck(words, board):
    return not any(pleases(GUESSES[words], board, each) for each in baseline.solutions(board))


@pytest.mark.parametrize("rule", BY_RULE)
def test_a_lesson_refutes_every_guess_at_its_rule(rule):
    items = list(generate("witness", count=None, seed=2, teach=rule))
    assert len(items) >= 2 and list(series_flaws(items)) == []
    cornered = {words: item.puzzle for item in items for words in item.certificate.get("corners", ())}
    tempted = {entry["guess"] for item in items for entry in item.certificate.get("tempts", ())}
    own = {guess.words: guess for guess in BY_RULE[rule]}
    assert {*cornered, *tempted} == own.keys() and tempted == {words for words in own if own[words].is_lax}
    assert all(is_stuck(words, board) for words, board in cornered.items())


def test_an_audit_catches_a_false_lesson(tmp_path):
    first = to_record(next(generate("witness", seed=2, teach="breaks")))
    assert codes([first], tmp_path) == []
    tempts = [{"guess": "a star needs at least one mate", "line": first["solution"]}]
    for claim, code in (
        ({"corners": ["the line never turns away from the end"]}, "guess-not-cornered"),
        ({"tempts": tempts}, "guess-not-tempted"),
    ):
        assert codes([first | {"certificate": first["certificate"] | claim}], tmp_path) == [code]


@pytest.fixture(scope="module")
def tutorial():
    return list(campaign(Path(__file__).parents[2] / "examples" / "tutorial.toml"))


@pytest.mark.xdist_group("tutorial")
def test_the_tutorial_brings_in_one_rule_at_a_time(tutorial):
    known, firsts = set(), []
    for item in tutorial:
        panel = item.puzzle
        rules = {clue.kind for clue in panel.clues} | {panel.symmetry and "symmetry", panel.board.pillar and "pillar"}
        new = set(filter(None, rules)) - known
        assert len(new) <= 1 and not panel.notes
        firsts += [panel.board.width * panel.board.height] * len(new)
        known |= new
    assert len(known) == 10 and max(firsts) <= 9 and len(rules) >= 7


@pytest.mark.xdist_group("tutorial")
def test_a_player_who_holds_any_guess_is_stuck_somewhere_in_the_tutorial(tutorial):
    cornering = {words: item.puzzle for item in tutorial for words in item.certificate.get("corners", ())}
    assert cornering.keys() == GUESSES.keys() and all(is_stuck(words, board) for words, board in cornering.items())


def row_of(*cells):
    return panel(
        "\n".join([" - ".join("+" * len(cells)) + " - E", f"| {' | '.join(cells)} |", "S" + " - +" * len(cells)])
    )


# Each has a line that pleases the guess, and one that does not.
@pytest.mark.parametrize(
    ("words", "cells", "pleasing", "displeasing"),
    [
        ("the line never turns away from the end", ". . .", "RURR", "URDRUR"),
        ("squares of one color must all share a region", "#red #red #blue", "RRUR", "URDRUR"),
        ("each square needs a region of its own", "#red #red #blue", "URDRUR", "RRUR"),
        ("only squares side by side must be parted", "#red . #blue #red", "RRRUR", "RURRR"),
        ("stars of one color must all share a region", "*red *red *blue *blue", "RRURR", "RURRR"),
        ("a region holds two stars or none", "*red *blue .", "RRUR", "RURR"),
        ("a star needs at least one mate", "*red *red *red", "RRRU", "RURR"),
        ("triangles count corners", "^2 .", "RRU", "RUR"),
        ("triangles count their region's cells", "^1 .", "RUR", "RRU"),
        ("a triangle's edges must be joined", "^2 . .", "RURR", "RRRU"),
        ("triangles give the least number of edges", "^2 . .", "URDRRU", "RRRU"),
        ("each piece needs a region of its own", "[X] [X] .", "URDRUR", "RRUR"),
        ("pieces may always turn", "[X/X] . .", "RRUR", "RURR"),
        ("only a piece's area matters", "[X./XX] . .", "RRRU", "RURR"),
        ("a negative is one more piece", "[X] -[X] .", "RRUR", "RURR"),
        ("an eliminator does nothing", "! ^1 .", "RRRU", "RRUR"),
        ("an eliminator removes only what is beside it", "^3 . ! ^3", "URDRRRU", "URRRDRU"),
    ],
)
def test_a_guess_means_what_it_says(words, cells, pleasing, displeasing):
    board = row_of(*cells.split())
    assert [pleases(GUESSES[words], board, line(board, f"0,2 {way}")) for way in (pleasing, displeasing)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("words", "cells", "way"),
    [
        ("a star pairs only with a star", "*red #red", "RRU"),
        ("a star's mate must be beside it", "*red . *red", "RRRU"),
        ("pieces never turn", "[X/X]~ .", "RRU"),
        ("a piece must cover its own cell", "[XX] [X] .", "RRRU"),
        ("a negative cancels only its own shape", "[XXX] -[X] .", "RRUR"),
        ("a star needs at least one mate", "*red *red *red !", "RRRRU"),
        ("pieces may always turn", "[X/X] !", "RRU"),
    ],
)
def test_a_true_solution_can_displease_a_guess(words, cells, way):
    board = row_of(*cells.split())
    assert board.check(answer := line(board, f"0,2 {way}")) == [] and not pleases(GUESSES[words], board, answer)
