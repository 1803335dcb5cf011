"""The evolutionary loop, its search spaces, the `evolve` commands and the examples."""

import json
import re
import runpy
from importlib.util import find_spec
from itertools import islice, pairwise, product
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from oracles.plain_sprites import plain_fitness
from PIL import Image

from puzzlesmith.generators import RequestError, Stream, metrics_of
from puzzlesmith.generators.evolution import (
    Cave,
    Caves,
    Hull,
    Morphs,
    Rooms,
    Space,
    Sprites,
    bits_of,
    build_rooms,
    evolve,
    load_genomes,
    majority_cave,
    transect,
)
from puzzlesmith.generators.evolution.caves import noise
from puzzlesmith.generators.evolution.rooms import random_obstacles

RULE = "010500522602233323724123565714651676"
BACKENDS = ["numpy", pytest.param("numba", marks=pytest.mark.skipif(not find_spec("numba"), reason="no numba"))]


def randoms(space, count):
    return [space.random(Stream("test", index)) for index in range(count)]


def example(name):
    return runpy.run_path(str(Path(__file__).parents[2] / "examples" / f"{name}.py"))


class Near(Space):
    """Points of the unit square, which are fitter nearer to (0.3, 0.3)."""

    def random(self, stream):
        return stream.fraction(), stream.fraction()

    def fitness(self, genome):
        return -sum((gene - 0.3) ** 2 for gene in genome)


def test_the_loop_never_loses_its_best_and_stops_at_its_goal():
    told = []
    found = evolve(Near(), seed=1, generations=20, population=10, progress=told.append)
    assert told == sorted(told) == list(found.history[1:]) and len(told) == 20
    assert found.history[0] < found.fitness == Near().fitness(found.genome) > -0.01
    assert len(evolve(Near(), seed=1, goal=found.history[0], population=10).history) == 1


def test_any_real_genome_can_use_a_hull_and_any_genome_an_ancestor():
    hull = Hull(Near(), [(0, 1), (1, 0), (1, 1)])
    found = evolve(hull, seed=1, generations=40, population=30)
    assert hull.point(found.genome) == pytest.approx((0.5, 0.5), abs=0.03)  # the nearest point of the triangle
    assert found.to_json()["genome"] == list(hull.point(found.genome))
    heirs = (evolve(Near(), seed=seed, generations=5, population=20, ancestors=[(0.3, 0.9)]) for seed in range(10))
    assert sum(each.genome[0] == 0.3 != each.genome[1] for each in heirs) >= 3
    with pytest.raises(RequestError, match="real numbers"):
        Hull(Rooms(), randoms(Rooms(), 2))


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_published_sprite(backend, run):
    for sides, fitness in ("wrap", 30_127), ("dead", 19_689), ("fatal", 0):
        assert Sprites(sides=sides, backend=backend).fitness(RULE) == Sprites(sides=sides).grow(RULE).fitness == fitness
    done = run("evolve", "sprite", "--rule", RULE, "--sides", "wrap", "--backend", backend, "--json")
    assert (json.loads(done.stdout)["fitness"], done.stderr) == (30_127, "")


@pytest.mark.parametrize("backend", BACKENDS)
def test_back_ends_agree_with_plain_code(backend):
    # Half of the entries are 0, so that many die out.
    rules = [tuple(gene * (gene > 3) for gene in rule) for rule in randoms(Sprites(), 150)]
    rules += [evolve(Sprites(21, sides), seed=1, generations=9).genome for sides in ("wrap", "dead", "fatal")]
    for size, sides in product([(21, 21), (12, 30), (5, 9)], ["wrap", "dead", "fatal"]):
        expected = [plain_fitness(rule, size, sides) for rule in rules]
        assert Sprites(size, sides, backend=backend).scores(rules) == expected and any(expected)
        fixed = Sprites(size, sides, [".....", "#....", "..3..", "...#.", "#####"], backend)
        assert fixed.scores(rules[-20:]) == [fixed.grow(rule).fitness for rule in rules[-20:]]


def test_fixed_cells_keep_their_states(tmp_path):
    Image.fromarray(np.array([[255, 255, 255], [0, 255, 255], [0, 0, 0]], np.uint8)).save(tmp_path / "mask.png")
    (tmp_path / "mask.txt").write_bytes("...\r\n#\r\n###\r\n".encode("utf-8-sig"))
    (tmp_path / "mask.csv").write_text(",,\n0,,\n0,0,0\n".replace(",,\n", ".,.,.\n", 1))
    grown = [Sprites(30, "dead", tmp_path / f"mask.{ending}").grow(RULE).cells for ending in ("png", "txt", "csv")]
    assert not grown[0][10:, :10].any() and not grown[0][20:].any() and grown[0][10:20, 10:].any()
    assert all((each == grown[0]).all() for each in grown)
    assert (Sprites(9, fixed=["...", "5..", "..."]).grow(RULE).cells[3:6, :3] == 5).all()


def test_a_transect_changes_one_entry_at_a_time():
    first, last = load_genomes("bank", Sprites())[:2]
    rules = [first, *transect(first, last, seed=1), last]
    assert {sum(map(int.__ne__, a, b)) for a, b in pairwise(rules)} == {1}
    assert len(rules) == 1 + sum(map(int.__ne__, first, last)) and rules[1:-1] != list(transect(first, last, seed=2))


def test_the_bank_has_200_whole_sprites():
    bank = load_genomes("bank", Sprites())
    assert len(set(bank)) == 200 and min(Sprites(backend="numpy").scores(bank)) > 2000


def test_an_automaton_reads_its_own_output():
    # From 1, in state 0: 1 → "10", to state 1; 1 → "0", stay; 0 → "0", to state 0; 0 → "10", stay; 0 → "10"…
    genome = (1, ("10", 0, 1), ("0", 0, 1))
    assert list(islice(bits_of(genome), 9)) == [1, 1, 0, 0, 0, 1, 0, 1, 0]
    assert list(islice(bits_of(genome, 3), 3)) == [0b110, 0b001, 0b010]


def test_every_layout_is_connected_and_overlaps_nothing():
    genomes = [*load_genomes("bank", Rooms()), *randoms(Rooms(), 120), *randoms(Rooms(states=1), 20)]
    odd = [np.zeros((1, 1), bool), np.zeros((1, 30), bool), np.indices((9, 9)).sum(axis=0) % 2 == 0]
    for index, genome in enumerate(genomes):
        obstacles = odd[index % 3] if index % 10 == 9 else random_obstacles(index, (20 + index % 30, 24))
        graph, cover = build_rooms(genome, obstacles, most=60), obstacles.astype(int)
        for room in graph.nodes.values():
            cells = cover[room["y"] :, room["x"] :][: room["height"], : room["width"]]
            assert cells.shape == (
                room["height"],
                room["width"],
            )
            cells += 1
        assert (
            nx.is_tree(graph)
            and len(graph) <= 60
            and cover.max() == 1
            and min(min(r["x"], r["y"]) for r in graph.nodes.values()) >= 0
        )
        for *rooms, door in graph.edges(data=True):
            for room in map(graph.nodes.get, rooms):  # the door is in a wall of both, and not at a corner
                across, down = door["x"] - room["x"], door["y"] - room["y"]
                assert 0 <= across <= room["width"] and 0 <= down <= room["height"]
                assert (across in (0, room["width"])) != (down in (0, room["height"]))
    assert min(len(build_rooms(genome, random_obstacles(500))) for genome in genomes[:4]) > 30


def test_fashion_caves_follow_the_plain_rule():
    for rule in *randoms(Caves(states=3), 3), (1, 0, 2, 2, 1, 0, 0, 1, 1):  # the last has many ties
        states = (noise(9, 7, 5, 0) * 3).astype(int).tolist()
        cells = list(product(range(7), range(9)))
        near = {(y, x): [((y + a) % 7, (x + b) % 9) for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))] for y, x in cells}
        state = {(y, x): states[y][x] for y, x in cells}
        for _ in range(4):
            score = {at: round(sum(rule[3 * state[at] + state[to]] for to in near[at]), 6) for at in cells}
            best = {at: max((score[to], state[to]) for to in near[at]) for at in cells}
            state = {at: best[at][1] if best[at][0] > score[at] else state[at] for at in cells}
        dug = [[not state[y, x] or (abs(y - 3) < 2 and abs(x - 4) < 2) for x in range(9)] for y in range(7)]
        assert Caves((9, 7), 3, 4, seed=5).grow(rule).open.tolist() == dug


def test_a_caves_fitness_and_metrics_as_worked_by_hand():
    cave = Cave(np.array([[mark != "#" for mark in row] for row in (",#.#", "##..", ".#.#", "...#")]))
    assert cave.text() == ",#.#\n##..\n.#.#\n...#" and cave.fitness == 8 / (1 + 2 / 16)
    assert [metric(cave) for metric in metrics_of("cave").values()] == [9 / 16, 13 / 24, 8 / 9]


def test_majority_smooths_and_a_morph_passes_from_one_rule_to_the_other():
    rough = metrics_of("cave")["roughness"]
    assert rough(majority_cave(seed=1, rounds=0)) > 0.45 and rough(majority_cave(seed=1)) < 0.15
    opening, closing = (2, 2, 0, 0), (0, 0, 2, 2)
    wide = Morphs(Caves(30, rounds=5)).grow(opening + closing).open
    assert wide.shape == (30, 90) and wide[:, 10:35].all() and not wide[:, 55:80].any()


QUICK = "--seed", 3, "--generations", 3, "--population", 8


@pytest.mark.parametrize(
    "args",
    [
        "sprite --size 15x15 -n 1 --ancestor bank:1 --backend numpy",
        "rooms --size 20x20 -n 3",
        "cave --size 16",
        "cave --size 16 --style morph -n 2",
        "cave --size 16 --style hull",
    ],
)
def test_a_seed_gives_the_same_for_any_jobs_and_its_file_draws_it_again(run, tmp_path, args):
    kind = args.split()[0]
    assert run("evolve", *args.split(), *QUICK, "-o", "a.png", "-o", "a.json").returncode == 0
    assert run("evolve", *args.split(), *QUICK, "-j", 2, "-o", "b.png").returncode == 0
    assert run("evolve", kind, "--genome", "a.json", "-o", "c.png").returncode == 0
    assert len({(tmp_path / f"{name}.png").read_bytes() for name in "abc"}) == 1
    assert "of 100 bins" in run("range", "a.json", "--against", kind, "-n", 5, "--seed", 1).stdout


def test_what_the_commands_write(run, tmp_path):
    done = run("evolve", "sprite", "--transect", "bank:1", "bank:2", "-n", 5, "--seed", 1, "--palette", "000000,ffffff")
    sheet = np.asarray(Image.open(tmp_path / "packs" / "sprite-1.png"))
    assert "Wrote packs/sprite-1.png and packs/sprite-1.jsonl" in done.stdout and sheet.shape == (402, 603, 4)
    records = list(map(json.loads, (tmp_path / "packs" / "sprite-1.jsonl").read_text().splitlines()))
    assert (sheet[..., 3] > 0).sum() == sum(each["fitness"] for each in records) and (
        sheet[..., 0] == sheet[..., 2]
    ).all()

    (tmp_path / "map.txt").write_text("." * 20 + "\n" + "......####\n" * 15)
    run(
        "evolve",
        "rooms",
        "--genome",
        "bank:1",
        "--obstacles",
        "map.txt",
        "-o",
        "r.graphml",
        "-o",
        "r.txt",
        "-o",
        "r.svg",
    )
    graph, plan = nx.read_graphml(tmp_path / "r.graphml"), (tmp_path / "r.txt").read_text()
    assert nx.is_tree(graph) and plan.count("+") == len(graph) - 1 > 3 and len(plan.splitlines()) == 33
    assert (tmp_path / "r.svg").read_text().count("<rect") == len(graph) + 1
    assert run("evolve", "cave", "--style", "majority", "--size", "30x10", "-o", "c.txt").returncode == 0
    assert list(map(len, (tmp_path / "c.txt").read_text().split())) == [30] * 10


@pytest.mark.parametrize(
    ("args", "file", "cause"),
    [
        (f"sprite --rule {RULE[1:]}", "", "36 digits, not 35"),
        (f"sprite --rule {RULE[:-1]}8", "", 'digit 36 is "8"'),
        (f"sprite --rule 1{RULE[1:]}", "", "first digit must be 0"),
        (f"sprite --rule {RULE} --sides rap", "", 'did you mean "wrap"'),
        ("sprite --rule bank:201", "", "1 to 200"),
        ("sprite --rule bank --generations 3", "", "cannot go with"),
        ("sprite --palette red", "", "expected ember"),
        ("sprite --size 9999", "", "5 to 2048"),
        ("sprite --fixed g.json", "...\n.9.", 'g.json:2: column 2 is "9"'),
        ("sprite -o a.gif", "", "one of .png, .json"),
        ("sprite --rule g.json", '{"format": "puzzlesmith-genome/2"}', "g.json:1: format: .* upgrade"),
        ("sprite --ancestor g.json", '{"kind": "cave", "genome": []}', 'a "cave" genome, not a "sprite"'),
        ("rooms --genome g.json", '{"genome": [0, ["01", 0, 1]]}', r"genome\[1\]\[2\]: expected a state from 0 to 0"),
        ("rooms --genome g.json", '{"genome": [0, ["012", 0, 0]]}', "one or two bits"),
        ("rooms --genome g.json", "", "g.json: the file is empty"),
        ("rooms --obstacles g.json", "##\n##", "no free cell"),
        ("cave --genome g.json", '{"genome": [[0, 1], [1]]}', "square matrix"),
        ("cave --genome g.json", '{"genome": [[0, 1], [1, 3]]}', r"genome\[1\]\[1\]: expected a number from 0 to 2"),
        ("cave --genome g.json", '{"genome": [0, 1, 1, 0], "settings": {"size": 1}}', "g.json:1: size: expected 4"),
        ("cave --examples bank:1", "", "two examples or more"),
    ],
)
def test_a_malformed_rule_or_genome_gets_a_clear_message(run, tmp_path, args, file, cause):
    (tmp_path / "g.json").write_text(file)
    done = run("evolve", *args.split())
    assert done.returncode == 2 and re.search(cause, done.stderr), done.stderr
    assert not (tmp_path / "packs").exists()


def test_the_walk_and_the_gray_code_are_whole():
    walks, codes = example("self_avoiding_walk"), example("gray_code")
    cells = walks["Walks"](40).walk(walks["search"]().genome)
    assert sorted(cells) == list(product(range(40), repeat=2))
    assert {abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(cells)} == {1}
    words = codes["GrayCodes"](8).words(codes["search"]().genome)
    assert sorted(words) == list(range(256)) and {(a ^ b).bit_count() for a, b in pairwise(words)} == {1}


def test_entropy_and_accuracy_rise(tmp_path):
    found = example("high_entropy")["search"](1, 10)
    assert found.history[0] < found.fitness > 5.7
    machines = example("side_effect_machines")
    data = machines["made_up"](1, 40)
    (tmp_path / "a.fasta").write_text(
        "".join(f">{label}|7 x\r\n{text[:60]}\r\n{text[60:].lower()}\r\n" for label, text in data)
    )
    assert machines["read_fasta"](tmp_path / "a.fasta") == data
    before, after = machines["trial"](data, 1, 10)
    assert 0.45 < before < after
