"""Judging replies: their status, the reason, partial credit, and the summary."""

import json
import random
from collections import Counter
from itertools import combinations

import pytest
from samples import replies
from scipy.stats import binomtest

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.solvers import judge_reply, score_reply, to_entry
from puzzlesmith.solvers.accuracy import pass_at, wilson_interval

(PANEL,) = loads("witness squares\n+ - + - E\n| #black | #white |\nS o + - +")
HOUSES = Riddle(
    "2x1",
    [["Ann", "Bo"], ["milk", "tea"]],
    [Clue("west_of", ("Bo", "Ann")), Clue("same_pad", ("Ann", "milk"))],
    id="houses",
)
STALE = NumberPuzzle("1 2 9 8", "XX", solution="AA..", id="stale")


@pytest.fixture(scope="module")
def questions():
    return list(replies.questions(2))


def test_each_reply_that_was_once_misjudged_gets_its_score(cases):
    for case in map(json.loads, (cases / "replies.jsonl").read_text().splitlines()):
        assert score_reply(case["reply"], case["puzzle"]) == case["score"], case["reply"]


def test_two_thousand_replies_in_varied_prose_get_their_status(questions):
    rng, seen = random.Random(1), Counter()
    for entry, wrong in questions * 50:
        pair = entry["answer"], rng.choice(wrong)
        for status, (answer, other) in ("right", pair), ("wrong", pair[::-1]):
            reply = replies.wrapped(answer, other, rng)
            assert judge_reply(reply, entry).status == status, reply
            seen[status] += 1
    assert seen == {"right": 1000, "wrong": 1000}


def test_no_list_of_guesses_scores(questions):
    for entry, wrong in questions:
        for guesses in replies.GUESSES:
            for pair in (entry["answer"], wrong[0]), (wrong[0], entry["answer"]):
                assert judge_reply(reply := guesses.format(*pair), entry).status == "ambiguous", reply


@pytest.mark.parametrize(
    ("puzzle", "reply", "status", "codes", "credit"),
    [
        (PANEL, "Answer: R U R", "right", [], 1),
        (PANEL, '{"path": [{"y": 2, "x": 0}, {"y": 2, "x": 2}, {"y": 0, "x": 2}, {"y": 0, "x": 4}]}', "right", [], 1),
        (PANEL, "Answer: right 2, up", "wrong", ["squares-clash"], 1 / 5),
        (PANEL, "Answer: RU", "wrong", ["line-end"], 2 / 3),
        (PANEL, "Answer: 0,2 4,0 2,2", "wrong", ["line-jumps"], 0),
        (PANEL, "You have the right idea, but I give up.", "no-answer", [], 0),
        (
            HOUSES,
            '[{"drink": "milk", "name": "Ann", "house": 2}, {"drink": "tea", "name": "Bo", "house": 1}]',
            "right",
            [],
            1,
        ),
        (HOUSES, '{"answer": {"Ann": 2, "Bo": 1, "milk": 2, "tea": 1}}', "right", [], 1),
        (HOUSES, "Answer: Bo, Ann; milk, tea", "wrong", ["clue-false"], 1 / 3),
        (HOUSES, "1. Bo is west of Ann.\n2. Ann has milk, and so on.\n3. Ann", "no-answer", [], 0),
        (STALE, "Answer: ..AA/....", "no-answer", [], 0),
        (STALE, "Answer: .AA.", "wrong", ["not-best"], 18 / 72),
        (STALE, "Answer: A.A.", "wrong", ["piece-unknown"], 0),
    ],
)
def test_a_judgement_says_why(puzzle, reply, status, codes, credit):
    found = judge_reply(reply, puzzle)
    assert (found.status, sorted({fault.code for fault in found.faults})) == (status, codes)
    assert found.credit == pytest.approx(credit, abs=1e-4) and (found.answer is None) == (status == "no-answer")


def test_strict_takes_only_the_form_that_is_asked_for(questions):
    for entry, wrong in questions:
        for reply, status in [
            (f"Some thoughts: {wrong[0]}\nAnswer: {entry['answer']}\n", "right"),
            (f"Answer: {wrong[0]}", "wrong"),
            (f"**Answer:** {entry['answer']}", "no-answer"),
            (f"Answer: {entry['answer']}\nDone.", "no-answer"),
            (f"Answer: {entry['answer']} or {wrong[0]}", "no-answer"),
        ]:
            assert judge_reply(reply, entry, strict=True).status == status, reply
    for form, scores in ("places", [1, 0]), ("moves", [0, 1]):
        entry = to_entry(PANEL, answers=form)
        assert [score_reply(f"Answer: {text}", entry, strict=True) for text in ("0,2 2,2 2,0 4,0", "RUR")] == scores


def test_a_spent_time_limit_is_no_verdict(run, tmp_path):
    (item,) = generate("polyomino", seed=1, size="5x5")
    with pytest.raises(TimeoutError):
        judge_reply(answer := item.puzzle.answer_text(item.solution), item, timeout=0)
    (tmp_path / "p.jsonl").write_text(dumps(item))
    done = run("score", "p.jsonl", "-", "--json", "--timeout", 0, stdin=json.dumps(answer))
    assert (done.returncode, json.loads(done.stdout)["status"]) == (3, "unknown")


def test_the_statistics_are_the_textbooks():
    for right, count in (0, 7), (3, 10), (200, 200):
        assert wilson_interval(right / count, count) == pytest.approx(
            binomtest(right, count).proportion_ci(method="wilson")
        )
    draws = list(combinations([1, 1, 0, 0, 0, 0, 0], 3))
    assert pass_at(3, 7, 2) == pytest.approx(sum(map(any, draws)) / len(draws))


def test_the_summary_counts_each_question_once_and_groups_them(run, tmp_path):
    (tmp_path / "d.jsonl").write_text("\n".join(json.dumps(to_entry(each)) for each in (PANEL, HOUSES)))
    given = [("squares", text) for text in ("RUR", "URR", "no", "RUR or URR")] + [("houses", "Bo, Ann; tea, milk")] * 2
    lines = "\n".join(json.dumps({"id": name, "reply": f"Answer: {text}"}) for name, text in given)
    done = run("score", "d.jsonl", "-", "--summary", "s.json", stdin=lines)
    summary = json.loads((tmp_path / "s.json").read_text())
    assert (summary["accuracy"], summary["pass_at"]) == (0.625, {"1": 0.625, "2": 0.75})
    assert summary["statuses"] == {"right": 3, "wrong": 1, "no-answer": 1, "ambiguous": 1}
    assert {name: own["accuracy"] for name, own in summary["size"].items()} == {"riddle 2x2": 1, "witness 2x1": 0.25}
    assert list(summary["rule"]) == ["riddle same_pad", "riddle west_of", "witness dot", "witness square"]
    assert summary["grade"]["easy"]["questions"] == 2
    assert "pass@2 75.0%" in done.stderr and "squares: wrong (" in done.stdout
