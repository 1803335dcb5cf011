"""`solutions`, `Model` and `to_cnf`, each against trying every answer."""

import random
import re
from dataclasses import replace

import pytest
from oracles import reasons
from pysat.formula import CNF
from pysat.solvers import Cadical195
from samples.random_panels import crowded_panel, odd_panels, random_panel
from samples.random_riddles import random_riddle

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import Fact, PuzzleError, PuzzlesmithError, dumps, strip, to_record
from puzzlesmith.puzzles.polyomino import NumberPuzzle, Tiling
from puzzlesmith.puzzles.witness import Dot, Grid, Panel, Square
from puzzlesmith.solvers import Model, explain, grade, hint, solutions, to_cnf, to_entry, verify

EMPTY = Panel(Grid(2, 2), ["0,4"], ["4,0"])
PUZZLES = [
    *map(random_panel, range(200)),
    *map(crowded_panel, range(40)),
    *odd_panels(),
    *map(random_riddle, range(100)),
]


def fact_sets(puzzle):
    """The facts of each solution, by brute force."""
    return {facts for answer, facts in reasons.every_answer(puzzle) if not puzzle.check(answer)}


def holds(fact, facts):
    return (fact._replace(holds=True) in facts) == fact.holds


def test_solutions_are_lazy_and_stop_only_at_the_limit_or_the_end():
    assert len(set(solutions(EMPTY))) == 12 and len(list(solutions(EMPTY, limit=5))) == 5
    assert next(solutions(Panel(Grid(9, 9), ["0,0"], ["18,18"])))[0] == "0,0"
    assert set(solutions(EMPTY, engine="cpsat")) == set(solutions(EMPTY))


def test_a_spent_budget_raises_and_is_never_taken_for_the_end():
    for ask in (
        lambda: list(solutions(EMPTY, timeout=0)),
        Model(EMPTY, timeout=0).solve,
        lambda: to_cnf(EMPTY, timeout=0),
    ):
        with pytest.raises(TimeoutError) as caught:
            ask()
        assert isinstance(caught.value, PuzzlesmithError)


def test_a_model_answers_again_once_it_is_given_time():
    for puzzle in EMPTY, Tiling("3x2", "L3 L3"):
        with Model(puzzle, timeout=0) as model:
            with pytest.raises(TimeoutError):
                model.solve()
            model.timeout = None
            assert model.rival(model.solve()) is not None


def test_forced_agrees_with_brute_force():
    solvable = 0
    for puzzle in PUZZLES:
        with Model(puzzle) as model:
            forced, every = model.forced(), fact_sets(puzzle)
        assert (forced is None) == (not every), dumps(puzzle)
        if every:
            solvable += 1
            assert {fact for fact in forced if fact.holds} == frozenset.intersection(*every), dumps(puzzle)
            never = {fact.denied() for fact in forced if not fact.holds}
            possible = frozenset.union(*(facts for _, facts in reasons.every_answer(puzzle)))
            assert never & possible == possible - frozenset.union(*every), dumps(puzzle)
    assert len(PUZZLES) >= 300 and solvable > 150


def test_assumptions_removed_clues_rivals_and_clauses_agree_with_brute_force():
    chance = random.Random(1)
    for puzzle in PUZZLES[::2]:
        pool = sorted({fact for _, facts in reasons.every_answer(puzzle) for fact in facts})
        clauses = []
        with Model(puzzle) as model:
            for _ in range(3 if pool else 0):
                assumed, *clause = (chance.choice(pool)._replace(holds=chance.random() < 0.5) for _ in range(4))
                gone = [clue for clue in range(len(puzzle.clues)) if chance.random() < 0.3]
                fewer = puzzle.keeping_clues([clue for clue in range(len(puzzle.clues)) if clue not in gone])
                left = {
                    facts for facts in fact_sets(fewer)
                    if all(any(holds(fact, facts) for fact in own) for own in (*clauses, [assumed]))
                }  # fmt: skip
                first = model.solve(assume=[assumed], without=gone)
                assert frozenset(model.facts(first)) in left if left else first is None, dumps(puzzle)
                if first:
                    left.remove(frozenset(model.facts(first)))
                    second = model.rival(first, assume=[assumed], without=gone)
                    assert frozenset(model.facts(second)) in left if left else second is None, dumps(puzzle)
                model.add_clause(clause)
                clauses.append(clause)


def test_a_number_puzzles_model_is_about_its_best_placements():
    puzzle = NumberPuzzle([[1, 1, 1, 9], [1, 1, 1, 9]], "I2 I2")
    with Model(puzzle) as model:
        (forced,) = model.forced()
        assert forced.at == "3,0 3,1" and model.solve(assume=[forced.denied()]) is None
        assert puzzle.score(model.rival(model.solve())) == 83


def test_what_is_no_fact_or_clue_of_the_puzzle_is_refused():
    with Model(EMPTY) as model:
        with pytest.raises(PuzzleError, match="1,1"):
            model.solve(assume=[Fact("line", "1,1")])
        with pytest.raises(PuzzleError, match="not a fact of this puzzle"):
            model.add_clause([Fact("tip", "2,2")])
        with pytest.raises(TypeError, match="list of facts"):
            model.solve(assume=Fact("line", "1,0"))
        assert model.rival("0,4 2,4") is not None


def models_of(cnf):
    """The facts of each model, as another solver finds them from the text alone."""
    meanings = {int(n): Fact(what, at) for n, what, at in re.findall(r"(?m)^c (\d+) means: (.*) at (.*)$", cnf)}
    with Cadical195(bootstrap_with=CNF(from_string=cnf).clauses) as solver:
        while solver.solve():
            values = [literal for literal in solver.get_model() if abs(literal) in meanings]
            yield frozenset(meanings[literal] for literal in values if literal > 0)
            solver.add_clause([-literal for literal in values])


def test_a_formulas_models_are_exactly_the_solutions():
    for puzzle in *PUZZLES[::3], Panel(Grid(3, 3), ["0,6"], ["6,0"]):
        assert set(models_of(to_cnf(puzzle))) == fact_sets(puzzle), dumps(puzzle)


def test_convert_writes_one_formula(run):
    pack = "\n".join(map(dumps, (EMPTY, replace(EMPTY, clues=[Dot("2,2")]))))
    assert "choose it with --pick" in run("convert", "-", "--to", "cnf", stdin=pack).stderr
    assert len(list(models_of(run("convert", "-", "--to", "cnf", "--pick", 1, stdin=pack).stdout))) == 12
    assert "holds no polyomino puzzles" in run("convert", "-", "--to", "cnf", stdin="pieces: I2\n1 2").stderr


def test_a_lines_regions():
    assert EMPTY.regions("0,4 2,4 2,2 4,2 4,0") == [{"1,1", "3,1", "1,3"}, {"3,3"}]
    assert replace(EMPTY, clues=[Square("1,1", "red")]).regions("RUUR") == [{"1,1", "1,3"}, {"3,1", "3,3"}]
    with pytest.raises(PuzzleError, match="cannot be drawn"):
        EMPTY.regions("0,4 4,0")


@pytest.mark.parametrize("function", [dumps, to_record, strip, grade, explain, hint, to_entry, to_cnf])
def test_an_item_stands_for_its_puzzle(function):
    (item,) = generate("witness", seed=1, size=3)
    assert function(item) == function(item.puzzle)
    assert verify(item).solutions == tuple(solutions(item)) == (Model(item).solve(),)


def test_a_position_or_a_block_that_is_not_there_is_refused_with_the_choices():
    with pytest.raises(PuzzleError, match="has no clues"):
        Model(EMPTY).solve(without=[0])
    with pytest.raises(PuzzleError, match="from 0 to 0"):
        Model(EMPTY.adding_clues([Dot("2,2")])).solve(without=[-1])
    riddle = random_riddle(0)
    with pytest.raises(PuzzleError, match=rf"a block \({riddle.blocks[0][0]}, "):
        Model(riddle).solve(assume=[Fact("nobody", "#1")])
