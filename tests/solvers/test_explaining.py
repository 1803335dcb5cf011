"""Reasons, explanations, hints and grades, each checked by trying every answer."""

import json
import random
from dataclasses import replace
from itertools import combinations
from statistics import mean
from xml.etree import ElementTree

import pytest
from oracles import every_placement, reasons
from samples.random_panels import moved, odd_panels, random_panel
from samples.random_riddles import random_riddle, turned
from samples.rule_cases import panel

from puzzlesmith.generators import RequestError, generate
from puzzlesmith.puzzles import Fact, PuzzleError, dumps, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.registry import family_of
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.checker import faults_as_held
from puzzlesmith.solvers import explain, grade, hint, verify
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.riddle.encoding import RiddleEncoding
from puzzlesmith.solvers.tutor import deducer
from puzzlesmith.solvers.tutor.clue_tutor import ClueTutor

FROG = Riddle(
    "2x2",
    [["frog", "owl", "bat", "elk"]],
    [Clue("same_pad", ("frog", "#1")), Clue("opposite", ("frog", "owl")), Clue("same_row", ("frog", "bat"))],
)
CORNER = panel("""
+ - + - E
| #black | #white |
S o + - +
""")
LURED = NumberPuzzle("5 9 9 5", "2*I2")


def small_puzzles():
    return [*map(random_panel, range(400)), *map(random_riddle, range(80)), *odd_panels()]


def test_muting_a_clue_never_rules_out_a_line():
    for seed in range(300):
        board, draw = random_panel(seed), random.Random(seed)
        order = draw.sample(range(len(board.clues)), len(board.clues))
        for answer, _ in reasons.every_answer(board)[:40]:
            passes = [not board.faults_of_enabled(answer, order[:count]) for count in range(len(order) + 1)]
            assert passes == sorted(passes, reverse=True) and passes[0] and passes[-1] == (not board.check(answer))


def test_each_reason_is_true():
    verdicts = []
    for puzzle in small_puzzles():
        report = verify(puzzle, why=True)
        verdicts.append(report.verdict)
        ElementTree.fromstring(report.svg(puzzle))
        family_of(puzzle).overlay_text(puzzle, report.overlay(puzzle), True)
        if report.verdict == "unsolvable":
            assert reasons.is_minimal_conflict(puzzle, report.conflict), puzzle
        elif report.verdict == "multiple":
            first, second = (set(family_of(puzzle).facts(puzzle, each)) for each in report.solutions)
            assert list(map(set, report.differences)) == [first - second, second - first]
        else:
            for clue in range(len(puzzle.clues)):
                fewer = replace(puzzle, clues=puzzle.clues[:clue] + puzzle.clues[clue + 1 :])
                left = [answer for answer, _ in reasons.every_answer(puzzle) if not fewer.check(answer)]
                spare = bool(left) and set(left) <= puzzle.equal_answers(report.solutions[0])
                assert spare == (clue in report.spare), puzzle
    assert min(map(verdicts.count, ("unique", "multiple", "unsolvable"))) > 30


def test_a_muted_symbol_still_counts_for_a_star():
    board = panel("S - + - + - +\n| *red | #red | #red |\n+ - + - + - E".replace("| #red | #red", "x #red x #red"))
    assert [board.clues[clue].kind for clue in verify(board, why=True).conflict] == ["star", "break"]


def test_stars_that_are_only_decoration_are_a_spare_group():
    report = verify(panel("+ - + - E\n| *red x *red |\nS x + - +"), why=True)
    assert report.spare_groups == ((0, 2),)


@pytest.mark.parametrize("most", [deducer.MAX_CLUES, 0])
def test_each_step_follows_and_the_steps_reach_all_that_is_forced(most, monkeypatch):
    monkeypatch.setattr(deducer, "MAX_CLUES", most)
    made = generate("witness", count=6, seed=most, size=3), generate("riddle", count=3, seed=most, level=3)
    for puzzle in small_puzzles()[most % 2 :: 8] + [item.puzzle for items in made for item in items]:
        told = explain(puzzle)
        if told.verdict != "unsolvable":
            assert not reasons.unfounded(puzzle, told.steps), puzzle
            known = [fact for step in told.steps for fact in step.facts + step.consequences]
            forced = frozenset.intersection(*reasons.fitting(puzzle, range(len(puzzle.clues))))
            assert frozenset.intersection(*reasons.fitting(puzzle, (), known)) == forced, puzzle
            assert all(
                not step.text.endswith(" .") and ElementTree.fromstring(step.svg()) is not None for step in told.steps
            )


def test_a_step_that_needs_a_look_ahead_has_the_fewest_clues_that_any_could():
    sizes = set()
    for item in generate("riddle", count=25, seed=3, layout="5x1", kinds="adjacent,not_adjacent,between,west_of"):
        known = []
        for step in ClueTutor(RiddleEncoding).steps(item.puzzle, item.solution, Budget()):
            if step.technique == "search" and step.clues:
                sizes.add(len(step.clues))
                for fewer in combinations(range(len(item.puzzle.clues)), len(step.clues) - 1):
                    answers = list(reasons.fitting(item.puzzle, fewer, known))
                    assert len(frozenset.union(*answers)) == 25 - sum(not fact.holds for fact in known)
            known += step.facts + step.consequences
    assert sizes >= {1, 2}


def test_hints_lead_to_the_solution_and_name_the_first_wrong_move():
    for seed, item in enumerate(generate("witness", count=25, seed=5, size=3)):
        board, line = item.puzzle, item.solution
        for length in range(len(line)):
            told, made = hint(board, line[:length]), family_of(board).moves(board, line[:length])
            assert not told.wrong and not reasons.unfounded(board, told.steps, made)
            following = family_of(board).moves(board, line[: max(length, 1) + 1])[-1]
            assert following in told.steps[-1].facts + told.steps[-1].consequences
        assert hint(board, line).solved
        other = random.Random(seed).choice([answer for answer, _ in reasons.every_answer(board) if answer != line])
        moves, right = family_of(board).moves(board, other), family_of(board).facts(board, line)
        told = hint(board, other)
        assert told.wrong == next(move for move in moves if move not in right and move.what != "start")
        assert not reasons.unfounded(board, told.steps, moves[: moves.index(told.wrong)])


def test_hints_for_a_riddle():
    assert hint(FROG).steps[0].text == "Clue 1: “The frog is on pad 1.”"
    assert hint(FROG, "frog, ?, bat").wrong == Fact("bat", "#3")
    assert hint(FROG, [["frog", None, None, "owl"]]).steps[-1].facts == (Fact("bat", "#2"),)
    assert hint(FROG, [Fact("owl", "#4", False)]).wrong == Fact("owl", "#4", False)
    assert hint(FROG, "frog, frog").wrong == Fact("frog", "#2")
    assert hint(FROG, "frog, bat, elk, owl").solved
    assert hint(replace(FROG, clues=FROG.clues[:2]), "frog, ?, ?, owl").summary.endswith("no next move is forced.")
    with pytest.raises(PuzzleError, match='did you mean "frog"'):
        hint(FROG, "frogg")


def test_a_line_that_does_not_begin_at_a_start_is_wrong():
    assert hint(CORNER, "2,0 4,0").wrong == Fact("start", "2,0")
    assert hint(CORNER, "4,0 2,0").wrong == Fact("start", "4,0")
    assert hint(CORNER, "0,2 0,0").steps[0].clues == (2,)


def test_a_line_is_right_so_far_exactly_when_it_begins_a_solution():
    for seed in range(300):
        board, draw = random_panel(seed), random.Random(seed)
        paths = [board.drawing_of(answer).path for answer, _ in reasons.every_answer(board)]
        right = [path for path in paths if not faults_as_held(board, path, board.marks)]
        for path in draw.sample(paths, min(len(paths), 3)) if right else ():
            part = path[: draw.choice([2, 3, 6, len(path), len(path)])]
            told = hint(board, [board.geometry.names[spot] for spot in part])
            assert (told.wrong is None) == any(each[: len(part)] == part for each in right), seed


def test_a_number_puzzle_says_why_greedy_play_loses():
    first, second = explain(LURED).steps
    assert first.rival == (Fact("A", "1,0 2,0"),) and first.text.endswith("only 81, not 90.") and not second.rival
    assert hint(LURED, ".AA.").wrong == Fact("A", "1,0 2,0")
    assert hint(LURED, "AA..").steps[0].facts == (Fact("B", "2,0 3,0"),)
    assert hint(LURED, "AABB").solved
    for seed in range(60):
        puzzle = every_placement.random_puzzle(seed, 10)
        steps = explain(puzzle).steps
        assert puzzle.score([fact.at for step in steps for fact in step.facts]) == every_placement.best(puzzle)[0]


def test_a_grade_ignores_turning_names_and_order():
    def quarter(board):
        height, symmetry = board.board.height, {"x": "y", "y": "x"}.get(board.symmetry, board.symmetry)
        grid = Grid(height, board.board.width)
        return moved(board, lambda x, y: (2 * height - y, x), grid, lambda x, y: (-y, x), symmetry)

    panels = [item.puzzle for item in generate("witness", count=12, seed=1, size=(5, 4))]
    panels += [item.puzzle for item in generate("witness", count=3, seed=1, symmetry="x")]
    panels += [item.puzzle for item in generate("witness", count=3, seed=1, symbols="dots,squares,eliminators")]
    assert [grade(quarter(each)) for each in panels] == list(map(grade, panels))
    riddles = [item.puzzle for sets in (1, 2) for item in generate("riddle", count=10, seed=1, sets=sets)]
    assert [grade(turned(each)) for each in riddles] == list(map(grade, riddles))
    for item in generate("polyomino", count=4, seed=1, size=5):
        board = list(zip(*item.puzzle.board, strict=True))
        assert grade(NumberPuzzle(board, item.puzzle.pieces[::-1])) == grade(item.puzzle)
    assert len({grade(each).grade for each in panels + riddles}) == 4


def test_riddles_get_harder_with_their_level():
    packs = (generate("riddle", count=60, seed=1, level=level, allow_repeats=True, ramp=True) for level in range(1, 6))
    means = [mean(item.puzzle.extras["difficulty"]["score"] for item in pack) for pack in packs]
    assert means == sorted(means)


@pytest.mark.parametrize("family", ["witness", "riddle", "polyomino"])
@pytest.mark.parametrize("wanted", ["easy", "medium", "hard", "expert"])
def test_generating_hits_the_grade(family, wanted):
    for item in generate(family, count=2, seed=1, difficulty=wanted):
        (again,) = loads(dumps(item.puzzle))
        assert grade(again).to_json() == again.extras["difficulty"] and grade(again).grade == wanted


def test_an_easy_puzzle_has_spare_clues_only_for_its_grade():
    items = list(generate("witness", count=8, seed=2, symbols="squares,triangles", difficulty="easy"))
    assert {item.certificate["minimal"] for item in items} == {"irredundant", "irredundant-at-grade"}
    for item in items:
        board, spare = item.puzzle, verify(item.puzzle, why=True).spare
        assert {clue.kind for clue in board.clues} == {"square", "triangle"}
        assert [[clue] for clue in spare] == item.certificate.get("easing", [])
        assert all(grade(replace(board, clues=board.clues[:i] + board.clues[i + 1 :])).grade != "easy" for i in spare)


def test_a_grade_that_cannot_be_met_is_refused():
    with pytest.raises(RequestError, match=r"found no such puzzle that is expert .* came out easy; try a larger"):
        next(generate("riddle", layout="2x1", difficulty="expert", seed=1))
    with pytest.raises(PuzzleError, match="this is multiple"):
        grade(replace(FROG, clues=()))


def test_a_ramp_is_the_same_puzzles_from_easy_to_hard(run):
    plain, ramp = (run("generate", "-n", 9, "--seed", 2, "-o", "-", *flag).stdout for flag in ((), ("--ramp", "-j", 2)))
    scores = [each.extras["difficulty"]["score"] for each in loads(ramp)]
    assert (
        scores == sorted(scores) and set(loads(plain)) == set(loads(ramp)) and list(loads(plain)) != list(loads(ramp))
    )


def test_no_time_gives_no_reason_and_no_grade():
    told = explain(FROG, timeout=0)
    assert (told.verdict, told.complete, told.difficulty) == ("unknown", False, None)
    assert verify(replace(FROG, clues=[Clue("center", "frog")]), why=True, timeout=0).conflict is None
    with pytest.raises(TimeoutError):
        grade(FROG, timeout=0)


def test_the_commands(run, tmp_path):
    marked = replace(FROG, blocks=[["frog", "owl", "bat", "<script>"]], id="<b>")
    knot = replace(FROG, clues=(*FROG.clues, Clue("adjacent", ("frog", "owl"))))
    (tmp_path / "p.jsonl").write_text("\n".join(map(dumps, (marked, CORNER, LURED))))
    told = [json.loads(line) for line in run("explain", "p.jsonl", "--json").stdout.splitlines()]
    assert [each["difficulty"]["grade"] for each in told] == ["easy"] * 3
    assert run("explain", "p.jsonl", "--pictures").returncode == 0
    assert (
        run("explain", "p.jsonl", "-o", "steps.html").returncode
        == run("explain", "p.jsonl", "-o", "s.svg").returncode
        == 0
    )
    assert "<script>" not in (page := (tmp_path / "steps.html").read_text()) and "<b>" not in page
    ElementTree.parse(tmp_path / "s.svg")
    wrong = run("explain", "p.jsonl", "--pick", 1, "--answer", "owl")
    assert wrong.returncode == 1 and "This move is wrong: the owl is on pad 1." in wrong.stdout
    why = run("verify", "-", "--why", stdin=dumps(knot))
    assert why.returncode == 1 and "these clues cannot all hold:\n    clues[1]:" in why.stdout
    assert json.loads(run("verify", "-", "--why", "--json", stdin=dumps(knot)).stdout)["conflict"] == [1, 3]
    assert "<svg" in run("render", "-", "--why", "--to", "html", stdin=dumps(knot)).stdout
