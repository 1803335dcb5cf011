"""Worlds, checked in bulk; what they take to make; and how the time for streets grows.

python3 run.py python benchmarks/world_building.py [streets ziggurats crowded riddle_rooms towns panels times growth]

To time another revision, put its four packages in FOLDER/puzzlesmith, and FOLDER on PYTHONPATH.
"""

from __future__ import annotations

import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from statistics import mean

import networkx as nx
import pytmx
from oracles.confirming import by_baseline, flaws
from oracles.pushing import played_riddles
from oracles.surveying import play_flaws, street_flaws, tile_reach

from puzzlesmith.generators import generate
from puzzlesmith.generators.workers.pools import in_order
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles.worlds import load_world
from puzzlesmith.puzzles.worlds.tiled import tmx

RELEASED = sorted((Path(__file__).parents[1] / "tests" / "stored").glob("world-*.json.gz"))
CROWDED = {"sites": "grid:2x2", "weights": "1", "ziggurats": 3, "size": "51x51"}  # the narrowest, one of them large


def read_back(world):
    """Return the world's Tiled map, as pytmx reads it from a file."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "world.tmx")).write_text(tmx(world), encoding="utf-8")
        return pytmx.TiledMap(str(file))


def street_case(case):
    sites, weights, seed = case
    world = make_world("streets", sites=sites, weights=weights, seed=seed)
    return bool(world.notes), [(seed, flaw) for flaw in street_flaws(world, 80)]


def streets() -> None:
    for sites, weights in product(("random:100", "grid:9x9", "grid:9x9+19"), ("1-1", "1-1.001", "1-1.5", "1-3")):
        mended, found = zip(*in_order(street_case, [(sites, weights, seed) for seed in range(200)], 2), strict=True)
        print(f"{sites}, {weights}: {sum(mended)} of 200 mended; flaws:", [f for own in found for f in own] or "none")


def ziggurat_case(seed):
    world = make_world("ziggurat", seed=seed, size=("medium", "large")[seed % 2])
    return [(world.ziggurats[0].floors, room) for room in world.rooms if room.puzzle], list(play_flaws(world))


def ziggurats() -> None:
    print_levels(in_order(ziggurat_case, range(500), 2))


def print_levels(outcomes) -> None:
    rooms, found = zip(*outcomes, strict=True)
    levels = defaultdict(list)
    for floors, room in (each for own in rooms for each in own):
        levels[floors, room.floor].append(room)
    for (floors, floor), own in sorted(levels.items()):
        counts, deep = sorted(Counter(room.level for room in own).items()), mean(room.out_of_depth for room in own)
        print(
            f"floor {floor} of {floors}: mean {mean(room.level for room in own):.2f}, {counts}, out of depth {deep:.1%}"
        )
    print("flaws:", [each for own in found for each in own] or "none")


def crowded_case(seed):
    world = make_world(seed=seed, **CROWDED)
    floors = {each.id: each.floors for each in world.ziggurats}
    return [(floors[room.ziggurat], room) for room in world.rooms if room.puzzle], list(play_flaws(world))


def crowded() -> None:
    print_levels(in_order(crowded_case, range(100), 2))


def riddle_rooms_case(case):
    world = load_world(case) if isinstance(case, Path) else make_world(**case)
    return list(played_riddles(read_back(world), world.to_json()).values())


def riddle_rooms() -> None:
    """Replay each riddle's recorded pushes on the tiles of its world's map."""
    for name, cases in {
        "500 ziggurats": [{"kind": "ziggurat", "seed": n, "size": ("medium", "large")[n % 2]} for n in range(500)],
        "20 towns": [{"seed": seed} for seed in range(20)],
        "40 crowded towns": [CROWDED | {"seed": seed} for seed in range(40)],
        "the town of version 0.1 and the ziggurat of 0.2": RELEASED,
    }.items():
        outcomes = Counter(each for own in in_order(riddle_rooms_case, cases, 2) for each in own)
        print(f"{name}: of {outcomes.total():,} riddles,", dict(outcomes))


def town_case(seed):
    """Check one town, and its Tiled map: every room must be reached, and a ward's gate must close it."""
    world = make_world(seed=seed, sites=("random:30", "grid:5x5+6", "random:60")[seed % 3])
    found, graph, tiles = list(play_flaws(world)), world.graph(), read_back(world)
    for shut in [(), *((door,) for door in world.doors if door.kind == "gate")]:
        open_to = nx.node_connected_component(
            nx.restricted_view(graph, [], [door.between for door in shut]), world.start
        )
        if tile_reach(tiles, [door.id for door in shut]) != open_to.intersection(room.id for room in world.rooms):
            found.append(f"the tiles disagree with {[door.id for door in shut]} shut")
    families = {puzzle.family for puzzle in world.puzzles if "gate" in puzzle.id}
    return [(seed, flaw) for flaw in found + ["a family locks no gate"] * (len(families) < 3)]


def towns() -> None:
    print("60 towns; flaws:", [each for own in in_order(town_case, range(60), 2) for each in own] or "none")


def panels() -> None:
    """Check Voronoi panels of 5 to 11 cells."""
    made = (generate("witness", board="streets", cells=cells, count=25, seed=1) for cells in (5, 7, 9, 11))
    items = [item for some in made for item in some]
    print(len(items), "panels; flaws:", [f for item in items for f in flaws(item, by_baseline, ())] or "none")


def times() -> None:
    """Print the mean processor time to make a world, and to write its map."""
    make_world("ziggurat", seed=0)  # loads the engines
    for name, options, count in (
        ("medium ziggurat", {"kind": "ziggurat"}, 40),
        ("large ziggurat", {"kind": "ziggurat", "size": "large"}, 40),
        ("default town", {}, 10),
    ):
        begun = time.process_time()
        worlds = [make_world(seed=seed, **options) for seed in range(count)]
        made = time.process_time()
        for world in worlds:
            tmx(world)
        print(
            f"{name}: {(made - begun) / count:.3f} s, and {(time.process_time() - made) / count:.3f} s for its map;",
            f"{mean(len(each.puzzles) for each in worlds):.1f} puzzles,",
            f"{mean(each.size[0] * each.size[1] for each in worlds):,.0f} cells",
        )


def growth() -> None:
    make_world("streets", seed=0)
    for weights in "1-1", "1-1.5", "1-3":
        seconds = []
        for count in 200, 2000:
            begun = time.perf_counter()
            for seed in range(3):
                make_world("streets", sites=f"random:{count}", weights=weights, seed=seed)
            seconds.append((time.perf_counter() - begun) / 3)
        print(
            f"{weights}: 200 and 2,000 sites {seconds[0]:.2f}, {seconds[1]:.2f} s: {seconds[1] / seconds[0]:.1f} times"
        )
    begun = time.perf_counter()
    for seed in range(5):
        make_world(seed=seed)
    print(f"a town: {(time.perf_counter() - begun) / 5:.1f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (streets, ziggurats, crowded, riddle_rooms, towns, panels, times, growth)}
    for name in sys.argv[1:] or parts:
        parts[name]()
