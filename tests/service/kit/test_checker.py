"""The JavaScript checker, in Node. `benchmarks/playing.py` compares the two checkers at length."""

import gzip
import json

import pytest
from browsing import NUMBERS
from oracles import two_checkers
from samples import corpus, random_answers
from samples.rule_cases import CASES

from puzzlesmith.puzzles import dumps
from puzzlesmith.puzzles.witness.rule_sets import RULE_SETS
from puzzlesmith.solvers.players_copy import players_copy


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    return two_checkers.write_module(tmp_path_factory.mktemp("kit"))


def evaluated(module, expression):
    """Return the value of JavaScript that uses the module as `kit`, or its error."""
    script = f"""import * as kit from "{module.as_uri()}";
        let value;
        try {{ value = {expression}; }} catch (error) {{ value = String(error); }}
        console.log(JSON.stringify(value));"""
    return json.loads(two_checkers.node("--input-type=module", stdin=script))


def test_the_checkers_agree_on_every_rule_case_under_every_rule_set(module):
    trials = [
        (case.panel.with_rules(rules), list(map(case.panel.read_answer, [*case.accept, *case.reject])))
        for case in CASES
        for rules in ("", *RULE_SETS)
    ]
    assert two_checkers.compare(module, trials).differences == []


@pytest.mark.parametrize("sort", random_answers.SORTS)
def test_the_checkers_agree_on_random_answers(module, sort):
    found = two_checkers.compare(module, random_answers.trials(sort, 60 if "panels" in sort else 8))
    assert found.differences == [] and found.codes["right"] < found.answers


@pytest.mark.usefixtures("corpus_folder")
def test_the_checkers_agree_on_the_corpus_lines(module):
    found = two_checkers.compare(module, [(case.panel, [case.line]) for case in corpus.site_cases() if case.line])
    assert found.differences == [] and found.answers > 100


def test_a_planted_slip_is_noticed(module, tmp_path):
    (wrong := tmp_path / "wrong.mjs").write_text(
        module.read_text("utf-8").replace('"line-end"', '"line-start"'), "utf-8"
    )
    assert two_checkers.compare(wrong, random_answers.trials("panels", 20)).differences


def test_a_number_puzzle_is_solved_only_at_its_target(module):
    record, best = dumps(players_copy(NUMBERS, 10)), json.dumps(NUMBERS.solution)
    low = json.dumps([NUMBERS.solution[0], []])
    asked = f"[{best}, {low}].map((answer) => [kit.score({record}, answer), kit.isSolved({record}, answer)])"
    assert evaluated(module, asked) == [[185, True], [5, False]]
    assert "no score to reach" in evaluated(module, f"kit.isSolved({dumps(NUMBERS)}, {best})")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("check(null, [])", "the record: expected an object"),
        ('check({family: "latin"}, [])', "family: expected one of witness"),
        ('check({family: "witness", format: "puzzlesmith/2"}, [])', "format: expected one of puzzlesmith/1"),
        ('check({family: "witness", board: {width: 1e9, height: 1}}, [])', "board.width: expected a whole number"),
        (f"check({dumps(NUMBERS)}, 7)", "answer: expected a list"),
        ('readPack("{}\\nnonsense")', "line 2: expected a puzzle's record"),
    ],
)
def test_bad_input_is_refused_by_its_field(module, call, message):
    assert evaluated(module, f"kit.{call}").startswith(f"PuzzleError: {message}")


def test_the_module_is_under_60_kb_gzipped(module):
    assert len(gzip.compress(module.read_bytes(), 6)) < 60_000
