"""A ziggurat's riddles lie in their rooms, and can be played on its Tiled map."""

import gzip
import io
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
import pytmx
from oracles.pushing import IN_AN_ANNEX, IN_PLACE, played_riddles
from oracles.surveying import tile_reach
from PIL import Image

from puzzlesmith.generators import Stream, audit
from puzzlesmith.generators.evolution import Rooms
from puzzlesmith.generators.evolution.genomes import genomes_from
from puzzlesmith.generators.riddle.request import LEVELS
from puzzlesmith.generators.riddle.rooms import fitted_room
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.generators.worlds.building import Building
from puzzlesmith.generators.worlds.claims import layouts_of
from puzzlesmith.generators.worlds.floors import floor_plan
from puzzlesmith.generators.worlds.ziggurats import TOP_SIDE, cells_for
from puzzlesmith.puzzles.riddle import Room
from puzzlesmith.puzzles.worlds import load_world, tiled
from puzzlesmith.puzzles.worlds.riddle_rooms import riddle_rooms

STORED = Path(__file__).parents[1] / "stored"
RELEASED_TILES = "grass water masonry wall barricade street room corridor first riddle shrine door lock up down"


@cache
def ziggurat():
    return make_world("ziggurat", seed=4)


@pytest.fixture
def read_back(tmp_path):
    def read_back(world):
        (tmp_path / "w.tmx").write_text(tiled.tmx(world), encoding="utf-8")
        return pytmx.TiledMap(str(tmp_path / "w.tmx"))

    return read_back


@pytest.mark.parametrize(("size", "seed"), [("medium", 0), ("medium", 1), ("large", 2), ("large", 3)])
def test_each_riddle_is_solved_in_its_room_on_the_map(read_back, size, seed):
    tiles = read_back(world := make_world("ziggurat", size=size, seed=seed))
    assert list(played_riddles(tiles, world.to_json()).values()) == [IN_PLACE] * len(world.puzzles)
    assert tile_reach(tiles) == {room.id for room in world.rooms}
    assert (tiles.width, tiles.height) == tuple(2 * side + 1 for side in world.size)


@pytest.mark.parametrize("level", LEVELS)
def test_the_least_room_leaves_a_walk_round_each_block(level):
    for layout in layouts_of(level):
        (width, height), names = (2 * side + 1 for side in cells_for(layout)), list(map(str, range(len(layout))))
        room = fitted_room(layout, names, (width, height), (0, 1), Stream(level))
        bare = set(room.squares(".")) - {at for _, at in room.starts}
        for _, (x, y) in room.starts:
            assert sum((x + dx, y + dy) in bare for dx in (-1, 0, 1) for dy in (-1, 0, 1)) == 8
        assert room.replay() == tuple(names) and room.squares("D") == [(0, 1)]


def test_the_smallest_floor_holds_the_two_largest_riddles_wherever_the_stairs_come_up():
    building = Building(genomes_from("bank", Rooms()), Stream(1))
    sizes = sorted(map(cells_for, layouts_of(5)), key=lambda size: size[0] * size[1])[-2:]
    assert all(
        floor_plan(building, TOP_SIDE + 4, complex(x + 0.5, 1.5), sizes, building.proposals)
        for x in range(TOP_SIDE + 4)
    )


def test_a_ziggurat_of_version_0_2_opens_whole_and_can_be_played_in_annexes(read_back):
    world = load_world(file := STORED / "world-1-riddle-rooms.json.gz")
    assert world.to_json() == (record := json.loads(gzip.decompress(file.read_bytes())))
    assert [each.passed for each in audit(file)] == [True] * 8
    assert list(played_riddles(read_back(world), record).values()) == [IN_AN_ANNEX] * 7


def test_a_town_of_version_0_1_has_its_riddles_in_annexes_that_cannot_be_walked_to(read_back):
    tiles = read_back(world := load_world(STORED / "world-1.json.gz"))
    assert list(played_riddles(tiles, world.to_json()).values()) == [IN_AN_ANNEX] * 29
    assert tile_reach(tiles) == {room.id for room in world.rooms}
    annexes = [each for each in tiles.get_layer_by_name("riddles") if each.type == "riddle_room"]
    assert all(each.properties["in_annex"] and each.y > 32 * world.size[1] + 16 for each in annexes)


def test_a_room_of_the_right_size_with_its_door_elsewhere_gets_an_annex(read_back):
    first, *others = ziggurat().puzzles
    rows = [row.replace("D", "#") for row in first.room.rows]
    moved = replace(first, room=replace(first.room, rows=["##D" + rows[0][3:], *rows[1:]]))
    world = replace(ziggurat(), puzzles=(moved, *others))
    assert list(played_riddles(read_back(world), world.to_json()).values()) == [IN_AN_ANNEX] + [IN_PLACE] * len(others)


def test_a_room_whose_blocks_end_before_the_door_onward_does_not_fit():
    (room, riddle, own, _), *_ = riddle_rooms(world := ziggurat())
    door = next(each for each in world.doors if each.puzzle == riddle.id)
    x, y = 2 * (door.x - room.x), 2 * (door.y - room.y)
    before = min(own.floor, key=lambda at: abs(at[0] - x) + abs(at[1] - y))
    barred = replace(riddle, room=Room(own.rows, dict(own.starts) | {own.starts[0][0]: before}))
    assert [each.fits for each in riddle_rooms(replace(world, puzzles=(barred,)))] == [False]


def test_a_door_says_which_floor_has_its_tile(read_back):
    tiles = read_back(ziggurat())
    for door in tiles.get_layer_by_name("doors"):
        gid = tiles.get_layer_by_name(f"floor {door.properties['floor']}").data[int(door.y // 16)][int(door.x // 16)]
        assert tiles.tile_properties[gid]["type"] in (("up",) if door.type == "stairs" else ("door", "lock"))


def test_new_tiles_have_a_sheet_of_their_own_so_that_a_painted_one_still_serves():
    document, sheets = tiled.document(ziggurat()), tiled.sheets(ziggurat())
    old, new = document["tilesets"]
    assert (old["image"], [each["type"] for each in old["tiles"]]) == ("puzzlesmith-tiles.png", RELEASED_TILES.split())
    assert (old["firstgid"], new["firstgid"]) == (1, 16)
    widths = {name: Image.open(io.BytesIO(png)).width for name, png in sheets.items()}
    assert widths == {each["image"]: 16 * each["tilecount"] for each in (old, new)}
    assert [each["name"] for each in document["layers"]][3:8] == ["floor 4", "rooms", "doors", "landmarks", "riddles 1"]
    assert list(tiled.sheets(make_world("streets", sites="random:3", seed=1))) == [old["image"]]
