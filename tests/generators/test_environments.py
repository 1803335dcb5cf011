"""The Gymnasium environments keep Gymnasium's contract, and agree with the checker and with brute force."""

import copy
import random
import subprocess
import sys
from dataclasses import replace
from itertools import permutations, product

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from oracles import every_placement
from oracles.episodes import FOR_EXPLAINING, explained_actions, make, play
from samples.random_grids import random_grid
from samples.random_panels import random_panel
from samples.random_riddles import random_riddle

from puzzlesmith.generators import RequestError, generate
from puzzlesmith.generators.environments.riddle_game import CLUE_KINDS
from puzzlesmith.puzzles import PuzzleError, dumps
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.riddle.grid_kinds import GRID_KINDS
from puzzlesmith.puzzles.riddle.kinds import KINDS
from puzzlesmith.puzzles.splits import split_of
from puzzlesmith.puzzles.witness import Dot, Grid, Panel, Piece, Square

SMALL = [
    ("Panel", {"size": "2x2", "symbols": "dots"}),
    ("Riddle", {"layout": "3x1"}),
    ("Riddle", {"categories": 3, "items": 3}),
    ("NumberPuzzle", {"size": "3x3"}),
]
UNDRAWABLE = {"line-start", "line-touches-itself", "line-on-break", "line-on-missing-edge", "lines-touch"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "options"), SMALL, ids=str)
def test_gymnasiums_checker_passes(name, options):
    env = make(name, solvable_reward=0.1, render_mode="ansi", **options)
    check_env(env)
    env.reset(seed=1)
    before = env.render()
    env.step(min(env.legal_moves()))
    assert env.render() != before


@pytest.mark.parametrize(("name", "options"), FOR_EXPLAINING, ids=str)
def test_the_explanations_moves_win(name, options):
    env = make(name, solvable_reward=0.25, **options)
    env.reset(seed=1)
    actions = explained_actions(env)
    rewards, info = play(env, actions)
    assert info["is_success"] and rewards == [0.25] * (len(actions) - 1) + [1.25]


def wander(env, seed, legal_after, wins):
    """Play at random, mostly toward a win, and compare each mask, verdict and reward with brute force."""
    rng, made, was_solvable = random.Random(seed), (), bool(wins)
    _, info = env.reset(seed=seed)
    assert info["solvable"] == ("yes" if wins else "no")
    while moves := env.legal_moves():
        assert sorted(moves.values()) == sorted(legal_after(made))
        assert list(moves) == list(np.flatnonzero(info["action_mask"])) == list(np.flatnonzero(env.action_masks()))
        good = [action for action, move in moves.items() if wins((*made, move))]
        action = rng.choice(good if good and rng.random() < 0.8 else list(moves))
        made += (moves[action],)
        observation, reward, is_over, _, info = env.step(action)
        assert observation in env.observation_space and is_over == (not legal_after(made))
        assert info["solvable"] == ("yes" if action in good else "no")
        assert info["is_success"] == (is_over and action in good)
        assert reward == info["is_success"] + (0.5 if action in good else -0.5 * was_solvable)
        was_solvable = action in good


class Wins:
    """Says whether some moves are the beginning, or in any order a part, of a winning game."""

    def __init__(self, games, *, ordered=False):
        self.games, self.ordered = list(games), ordered

    def __bool__(self):
        return bool(self.games)

    def __call__(self, made):
        if self.ordered:
            return any(game[: len(made)] == made for game in self.games)
        return any(set(made) == game if "stop" in made else set(made) <= game for game in self.games)


def line_moves(panel, line):
    """Return the places that may follow the line, by asking the checker about each."""
    geometry = panel.geometry
    if not line:
        nexts = list(panel.starts)
    elif line[-1] == "stop":
        return []
    elif (tip := geometry.spot[line[-1]]) in geometry.ends:
        nexts = [geometry.names[node] for node in geometry.ends[tip]]
    else:
        nexts = []
        for edge, node in geometry.steps[tip]:
            way = geometry.names[edge], geometry.names[node]
            if way[0] in panel.ends or (edge in geometry.doubled and is_drawable(panel, line + way)):
                nexts.append(way[0])
            elif edge not in geometry.doubled:
                nexts.append(way[1])
    return [at for at in nexts if is_drawable(panel, (*line, at))] + ["stop"] * (bool(line) and line[-1] in panel.ends)


def is_drawable(panel, line):
    return UNDRAWABLE.isdisjoint(fault.code for fault in panel.find_faults(line))


def every_line(panel, line=()):
    for move in line_moves(panel, line):
        yield from [line] if move == "stop" else every_line(panel, (*line, move))


def wander_on_panel(panel, seed):
    wins = Wins(((*line, "stop") for line in every_line(panel) if not panel.check(line)), ordered=True)
    wander(make("Panel", puzzles=panel, solvable_reward=0.5), seed, lambda made: line_moves(panel, made), wins)


@pytest.mark.parametrize("seed", range(17))
def test_panels_agree_with_brute_force(seed):
    panel = random_panel(seed)
    wander_on_panel(replace(panel, clues=panel.clues[: seed % 4]), seed)


@pytest.mark.parametrize(
    "panel",
    [
        Panel(Grid(1, 1), starts=["0,0", "2,2"], ends=["0,0"], clues=[Dot("1,0")]),
        Panel(Grid(3, 1), starts=["0,2", "6,2"], ends=["0,0"], symmetry="x"),
    ],
)
def test_a_line_that_could_only_be_drawn_backward_or_by_the_twin_is_unsolvable(panel):
    env = make("Panel", puzzles=panel, solvable_reward=0.5)
    verdicts = []
    for start in panel.starts:
        env.reset()
        verdicts.append(env.step(panel.geometry.spot[start])[4]["solvable"])
    assert sorted(verdicts) == ["no", "yes"]


def wander_on_riddle(riddle, seed):
    env = make("Riddle", puzzles=riddle, solvable_reward=0.5)
    env.reset()
    riddle = env.puzzle
    sets, is_loose = getattr(riddle, "entries", riddle.blocks), riddle.is_grid and not riddle.row
    pads = [f"with {name}" for name in sets[0]] if is_loose else [f"on #{n + 1}" for n in range(len(sets[0]))]
    moves = {f"{name} {pad}": (own, name, pad) for own in sets[is_loose:] for name in own for pad in pads}

    def legal_after(made):
        used = [moves[move] for move in made]
        return [
            m for m, (own, name, pad) in moves.items() if all(n != name and (o, p) != (own, pad) for o, n, p in used)
        ]

    games, first = [], [tuple(range(len(pads)))] * is_loose
    for chosen in product(permutations(range(len(pads))), repeat=len(sets) - is_loose):
        answer = [[names[at] for at in order] for names, order in zip(riddle.blocks, [*first, *chosen], strict=True)]
        if not riddle.find_faults(tuple(map(tuple, answer))):
            laid = zip(sets[is_loose:], chosen, strict=True)
            games.append({f"{own[at]} {pad}" for own, order in laid for at, pad in zip(order, pads, strict=True)})
    wander(env, seed, legal_after, Wins(games))


def small_riddles(sample, count):
    riddles = (
        each
        for each in map(sample, range(20 * count))
        if len(each.layout) * len(each.blocks) <= 6 + 3 * (len(each.layout) == 3)
    )
    for index, riddle in zip(range(count), riddles, strict=False):
        yield riddle.keeping_clues(range(min(index % 4, len(riddle.clues))))


@pytest.mark.parametrize("sample", [random_riddle, random_grid])
def test_riddles_agree_with_brute_force(sample):
    riddles = list(small_riddles(sample, 8))
    assert len(riddles) == 8
    for seed, riddle in enumerate(riddles):
        wander_on_riddle(riddle, seed)


def wander_on_numbers(puzzle, seed):
    env = make("NumberPuzzle", puzzles=puzzle, solvable_reward=0.5)
    env.reset()
    scores, moves = every_placement.scores(env.puzzle), {}
    for letter, patches in zip("ABCDEFGH", every_placement.patches(env.puzzle), strict=False):
        for patch in patches:
            cells = sorted((int(cell.imag), int(cell.real)) for cell in patch)
            moves[f"{letter} on {' '.join(f'{x},{y}' for y, x in cells)}"] = patch

    def legal_after(made):
        if "stop" in made:
            return []
        return ["stop", *(m for m in moves if all(m[0] != old[0] and not moves[m] & moves[old] for old in made))]

    def games(made):
        yield made
        for move in legal_after(made)[1:]:
            yield from games((*made, move)) if not made or move > made[-1] else ()

    totals = {game: sum(scores[moves[move]] for move in game) for game in games(())}
    best = max(totals.values())
    wander(env, seed, legal_after, Wins({*game, "stop"} for game, total in totals.items() if total == best))


@pytest.mark.parametrize("seed", range(12))
def test_number_puzzles_agree_with_brute_force(seed):
    wander_on_numbers(every_placement.random_puzzle(seed, 8), seed)


@pytest.mark.parametrize(("name", "options"), SMALL, ids=str)
def test_a_spent_budget_is_unknown_and_an_illegal_move_loses(name, options):
    env = make(name, solvable_reward=0.5, timeout=0, **options)
    assert env.reset(seed=2)[1]["solvable"] == "unknown"
    before, reward, _, _, info = env.step(action := min(env.legal_moves()))
    assert (reward, info["solvable"]) == (0, "unknown")
    after, reward, is_over, _, info = env.step(action)
    assert data_equivalence(before, after) and (reward, is_over, info["illegal"]) == (-0.5, True, True)
    assert not info["is_success"] and not info["action_mask"].any()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(action)


def test_a_copy_is_a_branch_of_the_episode():
    env = make("Riddle", puzzles=Riddle("2x1", [["cat", "owl"]], [Clue("west_of", ("cat", "owl"))]), solvable_reward=1)
    env.reset()
    assert [copy.deepcopy(env).step(action)[1] for action in env.legal_moves()] == [1, -1, -1, 1]


def test_the_order_of_a_setters_blocks_is_not_observed():
    clues = [Clue("west_of", ("owl", "cat")), Clue("same_pad", ("elk", "#3"))]
    seen = [
        make("Riddle", puzzles=Riddle("3x1", [order], clues, solution=[order])).reset()[0]
        for order in (["owl", "cat", "elk"], ["elk", "owl", "cat"])
    ]
    assert data_equivalence(*seen)
    assert seen[0]["clue_kind"].tolist() == [5, 1] and seen[0]["clue_of"].tolist() == [[2, 0], [1, 5]]
    assert sorted(CLUE_KINDS) == sorted({*KINDS, *GRID_KINDS})


def test_a_panels_observation_shows_its_clues_and_line():
    clues = [Square("1,1", "red"), Piece("3,1", ["XX", ".X"], turn=True), Dot("1,2", "blue")]
    env = make("Panel", puzzles=Panel(Grid(2, 1), starts=["0,2"], ends=["4,0"], clues=clues))
    env.reset()
    env.step(10)
    seen = env.step(12)[0]
    assert seen["symbol"].reshape(3, 5).tolist() == [[0, 0, 0, 0, 0], [0, 2, 0, 5, 0], [0, 1, 0, 0, 0]]
    assert seen["color"][[6, 11]].tolist() == [3, 1] and seen["line"][10:].tolist() == [1, 2, 3, 0, 0]
    assert seen["shape"][8].tolist() == [[1, 1], [0, 1]] and seen["turn"][8]


def test_a_stated_best_score_is_not_trusted():
    puzzle = NumberPuzzle([[1, 2, 3]], [["XX"]], extras={"target_score": 3, "certificate": {"best": 3}})
    env = make("NumberPuzzle", puzzles=[puzzle])
    assert env.reset()[0]["target"] == [6]
    assert play(env, env.actions_for("AA."))[0] == [0, 0]
    env.reset()
    assert play(env, env.actions_for(".AA"))[0] == [0, 1]


def test_splits_share_their_spaces_and_keep_their_puzzles_apart(tmp_path):
    options = {"layout": "4x1"}
    (pack := tmp_path / "pack.jsonl").write_text("\n".join(map(dumps, generate("riddle", count=20, seed=1, **options))))
    for source in options, {"puzzles": pack}:
        train, test = (make("Riddle", split=split, **source) for split in ("train", "test"))
        assert train.observation_space == test.observation_space
        for env, split in (train, "train"), (test, "test"):
            env.reset(seed=1)
            assert split_of(env.puzzle.fingerprint) == split and env.puzzle.solution is None


def test_what_cannot_be_played_is_refused():
    small, large = (Panel(Grid(side, side), starts=["0,0"], ends=["2,0"]) for side in (1, 2))
    with pytest.raises(RequestError, match=r"limits=\{.places.: 25"):
        make("Panel", puzzles=small).reset(options={"puzzle": large})
    assert make("Panel", puzzles=small, limits={"places": 25}).reset(options={"puzzle": large})[0]["end"][2]
    with pytest.raises(PuzzleError, match="riddle family"):
        make("Riddle", puzzles=[small])
    for bad in {"seed": 1}, {"sise": 3}, {"split": "tset"}, {"puzzles": []}, {"limits": {"pads": 3}}:
        with pytest.raises(RequestError):
            make("Panel", **bad)


def test_only_this_package_needs_gymnasium():
    program = "import sys; sys.modules['gymnasium'] = None; import puzzlesmith.generators as g; print(g.__name__)"
    done = subprocess.run(
        [sys.executable, "-c", f"{program}; import puzzlesmith.generators.environments"], capture_output=True, text=True
    )
    assert done.stdout == "puzzlesmith.generators\n" and "pip install 'puzzlesmith[gym]'" in done.stderr
