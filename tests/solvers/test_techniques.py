"""The named techniques of riddles and logic grids: where each fires, and that every step is true."""

import re

import pytest
from oracles import reasons
from samples.random_grids import random_grid
from samples.random_riddles import random_riddle

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import Fact, loads
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.solvers import explain, hint, to_entry
from puzzlesmith.solvers.budget import OutOfBudget
from puzzlesmith.solvers.riddle.tutor import cases

LISTS = "names: Ana, Bo, Cy, Di\nplants: fern, ivy, oak, yew\nprices: $2, $4, $6, $8"
NOT_DEAR = "Ana paid neither $6 nor $8."


def steps_of(clues):
    (grid,) = loads(f"{LISTS}\n\n{clues}")
    return explain(grid).steps


@pytest.mark.parametrize(
    ("technique", "fact", "always", "enough", "too_little"),
    [
        ("given", Fact("Ana", "fern", False), "", "Ana paid less than the fern.", "Ana paid less than Bo."),
        ("only-place", Fact("Ana", "$2"), NOT_DEAR, "Ana didn't pay $4.", "Bo didn't pay $4."),
        ("carry-over", Fact("Ana", "$4"), "Ana has the fern.", "The fern cost $4.", "The ivy cost $4."),
        ("bounds", Fact("Bo", "$2"), "Bo paid less than Ana.", "Ana paid $4.", "Ana paid $6."),
        (
            "either-or",
            Fact("Ana", "$4"),
            "Ana has either the fern or the $4 plant.",
            "Bo has the fern.",
            "Bo has the ivy.",
        ),
        (
            "pairs",
            Fact("Bo", "$4"),
            "Of Ana and Bo, one has the fern and the other paid $4.",
            "Ana has the fern.",
            "Cy has the ivy.",
        ),
        ("if-then", Fact("Ana", "fern", False), "If Ana has the fern, Bo paid $4.", "Bo paid $6.", "Bo paid $4."),
        (
            "no-overlap",
            Fact("Ana", "fern", False),
            NOT_DEAR,
            "The fern cost neither $2 nor $4.",
            "The fern didn't cost $2.",
        ),
        ("reserved", Fact("Cy", "$2", False), NOT_DEAR, "Bo paid $2 or $4.", "Bo paid $2 or $6."),
        (
            "cases",
            Fact("Ana", "$6", False),
            "Ana paid less than Bo.",
            "Ana paid less than Cy.",
            "Di paid less than Bo.",
        ),
    ],
    ids=lambda each: each if isinstance(each, str) and " " not in each else "",
)
def test_a_technique_fires_when_it_should_and_not_otherwise(technique, fact, always, enough, too_little):
    assert [step.technique for step in steps_of(f"{always}\n{enough}") if fact in step.facts] == [technique]
    assert all(fact not in step.facts + step.consequences for step in steps_of(f"{always}\n{too_little}"))


def test_neighbors_on_a_square():
    def finds_the_owl(kind):
        clues = [Clue("same_pad", ("frog", "#1")), Clue(kind, ("frog", "owl"))]
        steps = explain(Riddle("2x2", [["frog", "owl", "bat", "elk"]], clues)).steps
        return [step.technique for step in steps if Fact("owl", "#4") in step.facts]

    assert (finds_the_owl("opposite"), finds_the_owl("adjacent")) == (["neighbors"], [])


def test_an_argument_by_cases_in_words():
    step = next(each for each in steps_of("Ana paid less than Bo.\nAna paid less than Cy.") if each.rival)
    assert (step.rival, step.clues) == ((Fact("Ana", "$6"),), (0, 1))
    assert step.text.startswith("Suppose that “Ana” goes with “$6”. (a) Clue 1: “Ana paid less than Bo.”")
    assert step.text.endswith("That cannot be, so “Ana” does not go with “$6”.")
    assert "\\u" not in step.svg()


def test_search_is_the_last_resort_and_says_so(monkeypatch):
    monkeypatch.setattr(cases, "LONGEST_ARGUMENT", 0)
    steps = steps_of("Ana paid less than Bo.\nAna paid less than Cy.")
    (step,) = (each for each in steps if each.technique == "search")
    assert step.facts == (Fact("Ana", "$6", False),) and "no simple argument" in step.text


@pytest.mark.parametrize("longest", [cases.LONGEST_ARGUMENT, 0])
def test_brute_force_confirms_every_step_and_that_nothing_more_is_forced(longest, monkeypatch):
    monkeypatch.setattr(cases, "LONGEST_ARGUMENT", longest)
    made = [item.puzzle for item in generate("grid", count=6, seed=longest, categories=3, items=4)]
    for puzzle in [*made, *(make(seed + longest * 30) for make in (random_grid, random_riddle) for seed in range(40))]:
        if (told := explain(puzzle)).verdict != "unsolvable":
            assert not reasons.unfounded(puzzle, told.steps), puzzle
            known = [fact for step in told.steps for fact in step.facts + step.consequences]
            forced = frozenset.intersection(*reasons.fitting(puzzle, range(len(puzzle.clues))))
            assert frozenset.intersection(*reasons.fitting(puzzle, (), known)) == forced, puzzle


@pytest.mark.parametrize("order", [{"family": "grid"}, {"family": "riddle"}, {"family": "riddle", "sets": 3}], ids=str)
def test_a_trace_quotes_its_question_by_number_and_keeps_arguments_short(order):
    for item in generate(count=4, seed=1, **order):
        entry = to_entry(item, trace=True)
        quoted = re.findall(r"Clue (\d+): “(.*?)”", entry["trace"])
        assert quoted and all(f"\n{number}. {text}\n" in entry["question"] for number, text in quoted)
        assert all(words in entry["question"] for words in re.findall("“(.*?)”", entry["trace"]))
        assert "(i)" not in entry["trace"] and "search" not in entry["trace"]


def test_a_question_states_the_custom_on_which_its_answer_may_rest():
    with_it, without = (next(generate("grid", kinds=f"same_pad,{kind}", seed=1)) for kind in ("neither", "less_than"))
    assert ["do not go with each other" in to_entry(each)["question"] for each in (with_it, without)] == [True, False]


def test_the_steps_so_far_are_told_if_the_time_runs_out(monkeypatch):
    def out_of_time(self):
        raise OutOfBudget

    monkeypatch.setattr(cases.Cases, "shortest", out_of_time)
    (grid,) = loads(f"{LISTS}\n\nAna paid less than Bo.")
    told = explain(grid)
    assert not told.complete and [step.technique for step in told.steps] == ["bounds"]


def test_each_epithet_is_decoded_once():
    (item,) = generate("riddle", level=4, seed=2)
    trace = " ".join(step.text for step in explain(item).steps)
    decoded = re.findall(r"“(the [^”]+)” is the", trace.lower())
    assert "“the crier of the dawn” is the rooster" in trace.lower() and len(decoded) == len(set(decoded))


def test_hints_solve_a_grid_and_show_why_a_move_is_wrong():
    for item in generate("grid", count=4, seed=1, categories=3, items=4):
        grid, made = item.puzzle, []
        while steps := hint(grid, made).steps:
            assert not reasons.unfounded(grid, steps, made)
            made += [fact for fact in steps[-1].facts if fact.holds]
        assert len(made) == 4 * (3 if grid.row else 2)
        told = hint(grid, [made[0], made[-1].denied()])
        assert told.wrong == made[-1].denied() and not reasons.unfounded(grid, told.steps, made[:1])
