"""Playing a world's riddles on its Tiled map, as a game would. It shares no code with the product."""

from __future__ import annotations

WAYS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
IN_PLACE, IN_AN_ANNEX = "solved in its room", "solved in an annex"


def played_riddles(tmx, record):
    """Return, for each riddle room of the record, how its pushes end on this pytmx map: solved, or what is wrong."""
    puzzles = {each["id"]: each for each in record["puzzles"]}
    return {room["id"]: played(tmx, room, puzzles[room["puzzle"]]) for room in record["rooms"] if "puzzle" in room}


def tile_of(thing):
    return int(thing.x // 16), int(thing.y // 16)


def tiles_in(tmx, layer, box):
    """Return the properties of each tile that a rectangle touches."""
    (left, top), data = tile_of(box), tmx.get_layer_by_name(layer).data
    xs, ys = range(left, left + int(box.width // 16) + 1), range(top, top + int(box.height // 16) + 1)
    return {(x, y): tmx.tile_properties[data[y][x]] for y in ys for x in xs if data[y][x]}


def walk(start, free):
    seen = [start]
    for x, y in seen:
        seen += [to for dx, dy in WAYS.values() if (to := (x + dx, y + dy)) in free and to not in seen]
    return set(seen)


def played(tmx, room, riddle):
    small = next(each for each in tmx.get_layer_by_name("rooms") if each.name == room["id"])
    annex = small.properties.get("annex")
    things = [each for each in tmx.get_layer_by_name("riddles") if each.properties["puzzle"] == riddle["id"]]
    box = next(each for each in things if each.name == annex) if annex else small
    ground, over = (tiles_in(tmx, f"{name} {room['floor']}", box) for name in ("floor", "riddles"))
    pads, blocks, texts = (
        {each.properties[key]: tile_of(each) for each in things if each.type == kind}
        for kind, key in (("pad", "pad"), ("block", "block"), ("inscription", "text"))
    )
    kinds = {
        at: kind for kind, own in (("pad", pads), ("block", blocks), ("inscription", texts)) for at in own.values()
    }
    if kinds != {at: own["type"] for at, own in over.items()}:
        return "its objects are not on their tiles"
    if set(texts) != {each["text"] for each in riddle["inscriptions"]}:
        return "its inscriptions differ"
    # A door's first place is the one that the player comes from.
    doors = [each for each in tmx.get_layer_by_name("doors") if not annex]
    onward = [tile_of(each) for each in doors if each.properties["first"] == room["id"]]
    (entrance,) = (tile_of(each) for each in things if each.type == "entrance")
    if not annex and [entrance] != [tile_of(each) for each in doors if each.properties["second"] == room["id"]]:
        return "its door is not the way in"
    floor = {at for at, own in ground.items() if not own["solid"]} - {entrance, *onward}
    marks = dict.fromkeys(floor, ".") | dict.fromkeys(pads.values(), "o") | {entrance: "D"}
    if "".join(marks.get(at, "#") for at in ground) != "".join(riddle["room"]["rows"]):
        return "its tiles are not its rows"
    if not (player := pushed(riddle["room"]["pushes"], blocks, entrance, floor)):
        return "a push cannot be made"
    if [blocks[name] for name in riddle["solution"][0]] != [pads[number] for number in range(1, len(pads) + 1)]:
        return "its pushes do not end in its solution"
    if not {entrance, *onward} <= walk(player, floor - {*blocks.values()} | {entrance, *onward}):
        return "its solved blocks bar a door"
    return IN_AN_ANNEX if annex else IN_PLACE


def pushed(pushes, blocks, player, floor):
    """Move the blocks a step at a time. Return where the player ends, or None if a push cannot be made."""
    for push in pushes:
        name, (dx, dy) = push["block"], WAYS[push["direction"]]
        for _ in range(push["steps"]):
            (x, y), free = blocks[name], floor - {*blocks.values()}
            if (x + dx, y + dy) not in free or (
                player != (x - dx, y - dy) and (x - dx, y - dy) not in walk(player, free)
            ):
                return None
            player, blocks[name] = (x, y), (x + dx, y + dy)
    return player
