"""Where lines with the same regions are one solution, every command takes them so."""

import json
from itertools import islice

import pytest
from oracles import baseline
from samples.random_panels import random_panel
from samples.rule_cases import line, panel

from puzzlesmith.generators import audit, prune, repair
from puzzlesmith.puzzles import dumps, from_record, strip, to_record
from puzzlesmith.solvers import Model, explain, grade, hint, score_reply, solutions, to_entry, verify

# The squares fix the regions, and the line may draw their border in either direction.
TWO_WAYS = panel("""
unique: regions
+ -      + -      + -      +
| .      | #black | #white |
+ -      + -      + -      +
| #black | #white | .      |
S -      + -      + -      E
""")
WAYS = [line(TWO_WAYS, "0,4 UURRDLDRR"), line(TWO_WAYS, "0,4 RURURDD")]


def partitions(board, most):
    """Return how many ways the solutions cut the cells, or None if there are too many lines to tell."""
    lines = list(islice(baseline.solutions(board), most))
    return None if len(lines) == most else len({frozenset(map(frozenset, board.regions(each))) for each in lines})


@pytest.mark.parametrize(("engine", "seeds", "most"), [("sat", range(400), 100), ("cpsat", range(80), 30)])
def test_the_engines_count_partitions_as_the_baseline_does(engine, seeds, most):
    fewer_than_lines = 0
    for seed in seeds:
        if (count := partitions(board := random_panel(seed), most)) is not None:
            report = verify(board, engine=engine, max_solutions=most, timeout=None, unique="regions")
            assert (report.count, report.count_exact, report.unique) == (count, True, "regions"), f"seed {seed}"
            fewer_than_lines += count < baseline.count(board)
    assert fewer_than_lines > len(seeds) / 10


def test_the_verdict_is_in_the_terms_asked_for(run):
    text = dumps(TWO_WAYS, "text")
    assert panel(text) == TWO_WAYS == panel(dumps(TWO_WAYS)) != panel(text.replace("unique: regions", ""))
    assert run("verify", "-", stdin=text).stdout.endswith(": unique (up to regions)\n")
    assert (
        json.loads(run("verify", "-", "--unique", "line", "--json", "--max-solutions", 9, stdin=text).stdout)["count"]
        == 2
    )
    assert verify(TWO_WAYS.with_unique("line"), unique="regions").verdict == "unique"
    assert len(list(solutions(TWO_WAYS))) == 1 and strip(TWO_WAYS).unique == "regions"


def test_a_users_own_key_of_that_name_is_still_theirs():
    record = to_record(TWO_WAYS) | {"unique": True, "unique_id": 7}
    assert from_record(record).unique == "line" and to_record(from_record(record)) == record


def test_either_line_is_right_for_the_scorer_and_the_model():
    entry = to_entry(TWO_WAYS, trace=True)
    assert "Any line that keeps every rule is right." in entry["question"]
    assert [score_reply("Answer: " + " ".join(way), entry) for way in WAYS] == [1, 1]
    with Model(TWO_WAYS) as model:
        assert model.rival(WAYS[0]) is None
        assert TWO_WAYS.regions(model.rival(WAYS[0], without=[0])) != TWO_WAYS.regions(WAYS[0])


def test_hints_lead_along_either_line_and_the_free_choice_costs_nothing():
    for way in WAYS:
        assert all(hint(TWO_WAYS, way[:length]).steps for length in range(len(way)))
        assert hint(TWO_WAYS, way).solved
    assert explain(TWO_WAYS).steps[-1].text.startswith("More than one way is right from here.")
    assert grade(TWO_WAYS).grade == "easy"


def test_it_is_pruned_repaired_audited_and_proved(tmp_path):
    (tmp_path / "p.jsonl").write_text(dumps(item := prune(TWO_WAYS)))
    (finding,) = audit(tmp_path / "p.jsonl", proofs=tmp_path)
    assert finding.passed and {"unique", "certificate", "proof"} <= set(finding.checked)
    assert repair(TWO_WAYS)[0].edits == ()
    assert verify(repair(TWO_WAYS.keeping_clues([0, 1]))[0].puzzle).verdict == "unique"

    record = to_record(item)
    record["certificate"]["rivals"][0]["answer"] = next(way for way in WAYS if way != item.solution)
    for forged, code in (record, "rival-false"), (to_record(item) | {"unique": "line"}, "not-unique"):
        (tmp_path / "p.jsonl").write_text(json.dumps(forged))
        assert [fault.code for each in audit(tmp_path / "p.jsonl") for fault in each.faults] == [code]
