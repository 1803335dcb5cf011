"""Generating number puzzles, and their neutral networks."""

import json
from collections import Counter
from itertools import islice

import networkx
import pytest
from oracles import every_placement as brute

from puzzlesmith.generators import RequestError, generate
from puzzlesmith.generators.polyomino import Network
from puzzlesmith.generators.polyomino.orders import Orders
from puzzlesmith.puzzles import PuzzleError, dumps, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.pieces import all_of_size
from puzzlesmith.solvers import verify

AT_BOUND = NumberPuzzle("9 8 2/7 1 2", "2*L3")
OFF_BOUND = NumberPuzzle("3 1 4/1 5 2", "I2 L4")


def made(count, **options):
    """Each is decided afresh by the other engine, with no solution to start from."""
    items = list(generate("polyomino", count=count, seed=3, **options))
    for item in items:
        report = verify(item.puzzle.with_labels(solution=None), engine="cpsat")
        assert (report.solutions, report.best) == ((item.solution,), item.certificate["best"])
        assert report.verdict == "unique"
        assert (item.certificate["lure"] is not None) == (brute.best_greedy_total(item.puzzle) < report.best)
    return items


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": 3},
        {"size": "5x4", "numbers": "0-4"},
        {"size": 5, "turn": False, "flip": False},
        {"size": 4, "pieces": "2*L3 T4", "numbers": (2, 30)},
        {"size": 4, "pieces": "dominoes"},
    ],
)
def test_default_puzzles_use_every_piece_and_beat_greedy_play(options):
    for item in made(4, **options):
        assert all(item.solution) and item.certificate["lure"]
        assert item.certificate["best"] < item.certificate["bound"] == item.puzzle.bound


def test_puzzles_at_the_bound_reach_it():
    for item in made(10, at_bound=True) + made(3, at_bound=True, pieces="pentominoes"):
        assert all(item.solution) and item.certificate["best"] == item.puzzle.bound


def test_naive_puzzles_mostly_leave_a_piece_out():
    assert sum(not all(item.solution) for item in made(10, naive=True)) >= 8


def test_pieces_and_numbers_are_as_asked():
    def sizes(**options):
        return [str(piece).count("X") for piece in made(1, at_bound=True, **options)[0].puzzle.pieces]

    assert sizes(pieces=7) == [5] * 6 + [6]
    assert sizes(size=4, pieces="3,3,4,6") == [3, 3, 4, 6]
    assert set(sizes(pieces="2-3")) == {2, 3}
    (item,) = made(1, size="6x10", pieces="pentominoes", numbers="3-20")
    assert item.puzzle.pieces == all_of_size(5) and len(item.puzzle.board) == 10
    assert {number for row in item.puzzle.board for number in row} <= set(range(3, 21))
    assert [len(all_of_size(size)) for size in range(1, 8)] == [1, 1, 2, 5, 12, 35, 108]


@pytest.mark.parametrize("pieces", [5, "3-4", "tetrominoes", "L4 L3 I2", "4,4,4,4"])
def test_a_records_origin_remakes_it(pieces):
    item = list(generate("polyomino", count=2, seed=5, size=4, pieces=pieces, flip=False, jobs=2))[-1]
    origin = json.loads(dumps(item.puzzle))["origin"]
    (again,) = generate("polyomino", seed=origin["seed"], start=origin["index"], **origin["options"])
    assert dumps(again.puzzle) == dumps(item.puzzle) and not item.puzzle.flip


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 21}, "limit of 20x20"),
        ({"numbers": "9-1"}, "the least and the greatest"),
        ({"numbers": "1-9999"}, "too large for the solver"),
        ({"numbers": "4-4"}, "greedy play cannot be made to lose"),
        ({"pieces": "4,5"}, "add up to 9"),
        ({"pieces": 2}, "1 to 8 squares, not 18"),
        ({"pieces": "8*I5"}, "more squares than the 36 cells"),
        ({"size": 20, "pieces": "dominoes"}, "limit of 80"),
        ({"size": "4x5", "pieces": "tetrominoes"}, "cannot all lie"),
        ({"size": 2, "numbers": "1-1", "at_bound": True}, "found no board with one best placement"),
        ({"naive": True, "at_bound": True}, "choose one"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(options, message):
    with pytest.raises(RequestError, match=message):
        list(generate("polyomino", seed=1, **options))


def test_orders_are_all_different_and_begin_with_the_given_one():
    orders = Orders("banana")
    assert orders.at(0) == list("banana")
    assert len({tuple(orders.at(index)) for index in range(orders.count)}) == orders.count == 60


@pytest.mark.parametrize("unique", [False, True])
def test_networks_agree_with_brute_force(unique):
    kinds = Counter()
    for seed in range(260):
        puzzle = brute.random_puzzle(seed, 6)
        report = verify(puzzle, engine="search")
        if len(brute.numbers(puzzle)) < 4 or not any(report.solutions[0]) or max(brute.numbers(puzzle).values()) > 9:
            continue
        network = Network(puzzle, unique=unique)
        expected = brute.network(puzzle, brute.as_laid(report.solutions[0]), unique)
        boards = [cousin.board for cousin in network]
        assert network.total() == len(boards) == len(expected) and set(boards) == expected, seed
        assert {cousin.board for cousin in network.sample(len(boards), seed)} == expected, seed
        if seed % 3 == 0:
            assert {node.board for node in network.graph()} == expected, seed
        kinds[report.best == puzzle.bound] += 1
    assert min(kinds[True], kinds[False]) > 10


def test_the_count_at_the_bound_merges_boards_that_two_tilings_make():
    for item in generate("polyomino", count=6, seed=2, size="4x3", numbers="2-4", pieces="2-4", at_bound=True):
        network = Network(item.puzzle)
        cousins = network._cousins
        draws = cousins.tiler.numbered[0] * cousins.dealer.deals
        if draws < 40_000:
            assert network.total() == len({cousins.dealer.dealt(*draw) for draw in cousins.in_order()})
    network = Network(NumberPuzzle("2 2 2 2/2 2 2 2", "4*I2"))
    assert network.total() == len(list(network)) == 1


def test_sampled_cousins_have_their_parents_best_score():
    for at_bound in True, False:
        (item,) = generate("polyomino", seed=4, at_bound=at_bound)
        cousins = list(Network(item.puzzle).sample(20 if at_bound else 5, seed=1))
        assert {verify(each.with_labels(solution=None)).best for each in cousins} == {item.certificate["best"]}
        assert [each.board for each in Network(item.puzzle).sample(3, seed=1)] == [each.board for each in cousins[:3]]


def test_sampling_is_even_though_some_boards_have_more_tilings():
    network = Network(NumberPuzzle("3 3 3/3 2 2", "3*I2"))
    counts = Counter(next(network.sample(1, seed)).board for seed in range(2100))
    assert len(counts) == network.total() == 7
    assert sum((count - 300) ** 2 / 300 for count in counts.values()) < 22.5  # chi-squared, at one in a thousand


def test_the_graph_joins_the_network_by_single_moves():
    graph = Network(AT_BOUND).graph()
    assert graph.graph["whole"] and len(graph) == Network(AT_BOUND).total() and networkx.is_connected(graph)
    assert {move for *_, move in graph.edges(data="move")} == {"swap", "deal", "retile"}
    for one, other, move in graph.edges(data="move"):
        changed = sum(a != b for a, b in zip(sum(one.board, ()), sum(other.board, ()), strict=True))
        assert changed == 2 or move != "swap"
    part = Network(AT_BOUND).graph(limit=10)
    assert len(part) == 10 and not part.graph["whole"] and AT_BOUND in part and networkx.is_connected(part)


def test_a_huge_network_is_listed_lazily_and_a_hopeless_count_ends():
    (item,) = generate("polyomino", seed=4)
    network = Network(item.puzzle, timeout=1)
    assert len({cousin.board for cousin in islice(network, 3)}) == 3
    with pytest.raises(TimeoutError, match=r"each board must be solved.*at most"):
        network.total()
    with pytest.raises(PuzzleError, match="only a number puzzle"):
        Network(next(generate("riddle", seed=1)).puzzle)


def test_the_variants_command(run, tmp_path):
    (tmp_path / "p.json").write_text(dumps(OFF_BOUND))
    total = int(run("variants", "p.json", "--total").stdout)
    assert run("variants", "p.json", "-o", "all.jsonl").returncode == 0
    assert len({each.board for each in loads((tmp_path / "all.jsonl").read_text())}) == total > 1
    some = run("variants", "p.json", "--unique", "--sample", 3, "--seed", 1).stdout
    assert run("verify", "-", stdin=some).returncode == 0 and some.count('"certificate"') == 3
    short = run("variants", "p.json", "--sample", total + 1, "--seed", 1)
    assert short.returncode == 2 and f"has only {total} such boards" in short.stderr
    assert run("variants", "p.json", "--total", "--timeout", 0).returncode == 3
