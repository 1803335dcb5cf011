"""An audit passes what the generators make, and fails every kind of tampering."""

import io
import json
from functools import cache

import dratify
import pytest

from puzzlesmith.generators import audit, generate
from puzzlesmith.puzzles import dumps, from_record
from puzzlesmith.solvers import proofs
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.witness.symbols.breaks import BreakEncoding


@cache
def line(family, **options):
    return dumps(list(generate(family, count=2, seed=1, **options))[-1].puzzle)


def findings(*records, **how):
    text = "\n".join(each if isinstance(each, str) else json.dumps(each) for each in records)
    return list(audit(io.StringIO(text), **how))


def codes(record, *, forged=True, **how):
    """A forger would work out the new fingerprint too."""
    if forged:
        record["fingerprint"] = from_record(record).fingerprint
    (finding,) = findings(record, **how)
    assert finding.passed == (not finding.faults)
    return {fault.code for fault in finding.faults}


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("witness", {}),
        ("witness", {"symbols": "dots,stars,pieces,negatives,eliminators"}),
        ("witness", {"symmetry": "xy", "pillar": True}),
        ("witness", {"around": "examples/sketch.txt", "difficulty": "easy"}),
        ("riddle", {"room": True}),
        ("riddle", {"sets": 3, "difficulty": "easy"}),
        ("riddle", {"layout": "5x1", "fewest": True}),
        ("polyomino", {"size": 4, "ramp": True}),
        ("polyomino", {"size": 4, "naive": True}),
    ],
)
def test_generated_puzzles_pass(family, options, tmp_path):
    found = findings(*(dumps(item.puzzle) for item in generate(family, count=5, seed=2, **options)), proofs=tmp_path)
    assert [(each.passed, each.faults) for each in found] == [(True, ())] * 5
    assert {"solution", "unique", "fingerprint", "certificate"} <= set(found[0].checked)
    assert len(list(tmp_path.iterdir())) == 10 * (family != "polyomino")


@pytest.mark.parametrize("family", ["witness", "riddle"])
def test_tampering_fails(family):
    def record():
        return json.loads(line(family, symbols="dots,breaks") if family == "witness" else line(family))

    changed, cut, padded, false, own, bare, short = (record() for _ in range(7))
    changed["solution"] = changed["certificate"]["rivals"][0]["answer"]
    assert codes(changed) == {"solution-wrong"}
    cut["clues"].pop()
    cut.pop("inscriptions", None)
    assert codes(cut) == {"not-unique"}
    first = padded["solution"][0]
    padded["clues"].append(
        {"kind": "dot", "at": first} if family == "witness" else {"kind": "same_pad", "of": [first[0], "#1"]}
    )
    assert "fingerprint-stale" in codes(padded, forged=False) and "clue-unproved" in codes(padded)
    rivals = false["certificate"]["rivals"]
    rivals[0]["answer"] = rivals[1]["answer"]
    own["certificate"]["rivals"][0]["answer"] = own["solution"]
    assert codes(false) == codes(own) == {"rival-false"}
    short["certificate"]["rivals"][0]["answer"] = None
    assert codes(short) == {"rival-false", "clue-unproved"}
    del bare["certificate"]
    assert codes(bare) == {"record-malformed"}
    assert [[fault.code for fault in each.faults] for each in findings(record(), record())] == [[], ["puzzle-repeated"]]


def test_a_decorative_pair_of_stars_fails_though_neither_can_go_alone():
    record = {
        "board": {"width": 2, "height": 1}, "starts": ["0,0"], "ends": ["4,0"], "solution": ["0,0", "2,0", "4,0"],
        "clues": [{"kind": "break", "at": "1,2"}, {"kind": "break", "at": "3,2"}],
        "certificate": {"minimal": "irredundant-but-fixed", "fixed": [0, 1], "rivals": []},
    }  # fmt: skip
    assert codes(record) == set()
    record["clues"] += [{"kind": "star", "at": at, "color": "red"} for at in ("1,1", "3,1")]
    record["certificate"]["rivals"] = [{"without": [position], "answer": None} for position in (2, 3)]
    assert codes(record) == {"clue-unproved"}


@pytest.mark.parametrize(
    ("key", "value", "code"),
    [
        ("best", 1, "best-false"),
        ("bound", 1, "bound-false"),
        ("lure", None, "lure-false"),
        ("lure", {"after": 0, "cells": ["0,0"]}, "lure-false"),
        ("lure", 7, "record-malformed"),
    ],
)
def test_a_number_puzzles_false_claims_fail(key, value, code):
    record = json.loads(line("polyomino", size=4))
    record["certificate"][key] = value
    assert codes(record) == {code}


def test_a_placement_that_is_not_the_best_fails():
    record = json.loads(line("polyomino", size=4))
    record["solution"][0] = []
    assert codes(record) == {"solution-wrong"}


def test_false_grades_and_false_fewest_fail():
    record = json.loads(line("riddle", difficulty="hard"))
    record["difficulty"]["grade"] = "easy"
    assert codes(record) == {"difficulty-false"}
    record = json.loads(line("riddle", layout="3x1", difficulty="easy"))
    record["clues"].append({"kind": "different_pad", "of": [record["solution"][0][0], "#2"]})
    record["certificate"] |= {"minimal": "irredundant-at-grade", "easing": [[len(record["clues"]) - 1]]}
    assert "easing-false" in codes(record)
    record = json.loads(line("riddle", layout="3x3"))
    vocabulary = json.loads(line("riddle", layout="3x3", fewest=True))["certificate"]["vocabulary"]
    record["certificate"] |= {"minimal": "fewest", "vocabulary": vocabulary}
    assert codes(record) == {"fewest-false"}
    record["certificate"]["vocabulary"] = {"kinds": ["same_pad"], "pads_in": ["same_pad"]}
    assert codes(record) == {"fewest-false"}
    for family in "witness", "polyomino":
        record = json.loads(line(family, size=4))
        record["certificate"]["minimal"] = "fewest"
        assert codes(record) == {"record-malformed"}


def test_a_generated_room_must_bring_its_pushes():
    record = json.loads(line("riddle", room=True))
    record["room"]["pushes"] = []
    assert codes(record) == {"room-unproved"}


def test_proofs_are_checked_as_they_stand(tmp_path):
    record = json.loads(line("witness", size=6, symbols="squares,triangles")) | {"id": "../up"}
    assert codes(record, proofs=tmp_path) == set()
    formula, proof = tmp_path / "up.cnf", tmp_path / "up.drat"
    whole = proof.read_text()
    assert dratify.check_proof(dratify.parse_dimacs(formula.read_text()), whole).ok
    for damaged in whole[: len(whole) // 2], whole[:-2], "", "0\n", "99999999999 0\n0\n", "\x00":
        proof.write_text(damaged)
        assert codes(record, proofs=tmp_path) == {"proof-rejected"} and proof.read_text() == damaged
    proof.write_text("0\n")
    formula.write_text("p cnf 1 2\n1 0\n-1 0\n")
    assert codes(record, proofs=tmp_path) == {"formula-differs"}
    assert codes(record, proofs=tmp_path, force=True) == set() and proof.read_text() == whole


def test_no_formula_is_written_for_a_second_answer_or_from_clauses_that_are_too_strong(monkeypatch, tmp_path):
    puzzle = from_record(json.loads(line("witness", symbols="dots,breaks")))
    assert proofs.formula(puzzle.keeping_clues(()), puzzle.solution, Budget()) is None
    monkeypatch.setattr(
        BreakEncoding,
        "add_clauses",
        lambda _, regions, clues: regions.sat.add([-regions.line.own[puzzle.start_spots[0]]]),
    )
    with pytest.raises(RuntimeError, match="rule out a solution"):
        proofs.formula(puzzle, puzzle.solution, Budget())


def test_the_command(run, tmp_path):
    good, twin = line("riddle"), json.dumps(json.loads(line("riddle", level=2)) | {"id": "RIDDLE-1-1"})
    done = run("audit", "-", "--proofs", "out", "-j", 2, stdin=f"{good}\n{twin}")
    assert (
        done.returncode == 0 and "2 puzzles: 2 passed" in done.stderr and len(list((tmp_path / "out").iterdir())) == 4
    )
    assert run("audit", "-", stdin=f"{good}\n{good}").returncode == 1
    assert run("audit", "-", "--timeout", 0, stdin=good).returncode == 3
    broken = run("audit", "-", "--json", stdin=f'{{"family": "riddle"}}\n{good}')
    assert broken.returncode == 2 and [json.loads(each)["passed"] for each in broken.stdout.splitlines()] == [
        False,
        True,
    ]
