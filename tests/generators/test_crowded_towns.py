"""A town that version 0.2 built is still built, although ziggurats have grown to hold their riddles."""

import io
import json

import pytest
import pytmx
from oracles.pushing import IN_PLACE, played_riddles
from oracles.surveying import play_flaws

from puzzlesmith.generators import RequestError, Stream, audit
from puzzlesmith.generators.worlds import generator, make_world
from puzzlesmith.generators.worlds.towns import room_for
from puzzlesmith.generators.worlds.ziggurats import TOP_SIDES
from puzzlesmith.puzzles.worlds.tiled import tmx

FOUR_BLOCKS = {"sites": "grid:2x2", "weights": "1", "ziggurats": 3, "seed": 0}


def sides(world):
    return [each.side for each in world.ziggurats]


@pytest.mark.parametrize(
    ("sites", "weights", "count", "seed", "least", "less"),
    [
        ("grid:3x1", "1", 3, 0, "129x43", "126x42"),
        ("grid:3x3", "1", 6, 1, "64x64", "63x63"),
        ("grid:4x3", "1", 12, 2, "88x66", "84x63"),
        ("random:4", "1-1.4", 3, 1, "80x80", "79x79"),
        ("random:30", "1-1.4", 6, 0, "150x100", "147x98"),
        ("random:30", "1-1.4", 6, 2, "153x102", "150x100"),
    ],
)
def test_the_least_maps_of_version_0_2_have_lots_for_the_narrowest_ziggurats(sites, weights, count, seed, least, less):
    maps = (make_world("streets", sites=sites, weights=weights, size=size, seed=seed) for size in (least, less))
    assert [room_for(each, count, Stream("world", seed), min(TOP_SIDES))[0] == count for each in maps] == [True, False]


def test_the_least_town_has_its_riddles_in_their_rooms_and_says_that_it_is_crowded(tmp_path):
    world = make_world(size="43x43", **FOUR_BLOCKS)
    assert sides(world) == [18] * 3 and "4 cells narrower" in world.notes[-1] and not list(play_flaws(world))
    (tmp_path / "w.tmx").write_text(tmx(world), encoding="utf-8")
    assert set(played_riddles(pytmx.TiledMap(str(tmp_path / "w.tmx")), world.to_json()).values()) == {IN_PLACE}
    assert next(iter(audit(io.StringIO(json.dumps(world.to_json()))))).passed
    with pytest.raises(RequestError, match="no room for 3 ziggurats, which are 18 cells across"):
        make_world(size="42x42", **FOUR_BLOCKS)


@pytest.mark.parametrize(
    ("size", "wanted"), [("51x51", [22, 18, 18]), ("55x55", [24, 20, 20]), ("59x59", [26, 22, 22])]
)
def test_ziggurats_are_the_widest_that_leave_room_for_a_large_one(size, wanted):
    world = make_world(size=size, **FOUR_BLOCKS)
    assert sides(world) == wanted and bool(world.notes) == (wanted[0] < 26)


def test_a_map_that_has_grown_to_the_limit_gets_narrower_ziggurats(monkeypatch):
    monkeypatch.setattr(generator, "MAX_BUILT", 76 * 76)  # as far as version 0.2 grew this one
    world = make_world(sites="random:4", ziggurats=3, seed=0)
    assert world.size == (76, 76) and sides(world) == [22, 18, 18]


def test_a_genome_that_finds_no_route_still_gives_a_ziggurat():
    assert not list(play_flaws(make_world("ziggurat", genome=[1, ["1", 0, 0]], seed=1)))
