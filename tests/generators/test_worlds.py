"""Streets, ziggurats and towns: their promises, their audit and their files."""

import base64
import cmath
import io
import json
import math
import zlib
from collections import Counter
from functools import cache
from itertools import product
from statistics import mean
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
import pytmx
from oracles.confirming import by_baseline, flaws
from oracles.surveying import play_flaws, street_flaws, tile_reach
from PIL import Image

from puzzlesmith.generators import RequestError, Stream, audit, generate
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.generators.worlds.ziggurats import LEVELS, level_for
from puzzlesmith.puzzles import PuzzleError, load
from puzzlesmith.puzzles.witness import Graph
from puzzlesmith.puzzles.worlds import load_world
from puzzlesmith.puzzles.worlds.tiled import tmx


@cache
def town():
    return make_world(seed=1, ziggurats=4, sites="random:20")


def as_file(record):
    return io.StringIO(json.dumps(record))


@pytest.mark.parametrize(
    ("sites", "weights"), list(product(("random:100", "grid:9x9", "grid:9x9+19"), ("1-1", "1-1.001", "1-1.5", "1-3")))
)
def test_streets_are_connected_planar_and_where_brute_force_puts_them(sites, weights):
    assert not list(street_flaws(make_world("streets", sites=sites, weights=weights, seed=1000), 60))


def test_a_heavy_site_is_an_island_that_a_lane_joins():
    world = make_world("streets", sites=[(30, 50, 1), (60, 50, 2)], size="100x100", seed=1)
    # Its border is the circle of center (4·60 - 30) / 3 = 70 and radius 2·30 / 3 = 20, which is 10 from the frame.
    arcs, (lane,) = ([street for street in world.streets if street.kind == kind] for kind in ("street", "lane"))
    assert sum(abs(arc.turn) for arc in arcs) == pytest.approx(math.tau)
    assert [math.dist(world.junctions[arc.start], (70, 50)) for arc in arcs] == pytest.approx([20] * len(arcs))
    assert math.dist(*(world.junctions[end] for end in lane[:2])) == pytest.approx(10, abs=0.01)
    assert [len(block.rings) for block in world.blocks] == [2, 1] and "a lane now joins" in world.notes[0]
    assert not list(street_flaws(world))


@pytest.mark.parametrize("weights", ["1", "1-1.000001", "1-2"])
@pytest.mark.parametrize(
    "sites",
    [
        [(3, 4)],
        [(x, 5) for x in range(9)],
        [(x, 2 * x) for x in range(9)],
        [(0, 0), (0, 0), (1, 1), (1, 1 + 1e-12), (0, 1)],
        [(cmath.rect(9, step * math.tau / 24).real, cmath.rect(9, step * math.tau / 24).imag) for step in range(24)],
        [(4e6 + x * 1e-3, -7e6 + y * 1e-3) for x in range(3) for y in range(3)],
        [(0, 0), (1000, 1000), *((x / 2, y / 3) for x in range(4) for y in range(4))],
    ],
    ids=["one", "row", "diagonal", "repeats", "circle", "far", "cluster"],
)
def test_awkward_sites(sites, weights):
    world = make_world("streets", sites=sites, weights=weights, seed=1)
    assert not list(street_flaws(world, 60))
    assert any("stood where another does" in note for note in world.notes) == (len(world.sites) < len(sites))
    scale, (dx, dy) = world.origin["scale"], world.origin["shift"]
    assert world.sites[0][:2] == pytest.approx((sites[0][0] * scale + dx, sites[0][1] * scale + dy), abs=0.05)


@pytest.mark.parametrize(
    "text",
    [
        "10,10,1\n30.5,20,2\n",
        "\ufeffMy sites\r\n\r\nName;Weight;Y;X\r\nmill;1;10;10\r\ninn;2;20;30,5\r\n;;;\r\n",
        "# sites\n10 10 1\n30.5  20  2  # the inn\n",
        "(10, 10, 1),\n(30.5, 20, 2)",
        '[{"x": 10, "Y": 10, "weight": 1}, {"x": 30.5, "y": "20", "w": 2}]',
        '{"sites": [[10, 10, 1], [30.5, 20, 2]]}',
    ],
)
def test_sites_as_people_save_them(tmp_path, text):
    (tmp_path / "sites").write_text(text, newline="")
    assert make_world("streets", sites=tmp_path / "sites", size="40x40", seed=1).sites == ((10, 10, 1), (30.5, 20, 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2\n3,x", 'sites:2: expected a number .* not "x"'),
        ("1,2\n3", "sites:2: expected x, y and perhaps a weight"),
        ("1,2,0", "sites:1: weights must be above 0"),
        ("1,2\n99,3", "sites:2: this site is outside the map"),
        ("1,nan", 'not "nan"'),
        ("lat,lon\n1,2", "sites:1: expected x and y"),
        ("", "no numbers"),
    ],
)
def test_bad_sites_name_their_line(tmp_path, text, cause):
    (tmp_path / "sites").write_text(text)
    with pytest.raises(PuzzleError, match=cause):
        make_world("streets", sites=tmp_path / "sites", size="40x40", seed=1)


def test_streets_settle_on_what_is_costly(tmp_path):
    river = np.full((40, 60), 255, np.uint8)
    river[:, 14:16] = 0
    Image.fromarray(river).save(tmp_path / "river.png")

    def border(cost):
        world = make_world("streets", sites=[(10, 20), (50, 20)], cost=cost, size="60x40", seed=1)
        assert len(world.blocks) == 2 and not world.check()
        return [world.junctions[end][0] for street in world.streets if street.kind == "street" for end in street[:2]]

    assert all(14 <= x <= 16.5 for x in border(tmp_path / "river.png"))
    assert all(abs(x - 30) <= 0.5 for x in border(np.ones((40, 60))))
    built = make_world("rooms", sites="random:5", cost=tmp_path / "river.png", size="60x40", seed=1)
    assert built.rooms and not any(room.x < 16 and room.x + room.width > 14 for room in built.rooms)


def test_levels_rise_with_the_floor():
    stream = Stream(1)
    for floors in LEVELS.values():
        draws = [[level_for(weights, stream) for _ in range(2000)] for weights in floors]
        means = [mean(level for level, _ in own) for own in draws]
        assert means == sorted(means) and [max(own)[0] == 5 for own in draws] == [False] * (len(floors) - 1) + [True]
        assert 0.02 < mean(deep for _, deep in draws[0]) < 0.06 and all(deep == (level > 2) for level, deep in draws[0])


@pytest.mark.parametrize(("size", "floors"), [("medium", 4), ("large", 5)])
def test_a_ziggurats_riddles_cannot_be_walked_round(size, floors):
    for seed in range(3):
        world = make_world("ziggurat", size=size, seed=seed)
        riddles = Counter(room.floor for room in world.rooms if room.puzzle)
        assert not list(play_flaws(world)) and world.ziggurats[0].floors == floors and world.ziggurats[0].secret
        assert sorted(riddles) == list(range(1, floors)) and min(riddles.values()) >= 2


def test_a_town_keeps_its_promises_and_passes_audit():
    world = town()
    assert not list(play_flaws(world)) and not list(street_flaws(world, 40))
    locks = {puzzle.id: puzzle.family for puzzle in world.puzzles}
    assert {locks[door.puzzle] for door in world.doors if door.kind == "gate"} == {"witness", "riddle", "polyomino"}
    findings = list(audit(as_file(world.to_json())))
    assert len(findings) == 1 + len(world.puzzles) and all(finding.passed for finding in findings)
    assert load_world(as_file(world.to_json())) == world and tuple(load(as_file(world.to_json()))) == world.puzzles


@pytest.mark.parametrize("options", [{"seed": 10}, {"seed": 3, "weights": "1-50"}])
def test_no_gate_can_be_walked_round_where_streets_touch(tmp_path, options):
    world = make_world(**options)
    (tmp_path / "t.tmx").write_text(tmx(world))
    gates = [door for door in world.doors if door.kind == "gate"]
    ward = nx.node_connected_component(nx.restricted_view(world.graph(), [], [d.between for d in gates]), world.start)
    assert gates and tile_reach(pytmx.TiledMap(str(tmp_path / "t.tmx")), [door.id for door in gates]) <= ward


def first(items, **wanted):
    return next(
        each
        for each in items
        if all(each.get(key) == own or (own is ... and key in each) for key, own in wanted.items())
    )


def wall_up(record, forget=False):
    record["doors"].remove(door := first(record["doors"], kind="stairs"))
    if forget:
        record["certificate"]["order"].remove(door["id"])


def wall_up_a_house(record):
    record["certificate"]["order"].remove(record["doors"].pop()["id"])


def point_elsewhere(record):
    own = first(record["ziggurats"], clue=...)
    own["clue"]["points_to"] = own["id"]


def reword(record):
    clue = first(record["ziggurats"], clue=...)["clue"]
    clue["text"] = clue["text"].replace(clue["direction"], "west" if clue["direction"] != "west" else "east")


def spur(record):
    """A lane to a junction of its own, which lies just where the far end of a gate's street does."""
    near, far = (int(end[1:]) for end in first(record["doors"], kind="gate")["between"])
    record["junctions"].append(record["junctions"][far])
    record["streets"].append({"start": near, "end": len(record["junctions"]) - 1, "turn": 2, "kind": "lane"})


TAMPERINGS = {
    "order-blocked": wall_up,
    "order-blocked, and hidden": lambda record: wall_up(record, True),
    "order-blocked, backward": lambda record: record["certificate"]["order"].reverse(),
    "place-unreached": wall_up_a_house,
    "clue-false": point_elsewhere,
    "clue-false, in words": reword,
    "clue-false, its way": lambda record: first(record["ziggurats"], clue=...)["clue"].update(direction="up"),
    "secrets-count": lambda record: first(record["ziggurats"], secret=...).pop("secret"),
    "not-unique": lambda record: first(record["puzzles"], family="riddle").update(clues=[], inscriptions=[]),
    "lock-bypassed": lambda record: [street.pop("closed", 0) for street in record["streets"]],
    "lock-bypassed, by a twin": lambda r: r["doors"].append(
        first(r["doors"], puzzle=..., kind="door") | {"id": "x", "puzzle": ""}
    ),
    "lock-missing": lambda record: first(record["doors"], kind="gate").pop("puzzle"),
    "door-astray": lambda record: record["doors"][-1].update(x=record["doors"][-1]["x"] + 9),
    "door-astray, a gate": lambda record: first(record["doors"], kind="gate").update(x=0.5, y=0.5),
    "rooms-overlap": lambda record: record["rooms"].append(record["rooms"][-1] | {"id": "twin"}),
    "room-astray": lambda record: first(record["rooms"], kind="shrine").update(width=20),
    "level-astray": lambda record: first(record["rooms"], kind="riddle").update(level=5),
    "lock-missing, used twice": lambda r: first(r["doors"], kind="stairs").update(puzzle=r["puzzles"][-1]["id"]),
    "lock-bypassed, by a spur": spur,
    "lock-bypassed, outside": lambda record: first(record["rooms"], kind="riddle").pop("ziggurat"),
    "room-astray, a ziggurat": lambda record: record["ziggurats"][0].update(side=90),
    "streets-apart": lambda record: record["junctions"].append([1, 1]),
}


@pytest.mark.parametrize("name", TAMPERINGS)
def test_audit_fails_a_tampered_world(name):
    TAMPERINGS[name](record := town().to_json())
    failed = next(finding for finding in audit(as_file(record)) if not finding.passed)
    assert name.partition(",")[0] in {fault.code for fault in failed.faults}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda r: r.update(format="puzzlesmith-world/2"), "upgrade"),
        (
            lambda r: r["doors"][3].update(between=["r1", "nowhere"]),
            r'doors\[3\].between\[1\]: there is no place "nowhere"',
        ),
        (lambda r: r["streets"][0].update(end=10**6), r"streets\[0\].end"),
        (lambda r: r["puzzles"][2].update(family="chess"), r"puzzles\[2\].family"),
        (lambda r: r["rooms"][1].update(id="r1"), "used twice"),
        (lambda r: r.pop("certificate"), "certificate: is missing"),
    ],
)
def test_a_malformed_world_names_its_place(spoil, cause):
    spoil(record := town().to_json())
    with pytest.raises(PuzzleError, match=cause):
        load_world(as_file(record))


def test_other_programs_read_what_the_command_writes(run, tmp_path):
    world = town()
    record = world.to_json()
    record["ziggurats"][0] |= {"name": 'The <b>&"Ziggurat"\x00', "secret": "</text><script>\x01\ud800"}
    record["ziggurats"][0].pop("clue", None)
    (tmp_path / "t.json").write_text(json.dumps(record, indent=2, sort_keys=True))
    endings = "graphml", "tmx", "tmj", "svg", "png"
    assert run("world", "t.json", *(word for each in endings for word in ("-o", f"t.{each}"))).returncode == 0
    graph = nx.read_graphml(tmp_path / "t.graphml")
    assert nx.is_connected(graph) and len(graph) == len(world.junctions) + len(world.rooms)
    assert "</text><script>" in "".join(ElementTree.parse(tmp_path / "t.svg").getroot().itertext())
    assert Image.open(tmp_path / "t.png").width > 1000

    tiles, rooms = pytmx.TiledMap(str(tmp_path / "t.tmx")), {room.id for room in world.rooms}
    assert Image.open(tmp_path / tiles.tilesets[0].source).width == 16 * tiles.tilesets[0].tilecount
    assert tile_reach(tiles) == rooms
    gate = next(door for door in world.doors if door.kind == "gate")
    before = nx.node_connected_component(nx.restricted_view(world.graph(), [], [gate.between]), world.start) & rooms
    assert tile_reach(tiles, [gate.id]) == before != rooms
    ground = json.loads((tmp_path / "t.tmj").read_text())["layers"][0]
    gids = np.frombuffer(zlib.decompress(base64.b64decode(ground["data"])), "<u4").reshape(ground["height"], -1)
    assert gids.tolist() == [[tiles.tiledgidmap[gid] for gid in row] for row in tiles.layers[0].data]


def test_the_commands(run, tmp_path):
    done = run("world", "ziggurat", "--seed", 4)
    assert "Wrote packs/ziggurat-4.json and packs/ziggurat-4.svg" in done.stdout
    assert (
        run("world", "ziggurat", "--seed", 4, "-o", "-").stdout == (tmp_path / "packs" / "ziggurat-4.json").read_text()
    )
    done = run("audit", "packs/ziggurat-4.json")
    assert done.returncode == 0 and "puzzles and 1 world" in done.stderr
    assert "a lane now joins" in run("world", "streets", "--weights", "1-3", "--seed", 1, "-o", "s.json").stderr
    assert "has no puzzles" in run("verify", "s.json").stderr and run("audit", "s.json").returncode == 0


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("streets", {"sites": "random:0"}, "1 to 5,000"),
        ("streets", {"sites": "grid:900x900"}, "not 810,000"),
        ("streets", {"sites": "grid 9"}, "expected random:100"),
        ("streets", {"weights": "2-1"}, "such as 1-1.5"),
        ("streets", {"ziggurats": 4}, 'no option "ziggurats"'),
        ("town", {"ziggurats": 2}, "from 3 to 12"),
        ("town", {"size": "50x50"}, "no room for 6 ziggurats"),
        ("town", {"sites": "random:2000"}, "ask for fewer sites"),
        ("ziggurat", {"genome": [0, ["0", 0, 0]]}, "too few rooms"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(kind, options, cause):
    with pytest.raises(RequestError, match=cause):
        make_world(kind, seed=1, **options)


@pytest.mark.parametrize("symbols", [None, "dots,breaks", "squares,stars", "triangles"])
def test_brute_force_confirms_street_panels(symbols):
    for item in generate("witness", board="streets", cells=8, symbols=symbols, count=6, seed=1):
        board = item.puzzle.board
        assert isinstance(board, Graph) and len(board.cells) == 8 and not list(flaws(item, by_baseline, ()))
        assert min(math.dist(board.nodes[a], board.nodes[b]) for a, b in board.edges) > 0.28


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"size": 4}, "takes cells"), ({"symbols": "pieces"}, "pieces need a grid"), ({"cells": 999}, "2 to 200")],
)
def test_what_a_board_of_streets_cannot_have(options, cause):
    with pytest.raises(RequestError, match=cause):
        generate("witness", board="streets", **options)
