"""Puzzles that people made. The benchmarks run all of them; these take a share, to stay quick."""

from itertools import islice

import pytest
from oracles.corpus_checks import disagrees
from oracles.riddle_checks import agrees
from samples import corpus
from samples.records import assert_round_trips

from puzzlesmith.puzzles import dumps, load, loads
from puzzlesmith.solvers import solutions, verify

pytestmark = pytest.mark.usefixtures("corpus_folder")

PANEL_CASES = {
    "last-region": (1, 1),
    "turned-piece-empty-corner": (1, 1),
    "negative-overhang": (1, 3),
    "line-inside-piece": (0, 8),
    "three-stars-one-eliminator": (2, 0),
    "idle-eliminator": (0, 0),
    "empty-3x3": (184, 184),
}


def test_the_checker_accepts_every_listed_line():
    cases = list(corpus.site_cases())
    assert len(cases) == 2999
    assert [case.panel.id for case in cases if case.line and case.panel.check(case.line)] == []


@pytest.mark.parametrize(("engine", "step"), [("sat", 3), ("cpsat", 60)])
def test_verdicts_and_counts_agree(engine, step):
    cases = [case for case in corpus.site_cases() if case.count and (engine == "sat" or case.count < 9)][::step]
    reports = [verify(case.panel, engine=engine, max_solutions=200, timeout=None) for case in cases]
    assert [report.count for report in reports] == [case.count for case in cases]
    assert all(report.count_exact for report in reports)


def test_solutions_lists_as_many_different_lines_as_the_corpus_counts():
    for case in [case for case in corpus.site_cases() if case.count][1::6]:
        lines = list(solutions(case.panel, timeout=None))
        assert len(lines) == len(set(lines)) == case.count, case.panel.id


def test_windmill_verdicts_agree():
    cases = list(corpus.windmill_cases())
    assert len(cases) == 1795
    listed = [case for case in cases if case.verdict]
    assert [case.panel.id for case in listed if disagrees(case, verify(case.panel, timeout=None))] == []


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_panel_cases_under_both_rule_sets(corpus_folder, engine):
    counts = {}
    for rules in "witnesspuzzles", "windmill":
        for board in load(corpus_folder / "panel-cases.jsonl", rules=rules):
            counts[board.id] = (
                *counts.get(board.id, ()),
                verify(board, engine=engine, max_solutions=200).count,
            )
    assert counts == PANEL_CASES


@pytest.mark.parametrize(("engine", "step"), [("sat", 1), ("cpsat", 5)])
def test_riddles_get_the_listed_verdict_and_the_published_answer(engine, step):
    cases = list(corpus.riddle_cases())
    assert len(cases) == 437
    assert [riddle.id for riddle, row in cases[::step] if not agrees(riddle, row, engine)] == []
    assert all(next(loads(dumps(riddle, "text"))) == riddle for riddle, _ in cases[::step])


def test_panels_survive_each_format_that_can_hold_them():
    for case in islice(corpus.site_cases(), 0, None, 7):
        assert {"puzzlesmith", "witnesspuzzles", "text"} <= assert_round_trips(case.panel)
    for case in islice(corpus.windmill_cases(), 0, None, 7):
        assert {"puzzlesmith", "windmill", "text"} <= assert_round_trips(case.panel)


def test_the_games_own_panels_are_solvable_under_its_rules(corpus_folder):
    panels = islice(load(corpus_folder / "windmill.txt", rules="game"), 195)
    assert [verify(panel, timeout=None).solvable for panel in panels] == [True] * 195
